//! Subsets as bitsets.

use super::subsets::{Bitmask, Subsets};
use crate::counted::Counted;
use crate::counted::form::{Drawing, Form, Pen, Readable};
use crate::counted::order::Order;
use crate::limits::{MAX_LEN, within};
use crate::{solution::Solution, stream::Stream};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::{fmt, ops::Deref};
use fixedbitset::FixedBitSet;

/// The stream of [`Subsets::bitsets`].
pub type Bitsets = Stream<Counted<Bitmask, Bits>>;

impl Subsets<usize> {
    /// The subsets of `0..n` as bitsets of `n` bits, in the order of [`new`](Self::new).
    ///
    /// ```
    /// # use lazycomb::Subsets;
    /// let set = Subsets::bitsets(200).nth(5).unwrap();
    /// assert_eq!((set.len(), set.ones().collect()), (200, vec![0, 2]));
    /// ```
    #[track_caller]
    pub fn bitsets(n: usize) -> Bitsets {
        Counted::stream(Bitmask::new("bitsets", within("n", n, MAX_LEN)), Bits(n))
    }
}

/// A subset that derefs to a [`FixedBitSet`]. Like a [`Solution`], it shares its stream's buffer.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bitset(Solution<FixedBitSet>);

impl Deref for Bitset {
    type Target = FixedBitSet;

    #[inline]
    fn deref(&self) -> &FixedBitSet {
        &self.0[0]
    }
}

impl AsRef<FixedBitSet> for Bitset {
    fn as_ref(&self) -> &FixedBitSet {
        self
    }
}

impl Borrow<FixedBitSet> for Bitset {
    fn borrow(&self) -> &FixedBitSet {
        self
    }
}

impl core::hash::Hash for Bitset {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        FixedBitSet::hash(self, state);
    }
}

impl fmt::Debug for Bitset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.ones()).finish()
    }
}

impl From<Bitset> for FixedBitSet {
    fn from(set: Bitset) -> Self {
        Self::clone(&set)
    }
}

/// Items are bitsets of this many bits.
#[derive(Clone)]
pub struct Bits(usize);

impl Pen for &mut FixedBitSet {
    #[inline]
    fn set(&mut self, _place: usize, bit: usize) {
        self.insert(bit);
    }

    #[inline]
    fn erase(&mut self, bit: usize) {
        self.remove(bit);
    }
}

impl Drawing for &mut FixedBitSet {
    type View = FixedBitSet;

    fn clear(&mut self) {
        FixedBitSet::clear(self);
    }

    #[inline]
    fn fits(&self, _len: usize) -> bool {
        true
    }

    #[inline]
    fn view(&self, _len: usize) -> &FixedBitSet {
        self
    }
}

impl Form for Bits {
    type Item = Bitset;
    type View = FixedBitSet;
    type Canvas = Bitset;
    type Pen<'a> = &'a mut FixedBitSet;

    fn draw(&self, bits: &[usize], _longest: usize) -> Bitset {
        Bitset(Solution::from_fn(1, |_| {
            let mut set = FixedBitSet::with_capacity(self.0);
            bits.iter().for_each(|&bit| set.insert(bit));
            set
        }))
    }

    #[inline]
    fn pen<'a>(&'a self, canvas: &'a mut Bitset) -> Option<&'a mut FixedBitSet> {
        canvas.0.0.edit()?.first_mut()
    }

    #[inline]
    fn view(canvas: &Bitset) -> &FixedBitSet {
        canvas
    }

    #[inline]
    fn item(canvas: &mut Bitset) -> Bitset {
        Bitset(Solution(canvas.0.0.share_static()))
    }
}

impl Readable<Bitmask> for Bits {
    fn read(&self, order: &Bitmask, set: &FixedBitSet) -> Option<Vec<usize>> {
        (set.len() == order.longest()).then(|| set.ones().rev().collect())
    }
}
