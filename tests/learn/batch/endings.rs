//! Games that the rules alone would never end, and those that a house rule ends.

use jumprace::house::{HouseRule, LegalMoves, Verdict};
use jumprace::learn::{Batch, BatchError, Buffers, JUDGED_AFTER};
use jumprace::{Game, Perspective, Position, Variant};

use super::arrays::Arrays;
use crate::common::game;

fn actions<const N: usize>(batch: &Batch, moves: [&str; N]) -> [u16; N] {
    moves.map(|mv| batch.rules().action_index(mv.parse().unwrap()).unwrap())
}

#[test]
fn a_side_that_stays_at_home_loses_a_game_that_has_no_end() {
    // Army 1 is ahead by count and by distance, but keeps a man at home.
    let game = game("ugolki");
    let mut batch = Batch::new(game, 1, Perspective::Fixed).unwrap();
    batch.set_start(0, batch.rules().parse_position("d3,h8/h4,g4 1").unwrap()).unwrap();
    for mv in ["d3-d4", "h4-h3", "d4-d3", "h3-h4"].into_iter().cycle().take(JUDGED_AFTER as usize) {
        assert_eq!(batch.last_position(0), None);
        batch.step(&actions(&batch, [mv]), Buffers::<u8>::default()).unwrap();
    }
    let (mut arrays, text) = (Arrays::new(&batch), batch.save_games());
    batch.load_games(&text).unwrap();
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!((&*arrays.rewards, arrays.ended[0], arrays.cut_off[0]), (&[-1.0, 1.0][..], true, false));
}

#[test]
fn an_illegal_action_can_forfeit_its_own_game_alone() {
    for (rules, legal, lost) in [
        ("ugolki", "d4-d5", &[-1.0, 1.0][..]),
        ("ugolki,players=1", "d4-d5", &[-1.0]),
        ("chinese-checkers,players=3", "k3-k5", &[-1.0, 0.5, 0.5]),
    ] {
        let mut batch = Batch::new(game(rules), 2, Perspective::Fixed).unwrap().with_forfeits();
        let (mut arrays, [legal]) = (Arrays::new(&batch), actions(&batch, [legal]));
        batch.step(&[u16::MAX, legal], arrays.buffers()).unwrap();
        assert_eq!((&*arrays.ended, &arrays.rewards[..lost.len()]), (&[true, false][..], lost), "{rules}");
        batch.load_games(&batch.save_games()).unwrap();
    }
}

/// The side that first puts a man on d5 loses.
struct Trap;

impl HouseRule for Trap {
    const NAME: &str = "trap";

    fn judge(game: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        if let Some(man) = game.man_at(position, "d5".parse().unwrap()) {
            verdict.end("a man fell into the trap", |side| Some(side) == game.side_of(man.army()));
        }
    }
}

#[test]
fn a_house_rule_ends_a_game_of_a_batch() {
    let mut batch = Batch::new(game("ugolki").with_house_rule::<Trap>(), 2, Perspective::Fixed).unwrap();
    batch.step(&actions(&batch, ["d4-d5", "d4-e4"]), Buffers::<u8>::default()).unwrap();
    batch.load_games(&batch.save_games()).unwrap();
    let mut arrays = Arrays::new(&batch);
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!((&*arrays.ended, &*arrays.rewards), (&[true, false][..], &[-1.0, 1.0, 0.0, 0.0][..]));
    assert_eq!(batch.last_outcome(0).unwrap().to_string(), "places 2 1 (house-rule)");
}

/// While a man stands on c3, men move only as knights do.
struct KnightsOnC3;

impl HouseRule for KnightsOnC3 {
    const NAME: &str = "knights-on-c3";

    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        if game.man_at(position, "c3".parse().unwrap()).is_some() {
            moves.forbid("men move as knights", |_| true);
            for man in game.men(position, game.turn(position).army()) {
                man.offset(-1, -2).map(|to| moves.add(man, to));
            }
        }
    }
}

#[test]
fn a_game_whose_moves_have_no_index_is_refused_or_judged_and_the_others_go_on() {
    let game = game("ugolki,camp=1x1").with_house_rule::<KnightsOnC3>();
    let [before, jammed] = ["b2/h7 1", "c3/h7 2"].map(|text| game.parse_position(text).unwrap());
    let mut batch = Batch::new(game, 2, Perspective::Fixed).unwrap().with_starts([before]).unwrap();
    assert_eq!(batch.set_start(0, jammed), Err(BatchError::NoActionAtStart));

    let mut arrays = Arrays::new(&batch);
    batch.step(&actions(&batch, ["b2-c3", "b2-b3"]), arrays.buffers()).unwrap();
    assert_eq!((&*arrays.ended, &*arrays.rewards), (&[true, false][..], &[1.0, -1.0, 0.0, 0.0][..]));
    batch.load_games(&batch.save_games()).unwrap();
    batch.step(&actions(&batch, ["b2-b3", "h7-h6"]), arrays.buffers()).unwrap();

    let mut batch = batch.with_random_openings(1..=1, 1).unwrap();
    for _ in 0..40 {
        assert!((0..2).all(|game| batch.position(game) != Some(&jammed)));
        batch.restart();
    }
}
