//! Looking ahead: with the `minimax` crate for two sides, and by a side's own moves alone for any other number.

use std::marker::PhantomData;

use jumprace::kind::Kind;
use jumprace::{Game, Move, Side};
use minimax::{Evaluation, IterativeOptions, IterativeSearch, Strategy, Winner};

use super::costs::Appraisal;
use super::maps::Cost;

/// How many plies `minimax` looks ahead.
const DEPTH: u8 = 4;
/// How many of a position's moves are tried. Halma has some 180.
const WIDTH: usize = 12;

/// To `minimax` the rules are static, so the state carries them.
#[derive(Clone)]
struct Duel<'a, K: Kind> {
    at: Appraisal<'a, K>,
    /// To `minimax` the sides alternate. One whose turn it is not, because an army has finished, waits.
    side: Side,
    salt: u32,
}

impl<K: Kind> minimax::Game for Duel<'_, K> {
    type S = Self;
    /// `None` waits.
    type M = Option<Move>;

    fn generate_moves(duel: &Self, moves: &mut Vec<Self::M>) -> Option<Winner> {
        if duel.at.game.turn(&duel.at.position).side() == duel.side {
            moves.extend(duel.at.best_moves(WIDTH, duel.salt).into_iter().map(Some));
        } else {
            moves.push(None);
        }
        Self::get_winner(duel)
    }

    fn apply(duel: &mut Self, mv: Self::M) -> Option<Self> {
        let at = mv.map_or_else(|| duel.at.clone(), |mv| duel.at.after(mv));
        Some(Self { at, side: opponent(duel.side), ..*duel })
    }

    fn get_winner(duel: &Self) -> Option<Winner> {
        Some(match duel.at.game.outcome(&duel.at.position)?.winner() {
            Some(side) if side == duel.side => Winner::PlayerToMove,
            Some(_) => Winner::PlayerJustMoved,
            None => Winner::Draw,
        })
    }

    fn zobrist_hash(duel: &Self) -> u64 {
        duel.at.game.position_hash(&duel.at.position).rotate_left(duel.side.index() as u32)
    }
}

/// How far ahead the side that is searching stands.
struct Lead<'a, K: Kind>(Side, PhantomData<Duel<'a, K>>);

impl<'a, K: Kind> minimax::Evaluator for Lead<'a, K> {
    type G = Duel<'a, K>;

    fn evaluate(&self, duel: &Duel<'a, K>) -> Evaluation {
        // Hindering counts half: men that are walled in at home would keep this side out of its goal.
        let lead = (side_cost(&duel.at, opponent(self.0)) / 2 - side_cost(&duel.at, self.0)).clamp(-30_000, 30_000);
        (if duel.side == self.0 { lead } else { -lead }) as Evaluation
    }
}

/// The best move in a game of two sides.
pub fn against_one<K: Kind>(at: &Appraisal<'_, K>, salt: u32) -> Option<Move> {
    let (side, options) = (at.game.turn(&at.position).side(), IterativeOptions::new().with_table_byte_size(1 << 16));
    let mut search = IterativeSearch::new(Lead(side, PhantomData), options);
    // `minimax` shuffles the root's moves, and takes no seed. So the root is one ply back, where the opponent waits.
    search.set_max_depth(DEPTH + 1);
    search.choose_move(&Duel { at: at.clone(), side: opponent(side), salt });
    *search.principal_variation().get(1)?
}

/// The first of the best two moves in a row, as if the others stood still.
pub fn alone<K: Kind>(at: &Appraisal<'_, K>, salt: u32) -> Option<Move> {
    let army = at.game.turn(&at.position).army();
    at.best_moves(2 * WIDTH, salt).into_iter().min_by_key(|&first| {
        let next = at.after(first).with_turn(army);
        let second = next.and_then(|next| Some(next.change(*next.best_moves(1, salt).first()?)));
        // The second counts for less: the others may spoil it, and else it could be put off for ever.
        4 * at.change(first) + 3 * second.unwrap_or(0)
    })
}

fn opponent(side: Side) -> Side {
    Side::new(1 - side.index() as u8)
}

fn side_cost<K: Kind>(at: &Appraisal<'_, K>, side: Side) -> Cost {
    at.game.armies_of(side).map(|army| at.cost(army)).sum()
}
