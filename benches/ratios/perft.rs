//! Whole trees. The last ply is counted without playing it.

use jumprace::Game;

use crate::common::is_measuring;
use crate::common::run::Run;
use crate::common::table::Table;
use crate::common::work::Work;

pub fn perft(run: &Run) -> Vec<Table> {
    let depth = if is_measuring() { 4 } else { 2 };
    let mut table = Table::new(
        format!("Perft on one thread ({})", run.backend),
        format!("Millions of leaves a second, {depth} plies from the start and 2 from mid-game positions."),
        &["game", "the start", "mid-game"],
    );
    for subject in &run.subjects {
        let (game, sample, start) = (&subject.game, subject.positions(), subject.game.start());
        // Timed a first move at a time, so that the batches are short.
        let openings = Vec::from_iter(game.moves(&start).iter().map(|&mv| game.play_unchecked(&start, mv)));
        table.row(subject.name);
        for (roots, plies) in [(&openings[..], depth - 1), (&sample[..sample.len() / 16], 2)] {
            let leaves: u128 = roots.iter().map(|root| jumprace::perft(game, root, plies)).sum();
            let time = run.race(0.5, [subject.contestant(Work::Perft(plies), run.backend, roots).singly()])[0];
            table.number(1e3 * leaves as f64 / (time * roots.len() as f64));
        }
    }
    vec![table]
}
