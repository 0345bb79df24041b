//! The table of options, in the order in which they are written out. Reading, printing, defaults, checks, the
//! accessors of [`Options`] and the builder's setters all come from it.
//!
//! A row gives, in this order:
//!
//! - the help for a player, as a doc comment. The guide has the exact rule, with its keys and values;
//! - the option's `Key`, its name in a rules text, its title, and its group in a form;
//! - only if its setter takes another type than its field: the setter's arguments, and the value that they make;
//! - its field in `Options`, with the type and the default. A list also has the type that its accessor lends;
//! - any other fields of [`Row`]. Without them, every game has the option, at any value and for any players.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::row::{Frame, Needs, Range, Row, accessor, options};
use super::sheet::{Aim, HopRule, Sheet};
use super::value::{Camp, Typed, Value};
use super::words::*;
use crate::board::text::{Joined, pad, spelt};
use crate::board::{CellSet, Grid};
use crate::game::{Army, Side};

const PLAYERS: &str = "players";
const BOARD: &str = "board";
const MOVES: &str = "moves";
const ENDING: &str = "ending";

options! {
    /// How many players there are. With one player the game is a solitaire.
    Players("players", "Players", PLAYERS) {
        players: u32 = |_| 2,
        range: Range::Among(|frame, players| frame.sheet.army_counts.contains(&players), in_game),
        is_basic: true,
    }

    /// How many armies each player moves.
    Armies("armies", "Armies for each player", PLAYERS) {
        armies: u32 = |_| 1,
        games: |sheet| sheet.is_race() && sheet.is_multiplayer(),
        range: Range::Among(
            |frame, armies| armies <= 3 && frame.sheet.army_counts.contains(&(frame.players * armies)),
            with_players,
        ),
    }

    /// Partners win or lose together. The players join the teams in turn, so two partners sit opposite each other.
    Teams("teams", "Teams", PLAYERS) {
        #[set(teams: impl Into<Option<u32>>) = teams]
        teams: Option<u32> = |_| None,
        games: Sheet::is_multiplayer,
        needs: FOUR_OR_SIX,
        range: Range::Among(|frame, teams| matches!(teams, 2 | 3) && frame.players % teams == 0, with_players),
        setter_unsets: true,
        titles: &["No teams"],
        is_basic: true,
    }

    /// Which players form a team, if you want to choose the partners yourself.
    Sides("sides", "Partners", PLAYERS) {
        #[set(sides: impl IntoIterator<Item = Side>) = Vec::from_iter(sides)]
        sides: Option<Vec<Side>> as Option<&[Side]> = |_| None,
        games: Sheet::is_multiplayer,
        needs: FOUR_OR_SIX,
        range: Range::Must(are_equal_teams, |frame| {
            let example = if frame.players == 4 { "1+2+2+1" } else { "1+1+2+2+3+3" };
            format!(
                "put the {} players in two or three teams of equal size, numbered from 1 as they first appear, such \
                 as {example}",
                frame.players
            )
        }),
        titles: &["Not chosen"],
    }

    /// The corner where each army starts, as a point of the compass, in the order of play. Each army aims for the
    /// opposite corner.
    Seats("seats", "Seats", PLAYERS) {
        #[set(seats: impl IntoIterator<Item = Seat>) = Vec::from_iter(seats)]
        seats: Option<Vec<Seat>> as Option<&[Seat]> = |_| None,
        games: |sheet| !sheet.seats.is_empty(),
        range: Range::Must(are_different_seats, |frame| {
            let seats = Joined(frame.sheet.seats, ", ");
            format!("name a different seat for each army, {} in all: the choices are {seats}", frame.armies())
        }),
        titles: &["The usual seats"],
    }

    /// Who makes the first move.
    First("first", "First to move", PLAYERS) {
        first: Army = |_| Army::new(0),
        range: Range::Among(|frame, first| first <= frame.armies(), |_| "(armies are counted from 1)".into()),
    }

    /// Whether the others play on for their places after the winner has finished.
    PlayOn("play-on", "Play on for places", PLAYERS) {
        play_on: bool = |frame| frame.teams.is_none(),
        games: Sheet::is_multiplayer,
        needs: Needs("three or more sides (see `players` and `teams`)", |frame| frame.sides() >= 3),
        is_lenient: true,
    }

    /// The star has room for six armies, and the diamond for two.
    Board("board", "Board", BOARD) {
        #[set(shape: BoardShape) = shape]
        board: Option<BoardShape> = |frame| frame.sheet.grid.is_hexagonal().then_some(BoardShape::Star),
        games: |sheet| sheet.grid.is_hexagonal(),
        titles: &["Star", "Diamond"],
    }

    /// The length of the board's side, in cells, or on the star that of a corner's side.
    Size("size", "Board size", BOARD) {
        size: u32 = |frame| frame.sheet.usual_size,
        games: Sheet::is_resizable,
        range: Range::Among(|frame, size| frame.sheet.sizes.contains(&size), |_| "on this board".into()),
        is_basic: true,
    }

    /// How many men each army has. With fewer men a game is shorter.
    Men("men", "Men in each army", BOARD) {
        men: u32 = |frame| (frame.sheet.men.usual)(frame.size, frame.armies()),
        games: |sheet| sheet.men.allows.is_some(),
        range: Range::Among(
            |frame, men| frame.sheet.men.allows.is_some_and(|allows| allows(men, frame.size, frame.armies())),
            for_armies,
        ),
        is_basic: true,
    }

    /// Each army starts as a rectangle of men in its corner.
    Camp("camp", "Rectangular home", BOARD) {
        #[set(files: u8, ranks: u8) = Camp { files, ranks }]
        camp: Option<Camp> = |frame| frame.sheet.usual_camp,
        games: |sheet| sheet.is_resizable() && !sheet.is_star(),
        range: Range::Must(
            |_, camp| matches!(camp, Value::Camp(Camp { files: 1.., ranks: 1.. })),
            |_| "be at least 1x1".into(),
        ),
    }

    /// The cells where the men start, for an army at the bottom of the star or in the corner at a1. Each army gets the
    /// same shape, turned to its own seat.
    Home("home", "Home of any shape", BOARD) {
        #[set(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells)]
        home: Option<CellSet> = |_| None,
        games: Sheet::is_race,
        range: Range::Must(|_, home| *home != Value::Cells(CellSet::new()), |_| "have at least one cell".into()),
    }

    /// Cells on which no man may stand, and over which no long hop may fly. They may not lie in a home or a goal.
    Holes("holes", "Blocked cells", BOARD) {
        #[set(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells)]
        holes: CellSet = |_| CellSet::new(),
        games: Sheet::is_race,
    }

    /// The directions in which men move.
    Directions("directions", "Directions", MOVES) {
        directions: Directions = |_| Directions::All,
        games: Sheet::is_square_race,
        titles: &["Straight and diagonal", "Only straight", "Only diagonal"],
    }

    /// The directions in which men hop, if they differ from those of steps.
    HopDirections("hop-directions", "Directions of hops", MOVES) {
        #[set(directions: impl Into<Option<Directions>>) = directions]
        hop_directions: Option<Directions> = |_| None,
        games: Sheet::is_square_race,
        titles: &["The same as steps", "Straight and diagonal", "Only straight", "Only diagonal"],
    }

    /// How often a man may hop in one move. It may always step instead.
    Hops("hops", "Hops in a move", MOVES) {
        hops: Hops = |frame| if frame.sheet.has_chains() { Hops::Chain } else { Hops::Single },
        games: Sheet::has_chains,
        titles: &["Any number", "Only one", "None"],
    }

    /// Whether a man may hop over a distant man, and land just as far behind it. The other cells on the way must be
    /// empty.
    LongHops("long-hops", "Long hops", MOVES) {
        long_hops: bool = |frame| frame.sheet.hop == HopRule::Long,
        games: Sheet::is_square_race,
    }

    /// Whether every step and hop must go towards the far corner or edge. Sideways is not forward.
    Forward("forward", "Forward only", MOVES) {
        forward: bool = |_| false,
        games: Sheet::is_race,
    }

    /// Whether men may step and hop backward. If they may not, they can still go sideways.
    Backward("backward", "Backward moves", MOVES) {
        backward: bool = |_| true,
        games: Sheet::is_race,
    }

    /// Whether a man may hop over the men of its own side.
    JumpOver("jump-over", "Men to hop over", MOVES) {
        jump_over: JumpOver = |frame| if frame.sheet.has_chains() { JumpOver::Any } else { JumpOver::Enemy },
        games: Sheet::has_chains,
        titles: &["Any man", "Only opponents"],
    }

    /// What a man may do in a corner of the star that is neither its seat nor its goal.
    Corners("corners", "Other corners", MOVES) {
        corners: Corners = |_| Corners::Open,
        games: Sheet::is_star,
        titles: &["Enter and stay", "Only hop through", "Never enter"],
    }

    /// Where each of three players must bring their men.
    Goal("goal", "Goal", MOVES) {
        goal: Goal = |_| Goal::Opposite,
        games: Sheet::is_star,
        needs: Needs("`players=3` with `armies=1`", |frame| frame.players == 3 && frame.armies_each == 1),
        setter_unsets: true,
        titles: &["The opposite corner", "Either opponent's home"],
    }

    /// Whether a man that has reached its goal may leave it again.
    GoalLock("goal-lock", "Stay in the goal", MOVES) {
        goal_lock: GoalLock = |_| GoalLock::Off,
        games: Sheet::is_race,
        titles: &["It may leave", "It may hop out and back in", "It may never leave"],
    }

    /// Whether a man that has left its home must stay out. It may still hop through its home.
    HomeLock("home-lock", "No return home", MOVES) {
        home_lock: bool = |_| false,
        games: Sheet::is_race,
    }

    /// When an army has finished. A full goal counts if it holds a man of that army, and none from another army of its
    /// side.
    Finish("finish", "Finishing", ENDING) {
        finish: Finish = |_| Finish::All,
        games: Sheet::is_race,
        setter_unsets: true,
        titles: &["All its men are in the goal", "Its goal is full"],
    }

    /// When a player may pass.
    Pass("pass", "Passing", MOVES) {
        pass: Pass = |_| Pass::Forced,
        games: Sheet::is_race,
        titles: &["Only with no move", "On any turn"],
    }

    /// What happens when a player cannot move.
    Stuck("stuck", "With no move", ENDING) {
        stuck: Stuck = |frame| frame.sheet.stuck,
        games: Sheet::has_chains,
        titles: &["The player passes", "The game ends"],
    }

    /// Whether the other player gets one more move when the player who moved first finishes. If that move finishes too,
    /// the game is a draw.
    Reply("reply", "Last reply", ENDING) {
        reply: bool = |_| false,
        needs: Needs("two `players` of one army each", |frame| frame.players == 2 && frame.armies_each == 1),
        setter_unsets: true,
    }

    /// After this round, a side loses if it has a man in its own home. If both would lose, the game is a draw.
    LeaveHome("leave-home", "Leave home by round", ENDING) {
        #[set(round: impl Into<Option<u32>>) = round]
        leave_home: Option<u32> = |_| None,
        games: Sheet::is_race,
        needs: Needs("two sides (see `players` and `teams`)", |frame| frame.sides() == 2),
        range: Range::From(1),
        setter_unsets: true,
    }

    /// The round after which the game ends, if any. With a last round, it does not pay to stay at home.
    Limit("limit", "Last round", ENDING) {
        #[set(round: impl Into<Option<u32>>) = round]
        limit: Option<u32> = |_| None,
        range: Range::From(1),
    }

    /// How those who have not finished are placed when the game ends. With a last round, the usual ranking is by
    /// progress: men left at home count against you.
    Rank("rank", "Ranking", ENDING) {
        rank: Rank = |frame| match frame.sheet.aim {
            Aim::Opposite if frame.has_limit => Rank::Progress,
            Aim::Targets(_) => Rank::Distance,
            _ => Rank::Count,
        },
        games: Sheet::is_race,
        titles: &["Most men in the goal", "Fewest steps left", "They tie", "Progress"],
    }

    /// The game ends when the same position has come up this many times.
    Repetition("repetition", "Repetitions", ENDING) {
        #[set(times: impl Into<Option<u32>>) = times]
        repetition: Option<u32> = |_| None,
        range: Range::From(2),
    }

    /// Whether a player who can jump must do so, or may step and risk a call of "Salta", which takes the step back.
    Duty("duty", "Duty to jump", MOVES) {
        duty: Duty = |_| Duty::Strict,
        games: |sheet| !sheet.has_chains(),
        titles: &["The jump is forced", "The opponent must call it"],
        is_basic: true,
    }

    /// Whether a man that ends a move in a shelter may move again.
    Shelters("shelters", "Sheltered men", MOVES) {
        shelters: Shelters = |frame| if frame.sheet.has_shelters() { Shelters::Hold } else { Shelters::Free },
        games: Sheet::has_shelters,
        titles: &["They stay", "They may move again"],
    }
}

const FOUR_OR_SIX: Needs = Needs("`players=4` and `players=6`", |frame| matches!(frame.players, 4 | 6));

fn are_equal_teams(frame: &Frame, sides: &Value) -> bool {
    let (mut sizes, mut teams) = ([0; 3], 0);
    for side in sides.items() {
        let side = u32::from_value(side) as usize;
        if !(1..=3.min(teams + 1)).contains(&side) {
            return false;
        }
        sizes[side - 1] += 1;
        teams = teams.max(side);
    }
    teams >= 2 && sizes[..teams].iter().all(|&size| size * teams == frame.players as usize)
}

fn are_different_seats(frame: &Frame, seats: &Value) -> bool {
    let taken = frame.sheet.seats.iter().filter(|seat| seats.items().contains(&seat.into_value())).count();
    taken == seats.items().len() && taken == frame.armies() as usize
}

fn in_game(frame: &Frame) -> String {
    let board = if frame.sheet.grid == Grid::Diamond { " with `board=diamond`" } else { "" };
    format!("in {}{board}", frame.sheet.name)
}

fn with_players(frame: &Frame) -> String {
    format!("with `players={}`", frame.players)
}

fn for_armies(frame: &Frame) -> String {
    format!("for {} {} on this board", frame.armies(), if frame.armies() == 1 { "army" } else { "armies" })
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().key)
    }
}

/// A value for some of the options, in the table's order. It displays as `,key=value` for each.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Choices(pub Vec<(Key, Value)>);

impl Choices {
    pub fn get(&self, key: Key) -> Option<&Value> {
        self.0.iter().find(|choice| choice.0 == key).map(|choice| &choice.1)
    }

    pub fn has(&self, key: Key) -> bool {
        self.get(key).is_some()
    }

    pub fn set(&mut self, key: Key, value: Value) {
        self.remove(key);
        self.0.insert(self.0.partition_point(|choice| choice.0 < key), (key, value));
    }

    pub fn remove(&mut self, key: Key) {
        self.0.retain(|choice| choice.0 != key);
    }

    /// These choices, and the others that they do not override.
    pub fn over(&self, others: &Self) -> Self {
        let mut all = others.clone();
        self.0.iter().for_each(|(key, value)| all.set(*key, value.clone()));
        all
    }
}

impl fmt::Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(key, value)| write!(f, ",{key}={value}"))
    }
}

impl Options {
    /// In version 1 of the formats, a race with a `limit` ranked by count unless its text said otherwise. So today's text
    /// names today's default, and the two can be told apart.
    fn has_new_default_rank(&self) -> bool {
        self.limit.is_some() && self.rank == Rank::Progress
    }

    /// Where `text`, which gave these options, meant others in version 1 of the formats: today's text for those.
    pub(crate) fn upgrade_stored(&self, text: &str) -> Option<String> {
        let parts = Vec::from_iter(text.split(',').map(spelt).filter(|part| !part.is_empty()));
        let names_rank = parts.iter().any(|part| part.starts_with("rank="));
        (self.has_new_default_rank() && !names_rank).then(|| parts.join(",") + ",rank=count")
    }
}

/// The rules as text: the game's name, and the options that differ from their defaults. A race with a `limit` always
/// names its `rank`.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = self.changed.clone();
        if self.has_new_default_rank() {
            written.set(Key::Rank, self.rank.into_value());
        }
        pad(f, format_args!("{}{written}", self.name))
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Options({self})")
    }
}

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.changed == other.changed
    }
}

impl Eq for Options {}

impl Hash for Options {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name, &self.changed).hash(state);
    }
}
