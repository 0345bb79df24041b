//! Move generators as contestants. None is timed before its moves are checked.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use super::baseline::generator::{Cell as _, Generator, Xy, move_list};
use super::baseline::race::{self, Mailbox};
use super::baseline::search::{Distances, Searcher};
use super::baseline::{conspirators, long_hops, salta};
use super::contestant::Contestant;
use super::error::Error;
use crate::board::Cell;
use crate::game::{Army, Game, Move, Setup, perft};
use crate::rules::Position;
use crate::rules::Variant;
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
    /// Alpha-beta over the moves that gain, between -10,000 and 10,000. It tries the greatest pair of a gain and a
    /// [`Move`] first.
    AlphaBeta(u32),
}

/// Evaluates an expression with `$baseline` as the generator for some rules.
macro_rules! with_baseline {
    ($game:expr, $baseline:ident => $body:expr) => {
        with_baseline!(@each $game, $baseline, $body,
            "chinese-checkers" => race::chinese_checkers(),
            "super-chinese-checkers" => long_hops::super_chinese_checkers(),
            "halma" => race::halma(),
            "ugolki" => race::ugolki(),
            "pyramid" => race::pyramid(),
            "salta" => salta::salta(),
            "conspirators" => conspirators::conspirators(),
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
    /// `yours` runs your own search, and gives its value and how many positions it visited, the first included.
    ///
    /// # Errors
    ///
    /// Unless the rules are one of the seven games with no options, and the baseline gets the same two numbers.
    pub fn baseline_search(
        game: &Variant,
        positions: &[Position],
        search: Search,
        mut yours: impl FnMut(&Position) -> (i32, u64),
    ) -> Result<Self, Error> {
        with_baseline!(game, baseline => searches(baseline, game, positions, search, &mut yours))
    }

    /// The baseline, doing what [`perft`] does from each position.
    ///
    /// # Errors
    ///
    /// Unless the rules are Chinese Checkers, Halma, Ugolki or Pyramid with no options, and the baseline gets the same
    /// counts as [`perft`].
    pub fn baseline_perft(game: &Variant, positions: &[Position], depth: u32) -> Result<Self, Error> {
        match &*game.to_string() {
            "chinese-checkers" => counts(race::chinese_checkers(), game, positions, depth),
            "halma" => counts(race::halma(), game, positions, depth),
            "ugolki" => counts(race::ugolki(), game, positions, depth),
            "pyramid" => counts(race::pyramid(), game, positions, depth),
            _ => Err(Error::new(format!("the baseline has no perft for '{game}'"))),
        }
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
    let (mut lists, mut keys) = (vec![move_list(); depth as usize + 1], vec![Vec::new(); depth as usize]);
    let mut searcher = Searcher { distances: distances(game, baseline.cells()), game: baseline, nodes: 0 };
    let mut run = move |(position, army, score): &mut (B::Position, usize, i32)| {
        searcher.nodes = 0;
        let value = match search {
            Search::Walk(_) => searcher.walk(position, *army, *score, &mut lists[1..]),
            Search::AlphaBeta(_) => searcher.alpha_beta(position, *army, *score, &mut lists[0], &mut keys),
        };
        (value, searcher.nodes)
    };
    for (position, root) in positions.iter().zip(&mut roots) {
        let (expected, found) = (yours(position), run(root));
        if expected != found {
            return Err(Error::at(
                game,
                position,
                format!("the baseline's value and nodes are {found:?}, not {expected:?}"),
            ));
        }
    }
    Ok(Contestant::new(roots, run))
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

fn counts<const D: usize>(
    mut baseline: Mailbox<D>,
    game: &Variant,
    positions: &[Position],
    depth: u32,
) -> Result<Contestant<'static>, Error> {
    let (mut converted, mut lists) = (convert(&baseline, game, positions)?, vec![move_list(); depth as usize]);
    for (position, theirs) in positions.iter().zip(&mut converted) {
        let (expected, found) = (perft(game, position, depth), baseline.perft(theirs, &mut lists));
        if expected != found.into() {
            return Err(Error::at(game, position, format!("the baseline counts {found} leaves, not {expected}")));
        }
    }
    Ok(Contestant::new(converted, move |position| baseline.perft(position, &mut lists)))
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
