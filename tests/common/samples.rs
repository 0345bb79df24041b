//! Rules that between them use every option, each with positions from the vectors, by play and by random placement.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use fastrand::Rng;
use jumprace::record::Records;
use jumprace::{Cell, Game, MoveList, Position, Setup, Variant};

use super::{game, position, rows};

/// Large boards with options that the vectors have only on small ones.
const FURTHER_RULES: [&str; 7] = [
    "chinese-checkers,players=6,corners=closed",
    "chinese-checkers,players=3,goal=either-opponent,corners=pass",
    "chinese-checkers,players=4,teams=2,forward=true",
    "chinese-checkers,board=diamond,size=16,men=15",
    "super-chinese-checkers,players=5,goal-lock=hop",
    "halma,directions=orthogonal,forward=true",
    "conspirators,players=4,teams=2,jump-over=enemy",
];

pub struct Sample {
    pub game: Variant,
    pub positions: Vec<Position>,
}

pub fn samples() -> &'static [Sample] {
    static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(gather);
    &SAMPLES
}

/// Every position with its rules, and words that name the two in a failure.
pub fn each_position() -> impl Iterator<Item = (&'static Variant, &'static Position, String)> {
    let named = |game: &'static Variant, position| (game, position, format!("{game} | {}", game.setup(position)));
    samples().iter().flat_map(move |Sample { game, positions }| positions.iter().map(move |at| named(game, at)))
}

fn gather() -> Vec<Sample> {
    let mut by_rules = BTreeMap::new();
    let mut add = |game: &Variant, position| {
        let new = || Sample { game: game.clone(), positions: vec![game.start()] };
        let positions = &mut by_rules.entry(game.to_string()).or_insert_with(new).positions;
        if !positions.contains(&position) {
            positions.push(position);
        }
    };
    let listed = rows(include_str!("../vectors/rules.txt")).into_iter().map(|[rules, _]| rules).chain(FURTHER_RULES);
    listed.map(game).for_each(|game| add(&game, game.start()));
    for table in [include_str!("../vectors/moves.txt"), include_str!("../vectors/perft.txt")] {
        rows(table).into_iter().for_each(|[rules, text, _]| add(&game(rules), position(&game(rules), text)));
    }
    for record in Records::<Variant>::new(include_str!("../vectors/games.txt")).map(Result::unwrap) {
        // The last few are the ones with something to show.
        record.positions().skip(record.ply().saturating_sub(3)).for_each(|position| add(record.game(), position));
    }
    let mut samples = Vec::from_iter(by_rules.into_values());
    for (seed, Sample { game, positions }) in (0..).zip(&mut samples) {
        let random = &mut Rng::with_seed(seed);
        positions.extend(played(game, random));
        positions.extend((0..4).filter_map(|_| placed(game, random)));
    }
    samples
}

/// A few positions of a game that mostly gains ground and now and then loses a side, and all those that Salta's call
/// touches.
fn played(game: &Variant, random: &mut Rng) -> Vec<Position> {
    let (mut line, mut moves) = (vec![game.start()], MoveList::new());
    while let Some(position) = line.last().copied().filter(|last| line.len() < 200 && game.outcome(last).is_none()) {
        game.gaining_moves_into(&position, &mut moves);
        if moves.is_empty() || random.u8(..4) == 0 {
            game.moves_into(&position, &mut moves);
        }
        let side = random.choice(game.sides()).filter(|_| game.sides().len() > 2 && random.u8(..100) == 0);
        let withdrawn = side.and_then(|side| game.withdraw(&position, side).ok());
        line.push(withdrawn.unwrap_or_else(|| game.play_unchecked(&position, moves[random.usize(..moves.len())])));
    }
    let has_call =
        |position: &&Position| game.setup(position).open_call().is_some() || game.setup(position).is_jump_owed();
    let calls = line.iter().filter(has_call).take(8);
    calls.chain((1..=5).map(|fifths| &line[(line.len() - 1) * fifths / 5])).copied().collect()
}

/// Men strewn over the whole board or crowded round one cell, with any army to move. `None` if it has finished.
fn placed(game: &Variant, random: &mut Rng) -> Option<Position> {
    let mut cells = Vec::from_iter(game.board().cells());
    random.shuffle(&mut cells);
    if random.bool() {
        let hub = cells[0];
        let remoteness = |cell: &Cell| cell.file().abs_diff(hub.file()).max(cell.rank().abs_diff(hub.rank()));
        cells.sort_by_cached_key(|cell| remoteness(cell) + random.u8(..5));
    }
    let full = game.options().men() as usize;
    let may_be_short = game.targets(game.turn(&game.start()).army()).next().is_none() && random.u8(..4) == 0;
    let counts = Vec::from_iter(game.armies().map(|_| if may_be_short { random.usize(1..=full) } else { full }));
    cells.truncate(counts.iter().sum());
    random.shuffle(&mut cells);
    let mut setup = Setup::new(counts.iter().map(|&count| cells.split_off(cells.len() - count)));
    setup.set_turn(random.choice(game.armies())?);
    game.position(&setup).ok()
}
