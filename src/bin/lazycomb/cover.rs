//! The subcommand `cover`.

use crate::args::{self, CountFlags, Format};
use crate::failure::Failure;
use crate::items::{file_name, read_text};
use crate::job::Job;
use crate::pieces::{self, CountPlan, PieceCounter};
use crate::progress::Cut;
use crate::searches::{merged, searched, too_large};
use crate::select::without_rank;
use crate::style::{Style, quoted};
use lazycomb::Cover;
use std::iter;

pub fn run(args: &args::Cover) -> Result<(), Failure> {
    // Files that were joined may each begin with a byte-order mark.
    let cover = Cover::from_dlx(&read_text(&args.file)?.replace("\n\u{feff}", "\n"))
        .map_err(|error| Failure::Usage(format!("{}: {error}", file_name(&args.file))))?;
    let format = args.output.format;
    let spellings = cover.labels().iter().map(|(_, text)| match format {
        Format::Text => text.to_string(),
        Format::Json => format!("[{}]", Vec::from_iter(text.split(' ').map(quoted)).join(",")),
    });
    let job = Job { output: &args.output, style: Style::of_spellings(format, " | ", spellings) };
    let solutions = cover.solutions();
    // Equal options are written alike, so a line could not be read back for its rank.
    if args.output.rank.is_none()
        && let Some(families) = merged(iter::once_with(|| solutions.clone().counted()), &job)?
    {
        return without_rank(families, &job);
    }
    searched([solutions], &job, |solutions| {
        let counter = &|_| -> PieceCounter {
            let mut count = solutions.partial_counter();
            Box::new(move |index, pieces| {
                count(index, pieces).map(Into::into).ok_or(Failure::TooMany)
            })
        };
        let plan = CountPlan { cut: Cut::Plain, pieces: pieces(&args.counting), counter };
        match pieces::count(&solutions, &plan, &args.counting, &args.output) {
            Err(Failure::TooMany) if args.counting.part.is_none() => {
                Ok(solutions.clone().counted().map_err(too_large)?.big_total())
            }
            count => count,
        }
    })
}

/// Few, since each repeats the top of the search; but more if they are the steps that are saved.
fn pieces(args: &CountFlags) -> usize {
    match args.part {
        // Parts of different releases add up only while this stays the same.
        Some((_, parts)) => parts.saturating_mul(8).max(64),
        None => (4 * args.threads().min(256)).max(if args.checkpoint.is_some() { 64 } else { 16 }),
    }
}
