//! Random options that lay out a game: its sides, seats, board, homes and holes. Each is given as text, and may not fit.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fastrand::Rng;

use super::dice::{any_of, nearest_first, pick, shuffle};
use crate::board::text::Joined;
use crate::board::{Cell, CellSet};
use crate::options::{GameName, Options};
use crate::reference::Reference;
use crate::reference::board::Board;

fn board_of(options: &Options) -> Board {
    Board::new(options.name(), options.board(), options.size())
}

/// Equal teams in any order, numbered as they first appear.
pub(super) fn sides(options: &Options, rng: &mut Rng) -> String {
    let teams = if options.players() == 6 { rng.u32(2..=3) } else { 2 };
    let mut players = Vec::from_iter((0..options.players()).map(|player| player % teams));
    shuffle(rng, &mut players);
    let first_player = |team| players.iter().position(|&other| other == team);
    let number = |&team: &u32| (0..teams).filter(|&other| first_player(other) <= first_player(team)).count();
    format!("sides={}", Joined(&Vec::from_iter(players.iter().map(number)), "+"))
}

pub(super) fn seats(options: &Options, rng: &mut Rng) -> String {
    let mut seats = board_of(options).seat_names().to_vec();
    shuffle(rng, &mut seats);
    seats.truncate((options.players() * options.armies()) as usize);
    format!("seats={}", Joined(&seats, "+"))
}

/// A home of 25 men or more, which the fast games cannot take in one pass.
pub(super) fn large_army(options: &Options, rng: &mut Rng) -> String {
    let (wanted, board) = (rng.u32(25..=64), board_of(options));
    if board.is_star() || matches!(options.name(), GameName::Pyramid | GameName::Salta | GameName::Conspirators) {
        return format!("home={}", Joined(free_home(&board, options, wanted, rng), "+"));
    }
    let size = rng.u32(8..=16);
    let home = free_home(&Board::new(options.name(), options.board(), size), options, wanted, rng);
    format!("size={size},home={}", Joined(home, "+"))
}

/// A small board is valid only with a home that fits it, so the two are chosen together.
pub(super) fn size_and_home(options: &Options, rng: &mut Rng) -> String {
    let size = match options.name() {
        GameName::Pyramid | GameName::Salta | GameName::Conspirators => return home(options, options.size(), rng),
        _ if board_of(options).is_star() => rng.u32(1..=4),
        _ if rng.bool() => rng.u32(4..=7),
        _ => rng.u32(4..=16),
    };
    if rng.u8(..5) == 0 { format!("size={size}") } else { format!("size={size},{}", home(options, size, rng)) }
}

pub(super) fn home(options: &Options, size: u32, rng: &mut Rng) -> String {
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
pub(super) fn holes(options: &Options, rng: &mut Rng) -> String {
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
