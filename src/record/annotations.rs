//! Reading and changing a record's tags, comments and paths.

use alloc::format;
use alloc::string::String;

use super::error::RecordError;
use super::history::Record;
use super::limit::Limit;
use super::notes::{POSITION_TAG, RULES_TAG, check_name};
use crate::board::Cell;
use crate::board::text::ParseError;
use crate::game::Game;

/// Tags, comments and paths.
impl<G: Game> Record<G> {
    /// Each tag's name and value, in order. `Rules` and `Position` are not among them: they are the
    /// [`game`](Self::game) and the [`start`](Self::start).
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> + Clone {
        self.notes.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of the first tag with this name. Upper and lower case are the same for ASCII letters.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.notes.tag_index(name).map(|index| self.notes.tags[index].1.as_str())
    }

    /// Changes the value of the first tag of this name, or adds the tag at the end. The value may be any text.
    ///
    /// A `Result` tag does not end the game. If the game ends with another result, the tag is written to agree.
    ///
    /// # Errors
    ///
    /// If the name is `Rules` or `Position`, is not one word, or mixes Latin letters with Greek or Cyrillic ones. A
    /// word may have letters of any script, digits and `_-.:`.
    ///
    /// It is also an error to exceed [`Limit::Tags`], [`Limit::TagName`] or [`Limit::TagValue`].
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
        self.notes.comments_at(ply).iter().map(String::as_str)
    }

    /// Adds a comment, which may be any text, to the current ply. It lasts as long as that ply does.
    ///
    /// # Errors
    ///
    /// If the record would exceed [`Limit::Comments`] or [`Limit::Comment`].
    pub fn add_comment(&mut self, comment: impl Into<String>) -> Result<(), RecordError> {
        Ok(self.notes.add_comment(self.ply(), comment.into())?)
    }

    /// Removes the comments of the current ply.
    pub fn clear_comments(&mut self) {
        self.notes.clear_comments(self.ply());
    }

    /// The path of the move that led to a ply, if the move was played with a path of three cells or more. The first
    /// move leads to ply 1.
    pub fn path_at(&self, ply: usize) -> Option<&[Cell]> {
        let paths = &self.notes.paths;
        paths.binary_search_by_key(&ply, |&(at, _)| at).ok().map(|index| &*paths[index].1)
    }
}
