//! The ways to write a number as a row of parts.

pub(crate) mod fixed_len;

mod any_len;
mod parts;
mod short_parts;
pub(super) mod split_order;

pub use {any_len::AnyLenCompositions, fixed_len::Compositions};
