//! [`Builder`]: a method for each row of the table of options.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::build::{build, request};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Side};
use crate::movegen::Processor;
use crate::options::error::RulesError;
use crate::options::*;
use crate::rules::kind::{self, Kind, Named};
use crate::rules::{Hooks, Pyramid, Rules, Ugolki, Variant};
use crate::variants::{self, pyramid, ugolki};

/// Sets a game's options one by one, and then builds its rules.
///
/// It has a method for each option, named like the option's key, with `_` for `-`. Only [`build`](Self::build) can fail:
/// it refuses an option that does not fit the game or its players. [The guide](crate::guide::options) gives each
/// option's values and default. For a form, use [`Settings`](crate::Settings), which makes the options fit.
///
/// ```
/// use jumprace::ChineseCheckers;
/// use jumprace::options::Corners;
///
/// let game = ChineseCheckers::builder().players(3).corners(Corners::Pass).build()?;
/// assert_eq!(game.to_string(), "chinese-checkers,players=3,corners=pass");
///
/// let error = ChineseCheckers::builder().players(3).reply(true).build().unwrap_err();
/// assert_eq!(error.option(), Some("reply"));
/// # Ok::<(), jumprace::RulesError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder<K: Kind> {
    request: Request,
    hooks: Option<&'static Hooks>,
    kind: PhantomData<K>,
}

impl<K: Named> Rules<K> {
    /// A builder that starts from the usual game.
    pub fn builder() -> Builder<K> {
        Builder::default()
    }
}

impl Variant {
    /// A builder that starts from the usual rules of a game chosen at run time.
    pub fn builder_for(name: GameName) -> Builder<kind::Any> {
        Builder::new(Request::new(variants::game(name).0))
    }
}

impl Ugolki {
    /// A builder that starts from the preset `ugolki-russian`. Each army has twelve men, which do not move diagonally
    /// and must leave home by round 40. The second player gets a last reply, and the game ends after round 80.
    pub fn russian() -> Builder<kind::Ugolki> {
        Builder::new(Request::from_preset(&ugolki::SHEET, &ugolki::RUSSIAN))
    }
}

impl Pyramid {
    /// A builder that starts from the preset `pyramid-draughts`. Men move diagonally forward, and hop only over
    /// enemies. An army that has no move passes.
    pub fn draughts() -> Builder<kind::Pyramid> {
        Builder::new(Request::from_preset(&pyramid::SHEET, &pyramid::DRAUGHTS))
    }
}

impl<K: Kind> Rules<K> {
    /// A builder that starts from these rules, so that you can change some options and keep the rest. It keeps a
    /// house rule, but not a back end that you chose with [`with_backend`](Self::with_backend).
    ///
    /// ```
    /// let game: jumprace::Variant = "halma,players=4".parse()?;
    /// assert_eq!(game.to_builder().limit(300).build()?.to_string(), "halma,players=4,limit=300,rank=progress");
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn to_builder(&self) -> Builder<K> {
        Builder { hooks: self.hooks, ..Builder::new(request(self.options())) }
    }
}

/// The usual game, for two players.
impl<K: Named> Default for Rules<K> {
    fn default() -> Self {
        Builder::default().build().expect("a game's defaults are valid")
    }
}

impl<K: Named> Default for Builder<K> {
    fn default() -> Self {
        Self::new(Request::new(variants::game(kind::games::<K>()[0]).0))
    }
}

impl<K: Kind> fmt::Debug for Builder<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Builder({})", self.request)
    }
}

impl<K: Kind> Builder<K> {
    fn new(request: Request) -> Self {
        Self { request, hooks: None, kind: PhantomData }
    }

    /// Gives an option its default again, whether you, a preset or the rules that you started from had set it.
    ///
    /// `option` is the option's key, such as `"play-on"`. If no option has that key,
    /// [`build`](Self::build) reports it.
    ///
    /// ```
    /// let game: jumprace::ChineseCheckers = "chinese-checkers,men=15,limit=90".parse()?;
    /// assert!(game.to_builder().players(6).build().is_err()); // six armies of 15 do not fit
    ///
    /// let game = game.to_builder().players(6).unset("men").build()?;
    /// assert_eq!(game.to_string(), "chinese-checkers,players=6,limit=90,rank=progress");
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn unset(mut self, option: &str) -> Self {
        self.request.unset(option);
        self
    }

    /// Checks the options together, and builds the rules on the fastest back end.
    ///
    /// # Errors
    ///
    /// If a value is out of range, an option does not fit the game or its seats, or two options clash.
    pub fn build(&self) -> Result<Rules<K>, RulesError> {
        build(&self.request, Processor::fastest(), self.hooks).map(Rules::cast)
    }
}

/// Makes the method for one row of the table of options.
macro_rules! setter {
    ($(#[$doc:meta])* $name:ident sets $key:ident: $type:ty) => {
        setter!($(#[$doc])* $name sets $key: $type, from($name: $type) = $name);
    };
    (
        $(#[$doc:meta])*
        $name:ident sets $key:ident: $type:ty, from($($argument:ident: $argument_type:ty),+) = $value:expr
    ) => {
        impl<K: Kind> Builder<K> {
            $(#[$doc])*
            pub fn $name(mut self, $($argument: $argument_type),+) -> Self {
                self.request.set(Key::$key, <$type>::into_value($value.into()));
                self
            }
        }
    };
}

for_each_setter!(setter);
