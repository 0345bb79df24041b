//! The computer player's public face.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::advice::{Analysis, Hint, Review};
use super::choice::Choice;
use super::effort::{Effort, scramble};
use super::evaluation::Evaluator;
use super::goal_maps::GoalMaps;
use super::level::Level;
use super::memory::{Memory, Progress};
use super::weights::Tuning;
use super::{analysis, lead};
use crate::kind::Kind;
use crate::{Game, Move, MoveError, Position, Record, Rules, Variant};

/// A computer player. It moves for whichever army's turn it is, so one bot can play one seat or all of them.
///
/// ```
/// use jumprace::bot::{Bot, Level};
/// use jumprace::{Game, Ugolki};
///
/// let game = Ugolki::default();
/// let mut bot = Bot::new(&game, Level::Easy, 1);
/// let mut position = game.start();
/// while let Some(mv) = bot.choose(&position) {
///     position = game.play(&position, mv)?;
/// }
/// assert!(game.outcome(&position).is_some());
/// # Ok::<(), jumprace::MoveError>(())
/// ```
///
/// Keep one bot for a whole game. It remembers its last moves, which is how it gets out of jams and avoids repeating
/// itself. You may still give it any position of its rules: after an undo or a load it starts afresh by itself.
///
/// The same seed, budget and positions give the same moves on every machine. Another release may play other moves.
#[derive(Clone)]
pub struct Bot {
    game: Variant,
    level: Level,
    seed: u64,
    budget: u64,
    tuning: Tuning,
    /// For each army, the goals that it may choose from.
    goals: Vec<Vec<GoalMaps>>,
    memories: Vec<Memory>,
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
        let tuning = Tuning::of(&game, level);
        let goals = Vec::from_iter(game.armies().map(|army| GoalMaps::all_of(&game, army, &tuning)));
        let memories = vec![Memory::default(); goals.len()];
        Self {
            game,
            level,
            seed,
            budget: level.milliseconds() * u64::from(tuning.pace),
            tuning,
            goals,
            memories,
            progress: Progress::default(),
        }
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

    /// A legal move for the army whose turn it is. `None` only when the game is over.
    #[inline]
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        self.choose_with(position, &mut |_| false)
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
    pub fn choose_until(&mut self, position: &Position, mut stop: impl FnMut(u64) -> bool) -> Option<Move> {
        self.choose_with(position, &mut stop)
    }

    #[inline]
    fn choose_with(&mut self, position: &Position, stop: &mut dyn FnMut(u64) -> bool) -> Option<Move> {
        let (choice, army) = (self.choice(position, self.level), self.game.turn(position).army());
        let moves = Some(choice.fair_moves()).filter(|moves| !moves.is_empty())?;
        let mut memory = self.memory(&choice);
        let mv = choice.decide(moves, &mut memory, &mut Effort::new(self.budget, stop))[0];
        memory.end_turn(&self.game, position, mv);
        self.memories[army.index()] = memory;
        self.progress.note(&self.game, position);
        Some(mv)
    }

    /// Up to `count` good moves, the best first. The first is the move that [`choose`](Self::choose) would give. Each
    /// takes about as long as a move does. Asking does not change how the bot plays. There are none when the game is
    /// over.
    ///
    /// ```
    /// use jumprace::bot::{Bot, Level};
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// let hints = Bot::new(&game, Level::Medium, 1).hints(&game.start(), 3);
    /// for hint in &hints {
    ///     println!("{} scores {}, and may lead to {:?}", hint.mv(), hint.score(), hint.line());
    /// }
    /// assert!(hints[0].score() >= hints[2].score());
    /// ```
    #[inline]
    pub fn hints(&self, position: &Position, count: usize) -> Vec<Hint> {
        let (choice, mut hints) = (self.choice(position, self.level), Vec::<Hint>::new());
        let mut moves = choice.fair_moves();
        while hints.len() < count && !moves.is_empty() {
            let (mut memory, never) = (self.memory(&choice), &mut |_| false);
            let effort = &mut Effort::new(u64::MAX, never);
            let line = effort.at_most(self.budget, |effort| choice.decide(moves.clone(), &mut memory, effort));
            let line = effort.at_most(self.budget / 2, |effort| choice.continued(line, &mut memory.plan, effort));
            let lead =
                effort.at_most(self.budget / 4, |effort| lead::estimate(&choice, &line, &memory.plan, effort)).lead();
            moves.retain(|&mv| mv != line[0]);
            hints.push(Hint { score: hints.last().map_or(lead, |better| lead.min(better.score - 1)), line });
        }
        hints
    }

    /// What a position is worth to the side to move, with the best move. `None` only when the game is over.
    ///
    /// It searches at every level, within the budget, and the bot's earlier moves play no part. A larger budget proves
    /// more. The [guide](crate::guide::computer) has an example.
    #[inline]
    pub fn analyze(&self, position: &Position) -> Option<Analysis> {
        self.analyze_with(position, None, &mut |_| false)
    }

    /// Like [`analyze`](Self::analyze), but it stops as [`choose_until`](Self::choose_until) does.
    pub fn analyze_until(&self, position: &Position, mut stop: impl FnMut(u64) -> bool) -> Option<Analysis> {
        self.analyze_with(position, None, &mut stop)
    }

    #[inline]
    fn analyze_with(
        &self,
        position: &Position,
        only: Option<Move>,
        stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Analysis> {
        let choice = Some(self.choice(position, Level::Hard)).filter(|choice| !choice.fair_moves().is_empty())?;
        Some(analysis::analyze(&choice, only, &mut Effort::new(self.budget, stop)))
    }

    /// For each move of a record, what it cost and which move was better. Moves that were undone are left out. Each
    /// move takes one or two analyses. The [guide](crate::guide::computer) has an example.
    ///
    /// # Errors
    ///
    /// If the record has other rules than the bot, and one of its moves is not legal under the bot's.
    pub fn review<G: Game<Position = Position>>(&self, record: &Record<G>) -> Result<Vec<Review>, MoveError> {
        let plies = record.actions().iter().zip(record.positions()).enumerate();
        let moves = plies.filter_map(|(ply, (action, position))| Some((ply, position, action.as_move()?)));
        moves.map(|(ply, position, played)| self.review_move(ply, &position, played)).collect()
    }

    #[inline]
    fn review_move(&self, ply: usize, position: &Position, played: Move) -> Result<Review, MoveError> {
        self.game.check_move(position, played)?;
        let analyze = |only| self.analyze_with(position, only, &mut |_| false).ok_or(MoveError::GameOver);
        let analysis = analyze(None)?;
        let cost = if analysis.mv() == played { 0 } else { analysis::cost(&analysis, &analyze(Some(played))?) };
        Ok(Review { ply, played, cost, analysis })
    }

    /// Whether the game seems to have no end: in the last 200 rounds that this bot has played, no army has got nearer
    /// to its goal than it had been, and the rules have no `limit`.
    ///
    /// Some options and house rules let men block each other for good, and a person may never leave home. The bot goes
    /// on giving moves all the same, so ask this if nobody else would stop the game.
    #[inline]
    pub fn sees_no_end(&self, position: &Position) -> bool {
        let mut progress = self.progress.clone();
        progress.note(&self.game, position);
        progress.is_hopeless() && self.game.options().limit().is_none() && self.game.outcome(position).is_none()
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
    fn choice(&self, position: &Position, level: Level) -> Choice<'_> {
        let (tuning, by_targets) = (&self.tuning, Evaluator::by_targets(&self.game, &self.goals, position));
        let is_race = by_targets.has_passed(position, self.game.turn(position).army());
        let evaluator = by_targets.with_weights(if is_race { &tuning.race } else { &tuning.contact }, position);
        let (root, measured) = (evaluator.appraise(position), by_targets.appraise(position));
        let moment = self.game.position_hash(position).wrapping_add(self.game.round(position).into());
        let salt = scramble(scramble(self.seed) ^ moment);
        Choice { level, tuning, salt, is_race, evaluator, root, by_targets: (by_targets, measured) }
    }
}

impl fmt::Debug for Bot {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bot")
            .field("game", &self.game)
            .field("level", &self.level)
            .field("seed", &self.seed)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
