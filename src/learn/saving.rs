//! A batch's games as text. Users keep this text, so a later release must still read it.
//!
//! The first line is the rules. Each game then has a line, whose fields `|` separates: its start; the first position
//! that it remembers, and the moves since; its plies; its episode; and where the last step stopped it, with the outcome.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;

use super::batch::Batch;
use super::error::BatchError;
use super::history::{History, Kept};
use super::slot::{Games, Slot, Stop, check_start};
use crate::board::text::Joined;
use crate::game::Game;
use crate::rules::Position;

/// # Checkpoints
impl Batch {
    /// The state of all the games, as text for [`load_games`](Self::load_games).
    ///
    /// ```
    /// use jumprace::learn::Batch;
    /// use jumprace::{Perspective, Ugolki};
    ///
    /// let new_batch = || Batch::new(Ugolki::default(), 8, Perspective::Mover)?.with_random_openings(4..=4, 1);
    /// let (mut first, mut second) = (new_batch()?, new_batch()?);
    /// first.restart();
    /// second.load_games(&first.save_games())?;
    /// assert_eq!(first.position(7), second.position(7));
    /// # Ok::<(), jumprace::learn::BatchError>(())
    /// ```
    #[inline]
    pub fn save_games(&self) -> String {
        let lines = self.histories.iter().enumerate().map(|(game, history)| write_game(&self.games, game, history));
        format!("{}\n{}\n", self.rules(), Joined(lines, "\n"))
    }

    /// Replaces all the games with those that [`save_games`](Self::save_games) wrote. The text does not hold the
    /// batch's settings. If you make this batch with the same calls and seeds as the saved one, then in the same release
    /// it goes on exactly as that one would.
    ///
    /// # Errors
    ///
    /// If the text is not a saved batch of these rules and of this size.
    #[inline]
    pub fn load_games(&mut self, text: &str) -> Result<(), BatchError> {
        let (mut lines, refuse) = (text.lines(), |line, reason| BatchError::Unreadable { line, reason });
        if lines.next() != Some(&self.rules().to_string()) {
            return Err(refuse(1, format!("expected the rules `{}`", self.rules())));
        }
        let (found, expected) = (lines.clone().count(), self.game_count());
        if found != expected {
            return Err(refuse(found.min(expected) + 2, format!("the number of games is {found}, not {expected}")));
        }
        let read = |(line, text)| read_game(&self.games, text).map_err(|error| refuse(line, error.to_string()));
        (self.games.starts, self.games.slots, self.histories) = (2..).zip(lines).map(read).collect::<Result<_, _>>()?;
        Ok(())
    }
}

#[inline]
fn write_game(games: &Games, game: usize, history: &Kept) -> String {
    let (slot, text) = (&games.slots[game], |position| games.rules.setup(position).to_string());
    let (first, moves) = match history {
        Some(history) if slot.recorded > 0 => (history.record.start(), &history.record.actions()[..slot.recorded]),
        _ => (&slot.position, &[][..]),
    };
    let last = slot.stop.as_ref().map(|stop| text(&stop.position)).unwrap_or_default();
    let outcome = slot.outcome().map(|outcome| outcome.to_string()).unwrap_or_default();
    let (start, first, moves) = (text(&games.starts[game]), text(first), Joined(moves, " "));
    format!("{start}|{first}|{moves}|{}|{}|{last}|{outcome}", slot.plies, slot.episode)
}

#[inline]
fn read_game(games: &Games, line: &str) -> Result<(Position, Slot, Kept), Box<dyn Error>> {
    let [start, first, moves, plies, episode, last, outcome] = Vec::from_iter(line.splitn(8, '|'))[..] else {
        return Err("expected 7 fields".into());
    };
    let (rules, start) = (&games.rules, games.rules.parse_position(start)?);
    check_start(rules, &start)?;
    let mut history = History::new(rules, rules.parse_position(first)?);
    moves.split_whitespace().try_for_each(|mv| history.record.play_text(mv))?;
    if let Some(outcome) = history.record.outcome() {
        return Err(format!("the game is over: {outcome}").into());
    }
    let mut slot = Slot::new(*history.record.position());
    slot.plies = plies.parse().map_err(|_| "expected a number of plies")?;
    slot.episode = episode.parse().map_err(|_| "expected a number of episodes")?;
    if !last.is_empty() {
        let outcome = (!outcome.is_empty()).then(|| outcome.parse()).transpose()?;
        slot.stop = Some(Stop { position: rules.parse_position(last)?, outcome });
    }
    let kept = (games.keeps_histories() && slot.plies > 0).then_some(history);
    slot.recorded = kept.as_ref().map_or(0, |history| history.record.ply());
    Ok((start, slot, kept))
}
