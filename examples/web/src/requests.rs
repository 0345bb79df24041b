//! What the page can ask. The page holds the game as the text of a record, and sends it with each request.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;

use jumprace::bot::{Bot, Level};
use jumprace::diagram::{Part, Theme};
use jumprace::{Cell, CellSet, Diagram, Game, Move, MoveError, Player, Settings, Side, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

type Record = jumprace::Record<Variant>;
type Reply = Result<Value, Box<dyn Error>>;

/// The tag in which a saved game says which seats the computer plays.
const SEATS_TAG: &str = "JumpraceSeats";
/// How many of the latest plies the page lists.
const LISTED_PLIES: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Levels,
    /// The rules that the form began with, and each key and value that was set since.
    Form(String, Vec<(String, String)>),
    Open,
    Save {
        record: String,
        seats: String,
    },
    Hops(String, Vec<Cell>),
    Act(String, Action),
    Show(String, Look),
    Think {
        record: String,
        level: String,
        seed: u64,
    },
    Hint(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    /// A move, or its path.
    Play(String),
    Resign(Side),
    Draw,
    /// Goes back until one of these players is to move.
    Undo(Vec<Player>),
    Redo(Vec<Player>),
    DropUndone,
}

#[derive(Deserialize)]
struct Look {
    dark: bool,
    /// The player who sits at the bottom.
    viewer: Option<Player>,
    /// A move to draw in place of the last one.
    hint: Option<Move>,
}

pub fn answer(request: &[u8], file: &[u8]) -> Reply {
    match serde_json::from_slice(request)? {
        Request::Levels => Ok(json!(Vec::from_iter(Level::ALL.iter().map(Level::to_string)))),
        Request::Form(rules, changes) => form(rules.parse()?, &changes),
        Request::Open => open(Record::from_bytes(file)?),
        Request::Save { record, seats } => save(record.parse()?, seats),
        Request::Hops(record, path) => hops(&record.parse()?, &path),
        Request::Act(record, action) => act(record.parse()?, action),
        Request::Show(record, look) => show(&record.parse()?, &look),
        Request::Think { record, level, seed } => think(&record.parse()?, level.parse()?, seed),
        Request::Hint(record) => hint(&record.parse()?),
    }
}

fn form(mut settings: Settings, changes: &[(String, String)]) -> Reply {
    let mut also_changed = Vec::new();
    for (key, value) in changes {
        also_changed = settings.set(key, value)?;
    }
    let record = Record::new(settings.rules().clone());
    Ok(json!({ "settings": settings, "also_changed": also_changed, "record": record.to_string() }))
}

fn open(mut record: Record) -> Reply {
    let seats = record.remove_tag(SEATS_TAG).unwrap_or_default();
    Ok(json!({ "record": record.to_string(), "seats": seats }))
}

fn save(mut record: Record, seats: String) -> Reply {
    if !seats.is_empty() {
        record.set_tag(SEATS_TAG, seats)?;
    }
    Ok(json!(record.to_string()))
}

/// Where a man can go on from the end of a path, or why it cannot move at all.
fn hops(record: &Record, path: &[Cell]) -> Reply {
    let (game, position) = (record.game(), record.position());
    let next = game.next_hops(position, path)?;
    if let [man] = *path
        && game.destinations(position, man).is_empty()
    {
        // The refusal of a step to an empty cell names the rule that holds the man.
        let steps = game.board().neighbors(man).into_iter().map(|to| game.check_move(position, Move::new(man, to)));
        let rule = steps.filter_map(Result::err).find(|error| !matches!(error, MoveError::CellTaken(_)));
        let reason = rule.map_or("other men are in the way".into(), |rule| rule.to_string());
        return Err(format!("the man on {man} cannot move: {reason}").into());
    }
    Ok(json!({ "cells": next.cells(), "can_stop": next.stop().is_some() }))
}

fn act(mut record: Record, action: Action) -> Reply {
    let is_turn_of = |record: &Record, players: &[Player]| {
        players.is_empty() || players.contains(&record.game().turn(record.position()).player())
    };
    match action {
        Action::Play(text) => record.play_text(&text)?,
        Action::Resign(side) => record.resign(side)?,
        Action::Draw => record.agree_draw()?,
        Action::Undo(players) => while record.undo().is_some() && !is_turn_of(&record, &players) {},
        Action::Redo(players) => while record.redo().is_some() && !is_turn_of(&record, &players) {},
        Action::DropUndone => record.drop_undone(),
    }
    Ok(json!(record.to_string()))
}

fn show(record: &Record, look: &Look) -> Reply {
    let (game, position) = (record.game(), record.position());
    let theme = if look.dark { Theme::DARK } else { Theme::LIGHT };
    let path = match look.hint {
        Some(mv) => game.path(position, mv)?,
        None => record.last_move().map(|(_, path)| path).unwrap_or_default(),
    };
    let mut diagram = Diagram::new(game, position).theme(theme).path(&path);
    if let Some(army) = game.armies().find(|&army| game.turn_of(army).map(|turn| turn.player()) == look.viewer) {
        diagram = diagram.seat(army);
    }
    let colors = Vec::from_iter(game.armies().map(|army| theme.color(Part::Men(army)).to_string()));
    let tags = record.tags().map(|(name, value)| format!("{name}: {value}"));
    let notes = Vec::from_iter(tags.chain(record.comments_at(record.ply()).map(String::from)));
    Ok(json!({
        "view": record.view(), "svg": diagram.svg(), "path": *path, "colors": colors, "notes": notes,
        "latest_plies": Vec::from_iter(record.plies().rev().take(LISTED_PLIES)), "jumpers": jumpers(record),
    }))
}

/// In Salta, the men that can make the jump that is due.
fn jumpers(record: &Record) -> CellSet {
    let game = record.game();
    let ends = record.legal_moves().into_iter().filter_map(|mv| mv.from().zip(mv.to()));
    let jumps = ends.filter(|&(from, to)| game.is_jump_due(record.position()) && game.board().distance(from, to) > 1);
    jumps.map(|(from, _)| from).collect()
}

fn think(record: &Record, level: Level, seed: u64) -> Reply {
    thread_local! {
        /// A bot remembers its plans, so each is kept for as long as the rules and the seed stay the same.
        static BOTS: RefCell<HashMap<(Variant, u64, Level), Bot>> = RefCell::default();
    }
    let game = record.game();
    BOTS.with_borrow_mut(|bots| {
        bots.retain(|(its_game, its_seed, _), _| (its_game, *its_seed) == (game, seed));
        let bot = bots.entry((game.clone(), seed, level)).or_insert_with(|| Bot::new(game, level, seed));
        Ok(json!({ "move": bot.choose(record), "no_end": bot.sees_no_end(record) }))
    })
}

fn hint(record: &Record) -> Reply {
    let hints = Bot::new(record.game(), Level::Hard, 0).hints(record, 1);
    Ok(json!(hints.first().ok_or("the game is over")?.mv()))
}
