use alloc::format;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::seat::scan_index;
use super::{Army, Move, SetupError, Side};
use crate::board::{Cell, CellSet};
use crate::text::{Joined, ParseError, ParseErrorKind, Scanner, pad, serde_as_text};

/// A position that is unchecked and can be edited: the form in which one is typed, shown and stored.
///
/// [`Game::position`](crate::Game::position) checks one against the rules, and [`Game::setup`](crate::Game::setup)
/// gives one back.
///
/// Its text is `a1,b1/h8,g8 1 7`: each army's cells (`-` for none), the army to move, and the round (1 if left out).
/// A few positions need more, such as the order in which armies finished. These extra fields are added only then:
///
/// | field | meaning | without it |
/// |---|---|---|
/// | `finished=3,1` | the finished armies, in order | those that the board shows finished did so in army order |
/// | `withdrawn=2,1` | the withdrawn sides, in order | sides with no men left in side order (not in Conspirators) |
/// | `call=a3-b4` | the step that `salta` would take back | no call is open |
/// | `jump=owed` | a step was called back, so the mover must jump | no jump is owed |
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
}

impl Setup {
    /// Each army's cells, with the first army to move in round 1. There is always at least one army, if an empty one.
    pub fn new(armies: impl IntoIterator<Item = impl IntoIterator<Item = Cell>>) -> Self {
        let mut armies: Vec<Vec<Cell>> = armies.into_iter().map(Vec::from_iter).collect();
        armies.resize(armies.len().max(1), Vec::new());
        let (finished, withdrawn) = Default::default();
        Self { armies, turn: Army::new(0), round: 1, finished, withdrawn, open_call: None, jump_owed: false }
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
        let mut armies = (0..=u8::MAX).zip(&self.armies);
        armies.find(|(_, men)| men.contains(&cell)).map(|(index, _)| Army::new(index))
    }

    /// Replaces an army's men. Armies are added, empty, until there is such an army.
    pub fn set_men(&mut self, army: Army, cells: impl IntoIterator<Item = Cell>) {
        *self.men_mut(army) = Vec::from_iter(cells);
    }

    /// Puts a new man on `cell`, in place of any that is there. Armies are added, empty, until there is such an army.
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

    /// Exchanges what stands on two cells, so that a man dragged to an empty one stays the man it is.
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

    /// The field `finished`: empty where the board tells it all.
    pub fn finished(&self) -> &[Army] {
        &self.finished
    }

    /// Sets the field `finished`. Armies that the board shows finished need not be named: they follow in army order.
    pub fn set_finished(&mut self, armies: impl IntoIterator<Item = Army>) {
        self.finished = Vec::from_iter(armies);
    }

    /// The field `withdrawn`: empty where the board tells it all.
    pub fn withdrawn(&self) -> &[Side] {
        &self.withdrawn
    }

    /// Sets the field `withdrawn`. Sides whose men are lifted need not be named, except in Conspirators: they follow
    /// in side order.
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

    /// Whether the mover's step was called back, so that it must jump.
    pub fn is_jump_owed(&self) -> bool {
        self.jump_owed
    }

    /// Sets whether the mover's step was called back, so that it must jump.
    pub fn set_jump_owed(&mut self, owed: bool) {
        self.jump_owed = owed;
    }

    /// Whether any field is set besides the men, the turn and the round.
    pub fn has_further_fields(&self) -> bool {
        !self.finished.is_empty() || !self.withdrawn.is_empty() || self.open_call.is_some() || self.jump_owed
    }

    /// The checks that every game begins [`Game::position`](crate::Game::position) with.
    ///
    /// # Errors
    ///
    /// Unless there are so many `armies` and one of them is to move, each man has a cell of `board` to itself, and the
    /// round is at least 1.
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

    fn men_mut(&mut self, army: Army) -> &mut Vec<Cell> {
        self.armies.resize(self.armies.len().max(army.index() + 1), Vec::new());
        &mut self.armies[army.index()]
    }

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
            let fields = ["finished", "withdrawn", "call", "jump"];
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
        Ok(())
    }
}

serde_as_text!("a position", Setup);
