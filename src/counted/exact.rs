//! A counted stream whose length is known to fit a `usize`.

use super::{CountedSource, span::Span};
use crate::stream::{Source, Stream};
use core::fmt;
use core::iter::FusedIterator;

/// # With a known length
impl<S: CountedSource> Stream<S> {
    /// What remains, as an `ExactSizeIterator`. With the feature `rayon`, its `into_par_iter` is
    /// indexed, and so has `enumerate`, `zip` and the like.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// let partitions = Partitions::new(5).exact();
    /// assert_eq!(partitions.len(), 7);
    /// assert_eq!(partitions.enumerate().next_back().unwrap(), (6, vec![5].into()));
    /// ```
    ///
    /// # Panics
    /// If what remains does not fit a `usize`.
    #[track_caller]
    pub fn exact(mut self) -> Exact<S> {
        let len: usize = self.clone().count();
        let driver = self.0.driver_mut();
        let front = driver.span().front;
        driver.set_span(Span::between(front.clone(), front + &len.into()));
        Exact(self)
    }
}

/// The iterator of [`Stream::exact`].
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct Exact<S>(Stream<S>);

impl<S: CountedSource> Iterator for Exact<S> {
    type Item = S::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<S::Item> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn nth(&mut self, skip: usize) -> Option<S::Item> {
        self.0.nth(skip)
    }

    fn last(self) -> Option<S::Item> {
        self.0.last()
    }

    fn count(self) -> usize {
        self.len()
    }

    #[inline]
    fn fold<B, F: FnMut(B, S::Item) -> B>(self, value: B, fold: F) -> B {
        self.0.fold(value, fold)
    }
}

impl<S: CountedSource> DoubleEndedIterator for Exact<S> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<S::Item> {
        self.0.next_back()
    }

    #[inline]
    fn nth_back(&mut self, skip: usize) -> Option<S::Item> {
        self.0.nth_back(skip)
    }
}

impl<S: CountedSource> ExactSizeIterator for Exact<S> {}

impl<S: CountedSource> FusedIterator for Exact<S> {}

impl<S: Source> fmt::Debug for Exact<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Exact").field(&self.0).finish()
    }
}

#[cfg(feature = "rayon")]
pub(crate) mod parallel {
    use super::{CountedSource, Exact, Stream};
    use rayon::iter::plumbing::{Consumer, Producer, ProducerCallback, UnindexedConsumer, bridge};
    use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

    /// The indexed parallel iterator of an [`Exact`].
    ///
    /// ```
    /// use lazycomb::Permutations;
    /// use rayon::prelude::*;
    ///
    /// let orders = Permutations::new(0..8).exact().into_par_iter();
    /// assert_eq!(orders.enumerate().find_first(|(_, p)| p[0] == 1).unwrap().0, 5040);
    /// ```
    #[must_use = "iterators are lazy"]
    #[derive(Clone)]
    pub struct ParExact<S>(Exact<S>);

    impl<S: CountedSource<Item: Send> + Send> IntoParallelIterator for Exact<S> {
        type Iter = ParExact<S>;
        type Item = S::Item;

        fn into_par_iter(self) -> ParExact<S> {
            ParExact(self)
        }
    }

    impl<S: CountedSource<Item: Send> + Send> ParallelIterator for ParExact<S> {
        type Item = S::Item;

        fn drive_unindexed<C: UnindexedConsumer<S::Item>>(self, consumer: C) -> C::Result {
            bridge(self, consumer)
        }

        fn opt_len(&self) -> Option<usize> {
            Some(self.0.len())
        }
    }

    impl<S: CountedSource<Item: Send> + Send> IndexedParallelIterator for ParExact<S> {
        fn len(&self) -> usize {
            self.0.len()
        }

        fn drive<C: Consumer<S::Item>>(self, consumer: C) -> C::Result {
            bridge(self, consumer)
        }

        fn with_producer<C: ProducerCallback<S::Item>>(self, callback: C) -> C::Output {
            callback.callback(ExactProducer(self.0))
        }
    }

    impl<S: CountedSource> core::fmt::Debug for ParExact<S> {
        fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
            f.debug_tuple("ParExact").field(&self.0.0).finish()
        }
    }

    struct ExactProducer<S>(Exact<S>);

    impl<S: CountedSource<Item: Send> + Send> Producer for ExactProducer<S> {
        type Item = S::Item;
        type IntoIter = Exact<S>;

        /// A copy in this thread's memory, so that no cache line is written by two.
        fn into_iter(self) -> Exact<S> {
            self.0.clone()
        }

        fn split_at(mut self, index: usize) -> (Self, Self) {
            let later = self.0.0.0.driver_mut().split_off(index.into());
            (self, Self(Exact(Stream(S::from_driver(later)))))
        }
    }
}
