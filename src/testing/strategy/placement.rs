//! Men put on the board at will, with no regard to whether play could bring them there.

use alloc::vec::Vec;

use fastrand::Rng;
use proptest::prelude::*;

use super::Subject;
use super::dice::{any_of, nearest_first, pick, shuffle};
use super::subject::{Course, occupied};
use crate::board::{Cell, CellSet};
use crate::game::{Game, Setup};

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Scattered,
    /// Packed round one cell, army within army, so that men are walled in.
    Crowded,
    /// In or near the goals, so that the end is near.
    Arriving,
}

/// The recipe for one placement. It shrinks towards fewer men, in round 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pattern: Pattern,
    /// The most of its men that an army keeps, in per cent.
    strength: u32,
    late: bool,
    seed: u64,
}

impl Placement {
    pub fn any() -> impl Strategy<Value = Self> {
        let patterns = prop_oneof![Just(Pattern::Scattered), Just(Pattern::Crowded), Just(Pattern::Arriving)];
        // Two in three are at full strength.
        let strengths = (0..300_u32).prop_map(|strength| strength.min(100));
        (patterns, strengths, any::<bool>(), any::<u64>().no_shrink())
            .prop_map(|(pattern, strength, late, seed)| Self { pattern, strength, late, seed })
    }

    /// The placement as a position. A game that takes none of the attempts gets its start.
    pub fn position<G: Game>(self, subject: &Subject<G>) -> G::Position {
        let mut rng = Rng::with_seed(self.seed);
        // Some games, such as Salta, need all their men; and the army to move may not be one that has finished.
        for strength in [self.strength, 100, 100] {
            let mut setup = Self { strength, ..self }.setup(&subject.course, &mut rng);
            let mut turns: Vec<_> = setup.armies().collect();
            let first = rng.u32(..turns.len() as u32);
            turns.rotate_left(first as usize);
            for turn in turns {
                setup.set_turn(turn);
                if let Ok(position) = subject.game().position(&setup) {
                    return position;
                }
            }
        }
        subject.game().start()
    }

    fn setup(self, course: &Course, rng: &mut Rng) -> Setup {
        let mut setup = Setup::new(course.armies.iter().map(|_| None));
        let Some(focus) = self.focus(course.cells, rng) else { return setup };
        let mut order: Vec<_> = setup.armies().zip(&course.armies).collect();
        shuffle(rng, &mut order);
        let scatter = *pick(rng, &[0, 3, 12]);
        for (army, runner) in order {
            let free = course.cells - occupied(&setup);
            let mut cells = match self.pattern {
                Pattern::Scattered => nearest_first(free, focus, u32::MAX / 2, rng),
                Pattern::Crowded => nearest_first(free, focus, scatter, rng),
                Pattern::Arriving => {
                    let goal = free & *pick(rng, &runner.goals);
                    let targets = runner.targets.iter().copied().filter(|&target| free.contains(target));
                    let within = if runner.targets.is_empty() {
                        nearest_first(goal, focus, 999, rng)
                    } else {
                        targets.collect()
                    };
                    [within, nearest_first(free - goal, focus, 999, rng)].concat()
                }
            };
            let most = (runner.men * self.strength as usize / 100).max(1);
            cells.truncate(if self.strength < 100 { rng.u32(1..=most as u32) as usize } else { most });
            setup.set_men(army, cells);
        }
        for army in setup.armies() {
            for _ in 0..*pick(rng, &[0, 1, 1, 1, 2, 3]) {
                let man = any_of(rng, setup.men(army).iter().copied().collect());
                man.into_iter().for_each(|man| stray(&mut setup, man, course, rng));
            }
        }
        if self.late {
            setup.set_round(late_round(course, rng));
        }
        setup
    }

    /// Half the crowds gather at an end of the board, where a few men wall in many.
    fn focus(self, cells: CellSet, rng: &mut Rng) -> Option<Cell> {
        match rng.u8(..4) {
            0 => cells.iter().next(),
            1 => cells.iter().last(),
            _ => any_of(rng, cells),
        }
    }
}

/// Moves a man a little way, so that a pattern is just short of complete.
fn stray(setup: &mut Setup, man: Cell, course: &Course, rng: &mut Rng) {
    let cells = if rng.u8(..5) == 0 { course.cells } else { course.cells - occupied(setup) };
    if let Some(&cell) = nearest_first(cells - CellSet::from([man]), man, 3, rng).first() {
        setup.swap(man, cell);
    }
}

fn late_round(course: &Course, rng: &mut Rng) -> u32 {
    if !course.deadlines.is_empty() {
        (pick(rng, &course.deadlines).saturating_add(1)).saturating_sub(rng.u32(..6)).max(1)
    } else if rng.u8(..10) == 0 {
        u32::MAX - rng.u32(..3)
    } else {
        rng.u32(1..200)
    }
}
