//! Plays one computer player against another, from random openings and on each seat in turn. See `run`.

#[rustfmt::skip]
#[path = "../../../target/strength/released/mod.rs"]
mod released;

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use std::{env, thread};

use cpu_time::ThreadTime;
use fastrand::Rng;
use jumprace::bot::{Bot, Level};
use jumprace::options::GameName;
use jumprace::{Game, Move, Position, Variant};
use released::computer::{Computer, Style};

/// The bot was tuned on seeds below this one.
const FIRST_SEED: u64 = 1_000_000;
/// The first rounds are played at random, so that the games differ.
const RANDOM_ROUNDS: u32 = 2;
/// A game that lasts longer counts as unfinished, and as lost.
const MOST_ROUNDS: u32 = 1000;

#[derive(Clone, Copy)]
enum Player {
    Bot(Level),
    Released,
}

type Chooser = Box<dyn FnMut(&Position) -> Option<Move>>;

impl Player {
    fn named(name: &str) -> Result<Self, Box<dyn Error>> {
        Ok(if name == "released" { Self::Released } else { Self::Bot(name.parse()?) })
    }

    fn sit_down(self, game: &Variant, seed: u64) -> Chooser {
        match self {
            Self::Bot(level) => {
                let mut bot = Bot::new(game, level, seed);
                Box::new(move |position| bot.choose(position))
            }
            Self::Released => {
                let mut computer = Computer::new(game, Style::Search, seed);
                Box::new(move |position| computer.choose(position))
            }
        }
    }
}

/// How one game went for the first player.
#[derive(Default)]
struct Played {
    /// 1 for a win and ½ for a draw, or `None` if the game did not end.
    score: Option<f64>,
    rounds: u32,
    moves: u32,
    time: Duration,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [player, opponent, count, rules @ ..] = &*arguments else {
        return Err("usage: run PLAYER OPPONENT GAMES [RULES…]".into());
    };
    let (players, count) = ([Player::named(player)?, Player::named(opponent)?], count.parse()?);
    let mut games = rules.iter().map(|rules| rules.parse()).collect::<Result<Vec<Variant>, _>>()?;
    if games.is_empty() {
        games = GameName::ALL.iter().map(|&name| Variant::builder_for(name).build()).collect::<Result<_, _>>()?;
    }
    println!("\n| {player} against {opponent} | games | score | 95% interval | unfinished | most rounds | ms a move |");
    println!("|---|---|---|---|---|---|---|");
    for game in games {
        print_row(&game, &play_all(&game, players, count));
    }
    Ok(())
}

fn print_row(game: &Variant, played: &[Played]) {
    let games = played.len() as f64;
    let score = 100.0 * played.iter().filter_map(|game| game.score).fold(0.0, |sum, score| sum + score) / games;
    let [low, high] = wilson_interval(score / 100.0, games).map(|share| 100.0 * share);
    let unfinished = played.iter().filter(|game| game.score.is_none()).count();
    let rounds = played.iter().map(|game| game.rounds).max().unwrap_or(0);
    let time: Duration = played.iter().map(|game| game.time).sum();
    let ms = 1000.0 * time.as_secs_f64() / f64::from(played.iter().map(|game| game.moves).sum::<u32>());
    println!("| {game} | {games} | {score:.0}% | {low:.0} to {high:.0} | {unfinished} | {rounds} | {ms:.2} |");
}

fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    let spread = 1.96 * 1.96 / games;
    let half_width = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    [-half_width, half_width].map(|offset| (share + spread / 2.0 + offset) / (1.0 + spread))
}

/// Shares the games out among the cores.
fn play_all(game: &Variant, players: [Player; 2], count: u64) -> Vec<Played> {
    let next = AtomicU64::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(numbers.take_while(|&number| number < count).map(|number| play(game, players, number)))
    };
    thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..thread::available_parallelism().map_or(1, Into::into)).map(|_| scope.spawn(work)));
        workers.into_iter().flat_map(|worker| worker.join().expect("no game panics")).collect()
    })
}

/// Games whose numbers follow each other have one opening, with the first player on each side in turn.
fn play(game: &Variant, players: [Player; 2], number: u64) -> Played {
    let sides = game.side_count() as u64;
    let (side, mut rng) = ((number % sides) as usize, Rng::with_seed(FIRST_SEED + number / sides));
    let [mut player, mut opponent] = players.map(|player| player.sit_down(game, rng.u64(..) ^ number));
    let (mut position, mut played) = (game.start(), Played::default());
    while game.outcome(&position).is_none() && game.round(&position) <= MOST_ROUNDS {
        let mv = if game.round(&position) <= RANDOM_ROUNDS {
            let mut moves = game.moves(&position);
            moves.sort();
            rng.choice(moves)
        } else if game.turn(&position).side().index() == side {
            let started = ThreadTime::now();
            let mv = player(&position);
            (played.moves, played.time) = (played.moves + 1, played.time + started.elapsed());
            mv
        } else {
            opponent(&position)
        };
        position = game.play(&position, mv.expect("a game in play has a move")).expect("the players' moves are legal");
    }
    played.rounds = game.round(&position);
    played.score = game.outcome(&position).map(|outcome| match (outcome.places()[side], outcome.winner()) {
        (1, Some(_)) => 1.0,
        (1, None) => 0.5,
        _ => 0.0,
    });
    played
}
