//! What holds in this crate's own games, beyond what the suite checks in any game.

use std::fmt::{Debug, Display};

use fastrand::Rng;
use jumprace::conformance::{Failure, Report, Suite};
use jumprace::options::GameName;
use jumprace::reference::Reference;
use jumprace::{Army, Cell, CellSet, Game, Move, Perspective, Position, Record, Setup, Side, Symmetry, Variant};
use proptest::strategy::Strategy;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::common::model::Model;
use crate::common::{game, on_each_backend, sorted};
use crate::coverage::Coverage;
use crate::move_sets::{self, Questions};
use crate::verdict::{Verdict, ensure, same};

/// Checks everything, against the reference and on every back end that this CPU has.
pub fn check_variants(
    suite: &Suite,
    coverage: &Coverage,
    rules: impl Strategy<Value = Variant>,
) -> Result<Report, Failure> {
    let further_check_of = |game: &Variant| {
        let relatives = Relatives::of(game);
        move |position: &Position, is_thorough| {
            if is_thorough {
                coverage.note(&relatives.game, position);
            }
            relatives.check(position, is_thorough)
        }
    };
    let report = suite.compare_and(rules, |game| Reference::new(game.options()), further_check_of)?;
    assert!(!report.to_string().contains("as its default"), "a method was not compared: {report}");
    Ok(report)
}

/// One set of rules, in all the forms that must agree.
struct Relatives {
    game: Variant,
    reference: Reference,
    backends: Vec<Variant>,
    symmetries: Vec<Symmetry>,
    /// Under either Chinese Checkers, the same rules with short hops and with long ones.
    short_and_long: Option<[Variant; 2]>,
}

impl Relatives {
    fn of(rules: &Variant) -> Self {
        let (name, both) = (rules.options().name(), [GameName::ChineseCheckers, GameName::SuperChineseCheckers]);
        let renamed = |other: GameName| game(&rules.to_string().replacen(&name.to_string(), &other.to_string(), 1));
        Self {
            game: rules.clone(),
            reference: Reference::new(rules.options()),
            backends: on_each_backend(rules),
            symmetries: rules.symmetries(),
            short_and_long: both.contains(&name).then(|| both.map(renamed)),
        }
    }

    fn check(&self, position: &Position, is_thorough: bool) -> Verdict {
        let game = &self.game;
        let (moves, mut rng) = (game.moves(position), Rng::with_seed(game.position_hash(position)));
        let few = rng.choose_multiple(moves.iter().copied(), 3);
        let gains = Vec::from_iter(moves.iter().map(|&mv| game.gain(position, mv)));
        move_sets::is_best_first(game.best_first(position), &moves, &gains)?;
        if !is_thorough {
            return self.backends_agree(position, &few, None);
        }
        let model = Model::new(game);
        same("the gains of the listed moves", &gains, &model.gains(&game.setup(position), &moves))?;
        self.backends_agree(position, &moves, Some(&Questions::new(&moves, gains, game.occupied(position), &mut rng)))?;
        self.short_hops_are_long_hops(position)?;
        self.stays_up_to_date(&model, position, &few)?;
        views(&model, position)?;
        for &symmetry in &self.symmetries {
            keeps_holes_and_sides(&model, symmetry)?;
            turns_the_game(game, position, symmetry, &few)?;
        }
        reads_back(game, position, &mut rng)
    }

    /// The game agrees with the reference, so a back end that agrees with the game does too.
    fn backends_agree(&self, position: &Position, followed: &[Move], questions: Option<&Questions>) -> Verdict {
        let game = &self.game;
        let (moves, outcome) = (game.moves(position), game.outcome(position));
        let best_first = Vec::from_iter(game.best_first(position));
        for other in &self.backends {
            let agrees = || {
                same("the moves, in their order", &other.moves(position), &moves)?;
                same("`best_first`", &Vec::from_iter(other.best_first(position)), &best_first)?;
                same("the count of moves", other.count_moves(position), moves.len())?;
                same("the outcome", other.outcome(position), outcome)?;
                for &mv in followed {
                    ensure!(other.play(position, mv) == Ok(game.play_unchecked(position, mv)), "{mv} plays otherwise");
                }
                match questions {
                    Some(questions) => questions.ask(other.move_set(position)),
                    None => move_sets::lists(&other.move_set(position), &moves),
                }
            };
            agrees().map_err(|fault| format!("on the back end {}, {fault}", other.backend()))?;
        }
        Ok(())
    }

    /// What a position keeps is right, here and after moves, withdrawals, a change of turn and symmetries.
    fn stays_up_to_date(&self, model: &Model, position: &Position, moves: &[Move]) -> Verdict {
        let game = &self.game;
        let after = |change: &dyn Debug, next: Position| {
            self.is_up_to_date(model, &next).map_err(|fault| format!("after {change:?}, {fault}"))
        };
        self.is_up_to_date(model, position)?;
        moves.iter().try_for_each(|mv| after(mv, game.play_unchecked(position, *mv)))?;
        game.sides().try_for_each(|side| game.withdraw(position, side).map_or(Ok(()), |next| after(&side, next)))?;
        if game.outcome(position).is_none() {
            game.armies()
                .try_for_each(|army| game.with_turn(position, army).map_or(Ok(()), |next| after(&army, next)))?;
        }
        self.symmetries.iter().try_for_each(|symmetry| after(symmetry, game.apply_symmetry(position, *symmetry)))
    }

    fn is_up_to_date(&self, model: &Model, position: &Position) -> Verdict {
        let Self { game, reference, .. } = self;
        let setup = game.setup(position);
        ensure!(
            game.parse_position(&setup.to_string()) == Ok(*position),
            "the text '{setup}' reads as another position"
        );
        let expected = reference.position(&setup).map_err(|error| format!("the model refuses '{setup}': {error}"))?;
        same("the turn", game.turn(position), reference.turn(&expected))?;
        same("the outcome", game.outcome(position), reference.outcome(&expected))?;
        game.armies().try_for_each(|army| {
            same(
                "an army and its distance",
                (army, game.distance(position, army)),
                (army, model.distance(&setup, army)),
            )
        })
    }

    fn short_hops_are_long_hops(&self, position: &Position) -> Verdict {
        let Some([short, long]) = &self.short_and_long else { return Ok(()) };
        let setup = self.game.setup(position);
        // With other hops a game may be stuck or not, and so differ on whether a finished army can be to move.
        let (Ok(with_short), Ok(with_long)) = (short.position(&setup), long.position(&setup)) else { return Ok(()) };
        let long_moves = long.moves(&with_long);
        match short.moves(&with_short).iter().find(|&&mv| mv != Move::PASS && !long_moves.contains(&mv)) {
            Some(mv) => Err(format!("{mv} is a move with short hops, but not with long ones")),
            None => Ok(()),
        }
    }
}

/// The rules, and a record of a few moves and a draw, read back from their text and through serde.
fn reads_back(game: &Variant, position: &Position, rng: &mut Rng) -> Verdict {
    same("the rules, read back from their text", game.to_string().parse().as_ref(), Ok(game))?;
    let mut record = Record::try_from_position(game.clone(), *position).map_err(|error| error.to_string())?;
    for _ in 0..4 {
        let Some(mv) = rng.choice(record.legal_moves()) else { break };
        record.play(mv).map_err(|error| error.to_string())?;
    }
    if record.outcome().is_none() {
        record.agree_draw().map_err(|error| error.to_string())?;
    }
    same("a record, read back from its text", record.to_string().parse().ok().as_ref(), Some(&record))?;
    is_stored_as_text(&record)?;
    is_stored_as_text(&game.setup(position))?;
    record.outcome().iter().try_for_each(is_stored_as_text)?;
    rng.choice(game.moves(position)).iter().try_for_each(is_stored_as_text)
}

fn is_stored_as_text<T: Serialize + DeserializeOwned + Display + Debug + PartialEq>(value: &T) -> Verdict {
    let stored = serde_json::to_value(value).map_err(|error| error.to_string())?;
    same("a value's serialized form, against its text", stored.as_str(), Some(&value.to_string()))?;
    same("a value, deserialized", serde_json::from_value(stored).ok().as_ref(), Some(value))
}

/// A symmetry of this crate's rules takes holes to holes, and each army's side to the side of its heir.
fn keeps_holes_and_sides(model: &Model, symmetry: Symmetry) -> Verdict {
    let holes = model.game.options().holes();
    same("the image of the holes", holes.iter().map(|cell| symmetry.transform().apply(cell)).collect(), holes)?;
    let side = |army: Army| Side::new(model.side(army) as u8);
    model.game.armies().try_for_each(|army| {
        same("the image of an army's side", symmetry.apply_to_side(side(army)), side(symmetry.apply_to_army(army)))
    })
}

/// One of the symmetries that this crate's rules say they have. The moves in `followed` are also played on both sides
/// of it.
fn turns_the_game(game: &Variant, position: &Position, symmetry: Symmetry, followed: &[Move]) -> Verdict {
    let image = game.apply_symmetry(position, symmetry);
    let (setup, mapped) = (game.setup(position), game.setup(&image));
    ensure!(game.position(&mapped) == Ok(image), "its image '{mapped}' is not a position");
    for army in game.armies() {
        let expected: CellSet = setup.men(army).iter().map(|&cell| symmetry.transform().apply(cell)).collect();
        same("the men of its image", mapped.men(symmetry.apply_to_army(army)).iter().copied().collect(), expected)?;
    }
    let turned = game.moves(position).into_iter().map(|mv| symmetry.apply_to_move(mv));
    same("the moves of its image", sorted(game.moves(&image)), sorted(turned))?;

    let (outcome, mapped_outcome) = (game.outcome(position), game.outcome(&image));
    for side in game.sides() {
        let found = mapped_outcome.map(|end| (end.reason(), end.places().of(symmetry.apply_to_side(side))));
        same("the outcome of its image", found, outcome.map(|end| (end.reason(), end.places().of(side))))?;
    }
    // Where armies change seats, the round goes up at another point.
    let round_aside = |position: Position| {
        let mut setup = game.setup(&position);
        setup.set_round(1);
        setup
    };
    for &mv in followed {
        let found = round_aside(game.play_unchecked(&image, symmetry.apply_to_move(mv)));
        let expected = round_aside(game.apply_symmetry(&game.play_unchecked(position, mv), symmetry));
        ensure!(found == expected, "the image of {mv} leads to '{found}', not to '{expected}'");
    }
    Ok(())
}

/// Viewpoints and observations show the reference's board, seats and goals.
fn views(model: &Model, position: &Position) -> Verdict {
    let game = model.game;
    same("the board's cells, holes included", game.board().cells(), model.board.cells)?;
    let setup = game.setup(position);
    let (mover, view) = (setup.turn().index(), game.viewpoint(setup.turn()));
    for cell in model.board.cells {
        same(
            "a cell and its image in the mover's viewpoint",
            (cell, view.apply(cell)),
            (cell, seen(model, mover, cell)),
        )?;
    }
    for (perspective, viewer) in [(Perspective::Fixed, 0), (Perspective::Mover, mover)] {
        let (planes, [count, span, _]) = (planes(model, &setup, viewer), game.observation_shape());
        same("the number of planes", count, planes.len())?;
        let mut found = vec![true; count * span * span];
        game.observation_into(position, perspective, &mut found);
        for (number, (found, cells)) in found.chunks(span * span).zip(planes).enumerate() {
            let mut expected = vec![false; span * span];
            for cell in cells.iter().map(|cell| seen(model, viewer, cell)) {
                expected[usize::from(cell.rank()) * span + usize::from(cell.file())] = true;
            }
            ensure!(found == expected, "plane {number} of the observation {perspective:?} does not show {cells}");
        }
    }
    Ok(())
}

/// Where a cell lies once the board is turned to bring `viewer` to the first army's seat. Conspirators has no seats.
fn seen(model: &Model, viewer: usize, cell: Cell) -> Cell {
    if model.is(GameName::Conspirators) {
        return cell;
    }
    let whole_turn = 2 * model.board.half_turn();
    model.board.turn_cell(cell, (whole_turn + model.armies[0].seat - model.armies[viewer].seat) % whole_turn)
}

/// The cells of each plane before the board is turned, with the armies from `viewer` on.
fn planes(model: &Model, setup: &Setup, viewer: usize) -> Vec<CellSet> {
    let mut order = Vec::from_iter(model.game.armies());
    order.rotate_left(viewer);
    let mut planes = Vec::new();
    for men in order.iter().map(|&army| setup.men(army)) {
        if model.is(GameName::Salta) {
            planes.extend(men.iter().map(|&man| CellSet::from([man])));
        } else {
            planes.push(men.iter().copied().collect());
        }
    }
    let board = model.board.cells;
    planes.extend(order.iter().map(|&army| if army == setup.turn() { board } else { CellSet::new() }));
    planes.push(model.armies[setup.turn().index()].goals.iter().flat_map(CellSet::iter).collect());
    planes.push(board - model.game.options().holes());
    planes
}
