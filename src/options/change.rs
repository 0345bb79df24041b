//! Getting and changing one option of valid rules, as a form does.

use alloc::string::String;
use alloc::vec::Vec;

use super::error::{RulesError, RulesErrorKind};
use super::request::{Choices, HOMES, Request};
use super::resolve::misfit;
use super::row::Frame;
use super::seating::Seating;
use super::sheet::Sheet;
use super::table::{Key, Options};
use super::value::{Camp, Value};
use super::words::BoardShape;
use crate::board::text::{Scanner, spelt};

/// Valid options, with the sheet of their game's usual board.
#[derive(Clone, Copy)]
pub(crate) struct Chosen<'a> {
    pub game: &'static Sheet,
    pub options: &'a Options,
    /// What the person chose, but had to give way to a later choice. It comes back once it fits again.
    pub set_aside: &'a Choices,
}

impl Chosen<'_> {
    #[inline]
    pub(super) fn frame(&self) -> Frame {
        let Options { players, armies, teams, size, board, limit, .. } = *self.options;
        let sheet = self.game.diamond.filter(|_| board == Some(BoardShape::Diamond)).unwrap_or(self.game);
        Frame { sheet, players, armies_each: armies, teams, size, has_limit: limit.is_some() }
    }

    /// The option of this game that has a key, as people type it.
    #[inline]
    pub fn key(&self, name: &str) -> Result<Key, RulesError> {
        let key = Request::new(self.game).find_key(&typed(name)?)?;
        if key.is_in_game(self.game) { Ok(key) } else { Err(misfit(key, self.frame().sheet)) }
    }

    #[inline]
    fn written(&self, key: Key) -> Option<&Value> {
        self.options.written.iter().find(|choice| choice.0 == key).map(|choice| &choice.1)
    }

    /// Of the ways to give the home, those that the usual game does not use are `none`.
    #[inline]
    fn usual(&self, key: Key) -> Value {
        let frame = self.frame();
        if key == Key::Men && frame.sheet.usual_camp.is_some() { Value::NONE } else { (key.row().default)(&frame) }
    }

    /// The usual value, or a smaller home if the usual one does not fit.
    #[inline]
    pub(super) fn default(&self, key: Key) -> Value {
        let fitted = || {
            let mut request = Request::from_options(self.game, self.options);
            request.base.0.retain(|choice| !HOMES.contains(&choice.0));
            let error = Seating::lay_out(&request).err()?;
            (error.option() == Some(key.row().key)).then(|| smaller_home(&request, key))?
        };
        HOMES.contains(&key).then(fitted).flatten().unwrap_or_else(|| self.usual(key))
    }

    /// The options that differ from their defaults. A home that was only made to fit is not among them.
    #[inline]
    fn wishes(&self) -> Choices {
        Choices(self.options.written.iter().filter(|(key, value)| *value != self.default(*key)).cloned().collect())
    }

    /// What a form shows. Unlike in `Options`, a way to give the home or the teams is `none` while another is in use.
    #[inline]
    pub fn value(&self, key: Key) -> Value {
        match self.written(key) {
            Some(value) => value.clone(),
            None if HOMES.contains(&key) && HOMES.iter().any(|&way| self.written(way).is_some()) => Value::NONE,
            None => self.usual(key),
        }
    }

    /// Reads a value as people type it. Empty text is the default.
    #[inline]
    pub fn read(&self, key: Key, text: &str) -> Result<Value, RulesError> {
        match &*typed(text)? {
            "" => Ok(self.default(key)),
            "none" if HOMES.contains(&key) => Ok(Value::NONE),
            text => key.read(text),
        }
    }

    /// The options with one of them changed, and what is then set aside because it stands in the way.
    #[inline]
    pub fn with(&self, key: Key, value: &Value) -> Result<(Options, Choices), RulesError> {
        if *value == self.value(key) {
            return Ok((self.options.clone(), self.set_aside.clone()));
        }
        let mut request = Request::new(self.game);
        request.base = self.wishes();
        request.base.remove(key);
        let mut set_aside = self.set_aside.clone();
        request.base.0.iter().for_each(|(other, wish)| set_aside.set(*other, wish.clone()));
        set_aside.0.retain(|choice| choice.0 != key && !key.is_rival_of(choice.0));
        if !(HOMES.contains(&key) && *value == Value::NONE) {
            request.give(key, value.clone());
        }
        let mut options = make_room(request)?;
        // In the table's order, since an option may need one above it.
        set_aside.0.retain(|(other, wish)| {
            // What is given cannot give way.
            let mut request = Request::new(self.game);
            request.given = Chosen { options: &options, ..*self }.wishes();
            request.given.set(*other, wish.clone());
            if let Ok(restored) = make_room(request) {
                options = restored;
            }
            Chosen { options: &options, ..*self }.wishes().get(*other) != Some(wish)
        });
        Ok((options, set_aside))
    }

    /// The options, other than `key`, that differ in `after`. One that only follows its default does not count.
    #[inline]
    pub fn changes(&self, key: Key, after: &Options) -> Vec<&'static str> {
        let after = Chosen { options: after, ..*self };
        let is_written = |other| self.written(other).is_some() || after.written(other).is_some();
        let changed = Key::ALL
            .iter()
            .filter(|&&other| other != key && is_written(other) && self.value(other) != after.value(other));
        changed.map(|other| other.row().key).collect()
    }
}

/// Checks a request. Options of its base that are in the way get their defaults, and the usual home shrinks to fit.
#[inline]
fn make_room(mut request: Request) -> Result<Options, RulesError> {
    loop {
        let error = match Seating::lay_out(&request) {
            Ok(seating) => return Ok(seating.options),
            Err(error) => error,
        };
        let [at_fault, other] = [error.option(), error.other_option()].map(|name| name.and_then(Key::named));
        let mut in_the_way = at_fault.into_iter().chain(other.filter(|_| error.kind() == RulesErrorKind::Clash));
        if let Some(obstacle) = in_the_way.find(|&key| request.base.has(key)) {
            request.base.remove(obstacle);
        } else if let Some(way) = at_fault.filter(|&way| HOMES.contains(&way) && !request.given.has(way))
            && let Some(home) = smaller_home(&request, way)
        {
            request.give(way, home);
        } else {
            return Err(error);
        }
    }
}

/// The largest home that fits where the usual one does not: a square camp, or a triangle of men.
#[inline]
fn smaller_home(request: &Request, way: Key) -> Option<Value> {
    let home = |rows: u8| match way {
        Key::Camp => Value::Camp(Camp { files: rows, ranks: rows }),
        _ => Value::Number((rows * (rows + 1) / 2).into()),
    };
    (1..=4).rev().map(home).find(|home| {
        let mut request = request.clone();
        request.give(way, home.clone());
        // Holes that are in the way are cleared afterwards.
        request.base.remove(Key::Holes);
        Seating::lay_out(&request).is_ok()
    })
}

/// Spells a key or a value our way, unless a rules text could not hold it.
#[inline]
fn typed(text: &str) -> Result<String, RulesError> {
    Scanner::new(text).map_err(|error| RulesError::new(RulesErrorKind::Syntax, None, format_args!("{error}")))?;
    Ok(spelt(text))
}
