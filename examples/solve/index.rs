//! Where each position is kept. Positions that are images of each other under the rules' symmetries share an entry.

use std::array::from_fn;
use std::cell::OnceCell;

use jumprace::{
    Army, Board, Cell, CellSet, Move, MoveKind, Neighborhood, Placements, Symmetry, TooManyPlacements, Unmove, Variant,
};

/// Each army's men.
pub type Men<const ARMIES: usize> = [CellSet; ARMIES];

/// The table has a row for each placement of the first army whose [`lean`] is not negative. When the colours can be
/// swapped, the second army is always to move, so that the ways into a position all start in one row. Otherwise each
/// turn has rows of its own.
pub struct Index<'a, const ARMIES: usize> {
    board: &'a Board,
    placements: Placements<ARMIES>,
    /// By the army to move.
    views: [View; ARMIES],
    turns: usize,
    has_mirror: bool,
    row_len: u64,
    /// By the first army's rank, its row.
    rows: Vec<u32>,
    /// By row, the first army's rank.
    ranks: Vec<u32>,
}

/// How to turn a position into the two that may stand for it in the table, which are mirror images.
struct View {
    /// By a cell's index.
    spots: Vec<Spot>,
    swaps: bool,
    /// The first of the rows for this turn.
    first_row: usize,
}

struct Spot {
    /// The cell's two images.
    cells: [Cell; 2],
    /// The same as sets, which are quick to unite.
    sets: [CellSet; 2],
    /// For each army, what a man here adds to [`Images::lean`].
    leans: [i64; 2],
}

/// A placement as it looks in a [`View`].
pub struct Images<'a, const ARMIES: usize> {
    index: &'a Index<'a, ARMIES>,
    view: &'a View,
    men: [Men<ARMIES>; 2],
    /// A sum over the men that the mirror negates, and in which the first army outweighs the second. The image whose
    /// sum is positive has the entry. If the sum is 0, the image of lower rank has it.
    lean: i64,
    /// Often only one is needed.
    neighborhoods: [OnceCell<Neighborhood<'a>>; 2],
}

/// How large a table would be. The figures are rough, so that they can be had for any game.
pub struct Estimate {
    pub positions: f64,
    pub bytes: f64,
}

impl<'a, const ARMIES: usize> Index<'a, ARMIES> {
    pub fn estimate(game: &Variant) -> Estimate {
        let one_army = rough_count(placements::<1>(game));
        let positions = rough_count(placements::<ARMIES>(game)) * ARMIES as f64;
        if ARMIES == 1 {
            return Estimate { positions, bytes: positions / 4.0 };
        }
        let folds = mirror(game).iter().chain(&swap(game)).count() as i32;
        Estimate { positions, bytes: positions / 2_f64.powi(folds) / 4.0 + 8.0 * one_army }
    }

    pub fn new(game: &'a Variant) -> crate::Result<Self> {
        let (board, mirror, swap) = (game.board(), mirror(game), swap(game));
        let (one_army, placements) = (placements::<1>(game)?, placements::<ARMIES>(game)?);
        // A solitaire is one row: a list of its placements would be larger than its table.
        let (mut rows, mut ranks, mut row_len) = (vec![0], vec![0], placements.count());
        if ARMIES == 2 {
            let count = u32::try_from(one_army.count()).map_err(|_| format!("{game} is too large to solve"))?;
            (rows, ranks, row_len) = (Vec::new(), Vec::new(), row_len / one_army.count());
            for rank in 0..count {
                let [men] = one_army.unrank(rank.into()).expect("the rank is below the count");
                rows.push(ranks.len() as u32);
                if men.iter().map(|cell| lean(mirror, cell)).sum::<i64>() >= 0 {
                    ranks.push(rank);
                }
            }
        }
        let (turns, has_mirror) = (if swap.is_some() { 1 } else { ARMIES }, mirror.is_some());
        let views: [View; ARMIES] = from_fn(|turn| {
            let first_row = turn % turns * ranks.len();
            let swap = swap.filter(|_| turn == 0);
            let turned = (0..).map_while(|index| board.cell(index)).map(|cell| apply(swap, cell));
            let spot = |cell| {
                let (cells, lean) = ([cell, apply(mirror, cell)], lean(mirror, cell));
                let leans = if swap.is_some() { [lean, lean << 32] } else { [lean << 32, lean] };
                Spot { cells, sets: cells.map(|image| [image].into()), leans }
            };
            View { spots: turned.map(spot).collect(), swaps: swap.is_some(), first_row }
        });
        Ok(Self { board, placements, views, turns, has_mirror, row_len, rows, ranks })
    }

    pub fn positions(&self) -> u64 {
        self.placements.count() * ARMIES as u64
    }

    pub fn entries(&self) -> u64 {
        self.turns as u64 * self.ranks.len() as u64 * self.row_len
    }

    /// About how many positions an entry stands for.
    pub fn positions_per_entry(&self) -> u64 {
        1 << (u8::from(self.has_mirror) + u8::from(self.swaps_colours()))
    }

    /// Whether each entry also stands for positions with the colours swapped.
    pub fn swaps_colours(&self) -> bool {
        self.turns < ARMIES
    }

    /// The men and the turn that an entry is for.
    pub fn at(&self, entry: u64) -> (Men<ARMIES>, Army) {
        let (row, rows) = (entry / self.row_len, self.ranks.len() as u64);
        let rank = u64::from(self.ranks[(row % rows) as usize]) * self.row_len + entry % self.row_len;
        let turn = if self.swaps_colours() { 1 } else { row / rows };
        (self.placements.unrank(rank).expect("the entry is in the table"), Army::new(turn as u8))
    }

    /// Prepares to find the entries of a placement, and of those one move away, with `turn` to move.
    #[inline]
    pub fn images(&self, men: &Men<ARMIES>, turn: Army) -> Images<'_, ARMIES> {
        let (view, empty) = (&self.views[turn], [[CellSet::new(); ARMIES]; 2]);
        let mut images = Images { index: self, view, men: empty, lean: 0, neighborhoods: Default::default() };
        for (army, cells) in men.iter().enumerate() {
            let [mut one, mut other] = [CellSet::new(); 2];
            for spot in cells.iter().map(|cell| self.spot(view, cell)) {
                (one, other) = (one | spot.sets[0], other | spot.sets[1]);
                images.lean += spot.leans[army];
            }
            let seen_as = army ^ usize::from(view.swaps);
            (images.men[0][seen_as], images.men[1][seen_as]) = (one, other);
        }
        images
    }

    #[inline]
    fn spot<'b>(&self, view: &'b View, cell: Cell) -> &'b Spot {
        &view.spots[self.board.index(cell).expect("the man is on the board")]
    }
}

impl<'a, const ARMIES: usize> Images<'a, ARMIES> {
    pub fn entry(&self) -> u64 {
        self.choose(self.lean, |image| self.image(image).rank())
    }

    /// The entry once an army's move is played.
    #[inline]
    pub fn entry_after(&self, army: Army, mv: Move) -> u64 {
        let MoveKind::Travel { from, to } = mv.kind() else { return self.entry() };
        self.entry_with_man_moved(army, from, to)
    }

    /// The entry once a move is taken back.
    #[inline]
    pub fn entry_before(&self, unmove: Unmove) -> u64 {
        let MoveKind::Travel { from, to } = unmove.mv().kind() else { return self.entry() };
        self.entry_with_man_moved(unmove.army(), to, from)
    }

    #[inline]
    fn entry_with_man_moved(&self, army: Army, from: Cell, to: Cell) -> u64 {
        let (from, to) = (self.index.spot(self.view, from), self.index.spot(self.view, to));
        let seen_as = Army::new(army.index() as u8 ^ u8::from(self.view.swaps));
        self.choose(self.lean - from.leans[army] + to.leans[army], |image| {
            self.image(image).rank_after(seen_as, from.cells[image], to.cells[image]).expect("the man can go there")
        })
    }

    /// How many placements the mirror makes of this one.
    pub fn count(&self) -> u64 {
        let is_own_image = self.lean == 0 && self.image(0).rank() == self.image(1).rank();
        if is_own_image || !self.index.has_mirror { 1 } else { 2 }
    }

    #[inline(always)]
    fn choose(&self, lean: i64, rank_of: impl Fn(usize) -> u64) -> u64 {
        let (index, mut rank) = (self.index, rank_of(usize::from(lean < 0)));
        if lean == 0 {
            rank = rank.min(rank_of(1));
        }
        let row = self.view.first_row + index.rows[(rank / index.row_len) as usize] as usize;
        row as u64 * index.row_len + rank % index.row_len
    }

    #[inline]
    fn image(&self, image: usize) -> &Neighborhood<'a> {
        let new = || self.index.placements.neighborhood(&self.men[image]).expect("all the men are on the board");
        self.neighborhoods[image].get_or_init(new)
    }
}

/// Roughly how far a cell lies to one side of the mirror. The cubes make it rare for a sum of these to be 0.
fn lean(mirror: Option<Symmetry>, cell: Cell) -> i64 {
    let weight = |cell: Cell| {
        let number = 17 * i64::from(cell.rank()) + i64::from(cell.file());
        1024 * number + number.pow(3) % 1021
    };
    if mirror.is_some() { weight(cell) - weight(apply(mirror, cell)) } else { 1 }
}

fn placements<const ARMIES: usize>(game: &Variant) -> Result<Placements<ARMIES>, TooManyPlacements> {
    Placements::new(game.board().cells() - game.options().holes(), [game.options().men() as usize; ARMIES])
}

fn rough_count<const ARMIES: usize>(placements: Result<Placements<ARMIES>, TooManyPlacements>) -> f64 {
    placements.map_or_else(|error| error.estimate(), |placements| placements.count() as f64)
}

fn swaps_colours(symmetry: Symmetry) -> bool {
    symmetry.apply_to_army(Army::new(0)) != Army::new(0)
}

fn swap(game: &Variant) -> Option<Symmetry> {
    game.symmetries().into_iter().find(|&symmetry| swaps_colours(symmetry))
}

/// The first symmetry is the identity.
fn mirror(game: &Variant) -> Option<Symmetry> {
    game.symmetries().into_iter().skip(1).find(|&symmetry| !swaps_colours(symmetry) && symmetry == symmetry.inverse())
}

fn apply(symmetry: Option<Symmetry>, cell: Cell) -> Cell {
    symmetry.map_or(cell, |symmetry| symmetry.transform().apply(cell))
}
