//! Remembers the orders of the last few places, for families in which those depend only on what is left.
//!
//! Finding each order anew takes branches that a CPU cannot predict, and the same few come up again and again.

use crate::families::prelude::*;
use hashbrown::HashMap;

/// How many places a tail has.
pub const TAIL: usize = 6;

/// Dead ends are short within so many last places.
pub const NEARBY: usize = TAIL + 3;

/// With more tails than this it forgets them all, which keeps it within about a megabyte.
const MOST_TAILS: usize = 1 << 15;

/// Tails of digits below 256. A clone starts blank.
#[derive(Default)]
pub struct Tails {
    /// Lists of tails in order, end to end, with a byte for each digit.
    tails: Vec<[u8; 8]>,
    /// Where each list is, by its context and its first tail.
    lists: HashMap<[u64; 2], Range<u32>>,
    /// The tails that follow the path's own.
    later: Range<usize>,
    /// Whether the lists run backwards.
    is_back: bool,
}

impl Clone for Tails {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[inline(always)]
pub fn pack(path: &[usize]) -> [u8; 8] {
    let digits = path[path.len() - TAIL..].iter();
    digits.rfold(0, |packed, &digit| packed << 8 | digit as u64).to_le_bytes()
}

#[inline(always)]
fn unpack(tail: [u8; 8], path: &mut [usize]) {
    let start = path.len() - TAIL;
    path[start..].iter_mut().zip(tail).for_each(|(digit, byte)| *digit = byte.into());
}

impl Tails {
    /// Notes that the path has moved by other means.
    #[inline(always)]
    pub fn leave(&mut self) {
        self.later = 0..0;
    }

    /// Whether no later tail is known.
    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.later.is_empty()
    }

    /// Notes that `path` is at its first tail. `advance` must move it to the next, if there is one.
    /// `context` stands for whatever else the later tails depend on.
    #[inline]
    pub fn enter(
        &mut self,
        context: u64,
        path: &mut [usize],
        mut advance: impl FnMut(&mut [usize]) -> bool,
    ) {
        if self.tails.len() > MOST_TAILS {
            self.tails.clear();
            self.lists.clear();
        }
        let first = pack(path);
        let list = self
            .lists
            .entry([context, u64::from_le_bytes(first) | u64::from(self.is_back) << 63])
            .or_insert_with(|| {
                let start = self.tails.len();
                self.tails.push(first);
                while advance(path) {
                    self.tails.push(pack(path));
                }
                unpack(first, path);
                start as u32..self.tails.len() as u32
            });
        self.later = list.start as usize + 1..list.end as usize;
    }

    /// Moves `path` to its next tail, or the one before, if that is known.
    #[inline(always)]
    pub fn step<const BACK: bool, P: Pen>(&mut self, path: &mut [usize], pen: &mut P) -> bool {
        if self.is_back != BACK {
            (self.is_back, self.later) = (BACK, 0..0);
        }
        let Some(index) = self.later.next() else { return false };
        let (tail, start) = (self.tails[index], path.len() - TAIL);
        unpack(tail, path);
        // Unless elements own memory, setting them all costs less than a branch on how many changed.
        let kept = if P::SWAPS {
            tail.iter().zip(self.tails[index - 1]).take_while(|(a, b)| *a == b).count()
        } else {
            0
        };
        (kept..TAIL).for_each(|place| pen.set(start + place, tail[place].into()));
        true
    }

    /// Shows `path`, and then with each of its later tails that are known.
    #[inline(always)]
    pub fn burst(&mut self, path: &mut [usize], pen: &mut impl BurstPen) -> ControlFlow<()> {
        let (len, later) = (path.len(), &self.tails[self.later.clone()]);
        pen.show(len)?;
        if let Some(&last) = later.last().filter(|_| len > TAIL && pen.admits(later.len(), len)) {
            for tail in later {
                (0..TAIL).for_each(|place| pen.set(len - TAIL + place, tail[place].into()));
                pen.show(len)?;
            }
            unpack(last, path);
            self.leave();
        }
        ControlFlow::Continue(())
    }
}
