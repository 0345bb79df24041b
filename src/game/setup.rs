//! A position that no rules have checked, and its text.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::seat::scan_index;
use super::{Army, Move, SetupError, Side};
use crate::board::text::{Joined, ParseError, ParseErrorKind, Scanner, pad, serde_as_text};
use crate::board::{Cell, CellSet};

/// A position that has not been checked against any rules. Use it to read, print, store and edit positions.
///
/// [`Game::position`](crate::Game::position) checks a setup and makes a position of it.
/// [`Game::setup`](crate::Game::setup) turns a position back into a setup.
///
/// Its text is `a1,b1/h8,g8 1 7`: each army's cells (`-` for none), the army to move, and the round (1 if left out).
/// A few positions need more, such as the order in which armies finished. These extra fields are added only then:
///
/// | field | meaning | without it |
/// |---|---|---|
/// | `finished=3,1` | the armies that have finished, in the order in which they did | the board shows which armies have finished, and they did so in the order of their numbers |
/// | `withdrawn=2,1` | the sides that have withdrawn, in the order in which they did | the sides that have no men have withdrawn, in the order of their numbers (except in Conspirators) |
/// | `call=a3-b4` | the step that `salta` would take back | `salta` is not legal |
/// | `jump=owed` | `salta` has taken a step back, so the army to move must jump | no step has just been taken back |
/// | `tally=3` | a counter that a [house rule](crate::house::HouseRule) keeps | it is 0 |
///
/// | game | an army has |
/// |---|---|
/// | a race | from one man to its full number. If all of a side's armies are `-`, it has withdrawn and the others played on. If its withdrawal ended the game, it keeps its men: `a1/h8 1 1 withdrawn=2` |
/// | Salta | all fifteen |
/// | Conspirators | from none to its full number. An army with fewer than that still has men to drop |
///
/// A game refuses a cell that is off the board or named twice, too many or too few men, and a wrong number of armies.
/// Unless the game is over, it also refuses to give the turn to an army that has finished or withdrawn.
///
/// ```
/// use jumprace::{Army, Setup};
///
/// let mut setup: Setup = "a1,b1/h8 1".parse()?;
/// setup.remove("b1".parse()?);
/// setup.put(Army::new(1), "g8".parse()?);
/// setup.set_turn(Army::new(1));
/// assert_eq!(setup.to_string(), "a1/h8,g8 2 1");
/// # Ok::<(), jumprace::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    armies: Vec<Vec<Cell>>,
    turn: Army,
    round: u32,
    finished: Vec<Army>,
    withdrawn: Vec<Side>,
    open_call: Option<(Cell, Cell)>,
    jump_owed: bool,
    tally: u16,
}

impl Setup {
    /// A setup with these cells for each army, and with the first army to move in round 1. If you give no army, the
    /// setup has one army with no men.
    pub fn new(armies: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        let mut armies: Vec<Vec<Cell>> = armies.into_iter().map(Vec::from_iter).collect();
        armies.resize(armies.len().max(1), Vec::new());
        let (finished, withdrawn) = Default::default();
        Self { armies, turn: Army::new(0), round: 1, finished, withdrawn, open_call: None, jump_owed: false, tally: 0 }
    }

    /// How many armies there are.
    pub fn army_count(&self) -> usize {
        self.armies.len()
    }

    /// The cells of an army's men. Their order matters only in Salta, where it says which man is which.
    pub fn men(&self, army: Army) -> &[Cell] {
        self.armies.get(army.index()).map_or(&[], Vec::as_slice)
    }

    /// The army that has a man on `cell`.
    pub fn army_at(&self, cell: Cell) -> Option<Army> {
        self.armies().find(|&army| self.men(army).contains(&cell))
    }

    /// Replaces an army's men. If the setup does not have that army yet, empty armies are added until it does.
    pub fn set_men(&mut self, army: Army, cells: impl IntoIterator<Item = Cell>) {
        *self.men_mut(army) = Vec::from_iter(cells);
    }

    /// Puts a new man on `cell`, in place of any that is there. If the setup does not have that army yet, empty armies
    /// are added until it does.
    pub fn put(&mut self, army: Army, cell: Cell) {
        self.remove(cell);
        self.men_mut(army).push(cell);
    }

    /// Takes away the man on `cell`, and gives its army.
    pub fn remove(&mut self, cell: Cell) -> Option<Army> {
        let army = self.army_at(cell);
        self.armies.iter_mut().for_each(|men| men.retain(|&man| man != cell));
        army
    }

    /// Exchanges what stands on two cells. Either may be empty. Use it to move a man in Salta, because the man keeps
    /// its symbol.
    pub fn swap(&mut self, a: Cell, b: Cell) {
        for man in self.armies.iter_mut().flatten().filter(|man| [a, b].contains(man)) {
            *man = if *man == a { b } else { a };
        }
    }

    /// The army to move.
    pub fn turn(&self) -> Army {
        self.turn
    }

    /// Sets the army to move.
    pub fn set_turn(&mut self, army: Army) {
        self.turn = army;
    }

    /// The round, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Sets the round. A game refuses round 0.
    pub fn set_round(&mut self, round: u32) {
        self.round = round;
    }

    /// The field `finished`: the armies that have finished, in order. A game leaves it empty if the board alone gives
    /// the same answer.
    pub fn finished(&self) -> &[Army] {
        &self.finished
    }

    /// Sets the field `finished`. You need not name an army if the board shows that it has finished. Such armies come
    /// after the named ones, in the order of their numbers.
    pub fn set_finished(&mut self, armies: impl IntoIterator<Item = Army>) {
        self.finished = Vec::from_iter(armies);
    }

    /// The field `withdrawn`: the sides that have withdrawn, in order. A game leaves it empty if the board alone gives
    /// the same answer.
    pub fn withdrawn(&self) -> &[Side] {
        &self.withdrawn
    }

    /// Sets the field `withdrawn`. You need not name a side that has no men, except in Conspirators. Such sides come
    /// after the named ones, in the order of their numbers.
    pub fn set_withdrawn(&mut self, sides: impl IntoIterator<Item = Side>) {
        self.withdrawn = Vec::from_iter(sides);
    }

    /// The origin and destination of the step that the call `salta` would take back.
    pub fn open_call(&self) -> Option<(Cell, Cell)> {
        self.open_call
    }

    /// Sets the origin and destination of the step that the call `salta` would take back.
    pub fn set_open_call(&mut self, step: Option<(Cell, Cell)>) {
        self.open_call = step;
    }

    /// Whether `salta` has just taken back a step, so that the army to move must jump.
    pub fn is_jump_owed(&self) -> bool {
        self.jump_owed
    }

    /// Sets whether `salta` has just taken back a step, so that the army to move must jump.
    pub fn set_jump_owed(&mut self, owed: bool) {
        self.jump_owed = owed;
    }

    /// The field `tally`: a counter that a [house rule](crate::house::HouseRule) keeps, such as how many moves the
    /// loser has played on. It is 0 in a game that has no house rule.
    pub fn tally(&self) -> u16 {
        self.tally
    }

    /// Sets the field `tally`.
    pub fn set_tally(&mut self, tally: u16) {
        self.tally = tally;
    }

    /// Whether any field is set besides the men, the turn and the round.
    pub fn has_further_fields(&self) -> bool {
        let has_left = !self.finished.is_empty() || !self.withdrawn.is_empty();
        has_left || self.open_call.is_some() || self.jump_owed || self.tally != 0
    }

    /// Makes the checks that every game needs. In a game of your own, call it at the start of
    /// [`Game::position`](crate::Game::position).
    ///
    /// # Errors
    ///
    /// If the number of armies is not `armies`, the army to move is not one of them, a man is not on `board`, two men
    /// share a cell, or the round is 0.
    pub fn check_basics(&self, armies: usize, board: CellSet) -> Result<(), SetupError> {
        if self.army_count() != armies {
            return Err(SetupError::ArmyCount { expected: armies, found: self.army_count() });
        }
        let mut empty = board;
        if let Some(&cell) = self.armies.iter().flatten().find(|&&cell| !empty.remove(cell)) {
            return Err(if board.contains(cell) { SetupError::NamedTwice(cell) } else { SetupError::OffBoard(cell) });
        }
        if self.turn.index() >= armies {
            return Err(SetupError::NoSuchArmy(self.turn));
        }
        if self.round == 0 { Err(SetupError::RoundZero) } else { Ok(()) }
    }

    /// Those of its armies that an [`Army`] can name.
    pub(crate) fn armies(&self) -> impl Iterator<Item = Army> + Clone + use<> {
        (0..=u8::MAX).take(self.army_count()).map(Army::new)
    }

    pub(crate) fn in_round(self, round: u32) -> Self {
        Self { round, ..self }
    }

    fn men_mut(&mut self, army: Army) -> &mut Vec<Cell> {
        self.armies.resize(self.armies.len().max(army.index() + 1), Vec::new());
        &mut self.armies[army.index()]
    }

    #[inline]
    fn scan(scanner: &mut Scanner<'_>) -> Result<Self, ParseError> {
        let army = |scanner: &mut Scanner<'_>| match scanner.eat('-') {
            true => Ok(Vec::new()),
            false => scan_list(scanner, ',', Cell::scan),
        };
        let mut setup = Self::new(scan_list(scanner, '/', army)?);
        setup.turn = Army::new(scan_index(scanner, "the army to move (as in `a1,b1/h8 2`), counted")?);
        if scanner.peek().is_some_and(|next| !next.is_ascii_alphabetic()) {
            let start = scanner.clone();
            // A setup is unchecked, so it holds round 0 until a game refuses it.
            let round = scanner.take_while(|next| next.is_ascii_digit()).parse();
            setup.round = round.map_err(|_| {
                start
                    .expected(format_args!("a round from 1 to {}", u32::MAX))
                    .of_kind(ParseErrorKind::NotANumber { least: 1, most: u32::MAX })
            })?;
        }
        let mut seen = Vec::new();
        while scanner.peek().is_some() {
            let start = scanner.offset();
            let fields = ["finished", "withdrawn", "call", "jump", "tally"];
            let Some(field) = fields.into_iter().find(|field| scanner.eat_word(field)) else {
                return Err(scanner
                    .expected(format_args!("nothing more, or a field ({})", Joined(fields, ", ")))
                    .offering(&fields));
            };
            if seen.contains(&field) {
                return Err(ParseError::new(start, format!("the field `{field}` is given twice"))
                    .of_kind(ParseErrorKind::Repeated));
            }
            seen.push(field);
            scanner.expect('=')?;
            setup.scan_field(field, scanner)?;
        }
        Ok(setup)
    }

    fn scan_field(&mut self, field: &str, scanner: &mut Scanner<'_>) -> Result<(), ParseError> {
        match field {
            "finished" => self.finished = scan_list(scanner, ',', |s| scan_index(s, "an army").map(Army::new))?,
            "withdrawn" => self.withdrawn = scan_list(scanner, ',', Side::scan)?,
            "call" => {
                let from = Cell::scan(scanner)?;
                scanner.expect('-')?;
                self.open_call = Some((from, Cell::scan(scanner)?));
            }
            "tally" => self.tally = scanner.number("a tally", 0, u16::MAX.into())? as u16,
            _ if scanner.eat_word("owed") => self.jump_owed = true,
            _ => return Err(scanner.expected("`owed`").offering(&["owed"])),
        }
        Ok(())
    }
}

fn scan_list<T>(
    scanner: &mut Scanner<'_>,
    separator: char,
    scan_item: impl Fn(&mut Scanner<'_>) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    let mut items = alloc::vec![scan_item(scanner)?];
    while scanner.eat(separator) {
        items.push(scan_item(scanner)?);
    }
    Ok(items)
}

impl FromStr for Setup {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::read_all(text, Self::scan)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", Unpadded(self)))
    }
}

struct Unpadded<'a>(&'a Setup);

impl fmt::Display for Unpadded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(setup) = self;
        for (index, men) in setup.armies.iter().enumerate() {
            let separator = if index == 0 { "" } else { "/" };
            let none = if men.is_empty() { "-" } else { "" };
            write!(f, "{separator}{none}{}", Joined(men, ","))?;
        }
        write!(f, " {} {}", setup.turn, setup.round)?;
        if !setup.finished.is_empty() {
            write!(f, " finished={}", Joined(&setup.finished, ","))?;
        }
        if !setup.withdrawn.is_empty() {
            write!(f, " withdrawn={}", Joined(&setup.withdrawn, ","))?;
        }
        if let Some((from, to)) = setup.open_call {
            write!(f, " call={}", Move::new(from, to))?;
        }
        if setup.jump_owed {
            f.write_str(" jump=owed")?;
        }
        if setup.tally != 0 {
            write!(f, " tally={}", setup.tally)?;
        }
        Ok(())
    }
}

serde_as_text!("a position", Setup);
