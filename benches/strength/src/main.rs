//! Matches one player against another, and times the first. See `run`.

mod players;

use std::env;
use std::error::Error;

use cpu_time::ThreadTime;
use jumprace::bot::Match;
use jumprace::options::GameName;
use jumprace::{Position, Variant};

/// The bot was tuned on other seeds.
const SEED: u64 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [player, opponent, count, rules @ ..] = &*arguments else {
        return Err("usage: run PLAYER OPPONENT GAMES [RULES…]".into());
    };
    let mut games = rules.iter().map(|rules| rules.parse()).collect::<Result<Vec<Variant>, _>>()?;
    if games.is_empty() {
        games = GameName::ALL.iter().map(|&name| Variant::builder_for(name).build()).collect::<Result<_, _>>()?;
    }
    println!("\n| {player} against {opponent} | score | unfinished | most rounds | ms a move | nodes a second |");
    println!("|---|---|---|---|---|---|");
    games.iter().try_for_each(|game| print_row(game, player, opponent, count.parse()?))
}

fn print_row(game: &Variant, player: &str, opponent: &str, games: u32) -> Result<(), Box<dyn Error>> {
    let (mut player, mut opponent) = (players::named(player, game, SEED)?, players::named(opponent, game, SEED + 1)?);
    let (mut moves, mut seconds, mut all_nodes) = (0, 0.0, 0);
    let timed = |position: &Position| {
        let (started, mut nodes) = (ThreadTime::now(), 0);
        let mv = player(position, &mut nodes);
        (moves, seconds, all_nodes) = (moves + 1, seconds + started.elapsed().as_secs_f64(), all_nodes + nodes);
        mv
    };
    let score = Match::new(games).with_seed(SEED).play(game, timed, |position| opponent(position, &mut 0))?;
    let (unfinished, rounds) = (score.unfinished(), score.rounds().iter().max().unwrap_or(&0));
    let (ms, pace) = (1000.0 * seconds / f64::from(moves), all_nodes as f64 / seconds);
    println!("| {game} | {score} | {unfinished} | {rounds} | {ms:.2} | {pace:.0} |");
    Ok(())
}
