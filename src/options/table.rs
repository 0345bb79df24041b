//! The table of options, in the order in which they are written out. Reading, printing, defaults, checks, the
//! accessors of [`Options`] and the builder's setters all come from it.
//!
//! A row gives, in this order:
//!
//! - the help text, as a doc comment;
//! - the option's `Key`, its name in a rules text, and its title;
//! - its field in `Options`, with the type and the default;
//! - its setter, with the traits of `kind` that a game needs to have it, the arguments, and the value that they make;
//! - any other fields of [`Row`]. Without them, every game has the option, at any value and for any players.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::expand::options;
use super::row::{Frame, Needs, Range, Row};
use super::sheet::{Aim, Sheet};
use super::value::{Camp, Typed, Value};
use super::words::*;
use crate::board::{CellSet, Grid};
use crate::game::Army;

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

    /// How many teams the players form, if any. The teams are of equal size, and take turns.
    Teams("teams", "Teams") {
        teams: Option<u32> = |_| None,
        set<Multiplayer>(teams: impl Into<Option<u32>>) = teams,
        games: Sheet::is_multiplayer,
        needs: FOUR_OR_SIX,
        range: Range::Among(|frame, teams| matches!(teams, 2 | 3) && frame.players % teams == 0, with_players),
        setter_unsets: true,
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
    }

    /// Whether Chinese Checkers is played on the star or on the diamond. The diamond is a square grid with the star's
    /// six directions, for one or two armies.
    Board("board", "Board") {
        board: Option<BoardShape> = |frame| frame.sheet.grid.is_hexagonal().then_some(BoardShape::Star),
        set<Star>(shape: BoardShape) = shape,
        games: |sheet| sheet.grid.is_hexagonal(),
    }

    /// How many cells long a side of the board is. On the star it is the side of one corner, and the men fill that
    /// corner by default.
    Size("size", "Board size") {
        size: u32 = |frame| frame.sheet.usual_size,
        set<Resizable>(size: u32) = size,
        games: Sheet::is_resizable,
        range: Range::Among(|frame, size| frame.sheet.sizes.contains(&size), |_| "on this board".into()),
    }

    /// How many men each army has. In a race, 1, 3, 6, 10 or 15 men start as a triangle in their corner.
    Men("men", "Men in each army") {
        men: u32 = |frame| (frame.sheet.men.usual)(frame.size, frame.armies()),
        set<Multiplayer>(men: u32) = men,
        games: |sheet| sheet.men.allows.is_some(),
        range: Range::Among(
            |frame, men| frame.sheet.men.allows.is_some_and(|allows| allows(men, frame.size, frame.armies())),
            for_armies,
        ),
    }

    /// A rectangular home, so many files wide and so many ranks high. You describe the one at `a1`, and it is turned to
    /// each army's seat. Ugolki's home is a camp by default.
    Camp("camp", "Rectangular home") {
        camp: Option<Camp> = |frame| frame.sheet.usual_camp,
        set<Resizable>(files: u8, ranks: u8) = Camp { files, ranks },
        games: |sheet| sheet.is_resizable() && !sheet.is_star(),
        range: Range::Must(
            |_, camp| matches!(camp, Value::Camp(Camp { files: 1.., ranks: 1.. })),
            |_| "be at least 1x1".into(),
        ),
    }

    /// A home of any shape, given cell by cell. You describe the one at the bottom of the board, and it is turned to
    /// each army's seat. It does not change which way is forward, or which corners are an army's own.
    Home("home", "Home of any shape") {
        home: Option<CellSet> = |_| None,
        set<Race>(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells),
        games: Sheet::is_race,
        range: Range::Must(|_, home| *home != Value::Cells(CellSet::new()), |_| "have at least one cell".into()),
    }

    /// The directions in which men move on a square board.
    Directions("directions", "Directions") {
        directions: Directions = |_| Directions::All,
        set<Square>(directions: Directions) = directions,
        games: Sheet::is_square_race,
    }

    /// Whether every step and hop must go forward: towards the opposite corner, or in Pyramid up the ranks. Sideways is
    /// not forward.
    Forward("forward", "Forward only") {
        forward: bool = |_| false,
        set<Race>(forward: bool) = forward,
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

    /// Where three players on the star are going. With `either-opponent` an army may fill the home of either opponent,
    /// and is ranked by the one that it does better in.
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
    /// goal is full and holds one of its men, so an opponent cannot block it by staying at home.
    Finish("finish", "Finishing") {
        finish: Finish = |_| Finish::All,
        set<Race>(finish: Finish) = finish,
        games: Sheet::is_race,
        needs: Needs("sides of one army each (no `teams`, and `armies=1`)", |frame| frame.sides() == frame.armies()),
        setter_unsets: true,
    }

    /// Whether an army that has no move passes, or the game ends. By default it ends only in Ugolki and Pyramid.
    Stuck("stuck", "With no move") {
        stuck: Stuck = |frame| frame.sheet.stuck,
        set<Chaining>(stuck: Stuck) = stuck,
        games: Sheet::has_chains,
    }

    /// Whether the other player gets one more move when the opener finishes. If that move finishes too, the game is a
    /// draw.
    Reply("reply", "Last reply") {
        reply: bool = |_| false,
        set<Kind>(reply: bool) = reply,
        needs: DUEL,
        setter_unsets: true,
    }

    /// The round by which all men must have left home, if any. After that round and each later one, a side with a man
    /// in its own home loses. If both sides have one, the game is a draw.
    LeaveHome("leave-home", "Leave home by round") {
        leave_home: Option<u32> = |_| None,
        set<Race>(round: impl Into<Option<u32>>) = round,
        games: Sheet::is_race,
        needs: DUEL,
        range: Range::From(1),
        setter_unsets: true,
    }

    /// The round after which the game ends, if any.
    Limit("limit", "Last round") {
        limit: Option<u32> = |_| None,
        set<Kind>(round: impl Into<Option<u32>>) = round,
        range: Range::From(1),
    }

    /// How the sides that have not finished are placed when the game ends: by their men in the goal, by the steps that
    /// they have left, or all equal.
    Rank("rank", "Ranking") {
        rank: Rank = |frame| if matches!(frame.sheet.aim, Aim::Targets(_)) { Rank::Distance } else { Rank::Count },
        set<Race>(rank: Rank) = rank,
        games: Sheet::is_race,
    }

    /// How many times the same position must occur to end a recorded game, if that ends it. The round is not compared.
    Repetition("repetition", "Repetitions") {
        repetition: Option<u32> = |_| None,
        set<Kind>(times: impl Into<Option<u32>>) = times,
        range: Range::From(2),
    }

    /// How Salta's duty to jump is enforced. With `strict`, no step is legal while a jump is due. With `called`, a step
    /// is legal, but the opponent may call `salta` to have it taken back.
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
const DUEL: Needs = Needs("two `players` of one army each", |frame| frame.players == 2 && frame.armies_each == 1);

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
