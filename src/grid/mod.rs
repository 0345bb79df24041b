//! Positions as grids of symbols, as other programs keep them.

mod cell_order;
mod error;
mod read;
mod rows;
mod symbols;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

use self::cell_order::CellOrder;
pub use self::cell_order::GridCorner;
pub use self::error::GridError;
use self::symbols::Symbols;
use crate::kind::Kind;
use crate::{Army, Board, CellSet, ParseError, Rules, Setup, SetupError};

/// Reads and writes positions as grids: a line for each row of the board, and a symbol for each cell.
///
/// You say what the symbols are and which way round the board lies. [The guide](crate::guide::grids) tells how the star,
/// Salta and holes are written.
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
    order: CellOrder,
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
        Ok(Self::with(CellOrder::new(game.board(), game.options().holes(), corner), symbols, game.options().first()))
    }

    /// The format of grids for a game of your own, on any `board`. `armies` is the number of armies. The men of an army
    /// are all alike, so for Salta use [`new`](Self::new).
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    #[inline]
    pub fn for_board(board: &Board, armies: usize, symbols: &str, corner: GridCorner) -> Result<Self, ParseError> {
        Ok(Self::with(CellOrder::new(board, CellSet::new(), corner), Symbols::new(symbols, armies, &[])?, Army::new(0)))
    }

    #[inline]
    fn with(order: CellOrder, symbols: Symbols, opener: Army) -> Self {
        Self { order, symbols, separator: " ".into(), opener }
    }

    /// Whether each line is a file of the board, and not a rank. The corner stays where it is.
    #[inline]
    pub fn transposed(mut self, transposed: bool) -> Self {
        self.order.transposed = transposed;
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
        let mut setup = read::read(text.as_ref(), &self.order, &self.symbols, &self.separator)?;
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
        write::write(setup, &self.order, &self.symbols, &self.separator)
    }
}
