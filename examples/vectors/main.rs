//! Test vectors as JSON Lines, for an engine in any language.
//!
//! ```text
//! cargo run --release --features proptest --example vectors -- print halma,players=4 --seed 7 > vectors.jsonl
//! my-engine < vectors.jsonl | cargo run --release --features proptest --example vectors -- check --asked vectors.jsonl
//! ```
//!
//! Each line is one position:
//!
//! ```text
//! {"rules":"ugolki","position":"a1/h8 1 1","played":false,"moves":["a1-a2","a1-b1","a1-b2"],"outcome":null}
//! ```
//!
//! | field | `print` writes | `check` |
//! |---|---|---|
//! | `rules` | the rules | needs it |
//! | `position` | the position | needs it; `start` is the usual one |
//! | `played` | whether it was reached by play from the start | does not compare it |
//! | `moves` | the legal moves, sorted as text | compares them if they are there, in any order; a move may spell its path |
//! | `outcome` | such as `places 2 1 (finished)`, or `null` in play | compares it if it is there |
//!
//! `check` exits with 0 only if every position was answered and all answers agree. So it must be told what was asked,
//! with `--asked FILE` or `--count N`. It exits with 1 if an answer differs or is missing, as when the engine has crashed,
//! and with 2 if the input cannot be read or neither of the two is given.
//!
//! `print RULES --bench` gives the positions that the benchmarks time. They are the same in every release.

mod asked;
mod check;
mod claims;
mod print;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::claims::Stop;

/// Prints test vectors as JSON Lines, and checks such lines from another engine.
#[derive(Parser)]
#[command(name = "vectors")]
enum Command {
    /// Print positions with their legal moves and outcome, one JSON object a line
    Print(print::Request),
    /// Read such lines and report the first that differs or is missing. `moves` and `outcome` are compared only where given
    Check(check::Request),
}

/// The status tells of the failure even if standard error is closed or full.
fn refuse(cause: &str) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {cause}");
    ExitCode::from(2)
}

fn main() -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let (status, written) = match Command::parse() {
        Command::Print(request) => match print::vectors(&request) {
            Ok(mut vectors) => (0, vectors.try_for_each(|vector| writeln!(out, "{}", serde_json::to_string(&vector)?))),
            Err(cause) => return refuse(&cause),
        },
        Command::Check(request) => match check::check(&request) {
            Ok(tally) => (0, writeln!(out, "{tally}")),
            Err(Stop::Difference(report)) => (1, writeln!(out, "{report}")),
            Err(Stop::Unreadable(cause)) => return refuse(&cause),
        },
    };
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => refuse(&format!("cannot write: {error}")),
        _ => ExitCode::from(status),
    }
}
