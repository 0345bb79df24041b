//! What the baseline's generators have in common.

use alloc::string::String;
use alloc::vec::Vec;

/// A file and a rank, from 0.
pub type Xy = (i32, i32);

/// Each of 20 men can hop each of 39 others in at most 4 ways. A power of two, so a mask replaces the bounds check.
pub const CAPACITY: usize = 4096;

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
    pub from: C,
    pub to: C,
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

    fn is_won(p: &Self::Position) -> bool;

    /// Moves a man of `army`, and passes the turn. The reverse move takes it back.
    fn shift(&self, p: &mut Self::Position, army: usize, from: Self::Cell, to: Self::Cell);

    /// Which of an army's men stands on a cell, if they are distinct.
    fn number(_: &Self::Position, _army: usize, _: Self::Cell) -> usize {
        0
    }
}
