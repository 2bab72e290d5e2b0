//! How the elements of solutions are spelled.
//!
//! Every family runs on numbers, which stand for themselves or for items. So each is compiled once,
//! and an item is made ready for writing once.

use crate::args::Format;

/// Copying this many bytes is much faster than copying a varying number.
pub const SHORT: usize = 16;

/// The start of a spelling. Its last byte is the length, or `SHORT` if the rest did not fit.
pub type Head = [u8; SHORT];

pub struct Style {
    pub format: Format,
    /// What follows each element, and is taken back after the last.
    pub separator: String,
    /// Whether numbers stand for items.
    pub has_items: bool,
    /// Whether a JSON board names the piece in each row.
    pub names_pieces: bool,
    pub heads: Vec<Head>,
    /// Every spelling with its separator, end to end.
    spellings: String,
    starts: Vec<usize>,
}

impl Style {
    pub fn of_numbers(format: Format) -> Self {
        let common = (0..1000).map(|number| number.to_string());
        Self { has_items: false, ..Self::of_spellings(format, " ", common) }
    }

    pub fn of_items(format: Format, separator: &str, items: &[&str]) -> Self {
        match format {
            Format::Text => Self::of_spellings(format, separator, items),
            Format::Json => {
                Self::of_spellings(format, separator, items.iter().map(|item| quoted(item)))
            }
        }
    }

    pub fn of_spellings(
        format: Format,
        separator: &str,
        all: impl IntoIterator<Item: AsRef<str>>,
    ) -> Self {
        let separator = if format == Format::Json { "," } else { separator }.to_string();
        let (mut heads, mut spellings, mut starts) = (Vec::new(), String::new(), vec![0]);
        for spelling in all {
            let start = spellings.len();
            spellings.extend([spelling.as_ref(), &separator]);
            let (len, mut head) = (SHORT.min(spellings.len() - start), [0; SHORT]);
            head[..len].copy_from_slice(&spellings.as_bytes()[start..start + len]);
            head[SHORT - 1] = len as u8;
            heads.push(head);
            starts.push(spellings.len());
        }
        Self { format, separator, has_items: true, names_pieces: false, heads, spellings, starts }
    }

    /// The spelling of an item or a common number, and the separator.
    #[inline]
    pub fn with_separator(&self, element: usize) -> Option<&[u8]> {
        let &[start, end] = self.starts.get(element..)?.first_chunk()?;
        Some(&self.spellings.as_bytes()[start..end])
    }

    /// The spelling of each item, in the order of their numbers.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        let starts = if self.has_items { &self.starts[..] } else { &[] };
        starts.windows(2).map(|ends| &self.spellings[ends[0]..ends[1] - self.separator.len()])
    }

    /// Why text could be read in two ways, if an item holds what comes between items, lines or blocks.
    pub fn ambiguity(&self, has_blocks: bool) -> Option<String> {
        let holds_separator =
            |item: &str| !self.separator.is_empty() && item.contains(&self.separator);
        let mut items = self.items().take_while(|_| self.format == Format::Text);
        items.find_map(|item| {
            let what = match item {
                _ if item.contains(['\n', '\r']) => "a line break",
                _ if holds_separator(item) => "the separator",
                _ if has_blocks && item.contains('|') => "the bar that parts blocks",
                _ => return None,
            };
            Some(format!("the item {item:?} holds {what}, so text is ambiguous; use --format json"))
        })
    }
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
