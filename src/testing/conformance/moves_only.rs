//! Checks a bare move generator, which need not be a `Game`.

use alloc::format;
use alloc::vec::Vec;

use fastrand::Rng;
use proptest::strategy::{Strategy, ValueTree};

use super::failure::{Failure, guarded};
use super::probe::Verdict;
use super::report::Report;
use super::run::runner;
use super::shrink;
use crate::game::{Game, Move, Setup};
use crate::rules::Position;
use crate::rules::Variant;
use crate::strategy::{Outing, Subject};
use crate::testing::listing;

/// A run ends early if so many games in a row are over before they begin.
const BARREN_OUTINGS: u32 = 1000;

/// Checks that `moves` are the legal moves of a position, in any order. Use it in a test of your own, such as one over
/// [`strategy::positions`](crate::strategy::positions).
///
/// A move generator need not know how games end, so any moves pass once the game is over. It may also list nothing
/// where the only move is a pass.
///
/// ```
/// use jumprace::{Game, Move, Variant, conformance};
///
/// let game: Variant = "ugolki".parse()?;
/// let position = game.parse_position("a1/h1,b2,d4 1")?;
/// let mine: [Move; 3] = ["a1-a2".parse()?, "a1-b1".parse()?, "a1-c3".parse()?];
/// let failure = conformance::check_moves(&game, &position, mine).unwrap_err();
/// assert!(failure.message().ends_with("missing [a1-e5]; the path of a1-e5 is a1-c3-e5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The moves that are extra, missing or listed twice, and the paths of missing chains.
pub fn check_moves(game: &Variant, position: &Position, moves: impl IntoIterator<Item = Move>) -> Result<(), Failure> {
    if game.outcome(position).is_some() {
        return Ok(());
    }
    let verdict = same_moves(game, position, &Vec::from_iter(moves));
    verdict.map_err(|message| Failure::new(&format!("{game}"), &game.setup(position), message))
}

fn same_moves(game: &Variant, position: &Position, moves: &[Move]) -> Verdict {
    listing::check(game, position, moves).map_err(|fault| format!("the moves, against the legal ones: {fault}"))
}

pub(super) fn run(
    seed: u64,
    positions: u64,
    game: &Variant,
    moves_of: &mut dyn FnMut(&Setup) -> Vec<Move>,
) -> Result<Report, Failure> {
    let subject = Subject::from(game.clone());
    let mut fault =
        |position: &Position| guarded(|| same_moves(game, position, &moves_of(&game.setup(position)))).err();
    let is_in_play = |position: &Position| game.outcome(position).is_none();
    let (mut runner, outings) = (runner(&mut Rng::with_seed(seed)), Outing::any());
    let (mut report, mut barren) = (Report::default(), 0);
    while report.positions() < positions && barren < BARREN_OUTINGS {
        let outing = outings.new_tree(&mut runner).expect("outings are never rejected").current();
        let mut walker = outing.walk.without_withdrawals().walker(&subject);
        let walk = core::iter::successors(Some(outing.start(&subject)), |position| Some(walker.advance(position)?.1));
        let left = usize::try_from(positions - report.positions()).unwrap_or(usize::MAX);
        barren += 1;
        for position in walk.take_while(is_in_play).take(left) {
            if let Some(first) = fault(&position) {
                let (setup, message) = shrink::men(game.setup(&position), first.clone(), |setup| {
                    let position = game.position(setup).ok().filter(is_in_play)?;
                    fault(&position).filter(|still| shrink::is_same_fault(still, &first))
                });
                return Err(Failure::new(subject.name(), &setup, message));
            }
            (report.move_lists, barren) = (report.move_lists + 1, 0);
        }
    }
    Ok(report)
}
