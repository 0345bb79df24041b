use super::{Cell, SPAN};

/// One of the eight directions from a cell to a neighbour. North leads from `a1` to `a2`, and east from `a1` to `b1`.
///
/// A hexagonal grid has six of them: all except `NorthEast` and `SouthWest`. Its files slant, so there `North` is drawn
/// upwards to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the next file.
    East,
    /// To the file before.
    West,
    /// To the next rank.
    North,
    /// To the rank before.
    South,
    /// Both `North` and `West`.
    NorthWest,
    /// Both `South` and `East`.
    SouthEast,
    /// Both `North` and `East`.
    NorthEast,
    /// Both `South` and `West`.
    SouthWest,
}

impl Direction {
    /// All eight. Opposites stand in pairs, and the first six are those of a hexagonal grid.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [East, West, North, South, NorthWest, SouthEast, NorthEast, SouthWest]
    };

    /// The files and the ranks that one step gains.
    ///
    /// ```
    /// use jumprace::Direction;
    ///
    /// assert_eq!(Direction::NorthWest.delta(), (-1, 1));
    /// assert_eq!(Direction::NorthWest.opposite().delta(), (1, -1));
    /// ```
    #[inline(always)]
    pub const fn delta(self) -> (i8, i8) {
        [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, 1), (1, -1), (1, 1), (-1, -1)][self as usize]
    }

    /// What one step adds to a cell's code.
    #[inline(always)]
    pub(crate) const fn code_delta(self) -> isize {
        self.delta().1 as isize * SPAN as isize + self.delta().0 as isize
    }

    /// The direction that leads back.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The cell `steps` away, if it has a name.
    #[inline]
    pub(crate) const fn walk(self, from: Cell, steps: u8) -> Option<Cell> {
        from.offset(self.delta().0 * steps as i8, self.delta().1 * steps as i8)
    }

    /// The direction from one cell to another in a straight line, and how many steps apart they are.
    pub(crate) fn line(from: Cell, to: Cell) -> Option<(Self, u8)> {
        let steps = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()));
        Self::ALL.into_iter().find(|way| steps > 0 && way.walk(from, steps) == Some(to)).map(|way| (way, steps))
    }

    /// The direction of the step between two cells, if they are adjacent.
    #[inline]
    pub(crate) fn between(from: Cell, to: Cell) -> Option<Self> {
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

    pub const fn is_empty(self) -> bool {
        self.0 == 0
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
