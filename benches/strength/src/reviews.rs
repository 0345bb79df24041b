//! Whether a review can be believed: it should find one planted fault in a good game, and few others.

use std::error::Error;

use cpu_time::ThreadTime;
use fastrand::Rng;
use jumprace::bot::{Bot, Level, Review};
use jumprace::{Cell, Game, Move, Position, Record, Variant};

/// The games begin after so many moves by `Easy`, so that they differ.
const OPENING: usize = 4;

/// A game between two `Hard`s on a quarter of their budget, but for one backward step.
pub struct Planted {
    pub record: Record<Variant>,
    /// That step's ply.
    pub ply: usize,
}

impl Planted {
    /// `None` if the game was over before the step was due.
    pub fn play(game: &Variant, seed: u64) -> Result<Option<Self>, Box<dyn Error>> {
        let start = *self_play(game, game.start(), Level::Easy, seed).get(OPENING).ok_or("the game is too short")?;
        // A quicker game says how long this one may be.
        let mut rng = Rng::with_seed(seed);
        let due = rng.usize(..self_play(game, start, Level::Medium, seed).len());
        let hard = Bot::new(game, Level::Hard, seed);
        let mut bot = hard.clone().with_budget(hard.budget() / 4);
        let (mut record, mut planted) = (Record::try_from_position(game.clone(), start)?, None);
        while let Some(best) = bot.choose(&record).filter(|_| !bot.sees_no_end(&record)) {
            let is_due = planted.is_none() && record.ply() >= due;
            let step = rng.choice(backward_steps(game, record.position())).filter(|_| is_due);
            planted = planted.or(step.map(|_| record.ply()));
            record.play(step.unwrap_or(best))?;
        }
        Ok(planted.map(|ply| Self { record, ply }))
    }
}

fn self_play(game: &Variant, start: Position, level: Level, seed: u64) -> Vec<Position> {
    let mut bot = Bot::new(game, level, seed);
    let next = |at: &Position| game.play(at, bot.choose(at).filter(|_| !bot.sees_no_end(at))?).ok();
    std::iter::successors(Some(start), next).collect()
}

fn backward_steps(game: &Variant, position: &Position) -> Vec<Move> {
    let is_step = |mv: Move| mv.from().zip(mv.to()).is_some_and(|(from, to)| game.board().distance(from, to) == 1);
    // `gain` goes by the nearest shelter even if it is taken, and a step away from that one may be the way to the next.
    let shelters = game.shelters() - game.occupied(position);
    let to_shelter = |cell: Option<Cell>| shelters.iter().filter_map(|to| Some(game.board().distance(cell?, to))).min();
    let leaves_shelters = |mv: Move| shelters.is_empty() || to_shelter(mv.to()) > to_shelter(mv.from());
    let mut steps = game.moves(position).to_vec();
    steps.retain(|&mv| is_step(mv) && game.gain(position, mv) < 0 && leaves_shelters(mv));
    steps.sort_unstable();
    steps
}

/// What the reviews of some games came to.
#[derive(Default)]
pub struct Tally {
    pub games: u32,
    /// The games in which the planted step cost more than every other move of its side.
    pub found: u32,
    pub other_moves: usize,
    /// Those that were given a better move.
    pub faulted: usize,
    pub seconds_reviewing: f64,
    /// The time that the same level takes to choose a move in each position.
    pub seconds_playing: f64,
}

impl Tally {
    pub fn add(&mut self, Planted { record, ply }: &Planted, level: Level) -> Result<(), Box<dyn Error>> {
        let (game, positions) = (record.game(), Vec::from_iter(record.positions()));
        let mut bot = Bot::new(game, level, 1);
        let started = ThreadTime::now();
        let mut others = bot.review(record)?;
        self.seconds_reviewing += started.elapsed().as_secs_f64();
        let started = ThreadTime::now();
        positions.iter().for_each(|position| _ = bot.choose(position));
        self.seconds_playing += started.elapsed().as_secs_f64();

        let planted = others.remove(*ply);
        let side = |review: &Review| game.turn(&positions[review.ply()]).side();
        let is_worst = others.iter().all(|other| side(other) != side(&planted) || other.cost() < planted.cost());
        self.games += 1;
        self.found += u32::from(is_worst);
        self.other_moves += others.len();
        self.faulted += others.iter().filter(|other| other.better().is_some()).count();
        Ok(())
    }
}
