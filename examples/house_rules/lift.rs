//! `lift`: a man that reaches its goal is taken off the board, and the first army with no men left wins.

use jumprace::house::{HouseRule, Men, Verdict};
use jumprace::{Army, Game, Move, Position, Variant};

pub struct Lift;

impl HouseRule for Lift {
    const NAME: &str = "lift";

    fn after_move(game: &Variant, position: &Position, mv: Move, men: &mut Men<'_>) {
        let goal = game.goal(game.turn(position).army());
        if let Some(cell) = mv.to().filter(|&cell| goal.contains(cell)) {
            men.capture(cell);
        }
    }

    fn has_finished(game: &Variant, position: &Position, army: Army) -> Option<bool> {
        Some(game.men(position, army).is_empty())
    }

    // If the game ends early, as at a `limit`, the side with fewer men left is ahead.
    fn judge(game: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        verdict.rank(|side| game.armies_of(side).map(|army| game.men(position, army).len()).sum::<usize>());
    }
}
