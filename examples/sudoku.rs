//! Solves a hard Sudoku, and proves that it has only one solution.

use lazycomb::{Problem, Search};

/// By Arto Inkala, 2012.
const PUZZLE: &str =
    "8........ ..36..... .7..9.2.. .5...7... ....457.. ...1...3. ..1....68 ..85...1. .9....4..";

struct Sudoku {
    /// 0 for an empty cell.
    cells: [u32; 81],
    /// A bit for each digit in each row, column and box.
    used: [u16; 27],
}

fn groups(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

impl Sudoku {
    fn used_around(&self, cell: usize) -> u16 {
        groups(cell).iter().fold(0, |used, &group| used | self.used[group])
    }

    /// Writes a digit, or rubs it out.
    fn toggle(&mut self, &(cell, digit): &(usize, u32)) {
        self.cells[cell] ^= digit;
        groups(cell).iter().for_each(|&group| self.used[group] ^= 1 << digit);
    }
}

impl Problem for Sudoku {
    /// A cell and its digit.
    type Choice = (usize, u32);

    /// Branching on the cell with the fewest options keeps the tree small.
    fn choices(&self) -> impl Iterator<Item = Self::Choice> {
        let tightest = (0..81)
            .filter(|&cell| self.cells[cell] == 0)
            .max_by_key(|&cell| self.used_around(cell).count_ones());
        let options = move |cell| (1..=9).map(move |digit| (cell, digit));
        tightest
            .into_iter()
            .flat_map(options)
            .filter(|&(cell, digit)| self.used_around(cell) >> digit & 1 == 0)
    }

    fn apply(&mut self, choice: &Self::Choice) {
        self.toggle(choice);
    }

    fn undo(&mut self, choice: &Self::Choice) {
        self.toggle(choice);
    }

    fn is_solution(&self) -> bool {
        !self.cells.contains(&0)
    }
}

fn main() {
    let mut sudoku = Sudoku { cells: [0; 81], used: [0; 27] };
    for (cell, clue) in PUZZLE.replace(' ', "").chars().enumerate() {
        if let Some(digit) = clue.to_digit(10) {
            sudoku.apply(&(cell, digit));
        }
    }
    let rows = |sudoku: &Sudoku| {
        sudoku
            .cells
            .chunks(9)
            .map(|row| row.iter().map(u32::to_string).collect())
            .collect::<Vec<String>>()
    };
    let mut grids = Search::new(sudoku).map_state(rows);
    let grid = grids.next().expect("the puzzle has a solution");
    println!("{}", grid.join("\n"));
    assert_eq!(
        grid.join(" "),
        "812753649 943682175 675491283 154237896 369845721 287169534 521974368 438526917 796318452"
    );
    // The search is complete, so running out proves that there is no other.
    assert_eq!(grids.next(), None);
}

#[test]
fn gives_the_known_answer() {
    main();
}
