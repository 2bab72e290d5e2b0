//! Adding the parts of a count, if they are all of one count and each is there once.

use crate::failure::Failure;
use crate::progress::{Cut, Progress, read_small_file, with_suffix};
use lazycomb::{BigUint, Partitions, ResumeError};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};

/// The most missing parts that a message lists.
const MAX_LISTED: usize = 1000;

struct Part<'a> {
    path: &'a Path,
    /// The library's name for the search.
    search: String,
    progress: Progress,
}

pub fn total(paths: &[PathBuf]) -> Result<BigUint, Failure> {
    let refuse = |why: String| Failure::Usage(format!("no total: {why}"));
    let (mut parts, mut absent) = (BTreeMap::<usize, Part>::new(), None);
    for path in paths {
        let name = path.display();
        let Some(part) = Part::read(path).map_err(|why| refuse(format!("file {name}: {why}")))?
        else {
            absent.get_or_insert(name);
            continue;
        };
        parts.values().take(1).try_for_each(|first| part.goes_with(first)).map_err(refuse)?;
        let index = part.progress.part.0;
        if let Some(other) = parts.insert(index, part) {
            let other = other.path.display();
            return Err(refuse(format!("files {other} and {name} both hold part {index}")));
        }
    }

    let expected = parts.values().next().map_or(paths.len(), |part| part.progress.part.1);
    let is_done = |index: &usize| parts.get(index).is_some_and(|part| part.progress.is_finished());
    let mut missing = (0..expected).filter(|index| !is_done(index));
    let listed: String =
        missing.by_ref().take(MAX_LISTED).map(|index| format!(" {index}")).collect();
    if !listed.is_empty() {
        let more = missing.next().map_or("", |_| " and more");
        return Err(Failure::Unfinished(format!("no total: missing parts:{listed}{more}")));
    }
    match absent {
        Some(name) => Err(refuse(format!("file {name} is missing or empty"))),
        None => Ok(parts.values().map(|part| &part.progress.sum).sum()),
    }
}

impl<'a> Part<'a> {
    /// Reads a progress file, or a printed count that has its progress file beside it.
    fn read(path: &'a Path) -> Result<Option<Self>, Box<dyn Error>> {
        let progress = match String::from_utf8_lossy(&read_small_file(path)?).trim().parse() {
            Ok(printed) => Some(progress_behind(&printed, &with_suffix(path, ".checkpoint"))?),
            Err(_) => Progress::read(path)?,
        };
        let Some(progress) = progress else { return Ok(None) };
        // A stream of another kind checks the checkpoint, in any format, and says whose it is.
        match Partitions::new(0).resume(&progress.search) {
            Err(ResumeError::OtherStream { found, .. }) => {
                Ok(Some(Self { path, search: found, progress }))
            }
            Err(error) => Err(error.into()),
            Ok(_) => Err("it is not of a search".into()),
        }
    }

    fn goes_with(&self, other: &Self) -> Result<(), String> {
        let facts = |Self { search, progress, .. }: &Self| {
            [
                format!("counts {search}"),
                format!("is one of {} parts", progress.part.1),
                format!(
                    "was cut {} --fast-cut",
                    if progress.cut() == Cut::Fast { "with" } else { "without" }
                ),
                format!("was cut into {} pieces", progress.pieces),
            ]
        };
        let difference = facts(self).into_iter().zip(facts(other)).find(|(a, b)| a != b);
        difference.map_or(Ok(()), |(ours, theirs)| {
            let (name, other) = (self.path.display(), other.path.display());
            Err(format!("file {name} {ours}, but file {other} {theirs}"))
        })
    }
}

/// A bare number does not say what it counts, so it is trusted only if a progress file agrees.
fn progress_behind(printed: &BigUint, path: &Path) -> Result<Progress, String> {
    let name = path.display();
    match Progress::read(path).map_err(|why| format!("{name}: {why}"))? {
        Some(progress) if progress.sum == *printed || !progress.is_finished() => Ok(progress),
        Some(progress) => Err(format!("it holds {printed}, but {name} counted {}", progress.sum)),
        None => Err(format!("there is no {name} to tell what it counts; count that part again")),
    }
}
