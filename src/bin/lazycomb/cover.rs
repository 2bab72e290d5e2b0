//! The subcommand `cover`.

use crate::args::{self, Format};
use crate::failure::Failure;
use crate::items::{file_name, read_text};
use crate::job::Job;
use crate::pieces::{self, Counter, Plan};
use crate::progress::Cut;
use crate::select::searched;
use crate::style::{Style, quoted};
use lazycomb::Cover;

/// Each piece repeats the top of the search, so they are few. Parts add up only while these stay.
const FEWEST_PIECES: usize = 64;
const PIECES_IN_A_PART: usize = 8;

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
    searched([cover.solutions()], &job, |solutions| {
        let counter = &|_| -> Counter {
            Box::new(|index, pieces| {
                solutions
                    .checked_partial_count(index, pieces)
                    .map(Into::into)
                    .ok_or(Failure::TooMany)
            })
        };
        let parts = args.counting.part.map_or(1, |(_, parts)| parts);
        let pieces = parts.saturating_mul(PIECES_IN_A_PART).max(FEWEST_PIECES);
        let plan = Plan { cut: Cut::Plain, pieces, counter };
        pieces::count(&solutions, &plan, &args.counting, &args.output)
    })
}
