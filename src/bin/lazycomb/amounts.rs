//! Items as exact decimals, for `--sum`.

use crate::args::Bounds;
use crate::failure::Failure;
use crate::items::ItemList;
use rust_decimal::Decimal;
use std::ops::Bound::{self, Excluded, Included, Unbounded};

const SPACERS: [char; 7] = ['.', ',', '\'', '\u{2019}', ' ', '\u{a0}', '\u{202f}'];

/// Amounts and the sum to find, all as whole numbers of the smallest decimal place in use.
pub struct Amounts {
    /// By the number that stands for an item.
    pub units: Vec<i64>,
    pub target: Bounds<i64>,
}

impl Amounts {
    /// `numbers` stand for the items of the list.
    pub fn read(
        list: &ItemList,
        numbers: &[usize],
        target: Bounds<Decimal>,
    ) -> Result<Self, Failure> {
        let items: Vec<_> = list.numbered().collect();
        let refuse = |index: usize, why: &str| {
            let (number, text) = items[index];
            Failure::Usage(format!("{}: {text:?} {why}", list.locate(number)))
        };
        let texts: Vec<_> = items.iter().map(|&(_, text)| text).collect();
        let ends = [target.0, target.1].map(value).into_iter().flatten();
        let amounts = decimals(&texts, ends.clone().any(|end| end.scale() >= 3))
            .map_err(|(index, why)| refuse(index, &why))?;

        let places = amounts.iter().copied().chain(ends).map(|amount| amount.normalize().scale());
        let places = places.max().unwrap_or(0);
        let too_long =
            format!("is over the limit of 18 digits, when written with {places} decimals");
        let mut units = vec![0; numbers.len()];
        for (index, (&number, &amount)) in numbers.iter().zip(&amounts).enumerate() {
            units[number] = in_units(amount, places).ok_or_else(|| refuse(index, &too_long))?;
        }
        let end = |end: Bound<Decimal>| match value(end).map(|end| in_units(end, places)) {
            Some(None) => Err(Failure::Usage(format!("--sum {too_long}"))),
            units => Ok(end.map(|_| units.flatten().unwrap_or(0))),
        };
        Ok(Self { units, target: (end(target.0)?, end(target.1)?) })
    }

    /// The most amounts that a solution can have, if they all lead the same way to an end of the target.
    pub fn longest(&self) -> Option<usize> {
        let (least, greatest) = (*self.units.iter().min()?, *self.units.iter().max()?);
        let (end, step) = match () {
            _ if least > 0 => (self.target.1, least),
            _ if greatest < 0 => (self.target.0, greatest),
            _ => return None,
        };
        value(end)?.checked_div(step)?.max(0).try_into().ok()
    }
}

fn value<T>(end: Bound<T>) -> Option<T> {
    match end {
        Included(value) | Excluded(value) => Some(value),
        Unbounded => None,
    }
}

fn in_units(amount: Decimal, places: u32) -> Option<i64> {
    let amount = amount.normalize();
    amount.mantissa().checked_mul(10i128.pow(places - amount.scale()))?.try_into().ok()
}

/// The amounts, if all have a decimal point or all a decimal comma. Else the index of one at fault.
fn decimals(texts: &[&str], sum_has_thousandths: bool) -> Result<Vec<Decimal>, (usize, String)> {
    let [by_point, by_comma] = ['.', ',']
        .map(|mark| texts.iter().map_while(|text| decimal(text, mark)).collect::<Vec<_>>());
    let prefers_point = sum_has_thousandths && !texts.iter().any(|text| text.contains(','));
    match (by_point.len() == texts.len(), by_comma.len() == texts.len()) {
        (true, true) if !prefers_point => {
            match by_point.iter().zip(&by_comma).position(|(a, b)| a != b) {
                None => Ok(by_point),
                Some(index) => {
                    let [a, b] = [by_point[index], by_comma[index]];
                    let (less, more) = if a.abs() < b.abs() { (a, b) } else { (b, a) };
                    Err((index, format!("is ambiguous: write {more}, or {less}0")))
                }
            }
        }
        (true, _) => Ok(by_point),
        (_, true) => Ok(by_comma),
        _ => {
            let index = by_point.len().max(by_comma.len());
            Err((
                index,
                match decimal(texts[index], '.').or(decimal(texts[index], ',')) {
                    Some(_) => "marks its decimals unlike the amounts before it".into(),
                    None => {
                        "is not a decimal number of up to 18 digits, such as 19.99 or -4.5".into()
                    }
                },
            ))
        }
    }
}

/// A number as a spreadsheet saves it, with `mark` before any decimals.
fn decimal(cell: &str, mark: char) -> Option<Decimal> {
    let cell = cell.trim_end_matches([',', ';']);
    let text = between('"', cell, '"').unwrap_or(cell).trim();
    let negated =
        text.strip_prefix(['-', '\u{2212}']).or(text.strip_suffix('-')).or(between('(', text, ')'));
    let unsigned = negated.or(text.strip_prefix('+')).unwrap_or(text);
    let (number, exponent) =
        unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(a, b)| (a, Some(b)));
    let (whole, decimals) = number.split_once(mark).unwrap_or((number, ""));
    let whole = if exponent.is_some() { whole.into() } else { ungrouped(whole)? };
    if whole.len() + decimals.len() == 0
        || !whole.bytes().chain(decimals.bytes()).all(|digit| digit.is_ascii_digit())
    {
        return None;
    }
    let digits = Decimal::from_str_exact(&format!("0{whole}.{decimals}")).ok()?;
    let value = match exponent {
        Some(exponent) => Decimal::from_scientific(&format!("{digits}e{exponent}")).ok()?,
        None => digits,
    };
    Some(if negated.is_some() { -value } else { value })
}

fn between(first: char, text: &str, last: char) -> Option<&str> {
    text.strip_prefix(first)?.strip_suffix(last)
}

/// A whole number without the one kind of character that may set off its thousands.
fn ungrouped(whole: &str) -> Option<String> {
    let Some(spacer) = whole.chars().find(|letter| SPACERS.contains(letter)) else {
        return Some(whole.into());
    };
    let mut groups = whole.split(spacer);
    let first =
        groups.next().filter(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    (first.is_some() && groups.all(|group| group.len() == 3)).then(|| whole.replace(spacer, ""))
}
