//! A stream's position as a small value that can be stored. `docs/checkpoints.md` has the format.

use super::{Source, Stream};
use crate::numbers::Count;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;
use num_bigint::BigUint;

const VERSION: u32 = 1;

/// Where a stream stands, at both ends. With the feature `serde` it can be stored, and it means the
/// same on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Checkpoint {
    version: u32,
    stream: String,
    /// Decimal numbers in a string, since they outgrow the integers of most formats.
    position: String,
    checksum: u32,
}

impl Checkpoint {
    fn expected_checksum(&self) -> u32 {
        crc32fast::hash(format!("{}\n{}\n{}", self.version, self.stream, self.position).as_bytes())
    }
}

/// Why a stream cannot [`resume`](Stream::resume) from a checkpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResumeError {
    /// The checkpoint is in a format that this release does not know.
    UnknownVersion(u32),
    /// The checkpoint has changed since it was taken.
    Damaged,
    /// The checkpoint is from another family, size or constraint.
    OtherStream {
        /// The stream that was to resume.
        expected: String,
        /// The stream that the checkpoint is from.
        found: String,
    },
    /// The stream has no such position, as when it is another shard, or a search's problem has changed.
    NoSuchPosition,
}

impl fmt::Display for ResumeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(f, "the checkpoint has format version {version}, not {VERSION}")
            }
            Self::Damaged => write!(f, "the checkpoint is damaged: its checksum does not match"),
            Self::OtherStream { expected, found } => {
                write!(f, "the checkpoint is for {found}, not {expected}")
            }
            Self::NoSuchPosition => {
                write!(f, "the checkpoint names a position that this stream or shard does not have")
            }
        }
    }
}

impl core::error::Error for ResumeError {}

/// # Stopping and resuming
impl<S: Source> Stream<S> {
    /// The position of both ends, with any range or shard.
    ///
    /// ```
    /// # use lazycomb::Permutations;
    /// let mut stream = Permutations::new(0..5);
    /// stream.nth(50);
    /// let resumed = Permutations::new(0..5).resume(&stream.checkpoint())?;
    /// assert!(resumed.eq(stream));
    /// # Ok::<(), lazycomb::ResumeError>(())
    /// ```
    pub fn checkpoint(&self) -> Checkpoint {
        let position = self.0.save().iter().map(Count::to_string).collect::<Vec<_>>().join(" ");
        let unsealed =
            Checkpoint { version: VERSION, stream: self.0.describe(), position, checksum: 0 };
        Checkpoint { checksum: unsealed.expected_checksum(), ..unsealed }
    }

    /// Moves a stream, built like the one that gave the checkpoint, to that position.
    ///
    /// ```
    /// # use lazycomb::NQueens;
    /// let checkpoint = NQueens::new(8).checkpoint();
    /// let error = NQueens::new(9).resume(&checkpoint).unwrap_err();
    /// assert_eq!(error.to_string(), "the checkpoint is for queens(8), not queens(9)");
    /// ```
    ///
    /// # Errors
    /// If the checkpoint is damaged, or from another family, size or constraint. Changed elements
    /// and closures cannot be seen.
    pub fn resume(mut self, checkpoint: &Checkpoint) -> Result<Self, ResumeError> {
        if checkpoint.version != VERSION {
            return Err(ResumeError::UnknownVersion(checkpoint.version));
        }
        if checkpoint.checksum != checkpoint.expected_checksum() {
            return Err(ResumeError::Damaged);
        }
        let expected = self.0.describe();
        if checkpoint.stream != expected {
            return Err(ResumeError::OtherStream { expected, found: checkpoint.stream.clone() });
        }
        let numbers = checkpoint
            .position
            .split(' ')
            .map(|number| number.parse::<BigUint>().ok().map(Count::from));
        let loaded = numbers.collect::<Option<_>>().and_then(|numbers| self.0.load(numbers));
        loaded.map(|()| self).ok_or(ResumeError::NoSuchPosition)
    }
}

/// Stands for a long list of numbers in a checkpoint.
pub(crate) fn digest(numbers: impl IntoIterator<Item = usize>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    numbers.into_iter().for_each(|number| hasher.update(&(number as u64).to_le_bytes()));
    hasher.finalize()
}
