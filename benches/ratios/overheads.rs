//! What a user pays beside listing: the rest of a game's loop, choosing the game at run time, and building the rules.

use std::hint::black_box;

use crate::common::contestant::Contestant;
use crate::common::work::Work;
use crate::common::{on_backend, rules};
use crate::run::Run;
use crate::table::Table;
use crate::table::Target::AtMost;

pub fn play(run: &Run) -> Vec<Table> {
    let columns = [
        ("list", Work::List),
        ("unchecked play", Work::PlayUnchecked),
        ("checked play", Work::PlayChecked),
        ("outcome", Work::Outcome),
        ("hash", Work::Hash),
        ("playout step", Work::PlayoutStep),
        ("unchecked play and outcome", Work::PlayAndOutcome),
    ];
    let mut table = Table::new(
        format!("The rest of the loop ({})", run.backend),
        "Nanoseconds, and the share of a listing. The move played is a random legal one. A playout step lists, picks, \
         plays and tests the outcome.",
        &[&["game"][..], &columns.map(|(heading, _)| heading), &["target"]].concat(),
    );
    for subject in &run.subjects {
        let contestants = columns.map(|(_, work)| subject.named.contestant(work, run.backend, subject.positions()));
        let times = run.race(0.6, contestants);
        let percent = |time: f64| 100.0 * time / times[0];
        table.row(subject.name).number(times[0]);
        for &time in &times[1..] {
            table.text(format!("{time:.1} ({:.0}%)", percent(time)));
        }
        let target = AtMost(25.0);
        let mark = table.judge(percent(times[columns.len() - 1]), target);
        table.text(format!("{target}% {mark}"));
    }
    vec![table]
}

pub fn variant(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("`Variant` against the named type ({})", run.backend),
        "How many times as long `Variant` takes. Target: at most 1.1.",
        &["game", "list", "count", "playout step"],
    );
    for subject in &run.subjects {
        let both = |work: Work| {
            let variant = work.contestant(on_backend(&subject.game, run.backend), subject.positions());
            [variant, subject.named.contestant(work, run.backend, subject.positions())]
        };
        let times = run.race(0.6, [Work::List, Work::Count, Work::PlayoutStep].into_iter().flat_map(both));
        table.row(subject.name);
        for pair in times.chunks(2) {
            table.judged(pair[0] / pair[1], AtMost(1.1));
        }
    }
    vec![table]
}

pub fn build(run: &Run) -> Vec<Table> {
    const TIMES: usize = 64;
    let mut table = Table::new(
        "Building the rules",
        "Microseconds to build and drop them. Target: at most 100.",
        &["game", "`default()`", "from text"],
    );
    for subject in &run.subjects {
        let parsing = Contestant::new(vec![subject.name; TIMES], |text| rules(black_box(text)));
        table.row(subject.name);
        for time in run.race(0.1, [subject.named.building(TIMES), parsing]) {
            table.judged(time / 1e3, AtMost(100.0));
        }
    }
    vec![table]
}
