//! One man's destinations, a move's path, and entry hop by hop.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;
use jumprace::{Cell, CellSet, Game, Move, MoveList};

use crate::common::model::{Model, named_cells};
use crate::common::on_each_backend;
use crate::common::samples::each_position;
use crate::hops::Hops;

fn listed_from(moves: &MoveList, from: Cell) -> CellSet {
    moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to()).collect()
}

/// The fewest hops to each cell that a man can reach.
fn fewest_hops(hops: &Hops, origin: Cell) -> BTreeMap<Cell, usize> {
    let (mut fewest, mut queue) = (BTreeMap::from([(origin, 0)]), VecDeque::from([vec![origin]]));
    while let Some(path) = queue.pop_front() {
        for to in hops.after(&path) {
            fewest.entry(to).or_insert_with(|| {
                queue.push_back([&path[..], &[to]].concat());
                path.len()
            });
        }
    }
    fewest
}

#[test]
fn destinations_are_those_listed_on_every_back_end() {
    for (game, position, case) in each_position() {
        let (moves, games) = (game.moves(position), on_each_backend(game));
        for cell in named_cells() {
            let listed = listed_from(&moves, cell);
            for game in &games {
                assert_eq!(game.destinations(position, cell), listed, "{case} | {cell} on {}", game.backend());
            }
        }
    }
}

#[test]
fn a_path_is_legal_and_shortest_and_has_its_moves_ends() {
    let mut longest = 0;
    for (game, position, case) in each_position() {
        let (model, hops) = (Model::new(game), Hops::new(game, &game.setup(position)));
        let mut searches = BTreeMap::new();
        for &mv in game.moves(position).iter() {
            let path = game.path(position, mv).unwrap();
            longest = longest.max(path.len());
            match (mv.from(), mv.to()) {
                (Some(from), Some(to)) if model.is_chain(from, to) => {
                    let fewest = searches.entry(from).or_insert_with(|| fewest_hops(&hops, from));
                    assert_eq!((path[0], path[path.len() - 1], path.len()), (from, to, fewest[&to] + 1), "{case}");
                    let is_hop = |end| hops.after(&path[..end]).contains(&path[end]);
                    assert!((1..path.len()).all(is_hop), "{case} | {path}");
                }
                (from, to) => assert_eq!(*path, *Vec::from_iter(from.into_iter().chain(to)), "{case} | {mv}"),
            }
            if !path.is_empty() {
                assert_eq!(game.check_path(position, &path), Ok(mv), "{case} | {path}");
            }
        }
    }
    assert!(longest > 8);
}

#[test]
fn an_illegal_move_has_no_path() {
    let mut random = Rng::with_seed(1);
    for (game, position, case) in each_position() {
        let (moves, men) = (game.moves(position), game.occupied(position));
        let mut tried = vec![Move::PASS, Move::SALTA];
        for to in (0..30).filter_map(|_| random.choice(game.board().cells())).collect::<Vec<_>>() {
            tried.extend([Move::drop(to), Move::new(random.choice(men).unwrap_or(to), to)]);
        }
        for mv in tried {
            assert_eq!(game.path(position, mv).is_ok(), moves.contains(&mv), "{case} | {mv}");
            assert_eq!(game.path(position, mv).err(), game.play(position, mv).err(), "{case} | {mv}");
        }
    }
}

#[test]
fn entry_hop_by_hop_reaches_exactly_the_legal_destinations() {
    let (mut random, mut stopovers) = (Rng::with_seed(2), 0);
    for (game, position, case) in each_position() {
        let (model, setup, moves) = (Model::new(game), game.setup(position), game.moves(position));
        let hops = Hops::new(game, &setup);
        for origin in game.occupied(position) {
            let legal = listed_from(&moves, origin);
            if setup.army_at(origin) != Some(setup.turn()) || game.next_hops(position, &[origin]).is_err() {
                assert!(legal.is_empty() && game.next_hops(position, &[origin]).is_err(), "{case} | {origin}");
                continue;
            }
            let is_last_link = |to| !model.is_chain(origin, to);
            let (mut paths, mut seen, mut stops) = (vec![vec![origin]], CellSet::new(), CellSet::new());
            // In any order, so that paths are not only the shortest.
            while !paths.is_empty() {
                let path = paths.swap_remove(random.usize(..paths.len()));
                let (next, last) = (game.next_hops(position, &path).unwrap(), path[path.len() - 1]);
                let mut expected = if is_last_link(last) { BTreeSet::new() } else { hops.after(&path) };
                expected.extend(legal.iter().filter(|&to| last == origin && is_last_link(to)));
                expected.retain(|cell| !path.contains(cell));
                assert_eq!(BTreeSet::from_iter(next.cells()), expected, "{case} | {path:?}");
                assert_eq!(next.stop(), legal.contains(last).then(|| Move::new(origin, last)), "{case} | {path:?}");
                stops.extend(next.stop().and_then(Move::to));
                stopovers += usize::from(last != origin && next.stop().is_none());

                let strays = game.board().cells() - next.cells() - path.iter().copied().collect();
                if let Some(stray) = random.choice(strays) {
                    let astray = [&path[..], &[stray]].concat();
                    assert!(game.next_hops(position, &astray).is_err(), "{case} | {astray:?}");
                }
                paths.extend(next.cells().iter().filter(|&to| seen.insert(to)).map(|to| [&path[..], &[to]].concat()));
            }
            assert_eq!(stops, legal, "{case} | {origin}");
        }
        assert!(game.next_hops(position, &[]).is_err(), "{case}");
    }
    assert!(stopovers > 0, "no chain crossed a cell where it may not stop");
}
