//! The reader of Knuth's text format.

use super::builder::{Cover, Multiplicity};
use super::error::{CoverError, CoverErrorKind, CoverErrorKind::*};
use crate::sizes::Interval;
use alloc::{string::String, sync::Arc, vec::Vec};
use hashbrown::HashMap;

/// The label of an option read by [`Cover::from_dlx`]: its index, from 0, and its text, with one
/// space between items.
pub type DlxLabel = (usize, Arc<str>);

impl Cover<String, DlxLabel> {
    /// Reads a model in the format of Knuth's DLX programs, with names and colours of any length.
    ///
    /// Blank lines and lines that start with `|` are skipped. The first other line lists the items:
    /// `name`, `2|name` or `1:3|name`, and after a lone `|` those that are `at_most_once`. Each later
    /// line is an option, where `name:c` gives a colour. An option whose items are all
    /// `at_most_once` keeps its index, and is in no solution.
    ///
    /// ```
    /// let cover = lazycomb::Cover::from_dlx("a 1:2|b | x\n a x:red\n b x:red\n b x:blue")?;
    /// let solution = cover.solutions().next().unwrap();
    /// assert_eq!(*solution, [(0, "a x:red".into()), (1, "b x:red".into())]);
    /// # Ok::<(), lazycomb::CoverError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is malformed, or the model would be refused. The error gives the line.
    pub fn from_dlx(text: &str) -> Result<Self, CoverError> {
        let text = text.trim_start_matches('\u{feff}');
        // A line ends in a line feed, a carriage return, or both.
        let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('|'));
        let (items, number) = lines.next().ok_or_else(|| NoItemLine.error().on_line(1))?;
        let mut cover = Self::new();
        cover.read_items(items).map_err(|error| error.on_line(number))?;
        let (mut colors, mut words) = (HashMap::new(), Vec::new());
        for (line, number) in lines {
            words.clear();
            // An option longer than this repeats an item.
            words.extend(line.split_whitespace().take(crate::limits::MAX_COVER_ITEMS + 1));
            cover.read_option(&words, &mut colors).map_err(|error| error.on_line(number))?;
        }
        Ok(cover)
    }

    fn read_items(&mut self, line: &str) -> Result<(), CoverError> {
        let words = || line.split_whitespace();
        if words().filter(|&word| word != "|").nth(crate::limits::MAX_COVER_ITEMS).is_some() {
            return Err(TooManyItems.error());
        }
        let (mut place, mut is_optional) = (0, false);
        for word in words() {
            if word != "|" {
                let item = parse_item(word, is_optional).map_err(CoverErrorKind::error);
                item.and_then(|(name, multiplicity)| self.declare(multiplicity, [name.into()]))
                    .map_err(|error| error.spelled(place, word))?;
                place += 1;
            } else if core::mem::replace(&mut is_optional, true) {
                return Err(SecondBar.error());
            }
        }
        Ok(())
    }

    fn read_option<'a>(
        &mut self,
        words: &[&'a str],
        colors: &mut HashMap<&'a str, u32>,
    ) -> Result<(), CoverError> {
        let index = self.labels().len();
        let spell = |error: CoverError| match error.item() {
            Some(place) => error.spelled(place, words[place]),
            None => error,
        };
        if let Some(place) = words.iter().position(|word| !word.splitn(2, ':').all(is_name)) {
            return Err(spell(MalformedEntry.at_item(place).in_option(index)));
        }
        let entries = words.iter().map(|&word| match word.split_once(':') {
            Some((name, color)) => {
                let fresh = colors.len() as u32;
                (name, Some(*colors.entry(color).or_insert(fresh)))
            }
            None => (word, None),
        });
        self.offer(entries, |indices, name| indices.get(name).copied()).map_err(spell)?;
        self.accept((index, words.join(" ").into()));
        Ok(())
    }
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && !word.contains([':', '|'])
}

fn parse_item(word: &str, is_optional: bool) -> Result<(&str, Multiplicity), CoverErrorKind> {
    let (times, name) = word.split_once('|').unwrap_or(("1", word));
    let (least, most) = times.split_once(':').unwrap_or((times, times));
    match (least.parse::<u64>(), most.parse::<u64>()) {
        (Ok(least), Ok(most)) if is_name(name) => match is_optional {
            true if name == word => Ok((name, Multiplicity::Optional)),
            true => Err(MisplacedMultiplicity),
            false if least > most => Err(EmptyRange),
            false => {
                let [min, max] = [least, most].map(|times| times.try_into().unwrap_or(usize::MAX));
                Ok((name, Multiplicity::Between(Interval { min, max })))
            }
        },
        _ => Err(MalformedItem),
    }
}
