//! Which options and which rare states a run has met.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use jumprace::{Game, Move, MoveKind, Position, Variant};

/// Options whose values are too many to count apart.
const OPEN_ENDED: [&str; 11] =
    ["sides", "seats", "first", "size", "men", "camp", "home", "holes", "leave-home", "limit", "repetition"];

/// How many positions were checked thoroughly under each game and option, and in each rare state.
#[derive(Default)]
pub struct Coverage(Mutex<BTreeMap<String, u64>>);

impl Coverage {
    pub fn note(&self, game: &Variant, position: &Position) {
        let (rules, setup, moves) = (game.to_string(), game.setup(position), game.moves(position));
        let key_alone = |part| str::split_once(part, '=').map(|(key, _)| key).filter(|key| OPEN_ENDED.contains(key));
        let options = rules.split(',').map(|part| key_alone(part).unwrap_or(part));
        let states = [
            ("(the field `finished`)", !setup.finished().is_empty()),
            ("(the field `withdrawn`)", !setup.withdrawn().is_empty()),
            ("(an open call)", setup.open_call().is_some()),
            ("(an owed jump)", setup.is_jump_owed()),
            ("(more than 24 men to move)", setup.men(setup.turn()).len() > 24),
            ("(a pass)", moves.contains(&Move::PASS)),
            ("(a drop)", moves.iter().any(|mv| matches!(mv.kind(), MoveKind::Drop(_)))),
        ];
        let mut counts = self.0.lock().unwrap();
        for part in options.chain(states.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| name)) {
            *counts.entry(part.into()).or_default() += 1;
        }
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.lock().unwrap().contains_key(part)
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "positions of the first sample with")?;
        self.0.lock().unwrap().iter().try_for_each(|(part, count)| writeln!(f, "{count:>12}  {part}"))
    }
}
