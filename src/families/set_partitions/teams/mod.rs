//! The partitions of a set into blocks of given sizes.

mod order;
mod ranks;
mod recognise;

use super::any_sizes::SetPartitions;
use super::block_writer::BlockWriter;
use super::item::SetPartition;
use crate::counted::form::{Form, Pick};
use crate::families::prelude::*;
use core::cmp::Ordering;
use core::iter::repeat_n;
use order::TeamOrder;

/// The stream of [`SetPartitions::with_sizes`].
pub type Teams<T> = Stream<Counted<TeamOrder, BlockWriter<T>>>;

/// # `SetPartitions`
impl<T: Clone> SetPartitions<T> {
    /// The partitions into blocks of exactly these sizes, which may come in any order. Blocks of equal
    /// size are not told apart.
    ///
    /// Partitions are ordered by their first block, then their second, and so on; blocks by size, and
    /// then lexicographically by position. `random` deals teams in time linear in the pool.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let pairings: Vec<String> = SetPartitions::with_sizes("abcd".chars(), [2, 2])
    ///     .map(|p| p.blocks().map(String::from_iter).collect::<Vec<_>>().join("|"))
    ///     .collect();
    /// assert_eq!(pairings, ["ab|cd", "ac|bd", "ad|bc"]);
    /// assert_eq!(SetPartitions::with_sizes(0..12, [3, 2, 4, 3]).total(), Some(138_600));
    /// ```
    ///
    /// # Panics
    /// Unless the sizes are positive and add up to the size of the pool.
    #[track_caller]
    pub fn with_sizes(
        pool: impl IntoIterator<Item = T>,
        sizes: impl IntoIterator<Item = usize>,
    ) -> Teams<T> {
        let pool = read_pool(pool);
        let (n, mut sum, mut checked) = (pool.len(), 0, Vec::new());
        for size in sizes {
            assert!(size > 0, "sizes must be positive, and one is 0");
            assert!(size <= n - sum, "sizes add up to more than the pool's {n} elements");
            sum += size;
            checked.push(size);
        }
        assert!(sum == n, "sizes add up to {sum}, but the pool has {n} elements");
        let writer = BlockWriter::new(pool, checked.len());
        Counted::stream(TeamOrder::new(checked), writer)
    }
}

impl<T: Clone> Form<TeamOrder> for BlockWriter<T> {
    type Item = SetPartition<T>;
    type View = SetPartition<T>;

    #[inline]
    fn step<const BACK: bool>(&mut self, order: &mut TeamOrder) -> bool {
        order.step::<BACK>().map(|block| self.invalidate_from(block)).is_some()
    }

    fn redraw(&mut self, _order: &mut TeamOrder) {
        self.invalidate_from(0);
    }

    #[inline]
    fn view<'a>(&'a mut self, order: &'a mut TeamOrder) -> &'a SetPartition<T> {
        self.write(&order.row, &order.sizes)
    }

    #[inline]
    fn item(&mut self, order: &mut TeamOrder) -> SetPartition<T> {
        self.share(&order.row, &order.sizes)
    }

    fn unrank(&self, order: &TeamOrder, rank: Count) -> Option<SetPartition<T>> {
        let mut order = order.clone();
        order.seek::<false>(rank).then(|| self.make(order.sizes.len(), &mut order.list()))
    }

    /// Shuffles the seats. The pick is a [`list`](TeamOrder::list).
    fn sample(&self, order: &TeamOrder, dice: &mut impl Dice) -> Option<Pick> {
        let blocks = order.census.blocks.iter();
        let sizes: Vec<usize> =
            blocks.flat_map(|(&size, &blocks)| repeat_n(size, blocks)).collect();
        let seats = dice.anagram(&sizes);
        // Where each block's latest entry is, once it has opened.
        let (mut latest, mut end) = (vec![0; sizes.len()], 0);
        let mut list = vec![0; sizes.len() + seats.len()];
        for (position, block) in seats.into_iter().enumerate() {
            if latest[block] == 0 {
                (list[end], latest[block]) = (sizes[block], end);
                end += 1 + sizes[block];
            }
            latest[block] += 1;
            list[latest[block]] = position;
        }
        Some(Pick::Digits(list))
    }

    fn item_of(&self, order: &TeamOrder, pick: Pick) -> SetPartition<T> {
        let mut list = pick.digits().iter().copied();
        self.make(order.census.blocks.values().sum(), &mut list)
    }

    fn compare(&self, order: &TeamOrder, pick: &Pick, from_back: bool, rank: Count) -> Ordering {
        let mut other = order.clone();
        assert!(other.seek_from(from_back, rank), "the rank is in range");
        pick.digits().iter().copied().cmp(other.list())
    }
}
