//! Why a model is refused.

use crate::limits::{MAX_COVER_ENTRIES, MAX_COVER_ITEMS, MAX_COVER_OPTIONS};
use alloc::string::String;
use core::fmt;

/// Why a [`Cover`](crate::Cover) refused a call or a text, and where the fault is.
///
/// ```
/// use lazycomb::{Cover, CoverErrorKind};
///
/// let mut cover = Cover::new();
/// cover.exactly_once(['a', 'b'])?;
/// let error = cover.option("ac", ['a', 'c']).unwrap_err();
/// assert_eq!((error.kind(), error.item()), (CoverErrorKind::Undeclared, Some(1)));
/// assert_eq!(error.to_string(), "item 1 of option 0 is not declared");
/// # Ok::<(), lazycomb::CoverError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoverError {
    kind: CoverErrorKind,
    option: Option<usize>,
    item: Option<usize>,
    line: Option<usize>,
    /// The item as a text spells it.
    word: Option<String>,
}

/// The cause of a [`CoverError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CoverErrorKind {
    /// An item is declared twice.
    DeclaredTwice,
    /// An option has an item that is not declared.
    Undeclared,
    /// An option has the same item twice.
    Repeated,
    /// An option gives a colour to an item that is not `at_most_once`.
    MisplacedColor,
    /// A multiplicity allows no number.
    EmptyRange,
    /// An option has no items, or only `at_most_once` items.
    OnlyOptionalItems,
    /// There would be more than [`MAX_COVER_ITEMS`] items.
    TooManyItems,
    /// There would be more than [`MAX_COVER_OPTIONS`] options.
    TooManyOptions,
    /// The lengths of the options would add up to more than [`MAX_COVER_ENTRIES`].
    TooManyEntries,
    /// A text has no line of items.
    NoItemLine,
    /// A text's line of items has a second lone `|`.
    SecondBar,
    /// A text declares an item in a form other than `name`, `2|name` or `1:3|name`.
    MalformedItem,
    /// A text gives a multiplicity to an item after the lone `|`.
    MisplacedMultiplicity,
    /// A text's option has an item in a form other than `name` or `name:colour`.
    MalformedEntry,
}

impl CoverError {
    /// The cause.
    pub fn kind(&self) -> CoverErrorKind {
        self.kind
    }

    /// The index that the refused option would have had.
    pub fn option(&self) -> Option<usize> {
        self.option
    }

    /// The place of the item at fault, from 0, among those of the refused call or line.
    /// Coloured items come after the others of a call.
    pub fn item(&self) -> Option<usize> {
        self.item
    }

    /// The line of the text, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn in_option(self, option: usize) -> Self {
        Self { option: Some(option), ..self }
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn spelled(self, place: usize, word: &str) -> Self {
        Self { item: Some(place), word: Some(word.into()), ..self }
    }
}

impl CoverErrorKind {
    pub(super) fn error(self) -> CoverError {
        CoverError { kind: self, option: None, item: None, line: None, word: None }
    }

    pub(super) fn at_item(self, place: usize) -> CoverError {
        CoverError { item: Some(place), ..self.error() }
    }
}

impl fmt::Display for CoverError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use CoverErrorKind::*;

        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        match (&self.word, self.item, self.option) {
            (Some(word), ..) => write!(f, "item {word:?} "),
            (None, Some(item), Some(option)) => write!(f, "item {item} of option {option} "),
            (None, Some(item), None) => write!(f, "item {item} of this declaration "),
            (None, None, Some(option)) => write!(f, "option {option} "),
            (None, None, None) => write!(f, "the model "),
        }?;
        match self.kind {
            DeclaredTwice => write!(f, "is declared twice"),
            Undeclared => write!(f, "is not declared"),
            Repeated => write!(f, "is repeated in the option"),
            MisplacedColor => write!(f, "has a colour, which only an at-most-once item can have"),
            EmptyRange => write!(f, "has an empty range as a multiplicity"),
            OnlyOptionalItems => write!(f, "needs an item that is not at-most-once"),
            TooManyItems => write!(f, "is over the limit of {MAX_COVER_ITEMS} items"),
            TooManyOptions => write!(f, "is over the limit of {MAX_COVER_OPTIONS} options"),
            TooManyEntries => {
                write!(f, "is over the limit of {MAX_COVER_ENTRIES} entries in all options")
            }
            NoItemLine => write!(f, "has no line of items"),
            SecondBar => write!(f, "has a second lone | among its items"),
            MalformedItem => write!(f, "is not of the form name, 2|name or 1:3|name"),
            MisplacedMultiplicity => write!(f, "has a multiplicity, but comes after the lone |"),
            MalformedEntry => write!(f, "is not of the form name or name:colour"),
        }
    }
}

impl core::error::Error for CoverError {}
