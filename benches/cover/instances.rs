//! Exact cover problems, as plain numbers that every solver can be given.
#![allow(dead_code, reason = "the tests use only some of them")]

use itertools::{Itertools, iproduct};
use lazycomb::Cover;
use std::collections::BTreeSet;
use std::fmt::Write;

/// Required items come first. A colour of 0 is none.
#[derive(Clone, Default)]
pub struct Instance {
    pub required: Vec<(usize, usize)>,
    pub optional: usize,
    pub options: Vec<Vec<(usize, u32)>>,
}

impl Instance {
    fn new(required: usize, optional: usize) -> Self {
        Self { required: vec![(1, 1); required], optional, options: Vec::new() }
    }

    fn add(&mut self, items: impl IntoIterator<Item = usize>) {
        self.add_colored(items, []);
    }

    fn add_colored(
        &mut self,
        items: impl IntoIterator<Item = usize>,
        colored: impl IntoIterator<Item = (usize, usize)>,
    ) {
        let colored = colored.into_iter().map(|(item, color)| (item, color as u32 + 1));
        self.options.push(items.into_iter().map(|item| (item, 0)).chain(colored).collect());
    }

    /// Each option's label is its index.
    pub fn cover(&self) -> Cover<usize, u32> {
        let mut cover = Cover::new();
        for (item, &(least, most)) in self.required.iter().enumerate() {
            cover.between(least..=most, [item]).unwrap();
        }
        cover.at_most_once((self.required.len()..).take(self.optional)).unwrap();
        for (option, label) in self.options.iter().zip(0..) {
            let (plain, colored) = option.split_at(option.partition_point(|entry| entry.1 == 0));
            let plain = plain.iter().map(|entry| entry.0);
            cover.colored_option(label, plain, colored.iter().copied()).unwrap();
        }
        cover
    }

    /// In Knuth's format, within the limits of his programs.
    pub fn text(&self) -> String {
        let mut text = String::new();
        for (item, &(least, most)) in self.required.iter().enumerate() {
            let times =
                if most == 1 && least == 1 { "".into() } else { format!("{least}:{most}|") };
            write!(text, "{times}{item} ").unwrap();
        }
        if self.optional > 0 {
            write!(text, "| {}", (self.required.len()..).take(self.optional).join(" ")).unwrap();
        }
        for option in &self.options {
            let entries = option.iter().map(|&(item, color)| match color {
                0 => item.to_string(),
                _ => format!("{item}:{}", char::from(b'@' + color as u8)),
            });
            write!(text, "\n{}", entries.format(" ")).unwrap();
        }
        text + "\n"
    }
}

/// SplitMix64, so that the instances do not change with a library.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let value = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((value ^ value >> 31) % bound as u64) as usize
    }

    pub fn order(&mut self, len: usize) -> Vec<usize> {
        let mut order = (0..len).collect_vec();
        (1..len).for_each(|last| order.swap(last, self.below(last + 1)));
        order
    }
}

type Cell = [i32; 3];

/// Pieces in any rotation, on these cells. A piece lists its cells as digits: `xy` or `xyz`.
fn packing(pieces: &[&str], is_each_used_once: bool, cells: Vec<Cell>) -> Instance {
    let named = if is_each_used_once { pieces.len() } else { 0 };
    let mut instance = Instance::new(cells.len() + named, 0);
    for (name, piece) in pieces.iter().enumerate() {
        let digit =
            |cell: &str, axis: usize| cell.as_bytes().get(axis).map_or(0, |d| i32::from(d - b'0'));
        let mut shape =
            piece.split(' ').map(|cell| [0, 1, 2].map(|i| digit(cell, i))).collect_vec();
        let mut placements = BTreeSet::new();
        // These quarter turns, one after another, go through all 24 rotations.
        for turn in "RTTTRTTTRTTTRTRRTTTRTTTRTTT".chars() {
            for [x, y, z] in &mut shape {
                [*x, *y, *z] = if turn == 'R' { [*x, *z, -*y] } else { [-*y, *x, *z] };
            }
            placements.extend(cells.iter().filter_map(|at| {
                let moved =
                    shape.iter().map(|cell| [0, 1, 2].map(|i| cell[i] - shape[0][i] + at[i]));
                let items = moved.map(|cell| cells.binary_search(&cell).ok());
                items.collect::<Option<BTreeSet<_>>>()
            }));
        }
        for items in placements {
            instance.add(items.into_iter().chain(is_each_used_once.then_some(cells.len() + name)));
        }
    }
    instance
}

fn cuboid(x: i32, y: i32, z: i32) -> Vec<Cell> {
    iproduct!(0..x, 0..y, 0..z).map(Cell::from).collect()
}

const PENTOMINOES: [&str; 12] = [
    "01 02 10 11 21",
    "00 01 02 03 04",
    "00 01 02 03 10",
    "00 01 11 12 13",
    "00 01 10 11 20",
    "00 01 02 11 21",
    "00 02 10 11 12",
    "00 10 20 21 22",
    "00 10 11 21 22",
    "01 10 11 12 21",
    "00 01 02 03 11",
    "00 01 11 21 22",
];

pub fn pentominoes(height: i32, width: i32) -> Instance {
    packing(&PENTOMINOES, true, cuboid(width, height, 1))
}

pub fn pentominoes_around_a_hole() -> Instance {
    let mut cells = cuboid(8, 8, 1);
    cells.retain(|cell| !matches!(cell, [3 | 4, 3 | 4, _]));
    packing(&PENTOMINOES, true, cells)
}

pub fn y_pentominoes(height: i32, width: i32) -> Instance {
    packing(&PENTOMINOES[10..11], false, cuboid(width, height, 1))
}

pub fn soma() -> Instance {
    let flat = ["00 01 10", "00 01 02 10", "00 01 02 11", "00 01 11 12"];
    let solid = ["000 100 010 101", "000 100 010 011", "000 100 010 001"];
    packing(&[&flat[..], &solid].concat(), true, cuboid(3, 3, 3))
}

pub fn dominoes(height: i32, width: i32) -> Instance {
    packing(&["00 01"], false, cuboid(width, height, 1))
}

pub fn langford(n: usize) -> Instance {
    let mut instance = Instance::new(3 * n, 0);
    for (k, place) in iproduct!(0..n, n..3 * n).filter(|(k, place)| place + k + 2 < 3 * n) {
        instance.add([k, place, place + k + 2]);
    }
    instance
}

pub fn queens(n: usize) -> Instance {
    let mut instance = Instance::new(2 * n, 4 * n);
    for (y, x) in iproduct!(0..n, 0..n) {
        instance.add([y, n + x, 2 * n + y + x, 5 * n + y - x]);
    }
    instance
}

/// With the first row and column in order.
pub fn latin_squares(n: usize) -> Instance {
    let m = n - 1;
    let mut instance = Instance::new(3 * m * m, 0);
    for (y, x, k) in iproduct!(1..n, 1..n, 0..n).filter(|&(y, x, k)| k != y && k != x) {
        let symbol_in = |line: usize| (line - 1) * m + k - usize::from(k > line);
        instance.add([(y - 1) * m + x - 1, m * m + symbol_in(y), 2 * m * m + symbol_in(x)]);
    }
    instance
}

pub fn set_partitions(n: usize) -> Instance {
    let mut instance = Instance::new(n, 0);
    (1..1 << n).for_each(|block| instance.add((0..n).filter(|i| block >> i & 1 == 1)));
    instance
}

/// Each edge takes a difference, and colours its two vertices and their labels with each other.
pub fn graceful_paths(n: usize) -> Instance {
    let (edges, vertices, labels) = (n - 1, 2 * (n - 1), 2 * (n - 1) + n);
    let mut instance = Instance::new(2 * edges, 2 * n);
    for (v, a, b) in iproduct!(0..edges, 0..n, 0..n).filter(|(_, a, b)| a != b) {
        let ends = [(vertices + v, a), (vertices + v + 1, b), (labels + a, v), (labels + b, v + 1)];
        instance.add_colored([v, edges + a.abs_diff(b) - 1], ends);
    }
    instance
}

/// The 24 squares with edges in three colours, on 4 by 6 with a border of one colour, up to reflection.
pub fn macmahon() -> Instance {
    let turns =
        |edges: [usize; 4]| [0, 1, 2, 3].map(|by| [0, 1, 2, 3].map(|i| edges[(i + by) % 4]));
    let faces = iproduct!(0..3, 0..3, 0..3, 0..3).map(<[usize; 4]>::from).collect_vec();
    let tile = |face| turns(face).into_iter().min().unwrap();
    let tiles = faces.iter().map(|&face| tile(face)).unique().collect_vec();
    let mut instance = Instance::new(48, 48);
    for (y, x, &face) in iproduct!(0..4, 0..6, &faces) {
        let cell = 6 * y + x;
        let is_inside = [y > 0, x < 5, y < 3, x > 0];
        let is_reflected = face == [1; 4] && (y > 1 || x > 2);
        if !is_reflected && (0..4).all(|side| is_inside[side] || face[side] == 0) {
            let edges = [48 + cell - 6, 72 + cell, 48 + cell, 72 + cell - 1];
            let inner =
                (0..4).filter(|&side| is_inside[side]).map(|side| (edges[side], face[side]));
            instance.add_colored(
                [cell, 24 + tiles.iter().position(|&t| t == tile(face)).unwrap()],
                inner,
            );
        }
    }
    instance
}

/// Rows and columns from a seeded dictionary, whose letters are about as common as in English.
pub fn word_squares(side: usize, words: usize) -> Instance {
    let letters = b"eeeeeeeeeeaaaaaaasssssssooooorrrrriiiiilllllttttnnnnuuudddccpphhmmybgkfwv";
    let mut random = Random(5);
    let word = || (0..side).map(|_| letters[random.below(letters.len())] - b'a').collect_vec();
    let words = std::iter::repeat_with(word).unique().take(words).collect_vec();
    let mut instance = Instance::new(2 * side, side * side);
    for (line, word) in iproduct!(0..2 * side, &words) {
        let cell = |i| if line < side { line * side + i } else { i * side + line - side };
        instance.add_colored([line], (0..side).map(|i| (2 * side + cell(i), word[i].into())));
    }
    instance
}

/// Matrices of 0 and 1 whose lines add up to `sum`.
pub fn matrices(n: usize, sum: usize) -> Instance {
    let mut instance = Instance { required: vec![(sum, sum); 2 * n], ..Instance::default() };
    iproduct!(0..n, 0..n).for_each(|(y, x)| instance.add([y, n + x]));
    instance
}

pub fn dominating_queens(n: usize, queens: usize) -> Instance {
    let mut instance = Instance { required: vec![(1, queens); n * n], ..Instance::default() };
    instance.required.push((queens, queens));
    for queen in 0..n * n {
        let sees = |cell: &usize| {
            let (dy, dx) = ((cell / n).abs_diff(queen / n), (cell % n).abs_diff(queen % n));
            dy == 0 || dx == 0 || dy == dx
        };
        instance.add((0..n * n).filter(sees).chain([n * n]));
    }
    instance
}

pub fn no_three_in_line(n: i32) -> Instance {
    let points = iproduct!(0..n, 0..n).collect_vec();
    let lines = points.iter().array_combinations().map(|[a, b]| {
        let is_on = |p: &(i32, i32)| (p.0 - a.0) * (b.1 - a.1) == (p.1 - a.1) * (b.0 - a.0);
        (a.0 != b.0 && a.1 != b.1, points.iter().positions(is_on).collect_vec())
    });
    let lines = lines.filter(|(_, line)| line.len() > 2).sorted().dedup().collect_vec();
    let required =
        lines.iter().map(|&(is_slanted, _)| (if is_slanted { 0 } else { 2 }, 2)).collect();
    let mut instance = Instance { required, ..Instance::default() };
    (0..points.len())
        .for_each(|point| instance.add(lines.iter().positions(|l| l.1.contains(&point))));
    instance
}

/// Ways to split the pairs of `n` points into triples.
pub fn steiner_triples(n: usize) -> Instance {
    let pair = |a: usize, b: usize| b * (b - 1) / 2 + a;
    let mut instance = Instance::new(n * (n - 1) / 2, 0);
    // Those with point 0 are fixed, and so is the next.
    let is_allowed = |&[a, b, c]: &[usize; 3]| match (a, b) {
        (0, _) => b % 2 == 1 && c == b + 1,
        (1, 3) => c == 5,
        _ => true,
    };
    for [a, b, c] in (0..n).array_combinations().filter(is_allowed) {
        instance.add([pair(a, b), pair(a, c), pair(b, c)]);
    }
    instance
}

/// Random options of `len` items, around one planted solution.
pub fn planted(items: usize, options: usize, len: usize) -> Instance {
    let (mut instance, mut random) = (Instance::new(items, 0), Random(7));
    random.order(items).chunks(len).for_each(|option| instance.add(option.iter().copied()));
    while instance.options.len() < options {
        instance.add(std::iter::repeat_with(|| random.below(items)).unique().take(len));
    }
    instance
}

/// A line of cells, and every piece of up to `longest` cells on it.
pub fn segments(cells: usize, longest: usize) -> Instance {
    let mut instance = Instance::new(cells, 0);
    for (start, len) in iproduct!(0..cells, 1..=longest).filter(|(start, len)| start + len <= cells)
    {
        instance.add(start..start + len);
    }
    instance
}

/// A blank grid with boxes of side `order`. Option `cell * side + digit` writes that digit.
pub fn sudoku(order: usize) -> Instance {
    let (n, cells) = (order * order, order.pow(4));
    let mut instance = Instance::new(4 * cells, 0);
    for (y, x, digit) in iproduct!(0..n, 0..n, 0..n) {
        let [row, column, square] = [y, x, y / order * order + x / order].map(|i| i * n + digit);
        instance.add([y * n + x, cells + row, 2 * cells + column, 3 * cells + square]);
    }
    instance
}

/// The options of a puzzle's clues. They are rubbed out of a random grid, in random order, while
/// more than `clues` remain and the solution stays unique.
pub fn sudoku_clues(
    blank: &Cover<usize, u32>,
    order: usize,
    clues: usize,
    seed: u64,
) -> Vec<usize> {
    let (n, mut random) = (order * order, Random(seed));
    let mut lines = || {
        let bands = random.order(order);
        bands
            .iter()
            .flat_map(|b| random.order(order).into_iter().map(move |i| b * order + i))
            .collect_vec()
    };
    let (rows, columns, digits) = (lines(), lines(), random.order(n));
    let digit = |y: usize, x: usize| digits[(y % order * order + y / order + x) % n];
    let option = |cell: usize| cell * n + digit(rows[cell / n], columns[cell % n]);
    let mut kept = random.order(n * n).into_iter().map(option).collect_vec();
    for place in (0..kept.len()).rev() {
        let others = kept.iter().copied().filter(|&clue| clue != kept[place]);
        if kept.len() > clues && blank.solutions().given(others).nth(1).is_none() {
            kept.remove(place);
        }
    }
    kept
}

/// A stored 25x25 puzzle, less its clues. Each took `sudoku_clues` a while to make, from the number
/// of clues and the seed that start its line.
pub fn large_sudoku(index: usize) -> Instance {
    let line = include_str!("sudokus.txt").lines().nth(index).unwrap();
    let cells = line.rsplit(' ').next().unwrap().bytes().enumerate();
    let clues = cells.filter(|cell| cell.1 != b'.').map(|(i, c)| 25 * i + usize::from(c - b'A'));
    after(&sudoku(5), &clues.collect_vec())
}

/// What is left of a model without colours or multiplicities once these options are taken.
pub fn after(instance: &Instance, taken: &[usize]) -> Instance {
    let covered: BTreeSet<_> =
        taken.iter().flat_map(|&i| &instance.options[i]).map(|e| e.0).collect();
    let open = (0..instance.required.len()).filter(|item| !covered.contains(item)).collect_vec();
    let mut rest = Instance::new(open.len(), 0);
    for option in &instance.options {
        let items: Result<Vec<_>, _> =
            option.iter().map(|entry| open.binary_search(&entry.0)).collect();
        items.into_iter().for_each(|items| rest.add(items));
    }
    rest
}
