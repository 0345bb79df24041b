use super::{Cell, SPAN};

/// One of the eight ways from a cell to a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    East,
    West,
    North,
    South,
    NorthWest,
    SouthEast,
    NorthEast,
    SouthWest,
}

impl Direction {
    /// Opposites stand in pairs, and the first six are those of a hexagonal grid.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [East, West, North, South, NorthWest, SouthEast, NorthEast, SouthWest]
    };

    /// The files and ranks that one step gains.
    #[inline(always)]
    pub const fn delta(self) -> (i8, i8) {
        [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (1, 1), (-1, -1)][self as usize]
    }

    /// What one step adds to a cell's code.
    #[inline(always)]
    pub const fn code_delta(self) -> isize {
        self.delta().1 as isize * SPAN as isize + self.delta().0 as isize
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Whether it stands before its opposite.
    #[inline(always)]
    pub const fn is_first_of_axis(self) -> bool {
        self as usize & 1 == 0
    }

    /// The cell `steps` away, if it has a name.
    #[inline]
    pub const fn walk(self, from: Cell, steps: u8) -> Option<Cell> {
        from.offset(self.delta().0 * steps as i8, self.delta().1 * steps as i8)
    }

    /// The direction of the step between two cells, if they are adjacent.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        use Direction::*;
        const BY_OFFSET: [[Option<Direction>; 3]; 3] = [
            [Some(SouthWest), Some(South), Some(SouthEast)],
            [Some(West), None, Some(East)],
            [Some(NorthWest), Some(North), Some(NorthEast)],
        ];
        let column = (to.file() + 1).wrapping_sub(from.file());
        let row = (to.rank() + 1).wrapping_sub(from.rank());
        *BY_OFFSET.get(usize::from(row))?.get(usize::from(column))?
    }
}

/// A set of directions: bit `n` stands for `Direction::ALL[n]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DirectionSet(pub u8);

impl DirectionSet {
    pub const ALL: Self = Self(0xff);
    pub const HEXAGONAL: Self = Self(0x3f);
    pub const ORTHOGONAL: Self = Self(0x0f);
    pub const DIAGONAL: Self = Self(0xf0);

    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }
}

impl FromIterator<Direction> for DirectionSet {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}
