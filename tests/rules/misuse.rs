//! Armies that a game does not have, positions of other rules, and any move given to the unchecked play.

use std::panic::{AssertUnwindSafe, catch_unwind};

use jumprace::{
    Army, Cell, Game, Move, MoveError, MoveList, Perspective, Position, Reason, SetupError, Side, Variant,
    WithdrawError,
};

use crate::common::samples::{Sample, samples};
use crate::common::{game, on_each_backend, position, rows};

#[test]
fn an_army_or_side_that_is_not_there_gets_an_empty_answer() {
    for Sample { game, positions } in samples() {
        let position = &positions[positions.len() / 2];
        for army in (game.armies().len() as u8..=u8::MAX).map(Army::new) {
            let sets = [game.home(army), game.goal(army), game.men(position, army)];
            assert!(sets.iter().all(|set| set.is_empty()) && game.goal_distances(army).is_empty(), "{game} | {army}");
            let figures =
                [game.men_to_drop(position, army), game.men_in_goal(position, army), game.distance(position, army)];
            assert_eq!((figures, game.count_army_moves(position, army)), ([0; 3], 0), "{game} | {army}");
            assert!(!game.is_playing(position, army) && !game.has_finished(position, army), "{game} | {army}");
            assert!(game.turn_of(army).is_none() && game.targets(army).next().is_none(), "{game} | {army}");
            assert_eq!(game.with_turn(position, army), None, "{game} | {army}");
            assert_eq!(game.viewpoint(army), game.symmetries()[0].transform(), "{game} | {army}");
            let mut moves = MoveList::from_iter([Move::PASS]);
            game.army_moves_into(position, army, &mut moves);
            assert!(moves.is_empty(), "{game} | {army}");
        }
        for side in (game.sides().len() as u8..=u8::MAX).map(Side::new) {
            assert!(!game.has_withdrawn(position, side) && game.withdraw(position, side).is_err(), "{game} | {side}");
            assert_eq!(game.standings(position).of(side), None, "{game} | {side}");
        }
    }
}

/// Each is given the first's positions. They differ in the game, in the board, or only in one option.
const STRANGERS: [[&str; 2]; 6] = [
    ["halma", "ugolki"],
    ["ugolki", "pyramid"],
    ["ugolki", "ugolki,limit=1"],
    ["ugolki", "ugolki,players=1"],
    ["salta", "salta,duty=called"],
    ["conspirators", "salta"],
];

#[test]
fn calls_that_can_fail_refuse_a_position_of_other_rules() {
    for [maker, game] in STRANGERS.map(|pair| pair.map(game)) {
        let (position, mv) = (&maker.start(), maker.moves(&maker.start())[0]);
        let cells = [mv.from().or(mv.to()).unwrap(), mv.to().unwrap()];
        let errors = [
            game.check_move(position, mv).err(),
            game.play(position, mv).err(),
            game.path(position, mv).err(),
            game.check_path(position, &cells).err(),
            game.check_path(position, &[cells[0], cells[1], cells[0]]).err(),
            game.next_hops(position, &cells[..1]).err(),
        ];
        assert_eq!(errors, [Some(MoveError::OtherRules); 6], "{game}");
        assert_eq!(game.check_position(position), Err(SetupError::OtherRules), "{game}");
        assert_eq!(game.withdraw(position, Side::new(0)), Err(WithdrawError::OtherRules), "{game}");
        assert!(game.parse_move(position, &mv.to_string()).unwrap_err().to_string().contains("other rules"), "{game}");
    }
}

#[test]
fn other_calls_panic_with_the_reason() {
    const ARMY: Army = Army::new(0);
    let always: [fn(&Variant, &Position); 15] = [
        |game, position| _ = game.moves(position),
        |game, position| _ = game.count_moves(position),
        |game, position| _ = game.move_set(position),
        |game, position| _ = game.best_first(position),
        |game, position| _ = game.setup(position),
        |game, position| _ = game.standings(position),
        |game, position| _ = game.drawn_outcome(position, Reason::Agreement),
        |game, position| _ = game.men(position, ARMY),
        |game, position| _ = game.occupied(position),
        |game, position| _ = game.men_in_goal(position, ARMY),
        |game, position| _ = game.with_turn(position, ARMY),
        |game, position| _ = game.count_army_moves(position, ARMY),
        |game, position| _ = game.gain(position, Move::PASS),
        |game, position| _ = game.destinations(position, jumprace::cell!("a1")),
        |game, position| game.retrograde().unmoves_into(position, &mut Vec::new()),
    ];
    let in_a_debug_build: [fn(&Variant, &Position); 6] = [
        |game, position| _ = game.outcome(position),
        |game, position| _ = game.turn(position),
        |game, position| _ = game.round(position),
        |game, position| _ = game.distance(position, ARMY),
        |game, position| _ = game.position_hash(position),
        |game, position| _ = game.play_unchecked(position, Move::PASS),
    ];
    for [maker, game] in STRANGERS.map(|pair| pair.map(game)) {
        for (index, call) in always.iter().chain(in_a_debug_build.iter().filter(|_| cfg!(debug_assertions))).enumerate()
        {
            let panic = catch_unwind(AssertUnwindSafe(|| call(&game, &maker.start()))).expect_err("it answered");
            assert!(panic.downcast_ref::<String>().unwrap().contains("other rules"), "{game}: call {index}");
        }
    }
}

#[test]
fn equal_rules_share_their_positions() {
    let built = jumprace::Halma::builder().players(4).teams(2).build().unwrap();
    for read in on_each_backend(&game("Halma, teams=2, players=4, first=1")) {
        assert_eq!((read.check_position(&built.start()), read.start()), (Ok(()), built.start()));
    }
}

fn any_move(random: &mut fastrand::Rng) -> Move {
    let mut cell = || Cell::new(random.u8(..17), random.u8(..17)).unwrap();
    let (from, to) = (cell(), cell());
    [Move::PASS, Move::SALTA, Move::drop(to)].get(random.usize(..10)).copied().unwrap_or(Move::new(from, to))
}

/// Asks everything, and checks the little that holds even of nonsense.
fn ask_everything(game: &Variant, position: &Position, random: &mut fastrand::Rng) {
    let moves = game.moves(position);
    assert_eq!(moves.len(), game.count_moves(position), "{game}");
    let mv = random.choice(&moves[..]).copied().filter(|_| random.bool()).unwrap_or_else(|| any_move(random));
    let cells = Vec::from_iter([mv.from(), any_move(random).to(), mv.to()].into_iter().flatten());
    let (army, side) = (Army::new(random.u8(..8)), Side::new(random.u8(..8)));

    let setup = game.setup(position);
    assert_eq!(setup.to_string().parse(), Ok(setup.clone()), "{game}");
    _ = (game.position(&setup), game.outcome(position), game.turn(position), game.position_hash(position));
    _ = (game.play(position, mv), game.path(position, mv), game.gain(position, mv));
    _ = (game.check_path(position, &cells), game.next_hops(position, &cells), game.withdraw(position, side));
    _ = (game.standings(position), game.drawn_outcome(position, Reason::Agreement), game.occupied(position));
    _ = (game.men(position, army), game.men_in_goal(position, army), game.distance(position, army));
    _ = (game.men_to_drop(position, army), game.with_turn(position, army), game.count_army_moves(position, army));
    for &cell in &cells {
        _ = (game.destinations(position, cell), game.man_at(position, cell), game.next_hops(position, &[cell]));
    }
    let mut set = game.move_set(position);
    _ = set.best();
    set.retain_gaining();
    assert_eq!(game.best_first(position).count(), moves.len(), "{game}");
    game.army_moves_into(position, army, &mut MoveList::new());
    game.observation_into(position, Perspective::Mover, &mut vec![0_u8; game.observation_shape().iter().product()]);
}

#[test]
fn no_unchecked_move_leads_to_a_panic_or_a_hang() {
    let mut random = fastrand::Rng::with_seed(1);
    let tabled = rows(concat!(include_str!("../vectors/moves.txt"), include_str!("../more-rules/moves.txt")))
        .into_iter()
        .map(|[rules, text, _]| (rules, text));
    let starts = rows(concat!(include_str!("../vectors/rules.txt"), include_str!("../more-rules/rules.txt")))
        .into_iter()
        .map(|[rules, _]| (rules, "start"));
    let cases = Vec::from_iter(tabled.chain(starts).map(|(rules, text)| (game(rules), position(&game(rules), text))));
    for (own_rules, start) in cases.iter().cycle().take(3 * cases.len()) {
        let (mut position, backends) = (*start, on_each_backend(own_rules));
        for _ in 0..12 {
            let game = random.choice(&backends).unwrap();
            ask_everything(game, &position, &mut random);
            let legal = random.choice(&game.moves(&position)[..]).copied().filter(|_| random.bool());
            position = match random.u8(..8) {
                0 => game.withdraw(&position, Side::new(random.u8(..6))).unwrap_or(position),
                1 => game.apply_symmetry(&position, random.choice(own_rules.symmetries()).unwrap()),
                _ => game.play_unchecked(&position, legal.unwrap_or_else(|| any_move(&mut random))),
            };
        }
    }
}

#[test]
fn an_army_that_fills_the_board_is_listed() {
    for game in on_each_backend(&game("halma,players=1")) {
        let empty = game.board().cells() - game.occupied(&game.start());
        let crowded =
            empty.iter().skip(1).fold(game.start(), |position, cell| game.play_unchecked(&position, Move::drop(cell)));
        assert_eq!(game.occupied(&crowded).len(), 255);
        assert_eq!(game.moves(&crowded).len(), game.count_moves(&crowded));
    }
}
