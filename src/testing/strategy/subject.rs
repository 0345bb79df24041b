//! A game under test, what the strategies must know of it beyond the `Game` trait, and their random choices among its cells.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use fastrand::Rng;

use crate::board::{Cell, CellSet};
use crate::game::{Army, Game, Setup};
use crate::reference::Reference;
use crate::rules::Variant;

/// The cells on which a setup has men.
pub(crate) fn occupied(setup: &Setup) -> CellSet {
    setup.armies().flat_map(|army| setup.men(army)).copied().collect()
}

/// Where men can stand, and where they are going. It only steers the generators: no check relies on it.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub cells: CellSet,
    pub armies: Vec<Runner>,
    /// The rounds after which the game may end.
    pub deadlines: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Runner {
    /// The army's full strength.
    pub men: usize,
    pub goals: Vec<CellSet>,
    /// Each man's own target, if they have one.
    pub targets: Vec<Cell>,
}

impl Course {
    fn of(model: &Reference) -> Self {
        let (options, men) = (model.options(), model.options().men() as usize);
        let runners =
            model.armies.iter().map(|army| Runner { men, goals: army.goals.clone(), targets: army.targets.clone() });
        let deadlines = [options.leave_home(), options.limit()].into_iter().flatten().collect();
        Self { cells: model.board.cells - options.holes(), armies: runners.collect(), deadlines }
    }

    /// Learns the board and the armies' strength from random play, and takes each goal to lie opposite the start.
    fn explore<G: Game>(game: &G) -> Self {
        const PLIES: usize = 2000;
        let start = game.setup(&game.start());
        let mut men: Vec<usize> = start.armies().map(|army| start.men(army).len()).collect();
        let (mut cells, mut position, mut rng) = (occupied(&start), game.start(), Rng::with_seed(0));
        for _ in 0..PLIES {
            let moves = game.moves(&position);
            cells.extend(moves.iter().filter_map(|mv| mv.to()));
            position =
                if moves.is_empty() { game.start() } else { game.play_unchecked(&position, *pick(&mut rng, &moves)) };
            let setup = game.setup(&position);
            setup.armies().zip(&mut men).for_each(|(army, most)| *most = setup.men(army).len().max(*most));
        }
        let ends = |line: fn(Cell) -> u8| {
            cells.iter().map(line).min().unwrap_or(0) + cells.iter().map(line).max().unwrap_or(0)
        };
        let (files, ranks) = (ends(Cell::file), ends(Cell::rank));
        let opposite = |cell: &Cell| Cell::new(files - cell.file(), ranks - cell.rank());
        let runner = |(army, men)| {
            let goal = cells & start.men(army).iter().filter_map(opposite).collect();
            Runner { men, goals: alloc::vec![goal], targets: Vec::new() }
        };
        Self { cells, armies: start.armies().zip(men).map(runner).collect(), deadlines: Vec::new() }
    }
}

/// A game to generate positions of, with the name that failures give it. It is cheap to clone.
///
/// This crate's rules convert with `From`. For a game of your own, use [`new`](Self::new).
pub struct Subject<G> {
    name: Arc<str>,
    game: Arc<G>,
    pub(crate) course: Arc<Course>,
    pub(crate) symmetries: Vec<fn(Cell) -> Cell>,
}

impl<G: Game> Subject<G> {
    /// Any game. Its cells are learnt from a short spell of random play, and each army is steered to the cells
    /// opposite its start.
    pub fn new(name: impl Into<String>, game: G) -> Self {
        Self::on_course(name.into(), Course::explore(&game), game)
    }

    fn on_course(name: String, course: Course, game: G) -> Self {
        Self { name: name.into(), game: Arc::new(game), course: Arc::new(course), symmetries: Vec::new() }
    }

    /// Steers `army` to these cells instead, so that its games reach their end. An army that the game lacks is ignored.
    #[must_use]
    pub fn with_goal(mut self, army: Army, goal: CellSet) -> Self {
        let course = Arc::make_mut(&mut self.course);
        if let Some(runner) = course.armies.get_mut(army.index()) {
            (runner.goals, runner.targets) = (alloc::vec![goal], Vec::new());
            course.cells |= goal;
        }
        self
    }

    /// Claims that the rules respect a turning or mirroring of the cells under which each army keeps its men. The
    /// [conformance suite](crate::conformance) then checks that they do.
    #[must_use]
    pub fn with_symmetry(mut self, map: fn(Cell) -> Cell) -> Self {
        self.symmetries.push(map);
        self
    }

    /// Its name: for this crate's games, the rules as text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }
}

impl From<Variant> for Subject<Variant> {
    fn from(game: Variant) -> Self {
        Self::on_course(game.to_string(), Course::of(&Reference::new(game.options())), game)
    }
}

impl From<Reference> for Subject<Reference> {
    fn from(game: Reference) -> Self {
        Self::on_course(game.to_string(), Course::of(&game), game)
    }
}

impl<G> Clone for Subject<G> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            game: self.game.clone(),
            course: self.course.clone(),
            symmetries: self.symmetries.clone(),
        }
    }
}

impl<G> fmt::Debug for Subject<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.name)
    }
}

/// A game and one of its positions. `Debug` gives the rules and the position as text.
pub struct Sample<G: Game> {
    pub(super) subject: Subject<G>,
    pub(super) position: G::Position,
}

impl<G: Game> Sample<G> {
    /// The rules.
    pub fn game(&self) -> &G {
        self.subject.game()
    }

    /// The position.
    pub fn position(&self) -> &G::Position {
        &self.position
    }

    pub(super) fn setup(&self) -> Setup {
        self.game().setup(&self.position)
    }

    /// Another position of the same game, if the setup is one.
    pub(super) fn at(&self, setup: &Setup) -> Option<Self> {
        Some(Self { position: self.game().position(setup).ok()?, subject: self.subject.clone() })
    }
}

impl<G: Game> Clone for Sample<G> {
    fn clone(&self) -> Self {
        Self { subject: self.subject.clone(), position: self.position }
    }
}

impl<G: Game> fmt::Debug for Sample<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} --position '{}'", self.subject, self.setup())
    }
}

/// One of `items`, which is not empty. Unlike `Rng::choice` and `Rng::shuffle`, this and [`shuffle`] draw 32-bit numbers,
/// so that a seed gives the same on every machine.
pub(crate) fn pick<'a, T>(rng: &mut Rng, items: &'a [T]) -> &'a T {
    &items[rng.u32(..items.len() as u32) as usize]
}

pub(super) fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    items.sort_by_cached_key(|_| rng.u32(..));
}

pub(crate) fn any_of(rng: &mut Rng, cells: CellSet) -> Option<Cell> {
    cells.iter().nth(rng.u32(..cells.len().max(1) as u32) as usize)
}

/// The square of the distance across files and ranks: near enough on every board to steer by.
pub(super) fn gap(a: Cell, b: Cell) -> u32 {
    u32::from(a.file().abs_diff(b.file())).pow(2) + u32::from(a.rank().abs_diff(b.rank())).pow(2)
}

/// The cells, the nearest to `focus` first, after up to `scatter` is added to each one's [`gap`].
pub(super) fn nearest_first(cells: CellSet, focus: Cell, scatter: u32, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<_> = cells.iter().map(|cell| (gap(cell, focus) + rng.u32(..=scatter), cell)).collect();
    cells.sort_unstable();
    cells.into_iter().map(|(_, cell)| cell).collect()
}
