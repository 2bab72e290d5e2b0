//! The tree of `with_sum`, and the aids that grow as it is searched.

use super::amounts::{Amounts, Sums, Tail};
use super::index::{Index, MOST_WAYS};
use super::reach::Reach;
use crate::constraints::lagging::Lagging;
use crate::constraints::selection::Kind;
use crate::counted::slices::Slices;
use crate::search::{Entry, Searchable, Walk, depth_first};
use crate::sizes::Interval;
use crate::solution::Solution;
use crate::stream::{Step, Tally};
use crate::tree::Tree;
use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::cmp::Ordering;
use core::ops::ControlFlow;

/// What a node costs, in look-ups of a sum, which take a nanosecond or two.
const NODE_WORK: u64 = 8;

/// For subsets, the path has a 0 or 1 for each position, and 0 is what comes first. For the others it has
/// the length, and then the positions taken.
#[derive(Clone)]
pub struct Summed<T: Clone, const MIRRORED: bool> {
    pub(super) amounts: Arc<Amounts>,
    name: Arc<str>,
    path: Vec<usize>,
    /// The positions taken, as the family's digits.
    digits: Vec<usize>,
    /// What the tail must add up to.
    pub(super) need: Sums,
    item: Lagging<Slices<Vec<T>, MIRRORED>>,
    aids: Aids,
    /// The node whose solutions the index has listed, if the cursor is under one.
    listed: Option<Listed>,
    /// The codes of those that are still to come, the next one last.
    codes: Vec<u64>,
    /// Whether `enter` asks the index too.
    is_thorough: bool,
}

#[derive(Clone, Copy)]
struct Listed {
    depth: usize,
    digits: usize,
    need: Sums,
}

#[derive(Clone, Default)]
struct Aids {
    /// The length of the solutions that they are for.
    len: usize,
    index: Option<Arc<Index>>,
    reach: Option<Arc<Reach>>,
    work: u64,
    /// The work that solutions have made up for.
    repaid: u64,
    /// How many ways the index was allowed, and how much work `reach`.
    index_ways: usize,
    reach_work: u64,
    /// The work at which to think of growing.
    next_review: u64,
}

impl Aids {
    #[cold]
    fn grow(&mut self, amounts: &Amounts) {
        let lens = Interval { min: self.len, max: self.len };
        self.next_review = self.work + self.work / 4 + 2048;
        let ways = (4 * self.index_ways).max(256);
        // Past about half the positions, a larger index costs more than the look-ups that it saves.
        let is_useful = !amounts.selection.is_subsets()
            || 2 * ways.ilog2() as usize + 3 <= amounts.selection.n.max(14);
        if is_useful && ways <= MOST_WAYS && self.work >= 4 * ways as u64 {
            self.index = None;
            (self.index, self.index_ways) = (Some(Arc::new(Index::new(amounts, lens, ways))), ways);
        }
        let wasted = self.work.saturating_sub(self.repaid);
        if wasted > 3 * self.reach_work + 1024
            && !self.reach.as_ref().is_some_and(|reach| reach.is_complete())
        {
            self.reach = None;
            (self.reach, self.reach_work) =
                (Some(Arc::new(Reach::new(amounts, lens, wasted))), wasted);
        }
    }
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
            aids: Aids { next_review: 1024, ..Aids::default() },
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
        let n = self.amounts.selection.n;
        let (mut path, taken) = match self.amounts.selection.kind {
            Kind::Bitmask => (alloc::vec![0; n], 1),
            Kind::Lexicographic => (alloc::vec![1; digits.last().map_or(0, |last| last + 1)], 0),
            _ => return [&[digits.len()], digits].concat(),
        };
        digits
            .iter()
            .for_each(|&digit| path[if taken == 1 { n - 1 - digit } else { digit }] = taken);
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
        let tail = self.tail().unwrap_or(Tail { from: 0, left: usize::MAX >> 32 });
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

    /// Counts the work of a node, and keeps the aids fit for its length.
    #[inline(always)]
    fn pay(&mut self) {
        let len = if self.amounts.selection.is_subsets() { 0 } else { self.path[0] };
        if len != self.aids.len {
            self.aids = Aids { len, next_review: 1024, ..Aids::default() };
        }
        self.aids.work += if self.is_thorough { 16 * NODE_WORK } else { NODE_WORK };
        if self.aids.work >= self.aids.next_review {
            self.aids.grow(&self.amounts);
        }
    }

    /// How many ways to finish the current node the index has, if it covers it. The empty way counts.
    pub(super) fn count_ways(&mut self, most: u128) -> Option<u128> {
        let mut count = 0;
        self.aids.work += self.aids.index.as_ref()?.find(
            &self.amounts,
            self.tail()?,
            self.need,
            |_, ways, limit| {
                count += match limit {
                    usize::MAX => ways.len(),
                    _ => ways.iter().filter(|way| (way.code as usize) < limit).count(),
                } as u128;
                if count < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        )? as u64;
        Some(count)
    }

    /// Lists the solutions under the current node, if the index covers it and they are not too many.
    #[inline]
    fn list(&mut self) -> Option<()> {
        const MOST_CODES: usize = 1 << 14;

        let (tail, codes, mut scanned) = (self.tail()?, &mut self.codes, 0);
        codes.clear();
        self.aids.work += self.aids.index.as_ref()?.find(
            &self.amounts,
            tail,
            self.need,
            |high, ways, limit| {
                scanned += ways.len();
                if scanned > MOST_CODES {
                    return ControlFlow::Break(());
                }
                codes.extend(
                    ways.iter()
                        .filter(|way| (way.code as usize) < limit)
                        .map(|way| high | u64::from(way.code)),
                );
                ControlFlow::Continue(())
            },
        )? as u64;
        (scanned <= MOST_CODES).then_some(())?;
        match self.amounts.selection.kind {
            Kind::Bitmask => codes.sort_unstable_by(|a, b| b.cmp(a)),
            Kind::Lexicographic => {
                // The empty way is the node itself.
                codes.retain(|&code| code != 0);
                codes.sort_unstable_by(|&a, &b| lexicographic(b, a));
            }
            _ => codes.sort_unstable(),
        }
        self.listed =
            Some(Listed { depth: self.path.len(), digits: self.digits.len(), need: self.need });
        Some(())
    }

    /// Goes back to the listed node, and from there to its next solution if it has one.
    #[inline]
    fn next_listed(&mut self, listed: Listed) -> bool {
        self.path.truncate(listed.depth);
        self.digits.truncate(listed.digits);
        self.item.invalidate_from(listed.digits);
        self.need = listed.need;
        let Some(mut code) = self.codes.pop() else { return false };
        let (amounts, n, mut sum) = (&*self.amounts, self.amounts.selection.n, 0);
        if amounts.selection.is_subsets() {
            let is_bitmask = matches!(amounts.selection.kind, Kind::Bitmask);
            let len = if is_bitmask { n } else { n - code.trailing_zeros() as usize };
            self.path.resize(len, usize::from(!is_bitmask));
            while let Some(bit) = code.checked_ilog2() {
                let at = n - 1 - bit as usize;
                (self.path[at], code, sum) =
                    (is_bitmask.into(), code ^ 1 << bit, sum + amounts.values[at]);
                self.digits.push(if is_bitmask { bit as usize } else { at });
            }
        } else if let Some(index) = &self.aids.index {
            index.decode(
                amounts,
                self.path[0] - listed.digits,
                code as usize,
                |position, copies| {
                    self.digits.extend(position..position + copies);
                    sum += amounts.values[position] * copies as i64;
                },
            );
            self.path.extend(&self.digits[listed.digits..]);
        }
        self.need = self.need.less(sum.into());
        true
    }

    /// Like `enter`, but goes straight to the child's first solution if the index can list them.
    #[inline(always)]
    fn enter_and_list(&mut self, digit: usize) -> Entry {
        let entry = self.enter(digit);
        if entry == Entry::Refused || self.list().is_none() || entry == Entry::Solution {
            return entry;
        }
        if self.listed.is_some_and(|listed| self.next_listed(listed)) {
            return Entry::Solution;
        }
        self.pop();
        Entry::Refused
    }
}

/// Compares subsets whose first position is the top bit.
fn lexicographic(a: u64, b: u64) -> Ordering {
    let Some(bit) = (a ^ b).checked_ilog2() else { return Ordering::Equal };
    // The one with that bit comes first, unless the other stops short of it.
    let is_prefix = a.min(b).trailing_zeros() > bit;
    if is_prefix { a.cmp(&b) } else { b.cmp(&a) }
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
        self.pay();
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
        /// Fewer look-ups than this for a solution are no waste.
        const FAIR_WORK: u64 = 64;

        self.aids.repaid += FAIR_WORK;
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
