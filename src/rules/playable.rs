//! Finding rules that are valid, but cannot be played.

use alloc::vec;
use alloc::vec::Vec;

use super::definition::Rules;
use super::kind::Kind;
use crate::board::{CELLS, Cell, CellSet};
use crate::game::Army;
use crate::options::Finish;
use crate::rules::{Rulebook, Seat};

/// Why rules cannot be played, although they are valid. See [`Rules::check_playable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Unplayable {
    /// The game is over before the first move.
    #[error("the game is over before the first move")]
    OverAtStart,
    /// None of this army's men can ever stand in its goal.
    #[error("no man of army {0} can reach its goal")]
    GoalOutOfReach(Army),
    /// Some of this army's men can reach its goal, but never all of them.
    #[error("army {0} can never bring all its men into its goal")]
    CannotFinish(Army),
    /// The option `leave-home` allows fewer rounds than an army has men, so it ends every game before anyone finishes.
    #[error("an army of {least} men needs at least {least} rounds to leave home, so choose {least} or more")]
    NoTimeToLeaveHome {
        /// The earliest round by which an army could have left home, at one man a round.
        least: u32,
    },
}

impl Unplayable {
    /// The key of the option to change, if one option is at fault. A form can mark that field.
    pub fn option(&self) -> Option<&'static str> {
        matches!(self, Self::NoTimeToLeaveHome { .. }).then_some("leave-home")
    }
}

/// A struct with the fields `kind`, `army`, `option`, `least` and `message`. The kind is spelt as in `over-at-start`, and
/// a field that it does not have is null. It cannot be read back.
#[cfg(feature = "serde")]
impl serde::Serialize for Unplayable {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Unplayable {
            kind: &'static str,
            army: Option<Army>,
            option: Option<&'static str>,
            least: Option<u32>,
            message: alloc::string::String,
        }

        let (kind, army, least) = match *self {
            Self::OverAtStart => ("over-at-start", None, None),
            Self::GoalOutOfReach(army) => ("goal-out-of-reach", Some(army), None),
            Self::CannotFinish(army) => ("cannot-finish", Some(army), None),
            Self::NoTimeToLeaveHome { least } => ("no-time-to-leave-home", None, Some(least)),
        };
        Unplayable { kind, army, option: self.option(), least, message: alloc::format!("{self}") }.serialize(serializer)
    }
}

/// # Rules that cannot be played
impl<K: Kind> Rules<K> {
    /// Looks for a reason why some army can never finish from the usual start, however everybody plays.
    ///
    /// If it reports a problem, the problem is real. But `Ok` does not prove that an army can finish. The check follows
    /// each man by itself, and takes the other men to stand wherever that man needs them. So it misses a game in which
    /// men block each other, or in which a man needs a hop and nobody can be there to hop over. It does not check that
    /// `limit` leaves time to finish, because a game that ends at its limit has places all the same.
    ///
    /// ```
    /// use jumprace::{Army, Unplayable, Variant};
    ///
    /// let check = |rules: &str| rules.parse::<Variant>().unwrap().check_playable();
    /// assert_eq!(check("ugolki-russian"), Ok(()));
    /// assert_eq!(check("ugolki,home=h8+g8+h7+g7,forward=true"), Err(Unplayable::OverAtStart));
    /// assert_eq!(check("ugolki,men=1,holes=g7+g8+h7"), Err(Unplayable::GoalOutOfReach(Army::new(0))));
    /// ```
    ///
    /// # Errors
    ///
    /// The first reason that it finds.
    pub fn check_playable(&self) -> Result<(), Unplayable> {
        check(&self.book)
    }
}

#[inline]
fn check(book: &Rulebook) -> Result<(), Unplayable> {
    if book.outcome(&book.start).is_some() {
        return Err(Unplayable::OverAtStart);
    }
    if !book.sheet.is_race() {
        return Ok(());
    }
    // Under `finish=full` one man in the goal may be enough.
    let needs_every_man = book.options.finish == Finish::All;
    for seat in book.seats() {
        let moves = moves(book, seat);
        let reaches = Vec::from_iter(seat.home.iter().map(|man| reach(&moves, man)));
        if reaches.iter().all(|cells| cells.is_disjoint(&seat.goal)) {
            return Err(Unplayable::GoalOutOfReach(seat.turn.army()));
        }
        if needs_every_man && !seat.goals.iter().any(|goal| has_room_for_all(&reaches, goal.cells)) {
            return Err(Unplayable::CannotFinish(seat.turn.army()));
        }
    }
    if needs_every_man && book.options.leave_home.is_some_and(|round| round < book.options.men) {
        return Err(Unplayable::NoTimeToLeaveHome { least: book.options.men });
    }
    Ok(())
}

/// By a cell's code, where one move could lead if the other men stood just where they are wanted. So it errs only by
/// allowing too much.
#[inline]
fn moves(book: &Rulebook, seat: &Seat) -> Vec<CellSet> {
    let limits = seat.mover.limits();
    let can_hop =
        |other: Army| limits.may_hop_over(other.index()) && (other != seat.turn.army() || seat.home.len() > 1);
    let longest_hop = match (book.armies().any(can_hop), limits.long_hops) {
        (false, _) => 0,
        (true, false) => 2,
        (true, true) => book.board.span(),
    };
    let (mut moves, mut hops) = (vec![CellSet::new(); CELLS], vec![CellSet::new(); CELLS]);
    for from in limits.cells {
        let along = |way, steps| book.board.walk(from, way, steps).filter(|&cell| limits.cells.contains(cell));
        let is_allowed = |&to: &Cell| limits.allow_link(from, to);
        moves[from.code()].extend(limits.steps.iter().filter_map(|way| along(way, 1)).filter(is_allowed));
        for way in limits.hops.iter() {
            let landings = (1..=longest_hop).map_while(|steps| along(way, steps)).skip(1).step_by(2);
            hops[from.code()].extend(landings.filter(is_allowed));
        }
    }
    for from in limits.cells {
        let ends = &mut moves[from.code()];
        *ends |= if limits.chains { reach(&hops, from) } else { hops[from.code()] };
        *ends -= limits.no_end;
        if limits.no_move_out.contains(from) {
            *ends &= limits.no_move_out;
        }
        if !limits.no_move_in.contains(from) {
            *ends -= limits.no_move_in;
        }
    }
    moves
}

/// Every cell that the links lead to from one.
#[inline]
fn reach(links: &[CellSet], from: Cell) -> CellSet {
    let (mut reached, mut newest) = (CellSet::from([from]), CellSet::from([from]));
    while !newest.is_empty() {
        newest = newest.iter().fold(CellSet::new(), |next, cell| next | links[cell.code()]) - reached;
        reached |= newest;
    }
    reached
}

/// Whether each man can be given a cell of the goal that it reaches, and no two the same one.
#[inline]
fn has_room_for_all(reaches: &[CellSet], goal: CellSet) -> bool {
    let mut owners = vec![None; CELLS];
    (0..reaches.len()).all(|man| give_cell(man, reaches, &mut { goal }, &mut owners))
}

/// Gives a man one of the untried cells, and moves its owner on to another if it must.
#[inline]
fn give_cell(man: usize, reaches: &[CellSet], untried: &mut CellSet, owners: &mut [Option<usize>]) -> bool {
    let cells = reaches[man] & *untried;
    *untried -= cells;
    let free = cells.iter().find(|cell| owners[cell.code()].is_none());
    let cell = free.or_else(|| {
        cells.iter().find(|cell| owners[cell.code()].is_some_and(|owner| give_cell(owner, reaches, untried, owners)))
    });
    cell.map(|cell| owners[cell.code()] = Some(man)).is_some()
}
