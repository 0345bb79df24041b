//! `duty=called`: the duty to jump as it is enforced at the table. While a jump is due a step is legal too, unless it
//! ends the game, but the opponent may then call `salta` to have it taken back.

use super::diagonals::MoveSets;
use super::{can_jump, check_move, move_man, shift_man};
use crate::game::{Army, MoveError, Setup, SetupError};
use crate::options::Duty;
use crate::state::{Call, Position, Table};

/// Whether a step made while a jump is due could end the game. Only `limit` can: an army that has finished, or is a
/// step from it, fills its last three ranks, and leaves no room for either army to jump.
#[inline(always)]
pub(super) fn may_end_game(table: &Table, position: &Position) -> bool {
    position.round >= table.deadline
}

/// Leaves out the steps after which there would be no chance to call.
#[cold]
pub(super) fn without_final_steps(table: &Table, position: &Position, army: Army, moves: MoveSets) -> MoveSets {
    let cell = |bit: u64| table.layout().cell(0, bit.trailing_zeros());
    moves.retain_steps(|from, to| {
        let mut after = Position { turn: army, ..*position };
        move_man(table, &mut after, table.seat(army), cell(from), cell(to));
        after.verdict.is_none()
    })
}

/// Plays `salta`: restores the men, turn and round from before the step, and binds the offender to jump.
pub(crate) fn take_back(table: &Table, position: &mut Position) {
    let Some((from, to)) = position.call.open_step() else { return };
    let offender = table.seat(position.turn).next;
    shift_man(table, position, table.seat(offender), to, from);
    if position.turn == table.options.first {
        position.round = position.round.saturating_sub(1);
    }
    (position.turn, position.call) = (offender, Call::JumpOwed);
}

/// Adds a setup's open call or owed jump to its position, if play could have left them there.
pub(crate) fn read(table: &Table, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
    let refuse = |message: &'static str| Err(SetupError::Other(message.into()));
    position.call = match (setup.open_call(), setup.is_jump_owed()) {
        (None, false) => return Ok(()),
        _ if table.options.duty != Duty::Called => {
            return refuse("`call` and `jump` are only for Salta's `duty=called`");
        }
        _ if position.verdict.is_some() => return refuse("the game is over, so no call is open and no jump owed"),
        (Some(_), true) => return refuse("a player who owes a jump has no call"),
        (Some((from, to)), false) => Call::Open(from, to),
        (None, true) => Call::JumpOwed,
    };
    match position.call {
        Call::Open(..) if !could_follow_offence(table, position) => {
            refuse("`call` must name the last move: a legal step made while a jump was due")
        }
        Call::JumpOwed if !position.out.is_empty() || !can_jump(position, position.turn) => {
            refuse("`jump=owed` needs a jump that could have been missed")
        }
        _ => Ok(()),
    }
}

fn could_follow_offence(table: &Table, position: &Position) -> bool {
    let Some((from, to)) = position.call.open_step() else { return false };
    let offender = table.seat(position.turn).next;
    let army_at = |cell| table.army_at(position, cell);
    if !table.board.contains(from) || MoveError::check_ends(offender, to, from, army_at).is_err() {
        return false;
    }
    let mut replay = *position;
    take_back(table, &mut replay);
    replay.call = Call::None;
    let could_step = replay.round > 0 && check_move(table, &replay, from, to).is_ok();
    move_man(table, &mut replay, table.seat(offender), from, to);
    could_step && replay == *position
}
