//! A conformance suite for any [`Game`]: these seven, a game of your own, or your own engine for one of these.
//!
//! ```
//! use jumprace::conformance::Suite;
//! use jumprace::reference::Reference;
//! use jumprace::{Variant, strategy::Subject};
//! use proptest::strategy::Just;
//!
//! let my_engine: Variant = "ugolki".parse()?; // any `Game`
//! let model: Reference = "ugolki".parse()?;
//! let report = Suite::new().positions(200).compare(Just(Subject::new("ugolki", my_engine)), |_| model.clone())?;
//! assert_eq!(report.positions(), 200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Your crate needs its own dependency on `proptest` for `Just`: run `cargo add --dev proptest`. If all you have is a move
//! generator, use [`Suite::compare_moves`], which needs neither that nor a [`Game`].
//!
//! A run is decided by its seed. It follows games from the start and from [`placements`](crate::strategy::placements),
//! and stops at the first [`Failure`], from which it takes away the men and the options that do not matter.
//!
//! | run by | property |
//! |---|---|
//! | [`check`](Suite::check), and the two below | no move is listed twice, and the count equals the list |
//! | | `play` accepts exactly the listed moves, tried over all pairs of cells on and next to the board |
//! | | men are conserved: none is captured, and only a drop adds one |
//! | | a game has moves exactly when it has no outcome, and an outcome ranks every side |
//! | | setup, text, serde and hash agree after a round trip; the hash leaves out the round and tells moves apart |
//! | | a side withdraws at most once, only from a game in play, and never wins by it |
//! | | a symmetry of the rules turns the moves as it turns the men |
//! | | a record replays its game, ends by repetition when it should, and is restored by undo |
//! | [`compare`](Suite::compare), and the one below | game and model have the same start, turn, moves, position after each move, and outcome |
//! | | they agree on withdrawals, agreed draws, spelt paths, and which setups are positions |
//! | [`check_variants`](Suite::check_variants) | every back end that the CPU has gives the same moves in the same order |
//! | | on each of them a [`MoveSet`](crate::MoveSet) holds those moves with the reference's gains, however it is narrowed |
//! | | viewpoints and observations follow the seats and show the holes |
//! | | every move of Chinese Checkers is a move of Super Chinese Checkers |
//! | | rules and records read back from their text |

mod agreement;
mod edits;
mod failure;
mod history;
mod kept;
mod laws;
mod move_sets;
mod moves_only;
mod offers;
mod paths;
mod probe;
mod report;
mod run;
mod shrink;
mod symmetry;
mod variants;
mod views;

use proptest::strategy::Strategy;

pub use self::failure::Failure;
pub use self::moves_only::check_moves;
use self::offers::Offers;
use self::probe::Probe;
pub use self::report::Report;
use self::variants::Relatives;
use crate::game::{Game, Move, Setup};
use crate::rules::Variant;
use crate::strategy::Subject;

/// The settings of a run, and the ways to start one.
///
/// Most take a strategy for the rules: [`rules`](crate::strategy::rules), say, or `Just(subject)` for one game. A
/// panic in a position of the game is returned as a [`Failure`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Suite {
    seed: u64,
    positions: u64,
    thorough_every: u32,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

impl Suite {
    /// A run of 5,000 positions from seed 0, one in four of them checked thoroughly.
    pub const fn new() -> Self {
        Self { seed: 0, positions: 5000, thorough_every: 4 }
    }

    /// Sets the seed. The positions that it gives may change between releases.
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many positions are checked.
    pub const fn positions(self, positions: u64) -> Self {
        Self { positions, ..self }
    }

    /// Checks one position in so many thoroughly, and tries one in sixteen of those on all pairs of cells. In the rest
    /// only the moves, the outcome, and the position after three of the moves are checked. 0 counts as 1.
    pub const fn thorough_every(self, thorough_every: u32) -> Self {
        Self { thorough_every, ..self }
    }

    /// Checks the properties that every game has.
    ///
    /// # Errors
    ///
    /// The first property that fails.
    ///
    /// # Panics
    ///
    /// If the strategy gives no rules.
    pub fn check<G: Game + Clone>(&self, rules: impl Strategy<Value: Into<Subject<G>>>) -> Result<Report, Failure> {
        self.drive(
            rules,
            |subject| move |position, probe| laws::check(&subject, position, probe),
            |_| Ok(()),
            Offers::default(),
        )
    }

    /// Checks the properties that every game has, and that the game agrees with a model of its rules, such as a
    /// [`Reference`](crate::reference::Reference).
    ///
    /// The game may keep the defaults of [`withdraw`](Game::withdraw), [`check_path`](Game::check_path) and
    /// [`drawn_outcome`](Game::drawn_outcome). A method that answers as its default does throughout the run is not
    /// compared, and the report says so. After any other answer, all its answers are compared.
    ///
    /// # Errors
    ///
    /// The first property that fails.
    ///
    /// # Panics
    ///
    /// If the strategy gives no rules.
    pub fn compare<G: Game + Clone, M: Game>(
        &self,
        rules: impl Strategy<Value: Into<Subject<G>>>,
        model_of: impl Fn(&G) -> M,
    ) -> Result<Report, Failure> {
        let prepare = |subject: Subject<G>| {
            let model = model_of(subject.game());
            move |position: &G::Position, probe: &mut Probe| {
                laws::check(&subject, position, probe)?;
                agreement::check(&subject, &model, position, probe)
            }
        };
        self.drive(rules, prepare, |_| Ok(()), Offers::default())
    }

    /// Checks a move generator that is not a [`Game`]. `moves_of` gives the moves of a position, in any order.
    ///
    /// It is asked only about games that are not over, and may list nothing where the only move is a pass. An army may
    /// have fewer men than it starts with.
    ///
    /// ```
    /// use jumprace::conformance::Suite;
    /// use jumprace::{Game, Setup, Variant};
    ///
    /// // This generator forgets that a man may hop again.
    /// let single: Variant = "halma,hops=single".parse()?;
    /// let my_moves = |setup: &Setup| single.moves(&single.position(setup).unwrap());
    ///
    /// let failure = Suite::new().compare_moves(&"halma".parse()?, my_moves).unwrap_err();
    /// assert!(failure.message().contains("the path of"));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A position with as few men as possible in which the moves are wrong, or `moves_of` panics.
    pub fn compare_moves<I: IntoIterator<Item = Move>>(
        &self,
        game: &Variant,
        mut moves_of: impl FnMut(&Setup) -> I,
    ) -> Result<Report, Failure> {
        moves_only::run(self.seed, self.positions, game, &mut |setup| moves_of(setup).into_iter().collect())
    }

    /// Checks everything on this crate's own games, against the reference and on every back end. The report names the
    /// back ends that were checked, and those that this CPU lacks.
    ///
    /// # Errors
    ///
    /// The first property that fails.
    ///
    /// # Panics
    ///
    /// If the strategy gives no rules.
    pub fn check_variants(&self, rules: impl Strategy<Value = Variant>) -> Result<Report, Failure> {
        let prepare = |subject| {
            let relatives = Relatives::of(subject);
            move |position: &_, probe: &mut Probe| relatives.check(position, probe)
        };
        let mut report = self.drive(rules, prepare, laws::round_trip, Offers::all())?;
        report.notes.extend(variants::backend_notes());
        Ok(report)
    }
}
