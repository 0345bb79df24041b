//! What a position keeps up to date is right, however the position was arrived at.

use alloc::format;

use super::probe::{Verdict, ensure, same};
use crate::Symmetry;
use crate::game::{Game, Move};
use crate::reference::Reference;
use crate::rules::Position;
use crate::rules::Variant;

/// Checks a position, and those that moves, withdrawals, a change of turn and symmetries make of it.
pub(super) fn check(
    game: &Variant,
    model: &Reference,
    position: &Position,
    moves: &[Move],
    symmetries: &[Symmetry],
) -> Verdict {
    let after = |change: &dyn core::fmt::Debug, next: Position| {
        is_up_to_date(game, model, &next).map_err(|fault| format!("after {change:?}, {fault}"))
    };
    is_up_to_date(game, model, position)?;
    moves.iter().try_for_each(|mv| after(mv, game.play_unchecked(position, *mv)))?;
    game.sides().try_for_each(|side| game.withdraw(position, side).map_or(Ok(()), |next| after(&side, next)))?;
    if game.outcome(position).is_none() {
        game.armies().try_for_each(|army| game.with_turn(position, army).map_or(Ok(()), |next| after(&army, next)))?;
    }
    symmetries.iter().try_for_each(|symmetry| after(symmetry, game.apply_symmetry(position, *symmetry)))
}

fn is_up_to_date(game: &Variant, model: &Reference, position: &Position) -> Verdict {
    let setup = game.setup(position);
    ensure!(game.parse_position(&format!("{setup}")) == Ok(*position), "the text '{setup}' reads as another position");
    let expected = model.position(&setup).map_err(|error| format!("the model refuses '{setup}': {error}"))?;
    same("the turn", game.turn(position), model.turn(&expected))?;
    same("the outcome", game.outcome(position), model.outcome(&expected))?;
    game.armies().try_for_each(|army| {
        let (found, expected) = (game.distance(position, army) as i32, model.distance(&expected, army.index()));
        same("an army and its distance", (army, found), (army, expected))
    })
}
