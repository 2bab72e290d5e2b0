//! The `lazycomb` command: a subcommand for each family, writing one solution a line.

mod add_parts;
mod amounts;
mod args;
mod cover;
mod endless;
mod failure;
mod families;
mod items;
mod job;
mod pieces;
mod progress;
mod queens;
mod read;
mod searches;
mod select;
mod selections;
mod style;
mod topological;
mod write;

use args::{Cli, Command};
use clap::CommandFactory;
use failure::Failure;
use std::io::{self, Write};

fn main() {
    std::panic::set_hook(Box::new(failure::exit_on_panic));
    failure::exit(match args::parse(std::env::args_os()) {
        Ok(command) => run(command),
        Err(error) if error.use_stderr() => Err(Failure::Usage(args::one_line(&error))),
        Err(help) => help.print().map_err(Failure::from),
    })
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::Queens(args) => queens::run(&args),
        Command::Cover(args) => cover::run(&args),
        Command::Selection(selection) => selections::run(selection),
        Command::Family(family) => families::run(family),
        Command::AddParts { files } => job::print(&add_parts::total(&files)?),
        Command::Completions { shell } => {
            // Into memory first, as the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "lazycomb", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
