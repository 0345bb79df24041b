//! The combinatorial number system, for two armies. A single army has a second of no men.

use alloc::vec::Vec;

use crate::board::{CELLS, Cell, CellSet};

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

/// A cell's *place* is its number among the cells that men may stand on.
#[derive(Clone)]
pub(super) struct Numbering {
    pub cells: CellSet,
    pub men: [usize; 2],
    pub count: u64,
    pub ways_for_second: u64,
    by_place: Vec<Cell>,
    place_by_code: [u16; CELLS],
    /// The length of a row of `binomials`.
    pub width: usize,
    /// Row `k` has C(n, k) for each `n` up to the number of cells, or `u64::MAX` if that is less. There is a row more
    /// than the larger army needs, and none if the men do not fit.
    binomials: Vec<u64>,
}

impl Numbering {
    #[inline]
    pub fn new(cells: CellSet, men: [usize; 2]) -> Result<Self, TooManyPlacements> {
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
    pub fn binomial(&self, row: usize, n: u16) -> u64 {
        self.binomials[row + usize::from(n)]
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> Option<u16> {
        Some(self.place_by_code[cell.code()]).filter(|&place| place != NO_PLACE)
    }

    /// Fills two empty sets, or says `false` if there is no such rank.
    #[inline]
    pub fn unrank(&self, rank: u64, [first, second]: &mut [CellSet; 2]) -> bool {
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
