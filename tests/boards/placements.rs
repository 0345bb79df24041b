//! Ranking placements, against a plain listing of them and the documented formula, and making positions of them.

use fastrand::Rng;
use jumprace::options::GameName;
use jumprace::{Army, Cell, CellSet, Game, Placements, Setup, cell};

use crate::common::game;
use crate::common::model::named_cells;
use crate::common::samples::{Sample, samples};

/// Every choice of so many cells, in the order of the documented numbering: by the highest cell, then the next.
fn choices(cells: &[Cell], men: usize) -> Vec<CellSet> {
    let Some(fewer) = men.checked_sub(1) else { return vec![CellSet::new()] };
    let under = |top: usize| choices(&cells[..top], fewer).into_iter().map(move |rest| rest | [cells[top]].into());
    (0..cells.len()).flat_map(under).collect()
}

fn choose(n: usize, k: usize) -> u128 {
    if k > n { 0 } else { (0..k.min(n - k) as u128).fold(1, |ways, taken| ways * (n as u128 - taken) / (taken + 1)) }
}

fn by_formula(cells: CellSet, men: CellSet) -> u128 {
    let places = cells.iter().enumerate().filter(|&(_, cell)| men.contains(cell));
    places.zip(1..).map(|((place, _), k)| choose(place, k)).sum()
}

fn some_of(cells: CellSet, count: usize, random: &mut Rng) -> CellSet {
    random.choose_multiple(cells, count).into_iter().collect()
}

#[test]
fn ranks_follow_a_listing_of_all_placements() {
    // They lie on both sides of the bounds between a set's words.
    let cells: CellSet = "a1+c1+m4+n4+i8+j8+a16+b16+q17".parse().unwrap();
    for men in 0..=10 {
        let (listed, placements) = (choices(&Vec::from_iter(cells), men), Placements::new(cells, [men]).unwrap());
        assert_eq!(placements.count(), listed.len() as u64);
        for (rank, &army) in (0..).zip(&listed) {
            assert_eq!((placements.rank(&[army]), placements.unrank(rank)), (Some(rank), Some([army])));
        }
        for others in 0..=10 {
            let (placements, mut rank) = (Placements::new(cells, [men, others]).unwrap(), 0);
            for &first in &listed {
                for second in choices(&Vec::from_iter(cells - first), others) {
                    assert_eq!(placements.rank(&[first, second]), Some(rank));
                    assert_eq!(placements.unrank(rank), Some([first, second]));
                    rank += 1;
                }
            }
            assert_eq!((placements.count(), placements.unrank(rank), placements.unrank(u64::MAX)), (rank, None, None));
        }
    }
}

#[test]
fn large_ranks_follow_the_formula_and_so_do_those_after_a_move() {
    let mut random = Rng::with_seed(1);
    let (star, all) = (game("chinese-checkers").board().cells(), CellSet::from_iter(named_cells()));
    let chessboard = game("ugolki").board().cells();
    let cases =
        [(star, [6, 6]), (star, [15, 0]), (all, [4, 4]), (all, [285, 2]), (all, [1, 284]), (chessboard, [32, 0])];
    for (cells, men) in cases {
        let (placements, ways) = (Placements::new(cells, men).unwrap(), choose(cells.len() - men[0], men[1]));
        assert_eq!(u128::from(placements.count()), choose(cells.len(), men[0]) * ways);
        let rank = |[first, second]: [CellSet; 2]| {
            Some((by_formula(cells, first) * ways + by_formula(cells - first, second)) as u64)
        };
        for _ in 0..30 {
            let first = some_of(cells, men[0], &mut random);
            let armies = [first, some_of(cells - first, men[1], &mut random)];
            assert_eq!(placements.rank(&armies), rank(armies));
            assert_eq!(placements.unrank(rank(armies).unwrap()), Some(armies));
            let neighborhood = placements.neighborhood(&armies).unwrap();
            for army in [0, 1, 0, 1] {
                let Some(from) = random.choice(armies[army]) else { continue };
                let (to, mut moved) = (random.choice(cells - armies[0] - armies[1]).unwrap(), armies);
                moved[army] ^= [from, to].into();
                assert_eq!(neighborhood.rank_after(Army::new(army as u8), from, to), rank(moved));
            }
        }
    }
}

#[test]
fn a_neighborhood_ranks_every_move_to_an_empty_cell_and_no_other() {
    let cells: CellSet = "a1+b1+c1+a2+b2+c2+q17".parse().unwrap();
    let tried = cells | [cell!("d1")].into();
    for men in [[1, 1], [3, 2], [2, 4], [3, 0], [0, 3], [4, 3]] {
        let placements = Placements::new(cells, men).unwrap();
        for armies in (0..placements.count()).map(|rank| placements.unrank(rank).unwrap()) {
            let (neighborhood, empty) = (placements.neighborhood(&armies).unwrap(), cells - armies[0] - armies[1]);
            for (from, to) in tried.iter().flat_map(|from| tried.iter().map(move |to| (from, to))) {
                for army in 0..3 {
                    let expected = (army < 2 && armies[army].contains(from) && empty.contains(to)).then(|| {
                        let mut moved = armies;
                        moved[army] ^= [from, to].into();
                        placements.rank(&moved).unwrap()
                    });
                    assert_eq!(neighborhood.rank_after(Army::new(army as u8), from, to), expected);
                }
            }
        }
    }
}

#[test]
fn what_is_no_placement_has_no_rank() {
    let placements = Placements::new(game("ugolki").board().cells(), [2, 1]).unwrap();
    for men in [["a1", "h8"], ["a1+b1+c1", "h8"], ["a1+b1", "none"], ["a1", "g8+h8"], ["a1+b1", "b1"], ["a1+i1", "h8"]]
    {
        assert_eq!(placements.rank(&men.map(|cells| cells.parse().unwrap())), None, "{men:?}");
    }
    let too_many = Placements::new("a1+b1".parse().unwrap(), [usize::MAX, 1]).unwrap();
    assert_eq!((too_many.count(), too_many.rank(&Default::default())), (0, None));
}

#[test]
fn too_many_placements_are_refused_with_their_number() {
    let star = game("chinese-checkers").board().cells();
    for men in [[16, 0], [7, 7], [10, 10]] {
        let count = choose(121, men[0]) * choose(121 - men[0], men[1]);
        assert!(count > u64::MAX.into());
        assert!((Placements::new(star, men).unwrap_err().estimate() / count as f64 - 1.0).abs() < 1e-9);
    }
    let error = Placements::new(star, [10, 10]).unwrap_err().to_string();
    assert_eq!(error, "there are about 6.5e27 placements, which is too many to number in 64 bits");
}

#[test]
fn sets_of_men_give_what_their_setup_gives() {
    let mut random = Rng::with_seed(2);
    for Sample { game, positions } in samples() {
        for position in positions {
            let mut men = Vec::from_iter(game.armies().map(|army| game.men(position, army)));
            if game.options().name() == GameName::Salta {
                assert!(game.position_with_men(&men, Army::new(0)).unwrap_err().to_string().contains("distinct"));
                continue;
            }
            // The first try is as the men stand, and the later ones are ever more likely to be wrong.
            for _ in 0..4 {
                let (mut setup, turn) = (Setup::new(&men), Army::new(random.u8(..=men.len() as u8)));
                setup.set_turn(turn);
                assert_eq!(game.position_with_men(&men, turn), game.position(&setup), "{game} | {setup}");
                let army = random.usize(..men.len());
                match random.u8(..8) {
                    0 => men.push(CellSet::new()),
                    1 => men[army] = CellSet::new(),
                    2 => men[army] = game.goal(Army::new(army as u8)),
                    _ => men[army] ^= [Cell::new(random.u8(..9), random.u8(..9)).unwrap()].into(),
                }
            }
        }
    }
}
