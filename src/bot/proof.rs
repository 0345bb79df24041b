//! The search that proves a win. It tries every move, and takes nothing from the evaluation.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::advice::Proof;
use super::effort::Effort;
use super::evaluation::Evaluator;
use super::transpositions::remembered_line;
use crate::{Game, Move, Position, Side};

/// Twice the moves that the winner may make. One more lets the others answer its last move, as they must under `reply`.
type Depth = u8;

/// These bound the stack, and the memory to about 50 MB.
const DEEPEST: Depth = 100;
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
    winner: Side,
    findings: BTreeMap<(u64, u32, Side), Finding>,
}

/// How the game must end if the first move is one of `moves`, with a line of best play.
#[inline]
pub(super) fn prove(
    evaluator: &Evaluator<'_>,
    root: &Position,
    moves: &[Move],
    effort: &mut Effort<'_>,
) -> Option<(Proof, Vec<Move>)> {
    let (game, mover) = (evaluator.game, evaluator.game.turn(root).side());
    let mut prover = Prover { evaluator, effort, winner: mover, findings: BTreeMap::new() };
    // They are kept apart, since they may hold for only some of the root's moves.
    let mut at_root = vec![UNKNOWN; game.side_count()];
    let is_playing = |side| game.armies_of(side).any(|army| game.is_playing(root, army));
    for depth in 1..=DEEPEST {
        for side in game.sides().filter(|&side| is_playing(side) && (depth > 1 || side != mover)) {
            let finding = &mut at_root[side.index()];
            prover.winner = side;
            if prover.try_moves(root, &mut moves.to_vec(), depth, finding)? {
                let proof = if side == mover { Proof::Win } else { Proof::Loss };
                let remembered = |position: &_| prover.findings.get(&prover.key(position))?.best;
                let line = remembered_line(game, root, finding.best.unwrap_or(moves[0]), DEEPEST.into(), &remembered);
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
        if game.side_count() > 2 && game.armies_of(self.winner).all(|army| game.has_finished(position, army)) {
            return Some(game.standings(position).leader() == Some(self.winner));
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
        let wins = self.try_moves(position, &mut game.moves(position).to_vec(), depth, &mut finding)?;
        if self.findings.len() < MOST_FINDINGS {
            self.findings.insert(key, finding);
        }
        Some(wins)
    }

    #[inline]
    fn try_moves(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        depth: Depth,
        finding: &mut Finding,
    ) -> Option<bool> {
        let game = self.evaluator.game;
        self.effort.spend().then_some(())?;
        let is_winners_turn = game.turn(position).side() == self.winner;
        let left = if is_winners_turn { depth - 2 } else { depth };
        if left > 1 {
            moves.sort_by_cached_key(|&mv| (Some(mv) != finding.best, -game.gain(position, mv)));
        }
        // One move that wins is enough for the winner, and one that does not is enough for the others.
        let mut wins = !is_winners_turn;
        for &mv in &*moves {
            if self.wins(&game.play_unchecked(position, mv), left)? == is_winners_turn {
                (wins, finding.best) = (is_winners_turn, Some(mv));
                break;
            }
        }
        if wins {
            (finding.wins_at, finding.best) = (depth, finding.best.or(moves.first().copied()));
        } else {
            finding.fails_at = depth;
        }
        Some(wins)
    }

    #[inline]
    fn key(&self, position: &Position) -> (u64, u32, Side) {
        let (game, options) = (self.evaluator.game, self.evaluator.game.options());
        let minds_round = options.limit().is_some() || options.leave_home().is_some() || self.evaluator.has_house_rule;
        (game.position_hash(position), if minds_round { game.round(position) } else { 0 }, self.winner)
    }
}
