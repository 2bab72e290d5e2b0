//! A long count in pieces: on many threads, with a progress bar and a file to resume from.

use crate::args::{CountFlags, Output};
use crate::failure::Failure;
use crate::progress::{Cut, Progress, ProgressFile};
use indicatif::{ProgressBar, ProgressStyle};
use lazycomb::{BigUint, SearchSource, Stream};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

const SAVE_INTERVAL: Duration = Duration::from_millis(100);

/// Counts piece `index` of `pieces` of the whole search. Each thread has its own.
pub type PieceCounter<'a> = Box<dyn FnMut(usize, usize) -> Result<BigUint, Failure> + 'a>;

/// How to do a count. A progress file keeps the cut and the pieces that it began with.
pub struct CountPlan<'a> {
    pub cut: Cut,
    /// Of all parts together. With `--part` it must not depend on the machine, or they would not add up.
    pub pieces: usize,
    pub counter: &'a (dyn Fn(Cut) -> PieceCounter<'a> + Sync),
}

/// The count of the part of `search` that `args` name.
pub fn count<S: SearchSource + Clone>(
    search: &Stream<S>,
    plan: &CountPlan,
    args: &CountFlags,
    output: &Output,
) -> Result<BigUint, Failure> {
    let part @ (_, parts) = args.part.unwrap_or((0, 1));
    // With --take a walk may answer first, so the pieces do not tell how long it will be.
    let finish = |progress, file| finish(progress, file, plan, args, output.take.is_none());
    let fresh = || Progress::new(search.checkpoint(), part, plan.cut, plan.pieces.div_ceil(parts));
    let Some(path) = &args.checkpoint else { return finish(fresh(), None) };
    if let Some((index, parts)) = output.shard {
        // The file would pass for a part, and spoil a total.
        return Err(Failure::Usage(format!(
            "--checkpoint keeps a part of a count, not a shard: use --part {index}/{parts}"
        )));
    }
    let read = || {
        resume(search, part, path)
            .map_err(|why| Failure::Usage(format!("cannot resume from {}: {why}", path.display())))
    };
    // Nothing is written for a count that is finished, or for a file that is refused.
    if let Some(finished) = read()?.filter(Progress::is_finished) {
        return Ok(finished.sum);
    }
    let file = ProgressFile::lock(path)?;
    // Read again, as another count may have gone on until now.
    finish(read()?.unwrap_or_else(fresh), Some(file))
}

/// The progress in the file, if it has any and is of this count.
fn resume<S: SearchSource + Clone>(
    search: &Stream<S>,
    part @ (index, parts): (usize, usize),
    path: &Path,
) -> Result<Option<Progress>, Box<dyn Error>> {
    let Some(saved) = Progress::read(path)? else { return Ok(None) };
    drop(search.clone().resume(&saved.search)?);
    if saved.part != part {
        let (saved_index, saved_parts) = saved.part;
        return Err(
            format!("it is for part {saved_index}/{saved_parts}, not {index}/{parts}").into()
        );
    }
    Ok(Some(saved))
}

fn finish(
    mut progress: Progress,
    file: Option<ProgressFile>,
    plan: &CountPlan,
    args: &CountFlags,
    shows_bar: bool,
) -> Result<BigUint, Failure> {
    let Progress { part: (index, parts), pieces, done, .. } = progress;
    let cut = progress.cut();
    let save = |progress: &Progress| file.iter().try_for_each(|file| file.save(progress));
    save(&progress)?;

    let bar = if shows_bar { progress_bar(done, pieces) } else { ProgressBar::hidden() };
    let (next_piece, (sender, counts)) = (&AtomicUsize::new(done), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; args.threads().min(pieces)] {
            scope.spawn(move || {
                let mut count_piece = (plan.counter)(cut);
                // Pieces go out in order, so that few are lost with the process.
                std::iter::repeat_with(|| next_piece.fetch_add(1, Relaxed))
                    .take_while(|&piece| piece < pieces)
                    .map(|piece| (piece, count_piece(index + piece * parts, pieces * parts)))
                    .try_for_each(|count| sender.send(count))
            });
        }
        let (mut early, mut last_save) = (BTreeMap::new(), Instant::now());
        for (piece, count) in counts {
            early.insert(piece, count?);
            while let Some(count) = early.remove(&progress.done) {
                progress.sum += count;
                progress.done += 1;
            }
            bar.inc(1);
            if progress.is_finished() || last_save.elapsed() >= SAVE_INTERVAL {
                save(&progress)?;
                last_save = Instant::now();
            }
        }
        bar.finish_and_clear();
        Ok(progress.sum)
    })
}

fn progress_bar(done: usize, pieces: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {elapsed}, {eta} to go")
        .expect("the template is valid");
    let bar = ProgressBar::new(pieces as u64).with_style(style).with_position(done as u64);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
