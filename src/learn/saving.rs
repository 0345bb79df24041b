//! A batch's games as text. Users keep this text, so a later release must still read it.
//!
//! The first line is the rules. Each game then has a line, whose fields `|` separates: its own start, if it has one; the
//! first position that it remembers, and the moves since; its plies; its episode; and where the last step stopped it,
//! with the outcome.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;

use super::batch::Batch;
use super::error::BatchError;
use super::games::{Games, History, Kept, Slot, Stop, check_start, judged};
use crate::board::text::Joined;
use crate::game::{Game, Outcome, Reason};
use crate::rules::{Position, Variant};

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
    /// If the text is not a whole saved batch of these rules and of this size. The rules are read as
    /// [stored text](Game::from_stored), and if they differ the error gives those that the batch needs.
    #[inline]
    pub fn load_games(&mut self, text: &str) -> Result<(), BatchError> {
        let mut lines = text.trim_start_matches('\u{feff}').trim_end().lines().map(str::trim);
        let refuse = |line, reason| BatchError::Unreadable { line, reason };
        check_rules(self.rules(), lines.next().unwrap_or_default()).map_err(|reason| refuse(1, reason))?;
        let (found, expected) = (lines.clone().count(), self.game_count());
        if found != expected {
            return Err(refuse(found.min(expected) + 2, format!("the number of games is {found}, not {expected}")));
        }
        // Only the end of the line tells a game that was cut off from one whose outcome has been lost.
        if text.ends_with('|') && !text.ends_with("||") {
            return Err(refuse(found + 1, "the text ends where an outcome may follow".into()));
        }
        let read = |(line, text)| read_game(&self.games, text).map_err(|error| refuse(line, error.to_string()));
        (self.games.own_starts, self.games.slots, self.histories) =
            (2..).zip(lines).map(read).collect::<Result<_, _>>()?;
        Ok(())
    }
}

#[inline]
fn check_rules(rules: &Variant, text: &str) -> Result<(), String> {
    // A `Variant` cannot read the name of a house rule.
    let (options, house_rule) = text.split_at(text.find(",house-rule=").unwrap_or(text.len()));
    let stored = Variant::from_stored(options).map_err(|error| format!("expected the rules `{rules}`: {error}"))?;
    match format!("{stored}{house_rule}") {
        stored if stored == rules.to_string() => Ok(()),
        stored => Err(format!("expected the rules `{rules}`, but these games need `{}`", stored.escape_debug())),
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
    let (start, first, moves) =
        (games.own_starts[game].as_ref().map(text).unwrap_or_default(), text(first), Joined(moves, " "));
    format!("{start}|{first}|{moves}|{}|{}|{last}|{outcome}", slot.plies, slot.episode)
}

#[inline]
fn read_game(games: &Games, line: &str) -> Result<(Option<Position>, Slot, Kept), Box<dyn Error>> {
    let [start, first, moves, plies, episode, last, outcome] = Vec::from_iter(line.splitn(8, '|'))[..] else {
        return Err("expected 7 fields".into());
    };
    let rules = &games.rules;
    let start = (!start.is_empty()).then(|| rules.parse_position(start)).transpose()?;
    start.iter().try_for_each(|start| check_start(rules, start))?;
    let mut history = History::new(rules, rules.parse_position(first)?);
    moves.split_whitespace().try_for_each(|mv| history.record.play_text(mv))?;
    if let Some(outcome) = history.record.outcome() {
        return Err(format!("the game is over: {outcome}").into());
    }
    check_start(rules, history.record.position())?;
    let mut slot = Slot::new(*history.record.position());
    slot.plies = plies.parse().map_err(|_| "expected a number of plies")?;
    slot.episode = episode.parse().map_err(|_| "expected a number of episodes")?;
    if !(last.is_empty() && outcome.is_empty()) {
        slot.stop = Some(read_stop(rules, last, outcome)?);
    }
    let kept = (games.keeps_histories() && slot.plies > 0).then_some(history);
    slot.recorded = kept.as_ref().map_or(0, |history| history.record.ply());
    Ok((start, slot, kept))
}

#[inline]
fn read_stop(rules: &Variant, position: &str, outcome: &str) -> Result<Stop, Box<dyn Error>> {
    let position = rules.parse_position(position)?;
    let found = (!outcome.is_empty()).then(|| outcome.parse::<Outcome>()).transpose()?;
    let expected = rules.outcome(&position).or(found.map(|found| match rules.repetition_limit() {
        Some(_) if found.reason() == Reason::Repetition => rules.drawn_outcome(&position, Reason::Repetition),
        _ => judged(rules, &position),
    }));
    match expected {
        // The text of an outcome leaves out a house rule's sentence.
        Some(expected) if expected.to_string() != outcome => Err(format!("expected the outcome `{expected}`").into()),
        _ => Ok(Stop { position, outcome: expected }),
    }
}
