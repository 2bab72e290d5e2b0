//! Quick steps through the partitions with one number of parts, which may repeat and be any size above a least.

use super::rules::PartitionLimits;
use crate::families::prelude::*;

impl PartitionLimits {
    /// Whether these steps apply.
    #[inline(always)]
    pub fn has_fixed_parts(&self) -> bool {
        self.parts.min == self.parts.max && self.sizes.max == self.n && self.gap == 0
    }
}

/// Hindenburg's step: raises the last part that is two or more below the greatest, and levels the rest.
#[inline(always)]
pub fn forwards(parts: &mut [usize], pen: &mut impl Pen) -> bool {
    let [earlier @ .., last] = parts else { return false };
    let Some(first) = earlier.iter().rposition(|&part| part + 1 < *last) else { return false };
    let level = earlier[first] + 1;
    for (place, part) in (first..).zip(&mut earlier[first..]) {
        (*last, *part) = (*last + *part - level, level);
        pen.set(place, level);
    }
    pen.set(earlier.len(), *last);
    true
}

#[inline(always)]
pub fn burst(parts: &mut [usize], pen: &mut impl BurstPen) -> ControlFlow<()> {
    if let Some(flow) = try_burst::<Levels<6>>(parts, pen) {
        flow
    } else if let Some(flow) = try_burst::<Levels<2>>(parts, pen) {
        flow
    } else {
        pen.show(parts.len())
    }
}

/// Shows every partition that the last `N` parts can still make, if all but the greatest are level.
#[inline(always)]
fn try_burst<N: Unroll>(parts: &mut [usize], pen: &mut impl BurstPen) -> Option<ControlFlow<()>> {
    let len = parts.len();
    let tail = &mut parts[len.checked_sub(N::LEVELS)?..];
    let (least, spare) = (tail[0], tail[N::LEVELS - 1] - tail[0]);
    // The second greatest part can take at most half of what is spare, the third a third, and so on.
    let most = (2..=N::LEVELS).fold(1usize, |most, share| most.saturating_mul(spare / share + 1));
    if tail[N::LEVELS - 2] != least || !pen.admits(most, len) {
        return None;
    }
    let sum = N::LEVELS * least + spare;
    Some(nested_loops::<N>(pen, len, least, sum).map_continue(|()| {
        (0..N::LEVELS).for_each(|place| tail[place] = (sum + place) / N::LEVELS);
    }))
}

/// Shows the partitions of `sum` into the last `N` of `len` places, in parts of `part` or more. There is one.
#[inline(always)]
fn nested_loops<N: Unroll>(
    pen: &mut impl BurstPen,
    len: usize,
    mut part: usize,
    sum: usize,
) -> ControlFlow<()> {
    if const { N::LEVELS <= 1 } {
        pen.set(len - 1, sum);
        return pen.show(len);
    }
    loop {
        pen.set(len - N::LEVELS, part);
        nested_loops::<N::Inner>(pen, len, part, sum - part)?;
        part += 1;
        if N::LEVELS * part > sum {
            return ControlFlow::Continue(());
        }
    }
}
