//! A walk's position as the numbers of a checkpoint. `docs/checkpoints.md` lays them out.

use super::Searchable;
use super::share::Share;
use super::walk::{Phase, Walk};
use crate::numbers::Count;
use alloc::vec::Vec;

const WAITING: u64 = 0;
const PROBING: u64 = 1;
const WALKING: u64 = 2;
const DONE: u64 = 3;

impl<T: Searchable> Walk<T> {
    pub(super) fn save_position(&self) -> Vec<Count> {
        let (phase, budget, next) = match &self.phase {
            Phase::Waiting(start) => (WAITING, 0, start.clone()),
            Phase::Probing(budget) => (PROBING, *budget, self.position()),
            Phase::Walking => (WALKING, 0, self.position()),
            Phase::Done => (DONE, 0, Vec::new()),
            Phase::Failed => panic!("a panic ended this search, so it has no position to store"),
        };
        let Share { start, end, shards, trunk } = &self.share;
        let witness = if phase == DONE { 0 } else { self.tree.witness() };
        let header = [phase, self.attempt, budget, witness.into(), end.is_some().into()];
        let shards = shards.iter().flat_map(|&(index, parts)| [index, parts]).collect();
        let lists = [next, end.clone().unwrap_or_default(), shards, trunk.clone(), start.clone()];
        let lists = lists.into_iter().flat_map(|list| [list.len()].into_iter().chain(list));
        header.into_iter().map(Count::from).chain(lists.map(Count::from)).collect()
    }

    pub(super) fn load_position(&mut self, numbers: &[Count]) -> Option<()> {
        // Format 1 says no more of a search that is over.
        if numbers == [DONE.into()] {
            self.phase = Phase::Done;
            return Some(());
        }
        let (header, mut lists) = numbers.split_first_chunk::<5>()?;
        let [phase, attempt, budget, witness, has_end] = header.each_ref().map(Count::to::<u64>);
        let (phase, attempt) = (phase?, attempt?);
        let mut list = || take_list(&mut lists);
        let [next, end, shards, trunk] = [list()?, list()?, list()?, list()?];
        let start = match lists {
            // Format 1 has no start, so all that can be checked is that the position is not before ours.
            [] => (next >= self.share.start).then(|| self.share.start.clone())?,
            _ => take_list(&mut lists).filter(|_| lists.is_empty())?,
        };
        let shards = shards.chunks(2).map(|shard| match *shard {
            [index, parts] if index < parts => Some((index, parts)),
            _ => None,
        });
        let end = (has_end? == 1).then_some(end);
        let share = Share { start, end, shards: shards.collect::<Option<_>>()?, trunk };
        self.share = self.share.holds(&share).then_some(share)?;
        if phase == DONE {
            (self.phase, self.attempt) = (Phase::Done, attempt);
            return Some(());
        }

        self.tree.truncate(0);
        self.marks.clear();
        (self.attempt, self.next) = (attempt, 0);
        match phase {
            WAITING => self.phase = Phase::Waiting(next),
            PROBING => {
                self.tree.begin(attempt)?;
                self.phase = Phase::Probing(budget?);
                self.replay(&next);
            }
            WALKING if !next.is_empty() => {
                self.phase = Phase::Waiting(next);
                self.start();
            }
            _ => return None,
        }
        (witness? == u64::from(self.tree.witness())).then_some(())
    }
}

/// Takes a length, and then that many numbers.
fn take_list(numbers: &mut &[Count]) -> Option<Vec<usize>> {
    let len = numbers.split_off_first()?.to()?;
    numbers.split_off(..len)?.iter().map(Count::to).collect()
}
