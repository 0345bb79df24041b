//! Positions given to other rules, and any move given to the unchecked play: wrong answers, but no panic and no hang.

use jumprace::{Army, Cell, Game, Move, MoveList, Perspective, Position, Reason, Side, Variant};

use crate::common::{game, on_each_backend, position, rows};

fn any_move(random: &mut fastrand::Rng) -> Move {
    let mut cell = || Cell::new(random.u8(..17), random.u8(..17)).unwrap();
    let (from, to) = (cell(), cell());
    [Move::PASS, Move::SALTA, Move::drop(to)].get(random.usize(..10)).copied().unwrap_or(Move::new(from, to))
}

/// Asks everything, and checks the little that holds even of nonsense.
fn ask_everything(game: &Variant, position: &Position, random: &mut fastrand::Rng) {
    let mut moves = game.moves(position);
    assert_eq!(moves.len(), game.count_moves(position), "{game}");
    let mv = random.choice(&moves[..]).copied().filter(|_| random.bool()).unwrap_or_else(|| any_move(random));
    let cells = Vec::from_iter([mv.from(), any_move(random).to(), mv.to()].into_iter().flatten());
    let (army, side) = (Army::new(random.u8(..8)), Side::new(random.u8(..8)));

    let setup = game.setup(position);
    assert_eq!(setup.to_string().parse(), Ok(setup.clone()), "{game}");
    _ = (game.position(&setup), game.outcome(position), game.turn(position), game.position_hash(position));
    _ = (game.play(position, mv), game.path(position, mv), game.gain(position, mv), game.action_mask(position));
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
    game.for_each_origin(position, |_, _| {});
    game.gaining_moves_into(position, &mut moves);
    game.army_moves_into(position, army, &mut MoveList::new());
    game.observation_into(position, Perspective::Mover, &mut vec![0_u8; game.observation_shape().iter().product()]);
}

#[test]
fn nothing_panics_or_hangs() {
    let mut random = fastrand::Rng::with_seed(1);
    let tabled = rows(concat!(include_str!("../vectors/moves.txt"), include_str!("../more-rules/moves.txt")))
        .into_iter()
        .map(|[rules, text, _]| (rules, text));
    let starts = rows(concat!(include_str!("../vectors/rules.txt"), include_str!("../more-rules/rules.txt")))
        .into_iter()
        .map(|[rules, _]| (rules, "start"));
    let cases = Vec::from_iter(tabled.chain(starts).map(|(rules, text)| (game(rules), position(&game(rules), text))));
    for (own_rules, start) in cases.iter().cycle().take(3 * cases.len()) {
        let mut position = *start;
        for _ in 0..12 {
            let rules = if random.bool() { own_rules } else { &random.choice(&cases).unwrap().0 };
            let game = random.choice(on_each_backend(rules)).unwrap();
            ask_everything(&game, &position, &mut random);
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
