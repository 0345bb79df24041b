//! Mid-game positions from seeded games between players who head for their goals.
//!
//! They must stay the same in every release and on every machine. So no choice here depends on the order in which moves
//! are listed, on the width of a `usize`, or on arithmetic that IEEE 754 leaves open. A test holds their digests.

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

use fastrand::Rng;

use super::error::Error;
use crate::board::{Cell, CellSet, Point};
use crate::game::{Game, Move, MoveKind, MoveList};
use crate::rules::{Position, Variant};

const SEED: u64 = 0x4a75_6d70;
/// So few from each game that the sample spans hundreds of games.
const POSITIONS_A_GAME: usize = 12;
/// One move in this many is any legal move.
const BLUNDER_ODDS: u32 = 10;
/// A game has stalled when the armies have come no nearer to their goals for this many rounds.
const PATIENCE: u32 = 20;
/// The rules have no more positions to give when so many games in a row bring no new one.
const BARREN_GAMES: u32 = 200;

/// `count` different positions from the middle two thirds of seeded games, in which the players head for their goals.
///
/// The same rules and count give the same positions in the same order, on every machine and in every release. None of
/// them is over, and in none is a man left to drop.
///
/// # Errors
///
/// If play under these rules does not reach so many positions, as on a tiny board.
pub fn positions(game: &Variant, count: usize) -> Result<Vec<Position>, Error> {
    let mut rng = Rng::with_seed(SEED);
    let (mut positions, mut seen, mut barren) = (Vec::new(), BTreeSet::new(), 0);
    while positions.len() < count {
        let (mut played, found) = (self_play(game, &mut rng), positions.len());
        if barren == BARREN_GAMES {
            return Err(Error::new(format!("play under '{game}' gives only {found} mid-game positions, not {count}")));
        }
        let length = played.len();
        let middle = &mut played[length / 6..length - length / 6];
        shuffle(&mut rng, middle);
        positions.extend(middle.iter().filter(|p| seen.insert(game.position_hash(p))).take(POSITIONS_A_GAME));
        barren = if positions.len() == found { barren + 1 } else { 0 };
    }
    positions.truncate(count);
    shuffle(&mut rng, &mut positions);
    Ok(positions)
}

/// `Rng::shuffle` draws a `usize`, and so gives another order on a 32-bit machine.
fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, rng.u64(..=last as u64) as usize);
    }
}

/// Any one of the moves.
fn any_move(moves: &[Move], rng: &mut Rng) -> Move {
    best_move(moves, rng, |_| ())
}

/// Any one of the moves that score best.
fn best_move<S: Ord>(moves: &[Move], rng: &mut Rng, score: impl Fn(Move) -> S) -> Move {
    let salt = rng.u64(..);
    let number = |cell: Option<Cell>| cell.map_or(0, |cell| slot(cell) as u64 + 1);
    let lot = |mv: Move| Rng::with_seed(salt ^ (number(mv.from()) << 16 | number(mv.to()))).u64(..);
    // A pass and a call have no cells, and so draw the same lot.
    moves.iter().copied().max_by_key(|&mv| (score(mv), lot(mv), mv == Move::PASS)).expect("the game is not over")
}

/// The positions of one game, from after any drops until an army finishes or the last progress before a stall.
fn self_play(game: &Variant, rng: &mut Rng) -> Vec<Position> {
    let (mut position, mut moves) = (game.start(), game.moves(&game.start()));
    let mut aim = Aim::new(game);
    while moves.iter().any(|mv| matches!(mv.kind(), MoveKind::Drop(_))) {
        position = game.play_unchecked(&position, any_move(&moves, rng));
        game.moves_into(&position, &mut moves);
    }
    let mut played = Vec::new();
    let (mut least_left, mut progress_ply, mut progress_round) = (u32::MAX, 0, 0);
    loop {
        let distances = game.armies().map(|army| game.distance(&position, army));
        let (left, nearest) = distances.fold((0, u32::MAX), |(sum, min), distance| (sum + distance, distance.min(min)));
        if nearest == 0 || moves.is_empty() {
            return played;
        } else if left < least_left {
            (least_left, progress_ply, progress_round) = (left, played.len(), game.round(&position));
        } else if game.round(&position) > progress_round + PATIENCE {
            played.truncate(progress_ply);
            return played;
        }
        played.push(position);
        let mv = if rng.u32(..BLUNDER_ODDS) == 0 { any_move(&moves, rng) } else { aim.choose(&position, &moves, rng) };
        aim.note(mv);
        position = game.play_unchecked(&position, mv);
        game.moves_into(&position, &mut moves);
    }
}

const SLOTS: usize = 32 * 32;

fn slot(cell: Cell) -> usize {
    usize::from(cell.rank()) * 32 + usize::from(cell.file())
}

/// What the players want.
enum Aim<'a> {
    /// The best gain, and among equals the longest way from home to goal: that clears the goal's entrance.
    Race { game: &'a Variant, depths: Vec<[i16; SLOTS]> },
    /// The best gain towards a shelter that is still empty.
    Shelter { game: &'a Variant, empty: CellSet, steps: Box<[i8; SLOTS]> },
}

impl<'a> Aim<'a> {
    fn new(game: &'a Variant) -> Self {
        if !game.shelters().is_empty() {
            return Self::shelter(game, game.shelters());
        }
        let board = game.board();
        let depths = |army| {
            // Every goal lies across the board from its home.
            let (home, extent) = (game.home(army), board.extent());
            let mean = |axis: fn(Point) -> f32| {
                home.iter().map(|cell| axis(board.center(cell))).sum::<f32>() / home.len() as f32
            };
            let (dx, dy) = (extent.x / 2.0 - mean(|point| point.x), extent.y / 2.0 - mean(|point| point.y));
            let length = (f64::from(dx) * f64::from(dx) + f64::from(dy) * f64::from(dy)).sqrt() as f32;
            let mut depths = [0; SLOTS];
            for cell in board.cells().iter() {
                let Point { x, y } = board.center(cell);
                depths[slot(cell)] = ((x * dx + y * dy) / length).round() as i16;
            }
            depths
        };
        Self::Race { game, depths: game.armies().map(depths).collect() }
    }

    fn shelter(game: &'a Variant, empty: CellSet) -> Self {
        let (mut steps, shelters) = (Box::new([0; SLOTS]), Vec::from_iter(empty.iter()));
        for cell in game.board().cells().iter() {
            let apart = |to: &Cell| cell.file().abs_diff(to.file()).max(cell.rank().abs_diff(to.rank()));
            steps[slot(cell)] = shelters.iter().map(apart).min().unwrap_or(0) as i8;
        }
        Self::Shelter { game, empty, steps }
    }

    fn choose(&self, position: &Position, moves: &MoveList, rng: &mut Rng) -> Move {
        let ends = |mv: Move| mv.from().zip(mv.to()).map(|(from, to)| (slot(from), slot(to)));
        match self {
            Self::Race { game, depths } => {
                let depths = &depths[game.turn(position).army().index()];
                best_move(moves, rng, |mv| (game.gain(position, mv), ends(mv).map(|(a, b)| depths[b] - depths[a])))
            }
            Self::Shelter { steps, .. } => best_move(moves, rng, |mv| ends(mv).map(|(a, b)| steps[a] - steps[b])),
        }
    }

    fn note(&mut self, played: Move) {
        if let Self::Shelter { game, empty, .. } = self
            && played.to().is_some_and(|cell| empty.remove(cell))
        {
            *self = Self::shelter(game, *empty);
        }
    }
}
