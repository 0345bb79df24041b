//! A record while its moves are read.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;
use core::str::FromStr;

use super::header::Header;
use super::token::{UNDONE, Word};
use crate::board::text::excerpt;
use crate::game::{Game, Move};
use crate::record::action::Score;
use crate::record::error::Location;
use crate::record::{Action, Cause, ReadError, Record, RecordError};

/// The readings of a record that have not failed, the best first.
///
/// There are several if it has a tag `Position:` or `FEN`, which is its start unless the record then fails: earlier
/// releases saved these as ordinary tags. A stream cannot be read again, so all are read at once.
pub(super) struct Drafts<G: Game> {
    readings: Vec<Draft<G>>,
    /// Why such a tag is no start. It is the likelier cause if the very first move fails.
    position_fault: Option<ReadError>,
}

struct Draft<G: Game> {
    record: Record<G>,
    /// The ply at the word `undone`.
    current_ply: Option<usize>,
}

impl<G: Game> Drafts<G> {
    pub fn begin(header: Header) -> Result<Self, ReadError>
    where
        G: FromStr<Err: Display + 'static>,
    {
        let mut drafts = Self { readings: Vec::with_capacity(1), position_fault: None };
        for position_tag in header.likely_positions().map(Some).chain([None]) {
            match header.record(position_tag) {
                Ok(record) => drafts.readings.push(Draft { record, current_ply: None }),
                Err(error) if position_tag.is_some() => drafts.position_fault = Some(error),
                Err(error) if drafts.readings.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(drafts)
    }

    pub fn comment(&mut self, at: Location, comment: &str) -> Result<(), ReadError> {
        self.each(at, &|draft| Ok(draft.record.add_comment(comment)?))
    }

    pub fn word(&mut self, at: Location, word: &Word, typed: &str) -> Result<(), ReadError> {
        self.each(at, &|draft| draft.word(word, typed))
    }

    /// The best reading. There is always one, since the last to fail gives an error.
    pub fn finish(mut self, is_closed: bool) -> Option<Record<G>> {
        self.readings.truncate(1);
        let Draft { record, current_ply } = self.readings.first_mut()?;
        if is_closed {
            record.notes.agree_with(Score::of(record.ending));
        } else if let Some(score) = record.notes.tagged_score() {
            // A result that does not fit the game leaves it an ordinary tag.
            _ = close(record, score);
        }
        record.go_to(current_ply.unwrap_or(record.ply())).ok()?;
        self.readings.pop().map(|draft| draft.record)
    }

    fn each(&mut self, at: Location, step: &dyn Fn(&mut Draft<G>) -> Result<(), Cause>) -> Result<(), ReadError> {
        let mut fault = None;
        self.readings.retain_mut(|draft| step(draft).map_err(|cause| _ = fault.get_or_insert(cause)).is_ok());
        let Some(cause) = fault.filter(|_| self.readings.is_empty()) else { return Ok(()) };
        let is_first_move = matches!(cause, Cause::IllegalMove { ply: 1, .. });
        Err(self.position_fault.take().filter(|_| is_first_move).unwrap_or_else(|| at.error(cause)))
    }
}

impl<G: Game> Draft<G> {
    fn word(&mut self, word: &Word, typed: &str) -> Result<(), Cause> {
        let record = &mut self.record;
        let (mv, played) = match *word {
            Word::Action(Action::Move(mv)) => (mv, record.play(mv)),
            Word::Path(ref path) => (Move::new(path[0], path[path.len() - 1]), record.play_path(path)),
            Word::Action(action) => return Ok(act(record, action)?),
            Word::Result(score) => return close(record, score),
            Word::Undone => {
                return match self.current_ply.replace(record.ply()) {
                    Some(_) => Err(Cause::Syntax(format!("`{UNDONE}` is given twice"))),
                    None => Ok(()),
                };
            }
        };
        let Err(RecordError::Illegal(why)) = played else { return Ok(played?) };
        let (number, ply) = (record.game().round(record.position()), record.ply() + 1);
        Err(Cause::IllegalMove { number, ply, mv, typed: excerpt(typed, 200), why })
    }
}

fn act<G: Game>(record: &mut Record<G>, action: Action) -> Result<(), RecordError> {
    match action {
        Action::Move(mv) => record.play(mv),
        Action::Resign(side) => record.resign(side),
        Action::Timeout(side) => record.lose_on_time(side),
        Action::Draw => record.agree_draw(),
    }
}

fn close<G: Game>(record: &mut Record<G>, score: Score) -> Result<(), Cause> {
    let Some(action) = score.implied_action() else { return Ok(()) };
    let sides = record.game().side_count();
    if sides != 2 {
        return Err(Cause::Syntax(format!("the result {} is for two sides, but this game has {sides}", score.text())));
    }
    if record.outcome().is_none() {
        act(record, action)?;
    }
    match record.outcome() {
        Some(outcome) if Score::of(Some(outcome)) != score => Err(Cause::WrongResult(outcome)),
        _ => Ok(()),
    }
}
