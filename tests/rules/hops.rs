//! Single hops, as the reference allows them.

use std::collections::BTreeSet;

use jumprace::reference::{Position, Reference};
use jumprace::{Cell, CellSet, Game, MoveError, Setup, Variant, options};

use crate::common::model::way;

/// The reference's hops in one position.
pub struct Hops {
    reference: Reference,
    position: Position,
    men: CellSet,
    has_chains: bool,
}

impl Hops {
    pub fn new(game: &Variant, setup: &Setup) -> Self {
        let reference = Reference::new(game.options());
        let men = game.armies().flat_map(|army| setup.men(army)).copied().collect();
        Self {
            position: reference.position(setup).unwrap(),
            reference,
            men,
            has_chains: game.options().hops() == options::Hops::Chain,
        }
    }

    /// Where one more hop takes the man that has come along `path`. Not for Salta.
    pub fn after(&self, path: &[Cell]) -> BTreeSet<Cell> {
        let from = path[path.len() - 1];
        let in_line =
            self.men.iter().map(|man| way(from, man)).filter(|&(x, y)| x == 0 || y == 0 || x.abs() == y.abs());
        let beyond_a_man = in_line.filter_map(|(x, y)| from.offset(2 * x, 2 * y));
        // The reference names the first hop that is illegal, and a hop on the spot always is.
        let is_hop = |&to: &Cell| {
            if !self.has_chains {
                return path.len() == 1 && self.reference.check_path(&self.position, &[from, to]).is_ok();
            }
            let refusal = self.reference.check_path(&self.position, &[path, &[to, to]].concat());
            refusal == Err(MoveError::IllegalHop { from: to, to })
        };
        beyond_a_man.filter(|&to| to != from).filter(is_hop).collect()
    }
}
