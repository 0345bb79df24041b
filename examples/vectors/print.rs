//! Writes vectors.

use std::io::{self, Write};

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
    /// How many lines to print
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// Only positions reached by play; otherwise every second one has its men placed at will
    #[arg(long)]
    played: bool,
    /// Let sides withdraw during play
    #[arg(long)]
    withdrawals: bool,
}

#[derive(Serialize)]
struct Vector {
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

pub fn print(request: &Request, out: &mut impl Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(request.seed);
    let seed: [u8; 32] = std::array::from_fn(|_| rng.u8(..));
    let mut runner = TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
    let rules = request.rules.clone().map_or_else(|| strategy::rules().boxed(), |rules| Just(rules).boxed());
    let (games, placements) = (strategy::games(rules.clone()), strategy::placements(rules));
    for line in 0..request.count {
        let vector = if request.played || line % 2 == 0 {
            let playout = draw(&games, &mut runner);
            Vector::new(playout.game(), choose(&playout, request.withdrawals, &mut rng), true)
        } else {
            let sample = draw(&placements, &mut runner);
            Vector::new(sample.game(), sample.position(), false)
        };
        writeln!(out, "{}", serde_json::to_string(&vector)?)?;
    }
    Ok(())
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
