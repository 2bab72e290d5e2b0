//! Lazy, streaming combinatorics.
