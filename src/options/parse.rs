//! Reading `name[,key=value…]`.

use alloc::vec::Vec;

use super::error::{RulesError, RulesErrorKind, Suggestion, quoted};
use super::request::Request;
use super::sheet::{Preset, Sheet};
use super::value::Typed;
use super::words::GameName;
use crate::board::text::{Joined, Scanner, spelt};

impl Request {
    /// Reads the rules of one of the games in `sheets`, and builds them. An error says where in the text its cause is.
    pub fn parse<T>(
        text: &str,
        sheets: &[&'static Sheet],
        build: impl FnOnce(&Self) -> Result<T, RulesError>,
    ) -> Result<T, RulesError> {
        let (request, offsets) = read(text, sheets)?;
        build(&request).map_err(|error| offsets.locate(error))
    }
}

/// Where the parts of a text begin.
struct Offsets {
    name: usize,
    options: Vec<(&'static str, usize)>,
}

impl Offsets {
    fn locate(&self, error: RulesError) -> RulesError {
        let option = self.options.iter().find(|&&(key, _)| Some(key) == error.option());
        error.at(option.map_or(self.name, |&(_, offset)| offset))
    }
}

fn read(text: &str, sheets: &[&'static Sheet]) -> Result<(Request, Offsets), RulesError> {
    let mut scanner = Scanner::new(text)
        .map_err(|error| RulesError::new(RulesErrorKind::Syntax, None, format_args!("{error}")).at(error.offset()))?;
    let mut offsets = Offsets { name: scanner.offset(), options: Vec::new() };
    let name = spelt(scanner.take_while(|next| next != ','));
    let mut request = find_game(&name, sheets).map_err(|error| error.at(offsets.name))?;
    while scanner.eat(',') {
        let offset = scanner.offset();
        let option = spelt(scanner.take_while(|next| next != ','));
        if !option.is_empty() {
            let key = request.read(&option).map_err(|error| error.at(offset))?;
            offsets.options.push((key.row().key, offset));
        }
    }
    Ok((request, offsets))
}

fn find_game(name: &str, sheets: &[&'static Sheet]) -> Result<Request, RulesError> {
    let mut names = Vec::new();
    for &sheet in sheets {
        let usual = Preset { name: GameName::FORM.words[sheet.name as usize], title: sheet.name.title(), options: &[] };
        for preset in [&usual].into_iter().chain(sheet.presets) {
            if preset.name == name {
                return Ok(Request::from_preset(sheet, preset));
            }
            names.push(preset.name);
        }
    }
    let refuse = |message: core::fmt::Arguments<'_>| {
        Err(RulesError::new(RulesErrorKind::UnknownGame, None, message).offering(&names))
    };
    let (suggestion, names) = (Suggestion::new(name, names.iter().copied()), Joined(&names, ", "));
    match name {
        "" => refuse(format_args!("the rules name no game: the choices are {names}")),
        _ if name.contains('=') => Err(RulesError::new(
            RulesErrorKind::Syntax,
            None,
            format_args!("the rules begin with a game's name, and a comma goes before each option: `halma,players=4`"),
        )),
        _ if GameName::FORM.read(name).is_some() => {
            refuse(format_args!("`{name}` is another game: the choices here are {names}"))
        }
        _ => refuse(format_args!("unknown game {}{suggestion}: the choices are {names}", quoted(name))),
    }
}
