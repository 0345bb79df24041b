//! From rows of symbols to a setup.

use alloc::format;
use alloc::vec::Vec;

use super::cell_order::{CellOrder, Places};
use super::error::GridError;
use super::rows::{Row, rows};
use super::symbols::{Meaning, Symbols};
use crate::{Army, Cell, CellSet, Setup};

#[inline]
pub(super) fn read(bytes: &[u8], order: &CellOrder, symbols: &Symbols, separator: &str) -> Result<Setup, GridError> {
    let rows = rows(bytes, symbols, separator)?;
    let [written, other] = order.forms();
    let fit = |places: &Places| rows.iter().zip(places).filter(|(row, cells)| row.symbols.len() == cells.len()).count();
    let places = if fit(&other) > fit(&written) { other } else { written };
    check_shape(&rows, &places)?;

    // For each army, the cells that show each of its symbols.
    let mut men = alloc::vec![alloc::vec![CellSet::new(); symbols.distinct.max(1)]; symbols.armies.into()];
    for (row, cells) in rows.iter().zip(&places) {
        for (&(column, meaning), &cell) in row.symbols.iter().zip(cells) {
            let refuse = |why| Err(GridError::new(row.line, column, format!("`{}` {why}", symbols.of(meaning))));
            match (meaning, order.in_play.contains(cell)) {
                (Meaning::Empty, _) | (Meaning::OutOfPlay, false) => {}
                (Meaning::OutOfPlay, true) => {
                    return refuse(format!("marks a hole, but the rules have none on {cell}"));
                }
                (Meaning::Man(..), false) => return refuse(format!("is on {cell}, where no man can stand")),
                (Meaning::Man(army, number), true) => {
                    let found = &mut men[army.index()][number];
                    if let Some(first) = found.iter().next().filter(|_| symbols.distinct > 0) {
                        return refuse(format!("is on both {first} and {cell}"));
                    }
                    found.insert(cell);
                }
            }
        }
    }
    for (index, army) in (0..symbols.armies).zip(&men) {
        if let Some(number) = army.iter().take(symbols.distinct).position(CellSet::is_empty) {
            let man = symbols.of(Meaning::Man(Army::new(index), number));
            return Err(GridError::new(line_after(&rows), 1, format!("the grid has no `{man}`")));
        }
    }
    Ok(Setup::new(men.iter().map(|army| army.iter().flat_map(CellSet::iter).collect::<Vec<Cell>>())))
}

#[inline]
fn check_shape(rows: &[Row], places: &Places) -> Result<(), GridError> {
    for (row, cells) in rows.iter().zip(places) {
        let (found, wanted) = (row.symbols.len(), cells.len());
        if found != wanted {
            let column = row.symbols.get(wanted).map_or(row.end, |&(column, _)| column);
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("this row should have {wanted} symbol{plural}, but it has {found}");
            return Err(GridError::new(row.line, column, message));
        }
    }
    if rows.len() == places.len() {
        return Ok(());
    }
    let (line, column) = rows.get(places.len()).map_or((line_after(rows), 1), |row| (row.line, row.symbols[0].0));
    Err(GridError::new(line, column, format!("the grid should have {} rows, but it has {}", places.len(), rows.len())))
}

#[inline]
fn line_after(rows: &[Row]) -> usize {
    rows.last().map_or(1, |row| row.line + 1)
}
