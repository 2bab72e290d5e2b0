//! The state that permutations, distinct permutations and derangements share.

use crate::families::prelude::*;

/// Digits in a row: those placed so far, then the unused ones in rising order. Digits may repeat.
#[derive(Clone)]
pub struct Arrangement {
    pub digits: Vec<usize>,
    pub placed: usize,
    /// How many there are of each digit, or empty if there is one of each.
    pub copies: Vec<usize>,
}

impl Arrangement {
    /// The digits below `n`, once each.
    #[inline]
    pub fn new(n: usize) -> Self {
        Self { digits: (0..n).collect(), placed: 0, copies: Vec::new() }
    }

    #[inline]
    pub fn with_copies(copies: Vec<usize>) -> Self {
        let mut row = Self { digits: alloc::vec![0; copies.iter().sum()], placed: 0, copies };
        row.refill();
        row
    }

    /// Quicker than a sort, and right even if a panic has interrupted a step.
    #[inline]
    fn refill(&mut self) {
        if self.copies.is_empty() {
            return self.digits.iter_mut().enumerate().for_each(|(place, digit)| *digit = place);
        }
        let mut slots = self.digits.iter_mut();
        for (digit, &copies) in self.copies.iter().enumerate() {
            slots.by_ref().take(copies).for_each(|slot| *slot = digit);
        }
    }

    #[inline]
    pub fn unused(&self) -> &[usize] {
        &self.digits[self.placed..]
    }

    /// How many unused digits are less than `digit`.
    #[inline]
    pub fn unused_below(&self, digit: usize) -> usize {
        self.unused().partition_point(|&unused| unused < digit)
    }

    /// Places the unused digit with this index.
    #[inline]
    pub fn place(&mut self, index: usize) {
        let passed = &mut self.digits[self.placed..=self.placed + index];
        // A short rotation loses more to the call than it gains.
        if index < 32 {
            (1..passed.len()).for_each(|other| passed.swap(0, other));
        } else {
            passed.rotate_right(1);
        }
        self.placed += 1;
    }

    /// Places the `len` least digits in rising order, or the greatest in falling order.
    #[inline]
    pub fn place_extremes<const BACK: bool>(&mut self, len: usize) {
        self.truncate(0);
        if BACK {
            self.digits.reverse();
            self.digits[len..].reverse();
        }
        self.placed = len;
    }
}

/// The tree of all the different orders of the digits.
impl Tree for Arrangement {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.digits[..self.placed]
    }

    fn bound(&self, _depth: usize) -> usize {
        if self.copies.is_empty() { self.digits.len() } else { self.copies.len() }
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.unused().get(self.unused_below(from)).copied()
    }

    #[inline]
    fn push(&mut self, digit: usize) {
        self.place(self.unused_below(digit));
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.placed -= 1;
        let unused = &mut self.digits[self.placed..];
        let (digit, mut slot) = (unused[0], 0);
        while unused.get(slot + 1).is_some_and(|&next| next < digit) {
            unused[slot] = unused[slot + 1];
            slot += 1;
        }
        unused[slot] = digit;
        digit
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.unused().is_empty()
    }

    #[inline]
    fn truncate(&mut self, depth: usize) {
        if depth < self.placed {
            if depth == 0 {
                self.refill()
            } else {
                self.digits[depth..].sort_unstable()
            }
            self.placed = depth;
        }
    }
}

/// Reads a pool. Returns how many copies it has of each kind, and the first element of each.
#[inline]
#[track_caller]
pub fn read_kinds<T: Ord>(pool: impl IntoIterator<Item = T>) -> (Vec<usize>, Vec<T>) {
    let mut pool = read_pool(pool);
    pool.sort();
    let copies = pool.chunk_by(T::eq).map(<[T]>::len).collect();
    pool.dedup();
    (copies, pool)
}

/// Moves `digits` to their next arrangement, or the one before, and returns the first place that changed.
#[inline(always)]
pub fn permute<const BACK: bool, P: Pen>(digits: &mut [usize], pen: &mut P) -> Option<usize> {
    let ordered = |a: usize, b: usize| if BACK { a > b } else { a < b };
    let len = digits.len();
    // Five steps in six stay within the last three places.
    match *digits {
        [.., b, c] if ordered(b, c) => {
            exchange(digits, pen, len - 2, len - 1);
            return Some(len - 2);
        }
        [.., a, b, c] if ordered(a, b) && !P::SWAPS => {
            let next = if ordered(a, c) { [c, a, b] } else { [b, c, a] };
            for (place, digit) in (len - 3..).zip(next) {
                digits[place] = digit;
                pen.set(place, digit);
            }
            return Some(len - 3);
        }
        _ => {}
    }
    let pivot = digits.windows(2).rposition(|pair| ordered(pair[0], pair[1]))?;
    let partner = digits.iter().rposition(|&digit| ordered(digits[pivot], digit))?;
    exchange(digits, pen, pivot, partner);
    reverse_from(digits, pen, pivot + 1);
    Some(pivot)
}

#[inline(always)]
pub fn reverse_from(digits: &mut [usize], pen: &mut impl Pen, start: usize) {
    let (mut left, mut right) = (start, digits.len() - 1);
    while left < right {
        exchange(digits, pen, left, right);
        (left, right) = (left + 1, right - 1);
    }
}

#[inline(always)]
fn exchange<P: Pen>(digits: &mut [usize], pen: &mut P, a: usize, b: usize) {
    let (to_b, to_a) = (digits[a], digits[b]);
    // Drawing between the two stores keeps them from merging into one that the next step stalls on.
    digits[a] = to_a;
    if P::SWAPS {
        pen.swap(a, b);
    } else {
        pen.set(a, to_a);
        pen.set(b, to_b);
    }
    digits[b] = to_b;
}

/// Shows every arrangement of the last six digits if they are in their first, or else just this one.
/// Unless they may `REPEAT`, the last four take no decisions.
#[inline(always)]
pub fn burst<const REPEAT: bool, P: BurstPen>(
    digits: &mut [usize],
    pen: &mut P,
) -> ControlFlow<()> {
    let len = digits.len();
    let is_ready = |tail: &&mut [usize; 6]| !P::SWAPS && tail.is_sorted() && pen.admits(720, len);
    let Some(tail) = digits.last_chunk_mut().filter(is_ready) else { return pen.show(len) };
    arrange::<Levels<6>, REPEAT>(pen, len, *tail)?;
    tail.reverse();
    ControlFlow::Continue(())
}

/// Shows every arrangement of the last `N` digits of `tail`, which are rising.
#[inline(always)]
fn arrange<N: Unroll, const REPEAT: bool>(
    pen: &mut impl BurstPen,
    len: usize,
    tail: [usize; 6],
) -> ControlFlow<()> {
    if const { N::LEVELS == 0 } {
        return pen.show(len);
    }
    let first = 6 - N::LEVELS;
    let mut lead = {
        #[inline(always)]
        |turn: usize| {
            if REPEAT && turn > 0 && tail[first + turn - 1] == tail[first + turn] {
                return ControlFlow::Continue(());
            }
            pen.set(len - N::LEVELS, tail[first + turn]);
            // The others, still rising. A swap by a loop's index would keep them in memory.
            let rest = core::array::from_fn(|at| {
                if at <= first + turn { tail[at.saturating_sub(1)] } else { tail[at] }
            });
            arrange::<N::Inner, REPEAT>(pen, len, rest)
        }
    };
    if const { N::LEVELS <= 4 } {
        return N::each(&mut lead);
    }
    for turn in 0..N::LEVELS {
        lead(turn)?;
    }
    ControlFlow::Continue(())
}
