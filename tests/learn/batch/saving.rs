//! Saving a batch's games, and loading them.

use fastrand::Rng;
use jumprace::Perspective;
use jumprace::learn::Batch;

use super::arrays::Arrays;
use crate::common::game;

fn batch(rules: &str, games: usize) -> Batch {
    Batch::new(game(rules), games, Perspective::Mover).unwrap().with_ply_cap(25).unwrap()
}

#[test]
fn a_batch_that_is_loaded_before_each_step_plays_as_one_that_never_is() {
    let opened = |rules| batch(rules, 3).with_random_openings(0..=3, 1).unwrap();
    let fresh_batches = [
        opened("conspirators,limit=8"),
        opened("salta,duty=called,repetition=2"),
        opened("ugolki,size=4,men=1,repetition=2"),
        #[cfg(feature = "bot")]
        opened("halma,size=6,men=3,players=3").with_opponent(jumprace::bot::Level::Easy, 1),
    ];
    for fresh in fresh_batches {
        let (mut steady, mut random, mut text) = (fresh.clone(), Rng::with_seed(1), fresh.save_games());
        let (mut found, mut expected) = (Arrays::new(&fresh), Arrays::new(&fresh));
        for _ in 0..60 {
            let mut loaded = fresh.clone();
            loaded.load_games(&text).unwrap();
            loaded.observe(found.buffers()).unwrap();
            steady.observe(expected.buffers()).unwrap();
            assert!(found == expected, "{text}");
            let actions = expected.any_actions(&mut random);
            loaded.step(&actions, found.buffers()).unwrap();
            steady.step(&actions, expected.buffers()).unwrap();
            text = loaded.save_games();
        }
    }
}

const RULES: &str = "ugolki,repetition=2";
const SAVED: &str = "ugolki,repetition=2\nd4/e5 1 1|c3/g7 1 1|c3-c4 g7-g6|2|5|h8/g2 2 9|places 1 2 (finished)\n";

#[test]
fn saved_text_stays_readable() {
    let mut batch = batch(RULES, 1);
    batch.load_games(SAVED).unwrap();
    assert_eq!(batch.save_games(), SAVED);
    let mut arrays = Arrays::new(&batch);
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!((&*arrays.rounds, &*arrays.last_rounds, &*arrays.rewards), (&[2][..], &[9][..], &[1.0, -1.0][..]));
}

#[test]
fn text_that_an_editor_has_saved_reads_the_same() {
    for text in [format!("\u{feff}{SAVED}\n").replace('\n', " \r\n"), SAVED.trim_end().into()] {
        let mut batch = batch(RULES, 1);
        batch.load_games(&text).unwrap();
        assert_eq!(batch.save_games(), SAVED);
    }
}

#[test]
fn text_that_is_cut_short_anywhere_is_refused() {
    assert!((0..SAVED.len() - 1).all(|len| batch(RULES, 1).load_games(&SAVED[..len]).is_err()));
}

/// Army 1 has a man in its goal and one at home, so it wins by count and would lose by progress.
#[test]
fn games_of_format_1_keep_their_ranking_by_count() {
    let text = include_str!("../../fixtures/batch-limit.txt");
    let refusal = batch("ugolki,limit=3", 2).load_games(text).unwrap_err().to_string();
    assert!(refusal.ends_with("these games need `ugolki,limit=3,rank=count`"), "{refusal}");

    let mut batch = batch("ugolki,limit=3,rank=count", 2);
    batch.load_games(text).unwrap();
    let mut arrays = Arrays::new(&batch);
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!(arrays.rewards, [1.0, -1.0, 0.0, 0.0]);
    // Army 2 sees e4-e3 so.
    batch.step(&[batch.rules().action_index("d5-d6".parse().unwrap()).unwrap(); 2], arrays.buffers()).unwrap();
    assert_eq!(arrays.rewards, [1.0, -1.0, 1.0, -1.0]);
}

#[test]
#[cfg(feature = "bot")]
fn games_of_format_1_go_on_against_an_opponent() {
    let text = include_str!("../../fixtures/batch-opponent.txt");
    let batch = batch("ugolki,size=5,men=3,repetition=3", 3).with_ply_cap(7).unwrap();
    let mut batch = batch.with_opponent(jumprace::bot::Level::Easy, 1);
    batch.load_games(text).unwrap();
    assert_eq!(batch.save_games(), text);
    let (mut arrays, mut random) = (Arrays::new(&batch), Rng::with_seed(1));
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!((&*arrays.sides, &*arrays.rounds), (&[1; 3][..], &[7; 3][..]));
    // Five actions had been played, so each game stops within two more.
    let mut stopped = [false; 3];
    for _ in 0..2 {
        batch.step(&arrays.any_actions(&mut random), arrays.buffers()).unwrap();
        (0..3).for_each(|game| stopped[game] |= batch.last_position(game).is_some());
    }
    assert_eq!(stopped, [true; 3]);
}

#[test]
fn other_text_is_refused_with_its_line_and_changes_nothing() {
    for (old, new, message) in [
        (SAVED, "", "line 1 of the saved games: expected the rules `ugolki,repetition=2`"),
        (")\n", ")\n|\n", "line 3 of the saved games: the number of games is 2, not 1"),
        ("places 1 2 (finished)\n", "", "the text ends where an outcome may follow"),
        ("places 1 2 (finished)", "", "expected the outcome `places 1 2 (finished)`"),
        ("places 1 2", "places 3 1 2", "expected the outcome `places 1 2 (finished)`"),
        ("h8/g2 2 9|places 1 2 (finished)", "d4/g2 2 9|places 3 1 2 (repetition)", "`places 1 1 (repetition)`"),
        ("h8/g2 2 9|", "|", "line 2"),
        ("|2|5", "|2", "line 2 of the saved games: expected 7 fields"),
        ("|2|5", "|-2|5", "expected a number of plies"),
        ("d4/e5 1", "h8/g2 2", "the game is over at its start"),
        ("c3/g7", "c3/z9", "z9"),
        ("c3-c4", "c2-c4", "there is no man on c2"),
        ("g7-g6", "g7-g6 c4-c3 g6-g7", "the game is over: places 1 1 (repetition)"),
    ] {
        let mut batch = batch(RULES, 1);
        let before = batch.save_games();
        let error = batch.load_games(&SAVED.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(batch.save_games(), before);
    }
}
