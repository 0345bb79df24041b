//! What an interface asks about a position.

use super::definition::Rules;
use super::kind::Kind;
use super::man::{Man, Symbol};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Places, Side};
use crate::rules::Position;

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
        let army = self.book.army_at(position, cell)?;
        let is_distinct = self.book.has_distinct_men();
        Some(Man {
            army,
            symbol: is_distinct.then(|| Symbol(position.numbered[army.index() % 2].number_on(cell) as u8)),
        })
    }

    /// Where an army's men stand.
    pub fn men(&self, position: &Position, army: Army) -> CellSet {
        self.seat(army).map_or(CellSet::new(), |_| self.book.layout.unpack(position.planes.men(army.index())))
    }

    /// The cells that hold a man of any army.
    pub fn occupied(&self, position: &Position) -> CellSet {
        self.book.layout.unpack(position.planes.occupied())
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
        position.verdict.is_none() && self.book.family.is_jump_due(position)
    }

    /// How many men an army has still to drop, in Conspirators.
    pub fn men_to_drop(&self, position: &Position, army: Army) -> u32 {
        let is_dropping = position.dropping.contains(army) && self.is_playing(position, army);
        if is_dropping { self.options().men.saturating_sub(position.planes.men(army.index()).len()) } else { 0 }
    }

    /// How many of an army's men stand in its goal. In Salta a man counts only on its own target. Under
    /// `goal=either-opponent`, only the home that holds more of the army's men counts.
    pub fn men_in_goal(&self, position: &Position, army: Army) -> u32 {
        self.seat(army).map_or(0, |_| self.book.family.men_in_goal(&self.book, position, army))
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
        self.book.distance(position, army)
    }

    /// Each side's place so far. Finished sides come first, withdrawn sides last, and the option `rank` places the
    /// others. Once the game is over, these are the places of its outcome.
    pub fn standings(&self, position: &Position) -> Places {
        self.book.outcome(position).map_or_else(|| self.book.standings(position), |outcome| *outcome.places())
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
        self.book.has_withdrawn(position, side)
    }
}
