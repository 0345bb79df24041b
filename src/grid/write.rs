//! From a setup to lines of symbols.

use alloc::string::String;
use core::iter::repeat_n;

use super::cell_order::CellOrder;
use super::symbols::{Meaning, Symbols};
use crate::{Army, Cell, Setup, SetupError};

#[inline]
pub(super) fn write(
    setup: &Setup,
    order: &CellOrder,
    symbols: &Symbols,
    separator: &str,
) -> Result<String, SetupError> {
    check(setup, order, symbols)?;
    let meaning = |cell: Cell| match setup.army_at(cell) {
        Some(army) if symbols.distinct == 0 => Meaning::Man(army, 0),
        Some(army) => Meaning::Man(army, setup.men(army).iter().take_while(|&&man| man != cell).count()),
        None if order.in_play.contains(cell) => Meaning::Empty,
        None => Meaning::OutOfPlay,
    };
    let [places, _] = order.forms();
    // Only a grid with spaces is lined up. Any other is for a program to read.
    let width = if separator == " " { symbols.width() } else { 0 };
    let longest = places.iter().fold(0, |longest, row| row.len().max(longest));
    let mut text = String::new();
    for row in &places {
        if order.is_star && width > 0 {
            text.extend(repeat_n(' ', (longest - row.len()) * (width + 1) / 2));
        }
        for (index, &cell) in row.iter().enumerate() {
            let symbol = symbols.of(meaning(cell));
            text += if index == 0 { "" } else { separator };
            text.extend(repeat_n(' ', width.saturating_sub(symbol.chars().count())));
            text += symbol;
        }
        text.push('\n');
    }
    Ok(text)
}

#[inline]
fn check(setup: &Setup, order: &CellOrder, symbols: &Symbols) -> Result<(), SetupError> {
    setup.check_basics(symbols.armies.into(), order.in_play)?;
    let all = symbols.distinct;
    match (0..symbols.armies).map(Army::new).find(|&army| all > 0 && setup.men(army).len() != all) {
        Some(army) if setup.men(army).len() > all => Err(SetupError::TooManyMen { army, most: all }),
        Some(army) => Err(SetupError::TooFewMen { army, least: all }),
        None => Ok(()),
    }
}
