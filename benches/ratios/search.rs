//! `Search` and `filter_prefix` against recursion, and against the `backtracking` crate.

use crate::timer::Timer;
use lazycomb::{Permutations, Problem, Search, Tuples};
use std::hint::black_box;

/// The set bits of a mask.
fn bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        bit
    })
}

#[derive(Clone, Default)]
struct Queens {
    side: u32,
    row: u32,
    columns: u64,
    rising: u64,
    falling: u64,
}

impl Queens {
    fn toggle(&mut self, column: u32) {
        self.columns ^= 1 << column;
        self.rising ^= 1 << (column + self.row);
        self.falling ^= 1 << (column + self.side - self.row);
    }
}

impl Problem for Queens {
    type Choice = u32;

    fn choices(&self) -> impl Iterator<Item = u32> {
        bits(
            ((1 << self.side) - 1)
                & !(self.columns
                    | self.rising >> self.row
                    | self.falling >> (self.side - self.row)),
        )
    }
    fn apply(&mut self, &column: &u32) {
        self.toggle(column);
        self.row += 1;
    }
    fn undo(&mut self, &column: &u32) {
        self.row -= 1;
        self.toggle(column);
    }
    fn is_solution(&self) -> bool {
        self.row == self.side
    }
}

/// Places the pair of each number, from the largest down, that many slots apart.
#[derive(Clone)]
struct Langford {
    number: u32,
    free: u64,
}

impl Problem for Langford {
    type Choice = u32;

    fn choices(&self) -> impl Iterator<Item = u32> {
        bits(self.free & self.free >> (self.number + 1))
    }
    fn apply(&mut self, &slot: &u32) {
        self.free ^= (1 | 2 << self.number) << slot;
        self.number -= 1;
    }
    fn undo(&mut self, &slot: &u32) {
        self.number += 1;
        self.free ^= (1 | 2 << self.number) << slot;
    }
    fn is_solution(&self) -> bool {
        self.number == 0
    }
}

/// All nodes share one stack of choices, so that the recursion allocates nothing either.
fn recurse<P: Problem>(problem: &mut P, choices: &mut Vec<P::Choice>, path: &mut Vec<P::Choice>) {
    if problem.is_solution() {
        black_box(&path[..]);
    }
    let start = choices.len();
    choices.extend(problem.choices());
    for index in start..choices.len() {
        let choice = choices[index].clone();
        problem.apply(&choice);
        path.push(choice.clone());
        recurse(problem, choices, path);
        path.pop();
        problem.undo(&choice);
    }
    choices.truncate(start);
}

struct ForBacktracking<P>(P);

impl<P: Problem<Choice: Copy>> backtracking::Problem for ForBacktracking<P> {
    type Posibility = P::Choice;
    type Solution = ();

    fn extend_possibilities(&self, choices: &mut Vec<P::Choice>, _: &[P::Choice]) {
        choices.extend(self.0.choices());
    }
    fn undo(&mut self, choice: &P::Choice, _: &[P::Choice]) {
        self.0.undo(choice);
    }
    fn what_if(&mut self, choice: P::Choice) {
        self.0.apply(&choice);
    }
    fn is_solution(&self, path: &[P::Choice]) -> Option<()> {
        self.0.is_solution().then(|| _ = black_box(path))
    }
}

fn problem<P: Problem<Choice: Copy> + Clone>(
    timer: &mut Timer,
    name: &str,
    solutions: usize,
    problem: P,
) {
    let fresh = || black_box(problem.clone());
    let job = format!("`Search` on {name}");
    let ours = timer.time("search", &job, || {
        assert_eq!(Search::new(fresh()).map(|path| _ = black_box(&path[..])).count(), solutions)
    });
    let recursion = timer.time("search", &format!("{job} by recursion"), || {
        recurse(&mut fresh(), &mut Vec::new(), &mut Vec::new())
    });
    let other = timer.time("search", &format!("{job} by backtracking"), || {
        backtracking::Solutions::new(ForBacktracking(fresh())).count()
    });
    timer.add([&job, "recursion"], 1, ours, recursion);
    timer.add([&job, "the `backtracking` crate"], 1, ours, other);
}

fn is_safe(columns: &[usize]) -> bool {
    let Some((last, above)) = columns.split_last() else {
        return true;
    };
    above
        .iter()
        .rev()
        .zip(1..)
        .all(|(column, distance)| column != last && column.abs_diff(*last) != distance)
}

/// Tries every letter at each place, or if `ONCE` only those not yet `used`.
fn extend<const ONCE: bool>(prefix: &mut Vec<usize>, used: &mut [bool]) {
    if prefix.len() == used.len() {
        black_box(&prefix[..]);
        return;
    }
    for letter in 0..used.len() {
        if !(ONCE && used[letter]) {
            prefix.push(letter);
            if is_safe(prefix) {
                used[letter] = ONCE;
                extend::<ONCE>(prefix, used);
                used[letter] = false;
            }
            prefix.pop();
        }
    }
}

pub fn run(timer: &mut Timer) {
    problem(timer, "12 queens", 14_200, Queens { side: 12, ..Queens::default() });
    // OEIS A014552 counts a pairing and its reversal as one.
    problem(timer, "Langford 11", 2 * 17_792, Langford { number: 11, free: (1 << 22) - 1 });

    let n = black_box(10);
    let sink = |columns: lazycomb::Solution<usize>| _ = black_box(&columns[..]);
    let ours = || Tuples::new(0..n, n).filter_prefix(is_safe).for_each(sink);
    timer.compare("search", ["`filter_prefix` on tuples, 10 queens", "recursion"], 1, ours, || {
        extend::<false>(&mut Vec::new(), &mut vec![false; n])
    });
    let ours = || Permutations::new(0..n).filter_prefix(is_safe).for_each(sink);
    timer.compare(
        "search",
        ["`filter_prefix` on permutations, 10 queens", "recursion"],
        1,
        ours,
        || extend::<true>(&mut Vec::new(), &mut vec![false; n]),
    );
}
