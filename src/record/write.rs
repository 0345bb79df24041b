//! The canonical text of a record.

use alloc::string::{String, ToString};
use core::fmt::{self, Display, Write};

use super::action::{Score, UNDONE};
use super::history::Record;
use super::notes::{BYTE_ORDER_MARK, POSITION_TAG, RULES_TAG, START_TAGS, is_double_quote, is_space, means};
use crate::board::text::Joined;
use crate::game::Game;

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
        let stands_in = |(name, _)| START_TAGS.iter().any(|tag| means(name, tag));
        if *self.start() != game.start() || self.tags().any(stands_in) {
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

/// Displays a tag's value, in its quotes.
struct Quoted<'a>(&'a str);

impl Display for Quoted<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        // A curly quote and then a bracket would close the tag.
        let mut after_quote = false;
        for next in self.0.chars() {
            write_char(f, next, next == '"' || next == ']' && after_quote)?;
            after_quote = is_double_quote(next) || after_quote && is_space(next);
        }
        f.write_char('"')
    }
}

/// Displays a comment, in its braces.
struct Braced<'a>(&'a str);

impl Display for Braced<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('{')?;
        // A line that starts with a tag would begin the next record.
        let mut starts_line = false;
        for next in self.0.chars() {
            match next {
                '\n' => f.write_char(next)?,
                _ => write_char(f, next, matches!(next, '{' | '}') || next == '[' && starts_line)?,
            }
            starts_line = next == '\n' || starts_line && is_space(next);
        }
        f.write_char('}')
    }
}

#[inline]
fn write_char(f: &mut fmt::Formatter<'_>, next: char, is_special: bool) -> fmt::Result {
    if is_special || next == '\\' {
        write!(f, "\\{next}")
    } else if next.is_control() && next != '\t' || next == BYTE_ORDER_MARK {
        write!(f, "{}", next.escape_unicode())
    } else {
        f.write_char(next)
    }
}
