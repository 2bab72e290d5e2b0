//! The rate at which to draw, and what that will cost.

use super::law::{Law, Members, Moments, bell_curve};
use crate::sizes::Interval;
use alloc::vec::Vec;

/// Some number of groups, one or more, that allow the same sizes.
#[derive(Clone, Copy)]
pub struct Class {
    pub groups: Interval,
    pub sizes: Interval,
}

pub struct Plan {
    /// The roomiest is last. Only a lone class has a free number of groups.
    pub classes: Vec<Class>,
    pub members: Members,
    pub sum: usize,
    pub rate: f64,
    /// Whether to add groups until they reach the sum, rather than draw their number first.
    pub is_open_ended: bool,
    /// About how many bytes of additions take as long as a draw.
    pub work: u64,
}

/// Sizes with more choices than this are not worth a plan.
const MOST_SIZES: usize = 1 << 26;

impl Plan {
    pub fn new(classes: Vec<Class>, sum: usize, members: Members) -> Self {
        let mut plan =
            Self { classes, members, sum, rate: 1.0, is_open_ended: false, work: u64::MAX };
        let sizes = plan.roomiest().sizes;
        if sizes.max - sizes.min <= MOST_SIZES {
            plan.aim();
            plan.reckon();
        }
        plan
    }

    pub fn roomiest(&self) -> Class {
        self.classes[self.classes.len() - 1]
    }

    pub fn law(&self, class: Class) -> Law {
        Law { sizes: class.sizes, members: self.members, rate: self.rate }
    }

    /// If groups vary so little that the sum may fall between what two numbers of them come near, the
    /// lesser number. Each side then needs a rate of its own.
    pub fn gap(&self) -> Option<usize> {
        let class = Some(self.roomiest()).filter(|class| class.groups.min < class.groups.max)?;
        let [number, size] = self.moments(class);
        let fewer =
            ((self.sum as f64 / size.mean) as usize).clamp(class.groups.min, class.groups.max - 1);
        (size.mean * size.mean > 16.0 * (number.mean * size.variance + 1.0)).then_some(fewer)
    }

    /// Those of the number of groups, and of the size of one.
    fn moments(&self, class: Class) -> [Moments; 2] {
        let size = self.law(class).moments();
        [self.law(class).of_groups(class.groups, size).moments(), size]
    }

    /// Finds the rate at which the groups add up to the sum on average.
    fn aim(&mut self) {
        // Positive floats rise with their bits. These run from 2⁻⁴⁰ to 2⁸⁸.
        let mut bits = (1023 - 40) << 52;
        for bit in (Law::SPARE_BITS..59).rev() {
            self.rate = f64::from_bits(bits + (1 << bit));
            let moments = self.classes.iter().map(|&class| self.moments(class));
            if moments.map(|[number, size]| number.mean * size.mean).sum::<f64>() <= self.sum as f64
            {
                bits += 1 << bit;
            }
        }
        self.rate = f64::from_bits(bits);
    }

    /// Picks the cheaper kind of attempt, and estimates the work.
    fn reckon(&mut self) {
        let (roomiest, mut moments) = (
            self.roomiest(),
            Vec::from_iter(self.classes.iter().map(|&class| self.moments(class))),
        );
        let histogram = |[number, size]: &[Moments; 2]| {
            number.mean + 128.0 * number.mean.min(32.0 * size.mass) + 256.0
        };
        let histograms = moments.iter().map(histogram).sum::<f64>();
        let [number, size] = moments.pop().expect("there is a class");
        let [mean, variance] = moments.iter().fold([0.0; 2], |[mean, variance], [number, size]| {
            [mean + number.mean * size.mean, variance + number.mean * size.variance]
        });
        let chances = self.law(roomiest).of_groups(roomiest.groups, size).weights().map(
            |(groups, weight)| {
                let miss = self.sum as f64 - mean - groups as f64 * size.mean;
                weight * bell_curve(miss, variance + groups as f64 * size.variance)
            },
        );
        let chance = chances.sum::<f64>() / number.mass;
        let (closed, open) = (histograms / size.mass, 64.0 * number.mean / number.mass);
        let is_free = roomiest.groups.min < roomiest.groups.max;
        self.is_open_ended = is_free && roomiest.sizes.min > 0 && open < closed;
        let attempts = if self.is_open_ended { open } else { closed } / chance;
        // The rate of a free number of groups has a power of the rate in it.
        let words = if is_free { size.mean as u64 } else { 0 };
        let tables =
            512.0 * (number.mean + size.mass + number.mass) + (32 * words * words.isqrt()) as f64;
        self.work = (attempts + tables) as u64;
    }
}
