//! From a [`Setup`] to a [`Position`] and back.

use alloc::format;

use super::compact::Order;
use super::position::{Call, Position};
use super::rulebook::Rulebook;
use crate::game::{Army, Reason, Setup, SetupError, Side};
use crate::options::Finish;

fn refuse<T>(message: alloc::string::String) -> Result<T, SetupError> {
    Err(SetupError::Other(message.into()))
}

impl Rulebook {
    #[inline]
    pub fn setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::new(self.armies().map(|army| self.family.men_in_order(self, position, army)));
        setup.set_turn(position.turn);
        setup.set_round(position.round);
        if !position.finished.iter().eq(self.shown_finished(position)) {
            setup.set_finished(position.finished.iter().map(|index| Army::new(index as u8)));
        }
        if !position.withdrawn.iter().eq(self.shown_withdrawn(position)) {
            setup.set_withdrawn(position.withdrawn.iter().map(|index| Side::new(index as u8)));
        }
        setup.set_open_call(position.call.open_step());
        setup.set_jump_owed(position.call == Call::JumpOwed);
        setup
    }

    #[inline]
    pub fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        setup.check_basics(self.seats().len(), self.playable).map_err(|error| match error {
            SetupError::OffBoard(cell) if self.board.contains(cell) => SetupError::Hole(cell),
            error => error,
        })?;
        self.check_army_sizes(setup)?;
        let mut position = Position::bare(self.layout, setup.turn(), setup.round());
        self.armies().for_each(|army| self.family.put_men(self, &mut position, army, setup.men(army)));
        position.finished = self.read_finished(setup, &position)?;
        position.withdrawn = self.read_withdrawn(setup, &position)?;
        self.settle(&mut position);
        self.check_withdrawals(setup, &position)?;
        if position.out.contains(position.turn) && position.verdict.is_none() {
            if !self.is_deadlocked(&position) {
                return Err(SetupError::NotPlaying(position.turn));
            }
            // Play never leaves the turn with such an army, so move generation does not look for it.
            position.verdict = Some(Reason::Stuck);
        }
        if setup.open_call().is_some() || setup.is_jump_owed() {
            self.family.read_call(self, setup, &mut position)?;
        }
        Ok(position)
    }

    /// Works out what follows from who has finished and who has withdrawn.
    #[inline]
    pub fn settle(&self, position: &mut Position) {
        for army in self.armies() {
            if !self.starts_with_men() {
                self.family.put_men(self, position, army, &[]);
            }
            let has_withdrawn = self.has_withdrawn(position, self.seat(army).turn.side());
            position.out.set(army, has_withdrawn || position.finished.contains(army.index()));
        }
        position.verdict = self.verdict(position);
    }

    fn shown_finished(&self, position: &Position) -> impl Iterator<Item = usize> {
        self.armies().filter(|&army| self.family.shows_finished(self, position, army)).map(Army::index)
    }

    fn shown_withdrawn(&self, position: &Position) -> impl Iterator<Item = usize> {
        self.sides().filter(|&side| self.starts_with_men() && self.is_lifted(position, side)).map(Side::index)
    }

    /// If not, an empty army may just not have begun.
    pub(super) fn starts_with_men(&self) -> bool {
        self.family.fewest_men() > 0
    }

    fn may_capture(&self) -> bool {
        self.house_rule.is_some() && !self.has_distinct_men()
    }

    #[inline(never)]
    fn is_lifted(&self, position: &Position, side: Side) -> bool {
        self.armies_of(side).all(|army| position.planes.men(army.index()).is_empty())
    }

    #[inline]
    fn check_army_sizes(&self, setup: &Setup) -> Result<(), SetupError> {
        let most = self.options.men as usize;
        for army in self.armies() {
            let side = self.seat(army).turn.side();
            // Men are lifted only while two other sides play on, unless a house rule has captured them.
            let is_lifted = (self.sides().len() > 2 || self.may_capture())
                && self.armies_of(side).all(|ally| setup.men(ally).is_empty());
            let least = if is_lifted { 0 } else { self.family.fewest_men() };
            match setup.men(army).len() {
                men if men > most => return Err(SetupError::TooManyMen { army, most }),
                men if men < least => return Err(SetupError::TooFewMen { army, least }),
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn read_finished(&self, setup: &Setup, position: &Position) -> Result<Order, SetupError> {
        let mut order = Order::default();
        for &army in setup.finished() {
            let seat = self.seats().get(army.index()).ok_or(SetupError::NoSuchArmy(army))?;
            // Other armies' men may have left a goal that was full.
            let was_full =
                self.options.finish == Finish::Full && setup.men(army).iter().any(|&man| seat.goal.contains(man));
            if order.contains(army.index()) {
                return refuse(format!("army {army} is named twice as finished"));
            }
            if !was_full && !self.family.shows_finished(self, position, army) {
                return refuse(format!("army {army} is named as finished, but its men are not in its goal"));
            }
            order.push(army.index());
        }
        Ok(order.iter().chain(self.shown_finished(position)).collect())
    }

    #[inline]
    fn read_withdrawn(&self, setup: &Setup, position: &Position) -> Result<Order, SetupError> {
        let mut order = Order::default();
        for &side in setup.withdrawn() {
            if side.index() >= self.sides().len() {
                return Err(SetupError::NoSuchSide(side));
            }
            if order.contains(side.index()) {
                return refuse(format!("side {side} is named twice as withdrawn"));
            }
            if self.armies_of(side).all(|army| position.finished.contains(army.index())) {
                return refuse(format!("side {side} has finished, so it cannot have withdrawn"));
            }
            order.push(side.index());
        }
        Ok(order.iter().chain(self.shown_withdrawn(position)).collect())
    }

    /// A withdrawn side's men are lifted, unless its withdrawal was the last and ended the game.
    #[inline]
    fn check_withdrawals(&self, setup: &Setup, position: &Position) -> Result<(), SetupError> {
        let withdrawn = position.withdrawn.iter().count();
        if withdrawn == self.sides().len() {
            return refuse("every side has withdrawn, but the last one left cannot".into());
        }
        for (place, side) in position.withdrawn.iter().map(|index| Side::new(index as u8)).enumerate() {
            let has_men = self.armies_of(side).any(|army| !setup.men(army).is_empty());
            if has_men && (place + 1 < withdrawn || self.decisive_reason(position).is_none()) {
                return refuse(format!("side {side} withdrew from a game that went on, so its men must be lifted"));
            }
            if !has_men && self.starts_with_men() && !self.may_capture() && place + 2 == self.sides().len() {
                return refuse(format!("side {side} ended the game by withdrawing, so its men must stay"));
            }
        }
        Ok(())
    }
}
