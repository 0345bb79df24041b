//! The game loop: the computer moves until a person is to, then commands are obeyed until that changes.

use std::env;
use std::io::{self, BufRead, IsTerminal, Write};

use jumprace::bot::{Bot, Level};
use jumprace::record::RecordError;
use jumprace::{Cell, Diagram, Game, Move, MoveError, MoveList, Position, Record, Variant};

use crate::command::{Command, HELP, with_dashes};
use crate::files::{self, OwnFiles};
use crate::{Humans, Result};

pub struct Sitting {
    record: Record<Variant>,
    own_files: OwnFiles,
    humans: Humans,
    seed: u64,
    computer: Bot,
}

/// What a command leads to.
enum Reply {
    Say(String),
    /// The game has changed, or is to be shown again.
    GoOn,
    Quit,
}

impl Sitting {
    pub fn new(record: Record<Variant>, own_files: OwnFiles, humans: Humans, level: Level, seed: u64) -> Result<Self> {
        humans.check_seats(record.game().options().players())?;
        Ok(Self { computer: Bot::new(record.game(), level, seed), record, own_files, humans, seed })
    }

    pub fn run(mut self, input: &mut dyn BufRead, out: &mut dyn Write) -> Result {
        let has_humans = !matches!(&self.humans, Humans::These(players) if players.is_empty());
        writeln!(out, "{}{}", self.game(), if has_humans { ": type a move, or `help`" } else { "" })?;
        self.go_on(out)?;
        // When the game is over the prompt stays, for `undo` and `save`.
        while let Some(line) = has_humans.then(|| read_line(input, out)).transpose()?.flatten() {
            match self.obey(&line) {
                Ok(Reply::Say(text)) if text.is_empty() => {}
                Ok(Reply::Say(text)) => writeln!(out, "{text}")?,
                Ok(Reply::GoOn) => self.go_on(out)?,
                Ok(Reply::Quit) => break,
                Err(why) => writeln!(out, "refused: {why}")?,
            }
        }
        Ok(())
    }

    /// Lets the computer play its turns, then shows how the game stands.
    fn go_on(&mut self, out: &mut dyn Write) -> Result {
        while self.record.outcome().is_none() && !self.is_humans_turn(self.position()) {
            // While a person plays, the game is theirs to give up.
            if !self.is_human_playing() && self.computer.sees_no_end(&self.record) {
                writeln!(out, "the computer sees no way to finish, and calls it a draw")?;
                self.record.agree_draw()?;
            } else {
                let mv = self.computer.choose(&self.record).ok_or(MoveError::GameOver)?;
                writeln!(out, "army {} plays {}", self.game().turn(self.position()).army(), self.spell(mv)?)?;
                self.record.play(mv)?;
            }
        }
        let last_path = self.record.plies().next_back().map(|ply| ply.path().clone());
        writeln!(out, "\n{}", self.diagram().path(&last_path.unwrap_or_default()))?;
        Ok(writeln!(out, "{}", self.status())?)
    }

    fn obey(&mut self, line: &str) -> Result<Reply> {
        match Command::parse(line)? {
            Command::Play(text) => return self.play(&with_dashes(text)),
            Command::Moves => return Ok(Reply::Say(listed(self.legal_moves()?))),
            Command::Hint => return self.hint().map(Reply::Say),
            Command::Help => return Ok(Reply::Say(HELP.into())),
            Command::Nothing => return Ok(Reply::Say(String::new())),
            Command::Quit => return Ok(Reply::Quit),
            Command::Save { file, replaces_any } => {
                self.own_files.save(file, &self.record, replaces_any)?;
                return Ok(Reply::Say(format!("saved {}", files::name_of(file))));
            }
            Command::Load(file) => {
                let (record, own_files) = files::load(file)?;
                *self = Self::new(record, own_files, self.humans.clone(), self.computer.level(), self.seed)?;
            }
            Command::Resign => self.record.resign(self.game().turn(self.position()).side())?,
            Command::Undo => self.go_to_humans_turn((0..self.record.ply()).rev(), "there is nothing to undo")?,
            Command::Redo => {
                self.go_to_humans_turn(self.record.ply() + 1..=self.record.last_ply(), "there is nothing to redo")?;
            }
            Command::Board => {}
        }
        Ok(Reply::GoOn)
    }

    fn play(&mut self, text: &str) -> Result<Reply> {
        let (game, position) = (self.game(), self.position());
        let is_dropping = game.men_to_drop(position, game.turn(position).army()) > 0;
        if let (Ok(cell), false) = (text.parse(), is_dropping) {
            return self.show_destinations(cell).map(Reply::Say);
        }
        match self.record.play_text(text) {
            Err(RecordError::Syntax(why)) => Err(format!("not a move or a command ({why}); try `help`").into()),
            played => Ok(played.map(|()| Reply::GoOn)?),
        }
    }

    fn show_destinations(&self, from: Cell) -> Result<String> {
        self.legal_moves()?;
        // Of the ways to ask, this one says why a cell has no man to move.
        self.game().next_hops(self.position(), &[from])?;
        let cells = self.game().destinations(self.position(), from);
        let names = if cells.is_empty() { "nowhere".into() } else { format!("to {}", listed(cells)) };
        Ok(self.diagram().path(&[from]).highlight(cells).caption(format!("{from} can go {names}")).to_string())
    }

    fn hint(&self) -> Result<String> {
        self.legal_moves()?;
        // A hint is the best advice there is, however weak the opponent.
        let hints = Bot::new(self.game(), Level::Hard, self.seed).hints(&self.record, 1);
        let mv = hints.first().ok_or(MoveError::GameOver)?.mv();
        let path = self.game().path(self.position(), mv)?;
        Ok(self.diagram().path(&path).caption(format!("hint: {}", self.spell(mv)?)).to_string())
    }

    /// Goes to the first of the plies at which a person is to move or the record ends.
    fn go_to_humans_turn(&mut self, mut plies: impl Iterator<Item = usize>, otherwise: &str) -> Result {
        let is_stop = |&ply: &usize| {
            ply == self.record.last_ply() || self.record.position_at(ply).is_some_and(|at| self.is_humans_turn(&at))
        };
        self.record.go_to(plies.find(is_stop).ok_or(otherwise)?)?;
        Ok(())
    }

    fn status(&self) -> String {
        let (game, position) = (self.game(), self.position());
        if let Some((ending, outcome)) = self.record.ending().zip(self.record.outcome()) {
            return format!("{ending}\n{outcome}");
        }
        let (turn, moves) = (game.turn(position), game.moves(position));
        let task = match game.men_to_drop(position, turn.army()) {
            0 if *moves == [Move::PASS] => "move, but can only `pass`".into(),
            0 if moves.contains(&Move::SALTA) => "move, or to call `salta`".into(),
            0 => "move".into(),
            men => format!("drop, with {men} left"),
        };
        format!("round {}: army {} (player {}) to {task}", game.round(position), turn.army(), turn.player())
    }

    /// A move with its hops.
    fn spell(&self, mv: Move) -> Result<String> {
        let path = self.game().path(self.position(), mv)?;
        Ok(if path.is_empty() { mv.to_string() } else { path.to_string() })
    }

    fn legal_moves(&self) -> Result<MoveList, MoveError> {
        Some(self.record.legal_moves()).filter(|moves| !moves.is_empty()).ok_or(MoveError::GameOver)
    }

    fn is_humans_turn(&self, position: &Position) -> bool {
        self.humans.include(self.game().turn(position).player())
    }

    fn is_human_playing(&self) -> bool {
        let playing = self.game().armies().filter(|&army| self.game().is_playing(self.position(), army));
        playing.filter_map(|army| self.game().turn_of(army)).any(|seat| self.humans.include(seat.player()))
    }

    /// It is coloured on a terminal, unless `NO_COLOR` is set.
    fn diagram(&self) -> Diagram {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
        Diagram::new(self.game(), self.position())
            .cell_letters(true)
            .ansi(io::stdout().is_terminal() && !is_refused && !is_dumb)
    }

    fn game(&self) -> &Variant {
        self.record.game()
    }

    fn position(&self) -> &Position {
        self.record.position()
    }
}

/// `None` at the end of input. Only someone at a keyboard is prompted.
fn read_line(input: &mut dyn BufRead, out: &mut dyn Write) -> io::Result<Option<String>> {
    let (prompt, leave) = if io::stdin().is_terminal() { ("> ", "\n") } else { ("", "") };
    write!(out, "{prompt}")?;
    out.flush()?;
    let mut line = Vec::new();
    if input.read_until(b'\n', &mut line)? == 0 {
        return write!(out, "{leave}").map(|()| None);
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}

/// Sorted, with spaces between.
fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut names = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    names.sort();
    names.join(" ")
}
