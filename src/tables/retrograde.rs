//! The moves that lead into a position.
//!
//! A hop can be walked back over the same man, so a generator with the directions reversed finds where each man may
//! have come from. Where nothing else can matter, those are the answer. Otherwise they are only candidates: each is
//! taken back and played again, and the rules for playing forwards decide.

use alloc::vec::Vec;
use core::fmt;

use crate::board::{Cell, CellSet, Direction, DirectionSet};
use crate::game::{Army, Move, MoveKind};
use crate::movegen::{Goals, Limits, Mover};
use crate::options::{Duty, Pass};
use crate::rules::kind::Kind;
use crate::rules::{Call, Position, Rulebook, Rules, Seat};

/// Finds the moves that lead *into* a position, for working back from the ends of games. Get one from
/// [`Rules::retrograde`](crate::Rules::retrograde), and keep it. Threads can share it.
///
/// ```
/// use jumprace::{Game, Ugolki};
///
/// let game = Ugolki::default();
/// let retrograde = game.retrograde();
/// let won = game.parse_position("e5/a8 2")?;
/// assert!(game.outcome(&won).is_some());
///
/// let mut unmoves = Vec::new();
/// retrograde.unmoves_into(&won, &mut unmoves);
/// assert_eq!(unmoves.len(), 5); // from f5, e6 or f6 the game would have been over already
/// for &unmove in &unmoves {
///     let before = retrograde.unplay(&won, unmove);
///     assert_eq!(game.play(&before, unmove.mv())?, won);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # What counts as a way in
///
/// There is one [`Unmove`] for each valid position and each legal move of it that gives this position. That holds in
/// all seven games and under every option. Passes, drops and calls are moves, but a withdrawal is not. The earlier
/// position is valid, but play from the start need not reach it.
///
/// The round goes back with the turn, with one exception, which lets a table leave rounds aside: where it would go
/// back to 0, it stays at 1. Under `limit` and `leave-home` the round is part of the game, so there nothing comes
/// before the first move of round 1.
#[derive(Clone)]
pub struct Retrograde<'a> {
    book: &'a Rulebook,
    /// For each army, a generator whose directions are reversed, and which no area holds back.
    reversed: Vec<Mover>,
    /// Whether the rules allow every move that those generators find.
    is_reversible: bool,
}

/// One way into a position: a move, the army that made it, and all else that is needed to take it back.
///
/// The move alone does not always tell what came before, so two unmoves of one position may have the same move. For
/// example, an army may have finished by this move or by an earlier one. See [`Retrograde`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unmove {
    mv: Move,
    // The rest is the state before the move.
    army: Army,
    /// How many armies had finished.
    finished: u8,
    call: Call,
    round: u32,
}

impl Unmove {
    /// The move as it was played: its man stands on [`to`](Move::to).
    #[inline]
    pub fn mv(self) -> Move {
        self.mv
    }

    /// The army that made the move. It need not be the one before the army to move, since finished armies are skipped.
    #[inline]
    pub fn army(self) -> Army {
        self.army
    }

    /// The position that the move was made in.
    #[inline]
    fn take_back(self, book: &Rulebook, position: &Position) -> Position {
        let mut before = *position;
        match (self.mv.kind(), self.call) {
            (MoveKind::Travel { from, to }, _) => book.family.move_man(book, &mut before, self.army, to, from),
            (MoveKind::Salta, Call::Open(from, to)) => book.family.move_man(book, &mut before, position.turn, from, to),
            (MoveKind::Drop(cell), _) if !book.has_distinct_men() => book.take_man(&mut before, self.army, cell),
            _ => {}
        }
        if !position.out.is_empty() {
            before.finished = position.finished.iter().take(self.finished.into()).collect();
        }
        (before.turn, before.round, before.call) = (self.army, self.round, self.call);
        book.settle(&mut before);
        before
    }
}

impl<K: Kind> Rules<K> {
    /// Builds a [`Retrograde`], which finds the moves that lead into a position, and has an example. It allocates,
    /// so ask once.
    pub fn retrograde(&self) -> Retrograde<'_> {
        Retrograde::new(&self.book)
    }
}

impl<'a> Retrograde<'a> {
    #[inline]
    fn new(book: &'a Rulebook) -> Self {
        let (mut reversed, mut is_reversible) = (Vec::new(), book.sheet.has_chains());
        for army in book.armies() {
            let Limits { cells, steps, hops, chains, long_hops, unhoppable, .. } = *book.seat(army).mover.limits();
            let reverse = |ways: DirectionSet| ways.iter().map(Direction::opposite).collect();
            let limits =
                Limits { hops: reverse(hops), chains, long_hops, unhoppable, ..Limits::new(cells, reverse(steps)) };
            reversed.push(Mover::new(book.processor, book.layout, army.index(), book.seats().len(), limits));
            is_reversible &= book.house_rule.is_none() && !has_areas(book.seat(army).mover.limits());
        }
        Self { book, reversed, is_reversible }
    }

    /// Clears `unmoves`, then fills it with every way into a position. The game may be over in that position.
    #[inline]
    pub fn unmoves_into(&self, position: &Position, unmoves: &mut Vec<Unmove>) {
        let book = self.book;
        book.assert_own(position);
        unmoves.clear();
        if self.has_just_withdrawn(position) {
            return;
        }
        if position.call == Call::JumpOwed {
            return self.add_calls(position, unmoves);
        }
        // Goes back through the order of play, past the armies that may have been skipped.
        let (mut army, mut is_new_round) = (position.turn, false);
        for _ in book.seats() {
            is_new_round |= army == book.options.first;
            army = Army::new(army.index().checked_sub(1).unwrap_or(book.seats().len() - 1) as u8);
            let round = position.round.saturating_sub(is_new_round.into());
            if round > 0 || book.deadline.is_none() {
                self.add_turn(position, army, round.max(1), unmoves);
            }
            if is_new_round && position.round == u32::MAX {
                // The round stops there, so it may have been the same.
                self.add_turn(position, army, u32::MAX, unmoves);
            }
            if !position.out.contains(army) {
                return;
            }
        }
    }

    /// The position that a move was made in. The unmove must be one of this position's. Any other gives a position
    /// that means nothing, but does not panic.
    #[must_use]
    #[inline]
    pub fn unplay(&self, position: &Position, unmove: Unmove) -> Position {
        self.book.assert_own(position);
        if unmove.army.index() < self.reversed.len() { unmove.take_back(self.book, position) } else { *position }
    }

    /// A withdrawn side keeps its men only if the withdrawal ended the game, and then no move came last.
    #[inline]
    fn has_just_withdrawn(&self, position: &Position) -> bool {
        let has_withdrawn = |seat: &&Seat| self.book.has_withdrawn(position, seat.turn.side());
        !position.out.is_empty()
            && self.book.seats().iter().filter(has_withdrawn).any(|seat| !position.men(seat.turn.army()).is_empty())
    }

    /// Adds the ways in by a move of one army in one round.
    #[inline]
    fn add_turn(&self, position: &Position, army: Army, round: u32, unmoves: &mut Vec<Unmove>) {
        let (book, Some(reversed)) = (self.book, self.reversed.get(army.index())) else { return };
        let unmove = |mv| Unmove { mv, army, finished: 0, call: Call::None, round };
        let doubtful = self.doubtful_origins(position, army);
        let mut add_travel = |from, to| match unmove(Move::new(from, to)) {
            unmove if doubtful.contains(from) => self.add_candidate(position, unmove, unmoves),
            unmove => unmoves.push(unmove),
        };
        if book.sheet.has_chains() {
            for mv in &reversed.move_set(&position.planes, Goals::None) {
                if let MoveKind::Travel { from, to } = mv.kind() {
                    add_travel(to, from);
                }
            }
        } else {
            self.for_each_short_origin(position, army, 2, &mut add_travel);
        }
        if book.options.pass == Pass::Free || !book.has_move(position, army) {
            self.add_candidate(position, unmove(Move::PASS), unmoves);
        }
        let zone = book.family.drop_zone();
        if !zone.is_empty() {
            for cell in zone & position.men(army) {
                self.add_candidate(position, unmove(Move::drop(cell)), unmoves);
            }
        }
    }

    /// The cells from which a man's move to this position must be checked. From any other it is sure that the move was
    /// legal, and that nobody had finished.
    #[inline]
    fn doubtful_origins(&self, position: &Position, army: Army) -> CellSet {
        let book = self.book;
        let is_uneventful = position.out.is_empty()
            && !position.is_over()
            && !position.dropping.contains(army)
            && book.deadline.is_none_or(|last| position.round <= last);
        if !self.is_reversible || !is_uneventful {
            return book.playable;
        }
        let seat = book.seat(army);
        let outside = seat.goals.iter().fold(seat.men(position), |men, goal| men & !goal.bits);
        let mut doubtful = if outside.len() <= 1 { seat.goal } else { CellSet::new() };
        if !book.watched.is_empty() {
            let empty = !position.planes.occupied();
            for goal in book.seats().iter().flat_map(|seat| &seat.goals) {
                if (goal.bits & empty).len() == 1 {
                    doubtful |= goal.cells;
                }
            }
        }
        doubtful
    }

    /// Visits each empty cell within `reach` steps of one of an army's men in a straight line, with the man's cell.
    #[inline]
    fn for_each_short_origin(&self, position: &Position, army: Army, reach: u8, visit: &mut dyn FnMut(Cell, Cell)) {
        let book = self.book;
        for man in position.men(army) {
            for way in book.board.directions().iter() {
                for steps in 1..reach + 1 {
                    match book.board.walk(man, way, steps) {
                        Some(cell) if position.army_at(cell).is_none() => visit(cell, man),
                        _ => {}
                    }
                }
            }
        }
    }

    /// Adds a move for each state, besides the men, from which it would have led here.
    #[inline(never)]
    fn add_candidate(&self, position: &Position, unmove: Unmove, unmoves: &mut Vec<Unmove>) {
        for finished in 0..position.finished.iter().count() as u8 + 1 {
            self.add_if_exact(position, Unmove { finished, ..unmove }, unmoves);
        }
        if self.book.options.duty == Duty::Called {
            self.add_if_exact(position, Unmove { call: Call::JumpOwed, ..unmove }, unmoves);
            let before = unmove.take_back(self.book, position);
            self.for_each_short_origin(&before, self.book.seat(unmove.army).next, 1, &mut |from, to| {
                self.add_if_exact(position, Unmove { call: Call::Open(from, to), ..unmove }, unmoves);
            });
        }
    }

    /// A jump is owed only after a call, which may have taken back any step.
    #[inline]
    fn add_calls(&self, position: &Position, unmoves: &mut Vec<Unmove>) {
        let army = self.book.seat(position.turn).next;
        let round = position.round.saturating_add((army == self.book.options.first).into());
        self.for_each_short_origin(position, position.turn, 1, &mut |to, from| {
            let call = Unmove { mv: Move::SALTA, army, finished: 0, call: Call::Open(from, to), round };
            self.add_if_exact(position, call, unmoves);
        });
    }

    /// Adds an unmove if the position before it is valid, and its move is legal there and gives this position.
    #[inline(never)]
    fn add_if_exact(&self, position: &Position, unmove: Unmove, unmoves: &mut Vec<Unmove>) {
        let (book, before) = (self.book, unmove.take_back(self.book, position));
        let should_be_out = |army| !before.out.contains(army) && book.shows_finished(&before, army);
        if before.out.contains(before.turn) || book.armies().any(should_be_out) {
            return;
        }
        if book.check_move(&before, unmove.mv).is_err() {
            return;
        }
        let mut after = book.play_fully(&before, unmove.mv);
        if position.round == 1 && before.round == 1 {
            after.round = 1;
        }
        if after == *position && (before.call == Call::None || is_valid_call(book, before)) {
            unmoves.push(unmove);
        }
    }
}

impl fmt::Debug for Retrograde<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Retrograde({})", self.book.options)
    }
}

/// Whether an option keeps men in or out of some cells.
#[inline]
fn has_areas(limits: &Limits) -> bool {
    let Limits { frozen, no_landing, no_hop_out, no_end, no_move_out, no_move_in, .. } = *limits;
    !(frozen | no_landing | no_hop_out | no_end | no_move_out | no_move_in).is_empty()
}

/// Whether play could have left a position's call open, or its jump owed.
#[inline]
fn is_valid_call(book: &Rulebook, mut position: Position) -> bool {
    book.family.read_call(book, &book.setup(&position), &mut position).is_ok()
}
