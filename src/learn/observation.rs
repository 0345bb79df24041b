//! A position as planes of numbers, for a network's inputs.

use super::encoding::{Perspective, clear};
use crate::board::{Cell, Transform};
use crate::game::{Army, Game};
use crate::rules::kind::Kind;
use crate::rules::{Position, Rules};

/// # Observations
///
/// An observation is planes of `span` × `span` numbers, each 0 or 1, plane by plane and in each rank by rank from `a1`:
/// a cell is at `(plane * span + rank) * span + file`. The planes are the same in every release:
///
/// 1. for each army, its men; in Salta, a plane for each of its 15 men;
/// 2. for each army, the whole board if it is to move;
/// 3. the mover's goal;
/// 4. the board, less any holes.
///
/// The [round](crate::Game::round), the order of finishing and Salta's call are not in it. From the mover's
/// perspective, nor is the mover's [turn in the round](Self::turn_in_round).
impl<K: Kind> Rules<K> {
    /// The planes, ranks and files of an observation.
    ///
    /// ```
    /// assert_eq!(jumprace::Halma::default().observation_shape(), [6, 16, 16]);
    /// ```
    pub fn observation_shape(&self) -> [usize; 3] {
        self.encoding().shape
    }

    /// Writes an observation to the front of `out`, which may hold any kind of number.
    ///
    /// ```
    /// use jumprace::{Game, Perspective, Ugolki};
    ///
    /// let game = Ugolki::default();
    /// let mut planes = vec![0.0_f32; game.observation_shape().iter().product()];
    /// game.observation_into(&game.parse_position("c3/h8 2")?, Perspective::Mover, &mut planes);
    /// assert_eq!(planes[0], 1.0); // the mover's man on h8, seen on a1
    /// # Ok::<(), jumprace::SetupError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `out` is shorter than the product of [`observation_shape`](Self::observation_shape), or the position is one
    /// of other rules.
    #[track_caller]
    pub fn observation_into<T: Copy + From<bool>>(&self, position: &Position, perspective: Perspective, out: &mut [T]) {
        self.army_observation_into(position, perspective.viewer(self.turn(position).army()), out);
    }

    /// Writes an observation from the perspective of any army, to move or not: the board is turned by that army's
    /// [`viewpoint`](Self::viewpoint), and the armies are listed from it on. For the army to move, this is
    /// [`Perspective::Mover`]. For an army that the game does not have, it is [`Perspective::Fixed`].
    ///
    /// # Panics
    ///
    /// As [`observation_into`](Self::observation_into).
    #[track_caller]
    pub fn army_observation_into<T: Copy + From<bool>>(&self, position: &Position, army: Army, out: &mut [T]) {
        self.book.assert_own(position);
        let (encoding, armies, mover) = (self.encoding(), self.armies().len(), self.turn(position).army());
        let (len, needed) = (out.len(), encoding.shape.iter().product());
        assert!(len >= needed, "the slice has {len} numbers, but an observation has {needed}");

        let viewer = if army.index() < armies { army } else { Army::new(0) };
        let (places, area, one) = (&encoding.view(viewer).places, encoding.board.len(), T::from(true));
        let place = |cell: Cell| usize::from(places[cell.code()]);
        let seen = |army: Army| army.index() + if army < viewer { armies } else { 0 } - viewer.index();
        let (out, goal, board) = (&mut out[..needed], needed - 2 * area, needed - area);

        clear(&mut out[..board]);
        out[board..].iter_mut().zip(&encoding.board).for_each(|(number, &is_cell)| *number = is_cell.into());
        out.copy_within(board.., goal - (armies - seen(mover)) * area);
        encoding.holes.iter().for_each(|&cell| out[board + place(cell)] = false.into());
        encoding.goals[mover.index()].iter().for_each(|&cell| out[goal + place(cell)] = one);
        let plane_per_man = if encoding.planes_per_army > 1 { area } else { 0 };
        for army in self.armies() {
            let mut plane = seen(army) * encoding.planes_per_army * area;
            self.for_each_man(position, army, |cell| {
                out[plane + place(cell)] = one;
                plane += plane_per_man;
            });
        }
    }

    /// In Salta the men come in the order of their numbers.
    #[inline(always)]
    fn for_each_man(&self, position: &Position, army: Army, visit: impl FnMut(Cell)) {
        if self.book.has_distinct_men() {
            self.book.family.men_in_order(&self.book, position, army).iter().copied().for_each(visit);
        } else {
            self.book.layout.for_each(position.planes.men(army.index()), visit);
        }
    }

    /// How far an army has still to go, for shaping rewards. This is its [`distance`](Self::distance), plus one move
    /// and the longest way from the drop zone for each man that it has still to drop. So every drop lowers it.
    ///
    /// ```
    /// use jumprace::{Army, Conspirators, Game};
    ///
    /// let (game, army) = (Conspirators::default(), Army::new(0));
    /// let dropped = game.play(&game.start(), "i9".parse()?)?;
    /// assert!(game.distance_to_go(&dropped, army) < game.distance_to_go(&game.start(), army));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn distance_to_go(&self, position: &Position, army: Army) -> u32 {
        self.distance(position, army) + self.men_to_drop(position, army) * (self.encoding().farthest_drop + 1)
    }

    /// How many armies come before the mover in the order of a round: 0 if the mover is the opener.
    ///
    /// An observation from the mover's perspective does not show this, but under `reply`, `limit` and `leave-home` it
    /// can decide the game. Give it to a network beside the planes.
    ///
    /// ```
    /// use jumprace::{Game, Ugolki};
    ///
    /// // The planes of these two are the same. A move into the goal wins only in the second: the first allows a reply.
    /// let game = Ugolki::builder().reply(true).build()?;
    /// assert_eq!(game.turn_in_round(&game.parse_position("d5/e4 1")?), 0);
    /// assert_eq!(game.turn_in_round(&game.parse_position("d5/e4 2")?), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn turn_in_round(&self, position: &Position) -> usize {
        let (mover, opener) = (self.turn(position).army().index(), self.options().first().index());
        if mover < opener { mover + self.armies().len() - opener } else { mover - opener }
    }

    /// The turn of the board that brings an army to the first army's seat. In Conspirators, which has no seats, and for
    /// an army that the game does not have, the board stays as it is.
    ///
    /// [`Perspective::Mover`] puts observations and action indices through it.
    ///
    /// ```
    /// use jumprace::{Army, Move, Ugolki};
    ///
    /// let view = Ugolki::default().viewpoint(Army::new(1));
    /// let mv: Move = "e5-d5".parse()?;
    /// let seen = mv.map(|cell| view.apply(cell));
    /// assert_eq!(seen.to_string(), "d4-e4");
    /// assert_eq!(seen.map(|cell| view.inverse().apply(cell)), mv);
    /// # Ok::<(), jumprace::ParseError>(())
    /// ```
    pub fn viewpoint(&self, army: Army) -> Transform {
        self.encoding().view(army).turn
    }
}
