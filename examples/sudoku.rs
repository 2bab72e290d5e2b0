//! Solves a hard Sudoku as an exact cover, and proves that it has only one solution.

use lazycomb::{Cover, CoverError};

/// By Arto Inkala, 2012.
const PUZZLE: &str =
    "8........ ..36..... .7..9.2.. .5...7... ....457.. ...1...3. ..1....68 ..85...1. .9....4..";

/// Each cell has one digit, and each row, column and box has each digit once.
#[derive(PartialEq, Eq, Hash)]
enum Rule {
    Cell(usize, usize),
    Row(usize, usize),
    Column(usize, usize),
    Box(usize, usize),
}

/// The blank grid, which serves every puzzle. Option `9 * cell + digit` writes a digit, from 0.
fn blank_grid() -> Result<Cover<Rule, (usize, usize)>, CoverError> {
    let mut grid = Cover::new();
    for rule in [Rule::Cell, Rule::Row, Rule::Column, Rule::Box] {
        grid.exactly_once((0..81).map(|pair| rule(pair / 9, pair % 9)))?;
    }
    for cell in 0..81 {
        let (y, x) = (cell / 9, cell % 9);
        for digit in 0..9 {
            let square = Rule::Box(y / 3 * 3 + x / 3, digit);
            let rules = [Rule::Cell(y, x), Rule::Row(y, digit), Rule::Column(x, digit), square];
            grid.option((cell, digit), rules)?;
        }
    }
    Ok(grid)
}

fn main() -> Result<(), CoverError> {
    let cells = PUZZLE.split(' ').flat_map(str::chars).enumerate();
    let clues = cells.filter_map(|(cell, clue)| Some(9 * cell + clue.to_digit(10)? as usize - 1));
    let mut solutions = blank_grid()?.solutions().given(clues);

    let mut digits = [' '; 81];
    for (cell, digit) in solutions.next().expect("the puzzle has a solution") {
        digits[cell] = char::from(b'1' + digit as u8);
    }
    let rows: Vec<_> = digits.chunks(9).map(String::from_iter).collect();
    println!("{}", rows.join("\n"));
    assert_eq!(
        rows.join(" "),
        "812753649 943682175 675491283 154237896 369845721 287169534 521974368 438526917 796318452"
    );
    // The search is complete, so running out proves that there is no other.
    assert_eq!(solutions.next(), None);
    Ok(())
}

#[test]
fn gives_the_known_answer() {
    main().unwrap();
}
