//! The benchmark kit. Its baseline plays by the rules, since a ratio to wrong moves would mean nothing.

use std::cell::Cell as Counter;
use std::time::Duration;

use jumprace::bench::{self, Bench, Contestant, Search, Timer};
use jumprace::options::GameName;
use jumprace::{Army, Game, Move, MoveList, Position, Setup, Variant};

use crate::common::game;

const MOVES: &str = include_str!("../vectors/moves.txt");

/// The position and the expected words of each row for exactly these rules.
fn rows(rules: &str) -> Vec<(&'static str, Vec<&'static str>)> {
    let row = |line: &'static str| match line.split('|').map(str::trim).collect::<Vec<_>>()[..] {
        [name, position, words] if name == rules => Some((position, words.split_whitespace().collect())),
        _ => None,
    };
    MOVES.lines().filter_map(row).collect()
}

fn sorted_moves(game: &Variant, position: &Position) -> Vec<String> {
    let mut moves = Vec::from_iter(game.moves(position).iter().map(Move::to_string));
    moves.sort();
    moves
}

#[test]
fn the_baseline_lists_the_moves_of_the_vectors() {
    for rules in ["chinese-checkers", "super-chinese-checkers", "halma", "ugolki", "pyramid", "salta", "conspirators"] {
        let (game, mut positions) = (game(rules), Vec::new());
        for (text, expected) in rows(rules) {
            // The baseline does not drop men.
            if expected.iter().all(|&mv| mv == "pass" || mv.contains('-')) {
                positions.push(game.parse_position(text).unwrap());
                assert_eq!(sorted_moves(&game, &positions[positions.len() - 1]), expected, "{rules} | {text}");
            }
        }
        assert!(positions.len() >= 10, "{rules} has only {} rows", positions.len());
        // Often enough for the visited stamps to wrap round.
        Contestant::baseline(&game, &Vec::from_iter(positions.into_iter().cycle().take(600))).unwrap();
    }
}

#[test]
fn a_salta_man_jumps_only_forward_and_over_an_enemy_and_then_must() {
    let (green, red) = ("a1,c1,e1,g1,i1,b2,d2,f2,h2,j2,a3,c3,g3,i3", "j10,h10,f10,d10,b10,i9,g9,e9,c9,a9,j8,h8,b8");
    let salta = game("salta");
    for (turn, jump) in [(1, "e5-g7"), (2, "f6-d4")] {
        let position = salta.parse_position(&format!("{green},e5/{red},f6,f4 {turn}")).unwrap();
        assert_eq!(sorted_moves(&salta, &position), [jump]);
        Contestant::baseline(&salta, &[position]).unwrap();
    }
}

#[test]
fn the_baseline_refuses_what_it_cannot_play() {
    let (halma, conspirators) = (game("halma"), game("conspirators"));
    let resigned = halma.withdraw(&halma.start(), jumprace::Side::new(0)).unwrap();
    for (result, words) in [
        (Contestant::baseline(&game("halma,players=4"), &[]), "no options"),
        (Contestant::baseline(&conspirators, &[conspirators.start()]), "army 1 has 0 men"),
        (Contestant::baseline(&halma, &[resigned]), "the baseline gives other moves: extra ["),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

/// Users compare figures across releases, so these digests never change. Each is FNV-1a over the positions' lines.
#[test]
fn the_timed_positions_are_the_same_in_every_release() {
    for (rules, expected) in [
        ("chinese-checkers", 0xa76d_0d65_8129_7044),
        ("super-chinese-checkers", 0xc683_5ba3_dd45_ce07),
        ("halma", 0x4d6b_e017_d9a1_62c0),
        ("ugolki", 0x58a8_c631_6a8a_fe99),
        ("pyramid", 0x8250_5e2c_066f_c769),
        ("salta", 0x5485_b1ce_e05c_7c2d),
        ("conspirators", 0x6983_1448_f782_7d38),
        ("chinese-checkers,players=6", 0x7d21_8309_5744_2de5),
        ("halma,players=4", 0xd543_fc06_39e0_5625),
    ] {
        let game = game(rules);
        let positions = bench::positions(&game, Bench::POSITIONS).unwrap();
        let text = String::from_iter(positions.iter().map(|position| format!("{}\n", game.setup(position))));
        let digest = text
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        assert_eq!(digest, expected, "{rules}");
    }
}

#[test]
fn unusual_rules_give_positions_in_play_or_an_error() {
    for rules in [
        "halma,players=1",
        "salta,duty=called",
        "conspirators,men=3",
        "halma,size=8,pass=free",
        "pyramid-draughts",
        "ugolki,limit=3",
    ] {
        let game = game(rules);
        let positions = std::collections::HashSet::<_>::from_iter(bench::positions(&game, 30).unwrap());
        assert_eq!(positions.len(), 30, "{rules}");
        assert!(positions.iter().all(|position| game.outcome(position).is_none()), "{rules}");
    }
    // Two men on sixteen cells stand in fewer than 500 ways.
    let error = Bench::new(&game("ugolki,size=4,camp=1x1")).unwrap_err().to_string();
    assert!(error.contains("mid-game positions, not 4096"), "{error}");
}

thread_local! {
    /// A clock that only the work under test moves on.
    static NOW: Counter<u64> = const { Counter::new(0) };
}

fn spend(nanoseconds: u64) {
    NOW.set(NOW.get() + nanoseconds);
}

fn pretend_timer() -> Timer {
    Timer::new().duration(Duration::ZERO).least_passes(4).clock(|| Duration::from_nanos(NOW.get()))
}

fn small_bench<'a>(game: &Variant) -> Bench<'a> {
    Bench::with_positions(game, bench::positions(game, 40).unwrap()).unwrap().timer(pretend_timer())
}

#[test]
fn only_the_listing_is_timed() {
    for (rules, has_baseline) in [("ugolki", true), ("ugolki,hops=single", false)] {
        let game = game(rules);
        let convert = |setup: &Setup| (game.position(setup).unwrap(), spend(1000)).0;
        let list =
            |position: &mut Position, moves: &mut Vec<String>| *moves = (sorted_moves(&game, position), spend(7)).0;
        let read =
            |_: &Position, moves: &Vec<String>| (moves.iter().map(|mv| mv.parse().unwrap()).collect(), spend(1000)).0;
        let table = small_bench(&game).generator("mine", convert, list, read).unwrap().run();
        assert_eq!((table.nanoseconds("mine"), table.nanoseconds("jumprace")), (Some(7.0), Some(0.0)));
        assert_eq!(table.nanoseconds("baseline").is_some(), has_baseline);
        let text = table.to_string();
        assert!(
            text.starts_with(&format!("{rules}: 40 positions")) && text.contains("| mine      |           7.0 |"),
            "{text}"
        );
        assert_eq!(text.contains("The baseline is left out"), !has_baseline);
    }
}

#[test]
fn contestants_take_turns_and_noise_does_not_count() {
    let log = &std::cell::RefCell::new(Vec::new());
    let contestant = |name: u64| {
        Contestant::new(vec![0_u64; 32], move |passes| {
            log.borrow_mut().push(name);
            *passes += 1;
            spend(if *passes == 3 { name } else { 500 });
        })
    };
    assert_eq!(pretend_timer().race([contestant(5), contestant(9)]), [5.0, 9.0]);
    let sums = Vec::from_iter(log.borrow().chunks(64).map(|round| round.iter().sum::<u64>()));
    assert_eq!(sums, [32 * (5 + 9); 4]);
    assert_eq!(pretend_timer().pass(&mut contestant(1).singly()), Duration::from_nanos(32 * 500));
    assert!(pretend_timer().race([Contestant::new(Vec::<u8>::new(), |_| ()).singly()])[0].is_nan());
}

#[test]
fn a_wrong_generator_is_not_timed() {
    let (ugolki, single) = (game("ugolki"), game("ugolki,hops=single"));
    let error = |name, list: &dyn Fn(&mut Position, &mut MoveList)| {
        let convert = |setup: &Setup| ugolki.position(setup).unwrap();
        small_bench(&ugolki).generator(name, convert, list, |_, moves| moves.to_vec()).unwrap_err().to_string()
    };
    let short =
        error("mine", &|position, moves| *moves = single.moves(&single.position(&ugolki.setup(position)).unwrap()));
    assert!(
        short.starts_with("'mine' gives other moves: extra [], missing [") && short.contains("the path of"),
        "{short}"
    );
    assert!(short.contains("in 'ugolki' --position '"), "{short}");
    let twice = error("mine", &|position, moves| *moves = ugolki.moves(position).repeat(2).into_iter().collect());
    assert!(twice.contains("is listed twice"), "{twice}");
    let spoils =
        error("mine", &|position, moves| ugolki.moves_into(&std::mem::replace(position, ugolki.start()), moves));
    assert!(spoils.contains("when it lists a position again"), "{spoils}");
    assert!(error("baseline", &|position, moves| ugolki.moves_into(position, moves)).contains("already has a row"));
    assert!(Bench::with_positions(&ugolki, Vec::new()).is_err());
    assert!(Bench::with_positions(&ugolki, vec![game("halma").start()]).is_err());
}

/// The value and the nodes of a search as `Search` describes it, from the plainest calls.
fn search(game: &Variant, position: &Position, depth: u32, window: Option<(i32, i32)>, nodes: &mut u64) -> i32 {
    *nodes += 1;
    let distance = |army| game.distance(position, Army::new(army)) as i32;
    let mut moves = Vec::from_iter(game.moves(position).iter().map(|&mv| (game.gain(position, mv), mv)));
    moves.retain(|&(gain, _)| window.is_none() || gain > 0);
    if game.outcome(position).is_some() {
        return -10_000;
    } else if depth == 0 || moves.is_empty() {
        return (distance(1) - distance(0)) * [1, -1][game.turn(position).army()];
    }
    let mut value = |mv, window| -search(game, &game.play(position, mv).unwrap(), depth - 1, window, nodes);
    let Some((alpha, beta)) = window else { return moves.iter().map(|&(_, mv)| value(mv, None)).max().unwrap() };
    moves.sort();
    moves
        .iter()
        .rev()
        .fold(alpha, |alpha, &(_, mv)| if alpha < beta { alpha.max(value(mv, Some((-beta, -alpha)))) } else { alpha })
}

#[test]
fn the_baseline_searches_as_described_and_notices_another_search() {
    for name in GameName::ALL {
        let game = game(&name.to_string());
        let positions = bench::positions(&game, 6).unwrap();
        let baseline = |kind, depth, window| {
            Contestant::baseline_search(&game, &positions, kind, |position| {
                let mut nodes = 0;
                (search(&game, position, depth, window, &mut nodes), nodes)
            })
        };
        baseline(Search::Walk(2), 2, None).unwrap();
        baseline(Search::AlphaBeta(3), 3, Some((-10_000, 10_000))).unwrap();
        let error = baseline(Search::Walk(2), 1, None).unwrap_err().to_string();
        assert!(error.contains("the baseline's value and nodes are"), "{error}");
    }
}

#[test]
fn the_baseline_scores_a_position_in_which_no_move_gains() {
    // The man on `a1` can only step to `b1`, which is no nearer to `e5`. It has 4 steps left, and the others 1 in all.
    let ugolki = game("ugolki");
    let jammed = [ugolki.parse_position("a1/a2,a3,b2,c3,e1 1").unwrap()];
    let answer = |value| Contestant::baseline_search(&ugolki, &jammed, Search::AlphaBeta(3), |_| (value, 1));
    assert!(answer(1 - 4).is_ok() && answer(-10_000).is_err());
}

#[test]
fn the_time_of_the_baselines_alpha_beta_is_for_as_many_nodes_as_yours() {
    let ugolki = game("ugolki");
    let jammed = [ugolki.parse_position("a1/a2,a3,b2,c3,e1 1").unwrap()];
    let ticking = pretend_timer().clock(|| (spend(10), Duration::from_nanos(NOW.get())).1);
    let baseline =
        |nodes| Contestant::baseline_search(&ugolki, &jammed, Search::AlphaBeta(3), |_| (-3, nodes)).unwrap();
    assert_eq!(ticking.race([baseline(1).singly(), baseline(3).singly()]), [10.0, 30.0]);
}
