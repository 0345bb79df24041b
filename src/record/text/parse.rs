//! From tokens to records.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;
use core::mem;
use core::str::FromStr;

use super::decode::Source;
use super::draft::Drafts;
use super::header::{self, Header};
use super::lex::Lexer;
use super::token::{Above, Kind, Token, Word};
use crate::game::Game;
use crate::record::error::Location;
use crate::record::notes::RULES_TAG;
use crate::record::{Limit, ReadError, Record};

/// What is left of a bad record. It is skipped only when the next is asked for, so that an error comes quickly.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Nothing,
    /// The fault was above the tags, so the comments below it are the next record's.
    Titles,
    Moves,
    TagsAndMoves,
}

pub(super) struct Parser<B> {
    pub lexer: Lexer<B>,
    peeked: Option<Token>,
    /// The tags and comments that have been read of the next record.
    run: Vec<Token>,
    /// The first line of its title, as the error that it is if no tags follow.
    title: Option<ReadError>,
    leftover: Leftover,
}

impl<B: Source> Parser<B> {
    pub fn new(bytes: B) -> Self {
        Self { lexer: Lexer::new(bytes), peeked: None, run: Vec::new(), title: None, leftover: Leftover::Nothing }
    }

    pub fn next_record<G>(&mut self) -> Option<Result<Record<G>, ReadError>>
    where
        G: Game + FromStr<Err: Display + 'static>,
    {
        self.skip_leftover();
        let record = self.record().transpose()?;
        if record.is_ok() {
            self.leftover = Leftover::Nothing;
        }
        Some(record)
    }

    /// Checks that nothing follows the record just read.
    pub fn expect_end(&mut self) -> Result<(), ReadError> {
        self.preamble()?;
        match self.start_of_record() {
            Some(at) if self.has_tags() => Err(at.syntax("expected one record, but another begins here")),
            Some(at) => Err(self.title.take().unwrap_or_else(|| {
                at.syntax("the record goes on after its closing result; another game needs its own [Rules \"…\"] tag")
            })),
            None => self.title.take().map_or(Ok(()), Err),
        }
    }

    fn peek(&mut self) -> Option<&Token> {
        if self.peeked.is_none() {
            self.peeked = self.lexer.next();
        }
        self.peeked.as_ref()
    }

    fn next_if(&mut self, accept: impl FnOnce(&Kind) -> bool) -> Option<Token> {
        self.peek()?;
        self.peeked.take_if(|token| accept(&token.kind))
    }

    fn start_of_record(&mut self) -> Option<Location> {
        self.run.first().map(|token| token.at).or_else(|| self.peek().map(|token| token.at))
    }

    fn has_tags(&mut self) -> bool {
        self.run.iter().any(|token| token.tag_name().is_some()) || self.peek().and_then(Token::tag_name).is_some()
    }

    fn skip_leftover(&mut self) {
        if self.leftover == Leftover::TagsAndMoves {
            while self.next_if(|kind| matches!(kind, Kind::Tag(_) | Kind::Comment(_))).is_some() {}
        }
        let leftover = mem::replace(&mut self.leftover, Leftover::Nothing);
        if leftover != Leftover::Nothing {
            (self.title, self.lexer.skips_words) = (None, true);
            let mut after_title = leftover == Leftover::Titles;
            while let Some(token) = self.next_if(|kind| !matches!(kind, Kind::Tag(_) | Kind::Preface(Ok(_)))) {
                after_title |= matches!(token.kind, Kind::Title(_));
            }
            self.lexer.skips_words = false;
            if !after_title {
                self.closing_comments();
            }
        }
    }

    fn record<G: Game + FromStr<Err: Display + 'static>>(&mut self) -> Result<Option<Record<G>>, ReadError> {
        let Some((header, has_moves)) = self.header()? else { return Ok(None) };
        let mut drafts = Drafts::begin(header)?;
        let is_closed = has_moves && self.moves(&mut drafts)?;
        if is_closed {
            for Token { at, kind, .. } in self.closing_comments() {
                if let Kind::Preface(comment) = kind {
                    drafts.comment(at, &comment?)?;
                }
            }
        } else if has_moves {
            // What looked like a title may be the rest of the moves, gone wrong.
            self.preamble()?;
            if !self.has_tags()
                && let Some(title) = self.title.take()
            {
                return Err(title);
            }
        }
        Ok(drafts.finish(is_closed))
    }

    /// Reads up to a record's moves, and says whether any can follow. None can if the next record's tags do.
    fn header(&mut self) -> Result<Option<(Header, bool)>, ReadError> {
        self.leftover = Leftover::Titles;
        if self.run.iter().all(|token| token.tag_name().is_none()) {
            self.preamble()?;
        }
        self.leftover = Leftover::Moves;
        let title = self.title.take();
        let Some(at) = self.start_of_record() else { return title.map_or(Ok(None), Err) };
        let second = self.tags()?;
        let has_moves = second.is_none();
        Ok(Some((Header::new(mem::replace(&mut self.run, second.unwrap_or_default()), at), has_moves)))
    }

    /// Reads the titles and comments above a record's tags. It stops at a faulty one, which is left unread.
    fn skim_preamble(&mut self) {
        while Limit::Comments.check(self.run.len()).is_ok()
            && let Some(token) = self.next_if(|kind| matches!(kind, Kind::Title(_) | Kind::Preface(Ok(_))))
        {
            match token.kind {
                Kind::Title(error) => self.title = self.title.take().or(Some(error)),
                _ => self.run.push(token),
            }
        }
    }

    fn preamble(&mut self) -> Result<(), ReadError> {
        self.skim_preamble();
        match self.next_if(|kind| matches!(kind, Kind::Preface(_))) {
            Some(Token { kind: Kind::Preface(comment), at, .. }) => {
                self.run.clear();
                Err(comment.err().unwrap_or_else(|| at.error(Limit::Comments)))
            }
            _ => Ok(()),
        }
    }

    /// Takes a tag or a comment. Stray text against a tag goes with them, lest the tags below pass for a whole record.
    fn next_in_tags(&mut self) -> Option<Token> {
        let after_gap = self.peek()?.after_gap;
        if after_gap && self.run.last().is_some_and(|last| matches!(last.kind, Kind::Word(_))) {
            return None;
        }
        let is_against_tags = !after_gap && !self.run.is_empty();
        self.next_if(|kind| match kind {
            Kind::Tag(_) | Kind::Comment(_) => true,
            Kind::Word(Err(_)) => is_against_tags,
            _ => false,
        })
    }

    /// Reads tags and comments into `run`. If they turn out to be of two records, takes out and gives the second's.
    fn tags(&mut self) -> Result<Option<Vec<Token>>, ReadError> {
        let mut tags: Vec<usize> = (0..self.run.len()).filter(|&i| self.run[i].tag_name().is_some()).collect();
        let mut has_rules = self.run.iter().any(|token| token.is_tag(RULES_TAG));
        while let Some(token) = self.next_in_tags() {
            let (at, is_rules, is_tag) = (token.at, token.is_tag(RULES_TAG), token.tag_name().is_some());
            tags.extend(is_tag.then_some(self.run.len()));
            self.run.push(token);
            if is_tag && let Some(start) = header::second_start(&self.run, &tags) {
                self.leftover = Leftover::Nothing;
                return Ok(Some(self.run.split_off(start)));
            }
            if is_rules && mem::replace(&mut has_rules, true) {
                self.leftover = Leftover::Nothing;
                let earlier_fault = self.run.drain(..self.run.len() - 1).find_map(Token::into_fault);
                let twice = format!("`{RULES_TAG}` is given twice; a blank line would part two records");
                return Err(earlier_fault.unwrap_or_else(|| at.syntax(twice)));
            }
            // `Rules` and `Position` are not counted.
            let sizes = Limit::Tags.check(tags.len().saturating_sub(2));
            if let Err(limit) = sizes.and(Limit::Comments.check(self.run.len() - tags.len())) {
                self.leftover = Leftover::TagsAndMoves;
                return Err(self.run.drain(..).find_map(Token::into_fault).unwrap_or_else(|| at.error(limit)));
            }
        }
        Ok(None)
    }

    /// Reads the moves, and says whether a result closed them.
    fn moves<G: Game>(&mut self, drafts: &mut Drafts<G>) -> Result<bool, ReadError> {
        let mut is_closed = false;
        // Moves below a result and a blank line are another game, which lacks its tags.
        while !(is_closed && self.peek().is_some_and(|token| token.after_gap))
            && let Some(Token { at, kind, .. }) = self.next_if(|kind| matches!(kind, Kind::Word(_) | Kind::Comment(_)))
        {
            match kind {
                Kind::Comment(comment) => drafts.comment(at, &comment)?,
                Kind::Word(Err(error)) => return Err(error),
                Kind::Word(Ok(word)) if !is_closed => {
                    is_closed = matches!(word, Word::Result(_));
                    drafts.word(at, &word, self.lexer.last_word())?;
                }
                _ => return Err(at.syntax("the record goes on after its closing result")),
            }
        }
        Ok(is_closed)
    }

    /// Takes the comments below a closing result, except those that belong to the next record: the ones that touch its
    /// title or tags, and all from a title or a break on.
    fn closing_comments(&mut self) -> Vec<Token> {
        let mut own = 0;
        while Limit::Comments.check(self.run.len()).is_ok()
            && let Some(above) = self.peek().map(|token| token.above)
        {
            if above != Above::Nothing {
                own = self.run.len();
            }
            let Some(comment) = self.next_if(|kind| above != Above::Break && matches!(kind, Kind::Preface(Ok(_))))
            else {
                break;
            };
            self.run.push(comment);
        }
        self.skim_preamble();
        if self.peek().is_none() {
            own = self.run.len();
        }
        self.run.drain(..own).collect()
    }
}
