//! `Generator` and its `MoveSet` on random boards, against a naive model.

mod naive;

use std::collections::BTreeSet;

use fastrand::Rng;
use jumprace::{Backend, Board, Cell, CellSet, Game, Generator, Grid, Move, MoveError, MoveList, MoveSet, cell};

use self::naive::{Case, DIRECTIONS};
use crate::common::model::named_cells;
use crate::common::samples::each_position;
use crate::common::sketch::{GRIDS, any_board, cells, some_of};
use crate::common::sorted;

fn any_case(grid: Grid, random: &mut Rng) -> Case {
    let (cells, everywhere) = (any_board(grid, random).cells(), CellSet::from_iter(named_cells()));
    // Cells off the board must be ignored.
    let pool = if random.u8(..4) == 0 { everywhere } else { cells };
    let count = match random.u8(..4) {
        0 => random.usize(..4),
        1 => random.usize(..130),
        _ => random.usize(..28),
    };
    let men = CellSet::from_iter(random.choose_multiple(pool, count.min(pool.len() * 2 / 3 + 1)));
    let others = some_of(pool, random.choice([0, 5, 15, 30, 45]).unwrap(), random);
    let odds = random.choice([100, 100, 70, 40]).unwrap();
    let directions = DIRECTIONS.iter().map(|&(named, _)| named).filter(|_| random.u8(..100) < odds).collect();
    let goal_cells = random.choice([0, 1, 3, 20]).unwrap();
    let goal = CellSet::from_iter(random.choose_multiple(pool, goal_cells));
    let occupied = if random.bool() { others | men } else { others };
    Case { grid, cells, directions, long_hops: random.u8(..3) == 0, goal, men, occupied }
}

fn cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    let mut random = Rng::with_seed(seed);
    GRIDS.into_iter().cycle().take(count).map(move |grid| any_case(grid, &mut random))
}

/// One for each back end. Each takes its settings in another order, and none may undo an earlier one.
fn generators(case: &Case) -> Vec<(Backend, Generator)> {
    let plain = Generator::new(&Board::from_cells(case.grid, case.cells).unwrap());
    let build = |(first, &backend): (usize, &Backend)| {
        let set = |generator: Generator, setting| match setting % 4 {
            0 => generator.with_backend(backend).unwrap(),
            1 => generator.with_directions(case.directions.iter().copied()),
            2 => generator.with_long_hops(case.long_hops),
            _ => generator.with_goal(case.goal),
        };
        (backend, (first..first + 4).fold(plain.clone(), set))
    };
    Backend::ALL.iter().enumerate().filter(|(_, backend)| backend.is_available()).map(build).collect()
}

fn listed(set: &MoveSet<'_>) -> Vec<Move> {
    let mut moves = MoveList::from_iter([Move::PASS]);
    set.write_to(&mut moves);
    moves.to_vec()
}

#[test]
fn the_cases_reach_the_extremes() {
    let cases = Vec::from_iter(cases(1, 1500));
    let men = |case: &Case| (case.men & case.cells).len();
    let touches = |case: &Case, line: fn(Cell) -> u8| case.cells.iter().any(|cell| line(cell) == 16);
    for long_hops in [false, true] {
        let any = |test: &dyn Fn(&Case) -> bool| cases.iter().any(|case| case.long_hops == long_hops && test(case));
        assert!([0, 1, 8, 9, 16, 17, 24, 25].iter().all(|&count| any(&|case| men(case) == count)));
        let is_small = |case: &Case| case.cells.iter().all(|cell| cell.file() < 8 && cell.rank() < 8);
        assert!(
            [16..17, 17..25, 25..64].iter().all(|counts| any(&|case| is_small(case) && counts.contains(&men(case))))
        );
        assert!(any(&|case| men(case) > 100) && any(&|case| case.cells.len() == 289));
        assert!(any(&|case| case.grid == Grid::Star && case.cells.len() == 121 && touches(case, Cell::file)));
        assert!(any(&|case| touches(case, Cell::file) && !touches(case, Cell::rank)));
        assert!(any(&|case| touches(case, Cell::rank) && !touches(case, Cell::file)));
    }
}

#[test]
fn every_back_end_lists_the_moves_in_one_order() {
    for case in cases(1, 1500) {
        let (expected, mut order) = (Vec::from_iter(case.moves()), None);
        for (backend, generator) in generators(&case) {
            let moves = listed(&generator.move_set(case.men, case.occupied));
            assert_eq!(sorted(moves.clone()), expected, "{backend}: {case:?}");
            assert_eq!(*order.get_or_insert(moves.clone()), moves, "{backend}: {case:?}");
        }
    }
}

/// Every query of `set` must answer as these moves, with their gains and in their order, would.
fn assert_holds(set: &MoveSet<'_>, expected: &[(Move, i32)], probes: &[Move], context: &str) {
    let moves = Vec::from_iter(expected.iter().map(|&(mv, _)| mv));
    assert_eq!((set.len(), set.is_empty()), (moves.len(), moves.is_empty()), "len, {context}");
    assert_eq!(listed(set), moves, "write_to, {context}");
    assert_eq!(Vec::from_iter(set), moves, "iter, {context}");
    assert_eq!(Vec::from_iter((0..).map_while(|index| set.nth(index))), moves, "nth, {context}");
    assert_eq!(set.nth(usize::MAX), None, "nth, {context}");
    assert_eq!(Vec::from_iter(set.with_gains()), expected, "with_gains, {context}");
    assert_eq!(set.best(), expected.iter().copied().min_by_key(|&(_, gain)| -gain), "best, {context}");
    let ordered = Vec::from_iter(set.clone().best_first());
    assert!(ordered.is_sorted_by_key(|&(_, gain)| -gain), "best_first, {context}");
    assert_eq!(BTreeSet::from_iter(&ordered), BTreeSet::from_iter(expected), "best_first, {context}");
    assert_eq!(ordered.len(), expected.len(), "best_first, {context}");
    let members = BTreeSet::from_iter(&moves);
    for mv in moves.iter().chain(probes) {
        assert_eq!(set.contains(*mv), members.contains(mv), "contains {mv}, {context}");
    }
    for from in CellSet::from_iter(probes.iter().filter_map(|mv| mv.from())) {
        let destinations = moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect();
        assert_eq!(set.destinations(from), destinations, "destinations of {from}, {context}");
    }
}

#[test]
fn a_set_answers_and_narrows_as_a_list_would() {
    let (mut random, everywhere) = (Rng::with_seed(0), CellSet::from_iter(named_cells()));
    for case in cases(2, 400) {
        let [origins, ends] = [70, 70].map(|percent| some_of(everywhere, percent, &mut random));
        let mut probes = vec![Move::PASS, Move::SALTA, Move::drop(cell!("a1"))];
        for from in [random.choose_multiple(case.men, 2), random.choose_multiple(everywhere, 1)].concat() {
            probes.extend(named_cells().map(|to| Move::new(from, to)));
        }
        let legal = Vec::from_iter(case.moves());
        for (backend, generator) in generators(&case) {
            let mut set = generator.move_set(case.men, case.occupied);
            // Only the order is taken from the set.
            let mut expected = Vec::from_iter(listed(&set).into_iter().map(|mv| (mv, case.gain(mv))));
            assert_eq!(sorted(expected.iter().map(|&(mv, _)| mv)), legal, "{backend}: {case:?}");
            let mut context = format!("{backend}: {case:?}");
            assert_holds(&set, &expected, &probes, &context);
            let mut narrowings = [0, 1, 2];
            random.shuffle(&mut narrowings);
            for narrowing in narrowings {
                if narrowing == 0 {
                    set.retain_gaining();
                    expected.retain(|&(_, gain)| gain > 0);
                    context += ", gaining";
                } else if narrowing == 1 {
                    set.retain_origins(origins);
                    expected.retain(|(mv, _)| origins.contains(mv.from().unwrap()));
                    context += &format!(", from {origins}");
                } else {
                    set.retain_destinations(ends);
                    expected.retain(|(mv, _)| ends.contains(mv.to().unwrap()));
                    context += &format!(", to {ends}");
                }
                assert_holds(&set, &expected, &probes, &context);
            }
        }
    }
}

/// Only the seven games have drops, passes, calls and a goal for each man. Other tests check their lists and gains.
#[test]
fn the_sets_of_the_seven_games_answer_and_narrow_as_their_lists_would() {
    let mut random = Rng::with_seed(0);
    for (game, position, context) in each_position() {
        let all = Vec::from_iter(game.moves(position).iter().map(|&mv| (mv, game.gain(position, mv))));
        let cells = some_of(game.board().cells(), 50, &mut random);
        let mut probes = vec![Move::PASS, Move::SALTA, Move::drop(cell!("i9"))];
        probes.extend(random.choose_multiple(all.iter().map(|&(mv, _)| mv), 4));
        let mut sets = [(); 4].map(|()| game.move_set(position));
        sets[1].retain_gaining();
        sets[2].retain_origins(cells);
        sets[3].retain_destinations(cells);
        for (narrowing, set) in sets.iter().enumerate() {
            let is_kept = |&(mv, gain): &(Move, i32)| {
                let [starts, ends] = [mv.from(), mv.to()].map(|end| end.is_some_and(|cell| cells.contains(cell)));
                [true, gain > 0 || (mv.from().is_none() && mv.to().is_some()), starts, ends][narrowing]
            };
            let expected = Vec::from_iter(all.iter().copied().filter(is_kept));
            assert_holds(set, &expected, &probes, &format!("narrowing {narrowing} of {context}"));
        }
    }
}

#[test]
fn a_move_has_a_shortest_path_and_any_other_a_reason() {
    let mut random = Rng::with_seed(0);
    for case in cases(3, 300) {
        let Some(from) = random.choice(case.men & case.cells) else { continue };
        let reach = case.reach(from);
        for (backend, generator) in generators(&case) {
            // The man's own cell may be named as occupied or not.
            let occupied = (case.occupied | case.men) - some_of(CellSet::from([from]), 50, &mut random);
            for to in named_cells() {
                let mv = Move::new(from, to);
                let expected = match reach.get(&to) {
                    Some(&links) => Ok(links + 1),
                    None if to == from => Err(MoveError::GoesNowhere),
                    None if !case.cells.contains(to) => Err(MoveError::OffBoard(to)),
                    None if occupied.contains(to) => Err(MoveError::CellTaken(to)),
                    None => Err(MoveError::OutOfReach { from, to }),
                };
                let found = generator.path(mv, occupied);
                assert_eq!(found.clone().map(|path| path.len()), expected, "{mv} on {backend}: {case:?}");
                assert_eq!(generator.check_path(&[from, to], occupied), expected.map(|_| mv), "{mv}: {case:?}");
                let Ok(path) = found else { continue };
                let is_chain = path.windows(2).all(|hop| case.hops(from, hop[0]).contains(&hop[1]));
                assert!(
                    (path[0], path[path.len() - 1]) == (from, to) && (path.len() == 2 || is_chain),
                    "{path}: {case:?}"
                );
                assert_eq!(generator.check_path(&path, occupied), Ok(mv), "{path} on {backend}: {case:?}");
            }
        }
    }
}

#[test]
fn a_spelt_chain_is_checked_hop_by_hop() {
    let (mut random, mut verdicts) = (Rng::with_seed(0), [0; 2]);
    for case in cases(4, 300) {
        let generators = generators(&case);
        for from in random.choose_multiple(case.men & case.cells, 8) {
            // A walk that may come back on itself, and now and then strays.
            let mut path = vec![from];
            for _ in 0..random.u8(2..7) {
                let last = path[path.len() - 1];
                let stray = last.offset(random.i8(-2..=2), random.i8(-2..=2)).unwrap_or(last);
                path.push(random.choice(case.hops(from, last)).filter(|_| random.u8(..10) > 0).unwrap_or(stray));
            }
            let to = path[path.len() - 1];
            let is_legal = to != from && path.windows(2).all(|hop| case.hops(from, hop[0]).contains(&hop[1]));
            verdicts[usize::from(is_legal)] += 1;
            for (backend, generator) in &generators {
                let checked = generator.check_path(&path, case.occupied | case.men).ok();
                assert_eq!(checked, is_legal.then_some(Move::new(from, to)), "{path:?} on {backend}: {case:?}");
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn what_is_no_board_or_no_move_is_refused() {
    assert!(GRIDS.iter().all(|&grid| Board::from_cells(grid, CellSet::new()).is_none()));
    assert_eq!(Board::from_cells(Grid::DarkSquares, cells("a1+b1")), None);

    let generator = Generator::new(&Board::from_cells(Grid::Square, cells("a1+b1+c1+d1+e1")).unwrap());
    for mv in [Move::PASS, Move::SALTA, Move::drop(cell!("a1"))] {
        assert_eq!(generator.path(mv, CellSet::new()), Err(MoveError::GoesNowhere));
    }
    for (path, why) in [
        (&[][..], MoveError::GoesNowhere),
        (&[cell!("a1")], MoveError::GoesNowhere),
        (&[cell!("q17"), cell!("a1")], MoveError::OffBoard(cell!("q17"))),
        (&[cell!("a1"), cell!("c3"), cell!("e1")], MoveError::OffBoard(cell!("c3"))),
        (&[cell!("a1"), cell!("b1"), cell!("c1")], MoveError::CellTaken(cell!("b1"))),
        (&[cell!("a1"), cell!("c1"), cell!("e1")], MoveError::IllegalHop { from: cell!("c1"), to: cell!("e1") }),
    ] {
        assert_eq!(generator.check_path(path, cells("b1")), Err(why), "{path:?}");
    }
}

/// The list's far end is scratch space for chains, and steps alone can fill a new list up to it.
#[test]
fn a_large_army_without_a_hop_is_listed_whole() {
    for span in [16, 17] {
        let cells = CellSet::from_iter(named_cells().filter(|cell| cell.file().max(cell.rank()) < span));
        let board = Board::from_cells(Grid::Square, cells).unwrap();
        let apart = Vec::from_iter(cells.iter().filter(|cell| cell.file() % 2 == 0 && cell.rank() % 2 == 0));
        for generator in Backend::ALL.iter().filter_map(|&backend| Generator::new(&board).with_backend(backend).ok()) {
            for count in 1..=apart.len() {
                let (men, mut moves) = (CellSet::from_iter(apart[..count].iter().copied()), MoveList::new());
                generator.move_set(men, men).write_to(&mut moves);
                let steps = |from: Cell| {
                    let ends = DIRECTIONS.into_iter().filter_map(move |(_, (files, ranks))| from.offset(files, ranks));
                    ends.filter(|&to| cells.contains(to)).map(move |to| Move::new(from, to))
                };
                assert_eq!(sorted(moves), sorted(men.iter().flat_map(steps)), "{count} men on {span} × {span}");
            }
        }
    }
}
