//! Whole searches, written as a user would, against the same searches on the baseline. Both visit the same nodes.

use jumprace::bench::Search;
use jumprace::{Army, Cell, Game, Move, MoveKind, MoveList, Position, Variant};

use crate::common::run::Run;
use crate::common::subject::Subject;
use crate::common::table::Table;
use crate::common::{Contestant, is_measuring, on_backend};

const LOST: i32 = -10_000;
const ROOTS: usize = 48;

pub fn search(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("Whole searches ({})", run.backend),
        "How many times as fast as the same search on the baseline, and nanoseconds a node.",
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

fn compare(run: &Run, subject: &Subject, search: Search) -> (f64, f64) {
    let roots = Vec::from_iter(subject.positions().iter().copied().take(ROOTS));
    let (mut searcher, mut nodes) = (Searcher::new(on_backend(&subject.game, run.backend)), 0);
    let (mut lists, mut keys) = (vec![MoveList::new(); 8], vec![Vec::new(); 8]);
    let mut ours = move |root: &Position| {
        searcher.nodes = 0;
        let value = match search {
            Search::Walk(depth) => searcher.walk(root, &mut lists[..depth as usize]),
            Search::AlphaBeta(depth) => searcher.alpha_beta(root, LOST, -LOST, &mut keys[..depth as usize]),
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
    let times = run.race(1.0, [theirs.singly(), Contestant::new(roots, move |root| ours(root)).singly()]);
    (times[0] / times[1], times[1] * count / nodes as f64)
}

struct Searcher {
    game: Variant,
    /// The board's cells in their own order, and by a cell's index its place in that order.
    cells: Vec<Cell>,
    places: Vec<u32>,
    nodes: u64,
}

impl Searcher {
    fn new(game: Variant) -> Self {
        let (board, cells) = (game.board(), Vec::from_iter(game.board().cells()));
        let place = |index| cells.iter().position(|&cell| board.cell(index) == Some(cell)).map(|place| place as u32);
        Self { places: (0..cells.len()).filter_map(place).collect(), cells, game, nodes: 0 }
    }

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

    /// A move's key holds its gain, its origin and its destination, as on the baseline.
    fn alpha_beta(&mut self, position: &Position, mut alpha: i32, beta: i32, keys: &mut [Vec<u32>]) -> i32 {
        self.nodes += 1;
        if self.game.outcome(position).is_some() {
            return LOST;
        }
        let Some((mine, deeper)) = keys.split_first_mut() else { return self.score(position) };
        let place = |cell| self.game.board().index(cell).map_or(0, |index| self.places[index]);
        let mut moves = self.game.move_set(position);
        moves.retain_gaining();
        mine.clear();
        moves.with_gains().for_each(|(mv, gain)| {
            if let MoveKind::Travel { from, to } = mv.kind() {
                mine.push((gain as u32) << 20 | place(from) << 10 | place(to));
            }
        });
        while alpha < beta
            && let Some(key) = take_greatest(mine)
        {
            let [from, to] = [key >> 10, key].map(|place| self.cells[place as usize % 1024]);
            let child = self.game.play_unchecked(position, Move::new(from, to));
            alpha = alpha.max(-self.alpha_beta(&child, -beta, -alpha, deeper));
        }
        alpha
    }
}

/// Most nodes are cut off after a move or two, so this is cheaper than sorting.
fn take_greatest(keys: &mut Vec<u32>) -> Option<u32> {
    let most = *keys.iter().max()?;
    Some(keys.swap_remove(keys.iter().position(|&key| key == most)?))
}
