use alloc::boxed::Box;
use core::fmt;

use super::line::Line;
use super::notes::Notes;
use super::repetition::Repetitions;
use super::score::Score;
use super::{Action, Limit, RecordError};
use crate::board::Cell;
use crate::game::{
    Game, Move, MoveError, MoveList, Outcome, Places, Reason, SetupError, Side, Spelling, WithdrawError,
};

/// A game with its history. It has undo and redo, tags and comments, and it can end by repetition or by agreement.
///
/// Each [`Action`] is one *ply*, whether it is a move or, say, a resignation. "Ply `n`" also means the position after
/// `n` actions, so the start is ply 0.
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
    /// Why the start is no position of the game. The text of such a record could not be opened.
    start_fault: Option<Box<SetupError>>,
}

impl<G: Game> Record<G> {
    /// A game at its usual start.
    pub fn new(game: G) -> Self {
        let start = game.start();
        Self::starting(game, start, None)
    }

    /// A game that starts from `start`, if that is a position of these rules.
    ///
    /// # Errors
    ///
    /// If the position was made by other rules, and is not a position of these rules.
    pub fn try_from_position(game: G, start: G::Position) -> Result<Self, SetupError> {
        check_belongs(&game, &start)?;
        Ok(Self::starting(game, start, None))
    }

    /// Like [`try_from_position`](Self::try_from_position), but it fails later.
    ///
    /// If the position does not belong to these rules, playing a move gives [`RecordError::ForeignStart`], and
    /// serialising fails too. You can still print the record, but its text cannot be read back.
    #[deprecated(note = "use `try_from_position`, which refuses a position of other rules at once")]
    pub fn from_position(game: G, start: G::Position) -> Self {
        let fault = check_belongs(&game, &start).err().map(Box::new);
        Self::starting(game, start, fault)
    }

    pub(super) fn starting(game: G, start: G::Position, start_fault: Option<Box<SetupError>>) -> Self {
        let (line, ending) = (Line::new(start), game.outcome(&start));
        let mut repetitions = Repetitions::default();
        repetitions.visit(&game, &line, &start);
        Self { game, line, ending, repetitions, notes: Notes::default(), ply: 0, position: start, start_fault }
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
        self.check_in_play(MoveError::GameOver).map_or_else(|_| MoveList::new(), |()| self.game.moves(&self.position))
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

    pub(super) fn check_start(&self) -> Result<(), RecordError> {
        self.start_fault.as_deref().map_or(Ok(()), |fault| Err(RecordError::ForeignStart(fault.clone())))
    }

    fn check_in_play(&self, game_over: impl Into<RecordError>) -> Result<(), RecordError> {
        self.check_start()?;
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

/// Checks that the position's text would open as the same position.
fn check_belongs<G: Game>(game: &G, position: &G::Position) -> Result<(), SetupError> {
    if *position == game.start() || game.position(&game.setup(position))? == *position {
        Ok(())
    } else {
        Err(SetupError::Other("these rules make another position of the same men".into()))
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
