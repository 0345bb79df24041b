//! An eighth game, from the public API alone. On the cross of peg solitaire, men step and hop forward, straight or
//! diagonally. The game ends when the army to move is stuck, and more men in the far arm win.
//!
//! Each side plays the least of its moves. With `--computer`, the computer plays for the second side.

use std::{cmp::Reverse, error::Error, fmt, io, io::Write, process::ExitCode, str::FromStr};

use jumprace::Direction::{North, NorthEast, NorthWest, South, SouthEast, SouthWest};
use jumprace::bot::{Level, choose_move};
use jumprace::{Army, Board, BoardGame, Cell, CellSet, Diagram, Game, Generator, Grid, Move, MoveError, MoveList};
use jumprace::{Outcome, Path, Places, Reason, Record, Setup, SetupError, Turn, perft};

/// The rules: a generator for each army.
struct Cross([Generator; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    men: [CellSet; 2],
    turn: Army,
    round: u32,
}

/// The cells of the cross on these ranks, counted from 0.
fn ranks(ranks: std::ops::Range<u8>) -> CellSet {
    let files = |rank| if (2..5).contains(&rank) { 0..7 } else { 2..5 };
    ranks.flat_map(|rank| files(rank).filter_map(move |file| Cell::new(file, rank))).collect()
}

impl Game for Cross {
    type Position = State;

    fn start(&self) -> State {
        State { men: [ranks(0..2), ranks(5..7)], turn: Army::new(0), round: 1 }
    }
    fn turn(&self, state: &State) -> Turn {
        state.turn.into()
    }
    fn moves_into(&self, state: &State, moves: &mut MoveList) {
        self.0[state.turn].move_set(state.men[state.turn], state.men[0] | state.men[1]).write_to(moves);
    }
    fn play_unchecked(&self, &State { mut men, turn, round }: &State, mv: Move) -> State {
        men[turn] ^= mv.from().into_iter().chain(mv.to()).collect();
        State { men, turn: Army::new(1 - turn.index() as u8), round: round.saturating_add(turn.index() as u32) }
    }
    fn outcome(&self, state: &State) -> Option<Outcome> {
        let arrived = [0, 1].map(Army::new).map(|army| (state.men[army] & self.goal(army)).len());
        self.moves(state).is_empty().then_some(Outcome::new(Places::ranking(arrived.map(Reverse))?, Reason::Stuck))
    }
    fn setup(&self, state: &State) -> Setup {
        let mut setup = Setup::new(state.men);
        setup.set_turn(state.turn);
        setup.set_round(state.round);
        setup
    }
    fn position(&self, setup: &Setup) -> Result<State, SetupError> {
        setup.check_basics(2, self.board().cells())?;
        let men = [0, 1].map(|army| setup.men(Army::new(army)).iter().copied().collect());
        let state = (!setup.has_further_fields()).then_some(State { men, turn: setup.turn(), round: setup.round() });
        state.ok_or(SetupError::Other("a position has only men, turn and round".into()))
    }
    fn check_path(&self, state: &State, path: &[Cell]) -> Result<Move, MoveError> {
        let mv = self.0[state.turn].check_path(path, state.men[0] | state.men[1])?;
        self.check_move(state, mv).map(|()| mv)
    }
}

impl BoardGame for Cross {
    fn board(&self) -> &Board {
        self.0[0].board()
    }
    fn goal(&self, army: Army) -> CellSet {
        [5..7, 0..2].into_iter().nth(army.index()).map_or(CellSet::new(), ranks)
    }
    fn path(&self, state: &State, mv: Move) -> Result<Path, MoveError> {
        self.check_move(state, mv).and_then(|()| self.0[state.turn].path(mv, state.men[0] | state.men[1]))
    }
}

// With a name in text, the game's records can be saved and opened.
impl fmt::Display for Cross {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cross")
    }
}

impl FromStr for Cross {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let generator = Generator::new(&Board::from_cells(Grid::Square, ranks(0..7)).ok_or("the board has no cells")?);
        let ways = [[NorthWest, North, NorthEast], [SouthWest, South, SouthEast]];
        (name == "cross").then(|| Self(ways.map(|ways| generator.with_directions(ways)))).ok_or("expected `cross`")
    }
}

fn main() -> ExitCode {
    match show(&mut io::stdout().lock()) {
        // A closed pipe, as from `| head`, is no error.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn show(out: &mut dyn Write) -> Result<(), Box<dyn Error>> {
    let game: Cross = "cross".parse()?;
    writeln!(out, "{} sequences of 5 moves", perft(&game, &game.start(), 5))?;

    // A record checks each move, and each hop of a spelt path.
    let mut record: Record<Cross> = "[Rules \"cross\"] 1. d2-d3 c6-d5".parse()?;
    writeln!(out, "c2-c4-c6: {}", record.play_text("c2-c4-c6").err().ok_or("a wrong path was accepted")?)?;
    let path = game.path(record.position(), "c2-c6".parse()?)?;
    record.play_path(&path)?;
    writeln!(out, "\n{}", Diagram::new(&game, record.position()).path(&path).caption(&path))?;

    let computer = std::env::args_os().any(|argument| argument == "--computer").then_some(Army::new(1));
    while let Some(&least) = record.legal_moves().iter().min() {
        let is_computers_turn = computer == Some(record.position().turn);
        let chosen = if is_computers_turn { choose_move(&game, record.position(), Level::Medium, 1) } else { None };
        record.play(chosen.unwrap_or(least))?;
    }
    Ok(writeln!(out, "\n{record}\n{}", record.outcome().ok_or("the game goes on")?)?)
}
