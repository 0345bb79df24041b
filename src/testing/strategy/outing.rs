//! Where positions come from: men put on the board at will, and play that mixes goal-seeking moves with random ones, so
//! that games have a middle and an end.

use alloc::vec::Vec;

use fastrand::Rng;
use proptest::prelude::*;

use super::subject::{Course, Runner, Subject, any_of, gap, nearest_first, occupied, pick, shuffle};
use crate::board::{Cell, CellSet};
use crate::game::{Game, Move, MoveList, Setup, Side};
use crate::record::Action;

/// Enough for most games to be played out.
pub(crate) const LONG_WALK: u32 = 600;
/// Enough for a placement to show what follows from it.
const SHORT_WALK: u32 = 40;

/// Some play, from the start or from a placement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outing {
    pub placement: Option<Placement>,
    pub walk: Walk,
}

impl Outing {
    /// Walks from placements are short, so there are more of them.
    pub fn any() -> impl Strategy<Value = Self> {
        prop_oneof![
            1 => Walk::any(LONG_WALK).prop_map(|walk| Self { placement: None, walk }),
            4 => (Placement::any(), Walk::any(SHORT_WALK)).prop_map(|(at, walk)| Self { placement: Some(at), walk }),
        ]
    }

    pub fn start<G: Game>(self, subject: &Subject<G>) -> G::Position {
        self.placement.map_or_else(|| subject.game().start(), |placement| placement.position(subject))
    }
}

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

/// The recipe for some play. It shrinks towards less of the same play, and no withdrawals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    plies: u32,
    withdrawals: bool,
    seed: u64,
}

impl Walk {
    /// Play that stops after fewer than `plies`, or at the end of the game.
    pub fn any(plies: u32) -> impl Strategy<Value = Self> {
        (0..plies, proptest::bool::weighted(0.3), any::<u64>().no_shrink())
            .prop_map(|(plies, withdrawals, seed)| Self { plies, withdrawals, seed })
    }

    pub fn without_withdrawals(self) -> Self {
        Self { withdrawals: false, ..self }
    }

    pub fn walker<G: Game>(self, subject: &Subject<G>) -> Walker<'_, G> {
        let mut rng = Rng::with_seed(self.seed);
        let purpose = *pick(&mut rng, &[0, 50, 80, 90, 100, 100]);
        let patience = *pick(&mut rng, &[8, 30, 120]);
        Walker { subject, walk: self, purpose, patience, rng, moves: MoveList::new() }
    }
}

/// A walk under way.
pub(crate) struct Walker<'a, G> {
    subject: &'a Subject<G>,
    walk: Walk,
    /// How many moves in a hundred seek the goal.
    purpose: u32,
    /// How many plies pass between withdrawals, on average.
    patience: u32,
    rng: Rng,
    moves: MoveList,
}

impl<G: Game> Walker<'_, G> {
    /// What happens next and the position after it, unless the walk or the game is over.
    pub fn advance(&mut self, position: &G::Position) -> Option<(Action, G::Position)> {
        let game = self.subject.game();
        self.walk.plies = self.walk.plies.checked_sub(1)?;
        // Drawn whether or not they are used, so that a walk without withdrawals begins as the one with them does.
        let (gives_up, side) = (self.rng.u32(..self.patience) == 0, self.rng.u8(..) % game.side_count().max(1) as u8);
        if gives_up
            && self.walk.withdrawals
            && let Ok(next) = game.withdraw(position, Side::new(side))
        {
            return Some((Action::Resign(Side::new(side)), next));
        }
        game.moves_into(position, &mut self.moves);
        let mv = if self.moves.is_empty() {
            return None;
        } else if self.moves.contains(&Move::SALTA) && self.rng.bool() {
            Move::SALTA
        } else if self.rng.u32(..100) < self.purpose {
            self.best_move(&game.setup(position))?
        } else {
            *pick(&mut self.rng, &self.moves)
        };
        Some((Action::Move(mv), game.play_unchecked(position, mv)))
    }

    fn best_move(&mut self, setup: &Setup) -> Option<Move> {
        let runner = self.subject.course.armies.get(setup.turn().index())?;
        let men = setup.men(setup.turn());
        let (goal, targets) = targets(runner, men, occupied(setup));
        let root = |gap: u32| (gap << 8).isqrt() as i32;
        let gain = |from: Cell, to: Cell| {
            let man = men.iter().position(|&man| man == from)?;
            let nearer = root(gap(from, *targets.get(man)?)) - root(gap(to, targets[man]));
            Some(match (goal.contains(from), goal.contains(to)) {
                // Salta's later men have the further targets, and must pass before the others close the way.
                _ if !runner.targets.is_empty() => nearer * (1 + man as i32 / 5).pow(2),
                (false, arrives) => nearer + 8 * i32::from(arrives),
                // A man that has arrived makes room for the rest, if they can do no better, and stays.
                (true, true) => nearer.min(0) / 16,
                (true, false) => -99,
            })
        };
        let worth =
            |mv: &&Move| mv.from().zip(mv.to()).and_then(|(from, to)| gain(from, to)).unwrap_or(0) + self.rng.i32(0..6);
        self.moves.iter().max_by_key(worth).copied()
    }
}

/// The goal that the army is nearest to filling, and where each man should head: its own target, or else the nearest
/// cell of that goal which is still to be filled.
fn targets(runner: &Runner, men: &[Cell], occupied: CellSet) -> (CellSet, Vec<Cell>) {
    let own: CellSet = men.iter().copied().collect();
    let goal = runner.goals.iter().copied().max_by_key(|&goal| (goal & own).len()).unwrap_or_default();
    if !runner.targets.is_empty() {
        return (goal, runner.targets.clone());
    }
    let vacant = if goal.is_subset(&occupied) { goal - own } else { goal - occupied };
    let nearest = |&man: &Cell| vacant.iter().min_by_key(|&cell| gap(man, cell)).unwrap_or(man);
    (goal, men.iter().map(nearest).collect())
}
