//! What remains at a node, as a key under which to remember its subtree.

use super::Cursor;
use crate::cover::model::Demand;
use crate::cover::trace::change_demands;
use alloc::vec::Vec;

impl Cursor {
    /// How many options are live.
    pub fn live(&self) -> usize {
        match &self.tiny {
            Some(tiny) if self.is_tiny => tiny.live_count(self.depth()),
            _ => self.visits.last().map_or(0, |visit| visit.live),
        }
    }

    /// About how many nodes could be tried in the time that `write_key` takes.
    pub fn key_cost(&self) -> usize {
        let (model, is_sparse) = (&self.model, !self.is_tiny && self.dense_roots.is_empty());
        let per_option = if model.has_multiplicities { 2 + model.row_len } else { 2 };
        4 + self.live() * per_option / 32 + if is_sparse { model.rows.len() / 128 } else { 0 }
    }

    /// Appends numbers that are equal for two live nodes only if their subtrees are.
    ///
    /// The live options tell which items are open, and all that colours have ruled out. So only
    /// the demands of their items with multiplicities need adding.
    pub fn write_key(&mut self, key: &mut Vec<u32>) {
        self.list_remainder();
        let (model, options) = (&*self.model, &self.remainder.options);
        let chunks = options.chunk_by(|a, b| a / 32 == b / 32);
        key.extend(chunks.flat_map(|chunk| {
            [chunk[0] / 32, chunk.iter().fold(0, |bits, option| bits | 1 << (option % 32))]
        }));
        if model.has_multiplicities {
            let uncounted =
                &self.trace.taken[self.trace.nodes[self.visits.len() - 1].taken as usize..];
            change_demands(model, &mut self.demands, uncounted, -1);
            key.push(u32::MAX);
            self.is_keyed.resize(self.demands.len(), false);
            let items = &mut self.remainder.items;
            items.clear();
            for entry in options.iter().flat_map(|&option| model.rows.get(option)) {
                let item = entry.item as usize;
                if model.demands[item].room > 1
                    && !core::mem::replace(&mut self.is_keyed[item], true)
                {
                    let Demand { need, room } = self.demands[item];
                    key.extend([need.max(0) as u32, room.min(options.len() as i32) as u32]);
                    items.push(entry.item);
                }
            }
            items.iter().for_each(|&item| self.is_keyed[item as usize] = false);
            change_demands(model, &mut self.demands, uncounted, 1);
        }
    }
}
