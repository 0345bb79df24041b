//! How far each side has come, and the places that follow.

use super::position::Position;
use super::rulebook::Rulebook;
use super::seat::Seat;
use crate::game::{Army, Outcome, Places, Reason, Side};
use crate::options::{Goal, Rank};

/// What a side is ranked by. The least is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// With its last army's place among the finished.
    Finished(usize),
    Playing(i32),
    /// With its place among the withdrawn: the earliest is the worst.
    Withdrawn(core::cmp::Reverse<usize>),
}

impl Rulebook {
    #[cfg_attr(release, inline(always))]
    pub fn distance(&self, position: &Position, army: Army) -> u32 {
        match self.options.goal {
            Goal::EitherOpponent => self.distance_to_nearer_goal(position, army),
            _ => position.distance(army).into(),
        }
    }

    #[cold]
    fn distance_to_nearer_goal(&self, position: &Position, army: Army) -> u32 {
        let nearer = |seat: &Seat| seat.goals.iter().map(|goal| seat.distance_to(position, goal)).min();
        self.seats().get(army.index()).and_then(nearer).unwrap_or(0)
    }

    /// The places if the game were to stop here.
    pub fn standings(&self, position: &Position) -> Places {
        self.rank_sides(position, &|side| self.figure(position, side))
    }

    /// Finished sides first and withdrawn ones last, and between them the rest by `figure`.
    pub fn rank_sides(&self, position: &Position, figure: &dyn Fn(Side) -> i32) -> Places {
        let standing = |side: Side| match position.withdrawn.place(side.index()) {
            Some(place) => Standing::Withdrawn(core::cmp::Reverse(place)),
            None if self.is_playing(position, side) => Standing::Playing(figure(side)),
            None => Standing::Finished(
                self.armies_of(side).filter_map(|army| position.finished.place(army.index())).max().unwrap_or(0),
            ),
        };
        Places::ranking(self.sides().map(standing)).expect("a game has one to six sides")
    }

    /// What a side that is still playing is ranked by.
    pub fn figure(&self, position: &Position, side: Side) -> i32 {
        let of_army = |army| match self.options.rank {
            Rank::Count => -(self.family.men_in_goal(self, position, army) as i32),
            Rank::Distance | Rank::Progress => self.distance(position, army) as i32 - self.family.allowance(self, army),
            Rank::Equal => 0,
        };
        let stays_home =
            self.options.rank == Rank::Progress && self.armies_of(side).any(|army| self.is_at_home(position, army));
        self.armies_of(side).map(of_army).sum::<i32>() + if stays_home { 1 << 20 } else { 0 }
    }

    pub(super) fn final_outcome(&self, position: &Position, reason: Reason) -> Outcome {
        let places = match reason {
            Reason::LeaveHome => self
                .rank_sides(position, &|side| self.armies_of(side).any(|army| self.is_at_home(position, army)).into()),
            Reason::Finished if self.options.reply && position.finished.iter().count() == 2 => {
                Places::ranking([(), ()]).expect("two sides can be ranked")
            }
            _ => self.standings(position),
        };
        let outcome = Outcome::new(places, reason);
        self.family.score(self, position, &outcome).map_or(outcome, |points| outcome.with_points(points as u16))
    }
}
