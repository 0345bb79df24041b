//! Pictures of positions, as text and as SVG, and the colours of the SVG.
//!
//! Start with [`Diagram`]. [`guide::boards`](crate::guide::boards) shows how to use the SVG in a web page.

mod svg;
mod text;
mod theme;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;
use core::time::Duration;

pub use self::theme::{Color, Part, Theme};
use crate::board::{Board, Cell, CellSet, Grid};
use crate::game::{Army, BoardGame, Markings, Outcome, Setup, assert_owns};
use crate::record::{Action, Record};
use crate::rules::{Man, Symbol};

/// A picture of a position, in any of the seven games or in a [`BoardGame`] of your own. It prints as text, with no
/// line break at the end, and [`svg`](Self::svg) gives it as an image.
///
/// ```
/// use jumprace::{Diagram, Game, Variant};
///
/// let game: Variant = "ugolki,size=4,camp=2x1".parse()?;
/// let path = game.path(&game.start(), "a1-c1".parse()?)?;
/// let position = game.play(&game.start(), "a1-c1".parse()?)?;
/// let diagram = Diagram::new(&game, &position).path(&path).highlight(["b4".parse()?]).caption("Army 2 to move");
/// assert_eq!(
///     diagram.to_string(),
///     "    a  b  c  d
///  4  . [.] 2  2  4
///  3  .  .  .  .  3
///  2  .  .  .  .  2
///  1 (+) 1 (1) .  1
///     a  b  c  d
/// Army 2 to move"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// | text | meaning |
/// |---|---|
/// | `1` to `9` | a man of that army; armies 10 to 35 are `A` to `Z`, and any others are `?` |
/// | `1*3`, `1C3`, `1@3` | in Salta, army 1's star 3, moon 3 and sun 3 |
/// | `+` | an empty cell of a goal, or a shelter; in Salta `+*3` is the target of a star 3 |
/// | `:` | any other empty cell of a home, or of the drop zone |
/// | `.` | any other empty cell |
/// | `#` | a cell that the option `holes` takes out of play |
/// | `[ ]`, `( )` | a highlighted cell, and any other cell of the path |
///
/// On the star and the diamond the files slant, so the labels are different: each rank is shown between the names of
/// its first and last cells. With [`ansi`](Self::ansi), each `.` is replaced by a faint file letter. To show the file
/// of every cell, use [`cell_letters`](Self::cell_letters).
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    board: Board,
    frame: Frame,
    is_chequered: bool,
    holes: CellSet,
    armies: Vec<Grounds>,
    men: Vec<(Cell, Man)>,
    shelters: CellSet,
    drop_zone: CellSet,
    /// The rules and the position in words, for those who cannot see the picture.
    rules: String,
    setup: String,
    labels: bool,
    ansi: bool,
    cell_letters: bool,
    highlighted: CellSet,
    path: Vec<Cell>,
    caption: Vec<String>,
    description: Option<String>,
    theme: Theme,
    seat: Option<Army>,
    replay: Option<Replay>,
    pace: Duration,
    repeat: bool,
}

/// The cells that are one army's own.
#[derive(Clone, Debug)]
struct Grounds {
    army: Army,
    home: CellSet,
    /// Empty in Conspirators, where the shelters are everyone's.
    goal: CellSet,
    targets: Vec<(Symbol, Cell)>,
}

impl Diagram {
    /// A diagram with labels, and nothing else added. The board may have any shape.
    ///
    /// It shows the men, the holes, and each army's goal and home. An army's home is the cells where it starts. A cell
    /// is drawn as a shelter if it is in the goals of three or more armies, or of both armies in a game of two.
    ///
    /// # Panics
    ///
    /// If other rules made the position.
    #[track_caller]
    pub fn new<G: BoardGame + ?Sized>(game: &G, position: &G::Position) -> Self {
        assert_owns(game, position);
        let (start, setup) = (game.setup(&game.start()), game.setup(position));
        Self {
            holes: game.holes(),
            ..Self::of_setups(game.board(), &start, &setup, &|army| game.goal(army), game.markings())
        }
    }

    #[inline]
    fn of_setups(
        board: &Board,
        start: &Setup,
        setup: &Setup,
        goal: &dyn Fn(Army) -> CellSet,
        markings: Markings,
    ) -> Self {
        let goals = Vec::from_iter(setup.armies().map(|army| goal(army) & board.cells()));
        // A cell has room for the marks of two armies.
        let is_common = |&cell: &Cell| {
            let claims = goals.iter().filter(|goal| goal.contains(cell)).count();
            claims > 2 || (claims, goals.len()) == (2, 2)
        };
        let shelters: CellSet = board.cells().iter().filter(is_common).collect();
        let grounds = |army: Army| Grounds {
            army,
            home: (CellSet::from_iter(start.men(army).iter().copied()) & board.cells()) - shelters,
            goal: goals[army] - shelters,
            targets: (0..).map(Symbol).zip(markings.targets.get(army.index()).into_iter().flatten().copied()).collect(),
        };
        Self {
            board: board.clone(),
            frame: Frame::round(board.cells()),
            is_chequered: markings.is_chequered || board.grid() == Grid::DarkSquares,
            holes: CellSet::new(),
            armies: setup.armies().map(grounds).collect(),
            men: men_of(board, setup, markings.targets.iter().any(|own| !own.is_empty())),
            shelters,
            drop_zone: markings.drop_zone,
            rules: markings.rules.unwrap_or_else(|| "A position".into()),
            setup: setup.to_string(),
            labels: true,
            ansi: false,
            cell_letters: false,
            highlighted: CellSet::new(),
            path: Vec::new(),
            caption: Vec::new(),
            description: None,
            theme: Theme::LIGHT,
            seat: None,
            replay: None,
            pace: Duration::from_secs(1),
            repeat: true,
        }
    }

    /// Whether to label the files and ranks. By default they are.
    pub fn labels(self, labels: bool) -> Self {
        Self { labels, ..self }
    }

    /// Whether to colour the text with ANSI escape codes, for a terminal. By default it is plain.
    pub fn ansi(self, ansi: bool) -> Self {
        Self { ansi, ..self }
    }

    /// Whether the text shows the file letter on each cell of the star or the diamond, so that a player can see the
    /// cell's name. The letter comes after the usual sign, and is a capital if a man stands there. The labels are then
    /// the ranks' numbers. The text is at most 80 columns wide. By default this is off, and it changes nothing on a
    /// board of squares.
    ///
    /// ```
    /// use jumprace::{Diagram, Game, Variant};
    ///
    /// let game: Variant = "chinese-checkers,size=1".parse()?;
    /// assert_eq!(
    ///     Diagram::new(&game, &game.start()).cell_letters(true).to_string(),
    ///     "       5  2B  5
    ///  4  .a  .b  .c  .d  4
    ///    3  .b  .c  .d  3
    ///  2  .b  .c  .d  .e  2
    ///        1  1D  1"
    /// );
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn cell_letters(self, cell_letters: bool) -> Self {
        Self { cell_letters, ..self }
    }

    /// The cells to highlight, such as a man's [`destinations`](BoardGame::destinations). Any off the board are left
    /// out.
    pub fn highlight(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { highlighted: CellSet::from_iter(cells) & self.board.cells(), ..self }
    }

    /// A move's [`path`](BoardGame::path), to show before or after the move. It need not be legal. Any cells off the
    /// board are left out.
    #[inline]
    pub fn path(self, path: &[Cell]) -> Self {
        Self { path: self.on_board(path), ..self }
    }

    /// Text to go under the board. It is safe to pass text that a user typed, because nothing in it is treated as
    /// markup. A line break starts a new line, and a tab becomes a space. Any other control character is shown as its
    /// code, as in `\u{1b}`.
    pub fn caption(self, caption: impl fmt::Display) -> Self {
        Self { caption: printable_lines(&caption.to_string()), ..self }
    }

    #[inline]
    fn on_board(&self, path: &[Cell]) -> Vec<Cell> {
        path.iter().copied().filter(|&cell| self.board.contains(cell)).collect()
    }

    #[inline]
    fn has_symbols(&self) -> bool {
        self.armies.iter().any(|grounds| !grounds.targets.is_empty())
    }

    #[inline]
    fn man_at(&self, cell: Cell) -> Option<Man> {
        self.men.iter().find(|&&(at, _)| at == cell).map(|&(_, man)| man)
    }
}

#[inline]
fn men_of(board: &Board, setup: &Setup, has_symbols: bool) -> Vec<(Cell, Man)> {
    let man = |cell| {
        let army = setup.army_at(cell)?;
        let number = setup.men(army).iter().position(|&at| at == cell).filter(|_| has_symbols);
        Some((cell, Man { army, symbol: number.map(|number| Symbol(number as u8)) }))
    };
    board.cells().iter().filter_map(man).collect()
}

#[inline]
fn file_letter(file: u8) -> char {
    char::from(b'a' + file)
}

/// The lines of a caption, free of all that a terminal would obey or XML cannot hold.
#[inline]
fn printable_lines(caption: &str) -> Vec<String> {
    caption.replace("\r\n", "\n").split_terminator(['\n', '\r', '\u{2028}', '\u{2029}']).map(printable).collect()
}

#[inline]
fn printable(line: &str) -> String {
    let mut shown = String::new();
    for character in line.chars() {
        match character {
            '\t' => shown.push(' '),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

/// The first and the last file and rank that have cells. A board need not start at `a1`, nor be square.
#[derive(Clone, Copy, Debug)]
struct Frame {
    left: u8,
    right: u8,
    bottom: u8,
    top: u8,
}

impl Frame {
    #[inline]
    fn round(cells: CellSet) -> Self {
        cells.iter().fold(Self { left: u8::MAX, right: 0, bottom: u8::MAX, top: 0 }, |frame, cell| Self {
            left: frame.left.min(cell.file()),
            right: frame.right.max(cell.file()),
            bottom: frame.bottom.min(cell.rank()),
            top: frame.top.max(cell.rank()),
        })
    }

    fn files(self) -> RangeInclusive<u8> {
        self.left..=self.right
    }

    fn ranks(self) -> RangeInclusive<u8> {
        self.bottom..=self.top
    }

    /// All that lies within it, on the board or not.
    #[inline]
    fn cells(self) -> impl Iterator<Item = Cell> {
        self.ranks().flat_map(move |rank| self.files().filter_map(move |file| Cell::new(file, rank)))
    }
}

/// A record, as what changes on the board from ply to ply.
#[derive(Clone, Debug)]
struct Replay {
    start: Vec<(Cell, Man)>,
    plies: Vec<Change>,
    outcome: Option<Outcome>,
    /// The record's tags in words, for the description.
    tags: String,
}

#[derive(Clone, Debug)]
struct Change {
    action: Action,
    /// What the arrow shows.
    path: Vec<Cell>,
    /// Whether a man goes along the path, from its first cell to its last.
    travels: bool,
    /// Any other men that leave the board, and that come onto it.
    lifted: Vec<Cell>,
    dropped: Vec<(Cell, Man)>,
}

impl Replay {
    /// The line under the board: at the start, for each ply, and at the end if the game is over.
    #[inline]
    fn lines(&self) -> Vec<String> {
        let (count, mut lines) = (self.plies.len(), Vec::new());
        lines.push(format!("0/{count}"));
        for ply in &self.plies {
            lines.push(format!("{}/{count}: {}", lines.len(), ply.action));
        }
        lines.extend(self.outcome.map(|outcome| outcome.to_string()));
        lines
    }
}

/// # Animation
impl Diagram {
    /// A diagram whose [`svg`](Self::svg) plays a record, from its start to its current ply, with no script. As text,
    /// and in a viewer that cannot animate, it shows the current position.
    ///
    /// A line under the board names each ply, and then the outcome. The caption is the record's `Event` tag, if it has
    /// one, and the description lists all its tags. A man that a move takes off the board fades away.
    pub fn animation<G: BoardGame>(record: &Record<G>) -> Self {
        let still = Self::new(record.game(), record.position());
        let men = |position: &G::Position| men_of(&still.board, &record.game().setup(position), still.has_symbols());
        let start = men(record.start());
        let (mut before, mut plies) = (start.clone(), Vec::new());
        for (ply, next) in record.plies().zip(record.positions().skip(1)) {
            let after = men(&next);
            plies.push(still.change(ply.action(), ply.path(), &before, &after));
            before = after;
        }
        let tags = record.tags().map(|(name, value)| format!("; {name}: {value}")).collect();
        let replay = Replay { start, plies, outcome: record.outcome(), tags };
        Self { replay: Some(replay), ..still }.caption(record.tag("Event").unwrap_or_default())
    }

    /// How long each ply of an [`animation`](Self::animation) lasts. By default it is one second. A time below one
    /// millisecond counts as one millisecond.
    pub fn pace(self, pace: Duration) -> Self {
        Self { pace, ..self }
    }

    /// Whether an [`animation`](Self::animation) starts again after its end. By default it does.
    pub fn repeat(self, repeat: bool) -> Self {
        Self { repeat, ..self }
    }

    #[inline]
    fn change(&self, action: Action, path: &[Cell], before: &[(Cell, Man)], after: &[(Cell, Man)]) -> Change {
        let (mut lifted, mut dropped) = (only_in(before, after), only_in(after, before));
        let mut path = self.on_board(path);
        // Salta's call has no path of its own, but puts a man back.
        if let ([], &[(from, man)], &[(to, same)]) = (&path[..], &lifted[..], &dropped[..])
            && man == same
        {
            path.extend_from_slice(&[from, to]);
        }
        let mut travels = false;
        if let [from, .., to] = path[..]
            && let Some(left) = lifted.iter().position(|&(cell, _)| cell == from)
            && let Some(came) = dropped.iter().position(|&placed| placed == (to, lifted[left].1))
        {
            lifted.swap_remove(left);
            dropped.swap_remove(came);
            travels = true;
        }
        Change { action, path, travels, lifted: lifted.iter().map(|&(cell, _)| cell).collect(), dropped }
    }
}

#[inline]
fn only_in(men: &[(Cell, Man)], others: &[(Cell, Man)]) -> Vec<(Cell, Man)> {
    men.iter().copied().filter(|placed| !others.contains(placed)).collect()
}
