//! A game under test, and what a generator must know of it beyond the `Game` trait.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use fastrand::Rng;

use super::dice::pick;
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
