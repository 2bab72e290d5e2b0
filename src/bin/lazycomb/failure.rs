//! How the command ends: one line on standard error, and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::process;

/// Why the command stopped early.
pub enum Failure {
    /// The arguments, or a file that they name, are at fault.
    Usage(String),
    /// Something could not be written: what it was, and why.
    Write(String, io::Error),
    /// Some parts of a count are yet to be done.
    Unfinished(String),
    /// A search's count does not fit the 128 bits that it is made in.
    TooMany,
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write("the output".into(), error)
    }
}

pub fn warn(message: String) {
    complain(format!("warning: {message}"));
}

fn complain(message: impl Display) {
    // Nothing is left to do if even this cannot be written.
    _ = writeln!(io::stderr(), "lazycomb: {message}");
}

/// Ends the process, whatever other threads are doing.
pub fn exit(result: Result<(), Failure>) -> ! {
    let (status, message) = match result {
        Ok(()) => process::exit(0),
        Err(Failure::Write(_, error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            process::exit(0)
        }
        Err(Failure::Write(what, error)) => (1, format!("cannot write {what}: {error}")),
        Err(Failure::Unfinished(message)) => (1, message),
        Err(Failure::TooMany) => (2, "the count is over the limit of 128 bits".into()),
        Err(Failure::Usage(message)) => (2, message),
    };
    // Held until the exit, so that only the first of several failing threads is heard.
    let _stderr = io::stderr().lock();
    complain(message);
    process::exit(status)
}

/// The library refuses a size past a limit by a panic, whose message names the limit.
pub fn exit_on_panic(panic: &PanicHookInfo) {
    let payload = panic.payload();
    let message = payload.downcast_ref::<String>().map(String::as_str);
    exit(Err(Failure::usage(
        message.or(payload.downcast_ref().copied()).unwrap_or("internal error"),
    )))
}
