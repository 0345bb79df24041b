//! The slow reference against the vectors, which come from another model of the rules.

use jumprace::record::Records;
use jumprace::reference::{Position, Reference};
use jumprace::{Cell, Game, Move, MoveError, Record, SetupError, Side, WithdrawError, cell, perft};

use crate::common;

const GAMES: &str = concat!(
    include_str!("../vectors/games.txt"),
    include_str!("../more-rules/games.txt"),
    include_str!("../wanted/games.txt"),
    include_str!("../wanted/rank-games.txt")
);
const MOVES: &str = concat!(include_str!("../vectors/moves.txt"), include_str!("../more-rules/moves.txt"));
const PERFT: &str = concat!(include_str!("../vectors/perft.txt"), include_str!("../more-rules/perft.txt"));

/// The deepest counts are left to the fast games.
const MOST_LEAVES: u128 = 150_000;

/// Each row's rules, position and expected words.
fn rows(table: &'static str) -> Vec<(Reference, Position, Vec<&'static str>)> {
    let row = |[rules, position, words]: [&'static str; 3]| {
        let game: Reference = rules.parse().unwrap();
        let position = if position == "start" { game.start() } else { game.parse_position(position).expect(position) };
        (game, position, words.split_whitespace().collect())
    };
    common::rows(table).into_iter().map(row).collect()
}

#[test]
fn lists_the_moves_of_every_vector() {
    for (game, position, expected) in rows(MOVES) {
        let mut moves: Vec<_> = game.moves(&position).iter().map(ToString::to_string).collect();
        moves.sort();
        assert_eq!(moves, expected, "'{game}' '{}'", game.setup(&position));
    }
}

#[test]
fn counts_the_move_trees() {
    for (game, position, counts) in rows(PERFT) {
        let counts = counts.iter().map(|count| count.parse().unwrap()).take_while(|&count| count <= MOST_LEAVES);
        for (depth, count) in (1..).zip(counts) {
            assert_eq!(perft(&game, &position, depth), count, "'{game}' '{}' {depth}", game.setup(&position));
        }
    }
}

#[test]
fn replays_every_game_to_its_position_and_outcome() {
    let records: Vec<Record<Reference>> = Records::new(GAMES).map(Result::unwrap).collect();
    assert_eq!(records.len(), GAMES.matches("[Rules ").count());
    for record in records {
        let last = record.game().setup(record.position()).to_string();
        let found = (
            Vec::from_iter(last.split(' ').take(3)).join(" "),
            record.outcome().map_or("in play".into(), |outcome| outcome.to_string()),
        );
        assert_eq!((Some(&*found.0), Some(&*found.1)), (record.tag("Final"), record.tag("Outcome")), "{record}");
    }
}

#[test]
fn starts_as_the_fast_rules_do_and_prints_as_the_table_says() {
    let tables = concat!(include_str!("../vectors/rules.txt"), include_str!("../more-rules/rules.txt"));
    for [typed, written] in common::rows(tables) {
        let (model, game) = (typed.parse::<Reference>().unwrap(), common::game(written));
        assert_eq!(model.to_string(), written);
        assert_eq!(game.setup(&game.start()), model.setup(&model.start()), "{typed}");
    }
}

#[test]
fn any_unchecked_move_gets_an_answer() {
    let [corner, far] = ["a1", "q17"].map(|cell| cell.parse::<Cell>().unwrap());
    for (game, position, _) in rows(PERFT) {
        for mv in [Move::PASS, Move::SALTA, Move::drop(far), Move::new(corner, far), Move::new(far, far)] {
            let next = game.play_unchecked(&position, mv);
            assert_eq!(game.moves(&next).is_empty(), game.outcome(&next).is_some());
        }
    }
}

#[test]
fn a_position_of_other_rules_is_refused() {
    let [plain, again, limited] =
        ["ugolki", "Ugolki", "ugolki,limit=1"].map(|rules| rules.parse::<Reference>().unwrap());
    let (start, mv) = (plain.start(), "d4-e4".parse().unwrap());
    assert_eq!(again.play(&start, mv), Ok(plain.play_unchecked(&start, mv)));
    assert_eq!(limited.check_position(&start), Err(SetupError::OtherRules));
    assert_eq!(limited.play(&start, mv), Err(MoveError::OtherRules));
    assert_eq!(limited.check_path(&start, &[cell!("c3"), cell!("e3"), cell!("e5")]), Err(MoveError::OtherRules));
    assert_eq!(limited.withdraw(&start, Side::new(0)), Err(WithdrawError::OtherRules));
}

#[test]
#[should_panic = "other rules than 'ugolki'"]
fn it_lists_no_moves_for_a_position_of_other_rules() {
    let [ugolki, halma] = ["ugolki", "halma"].map(|rules| rules.parse::<Reference>().unwrap());
    ugolki.moves(&halma.start());
}
