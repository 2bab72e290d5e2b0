//! From the words of the command line to its arguments, or to one line that says what is wrong.

use super::values::ESCAPE;
use super::{Cli, Command, Family};
use clap::{Arg, CommandFactory, FromArgMatches};
use std::ffi::OsString;

pub fn parse(words: impl Iterator<Item = OsString>) -> Result<Command, clap::Error> {
    let cli = Cli::command();
    let words = protect_dashes(&cli, words);
    let matches = cli.try_get_matches_from(words)?;
    let mut command = Cli::from_arg_matches(&matches)?.command;
    if let Command::Family(Family::Product { lists, .. }) = &mut command
        && let Some((_, matches)) = matches.subcommand()
    {
        let places = ["lists", "from"].map(|id| matches.indices_of(id).into_iter().flatten());
        lists.places = places.into_iter().flatten().collect();
    }
    Ok(command)
}

/// Lets values start with a dash. clap's own setting for that takes all later flags for items too.
fn protect_dashes(cli: &clap::Command, mut rest: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words: Vec<_> = rest.by_ref().take(2).collect();
    if let Some(subcommand) = words.get(1).and_then(|name| cli.find_subcommand(name)) {
        let takes_items = subcommand.get_positionals().any(Arg::is_allow_negative_numbers_set);
        while let Some(mut word) = rest.next() {
            let text = word.to_str().unwrap_or_default();
            if text == "--" {
                words.push(word);
                break;
            } else if subcommand.get_arguments().any(|flag| awaits_value(flag, text)) {
                word.extend(rest.next().into_iter().flat_map(|value| ["=".into(), value]));
            } else if takes_items && is_dashed_item(text) {
                word = format!("{ESCAPE}{text}").into();
            }
            words.push(word);
        }
    }
    words.extend(rest);
    words
}

fn awaits_value(flag: &Arg, word: &str) -> bool {
    let is_long = flag.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long));
    let is_short = flag.get_short().is_some_and(|short| word.chars().eq(['-', short]));
    (is_long || is_short) && flag.get_action().takes_values()
}

/// Whether a word starts with a dash, and yet cannot be a flag, even a mistyped one.
fn is_dashed_item(word: &str) -> bool {
    let name = word.split('=').next().unwrap_or_default().trim_start_matches('-');
    word.starts_with('-') && (name.contains(',') || !name.starts_with(char::is_alphabetic))
}

/// clap's complaint and its tips, without the usage that follows them.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.lines().take_while(|line| {
        !line.starts_with("Usage:") && !line.starts_with("For more information")
    });
    let lines: Vec<&str> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
    format!(
        "{} (see --help)",
        lines.join(" ").trim_start_matches("error: ").replace(" tip:", "; tip:")
    )
}
