//! From a setup to a position, and back.

use alloc::vec::Vec;

use super::state::{Order, Position, Reference};
use crate::board::Cell;
use crate::game::{Army, Game, Move, Setup, SetupError, Side};
use crate::options::{Duty, Finish, GameName};

fn require(holds: bool, fault: &'static str) -> Result<(), SetupError> {
    if holds { Ok(()) } else { Err(SetupError::Other(fault.into())) }
}

impl Reference {
    /// The armies that the board shows finished, in army order.
    fn shown_finished(&self, position: &Position) -> Order {
        (0..self.armies.len()).filter(|&army| self.looks_finished(position, army)).collect()
    }

    /// The sides that the board shows withdrawn, in side order. Conspirators with no men may be yet to drop them.
    fn shown_withdrawn(&self, position: &Position) -> Order {
        let lifted = |side| self.armies_of(side).all(|army| position.men[army].is_empty());
        // Of two sides neither is ever lifted: a withdrawal ends their game.
        let shows = self.sides() > 2 && self.options.name() != GameName::Conspirators;
        (0..self.sides()).filter(|&side| shows && lifted(side)).collect()
    }

    pub(super) fn write(&self, position: &Position) -> Setup {
        let men = |army: usize| -> Vec<Cell> {
            if self.is_salta() { position.in_order(army).collect() } else { position.men[army].iter().collect() }
        };
        let mut setup = Setup::new((0..self.armies.len()).map(men));
        setup.set_turn(Army::new(position.turn as u8));
        setup.set_round(position.round);
        if position.finished != self.shown_finished(position) {
            setup.set_finished(position.finished.iter().map(|army| Army::new(army as u8)));
        }
        if position.withdrawn != self.shown_withdrawn(position) {
            setup.set_withdrawn(position.withdrawn.iter().map(|side| Side::new(side as u8)));
        }
        setup.set_open_call(position.open_call);
        setup.set_jump_owed(position.jump_owed);
        setup
    }

    pub(super) fn read(&self, setup: &Setup) -> Result<Position, SetupError> {
        if setup.army_count() != self.armies.len() {
            return Err(SetupError::ArmyCount { expected: self.armies.len(), found: setup.army_count() });
        } else if setup.turn().index() >= self.armies.len() {
            return Err(SetupError::NoSuchArmy(setup.turn()));
        } else if setup.round() == 0 {
            return Err(SetupError::RoundZero);
        }
        require(setup.tally() == 0, "only a house rule keeps a tally")?;
        let mut position = Position::empty(self.mark, setup.turn().index(), setup.round());
        self.read_men(setup, &mut position)?;
        self.read_finished(setup, &mut position)?;
        self.read_withdrawn(setup, &mut position)?;
        self.read_call(setup, &mut position)?;
        if !self.army_is_playing(&position, position.turn) && self.ending(&position).is_none() {
            return Err(SetupError::NotPlaying(setup.turn()));
        }
        Ok(position)
    }

    fn read_men(&self, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        let full = self.options.men() as usize;
        for army in (0..self.armies.len() as u8).map(Army::new) {
            let men = setup.men(army);
            if men.len() > full {
                return Err(SetupError::TooManyMen { army, most: full });
            } else if men.len() < full && self.is_salta() {
                return Err(SetupError::TooFewMen { army, least: full });
            }
            let others = position.occupied();
            for (number, &cell) in men.iter().enumerate() {
                if !self.board.cells.contains(cell) {
                    return Err(SetupError::OffBoard(cell));
                } else if self.options.holes().contains(cell) {
                    return Err(SetupError::Hole(cell));
                } else if others.contains(cell) || !position.men[army.index()].insert(cell) {
                    return Err(SetupError::NamedTwice(cell));
                } else if self.is_salta() {
                    position.numbered[army.index()][number] = Some(cell);
                }
            }
        }
        Ok(())
    }

    fn read_finished(&self, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        let shown = self.shown_finished(position);
        for &named in setup.finished() {
            let army = named.index();
            let rules = self.armies.get(army).ok_or(SetupError::NoSuchArmy(named))?;
            require(!position.finished.contains(army), "an army finishes only once")?;
            // A finished army stands still, but the others' men may have left the goal that they helped to fill.
            let was_full = self.options.finish() == Finish::Full && !position.men[army].is_disjoint(&rules.goals[0]);
            require(shown.contains(army) || was_full, "an army that is named as finished cannot have finished")?;
            position.finished.add(army);
        }
        shown.iter().for_each(|army| position.finished.add(army));
        Ok(())
    }

    fn read_withdrawn(&self, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        for &side in setup.withdrawn() {
            if side.index() >= self.sides() {
                return Err(SetupError::NoSuchSide(side));
            }
            require(!position.withdrawn.contains(side.index()), "a side withdraws only once")?;
            require(!self.side_is_finished(position, side.index()), "a finished side cannot withdraw")?;
            position.withdrawn.add(side.index());
        }
        self.shown_withdrawn(position).iter().for_each(|side| position.withdrawn.add(side));

        let last = position.withdrawn.iter().last();
        for side in 0..self.sides() {
            let is_empty = |army: usize| position.men[army].is_empty();
            let lifted = position.withdrawn.contains(side) && self.armies_of(side).all(is_empty);
            for army in self.armies_of(side) {
                if is_empty(army) && !lifted && !self.is_dropping(position, army) {
                    return Err(SetupError::TooFewMen { army: Army::new(army as u8), least: 1 });
                }
            }
            // Only a withdrawal that ends the game leaves the men where they are.
            let (by_finish, by_withdrawal) = (self.ends_by_finish(position), self.ends_by_withdrawal(position));
            if position.withdrawn.contains(side) && !lifted {
                require(last == Some(side) && (by_finish || by_withdrawal), "a withdrawn side's men must be lifted")?;
            } else if last == Some(side) && by_withdrawal && !by_finish {
                let yet_to_drop = self.options.name() == GameName::Conspirators;
                require(yet_to_drop, "the side whose withdrawal ended the game must keep its men")?;
            }
        }
        require(position.withdrawn.iter().count() < self.sides(), "the last side cannot withdraw")
    }

    fn read_call(&self, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        (position.open_call, position.jump_owed) = (setup.open_call(), setup.is_jump_owed());
        if position.open_call.is_none() && !position.jump_owed {
            return Ok(());
        }
        require(self.is_salta() && self.options.duty() == Duty::Called, "calls are made only under `duty=called`")?;
        require(self.ending(position).is_none(), "nothing is left of a call once the game is over")?;
        let Some((from, to)) = position.open_call else {
            return require(self.jump_is_due(position), "a jump is owed, but there is none");
        };
        let stepped = position.men[1 - position.turn].contains(to) && !position.occupied().contains(from);
        let before = Position { jump_owed: false, ..self.call_back(position, (from, to)) };
        let possible = stepped && self.board.cells.contains(from) && before.round > 0;
        let follows = possible && self.play(&before, Move::new(from, to)) == Ok(*position);
        require(follows, "the step to be called cannot have been the last move, with a jump due")
    }
}
