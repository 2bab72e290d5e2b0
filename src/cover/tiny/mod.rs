//! The stage for at most 64 options and 64 open items, where most nodes are.
//!
//! A set of options or items is one word. Each option has a vector with a 1 in the lane of each open
//! item that it covers, so the sum of the live options' vectors gives every slack at once. A table has
//! the sums for each subset of four options in a row, which makes that 16 additions without a branch.

mod start;
mod sums;

use super::trace::Trace;
use crate::numbers::bits::ones;
use crate::stream::Step;
use alloc::vec::Vec;
use fearless_simd::{Level as Instructions, dispatch, prelude::*, u8x32, u8x64};
use sums::GroupCounts;

pub const WIDTH: usize = 64;
const RECENT: usize = 512;
const PATIENCE: u64 = 4096;

#[derive(Clone)]
pub struct Tiny {
    /// The model's index of the option of each bit.
    options: [u32; WIDTH],
    sums: GroupCounts,
    /// By option: those that it strikes out, and the items that it closes, whatever else is taken.
    rivals: [u64; WIDTH],
    closes: [u64; WIDTH],
    /// By lane.
    columns: [u64; WIDTH],
    needs: [u8; WIDTH],
    lanes: usize,
    quotas: Vec<Quota>,
    /// By option: where its quotas are.
    quota_spans: [(u32, u32); WIDTH],
    /// By option: a 1 in a field of bits for each of its items that has a quota.
    weights: [u64; WIDTH],
    /// The options of the items that need several. Once taken, they still count towards the need.
    lasting: u64,
    /// Each level takes an option, and the last may have none left. The size saves a check.
    levels: [Level; 2 * WIDTH],
    /// The depth of the first level in the whole tree.
    root: usize,
    /// Many problems come to the same nodes again and again.
    recent: [Recent; RECENT],
    /// How many times `start` has been called, which dates `recent`.
    starts: u64,
    /// How many more misses `recent` is allowed. Hits add to it.
    patience: u64,
    /// Blank between calls of `start`: the options of each column of the model, and its lane's bit.
    marks: Vec<(u64, u64)>,
}

/// A node as it was before and after it settled. Only its own options are in `after`'s taken.
#[derive(Clone, Copy, Default)]
struct Recent {
    start: u64,
    before: (u64, u64, u64),
    after: Option<Level>,
}

/// What happens when `count` of these `options` have been taken.
#[derive(Clone, Copy)]
struct Quota {
    options: u64,
    count: u32,
    closes: u64,
    strikes: u64,
}

#[derive(Clone, Copy, Default)]
struct State {
    live: u64,
    open: u64,
    taken: u64,
    /// The sum of the `weights` of those taken.
    tally: u64,
}

#[derive(Clone, Copy, Default)]
struct Level {
    state: State,
    /// The options that it forks on, and those of them whose child is still to come.
    fork: u64,
    untried: u64,
    children: u32,
}

impl Tiny {
    pub fn root(&self) -> usize {
        self.root
    }

    /// The live options at the node at `depth`.
    pub fn live(&self, depth: usize) -> impl Iterator<Item = u32> {
        ones(self.levels[depth - self.root].state.live).map(|bit| self.options[bit])
    }

    pub fn live_count(&self, depth: usize) -> usize {
        self.levels[depth - self.root].state.live.count_ones() as usize
    }

    /// As [`Searchable::run`](crate::search::Searchable::run), for a `floor` no higher than the root.
    #[inline]
    pub fn run(
        &mut self,
        instructions: Instructions,
        trace: &mut Trace,
        next: &mut usize,
        floor: usize,
        fuel: &mut u64,
    ) -> Step<()> {
        if self.lanes <= 32 {
            dispatch!(instructions, simd => self.search::<_, u8x32<_>>(simd, trace, next, floor, fuel))
        } else {
            dispatch!(instructions, simd => self.search::<_, u8x64<_>>(simd, trace, next, floor, fuel))
        }
    }

    #[inline(always)]
    fn search<S: Simd, V: SimdInt<S, Element = u8>>(
        &mut self,
        simd: S,
        trace: &mut Trace,
        next: &mut usize,
        floor: usize,
        fuel: &mut u64,
    ) -> Step<()> {
        let (mut depth, floor) = (trace.path.len() - self.root, floor - self.root);
        let (mut digit, mut left) = (*next, *fuel);
        let mut level = self.levels[depth % (2 * WIDTH)];
        level.untried =
            (0..digit.min(WIDTH)).fold(level.fork, |rest, _| rest & rest.wrapping_sub(1));
        let step = loop {
            if digit >= level.children as usize {
                if depth == floor {
                    break Step::Done;
                }
                (depth, digit) = (depth - 1, trace.pop() + 1);
                level = self.levels[depth % (2 * WIDTH)];
                continue;
            } else if left == 0 {
                break Step::Paused;
            }
            left -= 1;
            let mut state = level.state;
            state.live &= !level.fork | level.untried;
            self.take(&mut state, level.untried.trailing_zeros() as usize % WIDTH);
            level.untried &= level.untried - 1;
            let Some(child) = self.recall_or_settle::<S, V>(simd, state) else {
                digit += 1;
                continue;
            };
            self.record(child.state.taken ^ level.state.taken, &mut trace.taken);
            trace.path.push(digit);
            trace.push_node(child.children, child.state.open == 0);
            self.levels[depth % (2 * WIDTH)].untried = level.untried;
            (depth, digit, level) = (depth + 1, 0, child);
            self.levels[depth % (2 * WIDTH)] = child;
            if child.state.open == 0 {
                break Step::Found(());
            }
        };
        (*next, *fuel) = (digit, left);
        step
    }

    /// Appends these options, four at a time so that few branches depend on how many they are.
    #[inline(always)]
    fn record(&self, mut options: u64, taken: &mut Vec<u32>) {
        let len = taken.len() + options.count_ones() as usize;
        while options != 0 {
            let mut four = [0; 4];
            for option in &mut four {
                *option = self.options[options.trailing_zeros() as usize % WIDTH];
                options &= options.wrapping_sub(1);
            }
            taken.extend_from_slice(&four);
        }
        taken.truncate(len);
    }

    #[inline(always)]
    fn take(&self, state: &mut State, bit: usize) {
        state.taken |= 1 << bit;
        state.live &= !self.rivals[bit];
        state.open &= !self.closes[bit];
        if !self.quotas.is_empty() {
            state.tally = state.tally.wrapping_add(self.weights[bit]);
            let (start, end) = self.quota_spans[bit];
            for quota in &self.quotas[start as usize..end as usize] {
                let is_met = (quota.options & state.taken).count_ones() == quota.count;
                let if_met = u64::from(is_met).wrapping_neg();
                state.live &= !(quota.strikes & if_met);
                state.open &= !(quota.closes & if_met);
            }
        }
    }

    #[inline(always)]
    fn recall_or_settle<S: Simd, V: SimdInt<S, Element = u8>>(
        &mut self,
        simd: S,
        state: State,
    ) -> Option<Level> {
        if self.patience == 0 {
            return self.settle::<S, V>(simd, state);
        }
        let before = (state.live, state.open, state.tally);
        let slot = ((state.live ^ state.tally.swap_bytes()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> (64 - RECENT.ilog2())) as usize;
        if (self.recent[slot].start, self.recent[slot].before) == (self.starts, before) {
            self.patience += 3;
        } else {
            self.patience -= 1;
            let mut after = self.settle::<S, V>(simd, state);
            after.iter_mut().for_each(|after| after.state.taken ^= state.taken);
            self.recent[slot] = Recent { start: self.starts, before, after };
        }
        let mut level = self.recent[slot].after?;
        level.state.taken |= state.taken;
        Some(level)
    }

    /// Takes what is forced, and forks, unless the node is dead.
    #[inline(always)]
    fn settle<S: Simd, V: SimdInt<S, Element = u8>>(
        &self,
        simd: S,
        mut state: State,
    ) -> Option<Level> {
        let needs = V::from_slice(simd, &self.needs[..V::LEN]);
        let (fork, children) = loop {
            if state.open == 0 {
                break (state.live, state.live.count_ones());
            }
            let counts = self.sums.of::<S, V>(simd, state.live | state.taken & self.lasting);
            if counts.simd_lt(needs).to_bitmask() & state.open != 0 {
                return None;
            }
            let tight = counts.simd_eq(needs).to_bitmask() & state.open;
            if tight == 0 {
                let is_open = V::Mask::from_bitmask(simd, state.open);
                let slacks = is_open.select(counts - needs, V::splat(simd, u8::MAX));
                let least = slacks.reduce_min();
                let lane = slacks.simd_eq(V::splat(simd, least)).to_bitmask().trailing_zeros();
                break (self.columns[lane as usize % WIDTH] & state.live, u32::from(least) + 1);
            }
            let forced = ones(tight).fold(0, |forced, lane| forced | self.columns[lane]);
            let mut lost = 0;
            for bit in ones(forced & state.live) {
                lost |= !state.live & 1 << bit;
                self.take(&mut state, bit);
            }
            if lost != 0 {
                return None;
            }
        };
        Some(Level { state, fork, untried: fork, children })
    }
}
