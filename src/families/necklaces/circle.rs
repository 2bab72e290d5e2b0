//! What is left to fill in a circle, once a prefix or an axis is laid on it.

use super::supply::{Alphabet, Supply};
use alloc::vec;
use alloc::vec::Vec;

pub struct Circle<'a> {
    pub alphabet: &'a Alphabet,
    pub len: usize,
    /// How often each kind occurs, if that is fixed.
    pub copies: Option<Vec<usize>>,
}

/// One way for an axis of symmetry to cross a circle.
pub struct Half {
    /// What may lie at each crossing: a letter or none, each in so many ways.
    pub poles: [Vec<(Option<usize>, usize)>; 2],
    pub side: Supply,
}

impl Circle<'_> {
    /// What it has besides the `prefix`, if it can have that. A long prefix goes round more than once.
    pub fn after(&self, prefix: &[usize]) -> Option<Supply> {
        let (once, again) = prefix.split_at(self.len.min(prefix.len()));
        match &self.copies {
            _ if !prefix.starts_with(again) => None,
            Some(copies) => Some(Supply::of(self.alphabet, &without(copies, once)?)),
            None => Some(Supply::free(self.alphabet, self.len - once.len())),
        }
    }

    pub fn halves(&self) -> Vec<Half> {
        self.copies.as_ref().map_or_else(|| self.free_halves(), |copies| self.halves_of(copies))
    }

    fn free_halves(&self) -> Vec<Half> {
        let pole = |places| match places {
            0 => vec![(None, 1)],
            _ => {
                self.alphabet.letters().map(|(letter, kinds)| (Some(letter), kinds.len())).collect()
            }
        };
        let half = |places: [usize; 2]| Half {
            poles: places.map(pole),
            side: Supply::free(self.alphabet, (self.len - places[0] - places[1]) / 2),
        };
        if self.len % 2 == 1 { [[0, 1], [1, 0]] } else { [[0, 0], [1, 1]] }.map(half).into()
    }

    fn halves_of(&self, copies: &[usize]) -> Vec<Half> {
        // A kind with an odd number of copies needs a pole.
        let mut odd = (0..copies.len()).filter(|&kind| copies[kind] % 2 == 1);
        let poles = match [odd.next(), odd.next(), odd.next()] {
            [None, ..] => (0..copies.len()).map(Some).chain([None]).map(|kind| [kind; 2]).collect(),
            [one, other, None] => vec![[one, other], [other, one]],
            _ => vec![],
        };
        let half = |poles: [Option<usize>; 2]| {
            let mut side = without(copies, poles.iter().flatten())?;
            side.iter_mut().for_each(|copies| *copies /= 2);
            let poles = poles.map(|kind| vec![(kind.map(|kind| self.alphabet.letter(kind)), 1)]);
            Some(Half { poles, side: Supply::of(self.alphabet, &side) })
        };
        poles.into_iter().filter_map(half).collect()
    }
}

fn without<'a>(copies: &[usize], kinds: impl IntoIterator<Item = &'a usize>) -> Option<Vec<usize>> {
    let mut left = copies.to_vec();
    for &kind in kinds {
        left[kind] = left[kind].checked_sub(1)?;
    }
    Some(left)
}
