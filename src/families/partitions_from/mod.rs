//! Integer partitions into given parts.

pub(crate) mod order;
mod reach;

use super::partitions::Partitions;
use crate::families::prelude::*;
use order::PartitionFromOrder;
use reach::Change;

/// The stream of [`Partitions::parts_from`].
pub type PartitionsFrom = OfPool<PartitionFromOrder, usize>;

/// # `Partitions`
impl Partitions {
    /// Keeps the partitions whose parts are all among `values`, as in making change. The values may come
    /// in any order, and repeat.
    ///
    /// On first use the stream notes which sums the values can make, in four bytes for each sum, times
    /// the limit on [`parts`](Self::parts) if there is one. After that it meets no dead ends.
    ///
    /// ```
    /// # use lazycomb::Partitions;
    /// let change: Vec<Vec<usize>> = Partitions::new(5).parts_from([1, 2, 5]).map(Vec::from).collect();
    /// assert_eq!(change, [vec![1, 1, 1, 1, 1], vec![1, 1, 1, 2], vec![1, 2, 2], vec![5]]);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[track_caller]
    pub fn parts_from(self, values: impl IntoIterator<Item = usize>) -> PartitionsFrom {
        self.assert_whole("parts_from");
        let (rules, mut values) = (self.0.order.0.rules, sorted(values));
        values.retain(|&value| rules.sizes.contains(value));
        stream(Change { n: rules.n, values, parts: rules.parts, gap: rules.gap })
    }
}

/// # `PartitionsFrom`
impl PartitionsFrom {
    /// As [`Partitions::parts`].
    #[track_caller]
    pub fn parts(self, parts: impl Into<Sizes>) -> Self {
        self.restrict("parts", |change| change.parts = change.parts.and(parts.into().interval))
    }

    /// As [`Partitions::part_sizes`].
    #[track_caller]
    pub fn part_sizes(self, sizes: impl Into<Sizes>) -> Self {
        let sizes: Interval = sizes.into().interval;
        self.restrict("part_sizes", |change| change.values.retain(|&value| sizes.contains(value)))
    }

    /// As [`Partitions::distinct`].
    #[track_caller]
    pub fn distinct(self) -> Self {
        self.restrict("distinct", |change| change.gap = 1)
    }

    /// As [`Partitions::parts_from`].
    #[track_caller]
    pub fn parts_from(self, values: impl IntoIterator<Item = usize>) -> Self {
        let values = sorted(values);
        let is_listed = |value: &usize| values.binary_search(value).is_ok();
        self.restrict("parts_from", |change| change.values.retain(is_listed))
    }

    #[track_caller]
    fn restrict(self, builder: &str, narrow: impl FnOnce(&mut Change)) -> Self {
        self.assert_whole(builder);
        let mut change = self.0.order.0.change;
        narrow(&mut change);
        stream(change)
    }
}

#[track_caller]
fn sorted(values: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut values = read_pool(values);
    values.sort_unstable();
    values.dedup();
    values
}

fn stream(mut change: Change) -> PartitionsFrom {
    change.parts = change.parts.within(0, change.most_parts());
    let values = change.values.clone();
    of_pool(PartitionFromOrder::new(change), values)
}
