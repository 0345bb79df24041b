//! Setups one slip away from a valid one, to compare what two implementations accept.

use alloc::vec::Vec;

use fastrand::Rng;

use crate::board::{Cell, CellSet};
use crate::game::{Army, Setup, Side};
use crate::strategy::dice::{any_of, pick};

pub(super) fn edit(valid: &Setup, board: CellSet, rng: &mut Rng) -> Setup {
    let mut setup = valid.clone();
    let count = valid.army_count().min(u8::MAX.into()) as u8;
    let army = Army::new(rng.u8(..count));
    let men = valid.men(army);
    let man = any_of(rng, men.iter().copied().collect());
    let anywhere = if rng.bool() { any_of(rng, board) } else { Cell::new(rng.u8(..17), rng.u8(..17)) };
    let others = || men.iter().copied().filter(|&other| Some(other) != man);
    let some = |rng: &mut Rng| Vec::from_iter((0..rng.u8(..3)).map(|_| rng.u8(..=count)));
    match rng.u8(..12) {
        0 => setup.set_men(army, men.iter().copied().chain(anywhere)),
        1 => setup.set_men(army, others()),
        2 => setup.set_men(army, others().chain(anywhere)),
        3 => setup.set_men(army, men.iter().copied().rev()),
        4 => setup.set_men(army, None),
        5 if rng.bool() => setup.set_men(Army::new(count), anywhere),
        5 => setup = Setup::new(valid.armies().skip(1).map(|army| valid.men(army).to_vec())),
        6 | 7 => setup.set_turn(Army::new(rng.u8(..=count))),
        8 => setup.set_round(*pick(rng, &[0, 1, valid.round().wrapping_add(1), u32::MAX])),
        9 => setup.set_finished(some(rng).into_iter().map(Army::new)),
        10 => setup.set_withdrawn(some(rng).into_iter().map(Side::new)),
        _ if rng.bool() => setup.set_jump_owed(!valid.is_jump_owed()),
        _ => setup.set_open_call(man.and_then(|to| Some((to.offset(*pick(rng, &[-1, 1]), *pick(rng, &[-1, 1]))?, to)))),
    }
    setup
}
