//! The races: each army crosses the board to the home opposite, by steps and chains of hops. Here too are the
//! seats and the shapes of homes that their sheets share.

use alloc::boxed::Box;

use crate::board::CellSet;
use crate::game::Army;
use crate::movegen::GoalMap;
use crate::options::{Finish, Seat, Seating};
use crate::rules::{Family, Position, Rulebook};

struct Races;

pub(super) fn family(_: &Seating) -> Box<dyn Family> {
    Box::new(Races)
}

impl Family for Races {
    /// An army finishes when all its men stand in one goal. Under `finish=full` it also does when its goal is full, and
    /// holds one of its men and none of another army of its side.
    fn shows_finished(&self, book: &Rulebook, position: &Position, army: Army) -> bool {
        let may_fill = book.options.finish == Finish::Full;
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
}

pub(super) const SQUARE_SEATS: &[Seat] = &[Seat::SouthWest, Seat::NorthWest, Seat::NorthEast, Seat::SouthEast];

/// The numbers of men that make a triangle, by its rows.
const TRIANGLES: [u32; 5] = [1, 3, 6, 10, 15];

pub(super) fn triangle_rows(men: u32) -> Option<u8> {
    TRIANGLES.iter().position(|&triangle| triangle == men).map(|index| index as u8 + 1)
}

/// A triangle of men with its right angle at `a1`.
pub(super) fn corner_triangle(men: u32) -> CellSet {
    let rows = triangle_rows(men).unwrap_or(0);
    CellSet::matching(rows, |file, rank| file + rank < rows)
}

/// An array of the cells with these names.
macro_rules! cells {
    ($($name:ident)+) => {
        [$($crate::cell!(stringify!($name))),+]
    };
}
pub(super) use cells;
