//! The tables of actions and planes, built when they are first needed.

use super::action_table::ActionTable;
use super::plane_table::PlaneTable;
use crate::rules::Rulebook;

pub(in crate::learn) struct Encoding {
    pub actions: ActionTable,
    pub(super) planes: PlaneTable,
}

impl Encoding {
    #[inline]
    pub fn of(book: &Rulebook) -> &Self {
        book.attached(|| Self { actions: ActionTable::new(book), planes: PlaneTable::new(book) })
    }
}
