//! Two implementations of the same rules give the same answers.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fastrand::Rng;

use super::edits::edit;
use super::offers::{Bare, Offers};
use super::paths::{chain, leaps};
use super::probe::{Probe, Verdict, ensure, same};
use crate::board::CellSet;
use crate::game::{Game, Move, Outcome, Path, Reason, Setup, Side, WithdrawError};
use crate::strategy::Subject;
use crate::strategy::dice::pick;
use crate::strategy::subject::occupied;
use crate::testing::listing::{self, sorted};

const EDITS: usize = 4;
const PATHS: usize = 3;
const HOPS: usize = 4;

/// One position, as the game under test holds it and as the model does.
struct Pair<'a, G: Game, M: Game> {
    game: &'a G,
    model: &'a M,
    offers: &'a Offers,
    found: G::Position,
    expected: M::Position,
}

pub(super) fn check<G: Game, M: Game>(
    subject: &Subject<G>,
    model: &M,
    position: &G::Position,
    probe: &mut Probe,
) -> Verdict {
    let (game, setup) = (subject.game(), subject.game().setup(position));
    let expected = model.position(&setup).map_err(|error| format!("the model refuses the position: {error}"))?;
    let offers = &*probe.offers.clone();
    let pair = Pair { game, model, offers, found: *position, expected };
    pair.same_state()?;
    let moves = pair.same_moves()?;
    for mv in probe.choose(&moves) {
        let next = pair.at(game.play_unchecked(position, mv), model.play_unchecked(&expected, mv));
        next.same_state().map_err(|fault| format!("after {mv}, {fault}"))?;
    }
    if probe.is_thorough() {
        pair.at(game.start(), model.start()).same_state().map_err(|fault| format!("at the start, {fault}"))?;
        same("the number of sides", game.side_count(), model.side_count())?;
        same("the repetition limit", game.repetition_limit(), model.repetition_limit())?;
        if !moves.is_empty() {
            pair.same_draw()?;
        }
        pair.same_withdrawals()?;
        for _ in 0..PATHS {
            pair.same_paths(&setup, &mut probe.rng)?;
        }
        for _ in 0..EDITS {
            pair.same_reading(&edit(&setup, subject.course.cells, &mut probe.rng))?;
        }
    }
    Ok(())
}

impl<G: Game, M: Game> Pair<'_, G, M> {
    fn at(&self, found: G::Position, expected: M::Position) -> Self {
        Self { found, expected, ..*self }
    }

    fn same_state(&self) -> Verdict {
        let Self { game, model, found, expected, .. } = self;
        let (ours, theirs) = (game.setup(found), model.setup(expected));
        ensure!(ours == theirs, "the position is '{ours}', but the model's is '{theirs}'");
        same("the turn", game.turn(found), model.turn(expected))?;
        let (ours, theirs) = (game.outcome(found), model.outcome(expected));
        let text = |outcome: Option<_>| outcome.as_ref().map_or(String::from("in play"), ToString::to_string);
        ensure!(ours == theirs, "the outcome is `{}`, but the model's is `{}`", text(ours), text(theirs));
        Ok(())
    }

    fn same_moves(&self) -> Result<Vec<Move>, String> {
        let moves = sorted(&self.game.moves(&self.found));
        let path = |mv| chain(self.model, &self.expected, mv);
        listing::compare(&moves, &sorted(&self.model.moves(&self.expected)), path)
            .map_err(|fault| format!("the moves, against the model's: {fault}"))?;
        Ok(moves)
    }

    fn same_draw(&self) -> Verdict {
        let found = self.game.drawn_outcome(&self.found, Reason::Agreement);
        let expected = self.model.drawn_outcome(&self.expected, Reason::Agreement);
        self.offers.drawn_outcome.observe(|| found == Bare(self.game).drawn_outcome(&self.found, Reason::Agreement));
        if found != expected && self.offers.drawn_outcome.excuse() {
            return Ok(());
        }
        same("an agreed draw", found, expected)
    }

    fn same_withdrawals(&self) -> Verdict {
        for side in (0..=self.game.side_count() as u8).map(Side::new) {
            let found = self.game.withdraw(&self.found, side);
            self.offers.withdraw.observe(|| found == Err(WithdrawError::Unsupported));
            match (found, self.model.withdraw(&self.expected, side)) {
                (Ok(found), Ok(expected)) => {
                    self.at(found, expected).same_state().map_err(|fault| format!("after resign={side}, {fault}"))?;
                }
                (Err(_), Err(_)) => {}
                _ if self.offers.withdraw.excuse() => {}
                (found, expected) => same(&format!("the refusal of resign={side}"), found.err(), expected.err())?,
            }
        }
        Ok(())
    }

    /// Grows a path by leaps that look like hops, legal or not, and at each length also tries one that does not.
    fn same_paths(&self, setup: &Setup, rng: &mut Rng) -> Verdict {
        let men = setup.men(setup.turn());
        if men.is_empty() {
            return Ok(());
        }
        let mut path = Path::from_iter([*pick(rng, men)]);
        let others = occupied(setup) - CellSet::from([path[0]]);
        for _ in 0..HOPS {
            let (likely, unlikely) = leaps(path[path.len() - 1], others);
            if !unlikely.is_empty() {
                path.push(*pick(rng, &unlikely));
                self.same_path(&path)?;
                path.pop();
            }
            if likely.is_empty() {
                break;
            }
            path.push(*pick(rng, &likely));
            self.same_path(&path)?;
        }
        Ok(())
    }

    fn same_path(&self, path: &Path) -> Verdict {
        let (found, expected) = (self.game.check_path(&self.found, path), self.model.check_path(&self.expected, path));
        if path.len() > 2 {
            self.offers.check_path.observe(|| found == Bare(self.game).check_path(&self.found, path));
            if found.ok() != expected.ok() && self.offers.check_path.excuse() {
                return Ok(());
            }
        }
        ensure!(found.ok() == expected.ok(), "the path {path} gives {found:?}, but in the model {expected:?}");
        Ok(())
    }

    /// The rules leave open how strictly the further fields are checked, and whether men may be missing from a game
    /// that is over, since the last side to withdraw keeps its own. There only what both accept is compared.
    fn same_reading(&self, setup: &Setup) -> Verdict {
        let lifted = setup.armies().any(|army| setup.men(army).is_empty());
        let is_clear = |outcome: Option<Outcome>| !(setup.has_further_fields() || lifted && outcome.is_some());
        match (self.game.position(setup), self.model.position(setup)) {
            (_, Ok(_)) if self.shows_withdrawal(setup) && self.offers.withdraw.excuse() => Ok(()),
            (Ok(found), Ok(expected)) => {
                let read = self.at(found, expected);
                let verdict = read.same_state().and_then(|()| read.same_moves().map(drop));
                verdict.map_err(|fault| format!("read from '{setup}', {fault}"))
            }
            (Ok(found), Err(error)) if is_clear(self.game.outcome(&found)) => {
                Err(format!("'{setup}' is accepted, but the model says: {error}"))
            }
            (Err(error), Ok(expected)) if is_clear(self.model.outcome(&expected)) => {
                Err(format!("'{setup}' suits the model, but is refused: {error}"))
            }
            _ => Ok(()),
        }
    }

    /// Whether a side is named as withdrawn, or an army that starts with men has none.
    fn shows_withdrawal(&self, setup: &Setup) -> bool {
        let is_lifted =
            |army| setup.men(army).is_empty() && !self.model.setup(&self.model.start()).men(army).is_empty();
        !setup.withdrawn().is_empty() || setup.armies().any(is_lifted)
    }
}
