//! The two traits that a game implements.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::str::FromStr;

use super::{
    Army, Move, MoveError, MoveKind, MoveList, Outcome, ParseMoveError, Path, Places, Reason, Setup, SetupError, Side,
    Spelling, Turn, WithdrawError, hash,
};
use crate::board::{Board, Cell, CellSet};

/// The rules of a game. You build them once, and then pass positions to their methods. A position is a small, separate
/// value.
///
/// A game of your own needs to implement the seven required methods. It then works with [`perft`](crate::perft),
/// records and the conformance suite, as `examples/custom_game` shows. The defaults of the other methods call
/// [`setup`](Self::setup) and [`moves`](Self::moves), which is slow. Override the ones that a search calls often.
///
/// A position belongs to the rules that made it, and to rules that are equal to them. Given any other, this crate's
/// games return an error where they can. Their other methods panic in a debug build. To ask first, use
/// [`check_position`](Self::check_position).
///
/// ```
/// use jumprace::{Game, MoveList};
///
/// /// Plays the first legal move, `plies` times.
/// fn play_on<G: Game>(game: &G, plies: usize) -> G::Position {
///     let (mut position, mut moves) = (game.start(), MoveList::new());
///     for _ in 0..plies {
///         game.moves_into(&position, &mut moves);
///         let Some(&mv) = moves.first() else { break };
///         position = game.play_unchecked(&position, mv);
///     }
///     position
/// }
///
/// let game = jumprace::Halma::default();
/// assert_eq!(game.round(&play_on(&game, 10)), 6);
/// ```
pub trait Game {
    /// A valid state of the game. Two that have the same [`setup`](Self::setup) are equal.
    type Position: Copy + Eq + Hash + Debug + Send + Sync + 'static;

    /// The position that a game starts from.
    fn start(&self) -> Self::Position;

    /// Whose move it is.
    fn turn(&self, position: &Self::Position) -> Turn;

    /// Clears `moves`, then fills it with the legal moves, each once. The list is empty if the game is over, and only
    /// then.
    ///
    /// The order is the same on every machine and back end, but may change between releases.
    fn moves_into(&self, position: &Self::Position, moves: &mut MoveList);

    /// The position after a move that is known to be legal, because it was just generated.
    ///
    /// If the move is not legal, this crate's games return a meaningless position, but they do not panic or hang.
    #[must_use]
    fn play_unchecked(&self, position: &Self::Position, mv: Move) -> Self::Position;

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self, position: &Self::Position) -> Option<Outcome>;

    /// The position as a [`Setup`], which you can print, store and edit.
    fn setup(&self, position: &Self::Position) -> Setup;

    /// Checks a setup against the rules, and makes a position of it.
    ///
    /// # Errors
    ///
    /// If it is not a position of this game.
    fn position(&self, setup: &Setup) -> Result<Self::Position, SetupError>;

    /// Checks that a position is one of these rules, and was not made by others.
    ///
    /// # Errors
    ///
    /// If it is not. The default makes the position again from its setup, and compares the two.
    fn check_position(&self, position: &Self::Position) -> Result<(), SetupError> {
        if self.position(&self.setup(position))? == *position { Ok(()) } else { Err(SetupError::OtherRules) }
    }

    /// Reads rules from text that may have been stored by an earlier release, when an option had another default.
    /// Records and serde read rules in this way. For text that a person has just typed, use `parse`.
    ///
    /// # Errors
    ///
    /// Those of `parse`, which is all that the default calls.
    fn from_stored(text: &str) -> Result<Self, <Self as FromStr>::Err>
    where
        Self: FromStr,
    {
        text.parse()
    }

    /// How many sides there are, from 1 to [`Places::MAX_SIDES`]. By default each army is a side of its own.
    fn side_count(&self) -> usize {
        self.setup(&self.start()).army_count()
    }

    /// The round, counted from 1. It goes up each time the turn comes back to the army that moved first, even if that
    /// army is skipped. It stops at `u32::MAX`.
    fn round(&self, position: &Self::Position) -> u32 {
        self.setup(position).round()
    }

    /// The legal moves, in a new list.
    fn moves(&self, position: &Self::Position) -> MoveList {
        let mut moves = MoveList::new();
        self.moves_into(position, &mut moves);
        moves
    }

    /// How many legal moves there are.
    fn count_moves(&self, position: &Self::Position) -> usize {
        self.moves(position).len()
    }

    /// Checks a move without playing it.
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    fn check_move(&self, position: &Self::Position, mv: Move) -> Result<(), MoveError> {
        let mut moves = MoveList::new();
        self.moves_into(position, &mut moves);
        match &*moves {
            moves if moves.contains(&mv) => Ok(()),
            [] => Err(MoveError::GameOver),
            moves => Err(refusal(&self.setup(position), mv, moves)),
        }
    }

    /// The position after a move.
    ///
    /// ```
    /// use jumprace::{Game, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// let position = game.play(&game.start(), "c3-e3".parse()?)?;
    /// let refusal = game.play(&position, "e3-e4".parse()?).unwrap_err();
    /// assert_eq!(refusal.to_string(), "the man on e3 is not of the army to move");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    fn play(&self, position: &Self::Position, mv: Move) -> Result<Self::Position, MoveError> {
        self.check_move(position, mv)?;
        Ok(self.play_unchecked(position, mv))
    }

    /// Checks a move that is given as a list of cells, and returns the move.
    ///
    /// One cell is a drop. Two cells are a move's origin and destination. Three or more are a chain of hops, and each
    /// hop must be legal. The default refuses three or more cells.
    ///
    /// # Errors
    ///
    /// Why the move, or one of the hops, is not legal.
    fn check_path(&self, position: &Self::Position, path: &[Cell]) -> Result<Move, MoveError> {
        let mv = match *path {
            [] => return Err(MoveError::GoesNowhere),
            [cell] => Move::drop(cell),
            [from, to] => Move::new(from, to),
            _ => return Err(MoveError::Other("a move of this game is written with its two ends alone")),
        };
        self.check_move(position, mv).map(|()| mv)
    }

    /// Reads a move, and checks that it is legal. The text may give every cell of a chain, as in `a1-c1-c3`.
    ///
    /// # Errors
    ///
    /// If the text is not a move, or the move or one of its hops is not legal.
    fn parse_move(&self, position: &Self::Position, text: &str) -> Result<Move, ParseMoveError> {
        match text.parse()? {
            Spelling::Move(mv) => Ok(self.check_move(position, mv).map(|()| mv)?),
            Spelling::Path(path) => Ok(self.check_path(position, &path)?),
        }
    }

    /// Reads a position from the text of a [`Setup`].
    ///
    /// # Errors
    ///
    /// If the text is not a setup, or not a position of this game.
    fn parse_position(&self, text: &str) -> Result<Self::Position, SetupError> {
        self.position(&text.parse()?)
    }

    /// A hash of the position. It covers everything except the round and the rules. It is the same on every machine and
    /// in every later release.
    ///
    /// The round is left out so that a search can find repeated positions. But under `limit` and `leave-home` the round
    /// matters: two positions with the same hash may end differently. When your search can reach the round that such an
    /// option names, add the round to the key of your transposition table.
    fn position_hash(&self, position: &Self::Position) -> u64 {
        hash::of_setup(&self.setup(position))
    }

    /// The position after `side` resigns or runs out of time. If the game goes on, the side's men are taken off the
    /// board and its turns are skipped.
    ///
    /// # Errors
    ///
    /// If the side has finished or withdrawn, if it is the only side, or if the game is over. The default always
    /// returns [`WithdrawError::Unsupported`].
    fn withdraw(&self, position: &Self::Position, side: Side) -> Result<Self::Position, WithdrawError> {
        let _ = (position, side);
        Err(WithdrawError::Unsupported)
    }

    /// How many times the same position must occur for a record to end by repetition. The round is not compared. The
    /// default is `None`, so a record never ends in this way.
    fn repetition_limit(&self) -> Option<u32> {
        None
    }

    /// The outcome if the game is drawn here, by agreement or repetition: the sides still playing tie.
    ///
    /// # Panics
    ///
    /// The default panics if [`side_count`](Self::side_count) is 0 or above [`Places::MAX_SIDES`].
    fn drawn_outcome(&self, position: &Self::Position, reason: Reason) -> Outcome {
        let _ = position;
        let places = Places::ranking(core::iter::repeat_n((), self.side_count()));
        Outcome::new(places.expect("a game has from 1 to `Places::MAX_SIDES` sides"), reason)
    }

    /// The places in a game that is cut off before its end, as a match does after many rounds. By default the sides
    /// that are still playing tie.
    fn cutoff_places(&self, position: &Self::Position) -> Places {
        *self.drawn_outcome(position, Reason::Limit).places()
    }
}

/// For a call that has no error to return: panics unless `position` is one of `game`'s.
#[track_caller]
pub(crate) fn assert_owns<G: Game + ?Sized>(game: &G, position: &G::Position) {
    if let Err(error) = game.check_position(position) {
        panic!("this game cannot take this position: {error}");
    }
}

/// The best reason that the men alone give for a move that is known to be illegal.
fn refusal(setup: &Setup, mv: Move, legal: &[Move]) -> MoveError {
    match mv.kind() {
        MoveKind::Pass => MoveError::NeedlessPass,
        MoveKind::Salta => MoveError::NothingToCall,
        MoveKind::Drop(_) if !legal.iter().any(|mv| matches!(mv.kind(), MoveKind::Drop(_))) => MoveError::NothingToDrop,
        MoveKind::Drop(cell) if setup.army_at(cell).is_some() => MoveError::CellTaken(cell),
        MoveKind::Drop(_) => MoveError::Other("no man may be dropped there"),
        MoveKind::Travel { from, to } => {
            let out_of_reach = MoveError::OutOfReach { from, to };
            MoveError::check_ends(setup.turn(), from, to, |cell| setup.army_at(cell)).err().unwrap_or(out_of_reach)
        }
    }
}

/// A [`Game`] that can be asked about its board. With it, one piece of code can draw any game and take clicks on it.
///
/// All seven games implement it. A game of your own needs to implement only [`board`](Self::board) and
/// [`goal`](Self::goal).
///
/// ```
/// use jumprace::{BoardGame, CellSet, Halma};
///
/// /// The men that the player to move can pick up.
/// fn movable<G: BoardGame>(game: &G, position: &G::Position) -> CellSet {
///     let men = game.men(position, game.turn(position).army());
///     men.iter().filter(|&man| !game.destinations(position, man).is_empty()).collect()
/// }
///
/// # use jumprace::Game;
/// let game = Halma::default();
/// assert_eq!(movable(&game, &game.parse_position("a1/b1,a2,b2,c1,a3,c3 1")?), CellSet::new());
/// # Ok::<(), jumprace::SetupError>(())
/// ```
pub trait BoardGame: Game {
    /// The board's geometry.
    fn board(&self) -> &Board;

    /// Where an army is going. It is empty in a game that has no goals, and for an army that the game does not have.
    fn goal(&self, army: Army) -> CellSet;

    /// The cells of the board on which no man may stand. By default there are none.
    fn holes(&self) -> CellSet {
        CellSet::new()
    }

    /// Where an army's men stand.
    fn men(&self, position: &Self::Position, army: Army) -> CellSet {
        self.setup(position).men(army).iter().copied().collect()
    }

    /// Where the man on `from` may go. It is empty unless that is a man of the army to move.
    fn destinations(&self, position: &Self::Position, from: Cell) -> CellSet {
        self.moves(position).iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect()
    }

    /// The cells that a man stands on during a move, from its origin to its destination. The default gives only those
    /// two cells, so a game with chains of hops should override it.
    ///
    /// # Errors
    ///
    /// Why the move is not legal.
    fn path(&self, position: &Self::Position, mv: Move) -> Result<Path, MoveError> {
        self.check_move(position, mv).map(|()| mv.from().into_iter().chain(mv.to()).collect())
    }

    #[doc(hidden)]
    fn markings(&self) -> Markings {
        Markings::default()
    }
}

/// What a diagram of one of the seven games shows beyond the rest of [`BoardGame`]. No other crate can name it.
#[derive(Debug, Default)]
pub struct Markings {
    pub(crate) rules: Option<String>,
    pub(crate) is_chequered: bool,
    pub(crate) drop_zone: CellSet,
    /// In Salta, the targets of each army's men, in the order of a setup.
    pub(crate) targets: Vec<Vec<Cell>>,
}

macro_rules! forward {
    ($(fn $method:ident($($argument:ident: $type:ty),*) $(-> $output:ty)?;)+) => {$(
        #[inline]
        fn $method(&self, $($argument: $type),*) $(-> $output)? {
            (**self).$method($($argument),*)
        }
    )+};
}

/// A pointer to a game is that game, so that a record can borrow or share its rules.
macro_rules! pointers {
    ($($pointer:ty),+) => {$(
        #[deny(clippy::missing_trait_methods, reason = "a default in place of the game's own would change its rules")]
        impl<G: Game + ?Sized> Game for $pointer {
            type Position = G::Position;

            fn from_stored(text: &str) -> Result<Self, <Self as FromStr>::Err>
            where
                Self: FromStr,
            {
                text.parse()
            }

            forward! {
                fn start() -> G::Position;
                fn turn(position: &G::Position) -> Turn;
                fn moves_into(position: &G::Position, moves: &mut MoveList);
                fn play_unchecked(position: &G::Position, mv: Move) -> G::Position;
                fn outcome(position: &G::Position) -> Option<Outcome>;
                fn setup(position: &G::Position) -> Setup;
                fn position(setup: &Setup) -> Result<G::Position, SetupError>;
                fn check_position(position: &G::Position) -> Result<(), SetupError>;
                fn side_count() -> usize;
                fn round(position: &G::Position) -> u32;
                fn moves(position: &G::Position) -> MoveList;
                fn count_moves(position: &G::Position) -> usize;
                fn check_move(position: &G::Position, mv: Move) -> Result<(), MoveError>;
                fn play(position: &G::Position, mv: Move) -> Result<G::Position, MoveError>;
                fn check_path(position: &G::Position, path: &[Cell]) -> Result<Move, MoveError>;
                fn parse_move(position: &G::Position, text: &str) -> Result<Move, ParseMoveError>;
                fn parse_position(text: &str) -> Result<G::Position, SetupError>;
                fn position_hash(position: &G::Position) -> u64;
                fn withdraw(position: &G::Position, side: Side) -> Result<G::Position, WithdrawError>;
                fn repetition_limit() -> Option<u32>;
                fn drawn_outcome(position: &G::Position, reason: Reason) -> Outcome;
                fn cutoff_places(position: &G::Position) -> Places;
            }
        }

        #[deny(clippy::missing_trait_methods, reason = "a default in place of the game's own would change its rules")]
        impl<G: BoardGame + ?Sized> BoardGame for $pointer {
            forward! {
                fn board() -> &Board;
                fn holes() -> CellSet;
                fn markings() -> Markings;
                fn goal(army: Army) -> CellSet;
                fn men(position: &G::Position, army: Army) -> CellSet;
                fn destinations(position: &G::Position, from: Cell) -> CellSet;
                fn path(position: &G::Position, mv: Move) -> Result<Path, MoveError>;
            }
        }
    )+};
}

pointers!(&G, Box<G>, Rc<G>);
#[cfg(target_has_atomic = "ptr")]
pointers!(Arc<G>);
