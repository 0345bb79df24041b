//! [`Record`]: playing, taking back, annotating and listing a game.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use core::fmt;

use super::action::{Action, Score};
use super::error::{Limit, RecordError};
use super::line::{Line, Repetitions};
use super::notes::{Notes, POSITION_TAG, RULES_TAG, check_name};
use crate::board::Cell;
use crate::board::text::ParseError;
use crate::game::{
    BoardGame, Game, Move, MoveError, MoveList, Outcome, Path, Places, Reason, SetupError, Side, Spelling, Turn,
    WithdrawError,
};

/// A game with its history. It has undo and redo, tags and comments, and it can end by repetition or by agreement.
///
/// Each [`Action`] is one *ply*, whether it is a move or, say, a resignation. "Ply `n`" also means the position after
/// `n` actions, so the start is ply 0.
///
/// A record may own its rules, borrow them, or share them in an `Arc`.
///
/// A record has a *current* ply. Any plies after it have been undone. They are kept for redo until you do something
/// else in their place. Saving keeps all of this, in the text that the [module](crate::record) describes.
///
/// ```
/// use jumprace::{Record, Side, Ugolki};
///
/// let mut record = Record::new(Ugolki::default());
/// record.set_tag("Event", "Kitchen table")?;
/// record.play("c3-e3".parse()?)?;
/// record.play_text("e5-e4")?;
/// record.add_comment("opens the diagonal")?;
/// record.play_text("a1-c3-e5")?;
/// record.resign(Side::new(1))?;
/// assert_eq!(record.outcome().unwrap().to_string(), "places 1 2 (withdrawal)");
///
/// let saved = record.to_string();
/// assert!(saved.ends_with("1. c3-e3 e5-e4 {opens the diagonal} 2. a1-c3-e5 resign=2 1-0\n"));
///
/// let mut opened: Record<Ugolki> = saved.parse()?;
/// opened.undo();
/// assert_eq!((opened.ply(), opened.outcome()), (3, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record<G: Game> {
    game: G,
    pub(super) line: Line<G::Position>,
    /// The outcome at the last ply. No earlier one can have any.
    pub(super) ending: Option<Outcome>,
    repetitions: Repetitions,
    pub(super) notes: Notes,
    ply: usize,
    position: G::Position,
}

impl<G: Game> Record<G> {
    /// A game at its usual start.
    pub fn new(game: G) -> Self {
        let start = game.start();
        Self::starting(game, start)
    }

    /// A game that starts from `start`, if that is a position of these rules.
    ///
    /// # Errors
    ///
    /// If other rules made the position. To carry its men over, give its [`Setup`](crate::Setup) to [`Game::position`].
    pub fn try_from_position(game: G, start: G::Position) -> Result<Self, SetupError> {
        game.check_position(&start)?;
        Ok(Self::starting(game, start))
    }

    pub(super) fn starting(game: G, start: G::Position) -> Self {
        let (line, ending) = (Line::new(start), game.outcome(&start));
        let mut repetitions = Repetitions::default();
        repetitions.visit(&game, &line, &start);
        Self { game, line, ending, repetitions, notes: Notes::default(), ply: 0, position: start }
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The position at ply 0.
    pub fn start(&self) -> &G::Position {
        self.line.start()
    }

    /// The position at the current ply.
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// How the game has ended at the current ply, or `None` while it goes on. Unlike [`Game::outcome`], it also reports
    /// endings by repetition and by agreement.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ending.filter(|_| self.ply == self.last_ply())
    }

    /// The moves that [`play`](Self::play) accepts: none once there is an [`outcome`](Self::outcome).
    pub fn legal_moves(&self) -> MoveList {
        if self.outcome().is_some() { MoveList::new() } else { self.game.moves(&self.position) }
    }

    /// The current ply: how many actions have been done and not undone.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The ply that redoing everything would reach.
    pub fn last_ply(&self) -> usize {
        self.line.actions().len()
    }

    /// What has been done, up to the current ply.
    pub fn actions(&self) -> &[Action] {
        &self.line.actions()[..self.ply]
    }

    /// The actions that were undone, in the order in which [`redo`](Self::redo) would bring them back.
    pub fn undone(&self) -> &[Action] {
        &self.line.actions()[self.ply..]
    }

    /// The moves among the [`actions`](Self::actions).
    pub fn played_moves(&self) -> impl DoubleEndedIterator<Item = Move> + Clone {
        self.actions().iter().filter_map(|action| action.as_move())
    }

    /// The start, and the position after each of the [`actions`](Self::actions).
    pub fn positions(&self) -> impl ExactSizeIterator<Item = G::Position> {
        self.line.positions(&self.game).take(self.ply + 1)
    }

    /// The position at any ply up to the last. It is just as fast in a long record as in a short one.
    pub fn position_at(&self, ply: usize) -> Option<G::Position> {
        (ply <= self.last_ply()).then(|| self.line.position(&self.game, ply))
    }

    /// Plays a move, in place of any plies that were undone.
    ///
    /// # Errors
    ///
    /// If the move is not legal, the game is over, or the record has reached [`Limit::Plies`].
    pub fn play(&mut self, mv: Move) -> Result<(), RecordError> {
        self.check_in_play(MoveError::GameOver)?;
        let after = self.game.play(&self.position, mv)?;
        self.push(Action::Move(mv), after, None)
    }

    /// Plays a move that is given as a list of cells, as in [`Game::check_path`]. The record keeps the path if it has
    /// three cells or more.
    ///
    /// # Errors
    ///
    /// As [`play`](Self::play), and if a hop is not legal or the path is longer than [`Limit::PathCells`].
    pub fn play_path(&mut self, path: &[Cell]) -> Result<(), RecordError> {
        self.check_in_play(MoveError::GameOver)?;
        Limit::PathCells.check(path.len())?;
        let mv = self.game.check_path(&self.position, path)?;
        self.push(Action::Move(mv), self.game.play_unchecked(&self.position, mv), None)?;
        if path.len() > 2 {
            self.notes.paths.push((self.ply, Box::from(path)));
        }
        Ok(())
    }

    /// Plays a move or a path as someone typed it.
    ///
    /// # Errors
    ///
    /// As [`play_path`](Self::play_path), and if the text is not a move.
    pub fn play_text(&mut self, text: &str) -> Result<(), RecordError> {
        match text.parse()? {
            Spelling::Move(mv) => self.play(mv),
            Spelling::Path(path) => self.play_path(&path),
        }
    }

    /// Records that a side resigns. It need not be that side's turn. If two or more sides are still playing, the game
    /// goes on.
    ///
    /// In a game of two sides that does not implement [`Game::withdraw`], the other side wins.
    ///
    /// # Errors
    ///
    /// If the side has finished or withdrawn, it is the only side, the game is over, or the record has reached
    /// [`Limit::Plies`].
    pub fn resign(&mut self, side: Side) -> Result<(), RecordError> {
        self.withdraw(side, Action::Resign(side))
    }

    /// Withdraws a side that has run out of time, just as if it had [resigned](Self::resign).
    ///
    /// # Errors
    ///
    /// As [`resign`](Self::resign).
    pub fn lose_on_time(&mut self, side: Side) -> Result<(), RecordError> {
        self.withdraw(side, Action::Timeout(side))
    }

    /// Ends the game by agreement: the sides still playing tie.
    ///
    /// # Errors
    ///
    /// If the game is over, or the record has reached [`Limit::Plies`].
    pub fn agree_draw(&mut self) -> Result<(), RecordError> {
        self.check_in_play(MoveError::GameOver)?;
        self.push(Action::Draw, self.position, Some(self.game.drawn_outcome(&self.position, Reason::Agreement)))
    }

    /// Takes back the last action, and gives it. `None` at the start.
    pub fn undo(&mut self) -> Option<Action> {
        let action = *self.actions().last()?;
        self.go_to(self.ply - 1).ok().map(|()| action)
    }

    /// Does again the action that was last undone, and gives it. `None` at the last ply.
    pub fn redo(&mut self) -> Option<Action> {
        let action = *self.undone().first()?;
        (self.ply, self.position) = (self.ply + 1, action.replay(&self.game, &self.position));
        Some(action)
    }

    /// Undoes or redoes actions until the current ply is `ply`.
    ///
    /// # Errors
    ///
    /// If `ply` is after the last.
    pub fn go_to(&mut self, ply: usize) -> Result<(), RecordError> {
        self.position = self.position_at(ply).ok_or(RecordError::NoSuchPly { ply, last: self.last_ply() })?;
        self.ply = ply;
        Ok(())
    }

    /// Forgets the undone actions and their comments, so that they are not saved and cannot be redone. If those actions
    /// had ended the game, a `Result` tag becomes `*`.
    ///
    /// ```
    /// use jumprace::{Record, Ugolki};
    ///
    /// let mut record: Record<Ugolki> = r#"[Rules "ugolki"] 1. c3-e3 resign=1"#.parse()?;
    /// record.undo();
    /// assert!(record.to_string().ends_with("1. c3-e3 undone resign=1 0-1\n"));
    /// record.drop_undone();
    /// assert!(record.to_string().ends_with("1. c3-e3 *\n"));
    /// # Ok::<(), jumprace::record::ReadError>(())
    /// ```
    pub fn drop_undone(&mut self) {
        if self.ending.is_some() && self.ply < self.last_ply() {
            self.notes.unstate_result();
        }
        self.truncate();
    }

    fn check_in_play(&self, game_over: impl Into<RecordError>) -> Result<(), RecordError> {
        if self.outcome().is_none() { Ok(()) } else { Err(game_over.into()) }
    }

    fn withdraw(&mut self, side: Side, action: Action) -> Result<(), RecordError> {
        self.check_in_play(WithdrawError::GameOver)?;
        match self.game.withdraw(&self.position, side) {
            Err(WithdrawError::Unsupported) => {
                let outcome = outcome_of_leaving(self.game.side_count(), side)?;
                self.push(action, self.position, Some(outcome))
            }
            after => self.push(action, after?, None),
        }
    }

    /// Forgets the plies after the current one.
    fn truncate(&mut self) {
        if self.ply < self.last_ply() {
            self.line.truncate(self.ply);
            self.repetitions.truncate(self.ply);
            self.notes.truncate(self.ply);
            self.ending = None;
        }
    }

    /// Appends an action that has been checked. `verdict` is an outcome that the position after it does not show.
    fn push(&mut self, action: Action, after: G::Position, verdict: Option<Outcome>) -> Result<(), RecordError> {
        Limit::Plies.check(self.ply + 1)?;
        self.truncate();
        self.line.push(action, after);
        (self.ply, self.position) = (self.ply + 1, after);
        let repeated = self.repetitions.visit(&self.game, &self.line, &after);
        self.ending = verdict
            .or_else(|| self.game.outcome(&after))
            .or_else(|| repeated.then(|| self.game.drawn_outcome(&after, Reason::Repetition)));
        Ok(())
    }
}

/// How a game that knows no withdrawal ends when `side` leaves. With more than two sides it would have to go on.
#[inline]
fn outcome_of_leaving(side_count: usize, side: Side) -> Result<Outcome, WithdrawError> {
    match side_count {
        _ if side.index() >= side_count => Err(WithdrawError::NoSuchSide(side)),
        1 => Err(WithdrawError::Solitaire),
        _ => Places::ranking((0..side_count).map(|index| index == side.index()))
            .filter(|_| side_count == 2)
            .map(|places| Outcome::new(places, Reason::Withdrawal))
            .ok_or(WithdrawError::Unsupported),
    }
}

/// Tags, comments and paths.
impl<G: Game> Record<G> {
    /// Each tag's name and value, in order. `Rules` and `Position` are not among them: they are the
    /// [`game`](Self::game) and the [`start`](Self::start).
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + Clone {
        self.notes.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the first tag with this name. Upper and lower case are the same for ASCII letters.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.notes.tag_index(name).map(|index| self.notes.tags[index].1.as_str())
    }

    /// Changes the value of the first tag of this name, or adds the tag at the end. The value may be any text.
    ///
    /// A `Result` tag does not end the game. If the game ends with another result, the tag is written to agree.
    ///
    /// # Errors
    ///
    /// If the name is `Rules` or `Position`, is not one word, or mixes Latin letters with Greek or Cyrillic ones. A
    /// word may have letters of any script, digits and `_-.:`.
    ///
    /// It is also an error to exceed [`Limit::Tags`], [`Limit::TagName`] or [`Limit::TagValue`].
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) -> Result<(), RecordError> {
        check_name(name)?;
        if [RULES_TAG, POSITION_TAG].iter().any(|own| own.eq_ignore_ascii_case(name)) {
            return Err(ParseError::new(0, format!("the tag `{name}` is fixed when a record is made")).into());
        }
        let value = value.into();
        Limit::TagValue.check(value.len())?;
        match self.notes.tag_index(name) {
            Some(index) => self.notes.tags[index].1 = value,
            None => self.notes.push_tag(name.into(), value)?,
        }
        Ok(())
    }

    /// Removes the first tag of this name, and gives its value.
    pub fn remove_tag(&mut self, name: &str) -> Option<String> {
        self.notes.tag_index(name).map(|index| self.notes.tags.remove(index).1)
    }

    /// The comments that follow a ply, in order. Those at ply 0 stand before the first move.
    pub fn comments_at(&self, ply: usize) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.notes.comments_at(ply).iter().map(String::as_str)
    }

    /// Adds a comment, which may be any text, to the current ply. It lasts as long as that ply does.
    ///
    /// # Errors
    ///
    /// If the record would exceed [`Limit::Comments`] or [`Limit::Comment`].
    pub fn add_comment(&mut self, comment: impl Into<String>) -> Result<(), RecordError> {
        Ok(self.notes.add_comment(self.ply(), comment.into())?)
    }

    /// Removes the comments of the current ply.
    pub fn clear_comments(&mut self) {
        self.notes.clear_comments(self.ply());
    }

    /// The path of the move that led to a ply, if the move was played with a path of three cells or more. The first
    /// move leads to ply 1.
    pub fn path_at(&self, ply: usize) -> Option<&[Cell]> {
        let paths = &self.notes.paths;
        paths.binary_search_by_key(&ply, |&(at, _)| at).ok().map(|index| &*paths[index].1)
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

impl<G: Game + Default> Default for Record<G> {
    fn default() -> Self {
        Self::new(G::default())
    }
}

/// Records are equal when they would be saved as the same text.
impl<G: Game + PartialEq> PartialEq for Record<G> {
    fn eq(&self, other: &Self) -> bool {
        (&self.game, &self.line, self.ply) == (&other.game, &other.line, other.ply)
            && self.notes.is_saved_as(&other.notes, Score::of(self.ending))
    }
}

impl<G: Game + Eq> Eq for Record<G> {}

impl<G: Game + fmt::Debug> fmt::Debug for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("game", &self.game)
            .field("start", self.start())
            .field("actions", &self.actions())
            .field("undone", &self.undone())
            .field("notes", &self.notes)
            .finish_non_exhaustive()
    }
}

/// One line in a list of moves. Get it from [`Record::plies`].
///
/// It serialises as a struct with the fields `action`, `round`, `turn` and `path`, which is a list of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Ply {
    action: Action,
    round: u32,
    turn: Turn,
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_cells"))]
    path: Path,
}

#[cfg(feature = "serde")]
fn as_cells<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(path.iter())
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
