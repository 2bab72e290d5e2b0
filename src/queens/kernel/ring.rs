//! The queens on four lines that the symmetries of the square map onto each other.

use core::array;

use super::job::{MAX_SIDE, Masks, attacks};
use crate::numbers::bits::ones;

/// Two rows and two columns, each as far from its edge of the board.
#[derive(Clone, Copy)]
pub(super) struct RingLines {
    pub side: usize,
    pub inset: usize,
}

/// How far clockwise along its line each of the top, right, bottom and left queens stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ring(pub [usize; 4]);

impl Ring {
    /// The four rotations, starting with `self`, and their reflections.
    pub fn images(self, last: usize) -> [Self; 8] {
        array::from_fn(|image| {
            Self(array::from_fn(|line| match image {
                0..4 => self.0[(image + line) % 4],
                _ => last - self.0[(image - line) % 4],
            }))
        })
    }

    /// A board whose only constraints are these queens.
    pub fn masks(self, RingLines { side, inset }: RingLines) -> Masks {
        let mut masks = [u32::MAX >> (MAX_SIDE - side); MAX_SIDE];
        for (turns, along) in self.0.into_iter().enumerate() {
            let [row, column] = turned([inset, along], turns, side);
            masks[row] &= 1 << column;
        }
        masks
    }
}

/// Where a square is after this many quarter turns clockwise.
fn turned(square: [usize; 2], turns: usize, side: usize) -> [usize; 2] {
    (0..turns).fold(square, |[row, column], _| [column, side - 1 - row])
}

/// The ways to fill the `open` rows so that `turns` quarter turns leave the board as it is.
///
/// There are about as many as the square root of all ways, so a plain search will do. Each call
/// fills a row, so they nest at most 32 deep.
pub(super) fn count_symmetric(masks: &Masks, open: u32, turns: usize, side: usize) -> u128 {
    let Some(row) = ones(open.into()).min_by_key(|&row| masks[row].count_ones()) else {
        return 1;
    };
    let with_queen = |column| {
        let (mut masks, mut open) = (*masks, open);
        for turns in (0..4).step_by(turns) {
            let [row, column] = turned([row, column], turns, side);
            let queen = masks[row] & 1 << column;
            if queen == 0 {
                return 0;
            }
            (masks[row], open) = (queen, open & !(1 << row));
            ones(open.into())
                .for_each(|other| masks[other] &= !attacks(queen, other.abs_diff(row)));
        }
        count_symmetric(&masks, open, turns, side)
    };
    ones(masks[row].into()).map(with_queen).sum()
}
