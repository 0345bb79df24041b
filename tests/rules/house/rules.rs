//! House rules of several shapes, besides those of the example.

use jumprace::house::{HouseRule, LegalMoves, Men, Verdict};
use jumprace::{Army, CellSet, Game, Move, Position, Variant};

#[path = "../../../examples/house_rules/lift.rs"]
mod lift;
#[path = "../../../examples/house_rules/swap.rs"]
mod swap;
pub use lift::Lift;
pub use swap::Swap;

/// Enemies that are hopped over are captured.
pub struct Capture;

impl HouseRule for Capture {
    const NAME: &str = "capture";

    fn after_move(game: &Variant, position: &Position, _: Move, men: &mut Men<'_>) {
        for hop in men.hops() {
            if men.army_at(hop.over).is_some_and(|army| game.side_of(army) != Some(game.turn(position).side())) {
                men.capture(hop.over);
            }
        }
    }
}

/// A chain ends on entering a shelter.
pub struct StopInShelter;

impl HouseRule for StopInShelter {
    const NAME: &str = "stop-in-shelter";

    fn revise(game: &Variant, _: &Position, moves: &mut LegalMoves<'_>) {
        moves.forbid_hops("a chain ends in a shelter", |hop| {
            hop.from != hop.origin && game.shelters().contains(hop.from)
        });
    }
}

/// A man at home that can hop over an enemy must.
pub struct HopOut;

impl HouseRule for HopOut {
    const NAME: &str = "hop-out";

    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        const REASON: &str = "a man at home must hop over the enemy";
        let turn = game.turn(position);
        let is_enemy =
            |cell| game.man_at(position, cell).is_some_and(|man| game.side_of(man.army()) != Some(turn.side()));
        let first_hops =
            Vec::from_iter(moves.hops().into_iter().filter(|hop| hop.from == hop.origin && is_enemy(hop.over)));
        let bound = first_hops.iter().map(|hop| hop.origin).collect::<CellSet>() & game.home(turn.army());
        if !bound.is_empty() {
            moves.forbid(REASON, |mv| {
                mv.from()
                    .zip(mv.to())
                    .is_none_or(|(from, to)| !bound.contains(from) || game.board().distance(from, to) == 1)
            });
            moves.forbid_hops(REASON, |hop| hop.from == hop.origin && !is_enemy(hop.over));
        }
    }
}

/// Men also move as knights do, and change places with whoever stands there.
pub struct Knights;

impl HouseRule for Knights {
    const NAME: &str = "knights";

    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        for man in game.men(position, game.turn(position).army()) {
            for (files, ranks) in [(1, 2), (-1, -2), (1, 3), (-1, -3)] {
                man.offset(files, ranks).map(|to| moves.add(man, to));
            }
        }
    }
}

/// Men may only hop, so that armies often have no move.
pub struct OnlyHops;

impl HouseRule for OnlyHops {
    const NAME: &str = "only-hops";

    fn revise(game: &Variant, _: &Position, moves: &mut LegalMoves<'_>) {
        moves.forbid("men do not step", |mv| {
            mv.from().zip(mv.to()).is_some_and(|(from, to)| game.board().distance(from, to) == 1)
        });
    }
}

/// After round 30, a side loses if it has a man in its home or next to it. If all have, it is a draw.
pub struct Deadline;

impl HouseRule for Deadline {
    const NAME: &str = "deadline";

    fn judge(game: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        let zone = |army: Army| game.home(army).iter().flat_map(|cell| game.board().neighbors(cell)).collect();
        let is_late = |side| game.armies_of(side).any(|army| !game.men(position, army).is_disjoint(&zone(army)));
        if game.round(position) > 30 && game.sides().any(is_late) {
            verdict.end("a man was still near its home after round 30", is_late);
        }
    }
}

/// The loser plays on, and the winner scores the moves that this takes.
pub struct Margin;

impl HouseRule for Margin {
    const NAME: &str = "margin";

    fn after_move(game: &Variant, position: &Position, _: Move, men: &mut Men<'_>) {
        if game.armies().any(|army| game.has_finished(position, army)) {
            men.set_tally(position.tally() + 1);
        }
    }

    fn judge(_: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        verdict.play_on();
        verdict.score(position.tally());
    }
}

/// Changes nothing.
pub struct Usual;

impl HouseRule for Usual {
    const NAME: &str = "usual";
}

/// Tries to swap and capture men all over the board, and off it.
pub struct Havoc;

impl HouseRule for Havoc {
    const NAME: &str = "havoc";

    fn after_move(game: &Variant, position: &Position, mv: Move, men: &mut Men<'_>) {
        let mut random =
            fastrand::Rng::with_seed(game.position_hash(position) ^ mv.to().map_or(0, |to| to.file().into()));
        let cells = Vec::from_iter(
            game.occupied(position).iter().chain(mv.to()).chain([jumprace::cell!("q17"), jumprace::cell!("d2")]),
        );
        let mut any = || *random.choice(&cells).unwrap();
        men.swap(any(), any());
        men.capture(any());
    }
}
