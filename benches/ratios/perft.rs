//! Whole trees, against the baseline's own perft. Both count the last ply without playing it.

use jumprace::{Game, Position};

use crate::common::Contestant;
use crate::common::is_measuring;
use crate::common::run::Run;
use crate::common::subject::Subject;
use crate::common::table::Table;
use crate::common::work::Work;

pub fn perft(run: &Run) -> Vec<Table> {
    let timed = run.subjects.iter().filter_map(|subject| match subject.name {
        "chinese-checkers" => Some((subject.name, trees(run, subject, 5))),
        "halma" => Some((subject.name, trees(run, subject, 4))),
        "ugolki" => Some((subject.name, trees(run, subject, 4))),
        "pyramid" => Some((subject.name, trees(run, subject, 4))),
        _ => None,
    });
    let (games, cells): (Vec<_>, Vec<_>) = timed.unzip();
    let mut table = Table::new(
        format!("Perft on one thread ({})", run.backend),
        "How many times as fast as the baseline's perft, and in brackets the depth and millions of leaves a second.",
        &[&["from"][..], &games].concat(),
    );
    for (row, from) in ["the start", "mid-game positions"].into_iter().enumerate() {
        table.row(from);
        for game in &cells {
            table.text(&game[row]);
        }
    }
    if games.is_empty() { Vec::new() } else { vec![table] }
}

/// A game's cells: from the start, and from mid-game positions.
fn trees(run: &Run, subject: &Subject, start_depth: u32) -> [String; 2] {
    let (game, sample) = (&subject.game, subject.positions());
    let depth = if is_measuring() { start_depth } else { 2 };
    // Timed a first move at a time, so that the batches are short.
    let start = game.start();
    let openings: Vec<_> = game.moves(&start).iter().map(|&mv| game.play_unchecked(&start, mv)).collect();
    [(&openings[..], depth - 1, depth), (&sample[..sample.len() / 16], 2, 2)].map(|(roots, plies, depth)| {
        let (times, leaves_a_nanosecond) = compare(run, subject, roots, plies);
        format!("{times:.2} ({depth}, {:.0})", leaves_a_nanosecond * 1e3)
    })
}

/// How many times as fast as the baseline the crate is, and how many leaves it counts in a nanosecond.
fn compare(run: &Run, subject: &Subject, roots: &[Position], depth: u32) -> (f64, f64) {
    let leaves: u128 = roots.iter().map(|root| jumprace::perft(&subject.game, root, depth)).sum();
    let theirs = Contestant::baseline_perft(&subject.game, roots, depth).expect("the baseline plays by the rules");
    let ours = subject.contestant(Work::Perft(depth), run.backend, roots);
    let times = run.race(1.0, [theirs.singly(), ours.singly()]);
    (times[0] / times[1], leaves as f64 / (times[1] * roots.len() as f64))
}
