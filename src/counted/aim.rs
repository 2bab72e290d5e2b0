//! Ranking and unranking are the same descent. They differ only in what picks each branch.

use crate::numbers::{Count, radix};

/// Steers a descent from some node, either to a rank or along a path.
pub struct Aim<'a> {
    /// The path to follow, when its rank is what we want.
    pub path: Option<&'a [usize]>,
    /// Solutions passed so far when following a path, else solutions still to pass.
    pub rank: Count,
}

impl<'a> Aim<'a> {
    #[inline]
    pub fn at_rank(rank: Count) -> Self {
        Self { path: None, rank }
    }

    pub fn along(path: &'a [usize]) -> Self {
        Self { path: Some(path), rank: Count::ZERO }
    }

    /// Passes `count` solutions if the goal lies after them all. They are those of the current
    /// node's remaining children under `digit`, which is at `depth`.
    #[inline]
    pub fn passes(&mut self, depth: usize, digit: usize, count: &Count) -> bool {
        let beyond = match self.path {
            Some(path) => path.get(depth).is_some_and(|&goal| goal >= digit),
            None => self.rank >= *count,
        };
        if beyond {
            self.pass(count);
        }
        beyond
    }

    /// Picks the child that leads to the goal, among `least..bound`, in a logarithmic number of
    /// calls. `from(digit)` counts the solutions under the children from `digit` on.
    #[inline]
    pub fn choose(
        &mut self,
        depth: usize,
        least: usize,
        bound: usize,
        mut from: impl FnMut(usize) -> Count,
    ) -> usize {
        let all = from(least);
        let (digit, from_digit) = match self.path {
            Some(path) => (path[depth], from(path[depth])),
            None => {
                let from_goal = all.clone() - &self.rank;
                // Gallop, since the goal is often near, until a digit is too high. Then bisect.
                let (mut best, mut high, mut stride) = ((least, all.clone()), bound, 1usize);
                while high - best.0 > 1 {
                    let digit = best.0 + stride.min((high - best.0) / 2);
                    let count = from(digit);
                    if count >= from_goal {
                        (best, stride) = ((digit, count), stride.saturating_mul(2));
                    } else {
                        high = digit;
                    }
                }
                best
            }
        };
        self.pass(&(all - &from_digit));
        digit
    }

    /// About how many children come before the goal's, from child `least` on, and seldom more. Those have
    /// `all` solutions together, and passing each leaves the next of the `shares` of them.
    pub fn estimate(
        &self,
        depth: usize,
        least: usize,
        all: &Count,
        shares: impl Iterator<Item = (usize, usize)>,
    ) -> usize {
        if let Some(path) = self.path {
            return path[depth] - least;
        }
        let from_goal = 1.0 - self.rank.fraction_of(all);
        let left = shares.scan(1.0, |left, (above, below)| {
            *left *= above as f64 / below as f64;
            Some(*left)
        });
        left.take_while(|&left| left > from_goal).count()
    }

    /// Finishes a descent in which the children at each level are of equal size. Following a path
    /// reads each level's child number from `code`; seeking a rank writes it there.
    #[inline]
    pub fn mixed_radix(&mut self, code: &mut [usize], radix: impl Fn(usize) -> usize) {
        match self.path {
            Some(_) => self.rank += &radix::join(code, radix),
            None => radix::split(core::mem::take(&mut self.rank), code, radix),
        }
    }

    #[inline]
    fn pass(&mut self, count: &Count) {
        match self.path {
            Some(_) => self.rank += count,
            None => self.rank -= count,
        }
    }
}
