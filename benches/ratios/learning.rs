//! A network's inputs and outputs, and a batch's step.

use std::hint::black_box;

use fastrand::Rng;
use jumprace::bitvec::bitvec;
use jumprace::learn::{Batch, Buffers};
use jumprace::{Game, MoveList, Perspective, Position, Variant};

use crate::common::run::Run;
use crate::common::table::Table;
use crate::common::work::Work;
use crate::common::{Contestant, on_backend};

const EYES: Perspective = Perspective::Mover;
/// The games of a batch.
const GAMES: usize = 256;

pub fn learning(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("For a network ({})", run.backend),
        "Multiples of a listing's time, from the mover's perspective. A step is for one game of a batch of 256: it \
         plays an action, and writes byte planes, legal indices, the side to move, the round, rewards and flags. The last \
         column also writes the distances.",
        &[
            "game",
            "byte planes",
            "float planes",
            "legal indices",
            "bit mask",
            "byte mask",
            "step",
            "step with distances",
        ],
    );
    for subject in &run.subjects {
        let (game, positions) = (&on_backend(&subject.game, run.backend), subject.positions());
        let (numbers, games) = (game.observation_shape().iter().product(), GAMES.min(positions.len()));
        let contestants = [
            subject.contestant(Work::List, run.backend, positions),
            filling(game, positions, vec![0_u8; numbers], |game, at, out| game.observation_into(at, EYES, out)),
            filling(game, positions, vec![0_f32; numbers], |game, at, out| game.observation_into(at, EYES, out)),
            filling(game, positions, MoveList::new(), |game, at, moves| {
                game.legal_actions(at, EYES, moves).for_each(|(_, action)| _ = black_box(action));
            }),
            filling(game, positions, bitvec![0; game.action_count()], |game, at, out| {
                game.legal_bits_into(at, EYES, out);
            }),
            filling(game, positions, vec![0_u8; game.action_count()], |game, at, out| {
                game.legal_mask_into(at, EYES, out);
            }),
            stepping(game, positions, games, false),
            stepping(game, positions, games, true),
        ];
        let [listing, calls @ .., step, shaped] = &*run.race(0.9, contestants) else { unreachable!("there are eight") };
        table.row(subject.name);
        for time in calls.iter().chain(&[step / games as f64, shaped / games as f64]) {
            table.ratio(time / listing);
        }
    }
    vec![table]
}

fn filling<T: 'static>(
    game: &Variant,
    positions: &[Position],
    mut out: T,
    fill: impl Fn(&Variant, &Position, &mut T) + 'static,
) -> Contestant {
    let game = game.clone();
    Contestant::new(positions.to_vec(), move |position| fill(&game, position, black_box(&mut out)))
}

/// Each game is cut off after one ply, and so comes back to its position for the next pass.
fn stepping(game: &Variant, positions: &[Position], games: usize, with_distances: bool) -> Contestant {
    let mut rng = Rng::with_seed(0);
    let with_actions = |starts: &[Position]| {
        let mut batch = Batch::new(game.clone(), games, EYES).and_then(|batch| batch.with_ply_cap(1)).unwrap();
        starts.iter().enumerate().for_each(|(index, &start)| batch.set_start(index, start).unwrap());
        let any_action = |start| game.encode_action(start, EYES, rng.choice(game.moves(start)).unwrap()).unwrap();
        (batch, Vec::from_iter(starts.iter().map(any_action)))
    };
    let batches = positions.chunks_exact(games).map(with_actions).collect();
    let row = positions.iter().map(|position| game.count_moves(position)).max().unwrap_or(1).next_power_of_two();
    let mut planes = vec![0_u8; games * game.observation_shape().iter().product::<usize>()];
    let (mut legal, mut sides, mut rounds) = (vec![0; games * row], vec![0; games], vec![0; games]);
    let (mut rewards, mut ended, mut cut_off) = (vec![0.0; games * 2], vec![false; games], vec![false; games]);
    let mut distances = vec![0; games * game.armies().len()];
    Contestant::new(batches, move |(batch, actions)| {
        let buffers = Buffers::new(&mut planes).legal_actions(&mut legal, row).sides(&mut sides).rounds(&mut rounds);
        let buffers = if with_distances { buffers.distances(&mut distances) } else { buffers };
        batch.step(actions, buffers.rewards(&mut rewards).ended(&mut ended).cut_off(&mut cut_off)).unwrap();
    })
}
