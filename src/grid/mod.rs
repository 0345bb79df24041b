//! Positions as grids of symbols, as other programs keep them.

mod symbols;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::iter::repeat_n;

pub use self::symbols::GridError;
use self::symbols::{Meaning, Row, Symbols, rows};
use crate::board::{Board, Cell, CellSet, Grid, ParseError};
use crate::game::{Army, Setup, SetupError};
use crate::rules::Rules;
use crate::rules::kind::Kind;

/// The corner of a grid's text at which the board's bottom left lies. That is the cell `a1`, where army 1 has its home
/// unless the rules seat it elsewhere.
///
/// On the star, and on a diamond that stands on its tip, army 1's tip is the last line for the two bottom corners, and
/// the first line for the two top corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GridCorner {
    /// The start of the last line. The grid looks like a [`Diagram`](crate::Diagram).
    BottomLeft,
    /// The end of the last line. Left and right are exchanged.
    BottomRight,
    /// The start of the first line. Top and bottom are exchanged, as in an array whose row 0 is printed first.
    TopLeft,
    /// The end of the first line. The board is turned half way round.
    TopRight,
}

/// One form of a grid: the cell that each place stands for, line by line.
type Form = Vec<Vec<Cell>>;

/// Reads and writes positions as grids: a line for each row of the board, and a symbol for each cell.
///
/// You say what the symbols are and which way round the board lies. [The guide](crate::guide::grids) tells how the
/// star, the diamond, Salta and holes are written.
///
/// ```
/// use jumprace::{Game, GridCorner, GridFormat, Variant};
///
/// let game: Variant = "ugolki,size=4,camp=2x1".parse()?;
/// let format = GridFormat::new(&game, ".BW", GridCorner::TopLeft)?;
/// let setup = format.read("BB..\n....\n....\n..WW\n")?;
/// assert_eq!(game.position(&setup)?, game.start());
/// assert_eq!(format.write(&setup)?, "B B . .\n. . . .\n. . . .\n. . W W\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GridFormat {
    grid: Grid,
    cells: CellSet,
    /// The cells on which a man can stand.
    in_play: CellSet,
    corner: GridCorner,
    transposed: bool,
    symbols: Symbols,
    separator: String,
    opener: Army,
}

impl GridFormat {
    /// The format of grids for one of the seven games.
    ///
    /// `symbols` gives the symbol of an empty cell, and then one for each army, as in `".BW"`. Put spaces or commas
    /// between them if any is longer than one character, as in `"0 1 -1"`. One more symbol may follow, which marks
    /// holes and places that are not on the board.
    ///
    /// `corner` says where in the text the board's bottom left lies. In the usual seats that is army 1's home.
    ///
    /// # Errors
    ///
    /// If there are too few symbols or too many, or if one of them begins with another.
    pub fn new<K: Kind>(game: &Rules<K>, symbols: &str, corner: GridCorner) -> Result<Self, ParseError> {
        let distinct = Vec::from_iter(game.targets(Army::new(0)).map(|(symbol, _)| symbol));
        let symbols = Symbols::new(symbols, game.armies().len(), &distinct)?;
        let in_play = game.board().cells() - game.options().holes();
        Ok(Self { in_play, opener: game.options().first(), ..Self::with(game.board(), symbols, corner) })
    }

    /// The format of grids for a game of your own, on any `board`. `armies` is the number of armies. The men of an army
    /// are all alike, so for Salta use [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    #[inline]
    pub fn for_board(board: &Board, armies: usize, symbols: &str, corner: GridCorner) -> Result<Self, ParseError> {
        Ok(Self::with(board, Symbols::new(symbols, armies, &[])?, corner))
    }

    #[inline]
    fn with(board: &Board, symbols: Symbols, corner: GridCorner) -> Self {
        let (grid, cells, separator) = (board.grid(), board.cells(), " ".into());
        Self { grid, cells, in_play: cells, corner, transposed: false, symbols, separator, opener: Army::new(0) }
    }

    /// Whether each line is a file of the board, and not a rank. The corner stays where it is.
    #[inline]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.transposed = transposed;
        self
    }

    /// What [`write`](Self::write) puts between two symbols, in place of a space. It may be empty.
    /// [`read`](Self::read) then accepts it too, unless it holds a line break.
    #[inline]
    pub fn separator(mut self, separator: &str) -> Self {
        self.separator = separator.into();
        self
    }

    /// Reads a grid from a string, or from the bytes of a file in UTF-8 or UTF-16.
    ///
    /// A grid shows only the men, so the setup is in round 1, and it is the turn of the army that moves first. Change
    /// that if you need to, and then let [`Game::position`](crate::Game::position) check the setup against the rules.
    ///
    /// # What is accepted
    ///
    /// - Symbols may have spaces, tabs, commas, semicolons, `|` or the [`separator`](Self::separator) between them.
    ///   Quotes and square brackets are skipped, so a nested list with a row on each line is a grid too.
    /// - In one row, the symbols are all apart or all side by side, so `10,1,0` is refused. Only a symbol of several
    ///   characters may always touch the one before it, as `-1` does in columns of fixed width.
    /// - An empty cell needs its symbol. A space or an empty field does not count as one.
    /// - Upper and lower case are the same in every script, unless two of your symbols differ only in case.
    /// - Blank lines, CRLF or CR, and a byte-order mark do no harm. UTF-16 needs that mark.
    ///
    /// If a file has other lines, such as a title or the player to move, pass only the grid's lines.
    ///
    /// # Errors
    ///
    /// If the text is longer than 64 KiB, a symbol is unknown, a row or the grid has the wrong length, or a man stands
    /// where none can. In Salta, also if a man is missing or stands in two places.
    pub fn read(&self, text: impl AsRef<[u8]>) -> Result<Setup, GridError> {
        self.setup_of(&rows(text.as_ref(), &self.symbols, &self.separator)?)
    }

    #[inline]
    fn setup_of(&self, rows: &[Row]) -> Result<Setup, GridError> {
        // If no form fits, the nearest one gives the most helpful error.
        let fit = |form: &Form| {
            let fitting = rows.iter().zip(form).filter(|(row, cells)| row.symbols.len() == cells.len());
            (fitting.count(), rows.len() == form.len())
        };
        let form = self.forms().into_iter().min_by_key(|form| Reverse(fit(form))).unwrap_or_default();
        check_shape(rows, &form)?;

        let symbols = &self.symbols;
        // For each army, the cells that show each of its symbols.
        let mut men = alloc::vec![alloc::vec![CellSet::new(); symbols.distinct.max(1)]; symbols.armies.into()];
        for (row, cells) in rows.iter().zip(&form) {
            for (&(column, meaning), &cell) in row.symbols.iter().zip(cells) {
                let refuse = |why| Err(GridError::new(row.line, column, format!("`{}` {why}", symbols.of(meaning))));
                match (meaning, self.in_play.contains(cell)) {
                    (Meaning::Empty, _) | (Meaning::OutOfPlay, false) => {}
                    (Meaning::OutOfPlay, true) => {
                        return refuse(format!("marks a hole, but the rules have none on {cell}"));
                    }
                    (Meaning::Man(..), false) => return refuse(format!("is on {cell}, where no man can stand")),
                    (Meaning::Man(army, number), true) => {
                        let found = &mut men[army.index()][number];
                        if let Some(first) = found.iter().next().filter(|_| symbols.distinct > 0) {
                            return refuse(format!("is on both {first} and {cell}"));
                        }
                        found.insert(cell);
                    }
                }
            }
        }
        for (index, army) in (0..symbols.armies).zip(&men) {
            if let Some(number) = army.iter().take(symbols.distinct).position(CellSet::is_empty) {
                let man = symbols.of(Meaning::Man(Army::new(index), number));
                return Err(GridError::new(line_after(rows), 1, format!("the grid has no `{man}`")));
            }
        }
        let mut setup = Setup::new(men.iter().map(|army| army.iter().flatten()));
        setup.set_turn(self.opener);
        Ok(setup)
    }

    /// Writes the men of a setup as a grid. Every line ends with a line feed.
    ///
    /// # Errors
    ///
    /// If the setup fails [`Setup::check_basics`] for this board and these armies, or if an army in Salta does not have
    /// its fifteen men.
    #[inline]
    pub fn write(&self, setup: &Setup) -> Result<String, SetupError> {
        let (symbols, separator, all) = (&self.symbols, self.separator.as_str(), self.symbols.distinct);
        setup.check_basics(symbols.armies.into(), self.in_play)?;
        match setup.armies().find(|&army| all > 0 && setup.men(army).len() != all) {
            Some(army) if setup.men(army).len() > all => return Err(SetupError::TooManyMen { army, most: all }),
            Some(army) => return Err(SetupError::TooFewMen { army, least: all }),
            None => {}
        }
        let meaning = |cell: Cell| match setup.army_at(cell) {
            Some(army) if symbols.distinct == 0 => Meaning::Man(army, 0),
            Some(army) => Meaning::Man(army, setup.men(army).iter().take_while(|&&man| man != cell).count()),
            None if self.in_play.contains(cell) => Meaning::Empty,
            None => Meaning::OutOfPlay,
        };
        let form = self.forms().swap_remove(0);
        // Only a grid with spaces is lined up. Any other is for a program to read.
        let width = if separator == " " { symbols.width() } else { 0 };
        let longest = form.iter().fold(0, |longest, row| row.len().max(longest));
        let mut text = String::new();
        for row in &form {
            if self.grid == Grid::Star && width > 0 {
                text.extend(repeat_n(' ', (longest - row.len()) * (width + 1) / 2));
            }
            for (index, &cell) in row.iter().enumerate() {
                let symbol = symbols.of(meaning(cell));
                text += if index == 0 { "" } else { separator };
                text.extend(repeat_n(' ', width.saturating_sub(symbol.chars().count())));
                text += symbol;
            }
            text.push('\n');
        }
        Ok(text)
    }

    /// The forms that are read. The first is the one that is written.
    #[inline]
    fn forms(&self) -> Vec<Form> {
        let (rectangle, cells_only) = (self.lines(false), self.without_gaps(self.lines(false)));
        match self.grid {
            Grid::Star => alloc::vec![cells_only, rectangle],
            Grid::Diamond => alloc::vec![rectangle, cells_only, self.without_gaps(self.lines(true))],
            _ => alloc::vec![rectangle, cells_only],
        }
    }

    /// The rows of the smallest rectangle that holds the board. Or its diagonals, which are the rows of a diamond that
    /// stands on its tip.
    #[inline]
    fn lines(&self, by_diagonals: bool) -> Form {
        let span = |coordinate: &dyn Fn(Cell) -> u8, reversed: bool| {
            let all = self.cells.iter().map(coordinate);
            let (least, most) = all.fold((u8::MAX, 0), |(least, most), next| (next.min(least), next.max(most)));
            (least..=most).map(move |next| if reversed { most - (next - least) } else { next })
        };
        let at_bottom = matches!(self.corner, GridCorner::BottomLeft | GridCorner::BottomRight);
        let at_right = matches!(self.corner, GridCorner::BottomRight | GridCorner::TopRight);
        let [down, across] = if self.transposed { [Cell::file, Cell::rank] } else { [Cell::rank, Cell::file] };
        let slant = |column: u8| if by_diagonals { column } else { 0 };
        let cell = |line: u8, column| {
            let row = line.checked_sub(slant(column))?;
            if self.transposed { Cell::new(row, column) } else { Cell::new(column, row) }
        };
        let line = |line| span(&across, at_right).filter_map(|column| cell(line, column)).collect();
        span(&|cell| down(cell) + slant(across(cell)), at_bottom).map(line).collect()
    }

    #[inline]
    fn without_gaps(&self, mut form: Form) -> Form {
        form.retain_mut(|line| {
            line.retain(|&cell| self.cells.contains(cell));
            !line.is_empty()
        });
        form
    }
}

#[inline]
fn check_shape(rows: &[Row], form: &Form) -> Result<(), GridError> {
    for (row, cells) in rows.iter().zip(form) {
        let (found, wanted) = (row.symbols.len(), cells.len());
        if found != wanted {
            let column = row.symbols.get(wanted).map_or(row.end, |&(column, _)| column);
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("this row should have {wanted} symbol{plural}, but it has {found}");
            return Err(GridError::new(row.line, column, message));
        }
    }
    if rows.len() == form.len() {
        return Ok(());
    }
    let (line, column) = rows.get(form.len()).map_or((line_after(rows), 1), |row| (row.line, row.symbols[0].0));
    Err(GridError::new(line, column, format!("the grid should have {} rows, but it has {}", form.len(), rows.len())))
}

#[inline]
fn line_after(rows: &[Row]) -> usize {
    rows.last().map_or(1, |row| row.line + 1)
}
