//! The calls beside listing: other ways to ask for moves, the rest of a game's loop, and building the rules.

use std::hint::black_box;

use jumprace::{Game, Generator, Move, MoveList, Position};

use crate::common::Contestant;
use crate::common::rules;
use crate::common::run::Run;
use crate::common::subject::Subject;
use crate::common::table::Table;
use crate::common::work::Work;

pub fn move_sets(run: &Run) -> Vec<Table> {
    let columns = [
        ("`move_set`", Work::MoveSet),
        ("best move", Work::BestMove),
        ("gaining, in order", Work::GainingInOrder),
        ("random gaining", Work::RandomGaining),
    ];
    let mut table = Table::new(
        format!("Other ways to ask for moves ({})", run.backend),
        "Multiples of a listing's time. The best move and the gaining moves in order come from `best_first`.",
        &[&["game"][..], &columns.map(|(heading, _)| heading), &["`Generator`"]].concat(),
    );
    for subject in &run.subjects {
        let works = [Work::List].into_iter().chain(columns.map(|(_, work)| work));
        let contestants = works.map(|work| subject.contestant(work, run.backend, subject.positions()));
        let times = run.race(0.9, contestants.chain(through_generator(run, subject)));
        table.row(subject.name);
        for time in &times[1..] {
            table.ratio(time / times[0]);
        }
    }
    vec![table]
}

/// Lists the same moves with no `Position`. `Generator` does not know Salta's jumps.
fn through_generator(run: &Run, subject: &Subject) -> Option<Contestant> {
    if subject.name == "salta" {
        return None;
    }
    let (game, mut moves) = (&subject.game, MoveList::new());
    let generator = Generator::new(game.board()).with_long_hops(subject.name == "super-chinese-checkers");
    let generator = generator.with_backend(run.backend).expect("this CPU has the back end");
    let checked_sets = |position: &Position| {
        let men = game.men(position, game.turn(position).army()) - game.shelters();
        let (occupied, mut expected) = (game.occupied(position), game.moves(position));
        generator.move_set(men, occupied).write_to(&mut moves);
        expected.retain(|&mv| mv != Move::PASS);
        expected.sort_unstable();
        moves.sort_unstable();
        assert_eq!(moves, expected, "`Generator` differs in {game} | {}", game.setup(position));
        (men, occupied)
    };
    let sets = subject.positions().iter().map(checked_sets).collect();
    Some(Contestant::new(sets, move |&mut (men, occupied)| {
        generator.move_set(men, occupied).write_to(black_box(&mut moves));
        moves.len()
    }))
}

pub fn play(run: &Run) -> Vec<Table> {
    const BUILDS: usize = 64;
    let columns = [
        ("list", Work::List),
        ("`play_unchecked`", Work::PlayUnchecked),
        ("`play`", Work::PlayChecked),
        ("`outcome`", Work::Outcome),
        ("hash", Work::Hash),
        ("`gain`", Work::Gain),
        ("playout step", Work::PlayoutStep),
    ];
    let mut table = Table::new(
        format!("The rest of the loop ({})", run.backend),
        "Nanoseconds, with a random legal move. A playout step lists, picks, plays and tests the outcome.",
        &[&["game"][..], &columns.map(|(heading, _)| heading), &["building the rules"]].concat(),
    );
    for subject in &run.subjects {
        table.row(subject.name);
        for time in run.race(0.6, columns.map(|(_, work)| subject.contestant(work, run.backend, subject.positions()))) {
            table.number(time);
        }
        let building = Contestant::new(vec![subject.name; BUILDS], |text| rules(black_box(text)));
        table.text(format!("{:.0} µs", run.race(0.1, [building])[0] / 1e3));
    }
    vec![table]
}
