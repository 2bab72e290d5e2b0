//! Combinations and tuples of a pool that may never end.

use super::combinations::by_position::Combinations;
use super::tuples::Tuples;
use crate::families::prelude::*;
use crate::solution::{Buffer, Solution, is_inert};
use core::fmt;
use core::iter::FusedIterator;

/// The iterator of [`Combinations::endless`].
pub type EndlessCombinations<I> = Endless<I, false>;

/// The iterator of [`Tuples::endless`].
pub type EndlessTuples<I> = Endless<I, true>;

/// # `Combinations`
impl<T: Clone> Combinations<T> {
    /// The combinations of a pool that is read only as needed, and so may never end.
    ///
    /// The order is colexicographic: all the combinations of the first m elements come before any that
    /// uses the next. This is a plain iterator, which keeps the elements that it has read.
    ///
    /// ```
    /// # use lazycomb::Combinations;
    /// let is_right = |sides: &[u32]| sides[0].pow(2) + sides[1].pow(2) == sides[2].pow(2);
    /// let triangles = Combinations::endless(1.., 3).filter(|sides| is_right(sides));
    /// assert!(triangles.take(3).eq([[3, 4, 5], [6, 8, 10], [5, 12, 13]]));
    /// ```
    ///
    /// # Panics
    /// If `k` is over [`MAX_LEN`], and the pool may have as many elements.
    #[track_caller]
    pub fn endless<I: IntoIterator<Item = T>>(
        pool: I,
        k: usize,
    ) -> EndlessCombinations<I::IntoIter> {
        Endless::new(pool.into_iter(), "k", k)
    }
}

/// # `Tuples`
impl<T: Clone> Tuples<T> {
    /// The tuples of a pool that is read only as needed, and so may never end.
    ///
    /// All the tuples of the first m elements come before any that uses the next; otherwise the order
    /// is lexicographic. This is a plain iterator, which keeps the elements that it has read.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// assert!(Tuples::endless(0.., 2).take(5).eq([[0, 0], [0, 1], [1, 0], [1, 1], [0, 2]]));
    /// ```
    ///
    /// # Panics
    /// If `len` is over [`MAX_LEN`], and the pool may have an element.
    #[track_caller]
    pub fn endless<I: IntoIterator<Item = T>>(pool: I, len: usize) -> EndlessTuples<I::IntoIter> {
        Endless::new(pool.into_iter(), "len", len)
    }
}

/// Tuples if elements may `REPEAT`, and otherwise combinations.
#[must_use = "iterators are lazy"]
#[derive(Clone)]
pub struct Endless<I: Iterator, const REPEAT: bool> {
    /// `None` once there are no more solutions.
    unread: Option<I>,
    pool: Vec<I::Item>,
    len: usize,
    /// Of the last solution, if there was one.
    positions: Vec<usize>,
    buffer: Buffer<Solution<I::Item>>,
}

impl<I: Iterator, const REPEAT: bool> Endless<I, REPEAT> {
    #[track_caller]
    fn new(pool: I, argument: &str, len: usize) -> Self {
        let needed = if REPEAT { len.min(1) } else { len };
        let unread = pool.size_hint().1.is_none_or(|most| most >= needed).then_some(pool);
        let len = if unread.is_some() { within(argument, len, MAX_LEN) } else { 0 };
        Self { unread, pool: Vec::new(), len, positions: Vec::new(), buffer: Buffer::default() }
    }

    /// Moves to the next solution among the elements read, and returns the places that changed.
    #[inline(always)]
    fn step(&mut self) -> Option<Range<usize>> {
        let positions = &mut self.positions[..];
        if REPEAT {
            let (len, newest) = (positions.len(), self.pool.len().checked_sub(1)?);
            if let Some(last) = positions.last_mut().filter(|last| **last < newest) {
                *last += 1;
                return Some(len - 1..len);
            }
            let place = positions.iter().rposition(|&position| position < newest)?;
            positions[place] += 1;
            if place + 1 < len {
                (place + 1..len - 1).for_each(|later| positions[later] = 0);
                positions[len - 1] = if positions[..=place].contains(&newest) { 0 } else { newest };
            }
            Some(place..len)
        } else {
            let place = positions.windows(2).position(|pair| pair[0] + 1 < pair[1])?;
            positions[place] += 1;
            (0..place).for_each(|earlier| positions[earlier] = earlier);
            Some(0..place + 1)
        }
    }

    /// Reads on, and moves to the first solution that uses the newest element.
    #[inline(never)]
    fn read_on(&mut self) -> Option<Range<usize>> {
        let mut unread = self.unread.take()?;
        if let Some(last) = self.len.checked_sub(1) {
            self.pool.push(unread.next()?);
            while !REPEAT && self.pool.len() < self.len {
                self.pool.push(unread.next()?);
            }
            if self.positions.is_empty() {
                self.positions = vec![0; self.len];
            }
            (0..last).for_each(|place| self.positions[place] = if REPEAT { 0 } else { place });
            self.positions[last] = self.pool.len() - 1;
            self.unread = Some(unread);
        }
        Some(0..self.len)
    }
}

impl<I: Iterator<Item: Clone>, const REPEAT: bool> Iterator for Endless<I, REPEAT> {
    type Item = Solution<I::Item>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let changed = self.step().or_else(|| self.read_on())?;
        let stale = if is_inert::<I::Item>() { changed } else { 0..self.len };
        let (pool, positions) = (&self.pool[..], &self.positions[..]);
        let overwrite = |slots: &mut [I::Item]| {
            stale.for_each(|place| slots[place].clone_from(&pool[positions[place]]));
        };
        let fresh = move |place: usize, _| pool[positions[place]].clone();
        Some(self.buffer.write(self.len, self.len, overwrite, fresh).share())
    }
}

impl<I: Iterator<Item: Clone>, const REPEAT: bool> FusedIterator for Endless<I, REPEAT> {}

impl<I: Iterator, const REPEAT: bool> fmt::Debug for Endless<I, REPEAT> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endless").field("at", &self.positions).finish_non_exhaustive()
    }
}
