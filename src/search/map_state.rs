//! A search that yields what is read from its state.

use super::problem::{Problem, Search};
use crate::stream::Step;
use crate::stream::checkpoint::{Checkpoint, ResumeError};
use core::fmt;
use core::iter::FusedIterator;

/// # Reading the state of a `Search`
impl<P: Problem> Search<P> {
    /// Yields what `read` takes from the state at each solution, in place of the choices.
    ///
    /// ```
    #[doc = include_str!("../stairs.md")]
    /// assert!(Search::new(Stairs(3)).map_state(|stairs| stairs.0).eq([0, 0, 0]));
    /// ```
    pub fn map_state<R, F: FnMut(&P) -> R>(self, read: F) -> MapState<P, F> {
        MapState { search: self, read }
    }
}

/// The iterator of [`Search::map_state`]. With the feature `rayon` it has `into_par_iter`.
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct MapState<P: Problem, F> {
    pub(super) search: Search<P>,
    pub(super) read: F,
}

impl<P: Problem, R, F: FnMut(&P) -> R> MapState<P, F> {
    /// As [`Stream::next_within`](crate::Stream::next_within).
    pub fn next_within(&mut self, nodes: u64) -> Step<R> {
        self.search.0.advance(&mut nodes.max(1)).map(|()| (self.read)(self.search.problem()))
    }

    /// As [`Stream::fraction_done`](crate::Stream::fraction_done).
    pub fn fraction_done(&self) -> f64 {
        self.search.fraction_done()
    }

    /// The [`checkpoint`](crate::Stream::checkpoint) of the search.
    pub fn checkpoint(&self) -> Checkpoint {
        self.search.checkpoint()
    }

    /// As [`Stream::resume`](crate::Stream::resume).
    ///
    /// # Errors
    /// If the checkpoint is damaged, or from another search or shard.
    pub fn resume(self, checkpoint: &Checkpoint) -> Result<Self, ResumeError> {
        Ok(Self { search: self.search.resume(checkpoint)?, ..self })
    }
}

impl<P: Problem, R, F: FnMut(&P) -> R> Iterator for MapState<P, F> {
    type Item = R;

    #[inline]
    fn next(&mut self) -> Option<R> {
        self.search.0.find().then(|| (self.read)(self.search.problem()))
    }
}

impl<P: Problem, R, F: FnMut(&P) -> R> FusedIterator for MapState<P, F> {}

impl<P: Problem, F> fmt::Debug for MapState<P, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapState").field("search", &self.search).finish_non_exhaustive()
    }
}
