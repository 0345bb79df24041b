//! The evaluation for a game of which only the board and the goals are known.

use alloc::vec::Vec;

use super::alpha_beta::{self, Evaluate};
use super::cost::{CellMap, Cost, CostMap, MOST_ARMIES, STEP, assign_cheapest};
use super::effort::{Effort, Level, scramble};
use super::evaluation::{MoveOrder, Node};
use super::maps::{Routes, aimed_map};
use super::weights::CAREFUL;
use crate::{Army, BoardGame, Cell, Move, Side};

/// About how many nodes are searched in a millisecond.
const PACE: u64 = 100;

/// A move for the army whose turn it is, in a game of your own. `None` if the game is over, or if the position
/// is of other rules.
///
/// It uses the alpha-beta search of [`Bot`](super::Bot), but knows only that men should get near their
/// [`goal`](BoardGame::goal), and how the game ends. It remembers nothing, so in a jam it may go to and fro. For the
/// seven games, with or without a house rule, a `Bot` plays much better.
///
/// ```
/// use jumprace::bot::{Level, choose_move};
/// use jumprace::{BoardGame, Game, Record};
///
/// fn reply<G: BoardGame>(record: &mut Record<G>) {
///     if let Some(mv) = choose_move(record.game(), record.position(), Level::Medium, 1) {
///         record.play(mv).expect("the move is legal, and the record has not ended");
///     }
/// }
/// # reply(&mut Record::new(jumprace::Ugolki::default()));
/// ```
pub fn choose_move<G: BoardGame>(game: &G, position: &G::Position, level: Level, seed: u64) -> Option<Move> {
    game.check_position(position).ok()?;
    let (nodes, noise) = match level {
        Level::Beginner => (0, 3 * STEP),
        Level::Easy => (0, STEP),
        _ => (level.milliseconds() * PACE, STEP / 10),
    };
    let mut random = scramble(seed) ^ game.position_hash(position).wrapping_add(game.round(position).into());
    let moves = Vec::from_iter(game.moves(position).into_iter().map(|mv| {
        random = scramble(random);
        (mv, (random % noise as u64) as Cost)
    }));
    moves.first()?;
    let evaluator = AnyGame::new(game, position);
    let root = evaluator.appraise(*position);
    Some(alpha_beta::best(&evaluator, &root, &moves, 100, &mut Effort::new(nodes, &mut |_| false)).1[0])
}

/// It keeps one cost for each side.
struct AnyGame<'a, G> {
    game: &'a G,
    /// For each army, its side, and a map for each cell of its goal.
    armies: Vec<(Side, Vec<CostMap>)>,
}

impl<'a, G: BoardGame> AnyGame<'a, G> {
    fn new(game: &'a G, position: &G::Position) -> Self {
        let (routes, mut setup) = (Routes::between_neighbors(game.board(), game.holes()), game.setup(position));
        let armies = (0..=u8::MAX).take(setup.army_count()).map(Army::new).map(|army| {
            // Only a turn tells an army's side. An army that cannot have the turn no longer counts.
            setup.set_turn(army);
            let side = game.position(&setup).map(|position| game.turn(&position).side());
            let targets = game.goal(army).into_iter().take(if side.is_ok() { u8::MAX.into() } else { 0 });
            let maps = targets.map(|target| aimed_map(game.board(), target, &routes.steps_to(target), &CAREFUL, 100));
            (side.unwrap_or(Side::new(0)), maps.collect())
        });
        Self { game, armies: armies.collect() }
    }

    fn appraise(&self, position: G::Position) -> Node<G::Position> {
        let (mut costs, mut aims) = ([0; MOST_ARMIES], CellMap::filled(0));
        for (army, (side, maps)) in (0..=u8::MAX).zip(&self.armies) {
            let men = Vec::from_iter(self.game.men(&position, Army::new(army)));
            // If there are more men than targets, they share them.
            let cost = |man: usize, aim: usize| aim.checked_rem(maps.len()).map_or(0, |aim| maps[aim][men[man]]);
            for (man, aim) in assign_cheapest(men.len(), men.len().max(maps.len()), &cost).into_iter().enumerate() {
                costs[side.index()] += cost(man, aim);
                aims[men[man]] = (aim % maps.len().max(1)) as u8;
            }
        }
        Node { position, costs, promises: [0; MOST_ARMIES], aims: Some(aims.into()) }
    }
}

impl<G: BoardGame> Evaluate for AnyGame<'_, G> {
    type Game = G;

    fn game(&self) -> &G {
        self.game
    }

    fn sides(&self, _: &G::Position) -> Vec<Option<Side>> {
        (0..self.game.side_count() as u8).map(|side| Some(Side::new(side))).collect()
    }

    fn list(&self, node: &Node<G::Position>, order: &mut MoveOrder) {
        let maps = &self.armies[self.game.turn(&node.position).army().index()].1;
        let map_of = |man: Cell| maps.get(usize::from(node.aims.as_ref()?[man]));
        self.game.moves_into(&node.position, &mut order.moves);
        order.weigh(|from, to| map_of(from).map_or(0, |map| map[to] - map[from]), |_| 0);
    }

    fn child(&self, node: &Node<G::Position>, _: &MoveOrder, mv: Move) -> Node<G::Position> {
        self.appraise(self.game.play_unchecked(&node.position, mv))
    }
}
