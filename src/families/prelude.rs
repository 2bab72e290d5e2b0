//! What a family is written with: the words of the driver, and the kinds of stream.

pub(crate) use crate::counted::burst::{Levels, Unroll};
pub(crate) use crate::counted::order::{Counting, Digits, Find, Order};
pub(crate) use crate::counted::pen::{BurstPen, Pen};
pub(crate) use crate::counted::slices::{Numbers, Slices};
pub(crate) use crate::counted::tree::{CountedTree, descent_cost, plain_step};
pub(crate) use crate::counted::{Counted, aim::Aim, lex::Lex};
pub(crate) use crate::limits::{MAX_LEN, read_pool, within};
pub(crate) use crate::numbers::table::{Cache, Keep, Shape, Tabled};
pub(crate) use crate::numbers::{Count, dice::Dice};
pub(crate) use crate::sizes::{Interval, Sizes};
pub(crate) use crate::stream::{Stream, checkpoint::digest};
pub(crate) use crate::tree::{Tree, delegate};
pub(crate) use alloc::{format, string::String, vec, vec::Vec};
pub(crate) use core::ops::{ControlFlow, Range};

use crate::counted::arrays::Arrays;

/// A tree whose solutions are [`Solution`](crate::Solution)s drawn from a pool.
pub type OfPool<O, T> = Stream<Counted<Lex<O>, Slices<Vec<T>>>>;

/// A tree whose solutions are arrays drawn from a pool.
pub type OfArrays<O, T, const K: usize> = Stream<Counted<Lex<O>, Arrays<T, K>>>;

/// A tree whose solutions are its paths.
pub type OfNumbers<O> = Stream<Counted<Lex<O>, Slices<Numbers>>>;

#[inline]
pub fn of_pool<O, T: Clone>(tree: O, pool: Vec<T>) -> OfPool<O, T> {
    Counted::stream(Lex(tree), Slices::new(pool))
}

#[inline]
pub fn of_arrays<O, T, const K: usize>(tree: O, pool: Vec<T>) -> OfArrays<O, T, K> {
    Counted::stream(Lex(tree), Arrays::new(pool))
}

#[inline]
pub fn of_numbers<O>(tree: O) -> OfNumbers<O> {
    Counted::stream(Lex(tree), Slices::new(Numbers))
}

/// An empty path for a family whose solutions start short, and may never get near the `longest`.
#[inline]
pub fn short_path(longest: usize) -> Vec<usize> {
    Vec::with_capacity(longest.min(128))
}

/// Removes the last digit of a path that has one.
#[inline]
pub fn pop_digit(path: &mut Vec<usize>) -> usize {
    path.pop().expect("the root has no parent")
}

/// Implements `path`, `push` and `pop` for a [`Tree`] whose only state is the `Vec` in its field `path`.
macro_rules! plain_path {
    () => {
        #[inline]
        fn path(&self) -> &[usize] {
            &self.path
        }

        #[inline]
        fn push(&mut self, digit: usize) {
            self.path.push(digit);
        }

        #[inline]
        fn pop(&mut self) -> usize {
            pop_digit(&mut self.path)
        }
    };
}

pub(crate) use plain_path;
