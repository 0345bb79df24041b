//! Random boards, and the least game that can be played on one.

use fastrand::Rng;
use jumprace::{Army, Board, BoardGame, Cell, CellSet, Game, Grid, Move, MoveList, Outcome, Setup, SetupError, Turn};

use crate::common::model::named_cells;

pub const GRIDS: [Grid; 4] = [Grid::Star, Grid::Diamond, Grid::Square, Grid::DarkSquares];

pub fn cells(text: &str) -> CellSet {
    text.parse().unwrap()
}

pub fn some_of(cells: CellSet, percent: u8, random: &mut Rng) -> CellSet {
    cells.iter().filter(|_| random.u8(..100) < percent).collect()
}

/// Dense or sparse, within one of the sizes at which a generator is likely to change its ways.
pub fn any_board(grid: Grid, random: &mut Rng) -> Board {
    loop {
        let [a, b, c, d] = [(); 4].map(|()| random.u8(..17));
        let shape = random.u8(..9);
        let is_inside = |cell: &Cell| {
            let (file, rank) = (cell.file(), cell.rank());
            let axes = [file as i8 - 8, rank as i8 - 8, 16 - (file + rank) as i8];
            match shape {
                0 => file < 8 && rank < 8,
                1 => file < 16 && rank < 16,
                2 => file < 16,
                3 => rank < 16,
                4 => axes.iter().all(|&axis| axis >= -4) || axes.iter().all(|&axis| axis <= 4),
                5 => (a.min(b)..=a.max(b)).contains(&file) && (c.min(d)..=c.max(d)).contains(&rank),
                6 => file >= a && rank >= b,
                7 => file < 8 + a % 2 && rank < 8 + b % 2,
                _ => true,
            }
        };
        let is_playable = |cell: &Cell| grid != Grid::DarkSquares || (cell.file() + cell.rank()).is_multiple_of(2);
        let percent = random.choice([100, 100, 100, 97, 85, 60, 15]).unwrap();
        let cells = some_of(named_cells().filter(is_inside).filter(is_playable).collect(), percent, random);
        if !cells.is_empty() {
            return Board::from_cells(grid, cells).unwrap();
        }
    }
}

/// A game with only what `BoardGame` requires. A position is an index into `setups`, the first army is always to move,
/// and its moves are those of the list.
pub struct Sketch {
    pub board: Board,
    pub setups: Vec<Setup>,
    pub goals: Vec<CellSet>,
    pub moves: MoveList,
}

impl Sketch {
    pub fn new(board: Board, men: &[CellSet], goals: &[CellSet]) -> Self {
        Self { board, setups: vec![Setup::new(men)], goals: goals.to_vec(), moves: MoveList::new() }
    }
}

impl Game for Sketch {
    type Position = usize;

    fn start(&self) -> usize {
        0
    }

    fn turn(&self, _: &usize) -> Turn {
        Army::new(0).into()
    }

    fn moves_into(&self, _: &usize, moves: &mut MoveList) {
        moves.clone_from(&self.moves);
    }

    fn play_unchecked(&self, position: &usize, _: Move) -> usize {
        *position
    }

    fn outcome(&self, _: &usize) -> Option<Outcome> {
        None
    }

    fn setup(&self, position: &usize) -> Setup {
        self.setups[*position].clone()
    }

    fn position(&self, setup: &Setup) -> Result<usize, SetupError> {
        self.setups.iter().position(|known| known == setup).ok_or(SetupError::Other("unknown".into()))
    }
}

impl BoardGame for Sketch {
    fn board(&self) -> &Board {
        &self.board
    }

    fn goal(&self, army: Army) -> CellSet {
        self.goals.get(army.index()).copied().unwrap_or_default()
    }
}
