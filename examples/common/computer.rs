//! A computer player for all seven games. Given a seed, it plays the same game, in whatever order moves are listed.

use fastrand::Rng;
use jumprace::kind::Kind;
use jumprace::options::Finish;
use jumprace::{Game, Move, MoveList, Position, Record, Rules};

use super::costs::{Appraisal, Atlas};
use super::maps::Cost;
use super::{Result, detour, search};

/// After this many moves that got an army nowhere, it looks for a detour.
const PATIENCE: u32 = 3;
/// After this many in spite of detours, it is in a deadlock with another army, and gives way now and then.
const DEADLOCK: u32 = 16;
/// When every army has got nowhere for this many, the game is taken to have no end.
const HOPELESS: u32 = 300;

/// How a move is chosen while the army is getting on.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Search,
    /// The move that looks best at once.
    Greedy,
}

pub struct Computer<K: Kind> {
    style: Style,
    atlas: Atlas<K>,
    rng: Rng,
    armies: Vec<Progress>,
}

/// The lowest cost that an army has had, and how many moves ago.
#[derive(Clone, Copy, Default)]
struct Low {
    cost: Option<Cost>,
    age: u32,
}

impl Low {
    fn note(&mut self, cost: Cost) {
        self.age += 1;
        if self.cost.is_none_or(|low| cost < low) {
            *self = Self { cost: Some(cost), age: 0 };
        }
    }
}

#[derive(Clone, Default)]
struct Progress {
    ever: Low,
    since_detour: Low,
    /// What is left of a detour, the next move last.
    detour: Vec<Move>,
}

impl<K: Kind> Computer<K> {
    pub fn new(game: &Rules<K>, style: Style, seed: u64) -> Self {
        let armies = vec![Progress::default(); game.armies().len()];
        Self { style, atlas: Atlas::new(game), rng: Rng::with_seed(seed), armies }
    }

    /// A move for the army to move, or `None` if the game is over.
    pub fn choose(&mut self, position: &Position) -> Option<Move> {
        let at = self.atlas.appraise(position);
        let (game, salt) = (at.game, self.rng.u32(..));
        let (turn, moves) = (game.turn(position), game.moves(position));
        let progress = &mut self.armies[turn.army().index()];
        progress.ever.note(at.cost(turn.army()));
        progress.since_detour.note(at.cost(turn.army()));

        let finishes = |&mv: &Move| {
            let next = game.play_unchecked(position, mv);
            let wins = game.outcome(&next).map(|outcome| outcome.winner() == Some(turn.side()));
            wins.unwrap_or_else(|| game.has_finished(&next, turn.army()))
        };
        let obvious = moves.iter().copied().filter(|mv| *mv == Move::SALTA || finishes(mv)).min();
        let considered = obvious.or_else(|| progress.unjam(&at, &mut self.rng)).or_else(|| match self.style {
            Style::Search if game.side_count() == 2 => search::against_one(&at, salt),
            Style::Search => search::alone(&at, salt),
            Style::Greedy => None,
        });
        let chosen = considered.or_else(|| at.best_moves(1, salt).pop())?;
        if obvious.is_some() || !shuts_in(&at, chosen) {
            return Some(chosen);
        }
        at.best_moves(usize::MAX, salt).into_iter().find(|&mv| !shuts_in(&at, mv)).or(Some(chosen))
    }

    /// Whether it has given up hope of an end. Some house rules let men block each other for good.
    pub fn sees_no_end(&self, game: &Rules<K>, position: &Position) -> bool {
        let mut playing = game.armies().filter(|&army| game.is_playing(position, army));
        playing.all(|army| self.armies[army.index()].ever.age > HOPELESS)
    }
}

impl Progress {
    /// A move for an army that is getting nowhere. This is also what keeps a search from sitting at home to block.
    fn unjam<K: Kind>(&mut self, at: &Appraisal<'_, K>, rng: &mut Rng) -> Option<Move> {
        let mut moves = at.fair_moves();
        if self.detour.last().is_some_and(|mv| !moves.contains(mv)) {
            self.detour.clear();
        }
        if self.detour.is_empty() && self.since_detour.age >= PATIENCE {
            let low = std::mem::take(&mut self.since_detour);
            self.detour = detour::find(at, low.cost?).unwrap_or_default();
        }
        // It gives way for longer each time, but leaves twice as long to make good the loss.
        let spell = (self.ever.age / DEADLOCK).min(DEADLOCK / 3);
        if self.detour.is_empty() && self.ever.age % DEADLOCK < spell {
            moves.sort_unstable();
            return rng.choice(moves);
        }
        self.detour.pop()
    }
}

/// Whether a move, late in a race, leaves strangers in the mover's goal with no way on. It cannot finish until they go.
fn shuts_in<K: Kind>(at: &Appraisal<'_, K>, mv: Move) -> bool {
    let (game, army) = (at.game, at.game.turn(&at.position).army());
    let is_late = 2 * game.men_in_goal(&at.position, army) >= game.options().men();
    let others = game.armies().filter(|&other| other != army && game.goal(other).is_disjoint(&game.goal(army)));
    let strangers = others.map(|other| (other, game.men(&at.position, other) & game.goal(army)));
    let mut strangers = strangers.filter(|(_, men)| !men.is_empty()).peekable();
    if !is_late || game.options().finish() == Finish::Full || strangers.peek().is_none() {
        return false;
    }
    let (next, mut moves) = (at.after(mv), MoveList::new());
    !strangers.any(|(other, men)| {
        game.army_moves_into(&next.position, other, &mut moves);
        moves.iter().any(|&mv| mv.from().is_some_and(|from| men.contains(from)) && next.change(mv) < 0)
    })
}

/// Lets the computer play every seat until the game is over, or until `stop` says so. If it sees no end, the sides
/// agree a draw.
pub fn play_until<K: Kind>(record: &mut Record<Rules<K>>, stop: impl Fn(&Position) -> bool) -> Result {
    let mut computer = Computer::new(record.game(), Style::Search, 1);
    while record.outcome().is_none() && !stop(record.position()) {
        match computer.choose(record.position()) {
            Some(mv) if !computer.sees_no_end(record.game(), record.position()) => record.play(mv)?,
            _ => record.agree_draw()?,
        }
    }
    Ok(())
}
