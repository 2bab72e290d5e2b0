//! Combinations of a slice that take nothing to set up.

use super::by_position::Combinations;
use core::array;
use core::iter::FusedIterator;

/// # `Combinations`
impl<'a, T> Combinations<&'a T> {
    /// The combinations of [`arrays`](Self::arrays) as a plain iterator, which borrows its pool and never
    /// allocates. It is for short slices in a hot loop, where starting a stream would cost the most.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let inversions = |window| Combinations::of_slice(window).filter(|[a, b]| a > b).count();
    /// assert!([3, 1, 4, 1, 5].windows(3).map(inversions).eq([1, 1, 1]));
    /// ```
    #[inline]
    pub fn of_slice<const K: usize>(pool: &'a [T]) -> SliceCombinations<'a, T, K> {
        SliceCombinations {
            pool,
            positions: array::from_fn(|place| place),
            is_over: K > pool.len(),
        }
    }
}

/// The iterator of [`Combinations::of_slice`].
#[must_use = "iterators are lazy"]
#[derive(Debug)]
pub struct SliceCombinations<'a, T, const K: usize> {
    pool: &'a [T],
    /// Of the next combination.
    positions: [usize; K],
    is_over: bool,
}

impl<T, const K: usize> Clone for SliceCombinations<'_, T, K> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T, const K: usize> SliceCombinations<'_, T, K> {
    /// Raises the last of the first `places` that can rise. Only loops over `K` keep all in registers.
    #[inline(always)]
    fn advance(&mut self, places: usize) {
        for place in (0..places).rev() {
            let raised = self.positions[place] + 1;
            if raised + K - place <= self.pool.len() {
                (place..K).for_each(|later| self.positions[later] = raised + later - place);
                return;
            }
        }
        self.is_over = true;
    }
}

impl<'a, T, const K: usize> Iterator for SliceCombinations<'a, T, K> {
    type Item = [&'a T; K];

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let combination =
            (!self.is_over).then(|| self.positions.map(|position| &self.pool[position]))?;
        self.advance(K);
        Some(combination)
    }

    /// Passes all the turns of the last place at once.
    #[inline]
    fn nth(&mut self, mut skip: usize) -> Option<Self::Item> {
        while skip > 0 && !self.is_over {
            let turns =
                self.positions.last().map_or(0, |last| self.pool.len() - 1 - last).min(skip - 1);
            self.positions.last_mut().into_iter().for_each(|last| *last += turns);
            self.advance(K);
            skip -= turns + 1;
        }
        self.next()
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut value: B, mut fold: F) -> B {
        let Some(outer) = K.checked_sub(2) else {
            return core::iter::from_fn(|| self.next()).fold(value, fold);
        };
        while !self.is_over {
            let mut combination = self.positions.map(|position| &self.pool[position]);
            let mut later = &self.pool[self.positions[outer]..];
            let mut lasts = &self.pool[self.positions[outer + 1]..];
            while let [element, rest @ ..] = later
                && !rest.is_empty()
            {
                combination[outer] = element;
                for element in lasts {
                    combination[outer + 1] = element;
                    value = fold(value, combination);
                }
                (later, lasts) = (rest, &rest[1..]);
            }
            self.advance(outer);
        }
        value
    }
}

impl<T, const K: usize> FusedIterator for SliceCombinations<'_, T, K> {}
