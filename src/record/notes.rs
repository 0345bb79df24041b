//! What a record holds beside its actions: tags, comments and spelt paths.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::score::Score;
use super::text::is_quote;
use super::{Limit, Record, RecordError};
use crate::board::Cell;
use crate::game::Game;
use crate::text::{ParseError, ParseErrorKind, describe, plain};

pub(super) const RULES_TAG: &str = "Rules";
pub(super) const POSITION_TAG: &str = "Position";
pub(super) const RESULT_TAG: &str = "Result";

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    tags: Vec<(String, String)>,
    /// By ply, and none is empty. A map, since they are added and removed in any order.
    comments: BTreeMap<usize, Vec<String>>,
    comment_count: usize,
    /// In the order of their plies.
    pub paths: Vec<(usize, Box<[Cell]>)>,
}

impl Notes {
    /// Forgets what comes after `ply`.
    pub fn truncate(&mut self, ply: usize) {
        while let Some(last) = self.comments.last_entry().filter(|last| *last.key() > ply) {
            self.comment_count -= last.remove().len();
        }
        self.paths.truncate(self.paths.partition_point(|&(at, _)| at <= ply));
    }

    /// Whether both are written alike in a record that closes with `score`.
    pub fn is_saved_as(&self, other: &Self, score: Score) -> bool {
        self.written_tags(score).eq(other.written_tags(score))
            && (&self.comments, &self.paths) == (&other.comments, &other.paths)
    }

    /// The tags as they are written above moves that close with `score`.
    pub fn written_tags(&self, score: Score) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(move |(name, value)| {
            (name.as_str(), if contradicts(name, value, score) { score.text() } else { value.as_str() })
        })
    }

    /// Makes the tags say what they would be written to.
    pub fn agree_with(&mut self, score: Score) {
        for (_, value) in self.tags.iter_mut().filter(|(name, value)| contradicts(name, value, score)) {
            *value = score.text().into();
        }
    }

    /// Makes the tags state no result.
    pub fn unstate_result(&mut self) {
        for (_, value) in self.tags.iter_mut().filter(|(name, value)| score_in_tag(name, value).is_some()) {
            *value = Score::Unstated.text().into();
        }
    }

    /// The result that a `Result` tag states.
    pub fn tagged_score(&self) -> Option<Score> {
        self.tags.iter().find_map(|(name, value)| score_in_tag(name, value))
    }

    pub fn add_comment(&mut self, ply: usize, comment: String) -> Result<(), Limit> {
        Limit::Comment.check(comment.len())?;
        Limit::Comments.check(self.comment_count + 1)?;
        self.comments.entry(ply).or_insert_with(|| Vec::with_capacity(1)).push(comment);
        self.comment_count += 1;
        Ok(())
    }

    /// Adds a tag at the end, even if there is one of that name.
    pub fn push_tag(&mut self, name: String, value: String) -> Result<(), Limit> {
        Limit::Tags.check(self.tags.len() + 1)?;
        self.tags.push((name, value));
        Ok(())
    }

    fn tag_index(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(held, _)| held.eq_ignore_ascii_case(name))
    }
}

/// Whether two names mean the same tag. People put a colon after one, as in `[Position: "…"]`.
pub(super) fn means(name: &str, other: &str) -> bool {
    name.trim_end_matches(':').eq_ignore_ascii_case(other.trim_end_matches(':'))
}

fn score_in_tag(name: &str, value: &str) -> Option<Score> {
    if means(name, RESULT_TAG) { Score::parse(value) } else { None }
}

fn contradicts(name: &str, value: &str, score: Score) -> bool {
    score != Score::Unstated && score_in_tag(name, value).is_some_and(|tagged| tagged != score)
}

/// Whether this is of a script whose letters can pass for Latin ones: Greek, Cyrillic, or full-width Latin.
pub(super) fn is_lookalike(typed: char) -> bool {
    matches!(typed, '\u{370}'..='\u{52f}' | '\u{ff00}'..='\u{ff5e}')
}

pub(super) fn is_name_char(typed: char) -> bool {
    match typed {
        '_' | '-' | '.' | ':' => true,
        _ if typed.is_ascii() => typed.is_ascii_alphanumeric(),
        _ => plain(typed) != ' ' && !typed.is_control() && !is_quote(typed),
    }
}

pub(super) fn check_name(name: &str) -> Result<(), RecordError> {
    Limit::TagName.check(name.len())?;
    // `Position` with a Cyrillic `о` would pass for some other tag, and the game would start from the wrong place.
    let is_latin = name.contains(|typed: char| typed.is_ascii_alphabetic());
    let error = match name.char_indices().find(|&(_, typed)| !is_name_char(typed) || is_latin && is_lookalike(typed)) {
        Some((offset, typed)) => ParseError::new(offset, format!("unexpected {} in a tag's name", describe(typed)))
            .of_kind(ParseErrorKind::BadCharacter(typed)),
        None if name.is_empty() => ParseError::new(0, "a tag needs a name"),
        None => return Ok(()),
    };
    Err(error.into())
}

/// Tags, comments and paths.
impl<G: Game> Record<G> {
    /// Each tag's name and value, in order. `Rules` and `Position` are not among them: they are the
    /// [`game`](Self::game) and the [`start`](Self::start).
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + Clone {
        self.notes.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the first tag of this name, in any ASCII case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.notes.tag_index(name).map(|index| self.notes.tags[index].1.as_str())
    }

    /// Changes the value of the first tag of this name, or adds the tag at the end. The value may be any text.
    ///
    /// A `Result` tag does not end the game. If the game ends with another result, the tag is written to agree.
    ///
    /// # Errors
    ///
    /// If the name is `Rules` or `Position`, is not one word (of any script, with digits and `_-.:`), or mixes Latin
    /// letters with Greek or Cyrillic ones; and past [`Limit::Tags`], [`Limit::TagName`] or [`Limit::TagValue`].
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
        self.notes.comments.get(&ply).map_or(&[][..], Vec::as_slice).iter().map(String::as_str)
    }

    /// Adds a comment, which may be any text, to the current ply. It lasts as long as that ply does.
    ///
    /// # Errors
    ///
    /// Past [`Limit::Comments`] or [`Limit::Comment`].
    pub fn add_comment(&mut self, comment: impl Into<String>) -> Result<(), RecordError> {
        Ok(self.notes.add_comment(self.ply(), comment.into())?)
    }

    /// Removes the comments of the current ply.
    pub fn clear_comments(&mut self) {
        self.notes.comment_count -= self.notes.comments.remove(&self.ply()).map_or(0, |removed| removed.len());
    }

    /// The path of the move that led to a ply (so the first move's is at 1), if it was spelt with three cells or more.
    pub fn path_at(&self, ply: usize) -> Option<&[Cell]> {
        let paths = &self.notes.paths;
        paths.binary_search_by_key(&ply, |&(at, _)| at).ok().map(|index| &*paths[index].1)
    }
}
