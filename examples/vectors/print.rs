//! Makes the vectors to print.

use fastrand::Rng;
use jumprace::record::Action;
use jumprace::strategy::{self, Playout};
use jumprace::{Game, Position, Variant};
use proptest::strategy::{Just, Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Request {
    /// Such as `halma,players=4` [default: other rules on each line, over every option]
    rules: Option<Variant>,
    /// The same seed gives the same lines, within a release
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many lines to print [default: 100, and with --bench 4096]
    #[arg(long)]
    count: Option<u64>,
    /// Only positions reached by play; otherwise every second one has its men placed at will
    #[arg(long)]
    played: bool,
    /// Let sides withdraw during play
    #[arg(long)]
    withdrawals: bool,
    /// The mid-game positions that the benchmarks time, which are the same in every release
    #[arg(long, requires = "rules", conflicts_with_all = ["seed", "withdrawals"])]
    bench: bool,
}

#[derive(Serialize)]
pub struct Vector {
    rules: String,
    position: String,
    played: bool,
    moves: Vec<String>,
    outcome: Option<String>,
}

impl Vector {
    fn new(game: &Variant, position: &Position, played: bool) -> Self {
        let mut moves: Vec<_> = game.moves(position).iter().map(ToString::to_string).collect();
        moves.sort();
        let outcome = game.outcome(position).map(|outcome| outcome.to_string());
        Self { rules: game.to_string(), position: game.setup(position).to_string(), played, moves, outcome }
    }
}

pub fn vectors(request: &Request) -> Result<Box<dyn Iterator<Item = Vector> + '_>, String> {
    match &request.rules {
        Some(game) if request.bench => {
            let positions = timed_positions(game, request.count)?;
            Ok(Box::new(positions.into_iter().map(|position| Vector::new(game, &position, true))))
        }
        _ => Ok(Box::new(random(request))),
    }
}

#[cfg(feature = "bench")]
fn timed_positions(game: &Variant, count: Option<u64>) -> Result<Vec<Position>, String> {
    use jumprace::bench::{Bench, positions};

    let count = count.map_or(Bench::POSITIONS, |count| count.try_into().unwrap_or(usize::MAX));
    positions(game, count).map_err(|error| error.to_string())
}

#[cfg(not(feature = "bench"))]
fn timed_positions(_: &Variant, _: Option<u64>) -> Result<Vec<Position>, String> {
    Err("--bench needs a build with `--features proptest,bench`".into())
}

fn random(request: &Request) -> impl Iterator<Item = Vector> {
    let mut rng = Rng::with_seed(request.seed);
    let seed: [u8; 32] = std::array::from_fn(|_| rng.u8(..));
    let mut runner = TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
    let rules = request.rules.clone().map_or_else(|| strategy::rules().boxed(), |rules| Just(rules).boxed());
    let (games, placements) = (strategy::games(rules.clone()), strategy::placements(rules));
    (0..request.count.unwrap_or(100)).map(move |line| {
        if request.played || line % 2 == 0 {
            let playout = draw(&games, &mut runner);
            Vector::new(playout.game(), choose(&playout, request.withdrawals, &mut rng), true)
        } else {
            let sample = draw(&placements, &mut runner);
            Vector::new(sample.game(), sample.position(), false)
        }
    })
}

fn draw<S: Strategy>(strategy: &S, runner: &mut TestRunner) -> S::Value {
    strategy.new_tree(runner).expect("these strategies reject nothing").current()
}

/// One position of a game. The last is favoured, because only it can have an outcome.
fn choose<'a>(playout: &'a Playout<Variant>, withdrawals: bool, rng: &mut Rng) -> &'a Position {
    let allowed = |action: &&Action| withdrawals || action.as_move().is_some();
    let last = playout.actions().iter().take_while(allowed).count() as u32;
    &playout.positions()[if rng.u8(..6) == 0 { last } else { rng.u32(..=last) } as usize]
}
