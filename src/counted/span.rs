//! Which ranks of a family a stream has yet to yield.

use super::order::Order;
use crate::limits::MAX_RANK_BITS;
use crate::numbers::Count;
use alloc::{vec, vec::Vec};
use core::fmt;

/// A range of ranks, kept so that neither end needs the size of the family.
#[derive(Clone, Default, PartialEq)]
pub struct Span {
    /// The rank of the first solution that remains.
    pub front: Count,
    pub back: Back,
    /// How many solutions have gone, from either end, since the range was last set.
    pub done: Count,
}

#[derive(Clone, PartialEq)]
pub enum Back {
    /// All but this many of the family's last solutions remain.
    Trimmed(Count),
    /// The ranks below this remain. It is never more than the size of the family.
    Below(Count),
}

impl Default for Back {
    #[inline]
    fn default() -> Self {
        Self::Trimmed(Count::ZERO)
    }
}

impl Span {
    #[inline]
    pub fn between(front: Count, end: Count) -> Self {
        Self { front, back: Back::Below(end), done: Count::ZERO }
    }

    /// Whether a walk from one end may go on until the family itself ends.
    #[inline]
    pub fn is_open<const BACK: bool>(&self) -> bool {
        matches!(&self.back, Back::Trimmed(trimmed) if if BACK { self.front.is_zero() } else { trimmed.is_zero() })
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.is_open::<false>() && self.is_open::<true>()
    }

    /// How many solutions remain, or `cap` if that is less.
    #[inline]
    pub fn left_at_most(&self, order: &impl Order, cap: Count) -> Count {
        match &self.back {
            Back::Below(end) => end.clone().saturating_sub(&self.front).min(cap),
            Back::Trimmed(trimmed) => {
                let gone = self.front.clone() + trimmed;
                order.total_at_most(cap + &gone).saturating_sub(&gone)
            }
        }
    }

    /// How many solutions remain. Panics if that is over the limit.
    pub fn left(&self, order: &impl Order) -> Count {
        match &self.back {
            Back::Below(end) => end.clone().saturating_sub(&self.front),
            Back::Trimmed(trimmed) => {
                order.total().saturating_sub(trimmed).saturating_sub(&self.front)
            }
        }
    }

    /// How many solutions the family has lost at the front and at the back, if that is none, or so
    /// few that finding those ends is far less work than a typical rank.
    #[inline]
    pub fn few_lost(&self, order: &impl Order) -> Option<[Count; 2]> {
        let back = match &self.back {
            _ if self.is_whole() => return Some([Count::ZERO; 2]),
            Back::Trimmed(trimmed) => trimmed.clone(),
            Back::Below(end) if end.bits() <= 64 => return None,
            Back::Below(end) => order.total_at_most(end.clone().times(2)) - end,
        };
        let vast = Count::power_of_two(2 * self.front.bits().max(back.bits()) as usize + 64);
        let is_vast = match &self.back {
            Back::Trimmed(_) => {
                vast.bits() <= MAX_RANK_BITS && order.total_at_most(vast.clone()) == vast
            }
            Back::Below(end) => *end >= vast,
        };
        is_vast.then(|| [self.front.clone(), back])
    }

    /// Moves `order` to the solution that has `skip` others between it and one end. False if the family
    /// has none there; whether it lies within the span is not checked.
    #[inline]
    pub fn seek<const BACK: bool>(&self, order: &mut impl Order, skip: Count) -> bool {
        let (from_back, rank) = self.locate::<BACK>(skip);
        order.seek_from(from_back, rank)
    }

    /// From which end of the family `seek` counts, the back if true, and how far.
    #[inline]
    pub fn locate<const BACK: bool>(&self, skip: Count) -> (bool, Count) {
        match &self.back {
            _ if !BACK => (false, skip + &self.front),
            Back::Trimmed(trimmed) => (true, skip + trimmed),
            Back::Below(end) => (false, end.clone().saturating_sub(&(skip + &Count::ONE))),
        }
    }

    /// Whether `other` is empty, or lies within these ranks.
    pub fn contains(&self, other: &Self) -> bool {
        match (&self.back, &other.back) {
            (_, Back::Below(end)) if *end <= other.front => true,
            _ if other.front < self.front => false,
            (Back::Below(ours), Back::Below(end)) => end <= ours,
            (Back::Below(_), Back::Trimmed(_)) => false,
            (Back::Trimmed(_), _) => true,
        }
    }

    /// Removes solutions from one end.
    #[inline]
    pub fn take<const BACK: bool>(&mut self, count: &Count) {
        self.done += count;
        match &mut self.back {
            _ if !BACK => self.front += count,
            Back::Trimmed(trimmed) => *trimmed += count,
            Back::Below(end) => *end -= count,
        }
    }

    pub fn save(&self) -> Vec<Count> {
        let (kind, back) = match &self.back {
            Back::Trimmed(trimmed) => (Count::ZERO, trimmed),
            Back::Below(end) => (Count::ONE, end),
        };
        vec![self.front.clone(), kind, back.clone(), self.done.clone()]
    }

    pub fn load(numbers: &[Count], order: &impl Order) -> Option<Self> {
        let [front, kind, back, done] = <&[Count; 4]>::try_from(numbers).ok()?.clone();
        let back = match kind.to::<u8>()? {
            0 => Back::Trimmed(back),
            1 if order.total_at_most(back.clone()) == back => Back::Below(back),
            _ => return None,
        };
        Some(Self { front, back, done })
    }
}

/// `3..` for an open back, `3..-2` for a trimmed one, else `3..12`. A product's checkpoints store this.
impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.back {
            Back::Trimmed(trimmed) if trimmed.is_zero() => write!(f, "{}..", self.front),
            Back::Trimmed(trimmed) => write!(f, "{}..-{trimmed}", self.front),
            Back::Below(end) => write!(f, "{}..{end}", self.front),
        }
    }
}
