//! The ways to turn and mirror a game into itself.

use alloc::vec::Vec;

use super::encoding::{ActionTable, Perspective};
use crate::board::{CellSet, DirectionSet, Transform};
use crate::game::{Army, Move, Side};
use crate::movegen::MAX_ARMIES;
use crate::rules::Rules;
use crate::rules::kind::Kind;
use crate::rules::{Position, Rulebook, Seat};

/// A turning or mirroring of the board that the rules respect, with the change of armies that goes with it. See
/// [`Rules::symmetries`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    transform: Transform,
    /// How many places on in the order of play each army moves.
    shift: u8,
    armies: u8,
    sides: u8,
    /// For each side, the side that takes over.
    side_images: [u8; MAX_ARMIES],
}

impl Symmetry {
    /// What happens to the cells.
    pub fn transform(self) -> Transform {
        self.transform
    }

    /// The army that takes over an army's men.
    #[inline]
    pub fn apply_to_army(self, army: Army) -> Army {
        Army::new(((army.index() + usize::from(self.shift)) % usize::from(self.armies)) as u8)
    }

    /// The side that takes over a side's men, and its place.
    #[inline]
    pub fn apply_to_side(self, side: Side) -> Side {
        Side::new(self.side_images[side.index() % usize::from(self.sides)])
    }

    /// The image of a move.
    #[inline]
    pub fn apply_to_move(self, mv: Move) -> Move {
        mv.map(|cell| self.transform.apply(cell))
    }

    /// The symmetry that undoes this one.
    #[must_use]
    #[inline]
    pub fn inverse(self) -> Self {
        let mut side_images = [0; MAX_ARMIES];
        (0..self.sides).for_each(|side| side_images[self.apply_to_side(Side::new(side))] = side);
        Self {
            transform: self.transform.inverse(),
            shift: (self.armies - self.shift) % self.armies,
            side_images,
            ..self
        }
    }
}

/// # Symmetries
impl<K: Kind> Rules<K> {
    /// The symmetries that the rules respect, the identity first. The image of a position has the images of its moves
    /// and of its outcome, and so on through the game. Ask once, and keep the list.
    ///
    /// Some hand each army's men to another, in the same order of play. The round then goes up at another point, so
    /// they are left out where the opener is special: under `limit`, `leave-home` or `reply`, and in Salta, which has
    /// only the identity. A mirror that would reverse the order of play is left out too. Under a
    /// [house rule](crate::house) there is only the identity.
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
        symmetries(&self.book)
    }

    /// The image of a position under one of these rules' [`symmetries`](Self::symmetries), which has an example.
    #[must_use]
    pub fn apply_symmetry(&self, position: &Position, symmetry: Symmetry) -> Position {
        image(&self.book, position, symmetry)
    }

    /// For each action index, the index of its image under one of these rules' [`symmetries`](Self::symmetries). An
    /// action `a` of a position is the action `permutation[a]` of the position's image.
    ///
    /// `mover` is the army to move in the position, and matters only for [`Perspective::Mover`]. The list is long, so
    /// ask once for each army, and keep it. The [guide](crate::guide::learning) has an example.
    pub fn action_permutation(&self, symmetry: Symmetry, perspective: Perspective, mover: Army) -> Vec<u16> {
        let viewers = [mover, symmetry.apply_to_army(mover)].map(|army| perspective.viewer_for(&self.book, army));
        permutation(&self.book, self.actions(), symmetry, viewers)
    }
}

/// Under a symmetry of other rules an action may have no image, and then stays as it is.
#[inline]
fn permutation(book: &Rulebook, actions: &ActionTable, symmetry: Symmetry, [viewer, heir]: [Army; 2]) -> Vec<u16> {
    let image = |index| actions.index(book, heir, symmetry.apply_to_move(actions.mv(viewer, index)?));
    (0..actions.count).map(|index| image(index).unwrap_or(index)).collect()
}

#[inline]
fn symmetries(book: &Rulebook) -> Vec<Symmetry> {
    let (armies, sides, options) = (book.seats().len() as u8, book.sides().len() as u8, &book.options);
    let has_special_opener = options.limit.is_some() || options.leave_home.is_some() || options.reply;
    let shifts = 0..if has_special_opener { 1 } else { armies };
    let candidate = |transform, shift| {
        let mut symmetry = Symmetry { transform, shift, armies, sides, side_images: [0; MAX_ARMIES] };
        for seat in book.seats() {
            let side = book.seat(symmetry.apply_to_army(seat.turn.army())).turn.side();
            symmetry.side_images[seat.turn.side()] = side.index() as u8;
        }
        symmetry
    };
    let respected = |&symmetry: &Symmetry| {
        let image = |cells: CellSet| cells.iter().map(|cell| symmetry.transform.apply(cell)).collect::<CellSet>();
        let turned = |ways: DirectionSet| {
            ways.iter().filter_map(|way| symmetry.transform.apply_to_direction(way)).collect::<DirectionSet>()
        };
        let areas = |seat: &Seat| {
            [seat.home, seat.goal, book.playable, seat.mover.limits().no_end, seat.mover.limits().no_landing]
        };
        let ways = |seat: &Seat| [seat.mover.limits().steps, seat.mover.limits().hops];
        book.seats().iter().all(|seat| {
            let other = book.seat(symmetry.apply_to_army(seat.turn.army()));
            let keeps_allies = symmetry.apply_to_side(seat.turn.side()) == other.turn.side();
            keeps_allies && areas(seat).map(image) == areas(other) && ways(seat).map(turned) == ways(other)
        })
    };
    // Only the identity respects the targets of distinct men, or is sure to respect a house rule.
    let transforms =
        book.board.transforms().take(if book.has_distinct_men() || book.house_rule.is_some() { 1 } else { usize::MAX });
    transforms.filter_map(|transform| shifts.clone().map(|shift| candidate(transform, shift)).find(respected)).collect()
}

#[inline]
fn image(book: &Rulebook, position: &Position, symmetry: Symmetry) -> Position {
    if book.has_distinct_men() {
        return *position;
    }
    let army = |index: usize| symmetry.apply_to_army(Army::new(index as u8));
    let mut image = Position::bare(book.layout, army(position.turn.index()), position.round);
    for old in book.armies() {
        let new = army(old.index());
        let place = |cell| book.toggle_man(&mut image, new, symmetry.transform.apply(cell), true);
        book.layout.for_each(position.planes.men(old.index()), place);
        image.dropping.set(new, position.dropping.contains(old));
        image.out.set(new, position.out.contains(old));
    }
    image.finished = position.finished.iter().map(|index| army(index).index()).collect();
    image.withdrawn =
        position.withdrawn.iter().map(|index| symmetry.apply_to_side(Side::new(index as u8)).index()).collect();
    Position { verdict: position.verdict, ..image }
}
