//! The form as serde data. Its shape is documented on [`Settings`].

use alloc::string::ToString;
use alloc::vec::Vec;

use serde::{Serialize, Serializer};

use super::Settings;
use crate::board::text::serial::object;
use crate::options::{Choice, Field, FieldKind, GameName, Preset};
use crate::rules::Unplayable;

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let game = self.rules.options().name();
        let games = GameName::ALL.iter().map(|game| {
            object!(Game {
                name: game,
                title: game.title(),
                presets: Vec::from_iter(game.presets()),
                how_to_play: game.how_to_play()
            })
        });
        let form = object!(Settings {
            rules: &self.rules,
            game: game,
            title: game.title(),
            preset: self.preset().map(|preset| preset.name()),
            games: Vec::from_iter(games),
            unplayable: self.rules.check_playable().err(),
            fields: self.fields(),
        });
        form.serialize(serializer)
    }
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(Preset { name: self.name(), title: self.title() }).serialize(serializer)
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, least, seats) = match self.kind() {
            FieldKind::Switch => ("switch", None, None),
            FieldKind::Choice => ("choice", None, None),
            FieldKind::Number { least } => ("number", Some(least), None),
            FieldKind::Camp => ("camp", None, None),
            FieldKind::Cells => ("cells", None, None),
            FieldKind::Seats(seats) => ("seats", None, Some(seats)),
        };
        let field = object!(Field {
            key: self.key(),
            title: self.title(),
            help: self.help(),
            notation: self.notation(),
            kind: kind,
            least: least,
            seats: seats,
            value: self.value(),
            default: self.default(),
            applies: self.applies(),
            choices: self.choices(),
            prompt: self.prompt(),
            group: self.group(),
            is_basic: self.is_basic(),
        });
        field.serialize(serializer)
    }
}

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(Choice { value: self.value(), changes: self.changes(), title: self.title() }).serialize(serializer)
    }
}

impl Serialize for Unplayable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, army) = match *self {
            Self::OverAtStart => ("over-at-start", None),
            Self::GoalOutOfReach(army) => ("goal-out-of-reach", Some(army)),
            Self::CannotFinish(army) => ("cannot-finish", Some(army)),
            Self::NoTimeToLeaveHome => ("no-time-to-leave-home", None),
        };
        object!(Unplayable { kind: kind, army: army, message: self.to_string() }).serialize(serializer)
    }
}
