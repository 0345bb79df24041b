//! Markers that tell the games' types apart, and traits that say which options each game's [`Builder`] has.
//!
//! They matter only in generic code: `fn draw<K: Kind>(game: &Rules<K>)` takes any of the seven games, or a
//! [`Variant`]. None of the traits can be implemented outside this crate.
//!
//! [`Builder`]: crate::Builder
//! [`Variant`]: crate::Variant

use core::fmt::{self, Debug};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::house::{Hooks, HouseRule};
use crate::options::GameName;

mod sealed {
    pub trait Sealed {
        /// The games that this kind may be.
        const GAMES: &[super::GameName];
        const HOUSE_RULE: Option<&'static super::Hooks> = None;
    }
}

/// One of the seven games, [`Any`] of them, or one that a house rule has [`Amended`].
pub trait Kind: sealed::Sealed + Copy + Debug + Eq + Hash + Send + Sync + 'static {}

/// A kind that stands for exactly one game.
pub trait Named: Kind {}

macro_rules! kinds {
    ($($kind:ident,)+) => {
        $(
            #[doc = concat!("Marks [`", stringify!($kind), "`](crate::", stringify!($kind), ").")]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum $kind {}

            impl Kind for $kind {}
            impl Named for $kind {}

            impl sealed::Sealed for $kind {
                const GAMES: &[GameName] = &[GameName::$kind];
            }
        )+
    };
}

kinds! {
    ChineseCheckers,
    SuperChineseCheckers,
    Halma,
    Ugolki,
    Pyramid,
    Salta,
    Conspirators,
}

/// The kind of [`Variant`](crate::Variant). Its builder has a method for every option, and `build` refuses the options
/// that do not fit the chosen game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Any {}

impl Kind for Any {}

impl sealed::Sealed for Any {
    const GAMES: &[GameName] = GameName::ALL;
}

/// The kind of a [`HouseGame`](crate::house::HouseGame). Set the game's options before you add the rule.
pub struct Amended<R>(PhantomData<fn() -> R>);

impl<R: HouseRule> Kind for Amended<R> {}

impl<R: HouseRule> sealed::Sealed for Amended<R> {
    const GAMES: &[GameName] = GameName::ALL;
    const HOUSE_RULE: Option<&'static Hooks> = Some(Hooks::of::<R>());
}

// Written out, since a derive would ask the same of the rule.
impl<R> Copy for Amended<R> {}
impl<R> Eq for Amended<R> {}

impl<R> Clone for Amended<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> PartialEq for Amended<R> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<R> Hash for Amended<R> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<R> Debug for Amended<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Amended")
    }
}

pub(crate) fn games<K: Kind>() -> &'static [GameName] {
    K::GAMES
}

pub(crate) fn house_rule<K: Kind>() -> Option<&'static Hooks> {
    K::HOUSE_RULE
}
