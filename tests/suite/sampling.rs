//! Samples are uniform.

use itertools::Itertools;
use lazycomb::*;
use rand::{SeedableRng, rngs::StdRng};
use std::convert::Infallible;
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
fn graphs_are_sampled_uniformly() {
    let apart = |&last: &u8, &next: &u8| (last.abs_diff(next) != 1).then_some(next);
    is_uniform(Permutations::new(0..6).scan_prefix(9, apart).counted().unwrap());
    is_uniform(Subsets::lexicographic(0..8).scan_prefix(9, apart).counted().unwrap());
    is_uniform(Subsets::new(1..=9).with_sum(|&number| number, 20..23).counted().unwrap());
}

#[test]
fn selections_and_orderings_are_sampled_uniformly() {
    is_uniform(Subsets::new(0..5));
    is_uniform(Subsets::lexicographic(0..6));
    is_uniform(Subsets::by_size(0..7, 2..4));
    is_uniform(Subsets::bitsets(5));
    is_uniform(Subsets::msb_first(0..4));
    is_uniform(Subsets::by_size(0..5, ..));
    is_uniform(Permutations::new(0..4));
    is_uniform(Permutations::of_len(0..12, 2));
    is_uniform(Permutations::by_len(0..3, ..));
    is_uniform(Permutations::of_len(0..5, 3));
    is_uniform(Permutations::distinct([1, 1, 2, 2, 3, 3]));
    is_uniform(Derangements::new(0..5));
    is_uniform(Combinations::arrays::<3>(0..8));
    is_uniform(Combinations::with_replacement(0..5, 4));
    is_uniform(Combinations::distinct((0..12).map(|i| i / 3), 6));
}

#[test]
fn tuples_products_and_partitions_are_sampled_uniformly() {
    is_uniform(Tuples::new(0..4, 3));
    is_uniform(Tuples::by_len(0..3, ..4));
    is_uniform(Product::new((0..3, Combinations::new(0..5, 2))));
    is_uniform(Compositions::new(7, 3));
    is_uniform(Compositions::new(12, 3).part_sizes(1..=5));
    is_uniform(Product::new((Subsets::new(0..3).range(1..6), Permutations::new(0..3))));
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

/// For families too large to list: their ranks fall evenly in ten bands.
#[track_caller]
fn ranks_are_uniform<S: RankedSource>(family: Stream<S>) {
    let (total, mut rng) = (family.big_total(), StdRng::seed_from_u64(2027));
    let band =
        |_| family.big_rank(S::view(&family.random(&mut rng).unwrap())).unwrap() * 10u8 / &total;
    let counts = (0..200).map(band).counts();
    let squares: usize = counts.values().map(|count| count.abs_diff(20).pow(2)).sum();
    assert!(counts.len() == 10 && squares / 20 < 32, "{counts:?}");
}

#[test]
fn large_selections_are_uniform() {
    ranks_are_uniform(Combinations::new(0..100, 10));
    ranks_are_uniform(Combinations::new(0..30, 20));
    ranks_are_uniform(Permutations::of_len(0..100, 20));
    ranks_are_uniform(Subsets::new(0..130));
    ranks_are_uniform(Compositions::new(1 << 30, 4));
}

#[test]
fn large_partitions_are_uniform() {
    ranks_are_uniform(Partitions::new(400));
    ranks_are_uniform(Partitions::new(450).distinct());
    ranks_are_uniform(Partitions::new(300).parts(..=40).part_sizes(..=25));
    ranks_are_uniform(Partitions::new(400).parts(9..=15).part_sizes(3..=70).distinct());
}

#[test]
fn large_derangements_of_multisets_are_uniform() {
    ranks_are_uniform(Derangements::distinct((0..28).map(|i| i % 7 / 2)));
}

#[test]
fn large_compositions_are_uniform() {
    ranks_are_uniform(Compositions::any_len(150).part_sizes(1..=3));
    ranks_are_uniform(Compositions::any_len(200).part_sizes(2..=5).parts(..=66));
}

#[test]
fn large_set_partitions_are_uniform() {
    ranks_are_uniform(SetPartitions::new(0..300).blocks(130..170));
    ranks_are_uniform(SetPartitions::new(0..200));
}

#[test]
fn vast_families_are_sampled_directly() {
    let rng = &mut StdRng::seed_from_u64(1);
    let pool = || 0..200_000usize;
    let mut begun = Permutations::new(pool());
    assert!(begun.nth(3).is_some() && begun.next_back().is_some());
    assert!(begun.random_distinct(&mut *rng, usize::MAX).next().unwrap().iter().all_unique());
    let (_, deranged) =
        Product::new((0..9, Derangements::new(pool()))).range(5..).random(rng).unwrap();
    assert!(deranged.iter().zip(pool()).all(|(&element, place)| element != place));
    assert!(Permutations::by_len(pool(), ..).random(rng).unwrap().len() > 199_980);
    assert_eq!(SetPartitions::new(0..100_000).blocks(2).random(rng).unwrap().len(), 2);
    // The number of blocks has a mean of 1381.4, and a standard deviation of 13.
    assert!(SetPartitions::new(0..10_000).random(rng).unwrap().len().abs_diff(1381) < 65);
}

#[test]
fn restricted_sums_are_sampled_without_their_table() {
    let rng = &mut StdRng::seed_from_u64(1);
    let parts = Partitions::new(20_000).parts(18_000).random(rng).unwrap();
    assert!(parts.is_sorted() && parts.len() == 18_000 && parts.iter().sum::<usize>() == 20_000);
    let parts = Partitions::new(3000).parts(100..=2000).random(rng).unwrap();
    assert!(parts.is_sorted() && parts.len() >= 100 && parts.iter().sum::<usize>() == 3000);
    let parts = Partitions::new(30_000).parts(..=10).part_sizes(..=6000).random(rng).unwrap();
    assert!(parts.is_sorted() && parts.len() <= 10 && parts.last() <= Some(&6000));
    assert_eq!(parts.iter().sum::<usize>(), 30_000);
    let dice = Compositions::new(9000, 3000).part_sizes(1..=6).random(rng).unwrap();
    assert!(dice.iter().all(|die| (1..=6).contains(die)) && dice.iter().sum::<usize>() == 9000);
    let hand = Combinations::distinct((0..6000).map(|card| card / 2), 4000).random(rng).unwrap();
    assert!(hand.len() == 4000 && hand.iter().dedup_with_count().all(|(copies, _)| copies <= 2));
}

#[test]
fn partitions_in_large_boxes_are_sampled_directly() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (n, parts, sizes, gap) in [
        (10_000, 0..=1000, 1..=100, 0),
        (99_000, 0..=1000, 1..=100, 0),
        (10_000, 150..=150, 20..=400, 0),
        (20_000, 100..=900, 3..=500, 0),
        (20_000, 0..=20_000, 5..=900, 1),
        (1_000_000, 0..=1_000_000, 1..=1_000_000, 0),
    ] {
        let family = Partitions::new(n).parts(parts.clone()).part_sizes(sizes.clone());
        let drawn = if gap == 1 { family.distinct() } else { family }.random(rng).unwrap();
        assert!(drawn.iter().sum::<usize>() == n && parts.contains(&drawn.len()));
        assert!(
            drawn.is_sorted_by(|a, b| a + gap <= *b)
                && drawn.iter().all(|part| sizes.contains(part))
        );
    }
}

/// Gives one word a number of times, and then seeded ones.
struct Rigged(std::iter::RepeatN<u64>, StdRng);

impl rand::TryRng for Rigged {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.1.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.next().map_or_else(|| self.1.try_next_u64(), Ok)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.1.try_fill_bytes(bytes)
    }
}

#[test]
fn a_direct_draw_of_what_is_gone_is_drawn_again() {
    fn check<S: CountedSource<Item: PartialEq>>(whole: Stream<S>) {
        let rigged = |word| Rigged(std::iter::repeat_n(word, 8), StdRng::seed_from_u64(1));
        let [first, last] = [whole.clone().next(), whole.clone().last()];
        assert!(whole.random(&mut rigged(0)) == first && whole.random(&mut rigged(!0)) == last);
        let (later, mut earlier) = (whole.clone().range(1..), whole.clone());
        earlier.next_back();
        assert!(later.random(&mut rigged(0)) != first && later.random(&mut rigged(!0)) == last);
        for earlier in [earlier, whole.clone().big_range(..whole.big_total() - 1u8)] {
            assert!(
                earlier.random(&mut rigged(0)) == first && earlier.random(&mut rigged(!0)) != last
            );
        }
        assert!(whole.random_distinct(rigged(0), 2).last() != first);
    }
    check(Subsets::new(0..100));
    check(Product::new((Subsets::new(0..70), Subsets::new(0..70))));
}

#[test]
fn a_seed_gives_the_same_on_every_target() {
    use rand::rngs::Xoshiro256PlusPlus;

    fn drawn<S: CountedSource<Item: std::fmt::Debug>>(family: Stream<S>) -> String {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
        let text = format!("{:?}", family.random(&mut rng).unwrap());
        text[text.len().saturating_sub(24)..].into()
    }
    let drawn = [
        drawn(Permutations::new(0..7)),
        drawn(Permutations::of_len(0..1000, 4)),
        drawn(Combinations::new(0..100, 20)),
        drawn(Subsets::new(0..70)),
        drawn(Tuples::by_len(0..9, ..=5)),
        drawn(Derangements::new(0..7)),
        drawn(Compositions::new(1_000_000, 3)),
        drawn(Compositions::new(3000, 1000).part_sizes(1..=6)),
        drawn(Partitions::new(1000)),
        drawn(Partitions::new(3000).parts(..=90).part_sizes(2..=150)),
        drawn(Derangements::distinct((0..300).map(|i| i % 7 / 2))),
        drawn(SetPartitions::new(0..300)),
        drawn(Permutations::new(0..50).shard(1, 3)),
    ];
    assert_eq!(
        drawn,
        [
            "[0, 3, 1, 5, 4, 6, 2]",
            "[55, 172, 717, 427]",
            " 71, 72, 73, 78, 96, 98]",
            " 57, 58, 59, 64, 65, 67]",
            "[4, 1, 6, 4, 2]",
            "[6, 5, 4, 2, 1, 0, 3]",
            "[55361, 116755, 827884]",
            " 3, 1, 6, 2, 1, 4, 3, 6]",
            "35, 49, 62, 71, 75, 114]",
            " 94, 109, 116, 117, 117]",
            " 0, 2, 1, 3, 0, 0, 1, 1]",
            ", 242, 268], [259, 273]]",
            "9, 0, 6, 28, 18, 24, 19]"
        ]
    );
}

#[test]
fn sized_blocks_are_sampled_uniformly_from_what_remains() {
    let of = |n| SetPartitions::new(0..n);
    let mut begun = of(6).block_sizes(2..=3);
    begun.nth(4);
    for family in [
        of(0).block_sizes(2),
        of(6).block_sizes(2),
        of(5).block_sizes(..=3).blocks(2..=3),
        begun.shard(1, 2),
    ] {
        assert_uniform(family.clone().count(), |rng| family.random(rng).unwrap());
        let all = family.random_distinct(StdRng::seed_from_u64(1), usize::MAX);
        assert!(all.sorted().eq(family.sorted()));
    }
}

#[test]
fn sized_blocks_are_sampled_at_any_size() {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut pairings = SetPartitions::new(0..2000).block_sizes(2);
    pairings.next();
    assert!(pairings.random(rng).unwrap().blocks().all(|pair| pair.len() == 2));
    assert_eq!(
        SetPartitions::new(0..300)
            .block_sizes(3..=5)
            .random_distinct(&mut *rng, 5)
            .unique()
            .count(),
        5
    );
    assert_eq!(SetPartitions::new(0..7).block_sizes(2).random(rng), None);

    // Too little remains to be hit by chance.
    let mut last = SetPartitions::new(0..14).block_sizes(2);
    last.nth(135_132);
    assert!(last.clone().contains(&last.random(rng).unwrap()));
    last.nth(1);
    assert_eq!(last.random(rng), None);
}
