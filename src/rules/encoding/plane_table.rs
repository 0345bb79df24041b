//! Where each cell lies in an observation. Trained networks rely on these planes, so they may not change.

use alloc::vec::Vec;

use super::perspective::viewpoint;
use crate::board::{CELLS, Cell};
use crate::game::Army;
use crate::state::{Position, Rulebook};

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
}

impl PlaneTable {
    #[inline]
    pub fn new(book: &Rulebook) -> Self {
        let (armies, span) = (book.seats().len(), usize::from(book.board.span()));
        let mut board = alloc::vec![false; span * span];
        let mut places = alloc::vec![[0; CELLS]; armies];
        for (army, places) in book.armies().zip(&mut places) {
            let view = viewpoint(book, army);
            for cell in book.board.cells() {
                let seen = view.apply(cell);
                let place = usize::from(seen.rank()) * span + usize::from(seen.file());
                (places[cell.code()], board[place]) = (place as u16, true);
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
        }
    }

    /// Fills `out`, which is exactly as long as an observation.
    pub fn write<T: Copy + From<bool>>(&self, book: &Rulebook, position: &Position, viewer: Army, out: &mut [T]) {
        let (armies, area, one) = (self.places.len(), self.board.len(), T::from(true));
        let (mover, places) = (book.seat(position.turn).turn.army(), &self.places[viewer]);
        let place = |cell: Cell| usize::from(places[cell.code()]);
        let seen = |army: Army| army.index() + if army < viewer { armies } else { 0 } - viewer.index();

        let (rest, board) = out.split_at_mut(out.len() - area);
        rest.fill(false.into());
        let (men, rest) = rest.split_at_mut(armies * self.planes_per_army * area);
        let (turns, goal) = rest.split_at_mut(armies * area);

        board.iter_mut().zip(&self.board).for_each(|(number, &is_cell)| *number = is_cell.into());
        turns[seen(mover) * area..][..area].copy_from_slice(board);
        self.holes.iter().for_each(|&cell| board[place(cell)] = false.into());
        self.goals[mover].iter().for_each(|&cell| goal[place(cell)] = one);
        for army in book.armies() {
            let planes = &mut men[seen(army) * self.planes_per_army * area..];
            if book.has_distinct_men() {
                let cells = position.numbered[army.index() % 2].cells();
                cells.enumerate().for_each(|(number, cell)| planes[number * area + place(cell)] = one);
            } else {
                book.layout.for_each(position.planes.men(army.index()), |cell| planes[place(cell)] = one);
            }
        }
    }
}
