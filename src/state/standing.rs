//! How far each side has come, and the places that follow.

use super::seat::Target;
use super::{Play, Position, Table};
use crate::game::{Army, Outcome, Places, Reason, Side};
use crate::options::Rank;

/// What a side is ranked by. The least is best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// With its last army's place among the finished.
    Finished(usize),
    Playing(i32),
    /// With its place among the withdrawn: the earliest is the worst.
    Withdrawn(core::cmp::Reverse<usize>),
}

impl Table {
    pub fn men_in_goal(&self, position: &Position, army: Army) -> u32 {
        if let Play::Salta(_) = self.play {
            return self.numbered_distances(position, army).filter(|&steps| steps == 0).count() as u32;
        }
        let men = position.planes.men(army.index());
        self.seat(army).targets.iter().map(|target| (men & target.bits).len()).max().unwrap_or(0)
    }

    pub fn distance(&self, position: &Position, army: Army) -> u32 {
        if let Play::Salta(_) = self.play {
            return self.numbered_distances(position, army).sum();
        }
        self.seat(army).targets.iter().map(|target| self.distance_to(position, army, target)).min().unwrap_or(0)
    }

    pub fn distance_to(&self, position: &Position, army: Army, target: &Target) -> u32 {
        let mut total = 0;
        self.layout()
            .for_each(position.planes.men(army.index()), |cell| total += u32::from(target.distances[cell.code()]));
        total
    }

    fn numbered_distances(&self, position: &Position, army: Army) -> impl Iterator<Item = u32> {
        let cells = position.numbered[army.index() % 2].cells();
        cells.zip(self.seat(army).own_targets.cells()).map(|(cell, target)| self.board.distance(cell, target))
    }

    /// The places if the game were to stop here.
    pub fn standings(&self, position: &Position) -> Places {
        self.rank_sides(position, |side| self.figure(position, side))
    }

    /// Finished sides first and withdrawn ones last, and between them the rest by `figure`.
    pub fn rank_sides(&self, position: &Position, figure: impl Fn(Side) -> i32) -> Places {
        let standing = |side: Side| match position.withdrawn.place(side.index()) {
            Some(place) => Standing::Withdrawn(core::cmp::Reverse(place)),
            None if self.is_playing(position, side) => Standing::Playing(figure(side)),
            None => Standing::Finished(
                self.armies_of(side).filter_map(|army| position.finished.place(army.index())).max().unwrap_or(0),
            ),
        };
        Places::ranking(self.sides().map(standing)).expect("a game has one to six sides")
    }

    fn figure(&self, position: &Position, side: Side) -> i32 {
        let of_army = |army| match self.options.rank {
            Rank::Count => -(self.men_in_goal(position, army) as i32),
            Rank::Distance => {
                let allowance = self.play.is_salta() && army == self.options.first;
                self.distance(position, army) as i32 - i32::from(allowance)
            }
            Rank::Equal => 0,
        };
        self.armies_of(side).map(of_army).sum()
    }

    pub fn outcome(&self, position: &Position, reason: Reason) -> Outcome {
        let places = match reason {
            Reason::LeaveHome => self
                .rank_sides(position, |side| self.armies_of(side).any(|army| self.is_at_home(position, army)).into()),
            Reason::Finished if self.options.reply && position.finished.iter().count() == 2 => {
                Places::ranking([(), ()]).expect("two sides can be ranked")
            }
            _ => self.standings(position),
        };
        let outcome = Outcome::new(places, reason);
        self.score(position, &outcome).map_or(outcome, |points| outcome.with_points(points as u16))
    }

    /// What the winner of Salta scores.
    fn score(&self, position: &Position, outcome: &Outcome) -> Option<u32> {
        let winner = outcome.winner().filter(|_| self.play.is_salta())?;
        let loser = 1 - winner.index() as u8;
        match outcome.reason() {
            Reason::Finished => Some(self.distance(position, Army::new(loser))),
            Reason::Limit => Some(self.figure(position, winner).abs_diff(self.figure(position, Side::new(loser)))),
            _ => None,
        }
    }
}
