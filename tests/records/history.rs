//! Playing in a record: history, endings, tags and comments.

use std::collections::HashMap;

use jumprace::record::{Action, Limit, RecordError};
use jumprace::{
    Game, Move, MoveError, MoveList, Outcome, Path, Reason, Record, Setup, SetupError, Side, Turn, Variant,
    WithdrawError,
};

use crate::common;

const FIRST: Side = Side::new(0);
const SECOND: Side = Side::new(1);
/// Four plies of Ugolki that bring back the start.
const THERE_AND_BACK: &str = "d4-d5 e5-e4 d5-d4 e4-e5";

fn play<G: Game>(record: &mut Record<G>, moves: &str) {
    moves.split_whitespace().for_each(|mv| record.play_text(mv).unwrap_or_else(|error| panic!("{mv}: {error}")));
}

fn played(rules: &str, moves: &str) -> Record<Variant> {
    let mut record = Record::new(common::game(rules));
    play(&mut record, moves);
    record
}

fn ending<G: Game>(record: &Record<G>) -> String {
    record.outcome().map_or("in play".into(), |outcome| outcome.to_string())
}

/// A user's game: it has no withdrawal, and the worst hash there is.
#[derive(Clone, Debug, PartialEq)]
struct Bare(Variant);

impl Game for Bare {
    type Position = <Variant as Game>::Position;

    fn start(&self) -> Self::Position {
        self.0.start()
    }
    fn turn(&self, position: &Self::Position) -> Turn {
        self.0.turn(position)
    }
    fn moves_into(&self, position: &Self::Position, moves: &mut MoveList) {
        self.0.moves_into(position, moves);
    }
    fn play_unchecked(&self, position: &Self::Position, mv: Move) -> Self::Position {
        self.0.play_unchecked(position, mv)
    }
    fn outcome(&self, position: &Self::Position) -> Option<Outcome> {
        self.0.outcome(position)
    }
    fn setup(&self, position: &Self::Position) -> Setup {
        self.0.setup(position)
    }
    fn position(&self, setup: &Setup) -> Result<Self::Position, SetupError> {
        self.0.position(setup)
    }
    fn position_hash(&self, _: &Self::Position) -> u64 {
        0
    }
    fn repetition_limit(&self) -> Option<u32> {
        self.0.repetition_limit()
    }
}

fn bare(rules: &str) -> Record<Bare> {
    Record::new(Bare(common::game(rules)))
}

#[test]
fn a_record_can_be_owned_and_shared_by_threads() {
    let record = played("ugolki", "c3-e3");
    let copy = record.clone();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| record.ply()).join().unwrap()), 1);
    assert_eq!(std::thread::spawn(move || copy).join().unwrap(), record);
}

#[test]
fn undone_plies_wait_until_something_else_is_done() {
    let mut record = played("ugolki", "c3-e3 e5-e4");
    record.add_comment("kept").unwrap();
    play(&mut record, "a1-c3-e5");
    record.add_comment("lost").unwrap();
    assert_eq!(record.path_at(3), Some(&*"a1-c3-e5".parse::<Path>().unwrap()));
    assert_eq!(record.path_at(2), None);

    let hop = Action::Move("a1-e5".parse().unwrap());
    assert_eq!(record.undo(), Some(hop));
    assert_eq!((record.ply(), record.last_ply(), record.undone()), (2, 3, &[hop][..]));
    assert_eq!(record.played_moves().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["c3-e3", "e5-e4"]);
    assert_eq!(record.positions().len(), 3);

    play(&mut record, "d4-d5");
    assert_eq!(record.redo(), None);
    assert_eq!(record.to_string(), "[Rules \"ugolki\"]\n\n1. c3-e3 e5-e4 {kept} 2. d4-d5 *\n");
}

#[test]
fn a_refusal_changes_nothing() {
    let mut record = played("ugolki", "c3-e3 e5-e4 a1-c3-e5");
    record.undo();
    let before = record.clone();
    assert_eq!(record.play(Move::PASS), Err(RecordError::Illegal(MoveError::NeedlessPass)));
    assert!(matches!(record.play_text("a1-a3-e5"), Err(RecordError::Illegal(_))));
    assert!(matches!(record.play_text("a1-"), Err(RecordError::Syntax(_))));
    assert_eq!(record.play_path(&[]), Err(MoveError::GoesNowhere.into()));
    assert_eq!(record.resign(Side::new(2)), Err(WithdrawError::NoSuchSide(Side::new(2)).into()));
    assert_eq!(record.go_to(4), Err(RecordError::NoSuchPly { ply: 4, last: 3 }));
    assert_eq!(record.position_at(usize::MAX), None);
    assert_eq!((&record, record.position()), (&before, before.position()));
}

#[test]
fn an_agreed_draw_ends_the_game_until_it_is_undone() {
    let mut record = played("ugolki", "c3-e3");
    record.agree_draw().unwrap();
    assert_eq!(ending(&record), "places 1 1 (agreement)");
    assert!(record.legal_moves().is_empty());
    assert_eq!(record.play_text("e5-e4"), Err(MoveError::GameOver.into()));
    assert_eq!(record.play_text("f6-d6-d8"), Err(MoveError::GameOver.into()));
    assert_eq!(record.agree_draw(), Err(MoveError::GameOver.into()));
    assert_eq!(record.resign(FIRST), Err(WithdrawError::GameOver.into()));

    assert_eq!(record.undo(), Some(Action::Draw));
    assert!(record.legal_moves().contains(&"e5-e4".parse().unwrap()));
    record.lose_on_time(FIRST).unwrap();
    assert_eq!(record.actions().last(), Some(&Action::Timeout(FIRST)));
    assert_eq!(ending(&record), "places 2 1 (withdrawal)");
}

#[test]
fn the_record_itself_withdraws_a_side_of_two() {
    let mut record = bare("ugolki");
    assert_eq!(record.resign(Side::new(2)), Err(WithdrawError::NoSuchSide(Side::new(2)).into()));
    record.resign(SECOND).unwrap();
    assert_eq!(ending(&record), "places 1 2 (withdrawal)");
    assert_eq!(record.position_at(1).as_ref(), Some(record.start()));
    record.undo();
    record.lose_on_time(FIRST).unwrap();
    assert_eq!(ending(&record), "places 2 1 (withdrawal)");

    assert_eq!(bare("ugolki,players=1").resign(FIRST), Err(WithdrawError::Solitaire.into()));
    assert_eq!(bare("halma,players=4").resign(FIRST), Err(WithdrawError::Unsupported.into()));
}

#[test]
fn repetition_counts_only_the_plies_that_stand() {
    let mut record = played("ugolki,repetition=3", THERE_AND_BACK);
    for _ in 0..3 {
        record.go_to(0).unwrap();
        play(&mut record, THERE_AND_BACK);
        assert_eq!(ending(&record), "in play");
    }
    play(&mut record, THERE_AND_BACK);
    assert_eq!(ending(&record), "places 1 1 (repetition)");
    record.undo();
    assert_eq!(ending(&record), "in play");
    record.redo();
    assert_eq!(ending(&record), "places 1 1 (repetition)");
}

#[test]
fn an_ending_on_the_board_comes_before_repetition() {
    assert_eq!(ending(&played("ugolki,limit=2,repetition=2", THERE_AND_BACK)), "places 1 1 (limit)");
}

#[test]
fn a_step_that_is_called_back_does_not_count_nor_the_position_it_restores() {
    // The record starts just after Green has stepped a3-b4 instead of jumping e5-g7.
    let game = common::game("salta,duty=called,repetition=2");
    let start = common::after(&game, game.start(), "e3-d4 d8-e7 d4-e5 e7-f6 a3-b4");
    let mut record = Record::try_from_position(game, start).unwrap();
    play(&mut record, "salta e5-g7 b8-a7 g7-h6 a7-b8 h6-g5 f6-h4 g5-f4 h4-g5 f4-e5 g5-f6");
    for (mv, same_as_ply, expected) in
        [("a3-b4", 0, "in play"), ("salta", 1, "in play"), ("e5-g7", 2, "places 1 1 (repetition)")]
    {
        play(&mut record, mv);
        let hash = |position| record.game().position_hash(&position);
        assert_eq!(record.position_at(same_as_ply).map(hash), Some(hash(*record.position())));
        assert_eq!(ending(&record), expected, "{mv}");
    }
}

/// Wanders through a game with undo and go-to, and checks each ending against a plain count of the positions' text.
/// Gives how many endings by repetition and how many calls it met.
fn wander<G: Game>(mut record: Record<G>, seed: u64) -> (usize, usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut repetitions, mut calls) = (0, 0);
    for _ in 0..1500 {
        let moves = record.legal_moves();
        if moves.is_empty() || random.u8(..20) == 0 {
            record.go_to(random.usize(record.ply() / 2..=record.last_ply())).unwrap();
            continue;
        }
        // Taking back one's last move makes positions recur.
        let back = record.played_moves().nth_back(1).and_then(|mv| Some(Move::new(mv.to()?, mv.from()?)));
        let wish = if random.u8(..4) == 0 { Some(Move::SALTA) } else { back.filter(|_| random.u8(..4) > 0) };
        let mv = wish.filter(|mv| moves.contains(mv)).unwrap_or(moves[random.usize(..moves.len())]);
        record.play(mv).unwrap();
        calls += usize::from(mv == Move::SALTA);

        let mut standing = vec![*record.start()];
        for (mv, after) in record.played_moves().zip(record.positions().skip(1)) {
            if mv == Move::SALTA { standing.truncate(standing.len() - 1) } else { standing.push(after) }
        }
        let mut counts = HashMap::new();
        for position in &standing {
            let mut setup = record.game().setup(position);
            setup.set_round(1);
            *counts.entry(setup).or_insert(0) += 1;
        }
        let is_repeated = counts.into_values().max() >= record.game().repetition_limit();
        if record.game().outcome(record.position()).is_none() {
            assert_eq!(record.outcome().map(|outcome| outcome.reason()), is_repeated.then_some(Reason::Repetition));
            repetitions += usize::from(is_repeated);
        }
    }
    (repetitions, calls)
}

#[test]
fn repetition_agrees_with_a_plain_count() {
    let (repetitions, _) = wander(played("ugolki,size=4,camp=1x1,repetition=3", ""), 1);
    assert!(repetitions > 10, "{repetitions}");
    let (repetitions, calls) = wander(played("salta,duty=called,repetition=3", "e3-d4 d8-e7 d4-e5 e7-f6"), 2);
    assert!(repetitions > 10 && calls > 10, "{repetitions} {calls}");
}

#[test]
fn repetition_does_not_trust_the_hash() {
    let (repetitions, _) = wander(bare("ugolki,size=4,camp=1x1,repetition=3"), 3);
    assert!(repetitions > 10, "{repetitions}");
}

#[test]
fn tags_keep_their_order_and_are_found_in_any_case() {
    let mut record = played("ugolki", "");
    for (name, value) in [("Site", "home"), ("Белые", "Аня"), ("Event", "club"), ("SITE", "away")] {
        record.set_tag(name, value).unwrap();
    }
    assert_eq!(record.tags().collect::<Vec<_>>(), [("Site", "away"), ("Белые", "Аня"), ("Event", "club")]);
    assert_eq!(record.remove_tag("site").as_deref(), Some("away"));
    assert_eq!((record.tag("Site"), record.tag("event")), (None, Some("club")));
    for name in ["", "two words", "a\"b", "a]", "rules", "Position", "P\u{43e}sition"] {
        assert!(matches!(record.set_tag(name, ""), Err(RecordError::Syntax(_))), "{name}");
    }
}

#[test]
fn comments_belong_to_a_ply() {
    let mut record = played("ugolki", "c3-e3 e5-e4");
    for (ply, comment) in [(2, "last"), (0, "first"), (1, "gone"), (0, "second")] {
        record.go_to(ply).unwrap();
        record.add_comment(comment).unwrap();
    }
    record.redo();
    record.clear_comments();
    let comments: Vec<Vec<_>> = (0..4).map(|ply| record.comments_at(ply).collect()).collect();
    assert_eq!(comments, [vec!["first", "second"], vec![], vec!["last"], vec![]]);
}

#[test]
fn comments_are_added_backwards_and_cleared_forwards() {
    const PLIES: usize = 100_000;
    let plain = played("ugolki", &format!("{THERE_AND_BACK} ").repeat(PLIES / 4));
    let mut record = plain.clone();
    while record.undo().is_some() {
        record.add_comment(record.ply().to_string()).unwrap();
    }
    while record.ply() < PLIES {
        assert!(record.comments_at(record.ply()).eq([&record.ply().to_string()]));
        record.clear_comments();
        record.redo();
    }
    assert_eq!(record, plain);
}

#[test]
fn comments_that_are_gone_do_not_count_towards_the_limit() {
    let mut record = played("ugolki", "c3-e3");
    let fill = |record: &mut Record<Variant>| (0..).take_while(|_| record.add_comment("").is_ok()).count();
    assert_eq!(fill(&mut record), Limit::Comments.most());
    record.clear_comments();
    assert_eq!(fill(&mut record), Limit::Comments.most());
    record.undo();
    play(&mut record, "d4-d5");
    assert_eq!(record.add_comment(""), Ok(()));
}

#[test]
fn a_position_of_other_rules_is_no_start() {
    // The last two have the same men on the same cells.
    for (rules, other) in [("ugolki-russian", "ugolki"), ("ugolki", "halma"), ("ugolki,limit=1", "ugolki")] {
        let (game, foreign) = (common::game(rules), common::game(other).start());
        assert_eq!(Record::try_from_position(game.clone(), foreign), Err(SetupError::OtherRules), "{rules}");
        assert_eq!(Record::try_from_position(&game, foreign), Err(SetupError::OtherRules), "{rules}");
        assert_eq!(Record::try_from_position(game.clone(), common::game(rules).start()), Ok(Record::new(game)));
    }
}

#[test]
fn whatever_start_is_accepted_can_be_opened() {
    let rules = ["ugolki", "ugolki,limit=1", "ugolki,camp=3x3", "pyramid", "halma,players=4", "salta", "conspirators"];
    let games = rules.map(common::game);
    for (game, other) in games.iter().flat_map(|game| games.iter().map(move |other| (game, other))) {
        let mut start = other.start();
        for _ in 0..3 {
            let record = Record::try_from_position(game.clone(), start);
            assert_eq!(record.is_ok(), game == other);
            record.into_iter().for_each(|record| assert_eq!(record.to_string().parse(), Ok(record)));
            start = other.moves(&start).first().map_or(start, |&mv| other.play_unchecked(&start, mv));
        }
    }
}

#[test]
fn the_last_round_does_not_wrap() {
    let game = common::game("ugolki");
    let start = game.parse_position("d4/e5 2 4294967294").unwrap();
    let mut record = Record::try_from_position(game, start).unwrap();
    play(&mut record, "e5-e4 d4-d5 e4-e5 d5-d4");
    assert!(record.to_string().ends_with("4294967294... e5-e4 4294967295. d4-d5 e4-e5 d5-d4 *\n"), "{record}");
    assert_eq!(record.to_string().parse(), Ok(record));
}

#[test]
fn notes_at_their_limits_are_saved_and_past_them_refused() {
    let mut record = played("ugolki", "c3-e3 e5-e4");
    let text = |limit: Limit, extra| "n".repeat(limit.most() + extra);
    assert_eq!(record.set_tag(&text(Limit::TagName, 1), ""), Err(Limit::TagName.into()));
    assert_eq!(record.set_tag("Note", text(Limit::TagValue, 1)), Err(Limit::TagValue.into()));
    assert_eq!(record.add_comment(text(Limit::Comment, 1)), Err(Limit::Comment.into()));
    record.set_tag(&text(Limit::TagName, 0), "\r".repeat(Limit::TagValue.most())).unwrap();
    record.add_comment("{".repeat(Limit::Comment.most())).unwrap();
    (1..Limit::Tags.most()).for_each(|number| record.set_tag(&format!("T{number}"), "").unwrap());
    assert_eq!(record.set_tag("More", ""), Err(Limit::Tags.into()));

    let to_and_fro = |cells| format!("a1-c3{}", "-e5-c3".repeat(cells / 2 - 1));
    assert_eq!(record.play_text(&to_and_fro(Limit::PathCells.most() + 2)), Err(Limit::PathCells.into()));
    play(&mut record, &to_and_fro(Limit::PathCells.most()));
    assert_eq!(record.to_string().parse(), Ok(record));
}

#[test]
fn a_million_plies_are_saved_and_one_more_refused() {
    let mut record = played("ugolki", "");
    let lap: Vec<Move> = THERE_AND_BACK.split(' ').map(|mv| mv.parse().unwrap()).collect();
    lap.iter().cycle().take(1_000_000).for_each(|&mv| record.play(mv).unwrap());
    assert_eq!(record.play(lap[0]), Err(Limit::Plies.into()));
    assert_eq!(record.resign(FIRST), Err(Limit::Plies.into()));

    let error = record.to_string().replace('*', "\nd4-d5").parse::<Record<Variant>>().unwrap_err();
    assert_eq!((error.column(), error.cause()), (1, &Limit::Plies.into()));
    assert_eq!(error.line(), record.to_string().lines().count() + 1);
}
