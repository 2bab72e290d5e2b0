//! Counts necklaces as the mean number of sequences that a rotation or a reflection leaves as they are.

use crate::numbers::Count;
use crate::numbers::formulas::{multinomial, product};
use core::iter::repeat_n;
use num_integer::Integer;

/// Which sequences there are, and which of them count.
pub struct Symmetry<'a> {
    pub len: usize,
    pub kinds: usize,
    /// How often each kind occurs, if that is fixed.
    pub copies: Option<&'a [usize]>,
    pub is_reversible: bool,
    pub is_aperiodic: bool,
}

/// What the lemma asks to have counted.
pub enum Fixed {
    Sequences,
    /// The necklaces that are their own reflections.
    Symmetric,
}

impl Symmetry<'_> {
    pub fn small_total(&self) -> Option<u128> {
        self.total(u128::BITS.into())?.to()
    }

    /// The number of classes, if it has at most `max_bits` bits.
    pub fn total(&self, max_bits: u64) -> Option<Count> {
        if self.len == 0 {
            return Some(usize::from(!self.is_aperiodic).into());
        }
        self.classes(max_bits, |fixed, repeats, bits| match fixed {
            Fixed::Sequences => self.sequences(repeats, bits),
            Fixed::Symmetric => self.symmetric(repeats, bits),
        })
    }

    /// The classes among some sequences, given a `count` of those that are a shorter one so many times over.
    pub fn classes(
        &self,
        max_bits: u64,
        mut count: impl FnMut(Fixed, usize, u64) -> Option<Count>,
    ) -> Option<Count> {
        // A class has fewer than 2^32 sequences.
        let bits = max_bits + 32;
        let copies = self.copies.unwrap_or_default();
        let most_repeats = copies.iter().fold(self.len, |gcd, copies| gcd.gcd(copies));
        let mut sums = [Count::ZERO, Count::ZERO];
        for repeats in (1..=most_repeats).filter(|&repeats| most_repeats.is_multiple_of(repeats)) {
            let (totient, moebius) = totient_and_moebius(repeats);
            let (weight, sum) = match self.is_aperiodic {
                true => (moebius.unsigned_abs(), &mut sums[usize::from(moebius < 0)]),
                false => (totient, &mut sums[0]),
            };
            *sum += &count(Fixed::Sequences, repeats, bits)?.times(weight);
            if self.is_reversible && (self.is_aperiodic || repeats == 1) {
                *sum += &count(Fixed::Symmetric, repeats, bits)?.times(weight).times(self.len);
            }
        }
        let [included, excluded] = sums;
        (included - &excluded).scaled(1, self.len << u32::from(self.is_reversible)).within(max_bits)
    }

    /// The sequences that are a shorter one `repeats` times over.
    fn sequences(&self, repeats: usize, max_bits: u64) -> Option<Count> {
        match self.copies {
            Some(copies) => multinomial(copies.iter().map(|copies| copies / repeats), max_bits),
            None => product(repeat_n(self.kinds, self.len / repeats), max_bits),
        }
    }

    /// The necklaces of those sequences that are their own reflections.
    fn symmetric(&self, repeats: usize, max_bits: u64) -> Option<Count> {
        let Some(copies) = self.copies else {
            let len = self.len / repeats;
            let halves = product(repeat_n(self.kinds, len.div_ceil(2)), max_bits)?;
            return Some(if len % 2 == 1 { halves } else { halves.scaled(self.kinds + 1, 2) });
        };
        // A kind with an odd number of copies needs one of the two places on the axis.
        match copies.iter().filter(|&copies| copies / repeats % 2 == 1).count() {
            ..=2 => multinomial(copies.iter().map(|copies| copies / repeats / 2), max_bits),
            _ => Some(Count::ZERO),
        }
    }
}

fn totient_and_moebius(number: usize) -> (usize, isize) {
    let (mut rest, mut totient, mut moebius, mut prime) = (number, number, 1, 2);
    while rest > 1 {
        if prime * prime > rest {
            prime = rest;
        }
        if rest.is_multiple_of(prime) {
            (rest, totient, moebius) = (rest / prime, totient / prime * (prime - 1), -moebius);
            while rest.is_multiple_of(prime) {
                (rest, moebius) = (rest / prime, 0);
            }
        }
        prime += 1;
    }
    (totient, moebius)
}
