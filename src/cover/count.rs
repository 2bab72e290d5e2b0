//! Counts the solutions under a node, and remembers subproblems while that pays.
//!
//! Each size class of nodes has an account of work. A look-up is paid from it. A hit pays in
//! the work that it saves, and any other visit a small share of its own, so that a class whose look-ups
//! always miss soon costs no more than that share.

use super::cursor::{Cursor, SIZE_CLASSES, size_class};
use crate::search::Entry;
use crate::stream::Step;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::ops::Range;
use hashbrown::{DefaultHashBuilder, HashTable};

/// The memo starts afresh when its keys, or its entries, take 32 MiB.
const MOST_KEY_WORDS: usize = if cfg!(test) { 1 << 9 } else { 1 << 23 };
const MOST_ENTRIES: usize = (1 << 20) / 8 * 7;
const OPENING_BALANCE: u64 = SHARE << 8;
const HIGHEST_BALANCE: u64 = SHARE << 20;
/// One part in this many of a subtree's work may go on look-ups that miss.
const SHARE: u64 = 64;
/// How many nodes are counted without a look at the accounts.
const STRETCH: u64 = 1024;

/// A clone starts blank.
#[derive(Default)]
pub struct Memo {
    known: HashTable<Known>,
    keys: Vec<u32>,
    hasher: DefaultHashBuilder,
    balances: Vec<u64>,
    /// The nodes on the path whose subtrees are being added up, and their keys.
    pending: Vec<Pending>,
    pending_keys: Vec<u32>,
}

struct Known {
    key: Range<u32>,
    sum: Sum,
}

#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(8))]
struct Sum {
    solutions: u128,
    /// The nodes that it would take without a memo.
    work: u64,
}

struct Pending {
    depth: usize,
    class: usize,
    /// Where its key starts. It has none if it was not looked up.
    key: usize,
    /// The sum so far of the pending node above.
    outer: Sum,
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Sum {
    fn plus(self, other: Self) -> Option<Self> {
        let solutions = self.solutions.checked_add(other.solutions)?;
        Some(Self { solutions, work: self.work.saturating_add(other.work) })
    }
}

impl Memo {
    /// The solutions at and under the cursor, or `None` if that does not fit. The cursor ends where it was.
    pub fn count(&mut self, cursor: &mut Cursor) -> Option<u128> {
        let floor = cursor.depth();
        self.balances.resize(SIZE_CLASSES, OPENING_BALANCE);
        let count = self.count_under(cursor, floor);
        self.pending.clear();
        self.pending_keys.clear();
        while cursor.depth() > floor {
            cursor.pop();
        }
        count
    }

    fn count_under(&mut self, cursor: &mut Cursor, floor: usize) -> Option<u128> {
        let mut sum = Sum::default();
        let mut next = self.visit(cursor, &mut sum)?;
        loop {
            if next < cursor.trace.node().children as usize {
                sum.work = sum.work.saturating_add(1);
                let is_dead = cursor.enter(next) == Entry::Refused;
                next = if is_dead { next + 1 } else { self.visit(cursor, &mut sum)? };
                continue;
            }
            if let Some(pending) = self.pending.pop_if(|pending| pending.depth == cursor.depth()) {
                self.remember(&pending, sum);
                sum = pending.outer.plus(sum)?;
            }
            if cursor.depth() == floor {
                return Some(sum.solutions);
            }
            next = cursor.pop() + 1;
        }
    }

    /// Starts on the node just entered, and returns the next child to try from where that leaves the cursor.
    #[inline]
    fn visit(&mut self, cursor: &mut Cursor, sum: &mut Sum) -> Option<usize> {
        let (node, depth) = (cursor.trace.node(), cursor.depth());
        let mut own = Sum { solutions: node.is_solution.into(), work: 0 };
        if node.children == 0 {
            *sum = sum.plus(own)?;
            return Some(0);
        }
        let (class, key, mut next) = (size_class(cursor.live()), self.pending_keys.len(), 0);
        let cost = SHARE * cursor.key_cost() as u64;
        if self.balances[class] >= cost && key < MOST_KEY_WORDS {
            self.balances[class] -= cost;
            cursor.write_key(&mut self.pending_keys);
            if let Some(known) = self.find(&self.pending_keys[key..]) {
                self.pending_keys.truncate(key);
                self.pay_in(class, known.work.saturating_mul(SHARE));
                *sum = sum.plus(known)?;
                return Some(usize::MAX);
            }
        } else {
            let mut fuel = STRETCH;
            while cursor.run(&mut next, depth, &mut fuel) == Step::Found(()) {
                own.solutions += 1;
            }
            own.work = STRETCH - fuel;
        }
        self.pending.push(Pending { depth, class, key, outer: core::mem::replace(sum, own) });
        Some(next)
    }

    fn find(&self, key: &[u32]) -> Option<Sum> {
        let is_it = |known: &Known| known.key_in(&self.keys) == key;
        self.known.find(self.hasher.hash_one(key), is_it).map(|known| known.sum)
    }

    fn remember(&mut self, pending: &Pending, sum: Sum) {
        self.pay_in(pending.class, sum.work);
        let key = &self.pending_keys[pending.key..];
        if !key.is_empty() {
            if self.known.len() == MOST_ENTRIES || self.keys.len() + key.len() > MOST_KEY_WORDS {
                self.known.clear();
                self.keys.clear();
            }
            let start = self.keys.len() as u32;
            self.keys.extend_from_slice(key);
            let known = Known { key: start..self.keys.len() as u32, sum };
            let rehash = |known: &Known| self.hasher.hash_one(known.key_in(&self.keys));
            self.known.insert_unique(self.hasher.hash_one(key), known, rehash);
            self.pending_keys.truncate(pending.key);
        }
    }

    fn pay_in(&mut self, class: usize, work: u64) {
        let balance = &mut self.balances[class];
        *balance = balance.saturating_add(work).min(HIGHEST_BALANCE);
    }
}

impl Known {
    fn key_in<'a>(&self, keys: &'a [u32]) -> &'a [u32] {
        &keys[self.key.start as usize..self.key.end as usize]
    }
}
