//! Action indices, masks and play from a perspective.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use allocation_counter::measure;
use bitvec::prelude::{BitOrder, BitStore, BitVec, Lsb0, Msb0};
use fastrand::Rng;
use jumprace::{Army, Game, Move, MoveError, MoveList, Perspective, Position, Setup, Variant};

use crate::actions::documented;
use crate::common::model::{Model, Motion};
use crate::common::samples::{Sample, samples};
use crate::common::{game, on_each_backend};

const PERSPECTIVES: [Perspective; 2] = [Perspective::Fixed, Perspective::Mover];

/// How many moves a list holds without allocating.
const ROOM: usize = 1000;

/// The documented numbering.
struct Numbering<'a> {
    game: &'a Variant,
    indices: HashMap<Move, u16>,
}

impl<'a> Numbering<'a> {
    fn new(game: &'a Variant) -> Self {
        Self { game, indices: documented(game).into_iter().zip(0..).collect() }
    }

    fn index(&self, position: &Position, perspective: Perspective, mv: Move) -> u16 {
        let model = Model::new(self.game);
        let viewer = if perspective == Perspective::Mover { self.game.turn(position).army() } else { Army::new(0) };
        let back = Motion::turn(360 - model.seat_from_first(viewer));
        self.indices[&mv.map(|cell| model.moved(cell, back).unwrap())]
    }

    fn legal(&self, position: &Position, perspective: Perspective) -> Vec<(Move, u16)> {
        self.game.moves(position).iter().map(|&mv| (mv, self.index(position, perspective, mv))).collect()
    }
}

/// Checks a mask that lies in used memory, from the bit `start` on, and is `spare` bits longer than it need be.
fn check_bits<T: BitStore, O: BitOrder>(
    (game, position, perspective): (&Variant, &Position, Perspective),
    legal: &[usize],
    [start, spare]: [usize; 2],
) {
    let end = start + game.action_count() + spare;
    let mut used = BitVec::<T, O>::repeat(true, end + 70);
    let allocations = measure(|| game.legal_bits_into(position, perspective, &mut used[start..end])).count_total;
    let is_right = used[..start].all() && used[end..].all() && used[start..end].iter_ones().eq(legal.iter().copied());
    let kind = std::any::type_name::<(T, O)>();
    assert!(
        is_right && (allocations == 0 || legal.len() > ROOM),
        "{game} | {} | {perspective:?} | {kind}",
        game.setup(position)
    );
}

fn check_masks(asked: (&Variant, &Position, Perspective), legal: &[(Move, u16)]) {
    let mut legal = Vec::from_iter(legal.iter().map(|&(_, action)| usize::from(action)));
    legal.sort_unstable();
    check_bits::<usize, Lsb0>(asked, &legal, [0, 0]);
    check_bits::<u8, Lsb0>(asked, &legal, [8, 21]);
    check_bits::<u32, Lsb0>(asked, &legal, [3, 0]);
    check_bits::<u32, Msb0>(asked, &legal, [0, 0]);

    let (game, position, perspective) = asked;
    let (mut bytes, mut expected) = (vec![7_u8; game.action_count() + 1], vec![0; game.action_count()]);
    legal.iter().for_each(|&action| expected[action] = 1);
    expected.push(7);
    let allocations = measure(|| game.legal_mask_into(position, perspective, &mut bytes)).count_total;
    assert!(
        bytes == expected && (allocations == 0 || legal.len() > ROOM),
        "{game} | {} | {perspective:?}",
        game.setup(position)
    );
}

#[test]
fn indices_and_masks_hold_the_legal_moves_as_they_are_seen() {
    let mut moves = MoveList::new();
    for Sample { game, positions } in samples() {
        let (numbering, backends) = (Numbering::new(game), on_each_backend(game));
        for (position, game) in positions.iter().zip(backends.iter().cycle()) {
            for perspective in PERSPECTIVES {
                let legal = numbering.legal(position, perspective);
                let found = Vec::from_iter(game.legal_actions(position, perspective, &mut moves));
                assert_eq!(found, legal, "{game} | {} | {perspective:?}", game.setup(position));
                check_masks((game, position, perspective), &legal);
            }
        }
    }
}

#[test]
fn masks_are_right_on_boards_of_every_size() {
    let squares = (4..=16).flat_map(|size| {
        [format!("halma,size={size},men=3"), format!("chinese-checkers,board=diamond,size={size},men=3")]
    });
    let stars = (1..=4).map(|size| format!("chinese-checkers,size={size},players=3"));
    let mut random = Rng::with_seed(1);
    for game in squares.chain(stars).flat_map(|rules| on_each_backend(&game(&rules))) {
        let (numbering, mut position) = (Numbering::new(&game), game.start());
        for _ in 0..30 {
            let legal = numbering.legal(&position, Perspective::Mover);
            check_masks((&game, &position, Perspective::Mover), &legal);
            position = random.choice(legal).map_or(game.start(), |(mv, _)| game.play_unchecked(&position, mv));
        }
    }
}

#[test]
fn a_mask_of_thousands_of_moves_is_whole() {
    // The first army is a chequerboard of stepping stones, between two full ranks of the second at each edge.
    let cells = game("halma").board().cells();
    let home = Vec::from_iter(cells.iter().filter(|cell| cell.rank() < 6).map(|cell| cell.to_string()));
    let game = game(&format!("halma,pass=free,home={}", home.join("+")));
    let (middle, edges): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| (2..14).contains(&cell.rank()));
    let stones = middle.into_iter().filter(|cell| (cell.file() + cell.rank()) % 2 == 1);
    let position = game.position(&Setup::new([stones.collect(), edges])).unwrap();
    let position = game.with_turn(&position, Army::new(1)).unwrap();
    for perspective in PERSPECTIVES {
        let legal = Numbering::new(&game).legal(&position, perspective);
        assert!(legal.len() > 1400, "{}", legal.len());
        check_masks((&game, &position, perspective), &legal);
    }
}

#[test]
fn an_action_is_played_or_refused_as_its_move_is() {
    let mut random = Rng::with_seed(1);
    for Sample { game, positions } in samples() {
        let (numbering, all) = (Numbering::new(game), documented(game));
        for (position, perspective) in positions.iter().flat_map(|position| PERSPECTIVES.map(|each| (position, each))) {
            let case = format!("{game} | {} | {perspective:?}", game.setup(position));
            let mut tried = random.choose_multiple(game.moves(position), 4);
            tried.extend([all[0], all[1], all[all.len() - 1], all[random.usize(..all.len())]]);
            for mv in tried {
                let action = numbering.index(position, perspective, mv);
                assert_eq!(game.encode_action(position, perspective, mv), Some(action), "{case} | {mv}");
                assert_eq!(game.decode_action(position, perspective, action), Some(mv), "{case}");
                assert_eq!(game.play_action(position, perspective, action), game.play(position, mv), "{case} | {mv}");
            }
            for action in [all.len() as u16, u16::MAX] {
                assert_eq!(game.play_action(position, perspective, action), Err(MoveError::NoSuchAction(action)));
            }
        }
    }
}

#[test]
fn a_move_off_the_board_has_no_index_from_any_perspective() {
    let game = game("ugolki");
    let position = game.with_turn(&game.start(), Army::new(1)).unwrap();
    for mv in ["h8-i8", "i8-h8", "a1-k1", "a1-b3", "a1-a1", "c3", "salta"] {
        assert_eq!(game.encode_action(&position, Perspective::Mover, mv.parse().unwrap()), None, "{mv}");
    }
}

#[test]
fn a_position_of_other_rules_is_refused() {
    let (ugolki, eyes) = (game("ugolki"), Perspective::Mover);
    for other in ["halma", "salta", "pyramid", "ugolki,limit=9"] {
        let position = &game(other).start();
        assert_eq!(ugolki.encode_action(position, eyes, Move::PASS), None, "{other}");
        assert_eq!(ugolki.decode_action(position, eyes, 0), None, "{other}");
        assert_eq!(ugolki.play_action(position, eyes, u16::MAX), Err(MoveError::OtherRules), "{other}");
        let calls: [&dyn Fn(); 5] = [
            &|| _ = ugolki.legal_actions(position, eyes, &mut MoveList::new()),
            &|| ugolki.legal_mask_into(position, eyes, &mut [false; 1381]),
            &|| ugolki.legal_bits_into(position, eyes, &mut BitVec::<u8>::repeat(false, 1381)),
            &|| ugolki.observation_into(position, eyes, &mut [0_u8; 384]),
            &|| _ = ugolki.apply_symmetry(position, ugolki.symmetries()[0]),
        ];
        for call in calls {
            let panic = catch_unwind(AssertUnwindSafe(call)).unwrap_err();
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            assert!(message.unwrap().contains("other rules"), "{other}");
        }
    }
}

#[test]
#[should_panic(expected = "the mask has 291 bits, but the game has 292 actions")]
fn a_short_mask_of_bits_is_refused() {
    let game = game("salta");
    game.legal_bits_into(&game.start(), Perspective::Mover, &mut BitVec::<u8>::repeat(false, 291));
}

#[test]
#[should_panic(expected = "the mask has 291 numbers, but the game has 292 actions")]
fn a_short_mask_of_numbers_is_refused() {
    let game = game("salta");
    game.legal_mask_into(&game.start(), Perspective::Mover, &mut [false; 291]);
}
