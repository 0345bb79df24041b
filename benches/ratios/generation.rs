//! Listing and counting: against the baseline, and with more players.

use jumprace::Backend;

use crate::common::run::{Run, mean_moves};
use crate::common::subject::{Subject, check_backends};
use crate::common::table::Table;
use crate::common::work::Work;
use crate::common::{backends, mid_game, on_backend, rules};

/// Nanoseconds a position.
pub struct Speeds {
    pub game: &'static str,
    moves: f64,
    pub baseline: f64,
    pub backends: Vec<BackendSpeed>,
}

pub struct BackendSpeed {
    pub backend: Backend,
    pub list: f64,
    pub count: f64,
}

/// All the games are in one race: the longer it is, the likelier that each meets a quiet moment.
pub fn measure(run: &Run) -> Vec<Speeds> {
    let field = |subject: &Subject| {
        let positions = subject.positions();
        let ours = |backend| [Work::List, Work::Count].map(|work| subject.contestant(work, backend, positions));
        let baseline = subject.baseline(positions);
        Vec::from_iter([baseline].into_iter().chain(backends().into_iter().flat_map(ours)))
    };
    let times = run.race(1.2 * run.subjects.len() as f64, run.subjects.iter().flat_map(field));
    let speed = |(backend, times): (Backend, &[f64])| BackendSpeed { backend, list: times[0], count: times[1] };
    let speeds = |(subject, times): (&Subject, &[f64])| Speeds {
        game: subject.name,
        moves: mean_moves(&subject.game, subject.positions()),
        baseline: times[0],
        backends: backends().into_iter().zip(times[1..].chunks(2)).map(speed).collect(),
    };
    run.subjects.iter().zip(times.chunks(1 + 2 * backends().len())).map(speeds).collect()
}

/// A table with some columns, and then one for each back end.
fn by_backend(title: &str, legend: &str, headings: &[&str]) -> Table {
    let names = Vec::from_iter(backends().iter().map(Backend::to_string));
    Table::new(title, legend, &Vec::from_iter(headings.iter().copied().chain(names.iter().map(String::as_str))))
}

pub fn table(speeds: &[Speeds]) -> Table {
    let mut table = by_backend(
        "Listing / counting",
        "How many times as fast as the baseline lists the moves, and in brackets nanoseconds a position.",
        &["game", "moves", "baseline"],
    );
    for game in speeds {
        table.row(game.game).number(game.moves).text(format!("({:.0})", game.baseline));
        for speed in &game.backends {
            let [list, count] =
                [speed.list, speed.count].map(|time| format!("{:.2} ({time:.0})", game.baseline / time));
            table.text(format!("{list} / {count}"));
        }
    }
    table
}

pub fn seats(run: &Run) -> Vec<Table> {
    let mut table = by_backend(
        "More players",
        "Nanoseconds for each move listed, and in brackets the same with two players.",
        &["rules", "moves"],
    );
    for (name, players) in [("chinese-checkers", 6), ("halma", 4)] {
        let Some(subject) = run.subject(name) else { continue };
        let crowded = rules(&format!("{name},players={players}"));
        let positions = mid_game(&crowded);
        check_backends(&crowded, &positions);
        let games = [(&crowded, &positions[..]), (&subject.game, subject.positions())];
        let both = |backend| games.map(|(game, positions)| Work::List.contestant(on_backend(game, backend), positions));
        let times = run.race(1.0, backends().into_iter().flat_map(both));
        let moves = games.map(|(game, positions)| mean_moves(game, positions));
        table.row(&crowded).number(moves[0]);
        for times in times.chunks(2) {
            table.text(format!("{:.2} ({:.2})", times[0] / moves[0], times[1] / moves[1]));
        }
    }
    vec![table]
}
