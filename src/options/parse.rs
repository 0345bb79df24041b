//! Reading `name[,key=value…]`.

use alloc::vec::Vec;

use super::error::{Quoted, RulesError, Suggestion};
use super::values::Value;
use super::{Choices, GameName, Key, Request};
use crate::board::Cell;
use crate::options::Sheet;
use crate::text::{Joined, Scanner, spelt};

impl Request {
    /// Reads the rules of one of the games in `sheets`, and builds them. An error says where in the text its cause is.
    pub fn parse<T>(
        text: &str,
        sheets: &[&'static Sheet],
        build: fn(&Self) -> Result<T, RulesError>,
    ) -> Result<T, RulesError> {
        let mut scanner = Scanner::new(text).map_err(|error| RulesError::new(&error).at(Some(error.offset())))?;
        let start = scanner.offset();
        let name = spelt(scanner.take_while(|next| next != ','));
        let mut request = find_game(&name, sheets).map_err(|error| error.at(Some(start)))?;
        let mut offsets = Vec::new();
        while scanner.eat(',') {
            let offset = scanner.offset();
            let option = spelt(scanner.take_while(|next| next != ','));
            if !option.is_empty() {
                offsets.push((read_option(&option, &mut request).map_err(|error| error.at(Some(offset)))?, offset));
            }
        }
        build(&request).map_err(|error| {
            let offset = offsets.iter().find(|&&(key, _)| Some(key) == error.key()).map(|&(_, offset)| offset);
            error.at(offset.or(Some(start)))
        })
    }
}

fn find_game(name: &str, sheets: &[&'static Sheet]) -> Result<Request, RulesError> {
    let known = sheets.iter().flat_map(|&sheet| {
        let game = (GameName::WORDS[sheet.name as usize], sheet, Choices::default as fn() -> Choices);
        [game].into_iter().chain(sheet.presets.iter().map(move |preset| (preset.name, sheet, preset.choices)))
    });
    if let Some((_, sheet, choices)) = known.clone().find(|&(known, ..)| known == name) {
        return Ok(Request::new(sheet, choices()));
    }
    let names = known.map(|(name, ..)| name);
    let (suggestion, names) = (Suggestion::new(name, names.clone()), Joined(names, ", "));
    Err(match name {
        "" => RulesError::new(format_args!("the rules name no game: the choices are {names}")),
        _ if name.contains('=') => RulesError::new(
            "the rules begin with a game's name, and a comma goes before each option: `halma,players=4`",
        ),
        _ if GameName::read(name).is_some() => {
            RulesError::new(format_args!("`{name}` is another game: the choices here are {names}"))
        }
        _ => RulesError::new(format_args!("unknown game {}{suggestion}: the choices are {names}", Quoted(name))),
    })
}

fn read_option(option: &str, request: &mut Request) -> Result<Key, RulesError> {
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    let Some(&key) = Key::ALL.iter().find(|key| key.name() == name) else {
        if request.given.has(Key::Home) && option.parse::<Cell>().is_ok() {
            return Err(RulesError::about(Key::Home, "the cells of `home` are joined with `+`, as in `home=a1+b1`"));
        }
        let suggestion = Suggestion::new(name, Key::ALL.iter().map(|key| key.name()));
        let (game, keys) = (request.sheet.name, request.sheet.keys());
        return Err(RulesError::new(format_args!("unknown option {}{suggestion}: {game} has {keys}", Quoted(name))));
    };
    if request.given.has(key) {
        return Err(RulesError::about(key, format_args!("the option `{key}` is given twice")));
    }
    request.given.read(key, value).map(|()| key)
}
