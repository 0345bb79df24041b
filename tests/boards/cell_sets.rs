//! `CellSet` against the standard library's set.

use std::collections::BTreeSet;

use fastrand::Rng;
use jumprace::{Cell, CellSet};

use crate::common::model::named_cells;

/// From no cells to all.
fn any_set(random: &mut Rng) -> BTreeSet<Cell> {
    let percent = random.choice([0, 1, 5, 50, 99, 100]).unwrap();
    named_cells().filter(|_| random.u8(..100) < percent).collect()
}

fn assert_same(set: CellSet, expected: &BTreeSet<Cell>) {
    assert!(set.iter().eq(expected.iter().copied()), "{set:?} is not {expected:?}");
    assert_eq!((set.len(), set.is_empty()), (expected.len(), expected.is_empty()));
}

#[test]
fn sets_combine_and_compare() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1000 {
        let (left, right) = (any_set(&mut random), any_set(&mut random));
        let [a, b] = [&left, &right].map(|set| CellSet::from_iter(set.iter().copied()));
        let mut assigned = [a; 4];
        assigned[0] |= b;
        assigned[1] &= b;
        assigned[2] ^= b;
        assigned[3] -= b;
        assert_eq!(assigned, [a | b, a & b, a ^ b, a - b]);
        for (set, expected) in
            assigned.into_iter().zip([&left | &right, &left & &right, &left ^ &right, &left - &right])
        {
            assert_same(set, &expected);
        }
        assert_eq!((a == b, a.is_subset(&b)), (left == right, left.is_subset(&right)));
        assert_eq!(a.is_disjoint(&b), left.is_disjoint(&right));
    }
}

#[test]
fn cells_go_in_and_out() {
    let (mut random, cells) = (Rng::with_seed(2), Vec::from_iter(named_cells()));
    let (mut set, mut expected) = (CellSet::new(), BTreeSet::new());
    for _ in 0..5000 {
        let cell = *random.choice(&cells).unwrap();
        assert_eq!(set.contains(cell), expected.contains(&cell));
        if random.bool() {
            assert_eq!(set.insert(cell), expected.insert(cell));
        } else {
            assert_eq!(set.remove(cell), expected.remove(&cell));
        }
        assert_same(set, &expected);
    }
}

#[test]
fn the_iterator_and_the_bits_go_by_rank_then_file() {
    let mut random = Rng::with_seed(3);
    for _ in 0..200 {
        let expected = any_set(&mut random);
        let set = CellSet::from_iter(expected.iter().rev().copied());
        let bits = expected.iter().map(|cell| 17 * usize::from(cell.rank()) + usize::from(cell.file()));
        assert!(set.as_bitslice().len() == 289 && set.as_bitslice().iter_ones().eq(bits), "{set:?}");
        let mut cells = set.iter();
        for (taken, &cell) in expected.iter().enumerate() {
            assert_eq!((cells.len(), cells.next()), (expected.len() - taken, Some(cell)));
        }
        assert_eq!((cells.len(), cells.next(), cells.next()), (0, None, None));
    }
}
