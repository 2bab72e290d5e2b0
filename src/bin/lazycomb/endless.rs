//! `--endless`: writing solutions while their list is still being read.

use crate::args::{Bounds, Pool};
use crate::failure::{self, Failure, warn};
use crate::items::read_lazily;
use crate::job::{Job, steps};
use crate::style::Style;
use crate::write::LineWriter;
use lazycomb::Solution;
use std::cell::RefCell;
use std::io::Write;
use std::ops::Bound::Included;
use std::sync::Arc;

type Lazy<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// An item's spelling and the separator.
type Item = Arc<[u8]>;

pub fn write(
    pool: &Pool,
    k: Bounds,
    family: for<'a> fn(Lazy<'a, Item>, usize) -> Lazy<'a, Solution<Item>>,
) -> Result<(), Failure> {
    let (path, k) = match (&pool.source.from, k) {
        (Some(path), (Included(k), Included(last))) if k == last => (path, k),
        _ => return Err(Failure::usage("--endless needs --from, and one length as -k")),
    };
    let (job, _) = Job::of_items(&pool.output, pool.separator(), Vec::new(), false);
    let lines = RefCell::new(LineWriter::of::<[Item]>(&job.style));
    let mut has_warned = false;
    let mut spell = |text: &str| {
        let style = Style::of_items(job.style.format, &job.style.separator, &[text]);
        if let Some(ambiguity) = style.ambiguity(false).filter(|_| !has_warned) {
            has_warned = true;
            warn(ambiguity);
        }
        style.with_separator(0).map(Item::from)
    };
    let mut lists = read_lazily(path)?;
    let items = std::iter::from_fn(|| {
        // The next line may be long in coming.
        let flushed = lines.borrow_mut().flush().map_err(Failure::from);
        let list = flushed.and_then(|()| lists.next().transpose());
        let list = list.unwrap_or_else(|failure| failure::exit(Err(failure)))?;
        Some(Vec::from_iter(list.numbered().filter_map(|(_, text)| spell(text))))
    });
    let mut solutions = family(Box::new(items.flatten()), k);
    (0..steps(&job.skip())).zip(&mut solutions).for_each(drop);
    (0..job.most())
        .zip(solutions)
        .try_for_each(|(_, solution)| lines.borrow_mut().push(&solution[..]))?;
    Ok(lines.into_inner().flush()?)
}
