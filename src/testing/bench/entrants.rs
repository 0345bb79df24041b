//! Move generators as contestants. None is timed before its moves are checked.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use super::baseline::chain_games;
use super::baseline::generator::{Cell as _, Generator, Xy, move_list};
use super::baseline::{Buckets, Distances, LOST, Searcher, salta};
use super::error::Error;
use super::timer::Contestant;
use crate::board::Cell;
use crate::game::{Army, Game, Move, Setup};
use crate::rules::{Position, Variant};
use crate::testing::listing;

/// Checks a generator's moves, which `moves_at` gives by the index of the position.
pub(super) fn check(
    name: &str,
    game: &Variant,
    positions: &[Position],
    moves_at: &mut dyn FnMut(usize) -> Vec<Move>,
) -> Result<(), Error> {
    // Positions are timed over and over, so a generator must leave each as it found it.
    for when in ["", " when it lists a position again"] {
        for (index, position) in positions.iter().enumerate() {
            listing::check(game, position, &moves_at(index))
                .map_err(|fault| Error::at(game, position, format!("{name} gives other moves{when}: {fault}")))?;
        }
    }
    Ok(())
}

/// A whole search for two armies, so many plies deep. See [`Contestant::baseline_search`].
///
/// To the army to move, a game that is over is worth -10,000. Any other position at the full depth is worth the other
/// army's [`distance`](crate::Rules::distance) less its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// It plays and scores every move.
    Walk(u32),
    /// Alpha-beta over the moves that gain, the greatest gain first, between -10,000 and 10,000. A position in which no
    /// move gains is scored as one at the full depth is.
    AlphaBeta(u32),
}

/// Evaluates an expression with `$baseline` as the generator for some rules.
macro_rules! with_baseline {
    ($game:expr, $baseline:ident => $body:expr) => {
        with_baseline!(@each $game, $baseline, $body,
            "chinese-checkers" => chain_games::chinese_checkers(),
            "super-chinese-checkers" => chain_games::super_chinese_checkers(),
            "halma" => chain_games::halma(),
            "ugolki" => chain_games::ugolki(),
            "pyramid" => chain_games::pyramid(),
            "salta" => salta::salta(),
            "conspirators" => chain_games::conspirators(),
        )
    };
    (@each $game:expr, $baseline:ident, $body:expr, $($name:literal => $new:expr,)+) => {
        match &*$game.to_string() {
            $($name => {
                let $baseline = $new;
                $body
            })+
            other => Err(Error::new(format!("the baseline plays only games with no options, and not '{other}'"))),
        }
    };
}

impl Contestant<'static> {
    /// The baseline, listing the moves of each position. It is a tuned generator with a byte for each cell and no
    /// vector instructions, and the crate's speed is stated against it.
    ///
    /// # Errors
    ///
    /// Unless the rules are one of the seven games with no options, and the baseline gives their moves in every
    /// position. It does not drop men, and does not know withdrawals or a limit on rounds.
    pub fn baseline(game: &Variant, positions: &[Position]) -> Result<Self, Error> {
        with_baseline!(game, baseline => lists(baseline, game, positions))
    }

    /// The baseline, searching from each position. It makes and unmakes its moves, and keeps a running score.
    ///
    /// `yours` runs your own search, and gives its value and how many positions it visited, the first included. Your
    /// alpha-beta may try moves of equal gain in any order, and so visit other positions. The baseline's time is then
    /// scaled to your number of positions, so that the two times compare the cost of one.
    ///
    /// # Errors
    ///
    /// Unless the rules are one of the seven games with no options, and the baseline gets the same value. In a walk it
    /// must also visit as many positions.
    pub fn baseline_search(
        game: &Variant,
        positions: &[Position],
        search: Search,
        mut yours: impl FnMut(&Position) -> (i32, u64),
    ) -> Result<Self, Error> {
        with_baseline!(game, baseline => searches(baseline, game, positions, search, &mut yours))
    }
}

fn lists<B: Generator>(mut baseline: B, game: &Variant, positions: &[Position]) -> Result<Contestant<'static>, Error> {
    let (converted, mut moves) = (convert(&baseline, game, positions)?, move_list());
    check("the baseline", game, positions, &mut |index| {
        let len = baseline.list(&converted[index], &mut moves);
        let cell = |number: B::Cell| {
            let (file, rank) = baseline.cells()[number.into()];
            Cell::new(file as u8, rank as u8).expect("the baseline's moves stay on the board")
        };
        moves[..len].iter().map(|mv| Move::new(cell(mv.from), cell(mv.to))).collect()
    })?;
    Ok(Contestant::new(converted, move |position| baseline.list(position, black_box(&mut moves))))
}

fn searches<B: Generator>(
    baseline: B,
    game: &Variant,
    positions: &[Position],
    search: Search,
    yours: &mut dyn FnMut(&Position) -> (i32, u64),
) -> Result<Contestant<'static>, Error> {
    let root = |(position, theirs): (&Position, B::Position)| {
        let army = game.turn(position).army();
        let score =
            game.distance(position, Army::new(1 - army.index() as u8)) as i32 - game.distance(position, army) as i32;
        (theirs, army.index(), score)
    };
    let mut roots = Vec::from_iter(positions.iter().zip(convert(&baseline, game, positions)?).map(root));
    let (Search::Walk(depth) | Search::AlphaBeta(depth)) = search;
    let (mut lists, mut buckets) = (vec![move_list(); depth as usize + 1], vec![Buckets::new(); depth as usize]);
    let mut searcher = Searcher { distances: distances(game, baseline.cells()), game: baseline, nodes: 0 };
    let mut run = move |(position, army, score): &mut (B::Position, usize, i32)| {
        searcher.nodes = 0;
        let value = match search {
            Search::Walk(_) => searcher.walk(position, *army, *score, &mut lists[1..]),
            Search::AlphaBeta(_) => {
                searcher.alpha_beta(position, (*army, *score), (LOST, -LOST), &mut lists[0], &mut buckets)
            }
        };
        (value, searcher.nodes)
    };
    let (mut your_nodes, mut its_nodes) = (0, 0);
    for (position, root) in positions.iter().zip(&mut roots) {
        let (expected, found) = (yours(position), run(root));
        if expected.0 != found.0 || matches!(search, Search::Walk(_)) && expected.1 != found.1 {
            let message = format!("the baseline's value and nodes are {found:?}, not {expected:?}");
            return Err(Error::at(game, position, message));
        }
        (your_nodes, its_nodes) = (your_nodes + expected.1, its_nodes + found.1);
    }
    let mut contestant = Contestant::new(roots, run);
    contestant.scale = your_nodes as f64 / its_nodes.max(1) as f64;
    Ok(contestant)
}

fn distances(game: &Variant, cells: &[Xy]) -> Box<Distances> {
    let (board, mut distances) = (game.board(), Box::new([[[0; _]; _]; _]));
    for (army, by_man) in game.armies().zip(distances.iter_mut()) {
        for (number, &(file, rank)) in cells.iter().enumerate().filter(|(_, (file, _))| *file >= 0) {
            let cell = Cell::new(file as u8, rank as u8).expect("the baseline's cells have names");
            by_man[0][number] = board.index(cell).map_or(0, |index| game.goal_distances(army)[index].into());
            for (symbol, target) in game.targets(army) {
                by_man[symbol.index()][number] = board.distance(cell, target) as i32;
            }
        }
    }
    distances
}

/// The positions in the baseline's form.
fn convert<B: Generator>(baseline: &B, game: &Variant, positions: &[Position]) -> Result<Vec<B::Position>, Error> {
    let number = |cell: &Cell| {
        let index = baseline.cells().iter().position(|&xy| xy == (cell.file().into(), cell.rank().into()));
        index.map(B::Cell::at).ok_or_else(|| format!("{cell} is off the board"))
    };
    let read = |setup: Setup| {
        let army = |army| setup.men(Army::new(army)).iter().map(number).collect::<Result<Vec<_>, String>>();
        baseline.position(&[army(0)?, army(1)?], (setup.turn().index() == 1).into())
    };
    let refusal = |position, cause| Error::at(game, position, format!("the baseline cannot take a position: {cause}"));
    positions.iter().map(|position| read(game.setup(position)).map_err(|cause| refusal(position, cause))).collect()
}
