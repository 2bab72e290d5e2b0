//! Subsets as bitsets.

use super::bitmask::{SubsetOrder, Subsets};
use crate::counted::pen::ItemPen;
use crate::counted::pen_form::PenForm;
use crate::counted::recognise::{Among, Rank, Recognise};
use crate::families::prelude::*;
use crate::solution::{AsView, Buffer, Solution};
use core::cmp::Ordering;
use core::fmt;
use core::ops::Deref;
use fixedbitset::FixedBitSet;

/// The stream of [`Subsets::bitsets`].
pub type Bitsets = Stream<Counted<SubsetOrder, Bits>>;

/// # `Subsets`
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
        let order = SubsetOrder::new("bitsets", within("n", n, MAX_LEN));
        Counted::stream(order, Bits { n, buffer: Buffer::default() })
    }
}

/// A subset that derefs to a [`FixedBitSet`]. Like a [`Solution`], it shares its stream's buffer.
///
/// Bitsets sort by length, and then in the stream's order, which a `FixedBitSet` does not.
#[derive(Clone, PartialEq, Eq, Hash)]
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

impl AsView<FixedBitSet> for Bitset {
    fn as_view(&self) -> &FixedBitSet {
        self
    }
}

impl Ord for Bitset {
    fn cmp(&self, other: &Self) -> Ordering {
        let [ours, theirs] = [self, other].map(|set| set.as_slice().iter().rev());
        self.len().cmp(&other.len()).then_with(|| ours.cmp(theirs))
    }
}

impl PartialOrd for Bitset {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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

impl From<FixedBitSet> for Bitset {
    fn from(set: FixedBitSet) -> Self {
        Self(alloc::vec![set].into())
    }
}

/// As its length and the list of its members, which means the same on every machine.
#[cfg(feature = "serde")]
mod stored {
    use super::{Bitset, FixedBitSet, MAX_LEN};
    use alloc::vec::Vec;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Bitset")]
    struct StoredBitset {
        len: usize,
        ones: Vec<usize>,
    }

    impl Serialize for Bitset {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            StoredBitset { len: self.len(), ones: self.ones().collect() }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Bitset {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let StoredBitset { len, ones } = StoredBitset::deserialize(deserializer)?;
            if len > MAX_LEN {
                return Err(Error::custom(format_args!(
                    "a bitset is over the limit of {MAX_LEN} bits"
                )));
            } else if !ones.is_sorted_by(|a, b| a < b) || ones.last() >= Some(&len) {
                return Err(Error::custom(
                    "the members of a bitset must rise, and be below its length",
                ));
            }
            let mut set = FixedBitSet::with_capacity(len);
            set.extend(ones);
            Ok(set.into())
        }
    }
}

/// Items are bitsets of `n` bits.
#[derive(Clone)]
pub struct Bits {
    n: usize,
    buffer: Buffer<Solution<FixedBitSet>>,
}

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

impl ItemPen for &mut FixedBitSet {
    type View = FixedBitSet;

    #[inline]
    fn fits(&self, _len: usize) -> bool {
        true
    }

    #[inline]
    fn view(&self, _len: usize) -> &FixedBitSet {
        self
    }
}

impl PenForm for Bits {
    type Element = usize;
    type Item = Bitset;
    type View = FixedBitSet;
    type Pen<'a> = &'a mut FixedBitSet;

    fn make(&self, ones: &[usize]) -> Bitset {
        let mut set = FixedBitSet::with_capacity(self.n);
        set.extend(ones.iter().copied());
        set.into()
    }

    fn draw(&mut self, ones: &[usize], _longest: usize) {
        self.buffer.write(1, 1, |sets| sets[0].clear(), |_, _| FixedBitSet::with_capacity(self.n));
        self.pen().expect("nothing shares what was just written").set_from(0, ones);
    }

    #[inline]
    fn pen(&mut self) -> Option<&mut FixedBitSet> {
        self.buffer.item()?.0.edit()?.first_mut()
    }

    #[inline]
    fn drawn(&mut self) -> &FixedBitSet {
        &self.buffer.drawn()[0]
    }

    #[inline]
    fn share(&mut self) -> Option<Bitset> {
        Some(Bitset(Solution(self.buffer.item()?.0.try_share_static()?)))
    }
}

impl Recognise<SubsetOrder> for Bits {
    fn rank(&self, order: &SubsetOrder, set: &FixedBitSet, among: &Among) -> Rank {
        among.only(among.rank_of(order, (set.len() == self.n).then(|| set.ones().rev().collect())))
    }
}
