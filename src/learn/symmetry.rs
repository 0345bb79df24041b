//! The ways to turn and mirror a game into itself.

use alloc::vec::Vec;

use super::encoding::Perspective;
use crate::board::{CellSet, Transform};
use crate::game::{Army, Move, Side};
use crate::movegen::MAX_ARMIES;
use crate::options::GameName;
use crate::rules::kind::Kind;
use crate::rules::{Position, Rulebook, Rules, Variant};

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
        symmetries(&self.clone().cast())
    }

    /// The image of a position under one of these rules' [`symmetries`](Self::symmetries), which has an example.
    ///
    /// # Panics
    ///
    /// If the position is one of other rules.
    #[must_use]
    #[track_caller]
    pub fn apply_symmetry(&self, position: &Position, symmetry: Symmetry) -> Position {
        image(&self.book, position, symmetry)
    }

    /// For each action index, the index of its image under one of these rules' [`symmetries`](Self::symmetries). An
    /// action `a` of a position is the action `permutation[a]` of the position's image.
    ///
    /// `mover` is the army to move in the position, and matters only for [`Perspective::Mover`]. The list is long, so
    /// ask once for each army, and keep it. The [guide](crate::guide::learning) has an example.
    pub fn action_permutation(&self, symmetry: Symmetry, perspective: Perspective, mover: Army) -> Vec<u16> {
        let numbering = |mover| self.encoding().numbering(perspective.viewer(mover));
        let (before, after) = (numbering(mover), numbering(symmetry.apply_to_army(mover)));
        // Under a symmetry of other rules an action may have no image, and then stays as it is.
        let image = |index| after.encode(symmetry.apply_to_move(before.decode(index)?));
        (0..self.action_count() as u16).map(|index| image(index).unwrap_or(index)).collect()
    }
}

#[inline]
fn symmetries(game: &Variant) -> Vec<Symmetry> {
    let (armies, sides, options) = (game.armies().len() as u8, game.sides().len() as u8, game.options());
    let has_special_opener = options.limit().is_some() || options.leave_home().is_some() || options.reply();
    let shifts = 0..if has_special_opener { 1 } else { armies };
    let candidate = |transform, shift| {
        let mut symmetry = Symmetry { transform, shift, armies, sides, side_images: [0; MAX_ARMIES] };
        for army in game.armies() {
            symmetry.side_images[side(game, army)] = side(game, symmetry.apply_to_army(army)).index() as u8;
        }
        symmetry
    };
    // Only the identity respects Salta's targets, or is sure to respect a house rule.
    let has_only_identity = options.name() == GameName::Salta || game.house_rule().is_some();
    let transforms = game.board().transforms().take(if has_only_identity { 1 } else { usize::MAX });
    let respected = |transform| shifts.clone().map(|shift| candidate(transform, shift)).find(|&it| respects(game, it));
    transforms.filter_map(respected).collect()
}

/// Whether all that the rules say of each army, they say of its heir on the turned board. The options limit hops by
/// the same directions and areas as steps.
#[inline]
fn respects(game: &Variant, symmetry: Symmetry) -> bool {
    let image = |cells: CellSet| cells.iter().map(|cell| symmetry.transform.apply(cell)).collect::<CellSet>();
    let areas = |army| [game.home(army), game.goal(army), game.options().holes()];
    game.armies().all(|army| {
        let heir = symmetry.apply_to_army(army);
        let keeps_steps =
            |cell| image(game.allowed_steps(army, cell)) == game.allowed_steps(heir, symmetry.transform.apply(cell));
        symmetry.apply_to_side(side(game, army)) == side(game, heir)
            && areas(army).map(image) == areas(heir)
            && game.board().cells().iter().all(keeps_steps)
    })
}

#[inline]
fn side(game: &Variant, army: Army) -> Side {
    game.turn_of(army).expect("the game has this army").side()
}

#[inline]
#[track_caller]
fn image(book: &Rulebook, position: &Position, symmetry: Symmetry) -> Position {
    book.assert_own(position);
    if book.has_distinct_men() || book.house_rule.is_some() {
        return *position;
    }
    let heir = |index: usize| symmetry.apply_to_army(Army::new(index as u8));
    let mut image = book.bare(heir(position.turn.index()), position.round);
    for army in book.armies() {
        let place = |cell| book.toggle_man(&mut image, heir(army.index()), symmetry.transform.apply(cell), true);
        book.layout.for_each(position.planes.men(army.index()), place);
        book.recount(&mut image, heir(army.index()));
    }
    image.finished = position.finished.iter().map(|index| heir(index).index()).collect();
    image.withdrawn =
        position.withdrawn.iter().map(|index| symmetry.apply_to_side(Side::new(index as u8)).index()).collect();
    book.settle(&mut image);
    image
}
