//! The text and words of a `CellSet`, cells by name, taking moves out of a list, and how a position shows itself.

use fastrand::Rng;
use jumprace::{Board, Cell, CellSet, Game, Grid, Move, MoveList, Setup, cell};

use crate::common::model::named_cells;
use crate::common::sketch::{Sketch, some_of};
use crate::common::{game, position};

fn name(cell: Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.file()), cell.rank() + 1)
}

#[test]
fn a_set_goes_to_text_and_words_and_back() {
    let mut random = Rng::with_seed(1);
    for percent in [0, 1, 5, 50, 100].repeat(40) {
        let set = some_of(named_cells().collect(), percent, &mut random);
        let (mut names, mut words) = (Vec::new(), [0; 5]);
        for (number, cell) in named_cells().enumerate().filter(|&(_, cell)| set.contains(cell)) {
            names.push(name(cell));
            words[number / 64] |= 1 << (number % 64);
        }
        assert_eq!((set.to_words(), CellSet::from_words(words)), (words, Some(set)));
        assert_eq!(set.to_string(), if names.is_empty() { "none".into() } else { names.join("+") });
        assert_eq!(set.to_string().parse(), Ok(set));
        random.shuffle(&mut names);
        assert_eq!(names.join(" + ").to_uppercase().parse(), Ok(set));
    }
    assert_eq!(format!("{:>7}|{:5}|", CellSet::from([cell!("a1"), cell!("b1")]), CellSet::new()), "  a1+b1|none |");
}

#[test]
fn bad_text_and_words_are_refused() {
    for text in ["a1+", "+a1", "a1++b1", "a1,b1", "a1 b1", "a1+a1", "r1", "a18", "a0", "none+a1", "a1+none", "nonea1"] {
        assert!(text.parse::<CellSet>().is_err(), "{text}");
    }
    for bit in 0..64 {
        assert_eq!(CellSet::from_words([0, 0, 0, 0, 1 << bit]).is_some(), 256 + bit < 289, "{bit}");
    }
}

#[test]
fn cells_have_names() {
    const CORNERS: [Cell; 3] = [cell!("a1"), cell!("q1"), cell!("a17")];
    assert_eq!(CORNERS.map(|cell| (cell.file(), cell.rank())), [(0, 0), (16, 0), (0, 16)]);
    assert!(named_cells().all(|cell| Cell::named(&name(cell)) == Some(cell)));
    for text in ["", "a", "1", "A1", "a0", "a01", "a18", "a20", "a100", "r1", "z9", " a1", "a1 ", "é1", "1a"] {
        assert_eq!(Cell::named(text), None, "{text}");
    }
}

#[test]
fn moves_leave_a_list_as_they_leave_a_vec() {
    let (mut random, cells) = (Rng::with_seed(2), Vec::from_iter(named_cells()));
    // The longest has left the list's inline room.
    for length in [0, 1, 2, 40, 3000] {
        let mut expected = Vec::from_iter((0..length).map(|i| Move::new(cells[i % 289], cells[i / 289])));
        let mut moves = MoveList::from_iter(expected.iter().copied());
        while !expected.is_empty() {
            let index = random.usize(..expected.len());
            match random.u8(..5) {
                0 => _ = (moves.push(Move::PASS), expected.push(Move::PASS)),
                1 | 2 => assert_eq!(moves.pop(), expected.pop()),
                _ => assert_eq!(moves.swap_remove(index), expected.swap_remove(index)),
            }
            assert_eq!(*moves, expected);
        }
        assert_eq!((moves.pop(), moves.len()), (None, 0));
    }
}

#[test]
#[should_panic = "index"]
fn a_move_that_has_left_cannot_be_removed_again() {
    let mut moves = MoveList::from_iter([Move::PASS, Move::SALTA]);
    moves.pop();
    moves.swap_remove(1);
}

#[test]
fn a_position_shows_its_men() {
    let salta = "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,a3,c3,e3,g3,i3/b8,d8,f8,h8,j8,a9,c9,e9,g9,i9,b10,d10,f10,h10,j10 1 1";
    for (rules, text, shown) in [
        ("chinese-checkers,players=3", "i9,m1/a13/q5 3 2", "m1,i9/a13/q5 3 2"),
        ("super-chinese-checkers", "m1/e17,i9 2 7", "m1/i9,e17 2 7"),
        ("halma,players=4", "a1/a16/p16/p1,h8 4 1", "a1/a16/p16/p1,h8 4 1"),
        ("ugolki", "b1,a1/h8 2", "a1,b1/h8 2 1"),
        ("pyramid", "d4/e5,h8 1 300", "d4/e5,h8 1 300"),
        ("conspirators,men=2", "q17,i9/a17,q2 1 9", "i9,q17/q2,a17 1 9"),
        ("conspirators", "-/e7 1 1", "-/e7 1 1"),
        ("salta", "start", salta),
    ] {
        let [men, turn, round] = Vec::from_iter(shown.split(' ')).try_into().unwrap();
        let turn: jumprace::Army = turn.parse().unwrap();
        let expected = format!("Position {{ men: {men}, turn: {turn:?}, round: {round}, .. }}");
        assert_eq!(format!("{:?}", position(&game(rules), text)), expected, "{rules}");
    }
}

#[test]
fn a_tally_is_written_and_hashed_only_if_it_is_not_zero() {
    let setups = ["", " tally=0", " tally=1", " Tally = 65535"].map(|field| format!("a1/b1 2 7{field}"));
    let setups = setups.map(|text| text.parse::<Setup>().unwrap());
    assert_eq!(setups.each_ref().map(Setup::tally), [0, 0, 1, u16::MAX]);
    assert_eq!(setups.each_ref().map(Setup::has_further_fields), [false, false, true, true]);
    let texts = ["a1/b1 2 7", "a1/b1 2 7", "a1/b1 2 7 tally=1", "a1/b1 2 7 tally=65535"];
    assert_eq!(setups.each_ref().map(Setup::to_string), texts);
    for bad in ["tally=65536", "tally=-1", "tally=", "tally=1 tally=1"] {
        assert!(format!("a1/b1 2 7 {bad}").parse::<Setup>().unwrap_err().to_string().contains("tally"), "{bad}");
    }

    let mut game = Sketch::new(Board::from_cells(Grid::Square, "a1+b1".parse().unwrap()).unwrap(), &[], &[]);
    game.setups = setups.into();
    let [none, zero, one, most] = [0, 1, 2, 3].map(|position| game.position_hash(&position));
    assert!(none == zero && zero != one && one != most && most != zero);
}
