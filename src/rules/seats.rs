//! What is the same in every position: the board, who sits where, and where they are going.

use smallvec::SmallVec;

use super::definition::Rules;
use super::kind::Kind;
use super::man::Symbol;
use crate::board::{Board, Cell, CellSet};
use crate::game::{Army, Player, Side, Turn};
use crate::movegen::NUMBERED_MEN;
use crate::rules::Seat;

/// # The board and the seats
impl<K: Kind> Rules<K> {
    #[inline]
    pub(super) fn seat(&self, army: Army) -> Option<&Seat> {
        self.book.seats().get(army.index())
    }

    /// The board's geometry.
    pub fn board(&self) -> &Board {
        &self.book.board
    }

    /// The armies, in the order of play. That is clockwise, unless the option `seats` says otherwise.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::builder().armies(3).build()?;
    /// assert_eq!((game.armies().len(), game.sides().len()), (6, 2));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn armies(&self) -> impl ExactSizeIterator<Item = Army> + Clone + use<K> {
        self.book.armies()
    }

    /// The sides, in the order of an outcome's places. See [`armies`](Self::armies) for an example.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<K> {
        self.book.sides()
    }

    /// The players. A player moves one army, unless the option `armies` gives them more.
    pub fn players(&self) -> impl ExactSizeIterator<Item = Player> + Clone + use<K> {
        (0..self.options().players as u8).map(Player::new)
    }

    /// The side that a player plays for, which is what resigns or runs out of time.
    ///
    /// ```
    /// let game = jumprace::Halma::builder().players(4).teams(2).build()?;
    /// let sides = game.players().filter_map(|player| game.side_of_player(player));
    /// assert!(sides.map(|side| side.index()).eq([0, 1, 0, 1]));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn side_of_player(&self, player: Player) -> Option<Side> {
        self.book.seats().iter().map(|seat| seat.turn).find(|turn| turn.player() == player).map(Turn::side)
    }

    /// The armies of one side.
    pub fn armies_of(&self, side: Side) -> impl Iterator<Item = Army> + Clone + use<K> {
        self.book.armies_of(side)
    }

    /// The side that an army belongs to.
    pub fn side_of(&self, army: Army) -> Option<Side> {
        self.turn_of(army).map(Turn::side)
    }

    /// The player and the side that an army belongs to, as [`Game::turn`](crate::Game::turn) gives them on its turn.
    ///
    /// ```
    /// use jumprace::{Army, Halma, Player, Side};
    ///
    /// let game = Halma::builder().players(4).teams(2).build()?;
    /// let third = game.turn_of(Army::new(2)).unwrap();
    /// assert_eq!((third.player(), third.side()), (Player::new(2), Side::new(0)));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn turn_of(&self, army: Army) -> Option<Turn> {
        self.seat(army).map(|seat| seat.turn)
    }

    /// Where an army starts. Empty in Conspirators.
    ///
    /// ```
    /// use jumprace::{Army, Halma};
    ///
    /// let game = Halma::default();
    /// assert_eq!(game.home(Army::new(0)).len(), 19);
    /// assert_eq!(game.home(Army::new(0)), game.goal(Army::new(1)));
    /// ```
    pub fn home(&self, army: Army) -> CellSet {
        self.seat(army).map_or(CellSet::new(), |seat| seat.home)
    }

    /// Where an army is going: in Conspirators the shelters, and under `goal=either-opponent` both opponents' homes.
    pub fn goal(&self, army: Army) -> CellSet {
        self.seat(army).map_or(CellSet::new(), |seat| seat.goal)
    }

    /// The goals that an army may choose from. Usually there is only one, its [`goal`](Self::goal). Under
    /// `goal=either-opponent` there are two: the home of each opponent.
    ///
    /// ```
    /// use jumprace::{Army, Variant};
    ///
    /// let game: Variant = "chinese-checkers,players=3,goal=either-opponent".parse()?;
    /// assert!(game.goal_choices(Army::new(0)).eq([1, 2].map(|other| game.home(Army::new(other)))));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn goal_choices(&self, army: Army) -> impl Iterator<Item = CellSet> + Clone {
        self.seat(army).into_iter().flat_map(|seat| &seat.goals).map(|goal| goal.cells)
    }

    /// Where a man of an army could step from a cell if the board were empty. These are the cell's neighbours, except
    /// those that house rules such as `forward` and `goal-lock` forbid. Use them to compute distances under your house
    /// rules.
    ///
    /// ```
    /// use jumprace::{Army, Ugolki};
    ///
    /// let game = Ugolki::builder().forward(true).build()?;
    /// assert_eq!(format!("{:?}", game.allowed_steps(Army::new(0), "c3".parse()?)), "{d3, c4, d4}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn allowed_steps(&self, army: Army, from: Cell) -> CellSet {
        self.seat(army).map_or(CellSet::new(), |seat| seat.mover.steps_from(from))
    }

    /// In Salta, each of an army's men with its own target. Empty in the other games.
    ///
    /// ```
    /// let (symbol, target) = jumprace::Salta::default().targets(jumprace::Army::new(0)).next().unwrap();
    /// assert_eq!(format!("{symbol} goes to {target}"), "star 1 goes to b8");
    /// ```
    pub fn targets(&self, army: Army) -> impl Iterator<Item = (Symbol, Cell)> + Clone + use<K> {
        let targets = self.seat(army).map_or(&[][..], |_| self.book.family.own_targets(army));
        (0..).map(Symbol).zip(SmallVec::<[Cell; NUMBERED_MEN]>::from_slice(targets))
    }

    /// Conspirators' shelters. Empty in the other games.
    pub fn shelters(&self) -> CellSet {
        if self.book.sheet.has_shelters() { self.goal(Army::new(0)) } else { CellSet::new() }
    }

    /// Where Conspirators' men are dropped. Empty in the other games.
    pub fn drop_zone(&self) -> CellSet {
        self.book.family.drop_zone()
    }
}
