//! Finds the item that a node of the sparse stage forks on.

use alloc::{vec, vec::Vec};

/// How many items share a floor.
const GROUP: usize = if cfg!(test) { 2 } else { 512 };
/// With no more groups than this, scanning every slack costs less than keeping floors.
const FEW_GROUPS: usize = if cfg!(test) { 2 } else { 16 };

#[derive(Clone, Default)]
pub struct Tightest {
    /// The root's open items, in the order that breaks ties, unless that is the order of their indices.
    pub order: Vec<u32>,
    /// At most the least slack of each group of items, so that a large model need not scan them all.
    floors: Vec<i32>,
}

impl Tightest {
    pub fn new(items: usize) -> Self {
        let groups = if items > FEW_GROUPS * GROUP { items.div_ceil(GROUP) } else { 0 };
        Self { order: Vec::new(), floors: vec![0; groups] }
    }

    /// Whether it needs to hear of the slacks that fall.
    pub fn has_floors(&self) -> bool {
        !self.floors.is_empty()
    }

    #[inline(always)]
    pub fn note_fall(&mut self, slacks: &[i32], item: u32) {
        if let Some(floor) = self.floors.get_mut(item as usize / GROUP) {
            *floor = slacks[item as usize].min(*floor);
        }
    }

    /// The first item of least slack, at a settled node.
    #[inline(always)]
    pub fn find(&mut self, slacks: &[i32]) -> usize {
        if !self.order.is_empty() {
            let order = self.order.iter().map(|&item| item as usize);
            // There is nearly always one with the least slack that a settled node can have.
            let first = order.clone().find(|&item| slacks[item] == 1);
            return first.or_else(|| order.min_by_key(|&item| slacks[item])).unwrap_or(0);
        } else if !self.has_floors() {
            return first_least(slacks);
        }
        loop {
            let group = first_least(&self.floors);
            let slacks = &slacks[group * GROUP..];
            let place = first_least(&slacks[..slacks.len().min(GROUP)]);
            if core::mem::replace(&mut self.floors[group], slacks[place]) == slacks[place] {
                return group * GROUP + place;
            }
        }
    }
}

/// In two passes, each of which the compiler turns into vector code.
#[inline(always)]
fn first_least(values: &[i32]) -> usize {
    let mut least = i32::MAX;
    for &value in values {
        least = least.min(value);
    }
    let mut place = 0;
    for chunk in values.as_chunks::<16>().0 {
        if chunk.iter().fold(false, |found, &value| found | (value == least)) {
            break;
        }
        place += chunk.len();
    }
    place + values[place..].iter().take_while(|&&value| value != least).count()
}
