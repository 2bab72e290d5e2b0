//! Tuples and Cartesian products.

use crate::counted::tree::run_within;
use crate::families::prelude::*;
use crate::limits::append_pool;
use crate::numbers::formulas::product;

/// Sequences with a free choice at each place, in odometer order: the last place turns fastest.
///
/// No places give one empty tuple, and a place with an empty pool gives none. Equal elements are
/// told apart by position. A step takes constant time on average.
pub type Tuples<T> = OfPool<TupleOrder, T>;

/// The stream of [`Tuples::arrays`].
pub type ArrayTuples<T, const K: usize> = OfArrays<TupleOrder, T, K>;

/// # `Tuples`
impl<T: Clone> Tuples<T> {
    /// The sequences of `len` elements of one pool.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// assert!(Tuples::new(0..2, 2).eq([[0, 0], [0, 1], [1, 0], [1, 1]]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn new(pool: impl IntoIterator<Item = T>, len: usize) -> Self {
        let pool = read_pool(pool);
        of_pool(TupleOrder::uniform(pool.len(), len), pool)
    }

    /// The sequences with one element of each pool; `multi_cartesian_product` in itertools.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// let words: Vec<String> = Tuples::product(["bc", "a", "rt"].map(str::chars)).map(String::from_iter).collect();
    /// assert_eq!(words, ["bar", "bat", "car", "cat"]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn product(pools: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Self {
        let (pools, mut elements, mut wheels) = (pools.into_iter(), Vec::new(), Vec::new());
        within("the number of pools", pools.size_hint().0, MAX_LEN);
        for pool in pools {
            let start = elements.len();
            append_pool(&mut elements, pool);
            wheels.push(start..elements.len());
            within("the number of pools", wheels.len(), MAX_LEN);
        }
        of_pool(TupleOrder::new(elements.len(), wheels), elements)
    }

    /// The tuples of [`new`](Self::new), as arrays.
    ///
    /// ```
    /// # use lazycomb::Tuples;
    /// assert_eq!(Tuples::arrays(1..=6).filter(|[a, b]| a + b == 7).count(), 6);
    /// ```
    #[inline]
    #[track_caller]
    pub fn arrays<const K: usize>(pool: impl IntoIterator<Item = T>) -> ArrayTuples<T, K> {
        let pool = read_pool(pool);
        of_arrays(TupleOrder::uniform(pool.len(), K), pool)
    }
}

/// The path gives each place's position in all the pools laid end to end.
#[derive(Clone)]
pub struct TupleOrder {
    /// The size of all the pools together.
    pub(super) n: usize,
    /// The positions that each place turns through.
    pub(crate) wheels: Vec<Range<usize>>,
    path: Vec<usize>,
}

impl TupleOrder {
    #[inline]
    fn new(n: usize, mut wheels: Vec<Range<usize>>) -> Self {
        // An empty wheel would be a dead end, so it stands for them all.
        if let Some(empty) = wheels.iter().position(Range::is_empty) {
            wheels.swap(0, empty);
            wheels.truncate(1);
        }
        Self { n, path: Vec::with_capacity(wheels.len()), wheels }
    }

    #[inline]
    #[track_caller]
    pub(super) fn uniform(n: usize, len: usize) -> Self {
        Self::new(n, vec![0..n; if n == 0 { len.min(1) } else { within("len", len, MAX_LEN) }])
    }
}

impl Tree for TupleOrder {
    plain_path!();

    fn bound(&self, depth: usize) -> usize {
        self.wheels.get(depth).map_or(0, |wheel| wheel.end)
    }

    fn fan_out(&self, depth: usize) -> usize {
        self.wheels[depth].len()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        let wheel = self.wheels.get(self.depth())?;
        (from.max(wheel.start)..wheel.end).next()
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.wheels.len()
    }
}

impl CountedTree for TupleOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.wheels.len()
    }

    #[inline]
    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        product(self.wheels[depth..].iter().map(Range::len), max_bits)
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let depth = self.depth();
        self.path.resize(self.wheels.len(), 0);
        let (wheels, code) = (&self.wheels[depth..], &mut self.path[depth..]);
        if let Some(path) = aim.path {
            (0..code.len())
                .for_each(|place| code[place] = path[depth + place] - wheels[place].start);
        }
        aim.mixed_radix(code, |place| wheels[place].len());
        code.iter_mut().zip(wheels).for_each(|(digit, wheel)| *digit += wheel.start);
    }

    #[inline]
    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        if self.wheels.first().is_some_and(Range::is_empty) {
            return None;
        }
        let (mut path, (pairs, odd)) =
            (Vec::with_capacity(self.wheels.len()), self.wheels.as_chunks());
        for [first, second] in pairs {
            let offsets = dice.roll([first.len(), second.len()]);
            path.extend([first.start + offsets[0], second.start + offsets[1]]);
        }
        path.extend(odd.iter().map(|wheel| wheel.start + dice.below(wheel.len())));
        Some(path)
    }

    fn descent_cost(&self, bits: u64) -> u64 {
        descent_cost(self.longest(), bits / 64 + 1, 16 + bits / 32)
    }

    fn describe(&self) -> String {
        let ends = digest(self.wheels.iter().map(|wheel| wheel.end));
        format!("tuples({}, pools {ends:08x})", self.wheels.len())
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let wheels = &self.wheels[..self.path.len()];
        for (place, (digit, wheel)) in self.path.iter_mut().zip(wheels).enumerate().rev() {
            let turns = if BACK { *digit > wheel.start } else { *digit + 1 < wheel.end };
            *digit = match (turns, BACK) {
                (true, false) => *digit + 1,
                (true, true) => *digit - 1,
                (false, false) => wheel.start,
                (false, true) => wheel.end - 1,
            };
            pen.set(place, *digit);
            if turns {
                return true;
            }
        }
        false
    }

    #[inline]
    fn take_run<const BACK: bool>(&mut self, most: usize) -> Range<usize> {
        let Some((last, wheel)) = self.path.last_mut().zip(self.wheels.last()) else { return 0..0 };
        run_within::<BACK>(last, wheel.clone(), most)
    }

    /// Runs the last two wheels to their end, in two plain loops.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let len = self.path.len();
        let ([.., outer_wheel, inner_wheel], [.., second, last]) =
            (&self.wheels[..], &mut self.path[..])
        else {
            return pen.show(len);
        };
        let (outer_end, inner_wheel) = (outer_wheel.end, inner_wheel.clone());
        if !pen.admits((outer_end - *second).saturating_mul(inner_wheel.len()), len) {
            return pen.show(len);
        }
        let mut from = *last;
        for outer in *second..outer_end {
            pen.set(len - 2, outer);
            for inner in from..inner_wheel.end {
                pen.set(len - 1, inner);
                pen.show(len)?;
            }
            from = inner_wheel.start;
        }
        (*second, *last) = (outer_end - 1, inner_wheel.end - 1);
        ControlFlow::Continue(())
    }
}
