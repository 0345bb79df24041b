//! What a record holds beside its actions: tags, comments and spelt paths, and the characters that spell them.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::action::Score;
use super::error::Limit;
use super::error::RecordError;
use crate::board::Cell;
use crate::board::text::{ParseError, ParseErrorKind, describe, plain};

pub(super) const RULES_TAG: &str = "Rules";
pub(super) const POSITION_TAG: &str = "Position";
/// The tags that stand for a missing `Position`, the likelier first. Both are [meant](means) with or without a colon.
pub(super) const START_TAGS: [&str; 2] = [POSITION_TAG, "FEN"];
pub(super) const RESULT_TAG: &str = "Result";
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    pub tags: Vec<(String, String)>,
    /// By ply, and no longer than it has had to be.
    comments: Vec<Vec<String>>,
    comment_count: usize,
    /// In the order of their plies.
    pub paths: Vec<(usize, Box<[Cell]>)>,
}

impl Notes {
    /// Forgets what comes after `ply`.
    #[inline]
    pub fn truncate(&mut self, ply: usize) {
        (ply + 1..self.comments.len()).for_each(|later| self.clear_comments(later));
        self.comments.truncate(ply + 1);
        self.paths.truncate(self.paths.partition_point(|&(at, _)| at <= ply));
    }

    /// Whether both are written alike in a record that closes with `score`.
    #[inline]
    pub fn is_saved_as(&self, other: &Self, score: Score) -> bool {
        self.written_tags(score).eq(other.written_tags(score))
            && (0..self.comments.len().max(other.comments.len()))
                .all(|ply| self.comments_at(ply) == other.comments_at(ply))
            && self.paths == other.paths
    }

    /// The tags as they are written above moves that close with `score`.
    #[inline]
    pub fn written_tags(&self, score: Score) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(move |(name, value)| {
            (name.as_str(), if contradicts(name, value, score) { score.text() } else { value.as_str() })
        })
    }

    /// Makes the tags say what they would be written to.
    #[inline]
    pub fn agree_with(&mut self, score: Score) {
        for (_, value) in self.tags.iter_mut().filter(|(name, value)| contradicts(name, value, score)) {
            *value = score.text().into();
        }
    }

    /// Makes the tags state no result.
    #[inline]
    pub fn unstate_result(&mut self) {
        for (_, value) in self.tags.iter_mut().filter(|(name, value)| score_in_tag(name, value).is_some()) {
            *value = Score::Unstated.text().into();
        }
    }

    /// The result that a `Result` tag states.
    #[inline]
    pub fn tagged_score(&self) -> Option<Score> {
        self.tags.iter().find_map(|(name, value)| score_in_tag(name, value))
    }

    #[inline]
    pub fn add_comment(&mut self, ply: usize, comment: String) -> Result<(), Limit> {
        Limit::Comment.check(comment.len())?;
        Limit::Comments.check(self.comment_count + 1)?;
        self.comments.resize_with(self.comments.len().max(ply + 1), Vec::new);
        self.comments[ply].push(comment);
        self.comment_count += 1;
        Ok(())
    }

    #[inline]
    pub fn comments_at(&self, ply: usize) -> &[String] {
        self.comments.get(ply).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn clear_comments(&mut self, ply: usize) {
        self.comment_count -= self.comments.get_mut(ply).map_or(0, |held| core::mem::take(held).len());
    }

    /// Adds a tag at the end, even if there is one of that name.
    #[inline]
    pub fn push_tag(&mut self, name: String, value: String) -> Result<(), Limit> {
        Limit::Tags.check(self.tags.len() + 1)?;
        self.tags.push((name, value));
        Ok(())
    }

    #[inline]
    pub fn tag_index(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(held, _)| held.eq_ignore_ascii_case(name))
    }
}

/// Whether two names mean the same tag. People put a colon after one, as in `[Position: "…"]`.
#[inline]
pub(super) fn means(name: &str, other: &str) -> bool {
    name.trim_end_matches(':').eq_ignore_ascii_case(other.trim_end_matches(':'))
}

#[inline]
fn score_in_tag(name: &str, value: &str) -> Option<Score> {
    if means(name, RESULT_TAG) { Score::parse(value) } else { None }
}

#[inline]
fn contradicts(name: &str, value: &str, score: Score) -> bool {
    score != Score::Unstated && score_in_tag(name, value).is_some_and(|tagged| tagged != score)
}

#[inline]
pub(super) fn is_space(typed: char) -> bool {
    // Ctrl-Z ends a file that DOS saved.
    plain(typed) == ' ' || typed == '\u{1a}'
}

/// Whether a tag's value may stand in this kind of quote.
#[inline]
pub(super) fn is_quote(typed: char) -> bool {
    is_double_quote(typed) || matches!(typed, '\'' | '‘' | '’' | '‚')
}

#[inline]
pub(super) fn is_double_quote(typed: char) -> bool {
    matches!(typed, '"' | '“' | '”' | '„' | '«' | '»')
}

/// Whether this is of a script whose letters can pass for Latin ones: Greek, Cyrillic, or full-width Latin.
#[inline]
pub(super) fn is_lookalike(typed: char) -> bool {
    matches!(typed, '\u{370}'..='\u{52f}' | '\u{ff00}'..='\u{ff5e}')
}

#[inline]
pub(super) fn is_name_char(typed: char) -> bool {
    match typed {
        '_' | '-' | '.' | ':' => true,
        _ if typed.is_ascii() => typed.is_ascii_alphanumeric(),
        _ => plain(typed) != ' ' && !typed.is_control() && !is_quote(typed),
    }
}

#[inline]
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
