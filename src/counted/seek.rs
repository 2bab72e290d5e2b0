//! Random access, for any order.
//!
//! Each call starts at one end of the family and climbs only until the subtree holds the rank
//! in question. So a small rank stays cheap however large the family is.

use super::aim::Aim;
use super::form::Blank;
use super::order::Order;
use crate::count::{Count, formulas::exactly};
use crate::limits::{MAX_RANK_BITS, refuse_rank};

/// How many steps cost about as much as one seek.
#[inline]
pub fn stride(order: &impl Order) -> usize {
    order.longest().saturating_mul(2).clamp(32, 4096)
}

/// Starts at one end of the family, and climbs to a node with more than `count` solutions, or to the
/// root. Returns the size of that node, if it is not far above `count`.
fn climb<const BACK: bool>(order: &mut impl Order, count: &Count) -> Option<Count> {
    if !order.rewind::<BACK>() {
        return Some(Count::ZERO);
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
        let size = order.size_at(order.depth(), count.bits().min(MAX_RANK_BITS));
        if size.is_none() && count.bits() > MAX_RANK_BITS {
            refuse_rank();
        }
        if order.depth() == 0 || size.as_ref().is_none_or(|size| size > count) {
            return size;
        }
        order.truncate(order.depth().saturating_sub(levels));
        levels *= 2;
    }
}

/// Moves to the solution that has `rank` others before it, or after it. False if there is none.
#[inline]
pub fn seek<const BACK: bool>(order: &mut impl Order, rank: Count) -> bool {
    match rank.to::<usize>().filter(|&steps| steps <= stride(order)) {
        Some(steps) => order.rewind::<BACK>() && (0..steps).all(|_| order.step::<BACK>(&mut Blank)),
        None => jump::<BACK>(order, rank),
    }
}

#[inline(never)]
fn jump<const BACK: bool>(order: &mut impl Order, rank: Count) -> bool {
    let size = if let Some(total) = order.handy_total() {
        order.reset();
        Some(total)
    } else {
        climb::<BACK>(order, &rank)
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
            climb::<false>(&mut crowded, &(Count::power_of_two(max_bits as usize) - &Count::ONE));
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
        order.handy_total().or_else(|| climb::<false>(&mut order.clone(), &cap))
    };
    size.filter(|size| *size < cap).unwrap_or(cap)
}

/// The size of the family. Panics if that is over the limit.
pub fn total(order: &impl Order) -> Count {
    exactly(|max_bits| order.size_at(0, max_bits))
}
