//! Queens and rooks together.

use super::batched::Batched;
use super::board::Board;
use super::kernel::{MAX_ROOKS, count_mixed};
use super::mixed_rows::{Frontier, WithRooks};
use super::rest;
use crate::limits::{MAX_MIXED_SIDE, within};
use crate::search::{Searchable, Walk};
use crate::solution::Buffer;
use crate::{
    stream::{Step, Stream, Tally},
    tree::{Tree, delegate},
};
use alloc::{format, string::String, vec};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

/// The ways to put queens and rooks on a board whose side is their number, as [`Board`]s.
///
/// No two pieces share a row or a column, and no piece stands on a queen's diagonal. The order
/// goes row by row: the lower column first, and a queen before a rook. No pieces give one empty board.
///
/// With two queens or more, a count of the whole stream takes a side of up to 34. Past that it could
/// never end, and panics at once.
pub type QueensAndRooks = Stream<Walk<Mixed>>;

/// # `QueensAndRooks`
impl QueensAndRooks {
    /// The boards of side `queens + rooks`.
    ///
    /// ```
    /// # use lazycomb::QueensAndRooks;
    /// assert_eq!(QueensAndRooks::new(1, 2).next().unwrap().to_string(), "Q . .\n. . R\n. R .");
    /// assert_eq!(QueensAndRooks::new(4, 4).count(), 28_860);
    /// ```
    #[track_caller]
    pub fn new(queens: usize, rooks: usize) -> Self {
        let side = within("queens + rooks", queens.saturating_add(rooks), MAX_MIXED_SIDE);
        let tree = Batched::new(WithRooks::new(side), side, Frontier::top(queens, rooks));
        Walk::stream(Mixed { queens, rooks, tree, buffer: Buffer::default() })
    }

    /// The size of the whole family, however large. With at most one queen it is a formula, and
    /// otherwise it takes as long as `count`.
    ///
    /// ```
    /// # use lazycomb::{BigUint, QueensAndRooks};
    /// assert_eq!(QueensAndRooks::new(0, 35).big_total(), (1..=35u8).product::<BigUint>());
    /// ```
    ///
    /// # Panics
    /// If there are two queens or more, and the side is over 34 or the count is over `u128::MAX`.
    #[track_caller]
    pub fn big_total(&self) -> BigUint {
        let Mixed { queens, rooks, .. } = self.0.tree;
        by_formula(queens, rooks)
            .unwrap_or_else(|| Self::new(queens, rooks).partial_count(0, 1).into())
    }
}

/// The number of boards with at most one queen.
///
/// It is inclusion and exclusion over the rooks that stand on the queen's diagonals. The squares at
/// each distance from her have rows and columns of their own, so their rook polynomials multiply.
fn by_formula(queens: usize, rooks: usize) -> Option<BigUint> {
    if queens != 1 {
        return (queens == 0).then(|| (1..=rooks).product());
    }
    let side = rooks + 1;
    let lines_at =
        |distance, line| i128::from(line >= distance) + i128::from(line + distance < side);
    // Signed, for each number of rooks under attack. They stay below 64 * 64 * 3^63.
    let mut sums = vec![0; side];
    for (row, column) in (0..side * side).map(|square| (square / side, square % side)) {
        let mut ways = [0; MAX_MIXED_SIDE + 2];
        ways[0] = 1;
        for distance in 1..side {
            let squares = lines_at(distance, row) * lines_at(distance, column);
            for attacked in (0..side.min(2 * distance)).rev() {
                ways[attacked + 2] += squares / 4 * 2 * ways[attacked];
                ways[attacked + 1] -= squares * ways[attacked];
            }
        }
        sums.iter_mut().zip(ways).for_each(|(sum, ways)| *sum += ways);
    }
    // Horner's rule gives each sum the factorial of the rooks that are left.
    let terms = sums.into_iter().zip((1..=side).rev());
    terms.fold(BigInt::ZERO, |total, (sum, factor)| total * factor + sum).to_biguint()
}

#[derive(Clone)]
pub struct Mixed {
    queens: usize,
    rooks: usize,
    tree: Batched<WithRooks>,
    buffer: Buffer<Board>,
}

impl Mixed {
    #[inline]
    fn board(&mut self) -> &mut Board {
        let rooks = self.path().iter().rfold(0, |rooks, &digit| rooks << 1 | digit as u64 & 1);
        self.buffer.board(self.tree.path(), |digit| digit / 2, rooks)
    }
}

impl Tree for Mixed {
    delegate!(path, bound, fan_out, child_from, push, pop, is_solution);
}

impl Searchable for Mixed {
    type Item = Board;
    type View = Board;

    #[inline]
    fn run(&mut self, next: &mut usize, floor: usize, fuel: &mut u64) -> Step<()> {
        self.tree.run(next, floor, fuel)
    }

    #[inline]
    fn view(&mut self) -> &Board {
        self.board()
    }

    #[inline]
    fn item(&mut self) -> Board {
        self.board().share()
    }

    fn describe(&self) -> String {
        format!("queens_and_rooks({}, {})", self.queens, self.rooks)
    }

    fn tally(&mut self) -> Tally {
        // Rooks alone leave a smaller board of rooks under every node.
        match self.queens {
            0 => by_formula(0, self.rooks - self.depth()).and_then(|total| total.to_u128()).into(),
            _ => Tally::Unknown,
        }
    }

    fn tally_rest(walk: &Walk<Self>) -> Tally {
        let Self { queens, rooks, .. } = walk.tree;
        match queens {
            0 => Tally::Unknown,
            1 => rest::from_whole(walk, || by_formula(queens, rooks)?.to_u128()),
            _ => rest::from_whole(walk, || walk.tree.tally_part(0, 1).or_count(|| None)),
        }
    }

    fn tally_part(&self, index: usize, parts: usize) -> Tally {
        let side = self.queens + self.rooks;
        if side > MAX_ROOKS
            && by_formula(self.queens, self.rooks).is_some_and(|total| total.bits() > 128)
        {
            return Tally::TooMany;
        }
        within("queens + rooks, in a count with two queens or more,", side, MAX_ROOKS);
        count_mixed(self.queens, self.rooks, index, parts).into()
    }

    #[cfg(feature = "rayon")]
    fn parallel_count(walk: &Walk<Self>) -> Tally {
        let Self { queens, rooks, .. } = walk.tree;
        match queens {
            0 => return crate::stream::Source::count(walk.clone()).into(),
            1 => return Self::tally_rest(walk),
            _ => {}
        }
        let whole = QueensAndRooks::new(queens, rooks).0;
        rest::from_whole(walk, || whole.count_on_all_threads(queens + rooks >= 9).or_count(|| None))
    }
}
