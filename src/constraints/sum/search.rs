//! The tree of `with_sum`, and the aids that grow as it is searched.

use super::aids::{Aids, Listed};
use super::amounts::{Amounts, Sums, Tail};
use super::matches::Matches;
use crate::constraints::lagging::Lagging;
use crate::constraints::selection::{Kind, Selection};
use crate::counted::slices::Slices;
use crate::search::{Entry, Searchable, Walk, depth_first};
use crate::solution::Solution;
use crate::stream::{Step, Tally};
use crate::tree::Tree;
use alloc::{format, string::String, sync::Arc, vec::Vec};

/// What a node costs, in look-ups of a sum.
const NODE_WORK: u64 = 8;

/// For subsets, the path has a 0 or 1 for each position, and 0 is what comes first. For the others it has
/// the length, and then the positions taken.
#[derive(Clone)]
pub struct Summed<T: Clone, const MIRRORED: bool> {
    pub(super) amounts: Arc<Amounts>,
    name: Arc<str>,
    pub(super) path: Vec<usize>,
    /// The positions taken, as the family's digits.
    pub(super) digits: Vec<usize>,
    /// What the tail must add up to.
    pub(super) need: Sums,
    pub(super) item: Lagging<Slices<Vec<T>, MIRRORED>>,
    pub(super) aids: Aids,
    /// The node whose solutions the index has listed, if the cursor is under one.
    pub(super) listed: Option<Listed>,
    /// The codes of those that are still to come, the next one last.
    pub(super) codes: Vec<u64>,
    /// Whether `enter` asks the index too.
    is_thorough: bool,
}

impl<T: Clone, const MIRRORED: bool> Summed<T, MIRRORED> {
    pub(super) fn new(amounts: Amounts, form: Slices<Vec<T>, MIRRORED>, family: String) -> Self {
        let mut values = crc32fast::Hasher::new();
        amounts.values.iter().for_each(|value| values.update(&value.to_le_bytes()));
        let Sums { min, max } = amounts.target;
        Self {
            name: format!("{family} with values {:08x} and sum {min}..={max}", values.finalize())
                .into(),
            need: amounts.target,
            amounts: Arc::new(amounts),
            path: Vec::new(),
            digits: Vec::new(),
            item: Lagging::new(form),
            aids: Aids::default(),
            listed: None,
            codes: Vec::new(),
            is_thorough: false,
        }
    }

    /// A whole search of the same pool, for other amounts.
    pub(super) fn of_other(&self, amounts: Amounts) -> Walk<Self> {
        Walk::stream(Self::new(amounts, self.item.form.clone(), String::new())).0
    }

    /// The path of one of the family's solutions.
    pub(super) fn path_of(&self, digits: &[usize]) -> Vec<usize> {
        let selection = &self.amounts.selection;
        let mut path = Vec::from_iter((!selection.is_subsets()).then_some(digits.len()));
        extend_path(selection, &mut path, digits);
        path
    }

    /// The position that a child of the current node takes, in the order of deciding.
    #[inline(always)]
    fn taken_by(&self, digit: usize) -> Option<usize> {
        let depth = self.path.len();
        match self.amounts.selection.kind {
            Kind::Bitmask => (digit == 1).then_some(depth),
            Kind::Lexicographic => (digit == 0).then_some(depth),
            _ => (depth > 0).then_some(digit),
        }
    }

    /// The same in the pool's order.
    #[inline(always)]
    pub(super) fn position_of(&self, digit: usize) -> Option<usize> {
        let is_backwards = matches!(self.amounts.selection.kind, Kind::Bitmask);
        self.taken_by(digit)
            .map(|at| if is_backwards { self.amounts.selection.n - 1 - at } else { at })
    }

    /// What can follow the current node. The root of a family with lengths has no one tail.
    #[inline(always)]
    pub(super) fn tail(&self) -> Option<Tail> {
        let selection = &self.amounts.selection;
        if selection.is_subsets() {
            return Some(Tail { from: self.path.len(), left: 0 });
        }
        let left = self.path.first()? - self.digits.len();
        let first = || if left == 0 { 0 } else { selection.positions(left).start };
        Some(Tail {
            from: self.digits.last().map_or_else(first, |&last| selection.after(last, left)),
            left,
        })
    }

    /// Equal for two nodes only if the same solutions lie at and under both.
    pub(super) fn key(&self) -> impl core::hash::Hash + Eq + use<T, MIRRORED> {
        let tail = self.tail().expect("the root needs no key");
        let Sums { min, max } = self.need.and(self.amounts.bounds(tail));
        (
            tail.from as u32,
            tail.left as u32,
            self.is_solution(),
            min.to_le_bytes(),
            max.to_le_bytes(),
        )
    }

    /// Makes `enter` refuse all that it can, since a graph remembers dead ends too. Returns the pool.
    pub(super) fn prepare_to_merge(&mut self) -> Vec<T> {
        self.is_thorough = true;
        self.item.form.pool.clone()
    }
}

fn find_matches(amounts: &Amounts) -> Option<Matches> {
    let bits = (0..amounts.selection.n).rev().map(|bit| 1u64 << bit).collect();
    let subsets = Summed::<_, false>::new(amounts.of_any_size(), Slices::new(bits), String::new());
    Matches::new(Walk::stream(subsets).map(|bits| bits.iter().sum()))
}

/// Goes on to the solution that has these further digits.
#[inline]
pub(super) fn extend_path(selection: &Selection, path: &mut Vec<usize>, digits: &[usize]) {
    match selection.kind {
        Kind::Bitmask => {
            path.resize(selection.n, 0);
            digits.iter().for_each(|digit| path[selection.n - 1 - digit] = 1);
        }
        Kind::Lexicographic => {
            path.resize(digits.last().map_or(path.len(), |last| last + 1), 1);
            digits.iter().for_each(|&digit| path[digit] = 0);
        }
        _ => path.extend(digits),
    }
}

impl<T: Clone, const MIRRORED: bool> Tree for Summed<T, MIRRORED> {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, depth: usize) -> usize {
        let selection = &self.amounts.selection;
        match depth {
            _ if selection.is_subsets() => 2,
            0 => selection.lens.max + 1,
            _ => selection.n,
        }
    }

    /// Few of the lengths may have solutions, so shards are dealt from below them.
    fn fan_out(&self, depth: usize) -> usize {
        match &self.amounts.selection.kind {
            _ if depth == 0 => 1 + usize::from(self.amounts.selection.is_subsets()),
            Kind::Wheels(wheels) => wheels[wheels.len().saturating_sub(depth)].len(),
            _ => self.bound(depth),
        }
    }

    #[inline(always)]
    fn child_from(&self, from: usize) -> Option<usize> {
        let selection = &self.amounts.selection;
        if selection.is_subsets() {
            return (from < 2 && self.path.len() < selection.n).then_some(from);
        }
        let Some(tail) = self.tail() else { return selection.lens.first_from(from) };
        let end = (tail.left > 0)
            .then(|| selection.positions(tail.left).end)
            .filter(|&end| from < end)?;
        Some(if from <= tail.from { tail.from } else { selection.run_end(from - 1) })
            .filter(|&position| position < end)
    }

    #[inline(always)]
    fn push(&mut self, digit: usize) {
        if let Some((at, position)) = self.taken_by(digit).zip(self.position_of(digit)) {
            self.need = self.need.less(self.amounts.values[at].into());
            self.digits.push(position);
        }
        self.path.push(digit);
    }

    #[inline(always)]
    fn pop(&mut self) -> usize {
        let digit = self.path.pop().expect("the root has no parent");
        if let Some(at) = self.taken_by(digit) {
            self.need = self.need.less(-i128::from(self.amounts.values[at]));
            self.digits.pop();
            self.item.invalidate_from(self.digits.len());
        }
        self.listed = None;
        digit
    }

    #[inline(always)]
    fn is_solution(&self) -> bool {
        let is_whole = match self.amounts.selection.kind {
            Kind::Bitmask => self.path.len() == self.amounts.selection.n,
            Kind::Lexicographic => self.path.last() != Some(&1),
            _ => self.path.first() == Some(&self.digits.len()),
        };
        is_whole && self.need.min <= 0 && 0 <= self.need.max
    }
}

impl<T: Clone, const MIRRORED: bool> Searchable for Summed<T, MIRRORED> {
    type Item = Solution<T>;
    type View = [T];

    #[inline(always)]
    fn enter(&mut self, digit: usize) -> Entry {
        self.listed = None;
        self.push(digit);
        let len = if self.amounts.selection.is_subsets() { 0 } else { self.path[0] };
        let work = if self.is_thorough { 16 * NODE_WORK } else { NODE_WORK };
        if self.aids.pay(len, work) {
            self.aids.grow(&self.amounts, find_matches);
        }
        let is_live = self.tail().is_some_and(|tail| {
            !self.need.and(self.amounts.bounds(tail)).is_empty()
                && self
                    .aids
                    .reach
                    .as_ref()
                    .is_none_or(|reach| reach.may_reach(&self.amounts, tail, self.need))
        });
        if is_live && !(self.is_thorough && self.count_ways(1) == Some(0)) {
            return Entry::of(self);
        }
        self.pop();
        Entry::Refused
    }

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        self.aids.repay();
        if let Some(listed) = self.listed.filter(|listed| listed.depth >= floor && *next == 0) {
            if *fuel == 0 {
                return Step::Paused;
            } else if self.next_listed(listed) {
                *fuel -= 1;
                return Step::Found(());
            }
            (self.listed, *next) = (None, self.bound(listed.depth));
        }
        depth_first(self, next, floor, fuel, Self::enter_and_list)
    }

    #[inline]
    fn view(&mut self) -> &[T] {
        self.item.view(&self.digits, self.amounts.selection.lens.max)
    }

    #[inline]
    fn item(&mut self) -> Solution<T> {
        self.item.item(&self.digits, self.amounts.selection.lens.max)
    }

    fn describe(&self) -> String {
        (*self.name).into()
    }

    fn tally(&mut self) -> Tally {
        let Some(count) = (self.depth() > 0).then(|| self.count_ways(u128::MAX)).flatten() else {
            return Tally::Unknown;
        };
        // A lexicographic node that has just passed a position is not itself a solution.
        let is_passing =
            matches!(self.amounts.selection.kind, Kind::Lexicographic) && !self.is_solution();
        Tally::Exactly(count - u128::from(is_passing && self.need.min <= 0 && 0 <= self.need.max))
    }

    fn tally_rest(walk: &Walk<Self>) -> Tally {
        super::count::tally(walk)
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        crate::stream::Source::count(walk.clone()).into()
    }
}
