//! The kinds that have equally many copies, and the weights that balance their places.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub struct Class {
    pub kinds: Vec<usize>,
    /// Of each kind.
    pub copies: usize,
    /// Of each place that bans one of the kinds.
    pub weight: u64,
}

impl Class {
    /// The classes of kinds with so many `copies`, the commonest last. It must have under half of them all.
    ///
    /// If each element picked a place that it may take, by the weights, each place would expect one. Their
    /// errors cost only time.
    pub fn all(copies: &[usize]) -> Vec<Self> {
        let mut kinds = BTreeMap::<_, Vec<_>>::new();
        (0..).zip(copies).for_each(|(kind, &copies)| kinds.entry(copies).or_default().push(kind));
        let most = copies.iter().max().map_or(1, |&most| most as u128);
        // A kind's places have a share y of all the weight, where y (1 - y) is in proportion to its copies.
        // So that of a commonest kind settles 1 - y for the others.
        let rest = |share: u128, copies: usize| {
            (ONE + (ONE * ONE - 4 * share * (ONE - share) * copies as u128 / most).isqrt()) / 2
        };
        let share = (16..ONE.ilog2()).rev().fold(0, |share, bit| {
            let higher = share + (1 << bit);
            let part = |copies| copies as u128 * higher * ONE / rest(higher, copies);
            let all: u128 =
                kinds.iter().map(|(&copies, kinds)| kinds.len() as u128 * part(copies)).sum();
            if all - part(most as usize) <= most * ONE { higher } else { share }
        });
        let classes = kinds.into_iter().map(|(copies, kinds)| {
            let rest = if copies as u128 == most { ONE - share } else { rest(share, copies) };
            Self { kinds, copies, weight: ((ONE << 12) / rest) as u64 }
        });
        classes.collect()
    }

    pub fn places(&self) -> usize {
        self.kinds.len() * self.copies
    }
}

/// The whole of a share.
const ONE: u128 = 1 << 40;
