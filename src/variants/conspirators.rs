//! Conspirators: armies are dropped in the middle of an empty 17 × 17 board, then step and hop as in Halma to the
//! shelters on its edges, which all share and which are too few.

use alloc::boxed::Box;

use crate::board::{CellSet, Grid};
use crate::game::{Army, Move, MoveList};
use crate::movegen::MoveSet;
use crate::options::{Aim, GameName, HopRule, MenRule, Seating, Sheet, Shelters, Stuck};
use crate::rules::{Family, Position, Rulebook};

const LAST: u8 = 16;

pub(crate) const SHEET: Sheet = Sheet {
    name: GameName::Conspirators,
    grid: Grid::Square,
    usual_size: 17,
    sizes: 17..=17,
    army_counts: &[2, 3, 4],
    seats: &[],
    men: MenRule { usual: |_, armies| 40 / armies, allows: Some(|men, _, armies| men * armies <= 45) },
    home: |_, _| CellSet::new(),
    usual_camp: None,
    aim: Aim::Shelters(shelters),
    gain: (0, 0),
    hop: HopRule::Short,
    stuck: Stuck::Pass,
    diamond: None,
    presets: &[],
};

/// The same offsets along each edge, but for `i1`.
fn shelters() -> CellSet {
    let is_shelter =
        |edge, offset| matches!(edge, 0 | LAST) && matches!(offset, 0 | 1 | 3 | 5 | 7..=9 | 11 | 13 | 15 | 16);
    CellSet::matching(LAST + 1, |file, rank| {
        (is_shelter(file, rank) || is_shelter(rank, file)) && (file, rank) != (8, 0)
    })
}

struct Conspirators {
    drop_zone: CellSet,
}

/// Men are dropped on `e7` to `m11`.
pub(super) fn family(_: &Seating) -> Box<dyn Family> {
    let drop_zone = CellSet::matching(LAST + 1, |file, rank| (4..=12).contains(&file) && (6..=10).contains(&rank));
    Box::new(Conspirators { drop_zone })
}

impl Conspirators {
    /// While an army is short of its men, its move is to drop one on an empty cell of the zone.
    #[inline]
    fn drops(&self, book: &Rulebook, position: &Position, army: Army) -> Option<CellSet> {
        position.dropping.contains(army).then(|| self.empty_zone(book, position))
    }

    #[inline(never)]
    fn empty_zone(&self, book: &Rulebook, position: &Position) -> CellSet {
        self.drop_zone - book.layout.unpack(position.planes.occupied())
    }
}

impl Family for Conspirators {
    fn list(&self, book: &Rulebook, position: &Position, army: Army, moves: &mut MoveList) {
        let Some(drops) = self.drops(book, position, army) else {
            return book.seat(army).mover.list(&position.planes, moves);
        };
        moves.clear();
        moves.extend(drops.iter().map(Move::drop));
    }

    fn count(&self, book: &Rulebook, position: &Position, army: Army) -> usize {
        self.drops(book, position, army)
            .map_or_else(|| book.seat(army).mover.count(&position.planes), |drops| drops.len())
    }

    fn move_set<'a>(&self, book: &'a Rulebook, position: &Position) -> MoveSet<'a> {
        let seat = book.seat(position.turn);
        match self.drops(book, position, position.turn) {
            Some(drops) => MoveSet::from_gains(drops.iter().map(|cell| (Move::drop(cell), 0))),
            None => seat.mover.move_set(&position.planes, seat.aim(position)),
        }
    }

    fn drop_zone(&self) -> CellSet {
        self.drop_zone
    }

    /// An army finishes when it has all its men, and they are all in shelters.
    fn shows_finished(&self, _: &Rulebook, position: &Position, army: Army) -> bool {
        position.distance(army) == 0 && !position.dropping.contains(army)
    }

    /// Sheltered men stay, so when no shelter is empty the rest can never reach one.
    fn is_blocked(&self, book: &Rulebook, position: &Position) -> bool {
        let shelters = book.seat(position.turn).goals[0].bits;
        book.options.shelters == Shelters::Hold && (shelters & !position.planes.occupied()).is_empty()
    }
}
