//! Counts the necklaces that start with a prefix.
//!
//! They are the classes of the circles that have the prefix somewhere, and nothing less anywhere. A circle of a
//! bracelet has it forwards, or else only backwards; and the latter are as many as have it only forwards.
//! So every count is of circles that have it forwards, once with it allowed backwards and once without.

use super::automaton::{Automaton, Pattern, State, StateCounts};
use super::burnside::{Fixed, Symmetry};
use super::circle::{Circle, Half};
use super::supply::{Alphabet, MAX_BITS};
use crate::families::prelude::*;
use crate::limits::MAX_TABLE_BYTES;

pub struct Subtree<'a> {
    symmetry: Symmetry<'a>,
    prefix: &'a [usize],
    period: usize,
    alphabet: Alphabet,
}

impl<'a> Subtree<'a> {
    /// Under a `prefix` that is not empty, and has this `period`.
    pub fn new(symmetry: Symmetry<'a>, prefix: &'a [usize], period: usize) -> Self {
        // A match that has passed two unique elements is the necklace itself, so it needs no more letters.
        let is_unique = |&place: &usize| symmetry.copies.is_some_and(|all| all[prefix[place]] == 1);
        let telling =
            (0..prefix.len()).filter(is_unique).nth(1).map_or(prefix, |last| &prefix[..=last]);
        Self { alphabet: Alphabet::new(telling, symmetry.kinds), symmetry, prefix, period }
    }

    /// About how many additions `total` takes, or `None` if only the tables of longer prefixes can fit.
    pub fn work(&self) -> Option<u64> {
        let (circle, matches) = (self.circle(1), self.prefix.len() as u64 + 1);
        let mut tables = vec![(circle.after(self.prefix)?.rows(), 2 * matches)];
        if self.symmetry.is_reversible {
            // Near a pole, the two readings may have any pair of matches, and each state lists them all.
            let states = matches * (matches + 8);
            if states.saturating_mul(2 * matches) > MAX_TABLE_BYTES {
                return Some(u64::MAX);
            }
            tables[0].1 *= 4;
            tables.extend(circle.halves().iter().map(|half| (half.side.rows(), states)));
        }
        tables.into_iter().try_fold(0, |work, ([rows, held], columns)| {
            let bytes = Shape { rows: held, columns, bits: MAX_BITS }.bytes();
            // A state takes about as long to find as an addition for each match.
            let additions = rows.saturating_add(matches).saturating_mul(columns);
            let fits = bytes <= MAX_TABLE_BYTES && usize::try_from(rows).is_ok();
            fits.then_some(additions.saturating_add(work))
        })
    }

    /// The number of necklaces, if that fits.
    pub fn total(&self) -> Option<u128> {
        let letters = self.prefix.iter().map(|&kind| self.alphabet.letter(kind)).collect();
        let pattern = Pattern { letters, period: self.period };
        let automaton = &mut Automaton::new(pattern, self.alphabet.len());
        let count = |fixed, repeats, max_bits| {
            let circle = self.circle(repeats);
            match fixed {
                Fixed::Sequences => self.sequences(automaton, &circle).within(max_bits),
                Fixed::Symmetric => self.symmetric(automaton, &circle).within(max_bits),
            }
        };
        self.symmetry.classes(u128::BITS.into(), count)?.to()
    }

    /// Each circle is read from the end of a match round to there again, and stands for its rotations up to
    /// the next match.
    fn sequences(&self, automaton: &mut Automaton, circle: &Circle) -> Count {
        let Some(supply) = circle.after(self.prefix) else { return Count::ZERO };
        let mut starts = StateCounts::new();
        for matches in self.backward_matches() {
            if let Some(start) = automaton.pattern.just_read(matches) {
                automaton.add(&mut starts, start, 1);
            }
        }
        let ends = supply.read(automaton, starts, |len| len);
        let pattern = &automaton.pattern;
        let closing = &pattern.letters[pattern.len().saturating_sub(circle.len)..];
        let back = closing.iter().try_rfold(0, |matched, &letter| pattern.extend(matched, letter));
        let rotations = |end: &State| {
            // A sequence that has matched has been weighed already.
            let (mut matched, mut weight) = (end.matched, end.has_matched.then_some(1));
            for (len, &letter) in (circle.len - closing.len() + 1..).zip(closing) {
                matched = pattern.extend(matched, letter)?;
                weight = weight.or((matched == pattern.len()).then_some(len));
            }
            weight.filter(|_| end.takes_back(back))
        };
        automaton.sum(&ends, |end| rotations(end).unwrap_or(0))
    }

    /// Half of a symmetric circle is read from pole to pole. The other half is the reading backwards, so the
    /// two must meet at both poles. A necklace is two such halves.
    fn symmetric(&self, automaton: &mut Automaton, circle: &Circle) -> Count {
        let mut halves = Count::ZERO;
        for Half { poles: [first, last], side } in circle.halves() {
            let mut starts = StateCounts::new();
            for matches in self.backward_matches() {
                for &(pole, choices) in &first {
                    for start in automaton.pattern.turns(pole, matches) {
                        automaton.add(&mut starts, start, choices);
                    }
                }
            }
            let ends = side.read(automaton, starts, |_| 1);
            for (pole, choices) in last {
                halves += &automaton.sum(&ends, |end| {
                    let meets = end.takes_back(automaton.pattern.cross(end.matched, pole));
                    if meets && end.has_matched { choices } else { 0 }
                });
            }
        }
        halves.scaled(1, 2)
    }

    /// How many lengths a match may have backwards: all but the whole, and then all.
    fn backward_matches(&self) -> Range<usize> {
        if self.symmetry.is_reversible { self.prefix.len()..self.prefix.len() + 2 } else { 0..1 }
    }

    /// The circle that is a whole necklace when it is gone round so many times.
    fn circle(&self, repeats: usize) -> Circle<'_> {
        let copies =
            self.symmetry.copies.map(|all| all.iter().map(|copies| copies / repeats).collect());
        Circle { alphabet: &self.alphabet, len: self.symmetry.len / repeats, copies }
    }
}
