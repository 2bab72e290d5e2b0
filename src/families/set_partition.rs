//! One partition of a set: the item, and how it is drawn.

use crate::counted::form::{Drawing, Form, Pen, Readable};
use crate::counted::order::{Order, follow};
use crate::solution::{Solution, room_to_grow};
use alloc::{vec, vec::Vec};
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use hashbrown::HashSet;

/// A pool divided into blocks. Like a [`Solution`], it shares its stream's buffers.
///
/// ```
/// # use lazycomb::SetPartitions;
/// let partition = SetPartitions::new(1..=3).nth(2).unwrap();
/// assert!(partition.blocks().eq([&[1, 3][..], &[2]]));
/// assert_eq!(format!("{partition:?}"), "[[1, 3], [2]]");
/// ```
#[derive(Clone)]
pub struct SetPartition<T>(
    /// A vector per block, so that moving an element moves no other. Spare ones at the end are empty.
    Solution<Vec<T>>,
);

impl<T> SetPartition<T> {
    /// The blocks, in the order of their first elements. Each keeps the pool's order.
    #[inline]
    pub fn blocks(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        let used = self.0.iter().take_while(|block| !block.is_empty()).count();
        self.0[..used].iter().map(Vec::as_slice)
    }
}

impl<T: fmt::Debug> fmt::Debug for SetPartition<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.blocks()).finish()
    }
}

impl<T: PartialEq> PartialEq for SetPartition<T> {
    fn eq(&self, other: &Self) -> bool {
        self.blocks().eq(other.blocks())
    }
}

impl<T: Eq> Eq for SetPartition<T> {}

impl<T: PartialOrd> PartialOrd for SetPartition<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.blocks().partial_cmp(other.blocks())
    }
}

impl<T: Ord> Ord for SetPartition<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.blocks().cmp(other.blocks())
    }
}

impl<T: Hash> Hash for SetPartition<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0[..self.blocks().len()].hash(state);
    }
}

#[cfg(feature = "serde")]
impl<T: serde::Serialize> serde::Serialize for SetPartition<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.blocks())
    }
}

/// Items are partitions of this pool. The digit at each place is the block of that element.
#[derive(Clone)]
pub struct Blocks<T>(pub Vec<T>);

pub struct BlockPen<'a, T> {
    pool: &'a [T],
    canvas: &'a mut SetPartition<T>,
    all_drawn: bool,
}

impl<T> BlockPen<'_, T> {
    #[inline]
    fn blocks(&mut self) -> &mut [Vec<T>] {
        self.canvas.0.0.edit().unwrap_or_default()
    }
}

impl<T: Clone> Pen for BlockPen<'_, T> {
    #[inline]
    fn set(&mut self, place: usize, block: usize) {
        let element = &self.pool[place];
        match self.blocks().get_mut(block) {
            Some(block) => block.push(element.clone()),
            None => self.all_drawn = false,
        }
    }

    #[inline]
    fn erase(&mut self, block: usize) {
        self.blocks().get_mut(block).and_then(Vec::pop);
    }

    #[inline]
    fn replace(&mut self, _place: usize, old: usize, new: usize) {
        let blocks = self.blocks();
        let element = blocks[old].pop().expect("the last element is in its block");
        blocks[new].push(element);
    }
}

impl<T: Clone> Drawing for BlockPen<'_, T> {
    type View = SetPartition<T>;

    fn clear(&mut self) {
        self.blocks().iter_mut().for_each(Vec::clear);
    }

    #[inline]
    fn fits(&self, _len: usize) -> bool {
        self.all_drawn
    }

    #[inline]
    fn has_room(&self, len: usize) -> bool {
        len <= self.canvas.0.len()
    }

    #[inline]
    fn view(&self, _len: usize) -> &SetPartition<T> {
        self.canvas
    }
}

impl<T: Clone> Form for Blocks<T> {
    type Item = SetPartition<T>;
    type View = SetPartition<T>;
    type Canvas = SetPartition<T>;
    type Pen<'a>
        = BlockPen<'a, T>
    where
        T: 'a;

    fn draw(&self, digits: &[usize], longest: usize) -> SetPartition<T> {
        let used = digits.iter().max().map_or(0, |last| last + 1);
        let block = |index| Vec::with_capacity(room_to_grow(0, longest.saturating_sub(index)));
        let mut canvas = SetPartition(Solution::from_fn(room_to_grow(used, longest), block));
        let mut pen = BlockPen { pool: &self.0, canvas: &mut canvas, all_drawn: true };
        digits.iter().enumerate().for_each(|(place, &block)| pen.set(place, block));
        canvas
    }

    #[inline]
    fn pen<'a>(&'a self, canvas: &'a mut SetPartition<T>) -> Option<BlockPen<'a, T>> {
        canvas.0.0.edit().is_some().then_some(BlockPen { pool: &self.0, canvas, all_drawn: true })
    }

    #[inline]
    fn view(canvas: &SetPartition<T>) -> &SetPartition<T> {
        canvas
    }

    #[inline]
    fn item(canvas: &mut SetPartition<T>) -> SetPartition<T> {
        SetPartition(canvas.0.share())
    }
}

impl<O: Order, T: Clone + PartialEq> Readable<O> for Blocks<T> {
    /// Deals the pool to the blocks. With equal elements that takes a search, lowest block first.
    fn read(&self, order: &O, partition: &SetPartition<T>) -> Option<Vec<usize>> {
        let blocks: Vec<&[T]> = partition.blocks().collect();
        if blocks.iter().map(|block| block.len()).sum::<usize>() != self.0.len() {
            return None;
        }
        let (mut path, mut dealt, mut from) = (Vec::new(), vec![0; blocks.len()], 0);
        let mut dead_ends = HashSet::new();
        while let Some(element) = self.0.get(path.len()) {
            let mut open =
                (from..blocks.len()).take_while(|&block| block == 0 || dealt[block - 1] > 0);
            match open.find(|&block| blocks[block].get(dealt[block]) == Some(element)) {
                Some(block) if !dead_ends.contains(&dealt) => {
                    dealt[block] += 1;
                    path.push(block);
                    from = 0;
                }
                _ => {
                    dead_ends.insert(dealt.clone());
                    let block = path.pop()?;
                    dealt[block] -= 1;
                    from = block + 1;
                }
            }
        }
        follow(order.clone(), &path, 0, |_, _| false)
    }
}
