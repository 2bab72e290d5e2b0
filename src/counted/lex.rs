//! The order of a counted tree, with random access.
//!
//! Each call starts at one end of the family and climbs only until the subtree holds the rank
//! in question. So a small rank stays cheap however large the family is.

use super::aim::Aim;
use super::order::{Counting, Digits, Find, Order};
use super::pen::{Blank, BurstPen, Pen};
use super::tree::CountedTree;
use crate::limits::{MAX_RANK_BITS, refuse_rank};
use crate::numbers::dice::Dice;
use crate::numbers::{
    Count,
    formulas::exactly,
    table::{SMALL_BYTES, Tabled, check_memory},
};
use alloc::{string::String, vec::Vec};
use core::ops::{ControlFlow, Range};

/// The solutions of a tree, in the lexicographic order of their paths.
#[derive(Clone)]
pub struct Lex<T>(pub(crate) T);

/// A few minutes' worth of steps, for when the table would be refused.
const MOST_STEPS: u64 = 1 << 34;

/// Where a climb from one end of the family stopped.
enum Climb {
    /// At a node with more solutions than were asked for, or at the root. Its size is given
    /// unless it is far above that.
    Node(Option<Count>),
    /// Nowhere, since taking this many steps is quicker than a table.
    Walk(u64),
}

impl<T: CountedTree> Lex<T> {
    /// About how many steps take as long as ranking under the path's node at `depth` takes to set up.
    /// `None` if that would be refused.
    fn table_cost(&self, depth: usize) -> Option<u64> {
        self.0.tables().map_or(Some(0), |tables| tables.tabled_cost(depth))
    }

    /// Fewer steps than this are quicker than the table of the path's node at `depth`.
    fn worth_walking(&self, depth: usize) -> u64 {
        // A step through long solutions may have to rewrite much of one.
        self.table_cost(depth).map_or(MOST_STEPS, |cost| cost / (depth as u64 / 16 + 1))
    }

    /// Panics if the table of the path's node at `depth` would be refused.
    fn check_table(&self, depth: usize) {
        if let Some(tables) = self.0.tables().filter(|_| self.table_cost(depth).is_none()) {
            check_memory(tables.shape(depth).bytes(), tables.argument());
        }
    }

    /// Moves to one end of the family, and returns how much of `path` it shares.
    fn shared_with_end<const BACK: bool>(&mut self, path: &[usize]) -> usize {
        self.0.rewind::<BACK>();
        path.iter().zip(self.digits()).take_while(|(ours, end)| ours == end).count()
    }

    /// How many solutions lie between `path` and one end of the family, if they are so few that walking
    /// there beats a table.
    fn steps_to<const BACK: bool>(&mut self, path: &[usize]) -> Option<u64> {
        let shared = self.shared_with_end::<BACK>(path);
        let most = (self.worth_walking(shared) / 16).min((1 << 20) / (path.len() as u64 / 16 + 1));
        (0..=most).find(|&steps| {
            (steps == 0 || self.0.step::<BACK>(&mut Blank))
                && self.digits().len() == path.len()
                && self.digits()[shared..].iter().rev().eq(path[shared..].iter().rev())
        })
    }

    /// How many solutions come before `path` under its node at `depth`, which the cursor is under too.
    fn rank_under(&mut self, depth: usize, path: &[usize]) -> Count {
        self.0.truncate(depth);
        let mut aim = Aim::along(path);
        self.0.descend(&mut aim);
        aim.rank
    }

    /// The size of the family, if ranking from the root is cheap.
    fn handy_total(&self) -> Option<Count> {
        // A formula may give more bits than were asked for.
        let by_formula = || self.0.size_at(0, u128::BITS.into())?.within(u128::BITS.into());
        self.0.tables().map_or_else(by_formula, Tabled::tabled_total)
    }

    /// Starts at one end of the family, and climbs to a node with more than `count` solutions.
    /// If it is `to_descend` from there, a table that would be refused is refused before any work on it.
    fn climb<const BACK: bool>(&mut self, count: &Count, to_descend: bool) -> Climb {
        if !self.0.rewind::<BACK>() {
            return Climb::Node(Some(Count::ZERO));
        }
        // Levels without a choice add nothing, and would make the strides below overshoot by far.
        while self.0.depth() > 0 {
            let digit = self.0.pop();
            if (if BACK { self.0.child_below(digit) } else { self.0.child_from(digit + 1) })
                .is_some()
            {
                break;
            }
        }
        let mut levels = 1;
        loop {
            let depth = self.0.depth();
            if let Some(steps) = count.to().filter(|&steps| steps < self.worth_walking(depth)) {
                return Climb::Walk(steps);
            } else if to_descend {
                self.check_table(depth);
            }
            let size = self.0.size_at(depth, count.bits().min(MAX_RANK_BITS));
            if size.is_none() && count.bits() > MAX_RANK_BITS {
                refuse_rank();
            }
            if depth == 0 || size.as_ref().is_none_or(|size| size > count) {
                return Climb::Node(size);
            }
            self.0.truncate(depth.saturating_sub(levels));
            levels *= 2;
        }
    }

    /// Goes through up to `most` solutions from one end, and returns how many there were.
    #[inline]
    fn walk<const BACK: bool>(&mut self, most: u64) -> u64 {
        let mut seen = u64::from(most > 0 && self.0.rewind::<BACK>());
        while (1..most).contains(&seen) && self.0.step::<BACK>(&mut Blank) {
            seen += 1;
        }
        seen
    }

    /// Spares counting a vast node, if one of its last children is small and holds the solution with
    /// `rank` after it. Enters that child, and returns its size and the rank within it.
    fn enter_from_back(&mut self, mut rank: Count) -> Option<(Count, Count)> {
        let (bits, mut below) = (rank.bits(), usize::MAX);
        let mut budget = rank.to().unwrap_or(u64::MAX);
        for _ in 0..=bits.min(128) {
            self.0.push(self.0.child_below(below)?);
            let left = self.table_cost(self.0.depth()).and_then(|cost| budget.checked_sub(cost));
            let size = left.and_then(|_| self.0.size_at(self.0.depth(), bits + 64));
            budget = left.unwrap_or(0);
            if size.as_ref().is_some_and(|size| *size > rank) {
                return Some((size?, rank));
            }
            below = self.0.pop();
            rank -= &size?;
        }
        None
    }

    #[inline(never)]
    fn jump<const BACK: bool>(&mut self, mut rank: Count) -> bool {
        let size = if let Some(total) = self.handy_total() {
            self.0.truncate(0);
            Some(total)
        } else {
            match self.climb::<BACK>(&rank, true) {
                Climb::Node(size) => size,
                Climb::Walk(steps) => {
                    let is_far = BACK && steps > 1 << 16;
                    let Some((size, within)) =
                        is_far.then(|| self.enter_from_back(rank.clone())).flatten()
                    else {
                        return self.walk::<BACK>(steps + 1) > steps;
                    };
                    rank = within;
                    Some(size)
                }
            }
        };
        if size.as_ref().is_some_and(|size| *size <= rank) {
            return false;
        }
        let child = if BACK && size.is_none() { self.enter_from_back(rank.clone()) } else { None };
        let (size, rank) = child.map_or((size, rank), |(size, rank)| (Some(size), rank));
        let tree = &mut self.0;
        let exact_size = || exactly(|max_bits| tree.size_at(tree.depth(), max_bits));
        let rank = if BACK { size.unwrap_or_else(exact_size) - &rank - &Count::ONE } else { rank };
        tree.descend(&mut Aim::at_rank(rank));
        true
    }
}

impl<T: CountedTree> Order for Lex<T> {
    fn describe(&self) -> String {
        self.0.describe()
    }

    fn total(&self) -> Count {
        exactly(|max_bits| self.0.size_at(0, max_bits))
    }

    #[inline]
    fn total_at_most(&self, cap: Count) -> Count {
        let size = if self.0.tables().is_none() && cap.bits() <= MAX_RANK_BITS {
            self.0.size_at(0, cap.bits())
        } else {
            self.handy_total().or_else(|| {
                let mut order = self.clone();
                match order.climb::<false>(&cap, false) {
                    Climb::Node(size) => size,
                    Climb::Walk(steps) => Some(order.walk::<false>(steps).into()),
                }
            })
        };
        size.filter(|size| *size < cap).unwrap_or(cap)
    }

    #[inline]
    fn counting(&self) -> Counting {
        match self.0.tables() {
            None => Counting::Formula,
            Some(tables) => tables.tabled_cost(0).map_or(Counting::Refused, |_| Counting::Table),
        }
    }

    #[inline]
    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let is_near = |&steps: &u64| {
            // A jump would start by building the whole table, if that is small.
            let table = || self.table_cost(0).filter(|&cost| cost <= SMALL_BYTES / 32).unwrap_or(0);
            steps <= self.stride() as u64
                || steps <= self.0.descent_cost(rank.bits()).max(table() / 2)
        };
        match rank.to().filter(is_near) {
            Some(steps) => self.walk::<BACK>(steps.saturating_add(1)) > steps,
            None => self.jump::<BACK>(rank),
        }
    }

    fn check_middle(&self) {
        // Of so many, no shard but the first starts near an end, and none has a count that fits.
        let vast = || Count::power_of_two(193);
        if self.table_cost(0).is_none() && self.total_at_most(vast()) == vast() {
            self.check_table(0);
        }
    }

    #[inline]
    fn stride(&self) -> usize {
        self.0.longest().saturating_mul(2).clamp(32, 4096)
    }

    fn seek_cost(&self, from_back: bool, rank: &Count, enough: u64) -> u64 {
        let descent = self.0.descent_cost(rank.bits());
        if descent >= enough || self.table_cost(0) == Some(0) {
            return descent;
        }
        // A seek walks from the end, or builds a table for a node somewhat above where the paths part.
        let (mut end, path) = (self.clone(), self.digits());
        let shared = if from_back {
            end.shared_with_end::<true>(path)
        } else {
            end.shared_with_end::<false>(path)
        };
        let depth = shared.saturating_sub(end.0.depth() - shared);
        let walked = rank.to().unwrap_or(u64::MAX);
        let is_kept = walked >= end.worth_walking(shared).max(end.worth_walking(depth))
            && end.0.tables().is_some_and(|tables| {
                tables.untabled_work(shared).is_none() && tables.builds_whole(shared)
            });
        let setup = if is_kept {
            0
        } else {
            end.table_cost(depth).map_or(walked, |cost| walked.min(4 * cost))
        };
        descent.saturating_add(setup.min(MOST_STEPS))
    }
}

impl<T: CountedTree> Digits for Lex<T> {
    const FIXED_LEN: bool = T::FIXED_LEN;

    #[inline(always)]
    fn digits(&self) -> &[usize] {
        self.0.path()
    }

    #[inline]
    fn longest(&self) -> usize {
        self.0.longest()
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        self.0.step::<BACK>(pen)
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        self.0.burst(pen)
    }

    #[inline(always)]
    fn take_run<const BACK: bool>(&mut self, most: usize) -> Range<usize> {
        self.0.take_run::<BACK>(most)
    }

    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        self.0.identify(len, find)
    }

    fn rank(&self, path: &[usize], max_bits: u64) -> Option<Count> {
        let mut order = self.clone();
        // Nothing comes before the part of the path that is shared with the first solution.
        let shared = order.shared_with_end::<false>(path);
        if shared == path.len() {
            return Some(Count::ZERO);
        }
        let is_cheap = self.0.tables().map_or(path.len() < 256, |_| self.handy_total().is_some());
        if !is_cheap && let Some(before) = order.clone().steps_to::<false>(path) {
            return Count::from(before).within(max_bits);
        }
        // The solutions that share more of it all come before ours, and may alone be too many.
        let is_too_late = if self.0.tables().is_none() {
            shared < order.0.depth() && order.0.size_at(shared + 1, max_bits).is_none()
        } else {
            max_bits < MAX_RANK_BITS && !is_cheap && {
                let mut crowded = order.clone();
                crowded
                    .climb::<false>(&(Count::power_of_two(max_bits as usize) - &Count::ONE), false);
                crowded.0.depth() > shared
            }
        };
        if is_too_late {
            return None;
        }
        if is_cheap {
            return order.rank_under(shared, path).within(max_bits);
        }
        // Near the back, what comes after is less work to count.
        let after =
            order.steps_to::<true>(path).map(|steps| Count::from(steps + 1)).or_else(|| {
                let depth =
                    Some(order.shared_with_end::<true>(path)).filter(|&depth| depth > shared)?;
                Some(order.0.size_at(depth, MAX_RANK_BITS)? - &order.rank_under(depth, path))
            });
        order.0.rewind::<false>();
        let from_back =
            after.and_then(|after| Some(order.0.size_at(shared, max_bits + 1)? - &after));
        from_back.unwrap_or_else(|| order.rank_under(shared, path)).within(max_bits)
    }

    /// The solutions with such ranks all start as the first does, up to a node that has more.
    fn is_out_of_reach(&self, len: usize, find: impl Find, max_bits: u64) -> bool {
        if len <= 256 || max_bits > 256 {
            return false;
        }
        let mut first = self.clone();
        first.climb::<false>(&Count::power_of_two(max_bits as usize), false);
        let mut start = first.digits().iter().enumerate().take(len);
        start.any(|(place, &digit)| find(place, digit..digit + 1).is_none())
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let path = self.0.sample(dice);
        // Drawing a rank would first spend seconds on the total.
        if path.is_none()
            && self.table_cost(0).is_none()
            && self.total_at_most(MOST_STEPS.into()) == MOST_STEPS.into()
        {
            self.check_table(0);
        }
        path
    }

    #[inline]
    fn is_shuffle(&self) -> bool {
        self.0.is_shuffle()
    }

    fn unrank(&self, rank: Count) -> Option<Vec<usize>> {
        self.0.quick_unrank(&rank).or_else(|| {
            let mut order = self.clone();
            order.seek::<false>(rank).then(|| order.digits().to_vec())
        })
    }
}
