//! Builds the tiny stage's tables from what remains at a node.

use super::{GroupCounts, Level, PATIENCE, Quota, Recent, State, Tiny, WIDTH};
use crate::cover::model::{Demand, Model};
use crate::{cover::trace::Remainder, numbers::bits::ones};
use alloc::{vec, vec::Vec};
use fearless_simd::{prelude::*, u8x32, u8x64};

impl Tiny {
    pub fn new(model: &Model) -> Self {
        Self {
            options: [0; _],
            sums: GroupCounts::BLANK,
            rivals: [0; _],
            closes: [0; _],
            columns: [0; _],
            needs: [0; _],
            lanes: 0,
            quotas: Vec::new(),
            quota_spans: [(0, 0); _],
            weights: [0; _],
            lasting: 0,
            levels: [Level::default(); _],
            root: 0,
            recent: [Recent::default(); _],
            starts: 0,
            patience: PATIENCE,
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
        let (mut singles, mut all_covers) = (0, [0; WIDTH]);
        for (lane, &item) in items.iter().enumerate() {
            let (need, (column, lane_bit)) =
                (demands[item as usize].need, &mut marks[item as usize]);
            (self.columns[lane], self.needs[lane], *lane_bit) = (*column, need as u8, 1 << lane);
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
            all_covers[bit] = covers;
        }
        for &option in options {
            for entry in model.rows.get(option) {
                marks[entry.item as usize] = (0, 0);
                marks[entry.column as usize] = (0, 0);
            }
        }
        let state = State {
            live: low_bits(options.len()),
            open: low_bits(items.len()),
            ..State::default()
        };
        let root = if self.lanes <= 32 {
            self.sums.fill::<S, u8x32<S>>(simd, &all_covers);
            self.settle::<S, u8x32<S>>(simd, state)
        } else {
            self.sums.fill::<S, u8x64<S>>(simd, &all_covers);
            self.settle::<S, u8x64<S>>(simd, state)
        };
        self.levels[0] = root.expect("the node has settled before");
        self.starts += 1;
        let is_tallied = self.quotas.is_empty() || self.weigh();
        self.patience = if is_tallied { self.patience.clamp(2, PATIENCE) } else { 0 };
    }

    /// Fills `weights`. False if the fields do not fit in a word.
    fn weigh(&mut self) -> bool {
        self.weights = [0; _];
        let mut used = 0;
        for (bit, &(start, end)) in
            self.quota_spans[..self.levels[0].state.live.count_ones() as usize].iter().enumerate()
        {
            // Each of an item's options has a copy of its quota.
            let quotas = self.quotas[start as usize..end as usize].iter();
            for quota in quotas.filter(|quota| quota.options.trailing_zeros() as usize == bit) {
                let most =
                    if quota.strikes == 0 { quota.options.count_ones() } else { quota.count };
                let field = used;
                used += most.ilog2() + 1;
                if used > u64::BITS {
                    return false;
                }
                ones(quota.options).for_each(|bit| self.weights[bit] += 1 << field);
            }
        }
        true
    }
}

fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr((WIDTH - count) as u32)
}
