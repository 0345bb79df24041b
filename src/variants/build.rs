//! Builds the rules that a request asks for.

use super::game;
use crate::movegen::{Backend, BackendError, Processor};
use crate::options::error::RulesError;
use crate::options::{Options, Request, Seating};
use crate::rules::kind::{self, Kind};
use crate::rules::{Hooks, HouseGame, HouseRule, Rulebook, Rules, Variant};

pub(super) fn build(
    request: &Request,
    processor: Processor,
    hooks: Option<&'static Hooks>,
) -> Result<Variant, RulesError> {
    let house_rule =
        hooks.map(|hooks| build(request, processor, None).map(|usual| (hooks.amend)(usual.book))).transpose()?;
    let seating = Seating::new(request)?;
    let family = game(seating.options.name).1(&seating);
    Ok(Rules::new(Rulebook::new(seating, family, house_rule, processor), hooks))
}

/// The request that some rules answer.
pub(super) fn request(options: &Options) -> Request {
    Request::from_options(game(options.name).0, options)
}

impl<K: Kind> Rules<K> {
    pub(super) fn rebuilt(&self, processor: Processor, hooks: Option<&'static Hooks>) -> Variant {
        build(&request(self.options()), processor, hooks).expect("these rules were valid")
    }

    /// Rules with other options, under the same house rule.
    #[inline]
    pub(crate) fn with_options(&self, options: &Options) -> Result<Variant, RulesError> {
        build(&request(options), Processor::fastest(), self.hooks)
    }

    /// The same game under a [`HouseRule`], which has an example. It takes the place of any house rule that the game
    /// has.
    pub fn with_house_rule<R: HouseRule>(&self) -> HouseGame<R> {
        self.rebuilt(self.book.processor, kind::house_rule::<kind::Amended<R>>()).cast()
    }

    /// The same rules on another back end.
    ///
    /// # Errors
    ///
    /// If it is not available.
    pub fn with_backend(&self, backend: Backend) -> Result<Self, BackendError> {
        Ok(self.rebuilt(Processor::new(backend)?, self.hooks).cast())
    }
}
