//! A model as the search reads it: numbers in flat arrays.

use crate::limits::MAX_COVER_OPTIONS;
use crate::stream::checkpoint::digest;
use alloc::{boxed::Box, vec, vec::Vec};
use hashbrown::HashMap;
use once_cell::race::OnceBox;

/// Many lists, end to end.
#[derive(Clone)]
pub struct Lists<T> {
    values: Vec<T>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { values: Vec::new(), starts: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &[T] {
        let index = index as usize;
        let end = self.starts[index + 1];
        &self.values[self.starts[index] as usize..end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    /// Adds to the unfinished list.
    pub fn push(&mut self, value: T) {
        self.values.push(value);
    }

    pub fn finish(&mut self) {
        self.starts.push(self.values.len() as u32);
    }

    pub fn discard_unfinished(&mut self) {
        self.values.truncate(self.starts[self.len()] as usize);
    }
}

/// How many more options an item must have, and may have. Each that covers it takes 1 from both.
/// When `room` reaches 0, the options that cannot share the item are no longer live.
#[derive(Clone, Copy)]
pub struct Demand {
    pub need: i32,
    pub room: i32,
}

impl Demand {
    pub fn new(least: usize, most: usize) -> Self {
        let [need, room] = [least, most].map(|times| times.min(MAX_COVER_OPTIONS + 1) as i32);
        Self { need, room }
    }

    #[inline(always)]
    pub fn change(&mut self, by: i32) {
        self.need += by;
        self.room += by;
    }
}

/// One item of an option.
#[derive(Clone, Copy)]
pub struct RowEntry {
    pub item: u32,
    /// The item again, or with a colour a number past the items that stands for the two together.
    pub column: u32,
}

impl RowEntry {
    #[inline(always)]
    pub fn is_colored(self) -> bool {
        self.column != self.item
    }
}

/// One option of an item.
#[derive(Clone, Copy, Default)]
pub struct Member {
    pub option: u32,
    /// As in its [`RowEntry`].
    pub column: u32,
}

pub struct Model {
    /// By item, before any option is taken.
    pub demands: Vec<Demand>,
    /// By option. One that can be in no solution has none.
    pub rows: Lists<RowEntry>,
    /// By item, ascending. One more list has the options that can be live when no item is open.
    pub members: Lists<Member>,
    /// By option: whether it has a row.
    pub is_usable: Vec<bool>,
    /// The length of an average row, rounded up.
    pub row_len: usize,
    pub columns: usize,
    /// Whether several options can cover an item without a colour.
    pub has_multiplicities: bool,
    fingerprint: OnceBox<u32>,
}

impl Model {
    pub fn new(demands: Vec<Demand>, options: &Lists<(u32, Option<u32>)>) -> Self {
        let (mut rows, mut colored) = (Lists::default(), HashMap::new());
        rows.values.reserve_exact(options.values.len());
        for option in options.iter() {
            if option.iter().all(|&(item, _)| demands[item as usize].room > 0) {
                rows.values.extend(option.iter().map(|&(item, color)| {
                    let fresh = (demands.len() + colored.len()) as u32;
                    let column =
                        color.map_or(item, |color| *colored.entry((item, color)).or_insert(fresh));
                    RowEntry { item, column }
                }));
            }
            rows.finish();
        }
        Self {
            members: members(&demands, &rows),
            is_usable: rows.iter().map(|row| !row.is_empty()).collect(),
            row_len: rows.values.len().div_ceil(rows.len().max(1)),
            columns: demands.len() + colored.len(),
            has_multiplicities: demands.iter().any(|demand| demand.room > 1),
            fingerprint: OnceBox::new(),
            demands,
            rows,
        }
    }

    /// The index in `members` of the list that a solution forks on.
    pub fn extras(&self) -> u32 {
        self.demands.len() as u32
    }

    /// Tells models apart. Checkpoints store it.
    pub fn fingerprint(&self) -> u32 {
        *self.fingerprint.get_or_init(|| {
            let demands = self.demands.iter().flat_map(|demand| [demand.need, demand.room]);
            let entries = self.rows.values.iter().flat_map(|entry| [entry.item, entry.column]);
            let rows = self.rows.starts.iter().copied().chain(entries);
            Box::new(digest(demands.map(|times| times as usize).chain(rows.map(|n| n as usize))))
        })
    }
}

/// Transposes the rows.
fn members(demands: &[Demand], rows: &Lists<RowEntry>) -> Lists<Member> {
    // Each list's start is kept one place late, where filling the list moves it on to the next start.
    let mut starts = vec![0; demands.len() + 2];
    rows.values.iter().for_each(|entry| starts[entry.item as usize + 2] += 1);
    (1..starts.len()).for_each(|item| starts[item] += starts[item - 1]);
    let (mut values, mut extras) = (vec![Member::default(); rows.values.len()], Vec::new());
    for (row, option) in rows.iter().zip(0..) {
        for &RowEntry { item, column } in row {
            let next = &mut starts[item as usize + 1];
            values[*next as usize] = Member { option, column };
            *next += 1;
        }
        let has_spare_room = |entry: &RowEntry| {
            let Demand { need, room } = demands[entry.item as usize];
            need < room
        };
        if !row.is_empty() && row.iter().all(has_spare_room) {
            extras.push(Member { option, column: 0 });
        }
    }
    values.extend(extras);
    starts[demands.len() + 1] = values.len() as u32;
    Lists { values, starts }
}
