//! Any valid rules. Options are tried one after another, and those that fit the rules so far are kept.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use fastrand::Rng;
use proptest::prelude::*;

use super::subject::{any_of, nearest_first, pick, shuffle};
use crate::board::text::Joined;
use crate::board::{Cell, CellSet};
use crate::options::{GameName, Options};
use crate::reference::Reference;
use crate::reference::board::Board;
use crate::rules::Variant;

/// Proposes one option, or a few that only fit together, given those so far.
type Proposal = fn(&Options, &mut Rng) -> String;

macro_rules! one_of {
    ($key:literal: $($value:expr),+) => {
        |_, rng| format!("{}={}", $key, pick(rng, &[$($value),+]))
    };
}

/// Each proposal and how likely it is to be tried. An option that fits few rules is tried more often.
const PROPOSALS: [(f64, Proposal); 34] = [
    (0.2, one_of!("board": "diamond")),
    (0.6, |_, rng| format!("players={}", pick(rng, &[1, 3, 3, 4, 4, 4, 5, 6, 6]))),
    (0.25, one_of!("armies": 2, 3)),
    (0.45, sides),
    (0.6, one_of!("teams": 2, 3)),
    (0.3, seats),
    (0.3, |options, rng| format!("first={}", rng.u32(1..=options.players() * options.armies()))),
    (0.4, |options, _| format!("play-on={}", !options.play_on())),
    (0.08, large_army),
    (0.75, size_and_home),
    (0.5, one_of!("goal": "either-opponent")),
    (0.3, one_of!("directions": "orthogonal", "diagonal")),
    (0.3, one_of!("hop-directions": "all", "orthogonal", "diagonal")),
    (0.2, one_of!("hops": "single", "single", "none")),
    (0.25, one_of!("long-hops": true)),
    (0.2, one_of!("forward": true)),
    (0.2, one_of!("backward": false)),
    (0.2, one_of!("jump-over": "enemy")),
    (0.4, one_of!("corners": "pass", "closed")),
    (0.3, one_of!("goal-lock": "move", "hop")),
    (0.2, one_of!("home-lock": true)),
    (0.3, one_of!("finish": "full")),
    (0.2, one_of!("pass": "free")),
    (0.5, one_of!("stuck": "pass", "end")),
    (0.35, one_of!("reply": true)),
    (0.25, one_of!("leave-home": 1, 2, 5, 12, 40, u32::MAX - 1)),
    // A `limit` writes its `rank` into the rules' text, and no key may come twice. Without one, `count` is not written.
    (0.1, |_, rng| format!("limit={},rank=count", pick(rng, &[1, 3, 8, 20, 50]))),
    (0.45, one_of!("rank": "distance", "equal", "progress")),
    (0.25, one_of!("limit": 1, 3, 8, 20, 50, 120, u32::MAX - 1)),
    (0.2, one_of!("repetition": 2, 2, 3, 5)),
    (0.6, one_of!("duty": "called")),
    (0.4, one_of!("shelters": "free")),
    // On a board that is small already, a home may fit that did not before.
    (0.2, |options, rng| home(options, options.size(), rng)),
    // Holes must keep clear of the homes, so they come last.
    (0.25, holes),
];

/// Any valid rules of the seven games, over every option. They shrink towards the defaults.
pub fn rules() -> impl Strategy<Value = Variant> {
    // The games with the most options come up twice as often.
    let richest = [GameName::ChineseCheckers, GameName::SuperChineseCheckers, GameName::Halma];
    with_options(proptest::sample::select([GameName::ALL, &richest].concat()))
}

/// Any valid rules of one game. They shrink towards its defaults.
pub fn rules_of(game: GameName) -> impl Strategy<Value = Variant> {
    with_options(Just(game))
}

fn with_options(games: impl Strategy<Value = GameName>) -> impl Strategy<Value = Variant> {
    let seeds = PROPOSALS.map(|(chance, _)| proptest::option::weighted(chance, any::<u64>().no_shrink()));
    // The defaults are what most people play, and chance alone would never leave them be.
    (games, proptest::option::weighted(0.9, seeds)).prop_map(|(game, seeds)| {
        let mut rules: Variant = game.to_string().parse().expect("a game's name gives its default rules");
        for (seed, (_, propose)) in seeds.into_iter().flatten().zip(PROPOSALS) {
            let Some(mut rng) = seed.map(Rng::with_seed) else { continue };
            let mut attempt = |_| format!("{rules},{}", propose(rules.options(), &mut rng)).parse().ok();
            if let Some(wider) = (0..2).find_map(&mut attempt) {
                rules = wider;
            }
        }
        rules
    })
}

fn board_of(options: &Options) -> Board {
    Board::new(options.name(), options.board(), options.size())
}

/// Equal teams in any order, numbered as they first appear.
fn sides(options: &Options, rng: &mut Rng) -> String {
    let teams = if options.players() == 6 { rng.u32(2..=3) } else { 2 };
    let mut players = Vec::from_iter((0..options.players()).map(|player| player % teams));
    shuffle(rng, &mut players);
    let first_player = |team| players.iter().position(|&other| other == team);
    let number = |&team: &u32| (0..teams).filter(|&other| first_player(other) <= first_player(team)).count();
    format!("sides={}", Joined(&Vec::from_iter(players.iter().map(number)), "+"))
}

fn seats(options: &Options, rng: &mut Rng) -> String {
    let mut seats = board_of(options).seat_names().to_vec();
    shuffle(rng, &mut seats);
    seats.truncate((options.players() * options.armies()) as usize);
    format!("seats={}", Joined(&seats, "+"))
}

/// A home of 25 men or more, which the fast games cannot take in one pass.
fn large_army(options: &Options, rng: &mut Rng) -> String {
    let (wanted, board) = (rng.u32(25..=64), board_of(options));
    if board.is_star() || matches!(options.name(), GameName::Pyramid | GameName::Salta | GameName::Conspirators) {
        return format!("home={}", Joined(free_home(&board, options, wanted, rng), "+"));
    }
    let size = rng.u32(8..=16);
    let home = free_home(&Board::new(options.name(), options.board(), size), options, wanted, rng);
    format!("size={size},home={}", Joined(home, "+"))
}

/// A small board is valid only with a home that fits it, so the two are chosen together.
fn size_and_home(options: &Options, rng: &mut Rng) -> String {
    let size = match options.name() {
        GameName::Pyramid | GameName::Salta | GameName::Conspirators => return home(options, options.size(), rng),
        _ if board_of(options).is_star() => rng.u32(1..=4),
        _ if rng.bool() => rng.u32(4..=7),
        _ => rng.u32(4..=16),
    };
    if rng.u8(..5) == 0 { format!("size={size}") } else { format!("size={size},{}", home(options, size, rng)) }
}

fn home(options: &Options, size: u32, rng: &mut Rng) -> String {
    let board = Board::new(options.name(), options.board(), size);
    let armies = options.players() * options.armies();
    let has_camp = options.name() != GameName::Pyramid && !board.is_star();
    let has_men = options.name() != GameName::Pyramid;
    match rng.u8(..3) {
        _ if options.name() == GameName::Conspirators => format!("men={}", rng.u32(1..=45 / armies)),
        0 if has_camp => format!("camp={}x{}", rng.u32(1..=size), rng.u32(1..=size / 2)),
        0 | 1 if has_men => format!("men={}", pick(rng, &[1, 3, 3, 6, 6, 10, 13, 15, 19])),
        _ => {
            let wanted = if rng.u8(..4) == 0 { rng.u32(1..=board.cells.len() as u32) } else { rng.u32(1..=8) };
            format!("home={}", Joined(free_home(&board, options, wanted, rng), "+"))
        }
    }
}

/// A home of any shape, with as many of the wanted cells as there is room for.
fn free_home(board: &Board, options: &Options, wanted: u32, rng: &mut Rng) -> CellSet {
    let seats = board.seats(options);
    let tip = board.triangle(1).iter().next().expect("a triangle has a tip");
    let scatter = *pick(rng, &[2, 20, 2000]);
    let (mut home, mut all_homes) = (CellSet::new(), CellSet::new());
    for cell in nearest_first(board.cells, tip, scatter, rng) {
        let seated: Vec<_> = seats.iter().map(|&seat| board.turn_cell(cell, seat)).collect();
        let wider = all_homes | seated.iter().copied().collect();
        let apart = wider.len() == all_homes.len() + seats.len() && wider != board.cells;
        let opposite = board.turn_cell(cell, board.half_turn());
        if home.len() < wanted as usize && apart && opposite != cell && !home.contains(opposite) {
            home.insert(cell);
            all_homes = wider;
        }
    }
    home
}

/// A few holes or many, in a wall or scattered. Some sets are mirrored or turned, so that they leave a symmetry.
fn holes(options: &Options, rng: &mut Rng) -> String {
    let Reference { board, armies, .. } = &Reference::new(options);
    let camps = armies.iter().flat_map(|army| army.goals.iter().chain([&army.home]));
    let free = camps.fold(board.cells, |free, &camp| free - camp);
    let most = if rng.u8(..4) == 0 { free.len() as u32 / 2 } else { 4 };
    let (count, scatter) = (rng.u32(1..=most.max(1)), *pick(rng, &[2, 2000]));
    let Some(focus) = any_of(rng, free) else { return "holes=none".into() };
    let mut holes = CellSet::from_iter(nearest_first(free, focus, scatter, rng).into_iter().take(count as usize));
    if rng.u8(..3) == 0 {
        holes |= holes.iter().filter_map(|cell| mirrored(board, options, cell)).collect::<CellSet>();
    }
    if rng.u8(..3) == 0 {
        let seats = rng.u32(1..=board.half_turn() as u32) as usize;
        holes = (0..6).fold(holes, |all, times| all | board.turn(holes, times * seats));
    }
    format!("holes={}", Joined(holes & free, "+"))
}

/// A cell's image in the line from seat 0 to the seat opposite.
fn mirrored(board: &Board, options: &Options, cell: Cell) -> Option<Cell> {
    if board.is_star() {
        Cell::new(6 * options.size() as u8 - cell.file() - cell.rank(), cell.rank())
    } else {
        Cell::new(cell.rank(), cell.file())
    }
}
