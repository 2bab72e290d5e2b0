//! What each family must remember of a prefix to know what can follow it.

use super::selection::{Selection, Selects};
use crate::counted::{lex::Lex, tree::CountedTree};
use crate::families::combinations::by_position::CombinationOrder;
use crate::families::combinations::distinct::DistinctCombinationOrder;
use crate::families::compositions::fixed_len::CompositionOrder;
use crate::families::derangements::by_position::DerangementOrder;
#[cfg(feature = "more-families")]
use crate::families::derangements::distinct::DistinctDerangementOrder;
#[cfg(feature = "more-families")]
use crate::families::partitions_from::order::PartitionFromOrder;
use crate::families::permutations::by_position::PermutationOrder;
use crate::families::permutations::distinct::DistinctPermutationOrder;
#[cfg(feature = "more-families")]
use crate::families::permutations::distinct_of_len::DistinctOfLenOrder;
use crate::families::subsets::lexicographic::LexicographicSubsetOrder;
#[cfg(feature = "more-families")]
use crate::families::topological::order::TopologicalOrder;
use crate::families::{partitions::PartitionOrder, tuples::TupleOrder};
use crate::tree::Tree;
use alloc::boxed::Box;
use core::hash::Hash;

/// A tree whose nodes can be merged.
pub trait Keyed: CountedTree {
    type Key: Hash + Eq;

    /// Equal for two nodes only if the same paths lead on from both.
    fn key(&self) -> Self::Key;

    /// The whole family as a selection from a pool of `n`, which makes a smaller graph, sooner.
    fn selection(&self, _n: usize) -> Option<Selection> {
        None
    }
}

/// The digits of a path, in no order.
#[derive(PartialEq, Eq, Hash)]
pub enum Used {
    /// A field of bits for each digit, holding how often it is there.
    Few(u64, u64),
    Many(Box<[usize]>),
}

/// `copies` is the most that the path can have of a digit.
fn used(tree: &impl Tree, copies: usize) -> Used {
    let bits = (usize::BITS - copies.leading_zeros()) as usize;
    if tree.bound(0).saturating_mul(bits) <= 128 {
        let fields: u128 = tree.path().iter().map(|digit| 1 << (digit * bits)).sum();
        return Used::Few(fields as u64, (fields >> 64) as u64);
    }
    let mut digits: Box<[usize]> = tree.path().into();
    digits.sort_unstable();
    Used::Many(digits)
}

fn last(tree: &impl Tree) -> usize {
    tree.path().last().map_or(0, |last| last + 1)
}

fn sum(tree: &impl Tree) -> usize {
    tree.path().iter().sum()
}

macro_rules! keys {
    ($($order:ty => $key:ty, |$tree:ident| $value:expr $(, $selection:ident)?;)*) => {$(
        impl Keyed for $order {
            type Key = $key;

            #[inline]
            fn key(&self) -> $key {
                let $tree = self;
                $value
            }

            $(fn $selection(&self, n: usize) -> Option<Selection> {
                Some(Lex(self.clone()).selection(n))
            })?
        }
    )*};
}

keys! {
    TupleOrder => usize, |tree| tree.depth(), selection;
    LexicographicSubsetOrder => usize, |tree| last(tree), selection;
    CombinationOrder<0> => [usize; 2], |tree| [tree.depth(), last(tree)], selection;
    CombinationOrder<1> => [usize; 2], |tree| [tree.depth(), last(tree)], selection;
    DistinctCombinationOrder => [usize; 2], |tree| [tree.depth(), last(tree)], selection;
    PermutationOrder => Used, |tree| used(tree, 1);
    DerangementOrder => Used, |tree| used(tree, 1);
    DistinctPermutationOrder => Used, |tree| used(tree, tree.longest());
    CompositionOrder => [usize; 2], |tree| [tree.depth(), sum(tree)];
    PartitionOrder => [usize; 3], |tree| [sum(tree), last(tree), tree.depth() * usize::from(tree.rules.limits_parts())];
}

#[cfg(feature = "more-families")]
keys! {
    DistinctOfLenOrder => Used, |tree| used(tree, tree.longest());
    DistinctDerangementOrder => Used, |tree| used(tree, tree.longest());
    TopologicalOrder => Used, |tree| used(tree, 1);
    PartitionFromOrder => [usize; 3], |tree| [sum(tree), last(tree), tree.depth()];
}
