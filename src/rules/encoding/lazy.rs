//! The tables of actions and planes, built when they are first needed.

#[cfg(not(any(feature = "std", target_has_atomic = "ptr")))]
use core::cell::OnceCell as Once;
#[cfg(feature = "std")]
use std::sync::OnceLock as Once;

use super::action_table::ActionTable;
use super::plane_table::PlaneTable;
use crate::state::Rulebook;

pub(in crate::rules) struct Encoding {
    pub actions: ActionTable,
    pub(super) planes: PlaneTable,
}

impl Encoding {
    #[inline]
    fn new(book: &Rulebook) -> Self {
        Self { actions: ActionTable::new(book), planes: PlaneTable::new(book) }
    }
}

#[cfg(any(feature = "std", not(target_has_atomic = "ptr")))]
pub(in crate::rules) struct LazyEncoding(Once<Encoding>);

#[cfg(any(feature = "std", not(target_has_atomic = "ptr")))]
impl LazyEncoding {
    pub fn new(_: &Rulebook) -> Self {
        Self(Once::new())
    }

    #[inline]
    pub fn get(&self, book: &Rulebook) -> &Encoding {
        self.0.get_or_init(|| Encoding::new(book))
    }
}

/// Here threads may share the rules, but `core` has no cell that they can fill. So the tables are built at once.
#[cfg(all(not(feature = "std"), target_has_atomic = "ptr"))]
pub(in crate::rules) struct LazyEncoding(Encoding);

#[cfg(all(not(feature = "std"), target_has_atomic = "ptr"))]
impl LazyEncoding {
    pub fn new(book: &Rulebook) -> Self {
        Self(Encoding::new(book))
    }

    #[inline]
    pub fn get(&self, _: &Rulebook) -> &Encoding {
        &self.0
    }
}
