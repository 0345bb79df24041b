//! What an army's men may do, as cells and as masks, and the steps and hops that this leaves open in a position.

use super::layout::{Layout, Planes, SELECTORS, Selector, Slot};
use super::word::{Isa, Word, Words, unroll};
use crate::board::{Cell, CellSet, Direction, DirectionSet};

/// One army's steps and hops, and what narrows them.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The cells that are in play.
    pub cells: CellSet,
    pub steps: DirectionSet,
    pub hops: DirectionSet,
    /// Whether a hop may follow a hop.
    pub chains: bool,
    pub long_hops: bool,
    /// A bit for each army whose men may not be hopped over.
    pub unhoppable: u8,
    /// A man here does not move.
    pub frozen: CellSet,
    /// No step or hop lands here.
    pub no_landing: CellSet,
    /// No step or hop leads out of here.
    pub no_hop_out: CellSet,
    /// No move ends here.
    pub no_end: CellSet,
    /// A move that starts here ends here.
    pub no_move_out: CellSet,
    /// A move that starts elsewhere does not end here.
    pub no_move_in: CellSet,
}

impl Limits {
    /// Steps and chains of short hops, which nothing narrows.
    pub fn new(cells: CellSet, directions: DirectionSet) -> Self {
        let none = CellSet::new();
        Self {
            cells,
            steps: directions,
            hops: directions,
            chains: true,
            long_hops: false,
            unhoppable: 0,
            frozen: none,
            no_landing: none,
            no_hop_out: none,
            no_end: none,
            no_move_out: none,
            no_move_in: none,
        }
    }

    pub fn may_hop_over(&self, army: usize) -> bool {
        self.unhoppable >> army & 1 == 0
    }

    /// Whether one hop may join two cells.
    pub fn allow_link(&self, from: Cell, to: Cell) -> bool {
        !self.no_landing.contains(to) && !self.no_hop_out.is_left_by(from, to)
    }

    /// The cells from which a man may step this way, if the next one is empty.
    fn step_origins(&self, way: Direction) -> CellSet {
        if !self.steps.contains(way) {
            return CellSet::new();
        }
        let before = |cells: CellSet| cells.seen_along(way, 1);
        let leaving = |area: CellSet| area - before(area);
        let entering = before(self.no_move_in) - self.no_move_in;
        let open = (self.cells - self.frozen) & before(self.cells - self.no_landing - self.no_end);
        open - leaving(self.no_hop_out) - leaving(self.no_move_out) - entering
    }

    /// The cells from which the board has room for a short hop this way.
    fn takeoffs(&self, way: Direction) -> CellSet {
        self.cells & self.cells.seen_along(way, 1) & self.cells.seen_along(way, 2)
    }

    /// The cells on which a short hop this way may land.
    fn landings(&self, way: Direction) -> CellSet {
        if !self.hops.contains(way) {
            return CellSet::new();
        }
        let leaving = self.no_hop_out.seen_along(way.opposite(), 2) - self.no_hop_out;
        self.takeoffs(way.opposite()) - self.no_landing - leaving
    }
}

/// How many bits apart the two windows on a class of the wide board are: two rows.
pub(super) const WINDOW_OFFSET: u32 = 18;
/// A window's seven rows of nine.
pub(super) const WINDOW: u64 = u64::MAX >> 1;

/// For each direction, where a step may start and where a short hop may land.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Links {
    pub steps: [Words; 8],
    pub landings: [Words; 8],
}

/// What only long hops need.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct LongLinks {
    /// For each axis, where the board has room for a short hop to start.
    pub takeoffs: [Words; 4],
    pub landings: Words,
    pub no_hop_out: Words,
}

/// The limits on a chain's two ends, which no mask on single hops can express. Only races have them, and their classes
/// fit the low half.
#[derive(Clone, Copy)]
pub(super) struct Ends<W> {
    no_end: W,
    no_move_out: W,
    no_move_in: W,
}

impl<T: Copy> Ends<T> {
    #[inline(always)]
    pub fn map<W>(&self, map: impl Fn(T) -> W) -> Ends<W> {
        Ends { no_end: map(self.no_end), no_move_out: map(self.no_move_out), no_move_in: map(self.no_move_in) }
    }
}

impl Ends<Words> {
    /// Where the moves of one man may end, in its class.
    #[inline]
    pub fn allowed_for(&self, man: Slot) -> u64 {
        self.map(|words| words[man.class()]).allowed::<64>(man.bit())
    }
}

impl<W: Word> Ends<W> {
    /// Where the moves of some men may end. A class takes `BITS` bits, and has at most one of the men.
    #[inline(always)]
    pub fn allowed<const BITS: u32>(&self, men: W) -> W {
        let leaving = filled::<W, BITS>(men & self.no_move_out) & !self.no_move_out;
        let entering = !filled::<W, BITS>(men & self.no_move_in) & self.no_move_in;
        !(self.no_end | leaving | entering)
    }
}

/// The lowest bit of each class, where a class takes `BITS` bits.
#[inline(always)]
fn lowest_bits<W: Word, const BITS: u32>(any: W) -> W {
    (any | !any).keep(const { u64::MAX / (u64::MAX >> (64 - BITS)) })
}

/// Sets all the bits of each class that has one set.
#[inline(always)]
pub(super) fn filled<W: Word, const BITS: u32>(men: W) -> W {
    let top = lowest_bits::<W, BITS>(men) << (BITS - 1);
    let flags = (men | !top.minus(men & !top)) & top;
    flags | flags.minus(flags >> (BITS - 1))
}

/// Takes the lowest man out of each class.
#[inline(always)]
pub(super) fn pop_lowest<W: Word, const BITS: u32>(men: &mut W) -> W {
    // The top bit keeps an empty class from borrowing from the next.
    let (all, ones) = (*men, lowest_bits::<W, BITS>(*men));
    *men = all & if BITS == 64 { all } else { all | ones << (BITS - 1) }.minus(ones);
    all ^ *men
}

/// One army's [`Limits`] as bitboards.
#[derive(Clone)]
pub(super) struct Masks {
    /// The wide board has two windows, and the others use the first.
    pub links: [Links; 2],
    pub long: LongLinks,
    pub army: Selector,
    pub ends: Option<Ends<Words>>,
    pub limits: Limits,
    /// By direction, where a step may start.
    pub step_origins: [CellSet; 8],
    pub layout: Layout,
}

impl Masks {
    pub fn new(layout: Layout, army: usize, limits: Limits) -> Self {
        let windows = |cells: CellSet| {
            let bits = layout.pack(cells);
            let window = |offset: u32| [0, 1, 2, 3].map(|class| (bits.class(class) >> offset) as u64 & WINDOW);
            if layout == Layout::Wide { [window(0), window(WINDOW_OFFSET)] } else { [bits.0[0], [0; 4]] }
        };
        let step_origins = Direction::ALL.map(|way| limits.step_origins(way));
        let (mut links, mut long) = ([Links::default(); 2], LongLinks::default());
        for (index, way) in Direction::ALL.into_iter().enumerate() {
            [links[0].steps[index], links[1].steps[index]] = windows(step_origins[index]);
            if !limits.long_hops {
                [links[0].landings[index], links[1].landings[index]] = windows(limits.landings(way));
            } else if index % 2 == 0 {
                long.takeoffs[index / 2] = windows(limits.takeoffs(way))[0];
            }
        }
        long.landings = (!layout.pack(limits.no_landing)).0[0];
        long.no_hop_out = layout.pack(limits.no_hop_out).0[0];
        let ends = (!(limits.no_end | limits.no_move_out | limits.no_move_in).is_empty()).then(|| Ends {
            no_end: layout.pack(limits.no_end).0[0],
            no_move_out: layout.pack(limits.no_move_out).0[0],
            no_move_in: layout.pack(limits.no_move_in).0[0],
        });
        Self { links, long, army: SELECTORS[army], ends, limits, step_origins, layout }
    }

    pub fn steps_from(&self, from: Cell) -> CellSet {
        let ways = Direction::ALL.into_iter().filter(|&way| self.step_origins[way as usize].contains(from));
        ways.map(|way| Cell::from_code(from.code().wrapping_add_signed(way.code_delta()))).collect()
    }

    /// One half of a position, as this army sees it.
    #[inline(always)]
    pub fn view<I: Isa>(&self, isa: I, planes: &Planes, half: usize) -> Occupancy<I::Quad> {
        let [a, b, c] = planes.half(half);
        let planes = [isa.quad(a), isa.quad(b), isa.quad(c)];
        let occupied = planes[0] | planes[1] | planes[2];
        let mut pivots = occupied;
        let mut friends = self.limits.unhoppable;
        while friends != 0 {
            pivots = pivots & !men_of(isa, &planes, &SELECTORS[friends.trailing_zeros() as usize]);
            friends &= friends - 1;
        }
        Occupancy {
            own: men_of(isa, &planes, &self.army),
            occupied,
            pivots,
            are_all_pivots: self.limits.unhoppable == 0,
        }
    }
}

#[inline(always)]
fn men_of<I: Isa>(isa: I, planes: &[I::Quad; 3], army: &Selector) -> I::Quad {
    (planes[0] ^ isa.quad([army[0]; 4])) & (planes[1] ^ isa.quad([army[1]; 4])) & (planes[2] ^ isa.quad([army[2]; 4]))
}

/// A position as one army sees it.
#[derive(Clone, Copy)]
pub(super) struct Occupancy<W> {
    pub own: W,
    pub occupied: W,
    /// The men that may be hopped over.
    pub pivots: W,
    pub are_all_pivots: bool,
}

/// How four classes lie in a value.
pub(super) trait Classes: Copy {
    type Word: Word;

    fn load(self, words: Words) -> Self::Word;

    /// The cells whose neighbour one file to the east (1) or west (-1) is in the set. Where there is no neighbour the
    /// answer is noise.
    fn across_files(self, cells: Self::Word, step: i32) -> Self::Word;

    /// The same, to the north (1) or south (-1).
    fn across_ranks(self, cells: Self::Word, step: i32) -> Self::Word;

    /// For each direction, the cells whose neighbour that way is in the set.
    #[inline(always)]
    fn neighbors(self, cells: Self::Word) -> [Self::Word; 8] {
        let (east, west) = (self.across_files(cells, 1), self.across_files(cells, -1));
        let (north, south) = (self.across_ranks(cells, 1), self.across_ranks(cells, -1));
        let (north_west, south_east) = (self.across_ranks(west, 1), self.across_ranks(east, -1));
        [east, west, north, south, north_west, south_east, self.across_ranks(east, 1), self.across_ranks(west, -1)]
    }

    /// For each of the first `WAYS` directions, the cells from which a step is open, and those on which a hop may land.
    ///
    /// The cell that the mover has left changes nothing, since landing there again leads nowhere new.
    #[inline(always)]
    fn open_links<const WAYS: usize>(self, view: &Occupancy<Self::Word>, links: &Links) -> [[Self::Word; 8]; 2] {
        let [mut steps, mut landings] = [[self.load([0; 4]); 8]; 2];
        let mut blocked = self.neighbors(view.occupied);
        unroll!(WAY < WAYS => { steps[WAY] = self.load(links.steps[WAY]) & !blocked[WAY] });
        if !view.are_all_pivots {
            blocked = self.neighbors(view.pivots);
        }
        unroll!(WAY < WAYS => { landings[WAY] = self.load(links.landings[WAY]) & !view.occupied & blocked[WAY ^ 1] });
        [steps, landings]
    }
}

/// A class in each word of a quad, in rows of `STRIDE` bits.
#[derive(Clone, Copy)]
pub(super) struct InQuad<I, const STRIDE: i32>(pub I);

/// A neighbour is in the class that differs along that axis. It has the same bit when going up from an even line or
/// down from an odd one, and is otherwise one column or row on.
impl<I: Isa, const STRIDE: i32> Classes for InQuad<I, STRIDE> {
    type Word = I::Quad;

    #[inline(always)]
    fn load(self, words: Words) -> I::Quad {
        self.0.quad(words)
    }

    #[inline(always)]
    fn across_files(self, cells: I::Quad, step: i32) -> I::Quad {
        let (same, moved) = (I::words(cells), I::words(cells.shift(-step)));
        let (even, odd) = if step > 0 { (same, moved) } else { (moved, same) };
        self.0.quad([even[1], odd[0], even[3], odd[2]])
    }

    #[inline(always)]
    fn across_ranks(self, cells: I::Quad, step: i32) -> I::Quad {
        let (same, moved) = (I::words(cells), I::words(cells.shift(-step * STRIDE)));
        let (even, odd) = if step > 0 { (same, moved) } else { (moved, same) };
        self.0.quad([even[2], even[3], odd[0], odd[1]])
    }
}

/// Turns a set of cells for each direction into a byte of directions for each cell. That of bit `8 * n + i` is byte
/// `n` of word `i`. It transposes 8 × 8 bits by swapping ever smaller blocks.
#[inline(always)]
pub(super) fn directions_by_cell<W: Word>(mut sets: [W; 8]) -> [W; 8] {
    swap_blocks::<W, 4>(&mut sets, 0x0f0f_0f0f_0f0f_0f0f);
    swap_blocks::<W, 2>(&mut sets, 0x3333_3333_3333_3333);
    swap_blocks::<W, 1>(&mut sets, 0x5555_5555_5555_5555);
    sets
}

#[inline(always)]
fn swap_blocks<W: Word, const SIZE: usize>(sets: &mut [W; 8], low_bits: u64) {
    unroll!(PAIR < 4 => {
        let upper = const { PAIR / SIZE * 2 * SIZE + PAIR % SIZE };
        let differing = (sets[upper] >> SIZE as u32 ^ sets[upper + SIZE]).keep(low_bits);
        sets[upper + SIZE] = sets[upper + SIZE] ^ differing;
        sets[upper] = sets[upper] ^ differing << SIZE as u32;
    });
}

/// `directions_by_cell` for a quad, in a form that one load reads.
#[repr(align(32))]
pub(super) struct StepsByCell([[u8; 32]; 8]);

impl StepsByCell {
    #[inline(always)]
    pub fn new<I: Isa>(steps: [I::Quad; 8]) -> Self {
        let (words, mut bytes) = (directions_by_cell(steps), [[0; 32]; 8]);
        unroll!(WORD < 8 => { bytes[WORD] = I::bytes(words[WORD]) });
        Self(bytes)
    }

    #[inline(always)]
    pub fn get(&self, slot: u16) -> u8 {
        self.0.as_flattened()[(slot as u8).rotate_right(3) as usize]
    }
}

/// The quick way to see that an army has a move. Nearly every position has a step that takes no shift, or one, to find:
/// from the first class to one other, or back.
#[derive(Clone, Copy)]
pub(crate) struct Sidesteps {
    /// Where they may start.
    starts: Words,
    army: Selector,
    /// They lead to the same bit of this class. On a board of one word it is 0, and they lead `rotation` bits up.
    class: u8,
    rotation: u8,
    /// In a game of at most two armies each has a plane to itself, and this says whether it is the second.
    plane: Option<bool>,
}

impl Sidesteps {
    /// Those along the files and those along the diagonals, the likelier first.
    pub(super) fn both(masks: &Masks) -> [Self; 2] {
        let steps = masks.limits.steps;
        let has_straight = steps.contains(Direction::North) || steps.contains(Direction::South);
        [Self::new(masks, has_straight), Self::new(masks, !has_straight)]
    }

    fn new(masks: &Masks, is_straight: bool) -> Self {
        let (class, rotation) = match masks.layout {
            Layout::Small if is_straight => (0, 32),
            Layout::Small => (0, if masks.limits.steps.contains(Direction::NorthEast) { 48 } else { 16 }),
            _ => (if is_straight { 2 } else { 3 }, 0),
        };
        let starts = masks.limits.cells.iter().filter(|&from| {
            let Slot(origin) = masks.layout.slot(from);
            let slot = (origin & !63 | (origin + u16::from(rotation)) & 63) ^ (64 * u16::from(class));
            let to = masks.layout.cell(Slot(slot));
            let is_allowed = |way: Direction| masks.step_origins[way as usize].contains(from);
            masks.layout.slot(to).0 == slot && Direction::between(from, to).is_some_and(is_allowed)
        });
        Self { starts: masks.layout.pack(starts.collect()).0[0], army: masks.army, class, rotation, plane: None }
    }

    /// The same steps, for one of the first two armies in a game that has no others.
    pub(super) fn in_duel(self, army: usize) -> Self {
        Self { plane: (self.class != 3).then_some(army == 1), ..self }
    }

    /// A bit for each of the steps that is open, as nearly always some are.
    #[inline(always)]
    pub fn open(&self, planes: &Planes) -> u64 {
        let Some(plane) = self.plane else { return self.open_between(planes, 0) };
        let men = |class: usize| planes.low_word(plane as usize, class) & self.starts[class];
        let taken = |class: usize| planes.low_word(0, class) | planes.low_word(1, class);
        match self.class {
            0 => men(0) & !taken(0).rotate_right(self.rotation as u32),
            _ => men(0) & !taken(2) | men(2) & !taken(0),
        }
    }

    /// The bits of [`open`](Self::open) that stay so, whatever comes to a cell or leaves it.
    pub fn spared_by(&self, cell: Slot) -> u64 {
        !(cell.bit() | cell.bit().rotate_right(self.rotation.into()))
    }

    /// Whether one is open, or a like step between the other two classes.
    pub(super) fn are_open(&self, planes: &Planes) -> bool {
        self.open(planes) != 0 || self.open_between(planes, 1) != 0
    }

    #[inline(never)]
    fn open_between(&self, planes: &Planes, one: usize) -> u64 {
        let men = |class: usize| {
            let plane = |plane: usize| planes.low_word(plane, class) ^ self.army[plane];
            plane(0) & plane(1) & plane(2) & self.starts[class]
        };
        let from = |class: usize, other: usize| men(class) & !planes.taken(other).rotate_right(self.rotation as u32);
        let other = one ^ (self.class as usize % 4);
        from(one, other) | from(other, one)
    }
}
