//! A stream's position as a small value that can be stored. `docs/checkpoints.md` has the format.

use super::{Source, Stream};
use crate::numbers::Count;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;
use num_bigint::BigUint;

/// The format that is written. All earlier ones are read.
const VERSION: u32 = 2;

/// Where a stream stands, at both ends. With the feature `serde` it can be stored, and it means the
/// same on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Checkpoint {
    version: u32,
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "or_default"))]
    stream: String,
    /// Decimal numbers in a string, since they outgrow the integers of most formats.
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "or_default"))]
    position: String,
    #[cfg_attr(feature = "serde", serde(default, deserialize_with = "or_default"))]
    checksum: u32,
}

/// Reads a field that a later format may have changed, so that `resume` can name that format.
#[cfg(feature = "serde")]
fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de> + Default,
{
    #[derive(serde::Deserialize)]
    #[serde(untagged)]
    enum Lenient<T> {
        Known(T),
        Other(serde::de::IgnoredAny),
    }

    // A binary format may not be able to say what comes next.
    if !deserializer.is_human_readable() {
        return T::deserialize(deserializer);
    }
    Ok(match serde::Deserialize::deserialize(deserializer)? {
        Lenient::Known(value) => value,
        Lenient::Other(_) => T::default(),
    })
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
    /// The checkpoint is from another shard or range, or a search's problem has changed.
    NoSuchPosition,
}

impl fmt::Display for ResumeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "the checkpoint has format version {version}; this release reads 1 to {VERSION}"
                )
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
    ///
    /// # Panics
    /// If a search was ended by a panic, which left it without a position.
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
    /// If the checkpoint is damaged, or from another family, size, constraint, shard or range. A stream
    /// that was not narrowed takes on the checkpoint's shard or range. Elements and closures are not stored.
    pub fn resume(mut self, checkpoint: &Checkpoint) -> Result<Self, ResumeError> {
        if !(1..=VERSION).contains(&checkpoint.version) {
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
