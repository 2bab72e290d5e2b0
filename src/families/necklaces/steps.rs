//! The short ways from one necklace to the next, which spare most of the search.

use super::prefixes::{Prefixes, against_reverse};
use super::tree::NecklaceTree;
use crate::counted::pen::Blank;
use crate::families::arrangement::permute;
use crate::families::stock::Stock;
use crate::families::tails::{NEARBY, TAIL, pack};
use crate::tree::Tree;

impl<T: Clone> NecklaceTree<T> {
    /// From the full length to the next necklace that keeps the first `floor` digits. If it finds none
    /// nearby, it leaves the cursor and `next` for the search to go on from.
    #[inline(always)]
    pub(super) fn step(&mut self, next: &mut usize, floor: usize) -> bool {
        let len = self.depth;
        if self.keeps_tails {
            if floor + TAIL <= len && self.tails.step::<false, _>(&mut self.digits, &mut Blank) {
                self.buffer.invalidate_from(len - TAIL);
                return true;
            }
        } else if self.stock.is_none() {
            // A greater last digit always makes a Lyndon word, and raises each reflection no later than that.
            if self.digits[len - 1] + 1 < self.pool.len() {
                self.digits[len - 1] += 1;
                self.prefixes.periods[len] = len;
                self.buffer.invalidate_from(len - 1);
                return true;
            } else if self.is_free() {
                return self.step_freely(floor);
            }
        } else if self.stock.as_ref().is_some_and(|stock| stock.copies[0] == 1) {
            return self.step_after_head(floor);
        }
        self.step_further(next, floor)
    }

    /// A least element that comes once is followed by any arrangement of the others, and no period changes.
    #[inline(always)]
    fn step_after_head(&mut self, floor: usize) -> bool {
        let floor = floor.max(self.depth.saturating_sub(NEARBY)).max(1);
        while let Some(pivot) = permute::<false, _>(&mut self.digits[floor..], &mut Blank) {
            self.buffer.invalidate_from(floor + pivot);
            if !self.prefixes.is_reversible || against_reverse(&self.digits[1..]).is_le() {
                return true;
            }
        }
        false
    }

    /// Apart from `step_further`, since so short a step cannot afford its setting up.
    #[inline(never)]
    fn step_freely(&mut self, floor: usize) -> bool {
        while let Some(first) = self.prefixes.advance(&mut self.digits, floor, self.pool.len()) {
            self.buffer.invalidate_from(first);
            if self.prefixes.is_closed(self.depth) {
                return true;
            }
        }
        false
    }

    #[inline(never)]
    fn step_further(&mut self, next: &mut usize, floor: usize) -> bool {
        self.leave_tails();
        let (len, kinds) = (self.depth, self.pool.len());
        let (prefixes, path) = (&mut self.prefixes, &mut self.digits[..]);
        let first = match &mut self.stock {
            None => advance_freely(prefixes, path, floor, kinds),
            Some(stock) if stock.mask().is_some() => {
                let floor = floor.max(len.saturating_sub(NEARBY)).max(1);
                let first = advance_in_stock(prefixes, path, floor, stock);
                if first.is_none() {
                    self.truncate(floor);
                    *next = kinds;
                }
                first
            }
            Some(_) => None,
        };
        let Some(first) = first else {
            self.buffer.invalidate_from(floor);
            return false;
        };
        self.buffer.invalidate_from(first);
        if self.keeps_tails && floor + TAIL <= len {
            self.enter_tails();
        }
        true
    }

    /// A greater tail than a necklace's makes a Lyndon word, unless a suffix of it is too small. Only the
    /// first few digits bear on that.
    #[inline(never)]
    fn enter_tails(&mut self) {
        let (stem, kinds) = (self.depth - TAIL, self.pool.len());
        let (prefixes, stock) = (&mut self.prefixes, &mut self.stock);
        let mut start = pack(&self.digits[..TAIL]);
        if stock.is_some() {
            // No suffix can match more leading zeros than the tail has.
            let zeros = self.digits[stem..].iter().filter(|&&digit| digit == 0).count();
            if start.iter().take(zeros + 1).all(|&digit| digit == 0) {
                start = [0; 8];
            }
        }
        self.tails.enter(u64::from_le_bytes(start), &mut self.digits, |path| match stock {
            Some(stock) => advance_in_stock(prefixes, path, stem, stock).is_some(),
            None => advance_freely(prefixes, path, stem, kinds).is_some(),
        });
        self.has_stale_tail = true;
    }

    /// Brings the periods up to date, before the path moves by other means.
    #[inline(always)]
    pub(super) fn leave_tails(&mut self) {
        if self.has_stale_tail {
            self.note_tail();
        }
    }

    #[inline(never)]
    fn note_tail(&mut self) {
        (self.depth - TAIL..self.depth)
            .for_each(|last| _ = self.prefixes.note(&self.digits[..=last]));
        self.tails.leave();
        self.has_stale_tail = false;
    }
}

/// Moves to the next necklace of elements that may repeat. Returns the first place that changed.
#[inline(always)]
fn advance_freely(
    prefixes: &mut Prefixes,
    path: &mut [usize],
    floor: usize,
    kinds: usize,
) -> Option<usize> {
    let (len, mut first) = (path.len(), path.len());
    'prefixes: loop {
        let changed = prefixes.advance(path, floor, kinds)?;
        first = first.min(changed);
        if prefixes.is_reversible {
            for end in changed + 1..len + 1 {
                if prefixes.has_earlier_reflection(&path[..end]) {
                    // The last sequence with that prefix, or with too small a last digit.
                    path[end..].fill(kinds - 1);
                    if end == len {
                        path[len - 1] =
                            path[len - 1].max(prefixes.least_last(path).saturating_sub(1));
                    }
                    continue 'prefixes;
                }
            }
        }
        if prefixes.is_closed(len) {
            return Some(first);
        }
    }
}

/// The same for a multiset of few kinds.
#[inline(always)]
fn advance_in_stock(
    prefixes: &mut Prefixes,
    path: &mut [usize],
    floor: usize,
    stock: &mut Stock,
) -> Option<usize> {
    let len = path.len();
    stock.advance(
        path,
        floor,
        |_| 0,
        #[inline(always)]
        |prefix, left| match left {
            // The least kind cannot come last.
            1 => 0,
            _ if !prefixes.note(prefix) => 0,
            0 => prefixes.is_closed(len).into(),
            _ => left & !0 << prefixes.least_after(prefix),
        },
    )
}
