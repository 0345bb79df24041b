//! What can be typed at the prompt.

use std::path::Path;

pub const HELP: &str = "\
a1-c3      move a man; you may spell its hops, as in a1-c1-c3. Also: pass, salta
a1         show where that man can go; in Conspirators' opening, drop a man there
moves      list the legal moves
hint       show what the computer would play
board      show the board again
undo       take back your last move, and the computer's since
redo       play them again
resign     give up, for your whole side
save FILE  write the game to a file
load FILE  go on with a saved game instead of this one
quit       leave; so does the end of input";

pub enum Command<'a> {
    /// A move, a cell, or a mistake.
    Play(&'a str),
    Moves,
    Hint,
    Board,
    Undo,
    Redo,
    Resign,
    Save(&'a Path),
    Load(&'a Path),
    Help,
    Quit,
    Nothing,
}

impl<'a> Command<'a> {
    pub fn parse(line: &'a str) -> Result<Self, String> {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), unquoted(rest.trim()));
        let command = match &*word {
            "save" | "load" if rest.is_empty() => return Err(format!("name a file, as in `{word} game.txt`")),
            "save" => return Ok(Self::Save(Path::new(rest))),
            "load" => return Ok(Self::Load(Path::new(rest))),
            "moves" => Self::Moves,
            "hint" => Self::Hint,
            "board" => Self::Board,
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "resign" => Self::Resign,
            "help" | "?" => Self::Help,
            "quit" | "exit" => Self::Quit,
            "" => Self::Nothing,
            _ => return Ok(Self::Play(line)),
        };
        if rest.is_empty() { Ok(command) } else { Err(format!("`{word}` takes nothing after it")) }
    }
}

/// A file's name without the quotes that a terminal adds when the file is dropped on it.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}
