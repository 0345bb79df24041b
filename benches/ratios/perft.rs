//! Whole trees, against the baseline's own perft. Both count the last ply without playing it.

use jumprace::{Game, Position};

use crate::baseline::move_list;
use crate::baseline::race::{self, Race};
use crate::common::contestant::Contestant;
use crate::common::is_measuring;
use crate::common::subject::{Subject, convert};
use crate::common::work::Work;
use crate::run::Run;
use crate::table::Table;
use crate::table::Target::{self, AtLeast};

pub fn perft(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("Perft on one thread ({})", run.backend),
        "Milliseconds for the whole count, and how many times as fast that is as the baseline's perft.",
        &["game", "from", "depth", "leaves", "baseline", "jumprace", "times", "target"],
    );
    for subject in &run.subjects {
        let mut game = Trees { run, subject, table: &mut table };
        match subject.name {
            "chinese-checkers" => game.add(race::chinese_checkers, 5, Some(AtLeast(5.0))),
            "halma" => game.add(race::halma, 4, Some(AtLeast(7.0))),
            "ugolki" => game.add(race::ugolki, 4, None),
            "pyramid" => game.add(race::pyramid, 4, None),
            _ => {}
        }
    }
    vec![table]
}

struct Trees<'a> {
    run: &'a Run,
    subject: &'a Subject,
    table: &'a mut Table,
}

impl Trees<'_> {
    fn add<const D: usize>(&mut self, baseline: fn() -> Race<D>, start_depth: u32, target: Option<Target>) {
        let (game, sample) = (&self.subject.game, self.subject.positions());
        let depth = if is_measuring() { start_depth } else { 2 };
        // Timed a first move at a time, so that the batches are short.
        let start = game.start();
        let openings: Vec<_> = game.moves(&start).iter().map(|&mv| game.play_unchecked(&start, mv)).collect();
        self.table.row(self.subject.name).text("the start").text(depth);
        self.compare(baseline(), &openings, depth - 1, target);

        let roots = &sample[..sample.len() / 16];
        self.table.row(self.subject.name).text(format!("{} mid-game positions", roots.len())).text(2);
        self.compare(baseline(), roots, 2, target);
    }

    fn compare<const D: usize>(
        &mut self,
        mut baseline: Race<D>,
        roots: &[Position],
        depth: u32,
        target: Option<Target>,
    ) {
        let game = &self.subject.game;
        let (mut converted, mut lists) = (convert(game, &baseline, roots), vec![move_list(); depth as usize]);
        let mut leaves = 0;
        for (root, theirs) in roots.iter().zip(&mut converted) {
            let count = baseline.perft(theirs, &mut lists);
            assert_eq!(jumprace::perft(game, root, depth), count.into(), "{game} | {}", game.setup(root));
            leaves += count;
        }
        let theirs = Contestant::new(converted, move |root| baseline.perft(root, &mut lists));
        let ours = self.subject.named.contestant(Work::Perft(depth), self.run.backend, roots);
        let times = self.run.race(1.0, [theirs.singly(), ours.singly()]);
        let milliseconds = |time: f64| time * roots.len() as f64 / 1e6;
        self.table.text(leaves).ratio(milliseconds(times[0])).ratio(milliseconds(times[1]));
        self.table.against(times[0] / times[1], target);
    }
}
