//! A board as serde stores it, and the checks on one that comes back.

use super::board::{Board, Piece};
use crate::limits::{MAX_MIXED_SIDE, MAX_QUEENS_SIDE};
use alloc::{format, string::String, vec, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct Stored<Columns> {
    columns: Columns,
    /// The rows that hold a rook.
    rooks: Vec<usize>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rooks = (0..self.len()).filter(|&row| self.piece(row) == Piece::Rook).collect();
        Stored { columns: &self[..], rooks }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Stored::deserialize(deserializer)?.into_board().map_err(D::Error::custom)
    }
}

impl Stored<Vec<usize>> {
    fn into_board(self) -> Result<Board, String> {
        let side = self.columns.len();
        let limit = if self.rooks.is_empty() { MAX_QUEENS_SIDE } else { MAX_MIXED_SIDE };
        if side > limit {
            return Err(format!("the board's side is {side}, over the limit of {limit}"));
        }
        let mut rooks = 0;
        for row in self.rooks {
            if row >= side {
                return Err(format!("the rook of row {row} is off a board of side {side}"));
            } else if rooks >> row & 1 == 1 {
                return Err(format!("row {row} has two rooks"));
            }
            rooks |= 1 << row;
        }
        let board = Board::new(self.columns.into(), rooks);
        check_attacks(&board).map(|()| board)
    }
}

fn check_attacks(board: &Board) -> Result<(), String> {
    let side = board.len();
    // The row of the last piece met on each column, and on each diagonal of either direction.
    let mut occupants = vec![[None; 3]; 2 * side];
    for (row, &column) in board.iter().enumerate() {
        if column >= side {
            return Err(format!("square ({row}, {column}) is off a board of side {side}"));
        }
        for (direction, line) in [column, row + column, row + side - column].into_iter().enumerate()
        {
            if let Some(other) = occupants[line][direction].replace(row)
                && (direction == 0 || [row, other].map(|row| board.piece(row)) != [Piece::Rook; 2])
            {
                return Err(format!("the pieces of rows {other} and {row} are in line of attack"));
            }
        }
    }
    Ok(())
}
