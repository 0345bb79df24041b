use alloc::string::String;

/// Why text could not be read as a grid, and where the problem is.
///
/// ```
/// use jumprace::{GridCorner, GridFormat, Variant};
///
/// let game: Variant = "ugolki,size=4,camp=2x1".parse()?;
/// let error = GridFormat::new(&game, ".BW", GridCorner::TopLeft)?.read("BB..\n...\n....\n..WW").unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 4));
/// assert_eq!(error.to_string(), "line 2, column 4: this row should have 4 symbols, but it has 3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct GridError {
    line: usize,
    column: usize,
    message: String,
}

impl GridError {
    pub(super) fn new(line: usize, column: usize, message: String) -> Self {
        Self { line, column, message }
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}
