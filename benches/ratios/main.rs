//! Prints, as Markdown, how the crate's speed compares with the baseline's.
//!
//!     cargo bench --bench ratios                             # everything
//!     cargo bench --bench ratios -- moves search playouts    # the README's figures
//!     cargo bench --bench ratios -- moves halma              # some sections, some games
//!     cargo bench --bench ratios -- --full                   # each option, and the way up to each worst case
//!     cargo bench --bench ratios -- --chart                  # also draw benches/ratios.svg

#[path = "../common/mod.rs"]
mod common;

mod calls;
mod chart;
mod generation;
mod learning;
mod options;
mod perft;
mod search;
mod worst_cases;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use jumprace::Backend;

use common::run::Run;
use common::subject::Subject;
use common::table::Table;

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/ratios.svg");

/// The first section. Its figures also go into the chart.
const MOVES: &str = "moves";
type Section = fn(&Run) -> Vec<Table>;
const OTHER_SECTIONS: [(&str, Section); 9] = [
    ("search", search::search),
    ("playouts", search::playouts),
    ("sets", calls::move_sets),
    ("play", calls::play),
    ("learning", learning::learning),
    ("options", options::options),
    ("seats", generation::seats),
    ("perft", perft::perft),
    ("worst", worst_cases::worst_cases),
];

fn command(sections: &[&'static str], games: &[&'static str]) -> Command {
    let words = PossibleValuesParser::new([sections, games].concat());
    let flag = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let backend = |name: &str| match name.parse::<Backend>() {
        Ok(backend) if backend.is_available() => Ok(backend),
        Ok(backend) => Err(format!("this CPU has no {backend}")),
        Err(error) => Err(error.to_string()),
    };
    let longer = Arg::new("longer").long("longer").value_name("TIMES").value_parser(value_parser!(u32).range(1..=1000));
    let mut command = Command::new("ratios")
        .about("Compares the crate's speed with the baseline's")
        .arg(Arg::new("only").num_args(0..).action(ArgAction::Append).value_parser(words).help("Sections and games"))
        .arg(flag("chart").help("Also draws the section `moves`, as benches/ratios.svg"))
        .arg(flag("full").help("Gives each option, and the way up to each worst case"))
        .arg(Arg::new("backend").long("backend").value_parser(backend).help("For the sections that time only one"))
        .arg(longer.default_value("1").help("Times everything for longer, to outlast a busy machine"))
        .arg(flag("bench").hide(true));
    if !common::is_measuring() {
        // `cargo test` hands its own arguments to every target.
        command = command.ignore_errors(true);
    }
    command
}

/// Those of `all` that the arguments name, or all if they name none.
fn chosen(arguments: &ArgMatches, all: &[&'static str]) -> Vec<&'static str> {
    let is_named = |name: &&str| arguments.get_many::<String>("only").into_iter().flatten().any(|word| word == name);
    let named: Vec<_> = all.iter().copied().filter(is_named).collect();
    if named.is_empty() { all.to_vec() } else { named }
}

fn cpu_name() -> String {
    let name = std::fs::read_to_string("/proc/cpuinfo").ok().and_then(|info| {
        let field = |key: &str| {
            let mut fields = info.lines().filter_map(|line| line.split_once(':'));
            fields.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
        };
        Some(format!("{} (family {}, model {})", field("model name")?, field("cpu family")?, field("model")?))
    });
    name.unwrap_or_else(|| format!("an unnamed {} CPU", std::env::consts::ARCH))
}

fn report(run: &Run, sections: &[&str], draws_chart: bool, out: &mut dyn Write) -> io::Result<()> {
    let cpu = cpu_name();
    writeln!(out, "{cpu}; {} positions a game.", common::sample_size())?;
    let mut print = |tables: Vec<Table>| {
        tables.iter().filter(|table| !table.is_empty()).try_for_each(|table| write!(out, "\n{table}"))
    };
    if sections.contains(&MOVES) || draws_chart {
        let speeds = generation::measure(run);
        print(vec![generation::table(&speeds)])?;
        if draws_chart {
            let named = |error: io::Error| io::Error::new(error.kind(), format!("{CHART}: {error}"));
            std::fs::write(CHART, chart::draw(&speeds, &cpu)).map_err(named)?;
        }
    }
    for (_, section) in OTHER_SECTIONS.iter().filter(|(name, _)| sections.contains(name)) {
        print(section(run))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let mut subjects = Subject::all();
    let sections: Vec<_> = [MOVES].into_iter().chain(OTHER_SECTIONS.map(|(name, _)| name)).collect();
    let games: Vec<_> = subjects.iter().map(|subject| subject.name).collect();
    let arguments = command(&sections, &games).get_matches();
    let (sections, games) = (chosen(&arguments, &sections), chosen(&arguments, &games));
    subjects.retain(|subject| games.contains(&subject.name));
    let backend = arguments.get_one("backend").copied().unwrap_or(Backend::fastest());
    let result = if common::is_measuring() {
        let longer = *arguments.get_one("longer").expect("it has a default");
        let run = Run { subjects, backend, longer, full: arguments.get_flag("full") };
        report(&run, &sections, arguments.get_flag("chart"), &mut io::stdout())
    } else {
        report(&Run { subjects, backend, longer: 0, full: true }, &sections, false, &mut io::sink())
    };
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
