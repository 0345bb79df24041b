//! A `MoveSet` holds the listed moves, with the reference's gains, however it is narrowed. So does `best_first`.

use fastrand::Rng;
use jumprace::{CellSet, Move, MoveKind, MoveList, MoveSet};

use crate::common::model::named_cells;
use crate::verdict::{Verdict, ensure, same};

#[derive(Clone, Copy, Debug)]
enum Narrowing {
    Origins(CellSet),
    Destinations(CellSet),
    Gaining,
}

impl Narrowing {
    fn keeps(self, mv: Move, gain: i32) -> bool {
        match self {
            Self::Origins(cells) => mv.from().is_some_and(|from| cells.contains(from)),
            Self::Destinations(cells) => mv.to().is_some_and(|to| cells.contains(to)),
            Self::Gaining => gain > 0 || matches!(mv.kind(), MoveKind::Drop(_)),
        }
    }

    fn apply(self, set: &mut MoveSet<'_>) {
        match self {
            Self::Origins(cells) => set.retain_origins(cells),
            Self::Destinations(cells) => set.retain_destinations(cells),
            Self::Gaining => set.retain_gaining(),
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// What to ask of one position's set. The same is asked on every back end.
pub struct Questions {
    /// The legal moves in the order of the list, each with its gain.
    legal: Vec<(Move, i32)>,
    /// The legal moves, and others that are much like them.
    candidates: Vec<Move>,
    origins: CellSet,
    narrowings: [Narrowing; 3],
}

impl Questions {
    pub fn new(moves: &[Move], gains: Vec<i32>, men: CellSet, rng: &mut Rng) -> Self {
        // Any cell that has a name will do, whether or not the board has it.
        let named = Vec::from_iter(named_cells());
        let mut candidates = [moves, &[Move::PASS, Move::SALTA]].concat();
        let mut origins = men;
        for _ in 0..8 {
            let (stray, near) = (pick(rng, &named), pick(rng, &candidates));
            let (from, to) = (near.from().unwrap_or(stray), pick(rng, &candidates).to().unwrap_or(stray));
            candidates.extend([Move::new(from, to), Move::new(from, stray), Move::new(stray, to), Move::drop(to)]);
            origins.insert(stray);
        }
        let mut some_cells = || {
            let eighths = pick(rng, &[1, 4, 7, 8]);
            named.iter().copied().filter(|_| rng.u8(..8) < eighths).collect()
        };
        let mut narrowings =
            [Narrowing::Origins(some_cells()), Narrowing::Destinations(some_cells()), Narrowing::Gaining];
        rng.shuffle(&mut narrowings);
        Self { legal: moves.iter().copied().zip(gains).collect(), candidates, origins, narrowings }
    }

    /// Checks the whole set, and what is left of it after each narrowing in turn.
    pub fn ask(&self, mut set: MoveSet<'_>) -> Verdict {
        let mut expected = self.legal.clone();
        ensure!(expected.is_sorted_by_key(|(mv, _)| mv.from().is_none()), "a move with no origin is listed early");
        self.holds(&set, &expected).map_err(|fault| format!("in the move set, {fault}"))?;
        for (last, narrowing) in self.narrowings.into_iter().enumerate() {
            narrowing.apply(&mut set);
            expected.retain(|&(mv, gain)| narrowing.keeps(mv, gain));
            let applied = &self.narrowings[..=last];
            self.holds(&set, &expected).map_err(|fault| format!("in the move set narrowed to {applied:?}, {fault}"))?;
        }
        Ok(())
    }

    fn holds(&self, set: &MoveSet<'_>, expected: &[(Move, i32)]) -> Verdict {
        let mut moves = Vec::from_iter(expected.iter().map(|&(mv, _)| mv));
        lists(set, &moves)?;
        same("`iter`", &Vec::from_iter(set.iter()), &moves)?;
        same("`with_gains`", &Vec::from_iter(set.with_gains())[..], expected)?;
        for taken in 0..2.min(expected.len() + 1) {
            let (mut pairs, mut folded) = (set.with_gains(), Vec::new());
            folded.extend((0..taken).filter_map(|_| pairs.next()));
            pairs.for_each(|pair| folded.push(pair));
            same("`with_gains`, folded", &folded[..], expected)?;
        }
        let greatest = expected.iter().map(|&(_, gain)| gain).max();
        same("`best`", set.best(), expected.iter().copied().find(|&(_, gain)| Some(gain) == greatest))?;
        for index in (0..=moves.len()).chain([usize::MAX]) {
            same("`nth`, with its index", (index, set.nth(index)), (index, moves.get(index).copied()))?;
        }
        for from in self.origins {
            let ends = moves.iter().filter(|mv| mv.from() == Some(from)).filter_map(|mv| mv.to());
            same("`destinations`, with their origin", (from, set.destinations(from)), (from, ends.collect()))?;
        }
        is_best_first(set.clone().best_first(), &moves, &Vec::from_iter(expected.iter().map(|&(_, gain)| gain)))?;
        moves.sort_unstable();
        for &mv in &self.candidates {
            same("`contains`, with its move", (mv, set.contains(mv)), (mv, moves.binary_search(&mv).is_ok()))?;
        }
        Ok(())
    }
}

/// The checks that are cheap enough for every position.
pub fn lists(set: &MoveSet<'_>, moves: &[Move]) -> Verdict {
    // A list that is not empty shows whether it gets cleared.
    let mut written = MoveList::from_iter([Move::PASS, Move::PASS]);
    set.write_to(&mut written);
    same("`MoveSet::write_to`", &written[..], moves)?;
    same("`MoveSet::len`", set.len(), moves.len())?;
    same("`MoveSet::is_empty`", set.is_empty(), moves.is_empty())
}

/// It gives each of the moves once with its gain, and the gains never rise.
pub fn is_best_first(found: impl Iterator<Item = (Move, i32)>, moves: &[Move], gains: &[i32]) -> Verdict {
    let mut found = Vec::from_iter(found);
    ensure!(found.is_sorted_by(|(_, earlier), (_, later)| earlier >= later), "a gain rises in `best_first`: {found:?}");
    let mut expected = Vec::from_iter(moves.iter().copied().zip(gains.iter().copied()));
    found.sort_unstable();
    expected.sort_unstable();
    same("the moves and gains of `best_first`", found, expected)
}
