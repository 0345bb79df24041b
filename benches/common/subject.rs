//! A game, with its baseline and its positions.

use std::cell::OnceCell;
use std::hint::black_box;

use jumprace::{Backend, Cell, Game, Move, MoveList, Position, Variant};

use super::contestant::Contestant;
use super::work::Work;
use super::{backends, on_backend, positions, rules, sample_size};
use crate::baseline::{Generator, conspirators, long_hops, move_list, race, salta};

pub struct Subject {
    pub name: &'static str,
    pub game: Variant,
    pub baseline: Box<dyn Baseline>,
    positions: OnceCell<Vec<Position>>,
}

impl Subject {
    pub fn all() -> Vec<Self> {
        vec![
            Self::new("chinese-checkers", race::chinese_checkers),
            Self::new("halma", race::halma),
            Self::new("ugolki", race::ugolki),
            Self::new("pyramid", race::pyramid),
            Self::new("conspirators", conspirators::conspirators),
            Self::new("super-chinese-checkers", long_hops::super_chinese_checkers),
            Self::new("salta", salta::salta),
        ]
    }

    fn new<B: Generator>(name: &'static str, baseline: fn() -> B) -> Self {
        Self { name, game: rules(name), baseline: Box::new(baseline), positions: OnceCell::new() }
    }

    pub fn contestant(&self, work: Work, backend: Backend, positions: &[Position]) -> Contestant {
        work.contestant(on_backend(&self.game, backend), positions)
    }

    /// The mid-game positions, in all of which the baseline and every back end have given the same moves.
    pub fn positions(&self) -> &[Position] {
        self.positions.get_or_init(|| {
            let positions = positions::mid_game(&self.game, sample_size());
            self.check(&positions);
            positions
        })
    }

    /// Panics unless the baseline and every back end give the same moves in all the positions.
    pub fn check(&self, positions: &[Position]) {
        check_backends(&self.game, positions);
        self.baseline.check(&self.game, positions);
    }
}

/// Panics unless every back end lists and counts the same moves in all the positions.
pub fn check_backends(game: &Variant, positions: &[Position]) {
    let (mut expected, mut moves) = (MoveList::new(), MoveList::new());
    for backend in backends() {
        let forced = on_backend(game, backend);
        for position in positions {
            game.moves_into(position, &mut expected);
            forced.moves_into(position, &mut moves);
            let same = moves == expected && forced.count_moves(position) == expected.len();
            assert!(same, "{backend} differs in {game} | {}", game.setup(position));
        }
    }
}

/// A baseline generator, whatever its types.
pub trait Baseline {
    fn listing(&self, game: &Variant, positions: &[Position]) -> Contestant;

    /// Panics unless it gives the moves that `game` does.
    fn check(&self, game: &Variant, positions: &[Position]);
}

impl<B: Generator> Baseline for fn() -> B {
    fn listing(&self, game: &Variant, positions: &[Position]) -> Contestant {
        let (mut baseline, mut moves) = (self(), move_list());
        let positions = convert(game, &baseline, positions);
        Contestant::new(positions, move |position| baseline.list(position, black_box(&mut moves)))
    }

    fn check(&self, game: &Variant, positions: &[Position]) {
        let cell = |(file, rank)| Cell::new(file as u8, rank as u8).expect("a cell of the board");
        let mut baseline = self();
        for (position, theirs) in positions.iter().zip(convert(game, &baseline, positions)) {
            let ends = baseline.ends(&theirs).into_iter();
            let mut expected: Vec<_> = ends.map(|[from, to]| Move::new(cell(from), cell(to))).collect();
            let mut moves = game.moves(position);
            // The baseline has an empty list for a pass.
            moves.retain(|&mv| mv != Move::PASS);
            expected.sort_unstable();
            moves.sort_unstable();
            assert_eq!(*moves, expected, "the baseline differs in {game} | {}", game.setup(position));
        }
    }
}

/// The positions in the baseline's form.
pub fn convert<B: Generator>(game: &Variant, baseline: &B, positions: &[Position]) -> Vec<B::Position> {
    let read = |position| baseline.parse(&game.setup(position).to_string()).expect("a two-player position");
    positions.iter().map(read).collect()
}
