//! The table of options, in the order in which they are written out. Reading, printing, defaults, checks, the
//! accessors of [`Options`] and the builder's setters all come from it.
//!
//! A row gives, in this order:
//!
//! - the help for a player, as a doc comment. The guide has the exact rule, with its keys and values;
//! - the option's `Key`, its name in a rules text, and its title;
//! - its field in `Options`, with the type and the default. A list also has the type that its accessor lends;
//! - its setter, with the traits of `kind` that a game needs to have it, the arguments, and the value that they make;
//! - any other fields of [`Row`]. Without them, every game has the option, at any value and for any players.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::expand::{accessor, options};
use super::row::{Frame, Needs, Range, Row};
use super::sheet::{Aim, HopRule, Sheet};
use super::value::{Camp, Typed, Value};
use super::words::*;
use crate::board::text::Joined;
use crate::board::{CellSet, Grid};
use crate::game::{Army, Side};

options! {
    /// How many players there are. With one player the game is a solitaire.
    Players("players", "Players") {
        players: u32 = |_| 2,
        set<Kind>(players: u32) = players,
        range: Range::Among(|frame, players| frame.sheet.army_counts.contains(&players), in_game),
    }

    /// How many armies each player moves.
    Armies("armies", "Armies for each player") {
        armies: u32 = |_| 1,
        set<Multiplayer, Race>(armies: u32) = armies,
        games: |sheet| sheet.is_race() && sheet.is_multiplayer(),
        range: Range::Among(
            |frame, armies| armies <= 3 && frame.sheet.army_counts.contains(&(frame.players * armies)),
            with_players,
        ),
    }

    /// Partners win or lose together. The players join the teams in turn, so two partners sit opposite each other.
    Teams("teams", "Teams") {
        teams: Option<u32> = |_| None,
        set<Multiplayer>(teams: impl Into<Option<u32>>) = teams,
        games: Sheet::is_multiplayer,
        needs: FOUR_OR_SIX,
        range: Range::Among(|frame, teams| matches!(teams, 2 | 3) && frame.players % teams == 0, with_players),
        setter_unsets: true,
        titles: &["No teams"],
    }

    /// Which players form a team, if you want to choose the partners yourself.
    Sides("sides", "Partners") {
        sides: Option<Vec<Side>> as Option<&[Side]> = |_| None,
        set<Multiplayer>(sides: impl IntoIterator<Item = Side>) = Vec::from_iter(sides),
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
    Seats("seats", "Seats") {
        seats: Option<Vec<Seat>> as Option<&[Seat]> = |_| None,
        set<Resizable>(seats: impl IntoIterator<Item = Seat>) = Vec::from_iter(seats),
        games: |sheet| !sheet.seats.is_empty(),
        range: Range::Must(are_different_seats, |frame| {
            let seats = Joined(frame.sheet.seats, ", ");
            format!("name a different seat for each army, {} in all: the choices are {seats}", frame.armies())
        }),
    }

    /// Who makes the first move.
    First("first", "First to move") {
        first: Army = |_| Army::new(0),
        set<Kind>(opener: Army) = opener,
        range: Range::Among(|frame, first| first <= frame.armies(), |_| "(armies are counted from 1)".into()),
    }

    /// Whether the others play on for their places after the winner has finished.
    PlayOn("play-on", "Play on for places") {
        play_on: bool = |frame| frame.teams.is_none(),
        set<Multiplayer>(play_on: bool) = play_on,
        games: Sheet::is_multiplayer,
        needs: Needs("three or more sides (see `players` and `teams`)", |frame| frame.sides() >= 3),
        is_lenient: true,
    }

    /// The star has room for six armies, and the diamond for two.
    Board("board", "Board") {
        board: Option<BoardShape> = |frame| frame.sheet.grid.is_hexagonal().then_some(BoardShape::Star),
        set<Star>(shape: BoardShape) = shape,
        games: |sheet| sheet.grid.is_hexagonal(),
        titles: &["Star", "Diamond"],
    }

    /// The length of the board's side, in cells, or on the star that of a corner's side.
    Size("size", "Board size") {
        size: u32 = |frame| frame.sheet.usual_size,
        set<Resizable>(size: u32) = size,
        games: Sheet::is_resizable,
        range: Range::Among(|frame, size| frame.sheet.sizes.contains(&size), |_| "on this board".into()),
    }

    /// How many men each army has. With fewer men a game is shorter.
    Men("men", "Men in each army") {
        men: u32 = |frame| (frame.sheet.men.usual)(frame.size, frame.armies()),
        set<ResizableArmy>(men: u32) = men,
        games: |sheet| sheet.men.allows.is_some(),
        range: Range::Among(
            |frame, men| frame.sheet.men.allows.is_some_and(|allows| allows(men, frame.size, frame.armies())),
            for_armies,
        ),
    }

    /// Each army starts as a rectangle of men in its corner.
    Camp("camp", "Rectangular home") {
        camp: Option<Camp> = |frame| frame.sheet.usual_camp,
        set<Resizable>(files: u8, ranks: u8) = Camp { files, ranks },
        games: |sheet| sheet.is_resizable() && !sheet.is_star(),
        range: Range::Must(
            |_, camp| matches!(camp, Value::Camp(Camp { files: 1.., ranks: 1.. })),
            |_| "be at least 1x1".into(),
        ),
    }

    /// The cells where the men start, for an army at the bottom of the star or in the corner at a1. Each army gets the
    /// same shape, turned to its own seat.
    Home("home", "Home of any shape") {
        home: Option<CellSet> = |_| None,
        set<Race>(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells),
        games: Sheet::is_race,
        range: Range::Must(|_, home| *home != Value::Cells(CellSet::new()), |_| "have at least one cell".into()),
    }

    /// Cells on which no man may stand, and over which no long hop may fly. They may not lie in a home or a goal.
    Holes("holes", "Blocked cells") {
        holes: CellSet = |_| CellSet::new(),
        set<Race>(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells),
        games: Sheet::is_race,
    }

    /// The directions in which men move.
    Directions("directions", "Directions") {
        directions: Directions = |_| Directions::All,
        set<Square>(directions: Directions) = directions,
        games: Sheet::is_square_race,
        titles: &["Straight and diagonal", "Only straight", "Only diagonal"],
    }

    /// The directions in which men hop, if they differ from those of steps.
    HopDirections("hop-directions", "Directions of hops") {
        hop_directions: Option<Directions> = |_| None,
        set<Square>(directions: impl Into<Option<Directions>>) = directions,
        games: Sheet::is_square_race,
        titles: &["The same as steps", "Straight and diagonal", "Only straight", "Only diagonal"],
    }

    /// How often a man may hop in one move. It may always step instead.
    Hops("hops", "Hops in a move") {
        hops: Hops = |frame| if frame.sheet.has_chains() { Hops::Chain } else { Hops::Single },
        set<Chaining>(hops: Hops) = hops,
        games: Sheet::has_chains,
        titles: &["Any number", "Only one", "None"],
    }

    /// Whether a man may hop over a distant man, and land just as far behind it. The other cells on the way must be
    /// empty.
    LongHops("long-hops", "Long hops") {
        long_hops: bool = |frame| frame.sheet.hop == HopRule::Long,
        set<Square>(long_hops: bool) = long_hops,
        games: Sheet::is_square_race,
    }

    /// Whether every step and hop must go towards the far corner or edge. Sideways is not forward.
    Forward("forward", "Forward only") {
        forward: bool = |_| false,
        set<Race>(forward: bool) = forward,
        games: Sheet::is_race,
    }

    /// Whether men may step and hop backward. If they may not, they can still go sideways.
    Backward("backward", "Backward moves") {
        backward: bool = |_| true,
        set<Race>(backward: bool) = backward,
        games: Sheet::is_race,
    }

    /// Whether a man may hop over the men of its own side.
    JumpOver("jump-over", "Men to hop over") {
        jump_over: JumpOver = |frame| if frame.sheet.has_chains() { JumpOver::Any } else { JumpOver::Enemy },
        set<Chaining>(men: JumpOver) = men,
        games: Sheet::has_chains,
        titles: &["Any man", "Only opponents"],
    }

    /// What a man may do in a corner of the star that is neither its seat nor its goal.
    Corners("corners", "Other corners") {
        corners: Corners = |_| Corners::Open,
        set<Star>(corners: Corners) = corners,
        games: Sheet::is_star,
        titles: &["Enter and stay", "Only hop through", "Never enter"],
    }

    /// Where each of three players must bring their men.
    Goal("goal", "Goal") {
        goal: Goal = |_| Goal::Opposite,
        set<Star>(goal: Goal) = goal,
        games: Sheet::is_star,
        needs: Needs("`players=3` with `armies=1`", |frame| frame.players == 3 && frame.armies_each == 1),
        setter_unsets: true,
        titles: &["The opposite corner", "Either opponent's home"],
    }

    /// Whether a man that has reached its goal may leave it again.
    GoalLock("goal-lock", "Stay in the goal") {
        goal_lock: GoalLock = |_| GoalLock::Off,
        set<Race>(lock: GoalLock) = lock,
        games: Sheet::is_race,
        titles: &["It may leave", "It may hop out and back in", "It may never leave"],
    }

    /// Whether a man that has left its home must stay out. It may still hop through its home.
    HomeLock("home-lock", "No return home") {
        home_lock: bool = |_| false,
        set<Race>(lock: bool) = lock,
        games: Sheet::is_race,
    }

    /// When an army has finished. A full goal counts if it holds a man of that army, and none from another army of its
    /// side. One man left at home then blocks nobody, but several can still wall off an empty cell.
    Finish("finish", "Finishing") {
        finish: Finish = |_| Finish::All,
        set<Race>(finish: Finish) = finish,
        games: Sheet::is_race,
        setter_unsets: true,
        titles: &["All its men are in the goal", "Its goal is full"],
    }

    /// When a player may pass.
    Pass("pass", "Passing") {
        pass: Pass = |_| Pass::Forced,
        set<Race>(pass: Pass) = pass,
        games: Sheet::is_race,
        titles: &["Only with no move", "On any turn"],
    }

    /// What happens when a player cannot move.
    Stuck("stuck", "With no move") {
        stuck: Stuck = |frame| frame.sheet.stuck,
        set<Chaining>(stuck: Stuck) = stuck,
        games: Sheet::has_chains,
        titles: &["The player passes", "The game ends"],
    }

    /// Whether the other player gets one more move when the player who moved first finishes. If that move finishes too,
    /// the game is a draw.
    Reply("reply", "Last reply") {
        reply: bool = |_| false,
        set<Kind>(reply: bool) = reply,
        needs: Needs("two `players` of one army each", |frame| frame.players == 2 && frame.armies_each == 1),
        setter_unsets: true,
    }

    /// After this round, a side loses if it has a man in its own home. If both would lose, the game is a draw.
    LeaveHome("leave-home", "Leave home by round") {
        leave_home: Option<u32> = |_| None,
        set<Race>(round: impl Into<Option<u32>>) = round,
        games: Sheet::is_race,
        needs: Needs("two sides (see `players` and `teams`)", |frame| frame.sides() == 2),
        range: Range::From(1),
        setter_unsets: true,
    }

    /// The round after which the game ends, if any.
    Limit("limit", "Last round") {
        limit: Option<u32> = |_| None,
        set<Kind>(round: impl Into<Option<u32>>) = round,
        range: Range::From(1),
    }

    /// How those who have not finished are placed when the game ends. With a last round, they are usually placed by
    /// progress, so that it does not pay to stay at home and block.
    Rank("rank", "Ranking") {
        rank: Rank = |frame| match frame.sheet.aim {
            Aim::Opposite if frame.has_limit => Rank::Progress,
            Aim::Targets(_) => Rank::Distance,
            _ => Rank::Count,
        },
        set<Race>(rank: Rank) = rank,
        games: Sheet::is_race,
        titles: &["Most men in the goal", "Fewest steps left", "They tie", "Out of home, then fewest steps left"],
    }

    /// The game ends when the same position has come up this many times.
    Repetition("repetition", "Repetitions") {
        repetition: Option<u32> = |_| None,
        set<Kind>(times: impl Into<Option<u32>>) = times,
        range: Range::From(2),
    }

    /// Whether a player who can jump must do so, or may step and risk a call of "Salta", which takes the step back.
    Duty("duty", "Duty to jump") {
        duty: Duty = |_| Duty::Strict,
        set<Compulsory>(duty: Duty) = duty,
        games: |sheet| !sheet.has_chains(),
        titles: &["The jump is forced", "The opponent must call it"],
    }

    /// Whether a man that ends a move in a shelter may move again.
    Shelters("shelters", "Sheltered men") {
        shelters: Shelters = |frame| if frame.sheet.has_shelters() { Shelters::Hold } else { Shelters::Free },
        set<Sheltered>(shelters: Shelters) = shelters,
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
