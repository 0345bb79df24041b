//! What can be typed at the prompt.

use std::path::Path;

use jumprace::Cell;

pub const HELP: &str = "\
a1-c3      move a man; you may spell its hops, as in a1-c1-c3. Also: a1c3, a1 c3, pass, salta
a1         show where that man can go; in Conspirators' opening, drop a man there
moves      list the legal moves
hint       show what the computer would play at its best
board      show the board again
undo       take back your last move, and the computer's since
redo       play them again
resign     give up, for your whole side
save FILE  write the game to a new file, or to its own; `save! FILE` replaces any other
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
    Save {
        file: &'a Path,
        replaces_any: bool,
    },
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
            "save" | "save!" | "load" if rest.is_empty() => {
                return Err(format!("name a file, as in `{word} game.txt`"));
            }
            "save" | "save!" => return Ok(Self::Save { file: Path::new(rest), replaces_any: word == "save!" }),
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

/// A move whose cells have only spaces between them, as in `k3 k5`, with dashes there. A record cannot allow that,
/// since it would be two drops, but here a line is one move.
pub fn with_dashes(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace());
    if words.iter().all(|word| word.parse::<Cell>().is_ok()) { words.join("-") } else { text.into() }
}

/// A file's name without the quotes that a terminal adds when the file is dropped on it.
fn unquoted(text: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text)
}
