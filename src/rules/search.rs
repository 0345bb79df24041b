//! What a search asks, besides the legal moves.

use smallvec::SmallVec;

use super::kind::Kind;
use super::{Engine, Rules};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Move, MoveKind, MoveList};
use crate::state::{Call, Play, Position, Table};

/// # For a search
impl<K: Kind> Rules<K> {
    /// Visits each man that has a move, with the set of its destinations, without making a list. Drops, passes and
    /// calls have no origin, and are left out. When every move is wanted, a list is faster.
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let mut moves = 0;
    /// game.for_each_origin(&game.start(), |_, destinations| moves += destinations.len());
    /// assert_eq!(moves, 40);
    /// ```
    pub fn for_each_origin(&self, position: &Position, mut visit: impl FnMut(Cell, CellSet)) {
        self.engine.for_each_origin(position, &mut visit);
    }

    /// Clears `moves`, then fills it with the steps, hops and drops that `army` would have if it were to move and the
    /// game went on. There is no pass or call among them, and an army that has finished or withdrawn has none. To play
    /// one, see [`with_turn`](Self::with_turn).
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma, MoveList};
    ///
    /// let (game, mut moves) = (Halma::default(), MoveList::new());
    /// game.army_moves_into(&game.start(), Army::new(1), &mut moves);
    /// assert!(moves.contains(&"l15-k15".parse()?));
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn army_moves_into(&self, position: &Position, army: Army, moves: &mut MoveList) {
        if self.is_playing(position, army) { self.engine.army_moves_into(position, army, moves) } else { moves.clear() }
    }

    /// An army's mobility: how many moves [`army_moves_into`](Self::army_moves_into) gives.
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma};
    ///
    /// let game = Halma::default();
    /// assert_eq!(game.count_army_moves(&game.start(), Army::new(1)), 40);
    /// ```
    pub fn count_army_moves(&self, position: &Position, army: Army) -> usize {
        if self.is_playing(position, army) { self.engine.count_army_moves(position, army) } else { 0 }
    }

    /// The same men and round with `army` to move: a null move, or a step of best-reply search. In Salta, handing over
    /// the turn lets a call lapse. `None` if the army has finished or withdrawn.
    ///
    /// ```
    /// use jumprace::{Army, Game, Halma};
    ///
    /// let game = Halma::default();
    /// let position = game.with_turn(&game.start(), Army::new(1)).unwrap();
    /// assert!(game.play(&position, "l15-k15".parse()?).is_ok());
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_turn(&self, position: &Position, army: Army) -> Option<Position> {
        self.is_playing(position, army).then(|| self.engine.with_turn(position, army))
    }

    /// For each cell, by its [`Board::index`](crate::Board::index), the steps to the nearest cell of an army's
    /// [`goal`](Self::goal), as [`Board::distance`](crate::Board::distance) counts them.
    /// Salta's men each have a target of their own: see
    /// [`targets`](Self::targets).
    ///
    /// ```
    /// use jumprace::{Army, ChineseCheckers};
    ///
    /// let game = ChineseCheckers::default();
    /// let south_tip = game.board().index("m1".parse()?).unwrap();
    /// assert_eq!(game.goal_distances(Army::new(0))[south_tip], 13);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn goal_distances(&self, army: Army) -> &[u8] {
        self.seat(army).map_or(&[], |seat| &seat.distances)
    }

    /// By how many steps a legal move lowers the mover's [`distance`](Self::distance). It is 0 for a drop, a pass and a
    /// call.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game};
    ///
    /// let game = ChineseCheckers::default();
    /// assert_eq!(game.gain(&game.start(), "k3-k5".parse()?), 2);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn gain(&self, position: &Position, mv: Move) -> i32 {
        Gauge::new(self.table(), position).gain(mv)
    }

    /// Clears `moves`, then fills it with the legal moves that gain ground: those whose [`gain`](Self::gain) is above
    /// 0, and drops.
    ///
    /// Games of uniformly random moves never end, so playouts draw from these. There may be none while the game goes
    /// on, as when men in the goal must make room for the last: then draw from all the moves.
    ///
    /// ```
    /// use jumprace::{ChineseCheckers, Game, MoveList};
    ///
    /// let (game, mut moves) = (ChineseCheckers::default(), MoveList::new());
    /// game.gaining_moves_into(&game.parse_position("i9/e14 1")?, &mut moves);
    /// moves.sort();
    /// assert_eq!(format!("{moves:?}"), "[i9-h10, i9-i10]");
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    pub fn gaining_moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.engine.gaining_moves_into(position, moves);
    }
}

impl Engine {
    fn with_turn(&self, position: &Position, turn: Army) -> Position {
        let call = if turn == position.turn { position.call } else { Call::None };
        let mut next = Position { turn, call, ..*position };
        next.verdict = self.table.verdict(&next);
        next
    }

    fn gaining_moves_into(&self, position: &Position, moves: &mut MoveList) {
        self.moves_into(position, moves);
        let gauge = Gauge::new(&self.table, position);
        moves.retain(|&mv| gauge.gain(mv) > 0 || matches!(mv.kind(), MoveKind::Drop(_)));
    }
}

/// Measures the gain of the moves of one position.
struct Gauge<'a> {
    table: &'a Table,
    position: &'a Position,
    /// Where there is a choice of targets, the mover's distance to each.
    totals: SmallVec<[i32; 2]>,
}

impl<'a> Gauge<'a> {
    #[inline]
    fn new(table: &'a Table, position: &'a Position) -> Self {
        let (seat, mut totals) = (table.seat(position.turn), SmallVec::new());
        if seat.targets.len() > 1 {
            totals.extend(seat.targets.iter().map(|target| table.distance_to(position, position.turn, target) as i32));
        }
        Self { table, position, totals }
    }

    #[inline]
    fn gain(&self, mv: Move) -> i32 {
        let MoveKind::Travel { from, to } = mv.kind() else { return 0 };
        let seat = self.table.seat(self.position.turn);
        if let Play::Salta(_) = self.table.play {
            let number = self.position.numbered[self.position.turn.index() % 2].number_on(from);
            let left = |cell| self.table.board.distance(cell, seat.own_targets.cell(number)) as i32;
            return left(from) - left(to);
        }
        let towards = |target: usize| {
            let distances = &seat.targets[target].distances;
            i32::from(distances[from.code()]) - i32::from(distances[to.code()])
        };
        match *self.totals {
            [first, second] => first.min(second) - (first - towards(0)).min(second - towards(1)),
            _ => towards(0),
        }
    }
}
