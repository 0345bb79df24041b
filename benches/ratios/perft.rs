//! Whole trees, against the baseline's own perft. Both count the last ply without playing it.

use jumprace::{Game, Position};

use crate::baseline::move_list;
use crate::baseline::race::{self, Race};
use crate::common::contestant::Contestant;
use crate::common::is_measuring;
use crate::common::run::Run;
use crate::common::subject::{Subject, convert};
use crate::common::table::Table;
use crate::common::work::Work;

pub fn perft(run: &Run) -> Vec<Table> {
    let timed = run.subjects.iter().filter_map(|subject| match subject.name {
        "chinese-checkers" => Some((subject.name, trees(run, subject, race::chinese_checkers, 5))),
        "halma" => Some((subject.name, trees(run, subject, race::halma, 4))),
        "ugolki" => Some((subject.name, trees(run, subject, race::ugolki, 4))),
        "pyramid" => Some((subject.name, trees(run, subject, race::pyramid, 4))),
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
fn trees<const D: usize>(run: &Run, subject: &Subject, baseline: fn() -> Race<D>, start_depth: u32) -> [String; 2] {
    let (game, sample) = (&subject.game, subject.positions());
    let depth = if is_measuring() { start_depth } else { 2 };
    // Timed a first move at a time, so that the batches are short.
    let start = game.start();
    let openings: Vec<_> = game.moves(&start).iter().map(|&mv| game.play_unchecked(&start, mv)).collect();
    [(&openings[..], depth - 1, depth), (&sample[..sample.len() / 16], 2, 2)].map(|(roots, plies, depth)| {
        let (times, leaves_a_nanosecond) = compare(run, subject, baseline(), roots, plies);
        format!("{times:.2} ({depth}, {:.0})", leaves_a_nanosecond * 1e3)
    })
}

/// How many times as fast as the baseline the crate is, and how many leaves it counts in a nanosecond.
fn compare<const D: usize>(
    run: &Run,
    subject: &Subject,
    mut baseline: Race<D>,
    roots: &[Position],
    depth: u32,
) -> (f64, f64) {
    let game = &subject.game;
    let (mut converted, mut lists) = (convert(game, &baseline, roots), vec![move_list(); depth as usize]);
    let mut leaves = 0;
    for (root, theirs) in roots.iter().zip(&mut converted) {
        let count = baseline.perft(theirs, &mut lists);
        assert_eq!(jumprace::perft(game, root, depth), count.into(), "{game} | {}", game.setup(root));
        leaves += count;
    }
    let theirs = Contestant::new(converted, move |root| baseline.perft(root, &mut lists));
    let ours = subject.contestant(Work::Perft(depth), run.backend, roots);
    let times = run.race(1.0, [theirs.singly(), ours.singly()]);
    (times[0] / times[1], leaves as f64 / (times[1] * roots.len() as f64))
}
