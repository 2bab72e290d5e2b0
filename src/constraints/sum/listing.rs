//! Taking the solutions under a node from an aid, in the tree's order.

use super::aids::Listed;
use super::search::{Summed, extend_path};
use crate::constraints::selection::Kind;
use crate::search::{Entry, Searchable};
use crate::tree::Tree;
use core::cmp::Ordering;
use core::ops::ControlFlow;

const MOST_CODES: usize = 1 << 14;

impl<T: Clone, const MIRRORED: bool> Summed<T, MIRRORED> {
    /// How many ways to finish the current node there are, if an aid covers it. The empty way counts.
    pub(super) fn count_ways(&mut self, most: u128) -> Option<u128> {
        if let Some(matches) = self.aids.matches() {
            return Some(
                matches.under(self.amounts.selection.n, &self.digits, self.tail()?).len() as u128
            );
        }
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

    /// Lists the solutions under the current node, if an aid covers it and they are not too many.
    #[inline]
    fn list(&mut self) -> Option<()> {
        let has_masks = if let Some(matches) = self.aids.matches() {
            let (n, tail) = (self.amounts.selection.n, self.tail()?);
            let masks = Some(matches.under(n, &self.digits, tail))
                .filter(|masks| masks.len() <= MOST_CODES && tail.left > 0)?;
            self.codes.clear();
            self.codes.extend(masks.iter().rev().map(|mask| mask & !(u64::MAX << (n - tail.from))));
            true
        } else {
            self.list_from_index()?;
            self.amounts.selection.is_subsets()
        };
        self.listed = Some(Listed {
            depth: self.path.len(),
            digits: self.digits.len(),
            need: self.need,
            has_masks,
        });
        Some(())
    }

    #[inline]
    fn list_from_index(&mut self) -> Option<()> {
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
        let (amounts, n, mut sum) = (&*self.amounts, self.amounts.selection.n, 0i128);
        let is_bitmask = matches!(amounts.selection.kind, Kind::Bitmask);
        if listed.has_masks {
            while let Some(bit) = code.checked_ilog2() {
                let at = n - 1 - bit as usize;
                (code, sum) = (code ^ 1 << bit, sum + i128::from(amounts.values[at]));
                self.digits.push(if is_bitmask { bit as usize } else { at });
            }
        } else if let Some(index) = &self.aids.index {
            index.decode(
                amounts,
                self.path[0] - listed.digits,
                code as usize,
                |position, copies| {
                    self.digits.extend(position..position + copies);
                    sum += i128::from(amounts.values[position]) * copies as i128;
                },
            );
        }
        extend_path(&amounts.selection, &mut self.path, &self.digits[listed.digits..]);
        self.need = self.need.less(sum);
        true
    }

    /// Like `enter`, but goes straight to the child's first solution if an aid can list them.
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
