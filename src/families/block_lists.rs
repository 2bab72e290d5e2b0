//! What the items that are lists of blocks have in common.

use core::fmt;

/// The error of making a [`SetPartition`](crate::SetPartition) or a [`Split`](crate::Split) from blocks of which one is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmptyBlock;

impl fmt::Display for EmptyBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a block is empty")
    }
}

impl core::error::Error for EmptyBlock {}

/// Makes an item with `blocks` and `len` print, sort and store as the list of its blocks.
macro_rules! block_list {
    ($item:ident) => {
        impl<T> $item<T> {
            /// The same as [`blocks`](Self::blocks).
            #[inline]
            pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
                self.into_iter()
            }

            /// Whether there are no blocks, as for an empty pool.
            pub fn is_empty(&self) -> bool {
                self.len() == 0
            }
        }

        impl<T: core::fmt::Debug> core::fmt::Debug for $item<T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_list().entries(self.blocks()).finish()
            }
        }

        impl<T: PartialOrd> PartialOrd for $item<T> {
            fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
                self.blocks().partial_cmp(other.blocks())
            }
        }

        impl<T: Ord> Ord for $item<T> {
            fn cmp(&self, other: &Self) -> core::cmp::Ordering {
                self.blocks().cmp(other.blocks())
            }
        }

        #[cfg(feature = "serde")]
        impl<T: serde::Serialize> serde::Serialize for $item<T> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.blocks())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for $item<T> {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Vec::<Vec<T>>::deserialize(deserializer)?
                    .try_into()
                    .map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(super) use block_list;
