//! Matches one player against another, and times the first, or measures a level's reviews. See `run`.

mod players;
mod reviews;

use std::env;
use std::error::Error;

use cpu_time::ThreadTime;
use jumprace::bot::{Level, Match};
use jumprace::options::GameName;
use jumprace::{Position, Variant};
use reviews::{Planted, Tally};

/// The bot was tuned on other seeds, and so were its reviews.
const SEED: u64 = 1_000_000;
const REVIEW_SEED: u64 = 3_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [player, opponent, count, rules @ ..] = &*arguments else {
        return Err("usage: run PLAYER OPPONENT GAMES [RULES…], or run review LEVEL GAMES [RULES…]".into());
    };
    let mut games = rules.iter().map(|rules| rules.parse()).collect::<Result<Vec<Variant>, _>>()?;
    if games.is_empty() {
        games = GameName::ALL.iter().map(|&name| Variant::builder_for(name).build()).collect::<Result<_, _>>()?;
    }
    if player == "review" {
        println!(
            "\n| reviews by {opponent} | planted step is the worst | other moves faulted | time, against playing |"
        );
        println!("|---|---|---|---|");
        return games.iter().try_for_each(|game| print_reviews(game, opponent.parse()?, count.parse()?));
    }
    println!("\n| {player} against {opponent} | score | most rounds | ms a move | nodes a second |");
    println!("|---|---|---|---|---|");
    games.iter().try_for_each(|game| print_row(game, player, opponent, count.parse()?))
}

fn print_reviews(game: &Variant, level: Level, count: u32) -> Result<(), Box<dyn Error>> {
    let mut tally = Tally::default();
    // Some rules have no backward step to plant, so the search for games must end.
    for seed in REVIEW_SEED..REVIEW_SEED + 2 * u64::from(count) {
        if tally.games < count
            && let Some(planted) = Planted::play(game, seed)?
        {
            tally.add(&planted, level)?;
        }
    }
    let Tally { games, found, other_moves, .. } = tally;
    let (faulted, time) =
        (100.0 * tally.faulted as f64 / other_moves as f64, tally.seconds_reviewing / tally.seconds_playing);
    println!("| {game} | {found} of {games} | {faulted:.1}% of {other_moves} | {time:.1} |");
    Ok(())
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
    let rounds = score.rounds().iter().max().unwrap_or(&0);
    let (ms, pace) = (1000.0 * seconds / f64::from(moves), all_nodes as f64 / seconds);
    println!("| {game} | {score} | {rounds} | {ms:.2} | {pace:.0} |");
    Ok(())
}
