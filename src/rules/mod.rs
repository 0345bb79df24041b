//! [`Rules`]: any of the seven games as a [`Game`](crate::Game), with its builder and its queries.

// In the order in which their methods are shown in the docs.
mod face;

mod builder;

mod seats;

mod queries;

mod chains;

mod search;

mod actions;
mod check;
mod game;
mod generate;
pub mod kind;
mod man;
mod observation;
mod play;
mod symmetry;

pub use builder::Builder;
pub use chains::NextHops;
pub use face::{ChineseCheckers, Conspirators, Halma, Pyramid, Rules, Salta, SuperChineseCheckers, Ugolki, Variant};
pub use man::{Emblem, Man, Symbol};
pub use observation::Perspective;
pub use symmetry::Symmetry;

use alloc::sync::Arc;

use crate::jump::Processor;
use crate::options::error::RulesError;
use crate::options::{GameName, Request};
use crate::state::{Play, Table};
use crate::variants::{conspirators, salta};

/// What every [`Rules`] holds, whatever its kind. It is not generic, so its code is compiled once, in this crate.
#[derive(Clone)]
struct Engine {
    table: Arc<Table>,
    actions: Arc<actions::Actions>,
    processor: Processor,
}

impl Engine {
    fn new(request: &Request) -> Result<Self, RulesError> {
        let play = match request.sheet.name {
            GameName::Salta => salta::PLAY,
            GameName::Conspirators => conspirators::PLAY,
            _ => Play::Race,
        };
        let table = Table::new(request, play)?;
        Ok(Self {
            actions: Arc::new(actions::Actions::new(&table)),
            table: Arc::new(table),
            processor: Processor::fastest(),
        })
    }
}
