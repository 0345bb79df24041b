//! The rules.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, OnceLock, PoisonError};

use jumprace::options::GameName;
use jumprace::{Cell, Game as _, Perspective, Settings, Variant};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use crate::arguments::{Int, Text, army_of, grid_format, parse_perspective, value_error};
use crate::position::Position;
use crate::symmetry::Symmetry;
use crate::values::names;

/// How many rules are kept for sharing.
const MOST_SHARED: usize = 64;

/// The rules of a game, such as `Game("halma,players=4")`. Armies, players and sides are numbered from 0.
///
/// All its observations and action indices are from one perspective. With "mover" the board is turned so that the mover
/// sits in the first seat, and one network can play every army. With "fixed" it is not turned.
#[pyclass(module = "jumprace", frozen, eq, hash)]
pub struct Game {
    /// The rules' text as an earlier release meant it. A pickle calls only `__new__`, and so gets these.
    stored: Variant,
    /// Set by `__init__`, or else from `stored` when they are first used.
    rules: OnceLock<Variant>,
    pub perspective: Perspective,
}

impl Game {
    pub fn of(rules: Variant, perspective: Perspective) -> Self {
        Self { stored: rules.clone(), rules: rules.into(), perspective }
    }

    /// A Game, or the one that a text names.
    pub fn from_any<'py>(game: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        game.cast().cloned().or_else(|_| Ok(game.py().get_type::<Self>().call1((game,))?.cast_into()?))
    }

    pub fn rules(&self) -> &Variant {
        self.rules.get_or_init(|| self.stored.clone())
    }

    /// A value for each cell, by its name.
    fn by_cell<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        value: impl Fn(usize, Cell) -> T,
    ) -> PyResult<Bound<'py, PyDict>> {
        let cells = (0..).map_while(|index| Some((index, self.rules().board().cell(index)?)));
        cells.map(|(index, cell)| (cell.to_string(), value(index, cell))).into_py_dict(py)
    }
}

/// Rules that were read before are not built again, so that all the positions that a worker is sent share their tables.
fn shared_rules(text: &str, is_stored: bool) -> PyResult<Variant> {
    static SHARED: Mutex<BTreeMap<(String, bool), Variant>> = Mutex::new(BTreeMap::new());
    let (mut shared, key) = (SHARED.lock().unwrap_or_else(PoisonError::into_inner), (text.to_owned(), is_stored));
    if let Some(rules) = shared.get(&key) {
        return Ok(rules.clone());
    }
    let rules = if is_stored { Variant::from_stored(text) } else { text.parse() }.map_err(value_error)?;
    let rules = shared.values().find(|&known| *known == rules).cloned().unwrap_or(rules);
    if shared.len() == MOST_SHARED {
        shared.clear();
    }
    shared.insert(key, rules.clone());
    Ok(rules)
}

/// The games and their options, for `help(Game)`.
pub fn catalogue() -> String {
    let (mut games, mut options) = (String::new(), BTreeMap::new());
    for &name in GameName::ALL.iter() {
        let fields = Settings::new(name).fields();
        let keys = Vec::from_iter(fields.iter().map(|field| field.key()));
        games += &format!("    {name}: {}\n", keys.join(", "));
        fields.iter().for_each(|field| _ = options.entry(field.key()).or_insert(field.help()));
    }
    let options = String::from_iter(options.iter().map(|(key, help)| format!("    {key}: {help}\n")));
    format!(
        "The games, and the options of each:\n{games}\nThe options. A wrong value raises ValueError with the choices.\n{options}"
    )
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules() && self.perspective == other.perspective
    }
}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.rules(), self.perspective).hash(state);
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, perspective = "mover"))]
    fn new(rules: &str, perspective: &str) -> PyResult<Self> {
        let (stored, perspective) = (shared_rules(rules, true)?, parse_perspective(perspective)?);
        Ok(Self { stored, rules: OnceLock::new(), perspective })
    }

    #[pyo3(signature = (rules, perspective = "mover"))]
    #[expect(unused_variables, reason = "`__new__` has read the perspective")]
    fn __init__(&self, rules: &str, perspective: &str) -> PyResult<()> {
        _ = self.rules.set(shared_rules(rules, false)?);
        Ok(())
    }

    /// The usual starting position.
    fn start(this: &Bound<'_, Self>) -> Position {
        Position::new(this, this.get().rules().start())
    }

    /// Reads a position, such as "a1,b1/h8,g8 1 7": each army's men, the army to move (from 1), and the round.
    ///
    /// A Position of these rules is taken too.
    pub fn position(this: &Bound<'_, Self>, text: &Bound<'_, PyAny>) -> PyResult<Position> {
        let rules = this.get().rules();
        let inner = if let Ok(position) = text.cast::<Position>() {
            *position.get().under(rules)?
        } else if let Ok(text) = text.cast::<PyString>() {
            rules.parse_position(text.to_str()?).map_err(value_error)?
        } else {
            return Err(PyTypeError::new_err(format!("expected a Position or its text, not {text:?}")));
        };
        Ok(Position::new(this, inner))
    }

    /// Reads a position from a grid with a line for each row of the board, as text or as the bytes of a file.
    ///
    /// `symbols` has an empty cell's symbol and then each army's, as in ".BW". `corner` says where a1 lies in the text,
    /// which is army 0's home: "top-left", "top-right", "bottom-left" or "bottom-right". `army` is to move. With
    /// `transposed`, each line is a file of the board.
    #[pyo3(signature = (text, symbols, corner, *, army = Int(0), round = Int(1), transposed = false))]
    #[pyo3(text_signature = "($self, text, symbols, corner, *, army=0, round=1, transposed=False)")]
    fn read_grid(
        this: &Bound<'_, Self>,
        text: Text,
        symbols: &str,
        corner: &str,
        army: Int<usize>,
        round: Int<u32>,
        transposed: bool,
    ) -> PyResult<Position> {
        let rules = this.get().rules();
        let mut setup = grid_format(rules, symbols, corner, transposed)?.read(text).map_err(value_error)?;
        setup.set_turn(army_of(rules, army)?);
        setup.set_round(round.0);
        Ok(Position::new(this, rules.position(&setup).map_err(value_error)?))
    }

    /// The ways to turn and mirror the game into itself, the identity first.
    fn symmetries(this: &Bound<'_, Self>) -> Vec<Symmetry> {
        let all = this.get().rules().symmetries().into_iter().enumerate();
        all.map(|(index, inner)| Symmetry { game: this.clone().unbind(), index, inner }).collect()
    }

    /// The names of the board's cells, in reading order.
    #[getter]
    fn cells(&self) -> Vec<String> {
        names((0..).map_while(|index| self.rules().board().cell(index)))
    }

    /// For each cell, its (rank, file) from 0. That is its index in `Position.array()`.
    #[getter]
    fn coordinates<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.by_cell(py, |_, cell| (cell.rank(), cell.file()))
    }

    /// For each cell, the (x, y) at which to draw it. Neighbours in a row are 1 apart, and y grows downwards.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let board = self.rules().board();
        self.by_cell(py, |_, cell| (board.center(cell).x, board.center(cell).y))
    }

    /// The cells that the option `holes` takes out of play.
    #[getter]
    fn holes(&self) -> Vec<String> {
        names(self.rules().options().holes())
    }

    /// For each army, the cells where it starts.
    #[getter]
    fn homes(&self) -> Vec<Vec<String>> {
        self.rules().armies().map(|army| names(self.rules().home(army))).collect()
    }

    /// For each army, the cells where it is going. In Salta they are the men's targets, in the order of `Position.men`.
    #[getter]
    fn goals(&self) -> Vec<Vec<String>> {
        let goal = |army| match names(self.rules().targets(army).map(|(_, cell)| cell)) {
            targets if targets.is_empty() => names(self.rules().goal(army)),
            targets => targets,
        };
        self.rules().armies().map(goal).collect()
    }

    /// For each army and each cell, the steps from there to the nearest cell of the army's goal.
    #[getter]
    fn goal_distances<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let of_army = |army| self.by_cell(py, |index, _| self.rules().goal_distances(army)[index]);
        self.rules().armies().map(of_army).collect()
    }

    /// "mover" or "fixed".
    #[getter]
    pub fn perspective(&self) -> &'static str {
        if self.perspective == Perspective::Mover { "mover" } else { "fixed" }
    }

    /// How many action indices there are.
    #[getter]
    fn action_count(&self) -> usize {
        self.rules().action_count()
    }

    /// The planes, ranks and files of an observation.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.rules().observation_shape().into()
    }

    /// For each army, the player who moves it.
    #[getter]
    fn army_players(&self) -> Vec<usize> {
        self.rules().armies().filter_map(|army| Some(self.rules().turn_of(army)?.player().index())).collect()
    }

    /// For each army, its side. A side is a player or a team, and has one place and one reward.
    #[getter]
    fn army_sides(&self) -> Vec<usize> {
        self.rules().armies().filter_map(|army| Some(self.rules().side_of(army)?.index())).collect()
    }

    /// For each player, its side.
    #[getter]
    fn player_sides(&self) -> Vec<usize> {
        self.rules().players().filter_map(|player| Some(self.rules().side_of_player(player)?.index())).collect()
    }

    /// The round after which the game ends, if the rules have a limit.
    #[getter]
    fn limit(&self) -> Option<u32> {
        self.rules().options().limit()
    }

    fn __str__(&self) -> String {
        self.rules().to_string()
    }

    pub fn __repr__(&self) -> String {
        let perspective = if self.perspective == Perspective::Mover { "" } else { ", 'fixed'" };
        format!("Game('{}'{perspective})", self.rules())
    }

    fn __getnewargs__(&self) -> (String, &'static str) {
        (self.rules().to_string(), self.perspective())
    }
}
