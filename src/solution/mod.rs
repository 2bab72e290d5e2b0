//! The item that streams yield.

mod buffer;
mod handle;
mod inert;

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::iter::FusedIterator;
use core::ops::{Deref, Range};
use core::{fmt, slice};

pub(crate) use buffer::{Buffer, Buffered};
pub(crate) use handle::{Editor, Handle};
pub(crate) use inert::is_inert;

/// One solution: an owned, immutable slice.
///
/// It shares its stream's buffer. Drop it before you ask for the next, as a `for` loop does, and
/// the stream edits that buffer in place; keep it, and the stream takes a fresh one. Either way
/// a solution never changes, and it may outlive its stream or move to another thread.
///
/// Each solution is made of fresh clones of the pool, whatever was done through earlier ones. For `Copy`
/// types, strings and shared pointers, a step rewrites only the places that change; for others, all.
///
/// ```
/// # use lazycomb::{Combinations, Solution};
/// let pairs: Vec<Solution<char>> = Combinations::new("abc".chars(), 2).collect();
/// assert_eq!(pairs, [['a', 'b'], ['a', 'c'], ['b', 'c']]);
/// assert_eq!(String::from_iter(&pairs[1]), "ac");
/// ```
pub struct Solution<T>(pub(crate) Handle<T>);

impl<T> Solution<T> {
    /// The elements, as a slice.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        self.0.as_slice()
    }

    #[inline]
    pub(crate) fn from_fn(len: usize, element: impl FnMut(usize) -> T) -> Self {
        Self(Handle::from_fn(len, element))
    }

    /// A second owner of a buffer that has only one.
    #[inline]
    pub(crate) fn share(&mut self) -> Self {
        Self(self.0.try_share().expect("the buffer has one owner"))
    }
}

impl<T: Clone> Solution<T> {
    /// The elements, as a vector of their own. They are cloned only if the stream still shares them.
    pub fn into_vec(self) -> Vec<T> {
        self.0.into_vec().unwrap_or_else(|shared| shared.as_slice().to_vec())
    }
}

/// An item that its stream lends as a `V`. Unlike [`Borrow`], the two need not sort alike.
pub trait AsView<V: ?Sized> {
    fn as_view(&self) -> &V;
}

impl<I: Borrow<V>, V: ?Sized> AsView<V> for I {
    #[inline]
    fn as_view(&self) -> &V {
        self.borrow()
    }
}

/// How many slots to give a buffer that holds `len` elements now and may come to hold `longest`.
#[inline]
pub(crate) fn room_to_grow(len: usize, longest: usize) -> usize {
    (2 * len).max(32).min(longest).max(len)
}

impl<T> Deref for Solution<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> AsRef<[T]> for Solution<T> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T> Borrow<[T]> for Solution<T> {
    fn borrow(&self) -> &[T] {
        self
    }
}

impl<T: Clone> Clone for Solution<T> {
    fn clone(&self) -> Self {
        Self::from(self.as_slice())
    }
}

impl<T> Default for Solution<T> {
    fn default() -> Self {
        Self::from(Vec::new())
    }
}

impl<T: fmt::Debug> fmt::Debug for Solution<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

impl<T: Hash> Hash for Solution<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}

macro_rules! equal_as_slices {
    ($([$($generics:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<T: PartialEq<U>, U, $($generics)*> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                self[..] == other[..]
            }
        }
    )*};
}

equal_as_slices! {
    [] Solution<T>, Solution<U>;
    [] Solution<T>, [U];
    [] Solution<T>, &[U];
    [] Solution<T>, Vec<U>;
    [const N: usize] Solution<T>, [U; N];
    [const N: usize] Solution<T>, &[U; N];
    [] [T], Solution<U>;
    [] &[T], Solution<U>;
    [] Vec<T>, Solution<U>;
    [const N: usize] [T; N], Solution<U>;
}

impl<T: Eq> Eq for Solution<T> {}

impl<T: PartialOrd> PartialOrd for Solution<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.as_slice().partial_cmp(other.as_slice())
    }
}

impl<T: Ord> Ord for Solution<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_slice().cmp(other.as_slice())
    }
}

impl<T> From<Vec<T>> for Solution<T> {
    fn from(elements: Vec<T>) -> Self {
        let mut elements = elements.into_iter();
        Self::from_fn(elements.len(), |_| elements.next().expect("a vector knows its length"))
    }
}

impl<T: Clone> From<&[T]> for Solution<T> {
    #[inline]
    fn from(elements: &[T]) -> Self {
        Self::from_fn(elements.len(), |place| elements[place].clone())
    }
}

impl<T: Clone> From<Solution<T>> for Vec<T> {
    fn from(solution: Solution<T>) -> Self {
        solution.into_vec()
    }
}

/// Fails, with the solution itself, unless that has `N` elements.
impl<T: Clone, const N: usize> TryFrom<Solution<T>> for [T; N] {
    type Error = Solution<T>;

    #[inline]
    fn try_from(solution: Solution<T>) -> Result<Self, Solution<T>> {
        <&Self>::try_from(&solution[..]).cloned().or(Err(solution))
    }
}

impl<'a, T> IntoIterator for &'a Solution<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Clone> IntoIterator for Solution<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    fn into_iter(self) -> IntoIter<T> {
        IntoIter { places: 0..self.len(), solution: self }
    }
}

/// The elements of a [`Solution`], by value. It clones them, and allocates nothing.
#[derive(Clone, Debug)]
pub struct IntoIter<T> {
    solution: Solution<T>,
    places: Range<usize>,
}

impl<T: Clone> Iterator for IntoIter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.places.next().map(|place| self.solution[place].clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<T: Clone> DoubleEndedIterator for IntoIter<T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.places.next_back().map(|place| self.solution[place].clone())
    }
}

impl<T: Clone> ExactSizeIterator for IntoIter<T> {}

impl<T: Clone> FusedIterator for IntoIter<T> {}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for Solution<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_slice().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Solution<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
