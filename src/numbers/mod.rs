//! Exact counting: one number type, the formulas on it, and the tables where no formula serves.

pub(crate) mod band;
pub(crate) mod bits;
#[cfg(feature = "rand")]
pub(crate) mod boltzmann;
pub(crate) mod bounded_sums;
pub(crate) mod cost;
pub(crate) mod dice;
pub(crate) mod formulas;
pub(crate) mod radix;
pub(crate) mod table;

use core::fmt;
use core::mem;
use core::ops::{Add, AddAssign, Sub, SubAssign};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// A count or a rank: a machine integer while that suffices, so all rank arithmetic is written
/// once and none of it can overflow.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Count {
    Small(u128),
    /// Always above `u128::MAX`, which makes the derived comparisons right.
    Big(BigUint),
}

use Count::{Big, Small};

impl Count {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Small(value) => u64::from(u128::BITS - value.leading_zeros()),
            Big(value) => value.bits(),
        }
    }

    /// The value, if it has at most `max_bits` bits.
    #[inline]
    pub fn within(self, max_bits: u64) -> Option<Self> {
        (self.bits() <= max_bits).then_some(self)
    }

    /// The value as a machine integer, if it fits.
    #[inline]
    pub fn to<N: TryFrom<u128>>(&self) -> Option<N> {
        match self {
            Small(value) => N::try_from(*value).ok(),
            Big(_) => None,
        }
    }

    pub fn into_big(self) -> BigUint {
        match self {
            Small(value) => value.into(),
            Big(value) => value,
        }
    }

    #[inline]
    pub fn power_of_two(exponent: usize) -> Self {
        if exponent < 128 { Small(1 << exponent) } else { Big(BigUint::from(1u8) << exponent) }
    }

    #[inline]
    pub fn bit(&self, index: usize) -> bool {
        match self {
            Small(value) => index < 128 && value >> index & 1 == 1,
            Big(value) => value.bit(index as u64),
        }
    }

    #[inline]
    pub fn times(self, factor: usize) -> Self {
        match self {
            Small(value) => match value.checked_mul(factor as u128) {
                Some(product) => Small(product),
                None => Big(BigUint::from(value) * factor),
            },
            Big(value) => (value * factor).into(),
        }
    }

    #[inline]
    pub fn product(self, other: &Self) -> Self {
        match other.to() {
            Some(factor) => self.times(factor),
            None => (self.into_big() * other.clone().into_big()).into(),
        }
    }

    #[inline]
    pub fn div_rem(self, divisor: usize) -> (Self, usize) {
        match self {
            // The narrow division is several times faster.
            Small(value) => match usize::try_from(value) {
                Ok(value) => ((value / divisor).into(), value % divisor),
                Err(_) => (Small(value / divisor as u128), (value % divisor as u128) as usize),
            },
            Big(value) => {
                let (quotient, remainder) = value.div_rem(&divisor.into());
                (quotient.into(), remainder.to_usize().expect("less than the divisor"))
            }
        }
    }

    /// The quotient and the remainder.
    #[inline]
    pub fn divided(self, divisor: &Self) -> (Self, Self) {
        match divisor.to() {
            _ if self < *divisor => (Self::ZERO, self),
            Some(divisor) => {
                let (quotient, remainder) = self.div_rem(divisor);
                (quotient, remainder.into())
            }
            None => {
                let (quotient, remainder) = self.into_big().div_rem(&divisor.clone().into_big());
                (quotient.into(), remainder.into())
            }
        }
    }

    /// Multiplies by `numerator / denominator`, and rounds down.
    #[inline(always)]
    pub fn scale(&mut self, numerator: usize, denominator: usize) {
        if let Small(value) = self
            && let Some(product) =
                usize::try_from(*value).ok().and_then(|value| value.checked_mul(numerator))
        {
            *value = (product / denominator) as u128;
        } else {
            *self = mem::take(self).times(numerator).div_rem(denominator).0;
        }
    }

    #[inline]
    pub fn scaled(mut self, numerator: usize, denominator: usize) -> Self {
        self.scale(numerator, denominator);
        self
    }

    #[inline]
    pub fn saturating_sub(self, other: &Self) -> Self {
        if self > *other { self - other } else { Self::ZERO }
    }

    /// `self / whole`, rounded down so that it never falls as `self` rises.
    pub fn fraction_of(&self, whole: &Self) -> f64 {
        const ONE: u64 = 1 << f64::MANTISSA_DIGITS;
        let scaled = self.clone().into_big() * ONE / whole.clone().into_big();
        scaled.to_u64().unwrap_or(ONE) as f64 / ONE as f64
    }
}

/// Defines `+` or `-` and its assigning form. The long way stays out of the caller's loop.
macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $checked:ident) => {
        impl $Assign<&Count> for Count {
            #[inline]
            fn $assign(&mut self, other: &Self) {
                #[inline(never)]
                fn long_way(count: &mut Count, other: &Count) {
                    let value = mem::take(count).into_big();
                    *count = Count::from(match other {
                        Small(other) => value.$op(other),
                        Big(other) => value.$op(other),
                    });
                }
                if let (Small(value), Small(other)) = (&mut *self, other)
                    && let Some(result) = value.$checked(*other)
                {
                    *value = result;
                } else {
                    long_way(self, other);
                }
            }
        }

        impl $Op<&Count> for Count {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: &Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign, checked_add);
operator!(Sub::sub, SubAssign::sub_assign, checked_sub);

impl core::iter::Sum for Count {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::ZERO, |sum, count| sum + &count)
    }
}

impl Default for Count {
    #[inline]
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<usize> for Count {
    #[inline]
    fn from(value: usize) -> Self {
        Small(value as u128)
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(value: u64) -> Self {
        Small(value.into())
    }
}

impl From<BigUint> for Count {
    fn from(value: BigUint) -> Self {
        value.to_u128().map_or(Big(value), Small)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(value) => value.fmt(f),
            Big(value) => value.fmt(f),
        }
    }
}
