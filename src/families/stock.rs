//! What is left of a multiset, for the families that draw from one by value.

use crate::families::arrangement::read_kinds;
use crate::families::prelude::*;
use num_integer::Integer;

const WORD: usize = u64::BITS as usize;

/// How many copies are left of each kind of element. Kinds are numbered in ascending order.
#[derive(Clone)]
pub struct Stock {
    /// How many there were at first.
    pub copies: Vec<usize>,
    pub left: Vec<usize>,
    /// A bit for each kind that has some left.
    words: Vec<u64>,
    /// A bit for each of those words that is not zero, so that a long gap is soon crossed.
    summary: Vec<u64>,
    /// The words of the summary before this one are zero.
    first_summary: usize,
}

impl Stock {
    /// Reads a pool. Returns its stock, and the first element of each kind.
    #[track_caller]
    pub fn read<T: Ord>(pool: impl IntoIterator<Item = T>) -> (Self, Vec<T>) {
        let (copies, pool) = read_kinds(pool);
        let (words, summary) = (full(pool.len()), full(pool.len().div_ceil(WORD)));
        (Self { left: copies.clone(), copies, words, summary, first_summary: 0 }, pool)
    }

    #[inline]
    pub fn kinds(&self) -> usize {
        self.left.len()
    }

    /// How many elements there were at first.
    pub fn size(&self) -> usize {
        self.copies.iter().sum()
    }

    /// Stands for the multiset in a checkpoint.
    pub fn digest(&self) -> u32 {
        digest(self.copies.iter().copied())
    }

    /// A bit for each kind that has some left, if there are few enough kinds.
    #[inline]
    pub fn mask(&self) -> Option<u64> {
        if let [word] = self.words[..] { Some(word) } else { None }
    }

    /// The least kind, `from` or above, that has some left.
    #[inline]
    pub fn first_from(&self, from: usize) -> Option<usize> {
        let (index, bit) = from.div_rem(&WORD);
        first_one(self.words.get(index..=index)?, bit).map(|bit| index * WORD + bit).or_else(|| {
            let index = first_one(&self.summary, (index + 1).max(self.first_summary * WORD))?;
            Some(index * WORD + self.words[index].trailing_zeros() as usize)
        })
    }

    /// The greatest kind under `below` that has some left.
    #[inline]
    pub fn last_below(&self, below: usize) -> Option<usize> {
        let (index, bit) = below.min(self.kinds()).div_rem(&WORD);
        last_one(&self.words[index..=index], bit).map(|bit| index * WORD + bit).or_else(|| {
            let index = last_one(&self.summary, index)?;
            Some(index * WORD + self.words[index].ilog2() as usize)
        })
    }

    #[inline]
    pub fn take(&mut self, kind: usize) {
        let index = kind / WORD;
        self.left[kind] -= 1;
        self.words[index] ^= u64::from(self.left[kind] == 0) << (kind % WORD);
        if self.words[index] == 0 {
            self.summary[index / WORD] &= !(1 << (index % WORD));
            while self.summary.get(self.first_summary) == Some(&0) {
                self.first_summary += 1;
            }
        }
    }

    #[inline]
    pub fn put_back(&mut self, kind: usize) {
        let index = kind / WORD;
        self.left[kind] += 1;
        if self.words[index] == 0 {
            self.summary[index / WORD] |= 1 << (index % WORD);
            self.first_summary = self.first_summary.min(index / WORD);
        }
        self.words[index] |= 1 << (kind % WORD);
    }

    /// Puts `kind` back and takes the next one that has some left, if there is one. The stock must have
    /// a [`mask`](Self::mask).
    #[inline(always)]
    pub fn trade_up(&mut self, kind: usize) -> Option<usize> {
        let mask = self.words[0];
        let next = core::num::NonZero::new(mask & !1 << kind)?.trailing_zeros() as usize;
        self.left[kind] += 1;
        self.left[next] -= 1;
        self.words[0] = (mask | 1 << kind) ^ u64::from(self.left[next] == 0) << next;
        Some(next)
    }

    /// Backtracks to the next `path` of the same length that keeps the first `floor` places, and returns
    /// the first place that changed. If there is none, the later places are left in any order.
    ///
    /// The stock must have a [`mask`](Self::mask). `bans` gives the kinds that a place never takes.
    /// `enter` is shown each new prefix and the kinds left, and gives those that may follow, or for a
    /// whole path anything but 0 to accept it. It may rule out all the kinds, or the least ones.
    #[inline(always)]
    pub fn advance(
        &mut self,
        path: &mut [usize],
        floor: usize,
        bans: impl Fn(usize) -> u64,
        mut enter: impl FnMut(&[usize], u64) -> u64,
    ) -> Option<usize> {
        let (left, mut mask) = (&mut self.left[..], self.words[0]);
        let (mut place, mut first) = (path.len(), path.len());
        while place > floor {
            place -= 1;
            first = first.min(place);
            left[path[place]] += 1;
            mask |= 1 << path[place];
            let mut kinds = mask & !1 << path[place] & !bans(place);
            while kinds != 0 {
                let kind = kinds.trailing_zeros() as usize;
                left[kind] -= 1;
                mask ^= u64::from(left[kind] == 0) << kind;
                path[place] = kind;
                place += 1;
                kinds = enter(&path[..place], mask);
                if place < path.len() {
                    kinds &= !bans(place);
                } else if kinds != 0 {
                    self.words[0] = mask;
                    return Some(first);
                }
            }
        }
        for slot in &mut path[place..] {
            *slot = mask.trailing_zeros() as usize;
            left[*slot] -= 1;
            mask ^= u64::from(left[*slot] == 0) << *slot;
        }
        self.words[0] = mask;
        None
    }

    /// What would be left with these put back.
    pub fn left_with(&self, kinds: &[usize]) -> Vec<usize> {
        let mut left = self.left.clone();
        kinds.iter().for_each(|&kind| left[kind] += 1);
        left
    }
}

/// So many set bits, and room for one more.
fn full(len: usize) -> Vec<u64> {
    let mut words = vec![!0; len / WORD + 1];
    words[len / WORD] = !(!0 << (len % WORD));
    words
}

#[inline]
fn first_one(words: &[u64], from: usize) -> Option<usize> {
    let (mut index, mut word) = (from / WORD, words.get(from / WORD)? & !0 << (from % WORD));
    while word == 0 {
        index += 1;
        word = *words.get(index)?;
    }
    Some(index * WORD + word.trailing_zeros() as usize)
}

#[inline]
fn last_one(words: &[u64], below: usize) -> Option<usize> {
    let (mut index, mut word) = (below / WORD, words[below / WORD] & !(!0 << (below % WORD)));
    while word == 0 {
        index = index.checked_sub(1)?;
        word = words[index];
    }
    Some(index * WORD + word.ilog2() as usize)
}
