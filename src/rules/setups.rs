//! From a [`Setup`] to a [`Position`] and back.

use alloc::format;

use super::position::{Call, Order, Position};
use super::rulebook::Rulebook;
use crate::game::{Army, Setup, SetupError, Side};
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
        if !position.finished.iter().eq(self.shown_finished(position, position.withdrawn)) {
            setup.set_finished(position.finished.iter().map(|index| Army::new(index as u8)));
        }
        if !position.withdrawn.iter().eq(self.shown_withdrawn(position)) {
            setup.set_withdrawn(position.withdrawn.iter().map(|index| Side::new(index as u8)));
        }
        setup.set_open_call(position.call.open_step());
        setup.set_jump_owed(position.call == Call::JumpOwed);
        setup.set_tally(position.tally);
        setup
    }

    #[inline]
    pub fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        setup.check_basics(self.seats().len(), self.playable).map_err(|error| match error {
            SetupError::OffBoard(cell) if self.board.contains(cell) => SetupError::Hole(cell),
            error => error,
        })?;
        if setup.tally() != 0 && self.house_rule.is_none() {
            return refuse("`tally` is only for rules with a house rule".into());
        }
        let mut position = Position { tally: setup.tally(), ..self.bare(setup.turn(), setup.round()) };
        self.armies().for_each(|army| self.family.put_men(self, &mut position, army, setup.men(army)));
        self.check_army_sizes(setup, &position)?;
        position.finished = self.read_finished(setup, &position)?;
        position.withdrawn = self.read_withdrawn(setup, &position)?;
        self.settle(&mut position);
        self.check_withdrawals(setup, &position)?;
        if position.out.contains(position.turn) && !position.is_over() {
            return Err(SetupError::NotPlaying(position.turn));
        }
        if setup.open_call().is_some() || setup.is_jump_owed() {
            self.family.read_call(self, setup, &mut position)?;
        }
        Ok(position)
    }

    /// An army whose men were lifted by a withdrawal has not finished by that, whatever a house rule says.
    fn shown_finished(&self, position: &Position, withdrawn: Order) -> impl Iterator<Item = usize> {
        let was_lifted =
            move |army| withdrawn.contains(self.seat(army).turn.side().index()) && position.men(army).is_empty();
        self.armies().filter(move |&army| self.shows_finished(position, army) && !was_lifted(army)).map(Army::index)
    }

    /// In Conspirators an empty army may just not have begun.
    fn shown_withdrawn(&self, position: &Position) -> impl Iterator<Item = usize> {
        let was_lifted = |army| position.men(army).is_empty() && !self.shows_finished(position, army);
        self.sides()
            .filter(move |&side| !self.sheet.has_shelters() && self.armies_of(side).all(was_lifted))
            .map(Side::index)
    }

    fn may_capture(&self) -> bool {
        self.house_rule.is_some() && !self.has_distinct_men()
    }

    #[inline]
    fn check_army_sizes(&self, setup: &Setup, position: &Position) -> Result<(), SetupError> {
        let most = self.options.men as usize;
        let least = if self.has_distinct_men() { most } else { usize::from(!self.sheet.has_shelters()) };
        for army in self.armies() {
            // Men are lifted only while two other sides play on, unless a house rule has captured them.
            let is_lifted = (self.sides().len() > 2 || self.may_capture())
                && self.armies_of(self.seat(army).turn.side()).all(|ally| setup.men(ally).is_empty());
            match setup.men(army).len() {
                men if men > most => return Err(SetupError::TooManyMen { army, most }),
                0 if is_lifted || self.may_capture() && self.shows_finished(position, army) => {}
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
            // The goal may have been full, or a house rule content, until other armies' men moved on.
            let was_full =
                self.options.finish == Finish::Full && setup.men(army).iter().any(|&man| seat.goal.contains(man));
            if order.contains(army.index()) {
                return refuse(format!("army {army} is named twice as finished"));
            }
            let has_own_test =
                self.house_rule.as_ref().is_some_and(|rule| rule.shows_finished(position, army).is_some());
            if !was_full && !has_own_test && !self.shows_finished(position, army) {
                return refuse(format!("army {army} is named as finished, but its men are not in its goal"));
            }
            order.push(army.index());
        }
        let withdrawn = setup.withdrawn().iter().map(|side| side.index()).filter(|&side| side < self.sides().len());
        Ok(order.iter().chain(self.shown_finished(position, withdrawn.collect())).collect())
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
            if has_men && (place + 1 < withdrawn || !self.is_decided_by_sides(position)) {
                return refuse(format!("side {side} withdrew from a game that went on, so its men must be lifted"));
            }
            if !has_men && !self.sheet.has_shelters() && !self.may_capture() && place + 2 == self.sides().len() {
                return refuse(format!("side {side} ended the game by withdrawing, so its men must stay"));
            }
        }
        Ok(())
    }
}
