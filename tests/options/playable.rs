//! The check for rules that make no game, against a search of every position.

use std::collections::HashSet;

use crate::common::game;
use jumprace::options::GameName;
use jumprace::{Army, Cell, CellSet, Game, Position, Unplayable, Variant};

#[test]
fn the_usual_games_and_the_presets_are_playable() {
    for &name in GameName::ALL {
        for rules in name.presets().map(|preset| preset.name().to_string()).chain([name.to_string()]) {
            assert_eq!(game(&rules).check_playable(), Ok(()), "{rules}");
        }
    }
}

#[test]
fn each_reason_is_found() {
    use Unplayable::*;
    let first = Army::new(0);
    for (rules, expected) in [
        ("ugolki,home=h8+g8+h7+g7,forward=true", Err(OverAtStart)),
        ("ugolki,home=g7,forward=true", Err(GoalOutOfReach(first))),
        ("ugolki,men=3,holes=a4+b4+c4+d4+e4+f4+g4+h4", Err(GoalOutOfReach(first))),
        ("ugolki,men=3,holes=a4+b4+c4+d4+e4+f4+g4", Ok(())),
        ("ugolki,seats=sw+nw,men=1,directions=diagonal,holes=b7", Err(GoalOutOfReach(Army::new(1)))),
        ("ugolki,home=a1+g7+h7,forward=true", Err(CannotFinish(first))),
        ("ugolki,home=a1+g7+h7,forward=true,finish=full", Ok(())),
        // The way to d8 leads through the goal and out of it again.
        ("pyramid,directions=orthogonal,hops=none", Ok(())),
        ("pyramid,directions=orthogonal,hops=none,goal-lock=move", Err(CannotFinish(first))),
        // The way from a1 leads out of the home, and then through it again.
        ("ugolki,home=a1+c1,holes=a2+b2+c2,hops=none", Ok(())),
        ("ugolki,home=a1+c1,holes=a2+b2+c2,hops=none,home-lock=true", Err(CannotFinish(first))),
        ("ugolki,leave-home=15", Err(NoTimeToLeaveHome { least: 16 })),
        ("ugolki,leave-home=16", Ok(())),
        ("chinese-checkers,players=3,goal=either-opponent,corners=closed", Ok(())),
    ] {
        assert_eq!(game(rules).check_playable(), expected, "{rules}");
    }
}

/// Every position that play can reach. The round makes no difference, except until `leave-home` has passed.
fn every_position(game: &Variant) -> Vec<Position> {
    let key = |position: &Position| {
        (game.position_hash(position), game.options().leave_home().map(|last| game.round(position).min(last + 1)))
    };
    let (mut positions, mut seen, mut next) = (vec![game.start()], HashSet::from([key(&game.start())]), 0);
    while let Some(&position) = positions.get(next) {
        let after = Vec::from_iter(game.moves(&position).iter().map(|&mv| game.play_unchecked(&position, mv)));
        positions.extend(after.into_iter().filter(|position| seen.insert(key(position))));
        next += 1;
    }
    positions
}

fn small_rules(random: &mut fastrand::Rng) -> String {
    let (board, size, most_men) = *random
        .choice(&[
            ("ugolki,size=4", 4, 2),
            ("ugolki,size=4,seats=sw+nw", 4, 2),
            ("ugolki,size=5", 5, 1),
            ("ugolki,size=5,players=1", 5, 3),
            ("halma,size=4,players=3", 4, 1),
            ("super-chinese-checkers,board=diamond,size=5,players=1", 5, 3),
            ("chinese-checkers,size=1", 5, 2),
        ])
        .unwrap();
    let (men, holes) = (random.usize(1..=most_men), random.usize(..7));
    let mut cells =
        |count| CellSet::from_iter((0..count).filter_map(|_| Cell::new(random.u8(..size), random.u8(..size))));
    let mut rules = format!("{board},home={},holes={}", cells(men), cells(holes));
    let options = "forward=true backward=false directions=orthogonal directions=diagonal hop-directions=diagonal \
        hop-directions=all hops=none long-hops=true jump-over=enemy goal-lock=hop goal-lock=move home-lock=true \
        finish=full stuck=pass pass=free leave-home=1 corners=closed corners=pass";
    for option in options.split(' ').filter(|_| random.u8(..5) == 0) {
        if format!("{rules},{option}").parse::<Variant>().is_ok() {
            rules += &format!(",{option}");
        }
    }
    rules
}

/// How often each reason was given, and then how often none was.
fn confirm_by_search(seed: u64, tries: usize) -> [usize; 5] {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(seed), [0; 5]);
    for _ in 0..tries {
        let Ok(game) = small_rules(&mut random).parse::<Variant>() else { continue };
        let Err(reason) = game.check_playable() else {
            counts[4] += 1;
            continue;
        };
        let positions = every_position(&game);
        let never = |test: &dyn Fn(&Position) -> bool| !positions.iter().any(test);
        let (index, holds) = match reason {
            Unplayable::OverAtStart => (0, positions.len() == 1),
            Unplayable::GoalOutOfReach(army) => (1, never(&|at| game.men_in_goal(at, army) > 0)),
            Unplayable::CannotFinish(army) => (2, never(&|at| game.has_finished(at, army))),
            _ => (3, never(&|at| game.armies().any(|army| game.has_finished(at, army)))),
        };
        assert!(holds, "{game}: {reason}");
        counts[index] += 1;
    }
    counts
}

#[test]
fn a_search_confirms_every_reason_that_is_given() {
    let counts = confirm_by_search(1, 6000);
    assert!(counts.iter().all(|&count| count >= 20), "{counts:?}");
}

/// `cargo test --all-features --test options playable -- --ignored --nocapture`
#[test]
#[ignore = "takes a while"]
fn a_longer_search_confirms_every_reason_that_is_given() {
    println!("{:?}", confirm_by_search(2, 100_000));
}
