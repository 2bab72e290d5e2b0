//! The stage for at most 64 options and 64 open items, where most nodes are.
//!
//! A set of options or items is one word. Each option has a vector with a 1 in the lane of each open
//! item that it covers, so the sum of the live options' vectors gives every slack at once.

use super::model::{Demand, Model};
use super::trace::{Remainder, Trace, ones};
use crate::stream::Step;
use alloc::{vec, vec::Vec};
use fearless_simd::{Level as Instructions, dispatch, prelude::*, u8x32, u8x64};

pub const WIDTH: usize = 64;

#[derive(Clone)]
pub struct Tiny {
    /// The model's index of the option of each bit.
    options: [u32; WIDTH],
    rows: [Lanes; WIDTH],
    /// By option: those that it strikes out, and the items that it closes, whatever else is taken.
    rivals: [u64; WIDTH],
    closes: [u64; WIDTH],
    /// By lane.
    columns: [u64; WIDTH],
    needs: Lanes,
    lanes: usize,
    quotas: Vec<Quota>,
    /// By option: where its quotas are.
    quota_spans: [(u32, u32); WIDTH],
    /// The options of the items that need several. Once taken, they still count towards the need.
    lasting: u64,
    /// Each level takes an option, and the last may have none left. The size saves a check.
    levels: [Level; 2 * WIDTH],
    /// The depth of the first level in the whole tree.
    root: usize,
    /// Blank between calls of `start`: the options of each column of the model, and its lane's bit.
    marks: Vec<(u64, u64)>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u8; WIDTH]);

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
    pub fn new(model: &Model) -> Self {
        Self {
            options: [0; _],
            rows: [Lanes([0; _]); _],
            rivals: [0; _],
            closes: [0; _],
            columns: [0; _],
            needs: Lanes([0; _]),
            lanes: 0,
            quotas: Vec::new(),
            quota_spans: [(0, 0); _],
            lasting: 0,
            levels: [Level::default(); _],
            root: 0,
            marks: vec![(0, 0); model.columns],
        }
    }

    /// Stands at the settled node at depth `root`, of which this remains.
    #[inline(always)]
    pub fn start<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        demands: &[Demand],
        remainder: &Remainder,
        root: usize,
    ) {
        let (options, items) = (&remainder.options, &remainder.items);
        self.options[..options.len()].copy_from_slice(options);
        (self.root, self.lanes, self.lasting) = (root, items.len(), 0);
        self.quotas.clear();
        let marks = &mut *self.marks;
        for (bit, &option) in options.iter().enumerate() {
            for entry in model.rows.get(option) {
                marks[entry.item as usize].0 |= 1 << bit;
                marks[entry.column as usize].0 |= 1 << bit;
            }
        }
        let mut singles = 0;
        for (lane, &item) in items.iter().enumerate() {
            let (need, (column, lane_bit)) =
                (demands[item as usize].need, &mut marks[item as usize]);
            (self.columns[lane], self.needs.0[lane], *lane_bit) = (*column, need as u8, 1 << lane);
            if need == 1 { singles |= *lane_bit } else { self.lasting |= *column }
        }
        for (bit, &option) in options.iter().enumerate() {
            let (mut rivals, mut covers, first_quota) = (1 << bit, 0, self.quotas.len() as u32);
            for &entry in model.rows.get(option) {
                let (options, lane_bit) = marks[entry.item as usize];
                let Demand { need, room } = demands[entry.item as usize];
                covers |= lane_bit;
                if room <= 1 {
                    let agreeing = marks[entry.column as usize].0;
                    rivals |= options & !(agreeing & u64::from(entry.is_colored()).wrapping_neg());
                    continue;
                }
                if room < options.count_ones() as i32 {
                    let closes = if need == room { lane_bit } else { 0 };
                    self.quotas.push(Quota {
                        options,
                        count: room as u32,
                        closes,
                        strikes: options,
                    });
                }
                if 1 < need && need < room {
                    self.quotas.push(Quota {
                        options,
                        count: need as u32,
                        closes: lane_bit,
                        strikes: 0,
                    });
                }
            }
            (self.rivals[bit], self.closes[bit]) = (rivals, covers & singles);
            self.quota_spans[bit] = (first_quota, self.quotas.len() as u32);
            let [one, zero] = [1, 0].map(|value| u8x64::splat(simd, value));
            let row = <u8x64<S> as SimdBase<S>>::Mask::from_bitmask(simd, covers).select(one, zero);
            row.store_slice(&mut self.rows[bit].0);
        }
        for entry in options.iter().flat_map(|&option| model.rows.get(option)) {
            marks[entry.item as usize] = (0, 0);
            marks[entry.column as usize] = (0, 0);
        }
        let state = State { live: low_bits(options.len()), open: low_bits(items.len()), taken: 0 };
        self.levels[0] =
            self.settle::<S, u8x64<S>>(simd, state).expect("the node has settled before");
    }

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
            let Some(child) = self.settle::<S, V>(simd, state) else {
                digit += 1;
                continue;
            };
            for bit in ones(child.state.taken ^ level.state.taken) {
                trace.taken.push(self.options[bit]);
            }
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

    #[inline(always)]
    fn take(&self, state: &mut State, bit: usize) {
        state.taken |= 1 << bit;
        state.live &= !self.rivals[bit];
        state.open &= !self.closes[bit];
        if !self.quotas.is_empty() {
            let (start, end) = self.quota_spans[bit];
            for quota in &self.quotas[start as usize..end as usize] {
                let is_met = (quota.options & state.taken).count_ones() == quota.count;
                let if_met = u64::from(is_met).wrapping_neg();
                state.live &= !(quota.strikes & if_met);
                state.open &= !(quota.closes & if_met);
            }
        }
    }

    /// Takes what is forced, and forks, unless the node is dead.
    #[inline(always)]
    fn settle<S: Simd, V: SimdInt<S, Element = u8>>(
        &self,
        simd: S,
        mut state: State,
    ) -> Option<Level> {
        let needs = V::from_slice(simd, &self.needs.0[..V::LEN]);
        let (fork, children) = loop {
            if state.open == 0 {
                break (state.live, state.live.count_ones());
            }
            let mut counts = V::splat(simd, 0);
            for bit in ones(state.live | state.taken & self.lasting) {
                counts += V::from_slice(simd, &self.rows[bit].0[..V::LEN]);
            }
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

fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr((WIDTH - count) as u32)
}
