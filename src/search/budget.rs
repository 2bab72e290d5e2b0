//! The limit on the memory of merged states, and the errors of merging.

use core::fmt;
use core::hash::{Hash, Hasher};

/// Why a search cannot be made a counted family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphError {
    /// A state leads back to itself, or to another with its key.
    Cycle,
    /// The graph needs more memory than it was allowed.
    TooLarge {
        /// The bytes that it was allowed.
        limit: u64,
    },
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cycle => {
                f.write_str("the keys form a cycle: a state has the key of one that leads to it")
            }
            Self::TooLarge { limit } => write!(
                f,
                "the graph of states needs more memory than the limit of {limit} bytes; \
                 keep less in a state, or raise the limit with `counted_within`"
            ),
        }
    }
}

impl core::error::Error for GraphError {}

/// Counts the memory that a build takes against its limit.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) used: u64,
    pub(crate) limit: u64,
}

impl Budget {
    #[inline]
    pub(crate) fn spend(&mut self, bytes: usize) -> Result<(), GraphError> {
        self.used += bytes as u64;
        if self.used > self.limit {
            Err(GraphError::TooLarge { limit: self.limit })
        } else {
            Ok(())
        }
    }

    /// The bytes of one more `T` in a vector, which may be half empty.
    #[inline]
    pub(crate) const fn in_vector<T>() -> usize {
        2 * size_of::<T>()
    }

    /// The bytes of one more entry in a hash table, which holds its old slots while it doubles.
    #[inline]
    pub(crate) fn in_table<K: Hash, V>(key: &K) -> usize {
        (size_of::<(K, V)>() + 1) * 7 / 2 + heap_bytes(key)
    }
}

/// About how much a key owns: what it feeds to a hasher, and an allocator's overhead.
#[inline]
pub(crate) fn heap_bytes<K: Hash>(key: &K) -> usize {
    struct Length(usize);

    impl Hasher for Length {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len();
        }

        fn finish(&self) -> u64 {
            self.0 as u64
        }
    }

    if !core::mem::needs_drop::<K>() {
        return 0;
    }
    let mut length = Length(16);
    key.hash(&mut length);
    length.0
}
