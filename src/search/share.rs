//! Which nodes of a tree are a stream's own, after `range`, `shard` or a parallel split.
//!
//! All of it is a function of a node's path, so every machine decides alike. Only nodes near the
//! root or on a boundary need a [`Mark`]; under them the search runs unchecked.

use alloc::vec::Vec;

/// A shard is dealt subtrees at the depth where there would be this many for each shard.
const SUBTREES_PER_SHARD: u64 = 256;

#[derive(Clone, Default)]
pub struct Share {
    /// Only nodes from this path on are ours. The walk begins there.
    pub start: Vec<usize>,
    /// Only nodes before this path are ours.
    pub end: Option<Vec<usize>>,
    /// Each `(index, parts)` that the stream was sharded by, the first one first.
    pub shards: Vec<(usize, usize)>,
    /// The first solution of a search that restarts. Solutions are dense around it and may be out
    /// of reach elsewhere, so shards are dealt the subtrees along it.
    pub trunk: Vec<usize>,
}

/// What is known of a node that has both nodes of ours and others under it.
#[derive(Clone, Copy)]
pub struct Mark {
    on_end: bool,
    on_trunk: bool,
    /// Of the path.
    hash: u64,
    /// How many nodes there would be at this depth, if all branched like those on the path.
    breadth: u64,
    /// How many of the shardings have already dealt this subtree to us.
    dealt: usize,
}

pub enum Verdict {
    /// Neither this node nor any after it is ours.
    End,
    Theirs,
    Mixed(Mark),
    Ours,
}

impl Share {
    /// Whether `other` is this share, or was narrowed from it by further shards. A share without bounds
    /// also holds every share that has some.
    pub fn holds(&self, other: &Self) -> bool {
        let is_unbounded = self.start.is_empty() && self.end.is_none();
        other.shards.starts_with(&self.shards)
            && (is_unbounded || (&self.start, &self.end) == (&other.start, &other.end))
    }

    pub fn root(&self) -> Verdict {
        let mark =
            Mark { on_end: self.end.is_some(), on_trunk: true, hash: 0, breadth: 1, dealt: 0 };
        if self.end.as_ref().is_some_and(Vec::is_empty) { Verdict::End } else { self.verdict(mark) }
    }

    /// Judges child `digit`, one of `fan_out`, of the node with this `mark` at `depth`.
    pub fn child(&self, mark: Mark, depth: usize, digit: usize, fan_out: usize) -> Verdict {
        let end = self.end.as_deref().filter(|_| mark.on_end).map(|end| &end[depth..]);
        if end.is_some_and(|end| [digit].as_slice() >= end) {
            return Verdict::End;
        }
        let mut child = Mark {
            on_end: end.is_some_and(|end| end[0] == digit),
            on_trunk: mark.on_trunk && self.trunk.get(depth) == Some(&digit),
            hash: mix(mark.hash ^ digit as u64),
            ..mark
        };
        if !child.on_trunk {
            child.breadth = mark.breadth.saturating_mul(fan_out as u64);
        }
        let mut enough = SUBTREES_PER_SHARD;
        for (level, &(_, parts)) in self.shards.iter().enumerate() {
            enough = enough.saturating_mul(parts as u64);
            if level == child.dealt && child.breadth >= enough {
                if !self.deals_to_us(level, child.hash) {
                    return Verdict::Theirs;
                }
                child.dealt += 1;
            }
        }
        self.verdict(child)
    }

    /// Whether the node with this mark is itself ours. Above the subtrees, nodes are dealt singly.
    pub fn owns(&self, mark: Mark) -> bool {
        (mark.dealt..self.shards.len()).all(|level| self.deals_to_us(level, mark.hash))
    }

    /// The end's digit at `depth`, if the node with this mark is on the way to it.
    pub fn end_digit(&self, mark: Mark, depth: usize) -> Option<usize> {
        self.end.as_ref().filter(|_| mark.on_end).map(|end| end[depth])
    }

    fn verdict(&self, mark: Mark) -> Verdict {
        if mark.on_end || mark.dealt < self.shards.len() {
            Verdict::Mixed(mark)
        } else {
            Verdict::Ours
        }
    }

    fn deals_to_us(&self, level: usize, hash: u64) -> bool {
        let (index, parts) = self.shards[level];
        mix(hash ^ !(level as u64)) % parts as u64 == index as u64
    }
}

/// One step of SplitMix64. Stored checkpoints depend on it.
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
