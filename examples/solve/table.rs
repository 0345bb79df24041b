//! The value of every position, worked backwards from those where the game is over.

use indicatif::ProgressBar;
use jumprace::options::Stuck;
use jumprace::{Army, Game, MoveKind, MoveList, Position, Setup, SetupError, Side, Variant};

use crate::common::Result;
use crate::placements::{Placement, Placements};

/// Two gigabytes, and some hours.
const MOST_POSITIONS: u128 = 2_000_000_000;
const ARMIES: [Army; 2] = [Army::new(0), Army::new(1)];

#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    FirstWins,
    SecondWins,
    Draw,
    Illegal,
    /// Not known yet. What is left so at the end is endless play.
    Open,
}

impl Value {
    fn won_by(winner: Option<Side>) -> Self {
        winner.map_or(Self::Draw, |side| Self::WINS[side.index()])
    }

    const WINS: [Self; 2] = [Self::FirstWins, Self::SecondWins];
}

pub struct Table<'a> {
    game: &'a Variant,
    placements: Placements,
    /// A byte a position: for each placement in order, with the first army to move and then with the second.
    values: Vec<Value>,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a Variant) -> Result<Self> {
        let placements = Placements::new(game.board().cell_count(), game.options().men() as usize);
        let positions = placements.count().saturating_mul(2);
        if positions > MOST_POSITIONS {
            let about = if positions == u128::MAX { "over" } else { "about" };
            let advice = "choose a smaller `size`, or fewer men with `men`, `camp` or `home`";
            let size = format!("{about} {:.1e} positions, and the most is {MOST_POSITIONS:.0e}", positions as f64);
            return Err(format!("{game} is too large to solve: it has {size}; {advice}").into());
        }
        let mut values = Vec::new();
        values.try_reserve_exact(positions as usize).map_err(|_| format!("no memory for {positions} positions"))?;
        values.resize(positions as usize, Value::Open);
        Ok(Self { game, placements, values })
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// `None` if men are missing, as at the start of Conspirators.
    pub fn value_of(&self, position: &Position) -> Option<Value> {
        let (game, board) = (self.game, self.game.board());
        let mut placement: Placement =
            ARMIES.map(|army| game.men(position, army).iter().filter_map(|cell| board.index(cell)).collect());
        placement.iter_mut().for_each(|men| men.sort_unstable());
        let is_whole = placement.iter().all(|men| men.len() == game.options().men() as usize);
        is_whole.then(|| self.value(&placement, game.turn(position).army().index()))
    }

    /// Marks the ends, then sweeps the table until no more positions follow from those that are known.
    pub fn solve(&mut self, progress: &ProgressBar) -> Result {
        progress.set_prefix("ends");
        self.sweep(false, progress, |table, _, position| table.value_at_end(position))?;
        let mut moves = MoveList::new();
        for sweep in 1.. {
            progress.set_prefix(format!("sweep {sweep}"));
            // A sweep uses what it has found so far. The armies go opposite ways, so it pays to turn round.
            let found = self.sweep(sweep % 2 == 0, progress, |table, placement, position| {
                table.game.moves_into(position, &mut moves);
                table.value_by_moves(placement, position, &moves)
            })?;
            if found == 0 {
                break;
            }
        }
        self.values.iter_mut().filter(|value| **value == Value::Open).for_each(|value| *value = Value::Draw);
        Ok(())
    }

    /// Judges each open position once, and says how many that settled.
    fn sweep(
        &mut self,
        backwards: bool,
        progress: &ProgressBar,
        mut judge: impl FnMut(&Self, &Placement, &Position) -> Value,
    ) -> Result<usize, SetupError> {
        let mut found = 0;
        progress.reset();
        for done in 0..self.values.len() {
            let index = if backwards { self.values.len() - 1 - done } else { done };
            if self.values[index] == Value::Open {
                let placement = self.placements.placement(index / 2);
                self.values[index] = judge(self, &placement, &self.position(&placement, ARMIES[index % 2])?);
                found += usize::from(self.values[index] != Value::Open);
            }
            if done % (1 << 14) == 0 {
                progress.set_position(done as u64);
            }
        }
        Ok(found)
    }

    fn position(&self, placement: &Placement, turn: Army) -> Result<Position, SetupError> {
        let board = self.game.board();
        let mut setup = Setup::new(placement.iter().map(|men| men.iter().filter_map(|&index| board.cell(index))));
        setup.set_turn(turn);
        self.game.position(&setup)
    }

    fn value(&self, placement: &Placement, turn: usize) -> Value {
        self.values[2 * self.placements.number(placement) + turn]
    }

    fn value_at_end(&self, position: &Position) -> Value {
        if self.game.has_finished(position, self.game.turn(position).army()) {
            Value::Illegal
        } else {
            self.game.outcome(position).map_or(Value::Open, |outcome| Value::won_by(outcome.winner()))
        }
    }

    fn value_by_moves(&self, placement: &Placement, position: &Position, moves: &MoveList) -> Value {
        let (board, mover) = (self.game.board(), self.game.turn(position).army().index());
        let (win, loss) = (Value::WINS[mover], Value::WINS[1 - mover]);
        let (mut next, mut best) = (placement.clone(), None);
        for mv in moves {
            next[mover].clone_from(&placement[mover]);
            if let MoveKind::Travel { from, to } = mv.kind() {
                next[mover].retain(|&index| Some(index) != board.index(from));
                next[mover].extend(board.index(to));
                next[mover].sort_unstable();
            }
            match self.value(&next, 1 - mover) {
                value if value == win => return win,
                value if value == loss => best = best.or(Some(loss)),
                Value::Illegal => {}
                _ => best = Some(Value::Open),
            }
        }
        // If every move leads to an illegal position, the mover is stuck.
        best.unwrap_or_else(|| match self.game.options().stuck() {
            Stuck::End => Value::won_by(self.game.standings(position).leader()),
            _ => self.value(placement, 1 - mover),
        })
    }
}
