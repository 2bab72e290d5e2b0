//! The counts of the arrangements of some of a multiset.

use crate::families::prelude::*;
use crate::numbers::formulas::{binomial, exactly};

/// Counts the words that a multiset can spell. The commonest kind is kept apart, so that the cost
/// follows the others alone.
#[derive(Clone, Default)]
pub struct Words {
    pub commonest: usize,
    copies: usize,
    /// The words of each length that do without it.
    pub by_len: Vec<Count>,
}

impl Words {
    pub fn of(left: &[usize], longest: usize) -> Self {
        let commonest = (0..left.len()).max_by_key(|&kind| left[kind]).unwrap_or(0);
        let mut by_len = vec![Count::ONE];
        for (_, &copies) in left.iter().enumerate().filter(|&(kind, _)| kind != commonest) {
            let shorter = by_len.len();
            by_len.resize((shorter + copies).min(longest + 1), Count::ZERO);
            for len in (1..by_len.len()).rev() {
                let more = with_copies(&by_len[..shorter.min(len)], len, copies);
                by_len[len] += &more;
            }
        }
        Self { commonest, copies: left.get(commonest).copied().unwrap_or(0), by_len }
    }

    pub fn count(&self, len: usize) -> Count {
        with_copies(&self.by_len[..self.by_len.len().min(len + 1)], len, self.copies)
    }

    /// The words once `kind` has one fewer than its `copies`: all but those that use them all.
    pub fn without_one(&self, kind: usize, copies: usize) -> Self {
        let mut later = self.clone();
        if kind == self.commonest {
            later.copies -= 1;
            return later;
        }
        let mut without_any = Vec::new();
        for len in copies..self.by_len.len() {
            let rest = len - copies;
            without_any.push(self.by_len[rest].clone() - &with_copies(&without_any, rest, copies));
            let places = exactly(|max_bits| binomial(len, copies, max_bits));
            later.by_len[len] -= &places.product(&without_any[rest]);
        }
        later
    }
}

/// The words of `len` made by adding up to `copies` of a new kind to words counted `by_len`.
fn with_copies(by_len: &[Count], len: usize, copies: usize) -> Count {
    let shortest = len.saturating_sub(copies);
    let (mut sum, mut places) = (Count::ZERO, None);
    for (shorter, words) in by_len.iter().enumerate().skip(shortest) {
        let places = places.get_or_insert_with(|| exactly(|bits| binomial(len, shortest, bits)));
        sum += &places.clone().product(words);
        places.scale(len - shorter, shorter + 1);
    }
    sum
}
