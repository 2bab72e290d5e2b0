//! Compositions of a large number into small parts, of any length, in the memory of a few counts.

use crate::numbers::Count;
use crate::numbers::band::Band;
use crate::numbers::table::{check_memory, check_work};
use crate::sizes::Interval;
use alloc::collections::VecDeque;

/// What a user must lower to make the counts smaller.
pub const ARGUMENT: &str = "`n`, or the size of the pool";

/// The compositions of a positive `n`. Each of the `lens`, of which there are some, has one or more.
#[derive(Clone, Copy)]
pub struct ShortParts {
    pub n: usize,
    pub lens: Interval,
    pub sizes: Interval,
}

impl ShortParts {
    fn width(self) -> usize {
        self.sizes.max - self.sizes.min
    }

    fn excess(self, len: usize) -> usize {
        self.n - len * self.sizes.min
    }

    /// About how many bits the total has, at most.
    fn bits(self) -> u64 {
        let (len, excess) = (self.lens.max as u64, self.excess(self.lens.min) as u64);
        let bits = |choices: u64| u64::from(u64::BITS - choices.leading_zeros());
        (len * bits(self.width() as u64)).min(excess * bits(len)).min(len + excess)
    }

    /// Whether inclusion and exclusion takes so many terms that a typical length would need a table.
    pub fn has_many_terms(self) -> bool {
        let len = self.lens.min.midpoint(self.lens.max);
        len.min(self.excess(len) / (self.width() + 1)) > 16
    }

    /// Whether a rank is too far from its end of the family for a formula and a small table.
    pub fn is_far(self, rank: &Count) -> bool {
        self.has_many_terms() && rank.bits() > (self.bits() / 32).max(256)
    }

    /// About how many bytes of additions take as long as `locate`.
    pub fn work(self) -> u64 {
        Band::work(self.lens.max, self.width(), self.n, self.bits())
    }

    /// Each length, the longest first, and how many compositions it has.
    fn by_len(self) -> impl Iterator<Item = (usize, Count)> {
        check_work(self.work(), ARGUMENT);
        check_memory(2 * self.width() as u64 * (32 + self.bits() / 8), ARGUMENT);
        let mut band = Band::new(self.lens.max, self.width(), self.excess(self.lens.max));
        (self.lens.min..=self.lens.max).rev().map(move |len| {
            if len < self.lens.max {
                band.remove_part(0);
                band.add_to_sum(self.sizes.min);
            }
            (len, band.ways())
        })
    }

    pub fn total(self) -> Count {
        self.total_by_recurrence().unwrap_or_else(|| self.by_len().map(|(_, ways)| ways).sum())
    }

    /// The total by its linear recurrence, if the length is free.
    pub fn total_by_recurrence(self) -> Option<Count> {
        let (n, Interval { min, max }) = (self.n, self.sizes);
        if min == 0 || max > 1024 || self.lens != (Interval { min: n.div_ceil(max), max: n / min })
        {
            return None;
        }
        // The compositions of the last few sums, the latest first, and of those that one more part leads on from.
        let (mut recent, mut window) = (VecDeque::from([Count::ONE]), Count::ZERO);
        for sum in 1..=n {
            window += recent.get(min - 1).unwrap_or(&Count::ZERO);
            if recent.len() > max {
                window -= &recent.pop_back().unwrap_or_default();
            }
            if sum.is_power_of_two() {
                // Counts gain bits at a steady rate, so the early ones tell what the last will take.
                let bytes = 32 + window.bits().saturating_sub(1) * n as u64 / sum as u64 / 8;
                check_work(2 * bytes * n as u64, ARGUMENT);
            }
            recent.push_front(window.clone());
        }
        Some(window)
    }

    /// The length of the composition that has `rank` others before it, or after it, and its rank in that length.
    pub fn locate<const BACK: bool>(self, rank: Count) -> Option<(usize, Count)> {
        let mut by_len = self.by_len();
        let total = Some(self.total()).filter(|total| *total > rank)?;
        let rank = if BACK { total.clone() - &rank - &Count::ONE } else { rank };
        let mut shorter = total;
        let (len, _) = by_len.find(|(_, ways)| {
            shorter -= ways;
            shorter <= rank
        })?;
        Some((len, rank - &shorter))
    }
}

#[cfg(test)]
#[test]
fn ranks_agree_with_the_listing() {
    use crate::Compositions;
    use alloc::vec::Vec;

    for (n, min, max, lens) in
        [(9, 1, 3, 3..=9), (9, 1, 4, 4..=6), (17, 2, 5, 4..=8), (4, 0, 2, 2..=5), (5, 1, 5, 1..=5)]
    {
        let all = Compositions::any_len(n).part_sizes(min..=max).parts(lens.clone());
        let all: Vec<Vec<usize>> = all.map(Vec::from).collect();
        let lens = Interval { min: *lens.start(), max: *lens.end() };
        let family = ShortParts { n, lens, sizes: Interval { min, max } };
        assert_eq!(family.total(), all.len().into());
        let places = all
            .chunk_by(|a, b| a.len() == b.len())
            .flat_map(|equal| (0..equal.len()).map(|rank| (equal[0].len(), rank.into())));
        assert!(
            (0usize..).map_while(|rank| family.locate::<false>(rank.into())).eq(places.clone())
        );
        assert!((0usize..).map_while(|rank| family.locate::<true>(rank.into())).eq(places.rev()));
    }
}
