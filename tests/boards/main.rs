//! Cells and geometry, the values that all games share, diagrams, grids and tables.

#[path = "../common/mod.rs"]
mod common;

mod board_game;
mod cell_sets;
mod diagram;
mod geometry;
mod grids;
mod messages;
mod other_rules;
mod placements;
mod retrograde;
mod rewards;
mod values;
