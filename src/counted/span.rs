//! Which ranks of a family a stream has yet to yield.

use super::order::Order;
use super::seek::{total, total_at_most};
use crate::numbers::Count;
use alloc::{vec, vec::Vec};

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
                total_at_most(order, cap + &gone).saturating_sub(&gone)
            }
        }
    }

    /// How many solutions remain. Panics if that is over the limit.
    pub fn left(&self, order: &impl Order) -> Count {
        match &self.back {
            Back::Below(end) => end.clone().saturating_sub(&self.front),
            Back::Trimmed(trimmed) => {
                total(order).saturating_sub(trimmed).saturating_sub(&self.front)
            }
        }
    }

    /// How many solutions remain, if that fits. Only an open back needs the family to be counted.
    pub fn left_if_it_fits(&self, order: &impl Order) -> Option<u128> {
        let Back::Trimmed(trimmed) = &self.back else { return self.left(order).to() };
        match order.handy_total() {
            Some(total) => total.saturating_sub(trimmed).saturating_sub(&self.front).to(),
            None => self.left_at_most(order, Count::power_of_two(128)).to(),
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
            1 if total_at_most(order, back.clone()) == back => Back::Below(back),
            _ => return None,
        };
        Some(Self { front, back, done })
    }
}
