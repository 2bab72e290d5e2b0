//! The stage for few items and many options: the live options are renumbered as bits, each item is a
//! column of those bits, and each node has its own copy of the live ones.

use super::model::Model;
use super::trace::{Fork, Ledger, Remainder};
use crate::numbers::bits::ones;
use alloc::vec::Vec;

/// Bits are handled this many words at a time.
type Block = [u64; 4];
const UNUSED: u32 = u32::MAX;

/// The length of a column for this many options. Short ones are of the lengths that `enter` unrolls.
pub fn blocks_for(options: usize) -> usize {
    match options.div_ceil(256) {
        3 => 4,
        blocks => blocks,
    }
}

#[derive(Clone, Default)]
pub struct Dense {
    /// The model's index of the option of each bit.
    options: Vec<u32>,
    /// The length of a column.
    blocks: usize,
    /// For each column in use, the options that are struck out when an entry fills it. Without a
    /// colour, those are the item's options.
    rivals: Vec<Block>,
    /// Where in `rivals` each column of the model starts.
    starts: Vec<u32>,
    /// The column and the item of each start that is in use.
    used: Vec<(u32, u32)>,
    /// The live options of each level.
    live: Vec<Block>,
    /// The open items of each level.
    open: Vec<Open>,
    levels: Vec<Level>,
    forced: Vec<Block>,
}

#[derive(Clone, Copy, Default)]
struct Open {
    item: u32,
    start: u32,
}

#[derive(Clone, Copy)]
struct Level {
    /// Where its open items are.
    open: (usize, usize),
    /// Where in `rivals` the column that it forks on starts.
    fork: usize,
    /// Child `digit` has the fork's first live bit from `bit` on.
    digit: usize,
    bit: usize,
    taken: usize,
}

impl Dense {
    /// Stands at a settled node, of which this remains.
    pub fn start(&mut self, ledger: &mut Ledger<'_>, remainder: &Remainder) {
        let blocks = blocks_for(remainder.options.len());
        self.blocks = blocks;
        self.options.clone_from(&remainder.options);
        self.starts.resize(ledger.model.columns, UNUSED);
        self.used.drain(..).for_each(|(column, _)| self.starts[column as usize] = UNUSED);
        // The first column has every option, for a solution to fork on.
        self.rivals.clear();
        self.rivals.resize(blocks, [0; 4]);
        self.fill_columns(ledger.model);

        self.live.clear();
        self.live.extend_from_slice(&self.rivals[..blocks]);
        self.open.clear();
        let open = |&item: &u32| Open { item, start: self.starts[item as usize] };
        self.open.extend(remainder.items.iter().map(open));
        self.forced.resize(blocks, [0; 4]);
        self.levels.clear();
        self.settle(ledger, (0, self.open.len()), blocks).expect("the node has settled before");
    }

    fn fill_columns(&mut self, model: &Model) {
        let Self { rivals, starts, used, blocks, .. } = self;
        for (bit, &option) in self.options.iter().enumerate() {
            let (word, mask) = (bit / 64, 1 << (bit % 64));
            rivals.as_flattened_mut()[word] |= mask;
            let mut set = |column: u32, item: u32| {
                let start = &mut starts[column as usize];
                if *start == UNUSED {
                    *start = rivals.len() as u32;
                    rivals.resize(rivals.len() + *blocks, [0; 4]);
                    used.push((column, item));
                }
                rivals.as_flattened_mut()[4 * *start as usize + word] |= mask;
            };
            for &entry in model.rows.get(option) {
                set(entry.item, entry.item);
                if entry.is_colored() {
                    set(entry.column, entry.item);
                }
            }
        }
        for &(column, item) in used.iter().filter(|(column, item)| column != item) {
            // An item's column comes before those of its colours.
            let (before, agreeing) = rivals.split_at_mut(starts[column as usize] as usize);
            let all = &before[starts[item as usize] as usize..][..*blocks];
            combine(agreeing, all, |agreeing, all| all & !agreeing);
        }
    }

    pub fn blocks(&self) -> usize {
        self.blocks
    }

    /// Moves to a child, unless it is dead.
    #[inline(always)]
    pub fn enter(&mut self, ledger: &mut Ledger<'_>, digit: usize) -> Option<Fork> {
        // Most nodes are in the narrowest columns, whose loops the compiler can then unroll.
        match self.blocks {
            1 => self.enter_with(ledger, digit, 1),
            2 => self.enter_with(ledger, digit, 2),
            4 => self.enter_with(ledger, digit, 4),
            blocks => self.enter_with(ledger, digit, blocks),
        }
    }

    #[inline(always)]
    fn enter_with(&mut self, ledger: &mut Ledger<'_>, digit: usize, blocks: usize) -> Option<Fork> {
        let depth = self.levels.len();
        if self.live.len() < (depth + 1) * blocks {
            self.live.resize((depth + 1) * blocks, [0; 4]);
        }
        let level = &mut self.levels[depth - 1];
        let (parent, live) = self.live[(depth - 1) * blocks..][..2 * blocks].split_at_mut(blocks);
        let fork = self.rivals[level.fork..][..blocks].as_flattened();
        let bit = level.seek(digit, fork, parent.as_flattened());
        live.copy_from_slice(parent);
        // Otherwise the child's own option strikes out the earlier ones.
        if ledger.model.has_multiplicities || level.fork == 0 {
            let live = live.as_flattened_mut();
            live.iter_mut().zip(&fork[..bit / 64]).for_each(|(live, earlier)| *live &= !earlier);
            live[bit / 64] &= !(fork[bit / 64] & ((1 << (bit % 64)) - 1));
        }
        let Level { open, taken, .. } = *level;
        let option = self.options[bit];
        strike_rivals(live, &self.rivals, &self.starts, ledger, option);
        // Most nodes die of an item that neither this option nor a live one covers.
        live.as_flattened_mut()[bit / 64] |= 1 << (bit % 64);
        for open in &self.open[open.0..open.1] {
            if is_disjoint(&self.rivals[open.start as usize..][..blocks], live) {
                return None;
            }
        }
        live.as_flattened_mut()[bit / 64] ^= 1 << (bit % 64);
        ledger.take(option);
        let fork = self.settle(ledger, open, blocks);
        if fork.is_none() {
            ledger.give_back(taken);
        }
        fork
    }

    /// Moves to the parent.
    #[inline]
    pub fn leave(&mut self, ledger: &mut Ledger<'_>) {
        self.levels.pop();
        ledger.give_back(self.levels[self.levels.len() - 1].taken);
    }

    /// What remains at the current node.
    pub fn remainder(&self, remainder: &mut Remainder) {
        let depth = self.levels.len() - 1;
        let live = self.live[depth * self.blocks..][..self.blocks].as_flattened();
        for (&word, options) in live.iter().zip(self.options.chunks(64)) {
            remainder.options.extend(ones(word).map(|bit| options[bit]));
        }
        let (start, end) = self.levels[depth].open;
        remainder.items.extend(self.open[start..end].iter().map(|open| open.item));
    }

    /// Settles the node that is being made, whose parent has these open items, and forks.
    #[inline(always)]
    fn settle(
        &mut self,
        ledger: &mut Ledger<'_>,
        (mut from, first): (usize, usize),
        blocks: usize,
    ) -> Option<Fork> {
        let (at, mut len) = (self.levels.len() * blocks, first - from);
        if self.open.len() < first + len {
            self.open.resize(first + len, Open::default());
        }
        loop {
            let (live, rivals, demands) =
                (&self.live[at..][..blocks], &*self.rivals, &*ledger.demands);
            let opens = &mut self.open[..first + len];
            let (mut end, mut least) = (first, u64::MAX);
            for place in from..from + len {
                let open = opens[place];
                let need = demands[open.item as usize].need;
                let slack = count(&rivals[open.start as usize..][..blocks], live) - need;
                if slack < 0 {
                    return None;
                }
                let rank = (slack as u64) << 32 | end as u64;
                least = least.min(rank | u64::from(need <= 0).wrapping_neg());
                opens[end] = open;
                end += usize::from(need > 0);
            }
            (from, len) = (first, end - first);
            let (slack, place) = ((least >> 32) as u32, least as u32 as usize);
            if slack > 0 {
                let live = count(live, live) as u32;
                let (fork, children) =
                    if len == 0 { (0, live) } else { (self.open[place].start as usize, slack + 1) };
                let taken = ledger.taken.len();
                self.levels.push(Level { open: (first, end), fork, digit: 0, bit: 0, taken });
                return Some(Fork { children, open: len, live: live as usize });
            }
            self.take_forced(ledger, place..end, blocks)?;
        }
    }

    /// Takes the options of those of these open items that have no slack. `None` if one is short.
    #[inline(always)]
    fn take_forced(
        &mut self,
        ledger: &mut Ledger<'_>,
        places: core::ops::Range<usize>,
        blocks: usize,
    ) -> Option<()> {
        let at = self.levels.len() * blocks;
        let (live, forced) = (&self.live[at..][..blocks], &mut self.forced[..blocks]);
        forced.fill([0; 4]);
        for open in &self.open[places] {
            let column = &self.rivals[open.start as usize..][..blocks];
            if count(column, live) == ledger.demands[open.item as usize].need {
                combine(forced, column, |forced, column| forced | column);
            }
        }
        combine(forced, live, |forced, live| forced & live);
        let live = &mut self.live[at..][..blocks];
        for (word, &bits) in forced.as_flattened().iter().enumerate() {
            for bit in ones(bits) {
                let live_bits = &mut live.as_flattened_mut()[word];
                if *live_bits >> bit & 1 == 0 {
                    return None;
                }
                *live_bits ^= 1 << bit;
                let option = self.options[64 * word + bit];
                strike_rivals(live, &self.rivals, &self.starts, ledger, option);
                ledger.take(option);
            }
        }
        Some(())
    }
}

impl Level {
    /// The bit of this child.
    #[inline(always)]
    fn seek(&mut self, digit: usize, fork: &[u64], live: &[u64]) -> usize {
        if digit < self.digit {
            (self.digit, self.bit) = (0, 0);
        }
        while self.digit <= digit {
            let rest = (fork[self.bit / 64] & live[self.bit / 64]) >> (self.bit % 64);
            if rest == 0 {
                self.bit = (self.bit | 63) + 1;
            } else {
                self.bit += rest.trailing_zeros() as usize + 1;
                self.digit += 1;
            }
        }
        self.bit - 1
    }
}

/// Strikes out the options that cannot join one which is about to be taken.
#[inline(always)]
fn strike_rivals(
    live: &mut [Block],
    rivals: &[Block],
    starts: &[u32],
    ledger: &Ledger<'_>,
    option: u32,
) {
    for entry in ledger.model.rows.get(option) {
        if !ledger.model.has_multiplicities || ledger.demands[entry.item as usize].room == 1 {
            let rivals = &rivals[starts[entry.column as usize] as usize..][..live.len()];
            combine(live, rivals, |live, rivals| live & !rivals);
        }
    }
}

#[inline(always)]
fn combine(target: &mut [Block], other: &[Block], how: impl Fn(u64, u64) -> u64) {
    for (target, other) in target.iter_mut().zip(other) {
        let (a, b) = (*target, *other);
        *target = [how(a[0], b[0]), how(a[1], b[1]), how(a[2], b[2]), how(a[3], b[3])];
    }
}

/// How many bits both have.
#[inline(always)]
fn count(column: &[Block], live: &[Block]) -> i32 {
    let mut count = 0;
    for (column, live) in column.as_flattened().iter().zip(live.as_flattened()) {
        count += u64::from((column & live).count_ones());
    }
    count as i32
}

#[inline(always)]
fn is_disjoint(column: &[Block], live: &[Block]) -> bool {
    let mut common = [0; 4];
    for (column, live) in column.iter().zip(live) {
        for word in 0..4 {
            common[word] |= column[word] & live[word];
        }
    }
    common == [0; 4]
}
