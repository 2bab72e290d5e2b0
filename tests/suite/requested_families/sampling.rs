//! The families that are drawn from directly.

use itertools::Itertools;
use lazycomb::*;
use rand::{SeedableRng, rngs::StdRng};
use std::{hash::Hash, iter::repeat_n};

/// Pearson's statistic is within five standard deviations of its mean.
#[track_caller]
fn is_uniform<S: CountedSource<Item: Hash + Eq>>(family: Stream<S>) {
    let (mut rng, total) = (StdRng::seed_from_u64(2027), family.clone().count());
    let counts = (0..100 * total).map(|_| family.random(&mut rng).unwrap()).counts();
    let seen = family.map(|item| counts[&item]).collect_vec();
    assert_eq!(seen.iter().sum::<usize>(), 100 * total);
    let statistic: f64 = seen.iter().map(|&count| (count as f64 - 100.0).powi(2) / 100.0).sum();
    assert!(statistic < total as f64 + 5.0 * (2.0 * total as f64).sqrt(), "{seen:?}");
}

#[test]
fn draws_are_uniform() {
    is_uniform(SetPartitions::with_sizes(0..6, [2, 1, 2, 1]));
    is_uniform(SetPartitions::with_sizes(0..6, [1, 2, 3]).range(1..59));
    is_uniform(SetPartitions::with_sizes(0..0, []));
    is_uniform(TopologicalOrders::new(6, [(3, 0), (3, 4), (2, 1), (5, 1)]).unwrap());
    is_uniform(TopologicalOrders::new(4, [(3, 0)]).unwrap());
    is_uniform(Splits::new(0..6));
    is_uniform(Splits::new(0..7).range(1..));
    is_uniform(Compositions::any_len(7).parts(2..7));
    is_uniform(Compositions::any_len(8).parts(..4));
    is_uniform(Compositions::any_len(8).parts(6..));
    is_uniform(Compositions::any_len(9).parts(3).part_sizes(2..));
    is_uniform(Derangements::distinct("abbaccd".chars()));
    is_uniform(Derangements::distinct("abacadab".chars()));
    is_uniform(Permutations::distinct_of_len("mississippi".chars(), 3));
    is_uniform(Permutations::distinct_of_len("xxyz".chars(), 4));
}

#[test]
fn draws_need_no_count() {
    const N: usize = 300_000;
    let mut rng = StdRng::seed_from_u64(2027);
    let teams = SetPartitions::with_sizes(0..N, repeat_n([2, 3], N / 5).flatten())
        .random(&mut rng)
        .unwrap();
    assert!(teams.blocks().all(<[usize]>::is_sorted) && teams.blocks().is_sorted());
    assert!(teams.blocks().flatten().copied().sorted().eq(0..N));
    assert_eq!(teams.blocks().filter(|team| team.len() == 3).count(), N / 5);
    assert_eq!(
        Compositions::any_len(10 * N).random(&mut rng).unwrap().iter().sum::<usize>(),
        10 * N
    );
    let word =
        Permutations::distinct_of_len((0..N).map(|i| i / 3), N / 3).random(&mut rng).unwrap();
    assert!(word.len() == N / 3 && word.iter().counts().into_values().max() == Some(3));
    let steps = Compositions::any_len(N).part_sizes(1..=3).random(&mut rng).unwrap();
    assert!(steps.iter().sum::<usize>() == N && steps.iter().all(|step| (1..=3).contains(step)));
    let strides =
        Compositions::any_len(12_000).part_sizes(2..=1200).parts(..5000).random(&mut rng).unwrap();
    assert!(
        strides.iter().sum::<usize>() == 12_000 && strides.len() < 5000 && !strides.contains(&1)
    );
    let couples = || (0..N / 10).map(|person| person / 2);
    let santas = Derangements::distinct(couples()).random(&mut rng).unwrap();
    assert!(santas.iter().zip(couples()).all(|(&taker, giver)| taker != giver));
}

#[test]
fn many_equal_elements_are_deranged_without_a_count() {
    let rng = &mut StdRng::seed_from_u64(2027);
    let kinds: [fn(usize) -> usize; 5] =
        [|i| i % 3, |i| i % 100, usize::isqrt, |i| i.max(1498), |i| i.max(1499)];
    for kind in kinds {
        let pool = || (0..3000).map(kind);
        let row = Derangements::distinct(pool()).random(rng).unwrap();
        assert!(row.iter().zip(pool()).all(|(&element, home)| element != home));
        assert!(row.iter().copied().sorted().eq(pool().sorted()));
    }
}

#[test]
fn many_blocks_need_no_table() {
    const N: usize = 30_000;
    let (all, rng) = (|| SetPartitions::new(0..N), &mut StdRng::seed_from_u64(2027));
    for blocks in [N / 2..=N / 2, N / 3..=N / 2, N - 5..=N] {
        let partition = all().blocks(blocks.clone()).random(rng).unwrap();
        assert!(
            blocks.contains(&partition.len())
                && partition.blocks().flatten().copied().sorted().eq(0..N)
        );
    }
    for (sizes, blocks) in [
        (2..=5, 0..=N),
        (2..=N, 0..=N),
        (2..=5, 0..=N / 4),
        (20..=90, 500..=500),
        (197..=290, 0..=N),
    ] {
        let partition =
            all().block_sizes(sizes.clone()).blocks(blocks.clone()).random(rng).unwrap();
        assert!(
            blocks.contains(&partition.len())
                && partition.blocks().all(|block| sizes.contains(&block.len()))
        );
        assert!(partition.blocks().flatten().copied().sorted().eq(0..N));
    }
}

#[test]
fn a_seed_gives_the_same_teams() {
    let teams = SetPartitions::with_sizes(0..9, [2, 3, 4]).random(&mut StdRng::seed_from_u64(1));
    assert_eq!(format!("{teams:?}"), "Some([[0, 1, 5, 8], [2, 3, 7], [4, 6]])");
}
