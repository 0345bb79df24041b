//! A record's actions, as a list of moves shows them.

use super::{Action, Record};
use crate::game::{BoardGame, Move, Path, Turn};

/// One line in a list of moves. Get it from [`Record::plies`].
///
/// It serialises as a struct with the fields `action`, `round`, `turn` and `path`, which is a list of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    action: Action,
    round: u32,
    turn: Turn,
    path: Path,
}

impl Ply {
    /// What was done.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The round in which it was done.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Whose turn it was. A side may withdraw out of turn, so for a withdrawal ask the [`action`](Self::action).
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The cells that the man stood on, as in [`Record::last_move`]. It is empty if the action is no move.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl<G: BoardGame> Record<G> {
    /// The latest of the [`played_moves`](Self::played_moves), with the cells that its man stood on.
    ///
    /// If the move was played with its path, you get that path. Otherwise you get the one that [`BoardGame::path`]
    /// finds. A drop's path is its one cell. The path of `pass` or `salta` is empty.
    pub fn last_move(&self) -> Option<(Move, Path)> {
        self.plies().rev().find_map(|ply| Some((ply.action.as_move()?, ply.path)))
    }

    /// The [`actions`](Self::actions), each with its round, its turn and its path. To list only the last few of a long
    /// game, go from the back.
    ///
    /// ```
    /// use jumprace::{Record, Ugolki};
    ///
    /// let record: Record<Ugolki> = r#"[Rules "ugolki"] 1. c3-e3 e5-e4 2. a1-e5"#.parse()?;
    /// let last = record.plies().next_back().unwrap();
    /// let line = format!("{}. Player {}: {}", last.round(), last.turn().player(), last.path());
    /// assert_eq!(line, "2. Player 1: a1-c3-e5");
    /// # Ok::<(), jumprace::record::ReadError>(())
    /// ```
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        self.actions().iter().enumerate().map(|(before, &action)| {
            let (game, position) = (self.game(), self.line.position(self.game(), before));
            let found = || game.path(&position, action.as_move()?).ok();
            let path = self.path_at(before + 1).map(Path::from).or_else(found).unwrap_or_default();
            Ply { action, round: game.round(&position), turn: game.turn(&position), path }
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Ply {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { action, round, turn, path } = self;
        crate::board::text::serial::object!(Ply { action: action, round: round, turn: turn, path: &**path })
            .serialize(serializer)
    }
}
