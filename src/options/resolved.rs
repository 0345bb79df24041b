use core::fmt;

use super::{
    BoardShape, Camp, Choices, Corners, Directions, Duty, Finish, GameName, Goal, GoalLock, JumpOver, Rank, Shelters,
    Stuck,
};
use crate::board::CellSet;
use crate::game::Army;

macro_rules! options {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)+) => {
        /// The value of every option in a valid set of rules, defaults included. An option that does not fit the game
        /// has the value that changes nothing.
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub struct Options {
            $(pub(crate) $field: $type,)+
            /// Those that differ from their defaults, which are the ones written out.
            pub(crate) written: Choices,
        }

        impl Options {
            $($(#[$doc])* pub fn $field(&self) -> $type { self.$field })+
        }
    };
}

options! {
    /// Which of the seven games it is.
    name: GameName,
    /// How many players there are.
    players: u32,
    /// How many armies each player moves.
    armies: u32,
    /// How many teams there are, if the players form any.
    teams: Option<u32>,
    /// The opener.
    first: Army,
    /// Whether play goes on for the other places once a side has finished.
    play_on: bool,
    /// The board of both Chinese Checkers. Other games have none to choose.
    board: Option<BoardShape>,
    /// The side of a star's corner, or of any other board.
    size: u32,
    /// How many men each army has, whether `men`, `camp` or `home` says so.
    men: u32,
    /// The first army's home, if it is a camp. Ugolki's is by default.
    camp: Option<Camp>,
    /// The first army's home, if it was given cell by cell.
    home: Option<CellSet>,
    /// The ways that men move in Halma, Ugolki and Pyramid.
    directions: Directions,
    /// Whether men move only in directions that gain.
    forward: bool,
    /// The men that a hop may go over. In Salta, enemies.
    jump_over: JumpOver,
    /// What an army may do in the star's other corners.
    corners: Corners,
    /// Where three players on the star are going.
    goal: Goal,
    /// Whether a man may leave its goal.
    goal_lock: GoalLock,
    /// Whether a man that has left home may not return.
    home_lock: bool,
    /// When an army is finished.
    finish: Finish,
    /// What happens when the army to move has no move.
    stuck: Stuck,
    /// Whether the second player has one more move when the opener finishes.
    reply: bool,
    /// The round after which a side with a man at home loses.
    leave_home: Option<u32>,
    /// The last round.
    limit: Option<u32>,
    /// How sides that are still playing are placed: in Conspirators by count, and in Salta by distance.
    rank: Rank,
    /// How often a position must stand for a record to end.
    repetition: Option<u32>,
    /// How Salta's duty to jump is enforced.
    duty: Duty,
    /// Whether Conspirators' sheltered men may move. In the other games, which have none, `Free`.
    shelters: Shelters,
}

/// The rules as text: the game's name, and the options that differ from their defaults.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::text::pad(f, format_args!("{}{}", self.name, self.written))
    }
}
