//! `counted` on a caller's own search.

use super::{CountedGraph, GraphError, GraphOrder, build::Label};
use crate::limits::MAX_GRAPH_BYTES;
use crate::search::backtrack::{Backtrack, Model};
use crate::search::paths::{Paths, Successors};
use crate::search::problem::{Problem, Search};
use crate::search::{Walk, memo::ByState};
use alloc::vec::Vec;
use core::hash::Hash;

/// # Merging the states of a `Search`
impl<P: Problem> Search<P> {
    /// What remains, as a counted family: the same solutions in the same order, with ranks and samples.
    /// It visits each key once, and the key must determine all that lies under a state.
    ///
    /// ```
    #[doc = include_str!("../stairs.md")]
    /// let climbs = Search::new(Stairs(200)).counted(|stairs| stairs.0)?;
    /// assert_eq!(climbs.big_total().to_string(), "453973694165307953197296969697410619233826");
    /// assert_eq!(climbs.last().unwrap(), [2; 100]);
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If a state has the key of one that leads to it, or the graph is over [`MAX_GRAPH_BYTES`].
    pub fn counted<K: Hash + Eq>(
        self,
        key: impl FnMut(&P) -> K,
    ) -> Result<CountedGraph<P::Choice>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES, key)
    }

    /// As [`counted`](Self::counted), in this many bytes.
    ///
    /// # Errors
    /// If a state has the key of one that leads to it, or the graph is over the limit.
    pub fn counted_within<K: Hash + Eq>(
        self,
        bytes: u64,
        key: impl FnMut(&P) -> K,
    ) -> Result<CountedGraph<P::Choice>, GraphError> {
        counted(self.0, key, bytes)
    }
}

/// # Merging the states of `Paths`
impl<S: Hash + Eq + Clone, C: Clone, N, G> Paths<S, C, N, G>
where
    Successors<S, C, N, G>: Model<State = S, Choice = C>,
{
    /// What remains, as a counted family: the same solutions in the same order, with ranks and samples.
    /// It visits each state once.
    ///
    /// ```
    /// use lazycomb::Paths;
    ///
    /// // Routes across a grid of 20 by 20 blocks.
    /// let moves = |&(x, y): &(u8, u8)| [('E', (x + 1, y)), ('S', (x, y + 1))].into_iter().filter(|m| m.1.0.max(m.1.1) <= 20);
    /// let routes = Paths::new((0, 0), moves, |&at| at == (20, 20)).counted()?;
    /// assert_eq!(routes.total(), Some(137_846_528_820));
    /// # Ok::<(), lazycomb::GraphError>(())
    /// ```
    ///
    /// # Errors
    /// If a state leads back to itself, or the graph is over [`MAX_GRAPH_BYTES`].
    pub fn counted(self) -> Result<CountedGraph<C>, GraphError> {
        self.counted_within(MAX_GRAPH_BYTES)
    }

    /// As [`counted`](Self::counted), in this many bytes.
    ///
    /// # Errors
    /// If a state leads back to itself, or the graph is over the limit.
    pub fn counted_within(self, bytes: u64) -> Result<CountedGraph<C>, GraphError> {
        counted(self.0, S::clone, bytes)
    }
}

fn counted<M: Model, Kind, K: Hash + Eq>(
    walk: Walk<Backtrack<M, Kind>>,
    key: impl FnMut(&M::State) -> K,
    bytes: u64,
) -> Result<CountedGraph<M::Choice>, GraphError> {
    let mut choices = Vec::new();
    let label = |tree: &Backtrack<M, Kind>, digit| Label::Element(tree.choice(digit).clone());
    Ok(GraphOrder::of_keys(walk, ByState(key), label, &mut choices, bytes)?.stream(choices))
}
