//! The ways into the generator: [`Mover`] for an army of the seven games, and [`Generator`] for a user's own board.

use alloc::vec::Vec;
use core::fmt;

use super::army_moves::{ArmyMoves, MEN};
use super::backend::{Backend, BackendError, Processor, dispatch, portable};
use super::best_first::MoveOrder;
use super::gain::{GoalMap, Goals};
use super::layout::{Bitboard, Layout, Planes, Slot};
use super::masks::{Limits, Masks, Sidesteps};
use super::move_set::{MoveSet, Rated};
use super::walk::Walker;
use super::{flood, list, long_hops, small_board, walk, wide_board};
use crate::board::{Board, Cell, CellSet, Direction, DirectionSet};
use crate::game::{Move, MoveError, MoveKind, MoveList, Path};

/// Which flood suits the board and the hops.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Small,
    Hexagonal,
    Square,
    Wide,
    LongOnStar,
    LongOnSquare,
    Walk,
}

/// The move generator for one army.
#[derive(Clone)]
pub(crate) struct Mover {
    masks: Masks,
    /// Where a man may move from.
    mobile: Bitboard,
    sidesteps: [Sidesteps; 2],
    method: Method,
    processor: Processor,
    army: usize,
}

impl Mover {
    /// The generator for one of so many `armies`.
    pub fn new(processor: Processor, layout: Layout, army: usize, armies: usize, limits: Limits) -> Self {
        let is_hexagonal = (limits.steps.0 | limits.hops.0) & !DirectionSet::HEXAGONAL.0 == 0;
        let method = match (layout, limits.long_hops) {
            (Layout::Small, false) => Method::Small,
            (Layout::Square | Layout::Star, false) if is_hexagonal => Method::Hexagonal,
            (Layout::Square | Layout::Star, false) => Method::Square,
            (Layout::Wide, false) => Method::Wide,
            (Layout::Star, true) if is_hexagonal => Method::LongOnStar,
            (Layout::Square, true) => Method::LongOnSquare,
            _ => Method::Walk,
        };
        let mobile = layout.pack(limits.cells - limits.frozen);
        let masks = Masks::new(layout, army, limits);
        let sidesteps = Sidesteps::both(&masks).map(|steps| if armies <= 2 { steps.in_duel(army) } else { steps });
        Self { sidesteps, masks, mobile, method, processor, army }
    }

    #[inline(always)]
    pub fn limits(&self) -> &Limits {
        &self.masks.limits
    }

    /// Fills an empty result with the moves of those of the army's men that are chosen, or says `false` if they are too many.
    #[inline(never)]
    fn fill(&self, planes: &Planes, chosen: &Bitboard, moves: &mut ArmyMoves) -> bool {
        let masks = &self.masks;
        match self.method {
            Method::Small => dispatch!(self.processor, isa => small_board::generate(isa, masks, planes, chosen, moves)),
            Method::Hexagonal => {
                dispatch!(self.processor, isa => flood::generate::<_, 6>(isa, masks, planes, chosen, moves))
            }
            Method::Square => {
                dispatch!(self.processor, isa => flood::generate::<_, 8>(isa, masks, planes, chosen, moves))
            }
            Method::Wide => dispatch!(self.processor, isa => wide_board::generate(isa, masks, planes, chosen, moves)),
            // The star's longest lines have 13 cells.
            Method::LongOnStar => {
                dispatch!(self.processor, isa => long_hops::generate::<_, 3, 6>(isa, masks, planes, chosen, moves))
            }
            Method::LongOnSquare => {
                dispatch!(self.processor, isa => long_hops::generate::<_, 4, 7>(isa, masks, planes, chosen, moves))
            }
            Method::Walk => walk::generate(masks, planes, self.army, chosen, moves),
        }
    }

    /// Generates the moves of an army that is too large to be done at once.
    #[cold]
    fn part_by_part(&self, planes: &Planes, visit: &mut dyn FnMut(&ArmyMoves)) {
        let mut waiting = planes.men(self.army) & self.mobile;
        while !waiting.is_empty() {
            let (mut chosen, mut moves) = (Bitboard::default(), ArmyMoves::new());
            core::iter::from_fn(|| waiting.pop()).take(MEN).for_each(|slot| chosen.insert(slot));
            self.fill(planes, &chosen, &mut moves);
            visit(&moves);
        }
    }

    /// Replaces the moves of a list with the army's. Unlike a set, it needs no allocation however many the men are.
    #[inline]
    pub fn list(&self, planes: &Planes, list: &mut MoveList) {
        let (processor, layout) = (self.processor, self.masks.layout);
        let mut moves = ArmyMoves::new();
        list.clear();
        if self.fill(planes, &self.mobile, &mut moves) {
            list::append(processor, layout, &moves, list);
        } else {
            self.part_by_part(planes, &mut |moves| list::append(processor, layout, moves, list));
        }
    }

    /// The army's moves, which gain as `goals` say.
    #[inline]
    pub fn move_set<'a>(&self, planes: &Planes, goals: Goals<'a>) -> MoveSet<'a> {
        let mut moves = ArmyMoves::new();
        if self.fill(planes, &self.mobile, &mut moves) {
            return MoveSet::new(self.processor, self.masks.layout, moves, goals);
        }
        let mut parts = Vec::new();
        self.part_by_part(planes, &mut |moves| parts.push(moves.clone()));
        MoveSet::in_parts(self.processor, self.masks.layout, parts, goals)
    }

    /// Starts an order with the army's moves, and gives the first. `None` if it has no move, or very many men.
    #[inline(always)]
    pub fn start_order<'a>(&self, planes: &Planes, goal: &'a GoalMap, order: &mut MoveOrder<'a>) -> Option<Rated> {
        let fill = |moves: &mut ArmyMoves| self.fill(planes, &self.mobile, moves);
        order.start_with_men(self.processor, self.masks.layout, goal, false, fill)
    }

    #[inline(never)]
    pub fn count(&self, planes: &Planes) -> usize {
        let (masks, men) = (&self.masks, &self.mobile);
        match self.method {
            Method::Small => dispatch!(self.processor, isa => small_board::count(isa, masks, planes, men)),
            Method::Hexagonal => dispatch!(self.processor, isa => flood::count::<_, 6>(isa, masks, planes, men)),
            Method::Square => dispatch!(self.processor, isa => flood::count::<_, 8>(isa, masks, planes, men)),
            Method::Wide => dispatch!(self.processor, isa => wide_board::count(isa, masks, planes, men)),
            _ => self.generate_and_count(planes),
        }
    }

    #[inline(never)]
    fn generate_and_count(&self, planes: &Planes) -> usize {
        let count = |moves: &ArmyMoves| dispatch!(self.processor, _ => moves.count(self.masks.layout));
        let (mut moves, mut total) = (ArmyMoves::new(), 0);
        if self.fill(planes, &self.mobile, &mut moves) {
            return count(&moves);
        }
        self.part_by_part(planes, &mut |moves| total += count(moves));
        total
    }

    /// Where the chains of one of the army's men may end, in its class.
    fn ends_of_one(&self, planes: &Planes, man: Slot) -> u128 {
        let ends = match self.method {
            Method::Small => small_board::ends_of_one(&self.masks, planes, man),
            Method::Hexagonal => flood::ends_of_one::<_, 6>(portable(), &self.masks, planes, man),
            Method::Square => flood::ends_of_one::<_, 8>(portable(), &self.masks, planes, man),
            Method::LongOnStar => long_hops::ends_of_one::<3, 6>(&self.masks, planes, man),
            Method::Wide => return wide_board::ends_of_one(portable(), &self.masks, planes, man),
            _ => {
                let (mut chosen, mut moves) = (Bitboard::default(), ArmyMoves::new());
                chosen.insert(man);
                self.fill(planes, &chosen, &mut moves);
                return u128::from(moves.ends(1, 0)) << 64 | u128::from(moves.ends(0, 0));
            }
        };
        self.masks.ends.as_ref().map_or(ends, |limits| ends & limits.allowed_for(man)).into()
    }

    /// Where one of the army's men, which is not frozen, may go.
    pub fn destinations(&self, planes: &Planes, from: Cell) -> CellSet {
        let (man, mut ends) = (self.masks.layout.slot(from), Bitboard::default());
        let chains = self.ends_of_one(planes, man);
        (ends.0[0][man.class()], ends.0[1][man.class()]) = (chains as u64, (chains >> 64) as u64);
        self.masks.layout.unpack(ends) | self.pick_up(planes, from).steps()
    }

    /// Whether one of the army's men, which is not frozen, may go to a cell that is empty.
    #[inline]
    pub fn reaches(&self, planes: &Planes, from: Cell, to: Cell) -> bool {
        let (man, end) = (self.masks.layout.slot(from), self.masks.layout.slot(to));
        match Direction::between(from, to) {
            Some(way) => self.masks.step_origins[way as usize].contains(from),
            None => {
                man.class() == end.class()
                    && (self.ends_of_one(planes, man) >> (64 * end.half())) as u64 & end.bit() != 0
            }
        }
    }

    /// The quickest test for a move.
    pub fn sidesteps(&self) -> Sidesteps {
        self.sidesteps[0]
    }

    pub fn has_move(&self, planes: &Planes) -> bool {
        self.sidesteps.iter().any(|steps| steps.are_open(planes)) || self.count(planes) > 0
    }

    /// Where a man may step from a cell, if there is room.
    pub fn steps_from(&self, from: Cell) -> CellSet {
        self.masks.steps_from(from)
    }

    pub fn pick_up<'a>(&'a self, planes: &'a Planes, origin: Cell) -> Walker<'a> {
        Walker { masks: &self.masks, planes, origin, avoided: &[] }
    }
}

/// The move generator, for a board of your own. It finds steps and chains of hops. It knows nothing about turns or
/// about how a game ends.
///
/// Build it once. Then give it the men that may move and the cells that are occupied. The men always count as
/// occupied, and cells that are off the board are ignored. `examples/custom_game` builds a whole game on it.
///
/// ```
/// use jumprace::{Board, Direction, Generator, Grid};
///
/// let board = Board::from_cells(Grid::Square, "a1+b1+c1+c2+c3+b2".parse()?).unwrap();
/// let generator = Generator::new(&board).with_directions([Direction::East, Direction::North]);
/// let (men, occupied) = ("a1".parse()?, "b1+c2".parse()?);
/// assert_eq!(format!("{:?}", generator.move_set(men, occupied)), "{a1-c1, a1-c3}");
/// assert_eq!(generator.path("a1-c3".parse()?, occupied)?.to_string(), "a1-c1-c3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    mover: Mover,
    goal: Option<GoalMap>,
    board: Board,
    layout: Layout,
    processor: Processor,
}

impl Generator {
    /// A generator of steps and short hops to each of the board's [`neighbors`](Board::neighbors), on the fastest back
    /// end.
    pub fn new(board: &Board) -> Self {
        Self::build(board, Limits::new(board.cells(), board.directions()), CellSet::new(), Processor::fastest())
    }

    fn build(board: &Board, limits: Limits, goal: CellSet, processor: Processor) -> Self {
        let layout = Layout::fitting(board.cells(), limits.long_hops);
        let goal = (!goal.is_empty()).then(|| GoalMap::new(layout, board.cells(), board.metric(), goal));
        Self { mover: Mover::new(processor, layout, 0, 2, limits), goal, board: board.clone(), layout, processor }
    }

    fn goal_cells(&self) -> CellSet {
        self.goal.as_ref().map_or(CellSet::new(), |goal| goal.cells)
    }

    fn with_limits(&self, limits: Limits) -> Self {
        Self::build(&self.board, limits, self.goal_cells(), self.processor)
    }

    /// The same generator, with men that step and hop only in these directions. Those that the board does not have are
    /// left out.
    #[must_use]
    pub fn with_directions(&self, directions: impl IntoIterator<Item = Direction>) -> Self {
        let ways = DirectionSet(DirectionSet::from_iter(directions).0 & self.board.directions().0);
        self.with_limits(Limits { steps: ways, hops: ways, ..*self.mover.limits() })
    }

    /// The same generator, with or without the long hops of Super Chinese Checkers. No hop flies over a gap in the
    /// board. Long hops take many times as long to find on a board that uses file `q` or rank 17, unless it is the
    /// star.
    #[must_use]
    pub fn with_long_hops(&self, long_hops: bool) -> Self {
        self.with_limits(Limits { long_hops, ..*self.mover.limits() })
    }

    /// The same generator, with a goal. A move's *gain* is then the number of steps by which it brings the man nearer
    /// to the nearest of these cells, as [`Board::distance`] counts them. Without a goal every gain is 0.
    #[must_use]
    pub fn with_goal(&self, goal: CellSet) -> Self {
        Self::build(&self.board, *self.mover.limits(), goal & self.board.cells(), self.processor)
    }

    /// The same generator on another back end.
    ///
    /// # Errors
    ///
    /// If it is not available.
    pub fn with_backend(&self, backend: Backend) -> Result<Self, BackendError> {
        Ok(Self::build(&self.board, *self.mover.limits(), self.goal_cells(), Processor::new(backend)?))
    }

    /// The board that it was built for.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves of `men`.
    #[inline]
    pub fn move_set(&self, men: CellSet, occupied: CellSet) -> MoveSet<'_> {
        self.mover.move_set(&self.planes(men, occupied), self.goal.as_ref().map_or(Goals::None, Goals::One))
    }

    /// A path for a move, with the fewest hops. It includes the origin and the destination.
    ///
    /// # Errors
    ///
    /// Why a man on the move's origin could not make it.
    pub fn path(&self, mv: Move, occupied: CellSet) -> Result<Path, MoveError> {
        let MoveKind::Travel { from, to } = mv.kind() else { return Err(MoveError::GoesNowhere) };
        self.check_path(&[from, to], occupied)?;
        Ok(self.mover.pick_up(&self.planes(CellSet::from([from]), occupied), from).path(to))
    }

    /// Checks a path for a man on its first cell, and returns the move. Two cells are a move's origin and destination.
    /// Three or more are a chain of hops, and each hop must be legal.
    ///
    /// # Errors
    ///
    /// Why the move, or one of its hops, is not legal.
    pub fn check_path(&self, path: &[Cell], occupied: CellSet) -> Result<Move, MoveError> {
        let &[from, .., to] = path else { return Err(MoveError::GoesNowhere) };
        let planes = self.planes(CellSet::from([from]), occupied);
        match path.iter().find(|&&cell| !self.board.contains(cell)) {
            Some(&cell) => Err(MoveError::OffBoard(cell)),
            None if from == to => Err(MoveError::GoesNowhere),
            None if occupied.contains(to) => Err(MoveError::CellTaken(to)),
            None if path.len() > 2 => self.mover.pick_up(&planes, from).check_hops(path),
            None if self.mover.reaches(&planes, from, to) => Ok(()),
            None => Err(MoveError::OutOfReach { from, to }),
        }
        .map(|()| Move::new(from, to))
    }

    fn planes(&self, men: CellSet, occupied: CellSet) -> Planes {
        let cells = self.board.cells();
        Planes::of_two(self.layout.pack(men & cells), self.layout.pack((occupied - men) & cells))
    }
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator").field("board", &self.board).finish_non_exhaustive()
    }
}
