//! From tokens to records.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;
use core::mem;
use core::str::FromStr;

use super::header;
use super::lex::Lexer;
use super::token::{Kind, Score, Token, UNDONE, Word};
use crate::game::{Game, Move};
use crate::record::error::Location;
use crate::record::notes::RULES_TAG;
use crate::record::{Action, Cause, Limit, ReadError, Record, RecordError};

/// What is left of a bad record. It is skipped only when the next is asked for, so that an error comes quickly.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Nothing,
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

impl<B: Iterator<Item = u8>> Parser<B> {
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
            Some(at) => Err(self.title.take().unwrap_or_else(|| at.error(Cause::MissingRules))),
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
        if mem::replace(&mut self.leftover, Leftover::Nothing) != Leftover::Nothing {
            self.title = None;
            while self.next_if(|kind| !matches!(kind, Kind::Tag(_) | Kind::Preface(Ok(_)))).is_some() {}
        }
    }

    fn record<G: Game + FromStr<Err: Display + 'static>>(&mut self) -> Result<Option<Record<G>>, ReadError> {
        self.leftover = Leftover::Moves;
        if self.run.iter().all(|token| token.tag_name().is_none()) {
            self.preamble()?;
        }
        let title = self.title.take();
        let Some(at) = self.start_of_record() else { return title.map_or(Ok(None), Err) };
        if let Some(second) = self.tags()? {
            let first = mem::replace(&mut self.run, second);
            return header::begin(first, at).map(Some);
        }
        let mut record = header::begin(mem::take(&mut self.run), at)?;
        self.moves(&mut record)?;
        Ok(Some(record))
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
        let mut has_rules = self.run.iter().any(|token| token.is_tag(RULES_TAG));
        let mut tag_count = self.run.iter().filter_map(Token::tag_name).count();
        while let Some(token) = self.next_in_tags() {
            let (at, is_rules) = (token.at, token.is_tag(RULES_TAG));
            tag_count += usize::from(token.tag_name().is_some());
            self.run.push(token);
            if is_rules && mem::replace(&mut has_rules, true) {
                self.leftover = Leftover::Nothing;
                if let Some(start) = header::second_start(&self.run) {
                    return Ok(Some(self.run.split_off(start)));
                }
                let earlier_fault = self.run.drain(..self.run.len() - 1).find_map(Token::into_fault);
                let twice = format!("`{RULES_TAG}` is given twice; a blank line would part two records");
                return Err(earlier_fault.unwrap_or_else(|| at.syntax(twice)));
            }
            // `Rules` and `Position` are not counted.
            let sizes = Limit::Tags.check(tag_count.saturating_sub(2));
            if let Err(limit) = sizes.and(Limit::Comments.check(self.run.len() - tag_count)) {
                self.leftover = Leftover::TagsAndMoves;
                return Err(self.run.drain(..).find_map(Token::into_fault).unwrap_or_else(|| at.error(limit)));
            }
        }
        Ok(None)
    }

    fn moves<G: Game>(&mut self, record: &mut Record<G>) -> Result<(), ReadError> {
        let (mut current_ply, mut is_closed) = (None, false);
        while let Some(Token { at, kind, .. }) = self.next_if(|kind| matches!(kind, Kind::Word(_) | Kind::Comment(_))) {
            let done = match kind {
                Kind::Comment(comment) => record.add_comment(comment).map_err(Cause::from),
                Kind::Word(Err(error)) => return Err(error),
                _ if is_closed => return Err(at.syntax("the record goes on after its closing result")),
                Kind::Word(Ok(Word::Action(action))) => act(record, action),
                Kind::Word(Ok(Word::Path(path))) => {
                    let mv = Move::new(path[0], path[path.len() - 1]);
                    record.play_path(&path).map_err(|error| refusal(record, mv, error))
                }
                Kind::Word(Ok(Word::Result(score))) => {
                    is_closed = true;
                    close(record, score)
                }
                _ => match current_ply.replace(record.ply()) {
                    Some(_) => Err(Cause::Syntax(format!("`{UNDONE}` is given twice"))),
                    None => Ok(()),
                },
            };
            done.map_err(|cause| at.error(cause))?;
        }
        self.after_moves(record, is_closed)?;
        record.go_to(current_ply.unwrap_or(record.ply())).map_err(|error| self.lexer.at.error(error))
    }

    /// Settles whose the titles and comments after a record's moves are.
    fn after_moves<G: Game>(&mut self, record: &mut Record<G>, is_closed: bool) -> Result<(), ReadError> {
        if is_closed {
            self.skim_preamble();
        } else {
            // What looked like a title may be the rest of the moves, gone wrong.
            self.preamble()?;
            if !self.has_tags() {
                return self.title.take().map_or(Ok(()), Err);
            }
        }
        if self.peek().is_none() {
            for Token { at, kind, .. } in mem::take(&mut self.run) {
                if let Kind::Preface(comment) = kind {
                    record.add_comment(comment?).map_err(|error| at.error(error))?;
                }
            }
        }
        Ok(())
    }
}

fn act<G: Game>(record: &mut Record<G>, action: Action) -> Result<(), Cause> {
    match action {
        Action::Move(mv) => record.play(mv).map_err(|error| refusal(record, mv, error)),
        Action::Resign(side) => Ok(record.resign(side)?),
        Action::Timeout(side) => Ok(record.lose_on_time(side)?),
        Action::Draw => Ok(record.agree_draw()?),
    }
}

fn refusal<G: Game>(record: &Record<G>, mv: Move, error: RecordError) -> Cause {
    let RecordError::Illegal(why) = error else { return error.into() };
    Cause::IllegalMove { number: record.game().round(record.position()), ply: record.ply() + 1, mv, why }
}

fn close<G: Game>(record: &mut Record<G>, score: Score) -> Result<(), Cause> {
    let Some(action) = score.implied_action() else { return Ok(()) };
    let sides = record.game().side_count();
    if sides != 2 {
        return Err(Cause::Syntax(format!("the result {score} is for two sides, but this game has {sides}")));
    }
    if record.outcome().is_none() {
        act(record, action)?;
    }
    match record.outcome() {
        Some(outcome) if Score::of(Some(outcome)) != score => Err(Cause::WrongResult(outcome)),
        _ => Ok(()),
    }
}
