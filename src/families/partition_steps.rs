//! Quick steps through partitions whose only limit is that parts are large enough: at least `least`,
//! and `gap` above the part before.

use crate::counted::form::{Pen, Stage};
use alloc::vec::Vec;
use core::ops::ControlFlow;

#[inline(always)]
fn append(parts: &mut Vec<usize>, pen: &mut impl Pen, part: usize) {
    pen.set(parts.len(), part);
    parts.push(part);
}

/// Deals the last two parts again, from one above the smaller.
#[inline(always)]
pub fn forwards(parts: &mut Vec<usize>, gap: usize, pen: &mut impl Pen) -> bool {
    let [.., second, last] = parts[..] else { return false };
    let (mut part, mut rest) = (second + 1, second + last);
    parts.truncate(parts.len() - 2);
    while 2 * part + gap <= rest {
        append(parts, pen, part);
        (part, rest) = (part + gap, rest - part);
    }
    append(parts, pen, rest);
    true
}

/// Halves the last part, or else lowers the last one that can fall and merges all after it.
#[inline(always)]
pub fn backwards(parts: &mut Vec<usize>, least: usize, gap: usize, pen: &mut impl Pen) -> bool {
    let Some((&(mut rest), earlier)) = parts.split_last() else { return false };
    let (mut place, mut part) = (earlier.len(), (rest - gap) / 2);
    while part < earlier[..place].last().map_or(least, |before| before + gap) {
        let Some(before) = place.checked_sub(1) else { return false };
        (place, part, rest) = (before, earlier[before] - 1, rest + earlier[before]);
    }
    parts.truncate(place);
    append(parts, pen, part);
    append(parts, pen, rest - part);
    true
}

/// For no gap. If the last parts are the first partition of their sum into parts so large, shows
/// them all. It takes up to five parts, and then no partition of that sum has more.
#[inline(always)]
pub fn burst(parts: &mut Vec<usize>, stage: &mut impl Stage) -> ControlFlow<()> {
    let len = parts.len();
    let [.., part, last] = parts[..] else { return stage.show(len) };
    let repeats = |back| len >= back && parts[len - back] == part;
    let equal = 1 + usize::from(repeats(3)) + usize::from(repeats(4)) + usize::from(repeats(5));
    let (start, sum) = (len - 1 - equal, equal * part + last);
    if last >= 2 * part
        || !stage.admits(sum.saturating_mul(sum).saturating_mul(sum.saturating_mul(sum)), len)
    {
        return stage.show(len);
    }
    More::<More<More<More<One>>>>::show(stage, start, part, sum)?;
    parts.truncate(start + 1);
    parts[start] = sum;
    ControlFlow::Continue(())
}

/// Nested loops, which the types unroll to a fixed depth.
trait FewParts {
    const MOST: usize;

    /// Shows the partitions of `sum` into at most `MOST` parts of `part` or more, from place `start` on.
    fn show(stage: &mut impl Stage, start: usize, part: usize, sum: usize) -> ControlFlow<()>;
}

struct One;

impl FewParts for One {
    const MOST: usize = 1;

    #[inline(always)]
    fn show(stage: &mut impl Stage, start: usize, _part: usize, sum: usize) -> ControlFlow<()> {
        stage.set(start, sum);
        stage.show(start + 1)
    }
}

struct More<Fewer>(Fewer);

impl<Fewer: FewParts> FewParts for More<Fewer> {
    const MOST: usize = Fewer::MOST + 1;

    #[inline(always)]
    fn show(stage: &mut impl Stage, start: usize, mut part: usize, sum: usize) -> ControlFlow<()> {
        while Self::MOST * part <= sum {
            stage.set(start, part);
            Fewer::show(stage, start + 1, part, sum - part)?;
            part += 1;
        }
        Fewer::show(stage, start, part, sum)
    }
}
