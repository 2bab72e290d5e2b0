//! The stage for a problem of any size: a slack for each item, and a trail of the options struck out.
//! Memory is linear in the model at any depth.

use super::model::{Demand, Member, Model};
use super::tightest::Tightest;
use super::trace::{Fork, Ledger, Remainder};
use alloc::{vec, vec::Vec};

/// Added to the slack of an item that is not open, which puts it above all the others.
const CLOSED: i32 = 1 << 30;

#[derive(Clone, Default)]
pub struct Sparse {
    is_live: Vec<bool>,
    live: usize,
    slacks: Vec<i32>,
    pub tightest: Tightest,
    open: usize,
    /// The options struck out since the root.
    trail: Stack,
    /// Items whose slack has reached 0.
    tight: Stack,
    /// For each list of members, a place before which none is live.
    skips: Vec<u32>,
    levels: Vec<Level>,
    /// An item that the latest dead node left short.
    culprit: u32,
}

/// A node. The options that it forks on are struck out once for all its children, so they stand in order
/// on the trail.
#[derive(Clone, Copy)]
struct Level {
    item: u32,
    /// The item's skip before the fork.
    skip: u32,
    /// The lengths of the two stacks before the fork.
    settled: Marks,
    /// Their lengths once what the children share is done.
    shared: Marks,
    taken: usize,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    trail: usize,
    tight: usize,
}

/// A stack that can be pushed to without a branch.
#[derive(Clone, Default)]
struct Stack {
    slots: Vec<u32>,
    len: usize,
}

impl Sparse {
    /// Stands at the root, where the `givens` are taken, unless that is dead.
    #[inline(always)]
    pub fn start(&mut self, ledger: &mut Ledger<'_>, givens: &[u32]) -> Option<Fork> {
        let (model, items) = (ledger.model, ledger.demands.len());
        let slack = |demand: &Demand| if demand.need > 0 { -demand.need } else { CLOSED };
        *self = Self {
            is_live: model.is_usable.clone(),
            slacks: ledger.demands.iter().map(slack).collect(),
            open: ledger.demands.iter().filter(|demand| demand.need > 0).count(),
            trail: Stack { slots: vec![0; model.rows.len() + 1], len: 0 },
            skips: vec![0; items + 1],
            tightest: Tightest::new(items),
            ..Self::default()
        };
        for &option in givens {
            self.is_live[option as usize].then(|| self.cover(ledger, option))?;
        }
        // Givens strike out most options, so it is the survivors that are counted.
        let (survivors, slacks, mut live) = (&mut *self.trail.slots, &mut *self.slacks, 0);
        for (option, &is_live) in self.is_live.iter().enumerate() {
            survivors[live] = option as u32;
            live += usize::from(is_live);
        }
        for &option in &survivors[..live] {
            model.rows.get(option).iter().for_each(|entry| slacks[entry.item as usize] += 1);
        }
        (self.live, self.trail.len) = (live, 0);
        let (mut slots, mut len) = (vec![0; 2 * items + 1], 0);
        for (item, &slack) in self.slacks.iter().enumerate() {
            slots[len] = item as u32;
            len += usize::from(slack <= 0);
        }
        self.tight = Stack { slots, len };
        self.settle(ledger, 0, 0)
    }

    /// Moves to a child, unless it is dead.
    #[inline(always)]
    pub fn enter(&mut self, ledger: &mut Ledger<'_>, digit: usize) -> Option<Fork> {
        let level = self.share(ledger, digit);
        let option = self.trail.slots[level.settled.trail + digit];
        let is_alive = self.take(ledger, option);
        let fork = if is_alive {
            self.settle(ledger, level.settled.tight, level.shared.tight)
        } else {
            None
        };
        if fork.is_none() {
            let mut tight = self.tight.slots[level.settled.tight..self.tight.len].iter();
            self.culprit =
                *tight.find(|&&item| self.slacks[item as usize] < 0).unwrap_or(&level.item);
            self.undo(ledger, level.shared, level.taken);
        }
        fork
    }

    /// Moves to the parent.
    pub fn leave(&mut self, ledger: &mut Ledger<'_>) {
        let left = self.levels.pop().expect("a node has been entered");
        self.skips[left.item as usize] = left.skip;
        let parent = self.levels[self.levels.len() - 1];
        self.undo(ledger, parent.shared, parent.taken);
    }

    /// What remained at the current node before it forked.
    pub fn remainder(&mut self, ledger: &mut Ledger<'_>, remainder: &mut Remainder) {
        self.unshare(ledger);
        remainder
            .options
            .extend((0..).zip(&self.is_live).filter(|pair| *pair.1).map(|pair| pair.0));
        let is_open = |&item: &u32| ledger.demands[item as usize].need > 0;
        match &*self.tightest.order {
            [] => remainder.items.extend((0..ledger.demands.len() as u32).filter(is_open)),
            order => remainder.items.extend(order.iter().copied().filter(is_open)),
        }
    }

    pub fn culprit(&self) -> u32 {
        self.culprit
    }

    /// The item that the current node forks on.
    pub fn fork_item(&self) -> u32 {
        self.levels[self.levels.len() - 1].item
    }

    /// At the root, whose open items these are: makes the earlier ones win ties.
    pub fn prefer(&mut self, ledger: &mut Ledger<'_>, order: &[u32]) {
        self.unshare(ledger);
        self.tightest.order = order.to_vec();
        self.levels.clear();
        self.settle(ledger, 0, 0);
    }

    /// Strikes out the fork's options up to this child's, or all of them if they exclude each other.
    #[inline(always)]
    fn share(&mut self, ledger: &mut Ledger<'_>, digit: usize) -> Level {
        let top = self.levels.len() - 1;
        let Level { item, settled, .. } = self.levels[top];
        let is_exclusive = ledger.demands.get(item as usize).is_some_and(|demand| demand.room == 1);
        let end = if is_exclusive { usize::MAX } else { settled.trail + digit + 1 };
        if self.trail.len > end {
            self.unshare(ledger);
        }
        let (from, skip) = (self.trail.len, &mut self.skips[item as usize]);
        let mut members = ledger.model.members.get(item)[*skip as usize..].iter();
        while self.trail.len < end
            && let Some(member) = members.next()
        {
            *skip += 1;
            self.trail.slots[self.trail.len] = member.option;
            self.trail.len +=
                usize::from(core::mem::take(&mut self.is_live[member.option as usize]));
        }
        self.discount(ledger.model, from);
        self.levels[top].shared = self.marks();
        self.levels[top]
    }

    fn unshare(&mut self, ledger: &mut Ledger<'_>) {
        let level = self.levels[self.levels.len() - 1];
        self.undo(ledger, level.settled, level.taken);
        self.skips[level.item as usize] = level.skip;
    }

    /// Takes what the tight items from `from` on force, and forks. Those before `kept` stay.
    #[inline(always)]
    fn settle(&mut self, ledger: &mut Ledger<'_>, from: usize, kept: usize) -> Option<Fork> {
        let mut next = from;
        while next < self.tight.len {
            let item = self.tight.slots[next];
            next += 1;
            if self.slacks[item as usize] == 0 {
                for member in ledger.model.members.get(item) {
                    if self.is_live[member.option as usize] {
                        self.take(ledger, member.option).then_some(())?;
                        if ledger.demands[item as usize].need == 0 {
                            break;
                        }
                    }
                }
            } else if self.slacks[item as usize] < 0 {
                return None;
            }
        }
        self.tight.len = kept;
        let (item, children) = if self.open == 0 {
            (ledger.model.extras(), self.live as u32)
        } else {
            let item = self.tightest.find(&self.slacks);
            (item as u32, self.slacks[item] as u32 + 1)
        };
        let (marks, skip) = (self.marks(), self.skips[item as usize]);
        let taken = ledger.taken.len();
        self.levels.push(Level { item, skip, settled: marks, shared: marks, taken });
        Some(Fork { children, open: self.open, live: self.live })
    }

    /// Takes an option. False if that leaves an item short.
    #[inline(always)]
    fn take(&mut self, ledger: &mut Ledger<'_>, option: u32) -> bool {
        let from = self.trail.len;
        self.cover(ledger, option);
        self.discount(ledger.model, from)
    }

    /// Meets the demands of an option's items, and strikes out it and its rivals.
    #[inline(always)]
    fn cover(&mut self, ledger: &mut Ledger<'_>, option: u32) {
        ledger.taken.push(option);
        // The slack of a closed item whose only live option is this one.
        let alone = if self.is_live[option as usize] { CLOSED + 1 } else { i32::MAX };
        let (is_live, trail, mut len) =
            (&mut *self.is_live, &mut *self.trail.slots, self.trail.len);
        let mut strike = |option: u32, is_rival: bool| {
            let is_live = &mut is_live[option as usize];
            trail[len] = option;
            len += usize::from(*is_live & is_rival);
            *is_live &= !is_rival;
        };
        strike(option, true);
        for &entry in ledger.model.rows.get(option) {
            let item = entry.item as usize;
            let demand = &mut ledger.demands[item];
            demand.change(-1);
            self.slacks[item] += relief(*demand);
            self.open -= usize::from(demand.need == 0);
            if demand.room == 0 && self.slacks[item] != alone {
                let members = &ledger.model.members.get(entry.item)[self.skips[item] as usize..];
                if entry.is_colored() {
                    members
                        .iter()
                        .for_each(|rival| strike(rival.option, rival.column != entry.column));
                } else {
                    members.iter().for_each(|&Member { option, .. }| strike(option, true));
                }
            }
        }
        self.trail.len = len;
    }

    /// Lowers the slacks for the options on the trail from `from` on. False if one falls below 0.
    #[inline(always)]
    fn discount(&mut self, model: &Model, from: usize) -> bool {
        // No slack reaches 0 twice in one call.
        let room = self.tight.len + self.slacks.len() + 1;
        if self.tight.slots.len() < room {
            self.tight.slots.resize(2 * room, 0);
        }
        let struck = &self.trail.slots[from..self.trail.len];
        let (slacks, tight) = (&mut *self.slacks, &mut *self.tight.slots);
        let (mut len, mut signs) = (self.tight.len, 0);
        for &option in struck {
            for entry in model.rows.get(option) {
                let slack = &mut slacks[entry.item as usize];
                *slack -= 1;
                tight[len] = entry.item;
                len += usize::from(*slack == 0);
                signs |= *slack;
            }
        }
        if self.tightest.has_floors() {
            let entries = struck.iter().flat_map(|&option| model.rows.get(option));
            entries.for_each(|entry| self.tightest.note_fall(slacks, entry.item));
        }
        self.tight.len = len;
        self.live -= struck.len();
        signs >= 0
    }

    fn undo(&mut self, ledger: &mut Ledger<'_>, marks: Marks, taken: usize) {
        let (slacks, rows) = (&mut *self.slacks, &ledger.model.rows);
        for &option in &self.trail.slots[marks.trail..self.trail.len] {
            self.is_live[option as usize] = true;
            rows.get(option).iter().for_each(|entry| slacks[entry.item as usize] += 1);
        }
        self.live += self.trail.len - marks.trail;
        (self.trail.len, self.tight.len) = (marks.trail, marks.tight);
        for &option in &ledger.taken[taken..] {
            for &entry in rows.get(option) {
                let demand = &mut ledger.demands[entry.item as usize];
                slacks[entry.item as usize] -= relief(*demand);
                self.open += usize::from(demand.need == 0);
                demand.change(1);
                self.tightest.note_fall(slacks, entry.item);
            }
        }
        ledger.taken.truncate(taken);
    }

    fn marks(&self) -> Marks {
        Marks { trail: self.trail.len, tight: self.tight.len }
    }
}

/// What an item's slack gains from the option that leaves it with this demand.
#[inline(always)]
fn relief(demand: Demand) -> i32 {
    i32::from(demand.need >= 0) + i32::from(demand.need == 0) * CLOSED
}
