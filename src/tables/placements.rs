//! A number for each way to place the men, by the combinatorial number system.

use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable as select;

use smallvec::SmallVec;

use crate::board::{CELLS, Cell, CellSet};
use crate::game::Army;

/// Numbers the ways to place one army or two, from 0 and with no gaps, so that a table needs no keys.
///
/// A placement is a set of cells for each army, so the men of an army must be all alike. That leaves out Salta. A
/// placement does not say whose turn it is. See [the guide](crate::guide::tables).
///
/// ```
/// use jumprace::{Placements, Ugolki};
///
/// let cells = Ugolki::default().board().cells();
/// let placements = Placements::new(cells, [2, 1])?; // two men against one
/// assert_eq!(placements.count(), 64 * 63 / 2 * 62);
///
/// let men = ["a1+c3".parse()?, "h8".parse()?];
/// let rank = placements.rank(&men).unwrap();
/// assert_eq!(placements.unrank(rank), Some(men));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # The numbering
///
/// It is the same in every release, so you can store a table. Count the cells from 0, in the order of a [`CellSet`].
/// An army on the cells c₁ < c₂ < … has the rank C(c₁, 1) + C(c₂, 2) + …, where C is the binomial coefficient. A second
/// army is ranked in the same way, among the cells that the first leaves empty. The rank of the two is the first's rank
/// times the number of ways to place the second, plus the second's rank.
///
/// Other numbers of armies do not compile:
///
/// ```compile_fail
/// let three = jumprace::Placements::new(jumprace::Halma::default().board().cells(), [1, 1, 1]);
/// ```
#[derive(Clone)]
pub struct Placements<const ARMIES: usize>(Numbering);

impl<const ARMIES: usize> Placements<ARMIES> {
    /// The placements on `cells`, with so many `men` in each army. If the men do not fit, there are none.
    ///
    /// For a game, the cells are those of its [board](crate::Board::cells), less its
    /// [holes](crate::options::Options::holes).
    ///
    /// # Errors
    ///
    /// If there are too many placements for a `u64`.
    pub fn new(cells: CellSet, men: [usize; ARMIES]) -> Result<Self, TooManyPlacements> {
        const { assert!(matches!(ARMIES, 1 | 2), "placements are numbered for one army or two") };
        Numbering::new(cells, [men[0], men.get(1).copied().unwrap_or(0)]).map(Self)
    }

    /// How many placements there are.
    pub fn count(&self) -> u64 {
        self.0.count
    }

    /// A placement's number, which is below [`count`](Self::count). `None` if an army has another number of men, or a
    /// man is not on one of the cells, or two men share a cell. It allocates only for more than sixteen men in all.
    #[inline]
    pub fn rank(&self, men: &[CellSet; ARMIES]) -> Option<u64> {
        self.neighborhood(men).map(|neighborhood| neighborhood.rank())
    }

    /// Prepares to rank the placements that are one move away from this one. `None` if it has no [`rank`](Self::rank).
    #[inline]
    pub fn neighborhood(&self, men: &[CellSet; ARMIES]) -> Option<Neighborhood<'_>> {
        Neighborhood::new(&self.0, &men[0], men.get(1).unwrap_or(&const { CellSet::new() }))
    }

    /// The placement with this number. `None` unless it is below [`count`](Self::count).
    #[inline]
    pub fn unrank(&self, rank: u64) -> Option<[CellSet; ARMIES]> {
        let mut men = [CellSet::new(); 2];
        self.0.unrank(rank, &mut men).then(|| core::array::from_fn(|army| men[army]))
    }
}

impl<const ARMIES: usize> fmt::Debug for Placements<ARMIES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Placements").field("cells", &self.0.cells).field("men", &&self.0.men[..ARMIES]).finish()
    }
}

const NO_PLACE: u16 = u16::MAX;

/// The error of [`Placements::new`](crate::Placements::new): the ranks would not fit a `u64`.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("there are about {estimate:.1e} placements, which is too many to number in 64 bits")]
pub struct TooManyPlacements {
    estimate: f64,
}

impl TooManyPlacements {
    /// About how many placements there are.
    ///
    /// ```
    /// let cells = jumprace::ChineseCheckers::default().board().cells();
    /// let error = jumprace::Placements::new(cells, [10, 10]).unwrap_err();
    /// assert_eq!(format!("{:.1e}", error.estimate()), "6.5e27");
    /// ```
    pub fn estimate(&self) -> f64 {
        self.estimate
    }
}

/// The numbering of two armies. A single army has a second of no men.
///
/// A cell's *place* is its number among the cells that men may stand on.
#[derive(Clone)]
struct Numbering {
    cells: CellSet,
    men: [usize; 2],
    count: u64,
    ways_for_second: u64,
    by_place: Vec<Cell>,
    place_by_code: [u16; CELLS],
    /// The length of a row of `binomials`.
    width: usize,
    /// Row `k` has C(n, k) for each `n` up to the number of cells, or `u64::MAX` if that is less. There is a row more
    /// than the larger army needs, and none if the men do not fit.
    binomials: Vec<u64>,
}

impl Numbering {
    #[inline]
    fn new(cells: CellSet, men: [usize; 2]) -> Result<Self, TooManyPlacements> {
        let (mut by_place, mut place_by_code) = (Vec::new(), [NO_PLACE; CELLS]);
        for cell in cells {
            place_by_code[cell.code()] = by_place.len() as u16;
            by_place.push(cell);
        }
        let (places, width) = (by_place.len(), by_place.len() + 1);
        let mut numbering =
            Self { cells, men, count: 0, ways_for_second: 0, by_place, place_by_code, width, binomials: Vec::new() };
        if men[0].saturating_add(men[1]) > places {
            return Ok(numbering);
        }
        let binomials = &mut numbering.binomials;
        binomials.resize(width, 1);
        for entry in width..width * (men[0].max(men[1]) + 2) {
            let sum = binomials[entry - 1].saturating_add(binomials[(entry - 1).saturating_sub(width)]);
            binomials.push(if entry % width == 0 { 0 } else { sum });
        }
        let left = places - men[0];
        numbering.ways_for_second = numbering.row(men[1])[left];
        numbering.count = numbering.row(men[0])[places].saturating_mul(numbering.ways_for_second);
        if numbering.count == u64::MAX {
            let choose = |n: usize, k| (0..k).fold(1.0, |ways, taken| ways * (n - taken) as f64 / (taken + 1) as f64);
            return Err(TooManyPlacements { estimate: choose(places, men[0]) * choose(left, men[1]) });
        }
        Ok(numbering)
    }

    fn row(&self, k: usize) -> &[u64] {
        &self.binomials[k * self.width..][..self.width]
    }

    /// C(n, k), where `row` is `k * width`.
    #[inline]
    fn binomial(&self, row: usize, n: u16) -> u64 {
        self.binomials[row + usize::from(n)]
    }

    #[inline]
    fn place(&self, cell: Cell) -> Option<u16> {
        Some(self.place_by_code[cell.code()]).filter(|&place| place != NO_PLACE)
    }

    /// Fills two empty sets, or says `false` if there is no such rank.
    #[inline]
    fn unrank(&self, rank: u64, [first, second]: &mut [CellSet; 2]) -> bool {
        if rank >= self.count {
            return false;
        }
        let ranks = [rank / self.ways_for_second, rank % self.ways_for_second];
        // The first army's men and the second's are both found from the top down, so one pass merges them.
        let (mut firsts, mut seconds) = (self.places(self.men[0], ranks[0]), self.places(self.men[1], ranks[1]));
        let (mut highest, mut below) = (firsts.next(), self.men[0]);
        for among_empty in &mut seconds {
            while let Some(place) = highest.filter(|&place| place >= among_empty + below) {
                first.insert(self.by_place[place]);
                (highest, below) = (firsts.next(), below - 1);
            }
            second.insert(self.by_place[among_empty + below]);
        }
        for place in highest.into_iter().chain(firsts) {
            first.insert(self.by_place[place]);
        }
        true
    }

    /// The places of one army's men, from the highest down.
    #[inline]
    fn places(&self, men: usize, mut rank: u64) -> impl Iterator<Item = usize> {
        (1..men + 1).rev().map(move |k| {
            let row = self.row(k);
            let place = if k == 1 { rank as usize } else { row.partition_point(|&binomial| binomial <= rank) - 1 };
            rank -= row[place];
            place
        })
    }
}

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
    fn new(numbering: &'a Numbering, first: &CellSet, second: &CellSet) -> Option<Self> {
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
