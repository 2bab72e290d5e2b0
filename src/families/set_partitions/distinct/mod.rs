//! The partitions of a multiset.

mod knapsack;

use super::any_sizes::SetPartitions;
use super::block_writer::BlockWriter;
use super::item::SetPartition;
use crate::families::prelude::*;
use crate::families::stock::Stock;
use crate::families::trial::{count_by_walking, fuel_for};
use crate::numbers::formulas::binomial;
use crate::search::{Searchable, Walk};
use crate::stream::Tally;
use core::cmp::Ordering;
use hashbrown::HashMap;
use knapsack::{Knapsack, Subtree};

/// The stream of [`SetPartitions::distinct`]. It has the calls of a search.
pub type DistinctSetPartitions<T> = Stream<Walk<DistinctSetPartitionTree<T>>>;

/// # `SetPartitions`
impl<T: Clone + Ord> SetPartitions<T> {
    /// Each partition of a multiset once; `multiset_partitions` in sympy. Of equal elements, the first
    /// stands for all.
    ///
    /// A block is ascending by value. Blocks, and then partitions, are in lexicographic order, except
    /// that a block comes after the longer ones that start with it.
    ///
    /// `count` fills a table with a row for each part of the multiset, unless walking is quicker or the
    /// table is over the [limits](crate::limits). An element with `c` copies multiplies its time by
    /// `(c + 1)(c + 2) / 2`. A pool without repeats needs no such table.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// let partitions: Vec<String> = SetPartitions::distinct("aba".chars())
    ///     .map(|p| p.blocks().map(String::from_iter).collect::<Vec<_>>().join("|"))
    ///     .collect();
    /// assert_eq!(partitions, ["aab", "aa|b", "ab|a", "a|a|b"]);
    /// ```
    #[track_caller]
    pub fn distinct(pool: impl IntoIterator<Item = T>) -> DistinctSetPartitions<T> {
        let (stock, pool) = Stock::read(pool);
        let n = stock.size();
        Walk::stream(DistinctSetPartitionTree {
            writer: BlockWriter::new(pool, n),
            stock,
            n,
            blocks: Interval { min: n.min(1), max: n },
            path: Vec::with_capacity(n),
            row: Vec::with_capacity(n),
            sizes: Vec::with_capacity(n),
            nodes: Vec::with_capacity(n),
        })
    }
}

/// # `DistinctSetPartitions`
impl<T: Clone> DistinctSetPartitions<T> {
    /// Keeps the partitions with this many blocks.
    ///
    /// ```
    /// # use lazycomb::SetPartitions;
    /// // 60 as a product of two factors above 1.
    /// assert_eq!(SetPartitions::distinct([2, 2, 3, 5]).blocks(2).count(), 5);
    /// ```
    ///
    /// # Panics
    /// If the stream was sharded, resumed or begun.
    #[track_caller]
    pub fn blocks(mut self, blocks: impl Into<Sizes>) -> Self {
        self.assert_whole("blocks");
        self.0.tree.blocks = self.0.tree.blocks.and(blocks.into().interval);
        self
    }
}

/// A digit adds an element of that kind to the last block. One past the kinds, it ends that block, and
/// opens the next with the least element left.
#[derive(Clone)]
pub struct DistinctSetPartitionTree<T> {
    writer: BlockWriter<T>,
    stock: Stock,
    n: usize,
    blocks: Interval,
    path: Vec<usize>,
    /// The kinds placed, block after block.
    row: Vec<usize>,
    sizes: Vec<usize>,
    nodes: Vec<Node>,
}

/// How the last block stands after one more element.
#[derive(Clone, Copy)]
struct Node {
    /// How many of that kind it has.
    run: usize,
    /// If it starts as the block before does, the place of that block's next digit, which it may not go
    /// below. Else 0.
    twin: usize,
    /// Whether the later blocks, though none may come before it, can hold whatever it passes over.
    has_room: bool,
}

impl<T: Clone> DistinctSetPartitionTree<T> {
    /// Compares what is left of the last kind with what the later blocks can hold of it.
    #[inline]
    fn crowding(&self, node: Node, kind: usize) -> Ordering {
        let room = node.run.saturating_mul(self.blocks.max - self.sizes.len());
        if node.has_room { Ordering::Less } else { self.stock.left[kind].cmp(&room) }
    }

    /// The partitions under the current node, if no element repeats and that fits. Any of the greater elements
    /// may join the open block, and the rest are a set. `totals` keeps those by elements left and blocks used.
    fn size_without_repeats(&self, totals: &mut HashMap<[usize; 2], Option<u128>>) -> Option<u128> {
        let (left, later) = (self.n - self.depth(), self.blocks.after(self.sizes.len()));
        let greater = self.row.last().map_or(0, |&last| self.stock.left[last..].iter().sum());
        let fewest = if later.max == 0 { left } else { 0 };
        (fewest..=greater.min(left.saturating_sub(later.min))).try_fold(0u128, |size, joining| {
            let total = || SetPartitions::new(joining..left).blocks(later.iter()).total();
            let total = *totals.entry([left - joining, self.sizes.len()]).or_insert_with(total);
            let choices: u128 = binomial(greater, joining, u128::BITS.into())?.to()?;
            size.checked_add(choices.checked_mul(total?)?)
        })
    }

    /// What lies under the current node, unless that is the root.
    fn subtree(&self, knapsack: &Knapsack) -> Option<Subtree> {
        let number =
            |kinds: &[usize]| kinds.iter().map(|&kind| knapsack.units[kind]).sum::<usize>();
        let (&size, earlier) = self.sizes.split_last()?;
        let (finished, open) = self.row.split_at(self.depth() - size);
        // The open block may grow by its last kind and the greater ones, but not past the block before.
        let last = open[size - 1];
        let growth =
            (last..).zip(&self.stock.left[last..]).map(|(kind, left)| left * knapsack.units[kind]);
        let before =
            earlier.last().map_or(usize::MAX, |size| number(&finished[finished.len() - size..]));
        Some(Subtree {
            rest: self.stock.left_with(open),
            open: [number(open), before.min(number(open) + growth.sum::<usize>())],
            blocks: self.sizes.len(),
        })
    }
}

impl<T: Clone> Tree for DistinctSetPartitionTree<T> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.stock.kinds() + 1
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let opener = self.stock.kinds();
        if from > opener || self.depth() == self.n || self.blocks.is_empty() {
            return None;
        }
        let Some((&node, &kind)) = self.nodes.last().zip(self.row.last()) else {
            return Some(opener);
        };
        let least = from.max(if node.twin > 0 { self.path[node.twin] } else { 0 }).max(kind);
        let may_join = self.sizes.len() + self.n - self.depth() > self.blocks.min;
        let digit = self.stock.first_from(least).filter(|_| may_join).unwrap_or(opener);
        let is_allowed = match self.crowding(node, kind) {
            Ordering::Less => true,
            Ordering::Equal => digit <= self.stock.first_from(kind + 1).unwrap_or(opener),
            Ordering::Greater => digit == kind,
        };
        is_allowed.then_some(digit)
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        let (kind, node) = if digit == self.stock.kinds() {
            let start = self.row.len() - self.sizes.last().unwrap_or(&0);
            let leader = self.row.get(start).copied();
            let kind = self.stock.first_from(leader.unwrap_or(0)).expect("an element is left");
            self.sizes.push(0);
            let twin = if leader == Some(kind) { start + 1 } else { 0 };
            (kind, Node { run: 1, twin, has_room: false })
        } else {
            let (node, last) = (self.nodes[self.depth() - 1], self.row[self.depth() - 1]);
            let twin =
                if node.twin > 0 && self.path[node.twin] == digit { node.twin + 1 } else { 0 };
            let has_room = node.has_room || digit != last && self.crowding(node, last).is_lt();
            (digit, Node { run: if digit == last { node.run + 1 } else { 1 }, twin, has_room })
        };
        self.stock.take(kind);
        self.path.push(digit);
        self.row.push(kind);
        self.nodes.push(node);
        self.sizes.last_mut().into_iter().for_each(|size| *size += 1);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        let block = self.sizes.len() - 1;
        self.sizes[block] -= 1;
        self.sizes.pop_if(|size| *size == 0);
        // The block before may grow next.
        self.writer.invalidate_from(self.sizes.len().saturating_sub(1));
        self.stock.put_back(pop_digit(&mut self.row));
        self.nodes.pop();
        pop_digit(&mut self.path)
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.n && !self.blocks.is_empty()
    }
}

impl<T: Clone> Searchable for DistinctSetPartitionTree<T> {
    type Item = SetPartition<T>;
    type View = SetPartition<T>;

    #[inline]
    fn view(&mut self) -> &SetPartition<T> {
        self.writer.write(&self.row, &self.sizes)
    }

    #[inline]
    fn item(&mut self) -> SetPartition<T> {
        self.writer.share(&self.row, &self.sizes)
    }

    fn describe(&self) -> String {
        let (n, copies, blocks) = (self.n, self.stock.digest(), self.blocks);
        format!("distinct_set_partitions({n}, copies {copies:08x}, blocks {blocks})")
    }

    fn tally_rest(walk: &Walk<Self>) -> Tally {
        let Self { ref stock, n, blocks, .. } = walk.tree;
        if stock.kinds() == n {
            let tally = |totals: &mut _, tree: &mut Self| tree.size_without_repeats(totals).into();
            return walk.clone().count_with(HashMap::new(), tally).into();
        }
        let Some(knapsack) = Knapsack::new(&stock.copies, blocks) else { return Tally::Unknown };
        // The subtrees that the fuel does not reach are put off, to share one table.
        let mut state = (fuel_for(knapsack.work()), Vec::new());
        let walked = walk.clone().count_with(&mut state, |(fuel, put_off), tree| {
            count_by_walking(tree, fuel).map(Tally::Exactly).unwrap_or_else(|| {
                let Some(subtree) = tree.subtree(&knapsack) else { return Tally::Unknown };
                put_off.push(subtree);
                Tally::Exactly(0)
            })
        });
        walked.and_then(|walked| walked.checked_add(knapsack.count(state.1)?)).into()
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        Self::tally_rest(walk)
    }
}
