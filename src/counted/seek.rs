//! Random access, for any order.
//!
//! Each call starts at one end of the family and climbs only until the subtree holds the rank
//! in question. So a small rank stays cheap however large the family is.

use super::aim::Aim;
use super::form::Blank;
use super::order::Order;
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::{Count, formulas::exactly};
use alloc::vec::Vec;

/// How many steps cost about as much as one seek.
#[inline]
pub fn stride(order: &impl Order) -> usize {
    order.longest().saturating_mul(2).clamp(32, 4096)
}

/// Starts at one end of the family, and climbs to a node with more than `count` solutions, or to the
/// root. Returns the size of that node, if it is not far above `count`. Gives up, with `count` as a
/// number of steps, if taking them is quicker than the table.
fn climb<const BACK: bool>(order: &mut impl Order, count: &Count) -> Result<Option<Count>, u64> {
    /// A few minutes' worth, for when the table would be refused.
    const MOST_STEPS: u64 = 1 << 34;

    if !order.rewind::<BACK>() {
        return Ok(Some(Count::ZERO));
    }
    // Levels without a choice add nothing, and would make the strides below overshoot by far.
    while order.depth() > 0 {
        let digit = order.pop();
        if (if BACK { order.child_below(digit) } else { order.child_from(digit + 1) }).is_some() {
            break;
        }
    }
    let mut levels = 1;
    loop {
        // A step through long solutions may have to rewrite much of one.
        let worth_walking = order
            .table_cost(order.depth())
            .map_or(MOST_STEPS, |cost| cost / (order.depth() as u64 / 16 + 1));
        if let Some(steps) = count.to().filter(|&steps| steps < worth_walking) {
            return Err(steps);
        }
        let size = order.size_at(order.depth(), count.bits().min(MAX_RANK_BITS));
        if size.is_none() && count.bits() > MAX_RANK_BITS {
            refuse_rank();
        }
        if order.depth() == 0 || size.as_ref().is_none_or(|size| size > count) {
            return Ok(size);
        }
        order.truncate(order.depth().saturating_sub(levels));
        levels *= 2;
    }
}

/// Goes through up to `most` solutions from one end, and returns how many there were.
#[inline]
fn walk<const BACK: bool>(order: &mut impl Order, most: u64) -> u64 {
    let mut seen = u64::from(most > 0 && order.rewind::<BACK>());
    while (1..most).contains(&seen) && order.step::<BACK>(&mut Blank) {
        seen += 1;
    }
    seen
}

/// Moves to the solution that has `rank` others before it, or after it. False if there is none.
#[inline]
pub fn seek<const BACK: bool>(order: &mut impl Order, rank: Count) -> bool {
    match rank.to::<u64>().filter(|&steps| steps <= stride(order) as u64) {
        Some(steps) => walk::<BACK>(order, steps + 1) > steps,
        None => jump::<BACK>(order, rank),
    }
}

#[inline(never)]
fn jump<const BACK: bool>(order: &mut impl Order, rank: Count) -> bool {
    let size = if let Some(total) = order.handy_total() {
        order.truncate(0);
        Some(total)
    } else {
        match climb::<BACK>(order, &rank) {
            Ok(size) => size,
            Err(steps) => return walk::<BACK>(order, steps + 1) > steps,
        }
    };
    if size.as_ref().is_some_and(|size| *size <= rank) {
        return false;
    }
    let rank = if BACK {
        let size =
            size.unwrap_or_else(|| exactly(|max_bits| order.size_at(order.depth(), max_bits)));
        size - &rank - &Count::ONE
    } else {
        rank
    };
    order.descend(&mut Aim::at_rank(rank));
    true
}

/// The digits of the solution with this rank, by a seek on a clone.
pub fn letters_at(order: &impl Order, rank: Count) -> Option<Vec<usize>> {
    let mut order = order.clone();
    seek::<false>(&mut order, rank).then(|| order.letters().to_vec())
}

/// The rank of the solution with this `path`, if that has at most `max_bits` bits.
pub fn rank_of(order: &impl Order, path: &[usize], max_bits: u64) -> Option<Count> {
    let mut order = order.clone();
    order.rewind::<false>();
    // Nothing comes before the part of the path that is shared with the first solution.
    let shared = path.iter().zip(order.path()).take_while(|(ours, first)| ours == first).count();
    if shared == path.len() {
        return Some(Count::ZERO);
    }
    // The solutions that share more of it all come before ours, and may alone be too many.
    let is_too_late = if order.has_formula() {
        shared < order.depth() && order.size_at(shared + 1, max_bits).is_none()
    } else {
        max_bits < MAX_RANK_BITS && order.handy_total().is_none() && {
            let mut crowded = order.clone();
            _ = climb::<false>(
                &mut crowded,
                &(Count::power_of_two(max_bits as usize) - &Count::ONE),
            );
            crowded.depth() > shared
        }
    };
    if is_too_late {
        return None;
    }
    order.truncate(shared);
    let mut aim = Aim::along(path);
    order.descend(&mut aim);
    core::mem::take(aim.rank()).within(max_bits)
}

/// The size of the family, or `cap` if that is less.
#[inline]
pub fn total_at_most(order: &impl Order, cap: Count) -> Count {
    let size = if order.has_formula() && cap.bits() <= MAX_RANK_BITS {
        order.size_at(0, cap.bits())
    } else {
        order.handy_total().or_else(|| {
            let mut order = order.clone();
            climb::<false>(&mut order, &cap)
                .unwrap_or_else(|steps| Some(walk::<false>(&mut order, steps).into()))
        })
    };
    size.filter(|size| *size < cap).unwrap_or(cap)
}

/// The size of the family. Panics if that is over the limit.
pub fn total(order: &impl Order) -> Count {
    exactly(|max_bits| order.size_at(0, max_bits))
}
