//! The computer's evaluation. Each man is bound for a goal cell of its own, and costs more the further it is from it.

use jumprace::kind::Kind;
use jumprace::{Army, Cell, Game, Move, MoveKind, Position, Rules};
use pathfinding::prelude::{Matrix, kuhn_munkres_min};

use super::maps::{Cost, Map, index};

const MOST_CELLS: usize = 17 * 17;
const MOST_ARMIES: usize = 6;
const UNDROPPED: Cost = 1000;
/// On top of its distance, so that a shelter is taken before someone else takes it.
const UNSHELTERED: Cost = 16;

/// A game's maps.
pub struct Atlas<K: Kind> {
    game: Rules<K>,
    /// For each army, one for each of its targets; in Salta, in the order of the men.
    maps: Vec<Vec<Map>>,
    /// In Conspirators all men share this one, which leads to the nearest shelter that is empty.
    to_shelter: Vec<Cost>,
}

impl<K: Kind> Atlas<K> {
    pub fn new(game: &Rules<K>) -> Self {
        let maps = game.armies().map(|army| Map::all_of(game, army));
        Self { game: game.clone(), maps: maps.collect(), to_shelter: vec![0; game.board().cell_count()] }
    }

    /// Gives each man its target, and adds up the costs.
    pub fn appraise(&mut self, position: &Position) -> Appraisal<'_, K> {
        self.find_empty_shelters(position);
        let game = &self.game;
        let mut appraisal =
            Appraisal { game, position: *position, maps: [&self.to_shelter; MOST_CELLS], costs: [0; MOST_ARMIES] };
        for army in game.armies().filter(|&army| game.is_playing(position, army)) {
            let men = Vec::from_iter(game.men(position, army));
            let mut cost = game.men_to_drop(position, army) as Cost * UNDROPPED;
            for (&man, map) in men.iter().zip(self.assign(position, army, &men)) {
                let index = index(game.board(), man);
                appraisal.maps[index] = map;
                cost += map[index];
            }
            appraisal.costs[army.index()] = cost;
        }
        appraisal
    }

    /// A map for each of the men, such that their total cost is least.
    fn assign(&self, position: &Position, army: Army, men: &[Cell]) -> Vec<&[Cost]> {
        let (game, maps) = (&self.game, &self.maps[army.index()]);
        if !game.shelters().is_empty() {
            return vec![&self.to_shelter; men.len()];
        }
        let own_targets = men.iter().map(|&man| Some(game.man_at(position, man)?.symbol()?.index()));
        let chosen = own_targets.collect::<Option<Vec<_>>>().unwrap_or_else(|| {
            let cost = |(man, map): (usize, usize)| maps[map].costs[index(game.board(), men[man])];
            kuhn_munkres_min(&Matrix::from_fn(men.len(), maps.len(), cost)).1
        });
        chosen.into_iter().map(|map| &*maps[map].costs).collect()
    }

    fn find_empty_shelters(&mut self, position: &Position) {
        let (board, shelters) = (self.game.board(), self.game.shelters());
        let empty = shelters - self.game.occupied(position);
        let maps = Vec::from_iter(self.maps[0].iter().filter(|map| empty.contains(map.target)));
        for index in (board.cells() - shelters).iter().map(|cell| index(board, cell)) {
            self.to_shelter[index] = UNSHELTERED + maps.iter().map(|map| map.costs[index]).min().unwrap_or(0);
        }
    }
}

/// A position with its costs, which follow its moves at the price of two look-ups.
#[derive(Clone)]
pub struct Appraisal<'a, K: Kind> {
    pub game: &'a Rules<K>,
    pub position: Position,
    /// By index, the map of the man on each cell.
    maps: [&'a [Cost]; MOST_CELLS],
    costs: [Cost; MOST_ARMIES],
}

impl<K: Kind> Appraisal<'_, K> {
    pub fn cost(&self, army: Army) -> Cost {
        self.costs[army.index()]
    }

    /// What a move adds to the mover's cost: the less the better.
    pub fn change(&self, mv: Move) -> Cost {
        let index = |cell| index(self.game.board(), cell);
        match mv.kind() {
            MoveKind::Travel { from, to } => self.maps[index(from)][index(to)] - self.maps[index(from)][index(from)],
            MoveKind::Drop(cell) => self.maps[index(cell)][index(cell)] - UNDROPPED,
            _ => 0,
        }
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut next = Self { position: self.game.play_unchecked(&self.position, mv), ..*self };
        next.costs[self.game.turn(&self.position).army().index()] += self.change(mv);
        if let MoveKind::Travel { from, to } = mv.kind() {
            next.maps.swap(index(self.game.board(), from), index(self.game.board(), to));
        }
        next
    }

    /// The same men with `army` to move, unless it has finished.
    pub fn with_turn(self, army: Army) -> Option<Self> {
        Some(Self { position: self.game.with_turn(&self.position, army)?, ..self })
    }

    /// The legal moves, less Salta's call and the steps that could be called.
    pub fn fair_moves(&self) -> Vec<Move> {
        let mut moves = self.game.moves(&self.position).to_vec();
        let jump_is_due = self.game.is_jump_due(&self.position);
        let is_jump =
            |mv: Move| mv.from().zip(mv.to()).is_some_and(|(from, to)| self.game.board().distance(from, to) == 2);
        moves.retain(|&mv| mv != Move::SALTA && (!jump_is_due || is_jump(mv)));
        moves
    }

    /// At most `count` of the fair moves, the most promising first. The `salt` decides between equals.
    pub fn best_moves(&self, count: usize, salt: u32) -> Vec<Move> {
        let lot = |mv| u32::from(self.game.action_index(mv).unwrap_or(0)).wrapping_mul(salt | 1);
        let mut ranked = Vec::from_iter(self.fair_moves().into_iter().map(|mv| (self.change(mv), lot(mv), mv)));
        if count < ranked.len() {
            ranked.select_nth_unstable(count);
            ranked.truncate(count);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., mv)| mv).collect()
    }
}
