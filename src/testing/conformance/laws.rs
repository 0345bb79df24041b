//! What holds in every game, with no other to compare it with: in each position, and in the record of some play.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::str::FromStr;
use std::collections::HashMap;

use super::probe::{Bare, Depth, Probe, Verdict, ensure, same};
use crate::board::{Cell, CellSet};
use crate::game::{Game, Move, MoveKind, MoveList, Outcome, Reason, Setup, Side};
use crate::record::{Action, Record};
use crate::strategy::subject::{Subject, occupied};
use crate::testing::listing::{self, sorted};

/// Where pairs of cells are sampled, one in so many is tried.
const PAIR_SAMPLING: usize = 61;

pub(super) fn check<G: Game>(subject: &Subject<G>, position: &G::Position, probe: &mut Probe) -> Verdict {
    let (game, setup) = (subject.game(), subject.game().setup(position));
    ensure!(game.position(&setup) == Ok(*position), "the position's own setup does not give it back");
    same("the army to move, against the setup's", game.turn(position).army(), setup.turn())?;
    same("the round, against the setup's", game.round(position), setup.round())?;
    ensure!(game.turn(position).side().index() < game.side_count(), "the side to move is not one of the game's");

    // A list that is not empty shows whether it gets cleared.
    let mut listed = MoveList::from_iter([Move::PASS, Move::PASS]);
    game.moves_into(position, &mut listed);
    let moves = sorted(&listed);
    if let Some(pair) = moves.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(format!("{} is listed twice", pair[0]));
    }
    same("the count of moves, against the list", game.count_moves(position), moves.len())?;
    match game.outcome(position) {
        Some(outcome) => {
            ensure!(moves.is_empty(), "the game is over, with {outcome}, but has moves");
            valid_outcome(game, outcome)?;
        }
        None => ensure!(!moves.is_empty(), "the game has neither a move nor an outcome"),
    }
    for mv in probe.choose(&moves) {
        let next = game.play(position, mv).map_err(|error| format!("`play` refuses the listed move {mv}: {error}"))?;
        ensure!(next == game.play_unchecked(position, mv), "`play` and `play_unchecked` differ on {mv}");
        men_are_conserved(&setup, mv, &game.setup(&next))?;
    }

    if probe.is_thorough() {
        ensure!(game.moves(position) == listed, "`moves` and `moves_into` give different lists");
        texts(game, position, &moves)?;
        hashes(game, position, &moves)?;
        withdrawals(game, position)?;
        subject.symmetries.iter().try_for_each(|&map| symmetry(game, position, map))?;
        let drawn = game.drawn_outcome(position, Reason::Agreement);
        same("the reason of an agreed draw", drawn.reason(), Reason::Agreement)?;
        valid_outcome(game, drawn)?;
    }
    if probe.depth == Depth::AllPairs {
        plays_only_listed_moves(game, position, &moves, subject.course.cells | occupied(&setup), probe)?;
    }
    Ok(())
}

/// `Places` can hold nothing but a ranking; what is left to check is that it ranks this game's sides.
fn valid_outcome<G: Game>(game: &G, outcome: Outcome) -> Verdict {
    same("the number of places, against the sides", outcome.places().len(), game.side_count())?;
    round_trip(&outcome)
}

fn men_are_conserved(before: &Setup, mv: Move, after: &Setup) -> Verdict {
    same("the number of armies after a move", after.army_count(), before.army_count())?;
    for army in before.armies() {
        let dropped = army == before.turn() && matches!(mv.kind(), MoveKind::Drop(_));
        let (found, expected) = (after.men(army).len(), before.men(army).len() + usize::from(dropped));
        ensure!(found == expected, "men are not conserved: after {mv} army {army} has {found}, not {expected}");
    }
    let men: usize = after.armies().map(|army| after.men(army).len()).sum();
    ensure!(occupied(after).len() == men, "after {mv} two men stand on one cell");
    ensure!(mv.to().is_none_or(|to| after.men(before.turn()).contains(&to)), "after {mv} the man has not arrived");
    Ok(())
}

fn round_trip<T: Display + FromStr + PartialEq + Debug>(value: &T) -> Verdict {
    same("a value, read back from its text", value.to_string().parse::<T>().ok().as_ref(), Some(value))
}

fn texts<G: Game>(game: &G, position: &G::Position, moves: &[Move]) -> Verdict {
    let setup = game.setup(position);
    round_trip(&setup)?;
    let read = game.parse_position(&setup.to_string()).ok().filter(|read| read == position);
    let read = read.ok_or("the position's own text does not give it back")?;
    same("the hash after a round trip", game.position_hash(&read), game.position_hash(position))?;
    for mv in [moves.first(), moves.last()].into_iter().flatten() {
        round_trip(mv)?;
        same("a listed move, read from its text", game.parse_move(position, &mv.to_string()), Ok(*mv))?;
    }
    Ok(())
}

/// The hash leaves out the round and nothing else, and is the same however a position was arrived at.
fn hashes<G: Game>(game: &G, position: &G::Position, moves: &[Move]) -> Verdict {
    if let Ok(later) = game.position(&game.setup(position).in_round(game.round(position).wrapping_add(1))) {
        same("the hash in the next round", game.position_hash(&later), game.position_hash(position))?;
    }
    let mut children = Vec::new();
    for &mv in moves {
        let next = game.play_unchecked(position, mv);
        let read = game.position(&game.setup(&next)).ok().filter(|read| *read == next);
        let read = read.ok_or_else(|| format!("after {mv} the position's own setup does not give it back"))?;
        ensure!(game.position_hash(&read) == game.position_hash(&next), "after {mv} a round trip changes the hash");
        children.push((game.position_hash(&next), mv));
    }
    children.sort_unstable();
    for pair in children.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let [a, b] = [pair[0].1, pair[1].1];
        let after = |mv| game.setup(&game.play_unchecked(position, mv)).in_round(1);
        ensure!(after(a) == after(b), "{a} and {b} lead to different positions with the same hash");
    }
    Ok(())
}

fn withdrawals<G: Game>(game: &G, position: &G::Position) -> Verdict {
    for side in (0..=game.side_count() as u8).map(Side::new) {
        let Ok(next) = game.withdraw(position, side) else { continue };
        ensure!(side.index() < game.side_count(), "side {side} withdraws, but the game has no such side");
        ensure!(game.outcome(position).is_none(), "side {side} withdraws from a game that is over");
        ensure!(game.withdraw(&next, side).is_err(), "side {side} withdraws twice");
        ensure!(game.position(&game.setup(&next)) == Ok(next), "once side {side} withdraws, the setup loses something");
        match game.outcome(&next) {
            Some(outcome) => ensure!(outcome.winner() != Some(side), "side {side} wins by withdrawing"),
            None => ensure!(game.turn(&next).side() != side, "side {side} is to move after it has withdrawn"),
        }
    }
    Ok(())
}

/// Tries every move that can be written with the board's cells and the cells round its rim.
///
/// The default `check_move` lists all the moves for each, which is slow and can hardly be wrong. So while the answers
/// are the default's, the moves that start at no man of the mover's are only sampled.
fn plays_only_listed_moves<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[Move],
    board: CellSet,
    probe: &Probe,
) -> Verdict {
    let around =
        |cell: Cell| (-1..=1).flat_map(move |files| (-1..=1).filter_map(move |ranks| cell.offset(files, ranks)));
    let cells: CellSet = board.iter().flat_map(around).chain(Cell::new(16, 16)).collect();
    let pairs_from =
        |origins: CellSet| origins.iter().flat_map(move |from| cells.iter().map(move |to| Move::new(from, to)));
    let setup = game.setup(position);
    let movers = CellSet::from_iter(setup.men(setup.turn()).iter().copied());
    let is_default = |mv| game.check_move(position, mv) == Bare(game).check_move(position, mv);
    let offer = &probe.offers.check_move;
    offer.observe(|| pairs_from(movers.iter().take(1).chain(Cell::new(16, 16)).collect()).all(is_default));
    let stride = if offer.excuse() { PAIR_SAMPLING } else { 1 };
    let others = pairs_from(cells - movers).skip(probe.rng.clone().u32(..stride as u32) as usize).step_by(stride);
    for mv in pairs_from(movers).chain(others).chain(cells.iter().map(Move::drop)).chain([Move::PASS, Move::SALTA]) {
        // That the listed moves are accepted is known by now.
        let accepted = game.play(position, mv).is_ok() || game.check_move(position, mv).is_ok();
        ensure!(!accepted || moves.binary_search(&mv).is_ok(), "`play` accepts {mv}, which is not listed");
    }
    Ok(())
}

/// A symmetry under which each army keeps its men turns the moves as it turns the men.
fn symmetry<G: Game>(game: &G, position: &G::Position, map: fn(Cell) -> Cell) -> Verdict {
    let setup = game.setup(position);
    let mut mapped = setup.clone();
    setup.armies().for_each(|army| mapped.set_men(army, setup.men(army).iter().copied().map(map)));
    mapped.set_open_call(setup.open_call().map(|(from, to)| (map(from), map(to))));
    let image = game.position(&mapped).map_err(|error| format!("its image '{mapped}' is refused: {error}"))?;
    let expected = Vec::from_iter(game.moves(position).iter().map(|mv| mv.map(map)));
    listing::compare(&sorted(&game.moves(&image)), &sorted(&expected), |_| None)
        .map_err(|fault| format!("the moves of its image '{mapped}': {fault}"))?;
    same("the outcome of its image", game.outcome(&image), game.outcome(position))
}

/// Records the play that leads through `positions`, as far as the record lets it go, and gives the reason for its end.
/// A game that is still in play is drawn by agreement.
pub(super) fn record<G: Game + Clone>(
    game: &G,
    positions: &[G::Position],
    actions: &[Action],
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
