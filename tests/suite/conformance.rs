//! What every stream owes. A family joins with one line in `families.rs`.

use itertools::Itertools;
use lazycomb::*;
use std::fmt::Debug;
use std::ops::ControlFlow::{Break, Continue};

/// A view, as the plain data that an oracle gives.
pub trait Plain {
    type Data: Clone + Debug + Ord + Send;

    fn plain(&self) -> Self::Data;
}

impl<T: Clone + Debug + Ord + Send> Plain for [T] {
    type Data = Vec<T>;

    fn plain(&self) -> Vec<T> {
        self.to_vec()
    }
}

impl<T: Clone + Debug + Ord + Send, const K: usize> Plain for [T; K] {
    type Data = Vec<T>;

    fn plain(&self) -> Vec<T> {
        self.to_vec()
    }
}

impl Plain for FixedBitSet {
    type Data = Vec<usize>;

    fn plain(&self) -> Vec<usize> {
        self.ones().collect()
    }
}

impl Plain for SetPartition<usize> {
    type Data = Vec<Vec<usize>>;

    fn plain(&self) -> Self::Data {
        self.blocks().map(<[usize]>::to_vec).collect()
    }
}

impl<A: Plain, B: Plain> Plain for (A, B) {
    type Data = (A::Data, B::Data);

    fn plain(&self) -> Self::Data {
        (self.0.plain(), self.1.plain())
    }
}

impl<T: Clone + Debug + Ord + Send> Plain for Solution<T> {
    type Data = Vec<T>;

    fn plain(&self) -> Vec<T> {
        self.to_vec()
    }
}

impl Plain for i32 {
    type Data = i32;

    fn plain(&self) -> i32 {
        *self
    }
}

impl Plain for Board {
    type Data = Vec<(usize, bool)>;

    fn plain(&self) -> Self::Data {
        self.iter()
            .enumerate()
            .map(|(row, &column)| (column, self.piece(row) == Piece::Rook))
            .collect()
    }
}

pub trait Testable: Source<View: Plain, Item: Send> + Clone + Send {}

impl<S: Source<View: Plain, Item: Send> + Clone + Send> Testable for S {}

pub type Data<S> = <<S as Source>::View as Plain>::Data;

pub fn data<S: Testable>(item: S::Item) -> Data<S> {
    S::view(&item).plain()
}

fn all<S: Testable>(items: impl Iterator<Item = S::Item>) -> Vec<Data<S>> {
    items.map(data::<S>).collect()
}

/// Every position of a small stream, and a spread of those of a larger one.
fn positions(len: usize) -> impl Iterator<Item = usize> + Clone {
    (0..=len).filter(move |&at| len <= 30 || at < 3 || at + 2 >= len || at % (len / 7 + 1) == 5)
}

pub fn stored(checkpoint: Checkpoint) -> Checkpoint {
    #[cfg(feature = "serde")]
    let checkpoint = serde_json::from_str(&serde_json::to_string(&checkpoint).unwrap()).unwrap();
    checkpoint
}

/// Every way through `stream` gives `rest`. `fresh` is the stream as it was built.
fn yields<S: Testable>(fresh: &Stream<S>, stream: &Stream<S>, rest: &[Data<S>]) {
    let (lower, upper) = stream.size_hint();
    assert!(lower <= rest.len() && upper.is_none_or(|upper| upper >= rest.len()), "{stream:?}");
    assert_eq!(stream.clone().count(), rest.len(), "{stream:?}");
    assert_eq!(stream.clone().last().map(data::<S>).as_ref(), rest.last(), "{stream:?}");

    let mut dropping = stream.clone();
    assert_eq!(
        std::iter::from_fn(|| dropping.next().map(data::<S>)).collect_vec(),
        rest,
        "{stream:?}"
    );
    assert!(
        dropping.next().is_none() && dropping.next_slice().is_none() && dropping.nth(1).is_none()
    );
    assert_eq!(dropping.fraction_done(), 1.0);
    assert_eq!(fresh.clone().resume(&dropping.checkpoint()).unwrap().count(), 0);

    let kept = stream.clone().collect_vec();
    assert_eq!(all::<S>(kept.into_iter()), rest, "{stream:?}");
    let some_kept = stream.clone().enumerate().filter(|(index, _)| index % 3 == 1).collect_vec();
    assert!(
        some_kept.into_iter().all(|(index, item)| data::<S>(item) == rest[index]),
        "{stream:?}"
    );

    let mut folded = Vec::new();
    stream
        .clone()
        .enumerate()
        .for_each(|(index, item)| folded.extend((index % 11 == 7).then_some(item)));
    assert!(folded.into_iter().map(data::<S>).eq(rest.iter().skip(7).step_by(11).cloned()));

    let mut seen = Vec::new();
    stream.clone().for_each(|item| seen.push(data::<S>(item)));
    stream.clone().visit(|view| seen.push(view.plain()));
    let mut lending = stream.clone();
    seen.extend(std::iter::from_fn(|| lending.next_slice().map(Plain::plain)));
    assert_eq!(seen, [rest, rest, rest].concat(), "{stream:?}");

    for period in [1, 5, 31] {
        let (mut visiting, mut seen) = (stream.clone(), Vec::new());
        while let Break(()) = visiting.try_visit(|view| {
            seen.push(view.plain());
            if seen.len() % period == 0 { Break(()) } else { Continue(()) }
        }) {
            seen.extend(visiting.next().map(data::<S>));
        }
        assert_eq!(seen, rest, "{stream:?}");
    }
    for step in [2, 7, 41, 100] {
        assert_eq!(
            all::<S>(stream.clone().step_by(step)),
            rest.iter().step_by(step).cloned().collect_vec(),
            "{stream:?}"
        );
    }
    for skip in [rest.len(), rest.len() + 1, usize::MAX] {
        let mut jumping = stream.clone();
        assert!(jumping.nth(skip).is_none() && jumping.next().is_none(), "{stream:?}");
    }
    assert_eq!(
        all::<S>(fresh.clone().resume(&stored(stream.checkpoint())).unwrap()),
        rest,
        "{stream:?}"
    );
    #[cfg(feature = "rayon")]
    crate::parallel::agrees(stream, rest);
}

/// A shard resumes from its own checkpoints and no other's, wherever either of them stands.
fn shards_stay_apart<S: Testable>(fresh: &Stream<S>) {
    let shards: [&[(usize, usize)]; 6] =
        [&[], &[(0, 2)], &[(1, 2)], &[(0, 4)], &[(1, 2), (0, 2)], &[(1, 2), (1, 2)]];
    let streams =
        shards.into_iter().cartesian_product([0, 1, usize::MAX]).map(|(shards, taken)| {
            let whole =
                shards.iter().fold(fresh.clone(), |all, &(index, parts)| all.shard(index, parts));
            let mut stream = whole.clone();
            stream.by_ref().take(taken).for_each(drop);
            (shards, all::<S>(whole), all::<S>(stream.clone()), stored(stream.checkpoint()), stream)
        });
    let streams = streams.collect_vec();
    for ((ours, our_items, .., stream), (theirs, their_items, rest, checkpoint, _)) in
        streams.iter().cartesian_product(&streams)
    {
        match stream.clone().resume(checkpoint) {
            Ok(resumed) => {
                // Shards of a tiny family may be the same ranks under other names.
                let is_same = our_items == their_items || our_items.len() < 4;
                assert!(theirs.starts_with(ours) || is_same, "{stream:?} from {theirs:?}");
                assert_eq!(resumed.count(), rest.len(), "{stream:?}");
            }
            Err(error) => {
                assert!(!theirs.starts_with(ours), "{stream:?} from {theirs:?}");
                assert_eq!(error, ResumeError::NoSuchPosition);
            }
        }
    }
}

/// Calls `check` with the stream at many positions, and with what should remain there.
fn partly_consumed<S: Testable>(
    fresh: &Stream<S>,
    expected: &[Data<S>],
    mut check: impl FnMut(&Stream<S>, &[Data<S>]),
) {
    shards_stay_apart(fresh);
    let (mut stream, mut progress) = (fresh.clone(), 0.0);
    assert!(expected.is_empty() || stream.fraction_done() == 0.0);
    let checked = positions(expected.len()).collect_vec();
    for at in 0..=expected.len() {
        if checked.contains(&at) {
            yields(fresh, &stream, &expected[at..]);
            check(&stream, &expected[at..]);
        }
        assert!((progress..=1.0).contains(&stream.fraction_done()), "{stream:?}");
        progress = stream.fraction_done();
        assert_eq!(stream.next().map(data::<S>).as_ref(), expected.get(at), "{stream:?}");
    }
}

/// Some of a stream's work, as its kind measures that.
pub type Work<S> = fn(&mut Stream<S>, u64) -> Step<<S as Source>::Item>;

pub fn one_item<S: Source>(stream: &mut Stream<S>, _nodes: u64) -> Step<S::Item> {
    stream.next().map_or(Step::Done, Step::Found)
}

/// Every cut of `stream` into pieces, however they fall, loses and repeats nothing.
fn splits<S: Testable>(stream: &Stream<S>, rest: &[Data<S>], work: Work<S>) {
    for period in [1, 3, 50] {
        let (mut pieces, mut seen) = (vec![stream.clone()], Vec::new());
        while let Some(mut piece) = pieces.pop() {
            loop {
                match work(&mut piece, period) {
                    Step::Found(item) => seen.push(data::<S>(item)),
                    Step::Paused => {}
                    Step::Done => break,
                }
                pieces.extend(piece.split_off());
            }
        }
        assert_eq!(seen, rest, "{stream:?}");
    }
}

pub fn search<S: SearchSource + Testable>(fresh: Stream<S>, expected: Vec<Data<S>>) {
    partly_consumed(&fresh, &expected, |stream, rest| {
        splits(stream, rest, Stream::next_within);
        let parts = (0..3).map(|index| stream.partial_count(index, 3));
        assert_eq!(parts.sum::<u128>(), rest.len() as u128, "{stream:?}");
        for parts in [1, 2, 5] {
            let shards = (0..parts).map(|index| stream.clone().shard(index, parts)).collect_vec();
            let halves =
                shards.iter().flat_map(|shard| [0, 1].map(|index| shard.clone().shard(index, 2)));
            assert_eq!(
                all::<S>(halves.flatten()).into_iter().sorted().collect_vec(),
                rest.iter().cloned().sorted().collect_vec()
            );
            let last = &shards[parts - 1];
            yields(&fresh, last, &all::<S>(last.clone()));
            splits(last, &all::<S>(last.clone()), Stream::next_within);
        }
    });
    for (nodes, stream) in [(1, fresh.clone()), (40, fresh.clone()), (3, fresh.clone().shard(1, 3))]
    {
        let expected = all::<S>(stream.clone());
        let (mut checkpoint, mut seen) = (stream.checkpoint(), Vec::new());
        loop {
            let mut stream = fresh.clone().resume(&stored(checkpoint)).unwrap();
            match stream.next_within(nodes) {
                Step::Found(item) => seen.push(data::<S>(item)),
                Step::Paused => {}
                Step::Done => break,
            }
            checkpoint = stream.checkpoint();
        }
        assert_eq!(seen, expected, "{fresh:?}");
    }
}

/// The counts and ranks of a family: quick enough for a property test.
pub fn ranks<S: RankedSource + Testable>(family: &Stream<S>, expected: &[Data<S>]) {
    let data = data::<S>;
    let total = expected.len() as u128;
    assert_eq!(family.clone().map(data).collect_vec(), expected, "{family:?}");
    assert_eq!(
        family.clone().rev().map(data).collect_vec(),
        expected.iter().rev().cloned().collect_vec(),
        "{family:?}"
    );
    assert_eq!((family.total(), family.big_total()), (Some(total), total.into()), "{family:?}");
    assert!([total, total + 1000, u128::MAX].iter().all(|&rank| family.unrank(rank).is_none()));
    assert!(family.big_unrank(&(BigUint::from(1u8) << 200)).is_none());
    for (rank, wanted) in (0..total).zip(expected) {
        let item = family.unrank(rank).unwrap();
        let view = S::view(&item);
        let lowest = expected.iter().position(|other| other == wanted).unwrap() as u128;
        assert_eq!(
            (family.rank(view), family.big_rank(view)),
            (Some(lowest), Some(lowest.into())),
            "{family:?} {wanted:?}"
        );
        assert_eq!(&data(item), wanted, "{family:?}");
        assert_eq!(family.big_unrank(&rank.into()).map(data).as_ref(), Some(wanted));
    }
}

pub fn counted<S: RankedSource + Testable>(fresh: Stream<S>, expected: Vec<Data<S>>) {
    let data = data::<S>;
    let listed = |stream: Stream<S>| stream.map(data).collect_vec();
    ranks(&fresh, &expected);
    partly_consumed(&fresh, &expected, |stream, rest| {
        let gone = expected.len() - rest.len();
        assert_eq!(
            (stream.remaining(), stream.big_remaining()),
            (Some(rest.len() as u128), rest.len().into())
        );
        assert_eq!(stream.total(), Some(expected.len() as u128));
        splits(stream, rest, one_item);
        let mut exact = stream.clone().exact();
        assert_eq!(exact.len(), rest.len());
        #[cfg(feature = "rayon")]
        crate::parallel::is_indexed(&exact, rest);
        assert_eq!(exact.next_back().map(data).as_ref(), rest.last());
        assert_eq!(exact.len(), rest.len().saturating_sub(1));

        for skip in positions(rest.len()).step_by(3) {
            let mut trimmed = stream.clone();
            assert_eq!(trimmed.nth_back(skip).map(data).as_ref(), rest.iter().nth_back(skip));
            yields(&fresh, &trimmed, &rest[..rest.len().saturating_sub(skip + 1)]);
        }
        for (front, back) in [(0, 0), (2, 0), (0, 40), (40, 1)] {
            let (mut both, mut oracle) = (stream.clone(), rest.iter().cloned());
            for _ in 0..=rest.len() {
                assert_eq!(both.nth(front).map(data), oracle.nth(front));
                assert_eq!(both.nth_back(back).map(data), oracle.nth_back(back));
                assert_eq!(both.remaining(), Some(oracle.len() as u128));
            }
        }
        let (mut both, mut oracle) = (stream.clone(), rest.iter().cloned());
        for turn in 0..rest.len() + 2 {
            match turn % 7 {
                0 | 1 | 5 => assert_eq!(both.next().map(data), oracle.next()),
                2 => assert_eq!(both.next_slice().map(Plain::plain), oracle.next()),
                _ => assert_eq!(both.next_back().map(data), oracle.next_back()),
            }
        }
        for [start, end] in positions(expected.len() + 1).step_by(2).array_combinations() {
            let range = stream.clone().range(start as u128..end as u128);
            let within = expected.get(start.max(gone)..end.min(expected.len())).unwrap_or_default();
            assert_eq!(range.size_hint(), (within.len(), Some(within.len())));
            assert!(range.clone().rev().map(data).eq(within.iter().rev().cloned()));
            assert_eq!(listed(range), within);
        }
        for parts in [1, 3, 8] {
            let shards =
                (0..parts).map(|index| listed(stream.clone().shard(index, parts))).collect_vec();
            assert!(shards.iter().all(|shard| shard.len().abs_diff(shards[0].len()) <= 1));
            assert_eq!(shards.concat(), rest);
            let (middle, expected) = (stream.clone().shard(parts / 2, parts), &shards[parts / 2]);
            yields(&fresh, &middle, expected);
            #[cfg(feature = "rand")]
            {
                let mut rng = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(2027);
                let drawn = middle.random(&mut rng).map(data);
                assert!(drawn.map_or(expected.is_empty(), |drawn| expected.contains(&drawn)));
                let drawn = middle.random_distinct(rng, usize::MAX).map(data);
                assert!(drawn.sorted().eq(expected.iter().cloned().sorted()), "{middle:?}");
            }
        }
    });
}

/// Splits at every set of the first steps. Each cut is made twice, which leaves pieces with nothing.
pub fn every_set_of_cuts<S: Testable>(stream: Stream<S>, work: Work<S>) {
    let expected = all::<S>(stream.clone());
    for cuts in 0..1u32 << 10 {
        let (mut pieces, mut seen, mut cuts) = (vec![stream.clone()], Vec::new(), cuts);
        while let Some(mut piece) = pieces.pop() {
            loop {
                for _ in 0..2 * (cuts & 1) {
                    pieces.extend(piece.split_off());
                }
                cuts >>= 1;
                match work(&mut piece, 1) {
                    Step::Found(item) => seen.push(data::<S>(item)),
                    Step::Paused => {}
                    Step::Done => break,
                }
            }
        }
        assert_eq!(seen, expected, "{stream:?}");
    }
}
