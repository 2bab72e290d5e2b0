//! Reads a sequence, and refuses it if a stretch of it comes before a given prefix.
//!
//! One way round, it is enough to know the longest match with the start of the prefix. The other way
//! round, that match depends on letters yet to come, so a state lists the matches that it could take.

use crate::families::prelude::*;
use core::cmp::Ordering;
use hashbrown::HashMap;

/// A count of sequences for each state, by its number. Zeros at the end may be left out.
pub type StateCounts = Vec<Count>;

/// The prefix of a necklace.
pub struct Pattern {
    pub letters: Vec<usize>,
    pub period: usize,
}

impl Pattern {
    pub fn len(&self) -> usize {
        self.letters.len()
    }

    /// The longest match after one more letter, unless that letter is too small.
    pub fn extend(&self, matched: usize, letter: usize) -> Option<usize> {
        let matched = if matched == self.len() { matched - self.period } else { matched };
        match letter.cmp(&self.letters[matched]) {
            Ordering::Less => None,
            Ordering::Equal => Some(matched + 1),
            Ordering::Greater => Some(0),
        }
    }

    /// The same for a pole, where an axis crosses a letter or passes between two.
    pub fn cross(&self, matched: usize, pole: Option<usize>) -> Option<usize> {
        pole.map_or(Some(matched), |letter| self.extend(matched, letter))
    }

    /// The states in which a reading backwards, with one of so many `matches`, turns round at a `pole`.
    pub fn turns(&self, pole: Option<usize>, matches: usize) -> Vec<State> {
        let turn = |back| {
            let matched = self.cross(back, pole)?;
            let backward = (0..matches).map(|other| other == back).collect();
            Some(State { matched, has_matched: matched == self.len(), backward })
        };
        (0..matches).filter_map(turn).collect()
    }

    /// The state after the pattern itself, whatever came before, with that match left out of account.
    pub fn just_read(&self, matches: usize) -> Option<State> {
        let blank = State { matched: 0, has_matched: false, backward: vec![true; matches] };
        let state =
            self.letters.iter().try_fold(blank, |state, &letter| self.after(&state, letter))?;
        Some(State { has_matched: false, ..state })
    }

    /// The state after one more letter, unless that is refused.
    fn after(&self, state: &State, letter: usize) -> Option<State> {
        let matched = self.extend(state.matched, letter)?;
        let is_taken = |before| state.takes_back(self.extend(before, letter));
        let backward: Vec<bool> = (0..state.backward.len()).map(is_taken).collect();
        let has_matched = state.has_matched || matched == self.len();
        let is_live = backward.is_empty() || backward.contains(&true);
        is_live.then_some(State { matched, has_matched, backward })
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub matched: usize,
    /// Whether the whole pattern has come up.
    pub has_matched: bool,
    /// For each match that a reading the other way may ever have: whether it can go on from here, back
    /// through all that was read. Empty if there is no such reading.
    pub backward: Vec<bool>,
}

impl State {
    pub fn takes_back(&self, matched: Option<usize>) -> bool {
        self.backward.is_empty() || matched.is_some_and(|at| self.backward.get(at) == Some(&true))
    }
}

/// Numbers the states as they come up, so that each move is worked out once.
pub struct Automaton {
    pub pattern: Pattern,
    alphabet: usize,
    states: Vec<State>,
    numbers: HashMap<State, usize>,
    /// By state and letter, if it is known.
    moves: Vec<Option<Option<usize>>>,
}

impl Automaton {
    pub fn new(pattern: Pattern, alphabet: usize) -> Self {
        Self { pattern, alphabet, states: vec![], numbers: HashMap::new(), moves: vec![] }
    }

    /// Adds sequences that end in `state` to a `row`.
    pub fn add(&mut self, row: &mut StateCounts, state: State, ways: usize) {
        let number = self.number(state);
        row.resize(self.states.len(), Count::ZERO);
        row[number] += &ways.into();
    }

    fn number(&mut self, state: State) -> usize {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.moves.resize(self.states.len() * self.alphabet, None);
            self.states.len() - 1
        })
    }

    /// Adds to `longer` the sequences of a `row`, which counts them by state, with one more `letter`.
    /// Those that it brings to their first whole match count `weight` times.
    pub fn read(
        &mut self,
        row: &[Count],
        (letter, choices): (usize, usize),
        weight: usize,
        longer: &mut StateCounts,
    ) {
        for (from, ways) in counted(row) {
            let Some(to) = self.follow(from, letter) else { continue };
            let is_first = self.states[to].has_matched && !self.states[from].has_matched;
            if to >= longer.len() {
                longer.resize(self.states.len(), Count::ZERO);
            }
            match (choices, if is_first { weight } else { 1 }) {
                (1, 1) => longer[to] += ways,
                (_, weight) => longer[to] += &ways.clone().times(choices).times(weight),
            }
        }
    }

    /// The sequences of a `row`, each as often as the `weight` of its state.
    pub fn sum(&self, row: &[Count], weight: impl Fn(&State) -> usize) -> Count {
        counted(row).map(|(state, ways)| ways.clone().times(weight(&self.states[state]))).sum()
    }

    #[inline]
    fn follow(&mut self, from: usize, letter: usize) -> Option<usize> {
        let index = from * self.alphabet + letter;
        self.moves[index].unwrap_or_else(|| {
            let to = self.pattern.after(&self.states[from], letter).map(|to| self.number(to));
            *self.moves[index].insert(to)
        })
    }
}

fn counted(row: &[Count]) -> impl Iterator<Item = (usize, &Count)> {
    row.iter().enumerate().filter(|(_, ways)| !ways.is_zero())
}
