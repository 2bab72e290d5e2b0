//! Reading the items of a pool.

use crate::args::{Items, Pool};
use crate::write::Item;
use crate::{Failure, Job};
use lazycomb::limits::MAX_LEN;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The longest list that `--from` reads, so that an endless input is refused.
const MAX_LIST_BYTES: u64 = 1 << 29;

impl Pool {
    /// The items, ready to be written, and what to do with their solutions.
    pub fn load(&self) -> Result<(Vec<Item>, Job<'_>), Failure> {
        let Items { items, chars, from } = &self.source;
        let job = Job::new(
            &self.output,
            self.separator.as_deref().unwrap_or(if chars.is_some() { "" } else { " " }),
        );
        let item = |text: &str| job.style.item(text);
        let items = match (chars, from) {
            (Some(word), _) => {
                word.chars().map(|letter| item(letter.encode_utf8(&mut [0; 4]))).collect()
            }
            (_, Some(path)) => {
                let list = read_list(path).map_err(|error| {
                    Failure::Usage(format!("cannot read {}: {error}", path.display()))
                })?;
                lines(&list).map(item).collect()
            }
            _ => items.iter().map(|text| item(text)).collect(),
        };
        Ok((items, job))
    }
}

/// The items between `separator`s, without the spaces around them or the blank ones.
pub fn split(list: &str, separator: char) -> impl Iterator<Item = &str> {
    list.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

fn lines(list: &str) -> impl Iterator<Item = &str> {
    list.lines().flat_map(|line| split(line, '\r'))
}

fn read_list(path: &Path) -> io::Result<String> {
    let input: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if input.take(MAX_LIST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_LIST_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {MAX_LIST_BYTES} bytes")));
    }
    let (list, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed || list.contains('\0') {
        Err(io::Error::other("it is not UTF-8 text; save it as UTF-8"))
    } else if lines(&list).count() > MAX_LEN {
        Err(io::Error::other(format!("it is over the limit of {MAX_LEN} items")))
    } else {
        Ok(list.into_owned())
    }
}
