//! [`Rules`], and its name in each game.

use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::kinds::{self as kind, Kind};
use super::rulebook::{Hooks, Rulebook, Shared};
use crate::movegen::Backend;
use crate::options::Options;

/// The rules of one of the seven games, with its options. Use it through an alias: [`Halma`], [`Variant`] and so on.
///
/// You get rules from `default()`, from a [`Builder`](crate::Builder) or from text, and they print as text. Building
/// them takes some tens of microseconds, and in a release build at most 32 KiB of stack. A clone shares their tables.
///
/// To play, bring the trait [`Game`](crate::Game) into scope. The methods on this page answer the other questions that
/// an interface or an engine has. [The guide](crate::guide::engine) says which of them are for a search, and when
/// those allocate. The first call about [observations](#observations) or [action indices](#action-indices) builds the
/// tables for both.
///
/// A query about an army or a side that the game does not have gives an empty or neutral answer, and never panics. A
/// position of other rules gives an error where a method can return one, and otherwise a panic. The few methods that a
/// search calls at every node make that test only in a debug build.
///
/// ```
/// use jumprace::{Halma, Variant};
///
/// let typed = Halma::builder().players(4).teams(2).build()?;
/// let parsed: Variant = "Halma, teams = 2, players = 4".parse()?;
/// assert_eq!(typed, parsed);
/// assert_eq!(parsed.to_string(), "halma,players=4,teams=2");
/// # Ok::<(), jumprace::RulesError>(())
/// ```
#[derive(Clone)]
pub struct Rules<K: Kind> {
    // The methods are generic, and so compiled in the user's crate. They hand all work to these, which are not.
    pub(crate) book: Shared<Rulebook>,
    pub(crate) hooks: Option<&'static Hooks>,
    kind: PhantomData<K>,
}

/// Any of the seven games, chosen at run time. It is as fast as the named types.
pub type Variant = Rules<kind::Any>;

macro_rules! named {
    ($($(#[$doc:meta])* $name:ident,)+) => {$(
        $(#[$doc])*
        ///
        /// The guide has [the rules](crate::guide::games) and [the options](crate::guide::options). Play it with the
        /// methods of [`Game`](crate::Game). It also has all the methods of [`Rules`].
        ///
        /// ```
        #[doc = concat!("use jumprace::{", stringify!($name), ", Game};")]
        ///
        #[doc = concat!("let game = ", stringify!($name), "::builder().limit(200).build()?;")]
        /// let moves = game.moves(&game.start());
        /// assert!(game.play(&game.start(), moves[0]).is_ok());
        /// # Ok::<(), jumprace::RulesError>(())
        /// ```
        pub type $name = Rules<kind::$name>;

        impl From<$name> for Variant {
            fn from(game: $name) -> Self {
                game.cast()
            }
        }

        /// If the variant is another game, the error holds the variant, so you get it back.
        impl TryFrom<Variant> for $name {
            type Error = Variant;

            fn try_from(game: Variant) -> Result<Self, Variant> {
                let fits = kind::games::<kind::$name>().contains(&game.options().name());
                if fits { Ok(game.cast()) } else { Err(game) }
            }
        }
    )+};
}

named! {
    /// Chinese Checkers: one to six armies race across a star.
    ChineseCheckers,
    /// Super Chinese Checkers: Chinese Checkers with long hops.
    SuperChineseCheckers,
    /// Halma: one to four armies race from corner to corner of a 16 × 16 board.
    Halma,
    /// Ugolki: a race on a chessboard, in which men move as in Halma.
    Ugolki,
    /// Pyramid: like Ugolki, but each army starts as a pyramid of ten men.
    Pyramid,
    /// Salta: each of an army's fifteen men has its own target cell, and a player who can jump must jump.
    Salta,
    /// Conspirators: men are dropped in the middle of the board, and race to shelters at its edge. By default there are
    /// fewer shelters than men.
    Conspirators,
}

impl<K: Kind> Rules<K> {
    pub(crate) fn new(book: Shared<Rulebook>, hooks: Option<&'static Hooks>) -> Self {
        Self { book, hooks, kind: PhantomData }
    }

    pub(crate) fn cast<L: Kind>(self) -> Rules<L> {
        Rules { book: self.book, hooks: self.hooks, kind: PhantomData }
    }

    /// The game's name, and the value of every option.
    ///
    /// ```
    /// let game: jumprace::Variant = "ugolki-russian".parse()?;
    /// assert_eq!((game.options().men(), game.options().limit()), (12, Some(80)));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn options(&self) -> &Options {
        &self.book.options
    }

    /// The name of the game's [`HouseRule`](crate::house::HouseRule), if it has one.
    pub fn house_rule(&self) -> Option<&'static str> {
        self.hooks.map(|hooks| hooks.name)
    }

    /// The back end that generates the moves. It is ignored when you compare or print rules.
    pub fn backend(&self) -> Backend {
        self.book.processor.backend()
    }
}

impl<K: Kind, L: Kind> PartialEq<Rules<L>> for Rules<K> {
    fn eq(&self, other: &Rules<L>) -> bool {
        self.options() == other.options() && self.house_rule() == other.house_rule()
    }
}

impl<K: Kind> Eq for Rules<K> {}

impl<K: Kind> Hash for Rules<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.options().hash(state);
    }
}
