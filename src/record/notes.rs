//! What a record holds beside its actions: tags, comments and spelt paths.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::text::is_quote;
use super::{Limit, Record, RecordError};
use crate::board::Cell;
use crate::game::Game;
use crate::text::{ParseError, describe, plain};

pub(super) const RULES_TAG: &str = "Rules";
pub(super) const POSITION_TAG: &str = "Position";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Notes {
    tags: Vec<(String, String)>,
    comments: ByPly<String>,
    pub paths: ByPly<Box<[Cell]>>,
}

/// Values with their plies, in the order of those.
type ByPly<T> = Vec<(usize, T)>;

fn range_at<T>(values: &ByPly<T>, ply: usize) -> Range<usize> {
    values.partition_point(|&(at, _)| at < ply)..values.partition_point(|&(at, _)| at <= ply)
}

impl Notes {
    /// Forgets what comes after `ply`.
    pub fn truncate(&mut self, ply: usize) {
        self.comments.truncate(range_at(&self.comments, ply).end);
        self.paths.truncate(range_at(&self.paths, ply).end);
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
    let is_lookalike = |typed| is_latin && matches!(typed, '\u{370}'..='\u{52f}' | '\u{ff00}'..='\u{ff5e}');
    let error = match name.char_indices().find(|&(_, typed)| !is_name_char(typed) || is_lookalike(typed)) {
        Some((offset, typed)) => ParseError::new(offset, format!("unexpected {} in a tag's name", describe(typed))),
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
        self.notes.comments[range_at(&self.notes.comments, ply)].iter().map(|(_, comment)| comment.as_str())
    }

    /// Adds a comment, which may be any text, to the current ply. It lasts as long as that ply does.
    ///
    /// # Errors
    ///
    /// Past [`Limit::Comments`] or [`Limit::Comment`].
    pub fn add_comment(&mut self, comment: impl Into<String>) -> Result<(), RecordError> {
        let (ply, comment, comments) = (self.ply(), comment.into(), &mut self.notes.comments);
        Limit::Comment.check(comment.len())?;
        Limit::Comments.check(comments.len() + 1)?;
        comments.insert(range_at(comments, ply).end, (ply, comment));
        Ok(())
    }

    /// Removes the comments of the current ply.
    pub fn clear_comments(&mut self) {
        self.notes.comments.drain(range_at(&self.notes.comments, self.ply()));
    }

    /// The path of the move that led to a ply (so the first move's is at 1), if it was spelt with three cells or more.
    pub fn path_at(&self, ply: usize) -> Option<&[Cell]> {
        self.notes.paths[range_at(&self.notes.paths, ply)].first().map(|(_, path)| &**path)
    }
}
