//! Prints one table for the build that it is part of. The script `run` makes the builds and joins their tables.

#[allow(dead_code, reason = "shared with the table of ratios, which times more")]
#[path = "../../common/mod.rs"]
mod common;

use jumprace::Backend;

use common::run::Run;
use common::subject::Subject;
use common::table::Table;
use common::work::Work;

fn run() -> Run {
    Run { subjects: Subject::all(), backend: Backend::fastest(), longer: common::is_measuring().into(), full: false }
}

/// Cells have fixed widths, so that the rows of several builds line up.
fn listing(run: &Run, build: &str) -> Table {
    let mut table = Table::new(
        "Listing in other builds",
        "How many times as fast as the baseline built the same way, and nanoseconds a position.",
        &Vec::from_iter(["build"].into_iter().chain(run.subjects.iter().map(|subject| subject.name))),
    );
    let both = |subject: &Subject| {
        let positions = subject.positions();
        [subject.baseline(positions), subject.contestant(Work::List, run.backend, positions)]
    };
    table.row(format!("{build:15}"));
    for times in run.race(1.2 * run.subjects.len() as f64, run.subjects.iter().flat_map(both)).chunks(2) {
        table.text(format!("{:>12}", format!("{:.2} ({:.0})", times[0] / times[1], times[1])));
    }
    table
}

#[cfg(not(target_arch = "wasm32"))]
fn calls(run: &Run, build: &str) -> Table {
    let columns = [
        ("list", Work::List),
        ("count", Work::Count),
        ("`play_unchecked`", Work::PlayUnchecked),
        ("`play`", Work::PlayChecked),
        ("`outcome`", Work::Outcome),
        ("hash", Work::Hash),
        ("`gain`", Work::Gain),
        ("gaining", Work::GainingInOrder),
        ("`move_set`", Work::MoveSet),
    ];
    let mut table = Table::new(
        format!("A debug build with the `opt-level` override ({})", run.backend),
        "Nanoseconds, beside a release build's. They include the timing loop, which the last column shows alone.",
        &[&["game and build"][..], &columns.map(|(heading, _)| heading), &["loop"]].concat(),
    );
    for subject in ["chinese-checkers", "halma"].into_iter().filter_map(|name| run.subject(name)) {
        let contestants = columns.map(|(_, work)| subject.contestant(work, run.backend, subject.positions()));
        let idle = common::Contestant::new(subject.positions().to_vec(), |_| ());
        table.row(format!("{:26}", format!("{}, {build}", subject.name)));
        for time in run.race(1.0, contestants.into_iter().chain([idle])) {
            table.text(format!("{time:5.0}"));
        }
    }
    table
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [table, build, ..] if table == "listing" => print!("{}", listing(&run(), build)),
        [table, build, ..] if table == "calls" => print!("{}", calls(&run(), build)),
        _ => {
            eprintln!("Start this program with benches/dependent/run.");
            std::process::exit(2);
        }
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn output(stream: u32, start: *const u8, length: usize);
    }
    let print = |stream, text: String| output(stream, text.as_ptr(), text.len());
    std::panic::set_hook(Box::new(move |panic| print(2, format!("{panic}\n"))));
    let build = if cfg!(target_feature = "simd128") { "wasm32, simd128" } else { "wasm32" };
    print(1, listing(&run(), build).to_string());
}
