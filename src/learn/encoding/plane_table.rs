//! Where each cell lies in an observation. Trained networks rely on these planes, so they may not change.

use alloc::vec::Vec;

use super::mask::Mask;
use super::perspective::viewpoint;
use crate::board::{CELLS, Cell};
use crate::game::Army;
use crate::movegen::{Isa, Layout, dispatch};
use crate::rules::{Position, Rulebook};

pub(super) struct PlaneTable {
    pub shape: [usize; 3],
    planes_per_army: usize,
    /// A plane that is set on every cell of the board. No viewpoint changes it.
    board: Vec<bool>,
    holes: Vec<Cell>,
    /// By army.
    goals: Vec<Vec<Cell>>,
    /// By the army that looks, and then by a cell's code: the cell's place in a plane.
    places: Vec<[u16; CELLS]>,
    /// By the army that looks, for each 64 places: a bit for those that are cells, and their slots.
    slots: Vec<Vec<(u64, [u8; 64])>>,
}

impl PlaneTable {
    #[inline]
    pub fn new(book: &Rulebook) -> Self {
        let (armies, span) = (book.seats().len(), usize::from(book.board.span()));
        let mut board = alloc::vec![false; span * span];
        let mut places = alloc::vec![[0; CELLS]; armies];
        let mut slots = alloc::vec![alloc::vec![(0, [0; 64]); board.len().div_ceil(64)]; armies];
        for ((army, places), slots) in book.armies().zip(&mut places).zip(&mut slots) {
            let view = viewpoint(book, army);
            for cell in book.board.cells() {
                let seen = view.apply(cell);
                let place = usize::from(seen.rank()) * span + usize::from(seen.file());
                (places[cell.code()], board[place]) = (place as u16, true);
                let (cells, slots) = &mut slots[place / 64];
                (*cells, slots[place % 64]) = (*cells | 1 << (place % 64), book.layout.slot(cell).index() as u8);
            }
        }
        let planes_per_army = book.family.own_targets(Army::new(0)).len().max(1);
        Self {
            shape: [armies * (planes_per_army + 1) + 2, span, span],
            planes_per_army,
            board,
            holes: book.options.holes.iter().collect(),
            goals: book.seats().iter().map(|seat| seat.goal.iter().collect()).collect(),
            places,
            slots,
        }
    }

    /// Fills `out`, which is exactly as long as an observation.
    pub fn write<T: Copy + From<bool>>(&self, book: &Rulebook, position: &Position, viewer: Army, out: &mut [T]) {
        dispatch!(book.processor, isa => self.write_with(isa, book, position, viewer, out))
    }

    #[inline(always)]
    fn write_with<T: Copy + From<bool>>(
        &self,
        isa: impl Isa,
        book: &Rulebook,
        position: &Position,
        viewer: Army,
        out: &mut [T],
    ) {
        let (armies, area, one) = (self.places.len(), self.board.len(), T::from(true));
        let (mover, places) = (book.seat(position.turn).turn.army(), &self.places[viewer]);
        let place = |cell: Cell| usize::from(places[cell.code()]);
        let seen = |army: Army| army.index() + if army < viewer { armies } else { 0 } - viewer.index();

        let turns = armies * self.planes_per_army * area;
        let (turn, goal, board) = (turns + seen(mover) * area, turns + armies * area, turns + (armies + 1) * area);
        let is_gathered = isa.gathers() && book.layout != Layout::Wide;

        out[..board].fill(false.into());
        out[board..].iter_mut().zip(&self.board).for_each(|(number, &is_cell)| *number = is_cell.into());
        out.copy_within(board.., turn);
        self.holes.iter().for_each(|&cell| out[board + place(cell)] = false.into());
        self.goals[mover].iter().for_each(|&cell| out[goal + place(cell)] = one);
        for army in book.armies() {
            let (planes, men) =
                (&mut out[seen(army) * self.planes_per_army * area..], || position.planes.men(army.index()));
            if book.has_distinct_men() {
                let cells = position.numbered[army.index() % 2].cells();
                cells.enumerate().for_each(|(number, cell)| planes[number * area + place(cell)] = one);
            } else if !is_gathered {
                book.layout.each_at_least_once(men(), |cell| planes[place(cell)] = one);
            } else {
                let men = men();
                for (word, (cells, slots)) in self.slots[viewer].iter().enumerate() {
                    planes.set_word(isa, 64 * word, cells & isa.gather(men.0[0], slots).unwrap_or(0));
                }
            }
        }
    }
}
