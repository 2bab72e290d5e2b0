//! Costs: any type that adds and compares, as integers, floats and durations do.

use core::ops::Add;

/// The sum of two costs. Panics if it has wrapped, as integers do in a release build.
#[inline]
pub fn add<C: PartialOrd + Clone + Default + Add<Output = C>>(cost: C, onto: C) -> C {
    let (zero, sum) = (C::default(), cost.clone() + onto.clone());
    let has_wrapped = cost > zero && sum < onto || cost < zero && sum > onto;
    assert!(!has_wrapped, "a sum of costs overflows its type");
    sum
}

/// Whether `cost` beats the `best` so far. One that has no order never does.
#[inline]
pub fn is_cheaper<C: PartialOrd>(cost: &C, best: Option<&C>) -> bool {
    best.map_or_else(|| cost.partial_cmp(cost).is_some(), |best| cost < best)
}

#[cfg(test)]
#[test]
#[should_panic = "a sum of costs overflows"]
fn a_sum_that_wraps_in_silence_is_caught() {
    use core::num::Wrapping;

    assert_eq!(add(Wrapping(-100i8), Wrapping(-28)), Wrapping(-128));
    add(Wrapping(-100i8), Wrapping(-29));
}
