//! Alpha-beta search, for as long as the armies can help or hinder each other.
//!
//! It deepens a round at a time, tries only the most promising moves, and searches the later ones less deeply. With
//! more than two sides it is paranoid: all the others play against the mover, though only with their own best moves.
//! Partners are held to those too.

use alloc::vec;
use alloc::vec::Vec;

use super::cost::{Cost, MOST_ARMIES};
use super::effort::Effort;
use super::evaluation::{Evaluator, MoveOrder, Node};
use crate::{Army, Game, Move, Places, Position, Side, Variant};

/// What a place in the outcome is worth. No sum of costs comes near.
const PLACE: Cost = 20_000_000;
const INFINITE: Cost = 10 * PLACE;
const MOST_PLIES: usize = 48;
/// How many moves are tried for each ply of depth that is left.
const WIDTH: i32 = 3;
/// After so many moves the search is a round shallower, and after four times as many two rounds.
const LATE: i32 = 3;

/// What the search needs to know of a game, besides its rules.
pub(super) trait Evaluate {
    type Game: Game;

    fn game(&self) -> &Self::Game;

    /// The side that each of a node's costs counts for, unless it is out of play.
    fn sides(&self, position: &PositionOf<Self>) -> Vec<Option<Side>>;

    fn list(&self, node: &NodeOf<Self>, order: &mut MoveOrder);

    /// The node after one of the moves that were listed.
    fn child(&self, node: &NodeOf<Self>, order: &MoveOrder, mv: Move) -> NodeOf<Self>;

    /// Whether the search may stop here.
    fn is_quiet(&self, _: &PositionOf<Self>) -> bool {
        true
    }

    /// By how many places `side` leads, if it has left a game that goes on.
    fn lead_if_done(&self, _: &PositionOf<Self>, _side: Side) -> Option<Cost> {
        None
    }
}

type PositionOf<E> = <<E as Evaluate>::Game as Game>::Position;
type NodeOf<E> = Node<PositionOf<E>>;

impl Evaluate for Evaluator<'_> {
    type Game = Variant;

    fn game(&self) -> &Variant {
        self.game
    }

    #[inline]
    fn sides(&self, position: &Position) -> Vec<Option<Side>> {
        let game = self.game;
        game.armies().map(|army| game.side_of(army).filter(|_| game.is_playing(position, army))).collect()
    }

    fn list(&self, node: &Node, order: &mut MoveOrder) {
        order.fill(self, node);
    }

    fn child(&self, node: &Node, order: &MoveOrder, mv: Move) -> Node {
        let mut next = self.after(node, mv);
        next.promises[self.mover(node).index()] = order.promise(mv, self.promises);
        next
    }

    fn is_quiet(&self, position: &Position) -> bool {
        !self.has_distinct_men || !self.game.is_jump_due(position)
    }

    fn lead_if_done(&self, position: &Position, side: Side) -> Option<Cost> {
        // While others play on, any finish is better than none, and the sooner the better.
        let least = || if self.game.has_withdrawn(position, side) { Cost::MIN } else { 1 };
        self.is_done(position, side).then(|| lead_in(&self.game.standings(position), side).max(least()))
    }
}

/// The sides that are placed below `side`, less those above it.
fn lead_in(places: &Places, side: Side) -> Cost {
    places.iter().map(|other| other.cmp(&places[side.index()]) as Cost).sum()
}

/// What is asked of a position: its score to a depth, as far as that lies between `alpha` and `beta`.
#[derive(Clone, Copy)]
struct Question {
    depth: i32,
    /// How far the position is from the root.
    ply: usize,
    alpha: Cost,
    beta: Cost,
}

struct Search<'a, 'b, E> {
    evaluator: &'a E,
    effort: &'a mut Effort<'b>,
    /// The army that is to move at the root, and its side.
    army: Army,
    side: Side,
    /// For each army, the percentage at which its cost counts for the side.
    weights: [Cost; MOST_ARMIES],
    /// Whether more than two armies are playing.
    is_crowded: bool,
    /// The plies of a round.
    round: i32,
    table: Transpositions,
    /// For each ply, the last two moves that refuted something.
    killers: [[Move; 2]; MOST_PLIES],
    spare_orders: Vec<MoveOrder>,
    /// Whether some line was cut short by the depth, so that a deeper search could tell more.
    met_horizon: bool,
}

/// The score and the line of the best of `moves`, each of which comes with a bonus to its score. There must be one. The
/// opponents' costs count for `hindrance` percent.
pub(super) fn best<E: Evaluate>(
    evaluator: &E,
    root: &NodeOf<E>,
    moves: &[(Move, Cost)],
    hindrance: Cost,
    effort: &mut Effort<'_>,
) -> (Cost, Vec<Move>) {
    let mut search = Search::new(evaluator, root, hindrance, effort);
    let (mut order, mut ranked) = (MoveOrder::default(), Vec::<(Cost, Move, Cost)>::new());
    evaluator.list(root, &mut order);
    for &(mv, bonus) in moves {
        let next = evaluator.child(root, &order, mv);
        let score = search.result(&next, 1).unwrap_or_else(|| search.standing(&next)) + bonus;
        ranked.insert(ranked.partition_point(|other| other.0 >= score), (score, mv, bonus));
    }
    // Every line ends with a move of the army that began it.
    let mut depth = 1 + search.round;
    while depth < MOST_PLIES as i32 && ranked[0].0 < PLACE / 2 && search.deepen(root, &order, &mut ranked, depth) {
        depth += search.round;
    }
    let (score, mv, _) = ranked[0];
    let remembered = &mut |position: &_| Some(search.table.get(evaluator.game().position_hash(position))?.best);
    (score, remembered_line(evaluator.game(), &root.position, mv, MOST_PLIES, remembered))
}

/// By how much the first move of one line scores more than that of another, at each depth that the effort reaches. The
/// rest of each line is tried first. `None` if the search sees the end of the game, which is not measured in costs.
#[inline]
pub(super) fn margins(
    evaluator: &Evaluator<'_>,
    root: &Node,
    lines: [&[Move]; 2],
    hindrance: Cost,
    effort: &mut Effort<'_>,
) -> Option<Vec<Cost>> {
    let (game, mut order) = (evaluator.game, MoveOrder::default());
    let mut search = Search::new(evaluator, root, hindrance, effort);
    for line in lines {
        let mut position = root.position;
        for &best in line.iter().take(MOST_PLIES) {
            let entry = Entry { best, score: 0, depth: 0, is_floor: false, is_ceiling: false };
            search.table.insert(game.position_hash(&position), entry);
            position = game.play_unchecked(&position, best);
        }
    }
    order.fill(evaluator, root);
    let mut margins = Vec::new();
    for depth in (1..MOST_PLIES as i32).step_by(search.round as usize) {
        let question = Question { depth, ply: 0, alpha: -INFINITE, beta: INFINITE };
        match lines.map(|line| search.try_move(root, &order, line[0], 0, question)) {
            [Some(first), Some(second)] if first.abs().max(second.abs()) > PLACE / 2 => return None,
            [Some(first), Some(second)] => margins.push(first - second),
            _ => break,
        }
    }
    Some(margins)
}

/// Whether a score says that the side is sure to end among the last.
pub(super) fn is_loss(score: Cost) -> bool {
    score < -PLACE / 2
}

impl<'a, 'b, E: Evaluate> Search<'a, 'b, E> {
    fn new(evaluator: &'a E, root: &NodeOf<E>, hindrance: Cost, effort: &'a mut Effort<'b>) -> Self {
        let (game, mut weights, mut playing) = (evaluator.game(), [0; MOST_ARMIES], 0);
        let (side, opponents) = (game.turn(&root.position).side(), (game.side_count() as Cost - 1).max(1));
        for (weight, owner) in weights.iter_mut().zip(evaluator.sides(&root.position)).filter(|pair| pair.1.is_some()) {
            *weight = if owner == Some(side) { -100 } else { hindrance / opponents };
            playing += 1;
        }
        Self {
            table: Transpositions::new(effort.left()),
            evaluator,
            effort,
            army: game.turn(&root.position).army(),
            side,
            weights,
            is_crowded: playing > 2,
            round: playing.max(2),
            killers: [[Move::PASS; 2]; MOST_PLIES],
            spare_orders: Vec::new(),
            met_horizon: false,
        }
    }

    /// Searches the root's moves to a depth, and brings the best to the front. Says whether to go deeper.
    fn deepen(&mut self, root: &NodeOf<E>, order: &MoveOrder, ranked: &mut [(Cost, Move, Cost)], depth: i32) -> bool {
        self.met_horizon = false;
        let mut best = -INFINITE;
        for index in 0..ranked.len() {
            let (_, mv, bonus) = ranked[index];
            let question = Question { depth, ply: 0, alpha: best - bonus, beta: INFINITE };
            // At the root, moves become late half as soon.
            let Some(score) = self.try_move(root, order, mv, (index as i32 + 1) / 2, question) else { return false };
            if score + bonus > best {
                best = score + bonus;
                ranked[index].0 = best;
                ranked[..=index].rotate_right(1);
            }
        }
        self.met_horizon
    }

    /// The score of a move, for its maker. All but the first must beat `alpha` in a cheaper search to get a full one.
    fn try_move(
        &mut self,
        node: &NodeOf<E>,
        order: &MoveOrder,
        mv: Move,
        rank: i32,
        question: Question,
    ) -> Option<Cost> {
        let (Question { depth, ply, alpha, beta }, next) = (question, self.evaluator.child(node, order, mv));
        let late_rounds = i32::from(rank >= LATE) + i32::from(rank >= 4 * LATE);
        let reduction = self.round * late_rounds.min((depth - 2).max(0) / self.round);
        let keeps_turn = self.is_ours(node) == self.is_ours(&next);
        let mut ask = |depth, beta: Cost| match keeps_turn {
            true => self.search(&next, Question { depth, ply: ply + 1, alpha, beta }),
            false => Some(-self.search(&next, Question { depth, ply: ply + 1, alpha: -beta, beta: -alpha })?),
        };
        if rank > 0 {
            let score = ask(depth - 1 - reduction, alpha + 1)?;
            if score <= alpha || (reduction == 0 && score >= beta) {
                return Some(score);
            }
        }
        ask(depth - 1, beta)
    }

    /// The score for the army to move, or `None` if the effort has run out.
    fn search(&mut self, node: &NodeOf<E>, question: Question) -> Option<Cost> {
        let (Question { depth, ply, alpha, beta }, game) = (question, self.evaluator.game());
        let sign = if self.is_ours(node) { 1 } else { -1 };
        if let Some(score) = self.result(node, ply) {
            return Some(sign * score);
        }
        if ply >= MOST_PLIES || (depth <= 0 && self.evaluator.is_quiet(&node.position)) {
            self.met_horizon = true;
            return Some(sign * self.standing(node));
        }
        let hash = game.position_hash(&node.position);
        let known = self.table.get(hash);
        if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth)
            && ((entry.is_floor && entry.score >= beta) || (entry.is_ceiling && entry.score <= alpha))
        {
            self.met_horizon = true;
            return Some(entry.score);
        }
        if !self.effort.spend() {
            return None;
        }
        let mut order = self.spare_orders.pop().unwrap_or_default();
        self.evaluator.list(node, &mut order);
        let (score, best) = self.search_moves(node, &mut order, known.map(|entry| entry.best), question)?;
        self.spare_orders.push(order);
        let (is_floor, is_ceiling) = (score > alpha, score < beta);
        self.table.insert(hash, Entry { best, score, depth: depth as i16, is_floor, is_ceiling });
        Some(score)
    }

    fn search_moves(
        &mut self,
        node: &NodeOf<E>,
        order: &mut MoveOrder,
        known: Option<Move>,
        question: Question,
    ) -> Option<(Cost, Move)> {
        let Question { depth, ply, alpha, beta } = question;
        let [killer, older_killer] = self.killers[ply];
        let (width, favourites) = match depth {
            ..=1 => (1, [None; 4]),
            _ if self.is_crowded && self.evaluator.game().turn(&node.position).army() != self.army => {
                (1 + i32::from(depth > self.round), [None; 4])
            }
            _ => (WIDTH * depth, [known, None, Some(killer), Some(older_killer)]),
        };
        let mut best = (-INFINITE, Move::PASS);
        for rank in 0..width {
            let favourite = favourites.get(rank as usize).copied().flatten();
            let Some(mv) = (if width == 1 { order.best() } else { order.pick(favourite) }) else { break };
            let score = self.try_move(node, order, mv, rank, Question { alpha: alpha.max(best.0), ..question })?;
            if score > best.0 {
                best = (score, mv);
            }
            if score >= beta {
                if rank > 0 && mv != killer {
                    self.killers[ply] = [mv, killer];
                }
                break;
            }
        }
        Some(best)
    }

    fn is_ours(&self, node: &NodeOf<E>) -> bool {
        self.evaluator.game().turn(&node.position).side() == self.side
    }

    /// How far ahead the side stands.
    fn standing(&self, node: &NodeOf<E>) -> Cost {
        let weighted = |army: usize| i64::from(self.weights[army]) * i64::from(node.costs[army] - node.promises[army]);
        ((0..MOST_ARMIES).map(weighted).sum::<i64>() / 100) as Cost
    }

    /// The side's score, if its place is settled. A win is better soon, and a loss late.
    fn result(&self, node: &NodeOf<E>, ply: usize) -> Option<Cost> {
        let lead = match self.evaluator.lead_if_done(&node.position, self.side) {
            Some(lead) => lead,
            None => match self.evaluator.game().outcome(&node.position)? {
                alone if alone.places().len() == 1 => alone.winner().map_or(-1, |_| 1),
                outcome => lead_in(outcome.places(), self.side),
            },
        };
        Some(lead * PLACE - lead.signum() * ply as Cost)
    }
}

/// This bounds the memory of a [`Transpositions`], to 16 MB.
const MOST_ENTRIES: u64 = 1 << 20;

/// The result of searching a position.
#[derive(Clone, Copy)]
struct Entry {
    best: Move,
    score: Cost,
    depth: i16,
    /// Whether the true score is at least, or at most, this one.
    is_floor: bool,
    is_ceiling: bool,
}

/// An entry for each position, until one that was searched as deeply takes its place.
struct Transpositions(Vec<Option<(u32, Entry)>>);

impl Transpositions {
    #[inline]
    fn new(nodes: u64) -> Self {
        Self(vec![None; (nodes / 2).clamp(1, MOST_ENTRIES).next_power_of_two() as usize])
    }

    #[inline]
    fn get(&self, hash: u64) -> Option<Entry> {
        let (slot, check) = split(hash, self.0.len());
        self.0[slot].filter(|found| found.0 == check).map(|found| found.1)
    }

    #[inline]
    fn insert(&mut self, hash: u64, entry: Entry) {
        let (slot, check) = split(hash, self.0.len());
        if self.0[slot].is_none_or(|old| old.0 == check || old.1.depth <= entry.depth) {
            self.0[slot] = Some((check, entry));
        }
    }
}

/// A hash's slot among a power of two, and the bits that tell it from others there.
pub(super) fn split(hash: u64, slots: usize) -> (usize, u32) {
    (hash as usize & (slots - 1), (hash >> 32) as u32)
}

/// A move, and the best play after it as far as that is remembered, up to `most` moves in all.
pub(super) fn remembered_line<G: Game>(
    game: &G,
    root: &G::Position,
    first: Move,
    most: usize,
    best: &mut dyn FnMut(&G::Position) -> Option<Move>,
) -> Vec<Move> {
    let (mut line, mut position) = (vec![first], game.play_unchecked(root, first));
    while let Some(mv) = best(&position).filter(|_| line.len() < most)
        && let Ok(next) = game.play(&position, mv)
    {
        line.push(mv);
        position = next;
    }
    line
}
