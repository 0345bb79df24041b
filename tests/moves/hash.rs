//! The position hash, which stored tables rely on.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jumprace::Game;

use crate::common::{after, game, position};

/// Worked out apart from the crate, from the definition of the keys. These never change.
#[test]
fn hashes_are_pinned() {
    for (rules, text, hash) in [
        ("ugolki", "a1,b1/h8,g8 1 7", 0x5931_3747_e663_0f21),
        ("ugolki", "a1,b1/h8,g8 2 7", 0x9555_0096_539e_134e),
        ("pyramid", "a1,b2/h8,d4 1", 0x93a1_7160_a4ed_ff7c),
        ("halma,players=4", "a1/a16/p16/p1 3", 0xe942_af38_dd68_8c6e),
        ("chinese-checkers,players=6", "m1/e5/a13/e17/m13/q5 6", 0x2efa_8e14_8f3d_0efc),
        ("super-chinese-checkers,players=4", "e17/m13/i9/j9 3 9 finished=2,1", 0x2101_156d_6073_e87b),
        ("chinese-checkers,players=4", "i9/-/j9/- 1 9 withdrawn=4,2", 0x5c5a_43dd_64f0_ab45),
        ("chinese-checkers,players=4", "e17/-/j9/k9 3 9", 0x8163_6ff1_b4c5_dc57),
        ("conspirators", "-/- 1", 0x4bfd_af0d_6abe_7c67),
        ("conspirators,men=2", "q17,i9/q3,c17 2", 0xe26d_66c8_d244_4c89),
        (
            "salta",
            "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,b4,c3,e5,g3,i3/j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,f8,f6,b8 2 3",
            0x9100_d725_6cde_b7ea,
        ),
        (
            "salta,duty=called",
            "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,b4,c3,e5,g3,i3/j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,f8,f6,b8 2 3 call=a3-b4",
            0x0808_2d2d_61cd_9961,
        ),
        (
            "salta,duty=called",
            "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,a3,c3,e5,g3,i3/j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,f8,f6,b8 1 3 jump=owed",
            0x0e36_a762_9b28_89cd,
        ),
    ] {
        let game = game(rules);
        assert_eq!(game.position_hash(&position(&game, text)), hash, "{rules} | {text}");
    }
}

#[test]
fn the_way_to_a_position_leaves_no_trace() {
    let game = game("halma");
    let one_way = after(&game, game.start(), "e2-f2 l15-k15 e1-f1 l16-k16");
    let another = after(&game, game.start(), "e1-f1 l16-k16 e2-f2 l15-k15");
    assert_eq!(one_way, another);
    assert_eq!(game.position(&game.setup(&one_way)), Ok(one_way));

    let a_round_trip = after(&game, game.start(), "e2-f2 l15-k15 f2-e2 k15-l15");
    assert_ne!(a_round_trip, game.start());
    assert_eq!(game.position_hash(&a_round_trip), game.position_hash(&game.start()));
}

#[test]
fn positions_near_the_start_have_hashes_of_their_own() {
    for (rules, depth) in [("chinese-checkers", 4), ("ugolki", 3), ("salta,duty=called", 5), ("conspirators", 3)] {
        let game = game(rules);
        let mut level = vec![game.start()];
        for _ in 0..depth {
            let mut by_hash = HashMap::new();
            for parent in &level {
                for child in game.moves(parent).iter().map(|&mv| game.play_unchecked(parent, mv)) {
                    assert_eq!(*by_hash.entry(game.position_hash(&child)).or_insert(child), child, "{rules}");
                }
            }
            level = by_hash.into_values().collect();
        }
    }
}

#[test]
fn a_hash_map_tells_positions_apart_by_men_turn_and_round() {
    let game = game("ugolki");
    let hash = |text| BuildHasherDefault::<DefaultHasher>::new().hash_one(position(&game, text));
    assert_eq!(hash("a1,b1/h8 1 7"), hash("b1,a1/h8 1 7"));
    for other in ["a1,c1/h8 1 7", "a1,b1/h8 2 7", "a1,b1/h8 1 8"] {
        assert_ne!(hash("a1,b1/h8 1 7"), hash(other), "{other}");
    }
}
