use super::{Cell, Direction};

/// A rotation or a reflection that maps a board onto itself. Get one from [`Rules::viewpoint`](crate::Rules::viewpoint)
/// or [`Symmetry::transform`](crate::Symmetry::transform).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Acts on (file, rank), about the centre.
    matrix: [[i8; 2]; 2],
    /// The last file and rank, which is twice the centre's.
    last: i8,
}

pub(super) const IDENTITY: [[i8; 2]; 2] = [[1, 0], [0, 1]];
pub(super) const SIXTH_TURN: [[i8; 2]; 2] = [[1, 1], [-1, 0]];
pub(super) const QUARTER_TURN: [[i8; 2]; 2] = [[0, 1], [-1, 0]];
pub(super) const HALF_TURN: [[i8; 2]; 2] = [[-1, 0], [0, -1]];
pub(super) const TRANSPOSITION: [[i8; 2]; 2] = [[0, 1], [1, 0]];

impl Transform {
    pub(super) fn new(matrix: [[i8; 2]; 2], span: u8) -> Self {
        Self { matrix, last: span as i8 - 1 }
    }

    /// The cell that `cell` is moved to. A cell off the board could be moved outside `a1` to `q17`. In that case it is
    /// returned unchanged.
    pub fn apply(self, cell: Cell) -> Cell {
        let doubled = |coordinate: u8| 2 * coordinate as i8 - self.last;
        let (file, rank) = self.turn((doubled(cell.file()), doubled(cell.rank())));
        Cell::new(((file + self.last) >> 1) as u8, ((rank + self.last) >> 1) as u8).unwrap_or(cell)
    }

    /// The transform that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let [[a, b], [c, d]] = self.matrix;
        let sign = a * d - b * c;
        Self { matrix: [[d * sign, -b * sign], [-c * sign, a * sign]], ..self }
    }

    /// This transform, and `next` after it.
    pub(crate) fn then(self, next: Self) -> Self {
        let [(a, c), (b, d)] = [(1, 0), (0, 1)].map(|axis| next.turn(self.turn(axis)));
        Self { matrix: [[a, b], [c, d]], ..self }
    }

    /// Where a direction of the board goes.
    pub(crate) fn apply_to_direction(self, direction: Direction) -> Option<Direction> {
        let delta = self.turn(direction.delta());
        Direction::ALL.into_iter().find(|turned| turned.delta() == delta)
    }

    fn turn(self, (file, rank): (i8, i8)) -> (i8, i8) {
        let [[a, b], [c, d]] = self.matrix;
        (a * file + b * rank, c * file + d * rank)
    }
}
