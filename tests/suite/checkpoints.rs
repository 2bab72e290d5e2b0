//! Checkpoints that are foreign, damaged or old. The conformance suite resumes at every position.

use crate::problems::Strides;
use lazycomb::*;

/// A stream of each kind and constraint, with what it yields next after a resume.
macro_rules! streams {
    ($($stream:expr,)*) => {
        [$(Specimen {
            name: stringify!($stream).split_whitespace().collect(),
            checkpoint: |shards, skip| checkpoint_of($stream, shards, skip),
            resume: |shards, checkpoint| next_after($stream, shards, checkpoint),
        }),*]
    };
}

/// Each `(index, parts)` that a stream is sharded by.
type Shards = [(usize, usize)];

struct Specimen {
    name: String,
    checkpoint: fn(&Shards, Option<usize>) -> Checkpoint,
    resume: fn(&Shards, &Checkpoint) -> Result<String, ResumeError>,
}

impl Specimen {
    fn begun(&self) -> Checkpoint {
        (self.checkpoint)(&[(1, 2)], Some(3))
    }
}

fn sharded<S: Source>(stream: Stream<S>, shards: &Shards) -> Stream<S> {
    shards.iter().fold(stream, |stream, &(index, parts)| stream.shard(index, parts))
}

fn checkpoint_of<S: Source>(stream: Stream<S>, shards: &Shards, skip: Option<usize>) -> Checkpoint {
    let mut stream = sharded(stream, shards);
    skip.map(|skip| stream.nth(skip));
    stream.checkpoint()
}

fn next_after<S: Source<Item: std::fmt::Debug>>(
    stream: Stream<S>,
    shards: &Shards,
    checkpoint: &Checkpoint,
) -> Result<String, ResumeError> {
    Ok(format!("{:?}", sharded(stream, shards).resume(checkpoint)?.take(3).collect::<Vec<_>>()))
}

fn specimens() -> impl Iterator<Item = Specimen> {
    streams![
        Subsets::new(0..8),
        Subsets::new(0..9),
        Subsets::msb_first(0..8),
        Subsets::lexicographic(0..8),
        Subsets::by_size(0..8, ..),
        Subsets::by_size(0..8, 1..),
        Subsets::bitsets(8),
        Permutations::new(0..8),
        Permutations::new(0..40),
        Permutations::of_len(0..8, 3),
        Permutations::distinct([1, 1, 2, 3, 4]),
        Permutations::distinct([1, 2, 2, 3, 4]),
        Derangements::new(0..8),
        Combinations::new(0..8, 3),
        Combinations::with_replacement(0..8, 3),
        Combinations::distinct([1, 1, 2, 3, 4, 5, 6], 3),
        Combinations::distinct([1, 2, 2, 3, 4, 5, 6], 3),
        Tuples::new(0..8, 2),
        Tuples::product([0..7, 0..9]),
        Partitions::new(20),
        Partitions::new(20).parts(4),
        Partitions::new(20).part_sizes(2..),
        Partitions::new(20).distinct(),
        Compositions::new(20, 4),
        Compositions::new(20, 4).part_sizes(0..),
        SetPartitions::new(0..8),
        SetPartitions::new(0..8).blocks(3),
        SetPartitions::new(0..8).block_sizes(2),
        Permutations::new(0..8).filter_prefix(|p| p[0] != 0),
        Search::new(Strides::new(30, &[1, 2])),
        Search::new(Strides::new(30, &[1, 2, 3])),
        NQueens::new(12),
        NQueens::new(12).place(1, 2),
        NQueens::new(12).block(1, 2),
        NQueens::new(12).block(2, 1),
        NQueens::new(12).fundamental(),
        NQueens::new(12).any_order(),
        NQueens::new(108),
        QueensAndRooks::new(3, 4),
        QueensAndRooks::new(4, 3),
    ]
    .into_iter()
}

/// Streams that share a name with one of the specimens, being narrowed or in another form.
#[cfg(feature = "serde")]
fn variants() -> impl Iterator<Item = Specimen> {
    fn trimmed<I: DoubleEndedIterator>(mut stream: I) -> I {
        stream.nth_back(5);
        stream
    }
    streams![
        Permutations::arrays::<3>(0..8),
        Combinations::arrays::<3>(0..8),
        Tuples::arrays::<2>(0..8),
        Permutations::new(0..5).range(60..),
        Permutations::new(0..5).range(10..50),
        trimmed(Combinations::new(0..8, 3)),
        trimmed(Partitions::new(20)),
        Subsets::by_size(0..8, 2..=4),
        Partitions::new(30).distinct().parts(2..=4).part_sizes(..20),
        Compositions::new(20, 5).part_sizes(1..=6),
        SetPartitions::new(0..8).blocks(..=3).block_sizes(2..),
        SetPartitions::new(0..8).block_sizes(..=3).blocks(4),
        Permutations::new(0..5).range(60..).filter_prefix(|p| p[p.len() - 1] != 3 || p.len() > 2),
        Permutations::new(0..5).range(10..90).filter_prefix(|p| p[0] != 1),
        Permutations::distinct([1, 1, 2, 3, 4]).filter_prefix(|p| p[0] != 2),
        Derangements::new(0..6).filter_prefix(|p| p[0] != 2),
        Combinations::new(0..9, 4).filter_prefix(|p| p[0] != 1),
        Combinations::with_replacement(0..6, 4).filter_prefix(|p| p[0] != 1),
        Combinations::distinct([1, 1, 2, 3, 4, 5, 6], 3).filter_prefix(|p| p[0] != 2),
        Combinations::arrays::<4>(0..9).filter_prefix(|p| p[0] != 1),
        Tuples::product([0..7, 0..9, 0..20]).filter_prefix(|p| p[0] != 0),
        Subsets::lexicographic(0..12).filter_prefix(|p| p.len() < 5),
        Partitions::new(20).filter_prefix(|p| p.len() < 6),
        Compositions::new(20, 4).filter_prefix(|p| p[0] != 1),
        NQueens::new(12).place(1, 2).block(0, 0).any_order(),
        NQueens::new(12).fundamental().any_order(),
        NQueens::new(12).block(0, 1).fundamental(),
        NQueens::new(40).block(3, 3).place(0, 5),
        NQueens::new(20),
    ]
    .into_iter()
}

/// Streams that format 1 did not know.
#[cfg(feature = "serde")]
fn later_specimens() -> impl Iterator<Item = Specimen> {
    fn apart(&last: &i32, &next: &i32) -> Option<i32> {
        (last.abs_diff(next) != 1).then_some(next)
    }
    fn strides(&left: &u32) -> impl Iterator<Item = (u32, u32)> + use<> {
        (1..=left.min(3)).map(move |stride| (stride, left - stride))
    }
    streams![
        Tuples::by_len(0..3, 1..5),
        Permutations::by_len(0..5, 2..),
        Product::new((0..5, ['a', 'b'], Combinations::new(0..6, 2).range(3..))),
        Permutations::new(0..7).range(9..).scan_prefix(9, apart),
        Permutations::new(0..7).scan_prefix(9, apart).counted().unwrap(),
        Paths::new(12, strides, |&left| left == 0),
        Paths::new(12, strides, |&left| left == 0).counted().unwrap(),
        Subsets::new(1..15).with_sum(|&x| x, 50),
        Subsets::lexicographic(1..15).with_sum(|&x| 2 * x, 97..103),
        Subsets::by_size(1..15, ..).with_sum(|&x| x, 50),
        Combinations::with_replacement(1..15, 5).with_sum(|&x| x, 30),
        Tuples::new(1..9, 5).with_sum(|&x| x, 20),
    ]
    .into_iter()
}

#[test]
fn only_the_same_stream_resumes() {
    for (index, checkpoint) in specimens().map(|specimen| specimen.begun()).enumerate() {
        for (other, specimen) in specimens().enumerate() {
            let result = (specimen.resume)(&[], &checkpoint);
            assert!(
                if index == other {
                    result.is_ok()
                } else {
                    matches!(result, Err(ResumeError::OtherStream { .. }))
                },
                "{}: {result:?}",
                specimen.name
            );
        }
    }
}

#[test]
fn a_changed_problem_is_noticed() {
    let mut search = Search::new(Strides::new(30, &[1, 2]));
    search.nth(100);
    for goal in [10, 31] {
        assert_eq!(
            Search::new(Strides::new(goal, &[1, 2])).resume(&search.checkpoint()).unwrap_err(),
            ResumeError::NoSuchPosition
        );
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::*;
    use rand::{RngExt, SeedableRng, rngs::StdRng};
    use serde_json::{Value, json};

    /// Each line was written by a release, and names its stream. Add new ones; never change one.
    #[test]
    fn stored_checkpoints_still_open() {
        let lines = include_str!("../fixtures/checkpoints-v1.jsonl").lines();
        let lines = lines.chain(include_str!("../fixtures/checkpoints-v2.jsonl").lines());
        let fixtures: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        for specimen in specimens().chain(variants()).chain(later_specimens()) {
            let own: Vec<_> =
                fixtures.iter().filter(|line| line["built"] == specimen.name).collect();
            assert!(!own.is_empty(), "add these fixtures:\n{}", fixtures_of(&specimen));
            for fixture in own {
                let checkpoint = serde_json::from_value(fixture["checkpoint"].clone()).unwrap();
                let shards: Vec<_> =
                    serde_json::from_value(fixture["shards"].clone()).unwrap_or(vec![(1, 2)]);
                for built in [&[], &shards[..]] {
                    let next = (specimen.resume)(built, &checkpoint);
                    assert_eq!(next.as_deref().ok(), fixture["next"].as_str(), "{fixture}");
                }
            }
        }
    }

    /// Whole and sharded once or twice; not begun, begun and, if that is quick, drained.
    fn fixtures_of(specimen: &Specimen) -> String {
        let is_long = ["0..40", "new(40)", "new(108)", "NQueens::new(20)", "Strides"]
            .iter()
            .any(|size| specimen.name.contains(size));
        let drained = (&[(0, 2)][..], Some(usize::MAX));
        let cases = [(&[][..], Some(4)), (&[(0, 3)], None), (&[(2, 3), (0, 2)], Some(1)), drained];
        let lines = cases[..4 - usize::from(is_long)].iter().map(|&(shards, skip)| {
            let checkpoint = (specimen.checkpoint)(shards, skip);
            let next = (specimen.resume)(shards, &checkpoint).unwrap();
            json!({ "built": specimen.name, "shards": shards, "checkpoint": checkpoint, "next": next })
        });
        lines.map(|line| format!("{line}\n")).collect()
    }

    #[test]
    fn any_damage_is_an_error() {
        let mut rng = StdRng::seed_from_u64(2027);
        for specimen in specimens() {
            let text = serde_json::to_vec(&specimen.begun()).unwrap();
            for _ in 0..300 {
                let (mut damaged, at) = (text.clone(), rng.random_range(0..text.len()));
                match rng.random_range(0..4) {
                    0 => damaged.truncate(at),
                    1 => _ = damaged.remove(at),
                    2 => damaged.insert(at, rng.random_range(b'0'..=b'9')),
                    _ => damaged[at] ^= 1 << rng.random_range(0..7),
                }
                let resumed = serde_json::from_slice(&damaged)
                    .ok()
                    .and_then(|checkpoint| (specimen.resume)(&[], &checkpoint).ok());
                assert_eq!(resumed, None, "{}", String::from_utf8_lossy(&damaged));
            }
        }
    }

    #[test]
    fn a_later_format_says_so_whatever_its_fields() {
        for later in [
            json!({ "version": 9, "stream": "s", "position": "0", "checksum": 0, "novel": [1] }),
            json!({ "position": { "ranks": [1, 2] }, "checksum": "sha256:00", "version": 9 }),
        ] {
            let resumed = Subsets::new(0..3).resume(&serde_json::from_value(later).unwrap());
            assert_eq!(resumed.unwrap_err(), ResumeError::UnknownVersion(9));
        }
    }

    #[test]
    fn format_1_opens_from_a_binary_format() {
        let bytes = postcard::to_allocvec(&(1u32, "combinations(8, 3)", "32 1 56 4", 438177853u32));
        let checkpoint = postcard::from_bytes(&bytes.unwrap()).unwrap();
        assert_eq!(Combinations::new(0..8, 3).resume(&checkpoint).unwrap().count(), 24);
        // It is of shard 1, which even a stream that has begun can tell.
        let mut other = Combinations::new(0..8, 3).shard(0, 2);
        other.next();
        assert_eq!(other.resume(&checkpoint).unwrap_err(), ResumeError::NoSuchPosition);
    }

    #[test]
    fn errors_name_their_cause() {
        let with = |field: &str, value: Value| {
            let mut checkpoint = json!(Subsets::new(0..3).checkpoint());
            checkpoint[field] = value;
            Subsets::new(0..3)
                .resume(&serde_json::from_value(checkpoint).unwrap())
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            with("version", json!(3)),
            "the checkpoint has format version 3; this release reads 1 to 2"
        );
        assert_eq!(
            with("position", json!("1 0 0 0")),
            "the checkpoint is damaged: its checksum does not match"
        );
    }
}
