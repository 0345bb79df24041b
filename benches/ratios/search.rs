//! Whole searches and playouts, written as a user would. The searches race against the same ones on the baseline.

use fastrand::Rng;
use jumprace::bench::Search;
use jumprace::{Army, Game, MoveKind, MoveList, Position, Variant};

use crate::common::run::Run;
use crate::common::subject::Subject;
use crate::common::table::Table;
use crate::common::work::random_gaining;
use crate::common::{Contestant, is_measuring, on_backend};

const LOST: i32 = -10_000;
const ROOTS: usize = 48;
/// A playout that has not ended by then is cut off.
const MOST_PLIES: u32 = 1000;

pub fn search(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("Whole searches ({})", run.backend),
        "How many times as fast a node is as in the same search on the baseline, and its nanoseconds.",
        &["game", "walk", "ns", "alpha-beta", "ns"],
    );
    for subject in &run.subjects {
        table.row(subject.name);
        for search in [Search::Walk(2), Search::AlphaBeta(if is_measuring() { 5 } else { 3 })] {
            let (times, nanoseconds) = compare(run, subject, search);
            table.ratio(times).number(nanoseconds);
        }
    }
    vec![table]
}

/// Positions in which both armies have a third of their way left. Nearer to the end few moves gain, and a search has
/// little to do.
fn roots(subject: &Subject) -> Vec<Position> {
    let game = &subject.game;
    let mut start = game.start();
    while let Some(drop) = game.moves(&start).into_iter().filter(|mv| matches!(mv.kind(), MoveKind::Drop(_))).min() {
        start = game.play_unchecked(&start, drop);
    }
    let is_early = |position: &Position| {
        game.armies().all(|army| 3 * game.distance(position, army) >= game.distance(&start, army))
    };
    subject.positions().iter().copied().filter(is_early).take(ROOTS).collect()
}

fn compare(run: &Run, subject: &Subject, search: Search) -> (f64, f64) {
    let (roots, mut lists, mut nodes) = (roots(subject), vec![MoveList::new(); 8], 0);
    let game = on_backend(&subject.game, run.backend);
    let mut ours = move |root: &Position| {
        let mut searcher = Searcher { game: &game, nodes: 0 };
        let value = match search {
            Search::Walk(depth) => searcher.walk(root, &mut lists[..depth as usize]),
            Search::AlphaBeta(depth) => searcher.alpha_beta(root, LOST, -LOST, depth),
            _ => unreachable!("only those two are timed"),
        };
        (value, searcher.nodes)
    };
    let counted = |root: &Position| {
        let result = ours(root);
        nodes += result.1;
        result
    };
    let theirs = Contestant::baseline_search(&subject.game, &roots, search, counted).expect("the searches agree");
    let count = roots.len() as f64;
    let times = run.race(2.0, [theirs.singly(), Contestant::new(roots, move |root| ours(root)).singly()]);
    (times[0] / times[1], times[1] * count / nodes as f64)
}

struct Searcher<'a> {
    game: &'a Variant,
    nodes: u64,
}

impl Searcher<'_> {
    fn score(&self, position: &Position) -> i32 {
        let mover = self.game.turn(position).army();
        let other = Army::new(1 - mover.index() as u8);
        self.game.distance(position, other) as i32 - self.game.distance(position, mover) as i32
    }

    fn walk(&mut self, position: &Position, lists: &mut [MoveList]) -> i32 {
        self.nodes += 1;
        if self.game.outcome(position).is_some() {
            return LOST;
        }
        let Some((moves, deeper)) = lists.split_first_mut() else { return self.score(position) };
        self.game.moves_into(position, moves);
        moves.iter().map(|&mv| -self.walk(&self.game.play_unchecked(position, mv), deeper)).max().unwrap_or(0)
    }

    /// Where no move gains, the position is worth its score.
    fn alpha_beta(&mut self, position: &Position, mut alpha: i32, beta: i32, depth: u32) -> i32 {
        self.nodes += 1;
        let (game, nodes) = (self.game, self.nodes);
        if game.outcome(position).is_some() {
            return LOST;
        }
        if depth > 0 {
            for (mv, _) in game.best_first(position).take_while(|&(_, gain)| gain > 0) {
                alpha = alpha.max(-self.alpha_beta(&game.play_unchecked(position, mv), -beta, -alpha, depth - 1));
                if alpha >= beta {
                    break;
                }
            }
        }
        if self.nodes == nodes { self.score(position) } else { alpha }
    }
}

pub fn playouts(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("Whole playouts ({})", run.backend),
        format!(
            "From the start, by random gaining moves, or any move where none gains, for at most {MOST_PLIES} plies."
        ),
        &["game", "µs a playout", "plies", "ns a ply", "% that end"],
    );
    let seeds = Vec::from_iter(0..if is_measuring() { 256 } else { 1 });
    for subject in &run.subjects {
        let game = on_backend(&subject.game, run.backend);
        let lengths = Vec::from_iter(seeds.iter().map(|&seed| playout(&game, seed)));
        let plies = f64::from(lengths.iter().sum::<u32>()) / lengths.len() as f64;
        let ended = lengths.iter().filter(|&&plies| plies < MOST_PLIES).count() as f64 / lengths.len() as f64;
        let time = run.race(1.0, [Contestant::new(seeds.clone(), move |seed| playout(&game, *seed))])[0];
        table.row(subject.name).number(time / 1e3).number(plies).number(time / plies).number(100.0 * ended);
    }
    vec![table]
}

/// Plays one game, and gives its length.
fn playout(game: &Variant, seed: u64) -> u32 {
    let (mut position, mut rng, mut plies) = (game.start(), Rng::with_seed(seed), 0);
    while plies < MOST_PLIES && game.outcome(&position).is_none() {
        let mv = random_gaining(game, &position, &mut rng).or_else(|| {
            let moves = game.move_set(&position);
            moves.nth(rng.usize(..moves.len()))
        });
        position = game.play_unchecked(&position, mv.expect("the game is not over"));
        plies += 1;
    }
    plies
}
