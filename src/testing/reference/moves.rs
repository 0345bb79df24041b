//! Steps, hops, chains and drops, and then Salta's moves: the duty to jump, the ban on blockades, and the call.

use alloc::vec;
use alloc::vec::Vec;

use super::board::Offset;
use super::state::{Position, Reference};
use crate::board::{Cell, CellSet};
use crate::game::Move;
use crate::options::{Corners, Duty, GameName, GoalLock, Hops, JumpOver, Pass, Shelters};

/// One man about to move, and the board as it sees it: its own starting cell counts as empty.
pub(super) struct Mover<'a> {
    rules: &'a Reference,
    army: usize,
    origin: Cell,
    /// The other men, and the holes.
    blocked: CellSet,
    /// The men that it may hop over.
    hurdles: CellSet,
}

impl<'a> Mover<'a> {
    pub fn new(rules: &'a Reference, position: &Position, army: usize, origin: Cell) -> Self {
        let mut occupied = position.occupied();
        occupied.remove(origin);
        let mut hurdles = occupied;
        if rules.options.jump_over() == JumpOver::Enemy {
            for friend in rules.armies_of(rules.side_of(army)) {
                hurdles -= position.men[friend];
            }
        }
        Self { rules, army, origin, blocked: occupied | rules.options.holes(), hurdles }
    }

    /// The next cell in a direction, if it is on the board, empty and no hole.
    fn next_empty(&self, cell: Cell, direction: Offset) -> Option<Cell> {
        self.rules.board.next(cell, direction).filter(|&next| !self.blocked.contains(next))
    }

    fn leaves_goal(&self, from: Cell, to: Cell) -> bool {
        let army = &self.rules.armies[self.army];
        army.in_goal(from) && !army.in_goal(to)
    }

    /// The empty cells next to the man.
    pub fn steps(&self) -> impl Iterator<Item = Cell> {
        let directions = &self.rules.armies[self.army].step_directions;
        directions.iter().filter_map(|&direction| self.next_empty(self.origin, direction))
    }

    /// Where one hop from `from` in a direction lands, if there is such a hop.
    pub fn hop(&self, from: Cell, direction: Offset) -> Option<Cell> {
        let Reference { options, board, armies, .. } = self.rules;
        // Any number of empty cells, if hops may be long...
        let (mut cell, mut gap) = (from, 0);
        if options.name() == GameName::SuperChineseCheckers || options.long_hops() {
            while let Some(next) = self.next_empty(cell, direction) {
                (cell, gap) = (next, gap + 1);
            }
        }
        // ...one man...
        cell = board.next(cell, direction).filter(|&man| self.hurdles.contains(man))?;
        // ...the same number of empty cells, and an empty landing cell.
        for _ in 0..gap + 1 {
            cell = self.next_empty(cell, direction)?;
        }
        let closed = options.corners() == Corners::Closed && armies[self.army].foreign_corners.contains(cell);
        let locked = options.goal_lock() == GoalLock::Hop && self.leaves_goal(from, cell);
        (!closed && !locked).then_some(cell)
    }

    /// Where one hop from `from` can land.
    pub fn hops(&self, from: Cell) -> impl Iterator<Item = Cell> {
        let directions = &self.rules.armies[self.army].hop_directions;
        directions.iter().filter_map(move |&direction| self.hop(from, direction))
    }

    /// Where a chain of one or more hops can land.
    fn chains(&self) -> CellSet {
        let (mut reached, mut unexplored) = (CellSet::new(), vec![self.origin]);
        while let Some(from) = unexplored.pop() {
            for landing in self.hops(from) {
                if reached.insert(landing) {
                    unexplored.push(landing);
                }
            }
        }
        reached
    }

    /// The cells on which a step or a chain of hops may end.
    pub fn destinations(&self) -> CellSet {
        let Reference { options, armies, .. } = self.rules;
        if options.shelters() == Shelters::Hold && armies[self.army].in_goal(self.origin) {
            return CellSet::new();
        }
        let mut reached = match options.hops() {
            Hops::Chain => self.chains(),
            Hops::Single => self.hops(self.origin).collect(),
            Hops::None => CellSet::new(),
        };
        reached.extend(self.steps());
        reached.iter().filter(|&to| self.may_end_on(to)).collect()
    }

    fn may_end_on(&self, to: Cell) -> bool {
        let (options, army) = (&self.rules.options, &self.rules.armies[self.army]);
        let in_foreign_corner = options.corners() != Corners::Open && army.foreign_corners.contains(to);
        let out_of_goal = options.goal_lock() != GoalLock::Off && self.leaves_goal(self.origin, to);
        let back_home = options.home_lock() && !army.home.contains(self.origin) && army.home.contains(to);
        to != self.origin && !in_foreign_corner && !out_of_goal && !back_home
    }
}

impl Reference {
    /// Whether a Conspirators army is short of its men.
    pub(super) fn is_dropping(&self, position: &Position, army: usize) -> bool {
        self.options.name() == GameName::Conspirators && position.men[army].len() < self.options.men() as usize
    }

    /// The legal moves in a game that is not over.
    pub(super) fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let army = position.turn;
        let mut moves = Vec::new();
        if self.is_salta() {
            moves = self.salta_moves(position);
        } else if self.is_dropping(position, army) {
            moves.extend((self.drop_zone - position.occupied()).iter().map(Move::drop));
        } else {
            for from in position.men[army] {
                for to in Mover::new(self, position, army, from).destinations() {
                    moves.push(Move::new(from, to));
                }
            }
        }
        if moves.is_empty() || self.options.pass() == Pass::Free {
            moves.push(Move::PASS);
        }
        if position.open_call.is_some() {
            moves.push(Move::SALTA);
        }
        moves
    }

    /// Whether an army could do more than pass, were it to move.
    pub(super) fn has_move(&self, position: &Position, army: usize) -> bool {
        if self.is_salta() {
            self.has_step_or_jump(position, army)
        } else if self.is_dropping(position, army) {
            !self.drop_zone.is_subset(&position.occupied())
        } else {
            position.men[army].iter().any(|man| !Mover::new(self, position, army, man).destinations().is_empty())
        }
    }
}

impl Reference {
    pub(super) fn is_salta(&self) -> bool {
        self.options.name() == GameName::Salta
    }

    /// A man steps in any diagonal direction.
    fn steps(&self, position: &Position, army: usize, from: Cell) -> Vec<(Cell, Cell)> {
        Mover::new(self, position, army, from).steps().map(|to| (from, to)).collect()
    }

    /// A man jumps only forward, only over an enemy, and once.
    fn jumps(&self, position: &Position, army: usize, from: Cell) -> Vec<(Cell, Cell)> {
        let forward = if army == 0 { 1 } else { -1 };
        let mover = Mover::new(self, position, army, from);
        [(-1, forward), (1, forward)].into_iter().filter_map(|way| mover.hop(from, way)).map(|to| (from, to)).collect()
    }

    pub(super) fn has_step_or_jump(&self, position: &Position, army: usize) -> bool {
        let can_move = |man| !self.steps(position, army, man).is_empty() || !self.jumps(position, army, man).is_empty();
        position.men[army].iter().any(can_move)
    }

    pub(super) fn jump_is_due(&self, position: &Position) -> bool {
        position.men[position.turn].iter().any(|man| !self.jumps(position, position.turn, man).is_empty())
    }

    /// The legal steps and jumps.
    pub(super) fn salta_moves(&self, position: &Position) -> Vec<Move> {
        let army = position.turn;
        let men = position.men[army];
        let mut steps: Vec<_> = men.iter().flat_map(|man| self.steps(position, army, man)).collect();
        let jumps: Vec<_> = men.iter().flat_map(|man| self.jumps(position, army, man)).collect();

        // A step that leaves the opponent no step or jump is forbidden, unless every move would.
        let blockades =
            |&(from, to): &(Cell, Cell)| !self.has_step_or_jump(&position.with_man_moved(army, from, to), 1 - army);
        if !steps.iter().chain(&jumps).all(blockades) {
            steps.retain(|step| !blockades(step));
        }

        if !jumps.is_empty() {
            if self.options.duty() == Duty::Called && !position.jump_owed {
                // A step that ended the game could not be called back.
                steps.retain(|&(from, to)| {
                    self.ending(&self.pass_turn(position.with_man_moved(army, from, to))).is_none()
                });
            } else {
                steps.clear();
            }
        }
        steps.into_iter().chain(jumps).map(|(from, to)| Move::new(from, to)).collect()
    }

    /// Whether the move is a step made while a jump was due.
    pub(super) fn misses_jump(&self, position: &Position, from: Cell, to: Cell) -> bool {
        self.is_salta() && from.rank().abs_diff(to.rank()) == 1 && self.jump_is_due(position)
    }

    /// The call restores the men, turn and round from before the step, and the offender must jump.
    pub(super) fn call_back(&self, position: &Position, (from, to): (Cell, Cell)) -> Position {
        let offender = (position.turn + 1) % 2;
        let mut restored = position.with_man_moved(offender, to, from);
        if position.turn == self.opener() {
            restored.round = position.round.saturating_sub(1);
        }
        Position { turn: offender, open_call: None, jump_owed: true, ..restored }
    }
}
