//! Salta: fifteen distinct men cross the dark cells of a 10 × 10 board, each to a target of its own.
//!
//! A man steps in any diagonal direction. It jumps only forward, only over an enemy, and once. Jumping is compulsory,
//! and a step that leaves the opponent no move is forbidden, unless every move would.
//!
//! Under `duty=called` the duty is enforced as at the table. While a jump is due a step is legal too, unless it ends the
//! game, but the opponent may then call `salta` to have it taken back.

mod men;

use alloc::boxed::Box;

use super::race::cells;
use crate::board::{Cell, Direction, Grid};
use crate::game::{Army, Move, MoveError, MoveKind, MoveList, Outcome, Reason, Setup, SetupError, Side};
use crate::movegen::{MoveOrder, MoveSet, Rated, dispatch};
use crate::options::{Aim, Duty, GameName, HopRule, MenRule, Rank, Seating, Sheet, Stuck};
use crate::rules::{Call, Family, Lineup, Position, Rulebook, dark_bit};
use men::{Duel, MEN, Men, Prospect, Prospects, Room, Slides};

/// Green's five stars, five moons and five suns. Red's are these turned half way round.
const STARTS: [Cell; MEN] = cells!(a1 c1 e1 g1 i1 b2 d2 f2 h2 j2 a3 c3 e3 g3 i3);
const TARGETS: [Cell; MEN] = cells!(b8 d8 f8 h8 j8 a9 c9 e9 g9 i9 b10 d10 f10 h10 j10);

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Salta,
    grid: Grid::DarkSquares,
    usual_size: 10,
    sizes: 10..=10,
    army_counts: &[2],
    seats: &[],
    men: MenRule { usual: |_, _| 15, allows: None },
    home: |_, _| STARTS.into(),
    usual_camp: None,
    aim: Aim::Targets(&TARGETS),
    gain: (0, 1),
    hop: HopRule::Compulsory,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

struct Salta {
    duty: Duty,
    prospects: Prospects,
}

pub(super) fn family(seating: &Seating) -> Box<dyn Family> {
    let targets = [0, 1].map(|army| TARGETS.map(|cell| seating.armies[army].facing.apply(cell)));
    Box::new(Salta { duty: seating.options.duty, prospects: Prospects::new(targets) })
}

fn opponent(army: Army) -> Army {
    Army::new(army.index() as u8 ^ 1)
}

impl Salta {
    /// Reads the legal steps and jumps of an army. Were they returned, they would go through memory.
    #[inline(always)]
    fn read_moves<R>(&self, book: &Rulebook, position: &Position, army: Army, read: impl FnOnce(Slides) -> R) -> R {
        let duel = Duel::of(position, army);
        // A step fills one cell, so it cannot shut in an army that can step to two.
        if self.duty == Duty::Called || duel.opponent().has_at_most_one_exit() {
            return read(self.moves(book, position, army));
        }
        read(duel.moves().jumps_if_any())
    }

    #[inline(never)]
    fn moves(&self, book: &Rulebook, position: &Position, army: Army) -> Slides {
        let duel = Duel::of(position, army);
        let may_be_called = self.duty == Duty::Called && could_be_called(book, position, army);
        let moves = if may_be_called { duel.moves() } else { duel.moves().jumps_if_any() };
        if duel.opponent().has_at_most_one_exit() { moves.without_blockades(duel) } else { moves }
    }

    /// The men of one position, with one of them moved, and all else of another.
    #[inline(always)]
    fn moved(&self, position: &Position, army: Army, from: Cell, to: Cell, rest: Position) -> Position {
        let (men, from, to) = (Men::of(position), dark_bit(from), dark_bit(to));
        let number = men.number_on(from);
        let (before, after) = (self.prospects.of(army, number, from), self.prospects.of(army, number, to));
        let (mut distances, lane) = (position.distances, |of: &Prospect, army| *of.distances.get(army).unwrap_or(&0));
        for (army, distance) in distances.iter_mut().enumerate() {
            *distance = distance.wrapping_add(lane(after, army)).wrapping_sub(lane(before, army));
        }
        Position {
            men_key: position.men_key ^ before.key ^ after.key,
            distances,
            planes: men.changed(army, number, 1 << from, 1 << to, after),
            ..rest
        }
    }

    /// Plays `salta`: restores the men, turn and round from before the step, and binds the offender to jump.
    fn take_back(&self, book: &Rulebook, position: &Position) -> Position {
        let Some((from, to)) = position.call.open_step() else { return *position };
        let offender = opponent(position.turn);
        let round = position.round.saturating_sub((position.turn == book.options.first).into());
        let mut before = Position { turn: offender, round, call: Call::JumpOwed, ..*position };
        self.move_man(book, &mut before, offender, to, from);
        book.settle(&mut before);
        before
    }

    /// Whether the last move could have been this step, made while a jump was due.
    fn could_follow_offence(&self, book: &Rulebook, position: &Position, from: Cell, to: Cell) -> bool {
        let is_empty = book.board.contains(from) && position.army_at(from).is_none();
        if !is_empty || position.army_at(to) != Some(opponent(position.turn)) {
            return false;
        }
        let before = Position { call: Call::None, ..self.take_back(book, position) };
        let could_step = before.round > 0 && self.check_travel(book, &before, from, to).is_ok();
        could_step && self.play(book, &before, Move::new(from, to)) == *position
    }
}

/// Whether a call could follow a step that an army makes while a jump is due. It cannot if the army has just been
/// called, or if the step ends the game. Only `limit` can end it so: an army that has finished, or is a step from it,
/// fills its last three ranks, and leaves no room for either army to jump.
fn could_be_called(book: &Rulebook, position: &Position, army: Army) -> bool {
    let next_round = position.round.saturating_add((opponent(army) == book.options.first).into());
    book.options.limit.is_none_or(|limit| next_round <= limit)
        && (position.call != Call::JumpOwed || army != position.turn)
}

impl Family for Salta {
    fn list(&self, book: &Rulebook, position: &Position, army: Army, moves: &mut MoveList) {
        moves.append(size_of::<Room>() / size_of::<Move>(), |room, _| {
            let room = room.first_chunk_mut()?;
            Some(dispatch!(book.processor, _ => self.read_moves(book, position, army, #[inline(always)] |moves| moves.write(room))))
        });
    }

    fn count(&self, book: &Rulebook, position: &Position, army: Army) -> usize {
        dispatch!(book.processor, _ => self.read_moves(book, position, army, #[inline(always)] |moves| moves.count()))
    }

    /// The ban on blockades never leaves an army without a move, so this need not apply it.
    fn has_move(&self, _: &Rulebook, position: &Position, army: Army) -> bool {
        !Duel::of(position, army).moves().is_empty()
    }

    fn move_set<'a>(&self, book: &'a Rulebook, position: &Position) -> MoveSet<'a> {
        let mut room = [Move::PASS; _];
        let len = self.read_moves(book, position, position.turn, |moves| moves.write(&mut room));
        MoveSet::from_gains(room[..len].iter().map(|&mv| (mv, self.gain(book, position, mv))))
    }

    fn start_order<'a>(&self, book: &'a Rulebook, position: &Position, order: &mut MoveOrder<'a>) -> Option<Rated> {
        self.read_moves(
            book,
            position,
            position.turn,
            #[inline(always)]
            |moves| {
                let (origins, kinds) = moves.by_gain(&Men::of(position), position.turn, &self.prospects);
                order.start_with_slides(origins, kinds)
            },
        )
    }

    #[inline]
    fn gain(&self, _: &Rulebook, position: &Position, mv: Move) -> i32 {
        let MoveKind::Travel { from, to } = mv.kind() else { return 0 };
        self.prospects.gain(&Men::of(position), position.turn, dark_bit(from), dark_bit(to))
    }

    fn check_travel(&self, book: &Rulebook, position: &Position, from: Cell, to: Cell) -> Result<(), MoveError> {
        let legal = self.read_moves(book, position, position.turn, |moves| moves);
        if legal.contains(from, to) {
            return Ok(());
        }
        let duel = Duel::of(position, position.turn);
        let is_blockade = || !duel.moves().without_blockades(duel).contains(from, to);
        Err(match (Direction::between(from, to), book.why_not(position, from, to)) {
            (Some(_), _) if !legal.has_jump() || (legal.has_step() && is_blockade()) => MoveError::Blockade,
            (Some(_), _) => MoveError::JumpDue,
            (None, MoveError::Backward) => MoveError::BackwardJump,
            (None, error) => error,
        })
    }

    fn play_quickly(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        let (army, next) = (position.turn, opponent(position.turn));
        // No move gains more than 2, so then nobody finishes.
        if let MoveKind::Travel { from, to } = mv.kind()
            && position.round < position.quick_until
            && position.distances[army.index() % 2] > 2
            && Duel::keeps_a_step(position, next, dark_bit(to))
        {
            let round = position.round + u32::from(next == book.options.first);
            return self.moved(
                position,
                army,
                from,
                to,
                Position { layout: None, dropping: Default::default(), ..position.followed_by(next, round) },
            );
        }
        book.play_fully(position, mv)
    }

    fn play(&self, book: &Rulebook, position: &Position, mv: Move) -> Position {
        let mut next = Position { call: Call::None, ..*position };
        match mv.kind() {
            MoveKind::Travel { from, to } => {
                if self.duty == Duty::Called && self.is_jump_due(position) && Direction::between(from, to).is_some() {
                    next.call = Call::Open(from, to);
                }
                self.move_man(book, &mut next, position.turn, from, to);
            }
            MoveKind::Salta => return self.take_back(book, position),
            _ => {}
        }
        book.end_move(&mut next, None);
        next
    }

    fn is_jump_due(&self, position: &Position) -> bool {
        Duel::of(position, position.turn).moves().has_jump()
    }

    /// They are valid only if play could have left them there.
    fn read_call(&self, book: &Rulebook, setup: &Setup, position: &mut Position) -> Result<(), SetupError> {
        let refuse = |message: &'static str| Err(SetupError::Other(message.into()));
        position.call = match (setup.open_call(), setup.is_jump_owed()) {
            (None, false) => return Ok(()),
            _ if self.duty == Duty::Strict => return refuse("`call` and `jump` are only for Salta's `duty=called`"),
            // A house rule may end the game at any move, and so with a call open.
            _ if position.ending.is_some_and(|reason| !matches!(reason, Reason::Stuck | Reason::HouseRule)) => {
                return refuse("the game is over, so no call is open and no jump owed");
            }
            (Some(_), true) => return refuse("a player who owes a jump has no call"),
            (Some((from, to)), false) => Call::Open(from, to),
            (None, true) => Call::JumpOwed,
        };
        book.settle(position);
        match position.call {
            Call::Open(from, to) if !self.could_follow_offence(book, position, from, to) => {
                refuse("`call` must name the last move: a legal step made while a jump was due")
            }
            Call::JumpOwed if !position.out.is_empty() || !self.is_jump_due(position) => {
                refuse("`jump=owed` needs a jump that could have been missed")
            }
            _ => Ok(()),
        }
    }

    fn put_men(&self, _: &Rulebook, position: &mut Position, army: Army, cells: &[Cell]) {
        for (number, &cell) in cells.iter().enumerate() {
            let prospect = self.prospects.of(army, number, dark_bit(cell));
            position.planes = Men::of(position).changed(army, number, 0, 1 << dark_bit(cell), prospect);
            position.men_key ^= prospect.key;
            position.distances[army] = position.distances[army].wrapping_add(prospect.distances[army]);
        }
    }

    fn move_man(&self, _: &Rulebook, position: &mut Position, army: Army, from: Cell, to: Cell) {
        *position = self.moved(position, army, from, to, *position);
    }

    fn men_in_order(&self, _: &Rulebook, position: &Position, army: Army) -> Lineup {
        Lineup::from_slice(&Men::of(position).in_order(army))
    }

    /// An army finishes when each man is on its own target.
    fn shows_finished(&self, _: &Rulebook, position: &Position, army: Army) -> bool {
        position.distance(army) == 0
    }

    /// The opener's distance counts 1 less.
    fn allowance(&self, book: &Rulebook, army: Army) -> i32 {
        (army == book.options.first).into()
    }

    /// The winner scores the loser's whole distance, or at the limit the difference between the two.
    fn score(&self, book: &Rulebook, position: &Position, outcome: &Outcome) -> Option<u16> {
        let winner = outcome.winner()?;
        let (loser, figure) = (1 - winner.index() as u8, |side| book.figure(position, side, Rank::Distance));
        match outcome.reason() {
            Reason::Finished => Some(position.distance(Army::new(loser))),
            Reason::Limit => Some(figure(winner).abs_diff(figure(Side::new(loser))) as u16),
            _ => None,
        }
    }
}
