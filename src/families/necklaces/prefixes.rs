//! What makes a sequence the prefix of a necklace.
//!
//! Such a prefix repeats a Lyndon word, whose length is its period. It goes on with the digit that keeps
//! the period, or with a greater one, which makes all of it a Lyndon word. It is a necklace if the
//! period divides its length.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

/// What is known of each prefix of a path, by its length.
#[derive(Clone)]
pub struct Prefixes {
    pub is_reversible: bool,
    pub is_aperiodic: bool,
    pub periods: Vec<usize>,
    /// The length of its longest prefix that is a palindrome, if the necklaces are reversible.
    palindromes: Vec<usize>,
    /// How often the first digit comes before any other does.
    pub lead: usize,
}

impl Prefixes {
    pub fn new(len: usize) -> Self {
        let (periods, palindromes) = (vec![1; len + 1], vec![0; len + 1]);
        Self { is_reversible: false, is_aperiodic: false, periods, palindromes, lead: 0 }
    }

    /// The least digit that may follow `path`.
    #[inline(always)]
    pub fn least_after(&self, path: &[usize]) -> usize {
        path.get(path.len().wrapping_sub(self.periods[path.len()])).copied().unwrap_or(0)
    }

    /// Notes the last digit of `path`. False if a reflection now comes before it.
    #[inline(always)]
    pub fn note(&mut self, path: &[usize]) -> bool {
        let Some((&digit, before)) = path.split_last() else { return true };
        let (period, is_kept) = (self.periods[before.len()], digit == self.least_after(before));
        self.periods[path.len()] = if is_kept { period } else { path.len() };
        if period == 1 {
            self.lead = before.len();
        }
        !(self.is_reversible && self.has_earlier_reflection(path))
    }

    /// By Sawada's theorem on bracelets, it is enough to reverse each prefix, and at the end all that
    /// follows the longest palindrome among them.
    #[inline(always)]
    pub fn has_earlier_reflection(&mut self, path: &[usize]) -> bool {
        let len = path.len();
        let order = if self.periods[len] == 1 { Ordering::Equal } else { against_reverse(path) };
        let palindrome = if order.is_eq() { len } else { self.palindromes[len - 1] };
        self.palindromes[len] = palindrome;
        order.is_gt()
            || len + 1 == self.periods.len() && against_reverse(&path[palindrome..]).is_gt()
    }

    /// A greater last digit than that of `path` makes no bracelet if it is below this.
    #[inline(always)]
    pub fn least_last(&self, path: &[usize]) -> usize {
        path[self.palindromes[path.len() - 1]]
    }

    /// Whether the prefix of the full length, `len`, is a solution.
    #[inline(always)]
    pub fn is_closed(&self, len: usize) -> bool {
        closes(self.periods[len], len, self.is_aperiodic)
    }

    /// Moves to the next prefix of the same length that keeps the first `floor` digits, as Fredricksen,
    /// Kessler and Maiorana do. Returns the first place that changed.
    #[inline(always)]
    pub fn advance(&mut self, path: &mut [usize], floor: usize, kinds: usize) -> Option<usize> {
        let periods = &mut self.periods[1..][..path.len()];
        let first =
            path.iter().rposition(|&digit| digit + 1 < kinds).filter(|&first| first >= floor)?;
        (path[first], periods[first]) = (path[first] + 1, first + 1);
        for later in first + 1..path.len() {
            (path[later], periods[later]) = (path[later - first - 1], first + 1);
        }
        Some(first)
    }
}

#[inline(always)]
pub fn closes(period: usize, len: usize, is_aperiodic: bool) -> bool {
    period == len || !is_aperiodic && (len == 0 || 2 * period <= len && len.is_multiple_of(period))
}

#[inline]
pub fn against_reverse(digits: &[usize]) -> Ordering {
    let mut pairs = digits[..digits.len() / 2].iter().zip(digits.iter().rev());
    pairs.find(|(ours, theirs)| ours != theirs).map_or(Ordering::Equal, |pair| pair.0.cmp(pair.1))
}
