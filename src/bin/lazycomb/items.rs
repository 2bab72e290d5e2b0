//! Reading lists of items.

use crate::args::{Items, ListArgs};
use crate::failure::{Failure, warn};
use lazycomb::limits::MAX_LEN;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::iter;
use std::path::Path;
use unicode_segmentation::UnicodeSegmentation;

/// The longest file that is read, so that an endless input is refused.
const MAX_FILE_BYTES: u64 = 1 << 29;

const STANDARD_INPUT: &str = "-";

/// Items as they were given.
pub enum ItemList<'a> {
    Arguments(&'a [String]),
    Characters(&'a str),
    Commas(&'a str),
    Lines { path: &'a Path, text: String },
}

impl Items {
    pub fn read(&self) -> Result<ItemList<'_>, Failure> {
        match (&self.chars, &self.from) {
            (Some(word), _) => Ok(ItemList::Characters(word)),
            (_, Some(path)) => ItemList::read(path),
            _ => Ok(ItemList::Arguments(&self.items)),
        }
    }
}

impl ListArgs {
    /// In the order of the command line.
    pub fn read(&self) -> Result<Vec<ItemList<'_>>, Failure> {
        if self.from.iter().filter(|&path| path == Path::new(STANDARD_INPUT)).count() > 1 {
            return Err(Failure::usage("standard input can give only one of the lists"));
        }
        let typed = self.lists.iter().map(|list| Ok(ItemList::Commas(list)));
        let lists = typed.chain(self.from.iter().map(|path| ItemList::read(path)));
        let mut lists: Vec<_> = self.places.iter().zip(lists).collect();
        lists.sort_by_key(|&(place, _)| place);
        lists.into_iter().map(|(_, list)| list).collect()
    }
}

impl<'a> ItemList<'a> {
    fn read(path: &'a Path) -> Result<Self, Failure> {
        Ok(Self::Lines { path, text: read_text(path)? })
    }

    /// Each item, after the number of its line or its place in the list.
    pub fn numbered(&self) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
        match self {
            Self::Arguments(items) => Box::new((1..).zip(items.iter().map(String::as_str))),
            Self::Characters(word) => Box::new((1..).zip(word.graphemes(true))),
            Self::Commas("") => Box::new(iter::empty()),
            Self::Commas(list) => Box::new((1..).zip(list.split(',').map(trim_unless_blank))),
            Self::Lines { text, .. } => {
                let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
                // A byte-order mark is where another file began, before they were joined.
                let items = lines.flat_map(|(number, line)| {
                    line.split('\u{feff}').map(move |item| (number, item.trim()))
                });
                Box::new(items.filter(|(_, item)| !item.is_empty()))
            }
        }
    }

    /// Adds the items to those of the lists before it.
    pub fn append_to<'s>(&'s self, texts: &mut Vec<&'s str>) -> Result<(), Failure> {
        let before = texts.len();
        texts.extend(self.numbered().map(|(_, text)| text).take(MAX_LEN + 1 - before));
        if texts.len() > MAX_LEN {
            return Err(Failure::Usage(format!(
                "{} is over the limit of {MAX_LEN} items",
                self.name()
            )));
        } else if texts.len() == before {
            warn(format!("{} has no items", self.name()));
        }
        Ok(())
    }

    fn name(&self) -> String {
        if let Self::Lines { path, .. } = self { file_name(path) } else { "a list".into() }
    }

    /// Where the item with this number is.
    pub fn locate(&self, number: usize) -> String {
        match self {
            Self::Lines { .. } => format!("{}: line {number}", self.name()),
            _ => format!("item {number}"),
        }
    }
}

/// Spaces around an item are layout, but spaces alone can only be meant.
fn trim_unless_blank(item: &str) -> &str {
    Some(item.trim()).filter(|trimmed| !trimmed.is_empty()).unwrap_or(item)
}

pub fn file_name(path: &Path) -> String {
    if path == Path::new(STANDARD_INPUT) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

pub fn read_text(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = open(path).and_then(|mut input| {
        input.read_to_end(&mut bytes)?;
        decode(&bytes, input.limit())
    });
    read.map_err(|error| unreadable(path, error))
}

/// Each line as a list of its own, read only when it is asked for.
pub fn read_lazily(
    path: &Path,
) -> Result<impl Iterator<Item = Result<ItemList<'_>, Failure>>, Failure> {
    let mut input = open(path).map_err(|error| unreadable(path, error))?;
    Ok(iter::from_fn(move || {
        let mut line = Vec::new();
        let text = input.read_until(b'\n', &mut line).and_then(|_| decode(&line, input.limit()));
        let list = text
            .map(|text| ItemList::Lines { path, text })
            .map_err(|error| unreadable(path, error));
        (list.is_err() || !line.is_empty()).then_some(list)
    }))
}

fn open(path: &Path) -> io::Result<Take<impl BufRead>> {
    let is_piped = path == Path::new(STANDARD_INPUT);
    let input: Box<dyn Read> =
        if is_piped { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(BufReader::new(input).take(MAX_FILE_BYTES + 1))
}

/// `room` is what the reader of [`open`] had left after these bytes.
fn decode(bytes: &[u8], room: u64) -> io::Result<String> {
    if room == 0 {
        return Err(io::Error::other(format!("it is over the limit of {MAX_FILE_BYTES} bytes")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(io::Error::other("it is not UTF-8 text; save it as UTF-8"));
    }
    Ok(text.into_owned())
}

fn unreadable(path: &Path, error: io::Error) -> Failure {
    Failure::Usage(format!("cannot read {}: {error}", file_name(path)))
}
