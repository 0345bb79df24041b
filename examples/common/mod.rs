//! What the examples share. Each uses only some of it.
#![allow(dead_code)]

pub mod computer;
mod costs;
mod detour;
mod maps;
mod search;
pub mod show;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

pub type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// Runs an example. An error is named and gives exit status 2, but a closed pipe, as from `| head`, is none.
pub fn run(example: impl FnOnce(&mut dyn Write) -> Result) -> ExitCode {
    match example(&mut io::stdout().lock()) {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}
