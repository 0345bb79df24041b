//! Positions as grids. The expected cells are worked out from the text by hand.

use jumprace::GridCorner::{self, BottomLeft, BottomRight, TopLeft, TopRight};
use jumprace::{Army, Game, GridFormat, Setup, SetupError};

use crate::common::game;
use crate::common::samples::samples;

const SMALL: &str = "ugolki,size=4,camp=2x1";
const CLEAN: &str = "BB..\n...W\n....\n..W.\n";
const CLEAN_SETUP: &str = "a1,b1/d2,c4 1 1";

/// Green's sun 1 has gone from a3 to b4.
const SALTA: &str = "\
    .   R*5 .   R*4 .   R*3 .   R*2 .   R*1
    RC5 .   RC4 .   RC3 .   RC2 .   RC1 .
    .   R@5 .   R@4 .   R@3 .   R@2 .   R@1
    .   .   .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .   .   .
    .   .   .   .   .   .   .   .   .   .
    .   G@1 .   .   .   .   .   .   .   .
    .   .   G@2 .   G@3 .   G@4 .   G@5 .
    .   GC1 .   GC2 .   GC3 .   GC4 .   GC5
    G*1 .   G*2 .   G*3 .   G*4 .   G*5 .";
const SALTA_SETUP: &str = "a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,b4,c3,e3,g3,i3/\
    j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,f8,d8,b8 1 1";

fn format(rules: &str, symbols: &str, corner: GridCorner) -> GridFormat {
    GridFormat::new(&game(rules), symbols, corner).unwrap()
}

/// The setup's text, or the error's.
fn read(format: &GridFormat, text: impl AsRef<[u8]>) -> String {
    format.read(text).map_or_else(|error| error.to_string(), |setup| setup.to_string())
}

fn setup(text: &str) -> Setup {
    text.parse().unwrap()
}

#[test]
fn the_corner_and_the_transposition_place_every_cell() {
    let grid = ".B..\n....\n....\n...W\n";
    for (corner, by_ranks, by_files) in [
        (TopLeft, "b1/d4 1 1", "a2/d4 1 1"),
        (TopRight, "c1/a4 1 1", "a3/d1 1 1"),
        (BottomLeft, "b4/d1 1 1", "d2/a4 1 1"),
        (BottomRight, "c4/a1 1 1", "d3/a1 1 1"),
    ] {
        for (transposed, expected) in [(false, by_ranks), (true, by_files)] {
            let format = format(SMALL, ".BW", corner).transposed(transposed).separator("");
            assert_eq!(read(&format, grid), expected, "{corner:?}");
            assert_eq!(format.write(&setup(expected)).unwrap(), grid, "{corner:?}");
        }
    }
}

#[test]
fn the_star_is_read_by_its_rows_or_as_a_square() {
    // The rows are b5, a4 to d4, b3 to d3, b2 to e2, and d1.
    let star = |corner| format("chinese-checkers,size=1", "012#", corner);
    let rows = "   0\n2 0 0 0\n 0 0 0\n0 0 0 0\n   1\n";
    for (corner, expected) in
        [(BottomLeft, "d1/a4 1 1"), (BottomRight, "d1/d4 1 1"), (TopLeft, "b5/b2 1 1"), (TopRight, "b5/e2 1 1")]
    {
        assert_eq!(read(&star(corner), rows), expected);
        assert_eq!(star(corner).write(&setup(expected)).unwrap(), rows);
    }
    let star = star(BottomLeft);
    assert_eq!(star.clone().separator(",").write(&setup("d1/a4 1")).unwrap(), "0\n2,0,0,0\n0,0,0\n0,0,0,0\n1\n");
    assert_eq!(read(&star, "#0###\n2000#\n#000#\n#0000\n###1#"), "d1/a4 1 1");
    assert_eq!(read(&star, "00000\n20000\n00000\n00000\n00010"), "d1/a4 1 1");
    assert_eq!(
        read(&star, "00000\n20000\n00000\n00000\n00100"),
        "line 5, column 3: `1` is on c1, where no man can stand"
    );
    assert_eq!(read(&star, "00\n2000\n000\n0000\n1"), "line 1, column 2: this row should have 1 symbol, but it has 2");
    assert_eq!(
        read(&star, "#0###\n2000\n#000#\n#0000\n###1#"),
        "line 2, column 5: this row should have 5 symbols, but it has 4"
    );
}

#[test]
fn a_diamond_is_read_on_its_tip_or_as_a_square() {
    const RULES: &str = "chinese-checkers,board=diamond,size=4,men=3";
    let (game, diamond) = (game(RULES), format(RULES, ".xo", BottomLeft));
    for start in ["   o\n  o o\n . . .\n. . . .\n . . .\n  x x\n   x\n", "..oo\n...o\nx...\nxx.."] {
        assert_eq!(game.position(&diamond.read(start).unwrap()), Ok(game.start()), "{start}");
    }
    // From the bottom, the rows are a1, a2 to b1, a3 to c1, a4 to d1, b4 to d2, c4 to d3, and d4.
    let grid = "   .\n  . .\n . . .\no . . .\n . . .\n  . x\n   .\n";
    for (corner, plain, transposed) in [
        (BottomLeft, "b1/a4 1 1", "a2/d1 1 1"),
        (BottomRight, "a2/d1 1 1", "b1/a4 1 1"),
        (TopLeft, "d3/a4 1 1", "c4/d1 1 1"),
        (TopRight, "c4/d1 1 1", "d3/a4 1 1"),
    ] {
        assert_eq!(read(&format(RULES, ".xo", corner), grid), plain, "{corner:?}");
        assert_eq!(read(&format(RULES, ".xo", corner).transposed(true), grid), transposed, "{corner:?}");
    }
    for (grid, error) in [
        ("o\noo\n...\n...\n...\nxx\nx", "line 4, column 4: this row should have 4 symbols, but it has 3"),
        ("o\noo\n...\n....\n...\nxx", "line 7, column 1: the grid should have 7 rows, but it has 6"),
        ("..oo\n...o\nx..\nxx..", "line 3, column 4: this row should have 4 symbols, but it has 3"),
    ] {
        assert_eq!(read(&diamond, grid), error);
    }
    assert!(format(SMALL, ".xo", BottomLeft).read(grid).is_err(), "a board of squares does not stand on its tip");
}

#[test]
fn a_diamond_of_any_size_has_the_same_neighbours_on_its_tip() {
    for size in 5..=16 {
        let game = game(&format!("chinese-checkers,board=diamond,size={size}"));
        let diamond = GridFormat::new(&game, ".xo", BottomLeft).unwrap();
        let lengths = Vec::from_iter((1..=size).chain((1..size).rev()));
        // Each place's line and half-column, and the cell that a lone man on it is read as.
        let mut places = Vec::new();
        for (line, &length) in lengths.iter().enumerate() {
            for index in 0..length {
                let mut grid = Vec::from_iter(lengths.iter().map(|&length| ".".repeat(length)));
                grid[line].replace_range(index..=index, "x");
                places.push((
                    line,
                    size - length + 2 * index,
                    diamond.read(grid.join("\n")).unwrap().men(Army::new(0))[0],
                ));
            }
        }
        for &(line, column, cell) in &places {
            let touches = |other: &&(usize, usize, _)| {
                matches!((line.abs_diff(other.0), column.abs_diff(other.1)), (0, 2) | (1, 1))
            };
            assert_eq!(game.board().neighbors(cell), places.iter().filter(touches).map(|place| place.2).collect());
        }
    }
}

#[test]
fn saltas_men_keep_their_signs_with_or_without_the_light_cells() {
    let salta = format("salta", ".GR", BottomLeft);
    assert_eq!(read(&salta, SALTA), SALTA_SETUP);
    assert_eq!(salta.write(&setup(SALTA_SETUP)).unwrap().replace(' ', ""), SALTA.replace(' ', "") + "\n");
    let dark = |(row, line): (usize, &str)| String::from_iter(line.split_whitespace().skip(1 - row % 2).step_by(2));
    assert_eq!(read(&salta, Vec::from_iter(SALTA.lines().enumerate().map(dark)).join("\n")), SALTA_SETUP);

    for (old, new, expected) in [
        ("R*5", "R  ", "line 1, column 5: unknown symbol `R`: the symbols are `.`, `G*1` to `G@5`, `R*1` to `R@5`"),
        ("R*4", "R*5", "line 1, column 13: `R*5` is on both b10 and d10"),
        ("GC3", ".", "line 11, column 1: the grid has no `GC3`"),
        (".   R*5", "R*5 .", "line 1, column 1: `R*5` is on a10, where no man can stand"),
    ] {
        assert_eq!(read(&salta, SALTA.replace(old, new)), expected);
    }
}

#[test]
fn a_board_alone_has_men_that_are_alike() {
    let format = GridFormat::for_board(game("salta").board(), 3, ".abc-", TopLeft).unwrap().separator("");
    let grid = String::from("a-.-b-.-a-\n-c-.-.-.-.\n") + &".-.-.-.-.-\n-.-.-.-.-.\n".repeat(4);
    assert_eq!(read(&format, &grid), "a1,i1/e1/b2 1 1");
    assert_eq!(format.write(&setup("a1,i1/e1/b2 1")).unwrap(), grid);
    for armies in [0, 256, usize::MAX] {
        assert!(GridFormat::for_board(game("salta").board(), armies, ".a", TopLeft).is_err());
    }
}

#[test]
fn a_hole_is_marked_or_empty_and_holds_no_man() {
    let grid = format(&format!("{SMALL},holes=b3"), ".BW#", TopLeft).separator("");
    let (marked, setup) = ("BB..\n...W\n.#..\n..W.\n", CLEAN_SETUP.parse().unwrap());
    assert_eq!(grid.write(&setup).unwrap().trim_end(), marked.trim_end());
    assert_eq!((grid.read(marked), grid.read(CLEAN)), (Ok(setup.clone()), Ok(setup)));
    let error = grid.read(marked.replace('#', "W")).unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 2), "{error}");
}

#[test]
fn the_men_of_any_position_read_back() {
    let mut random = fastrand::Rng::with_seed(1);
    for sample in samples() {
        let game = &sample.game;
        for position in &sample.positions {
            let words =
                random.choice([["0", "1", "2", "3", "4", "5", "6", "7"], ["·", "-1", "b", "B", "王", "xo", "ox", "#"]]);
            let symbols = words.unwrap()[..game.armies().len() + random.usize(1..=2)].join(" ");
            let corner = random.choice([BottomLeft, BottomRight, TopLeft, TopRight]).unwrap();
            let format = GridFormat::new(game, &symbols, corner).unwrap().transposed(random.bool());
            let format =
                format.separator(random.choice(["", " ", ",", ", ", "\t", "-", " - ", "0", "b", "·"]).unwrap());
            let whole = game.setup(position);
            let mut men = Setup::new(game.armies().map(|army| whole.men(army).to_vec()));
            men.set_turn(game.options().first());
            assert_eq!(format.read(format.write(&whole).unwrap()), Ok(men), "{game} | {format:?}");
        }
    }
}

#[test]
fn text_as_people_save_it_reads_as_the_clean_text() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes));
    let texts = [
        CLEAN.trim_end().into(),
        CLEAN.to_lowercase(),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}\r\n{}\r\n", CLEAN.replace('\n', " \r\n\r\n")),
        "B, B, ., .,\n.;.;.;W\n.\t.\u{a0}. .\n,,,\n|.|.|W|.|".into(),
        "[['B', 'B', '.', '.'],\n ['.', '.', '.', 'W'],\n \"....\",\n \"..W.\"\n]".into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(read(&format(SMALL, ".BW", TopLeft), &bytes), CLEAN_SETUP, "{}", bytes.escape_ascii());
    }
    assert_eq!(read(&format(SMALL, "0, 1, -1", TopLeft), "1 1 0 0\n0 0 0-1\n0000\n00-10"), CLEAN_SETUP);
    assert_eq!(read(&format(SMALL, ".xX", TopLeft), "xx..\n...X\n....\n..X."), CLEAN_SETUP);
    assert_eq!(read(&format(SMALL, ".БЧ", TopLeft), "бБ..\n...ч\n....\n..Ч."), CLEAN_SETUP);
    assert_eq!(read(&format(SMALL, ".бБ", TopLeft), "бб..\n...Б\n....\n..Б."), CLEAN_SETUP);
}

#[test]
fn a_row_whose_symbols_are_partly_run_together_is_refused() {
    for (row, column) in [("10,1,0,", 2), ("1;0;10", 6), ("1\t01\t0", 4), ("[1, 0, 10]", 9), ("10 1 0", 2)] {
        let error = read(&format(SMALL, "012", TopLeft), format!("0,0,0,0\n{row}\n0,0,0,0\n0,0,0,2"));
        assert_eq!(
            error,
            format!("line 2, column {column}: two symbols touch here, but others in the row stand apart")
        );
    }
}

#[test]
fn a_text_past_the_limit_is_refused_before_it_is_read() {
    let format = format(SMALL, ".BW", TopLeft);
    let padded = |len: usize| CLEAN.to_owned() + &"\n".repeat(len - CLEAN.len());
    assert_eq!(read(&format, padded(64 << 10)), CLEAN_SETUP);
    for long in [padded((64 << 10) + 1), ".\n".repeat(5_000_000)] {
        let allocations = allocation_counter::measure(|| {
            assert_eq!(read(&format, &long), "line 1, column 1: the grid is longer than the limit of 65536 bytes");
        });
        assert!(allocations.bytes_total < 1000, "{allocations:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_column() {
    let format = format(SMALL, ".BW#", TopLeft);
    for (text, line, column, cause) in [
        (&b""[..], 1, 1, "the grid should have 4 rows, but it has 0"),
        (b"BB..\n...W\n....\n\n", 4, 1, "the grid should have 4 rows, but it has 3"),
        (b"BB..\n...W\n....\n..W.\n\n  ....", 6, 3, "the grid should have 4 rows, but it has 5"),
        (b"BB..\r\n\r\n. . W \r\n....\r\n..W.", 3, 6, "should have 4 symbols, but it has 3"),
        (b"BB..\r...W..\r....\r..W.", 2, 5, "should have 4 symbols, but it has 6"),
        (b"B,B,,\n...W\n....\n..W.", 1, 4, "should have 4 symbols, but it has 2"),
        (b"\xef\xbb\xbfBX..", 1, 2, "unknown symbol `X`: the symbols are `.`, `B`, `W`, `#`"),
        ("B\u{a0}\u{412}..".as_bytes(), 1, 3, "(U+0412)"),
        (b"BB\x1b.", 1, 3, "unknown symbol U+001B"),
        ("BB\u{202e}.".as_bytes(), 1, 3, "unknown symbol U+202E:"),
        (b"BB..\n.\xb7.W", 2, 2, "not UTF-8"),
        (b"B\0B\0", 1, 2, "not UTF-8"),
        (b"\xff\xfeB\0B", 1, 2, "not UTF-8"),
        (b"BB..\n...W\n.#..\n..W.", 3, 2, "`#` marks a hole, but the rules have none on b3"),
    ] {
        let error = format.read(text).unwrap_err();
        assert_eq!((error.line(), error.column()), (line, column), "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_grid_with_any_byte_changed_is_refused_or_reads_back() {
    let format = format(SMALL, ".BW#", TopLeft);
    for (index, byte) in (0..CLEAN.len()).flat_map(|index| (0..=u8::MAX).map(move |byte| (index, byte))) {
        let mut bytes = Vec::from(CLEAN);
        bytes[index] = byte;
        let is_sound = if CLEAN.as_bytes()[index] == b'\n' {
            b"\r\n".contains(&byte) || index + 1 == CLEAN.len() && b" \t\x0b\x0c,;|[]\"'".contains(&byte)
        } else {
            b".BWbw".contains(&byte)
        };
        let setup = format.read(&bytes);
        assert_eq!(setup.is_ok(), is_sound, "{}", bytes.escape_ascii());
        setup.into_iter().for_each(|setup| assert_eq!(format.read(format.write(&setup).unwrap()), Ok(setup)));
    }
}

#[test]
fn symbols_that_do_not_fit_are_refused() {
    for (symbols, offset, cause) in [
        ("", 0, "expected 3 symbols (an empty cell's, then each army's), found 0"),
        (" BW", 3, "found 2"),
        (".BW#x", 4, "found 5"),
        (".BB", 2, "`B` and `B`"),
        ("0 1 10", 4, "`1` and `10`"),
        ("-1 1 -", 5, "`-1` and `-`"),
    ] {
        let error = GridFormat::new(&game(SMALL), symbols, TopLeft).unwrap_err();
        assert!(error.offset() == offset && error.to_string().contains(cause), "{symbols}: {error:?}");
    }
}

#[test]
fn a_setup_that_a_grid_cannot_show_is_refused() {
    let small = format(SMALL, ".BW", TopLeft);
    assert_eq!(small.write(&setup("a1/e5 1")), Err(SetupError::OffBoard("e5".parse().unwrap())));
    assert_eq!(small.write(&setup("a1/b1/c1 1")), Err(SetupError::ArmyCount { expected: 2, found: 3 }));
    let (salta, army) = (format("salta", ".GR", TopLeft), Army::new(0));
    assert_eq!(salta.write(&setup("a1/j10 1")), Err(SetupError::TooFewMen { army, least: 15 }));
    assert_eq!(salta.write(&setup(&format!("e5,{SALTA_SETUP}"))), Err(SetupError::TooManyMen { army, most: 15 }));
}
