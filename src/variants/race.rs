//! The races: each army crosses the board to the home opposite, by steps and chains of hops.

use alloc::boxed::Box;

use crate::game::Army;
use crate::movegen::GoalMap;
use crate::options::{Finish, Options, Seating};
use crate::rules::{Family, Position, Rulebook};

struct Races;

pub(super) fn family(_: &Seating) -> Box<dyn Family> {
    Box::new(Races)
}

impl Family for Races {
    /// An army finishes when all its men stand in one goal. Under `finish=full` it also does when its goal is full, and
    /// holds one of its men and none of another army of its side.
    fn shows_finished(&self, book: &Rulebook, position: &Position, army: Army) -> bool {
        let may_fill = self.minds_full_goals(&book.options);
        if position.distance(army) != 0 && !may_fill {
            return false;
        }
        let (seat, men) = (book.seat(army), book.seat(army).men(position));
        let is_full = |goal: &GoalMap| {
            let mut allies = book.armies_of(seat.turn.side()).filter(|&ally| ally != army);
            (goal.bits & !position.planes.occupied()).is_empty()
                && allies.all(|ally| (book.seat(ally).men(position) & goal.bits).is_empty())
        };
        seat.goals
            .iter()
            .any(|goal| !(men & goal.bits).is_empty() && ((men & !goal.bits).is_empty() || may_fill && is_full(goal)))
    }

    fn minds_full_goals(&self, options: &Options) -> bool {
        options.finish == Finish::Full
    }
}
