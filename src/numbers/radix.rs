//! Mixed-radix numbers, the first digit being the most significant.
//!
//! Both directions handle as many digits as fit a machine word per pass over a big number.

use super::Count;

/// Writes `value` into `digits`; it must fit.
pub fn split(mut value: Count, digits: &mut [usize], radix: impl Fn(usize) -> usize) {
    let mut end = digits.len();
    while end > 0 {
        let (len, unit) = word_of((0..end).rev().map(&radix));
        let mut word;
        (value, word) = value.div_rem(unit);
        for place in (end - len..end).rev() {
            (word, digits[place]) = (word / radix(place), word % radix(place));
        }
        end -= len;
    }
}

/// The value of `digits`.
pub fn join(digits: &[usize], radix: impl Fn(usize) -> usize) -> Count {
    let (mut value, mut start) = (Count::ZERO, 0);
    while start < digits.len() {
        let (len, unit) = word_of((start..digits.len()).map(&radix));
        let word = (start..start + len).fold(0, |word, place| word * radix(place) + digits[place]);
        value = value.times(unit) + &word.into();
        start += len;
    }
    value
}

/// How many of the leading radices fit one word together, and their product.
fn word_of(radices: impl Iterator<Item = usize>) -> (usize, usize) {
    let (mut len, mut unit) = (0, 1usize);
    for radix in radices {
        let Some(wider) = unit.checked_mul(radix) else {
            break;
        };
        (len, unit) = (len + 1, wider);
    }
    (len, unit)
}
