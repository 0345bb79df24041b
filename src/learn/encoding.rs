//! How the board is turned for a network, and the tables of its planes and actions. Trained networks and stored indices
//! rely on both layouts, so they may not change.

use alloc::vec;
use alloc::vec::Vec;

use crate::board::{CELLS, Cell, Transform};
use crate::game::{Army, Game, Move};
use crate::options::GameName;
use crate::rules::kind::Kind;
use crate::rules::{Position, Rules, Variant};

/// Whose eyes a network sees the board through. Use the same for its observations and for its action indices.
///
/// For an army that is not to move, see [`army_observation_into`](crate::Rules::army_observation_into).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Perspective {
    /// The board as it lies, and the armies in their order.
    #[default]
    Fixed,
    /// The board turned by the mover's [`viewpoint`](crate::Rules::viewpoint), and the armies from the mover on.
    Mover,
}

impl Perspective {
    /// The army that looks at the board when `mover` is to move.
    #[inline]
    pub(super) fn viewer(self, mover: Army) -> Army {
        if self == Self::Mover { mover } else { Army::new(0) }
    }
}

/// What a move that has no action index is looked up as, and what fills a row of
/// [`legal_actions`](super::Buffers::legal_actions) after the last one. As an `i16` it is −1.
pub const NO_ACTION: u16 = u16::MAX;

/// A move of each kind that starts on no cell.
const WITHOUT_ORIGIN: [Move; 3] = [Move::drop(crate::cell!("a1")), Move::PASS, Move::SALTA];

/// The tables of some rules. They are built when they are first needed.
pub(super) struct Encoding {
    /// By its index, each action as it is seen.
    pub actions: Vec<Move>,
    /// The index of each action as it is seen, in a row for each origin and a column for each destination. The first row
    /// and the first column stand for every cell that is off the board. The last rows are for [`WITHOUT_ORIGIN`].
    indices: Vec<u16>,
    /// By the army that looks.
    views: Vec<View>,
    pub shape: [usize; 3],
    pub planes_per_army: usize,
    /// A plane that is set on every cell of the board. No viewpoint changes it.
    pub board: Vec<bool>,
    pub holes: Vec<Cell>,
    /// By army.
    pub goals: Vec<Vec<Cell>>,
    /// The steps from the worst cell of the drop zone to the goal.
    pub farthest_drop: u32,
}

/// The board as one army sees it.
pub(super) struct View {
    pub turn: Transform,
    /// By a cell's code, where it is seen in a plane.
    pub places: [u16; CELLS],
    /// By the first of a move's [`codes`](Move::codes), where its row of the indices begins.
    rows: [u32; Move::CODES],
    /// By the second, its column.
    columns: [u32; Move::CODES],
    /// By the code of a cell that is seen, the cell on the board as it lies.
    back: [Cell; CELLS],
}

/// Turns moves on the board as it lies into one army's action indices, and back.
#[derive(Clone, Copy)]
pub(super) struct Numbering<'a> {
    actions: &'a [Move],
    indices: &'a [u16],
    view: &'a View,
}

impl<K: Kind> Rules<K> {
    #[inline]
    pub(super) fn encoding(&self) -> &Encoding {
        self.book.attached(|| Encoding::new(&self.clone().cast()))
    }

    /// How the moves of a position are numbered from a perspective.
    #[inline]
    #[track_caller]
    pub(super) fn numbering(&self, position: &Position, perspective: Perspective) -> Numbering<'_> {
        self.book.assert_own(position);
        self.encoding().numbering(perspective.viewer(self.turn(position).army()))
    }
}

impl Encoding {
    #[inline]
    fn new(game: &Variant) -> Self {
        let board = game.board();
        let cells = Vec::from_iter((0..).map_while(|index| board.cell(index)));
        let views = Vec::from_iter(game.armies().map(|army| View::new(game, &cells, army)));

        let actions = all_actions(game, &cells);
        let mut indices = vec![NO_ACTION; (cells.len() + 1) * (cells.len() + 1 + WITHOUT_ORIGIN.len())];
        for (index, &mv) in (0..).zip(&actions) {
            // No viewpoint turns `pass` and `salta`, so their column differs between views.
            let views = if mv.to().is_some() { &views[..1] } else { &views };
            views.iter().for_each(|view| indices[view.entry(mv)] = index);
        }

        let (armies, span) = (views.len(), usize::from(board.span()));
        let mut plane = vec![false; span * span];
        cells.iter().for_each(|cell| plane[usize::from(views[0].places[cell.code()])] = true);
        let planes_per_army = game.targets(Army::new(0)).count().max(1);
        let to_goal = |cell| Some(game.goal_distances(Army::new(0))[board.index(cell)?]);
        Self {
            actions,
            indices,
            views,
            shape: [armies * (planes_per_army + 1) + 2, span, span],
            planes_per_army,
            board: plane,
            holes: game.options().holes().iter().collect(),
            goals: game.armies().map(|army| game.goal(army).iter().collect()).collect(),
            farthest_drop: game.drop_zone().iter().filter_map(to_goal).max().unwrap_or(0).into(),
        }
    }

    /// An army that the game does not have sees the board as it lies.
    #[inline]
    pub fn view(&self, viewer: Army) -> &View {
        self.views.get(viewer.index()).unwrap_or(&self.views[0])
    }

    #[inline]
    pub fn numbering(&self, viewer: Army) -> Numbering<'_> {
        Numbering { actions: &self.actions, indices: &self.indices, view: self.view(viewer) }
    }
}

/// Every move that the board has room for, in the order of the action indices. `cells` are in the order of theirs.
#[inline]
fn all_actions(game: &Variant, cells: &[Cell]) -> Vec<Move> {
    let (is_salta, drop_zone) = (game.options().name() == GameName::Salta, game.drop_zone());
    let mut classes: [Vec<Cell>; 4] = Default::default();
    cells.iter().for_each(|&cell| classes[cell.class()].push(cell));

    let mut actions = vec![Move::PASS];
    actions.extend(is_salta.then_some(Move::SALTA));
    actions.extend(cells.iter().copied().filter(|&cell| drop_zone.contains(cell)).map(Move::drop));
    for &from in cells {
        let mut steps = Vec::from_iter(game.board().neighbors(from));
        steps.sort_unstable_by_key(|&to| game.board().index(to));
        let is_jump = |to: Cell| from.file().abs_diff(to.file()) == 2 && from.rank().abs_diff(to.rank()) == 2;
        let chains = classes[from.class()].iter().filter(|&&to| if is_salta { is_jump(to) } else { to != from });
        actions.extend(steps.iter().chain(chains).map(|&to| Move::new(from, to)));
    }
    actions
}

impl View {
    #[inline]
    fn new(game: &Variant, cells: &[Cell], army: Army) -> Self {
        let facing = |army| game.book.seat(army).facing;
        let turn = facing(army).inverse().then(facing(Army::new(0)));
        let width = cells.len() as u32 + 1;
        let (rows, columns) = ([0; Move::CODES], [0; Move::CODES]);
        let mut view = Self { turn, places: [0; CELLS], rows, columns, back: [cells[0]; CELLS] };
        for (number, mv) in (width..).zip(WITHOUT_ORIGIN) {
            view.rows[mv.codes()[0]] = number * width;
        }
        for (number, &seen) in (1..).zip(cells) {
            let cell = turn.inverse().apply(seen);
            view.places[cell.code()] = u16::from(seen.rank()) * u16::from(game.board().span()) + u16::from(seen.file());
            view.rows[cell.code()] = number * width;
            view.columns[cell.code()] = number;
            view.back[seen.code()] = cell;
        }
        view
    }

    /// Where a move's index is kept.
    #[inline(always)]
    fn entry(&self, mv: Move) -> usize {
        let [from, to] = mv.codes();
        (self.rows[from] + self.columns[to]) as usize
    }
}

impl Numbering<'_> {
    /// [`NO_ACTION`] if the board has no room for the move.
    #[inline(always)]
    pub fn index(self, mv: Move) -> u16 {
        self.indices[self.view.entry(mv)]
    }

    #[inline]
    pub fn encode(self, mv: Move) -> Option<u16> {
        Some(self.index(mv)).filter(|&index| index != NO_ACTION)
    }

    #[inline]
    pub fn decode(self, index: u16) -> Option<Move> {
        Some(self.actions.get(usize::from(index))?.map(|seen| self.view.back[seen.code()]))
    }
}

/// Writes zeros, 2 kB at a time. Above that size glibc's `memset` takes an instruction that is slow to start.
#[inline(always)]
pub(super) fn clear<T: Copy + From<bool>>(numbers: &mut [T]) {
    numbers.chunks_mut(2048_usize.div_ceil(size_of::<T>().max(1))).for_each(|chunk| chunk.fill(false.into()));
}
