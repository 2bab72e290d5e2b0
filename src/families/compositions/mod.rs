//! The ways to write a number as a row of parts.

pub(crate) mod fixed_len;

#[cfg(feature = "more-families")]
mod any_len;
mod parts;
#[cfg(feature = "more-families")]
mod short_parts;
#[cfg(feature = "more-families")]
pub(super) mod split_order;

#[cfg(feature = "more-families")]
pub use any_len::AnyLenCompositions;
pub use fixed_len::Compositions;
