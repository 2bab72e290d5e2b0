//! Samples are uniform.

use itertools::Itertools;
use lazycomb::*;
use rand::{SeedableRng, rngs::StdRng};
use std::hash::Hash;

/// Pearson's test, failing about five standard deviations above the mean.
#[track_caller]
fn assert_uniform<T: Hash + Eq>(cells: usize, mut draw: impl FnMut(&mut StdRng) -> T) {
    let (mut rng, expected) = (StdRng::seed_from_u64(2027), 200);
    let counts = (0..cells * expected).map(|_| draw(&mut rng)).counts();
    let chi_squared: f64 =
        counts.values().map(|count| count.abs_diff(expected).pow(2) as f64 / expected as f64).sum();
    assert_eq!(counts.len(), cells);
    assert!(
        chi_squared < cells as f64 + 5.0 * (2.0 * cells as f64).sqrt(),
        "{chi_squared} on {cells} cells"
    );
}

#[track_caller]
fn is_uniform<S: CountedSource<Item: Hash + Eq>>(mut family: Stream<S>) {
    assert_uniform(family.clone().count(), |rng| family.random(rng).unwrap());
    family.next();
    family.next_back();
    assert_uniform(family.clone().count(), |rng| family.random(rng).unwrap());
}

#[test]
fn every_family_is_sampled_uniformly() {
    is_uniform(Subsets::new(0..5));
    is_uniform(Subsets::lexicographic(0..6));
    is_uniform(Subsets::by_size(0..7, 2..4));
    is_uniform(Subsets::bitsets(5));
    is_uniform(Permutations::of_len(0..5, 3));
    is_uniform(Permutations::distinct([1, 1, 2, 2, 3, 3]));
    is_uniform(Derangements::new(0..5));
    is_uniform(Combinations::arrays::<3>(0..8));
    is_uniform(Combinations::with_replacement(0..5, 4));
    is_uniform(Combinations::distinct((0..12).map(|i| i / 3), 6));
    is_uniform(Tuples::new(0..4, 3));
    is_uniform(Tuples::by_len(0..3, ..4));
    is_uniform(Product::new((0..3, Combinations::new(0..5, 2))));
    is_uniform(Partitions::new(12));
    is_uniform(Compositions::new(14, 4).part_sizes(1..=5));
    is_uniform(SetPartitions::new(0..5));
}

#[test]
fn samples_are_uniform_past_u128() {
    let family = Permutations::new(0..40);
    assert_uniform(40, |rng| family.random(rng).unwrap()[0]);
    assert_uniform(40, |rng| family.random_distinct(rng, 2).last().unwrap()[39]);
}

#[test]
fn distinct_samples_come_in_a_uniform_order() {
    assert_uniform(24, |rng| Subsets::new(0..2).random_distinct(rng, 3).collect_vec());
}

#[test]
fn distinct_samples_end_with_the_family_and_outlive_it() {
    let mut rng = StdRng::seed_from_u64(1);
    let samples = Permutations::new(0..5).random_distinct(&mut rng, usize::MAX);
    assert!(samples.len() == 120 && samples.sorted().eq(Permutations::new(0..5)));
    assert_eq!(
        Permutations::new(0..50).random_distinct(&mut rng, usize::MAX).take(5).unique().count(),
        5
    );
    assert_eq!(Combinations::new(0..2, 3).random(&mut rng), None);
    assert_eq!(Combinations::new(0..2, 3).random_distinct(&mut rng, 3).next(), None);
}
