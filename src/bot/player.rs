//! The computer player's public face.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::analysis::{self, Analysis, Hint};
use super::choice::{Choice, Knowledge};
use super::effort::{Effort, Level};
use super::memory::{HOPELESS, History, Memory, Progress, Sealed, Situation};
use super::review::{self, Review};
use crate::kind::Kind;
use crate::{Game, Move, Position, Record, Rules, SetupError, Variant};

/// A computer player. It moves for whichever army's turn it is, so one bot can play one seat or all of them.
///
/// ```
/// use jumprace::bot::{Bot, Level};
/// use jumprace::{Record, Ugolki};
///
/// let game = Ugolki::default();
/// let (mut record, mut bot) = (Record::new(&game), Bot::new(&game, Level::Easy, 1));
/// while let Some(mv) = bot.choose(&record) {
///     record.play(mv)?;
/// }
/// assert!(record.outcome().is_some());
/// # Ok::<(), jumprace::record::RecordError>(())
/// ```
///
/// Keep one bot for a whole game. It remembers its last moves, which is how it gets out of jams. You need not tell it
/// of an undo or a load. Ask it about a [`Record`] or a bare [`Position`]: it learns from a record which positions have
/// stood before, and otherwise it remembers those that it was shown.
///
/// The same seed, budget and positions give the same moves on every machine. Another release may play other moves.
#[derive(Clone)]
pub struct Bot {
    knowledge: Knowledge,
    level: Level,
    budget: u64,
    memories: Vec<Memory>,
    history: History,
    progress: Progress,
}

impl Bot {
    /// A player for these rules. The seed decides between moves that seem equally good.
    pub fn new<K: Kind>(game: &Rules<K>, level: Level, seed: u64) -> Self {
        Self::for_variant(game.clone().cast(), level, seed)
    }

    /// This is not generic, so that it is compiled once.
    #[inline]
    fn for_variant(game: Variant, level: Level, seed: u64) -> Self {
        let memories = vec![Memory::default(); game.armies().len()];
        let knowledge = Knowledge::new(game, level, seed);
        let budget = level.milliseconds() * u64::from(knowledge.tuning.pace);
        Self { knowledge, level, budget, memories, history: History::default(), progress: Progress::default() }
    }

    /// The same player, with another limit on the nodes that it searches for one move. A node is a position whose moves
    /// are listed. With any budget, even 0, it gives a legal move. The levels below `Medium` play no better with more.
    #[must_use]
    pub fn with_budget(self, nodes: u64) -> Self {
        Self { budget: nodes, ..self }
    }

    /// The most nodes that it searches for one move.
    pub fn budget(&self) -> u64 {
        self.budget
    }

    /// The level that it was made with.
    pub fn level(&self) -> Level {
        self.level
    }

    /// A legal move for the army whose turn it is. `None` if the game is over, or is of other rules than the bot's.
    #[inline]
    pub fn choose(&mut self, situation: &impl Situation) -> Option<Move> {
        self.choose_with(situation, &mut |_| false)
    }

    /// Like [`choose`](Self::choose), but it gives the best move so far as soon as `stop` returns true. It calls `stop`
    /// every few hundred nodes, with the number searched so far. The budget still holds.
    ///
    /// The function may read any clock. In a browser use `performance.now()`, since `Instant::now()` panics there.
    ///
    /// ```
    /// use jumprace::bot::{Bot, Level};
    /// use jumprace::{Game, Halma};
    ///
    /// # let started = std::time::Instant::now();
    /// # let milliseconds = || started.elapsed().as_millis();
    /// let game = Halma::default();
    /// let mut bot = Bot::new(&game, Level::Hard, 1).with_budget(u64::MAX);
    /// let deadline = milliseconds() + 20; // by your own clock
    /// assert!(bot.choose_until(&game.start(), |_| milliseconds() >= deadline).is_some());
    /// ```
    pub fn choose_until(&mut self, situation: &impl Situation, mut stop: impl FnMut(u64) -> bool) -> Option<Move> {
        self.choose_with(situation, &mut stop)
    }

    #[inline]
    fn choose_with(&mut self, situation: &dyn Sealed, stop: &mut dyn FnMut(u64) -> bool) -> Option<Move> {
        let choice = self.choice(situation, self.level)?;
        let (game, position, army) = (&self.knowledge.game, choice.root.position, choice.army());
        let mut memory = self.memory(&choice);
        let mv = choice.decide(choice.fair_moves(), &mut memory, &mut Effort::new(self.budget, stop))[0];
        memory.end_turn(game, &position, mv);
        self.history = choice.history.shown(&position);
        self.memories[army.index()] = memory;
        self.progress.note(game, &position);
        Some(mv)
    }

    /// Up to `count` good moves, the best first. The first is the move that [`choose`](Self::choose) would give. Each
    /// takes about as long as a move does. Asking does not change how the bot plays. There are none where `choose`
    /// gives none.
    ///
    /// ```
    /// use jumprace::bot::{Bot, Level};
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// let hints = Bot::new(&game, Level::Medium, 1).hints(&game.start(), 3);
    /// for hint in &hints {
    ///     println!("{} leads by {}, and may go on {:?}", hint.mv(), hint.lead(), hint.line());
    /// }
    /// assert!(hints[0].lead() >= hints[2].lead());
    /// ```
    pub fn hints(&self, situation: &impl Situation, count: usize) -> Vec<Hint> {
        let hints = |choice| analysis::hints(&choice, &self.memory(&choice), count, self.budget);
        self.choice(situation, self.level).map_or(Vec::new(), hints)
    }

    /// What a position is worth to the side to move, with the best move. `None` where [`choose`](Self::choose) gives
    /// none.
    ///
    /// It searches at every level, within the budget. A larger budget proves more. The [guide](crate::guide::computer)
    /// has an example.
    #[inline]
    pub fn analyze(&self, situation: &impl Situation) -> Option<Analysis> {
        self.analyze_until(situation, |_| false)
    }

    /// Like [`analyze`](Self::analyze), but it stops as [`choose_until`](Self::choose_until) does.
    pub fn analyze_until(&self, situation: &impl Situation, mut stop: impl FnMut(u64) -> bool) -> Option<Analysis> {
        let choice = self.choice(situation, Level::Hard)?;
        Some(analysis::analyze(&choice, None, &mut Vec::new(), &mut Effort::new(self.budget, &mut stop)))
    }

    /// For each move of a record its grade, and for a fault what it cost and which move was better. Moves that were
    /// undone are left out. It searches at every level, on average about two budgets for each move. The
    /// [guide](crate::guide::computer) has an example.
    ///
    /// # Errors
    ///
    /// If the record has other rules than the bot.
    pub fn review<G: Game<Position = Position>>(&self, record: &Record<G>) -> Result<Vec<Review>, SetupError> {
        self.review_until(record, |_| false)
    }

    /// Like [`review`](Self::review), but it stops as [`choose_until`](Self::choose_until) does. It works backwards, so
    /// it may then give only the last moves.
    ///
    /// # Errors
    ///
    /// If the record has other rules than the bot.
    pub fn review_until<G: Game<Position = Position>>(
        &self,
        record: &Record<G>,
        mut stop: impl FnMut(u64) -> bool,
    ) -> Result<Vec<Review>, SetupError> {
        self.knowledge.game.check_position(record.start())?;
        let (positions, effort) = (Vec::from_iter(record.positions()), &mut Effort::new(u64::MAX, &mut stop));
        Ok(review::review(&self.knowledge, &positions, record.actions(), self.budget, effort))
    }

    /// Whether the game seems to have no end: the rules have no `limit`, and for 200 rounds no army has got nearer to
    /// its goal than it had been. Without a record, only the rounds that this bot has played count.
    ///
    /// Some options and house rules let men block each other for good, and a person may never leave home. The bot goes
    /// on giving moves all the same, so ask this if nobody else would stop the game.
    pub fn sees_no_end(&self, situation: &impl Situation) -> bool {
        let game = &self.knowledge.game;
        let may_be_endless = |position: &&_| game.options().limit().is_none() && game.round(position) >= HOPELESS;
        let Some(position) = self.in_play(situation).filter(may_be_endless) else { return false };
        let (mut progress, course) = match situation.course() {
            Some(course) => (Progress::default(), course),
            None => (self.progress.clone(), vec![*position]),
        };
        course.iter().for_each(|position| progress.note(game, position));
        progress.is_hopeless()
    }

    /// The position, if it is of the bot's rules and the game goes on.
    #[inline]
    fn in_play<'a>(&self, situation: &'a dyn Sealed) -> Option<&'a Position> {
        let game = &self.knowledge.game;
        situation.present().filter(|position| game.check_position(position).is_ok() && game.outcome(position).is_none())
    }

    /// What the army to move remembers, with this turn noted.
    #[inline]
    fn memory(&self, choice: &Choice<'_>) -> Memory {
        let (evaluator, root) = &choice.by_targets;
        let mut memory = self.memories[evaluator.mover(root).index()].clone();
        memory.begin_turn(evaluator, root);
        memory
    }

    #[inline]
    fn choice(&self, situation: &dyn Sealed, level: Level) -> Option<Choice<'_>> {
        let position = self.in_play(situation)?;
        Some(self.knowledge.choice(position, self.history.up_to(&self.knowledge.game, situation, position), level))
    }
}

impl fmt::Debug for Bot {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot")
            .field("game", &self.knowledge.game)
            .field("level", &self.level)
            .field("seed", &self.knowledge.seed)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
