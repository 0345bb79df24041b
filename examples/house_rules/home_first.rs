//! `home-first`: if a man can leave its home, such a move must be made. Otherwise, if a man at home can move further
//! from the home's corner, such a move must be made.

use jumprace::house::{HouseRule, LegalMoves};
use jumprace::{Cell, Game, Move, Position, Variant, cell};

pub struct HomeFirst;

impl HouseRule for HomeFirst {
    const NAME: &str = "home-first";

    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        let army = game.turn(position).army();
        let home = game.home(army);
        let from_home = |mv: Move| mv.from().zip(mv.to()).filter(|&(from, _)| home.contains(from));

        let leaves = |mv| from_home(mv).is_some_and(|(_, to)| !home.contains(to));
        if moves.require("a man that can leave its home must leave it", leaves) {
            return;
        }

        // The viewpoint turns the board so that this army's corner is a1.
        let corner = game.viewpoint(army).inverse().apply(cell!("a1"));
        let files = |cell: Cell| cell.file().abs_diff(corner.file());
        let ranks = |cell: Cell| cell.rank().abs_diff(corner.rank());
        let goes_further = |(from, to)| files(to) >= files(from) && ranks(to) >= ranks(from);
        moves.require("a man at home must move away from the corner", |mv| from_home(mv).is_some_and(goes_further));
    }
}
