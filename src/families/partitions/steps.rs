//! Quick steps through partitions whose only limit is that parts are large enough: at least `least`,
//! and `gap` above the part before.

use crate::families::prelude::*;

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
pub fn burst(parts: &mut Vec<usize>, pen: &mut impl BurstPen) -> ControlFlow<()> {
    let len = parts.len();
    let [.., part, last] = parts[..] else { return pen.show(len) };
    let repeats = |back| len >= back && parts[len - back] == part;
    let equal = 1 + usize::from(repeats(3)) + usize::from(repeats(4)) + usize::from(repeats(5));
    let (start, sum) = (len - 1 - equal, equal * part + last);
    if last >= 2 * part
        || !pen.admits(sum.saturating_mul(sum).saturating_mul(sum.saturating_mul(sum)), len)
    {
        return pen.show(len);
    }
    few_parts::<Levels<5>>(pen, start, part, sum)?;
    parts.truncate(start + 1);
    parts[start] = sum;
    ControlFlow::Continue(())
}

/// Shows the partitions of `sum` into at most `N` parts of `part` or more, from place `start` on.
#[inline(always)]
fn few_parts<N: Unroll>(
    pen: &mut impl BurstPen,
    start: usize,
    mut part: usize,
    sum: usize,
) -> ControlFlow<()> {
    if const { N::LEVELS <= 1 } {
        pen.set(start, sum);
        return pen.show(start + 1);
    }
    while N::LEVELS * part <= sum {
        pen.set(start, part);
        few_parts::<N::Inner>(pen, start + 1, part, sum - part)?;
        part += 1;
    }
    few_parts::<N::Inner>(pen, start, part, sum)
}
