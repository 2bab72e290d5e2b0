//! The partitions of a set.

use super::blocks::Blocks;
use super::urns;
use crate::families::prelude::*;
#[cfg(feature = "rand")]
use crate::numbers::boltzmann::{Boltzmann, Members};
use crate::numbers::table::Row;

/// The ways to divide a pool into non-empty blocks, as [`SetPartition`](crate::SetPartition)s.
///
/// The order is lexicographic by restricted growth string, which gives each element's block. An
/// empty pool has one partition, with no blocks. Equal elements are told apart by position. A step
/// takes constant time on average, and restrictions prune.
pub type SetPartitions<T> = Stream<Counted<Lex<SetPartitionOrder>, Blocks<T>>>;

/// # `SetPartitions`
impl<T: Clone> SetPartitions<T> {
    /// All the partitions of a pool: a Bell number of them.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let partitions: Vec<String> = SetPartitions::new("abc".chars())
    ///     .map(|p| p.blocks().map(String::from_iter).collect::<Vec<_>>().join("|"))
    ///     .collect();
    /// assert_eq!(partitions, ["abc", "ab|c", "ac|b", "a|bc", "a|b|c"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>) -> Self {
        Self::of(read_pool(pool), Interval::ALL)
    }

    /// Keeps the partitions with this many blocks.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// assert_eq!(SetPartitions::new(0..10).blocks(3).total(), Some(9330));
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, narrowed, resumed or begun.
    #[inline]
    #[track_caller]
    pub fn blocks(self, blocks: impl Into<Sizes>) -> Self {
        self.assert_whole("blocks");
        Self::of(self.0.form.pool, self.0.order.0.blocks.and(blocks.into().interval))
    }

    #[inline]
    fn of(pool: Vec<T>, blocks: Interval) -> Self {
        let n = pool.len();
        let order = SetPartitionOrder {
            n,
            blocks: blocks.within(n.min(1), n),
            path: Vec::with_capacity(n),
            openers: short_path(n),
            cache: Cache::default(),
        };
        Counted::stream(Lex(order), Blocks { pool, buffer: Default::default() })
    }
}

/// The path gives each element's block, the blocks being numbered as they open.
#[derive(Clone)]
pub struct SetPartitionOrder {
    n: usize,
    pub(super) blocks: Interval,
    path: Vec<usize>,
    /// The first element of each block.
    openers: Vec<usize>,
    cache: Cache,
}

impl SetPartitionOrder {
    /// The blocks that the next element may go to, so that their number can still come out right.
    #[inline]
    fn next_blocks(&self) -> Interval {
        let (open, left) = (self.openers.len(), self.n - self.depth());
        if left == 0 || self.blocks.is_empty() {
            return Interval::NONE;
        }
        Interval {
            min: if open + left > self.blocks.min { 0 } else { open },
            max: open.min(self.blocks.max - 1),
        }
    }

    /// The numbers of blocks that there can be under the node at `depth`, with `left` elements to go.
    fn band(&self, depth: usize, left: usize) -> Interval {
        let open = self.openers.partition_point(|&opener| opener < depth);
        Interval {
            min: open.max(self.blocks.min.saturating_sub(left)),
            max: self.blocks.max.min(open + self.n - depth - left),
        }
    }
}

impl Tree for SetPartitionOrder {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        depth + 1
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.next_blocks().first_from(from)
    }

    #[inline]
    fn push(&mut self, block: usize) {
        if block == self.openers.len() {
            self.openers.push(self.path.len());
        }
        self.path.push(block);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let block = pop_digit(&mut self.path);
        self.openers.pop_if(|opener| *opener == self.path.len());
        block
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.n && !self.blocks.is_empty()
    }
}

impl CountedTree for SetPartitionOrder {
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.n
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        self.next_blocks().last_below(below)
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        // Once the blocks are open, each element has a free choice among them.
        let Interval { min, max } = self.blocks;
        let least_bits = |blocks: usize| (self.n - blocks) as u64 * u64::from(blocks.ilog2());
        let is_vast = depth == 0 && max > 0 && least_bits((self.n / 16).clamp(min, max)) > max_bits;
        (!is_vast).then(|| self.tabled_size(depth))
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let table = self.table(self.depth());
        for place in self.depth()..self.n {
            let (row, open, blocks) =
                (table.row(self.n - place - 1), self.openers.len(), self.next_blocks());
            let from = |block| row.get(open).clone().times(open - block) + row.get(open + 1);
            self.push(aim.choose(place, blocks.min, blocks.max + 1, from));
        }
    }

    #[cfg(feature = "rand")]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let (n, blocks) = (self.n, self.blocks);
        if self.blocks.is_empty() || self.is_better_than(0) {
            return None;
        }
        super::sample::by_urns(n, blocks, dice).or_else(|| {
            let sizes = Interval { min: 1, max: n - blocks.min + 1 };
            let plan =
                self.unless_better(&|| Boltzmann::new(blocks, sizes, n, Members::Labelled))?;
            Some(super::sample::deal_into(&plan.sizes(dice), dice))
        })
    }

    /// A step is slow if few elements share a block, since it passes the others.
    fn descent_cost(&self, bits: u64) -> u64 {
        let sharing = self.n.saturating_sub(self.blocks.min) + 1;
        descent_cost(self.n, (self.n as u64).min(2 * bits), 8 + bits / 16)
            / (self.n / sharing).max(1) as u64
    }

    fn describe(&self) -> String {
        format!("set_partitions({}, blocks {})", self.n, self.blocks)
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        Some(self)
    }

    /// Takes the last four elements through all their blocks, if they are in their first.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let len = self.path.len();
        let is_ready = |&start: &usize| {
            start > 0 && self.path[start..] == [0; 4] && pen.admits(len.saturating_pow(4), len)
        };
        let Some(start) = len.checked_sub(4).filter(is_ready) else { return pen.show(len) };
        let (open, most) = (self.openers.len(), self.blocks.max);
        (0..4).for_each(|_| pen.erase(0));
        deal::<Levels<4>>(pen, len, open, most)?;
        self.truncate(start);
        for place in start..len {
            let block = self.next_blocks().max;
            pen.set(place, block);
            self.push(block);
        }
        ControlFlow::Continue(())
    }
}

/// Shows every way to put the last `N` of `len` elements in up to `most` blocks, of which some are `open`.
#[inline(always)]
fn deal<N: Unroll>(
    pen: &mut impl BurstPen,
    len: usize,
    open: usize,
    most: usize,
) -> ControlFlow<()> {
    if const { N::LEVELS == 0 } {
        return pen.show(len);
    }
    let (place, mut block, last) = (len - N::LEVELS, 0, open.min(most - 1));
    pen.set(place, block);
    loop {
        deal::<N::Inner>(pen, len, open.max(block + 1), most)?;
        if block == last {
            pen.erase(block);
            return ControlFlow::Continue(());
        }
        pen.replace(place, block, block + 1);
        block += 1;
    }
}

/// Row `m`, column `b`: the ways to place `m` more elements when `b` blocks are open.
impl Tabled for SetPartitionOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn shortcut_work(&self, depth: usize) -> Option<u64> {
        let Interval { min, max } = self.blocks;
        (depth == 0 && max > 0)
            .then(|| urns::work(self.n, max).saturating_add(urns::work(self.n, min - 1)))
    }

    fn shortcut(&self, _depth: usize) -> Count {
        urns::count(self.n, self.blocks.max) - &urns::count(self.n, self.blocks.min - 1)
    }

    fn shape(&self, depth: usize) -> Shape {
        let left = self.n - depth;
        let middle = self.band(depth, left / 2);
        let columns = (middle.max + 1).saturating_sub(middle.min) as u64;
        // Each element that opens no block has a choice among the blocks.
        let joining =
            left.saturating_sub(self.blocks.min.saturating_sub(self.band(depth, left).min)) as u64;
        Shape {
            rows: left as u64 + 1,
            columns,
            bits: joining * u64::from(self.blocks.max.max(1).ilog2()) / 2,
        }
    }

    fn fill(&self, depth: usize, keep: Keep<'_>) -> Count {
        let mut row = Row::default();
        for left in 0..=self.n - depth {
            let band = self.band(depth, left);
            let ways = |open| {
                if left == 0 {
                    Count::ONE
                } else {
                    row.get(open).clone().times(open) + row.get(open + 1)
                }
            };
            row = Row { start: band.min, cells: (band.min..=band.max).map(ways).collect() };
            keep(left, row.start, &row.cells);
        }
        row.cells.pop().unwrap_or_default()
    }
}
