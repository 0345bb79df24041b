//! The benchmarks' baseline plays by the rules: a ratio to a generator that gave wrong moves would mean nothing.

#[path = "../../benches/baseline/mod.rs"]
mod baseline;

use baseline::conspirators::conspirators;
use baseline::long_hops::super_chinese_checkers;
use baseline::race::{self, Race};
use baseline::salta::salta;
use baseline::{Generator, move_list};

const MOVES: &str = include_str!("../vectors/moves.txt");
const PERFT: &str = include_str!("../vectors/perft.txt");

/// The position and the expected words of each row for exactly these rules.
fn rows(table: &'static str, rules: &str) -> Vec<(&'static str, Vec<&'static str>)> {
    let row = |line: &'static str| match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        [name, position, words] if name == rules => Some((position, words.split_whitespace().collect())),
        _ => None,
    };
    table.lines().filter_map(row).collect()
}

fn sorted_moves(generator: &mut impl Generator, position: &str) -> Vec<String> {
    let name = |(file, rank): (i32, i32)| format!("{}{}", (b'a' + file as u8) as char, rank + 1);
    let position = generator.parse(position).unwrap();
    let mut moves: Vec<_> = generator.ends(&position).into_iter().map(|ends| ends.map(name).join("-")).collect();
    moves.sort();
    moves
}

fn check_moves(rules: &str, mut generator: impl Generator) {
    let mut rows = rows(MOVES, rules);
    // The baseline does not drop men, and has an empty list for a pass.
    rows.iter_mut().for_each(|(_, moves)| moves.retain(|&mv| mv != "pass"));
    rows.retain(|(_, moves)| moves.iter().all(|mv| mv.contains('-')));
    assert!(rows.len() >= 10, "{rules} has only {} rows", rows.len());
    // Often enough for the visited stamps to wrap round.
    for (position, expected) in rows.iter().cycle().take(600) {
        assert_eq!(sorted_moves(&mut generator, position), *expected, "{rules} | {position}");
    }
}

fn check_perft<const D: usize>(rules: &str, mut generator: Race<D>) {
    let mut rows = rows(PERFT, rules);
    rows.retain(|&(position, _)| position != "start");
    assert!(!rows.is_empty(), "{rules} has no rows");
    for (text, counts) in rows {
        for (depth, expected) in (1..).zip(counts) {
            let count = generator.perft(&mut generator.parse(text).unwrap(), &mut vec![move_list(); depth]);
            assert_eq!(count.to_string(), expected, "{rules} | {text}, depth {depth}");
        }
    }
}

#[test]
fn lists_the_moves_of_the_vectors() {
    check_moves("chinese-checkers", race::chinese_checkers());
    check_moves("super-chinese-checkers", super_chinese_checkers());
    check_moves("halma", race::halma());
    check_moves("ugolki", race::ugolki());
    check_moves("pyramid", race::pyramid());
    check_moves("salta", salta());
    check_moves("conspirators", conspirators());
}

#[test]
fn counts_the_trees_of_the_vectors() {
    check_perft("chinese-checkers", race::chinese_checkers());
    check_perft("halma", race::halma());
    check_perft("ugolki", race::ugolki());
    check_perft("pyramid", race::pyramid());
}

#[test]
fn a_salta_man_jumps_only_forward_and_over_an_enemy_and_then_must() {
    let position = |turn| {
        let (green, red) = ("a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,a3,c3,g3,i3", "j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,b8");
        format!("{green},e5/{red},f6,f4 {turn}")
    };
    assert_eq!(sorted_moves(&mut salta(), &position(1)), ["e5-g7"]);
    assert_eq!(sorted_moves(&mut salta(), &position(2)), ["f6-d4"]);
}
