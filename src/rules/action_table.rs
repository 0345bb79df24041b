//! Moves as dense numbers. Stored indices rely on this numbering, so it may not change.

use alloc::vec::Vec;

use crate::board::{Cell, Direction};
use crate::game::{Move, MoveKind};
use crate::state::Table;

/// The directions by the index of the cells that they lead to.
const READING_ORDER: [Direction; 8] = {
    use Direction::*;
    [NorthWest, North, NorthEast, West, East, SouthWest, South, SouthEast]
};

pub(super) struct Actions {
    pub count: u16,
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

/// The cells `steps` away in a straight line, by index.
fn in_line(table: &Table, from: Cell, steps: u8) -> impl Iterator<Item = Cell> {
    let directions = READING_ORDER.into_iter().filter(|&direction| table.board.directions().contains(direction));
    directions.filter_map(move |direction| table.board.walk(from, direction, steps))
}

impl Actions {
    pub fn new(table: &Table) -> Self {
        let cells = (0..).map_while(|index| table.board.cell(index));
        let mut specials = alloc::vec![Move::PASS];
        specials.extend(table.family.special_actions(&table.board));

        let mut classes: [Vec<Cell>; 4] = Default::default();
        cells.clone().for_each(|cell| classes[cell.class()].push(cell));
        let (mut count, mut places) = (specials.len() as u16, [0; 4]);
        let origins = Vec::from_iter(cells.map(|cell| {
            let chains = if table.sheet.has_chains() {
                classes[cell.class()].len() - 1
            } else {
                in_line(table, cell, 2).count()
            };
            let first_chain = count + in_line(table, cell, 1).count() as u16;
            let origin = Origin { first_step: count, first_chain, place: places[cell.class()] };
            count = first_chain + chains as u16;
            places[cell.class()] += 1;
            origin
        }));
        Self { count, specials, origins, classes }
    }

    pub fn index(&self, table: &Table, mv: Move) -> Option<u16> {
        let MoveKind::Travel { from, to } = mv.kind() else {
            return self.specials.iter().position(|&special| special == mv).map(|index| index as u16);
        };
        let (origin, end) = (&self.origins[table.board.index(from)?], &self.origins[table.board.index(to)?]);
        let place_in_line = |steps| in_line(table, from, steps).position(|cell| cell == to).map(|place| place as u16);
        if from.class() != to.class() {
            Some(origin.first_step + place_in_line(1)?)
        } else if table.sheet.has_chains() {
            (from != to).then(|| origin.first_chain + end.place - u16::from(end.place > origin.place))
        } else {
            Some(origin.first_chain + place_in_line(2)?)
        }
    }

    pub fn mv(&self, table: &Table, index: u16) -> Option<Move> {
        if let Some(&special) = self.specials.get(usize::from(index)) {
            return Some(special);
        }
        let cell_index = self.origins.partition_point(|origin| origin.first_step <= index).checked_sub(1)?;
        let (origin, from) = (&self.origins[cell_index], table.board.cell(cell_index)?);
        let to = match index.checked_sub(origin.first_chain).map(usize::from) {
            None => in_line(table, from, 1).nth(usize::from(index - origin.first_step))?,
            Some(chain) if table.sheet.has_chains() => {
                *self.classes[from.class()].get(chain + usize::from(chain >= origin.place.into()))?
            }
            Some(jump) => in_line(table, from, 2).nth(jump)?,
        };
        Some(Move::new(from, to))
    }
}
