//! Counting the sequences of moves from a position.

use alloc::vec::Vec;

use super::{Game, Move, MoveList, assert_owns};

/// Counts the sequences of `depth` moves from a position. A pass is a move, and a game that is over has none.
///
/// The count cannot overflow: each position visited adds less than 2⁶⁴, and nobody can visit 2⁶⁴ positions. The
/// function keeps one [`MoveList`] in memory for each level of depth that it reaches.
///
/// ```
/// use jumprace::{Game, Halma, perft};
///
/// let game = Halma::default();
/// assert_eq!(perft(&game, &game.start(), 3), 85_440);
/// ```
///
/// # Panics
///
/// If other rules made the position.
#[track_caller]
pub fn perft<G: Game + ?Sized>(game: &G, position: &G::Position, depth: u32) -> u128 {
    assert_owns(game, position);
    let Some(listed_plies) = (depth as usize).checked_sub(1) else { return 1 };
    if listed_plies == 0 {
        return game.count_moves(position) as u128;
    }
    // The plies are on the heap, so that no depth overflows the stack. The last is counted without being listed.
    let mut plies = alloc::vec![Ply { position: *position, moves: game.moves(position), next: 0 }];
    let (mut open, mut total) = (1, 0);
    while open > 0 {
        let ply = &mut plies[open - 1];
        if open == listed_plies {
            let leaves = ply.moves.iter().map(|&mv| game.count_moves(&game.play_unchecked(&ply.position, mv)) as u128);
            total += leaves.sum::<u128>();
            open -= 1;
        } else if let Some(&mv) = ply.moves.get(ply.next) {
            ply.next += 1;
            let position = game.play_unchecked(&ply.position, mv);
            if plies.len() == open {
                plies.push(Ply { position, moves: MoveList::new(), next: 0 });
            }
            let child = &mut plies[open];
            (child.position, child.next) = (position, 0);
            game.moves_into(&position, &mut child.moves);
            open += 1;
        } else {
            open -= 1;
        }
    }
    total
}

struct Ply<P> {
    position: P,
    moves: MoveList,
    next: usize,
}

/// Splits the count of [`perft`] by first move: for each legal move, how many of the sequences begin with it. At depth
/// 0 the list is empty.
///
/// ```
/// use jumprace::{ChineseCheckers, Game, perft_divide};
///
/// let game = ChineseCheckers::default();
/// let counts = perft_divide(&game, &game.start(), 2);
/// assert_eq!(counts.len(), 14);
/// assert!(counts.contains(&("k3-k5".parse()?, 14)));
/// # Ok::<(), jumprace::ParseError>(())
/// ```
///
/// # Panics
///
/// If other rules made the position.
#[track_caller]
pub fn perft_divide<G: Game + ?Sized>(game: &G, position: &G::Position, depth: u32) -> Vec<(Move, u128)> {
    assert_owns(game, position);
    let Some(below) = depth.checked_sub(1) else { return Vec::new() };
    game.moves(position).iter().map(|&mv| (mv, perft(game, &game.play_unchecked(position, mv), below))).collect()
}
