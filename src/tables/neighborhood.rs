//! The rank of a placement, and of those that are one move away.

use core::fmt;
use core::hint::select_unpredictable as select;

use smallvec::SmallVec;

use super::numbering::Numbering;
use crate::board::{Cell, CellSet};
use crate::game::Army;

/// A placement that is ready to have a man moved. It ranks the result faster than
/// [`Placements::rank`](crate::Placements::rank) would, which counts when a table looks up every move of a position.
///
/// ```
/// use jumprace::{Army, Placements, Ugolki, cell};
///
/// let placements = Placements::new(Ugolki::default().board().cells(), [2, 1])?;
/// let near = placements.neighborhood(&["a1+c3".parse()?, "h8".parse()?]).unwrap();
/// let moved = near.rank_after(Army::new(0), cell!("a1"), cell!("d4"));
/// assert_eq!(moved, placements.rank(&["c3+d4".parse()?, "h8".parse()?]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Neighborhood<'a> {
    numbering: &'a Numbering,
    /// The first army's men and then the second's, each in rising order.
    men: SmallVec<[Man; INLINE_MEN]>,
    /// Each army's own rank.
    ranks: [u64; 2],
}

const INLINE_MEN: usize = 16;

#[derive(Clone, Copy, Default)]
struct Man {
    place: u16,
    /// Its place among the cells that its army may take.
    choice: u16,
}

// Which of two places is the higher is hard to predict, so nothing here branches on that.
impl<'a> Neighborhood<'a> {
    #[inline]
    pub(super) fn new(numbering: &'a Numbering, first: &CellSet, second: &CellSet) -> Option<Self> {
        if numbering.count == 0 {
            return None;
        }
        let men = match numbering.men[0] + numbering.men[1] {
            len @ ..=INLINE_MEN => SmallVec::from_buf_and_len([Man::default(); INLINE_MEN], len),
            len => SmallVec::from_elem(Man::default(), len),
        };
        let mut neighborhood = Self { numbering, men, ranks: [0; 2] };
        let (firsts, seconds) = neighborhood.men.split_at_mut(numbering.men[0]);
        neighborhood.ranks =
            [rank_army(numbering, first, &[], firsts)?, rank_army(numbering, second, firsts, seconds)?];
        Some(neighborhood)
    }

    /// The rank of the placement itself.
    #[inline]
    pub fn rank(&self) -> u64 {
        self.ranks[0] * self.numbering.ways_for_second + self.ranks[1]
    }

    /// The rank once one of an army's men has gone from one cell to another. It need not be a legal move. `None` unless
    /// the army has a man on `from`, and `to` is one of the cells and is empty.
    #[inline]
    pub fn rank_after(&self, army: Army, from: Cell, to: Cell) -> Option<u64> {
        let numbering = self.numbering;
        let (from, to) = (numbering.place(from)?, numbering.place(to)?);
        let (firsts, seconds) = self.men.split_at(numbering.men[0]);
        let [first, second] = match army.index() {
            0 => {
                let first = army_after(numbering, firsts, from, to, to)?;
                // Each of the second army's men that the mover passes has one empty cell more below it, or one fewer.
                let (mut row, mut second) = (0, 0_u64);
                for man in seconds {
                    if man.place == to {
                        return None;
                    }
                    row += numbering.width;
                    let choice = man.choice + u16::from(from < man.place) - u16::from(to < man.place);
                    second = second.wrapping_add(numbering.binomial(row, choice));
                }
                [first, second]
            }
            1 => [self.ranks[0], army_after(numbering, seconds, from, to, place_among_empty(firsts, to)?)?],
            _ => return None,
        };
        Some(first * numbering.ways_for_second + second)
    }
}

impl fmt::Debug for Neighborhood<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Neighborhood").field("rank", &self.rank()).finish_non_exhaustive()
    }
}

/// Writes an army's cells as men, if it has just so many, and gives its rank among the cells that are not `taken`.
#[inline(always)]
fn rank_army(numbering: &Numbering, cells: &CellSet, taken: &[Man], men: &mut [Man]) -> Option<u64> {
    let ([a, b, c, d, e], mut men) = (cells.to_words().map(u128::from), men.iter_mut());
    let (mut row, mut rank) = (0, 0_u64);
    // Two words hold a board of 8 × 8, so there the inner loop's length never changes, and is predicted.
    for (first_code, mut left) in [(0, b << 64 | a), (128, d << 64 | c), (256, e)] {
        while left != 0 {
            let place = numbering.place(Cell::from_code(first_code + left.trailing_zeros() as usize))?;
            row += numbering.width;
            let choice = place_among_empty(taken, place)?;
            *men.next()? = Man { place, choice };
            rank = rank.wrapping_add(numbering.binomial(row, choice));
            left &= left - 1;
        }
    }
    men.next().is_none().then_some(rank)
}

/// An army's rank once one of its men has moved. `choice` is the new place among the cells that the army may take.
#[inline(always)]
fn army_after(numbering: &Numbering, men: &[Man], from: u16, to: u16, choice: u16) -> Option<u64> {
    let width = numbering.width;
    let (mut row, mut arrivals_row, mut rank, mut has_mover) = (0, width, 0_u64, false);
    for man in men {
        if man.place == to {
            return None;
        }
        row += width;
        // A man that the mover passes comes one later in its army, or one earlier.
        let (later, earlier) = (select(to < man.place, width, 0), select(from < man.place, width, 0));
        let term = numbering.binomial(row + later - earlier, man.choice);
        // Only a move that is refused can wrap.
        rank = rank.wrapping_add(select(man.place == from, 0, term));
        arrivals_row += width - later;
        has_mover |= man.place == from;
    }
    has_mover.then(|| rank + numbering.binomial(arrivals_row - select(from < to, width, 0), choice))
}

/// A place's number among those that are not `taken`, if it is one of them.
#[inline(always)]
fn place_among_empty(taken: &[Man], place: u16) -> Option<u16> {
    taken.iter().try_fold(place, |among, man| (man.place != place).then(|| among - u16::from(man.place < place)))
}
