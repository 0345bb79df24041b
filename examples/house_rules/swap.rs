//! `swap`: a man may also step on to an adjacent cell of its own goal that holds an enemy, and the two change places.

use jumprace::house::{HouseRule, LegalMoves};
use jumprace::{Game, Position, Variant};

pub struct Swap;

impl HouseRule for Swap {
    const NAME: &str = "swap";

    // An added move on to a man exchanges the two, so there is nothing left for `after_move` to do.
    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        let turn = game.turn(position);
        let own_men = game.men(position, turn.army());
        for cell in game.goal(turn.army()) {
            let holder = game.man_at(position, cell).and_then(|man| game.side_of(man.army()));
            if holder.is_some_and(|side| side != turn.side()) {
                for man in game.board().neighbors(cell) & own_men {
                    moves.add(man, cell);
                }
            }
        }
    }
}
