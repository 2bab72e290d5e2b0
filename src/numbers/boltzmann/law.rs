//! The weights of a group's sizes in floating point, which is enough to plan by.
//!
//! It keeps to the four operations, which round alike on every target, so that a seed gives the same.

use crate::sizes::Interval;
use core::iter::successors;

/// Whether the members of the groups are told apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Members {
    Alike,
    /// Where the number of groups is free, their order then does not count.
    Labelled,
}

#[derive(Clone, Copy)]
pub struct Law {
    pub sizes: Interval,
    pub members: Members,
    pub rate: f64,
}

#[derive(Clone, Copy)]
pub struct Moments {
    /// The sum of the weights, in units of the greatest.
    pub mass: f64,
    pub mean: f64,
    pub variance: f64,
}

impl Law {
    /// The low bits that a planned rate leaves zero, so that exact weights mostly fit machine integers.
    pub const SPARE_BITS: u32 = 12;

    /// The weight of `size` is that of the size before, times the rate, over this.
    #[inline]
    pub fn divisor(self, size: usize) -> usize {
        if self.members == Members::Labelled { size } else { 1 }
    }

    /// The likeliest size, given the rate rounded down.
    pub fn peak(self, whole_rate: usize) -> usize {
        let is_rising = self.members == Members::Alike && whole_rate > 0;
        if is_rising { self.sizes.max } else { whole_rate.clamp(self.sizes.min, self.sizes.max) }
    }

    /// Each size that matters, and its weight in units of the greatest.
    pub fn weights(self) -> impl Iterator<Item = (usize, f64)> {
        let peak = Some((self.peak(self.rate as usize), 1.0));
        let up = successors(peak, move |&(size, weight)| {
            (size < self.sizes.max && weight > 1e-15)
                .then(|| (size + 1, weight * (self.rate / self.divisor(size + 1) as f64)))
        });
        let down = successors(peak, move |&(size, weight)| {
            (size > self.sizes.min && weight > 1e-15)
                .then(|| (size - 1, weight * (self.divisor(size) as f64 / self.rate)))
        });
        up.chain(down.skip(1))
    }

    pub fn moments(self) -> Moments {
        let peak = self.peak(self.rate as usize) as f64;
        let [mass, first, second] =
            self.weights().fold([0.0; 3], |[mass, first, second], (size, weight)| {
                let offset = size as f64 - peak;
                [mass + weight, first + weight * offset, second + weight * offset * offset]
            });
        let offset = first / mass;
        Moments { mass, mean: peak + offset, variance: second / mass - offset * offset }
    }

    /// The law of the number of groups. Its rate is the sum of the weights of one, whose `size` this is.
    pub fn of_groups(self, groups: Interval, size: Moments) -> Self {
        let peak = if groups.min < groups.max { self.peak(self.rate as usize) } else { 0 };
        // The factors fall, so taking them from either end keeps the product in range as long as can be.
        let (mut factors, mut rate) =
            ((1..=peak).map(|size| self.rate / self.divisor(size) as f64), size.mass);
        while let Some(factor) = if rate > 1.0 { factors.next_back() } else { factors.next() } {
            rate *= factor;
            if !(1e-200..1e200).contains(&rate) {
                break;
            }
        }
        Self { sizes: groups, rate, ..self }
    }
}

/// About the chance that a whole number with this `variance` is just so far from its mean.
pub fn bell_curve(distance: f64, variance: f64) -> f64 {
    let variance = variance + 0.16;
    let exponential =
        (0..6).fold(1.0 + distance * distance / variance / 128.0, |power: f64, _| power * power);
    16.0 / (exponential * ((256.0 * core::f64::consts::TAU * variance) as u128).isqrt() as f64)
}
