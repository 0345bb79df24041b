//! A number for each way to place the men.

use core::fmt;

use super::neighborhood::Neighborhood;
use super::numbering::{Numbering, TooManyPlacements};
use crate::board::CellSet;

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
