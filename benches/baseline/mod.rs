//! Mailbox move generators for the seven two-player games: the speed baseline. They share no code with the crate.
//!
//! A byte a cell, a neighbour table, a list of men, visited stamps, a fixed queue; no allocation, no `unsafe`.
//!
//! Whether a cell is empty is hard to predict, so the inner loops do not branch on it. They write every candidate and
//! advance the length by 0 or 1.

pub mod conspirators;
mod layout;
pub mod long_hops;
pub mod race;
pub mod salta;
mod search;

use layout::Xy;

/// Each of 20 men can hop each of 39 others in at most 4 ways. A power of two, so a mask replaces the bounds check.
const CAPACITY: usize = 4096;

/// The number of a cell: a byte where the board allows it.
pub trait Cell: Copy + Default + Into<usize> + TryFrom<usize> + 'static {
    fn at(index: usize) -> Self {
        Self::try_from(index).ok().expect("the board's cells fit their type")
    }
}

impl Cell for u8 {}
impl Cell for u16 {}

#[derive(Clone, Copy, Default)]
#[repr(C, align(2))]
pub struct Move<C> {
    from: C,
    to: C,
}

pub type MoveList<C> = [Move<C>; CAPACITY];

pub fn move_list<C: Cell>() -> MoveList<C> {
    [Move::default(); CAPACITY]
}

pub trait Generator: 'static {
    type Cell: Cell;
    type Position: Clone + 'static;

    /// The file and rank of each cell, from 0, by its number.
    fn cells(&self) -> &[Xy];

    /// The position with these men, none of whom share a cell, and army 0 or 1 to move.
    fn position(&self, armies: &[Vec<Self::Cell>; 2], turn: u8) -> Result<Self::Position, String>;

    /// Writes the steps and hops of the army to move and returns how many there are; none if the game is over.
    fn list(&mut self, p: &Self::Position, moves: &mut MoveList<Self::Cell>) -> usize;

    /// Reads `a1,b1/h8,g8 1 7`. The round is ignored.
    fn parse(&self, text: &str) -> Result<Self::Position, String> {
        let mut fields = text.split_whitespace();
        let (Some((first, second)), Some(turn @ ("1" | "2"))) =
            (fields.next().and_then(|field| field.split_once('/')), fields.next())
        else {
            return Err(format!("not a position: `{text}`"));
        };
        let mut named = vec![false; self.cells().len()];
        let mut cell = |name: &str| {
            let xy = layout::read(name);
            let index = self.cells().iter().position(|&cell| Some(cell) == xy);
            let index = index.ok_or_else(|| format!("no cell `{name}`"))?;
            if std::mem::replace(&mut named[index], true) {
                return Err(format!("`{name}` is named twice"));
            }
            Ok(Self::Cell::at(index))
        };
        let mut army = |names: &str| names.split(',').map(&mut cell).collect::<Result<Vec<_>, _>>();
        self.position(&[army(first)?, army(second)?], (turn == "2") as u8)
    }

    /// The file and rank of each end of each move.
    fn ends(&mut self, p: &Self::Position) -> Vec<[Xy; 2]> {
        let mut moves = move_list();
        let len = self.list(p, &mut moves);
        moves[..len].iter().map(|mv| [mv.from, mv.to].map(|cell| self.cells()[cell.into()])).collect()
    }
}
