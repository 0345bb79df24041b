//! `duty=called`: the duty to jump as it is enforced at the table. While a jump is due a step is legal too, unless it
//! ends the game, but the opponent may then call `salta` to have it taken back.

use crate::game::{Army, Move, Setup, SetupError};
use crate::rules::{Call, Position, Rulebook};

/// Whether a call could follow a step that an army makes while a jump is due. It cannot if the army has just been
/// called, or if the step ends the game. Only `limit` can end it so: an army that has finished, or is a step from it,
/// fills its last three ranks, and leaves no room for either army to jump.
pub(super) fn could_follow(book: &Rulebook, position: &Position, army: Army) -> bool {
    let next_round = position.round.saturating_add((book.seat(army).next == book.options.first).into());
    next_round <= book.deadline && (position.call != Call::JumpOwed || army != position.turn)
}

/// Plays `salta`: restores the men, turn and round from before the step, and binds the offender to jump.
pub(super) fn take_back(book: &Rulebook, position: &Position) -> Position {
    let Some((from, to)) = position.call.open_step() else { return *position };
    let offender = book.seat(position.turn).next;
    let round = position.round.saturating_sub((position.turn == book.options.first).into());
    let mut before = Position { turn: offender, round, call: Call::JumpOwed, ..*position };
    book.family.move_man(book, &mut before, offender, to, from);
    before
}

/// Adds a setup's open call or owed jump to its position, if play could have left them there.
pub(super) fn read(book: &Rulebook, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
    let refuse = |message: &'static str| Err(SetupError::Other(message.into()));
    position.call = match (setup.open_call(), setup.is_jump_owed()) {
        (None, false) => return Ok(()),
        _ if !book.family.has_calls() => {
            return refuse("`call` and `jump` are only for Salta's `duty=called`");
        }
        _ if position.verdict.is_some() => return refuse("the game is over, so no call is open and no jump owed"),
        (Some(_), true) => return refuse("a player who owes a jump has no call"),
        (Some((from, to)), false) => Call::Open(from, to),
        (None, true) => Call::JumpOwed,
    };
    match position.call {
        Call::Open(..) if !could_follow_offence(book, position) => {
            refuse("`call` must name the last move: a legal step made while a jump was due")
        }
        Call::JumpOwed if !position.out.is_empty() || !book.family.is_jump_due(position) => {
            refuse("`jump=owed` needs a jump that could have been missed")
        }
        _ => Ok(()),
    }
}

fn could_follow_offence(book: &Rulebook, position: &Position) -> bool {
    let Some((from, to)) = position.call.open_step() else { return false };
    let offender = book.seat(position.turn).next;
    if !book.board.contains(from)
        || book.army_at(position, from).is_some()
        || book.army_at(position, to) != Some(offender)
    {
        return false;
    }
    let before = Position { call: Call::None, ..take_back(book, position) };
    let could_step = before.round > 0 && book.family.check_travel(book, &before, from, to).is_ok();
    could_step && book.family.play(book, &before, Move::new(from, to)) == *position
}
