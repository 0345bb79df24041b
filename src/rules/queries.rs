//! What an interface asks: about the board and the seats, about a position, and about one man's moves.

use super::definition::Rules;
use super::kinds::Kind;
use super::man::{Man, Symbol};
use super::position::Position;
use super::rulebook::Lineup;
use super::seat::Seat;
use crate::board::{Board, Cell, CellSet};
use crate::game::{Army, Move, MoveError, Path, Places, Player, Side, Turn};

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
    /// those that options such as `forward` and `goal-lock` forbid. Use them to compute distances under your options.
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
        let targets = self.seat(army).map_or(&[][..], |seat| &seat.targets);
        (0..).map(Symbol).zip(Lineup::from_slice(targets))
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
        self.book.assert_own(position);
        let army = position.army_at(cell).filter(|_| self.book.playable.contains(cell))?;
        let number = || self.book.family.men_in_order(&self.book, position, army).iter().position(|&man| man == cell);
        let symbol = self.book.has_distinct_men().then(number).flatten().map(|number| Symbol(number as u8));
        Some(Man { army, symbol })
    }

    /// Where an army's men stand.
    pub fn men(&self, position: &Position, army: Army) -> CellSet {
        self.book.assert_own(position);
        position.men(army)
    }

    /// The cells that hold a man of any army.
    pub fn occupied(&self, position: &Position) -> CellSet {
        self.book.assert_own(position);
        self.book.layout.unpack(self.book.planes(position).occupied())
    }

    /// In Salta, whether the army to move can jump, and so must jump. Under `duty=called` it may still step, but the
    /// opponent may then call `salta` to take the step back.
    ///
    /// ```
    /// use jumprace::{Game, Salta};
    ///
    /// let game = Salta::default();
    /// let mut position = game.start();
    /// for mv in ["e3-d4", "f8-e7", "d4-e5", "e7-f6"] {
    ///     assert!(!game.is_jump_due(&position));
    ///     position = game.play(&position, mv.parse()?)?;
    /// }
    /// assert!(game.is_jump_due(&position));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_jump_due(&self, position: &Position) -> bool {
        self.book.assert_own(position);
        !position.is_over() && self.book.family.is_jump_due(position)
    }

    /// How many men an army has still to drop, in Conspirators.
    pub fn men_to_drop(&self, position: &Position, army: Army) -> u32 {
        let is_dropping = self.is_playing(position, army) && position.dropping.contains(army);
        if is_dropping { self.options().men.saturating_sub(position.planes.men(army.index()).len()) } else { 0 }
    }

    /// How many of an army's men stand in its goal. In Salta a man counts only on its own target. Under
    /// `goal=either-opponent`, only the home that holds more of the army's men counts.
    pub fn men_in_goal(&self, position: &Position, army: Army) -> u32 {
        self.book.assert_own(position);
        self.seat(army).map_or(0, |_| self.book.men_in_goal(position, army))
    }

    /// How many steps an army's men still need, in total.
    ///
    /// Each man counts its [`Board::distance`](crate::Board::distance) to the nearest cell of the goal, or in Salta to
    /// its own target. Under `goal=either-opponent`, the goal is the home that gives the smaller total.
    ///
    /// ```
    /// use jumprace::{Army, Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// assert_eq!(game.distance(&game.parse_position("c3,h8/g2 1")?, Army::new(0)), 2);
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    #[inline]
    pub fn distance(&self, position: &Position, army: Army) -> u32 {
        self.book.debug_assert_own(position);
        position.distance(army).into()
    }

    /// Each side's place so far. Finished sides come first, withdrawn sides last, and the option `rank` or a house rule
    /// places the others. Once the game is over, these are the places of its outcome.
    pub fn standings(&self, position: &Position) -> Places {
        self.book.standings(position, self.options().rank)
    }

    /// Whether an army still takes turns: it has not finished, and its side has not withdrawn. See
    /// [`has_withdrawn`](Self::has_withdrawn) for an example.
    pub fn is_playing(&self, position: &Position, army: Army) -> bool {
        self.book.assert_own(position);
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
        self.book.assert_own(position);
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
        self.book.assert_own(position);
        self.book.has_withdrawn(position, side)
    }
}

/// What can happen next in a move that a user is entering hop by hop. See [`Rules::next_hops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NextHops {
    cells: CellSet,
    stop: Option<Move>,
}

impl NextHops {
    /// Where the man can go next, leaving out the cells that it has been on.
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// The move that the man makes if it stops here. `None` if it may not stop here.
    pub fn stop(&self) -> Option<Move> {
        self.stop
    }
}

/// # One man's moves
impl<K: Kind> Rules<K> {
    /// Where the man on `from` may go. Empty unless it is a man of the army to move.
    pub fn destinations(&self, position: &Position, from: Cell) -> CellSet {
        self.book.assert_own(position);
        self.book.destinations(position, from)
    }

    /// A path for a move, with the fewest hops, so that you can animate it. It includes the origin and the destination.
    /// A drop's path is its one cell. The path of `pass` or `salta` is empty.
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    pub fn path(&self, position: &Position, mv: Move) -> Result<Path, MoveError> {
        self.book.path(position, mv)
    }

    /// For entering a move hop by hop: where the man can go after the cells so far, and whether it may stop there.
    ///
    /// `path` begins with the man's origin. If it holds only the origin, the next cells include the man's steps as well
    /// as its hops. After a step there are no next cells. The [guide](crate::guide::interface) has an example.
    ///
    /// Under some options a chain may cross cells where the man may not stop. It can even reach a cell where it may
    /// neither stop nor go on. Then remove the last cell from the path.
    ///
    /// # Errors
    ///
    /// If the army to move may not move that man, or a step or hop of the path is not legal.
    pub fn next_hops(&self, position: &Position, path: &[Cell]) -> Result<NextHops, MoveError> {
        self.book.next_hops(position, path).map(|(cells, stop)| NextHops { cells, stop })
    }
}
