//! Taking the solutions under a node from the index, in the tree's order.

use super::amounts::Sums;
use super::search::Summed;
use crate::constraints::selection::Kind;
use crate::search::{Entry, Searchable};
use crate::tree::Tree;
use core::cmp::Ordering;
use core::ops::ControlFlow;

/// A node whose solutions the index has listed.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub depth: usize,
    digits: usize,
    need: Sums,
}

impl<T: Clone, const MIRRORED: bool> Summed<T, MIRRORED> {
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
    pub(super) fn next_listed(&mut self, listed: Listed) -> bool {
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
    pub(super) fn enter_and_list(&mut self, digit: usize) -> Entry {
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
