//! The moves that lead into a position, against the reference's moves forwards.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use jumprace::reference::Reference;
use jumprace::{CellSet, Game, Move, Placements, Position, Retrograde, Setup, Variant, strategy};
use proptest::prelude::Strategy;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::samples::{Sample, samples};
use crate::common::{game, on_each_backend, position};

/// One game, both ways.
struct Pair<'a> {
    game: &'a Variant,
    retrograde: Retrograde<'a>,
    reference: Reference,
}

impl<'a> Pair<'a> {
    fn new(game: &'a Variant) -> Self {
        Self { game, retrograde: game.retrograde(), reference: Reference::new(game.options()) }
    }

    fn ways_in(&self, position: &Position) -> Vec<(Move, Position)> {
        let mut unmoves = Vec::new();
        self.retrograde.unmoves_into(position, &mut unmoves);
        Vec::from_iter(unmoves.into_iter().map(|unmove| {
            let before = self.retrograde.unplay(position, unmove);
            assert_eq!(self.game.turn(&before).army(), unmove.army());
            (unmove.mv(), before)
        }))
    }

    fn ways_in_as_text(&self, position: &Position) -> Vec<String> {
        let text = |(mv, before): (Move, Position)| format!("{mv} in {}", self.game.setup(&before));
        let mut ways = Vec::from_iter(self.ways_in(position).into_iter().map(text));
        ways.sort();
        ways
    }

    /// The reference's moves, each with the setup after it. `None` if the reference refuses the setup.
    fn ways_out(&self, setup: &Setup) -> Option<Vec<(Move, Setup)>> {
        let (reference, position) = (&self.reference, self.reference.position(setup).ok()?);
        let after = |mv| (mv, reference.setup(&reference.play_unchecked(&position, mv)));
        Some(reference.moves(&position).into_iter().map(after).collect())
    }

    /// Checks up to `most` ways into a position, and gives the positions before it.
    fn assert_nothing_extra(&self, position: &Position, most: usize, random: &mut Rng) -> Vec<Position> {
        let (game, reference, ways) = (self.game, &self.reference, self.ways_in(position));
        let (setup, options) = (game.setup(position), game.options());
        for (place, way) in ways.iter().enumerate() {
            assert!(!ways[..place].contains(way), "{game} | {setup} | {} twice", way.0);
        }
        let checked = random.choose_multiple(ways, most);
        for &(mv, before) in &checked {
            let earlier = game.setup(&before);
            let case = || format!("{game} | {setup} | {mv} in {earlier}");
            assert_eq!(game.position(&earlier), Ok(before), "{}", case());
            let played = reference.position(&earlier).ok().and_then(|before| reference.play(&before, mv).ok());
            let mut after = reference.setup(&played.unwrap_or_else(|| panic!("{} is not legal", case())));
            if setup.round() == 1 && earlier.round() == 1 && options.limit().or(options.leave_home()).is_none() {
                after.set_round(1);
            }
            assert_eq!(after, setup, "{}", case());
        }
        checked.into_iter().map(|(_, before)| before).collect()
    }

    /// Checks up to `most` moves of a position, the eventful ones first, and gives the positions after them.
    fn assert_nothing_missing(&self, position: &Position, most: usize, random: &mut Rng) -> Vec<Position> {
        let (game, setup) = (self.game, self.game.setup(position));
        let at = self.reference.position(&setup).unwrap();
        let mut moves = self.reference.moves(&at).to_vec();
        random.shuffle(&mut moves);
        let finished = |position: &Position| game.armies().filter(|&army| game.has_finished(position, army)).count();
        let is_eventful = |mv: Move| {
            let after = game.play_unchecked(position, mv);
            mv == Move::PASS || mv == Move::SALTA || finished(&after) != finished(position)
        };
        moves.sort_by_key(|&mv| !is_eventful(mv));
        Vec::from_iter(moves.into_iter().take(most).map(|mv| {
            let after = game.position(&self.reference.setup(&self.reference.play_unchecked(&at, mv))).unwrap();
            assert!(self.ways_in(&after).contains(&(mv, *position)), "{game} | {setup} | {mv} is missing");
            after
        }))
    }

    /// Both ways, from a position and from those next to it.
    fn assert_exact_around(&self, position: &Position, most: usize, random: &mut Rng) {
        for before in self.assert_nothing_extra(position, most, random).iter().take(1) {
            self.assert_nothing_missing(before, most, random);
        }
        for after in self.assert_nothing_missing(position, most, random).iter().take(1) {
            self.assert_nothing_extra(after, most, random);
        }
    }
}

/// Every placement of so many men, for any number of armies.
fn placements(cells: CellSet, men: &[usize]) -> Vec<Vec<CellSet>> {
    let [count, later @ ..] = men else { return vec![Vec::new()] };
    let firsts = Placements::new(cells, [*count]).unwrap();
    let firsts = (0..firsts.count()).map(|rank| firsts.unrank(rank).unwrap()[0]);
    let complete = |first| placements(cells - first, later).into_iter().map(move |rest| [vec![first], rest].concat());
    firsts.flat_map(complete).collect()
}

#[test]
fn on_small_boards_they_are_all_the_moves_forwards_turned_round() {
    let cases: [(&str, &[usize]); 9] = [
        ("ugolki,size=4,camp=2x1,finish=full", &[2, 1]),
        ("ugolki,size=4,camp=2x1,forward=true,stuck=pass,jump-over=enemy,holes=b3+c2", &[1, 2]),
        ("ugolki,size=4,camp=2x1,directions=orthogonal,goal-lock=hop,home-lock=true,reply=true", &[2, 1]),
        ("halma,size=4,men=1,backward=false,pass=free,first=2,leave-home=4", &[1, 1]),
        ("halma,size=5,players=1,men=3,long-hops=true,goal-lock=move", &[3]),
        ("chinese-checkers,size=1,players=3,forward=true", &[1, 1, 1]),
        ("chinese-checkers,size=1,corners=closed,limit=4", &[1, 1]),
        ("super-chinese-checkers,size=1,corners=pass", &[1, 1]),
        ("chinese-checkers,board=diamond,size=4,players=1,men=3,hops=single", &[3]),
    ];
    for (rules, men) in cases {
        let game = game(rules);
        let (pair, mut expected) = (Pair::new(&game), BTreeMap::<_, Vec<_>>::new());
        let mut positions = Vec::new();
        for placement in placements(game.board().cells() - game.options().holes(), men) {
            for (turn, round) in game.armies().flat_map(|turn| [(turn, 4), (turn, 5)]) {
                let mut setup = Setup::new(&placement);
                setup.set_turn(turn);
                setup.set_round(round);
                let Some(ways) = pair.ways_out(&setup) else { continue };
                for (mv, after) in ways.into_iter().filter(|(_, after)| after.round() == 5) {
                    expected.entry(after.to_string()).or_default().push(format!("{mv} in {setup}"));
                }
                positions.extend((round == 5).then(|| game.position(&setup).unwrap()));
            }
        }
        for position in positions {
            let (text, found) = (game.setup(&position).to_string(), pair.ways_in_as_text(&position));
            let mut ways = expected.remove(&text).unwrap_or_default();
            ways.sort();
            assert_eq!(found, ways, "{rules} | {text}");
        }
        // What is left has armies that finished in another order than their own.
        for (text, mut ways) in expected {
            ways.sort();
            assert_eq!(pair.ways_in_as_text(&position(&game, &text)), ways, "{rules} | {text}");
        }
    }
}

#[test]
fn they_are_exact_around_the_samples() {
    let mut random = Rng::with_seed(1);
    for Sample { game, positions } in samples() {
        let pair = Pair::new(game);
        positions.iter().for_each(|position| pair.assert_exact_around(position, 3, &mut random));
    }
}

fn assert_exact_under_random_rules(cases: usize, most: usize) {
    let (runner, mut random) = (&mut TestRunner::deterministic(), Rng::with_seed(1));
    let samples = strategy::positions(strategy::rules());
    for _ in 0..cases {
        let sample = samples.new_tree(runner).unwrap().current();
        Pair::new(sample.game()).assert_exact_around(sample.position(), most, &mut random);
    }
}

#[test]
fn they_are_exact_under_random_rules() {
    assert_exact_under_random_rules(400, 8);
}

/// `cargo test --all-features --test queries retrograde -- --ignored`
#[test]
#[ignore = "it takes a minute or two"]
fn they_are_exact_under_many_random_rules() {
    assert_exact_under_random_rules(10_000, 40);
}

#[test]
fn the_men_alone_do_not_tell_when_an_army_finished() {
    // Army 3 steps into the goal of army 1. That army may have finished by this step, or while the goal was full before.
    let game = game("halma,size=4,players=3,home=a1+b2,finish=full");
    let ways = Pair::new(&game).ways_in_as_text(&position(&game, "a2,d4/b3/c3 2 5"));
    let by_one_step = Vec::from_iter(ways.iter().filter(|way| way.starts_with("d3-c3")));
    assert_eq!(by_one_step, ["d3-c3 in a2,d4/b3/d3 3 4", "d3-c3 in a2,d4/b3/d3 3 4 finished=1"]);
}

#[test]
fn the_round_stays_at_1_unless_the_rules_count_rounds() {
    let rounds = |rules, text| {
        let game = game(rules);
        let ways = Pair::new(&game).ways_in(&position(&game, text));
        Vec::from_iter(BTreeSet::from_iter(ways.iter().map(|(_, before)| game.round(before))))
    };
    assert_eq!(rounds("ugolki", "c3/f6 1 1"), [1]);
    assert_eq!(rounds("ugolki", "c3/f6 1 7"), [6]);
    assert_eq!(rounds("ugolki", "c3/f6 2 7"), [7]);
    assert_eq!(rounds("ugolki", "c3/f6 1 4294967295"), [u32::MAX - 1, u32::MAX]);
    assert_eq!(rounds("ugolki,limit=9", "c3/f6 1 1"), [0_u32; 0]);
    assert_eq!(rounds("ugolki,limit=9", "c3/f6 1 10"), [9]);
    assert_eq!(rounds("ugolki,limit=9", "c3/f6 2 10"), [0_u32; 0]);
}

#[test]
fn every_back_end_finds_the_same_in_the_same_order() {
    for Sample { game, positions } in samples().iter().step_by(4) {
        let position = &positions[positions.len() / 2];
        let ways = Pair::new(game).ways_in(position);
        assert!(on_each_backend(game).iter().all(|other| Pair::new(other).ways_in(position) == ways), "{game}");
    }
}

#[test]
fn an_unmove_of_another_position_does_not_panic() {
    let (mut random, mut unmoves) = (Rng::with_seed(1), Vec::new());
    for sample in samples().iter().cycle().take(5 * samples().len()) {
        let other = random.choice(samples()).unwrap();
        other.game.retrograde().unmoves_into(random.choice(&other.positions).unwrap(), &mut unmoves);
        let (retrograde, position) = (sample.game.retrograde(), random.choice(&sample.positions).unwrap());
        for &unmove in &unmoves {
            _ = retrograde.unplay(position, unmove);
        }
    }
}
