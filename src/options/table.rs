//! The table of options, in the order in which they are written out. Reading, printing, defaults, checks, the
//! accessors of [`Options`] and the builder's setters all come from it.
//!
//! A row gives, in this order:
//!
//! - the help text, as a doc comment;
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
use crate::board::{CellSet, Grid};
use crate::game::{Army, Side};
use crate::text::Joined;

options! {
    /// How many players there are. With one player the game is a solitaire.
    Players("players", "Players") {
        players: u32 = |_| 2,
        set<Kind>(players: u32) = players,
        range: Range::Among(|frame, players| frame.sheet.army_counts.contains(&players), in_game),
    }

    /// How many armies each player moves. The board must have a seat for each army.
    Armies("armies", "Armies for each player") {
        armies: u32 = |_| 1,
        set<Multiplayer, Race>(armies: u32) = armies,
        games: |sheet| sheet.is_race() && sheet.is_multiplayer(),
        range: Range::Among(
            |frame, armies| armies <= 3 && frame.sheet.army_counts.contains(&(frame.players * armies)),
            with_players,
        ),
    }

    /// How many teams the players form, if any. The players are dealt to the teams in turn, so two partners sit
    /// opposite each other.
    Teams("teams", "Teams") {
        teams: Option<u32> = |_| None,
        set<Multiplayer>(teams: impl Into<Option<u32>>) = teams,
        games: Sheet::is_multiplayer,
        needs: FOUR_OR_SIX,
        range: Range::Among(|frame, teams| matches!(teams, 2 | 3) && frame.players % teams == 0, with_players),
        setter_unsets: true,
    }

    /// Each player's team, if you want to choose the partners yourself. For example, `1+2+2+1` makes partners of the
    /// first and the last player. There must be two or three teams of equal size, numbered in the order in which they
    /// first appear. If the option `teams` gives the same teams, it is used in place of the list.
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
    }

    /// A different corner for each army, in the order of play. Each army aims for the opposite corner, whether or not
    /// another army sits there. Listing the usual seats is the same as giving no list.
    Seats("seats", "Seats") {
        seats: Option<Vec<Seat>> as Option<&[Seat]> = |_| None,
        set<Resizable>(seats: impl IntoIterator<Item = Seat>) = Vec::from_iter(seats),
        games: |sheet| !sheet.seats.is_empty(),
        range: Range::Must(are_different_seats, |frame| {
            let seats = Joined(frame.sheet.seats, ", ");
            format!("name a different seat for each army, {} in all: the choices are {seats}", frame.armies())
        }),
    }

    /// The army that makes the first move. It is called the opener.
    First("first", "First to move") {
        first: Army = |_| Army::new(0),
        set<Kind>(opener: Army) = opener,
        range: Range::Among(|frame, first| first <= frame.armies(), |_| "(armies are counted from 1)".into()),
    }

    /// Whether the other sides play on for their places after one side has finished. By default they do, unless there
    /// are teams.
    PlayOn("play-on", "Play on for places") {
        play_on: bool = |frame| frame.teams.is_none(),
        set<Multiplayer>(play_on: bool) = play_on,
        games: Sheet::is_multiplayer,
        needs: Needs("three or more sides (see `players` and `teams`)", |frame| frame.sides() >= 3),
        is_lenient: true,
    }

    /// Whether Chinese Checkers is played on the star or on the diamond. The diamond is a square grid with the star's
    /// six directions, for one or two armies.
    Board("board", "Board") {
        board: Option<BoardShape> = |frame| frame.sheet.grid.is_hexagonal().then_some(BoardShape::Star),
        set<Star>(shape: BoardShape) = shape,
        games: |sheet| sheet.grid.is_hexagonal(),
    }

    /// The length of the board's side, in cells. On the star it is the length of one corner's side, and by default the
    /// men fill that corner.
    Size("size", "Board size") {
        size: u32 = |frame| frame.sheet.usual_size,
        set<Resizable>(size: u32) = size,
        games: Sheet::is_resizable,
        range: Range::Among(|frame, size| frame.sheet.sizes.contains(&size), |_| "on this board".into()),
    }

    /// How many men each army has. In a race, 1, 3, 6, 10 or 15 men start as a triangle in their corner.
    Men("men", "Men in each army") {
        men: u32 = |frame| (frame.sheet.men.usual)(frame.size, frame.armies()),
        set<ResizableArmy>(men: u32) = men,
        games: |sheet| sheet.men.allows.is_some(),
        range: Range::Among(
            |frame, men| frame.sheet.men.allows.is_some_and(|allows| allows(men, frame.size, frame.armies())),
            for_armies,
        ),
    }

    /// A rectangular home, given as its width and its height in cells. Describe the home at `a1`. Each army gets the
    /// same shape, turned to its own corner. Ugolki has such a home by default.
    Camp("camp", "Rectangular home") {
        camp: Option<Camp> = |frame| frame.sheet.usual_camp,
        set<Resizable>(files: u8, ranks: u8) = Camp { files, ranks },
        games: |sheet| sheet.is_resizable() && !sheet.is_star(),
        range: Range::Must(
            |_, camp| matches!(camp, Value::Camp(Camp { files: 1.., ranks: 1.. })),
            |_| "be at least 1x1".into(),
        ),
    }

    /// A home of any shape, given cell by cell. Describe the home at the usual first seat, which is the bottom of the
    /// star or `a1`. Each army gets the same shape, turned to its own seat. This does not change which way is forward,
    /// or which corners belong to an army.
    Home("home", "Home of any shape") {
        home: Option<CellSet> = |_| None,
        set<Race>(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells),
        games: Sheet::is_race,
        range: Range::Must(|_, home| *home != Value::Cells(CellSet::new()), |_| "have at least one cell".into()),
    }

    /// Cells that are out of play, called holes. No man may stand on a hole, and no long hop may fly over one. Only the
    /// cells that you list are holes: they are not repeated for each seat. A hole may not lie in a home or a goal. It
    /// keeps its name and its index, and distances are counted as if it were an ordinary cell.
    Holes("holes", "Blocked cells") {
        holes: CellSet = |_| CellSet::new(),
        set<Race>(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells),
        games: Sheet::is_race,
    }

    /// The directions in which men step on a square board. They hop in the same directions, unless `hop-directions`
    /// gives others.
    Directions("directions", "Directions") {
        directions: Directions = |_| Directions::All,
        set<Square>(directions: Directions) = directions,
        games: Sheet::is_square_race,
    }

    /// The directions in which men hop, if they differ from the directions of steps. Distances are still counted along
    /// `directions`.
    HopDirections("hop-directions", "Directions of hops") {
        hop_directions: Option<Directions> = |_| None,
        set<Square>(directions: impl Into<Option<Directions>>) = directions,
        games: Sheet::is_square_race,
    }

    /// Whether a move may be a chain of hops, only a single hop, or no hop at all. A step is always allowed.
    Hops("hops", "Hops in a move") {
        hops: Hops = |frame| if frame.sheet.has_chains() { Hops::Chain } else { Hops::Single },
        set<Chaining>(hops: Hops) = hops,
        games: Sheet::has_chains,
    }

    /// Whether a man may hop over a distant man, and land the same distance behind it. The other cells on the way must
    /// be empty. Super Chinese Checkers always has such hops.
    LongHops("long-hops", "Long hops") {
        long_hops: bool = |frame| frame.sheet.hop == HopRule::Long,
        set<Square>(long_hops: bool) = long_hops,
        games: Sheet::is_square_race,
    }

    /// Whether every step and hop must go forward: towards the opposite corner, or in Pyramid towards the opposite
    /// edge. Sideways is not forward.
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

    /// Whether a man may hop over any man, or only over the men of other sides.
    JumpOver("jump-over", "Men to hop over") {
        jump_over: JumpOver = |frame| if frame.sheet.has_chains() { JumpOver::Any } else { JumpOver::Enemy },
        set<Chaining>(men: JumpOver) = men,
        games: Sheet::has_chains,
    }

    /// What a man may do in a corner of the star that is neither its army's seat nor its goal. With `pass` it may hop
    /// through, but may not end its move there. With `closed` it may not land there at all.
    Corners("corners", "Other corners") {
        corners: Corners = |_| Corners::Open,
        set<Star>(corners: Corners) = corners,
        games: Sheet::is_star,
    }

    /// The goal of each army when three people play on the star. With `either-opponent` an army may fill the home of
    /// either opponent. Its progress is measured for both homes, and the better result counts.
    Goal("goal", "Goal") {
        goal: Goal = |_| Goal::Opposite,
        set<Star>(goal: Goal) = goal,
        games: Sheet::is_star,
        needs: Needs("`players=3` with `armies=1`", |frame| frame.players == 3 && frame.armies_each == 1),
        setter_unsets: true,
    }

    /// Whether a man must stay in its goal. With `move`, a man that starts a move in its goal must end it there. With
    /// `hop`, it may not leave the goal even in the middle of a chain.
    GoalLock("goal-lock", "Stay in the goal") {
        goal_lock: GoalLock = |_| GoalLock::Off,
        set<Race>(lock: GoalLock) = lock,
        games: Sheet::is_race,
    }

    /// Whether a man that has left its home must stay out. It may still hop through its home.
    HomeLock("home-lock", "No return home") {
        home_lock: bool = |_| false,
        set<Race>(lock: bool) = lock,
        games: Sheet::is_race,
    }

    /// When an army is finished. With `all`, all its men must stand in its goal. With `full`, it is enough that the
    /// goal is full and at least one man there is its own. None of them may belong to another army of its side. One
    /// man that stays at home then cannot spoil the game, but several still can.
    Finish("finish", "Finishing") {
        finish: Finish = |_| Finish::All,
        set<Race>(finish: Finish) = finish,
        games: Sheet::is_race,
        setter_unsets: true,
    }

    /// When an army may pass. With `forced`, it may pass only if it has no other move. With `free`, it may pass on any
    /// turn, so you can skip a player who is away or out of time.
    Pass("pass", "Passing") {
        pass: Pass = |_| Pass::Forced,
        set<Race>(pass: Pass) = pass,
        games: Sheet::is_race,
    }

    /// Whether an army that has no move passes, or the game ends. By default it ends only in Ugolki and Pyramid.
    Stuck("stuck", "With no move") {
        stuck: Stuck = |frame| frame.sheet.stuck,
        set<Chaining>(stuck: Stuck) = stuck,
        games: Sheet::has_chains,
    }

    /// Whether the second player gets one more move when the player who moved first finishes. If the second player
    /// finishes with that move, the game is a draw.
    Reply("reply", "Last reply") {
        reply: bool = |_| false,
        set<Kind>(reply: bool) = reply,
        needs: Needs("two `players` of one army each", |frame| frame.players == 2 && frame.armies_each == 1),
        setter_unsets: true,
    }

    /// The round by which all men must have left home, if any. After that round and each later one, a side loses if one
    /// of its unfinished armies has a man in that army's own home. If both sides would lose, the game is a draw.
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

    /// How the sides that have not finished are placed when the game ends. With `count`, more men in the goal is
    /// better. With `distance`, fewer steps left is better. With `equal`, they tie.
    Rank("rank", "Ranking") {
        rank: Rank = |frame| if matches!(frame.sheet.aim, Aim::Targets(_)) { Rank::Distance } else { Rank::Count },
        set<Race>(rank: Rank) = rank,
        games: Sheet::is_race,
    }

    /// A recorded game ends when the same position has occurred this many times. With `none`, positions may repeat for
    /// ever. Positions that differ only in their round count as the same.
    Repetition("repetition", "Repetitions") {
        repetition: Option<u32> = |_| None,
        set<Kind>(times: impl Into<Option<u32>>) = times,
        range: Range::From(2),
    }

    /// How Salta's duty to jump is enforced. With `strict`, a player who can jump may not step. With `called`, they may
    /// step, but the opponent may then call `salta` to take the step back.
    Duty("duty", "Duty to jump") {
        duty: Duty = |_| Duty::Strict,
        set<Compulsory>(duty: Duty) = duty,
        games: |sheet| !sheet.has_chains(),
    }

    /// Whether a man that ends a move in a shelter is held there, or is free to move again.
    Shelters("shelters", "Sheltered men") {
        shelters: Shelters = |frame| if frame.sheet.has_shelters() { Shelters::Hold } else { Shelters::Free },
        set<Sheltered>(shelters: Shelters) = shelters,
        games: Sheet::has_shelters,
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
