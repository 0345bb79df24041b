//! The markers that [`kind`](super::kind) shows.

use core::fmt::Debug;
use core::hash::Hash;

use super::rulebook::Hooks;
use crate::options::GameName;

pub(super) mod sealed {
    pub trait Sealed {
        /// The games that this kind may be.
        const GAMES: &[super::GameName];
        const HOUSE_RULE: Option<&'static super::Hooks> = None;
    }
}

/// One of the seven games, [`Any`] of them, or one that a house rule has [`Amended`](crate::kind::Amended).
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

/// Marks [`Variant`](crate::Variant).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Any {}

impl Kind for Any {}

impl sealed::Sealed for Any {
    const GAMES: &[GameName] = GameName::ALL;
}

pub(crate) fn games<K: Kind>() -> &'static [GameName] {
    K::GAMES
}

pub(crate) fn house_rule<K: Kind>() -> Option<&'static Hooks> {
    K::HOUSE_RULE
}
