//! The arrangements of a multiset that change the value at every place.

mod classes;
mod rooks;
mod sample;
mod volunteers;

use super::by_position::Derangements;
use crate::counted::tree::polynomial_cost;
use crate::families::prelude::*;
use crate::families::stock::Stock;
use crate::families::tails::{NEARBY, TAIL, Tails};
use crate::numbers::formulas::multinomial;
use crate::numbers::table::check_work;
use alloc::collections::BTreeMap;
use rooks::Rooks;

/// The stream of [`Derangements::distinct`].
pub type DistinctDerangements<T> = OfPool<DistinctDerangementOrder, T>;

/// # `Derangements`
impl<T: Clone + Ord> Derangements<T> {
    /// Each arrangement of a multiset in which no place holds a value equal to the one that it began
    /// with, once, ascending by value. Of equal elements, the first stands for all. It meets no dead ends.
    ///
    /// ```
    /// # use lazycomb::Derangements;
    /// let words: Vec<String> = Derangements::distinct("abbac".chars()).map(String::from_iter).collect();
    /// assert_eq!(words, ["baacb", "bacba", "bcaba", "caabb"]);
    /// ```
    #[track_caller]
    pub fn distinct(pool: impl IntoIterator<Item = T>) -> DistinctDerangements<T> {
        let original = read_pool(pool);
        let (stock, kinds) = Stock::read(&original);
        let homes =
            original.iter().map(|home| kinds.partition_point(|&kind| kind < home)).collect();
        of_pool(DistinctDerangementOrder::new(stock, homes), kinds.into_iter().cloned().collect())
    }
}

/// The path lists kinds of element.
///
/// A kind's *load* is its copies left, plus the places left that ban it. By Hall's theorem the path can
/// be finished just if no load is above the number of places left.
#[derive(Clone)]
pub struct DistinctDerangementOrder {
    stock: Stock,
    /// The kind that each place bans.
    homes: Vec<usize>,
    loads: Vec<usize>,
    /// For each load, the exclusive or of one more than each kind that has it.
    kinds_by_load: Vec<usize>,
    is_empty: bool,
    path: Vec<usize>,
    tails: Tails,
    cache: Cache,
}

impl DistinctDerangementOrder {
    fn new(stock: Stock, homes: Vec<usize>) -> Self {
        let loads: Vec<usize> = stock.copies.iter().map(|copies| 2 * copies).collect();
        let heaviest = loads.iter().copied().max().unwrap_or(0);
        let mut kinds_by_load = vec![0; heaviest + 1];
        loads.iter().enumerate().for_each(|(kind, &load)| kinds_by_load[load] ^= kind + 1);
        let (is_empty, path) = (heaviest > homes.len(), Vec::with_capacity(homes.len()));
        Self {
            stock,
            homes,
            loads,
            kinds_by_load,
            is_empty,
            path,
            tails: Tails::default(),
            cache: Cache::default(),
        }
    }

    #[inline]
    fn set_load(&mut self, kind: usize, load: usize) {
        self.kinds_by_load[core::mem::replace(&mut self.loads[kind], load)] ^= kind + 1;
        self.kinds_by_load[load] ^= kind + 1;
    }

    /// The kind that the next place bans, and the kind that it must take if there is one. Two kinds
    /// with a full load are all that is left, so then one of them is the banned one.
    #[inline]
    fn next_place(&self) -> Option<(usize, Option<usize>)> {
        let &home = self.homes.get(self.depth()).filter(|_| !self.is_empty)?;
        let places = self.homes.len() - self.depth();
        let forced = self.kinds_by_load.get(places).and_then(|full| {
            (full ^ if self.loads[home] == places { home + 1 } else { 0 }).checked_sub(1)
        });
        Some((home, forced))
    }

    /// Moves to the next solution, and returns the first place that changed. In the last few places, dead
    /// ends cost less than keeping the loads, which all solutions share.
    #[inline(never)]
    fn advance(&mut self) -> Option<usize> {
        let n = self.path.len();
        let floor = n.saturating_sub(NEARBY);
        let first = next_derangement(&mut self.stock, &self.homes, &mut self.path, floor);
        let first = first.or_else(|| self.leave(floor))?;
        if first + TAIL < n {
            let advance = |path: &mut _| {
                next_derangement(&mut self.stock, &self.homes, path, n - TAIL).is_some()
            };
            self.tails.enter(0, &mut self.path, advance);
        }
        Some(first)
    }

    /// Moves to the first solution after the path's node at `depth`. Returns the first place that changed.
    #[inline(never)]
    fn leave(&mut self, depth: usize) -> Option<usize> {
        self.truncate(depth);
        let (first, kind) = (0..depth).rev().find_map(|place| {
            let from = self.pop() + 1;
            Some((place, self.child_from(from)?))
        })?;
        self.push(kind);
        while let Some(kind) = self.child_from(0) {
            self.push(kind);
        }
        Some(first)
    }

    /// Each kind's copies and bans at the path's node at `depth`.
    fn boards(&self, depth: usize) -> Vec<(usize, usize)> {
        let left = self.stock.left_with(&self.path[depth..]);
        let mut boards: Vec<_> = left.into_iter().map(|left| (left, 0)).collect();
        self.homes[depth..].iter().for_each(|&home| boards[home].1 += 1);
        boards
    }
}

/// [`Stock::advance`], for a path that keeps away from these `homes`.
#[inline]
fn next_derangement(
    stock: &mut Stock,
    homes: &[usize],
    path: &mut [usize],
    floor: usize,
) -> Option<usize> {
    stock.advance(
        path,
        floor,
        |place| 1 << homes[place],
        |_, left| if left == 0 { 1 } else { left },
    )
}

impl Tree for DistinctDerangementOrder {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.stock.kinds()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let (home, forced) = self.next_place()?;
        match forced.or_else(|| self.stock.first_from(from))? {
            kind if kind == home => self.stock.first_from(home + 1),
            kind => (kind >= from).then_some(kind),
        }
    }

    #[inline]
    fn push(&mut self, kind: usize) {
        for lighter in [kind, self.homes[self.depth()]] {
            self.set_load(lighter, self.loads[lighter] - 1);
        }
        self.stock.take(kind);
        self.path.push(kind);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.tails.leave();
        let kind = pop_digit(&mut self.path);
        self.stock.put_back(kind);
        for heavier in [kind, self.homes[self.depth()]] {
            self.set_load(heavier, self.loads[heavier] + 1);
        }
        kind
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.homes.len()
    }
}

impl CountedTree for DistinctDerangementOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.homes.len()
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        let (home, forced) = self.next_place()?;
        match forced.or_else(|| self.stock.last_below(below))? {
            kind if kind == home => self.stock.last_below(home),
            kind => (kind < below).then_some(kind),
        }
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let (boards, places) = (self.boards(depth), self.longest() - depth);
        match boards.iter().position(|(left, bans)| left + bans >= places) {
            _ if self.is_empty => Some(Count::ZERO),
            // A kind with a full load takes all the places that it may, and leaves the rest free.
            Some(full) => {
                let others = boards.iter().enumerate().filter(|&(kind, _)| kind != full);
                multinomial(others.map(|(_, board)| board.0), max_bits)
            }
            None => Some(self.tabled_size(depth)),
        }
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        check_work(self.shape(self.depth()).bytes(), self.argument());
        let mut boards = self.boards(self.depth());
        let mut rooks = Rooks::of(&boards);
        for place in self.depth()..self.longest() {
            let home = &mut boards[self.homes[place]];
            rooks.lift_ban(*home);
            home.1 -= 1;
            // Kinds with as many copies and bans left lead as many arrangements.
            let (mut children, mut from) = (BTreeMap::new(), 0);
            while let Some(kind) = self.child_from(from) {
                let (size, later) = children.entry(boards[kind]).or_insert_with(|| {
                    let later = rooks.without_one(boards[kind]);
                    (later.arrangements(), later)
                });
                from = kind + 1;
                if !aim.passes(place, from, size) {
                    rooks = core::mem::take(later);
                    boards[kind].0 -= 1;
                    self.push(kind);
                    break;
                }
            }
        }
    }

    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        (!self.is_empty).then(|| self.draw(dice))
    }

    fn descent_cost(&self, bits: u64) -> u64 {
        polynomial_cost(self.longest(), bits)
    }

    fn describe(&self) -> String {
        let homes = digest(self.homes.iter().copied());
        format!("distinct_derangements({}, values {homes:08x})", self.longest())
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        Some(self)
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if !BACK && self.tails.step::<false, _>(&mut self.path, pen) {
            return true;
        } else if BACK || self.stock.mask().is_none() {
            return plain_step::<BACK>(self, pen);
        }
        let Some(first) = self.advance() else { return false };
        pen.set_from(first, &self.path);
        true
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        self.tails.burst(&mut self.path, pen)
    }
}

/// It keeps no rows: `descend` derives each place's counts from those of the place before.
impl Tabled for DistinctDerangementOrder {
    fn cache(&self) -> &Cache {
        &self.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        let places = (self.longest() - depth) as u64 + 1;
        Shape {
            rows: places,
            columns: places / 2 + 1,
            bits: places * u64::from(places.ilog2()) / 4,
        }
    }

    fn fill(&self, depth: usize, _keep: Keep<'_>) -> Count {
        Rooks::of(&self.boards(depth)).arrangements()
    }
}
