//! Counts the derangements of a multiset, by inclusion and exclusion of broken bans.
//!
//! Each kind has a board of its copies by the places that ban it. To break some bans is to put as many
//! rooks on the boards, no two in a line.

use crate::families::prelude::*;
use crate::numbers::formulas::{exactly, product};

/// A kind's copies and bans.
type Rectangle = (usize, usize);

#[derive(Clone, Default)]
pub struct Rooks {
    /// The ways to put each number of rooks on all the boards: a polynomial.
    ways: Vec<Count>,
    elements: usize,
    /// The ways to exchange equal elements.
    exchanges: Count,
}

impl Rooks {
    pub fn of(boards: &[Rectangle]) -> Self {
        let (factors, elements) = (boards.iter().flat_map(|board| 1..=board.0), 0);
        let exchanges = exactly(|max_bits| product(factors, max_bits));
        let mut rooks = Self { ways: vec![Count::ONE], elements, exchanges };
        for &board in boards {
            rooks.elements += board.0;
            rooks.multiply(board);
        }
        rooks
    }

    /// Takes one ban from a board.
    pub fn lift_ban(&mut self, (copies, bans): Rectangle) {
        self.divide((copies, bans));
        self.multiply((copies, bans - 1));
    }

    /// The same, with one copy fewer on a board.
    pub fn without_one(&self, (copies, bans): Rectangle) -> Self {
        let exchanges = self.exchanges.clone().scaled(1, copies);
        let mut later = Self { ways: self.ways.clone(), elements: self.elements - 1, exchanges };
        later.divide((copies, bans));
        later.multiply((copies - 1, bans));
        later
    }

    /// The arrangements that break no ban. Each term is a factorial times a coefficient, by Horner's rule.
    pub fn arrangements(&self) -> Count {
        let mut sums = [Count::ZERO, Count::ZERO];
        for rooks in 0..=self.elements {
            sums = sums.map(|sum| sum.times(self.elements + 1 - rooks));
            self.ways.get(rooks).into_iter().for_each(|ways| sums[rooks % 2] += ways);
        }
        let [included, excluded] = sums;
        (included - &excluded).divided(&self.exchanges).0
    }

    fn multiply(&mut self, board: Rectangle) {
        let factor = polynomial(board);
        self.ways.resize(self.ways.len() + factor.len(), Count::ZERO);
        for rooks in (1..self.ways.len()).rev() {
            let more = convolve(&self.ways[..rooks], &factor);
            self.ways[rooks] += &more;
        }
    }

    fn divide(&mut self, board: Rectangle) {
        let factor = polynomial(board);
        self.ways.truncate(self.ways.len() - factor.len());
        for rooks in 1..self.ways.len() {
            let more = convolve(&self.ways[..rooks], &factor);
            self.ways[rooks] -= &more;
        }
    }
}

/// The ways to put one rook on a board, two, and so on.
fn polynomial((copies, bans): Rectangle) -> Vec<Count> {
    let ways = (0..copies.min(bans)).scan(Count::ONE, |ways, placed| {
        *ways = ways.clone().times(copies - placed).scaled(bans - placed, placed + 1);
        Some(ways.clone())
    });
    ways.collect()
}

/// The ways to put one more rook than `fewer` goes up to, with at least one on the new board.
fn convolve(fewer: &[Count], board: &[Count]) -> Count {
    let terms = fewer.iter().rev().zip(board).filter(|(others, _)| !others.is_zero());
    terms.map(|(others, here)| others.clone().product(here)).sum()
}
