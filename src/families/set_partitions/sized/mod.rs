//! The partitions of a set into blocks of limited size.

mod count;
#[cfg(feature = "rand")]
mod sample;

use super::any_sizes::SetPartitions;
use super::blocks::{BlockPen, Blocks};
use super::item::SetPartition;
use crate::counted::pen::ItemPen;
use crate::counted::pen_form::PenForm;
use crate::families::prelude::*;
use crate::numbers::formulas::exactly;
use crate::search::{Searchable, Walk};
use crate::solution::is_inert;
use crate::stream::Tally;
use alloc::borrow::Cow;
use num_bigint::BigUint;

/// The stream of [`SetPartitions::block_sizes`]. It has totals, samples and the calls of a search.
pub type SizedSetPartitions<T> = Stream<Walk<SizedSetPartitionTree<T>>>;

/// # `SetPartitions`
impl<T: Clone> SetPartitions<T> {
    /// Keeps the partitions whose blocks all have these sizes.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let pairings = SetPartitions::new(0..6).block_sizes(2);
    /// assert_eq!(pairings.total(), Some(15));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[track_caller]
    pub fn block_sizes(self, sizes: impl Into<Sizes>) -> SizedSetPartitions<T> {
        self.assert_whole("block_sizes");
        SizedSetPartitionTree::stream(self.0.form, self.0.order.0.blocks, sizes.into().interval)
    }
}

/// # `SizedSetPartitions`
impl<T: Clone> SizedSetPartitions<T> {
    /// As [`SetPartitions::blocks`].
    #[track_caller]
    pub fn blocks(self, blocks: impl Into<Sizes>) -> Self {
        self.assert_whole("blocks");
        self.0.tree.narrowed(blocks.into().interval, Interval::ALL)
    }

    /// As [`SetPartitions::block_sizes`].
    #[track_caller]
    pub fn block_sizes(self, sizes: impl Into<Sizes>) -> Self {
        self.assert_whole("block_sizes");
        self.0.tree.narrowed(Interval::ALL, sizes.into().interval)
    }

    /// The size of the whole family, or `None` if that does not fit.
    pub fn total(&self) -> Option<u128> {
        self.0.tree.total(u128::BITS.into())?.to()
    }

    /// The size of the whole family, however large.
    pub fn big_total(&self) -> BigUint {
        exactly(|max_bits| self.0.tree.total(max_bits)).into_big()
    }
}

/// The path gives each element's block, as in [`SetPartitionOrder`](super::any_sizes::SetPartitionOrder).
#[derive(Clone)]
pub struct SizedSetPartitionTree<T> {
    form: Blocks<T>,
    blocks: Interval,
    sizes: Interval,
    /// The numbers of blocks that the sizes allow too.
    possible: Interval,
    path: Vec<usize>,
    /// How many elements each open block has.
    filled: Vec<usize>,
    /// How many of the first blocks have the least size or more, and how many the greatest.
    done: [usize; 2],
    /// How many more elements the open blocks need, together.
    lacking: usize,
    /// Whether the form's buffer, if it has one, follows the path.
    is_drawn: bool,
    cache: Cache,
}

impl<T: Clone> SizedSetPartitionTree<T> {
    fn stream(form: Blocks<T>, blocks: Interval, sizes: Interval) -> SizedSetPartitions<T> {
        let n = form.pool.len();
        let sizes = sizes.within(1, n);
        let possible = match n {
            0 => blocks.within(0, 0),
            _ if sizes.is_empty() => Interval::NONE,
            _ => blocks.within(n.div_ceil(sizes.max), n / sizes.min),
        };
        Walk::stream(Self {
            form,
            blocks,
            sizes,
            possible,
            path: Vec::with_capacity(n),
            filled: short_path(n),
            done: [0; 2],
            lacking: 0,
            is_drawn: false,
            cache: Cache::default(),
        })
    }

    fn narrowed(self, blocks: Interval, sizes: Interval) -> SizedSetPartitions<T> {
        Self::stream(self.form, self.blocks.and(blocks), self.sizes.and(sizes))
    }

    #[inline]
    fn n(&self) -> usize {
        self.form.pool.len()
    }

    /// Whether the elements after the next are enough for `open` blocks that lack `lacking`. There is
    /// always room for them, since the number of blocks stays in `possible`.
    fn can_finish(&self, open: usize, lacking: usize) -> bool {
        let unopened = self.possible.min.saturating_sub(open);
        open <= self.possible.max && lacking + unopened * self.sizes.min < self.n() - self.depth()
    }

    #[inline]
    fn edit(&mut self, edit: impl FnOnce(&mut BlockPen<'_, T>)) {
        let pen = self.form.pen().filter(|_| self.is_drawn && is_inert::<T>());
        self.is_drawn = pen.is_some_and(|mut pen| {
            edit(&mut pen);
            pen.fits(0)
        });
    }

    #[inline]
    fn drawn(&mut self) -> &mut Blocks<T> {
        if !self.is_drawn {
            self.form.draw(&self.path, self.path.len());
            self.is_drawn = true;
        }
        &mut self.form
    }

    /// The size of the whole family, if it has at most `max_bits` bits.
    fn total(&self, max_bits: u64) -> Option<Count> {
        let mut tree = Cow::Borrowed(self);
        if self.depth() > 0 {
            tree.to_mut().truncate(0);
        }
        tree.size(max_bits)
    }
}

impl<T: Clone> Tree for SizedSetPartitionTree<T> {
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        (depth + 1).min(self.possible.max)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let open = self.filled.len();
        if from > open || self.depth() == self.n() {
            return None;
        }
        let (fullest, done) = match self.can_finish(open, self.lacking) {
            true => (self.sizes.max, self.done[1]),
            false => (self.sizes.min, self.done[0]),
        };
        let joined = (from.max(done)..open).find(|&block| self.filled[block] < fullest);
        joined.or_else(|| {
            self.can_finish(open + 1, self.lacking + self.sizes.min - 1).then_some(open)
        })
    }

    #[inline]
    fn push(&mut self, block: usize) {
        if block == self.filled.len() {
            self.filled.push(0);
            self.lacking += self.sizes.min;
        }
        self.lacking -= usize::from(self.filled[block] < self.sizes.min);
        self.filled[block] += 1;
        for (done, size) in self.done.iter_mut().zip([self.sizes.min, self.sizes.max]) {
            while self.filled.get(*done) >= Some(&size) {
                *done += 1;
            }
        }
        let place = self.depth();
        self.path.push(block);
        self.edit(|pen| pen.set(place, block));
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let block = pop_digit(&mut self.path);
        self.filled[block] -= 1;
        self.done[1] = self.done[1].min(block);
        if self.filled[block] < self.sizes.min {
            (self.lacking, self.done[0]) = (self.lacking + 1, self.done[0].min(block));
        }
        if self.filled[block] == 0 {
            self.filled.pop();
            self.lacking -= self.sizes.min;
        }
        self.edit(|pen| pen.erase(block));
        block
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.n() && !self.possible.is_empty()
    }
}

impl<T: Clone> Searchable for SizedSetPartitionTree<T> {
    type Item = SetPartition<T>;
    type View = SetPartition<T>;

    fn view(&mut self) -> &SetPartition<T> {
        self.drawn().drawn()
    }

    fn item(&mut self) -> SetPartition<T> {
        self.drawn().share().expect("nothing shares what was just drawn")
    }

    fn describe(&self) -> String {
        format!("set_partitions({}, blocks {}, sizes {})", self.n(), self.possible, self.sizes)
    }

    fn tally(&mut self) -> Tally {
        self.size(u128::BITS.into()).and_then(|size| size.to()).into()
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        crate::Source::count(walk.clone()).into()
    }
}
