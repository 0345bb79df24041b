//! The search that proves a win. It tries every move, and takes nothing from the evaluation.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::alpha_beta::remembered_line;
use super::effort::{Effort, scramble};
use super::evaluation::Evaluator;
use super::memory::History;
use crate::{Game, Move, Position, Side};

/// A result that is certain, for the side to move. To win is to come first alone, or to finish a solitaire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Proof {
    /// It can win in so many moves of its own whatever the others do, and cannot be sure to win in fewer.
    Win(u32),
    /// Another side can win in so many moves of its own, and cannot be sure to win in fewer.
    Loss(u32),
}

/// Twice the moves that the winner may make. One more lets the others answer its last move, as they must under `reply`.
type Depth = u8;

const DEEPEST: Depth = 100;
/// This bounds the stack. The depth alone does not, since it falls only when the winner moves.
const MOST_PLIES: usize = 128;
/// This bounds the memory, to about 50 MB.
const MOST_FINDINGS: usize = 1 << 20;

/// What is known of one side's chances in a position.
#[derive(Clone, Copy)]
struct Finding {
    fails_at: Depth,
    wins_at: Depth,
    /// The quickest win or the longest defence so far.
    best: Option<Move>,
}

const UNKNOWN: Finding = Finding { fails_at: 0, wins_at: Depth::MAX, best: None };

struct Prover<'a, 'b> {
    evaluator: &'a Evaluator<'a>,
    effort: &'a mut Effort<'b>,
    history: &'a History,
    /// The hashes of the positions between the root and the one in hand.
    path: Vec<u64>,
    /// Whether the same men may have other chances in another round.
    minds_round: bool,
    winner: Side,
    findings: BTreeMap<(u64, u32, Side), Finding>,
}

/// How the game must end if the first move is one of `moves`, with a line of best play.
#[inline]
pub(super) fn prove(
    evaluator: &Evaluator<'_>,
    history: &History,
    root: &Position,
    moves: &[Move],
    effort: &mut Effort<'_>,
) -> Option<(Proof, Vec<Move>)> {
    let (game, mover) = (evaluator.game, evaluator.game.turn(root).side());
    let options = game.options();
    let minds_round = options.limit().is_some() || options.leave_home().is_some() || evaluator.has_house_rule;
    let mut prover =
        Prover { evaluator, effort, history, path: Vec::new(), minds_round, winner: mover, findings: BTreeMap::new() };
    // They are kept apart, since they may hold for only some of the root's moves.
    let mut at_root = vec![UNKNOWN; game.side_count()];
    let is_playing = |side| game.armies_of(side).any(|army| game.is_playing(root, army));
    for depth in 1..=DEEPEST {
        for side in game.sides().filter(|&side| is_playing(side) && (depth > 1 || side != mover)) {
            let finding = &mut at_root[side.index()];
            prover.winner = side;
            if prover.try_moves(root, &mut moves.iter().copied(), depth, finding)? {
                let proof = if side == mover { Proof::Win } else { Proof::Loss };
                let line = prover.line(root, finding.best.unwrap_or(moves[0]));
                return Some((proof(u32::from(depth / 2)), line));
            }
        }
    }
    None
}

impl Prover<'_, '_> {
    /// Whether the winner can force its win within a depth. `None` if the effort has run out.
    #[inline]
    fn wins(&mut self, position: &Position, depth: Depth) -> Option<bool> {
        let (game, turn) = (self.evaluator.game, self.evaluator.game.turn(position));
        if let Some(outcome) = game.outcome(position) {
            return Some(outcome.winner() == Some(self.winner));
        }
        if self.evaluator.is_done(position, self.winner) {
            return Some(game.standings(position).leader() == Some(self.winner));
        }
        if self.is_repeated(position) {
            return Some(false);
        }
        // Only in a solitaire is there no other way to win than to finish.
        let fewest_moves = if game.side_count() == 1 { self.evaluator.fewest_moves(position, turn.army()) } else { 1 };
        if depth == 0 || (turn.side() == self.winner && usize::from(depth / 2) < fewest_moves) {
            return Some(false);
        }
        let key = self.key(position);
        let mut finding = self.findings.get(&key).copied().unwrap_or(UNKNOWN);
        if depth <= finding.fails_at || depth >= finding.wins_at {
            return Some(depth >= finding.wins_at);
        }
        (self.path.len() < MOST_PLIES).then(|| self.path.push(game.position_hash(position)))?;
        let wins = self.try_moves(position, &mut game.best_first(position).map(|(mv, _)| mv), depth, &mut finding)?;
        self.path.pop();
        if self.findings.len() < MOST_FINDINGS {
            self.findings.insert(key, finding);
        }
        Some(wins)
    }

    #[inline]
    fn try_moves(
        &mut self,
        position: &Position,
        moves: &mut dyn Iterator<Item = Move>,
        depth: Depth,
        finding: &mut Finding,
    ) -> Option<bool> {
        let game = self.evaluator.game;
        self.effort.spend().then_some(())?;
        let is_winners_turn = game.turn(position).side() == self.winner;
        let left = if is_winners_turn { depth - 2 } else { depth };
        // One move that wins is enough for the winner, and one that does not is enough for the others.
        let (mut wins, known) = (!is_winners_turn, finding.best);
        for mv in known.into_iter().chain(moves.filter(|&mv| Some(mv) != known)) {
            finding.best.get_or_insert(mv);
            if self.wins(&game.play_unchecked(position, mv), left)? == is_winners_turn {
                (wins, finding.best) = (is_winners_turn, Some(mv));
                break;
            }
        }
        if wins {
            finding.wins_at = depth;
        } else {
            finding.fails_at = depth;
        }
        Some(wins)
    }

    /// A move, and the best play after it as far as that was found.
    #[inline]
    fn line(&mut self, root: &Position, first: Move) -> Vec<Move> {
        remembered_line(self.evaluator.game, root, first, DEEPEST.into(), &mut |position| {
            let best = self.findings.get(&self.key(position))?.best;
            self.path.push(self.evaluator.game.position_hash(position));
            best
        })
    }

    /// The part of the path that can lead to a draw by `repetition`. A quickest win comes back to a position only to
    /// let rounds go by.
    #[inline]
    fn repeatable(&self) -> &[u64] {
        if self.minds_round && self.evaluator.game.repetition_limit().is_some() { &self.path } else { &[] }
    }

    #[inline]
    fn is_repeated(&self, position: &Position) -> bool {
        self.evaluator.game.repetition_limit().is_some_and(|limit| {
            let hash = self.evaluator.game.position_hash(position);
            self.history.times(hash) + self.repeatable().iter().filter(|&&old| old == hash).count() as u32 + 1 >= limit
        })
    }

    #[inline]
    fn key(&self, position: &Position) -> (u64, u32, Side) {
        let game = self.evaluator.game;
        let hash =
            self.repeatable().iter().fold(game.position_hash(position), |sum, &old| sum.wrapping_add(scramble(old)));
        (hash, if self.minds_round { game.round(position) } else { 0 }, self.winner)
    }
}
