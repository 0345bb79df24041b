//! Checks every move of the records in a file, and prints how each game stands.
//!
//! ```text
//! cargo run --example replay -- tests/vectors/inputs/clean.txt
//! ```

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use jumprace::record::{Cause, Reader};
use jumprace::{Game, Record, Variant};

/// Checks every move of the records in a file.
///
/// For each record it prints two lines: `position TEXT`, then `in play` or the outcome. A bad record gives
/// `FILE:LINE:COLUMN: cause` on standard error and, at the end, exit status 1.
#[derive(Parser)]
#[command(name = "replay")]
struct Arguments {
    /// The file of records; `-` is standard input
    file: PathBuf,
    /// Print the records as the crate writes them instead
    #[arg(long)]
    canonical: bool,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // A terminal would obey control characters in the name.
    let name = arguments.file.display().to_string().replace(char::is_control, "?");
    let input = match open(&arguments.file) {
        Ok(input) => input,
        Err(error) => {
            complain(format_args!("{name}: {error}"));
            return ExitCode::from(2);
        }
    };

    let mut out = io::stdout().lock();
    let (mut good, mut bad) = (0, 0);
    for record in Reader::<Variant, _>::new(input) {
        let printed = match record {
            Ok(record) if arguments.canonical => write!(out, "{}{record}", if good == 0 { "" } else { "\n" }),
            Ok(record) => print_standing(&mut out, &record),
            Err(error) => {
                complain(format_args!("{name}:{}:{}: {}", error.line(), error.column(), error.cause()));
                bad += 1;
                continue;
            }
        };
        good += 1;
        match printed {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            Err(error) => {
                complain(format_args!("standard output: {error}"));
                return ExitCode::FAILURE;
            }
        }
    }
    if good + bad == 0 {
        complain(format_args!("{name}:1:1: the file is empty: {}", Cause::MissingRules));
    }
    if good > 0 && bad == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn open(file: &Path) -> io::Result<Box<dyn Read>> {
    if file == Path::new("-") {
        Ok(Box::new(io::stdin()))
    } else if file.is_dir() {
        Err(ErrorKind::IsADirectory.into())
    } else {
        Ok(Box::new(File::open(file)?))
    }
}

fn print_standing(out: &mut impl Write, record: &Record<Variant>) -> io::Result<()> {
    writeln!(out, "position {}", record.game().setup(record.position()))?;
    match record.outcome() {
        Some(outcome) => writeln!(out, "{outcome}"),
        None => writeln!(out, "in play"),
    }
}

/// Unlike `eprintln!`, this does not panic when standard error is closed.
fn complain(message: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}
