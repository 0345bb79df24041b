//! A record of a game: replay, repetition, agreement and undo.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use std::collections::HashMap;

use super::probe::{Verdict, ensure, same};
use crate::game::{Game, Move, Outcome, Reason, Setup};
use crate::record::{Action, Record};

/// Records the play that leads through `positions`, as far as the record lets it go, and gives the reason for its end.
/// A game that is still in play is drawn by agreement.
pub(super) fn check<G: Game + Clone>(
    game: &G,
    positions: &[G::Position],
    actions: &[Action],
    check_record: fn(&Record<G>) -> Verdict,
) -> Result<Reason, String> {
    let outcomes = outcomes(game, positions, actions);
    let stands_at = |record: &Record<G>, ply: usize| {
        ensure!(record.position() == &positions[ply], "the record has another position at ply {ply}");
        ensure!(
            record.outcome() == outcomes[ply],
            "at ply {ply} the outcome is {:?}, not {:?}",
            record.outcome(),
            outcomes[ply]
        );
        Ok(())
    };
    let record = Record::try_from_position(game.clone(), positions[0]);
    let (mut record, last) =
        (record.map_err(|error| format!("the record refuses its start: {error}"))?, outcomes.len() - 1);
    for (ply, &action) in actions[..last].iter().enumerate() {
        stands_at(&record, ply)?;
        let done = match action {
            Action::Move(mv) => record.play(mv),
            Action::Resign(side) | Action::Timeout(side) => record.resign(side),
            Action::Draw => record.agree_draw(),
        };
        done.map_err(|error| format!("the record refuses {action} at ply {ply}: {error}"))?;
    }
    stands_at(&record, last)?;

    let ending = outcomes[last].unwrap_or_else(|| game.drawn_outcome(&positions[last], Reason::Agreement));
    same("whether a draw can be agreed", record.agree_draw().is_ok(), outcomes[last].is_none())?;
    same("the last outcome", record.outcome(), Some(ending))?;
    ensure!(record.legal_moves().is_empty(), "a record that has ended has moves");
    check_record(&record)?;

    let end = record.ply();
    while record.undo().is_some() {
        stands_at(&record, record.ply()).map_err(|fault| format!("after undo, {fault}"))?;
    }
    same("the ply after undoing everything", record.ply(), 0)?;
    while record.redo().is_some() {}
    same("the ply and outcome after redoing everything", (record.ply(), record.outcome()), (end, Some(ending)))?;
    Ok(ending.reason())
}

/// What a record should say at each ply, up to the first that ends it.
fn outcomes<G: Game>(game: &G, positions: &[G::Position], actions: &[Action]) -> Vec<Option<Outcome>> {
    let round_aside = |position| game.setup(position).in_round(1);
    let mut times = HashMap::<Setup, u32>::new();
    let mut outcomes = Vec::new();
    for (ply, position) in positions.iter().enumerate() {
        let mut outcome = game.outcome(position);
        if let Some(limit) = game.repetition_limit() {
            if ply > 0 && actions[ply - 1] == Action::Move(Move::SALTA) {
                // A step that was called back does not count, nor does the position that the call restores.
                times.entry(round_aside(&positions[ply - 1])).and_modify(|stood| *stood = stood.saturating_sub(1));
            } else if *times.entry(round_aside(position)).and_modify(|stood| *stood += 1).or_insert(1) >= limit {
                outcome = outcome.or(Some(game.drawn_outcome(position, Reason::Repetition)));
            }
        }
        outcomes.push(outcome);
        if outcome.is_some() {
            break;
        }
    }
    outcomes
}
