//! Builders lose nothing that came before them. The conformance suite covers `resume` and sampling.

use crate::oracles::{self, holds, lists, panic_of};
use itertools::Itertools;
use lazycomb::*;
use std::ops::Bound::{self, Included, Unbounded};

#[track_caller]
fn comes_first<S: Source + Clone, R>(name: &str, stream: Stream<S>, builder: fn(Stream<S>) -> R) {
    let mut begun = stream.clone();
    begun.next();
    let resumed = stream.clone().resume(&begun.checkpoint()).unwrap();
    for narrowed in [stream.clone().shard(0, 2), stream.clone().shard(1, 2), begun, resumed] {
        let message = panic_of(|| builder(narrowed));
        assert!(message.starts_with(&format!("call `{name}` before `shard`")), "{message}");
    }
    builder(stream.clone().resume(&stream.checkpoint()).unwrap());
}

#[test]
fn a_builder_refuses_a_narrowed_stream() {
    let (partitions, blocks) = (|| Partitions::new(9), || SetPartitions::new(0..6));
    comes_first("parts", partitions(), |stream| stream.parts(2));
    comes_first("part_sizes", partitions(), |stream| stream.part_sizes(2));
    comes_first("distinct", partitions(), Partitions::distinct);
    comes_first("part_sizes", Compositions::new(9, 3), |stream| stream.part_sizes(2..));
    comes_first("blocks", blocks(), |stream| stream.blocks(2));
    comes_first("block_sizes", blocks(), |stream| stream.block_sizes(2));
    comes_first("blocks", blocks().block_sizes(..4), |stream| stream.blocks(2));
    comes_first("block_sizes", blocks().block_sizes(..4), |stream| stream.block_sizes(2));
    assert!(panic_of(|| partitions().range(3..).distinct()).contains("`range`"));
}

type Ends = (Bound<usize>, Bound<usize>);

fn ends((start, end): (u8, u8)) -> Ends {
    let bound = |end: u8| if end == 4 { Unbounded } else { Included(end.into()) };
    (bound(start % 5), bound(end % 8))
}

#[test]
fn a_second_builder_narrows_the_first() {
    assert_eq!(Partitions::new(10).parts(2..).parts(..=3).count(), 13);
    holds(
        (|a: (u8, u8), b: (u8, u8)| {
            use std::ops::RangeBounds;
            let (a, b) = (ends(a), ends(b));
            let both = |size: usize| a.contains(&size) && b.contains(&size);
            let sums = || oracles::partitions(8, .., .., false).into_iter();
            let by_parts = sums().filter(|p| both(p.len())).collect_vec();
            assert_eq!(lists(Partitions::new(8).parts(a).parts(b)), by_parts);
            let by_sizes = sums().filter(|p| p.iter().copied().all(both)).collect_vec();
            assert_eq!(lists(Partitions::new(8).part_sizes(a).part_sizes(b)), by_sizes);

            let least = usize::from((a.0, b.0) == (Unbounded, Unbounded));
            let mut ordered = oracles::compositions(5, 3, least..);
            ordered.retain(|p| p.iter().copied().all(both));
            assert_eq!(lists(Compositions::new(5, 3).part_sizes(a).part_sizes(b)), ordered);

            let (all, family) = (oracles::set_partitions(4, .., ..), || SetPartitions::new(0..4));
            let by_blocks = all.iter().filter(|p| both(p.len())).count();
            assert_eq!(family().blocks(a).blocks(b).count(), by_blocks);
            assert_eq!(family().blocks(a).block_sizes(..).blocks(b).count(), by_blocks);
            let by_sizes = all.iter().filter(|p| p.iter().map(Vec::len).all(both)).count();
            assert_eq!(family().block_sizes(a).block_sizes(b).count(), by_sizes);
        }) as fn(_, _),
    );
}

#[test]
fn only_an_explicit_zero_lets_in_empty_parts() {
    assert!(Compositions::new(3, 2).part_sizes(..=3).eq([[1, 2], [2, 1]]));
    assert_eq!(Compositions::new(3, 2).part_sizes(..).count(), 2);
    assert_eq!(Compositions::new(3, 2).part_sizes(0..=3).count(), 4);
}

#[test]
fn a_filtered_range_resumes_only_from_its_own_checkpoint() {
    let ranges = [(0, 120), (60, 120), (0, 60), (60, 90), (70, 120)];
    let stream = |(start, end): (u128, u128)| {
        let family = Permutations::new(0..5).range(start..);
        if end < 120 { family.range(..end) } else { family }.filter_prefix(|_| true)
    };
    for (ours, theirs, skip) in itertools::iproduct!(ranges, ranges, [0, 1, 25, 65, 200]) {
        let mut other = stream(theirs);
        other.by_ref().take(skip).for_each(drop);
        let resumed = stream(ours).resume(&other.checkpoint()).map(Iterator::count).ok();
        let fits = ours == theirs || ours == (0, 120);
        assert_eq!(resumed, fits.then(|| other.count()), "{ours:?} from {theirs:?}");
    }
}
