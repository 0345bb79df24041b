//! Numbering the ways to place two armies, with no gaps, so that a table needs no keys.

/// For each of two armies, the indices of its men's cells, in rising order.
pub type Placement = [Vec<usize>; 2];

pub struct Placements {
    cells: usize,
    men: usize,
    /// `choose[n][k]` is the number of ways to choose `k` things from `n`, or `u128::MAX` if that is less.
    choose: Vec<Vec<u128>>,
}

impl Placements {
    pub fn new(cells: usize, men: usize) -> Self {
        let mut choose = vec![vec![0u128; men + 1]; cells + 1];
        for n in 0..=cells {
            choose[n][0] = 1;
            for k in 1..=men.min(n) {
                choose[n][k] = choose[n - 1][k - 1].saturating_add(choose[n - 1][k]);
            }
        }
        Self { cells, men, choose }
    }

    /// How many there are, or `u128::MAX` if that is less.
    pub fn count(&self) -> u128 {
        self.choose[self.cells][self.men].saturating_mul(self.choose[self.cells - self.men][self.men])
    }

    /// A placement's number. The second army is numbered among the cells that the first leaves empty.
    pub fn number(&self, [first, second]: &Placement) -> usize {
        let among_empty = second.iter().map(|&cell| cell - first.iter().filter(|&&taken| taken < cell).count());
        self.rank(first.iter().copied()) * self.ways_for_second() + self.rank(among_empty)
    }

    /// The placement with this number.
    pub fn placement(&self, number: usize) -> Placement {
        let first = self.unrank(number / self.ways_for_second());
        let mut second = self.unrank(number % self.ways_for_second());
        for cell in &mut second {
            *cell = first.iter().fold(*cell, |cell, &taken| cell + usize::from(taken <= cell));
        }
        [first, second]
    }

    fn ways_for_second(&self) -> usize {
        self.choose[self.cells - self.men][self.men] as usize
    }

    /// The combinatorial number system.
    fn rank(&self, cells: impl Iterator<Item = usize>) -> usize {
        cells.zip(1..).map(|(cell, k)| self.choose[cell][k] as usize).sum()
    }

    fn unrank(&self, mut rank: usize) -> Vec<usize> {
        let mut cells = vec![0; self.men];
        for k in (1..=self.men).rev() {
            cells[k - 1] = self.choose.partition_point(|row| row[k] <= rank as u128) - 1;
            rank -= self.choose[cells[k - 1]][k] as usize;
        }
        cells
    }
}
