//! When to build the tables that help a search: never before it has spent as much as they cost.

use super::amounts::{Amounts, Sums};
use super::index::{Index, MOST_WAYS};
use super::matches::Matches;
use super::reach::Reach;
use crate::sizes::Interval;
use alloc::sync::Arc;

/// A node whose solutions an aid has listed.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub depth: usize,
    pub digits: usize,
    pub need: Sums,
    /// Whether its codes are bitmasks.
    pub has_masks: bool,
}

/// Work is counted in look-ups of a sum, which take a nanosecond or two.
#[derive(Clone, Default)]
pub(super) struct Aids {
    /// The length of the solutions that they are for.
    len: usize,
    pub index: Option<Arc<Index>>,
    pub reach: Option<Arc<Reach>>,
    /// Set once they were looked for. They serve every length, and make the other aids needless.
    matches: Option<Option<Arc<Matches>>>,
    pub work: u64,
    /// The work wasted on earlier lengths.
    earlier_waste: u64,
    /// The work that solutions have made up for.
    repaid: u64,
    /// How many ways the index was allowed, and how much work `reach`.
    index_ways: usize,
    reach_work: u64,
    /// The work at which to think of growing.
    next_review: u64,
}

impl Aids {
    /// Counts some work in a search for solutions of `len` elements. True if it is time to `grow`.
    #[inline(always)]
    pub fn pay(&mut self, len: usize, work: u64) -> bool {
        if len != self.len {
            *self = Self {
                len,
                matches: self.matches.take(),
                earlier_waste: self.earlier_waste + self.wasted(),
                ..Self::default()
            };
        }
        self.work += work;
        self.work >= self.next_review
    }

    #[inline]
    pub fn matches(&self) -> Option<&Matches> {
        self.matches.as_ref()?.as_deref()
    }

    /// Notes a solution, for which some work is no waste.
    #[inline(always)]
    pub fn repay(&mut self) {
        self.repaid += 64;
    }

    fn wasted(&self) -> u64 {
        self.work.saturating_sub(self.repaid)
    }

    /// Builds what the work so far has earned.
    #[cold]
    pub fn grow(&mut self, amounts: &Amounts, find_matches: fn(&Amounts) -> Option<Matches>) {
        let lens = Interval { min: self.len, max: self.len };
        self.next_review = self.work + self.work / 4 + 2048;
        let wasted = self.wasted();
        // The nodes of combinations take several times what they are counted at.
        if self.matches.is_none()
            && Matches::work(amounts).is_some_and(|work| work <= 8 * (self.earlier_waste + wasted))
        {
            self.matches = Some(find_matches(amounts).map(Arc::new));
        }
        if self.matches().is_some() {
            return;
        }
        let ways = (4 * self.index_ways).max(256);
        // Past about half the positions, a larger index costs more than the look-ups that it saves.
        let is_useful = !amounts.selection.is_subsets()
            || 2 * ways.ilog2() as usize + 3 <= amounts.selection.n.max(14);
        // The largest index outgrows the cache, and takes far longer for each way.
        let price = if ways < MOST_WAYS { 4 } else { 32 };
        if is_useful && ways <= MOST_WAYS && self.work >= price * ways as u64 {
            self.index = None;
            (self.index, self.index_ways) = (Some(Arc::new(Index::new(amounts, lens, ways))), ways);
        }
        if wasted > 3 * self.reach_work + 1024
            && !self.reach.as_ref().is_some_and(|reach| reach.is_complete())
        {
            self.reach = None;
            (self.reach, self.reach_work) =
                (Some(Arc::new(Reach::new(amounts, lens, wasted))), wasted);
        }
    }
}
