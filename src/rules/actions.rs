//! Moves as dense numbers, for a policy's outputs. Stored indices rely on this numbering, so it may not change.

use alloc::vec::Vec;

use bitvec::order::BitOrder;
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;
use bitvec::vec::BitVec;

use super::Rules;
use super::kind::Kind;
use crate::board::{Cell, CellSet, Direction};
use crate::game::{Game, Move, MoveKind};
use crate::state::{Position, Table};

/// The directions by the index of the cells that they lead to.
const READING_ORDER: [Direction; 8] = {
    use Direction::*;
    [NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast]
};

/// # Action indices
///
/// Each move that the board has room for has a number below [`action_count`](Self::action_count), which is under
/// 23,000 on every board. The numbering is the same in every release. It depends on the game and on the options
/// `board`, `size` and `directions`, and on no others. Cells are taken in the order of
/// [`Board::index`](crate::Board::index):
///
/// 1. `pass` is 0.
/// 2. In Salta, `salta` is 1. In Conspirators, the drops follow, cell by cell.
/// 3. Then, for each origin: its steps, by destination; and then its chains, by destination. A chain can end on every
///    other cell that is an even number of files and of ranks away; Salta's jump only two cells along a diagonal.
impl<K: Kind> Rules<K> {
    /// How many action indices there are.
    ///
    /// ```
    /// assert_eq!(jumprace::Salta::default().action_count(), 292);
    /// ```
    pub fn action_count(&self) -> usize {
        self.engine.actions.count.into()
    }

    /// The index of a move, or `None` if the board has no room for it.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.action_index("e17-e16".parse()?), Some(1));
    /// assert_eq!(game.action_index("e17-e14".parse()?), None);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn action_index(&self, mv: Move) -> Option<u16> {
        self.engine.actions.index(self.table(), mv)
    }

    /// The move with this index, or `None` if there are not so many.
    ///
    /// ```
    /// let game = jumprace::ChineseCheckers::default();
    /// assert_eq!(game.action_move(1), Some("e17-e16".parse()?));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn action_move(&self, index: u16) -> Option<Move> {
        self.engine.actions.mv(self.table(), index)
    }

    /// A new mask of [`action_count`](Self::action_count) bits, set for the legal moves, on the board as it
    /// lies. For a turned one, see [`viewpoint`](Self::viewpoint).
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mask = game.action_mask(&game.start());
    /// let legal = mask.iter_ones().filter_map(|index| game.action_move(index as u16));
    /// assert_eq!(legal.count(), 40);
    /// ```
    pub fn action_mask(&self, position: &Position) -> BitVec {
        let mut mask = BitVec::repeat(false, self.action_count());
        self.action_mask_into(position, &mut mask);
        mask
    }

    /// Clears `mask`, then sets the bits of the legal moves.
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mut mask = game.action_mask(&game.start());
    /// game.action_mask_into(&game.parse_position("a1/h8 1")?, &mut mask);
    /// assert_eq!(mask.count_ones(), 3);
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `mask` is shorter than [`action_count`](Self::action_count).
    #[track_caller]
    pub fn action_mask_into<T: BitStore, O: BitOrder>(&self, position: &Position, mask: &mut BitSlice<T, O>) {
        let (bits, needed) = (mask.len(), self.action_count());
        assert!(bits >= needed, "the mask has {bits} bits, but the game has {needed} actions");
        mask.fill(false);
        let mut set = |mv| self.action_index(mv).into_iter().for_each(|index| mask.set(index.into(), true));
        // Man by man, since a list of very many moves would allocate. Moves without an origin come only in short lists.
        let mut has_origins = false;
        self.for_each_origin(position, |from, destinations| {
            has_origins = true;
            destinations.iter().for_each(|to| set(Move::new(from, to)));
        });
        if !has_origins || position.call.open_step().is_some() {
            self.moves(position).iter().copied().for_each(set);
        }
    }
}

pub(super) struct Actions {
    count: u16,
    /// The moves without an origin, which come first.
    specials: Vec<Move>,
    /// By a cell's index.
    origins: Vec<Origin>,
    /// The cells of each parity class, by index.
    classes: [Vec<Cell>; 4],
}

struct Origin {
    first_step: u16,
    first_chain: u16,
    /// Its place in its class.
    place: u16,
}

fn class(cell: Cell) -> usize {
    usize::from(cell.file() % 2 + cell.rank() % 2 * 2)
}

/// The cells `steps` away in a straight line, by index.
fn in_line(table: &Table, from: Cell, steps: u8) -> impl Iterator<Item = Cell> {
    let directions = READING_ORDER.into_iter().filter(|&direction| table.board.directions().contains(direction));
    directions.filter_map(move |direction| table.board.walk(from, direction, steps))
}

fn has_chains(table: &Table) -> bool {
    !table.play.is_salta()
}

impl Actions {
    pub fn new(table: &Table) -> Self {
        let cells = (0..).map_while(|index| table.board.cell(index));
        let drop_zone: CellSet = table.layout().unpack(table.drop_zone);
        let mut specials = alloc::vec![Move::PASS];
        specials.extend((!has_chains(table)).then_some(Move::SALTA));
        specials.extend(cells.clone().filter(|&cell| drop_zone.contains(cell)).map(Move::drop));

        let mut classes: [Vec<Cell>; 4] = Default::default();
        cells.clone().for_each(|cell| classes[class(cell)].push(cell));
        let (mut count, mut places) = (specials.len() as u16, [0; 4]);
        let origins = Vec::from_iter(cells.map(|cell| {
            let chains =
                if has_chains(table) { classes[class(cell)].len() - 1 } else { in_line(table, cell, 2).count() };
            let first_chain = count + in_line(table, cell, 1).count() as u16;
            let origin = Origin { first_step: count, first_chain, place: places[class(cell)] };
            count = first_chain + chains as u16;
            places[class(cell)] += 1;
            origin
        }));
        Self { count, specials, origins, classes }
    }

    fn index(&self, table: &Table, mv: Move) -> Option<u16> {
        let MoveKind::Travel { from, to } = mv.kind() else {
            return self.specials.iter().position(|&special| special == mv).map(|index| index as u16);
        };
        let (origin, end) = (&self.origins[table.board.index(from)?], &self.origins[table.board.index(to)?]);
        let place_in_line = |steps| in_line(table, from, steps).position(|cell| cell == to).map(|place| place as u16);
        if class(from) != class(to) {
            Some(origin.first_step + place_in_line(1)?)
        } else if has_chains(table) {
            (from != to).then(|| origin.first_chain + end.place - u16::from(end.place > origin.place))
        } else {
            Some(origin.first_chain + place_in_line(2)?)
        }
    }

    fn mv(&self, table: &Table, index: u16) -> Option<Move> {
        if let Some(&special) = self.specials.get(usize::from(index)) {
            return Some(special);
        }
        let cell_index = self.origins.partition_point(|origin| origin.first_step <= index).checked_sub(1)?;
        let (origin, from) = (&self.origins[cell_index], table.board.cell(cell_index)?);
        let to = match index.checked_sub(origin.first_chain).map(usize::from) {
            None => in_line(table, from, 1).nth(usize::from(index - origin.first_step))?,
            Some(chain) if has_chains(table) => {
                *self.classes[class(from)].get(chain + usize::from(chain >= origin.place.into()))?
            }
            Some(jump) => in_line(table, from, 2).nth(jump)?,
        };
        Some(Move::new(from, to))
    }
}
