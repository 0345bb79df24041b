//! What an interface asks about the board, the seats and a position.

use core::fmt;

use super::Rules;
use super::kind::Kind;
use crate::board::{Board, Cell, CellSet};
use crate::game::{Army, Places, Side, Turn};
use crate::rules::{Play, Position, Seat};

/// A man on the board. See [`Rules::man_at`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Man {
    army: Army,
    symbol: Option<Symbol>,
}

impl Man {
    /// Its army.
    pub fn army(self) -> Army {
        self.army
    }

    /// In Salta, which of its army's men it is.
    pub fn symbol(self) -> Option<Symbol> {
        self.symbol
    }
}

/// What tells Salta's men apart: one to five stars, moons or suns. It prints as `moon 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u8);

/// The sign on one of Salta's men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Emblem {
    /// Starts on the back rank.
    Star,
    /// Starts on the second rank.
    Moon,
    /// Starts on the third rank.
    Sun,
}

impl Symbol {
    /// Star, moon or sun.
    pub fn emblem(self) -> Emblem {
        [Emblem::Star, Emblem::Moon, Emblem::Sun][self.index() / 5]
    }

    /// Its number, from 1 to 5.
    pub fn number(self) -> u8 {
        self.0 % 5 + 1
    }

    /// Its place among its army's men in a [`Setup`](crate::Setup), from 0 to 14.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", ["star", "moon", "sun"][self.emblem() as usize], self.number())
    }
}

/// # The board and the seats
impl<K: Kind> Rules<K> {
    #[inline]
    pub(super) fn seat(&self, army: Army) -> Option<&Seat> {
        self.table().seats().get(army.index())
    }

    /// The board's geometry.
    ///
    /// ```
    /// assert_eq!(jumprace::ChineseCheckers::default().board().cell_count(), 121);
    /// ```
    pub fn board(&self) -> &Board {
        &self.table().board
    }

    /// The armies, clockwise from the first.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::builder().armies(3).build()?;
    /// assert_eq!((game.armies().len(), game.sides().len()), (6, 2));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn armies(&self) -> impl ExactSizeIterator<Item = Army> + Clone + use<K> {
        self.table().armies()
    }

    /// The sides, in the order of an outcome's places. See [`armies`](Self::armies) for an example.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = Side> + Clone + use<K> {
        self.table().sides()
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
    ///
    /// ```
    /// use jumprace::{Army, ChineseCheckers};
    ///
    /// assert!(ChineseCheckers::default().goal(Army::new(0)).contains("e17".parse()?));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn goal(&self, army: Army) -> CellSet {
        self.seat(army).map_or(CellSet::new(), |seat| seat.goal)
    }

    /// In Salta, each of an army's men with its own target. Empty in the other games.
    ///
    /// ```
    /// let (symbol, target) = jumprace::Salta::default().targets(jumprace::Army::new(0)).next().unwrap();
    /// assert_eq!(format!("{symbol} goes to {target}"), "star 1 goes to b8");
    /// ```
    pub fn targets(&self, army: Army) -> impl Iterator<Item = (Symbol, Cell)> + Clone + use<K> {
        let seat = self.seat(army).filter(|_| matches!(self.table().play, Play::Salta(_)));
        (0..).map(Symbol).zip(seat.map(|seat| seat.own_targets.cells()).into_iter().flatten())
    }

    /// Conspirators' shelters. Empty in the other games.
    ///
    /// ```
    /// assert_eq!(jumprace::Conspirators::default().shelters().len(), 39);
    /// ```
    pub fn shelters(&self) -> CellSet {
        if self.table().has_drops() { self.goal(Army::new(0)) } else { CellSet::new() }
    }

    /// Where Conspirators' men are dropped. Empty in the other games.
    ///
    /// ```
    /// assert_eq!(jumprace::Conspirators::default().drop_zone().len(), 45);
    /// ```
    pub fn drop_zone(&self) -> CellSet {
        self.table().layout().unpack(self.table().drop_zone)
    }
}

/// # A position
impl<K: Kind> Rules<K> {
    /// What stands on a cell.
    ///
    /// ```
    /// use jumprace::{Army, Game, Salta};
    ///
    /// let game = Salta::default();
    /// let man = game.man_at(&game.start(), "f2".parse()?).unwrap();
    /// assert_eq!(man.army(), Army::new(0));
    /// assert_eq!(man.symbol().unwrap().to_string(), "moon 3");
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[inline]
    pub fn man_at(&self, position: &Position, cell: Cell) -> Option<Man> {
        let army = self.table().army_at(position, cell)?;
        let is_salta = matches!(self.table().play, Play::Salta(_));
        Some(Man { army, symbol: is_salta.then(|| Symbol(position.numbered[army.index() % 2].number_on(cell) as u8)) })
    }

    /// Where an army's men stand.
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma};
    ///
    /// let (game, army) = (Halma::default(), Army::new(1));
    /// assert_eq!(game.men(&game.start(), army), game.home(army));
    /// ```
    pub fn men(&self, position: &Position, army: Army) -> CellSet {
        self.seat(army).map_or(CellSet::new(), |_| self.table().layout().unpack(position.planes.men(army.index())))
    }

    /// Where any man stands.
    ///
    /// ```
    /// use jumprace::{Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// assert_eq!((game.board().cells() - game.occupied(&game.start())).len(), 32);
    /// ```
    pub fn occupied(&self, position: &Position) -> CellSet {
        self.table().layout().unpack(position.planes.occupied())
    }

    /// How many men an army has still to drop, in Conspirators.
    ///
    /// ```
    /// use jumprace::{Army, Conspirators, Game};
    ///
    /// let game = Conspirators::default();
    /// let position = game.play(&game.start(), "i9".parse()?)?;
    /// assert_eq!(game.men_to_drop(&position, Army::new(0)), 19);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn men_to_drop(&self, position: &Position, army: Army) -> u32 {
        let is_dropping = position.dropping.contains(army) && self.is_playing(position, army);
        if is_dropping { self.options().men.saturating_sub(position.planes.men(army.index()).len()) } else { 0 }
    }

    /// How many of an army's men stand in its goal: in Salta on their own targets, and under `goal=either-opponent` in
    /// the home that holds more.
    ///
    /// ```
    /// use jumprace::{Army, Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// assert_eq!(game.men_in_goal(&game.parse_position("c3,h8/g2 1")?, Army::new(0)), 1);
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    pub fn men_in_goal(&self, position: &Position, army: Army) -> u32 {
        self.seat(army).map_or(0, |_| self.table().men_in_goal(position, army))
    }

    /// The steps that an army's men have left to the nearest cells of its goal, as if the board were empty: in Salta
    /// to their own targets, and under `goal=either-opponent` to the nearer home.
    ///
    /// ```
    /// use jumprace::{Army, Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// assert_eq!(game.distance(&game.parse_position("c3,h8/g2 1")?, Army::new(0)), 2);
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    pub fn distance(&self, position: &Position, army: Army) -> u32 {
        self.seat(army).map_or(0, |_| self.table().distance(position, army))
    }

    /// The standings so far: finished sides first, withdrawn ones last, and the rest as the option `rank` says. Once
    /// the game is over they are its outcome's places.
    ///
    /// ```
    /// use jumprace::{Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// assert_eq!(*game.standings(&game.parse_position("c3,h8/g2 1")?), [1, 2]);
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    pub fn standings(&self, position: &Position) -> Places {
        self.engine.outcome(position).map_or_else(|| self.table().standings(position), |outcome| *outcome.places())
    }

    /// Whether an army still takes turns: it has not finished, and its side has not withdrawn. See
    /// [`has_withdrawn`](Self::has_withdrawn) for an example.
    pub fn is_playing(&self, position: &Position, army: Army) -> bool {
        self.seat(army).is_some() && !position.out.contains(army)
    }

    /// Whether an army has finished. It then stays finished.
    ///
    /// ```
    /// use jumprace::{Army, Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// assert!(game.has_finished(&game.parse_position("h8/g2 2")?, Army::new(0)));
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    pub fn has_finished(&self, position: &Position, army: Army) -> bool {
        position.finished.contains(army.index())
    }

    /// Whether a side has resigned or run out of time.
    ///
    /// ```
    /// use jumprace::{Army, ChineseCheckers, Game, Side};
    ///
    /// let game = ChineseCheckers::builder().players(3).build()?;
    /// let position = game.withdraw(&game.start(), Side::new(1))?;
    /// assert!(game.has_withdrawn(&position, Side::new(1)));
    /// assert!(!game.is_playing(&position, Army::new(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn has_withdrawn(&self, position: &Position, side: Side) -> bool {
        self.table().has_withdrawn(position, side)
    }
}
