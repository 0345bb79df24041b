//! The position hash: the exclusive or of a key for each fact about the position. Stored hashes rely on every number
//! here, so none may change.

use super::{Army, Setup};
use crate::board::{CELLS, Cell};

/// A kind of fact. Its number is part of each key.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Man = 1,
    Turn = 2,
    Finished = 3,
    Withdrawn = 4,
    OpenCall = 5,
    JumpOwed = 6,
    Tally = 7,
}

/// SplitMix64's output for a counter made of the fact and its two numbers.
#[inline]
pub(crate) const fn key(fact: Fact, first: usize, second: usize) -> u64 {
    let counter = (fact as u64) << 48 | (first as u64) << 24 | second as u64;
    let mut mixed = counter.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// The key of a man on a cell. Men that are all alike have `number` 0.
#[inline]
pub(crate) const fn man_key(army: Army, number: usize, cell: Cell) -> u64 {
    key(Fact::Man, army.index(), number * CELLS + cell.code())
}

/// The key of a sequence of armies or sides.
pub(crate) fn order_key(fact: Fact, indices: impl Iterator<Item = usize>) -> u64 {
    indices.enumerate().fold(0, |hash, (place, index)| hash ^ key(fact, place, index))
}

/// The key of what a call has left behind.
#[inline]
pub(crate) fn call_key(open_call: Option<(Cell, Cell)>, jump_owed: bool) -> u64 {
    let call = open_call.map_or(0, |(from, to)| key(Fact::OpenCall, from.code(), to.code()));
    if jump_owed { call ^ key(Fact::JumpOwed, 0, 0) } else { call }
}

/// The key of a house rule's counter. A position that counts nothing gets no key for it.
#[inline]
pub(crate) const fn tally_key(tally: u16) -> u64 {
    if tally == 0 { 0 } else { key(Fact::Tally, tally as usize, 0) }
}

/// The hash of any game's setup. It cannot know whether men are alike, so it counts their order.
pub(super) fn of_setup(setup: &Setup) -> u64 {
    let armies = setup.armies();
    let men = armies.flat_map(|army| setup.men(army).iter().enumerate().map(move |(n, &cell)| man_key(army, n, cell)));
    men.fold(key(Fact::Turn, setup.turn().index(), 0), |hash, man| hash ^ man)
        ^ order_key(Fact::Finished, setup.finished().iter().map(|army| army.index()))
        ^ order_key(Fact::Withdrawn, setup.withdrawn().iter().map(|side| side.index()))
        ^ call_key(setup.open_call(), setup.is_jump_owed())
        ^ tally_key(setup.tally())
}
