//! Toads and Frogs, on three ranks of seven cells. Toads go right and frogs go left, by a step to an empty cell or a
//! hop over one opponent. Whoever cannot move loses.

use std::fmt;
use std::str::FromStr;

use jumprace::{
    Army, Cell, CellSet, Game, Move, MoveKind, MoveList, Outcome, ParseError, Places, Reason, Setup, SetupError, Turn,
};

const NAME: &str = "toads-and-frogs";
const FILES: u8 = 7;
const RANKS: u8 = 3;
const ARMIES: [Army; 2] = [Army::new(0), Army::new(1)];

/// The rules. They have no options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToadsAndFrogs;

/// Where the toads and the frogs sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pond {
    men: [CellSet; 2],
    turn: usize,
    round: u32,
}

fn on_files(files: std::ops::Range<u8>) -> CellSet {
    files.flat_map(|file| (0..RANKS).filter_map(move |rank| Cell::new(file, rank))).collect()
}

impl Game for ToadsAndFrogs {
    type Position = Pond;

    fn start(&self) -> Pond {
        Pond { men: [on_files(0..2), on_files(FILES - 2..FILES)], turn: 0, round: 1 }
    }

    fn turn(&self, pond: &Pond) -> Turn {
        ARMIES[pond.turn].into()
    }

    fn moves_into(&self, pond: &Pond, moves: &mut MoveList) {
        moves.clear();
        let (forward, opponents) = ([1, -1][pond.turn], pond.men[1 - pond.turn]);
        let empty = on_files(0..FILES) - pond.men[0] - pond.men[1];
        for from in pond.men[pond.turn] {
            let hops = from.offset(forward, 0).is_some_and(|next| opponents.contains(next));
            let to = from.offset(if hops { 2 * forward } else { forward }, 0);
            moves.extend(to.filter(|&to| empty.contains(to)).map(|to| Move::new(from, to)));
        }
    }

    fn play_unchecked(&self, pond: &Pond, mv: Move) -> Pond {
        let mut men = pond.men;
        if let MoveKind::Travel { from, to } = mv.kind() {
            men[pond.turn] ^= CellSet::from([from, to]);
        }
        Pond { men, turn: 1 - pond.turn, round: pond.round.saturating_add(pond.turn as u32) }
    }

    fn outcome(&self, pond: &Pond) -> Option<Outcome> {
        let mover_last = Places::ranking([pond.turn == 0, pond.turn == 1])?;
        self.moves(pond).is_empty().then_some(Outcome::new(mover_last, Reason::Stuck))
    }

    fn setup(&self, pond: &Pond) -> Setup {
        let mut setup = Setup::new(pond.men);
        setup.set_turn(ARMIES[pond.turn]);
        setup.set_round(pond.round);
        setup
    }

    fn position(&self, setup: &Setup) -> Result<Pond, SetupError> {
        setup.check_basics(ARMIES.len(), on_files(0..FILES))?;
        if setup.has_further_fields() {
            return Err(SetupError::Other("this game's positions have only men, turn and round".into()));
        }
        let men = ARMIES.map(|army| setup.men(army).iter().copied().collect());
        Ok(Pond { men, turn: setup.turn().index(), round: setup.round() })
    }
}

// With a name in text, the game's records can be saved and read.
impl fmt::Display for ToadsAndFrogs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAME)
    }
}

impl FromStr for ToadsAndFrogs {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_ours = text.trim().eq_ignore_ascii_case(NAME);
        if is_ours { Ok(Self) } else { Err(ParseError::new(0, format!("expected `{NAME}`"))) }
    }
}
