//! The coins that suit a box, found in floating point.
//!
//! It keeps to the four operations, which round alike on every target, so that a seed gives the same.

use super::boxes::Boxed;
use super::coins::Coins;
use crate::numbers::Count;
use core::f64::consts::{LOG2_E, TAU};
use num_bigint::BigUint;
use num_traits::float::FloatCore;

/// Coins for an upright box, and what to expect of the rows that they give if none are made up.
#[derive(Clone, Copy)]
pub struct Tuning {
    boxed: Boxed,
    per_row: f64,
    per_cell: f64,
    /// The mean numbers of rows that are not empty, and of cells.
    means: [f64; 2],
    /// The variance of the rows, their covariance with the cells, and the variance of those.
    spreads: [f64; 3],
    /// The logarithm of the chance that the first toss is a tail for every length from 2 up.
    log_tails: f64,
}

const ALMOST_ONE: f64 = 1.0 - f64::EPSILON;

/// The longest rows are left out once their chances add up to less than this.
const NEGLIGIBLE: f64 = 0.001;

impl Tuning {
    /// The bits after the point in a [`weight`](Self::weight).
    pub const WEIGHT_POINT: u64 = 16;

    /// Aims the means at the box by Newton's method. It starts from a box `nearby`, if there is one.
    pub fn new(boxed: Boxed, nearby: Option<Self>) -> Self {
        if boxed.width < 2 {
            return Self::at(boxed, ALMOST_ONE, ALMOST_ONE);
        }
        let mut tuning = match nearby.filter(|nearby| nearby.boxed.width >= 2) {
            Some(nearby) => Self::at(boxed, nearby.per_row, nearby.per_cell),
            None => Self::at(boxed, 0.5, 1.0 - 0.5 / boxed.width.min(boxed.sum.isqrt()) as f64),
        };
        for _ in 0..1000 {
            let Some(better) = tuning.improved() else { break };
            tuning = better;
        }
        tuning
    }

    /// About how many bytes of additions take as long as `new`, given a box nearby.
    pub fn setup_work(boxed: Boxed) -> u64 {
        1024 + 16 * boxed.width.min(12 * boxed.sum.isqrt()) as u64
    }

    pub fn coins(self) -> Coins {
        let [per_row, per_cell] =
            [self.per_row, self.per_cell].map(|x| (x * u64::MAX as f64) as u64);
        Coins { per_row, per_cell }
    }

    /// A little over the number of attempts that it takes to find any one diagram. The margin is
    /// several times what rounding and the negligible rows can add up to.
    pub fn weight(self) -> Count {
        let Boxed { sum, parts, .. } = self.boxed;
        let log_heads = parts as f64 * log2(self.per_row) + sum as f64 * log2(self.per_cell);
        let bits = 0.01 - log_heads - self.log_tails;
        // Between whole powers of two, the chord lies above the curve.
        let chord = (1.0 + bits.fract()) * (1 << Self::WEIGHT_POINT) as f64;
        (BigUint::from(chord as u64) << bits as u64).into()
    }

    /// About how many bytes of additions take as long as a draw.
    pub fn work(self) -> u64 {
        let Self { boxed, per_row, per_cell, .. } = self;
        let made_up = (1.0 - per_row) * (1.0 - per_row * per_cell);
        let attempts = TAU * root(self.determinant() * made_up * made_up);
        let tosses =
            boxed.width.min(16 * boxed.sum.isqrt()) + boxed.parts.min(self.means[0] as usize);
        (8.0 * (attempts * tosses as f64 + boxed.parts as f64)) as u64
    }

    fn at(boxed: Boxed, per_row: f64, per_cell: f64) -> Self {
        let per_row = if has_rows_to_spare(boxed) { ALMOST_ONE } else { per_row };
        let (mut means, mut spreads, mut log_tails) = ([0.0; 2], [0.0; 3], 0.0);
        let (mut chance, mut tails) = (per_row, 1.0);
        for len in 0..=boxed.width {
            let (cells, mean) = (len as f64, chance / (1.0 - chance));
            let variance = mean * (1.0 + mean);
            means = [means[0] + if len > 0 { mean } else { 0.0 }, means[1] + mean * cells];
            let [rows, both, squares] = spreads;
            spreads =
                [rows + variance, both + variance * cells, squares + variance * cells * cells];
            tails *= if len < 2 { 1.0 } else { 1.0 - chance };
            if tails < 1e-200 {
                (log_tails, tails) = (log_tails + log2(tails), 1.0);
            }
            chance *= per_cell;
            if chance < NEGLIGIBLE * (1.0 - per_cell) {
                break;
            }
        }
        Self { boxed, per_row, per_cell, means, spreads, log_tails: log_tails + log2(tails) }
    }

    /// `None` if the means are within a fraction of a standard deviation.
    fn improved(self) -> Option<Self> {
        let [rows, both, cells] = self.spreads.map(|spread| spread / self.determinant());
        let mean_rows = self.means[0] + self.per_row / (1.0 - self.per_row);
        let misses = [
            if has_rows_to_spare(self.boxed) { 0.0 } else { self.boxed.parts as f64 - mean_rows },
            self.boxed.sum as f64 - self.means[1],
        ];
        let steps = [cells * misses[0] - both * misses[1], rows * misses[1] - both * misses[0]];
        let deviations = root(steps[0] * misses[0] + steps[1] * misses[1]);
        // A step of under one deviation keeps every chance under 1.
        let moved = |rate: f64, step: f64| {
            let factor = 1.0 + step.abs() / (1.0 + deviations);
            ALMOST_ONE.min(if step < 0.0 { rate / factor } else { rate * factor })
        };
        let (per_row, per_cell) = (moved(self.per_row, steps[0]), moved(self.per_cell, steps[1]));
        (deviations > 0.25).then(|| Self::at(self.boxed, per_row, per_cell))
    }

    fn determinant(self) -> f64 {
        self.spreads[0] * self.spreads[2] - self.spreads[1] * self.spreads[1]
    }
}

/// Whether few diagrams come near the box's height. It is then best to let any number of empty rows stand.
fn has_rows_to_spare(Boxed { sum, parts, width }: Boxed) -> bool {
    width > 0 && parts / (width.ilog2() as usize + 2) > sum / width + sum.isqrt()
}

/// The square root, to three decimals.
fn root(x: f64) -> f64 {
    ((x * 1e6) as u128).isqrt() as f64 / 1e3
}

/// By the series of the inverse hyperbolic tangent.
fn log2(x: f64) -> f64 {
    let (mantissa, exponent, _) = x.integer_decode();
    let fraction = mantissa as f64 / (1u64 << 53) as f64;
    let ratio = (fraction - 1.0) / (fraction + 1.0);
    let series = (0..16).rev().fold(0.0, |sum, k| sum * ratio * ratio + 1.0 / f64::from(2 * k + 1));
    f64::from(exponent + 53) + 2.0 * LOG2_E * ratio * series
}
