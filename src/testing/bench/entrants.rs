//! Move generators as contestants. None is timed before its moves are checked.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use super::baseline::generator::{Cell as _, Generator, move_list};
use super::baseline::race::{self, Race};
use super::baseline::{conspirators, long_hops, salta};
use super::contestant::Contestant;
use super::error::Error;
use crate::board::Cell;
use crate::game::{Army, Game, Move, Setup, perft};
use crate::rules::Variant;
use crate::state::Position;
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

impl Contestant<'static> {
    /// The baseline, listing the moves of each position. It is a tuned generator with a byte for each cell and no
    /// vector instructions, and the crate's speed is stated against it.
    ///
    /// # Errors
    ///
    /// Unless the rules are one of the seven games with no options, and the baseline gives their moves in every
    /// position. It does not drop men, and does not know withdrawals or a limit on rounds.
    pub fn baseline(game: &Variant, positions: &[Position]) -> Result<Self, Error> {
        match &*game.to_string() {
            "chinese-checkers" => lists(race::chinese_checkers(), game, positions),
            "super-chinese-checkers" => lists(long_hops::super_chinese_checkers(), game, positions),
            "halma" => lists(race::halma(), game, positions),
            "ugolki" => lists(race::ugolki(), game, positions),
            "pyramid" => lists(race::pyramid(), game, positions),
            "salta" => lists(salta::salta(), game, positions),
            "conspirators" => lists(conspirators::conspirators(), game, positions),
            _ => Err(Error::new(format!("the baseline plays only games with no options, and not '{game}'"))),
        }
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

fn counts<const D: usize>(
    mut baseline: Race<D>,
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
