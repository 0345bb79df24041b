//! The batch, against one record for each game.

mod arrays;
mod endings;
mod openings;
#[cfg(feature = "bot")]
mod opponent;
mod refusals;
mod saving;

use std::collections::BTreeSet;

use allocation_counter::measure;
use fastrand::Rng;
use jumprace::learn::{Batch, Buffers, NO_ACTION, Part};
use jumprace::{Game, Move, Perspective, Position, Record, Variant};

use crate::common::samples::{Sample, samples};
use crate::common::{after, game};
use arrays::Arrays;

/// A batch, and beside it the same games as records.
struct Twins {
    batch: Batch,
    records: Vec<Record<Variant>>,
    perspective: Perspective,
    cap: usize,
    found: Arrays,
    expected: Arrays,
    /// How games have stopped so far.
    stops: BTreeSet<String>,
}

impl Twins {
    fn new(game: &Variant, starts: &[Position], perspective: Perspective, cap: u32) -> Self {
        let mut batch = Batch::new(game.clone(), starts.len(), perspective).unwrap().with_ply_cap(cap).unwrap();
        starts.iter().enumerate().for_each(|(index, &start)| batch.set_start(index, start).unwrap());
        let records =
            Vec::from_iter(starts.iter().map(|&start| Record::try_from_position(game.clone(), start).unwrap()));
        let (mut found, mut expected) = (Arrays::new(&batch), Arrays::new(&batch));
        batch.observe(found.buffers()).unwrap();
        records.iter().enumerate().for_each(|(index, record)| expected.describe(index, record, None, perspective));
        assert!(found == expected, "{game}");
        Self { batch, records, perspective, cap: cap as usize, found, expected, stops: BTreeSet::new() }
    }

    fn step(&mut self, parts: usize, mut choose: impl FnMut(&Record<Variant>) -> Move) {
        let (game, mut actions, mut lasts) = (self.batch.rules().clone(), Vec::new(), Vec::new());
        for (index, record) in self.records.iter_mut().enumerate() {
            let mv = choose(record);
            actions.push(game.encode_action(record.position(), self.perspective, mv).unwrap());
            record.play(mv).unwrap();
            let fresh = Record::try_from_position(game.clone(), *record.start()).unwrap();
            let last =
                (record.outcome().is_some() || record.ply() == self.cap).then(|| std::mem::replace(record, fresh));
            self.expected.describe(index, record, last.as_ref(), self.perspective);
            let name = |last: &Record<_>| last.outcome().map_or("cut off".into(), |end| end.reason().to_string());
            self.stops.extend(last.as_ref().map(name));
            lasts.push(last);
        }
        let buffers = self.found.buffers();
        match parts {
            1 => self.batch.step(&actions, buffers),
            _ => self.batch.step_in_parts(&actions, buffers, parts, |all| {
                assert_eq!(all.len(), parts.min(actions.len()));
                Vec::from_iter(all).into_iter().rev().for_each(Part::run);
            }),
        }
        .unwrap();
        assert!(self.found == self.expected, "{game} | {actions:?}");
        for (index, (record, last)) in self.records.iter().zip(lasts).enumerate() {
            assert_eq!(self.batch.position(index), Some(record.position()), "{game}");
            assert_eq!(self.batch.last_position(index), last.as_ref().map(Record::position), "{game}");
            assert_eq!(self.batch.last_outcome(index), last.and_then(|last| last.outcome()), "{game}");
        }
    }
}

/// A move that ends the game, if there is one, and otherwise any.
fn hasty_move(record: &Record<Variant>, random: &mut Rng) -> Move {
    let (game, moves) = (record.game(), record.legal_moves());
    let ends = |&mv: &Move| game.outcome(&game.play_unchecked(record.position(), mv)).is_some();
    moves.iter().copied().find(ends).unwrap_or_else(|| moves[random.usize(..moves.len())])
}

#[test]
fn every_buffer_is_right_under_all_rules() {
    let (mut random, mut stops) = (Rng::with_seed(1), BTreeSet::new());
    for (index, Sample { game, positions }) in samples().iter().enumerate() {
        let starts = Vec::from_iter(positions.iter().copied().filter(|at| game.outcome(at).is_none()).take(7));
        if game.outcome(&game.start()).is_none() {
            let mut twins = Twins::new(game, &starts, [Perspective::Mover, Perspective::Fixed][index % 3 / 2], 3);
            [1, 3, 1, 100].into_iter().for_each(|parts| twins.step(parts, |record| hasty_move(record, &mut random)));
            stops.append(&mut twins.stops);
        }
    }
    for stop in ["cut off", "finished", "leave-home", "limit", "stuck"] {
        assert!(stops.contains(stop), "{stop}");
    }
}

#[test]
fn repetition_ends_a_game_as_it_ends_a_record() {
    let (mut random, mut calls) = (Rng::with_seed(1), 0);
    let called = game("salta,duty=called,repetition=2");
    let jump_due = after(&called, called.start(), "e3-d4 f8-e7 d4-e5 e7-f6");
    let open_call = after(&called, jump_due, "a3-b4");
    let small = game("ugolki,repetition=3");
    for (game, starts) in [(&called, [jump_due, open_call]), (&small, [small.start(); 2])] {
        let mut twins = Twins::new(game, &starts, Perspective::Mover, 30);
        for _ in 0..400 {
            // Mostly a call, or the mover's last move taken back.
            twins.step(2, |record| {
                let (moves, past) = (record.legal_moves(), Vec::from_iter(record.positions()));
                let men = |at: &Position| game.men(at, game.turn(record.position()).army());
                let earlier = men(&past[past.len().saturating_sub(3)]);
                let repeats =
                    |&mv: &Move| mv == Move::SALTA || men(&game.play_unchecked(record.position(), mv)) == earlier;
                let mv =
                    random.choice(Vec::from_iter(moves.iter().copied().filter(repeats))).filter(|_| random.u8(..4) > 0);
                calls += usize::from(mv == Some(Move::SALTA));
                mv.unwrap_or_else(|| moves[random.usize(..moves.len())])
            });
        }
        assert!(twins.stops.contains("repetition") && calls > 0, "{game}");
    }
}

#[test]
fn a_game_that_ends_at_the_cap_is_not_cut_off_and_a_new_start_keeps_its_rewards() {
    let game = game("ugolki");
    let mut batch = Batch::new(game.clone(), 1, Perspective::Mover).unwrap().with_ply_cap(1).unwrap();
    batch.set_start(0, game.parse_position("d4/e5 2").unwrap()).unwrap();
    let mut arrays = Arrays::new(&batch);
    // The second army sees e5-c3 so, and hops into its goal.
    batch.step(&[game.action_index("d4-f6".parse().unwrap()).unwrap()], arrays.buffers()).unwrap();
    batch.set_start(0, game.start()).unwrap();
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!((&*arrays.rewards, arrays.ended[0], arrays.cut_off[0]), (&[-1.0, 1.0][..], true, false));
    batch.restart();
    batch.observe(arrays.buffers()).unwrap();
    assert_eq!((&*arrays.rewards, arrays.ended[0], batch.last_position(0)), (&[0.0, 0.0][..], false, None));
}

#[test]
fn threads_write_what_one_thread_does() {
    let mut batch = Batch::new(game("chinese-checkers,players=3"), 10, Perspective::Mover).unwrap();
    let (mut twin, mut alone, mut shared) = (batch.clone(), Arrays::new(&batch), Arrays::new(&batch));
    let mut random = Rng::with_seed(1);
    batch.observe(alone.buffers()).unwrap();
    for _ in 0..5 {
        let actions = alone.any_actions(&mut random);
        batch.step(&actions, alone.buffers()).unwrap();
        twin.step_in_parts(&actions, shared.buffers(), 3, |parts| {
            // As in a pool, each thread takes the next part.
            let queue = std::sync::Mutex::new(parts);
            let next = || queue.lock().unwrap().next();
            let work = || std::iter::from_fn(next).for_each(Part::run);
            std::thread::scope(|scope| _ = [scope.spawn(work), scope.spawn(work)]);
        })
        .unwrap();
        assert!(alone == shared);
    }
}

#[test]
fn a_step_allocates_nothing() {
    let mut random = Rng::with_seed(1);
    for rules in
        ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid,limit=9", "salta", "conspirators"]
    {
        let batch = Batch::new(game(rules), 3, Perspective::Mover).unwrap().with_ply_cap(50).unwrap();
        let mut batch = batch.with_random_openings(0..=3, 1).unwrap();
        let mut arrays = Arrays::new(&batch);
        batch.observe(arrays.buffers()).unwrap();
        for parts in (1..=2).cycle().take(60) {
            let actions = arrays.any_actions(&mut random);
            let step =
                || batch.step_in_parts(&actions, arrays.buffers(), parts, |all| all.for_each(Part::run)).unwrap();
            assert_eq!(measure(step).count_total, 0, "{rules}");
        }
    }
}

#[test]
fn a_buffer_can_be_asked_for_alone() {
    let batch = Batch::new(game("ugolki"), 2, Perspective::Fixed).unwrap();
    let (mut all, mut alone) = (Arrays::new(&batch), Arrays::new(&batch));
    batch.observe(all.buffers()).unwrap();
    batch.observe(Buffers::<u8>::default().legal_counts(&mut alone.legal_counts)).unwrap();
    batch.observe(Buffers::<u8>::default().masks(&mut alone.masks)).unwrap();
    batch.observe(Buffers::<u8>::default().mask_bits(&mut alone.mask_bits)).unwrap();
    let (mut by_mask, mut by_bits) = (vec![0; batch.game_count()], vec![0; batch.game_count()]);
    batch.observe(Buffers::<u8>::default().masks(&mut alone.masks.clone()).legal_counts(&mut by_mask)).unwrap();
    batch.observe(Buffers::<u8>::default().mask_bits(&mut alone.mask_bits.clone()).legal_counts(&mut by_bits)).unwrap();
    assert_eq!([&by_mask, &by_bits], [&alone.legal_counts; 2]);
    assert!((all.legal_counts, all.masks, all.mask_bits) == (alone.legal_counts, alone.masks, alone.mask_bits));
    assert_eq!(NO_ACTION as i16, -1);
}
