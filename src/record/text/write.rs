//! The canonical text of a record.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Write};

use super::escape::{Braced, Quoted};
use super::token::UNDONE;
use crate::board::text::Joined;
use crate::game::Game;
use crate::record::Record;
use crate::record::action::Score;
use crate::record::notes::{POSITION_TAG, RULES_TAG, START_TAGS, means};

/// The moves are wrapped at so many characters, where a long comment or path allows.
const WIDTH: usize = 80;

/// Writes the record in its standard form, which reads back as an equal record. The text ends with a result and a line
/// feed, so you can write records one after another.
impl<G: Game + Display> Display for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game();
        let mut write_tag = |name: &str, value: &str| writeln!(f, "[{name} {}]", Quoted(value));
        write_tag(RULES_TAG, &game.to_string())?;
        // A tag named `Position:` or `FEN` would be read as the start, unless the true one is there.
        let is_decoy =
            |(name, value)| START_TAGS.iter().any(|tag| means(name, tag)) && game.parse_position(value).is_ok();
        if *self.start() != game.start() || self.tags().any(is_decoy) {
            write_tag(POSITION_TAG, &game.setup(self.start()).to_string())?;
        }
        self.notes.written_tags(Score::of(self.ending)).try_for_each(|(name, value)| write_tag(name, value))?;
        writeln!(f)?;
        self.write_moves(&mut Paragraph { f, column: 0, word: String::new() })?;
        writeln!(f)
    }
}

impl<G: Game> Record<G> {
    fn write_moves(&self, out: &mut Paragraph<'_, '_>) -> fmt::Result {
        let game = self.game();
        let opener = game.turn(&game.start());
        let mut numbered_round = None;
        for (ply, position) in self.line.positions(game).enumerate() {
            self.comments_at(ply).try_for_each(|comment| out.push(Braced(comment)))?;
            let Some(action) = self.line.actions().get(ply) else { break };
            if ply == self.ply() {
                out.push(UNDONE)?;
            }
            let round = game.round(&position);
            if action.as_move().is_some() && numbered_round != Some(round) {
                let starts_midway = numbered_round.is_none() && game.turn(&position) != opener;
                write!(out.word, "{round}{} ", if starts_midway { "..." } else { "." })?;
                numbered_round = Some(round);
            }
            match self.path_at(ply + 1) {
                Some(path) => out.push(Joined(path, "-"))?,
                None => out.push(action)?,
            }
        }
        out.push(Score::of(self.ending).text())
    }
}

#[cfg(feature = "serde")]
impl<G: Game + Display> serde::Serialize for Record<G> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Writes words with a space or a line break between them.
struct Paragraph<'a, 'b> {
    f: &'a mut fmt::Formatter<'b>,
    column: usize,
    /// The start of the next word, which keeps a number on the line of its move.
    word: String,
}

impl Paragraph<'_, '_> {
    fn push(&mut self, word: impl Display) -> fmt::Result {
        write!(self.word, "{word}")?;
        let mut widths = self.word.split('\n').map(|line| line.chars().count());
        let first_width = widths.next().unwrap_or(0);
        if self.column > 0 {
            let fits = self.column + 1 + first_width <= WIDTH;
            self.f.write_char(if fits { ' ' } else { '\n' })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column = widths.next_back().unwrap_or(self.column + first_width);
        self.f.write_str(&self.word)?;
        self.word.clear();
        Ok(())
    }
}
