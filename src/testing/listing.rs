//! Says how a list of moves differs from the legal ones.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::game::{Game, Move, Path};
use crate::rules::{Position, Variant};

/// More paths than this would bury the message.
const MOST_PATHS: usize = 3;

pub(super) fn sorted(moves: &[Move]) -> Vec<Move> {
    let mut moves = moves.to_vec();
    moves.sort_unstable();
    moves
}

/// Compares two sorted lists. It names the moves that only one has, and the shortest chains among those that are missing.
pub(super) fn compare(found: &[Move], expected: &[Move], path: impl Fn(Move) -> Option<Path>) -> Result<(), String> {
    if found == expected {
        return Ok(());
    }
    let only =
        |these: &[Move], others: &[Move]| Vec::from_iter(these.iter().copied().filter(|mv| !others.contains(mv)));
    let (extra, missing) = (only(found, expected), only(expected, found));
    let mut message = format!("extra {extra:?}, missing {missing:?}");
    let mut chains =
        Vec::from_iter(missing.iter().filter_map(|&mv| Some((mv, path(mv).filter(|path| path.len() > 2)?))));
    chains.sort_by_key(|(_, path)| path.len());
    for (mv, path) in chains.iter().take(MOST_PATHS) {
        message += &format!("; the path of {mv} is {path}");
    }
    if let Some(pair) = found.windows(2).find(|pair| pair[0] == pair[1]) {
        message += &format!("; {} is listed twice", pair[0]);
    }
    Err(message)
}

/// Checks what a bare move generator lists, in any order. It may list nothing where the only move is a pass.
pub(super) fn check(game: &Variant, position: &Position, found: &[Move]) -> Result<(), String> {
    let expected = sorted(&game.moves(position));
    if found.is_empty() && expected == [Move::PASS] {
        return Ok(());
    }
    compare(&sorted(found), &expected, |mv| game.path(position, mv).ok())
}
