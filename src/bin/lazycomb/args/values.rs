//! The values of flags that are more than a number or a text.

use crate::failure::Failure;
use lazycomb::limits::MAX_LEN;
use rust_decimal::Decimal;
use std::convert::Infallible;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::Range;

/// A range with the kinds of end that it was written with: to the library, `..3` is not `0..3`.
pub type Bounds<T = usize> = (Bound<T>, Bound<T>);

pub const ANY: Bounds = (Unbounded, Unbounded);

/// Goes before an item that clap would take for a flag. No real argument can hold it.
pub const ESCAPE: &str = "\0";

pub fn unescaped(item: &str) -> Result<String, Infallible> {
    Ok(item.trim_start_matches(ESCAPE).into())
}

pub fn sizes(text: &str) -> Result<Bounds, &'static str> {
    range(text, |size| size.parse().ok())
        .ok_or("expected a size or a range, as in 2, 2.., ..=4 or 2..=4")
}

pub fn amounts(text: &str) -> Result<Bounds<Decimal>, &'static str> {
    range(text, |amount| Decimal::from_str_exact(amount).ok())
        .ok_or("expected a number or a range, as in 1019.99, -5.., ..=4.5 or 2..=4")
}

/// A value or a range, as Rust writes them.
fn range<T: Copy>(text: &str, value: fn(&str) -> Option<T>) -> Option<Bounds<T>> {
    let Some((start, end)) = text.split_once("..") else {
        return value(text).map(|value| (Included(value), Included(value)));
    };
    let start = if start.is_empty() { Unbounded } else { Included(value(start)?) };
    match end.strip_prefix('=') {
        Some(last) => Some((start, Included(value(last)?))),
        None if end.is_empty() => Some((start, Unbounded)),
        None if end.starts_with('.') => None,
        None => Some((start, Excluded(value(end)?))),
    }
}

pub fn square(text: &str) -> Result<(usize, usize), String> {
    pair(text, ',')
}

pub fn fraction(text: &str) -> Result<(usize, usize), String> {
    Some(pair(text, '/')?)
        .filter(|(index, parts)| index < parts)
        .ok_or("shards and parts count from 0, so I must be less than M".into())
}

fn pair(text: &str, between: char) -> Result<(usize, usize), String> {
    let numbers = text
        .split_once(between)
        .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    numbers.ok_or_else(|| format!("expected two whole numbers, as in 0{between}4"))
}

/// The lengths that `-k` asks for, as far as the `longest` that any solution has.
pub fn lens((start, end): Bounds, longest: Option<usize>) -> Result<Range<usize>, Failure> {
    let start = if let Included(start) = start { start } else { 0 };
    let end = match end {
        Included(last) => Some(last.saturating_add(1)),
        Excluded(end) => Some(end),
        Unbounded => None,
    };
    match end.into_iter().chain(longest.map(|longest| longest.saturating_add(1))).min() {
        None => Err(Failure::usage("-k needs an upper end, since items may repeat without end")),
        Some(end) if end > MAX_LEN + 1 => {
            Err(Failure::Usage(format!("-k is over the limit of {MAX_LEN}")))
        }
        Some(end) => Ok(start.min(end)..end),
    }
}
