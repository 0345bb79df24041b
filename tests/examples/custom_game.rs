//! The eighth game, against a model of its rules on a plain array.

use std::collections::BTreeSet;

use crate::common::example::output;

type Spot = (usize, usize);

/// By rank, then file: a man's army from 1, 0 for an empty cell, and `None` off the cross.
type Cross = [[Option<u8>; 7]; 7];

fn start() -> Cross {
    let cell = |rank, file| ((2..5).contains(&rank) || (2..5).contains(&file)).then(|| [1, 1, 0, 0, 0, 2, 2][rank]);
    std::array::from_fn(|rank| std::array::from_fn(|file| cell(rank, file)))
}

fn moves(cross: &Cross, army: u8) -> BTreeSet<(Spot, Spot)> {
    let ahead = |(rank, file): Spot, sideways| {
        let next = (rank.checked_add_signed(if army == 1 { 1 } else { -1 })?, file.checked_add_signed(sideways)?);
        Some((next, (*cross.get(next.0)?.get(next.1)?)?))
    };
    let mut moves = BTreeSet::new();
    for from in (0..49).map(|cell| (cell / 7, cell % 7)).filter(|&(rank, file)| cross[rank][file] == Some(army)) {
        let mut stops = vec![from];
        while let Some(stop) = stops.pop() {
            for sideways in -1..=1 {
                match ahead(stop, sideways) {
                    Some((to, 0)) if stop == from => _ = moves.insert((from, to)),
                    Some((over, 1..)) => {
                        if let Some((to, 0)) = ahead(over, sideways) {
                            moves.insert((from, to));
                            stops.push(to);
                        }
                    }
                    _ => {}
                }
            }
        }
    }
    moves
}

fn after(mut cross: Cross, (from, to): (Spot, Spot)) -> Cross {
    cross[to.0][to.1] = cross[from.0][from.1].replace(0);
    cross
}

fn sequences(cross: Cross, army: u8, depth: u32) -> usize {
    let moves = moves(&cross, army).into_iter();
    if depth == 1 { moves.len() } else { moves.map(|mv| sequences(after(cross, mv), 3 - army, depth - 1)).sum() }
}

#[test]
fn it_counts_refuses_and_draws() {
    let expected = format!(
        "{} sequences of 5 moves
c2-c4-c6: c2-c4 is not a legal hop

    a  b  c  d  e  f  g
 7        2  2  2        7
 6       (1) 2  2        6
 5  .  .  .  2  .  .  .  5
 4  .  .  .  . (.) .  .  4
 3  .  .  .  1  .  .  .  3
 2       (+) +  1        2
 1        1  1  1        1
    a  b  c  d  e  f  g
c2-e4-c6

[Rules \"cross\"]

1. d2-d3 c6-d5 2. c2-e4-c6 ",
        sequences(start(), 1, 5)
    );
    let out = output("custom_game", &[], "");
    assert!(out.starts_with(&expected), "{out}\ndoes not start with\n{expected}");
}

#[test]
fn its_record_is_a_legal_game_to_the_end() {
    check_record(&output("custom_game", &[], ""));
}

#[test]
fn the_computer_wins_it() {
    let out = output("custom_game", &["--computer"], "");
    check_record(&out);
    assert!(out.ends_with("places 2 1 (stuck)\n") && out != output("custom_game", &[], ""), "{out}");
}

fn check_record(out: &str) {
    let (record, outcome) = out.split_once("[Rules \"cross\"]").unwrap().1.split_once("places").unwrap();
    let spot = |name: &[u8]| (usize::from(name[1] - b'1'), usize::from(name[0] - b'a'));
    let (mut cross, mut army) = (start(), 1);
    for word in record.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)) {
        let mv = (spot(word.as_bytes()), spot(&word.as_bytes()[word.len() - 2..]));
        assert!(moves(&cross, army).contains(&mv), "{word}");
        (cross, army) = (after(cross, mv), 3 - army);
    }
    assert!(moves(&cross, army).is_empty());
    let arrived = |ranks: &[[Option<u8>; 7]], army| ranks.iter().flatten().filter(|&&man| man == Some(army)).count();
    let (first, second) = (arrived(&cross[5..], 1), arrived(&cross[..2], 2));
    assert_eq!(outcome, format!(" {} {} (stuck)\n", 1 + u8::from(first < second), 1 + u8::from(second < first)));
}
