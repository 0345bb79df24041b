//! The ways to turn and mirror a game into itself.

use alloc::vec::Vec;

use super::Rules;
use super::kind::Kind;
use crate::board::{CellSet, Transform};
use crate::game::{Army, Move, Side};
use crate::state::{Play, Position, Seat, Table};

/// A turning or mirroring of the board that the rules respect, with the change of armies that goes with it. See
/// [`Rules::symmetries`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    transform: Transform,
    /// How many seats clockwise each army moves.
    shift: u8,
    armies: u8,
    sides: u8,
}

impl Symmetry {
    /// What happens to the cells.
    pub fn transform(self) -> Transform {
        self.transform
    }

    /// The army that takes over an army's men.
    pub fn apply_to_army(self, army: Army) -> Army {
        Army::new(self.shifted(army.index(), self.armies))
    }

    /// The side that takes over a side's men, and its place.
    pub fn apply_to_side(self, side: Side) -> Side {
        Side::new(self.shifted(side.index(), self.sides))
    }

    /// The image of a move.
    pub fn apply_to_move(self, mv: Move) -> Move {
        mv.map(|cell| self.transform.apply(cell))
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { transform: self.transform.inverse(), shift: (self.armies - self.shift) % self.armies, ..self }
    }

    fn shifted(self, index: usize, count: u8) -> u8 {
        ((index + usize::from(self.shift)) % usize::from(count)) as u8
    }
}

/// # Symmetries
impl<K: Kind> Rules<K> {
    /// The symmetries that the rules respect, the identity first. The image of a position has the images of its moves
    /// and of its outcome, and so on through the game. Ask once, and keep the list.
    ///
    /// Some hand each army's men to another, in the same order of play. The round then goes up at another point, so
    /// they are left out where the opener is special: under `limit`, `leave-home` or `reply`, and in Salta, which has
    /// only the identity. A mirror that would reverse the order of play is left out too.
    ///
    /// ```
    /// use jumprace::{Game, Halma};
    ///
    /// let game = Halma::default();
    /// let position = game.play(&game.start(), "e2-f2".parse()?)?;
    /// assert_eq!(game.symmetries().len(), 4);
    /// for symmetry in game.symmetries() {
    ///     let image = game.apply_symmetry(&position, symmetry);
    ///     assert!(game.moves(&position).iter().all(|&mv| game.play(&image, symmetry.apply_to_move(mv)).is_ok()));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn symmetries(&self) -> Vec<Symmetry> {
        symmetries(self.table())
    }

    /// The image of a position under one of these rules' [`symmetries`](Self::symmetries), which has an example.
    #[must_use]
    pub fn apply_symmetry(&self, position: &Position, symmetry: Symmetry) -> Position {
        image(self.table(), position, symmetry)
    }
}

fn symmetries(table: &Table) -> Vec<Symmetry> {
    let (armies, sides, options) = (table.seats().len() as u8, table.sides().len() as u8, &table.options);
    let has_special_opener = options.limit.is_some() || options.leave_home.is_some() || options.reply;
    let shifts = 0..if has_special_opener { 1 } else { armies };
    let respected = |&symmetry: &Symmetry| {
        let image = |cells: CellSet| cells.iter().map(|cell| symmetry.transform.apply(cell)).collect::<CellSet>();
        let matches = |seat: &Seat| {
            let other = table.seat(symmetry.apply_to_army(seat.turn.army()));
            let areas = |seat: &Seat| [seat.home, seat.goal, seat.limits.no_end, seat.limits.no_landing];
            let directions = seat.limits.directions.iter().filter_map(|way| symmetry.transform.apply_to_direction(way));
            areas(seat).map(image) == areas(other) && other.limits.directions == directions.collect()
        };
        table.seats().iter().all(matches)
    };
    let transforms = table.board.transforms().take(if table.play.is_salta() { 1 } else { usize::MAX });
    let fitting = |transform| shifts.clone().map(|shift| Symmetry { transform, shift, armies, sides }).find(respected);
    transforms.filter_map(fitting).collect()
}

fn image(table: &Table, position: &Position, symmetry: Symmetry) -> Position {
    if let Play::Salta(_) = table.play {
        return *position;
    }
    let army = |index: usize| symmetry.apply_to_army(Army::new(index as u8));
    let mut image = Position::bare(army(position.turn.index()), position.round);
    for old in table.armies() {
        let new = army(old.index());
        let place = |cell| table.toggle_man(&mut image, table.seat(new), symmetry.transform.apply(cell), true);
        table.layout().for_each(position.planes.men(old.index()), place);
        image.dropping.set(new, position.dropping.contains(old));
        image.out.set(new, position.out.contains(old));
    }
    image.finished = position.finished.iter().map(|index| army(index).index()).collect();
    image.withdrawn =
        position.withdrawn.iter().map(|index| symmetry.apply_to_side(Side::new(index as u8)).index()).collect();
    Position { verdict: position.verdict, ..image }
}
