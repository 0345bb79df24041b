#[cfg(not(target_has_atomic = "ptr"))]
use alloc::rc::Rc as Shared;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Shared;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::str::FromStr;

use super::encoding::LazyEncoding;
use super::house::{self, Hooks};
use super::kind::{self, Kind};
use crate::jump::{Backend, BackendError, Processor};
use crate::options::error::RulesError;
use crate::options::{GameName, Options, Request, Seating};
use crate::state::Rulebook;
use crate::text::serde_as_text;
use crate::variants;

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
/// A query about an army or a side that the game does not have gives an empty or neutral answer, and never panics.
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
    pub(super) book: Shared<Rulebook>,
    pub(super) encoding: Shared<LazyEncoding>,
    pub(super) hooks: Option<&'static Hooks>,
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

pub(super) fn build(
    request: &Request,
    processor: Processor,
    hooks: Option<&'static Hooks>,
) -> Result<Variant, RulesError> {
    let house_rule =
        hooks.map(|hooks| build(request, processor, None).map(|usual| hooks.amending(usual))).transpose()?;
    let seating = Seating::new(request)?;
    let family = variants::game(seating.options.name).1(&seating);
    let book = Shared::from(Rulebook::new(seating, family, house_rule, processor));
    Ok(Rules { encoding: Shared::default(), book, hooks, kind: PhantomData })
}

fn parse(text: &str, games: &[GameName], hooks: Option<&'static Hooks>) -> Result<Variant, RulesError> {
    let sheets = Vec::from_iter(games.iter().map(|&name| variants::game(name).0));
    Request::parse(&house::without_name(text, hooks)?, &sheets, |request| build(request, Processor::fastest(), hooks))
}

/// The request that some rules answer.
pub(super) fn request(options: &Options) -> Request {
    Request::from_options(variants::game(options.name).0, options)
}

impl<K: Kind> Rules<K> {
    pub(crate) fn cast<L: Kind>(self) -> Rules<L> {
        Rules { book: self.book, encoding: self.encoding, hooks: self.hooks, kind: PhantomData }
    }

    pub(super) fn rebuilt(&self, processor: Processor, hooks: Option<&'static Hooks>) -> Variant {
        build(&request(self.options()), processor, hooks).expect("these rules were valid")
    }

    /// Rules with other options, under the same house rule.
    #[inline]
    pub(crate) fn with_options(&self, options: &Options) -> Result<Variant, RulesError> {
        build(&request(options), Processor::fastest(), self.hooks)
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

    /// The back end that generates the moves. It is ignored when you compare or print rules.
    pub fn backend(&self) -> Backend {
        self.book.processor.backend()
    }

    /// The same rules on another back end.
    ///
    /// # Errors
    ///
    /// If it is not available.
    pub fn with_backend(&self, backend: Backend) -> Result<Self, BackendError> {
        Ok(self.rebuilt(Processor::new(backend)?, self.hooks).cast())
    }
}

impl<K: Kind> FromStr for Rules<K> {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        parse(text, kind::games::<K>(), kind::house_rule::<K>()).map(Rules::cast)
    }
}

impl<K: Kind> fmt::Display for Rules<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.house_rule() {
            Some(name) => house::write_name(f, self.options(), name),
            None => self.options().fmt(f),
        }
    }
}

impl<K: Kind> fmt::Debug for Rules<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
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

serde_as_text!("rules", Rules<K>, K: Kind);
