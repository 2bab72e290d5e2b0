//! A pool cut into consecutive blocks.

mod item;

pub use item::{Split, SplitBlocks};

use super::compositions::split_order::SplitOrder;
use crate::counted::form::{Form, Pick};
use crate::counted::recognise::{Among, Rank, Recognise};
use crate::families::prelude::*;
use crate::solution::{Buffer, Solution};
use core::cmp::Ordering;

/// The ways to cut a pool into consecutive, non-empty blocks, as [`Split`]s; `partitions` in more-itertools.
///
/// They come by their number of blocks, and then in lexicographic order of the blocks' sizes. An empty
/// pool has one split, with no blocks. A step moves no element, and restrictions prune.
pub type Splits<T> = Stream<Counted<SplitOrder, SplitForm<T>>>;

/// # `Splits`
impl<T: Clone> Splits<T> {
    /// All the splits of a pool: one for each set of cuts.
    ///
    /// ```
    /// # use lazycomb::Splits;
    /// let splits: Vec<String> = Splits::new("abc".chars())
    ///     .map(|split| split.blocks().map(String::from_iter).collect::<Vec<_>>().join("|"))
    ///     .collect();
    /// assert_eq!(splits, ["abc", "a|bc", "ab|c", "a|b|c"]);
    /// ```
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>) -> Self {
        let (pool, sizes) = (read_pool(pool), Slices::new(Numbers));
        let order = SplitOrder::new(pool.len());
        Counted::stream(order, SplitForm { pool, elements: Buffer::default(), sizes, lent: None })
    }

    /// Keeps the splits with this many blocks.
    ///
    /// ```
    /// # use lazycomb::Splits;
    /// assert_eq!(Splits::new(0..10).blocks(3).total(), Some(36));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[track_caller]
    pub fn blocks(mut self, blocks: impl Into<Sizes>) -> Self {
        self.assert_whole("blocks");
        self.0.order.restrict(blocks.into().interval, (..).into());
        self
    }

    /// Keeps the splits whose blocks all have these sizes.
    ///
    /// ```
    /// # use lazycomb::Splits;
    /// let addresses = Splits::new("19216811".chars()).blocks(4).block_sizes(..=3);
    /// assert_eq!(addresses.count(), 19);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[track_caller]
    pub fn block_sizes(mut self, sizes: impl Into<Sizes>) -> Self {
        self.assert_whole("block_sizes");
        self.0.order.restrict(Interval::ALL, sizes.into().and((1..).into()));
        self
    }
}

/// Items are splits of this pool.
#[derive(Clone)]
pub struct SplitForm<T> {
    pool: Vec<T>,
    elements: Buffer<Solution<T>>,
    sizes: Slices<Numbers>,
    /// The item behind the last view. It must go before the buffers can be edited.
    lent: Option<Split<T>>,
}

impl<T: Clone> Form<SplitOrder> for SplitForm<T> {
    type Item = Split<T>;
    type View = Split<T>;

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, order: &mut SplitOrder) -> bool {
        self.lent = None;
        self.sizes.step::<BACK>(order)
    }

    fn redraw(&mut self, order: &mut SplitOrder) {
        self.lent = None;
        self.sizes.redraw(order);
    }

    #[inline]
    fn view<'a>(&'a mut self, order: &'a mut SplitOrder) -> &'a Split<T> {
        let item = self.item(order);
        self.lent.insert(item)
    }

    #[inline(always)]
    fn item(&mut self, order: &mut SplitOrder) -> Split<T> {
        let elements = self.elements.copy(self.pool.len(), |place| &self.pool[place]).share();
        Split { elements, sizes: self.sizes.item(order) }
    }

    fn unrank(&self, order: &SplitOrder, rank: Count) -> Option<Split<T>> {
        Some(Split { sizes: self.sizes.unrank(order, rank)?, elements: self.pool[..].into() })
    }

    fn sample(&self, order: &SplitOrder, dice: &mut impl Dice) -> Option<Pick> {
        self.sizes.sample(order, dice)
    }

    fn item_of(&self, order: &SplitOrder, pick: Pick) -> Split<T> {
        Split { sizes: self.sizes.item_of(order, pick), elements: self.pool[..].into() }
    }

    fn compare(&self, order: &SplitOrder, pick: &Pick, from_back: bool, rank: Count) -> Ordering {
        self.sizes.compare(order, pick, from_back, rank)
    }
}

impl<T: Clone + PartialEq> Recognise<SplitOrder> for SplitForm<T> {
    fn rank(&self, order: &SplitOrder, split: &Split<T>, among: &Among) -> Rank {
        match split.elements == self.pool {
            true => self.sizes.rank(order, &split.sizes, among),
            false => Rank::Absent,
        }
    }
}
