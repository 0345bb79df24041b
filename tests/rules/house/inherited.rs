//! Under any house rule and any options, every way to ask about a position gives the same answer.

use jumprace::house::{HouseGame, HouseRule};
use jumprace::{Cell, CellSet, Diagram, Game, Move, Perspective, Position, Record, Side};

use super::rules::{Capture, Deadline, Havoc, HopOut, Knights, Lift, Margin, OnlyHops, StopInShelter, Swap, Usual};
use crate::common::game;

const RULES: [&str; 10] = [
    "chinese-checkers,size=2,limit=60",
    "chinese-checkers,size=2,players=4,teams=2,finish=full,limit=30",
    "super-chinese-checkers,size=2,players=3,goal=either-opponent,limit=40",
    "halma,size=6,men=3,players=4,limit=30,repetition=3",
    "ugolki,size=5,men=3,holes=c3,reply=true,stuck=pass,leave-home=20,limit=60",
    "ugolki,hops=single,pass=free,limit=15",
    "pyramid-draughts,limit=20",
    "salta,duty=called,limit=30",
    "conspirators,men=6,limit=30",
    "conspirators,men=3,players=3,shelters=free,limit=20",
];

/// Games that mostly head for the goal, in which a side now and then resigns.
fn games<R: HouseRule>() -> impl Iterator<Item = Record<HouseGame<R>>> {
    let mut random = fastrand::Rng::with_seed(1);
    RULES.into_iter().cycle().take(3 * RULES.len()).map(move |rules| {
        let game = game(rules).with_house_rule::<R>();
        let mut record = Record::new(game.clone());
        while record.outcome().is_none() && record.ply() < 150 {
            let (position, moves) = (*record.position(), record.legal_moves());
            let best = moves.iter().max_by_key(|&&mv| (game.gain(&position, mv), random.u8(..)));
            let mv = *if random.u8(..4) == 0 { random.choice(&moves[..]) } else { best }.unwrap();
            match random.u8(..200) {
                0 => record.resign(game.turn(&position).side()).unwrap(),
                1..100 if mv.from().is_some() => record.play_path(&game.path(&position, mv).unwrap()).unwrap(),
                _ => record.play(mv).unwrap(),
            };
        }
        record
    })
}

fn check_position<R: HouseRule>(game: &HouseGame<R>, position: &Position) {
    let (setup, moves) = (game.setup(position), game.moves(position));
    let case = format!("{game} | {setup}");
    let read = game.parse_position(&setup.to_string());
    assert_eq!(
        read.map(|read| (read, game.position_hash(&read))),
        Ok((*position, game.position_hash(position))),
        "{case}"
    );
    assert_eq!(
        (game.count_moves(position), game.outcome(position).is_some()),
        (moves.len(), moves.is_empty()),
        "{case}"
    );

    let mut set = game.move_set(position);
    let pairs = Vec::from_iter(moves.iter().map(|&mv| (mv, game.gain(position, mv))));
    assert_eq!(
        (Vec::from_iter(set.with_gains()), set.len(), set.nth(1)),
        (pairs.clone(), moves.len(), moves.get(1).copied()),
        "{case}"
    );
    assert_eq!(set.best().map(|best| best.1), pairs.iter().map(|pair| pair.1).max(), "{case}");
    let is_gaining = |&&(mv, gain): &&(Move, i32)| gain > 0 || mv.from().is_none() && mv.to().is_some();
    let expected = Vec::from_iter(pairs.iter().filter(is_gaining).map(|pair| pair.0));
    set.retain_gaining();
    assert_eq!(Vec::from_iter(&set), expected, "{case}");

    let (mut ordered, mut sorted) = (Vec::from_iter(game.best_first(position)), pairs.clone());
    assert!(ordered.is_sorted_by_key(|&(_, gain)| -gain), "{case}");
    ordered.sort_unstable();
    sorted.sort_unstable();
    assert_eq!(ordered, sorted, "{case}");

    let mut mask = vec![false; game.action_count()];
    game.legal_mask_into(position, Perspective::Fixed, &mut mask);
    let decoded = (0..).zip(mask).filter(|(_, is_legal)| *is_legal);
    let mut decoded =
        Vec::from_iter(decoded.filter_map(|(index, _)| game.decode_action(position, Perspective::Fixed, index)));
    let mut numbered = Vec::from_iter(
        moves.iter().copied().filter(|&mv| game.encode_action(position, Perspective::Fixed, mv).is_some()),
    );
    decoded.sort_unstable();
    numbered.sort_unstable();
    assert_eq!(decoded, numbered, "{case}");

    let ends =
        |from: Cell| moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect::<CellSet>();
    for from in game.men(position, game.turn(position).army()).iter().take(3) {
        assert_eq!(
            [game.destinations(position, from), game.move_set(position).destinations(from)],
            [ends(from); 2],
            "{case}"
        );
        for to in
            game.board().cells().iter().filter(|&to| ends(from).contains(to) || game.board().distance(from, to) < 3)
        {
            let (mv, path) = (Move::new(from, to), game.path(position, Move::new(from, to)));
            assert_eq!(path.is_ok(), moves.contains(&mv), "{case} | {mv}");
            let Ok(path) = path else { continue };
            assert_eq!(game.check_path(position, &path), Ok(mv), "{case} | {path}");
            assert_eq!(game.next_hops(position, &path).map(|next| next.stop()), Ok(Some(mv)), "{case} | {path}");
            for entered in 1..path.len() {
                assert!(
                    game.next_hops(position, &path[..entered]).unwrap().cells().contains(path[entered]),
                    "{case} | {path}"
                );
            }
        }
    }
}

fn check<R: HouseRule>() {
    for record in games::<R>() {
        record.positions().for_each(|position| check_position(record.game(), &position));
        assert_eq!(record.to_string().parse().as_ref(), Ok(&record));
        let saved = serde_json::to_string(&record).unwrap();
        assert_eq!(serde_json::from_str::<Record<HouseGame<R>>>(&saved).unwrap(), record);
        assert_eq!(serde_json::to_value(record.view()).unwrap()["rules"], record.game().to_string());
        roxmltree::Document::parse(&Diagram::animation(&record).svg()).unwrap();
    }
}

#[test]
fn under_rules_that_forbid() {
    check::<StopInShelter>();
    check::<HopOut>();
    check::<OnlyHops>();
}

#[test]
fn under_rules_that_add() {
    check::<Swap>();
    check::<Knights>();
}

#[test]
fn under_rules_that_change_the_men() {
    check::<Capture>();
    check::<Havoc>();
}

#[test]
fn under_rules_that_decide_the_ending() {
    check::<Lift>();
    check::<Deadline>();
    check::<Margin>();
}

#[test]
fn a_rule_that_changes_nothing_gives_the_usual_game() {
    for record in games::<Usual>() {
        let (game, usual) = (record.game(), game(&record.game().options().to_string()));
        let carry = |position: Position| usual.position(&game.setup(&position)).unwrap();
        for position in record.positions() {
            let twin = carry(position);
            assert_eq!((game.moves(&position), game.outcome(&position)), (usual.moves(&twin), usual.outcome(&twin)));
            assert_eq!(game.withdraw(&position, Side::new(1)).map(carry), usual.withdraw(&twin, Side::new(1)));
            for mv in game.moves(&position).into_iter().step_by(5) {
                assert_eq!(game.play(&position, mv).map(carry), usual.play(&twin, mv), "{game} | {position:?} | {mv}");
            }
        }
    }
}
