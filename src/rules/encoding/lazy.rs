//! The tables of actions and planes, built when they are first needed.

use alloc::boxed::Box;

use super::action_table::ActionTable;
use super::plane_table::PlaneTable;
use crate::state::Rulebook;

pub(in crate::rules) struct Encoding {
    pub actions: ActionTable,
    pub(super) planes: PlaneTable,
}

#[derive(Default)]
pub(in crate::rules) struct LazyEncoding(
    #[cfg(target_has_atomic = "ptr")] once_cell::race::OnceBox<Encoding>,
    #[cfg(not(target_has_atomic = "ptr"))] core::cell::OnceCell<Box<Encoding>>,
);

impl LazyEncoding {
    #[inline]
    pub fn get(&self, book: &Rulebook) -> &Encoding {
        self.0.get_or_init(|| Box::new(Encoding { actions: ActionTable::new(book), planes: PlaneTable::new(book) }))
    }
}
