//! What a form says to a player about an option's values: their titles, what to type, and why one is refused.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::change::Chosen;
use super::error::{RulesError, RulesErrorKind};
use super::request::Request;
use super::row::Range;
use super::seating::Seating;
use super::sheet::usual_place;
use super::table::Key;
use super::value::{Camp, Shape, Value};
use crate::board::CellSet;
use crate::board::text::Joined;

/// `1, 2 and 3`, where `and` is the last link.
#[inline]
pub(crate) fn in_words(items: &[impl Display], link: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} {link} {last}", Joined(others, ", ")),
        _ => Joined(items, "").to_string(),
    }
}

impl Chosen<'_> {
    /// What a list calls one of its values.
    #[inline]
    pub(super) fn title_of(&self, key: Key, value: &Value) -> String {
        let row = key.row();
        match (key, value) {
            (Key::Men, Value::Word(_)) => "As many as the home holds".into(),
            (_, Value::Word(_)) => row.titles[value.index_in(row.form.words).unwrap_or(0)].into(),
            (Key::Teams, _) => format!("{value} teams"),
            (Key::First, _) if self.options.armies == 1 => format!("Player {value}"),
            (Key::First, _) => format!("Army {value}"),
            (Key::Size, _) if self.frame().sheet.is_star() => format!("{value} along each corner"),
            (Key::Size, _) => format!("{value} × {value}"),
            (_, Value::List(sides)) => {
                let team = |side| (1..).zip(sides).filter(move |(_, own)| own.number() == Some(side)).map(|it| it.0);
                let teams = (1..=3).map(|side| in_words(&Vec::from_iter(team(side)), "and"));
                Joined(teams.filter(|team| !team.is_empty()), " against ").to_string()
            }
            _ => value.to_string(),
        }
    }

    /// What to type for an option that has no list, in words that follow "type". An example fits the board.
    #[inline]
    pub(super) fn what_to_type(&self, key: Key) -> Option<String> {
        let (row, frame) = (key.row(), self.frame());
        let (what, examples) = match (row.form.shape, &row.range) {
            (_, Range::From(least)) => (format!("a number from {least} up"), Vec::new()),
            (Shape::Camp, _) => {
                let camps = [(4, 3), (2, 1)].map(|(files, ranks)| Value::Camp(Camp { files, ranks }));
                ("a width and a height".into(), camps.into())
            }
            (Shape::Cells, _) => {
                let seating = Seating::lay_out(&Request::from_options(self.game, self.options)).ok()?;
                let cells = Vec::from_iter(seating.board.cells());
                let pairs = cells.windows(2).map(|pair| Value::Cells(CellSet::from([pair[0], pair[1]])));
                ("cells with + between them".into(), pairs.collect())
            }
            (Shape::Seats, _) => {
                let (seats, armies) = (frame.sheet.seats, frame.armies() as usize);
                let usual = (0..armies).filter_map(|army| seats.get(usual_place(army, armies, seats.len())));
                let corners = in_words(seats, "or");
                (format!("a different corner for each army ({corners}), such as {}", Joined(usual, "+")), Vec::new())
            }
            _ => return None,
        };
        let example = examples.iter().find(|example| self.with(key, example).is_ok());
        let example = example.map_or(String::new(), |example| format!(", such as {example}"));
        Some(format!("{what}{example}, or leave it empty"))
    }

    /// The same error about a value of `key`, with a message for a player.
    #[inline]
    pub fn reword(&self, key: Key, error: RulesError) -> RulesError {
        use RulesErrorKind::*;
        let advice = match error.kind() {
            NotInGame => "this board does not have it".into(),
            WrongPlayers => "it does not go with these players".into(),
            Clash => "it does not go with the other rules".into(),
            HomeOffBoard => "the home would not lie on the board".into(),
            HomesOverlap => "the homes would overlap, so choose smaller ones or a larger board".into(),
            HomeInGoal => "a home would overlap its own goal".into(),
            NoEmptyCell => "no cell would be left empty".into(),
            MisplacedHole => error.to_string().replace("`holes`", "the list"),
            _ => self.what_to_type(key).map_or("choose a value from the list".into(), |what| format!("type {what}")),
        };
        error.saying(format!("{}: {advice}.", key.row().title))
    }
}
