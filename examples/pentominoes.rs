//! Packs the twelve pentominoes into a rectangle of 3 by 20, in every way.

use lazycomb::{Cover, CoverError};
use std::collections::BTreeSet;

const HEIGHT: i32 = 3;
const WIDTH: i32 = 20;

const PIECES: [(char, &str); 12] = [
    ('F', ".## ##. .#."),
    ('I', "#####"),
    ('L', "#### #..."),
    ('N', "##.. .###"),
    ('P', "### ##."),
    ('T', "### .#. .#."),
    ('U', "#.# ###"),
    ('V', "#.. #.. ###"),
    ('W', "#.. ##. .##"),
    ('X', ".#. ### .#."),
    ('Y', "#### .#.."),
    ('Z', "##. .#. .##"),
];

type Cell = (i32, i32);

/// Each piece is used once, and each cell covered once.
#[derive(PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Cell(Cell),
}

fn board() -> impl Iterator<Item = Cell> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (y, x)))
}

/// Every set of cells that a piece can lie on, turned or flipped.
fn placements(picture: &str) -> BTreeSet<BTreeSet<Cell>> {
    let rows = picture.split(' ').zip(0..);
    let mut shape: Vec<Cell> =
        rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (y, x as i32))).collect();
    let mut placements = BTreeSet::new();
    // These two reflections, by turns, go through all eight symmetries of a square.
    for step in 0..8 {
        for (y, x) in &mut shape {
            (*y, *x) = if step % 2 == 0 { (*x, *y) } else { (-*y, *x) };
        }
        for (top, left) in board() {
            let moved = shape.iter().map(|(y, x)| (top + y - shape[0].0, left + x - shape[0].1));
            if moved.clone().all(|(y, x)| (0..HEIGHT).contains(&y) && (0..WIDTH).contains(&x)) {
                placements.insert(moved.collect());
            }
        }
    }
    placements
}

fn main() -> Result<(), CoverError> {
    let mut cover = Cover::new();
    cover.exactly_once(board().map(Item::Cell))?;
    for (name, picture) in PIECES {
        cover.exactly_once([Item::Piece(name)])?;
        for cells in placements(picture) {
            let items = cells.iter().copied().map(Item::Cell).chain([Item::Piece(name)]);
            cover.option((name, Vec::from_iter(cells.clone())), items)?;
        }
    }

    let mut packings = 0;
    for packing in cover.solutions() {
        let mut rows = [[' '; WIDTH as usize]; HEIGHT as usize];
        for (name, cells) in &packing {
            cells.iter().for_each(|&(y, x)| rows[y as usize][x as usize] = *name);
        }
        println!("{}\n", rows.map(String::from_iter).join("\n"));
        assert!(!rows.as_flattened().contains(&' '));
        packings += 1;
    }
    // The two classic packings, each in four reflections.
    assert_eq!(packings, 8);
    Ok(())
}

#[test]
fn gives_the_known_answer() {
    main().unwrap();
}
