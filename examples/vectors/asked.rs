//! The positions that an engine was asked about, so that one which stops early does not pass.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use jumprace::{Game, Position, Variant};

use crate::claims::{self, Stop};

pub struct Asked {
    file: String,
    count: usize,
    /// For each question, the lines that ask it and have no answer yet.
    open: HashMap<String, VecDeque<u64>>,
}

/// The rules and the position in the crate's own spelling, whatever the line's.
fn question(game: &Variant, position: &Position) -> String {
    format!("'{game}' --position '{}'", game.setup(position))
}

impl Asked {
    pub fn read(path: &Path) -> Result<Self, Stop> {
        let mut asked = Self { file: path.display().to_string(), count: 0, open: HashMap::new() };
        let read = claims::for_each(claims::open(path)?, |line, game, position, _| {
            asked.open.entry(question(game, &position)).or_default().push_back(line);
            asked.count += 1;
            Ok(())
        });
        match read {
            Err(Stop::Unreadable(cause) | Stop::Difference(cause)) => {
                Err(Stop::Unreadable(format!("{}: {cause}", asked.file)))
            }
            Ok(()) if asked.count == 0 => Err(Stop::Unreadable(format!("{}: it has no positions", asked.file))),
            Ok(()) => Ok(asked),
        }
    }

    pub fn answer(&mut self, game: &Variant, position: Position) {
        if let Some(lines) = self.open.get_mut(&question(game, &position)) {
            lines.pop_front();
        }
    }

    pub fn all_answered(&self) -> Result<(), Stop> {
        let open = self.open.iter().flat_map(|(question, lines)| lines.iter().map(move |line| (line, question)));
        let Some((line, question)) = open.clone().min() else { return Ok(()) };
        let (missing, Self { file, count, .. }) = (open.count(), self);
        Err(Stop::Difference(format!(
            "no answer to {missing} of {count} positions; the first is on line {line} of {file}\n{question}"
        )))
    }
}
