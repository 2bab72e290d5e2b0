//! Permutations that move every position.

use crate::families::arrangement::{Arrangement, permute, reverse_from};
use crate::families::prelude::*;
use crate::numbers::formulas::{exactly, product, series, surely_exceeds};

/// The permutations in which no element keeps its position, in lexicographic order by position.
///
/// An empty pool has one derangement and a pool of one has none. Equal elements are told apart by
/// position. A step takes constant time on average.
pub type Derangements<T> = OfPool<DerangementOrder, T>;

/// # `Derangements`
impl<T: Clone> Derangements<T> {
    /// The derangements of a pool.
    ///
    /// ```
    /// # use lazycomb::Derangements;
    /// assert!(Derangements::new(0..3).eq([[1, 2, 0], [2, 0, 1]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>) -> Self {
        let pool = read_pool(pool);
        of_pool(DerangementOrder { tree: Arrangement::new(pool.len()) }, pool)
    }
}

/// The path lists the positions taken so far.
#[derive(Clone)]
pub struct DerangementOrder {
    tree: Arrangement,
}

impl DerangementOrder {
    /// Whether `position` may go next: it moves, and does not leave the last place only itself.
    #[inline]
    fn allows(&self, position: usize) -> bool {
        let place = self.depth();
        position != place
            && !matches!(*self.tree.unused(), [other, last] if position == other && last == place + 1)
    }

    /// How many of the places from `depth` on still have their own position to avoid.
    fn bans(&self, depth: usize) -> usize {
        self.tree.digits[depth..].iter().filter(|&&position| position >= depth).count()
    }
}

pub(crate) fn is_derangement(path: &[usize]) -> bool {
    path.iter().enumerate().all(|(place, &position)| place != position)
}

/// The ways to fill `places` places, of which `bans` each forbid one digit; and the ways with one
/// place and one ban fewer.
fn ways(places: usize, bans: usize, max_bits: u64) -> Option<(Count, Count)> {
    // The count is at least a third of places!.
    if surely_exceeds((1..=places).map(|factor| (factor, 1)), max_bits) {
        return None;
    }
    let free = places - bans;
    let (mut ways, mut fewer) = (product(1..=free, u64::MAX / 2)?, Count::ZERO);
    for added in 0..bans {
        let more = ways.clone().times(free + added) + &fewer.times(added);
        (ways, fewer) = (more, ways);
    }
    Some((ways, fewer))
}

impl Tree for DerangementOrder {
    delegate!(path, bound, push, pop, is_solution, truncate);

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.tree.unused()[self.tree.unused_below(from)..]
            .iter()
            .copied()
            .find(|&position| self.allows(position))
    }
}

impl CountedTree for DerangementOrder {
    const FIXED_LEN: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.tree.digits.len()
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let places = self.longest() - depth;
        if depth == 0
            && places > 1000
            && !surely_exceeds((1..=places).map(|factor| (factor, 1)), max_bits)
        {
            // By inclusion and exclusion, which takes far fewer products of large numbers.
            return Some(series(Count::ONE, (1..=places).rev().map(|factor| (factor, 1)), true));
        }
        Some(ways(places, if depth == 0 { places } else { self.bans(depth) }, max_bits)?.0)
    }

    /// Carries the two counts of [`ways`] down the tree, so that each level takes a few operations.
    fn descend(&mut self, aim: &mut Aim<'_>) {
        let (places, bans) = (self.tree.unused().len(), self.bans(self.depth()));
        let (mut size, mut fewer) = exactly(|max_bits| ways(places, bans, max_bits));
        for place in self.depth()..self.longest() {
            // A position below this place leaves all the later bans, and one above lifts its own.
            let (low, not_high) =
                (self.tree.unused_below(place), self.tree.unused_below(place + 1));
            let high = self.tree.unused().len() - not_high;
            let share = |known: &Count, others, own: usize| {
                (size.clone() - &known.clone().times(others)).scaled(1, own.max(1))
            };
            let (per_low, per_high) = match low < not_high {
                true => (fewer.clone(), share(&fewer, low, high)),
                false => (share(&fewer, high, low), fewer),
            };
            let from = |position| {
                let passed = self.tree.unused_below(position);
                per_low.clone().times(low.saturating_sub(passed))
                    + &per_high.clone().times(high - passed.saturating_sub(not_high))
            };
            let position = aim.choose(place, 0, self.longest(), from);
            let lifted = per_high.clone().saturating_sub(&per_low);
            (size, fewer) = if position < place {
                (per_low, lifted)
            } else {
                let rest = per_low.saturating_sub(&lifted.times(not_high - 1));
                (per_high, rest.scaled(1, (high - 1).max(1)))
            };
            self.push(position);
        }
    }

    /// More than a third of all permutations will do.
    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let n = Some(self.longest()).filter(|&n| n != 1)?;
        core::iter::repeat_with(|| dice.arrange(n, n)).find(|path| is_derangement(path))
    }

    fn describe(&self) -> String {
        format!("derangements({})", self.longest())
    }

    /// Starts from the first or last permutation and exchanges neighbours, which avoids a search.
    fn rewind<const BACK: bool>(&mut self) -> bool {
        let n = self.longest();
        self.tree.place_extremes::<BACK>(n);
        for place in 0..n {
            if self.tree.digits[place] == place && n > 1 {
                self.tree.digits.swap(place, if place + 1 < n { place + 1 } else { place - 1 });
            }
        }
        n != 1
    }

    /// Takes the next permutation, and on a fixed point skips all that start the same way.
    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let digits = &mut self.tree.digits[..];
        while let Some(pivot) = permute::<BACK, _>(digits, pen) {
            let Some(fixed) = (pivot..digits.len()).find(|&place| digits[place] == place) else {
                return true;
            };
            reverse_from(digits, pen, fixed + 1);
        }
        false
    }

    /// Takes the least position that matches. A place that is left only its own position trades with
    /// the last place before it that has an equal element.
    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        let matches = |place, position: usize| find(place, position..position + 1).is_some();
        let mut row = Arrangement::new(self.longest());
        for place in 0..Some(len).filter(|&len| len == self.longest())? {
            if let Some(index) = row
                .unused()
                .iter()
                .position(|&position| position != place && matches(place, position))
            {
                row.place(index);
            } else {
                row.place(row.unused().iter().position(|&position| matches(place, position))?);
                row.digits.swap(place, (0..place).rfind(|&earlier| matches(earlier, place))?);
            }
        }
        Some(row.digits)
    }
}
