//! Turning or mirroring a position turns its moves likewise.

use alloc::format;
use alloc::vec::Vec;

use super::probe::{Verdict, ensure, same};
use crate::Symmetry;
use crate::board::{Cell, CellSet};
use crate::game::{Army, Game, Move, Side};
use crate::reference::Reference;
use crate::rules::Position;
use crate::rules::Variant;
use crate::testing::listing::{self, sorted};

fn moves_follow<G: Game>(game: &G, position: &G::Position, image: &G::Position, map: impl Fn(Move) -> Move) -> Verdict {
    let expected = Vec::from_iter(game.moves(position).iter().map(|&mv| map(mv)));
    listing::compare(&sorted(&game.moves(image)), &sorted(&expected), |_| None)
        .map_err(|fault| format!("the moves of its image '{}': {fault}", game.setup(image)))
}

/// A symmetry of any game, under which each army keeps its men.
pub(super) fn check_map<G: Game>(game: &G, position: &G::Position, map: fn(Cell) -> Cell) -> Verdict {
    let setup = game.setup(position);
    let mut mapped = setup.clone();
    setup.armies().for_each(|army| mapped.set_men(army, setup.men(army).iter().copied().map(map)));
    mapped.set_open_call(setup.open_call().map(|(from, to)| (map(from), map(to))));
    let image = game.position(&mapped).map_err(|error| format!("its image '{mapped}' is refused: {error}"))?;
    moves_follow(game, position, &image, |mv| mv.map(map))?;
    same("the outcome of its image", game.outcome(&image), game.outcome(position))
}

/// A symmetry of this crate's rules takes holes to holes, and each army's side to the side of its heir.
pub(super) fn keeps_holes_and_sides(model: &Reference, symmetry: Symmetry) -> Verdict {
    let holes = model.options().holes();
    same("the image of the holes", holes.iter().map(|cell| symmetry.transform().apply(cell)).collect(), holes)?;
    let side = |army: Army| Side::new(model.side_of(army.index()) as u8);
    (0..model.armies.len() as u8).map(Army::new).try_for_each(|army| {
        same("the image of an army's side", symmetry.apply_to_side(side(army)), side(symmetry.apply_to_army(army)))
    })
}

/// One of the symmetries that this crate's rules say they have. The moves in `followed` are also played on both sides
/// of it.
pub(super) fn check_variant(game: &Variant, position: &Position, symmetry: Symmetry, followed: &[Move]) -> Verdict {
    let image = game.apply_symmetry(position, symmetry);
    let (setup, mapped) = (game.setup(position), game.setup(&image));
    ensure!(game.position(&mapped) == Ok(image), "its image '{mapped}' is not a position");
    for army in setup.armies() {
        let expected: CellSet = setup.men(army).iter().map(|&cell| symmetry.transform().apply(cell)).collect();
        same("the men of its image", mapped.men(symmetry.apply_to_army(army)).iter().copied().collect(), expected)?;
    }
    moves_follow(game, position, &image, |mv| symmetry.apply_to_move(mv))?;

    let (outcome, mapped_outcome) = (game.outcome(position), game.outcome(&image));
    for side in game.sides() {
        let found = mapped_outcome.map(|end| (end.reason(), end.places().of(symmetry.apply_to_side(side))));
        same("the outcome of its image", found, outcome.map(|end| (end.reason(), end.places().of(side))))?;
    }
    // Where armies change seats, the round goes up at another point.
    let round_aside = |position: Position| game.setup(&position).in_round(1);
    for &mv in followed {
        let found = round_aside(game.play_unchecked(&image, symmetry.apply_to_move(mv)));
        let expected = round_aside(game.apply_symmetry(&game.play_unchecked(position, mv), symmetry));
        ensure!(found == expected, "the image of {mv} leads to '{found}', not to '{expected}'");
    }
    Ok(())
}
