//! When to start a narrower stage.

use super::{Cursor, size_class};
use crate::cover::dense::{Dense, blocks_for};
use crate::cover::tiny::{self, Tiny};
use crate::cover::trace::{Fork, Ledger};
use alloc::boxed::Box;
use fearless_simd::dispatch;

/// The most bits in a dense column, and the most blocks in a dense stage.
const WIDEST: usize = 1 << 16;
const MOST_BLOCKS: usize = 1 << 18;

impl Cursor {
    /// Starts a narrower stage at the current node, if it is likely to save more than it costs.
    pub(super) fn narrow(&mut self, Fork { children, open, live }: Fork) {
        let nodes = u64::from(children.max(self.subtrees[size_class(live)] / 16));
        let (row_len, blocks) = (self.model.row_len, blocks_for(live));
        // In rough cycles.
        let cost = (400 + 8 * live * row_len) as u64;
        let pays = |saving: usize| 100 * nodes * saving as u64 >= self.reluctance * cost;
        if live <= tiny::WIDTH && open <= tiny::WIDTH && pays(150) {
            return self.start_tiny();
        }
        let is_worth_it = match self.dense[..self.dense_roots.len()].last() {
            Some(dense) => {
                let spared = dense.blocks() - blocks;
                spared >= blocks && pays(2 * spared * (open + row_len))
            }
            None => self.suits_dense(open, live) && pays(live * row_len),
        };
        if is_worth_it {
            self.start_dense();
        }
    }

    /// Whether columns would be faster than the sparse stage, and fit in a fixed memory.
    fn suits_dense(&self, open: usize, live: usize) -> bool {
        let (model, blocks) = (&self.model, blocks_for(live));
        let members_per_row = model.row_len * (model.rows.values().len() / model.demands.len());
        let levels = if model.has_multiplicities { live } else { live.min(open) };
        live <= WIDEST
            && (open <= 128 || open <= 1024 && 8 * open * blocks <= members_per_row)
            && (model.columns + levels).saturating_mul(blocks) <= MOST_BLOCKS
    }

    fn start_dense(&mut self) {
        self.list_remainder();
        let stage = self.dense_roots.len();
        self.dense_roots.push(self.depth());
        if stage == self.dense.len() {
            self.dense.push(Dense::default());
        }
        let (model, demands) = (&*self.model, &mut *self.demands);
        let ledger = &mut Ledger { model, demands, taken: &mut self.trace.taken };
        self.dense[stage].start(ledger, &self.remainder);
    }

    fn start_tiny(&mut self) {
        self.list_remainder();
        let (model, depth) = (&*self.model, self.trace.path.len());
        let tiny = self.tiny.get_or_insert_with(|| Box::new(Tiny::new(model)));
        dispatch!(self.instructions, simd => tiny.start(simd, model, &self.demands, &self.remainder, depth));
        self.is_tiny = true;
    }
}
