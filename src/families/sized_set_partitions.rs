//! The partitions of a set into blocks of limited size.

use super::set_partition::{BlockPen, Blocks, SetPartition};
use super::set_partitions::SetPartitions;
use super::{empty_path, pop_digit};
use crate::count::formulas::binomial;
use crate::counted::form::{Drawing, Form, Pen};
use crate::search::{Searchable, Walk};
use crate::{sizes::Sizes, stream::Stream, tree::Tree};
use alloc::collections::BTreeMap;
use alloc::{format, string::String, vec::Vec};

/// The stream of [`SetPartitions::block_sizes`]. It has `total` and the calls of a search.
pub type SizedSetPartitions<T> = Stream<Walk<SizedBlocks<T>>>;

impl<T: Clone> SetPartitions<T> {
    /// Keeps the partitions whose blocks all have these sizes, and starts afresh.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let pairings = SetPartitions::new(0..6).block_sizes(2);
    /// assert_eq!(pairings.total(), Some(15));
    /// ```
    pub fn block_sizes(self, sizes: impl Into<Sizes>) -> SizedSetPartitions<T> {
        let (order, form) = self.0.into_parts();
        SizedBlocks::stream(form, order.blocks, sizes.into())
    }
}

impl<T: Clone> SizedSetPartitions<T> {
    /// As [`SetPartitions::blocks`].
    pub fn blocks(self, blocks: impl Into<Sizes>) -> Self {
        let tree = self.0.tree;
        SizedBlocks::stream(tree.form, blocks.into(), tree.sizes)
    }

    /// As [`SetPartitions::block_sizes`].
    pub fn block_sizes(self, sizes: impl Into<Sizes>) -> Self {
        let tree = self.0.tree;
        SizedBlocks::stream(tree.form, tree.blocks, sizes.into())
    }

    /// The size of the whole family, or `None` if that does not fit.
    pub fn total(&self) -> Option<u128> {
        self.0.tree.total()
    }
}

/// The path gives each element's block, as in [`Growth`](super::set_partitions::Growth).
pub struct SizedBlocks<T> {
    form: Blocks<T>,
    blocks: Sizes,
    sizes: Sizes,
    /// The numbers of blocks that the sizes allow too.
    possible: Sizes,
    path: Vec<usize>,
    /// How many elements each open block has.
    filled: Vec<usize>,
    /// How many more elements the open blocks need, together.
    lacking: usize,
    /// Follows the path, or is `None` until it is next drawn.
    canvas: Option<SetPartition<T>>,
}

impl<T: Clone> Clone for SizedBlocks<T> {
    fn clone(&self) -> Self {
        Self {
            form: self.form.clone(),
            path: self.path.clone(),
            filled: self.filled.clone(),
            canvas: None,
            ..*self
        }
    }
}

impl<T: Clone> SizedBlocks<T> {
    fn stream(form: Blocks<T>, blocks: Sizes, sizes: Sizes) -> SizedSetPartitions<T> {
        let n = form.0.len();
        let sizes = sizes.within(1, n);
        let possible = match n {
            0 => blocks.within(0, 0),
            _ if sizes.is_empty() => Sizes::NONE,
            _ => blocks.within(n.div_ceil(sizes.max), n / sizes.min),
        };
        Walk::stream(Self {
            form,
            blocks,
            sizes,
            possible,
            path: empty_path(n),
            filled: empty_path(n),
            lacking: 0,
            canvas: None,
        })
    }

    /// Whether the elements after the next are enough for `open` blocks that lack `lacking`. There is
    /// always room for them, since the number of blocks stays in `possible`.
    fn can_finish(&self, open: usize, lacking: usize) -> bool {
        let unopened = self.possible.min.saturating_sub(open);
        open <= self.possible.max
            && lacking + unopened * self.sizes.min < self.form.0.len() - self.depth()
    }

    fn edit(&mut self, edit: impl FnOnce(&mut BlockPen<'_, T>)) {
        let pen = self.canvas.as_mut().and_then(|canvas| self.form.pen(canvas));
        if !pen.is_some_and(|mut pen| {
            edit(&mut pen);
            pen.fits(0)
        }) {
            self.canvas = None;
        }
    }

    fn canvas(&mut self) -> &mut SetPartition<T> {
        self.canvas.get_or_insert_with(|| self.form.draw(&self.path, 0))
    }

    /// Builds the blocks one at a time, each around the first element left. Every state that it
    /// reaches leads to a partition, so if any count overflows, the total does.
    fn total(&self) -> Option<u128> {
        let Sizes { min, max } = self.sizes;
        let (mut states, mut total) = (BTreeMap::new(), 0u128);
        if !self.possible.is_empty() {
            states.insert((self.form.0.len(), 0), 1u128);
        }
        while let Some(((left, built), ways)) = states.pop_last() {
            if left == 0 {
                total = total.checked_add(ways)?;
                continue;
            }
            let later = self.possible.after(built + 1);
            for size in self
                .sizes
                .within(left.saturating_sub(later.max.saturating_mul(max)), left - later.min * min)
                .iter()
            {
                let rest = left - size;
                if !later.within(rest.div_ceil(max), rest / min).is_empty() {
                    let mates: u128 = binomial(left - 1, size - 1, u128::BITS.into())?.to()?;
                    let state = states.entry((rest, built + 1)).or_insert(0);
                    *state = state.checked_add(ways.checked_mul(mates)?)?;
                }
            }
        }
        Some(total)
    }
}

impl<T: Clone> Tree for SizedBlocks<T> {
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        (depth + 1).min(self.possible.max)
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let open = self.filled.len();
        if from > open || self.depth() == self.form.0.len() {
            return None;
        }
        let fullest =
            if self.can_finish(open, self.lacking) { self.sizes.max } else { self.sizes.min };
        let joined = (from..open).find(|&block| self.filled[block] < fullest);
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
        let place = self.depth();
        self.path.push(block);
        self.edit(|pen| pen.set(place, block));
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let block = pop_digit(&mut self.path);
        self.filled[block] -= 1;
        self.lacking += usize::from(self.filled[block] < self.sizes.min);
        if self.filled[block] == 0 {
            self.filled.pop();
            self.lacking -= self.sizes.min;
        }
        self.edit(|pen| pen.erase(block));
        block
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.form.0.len() && !self.possible.is_empty()
    }
}

impl<T: Clone> Searchable for SizedBlocks<T> {
    type Item = SetPartition<T>;
    type View = SetPartition<T>;

    fn view(&mut self) -> &SetPartition<T> {
        self.canvas()
    }

    fn item(&mut self) -> SetPartition<T> {
        Blocks::item(self.canvas())
    }

    fn describe(&self) -> String {
        format!(
            "set_partitions({}, blocks {}, sizes {})",
            self.form.0.len(),
            self.possible,
            self.sizes
        )
    }

    fn tally(&mut self) -> Option<Option<u128>> {
        (self.depth() == 0).then(|| self.total())
    }
}
