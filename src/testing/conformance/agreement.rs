//! Two implementations of the same rules give the same answers.

use alloc::collections::VecDeque;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fastrand::Rng;

use super::probe::{Bare, Offers, Probe, Verdict, ensure, same};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Game, Move, Outcome, Path, Reason, Setup, Side, WithdrawError};
use crate::strategy::subject::{Subject, any_of, occupied, pick};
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

/// A setup one slip away from a valid one, to compare what two implementations accept.
fn edit(valid: &Setup, board: CellSet, rng: &mut Rng) -> Setup {
    let mut setup = valid.clone();
    let count = valid.army_count().min(u8::MAX.into()) as u8;
    let army = Army::new(rng.u8(..count));
    let men = valid.men(army);
    let man = any_of(rng, men.iter().copied().collect());
    let anywhere = if rng.bool() { any_of(rng, board) } else { Cell::new(rng.u8(..17), rng.u8(..17)) };
    let others = || men.iter().copied().filter(|&other| Some(other) != man);
    let some = |rng: &mut Rng| Vec::from_iter((0..rng.u8(..3)).map(|_| rng.u8(..=count)));
    match rng.u8(..12) {
        0 => setup.set_men(army, men.iter().copied().chain(anywhere)),
        1 => setup.set_men(army, others()),
        2 => setup.set_men(army, others().chain(anywhere)),
        3 => setup.set_men(army, men.iter().copied().rev()),
        4 => setup.set_men(army, None),
        5 if rng.bool() => setup.set_men(Army::new(count), anywhere),
        5 => setup = Setup::new(valid.armies().skip(1).map(|army| valid.men(army).to_vec())),
        6 | 7 => setup.set_turn(Army::new(rng.u8(..=count))),
        8 => setup.set_round(*pick(rng, &[0, 1, valid.round().wrapping_add(1), u32::MAX])),
        9 => setup.set_finished(some(rng).into_iter().map(Army::new)),
        10 => setup.set_withdrawn(some(rng).into_iter().map(Side::new)),
        _ if rng.bool() => setup.set_jump_owed(!valid.is_jump_owed()),
        _ => setup.set_open_call(man.and_then(|to| Some((to.offset(*pick(rng, &[-1, 1]), *pick(rng, &[-1, 1]))?, to)))),
    }
    setup
}

/// A shortest chain of two or more hops that the game accepts for a move, unless the move is one short hop or a step.
fn chain<G: Game>(game: &G, position: &G::Position, mv: Move) -> Option<Path> {
    let (from, to) = mv.from().zip(mv.to())?;
    let others = occupied(&game.setup(position)) - CellSet::from([from]);
    let is_near = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())) <= 2;
    if is_near && leaps(from, others).0.contains(&to) {
        return None;
    }
    let (mut paths, mut reached) = (VecDeque::from([Path::from_iter([from])]), CellSet::from([from]));
    while let Some(path) = paths.pop_front() {
        for landing in CellSet::from_iter(leaps(path[path.len() - 1], others).0) - reached {
            let mut longer = path.clone();
            longer.push(landing);
            // Two cells are read as a move's ends, so a first hop is judged only with a second.
            if longer.len() > 2 {
                // A chain may pass through a cell where it may not stop.
                if game.check_path(position, &longer).err() != game.check_move(position, Move::new(from, landing)).err()
                {
                    continue;
                } else if landing == to {
                    return Some(longer);
                }
                reached.insert(landing);
            }
            paths.push_back(longer);
        }
    }
    None
}

/// Cells in a line from `from`: those that are empty and have a man halfway, and some others.
fn leaps(from: Cell, men: CellSet) -> (Vec<Cell>, Vec<Cell>) {
    let (mut likely, mut unlikely) = (Vec::new(), Vec::new());
    for (files, ranks) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
        let along = |steps: i8| from.offset(files * steps, ranks * steps);
        unlikely.extend([along(1), along(2)].into_iter().flatten());
        // The first man in the line, and the next, whom no hop can reach.
        let hurdles = (1..=8).filter(|&steps| along(steps).is_some_and(|cell| men.contains(cell)));
        for (steps, first) in hurdles.zip([true, false]) {
            let landing = along(2 * steps).filter(|&cell| !men.contains(cell));
            // Most games have only short hops, so those are tried more often.
            let copies = if steps == 1 { 8 } else { 1 };
            if first { &mut likely } else { &mut unlikely }.extend(landing.iter().cycle().take(copies));
        }
    }
    (likely, unlikely)
}
