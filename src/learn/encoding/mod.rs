//! Positions and moves as numbers, for a network.

// In the order in which their methods are shown in the docs.
mod observation;

mod actions;

mod legal_actions;

mod action_keys;
mod action_table;
mod lazy;
mod mask;
mod perspective;
mod plane_table;

pub(super) use action_table::ActionTable;
pub(super) use lazy::Encoding;
pub use perspective::Perspective;
