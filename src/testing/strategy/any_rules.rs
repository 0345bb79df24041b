//! Any valid rules. Options are tried one after another, and those that fit the rules so far are kept.

use alloc::format;
use alloc::string::{String, ToString};

use fastrand::Rng;
use proptest::prelude::*;

use super::dice::pick;
use super::layout::{holes, home, large_army, seats, sides, size_and_home};
use crate::options::{GameName, Options};
use crate::rules::Variant;

/// Proposes one option, or a few that only fit together, given those so far.
type Proposal = fn(&Options, &mut Rng) -> String;

macro_rules! one_of {
    ($key:literal: $($value:expr),+) => {
        |_, rng| format!("{}={}", $key, pick(rng, &[$($value),+]))
    };
}

/// Each proposal and how likely it is to be tried. An option that fits few rules is tried more often.
const PROPOSALS: [(f64, Proposal); 33] = [
    (0.2, one_of!("board": "diamond")),
    (0.6, |_, rng| format!("players={}", pick(rng, &[1, 3, 3, 4, 4, 4, 5, 6, 6]))),
    (0.25, one_of!("armies": 2, 3)),
    (0.45, sides),
    (0.6, one_of!("teams": 2, 3)),
    (0.3, seats),
    (0.3, |options, rng| format!("first={}", rng.u32(1..=options.players() * options.armies()))),
    (0.4, |options, _| format!("play-on={}", !options.play_on())),
    (0.08, large_army),
    (0.75, size_and_home),
    (0.5, one_of!("goal": "either-opponent")),
    (0.3, one_of!("directions": "orthogonal", "diagonal")),
    (0.3, one_of!("hop-directions": "all", "orthogonal", "diagonal")),
    (0.2, one_of!("hops": "single", "single", "none")),
    (0.25, one_of!("long-hops": true)),
    (0.2, one_of!("forward": true)),
    (0.2, one_of!("backward": false)),
    (0.2, one_of!("jump-over": "enemy")),
    (0.4, one_of!("corners": "pass", "closed")),
    (0.3, one_of!("goal-lock": "move", "hop")),
    (0.2, one_of!("home-lock": true)),
    (0.3, one_of!("finish": "full")),
    (0.2, one_of!("pass": "free")),
    (0.5, one_of!("stuck": "pass", "end")),
    (0.35, one_of!("reply": true)),
    (0.25, one_of!("leave-home": 1, 2, 5, 12, 40, u32::MAX - 1)),
    // Once there is a `limit` the rules' text names its `rank`, and no key may come twice.
    (0.55, one_of!("rank": "count", "distance", "equal", "progress", "progress")),
    (0.25, one_of!("limit": 1, 3, 8, 20, 50, 120, u32::MAX - 1)),
    (0.2, one_of!("repetition": 2, 2, 3, 5)),
    (0.6, one_of!("duty": "called")),
    (0.4, one_of!("shelters": "free")),
    // On a board that is small already, a home may fit that did not before.
    (0.2, |options, rng| home(options, options.size(), rng)),
    // Holes must keep clear of the homes, so they come last.
    (0.25, holes),
];

/// Any valid rules of the seven games, over every option. They shrink towards the defaults.
pub fn rules() -> impl Strategy<Value = Variant> {
    // The games with the most options come up twice as often.
    let richest = [GameName::ChineseCheckers, GameName::SuperChineseCheckers, GameName::Halma];
    with_options(proptest::sample::select([GameName::ALL, &richest].concat()))
}

/// Any valid rules of one game. They shrink towards its defaults.
pub fn rules_of(game: GameName) -> impl Strategy<Value = Variant> {
    with_options(Just(game))
}

fn with_options(games: impl Strategy<Value = GameName>) -> impl Strategy<Value = Variant> {
    let seeds = PROPOSALS.map(|(chance, _)| proptest::option::weighted(chance, any::<u64>().no_shrink()));
    // The defaults are what most people play, and chance alone would never leave them be.
    (games, proptest::option::weighted(0.9, seeds)).prop_map(|(game, seeds)| {
        let mut rules: Variant = game.to_string().parse().expect("a game's name gives its default rules");
        for (seed, (_, propose)) in seeds.into_iter().flatten().zip(PROPOSALS) {
            let Some(mut rng) = seed.map(Rng::with_seed) else { continue };
            let mut attempt = |_| format!("{rules},{}", propose(rules.options(), &mut rng)).parse().ok();
            if let Some(wider) = (0..2).find_map(&mut attempt) {
                rules = wider;
            }
        }
        rules
    })
}
