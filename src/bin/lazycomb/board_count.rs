//! Counting boards on many threads, with a progress bar and a file to resume from.

use crate::Failure;
use crate::args::Queens;
use crate::select::{Job, searched};
use indicatif::{ProgressBar, ProgressStyle};
use lazycomb::{Board, Checkpoint, SearchSource, Stream};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

const VERSION: u32 = 1;
const SAVE_INTERVAL: Duration = Duration::from_millis(100);

pub fn boards<S: SearchSource<View = Board> + Clone + Sync>(
    boards: Stream<S>,
    args: &Queens,
    job: Job,
) -> Result<(), Failure> {
    searched(boards, &job, |boards| Ok(count(&boards, args)?.into()))
}

/// How far a count has got. `docs/checkpoints.md` has the format.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Progress {
    version: u32,
    /// Of the stream before its start. It tells which boards these are.
    boards: Checkpoint,
    shard: (usize, usize),
    pieces: usize,
    /// The first this many pieces are in the sum.
    done: usize,
    /// In a string, since not every reader of JSON keeps large numbers whole.
    sum: String,
    checksum: u32,
}

impl Progress {
    fn expected_checksum(&self) -> u32 {
        let Self { version, shard: (index, parts), pieces, done, sum, .. } = self;
        crc32fast::hash(format!("{version} {index} {parts} {pieces} {done} {sum}").as_bytes())
    }

    /// What the file holds, if it goes with `self`. A missing or empty file is a fresh start.
    fn load<S: SearchSource + Clone>(
        self,
        path: &Path,
        boards: &Stream<S>,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let text = if path.try_exists()? { fs::read_to_string(path)? } else { String::new() };
        if text.is_empty() {
            return Ok(self);
        }
        let saved: Self = serde_json::from_str(&text)
            .map_err(|error| format!("it is damaged, or not a checkpoint: {error}"))?;
        if saved.version != VERSION {
            return Err(format!("it has format version {}, not {VERSION}", saved.version).into());
        } else if saved.checksum != saved.expected_checksum() {
            return Err("it is damaged: its checksum does not match".into());
        }
        drop(boards.clone().resume(&saved.boards)?);
        if (saved.shard, saved.pieces) != (self.shard, self.pieces) {
            return Err(format!(
                "it is for shard {}/{}, not {}/{}",
                saved.shard.0, saved.shard.1, self.shard.0, self.shard.1
            )
            .into());
        }
        Ok(saved)
    }

    /// Replaces the file in one step, so that it is whole whenever the process dies.
    fn save(&self, path: &Path) -> io::Result<()> {
        let sealed = Self { checksum: self.expected_checksum(), ..self.clone() };
        let mut draft = path.as_os_str().to_owned();
        draft.push(".lazycomb-draft");
        let mut file = File::create(&draft)?;
        file.write_all((serde_json::to_string(&sealed)? + "\n").as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, path)
    }
}

/// How many pieces a shard has. It must not depend on the machine, or shards would not add up.
fn pieces(args: &Queens, parts: usize) -> usize {
    let side = args.n + args.rooks.unwrap_or(0);
    let is_plain = args.rooks.is_none()
        && args.place.is_empty()
        && args.block.is_empty()
        && !args.fundamental
        && side <= 32;
    let in_all = match side {
        13.. if is_plain => 3usize.pow(side.min(27) as u32 - 12),
        // Each piece of any other count repeats the top of the search, so these stay few,
        // and fewest if many blocked squares may have left only a small search.
        11.. if args.block.len() >= side => 64,
        11.. => 64 << side.saturating_sub(args.place.len() + 15).min(5),
        _ => 1,
    };
    in_all.div_ceil(parts)
}

fn count<S: SearchSource + Clone + Sync>(
    boards: &Stream<S>,
    args: &Queens,
) -> Result<u128, Failure> {
    let shard @ (index, parts) = args.output.shard.unwrap_or((0, 1));
    let pieces = pieces(args, parts);
    let mut progress = Progress {
        version: VERSION,
        boards: boards.checkpoint(),
        shard,
        pieces,
        done: 0,
        sum: "0".into(),
        checksum: 0,
    };
    let refuse = |why: &dyn std::fmt::Display| {
        Failure::Usage(format!(
            "cannot resume from {}: {why}",
            args.checkpoint.clone().unwrap_or_default().display()
        ))
    };
    if let Some(path) = &args.checkpoint {
        progress = progress.load(path, boards).map_err(|why| refuse(&why))?;
    }
    let mut sum: u128 = progress.sum.parse().map_err(|why| refuse(&why))?;
    let save = |progress: &Progress| {
        args.checkpoint.iter().try_for_each(|path| {
            progress.save(path).map_err(|error| Failure::Write(path.display().to_string(), error))
        })
    };
    save(&progress)?;

    let style = ProgressStyle::with_template("{wide_bar} {percent}% {elapsed}, {eta} to go")
        .expect("the template is valid");
    let bar = ProgressBar::new(pieces as u64).with_style(style).with_position(progress.done as u64);
    bar.reset_eta();
    bar.enable_steady_tick(Duration::from_millis(250));
    let threads = args
        .threads
        .or_else(|| thread::available_parallelism().ok())
        .map_or(1, usize::from)
        .min(pieces);
    let (next_piece, (sender, counts)) = (&AtomicUsize::new(progress.done), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                // Pieces go out in order, so that few are lost with the process.
                let mine = std::iter::repeat_with(|| next_piece.fetch_add(1, Relaxed))
                    .take_while(|&piece| piece < pieces);
                mine.map(|piece| {
                    (piece, boards.partial_count(index + piece * parts, pieces * parts))
                })
                .try_for_each(|count| sender.send(count))
            });
        }
        let (mut early, mut last_save) = (BTreeMap::new(), Instant::now());
        for (piece, count) in counts {
            early.insert(piece, count);
            while let Some(count) = early.remove(&progress.done) {
                sum = sum.checked_add(count).expect("the count overflows the limit of 128 bits");
                (progress.done, progress.sum) = (progress.done + 1, sum.to_string());
            }
            bar.inc(1);
            if progress.done == pieces || last_save.elapsed() >= SAVE_INTERVAL {
                save(&progress)?;
                last_save = Instant::now();
            }
        }
        bar.finish_and_clear();
        Ok(sum)
    })
}
