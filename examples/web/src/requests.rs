//! What the page can ask. The page holds the game as the text of a record, and sends it with each request.

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;

use jumprace::bot::{Bot, Level};
use jumprace::diagram::{Part, Theme};
use jumprace::{Diagram, Game, Move, Player, Settings, Side, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

type Record = jumprace::Record<Variant>;
type Reply = Result<Value, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Form { rules: String, change: Option<(String, String)> },
    Open,
    Act(String, Action),
    Show(String, Look),
    Think { record: String, level: String, seed: u64 },
    Hint(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Play(Move),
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
    labels: bool,
    /// The player who sits at the bottom.
    viewer: Option<Player>,
    /// A move to draw in place of the last one.
    hint: Option<Move>,
}

pub fn answer(request: &[u8], file: &[u8]) -> Reply {
    match serde_json::from_slice(request)? {
        Request::Form { rules, change } => form(rules.parse()?, change),
        Request::Open => Ok(json!(Record::from_bytes(file)?.to_string())),
        Request::Act(record, action) => act(record.parse()?, action),
        Request::Show(record, look) => show(&record.parse()?, &look),
        Request::Think { record, level, seed } => think(&record.parse()?, level.parse()?, seed),
        Request::Hint(record) => hint(&record.parse()?),
    }
}

fn form(mut settings: Settings, change: Option<(String, String)>) -> Reply {
    let reset = change.map(|(key, value)| settings.set(&key, &value)).transpose()?.unwrap_or_default();
    let record = Record::new(settings.rules().clone());
    Ok(json!({ "settings": settings, "reset": reset, "record": record.to_string() }))
}

fn act(mut record: Record, action: Action) -> Reply {
    let is_turn_of = |record: &Record, players: &[Player]| {
        players.is_empty() || players.contains(&record.game().turn(record.position()).player())
    };
    match action {
        Action::Play(mv) => record.play(mv)?,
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
    let mut diagram = Diagram::new(game, position).theme(theme).labels(look.labels).path(&path);
    if let Some(army) = game.armies().find(|&army| game.turn_of(army).map(|turn| turn.player()) == look.viewer) {
        diagram = diagram.seat(army);
    }
    let colors = Vec::from_iter(game.armies().map(|army| theme.color(Part::Men(army)).to_string()));
    let tags = record.tags().map(|(name, value)| format!("{name}: {value}"));
    let notes = Vec::from_iter(tags.chain(record.comments_at(record.ply()).map(String::from)));
    Ok(json!({ "view": record.view(), "svg": diagram.svg(), "path": *path, "colors": colors, "notes": notes }))
}

fn think(record: &Record, level: Level, seed: u64) -> Reply {
    thread_local! {
        /// A bot remembers its moves, so each is kept for as long as the rules and the seed stay the same.
        static BOTS: RefCell<HashMap<(Variant, u64, Level), Bot>> = RefCell::default();
    }
    let (game, position) = (record.game(), record.position());
    BOTS.with_borrow_mut(|bots| {
        bots.retain(|(its_game, its_seed, _), _| (its_game, *its_seed) == (game, seed));
        let bot = bots.entry((game.clone(), seed, level)).or_insert_with(|| Bot::new(game, level, seed));
        Ok(json!({ "move": bot.choose(position), "no_end": bot.sees_no_end(position) }))
    })
}

fn hint(record: &Record) -> Reply {
    let hints = Bot::new(record.game(), Level::Hard, 0).hints(record.position(), 1);
    Ok(json!(hints.first().ok_or("the game is over")?.mv()))
}
