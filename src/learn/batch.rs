//! The batch, and its steps.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::RangeInclusive;

use super::buffers::{Buffers, check_length};
use super::encoding::Perspective;
use super::error::BatchError;
use super::games::{Games, Kept, Openings, Slot, check_start};
use crate::game::{Game, Outcome};
use crate::rules::{Position, Variant};
#[cfg(feature = "bot")]
use {super::games::Opponent, crate::bot::Level, crate::game::Side};

/// Games of the same rules that step together. The [module](super) has an example.
///
/// Games are numbered from 0. A game that ends, or is cut off, starts again in the same step, so every game always has
/// a legal action. A call that fails changes no game.
///
/// A game that would have no end is *judged*: it ends as if it had reached a `limit`, with rewards by its places. That
/// happens after [`JUDGED_AFTER`](super::JUDGED_AFTER) actions if there is neither a `limit` nor a cap, when the
/// opponents see no end after you have finished, and when a house rule leaves only moves that have no action index.
///
/// A step allocates nothing, short of a position with more than about a thousand moves. But under the option
/// `repetition`, and against an opponent, each game keeps a [`Record`](crate::Record). Such a game is judged when its
/// record is full, at a million plies.
#[derive(Clone)]
pub struct Batch {
    pub(super) games: Games,
    pub(super) histories: Vec<Kept>,
    /// A step writes here, and the games take it over only when all of it has succeeded.
    next: Vec<Slot>,
    /// Room for the result of each part of a step.
    results: Vec<Result<(), BatchError>>,
}

impl Batch {
    /// So many games at the usual start, with no cap on their plies. Observations and action indices are all from
    /// `perspective`.
    ///
    /// # Errors
    ///
    /// If `games` is 0 or too large for the memory, or if these rules end a game before its first move.
    pub fn new(rules: impl Into<Variant>, games: usize, perspective: Perspective) -> Result<Self, BatchError> {
        Self::of_variant(rules.into(), games, perspective)
    }

    fn of_variant(rules: Variant, count: usize, perspective: Perspective) -> Result<Self, BatchError> {
        if count == 0 {
            return Err(BatchError::Zero("the number of games"));
        }
        let start = rules.start();
        check_start(&rules, &start)?;
        let (slots, next) = (copies(Slot::new(start), count)?, copies(Slot::new(start), count)?);
        let games = Games {
            rules,
            perspective,
            ply_cap: None,
            openings: None,
            #[cfg(feature = "bot")]
            opponent: None,
            #[cfg(feature = "bot")]
            learner: None,
            forfeits: false,
            starts: alloc::vec![start],
            own_starts: copies(None, count)?,
            slots,
        };
        Ok(Self { games, histories: copies(None, count)?, next, results: copies(Ok(()), count)? })
    }

    /// The same batch, in which a game that has not ended after so many actions is cut off.
    ///
    /// A game that is cut off has no rewards, so estimate its value from its last observation. To end long games with
    /// rewards, use the option `limit` instead.
    ///
    /// # Errors
    ///
    /// If `plies` is 0.
    pub fn with_ply_cap(mut self, plies: u32) -> Result<Self, BatchError> {
        if plies == 0 {
            return Err(BatchError::Zero("the cap on plies"));
        }
        self.games.ply_cap = Some(plies);
        Ok(self)
    }

    /// The same batch, in which an illegal action is no error. The side that gave it withdraws, and the game is judged
    /// there. Use it with tools that try actions at random.
    #[must_use]
    pub fn with_forfeits(mut self) -> Self {
        self.games.forfeits = true;
        self
    }

    /// The same batch, in which the games begin from these positions, dealt out in turn. A game that begins again gets
    /// another, so all are used. Every game begins anew now.
    ///
    /// # Errors
    ///
    /// If there is no position, or [`set_start`](Self::set_start) would refuse one.
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = Position>) -> Result<Self, BatchError> {
        self.games.starts = starts.into_iter().collect();
        if self.games.starts.is_empty() {
            return Err(BatchError::Zero("the number of starts"));
        }
        self.games.starts.iter().try_for_each(|start| check_start(self.rules(), start))?;
        Ok(self.begun_anew())
    }

    /// The same batch, in which every game begins with random moves from its start. Every game begins anew now.
    ///
    /// The number of moves is drawn from `plies`, so a range such as `4..=7` also varies who moves next. An opening stops
    /// early in place of a move that would end the game. Its moves count neither towards the cap on plies nor as
    /// repetitions. In one release, the same calls with the same seed give the same openings, on any number of threads.
    ///
    /// # Errors
    ///
    /// If `plies` is empty.
    pub fn with_random_openings(mut self, plies: RangeInclusive<u32>, seed: u64) -> Result<Self, BatchError> {
        if plies.is_empty() {
            return Err(BatchError::EmptyRange);
        }
        self.games.openings = Some(Openings { plies, seed });
        Ok(self.begun_anew())
    }

    /// The same batch, in which the computer plays the other sides. Every game begins anew now. It needs the feature
    /// `bot`.
    ///
    /// Each game gives you every side in turn, unless you [choose one](Self::with_side). The computer's moves before your
    /// first are part of the opening. If one of them would end the game, you take its place.
    ///
    /// A step plays your action and then the computer's moves, until it is your side's turn again. Only your actions
    /// count towards the cap on plies. If your side finishes and play goes on, the same step plays the game to its end,
    /// or judges it when the computer [sees no end](crate::bot::Bot::sees_no_end).
    #[cfg(feature = "bot")]
    #[must_use]
    pub fn with_opponent(mut self, level: Level, seed: u64) -> Self {
        self.games.opponent = Some(Opponent { level, seed });
        self.begun_anew()
    }

    /// The same batch, in which you always play this side against an opponent. Every game begins anew now.
    ///
    /// # Errors
    ///
    /// If the rules have no such side.
    #[cfg(feature = "bot")]
    pub fn with_side(mut self, side: Side) -> Result<Self, BatchError> {
        let sides = self.rules().side_count();
        if side.index() >= sides {
            return Err(BatchError::NoSuchSide { side, sides });
        }
        self.games.learner = Some(side);
        Ok(self.begun_anew())
    }

    /// Begins each game's first episode, so that the order of the settings makes no difference.
    fn begun_anew(mut self) -> Self {
        for game in 0..self.game_count() {
            self.games.slots[game] = self.games.begin(game, 0, &mut || false);
        }
        self
    }

    /// Starts one game anew from `start`, now and each time that it ends or is cut off. Against an opponent you play
    /// the side that is to move there, after any random opening, unless you have [chosen one](Self::with_side). Then
    /// call [`observe`](Self::observe), which still gives the last step's rewards and flags.
    ///
    /// ```
    /// use jumprace::learn::Batch;
    /// use jumprace::{Game, Perspective, Ugolki};
    ///
    /// let mut batch = Batch::new(Ugolki::default(), 8, Perspective::Mover)?;
    /// let ending = batch.rules().parse_position("d4/h1 1")?;
    /// batch.set_start(3, ending)?;
    /// assert_eq!(batch.position(3), Some(&ending));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the batch has no such game, if `start` is a position of other rules, or if there is no legal action there.
    pub fn set_start(&mut self, game: usize, start: Position) -> Result<(), BatchError> {
        if game >= self.game_count() {
            return Err(BatchError::NoSuchGame { game, games: self.game_count() });
        }
        check_start(self.rules(), &start)?;
        self.games.own_starts[game] = Some(start);
        self.games.restart(game);
        Ok(())
    }

    /// Begins every game again, and forgets the last step. Then call [`observe`](Self::observe).
    pub fn restart(&mut self) {
        for game in 0..self.game_count() {
            self.games.restart(game);
            self.games.slots[game].stop = None;
        }
    }

    /// Writes the buffers without playing, as before the first step. After a step it writes what that step wrote.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length, or a row is too short for a game's legal actions.
    pub fn observe<T: Copy + From<bool>>(&self, mut buffers: Buffers<'_, T>) -> Result<(), BatchError> {
        buffers.shape(self.rules(), self.game_count())?;
        buffers.write(&self.games, 0, &self.games.slots)
    }

    /// Plays one action in each game, restarts the games that end or are cut off, and writes the buffers.
    ///
    /// # Errors
    ///
    /// If an action is illegal, or if `actions` or a buffer has the wrong length, nothing is written. If a row is too
    /// short for a game's legal actions, some rows may have been written. In each case no game has changed.
    pub fn step<T: Copy + From<bool>>(&mut self, actions: &[u16], buffers: Buffers<'_, T>) -> Result<(), BatchError> {
        self.step_in_parts(actions, buffers, 1, |parts| parts.for_each(Part::run))
    }

    /// A [`step`](Self::step) that your own threads share. It divides the games evenly into so many `parts`, or into
    /// one for each game if those are fewer, and hands them to `run`. That must [run](Part::run) them all, on any
    /// threads and in any order. The games and the buffers come out as from `step`.
    ///
    /// ```
    /// use jumprace::learn::{Batch, Buffers};
    /// use jumprace::{Halma, Perspective};
    ///
    /// let mut batch = Batch::new(Halma::default(), 100, Perspective::Mover)?;
    /// let actions = [batch.rules().action_index("e2-f2".parse()?).unwrap(); 100];
    /// let mut observations = vec![0.0_f32; 100 * 6 * 16 * 16];
    /// batch.step_in_parts(&actions, Buffers::new(&mut observations), 4, |parts| {
    ///     std::thread::scope(|scope| parts.for_each(|part| _ = scope.spawn(|| part.run())));
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Starting a thread takes as long as stepping dozens of games, so a pool is faster. With `rayon`, write
    /// `|parts| parts.par_bridge().for_each(Part::run)`.
    ///
    /// # Errors
    ///
    /// As for `step`, and if `parts` is 0 or a part was stopped or not run. When one part fails, no game of any part changes.
    /// The other parts may have written their rows, which [`observe`](Self::observe) puts back.
    pub fn step_in_parts<T: Copy + From<bool>>(
        &mut self,
        actions: &[u16],
        mut buffers: Buffers<'_, T>,
        parts: usize,
        run: impl FnOnce(Parts<'_, T>),
    ) -> Result<(), BatchError> {
        check_length("actions", actions.len(), self.game_count(), 1)?;
        buffers.shape(self.rules(), self.game_count())?;
        let parts = self.begin_step(actions, parts)?;
        let (next, histories, results) = (&mut self.next, &mut self.histories, &mut self.results[..parts]);
        run(Parts { games: &self.games, first: 0, actions, next, histories, buffers, results });
        self.end_step(parts)
    }

    /// Marks each part as not run, and says how many there are.
    fn begin_step(&mut self, actions: &[u16], parts: usize) -> Result<usize, BatchError> {
        if parts == 0 {
            return Err(BatchError::Zero("the number of parts"));
        }
        // An opponent's moves take long to make again, so it does not begin a step that will be refused.
        if self.games.has_opponent() && !self.games.forfeits {
            actions.iter().enumerate().try_for_each(|(game, &action)| self.games.legal_move(game, action).map(drop))?;
        }
        let (games, mut game) = (self.game_count(), 0);
        let parts = parts.min(games);
        for (part, result) in self.results[..parts].iter_mut().enumerate() {
            *result = Err(BatchError::PartNotRun { game });
            game += share(games - game, parts - part);
        }
        Ok(parts)
    }

    fn end_step(&mut self, parts: usize) -> Result<(), BatchError> {
        self.results[..parts].iter().try_for_each(Clone::clone)?;
        core::mem::swap(&mut self.games.slots, &mut self.next);
        Ok(())
    }

    /// The rules of all the games.
    pub fn rules(&self) -> &Variant {
        &self.games.rules
    }

    /// How many games there are.
    pub fn game_count(&self) -> usize {
        self.games.slots.len()
    }

    /// The position in which a game waits for its next action, as the root of a search. `None` if there is no such
    /// game.
    pub fn position(&self, game: usize) -> Option<&Position> {
        Some(&self.games.slots.get(game)?.position)
    }

    /// The position in which the last step ended a game or cut it off. `None` if it did neither.
    pub fn last_position(&self, game: usize) -> Option<&Position> {
        Some(&self.games.slots.get(game)?.stop.as_ref()?.position)
    }

    /// The outcome of a game that the last step ended. Unlike [`Game::outcome`], it knows of `repetition`. `None` if
    /// the game went on or was cut off.
    pub fn last_outcome(&self, game: usize) -> Option<Outcome> {
        self.games.slots.get(game)?.outcome()
    }
}

fn copies<T: Clone>(value: T, games: usize) -> Result<Vec<T>, BatchError> {
    let mut copies = Vec::new();
    copies.try_reserve_exact(games).map_err(|_| BatchError::TooManyGames(games))?;
    copies.resize(games, value);
    Ok(copies)
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("rules", self.rules())
            .field("games", &self.game_count())
            .field("perspective", &self.games.perspective)
            .field("ply_cap", &self.games.ply_cap)
            .finish_non_exhaustive()
    }
}

/// The parts of one step, in the order of their games. See [`Batch::step_in_parts`](Batch::step_in_parts).
#[must_use = "each part must be run"]
pub struct Parts<'a, T> {
    games: &'a Games,
    /// The number of the first game that no part has yet. The other fields begin with that game.
    first: usize,
    actions: &'a [u16],
    next: &'a mut [Slot],
    histories: &'a mut [Kept],
    buffers: Buffers<'a, T>,
    /// One for each part that is left.
    results: &'a mut [Result<(), BatchError>],
}

/// Some games of a step, with their actions and their rows of the buffers. Send it to a thread, and [`run`](Self::run)
/// it there.
#[must_use = "each part must be run"]
pub struct Part<'a, T> {
    games: &'a Games,
    first: usize,
    actions: &'a [u16],
    next: &'a mut [Slot],
    histories: &'a mut [Kept],
    buffers: Buffers<'a, T>,
    result: &'a mut Result<(), BatchError>,
}

impl<T: Copy + From<bool>> Part<'_, T> {
    /// Plays this part's actions, and writes its rows. An error is kept for
    /// [`step_in_parts`](Batch::step_in_parts) to return.
    pub fn run(self) {
        self.run_until(|| false);
    }

    /// Like [`run`](Self::run), but the step fails with [`BatchError::Stopped`] once `stop` returns true. It calls
    /// `stop` only while an opponent thinks.
    pub fn run_until(self, mut stop: impl FnMut() -> bool) {
        let Self { games, first, actions, next, histories, buffers, result } = self;
        let played = games.play(first, actions, next, histories, &mut stop);
        *result = played.and_then(|()| buffers.write(games, first, next));
    }
}

/// How many of the games that are left the next part takes.
fn share(games: usize, parts: usize) -> usize {
    games.div_ceil(parts)
}

impl<'a, T> Iterator for Parts<'a, T> {
    type Item = Part<'a, T>;

    fn next(&mut self) -> Option<Part<'a, T>> {
        let result = self.results.split_off_first_mut()?;
        let (first, count) = (self.first, share(self.actions.len(), self.results.len() + 1));
        self.first += count;
        let (actions, next) = (self.actions.split_off(..count)?, self.next.split_off_mut(..count)?);
        let (histories, buffers) = (self.histories.split_off_mut(..count)?, self.buffers.take(count));
        Some(Part { games: self.games, first, actions, next, histories, buffers, result })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.results.len(), Some(self.results.len()))
    }
}

impl<T> ExactSizeIterator for Parts<'_, T> {}
impl<T> FusedIterator for Parts<'_, T> {}

impl<T> fmt::Debug for Parts<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parts").field("len", &self.len()).finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for Part<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part").field("games", &(self.first..self.first + self.actions.len())).finish_non_exhaustive()
    }
}
