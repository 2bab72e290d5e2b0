//! The largest models that a [`Cover`](crate::Cover) accepts.

/// The most items in a [`Cover`](crate::Cover).
pub const MAX_COVER_ITEMS: usize = 1 << 24;

/// The most options in a [`Cover`](crate::Cover).
pub const MAX_COVER_OPTIONS: usize = 1 << 25;

/// The most that the lengths of a [`Cover`](crate::Cover)'s options may add up to.
pub const MAX_COVER_ENTRIES: usize = 1 << 27;
