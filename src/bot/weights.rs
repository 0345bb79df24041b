//! The weights of the evaluation, for each game. Costs are in hundredths of a step, roughly.
//!
//! They were tuned by play, on seeds below the million at which those of `benches/strength` begin. To try another
//! value, run `benches/strength/run medium easy 400 RULES` before and after, and keep it if the intervals part.

use super::effort::Level;
use crate::Variant;
use crate::options::{Directions, GameName};

/// What a man costs, wherever in the goal it is bound for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// For each step to the far end of the goal.
    pub steps: i32,
    /// For the same distance, measured along the line from home to goal.
    pub along: i32,
    /// For the square of that distance, so that stragglers are fetched first.
    pub straggling: i32,
    /// For the square of how far it is behind its army's centre.
    pub lagging: i32,
    /// For the square of its distance from that line.
    pub aside: i32,
    /// For each step to the nearest cell of the goal, or to the nearest empty shelter.
    pub nearest: i32,
    /// For being outside the goal.
    pub outside: i32,
    /// The percentages at which the two best gains that an army has in hand count as made.
    pub promise: i32,
    pub second_promise: i32,
    /// Whether the [`Aiming`] counts too.
    pub aims: bool,
}

impl Weights {
    /// For a wide beam, which can afford to keep scattered armies whose ladders pay off late.
    #[inline]
    pub fn loosened(&self) -> Self {
        let (lagging, aside) = (self.lagging / 6, self.aside * 4 / 7);
        Self { lagging, aside, promise: self.promise * 2 / 3, second_promise: self.second_promise * 5 / 6, ..*self }
    }
}

/// What a man costs on the way to a target of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aiming {
    /// For each step.
    pub steps: i32,
    /// For the straight distance.
    pub line: i32,
    /// For the square of that.
    pub square: i32,
    /// For not being there.
    pub missed: i32,
    /// In Salta, the percentage by which each further rank of targets raises `line` and `square`.
    pub urgency: i32,
    /// In Salta, for each rank of targets by which a man has overshot its own.
    pub in_the_way: i32,
}

/// All the numbers of one game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// While the armies can still meet.
    pub contact: Weights,
    /// Once they have passed.
    pub race: Weights,
    pub aiming: Aiming,
    /// The percentage at which the opponents' costs count.
    pub hindrance: i32,
    /// About how many nodes are searched in a millisecond.
    pub pace: u32,
    /// The percentage of its hops that `Beginner` notices. A chain of two needs both to be noticed. It was chosen so
    /// that the `child` of `benches/strength` wins about six games in ten, or as near to that as it comes.
    pub sight: u64,
    /// The percentage of its steps that it notices, for games in which overlooking hops is too small a handicap.
    pub step_sight: u64,
    /// Whether distances are measured round the holes, and never in a straight line.
    pub has_walls: bool,
}

const ZERO: Weights = Weights {
    steps: 0,
    along: 0,
    straggling: 0,
    lagging: 0,
    aside: 0,
    nearest: 0,
    outside: 0,
    promise: 0,
    second_promise: 0,
    aims: false,
};

/// For leaving a zone, where only the depth in it costs anything.
pub(super) const LEAVING: Weights = Weights { promise: 30, second_promise: 30, ..ZERO };

const AIMING: Aiming = Aiming { steps: 40, line: 30, square: 8, missed: 0, urgency: 0, in_the_way: 0 };

const CHINESE_CHECKERS: Tuning = Tuning {
    contact: Weights {
        steps: 8,
        along: 4,
        straggling: 90,
        lagging: 11,
        aside: 42,
        nearest: 2,
        outside: 30,
        promise: 30,
        second_promise: 42,
        ..ZERO
    },
    race: Weights {
        steps: 6,
        along: 3,
        straggling: 90,
        lagging: 35,
        aside: 55,
        nearest: 1,
        outside: 50,
        promise: 65,
        second_promise: 36,
        ..ZERO
    },
    aiming: AIMING,
    hindrance: 90,
    pace: 1600,
    sight: 41,
    step_sight: 100,
    has_walls: false,
};

const SUPER_CHINESE_CHECKERS: Tuning = Tuning {
    contact: Weights {
        steps: 16,
        along: 20,
        straggling: 65,
        lagging: 6,
        aside: 38,
        nearest: 20,
        outside: 80,
        promise: 30,
        second_promise: 42,
        ..ZERO
    },
    race: Weights {
        steps: 14,
        along: 22,
        straggling: 85,
        lagging: 32,
        aside: 52,
        nearest: 8,
        outside: 40,
        promise: 20,
        second_promise: 32,
        ..ZERO
    },
    pace: 1200,
    sight: 60,
    ..CHINESE_CHECKERS
};

const HALMA: Tuning = Tuning {
    contact: Weights {
        steps: 2,
        along: 8,
        straggling: 118,
        lagging: 26,
        aside: 13,
        nearest: 8,
        outside: 85,
        promise: 36,
        second_promise: 60,
        ..ZERO
    },
    race: Weights {
        steps: 2,
        along: 4,
        straggling: 90,
        lagging: 35,
        aside: 35,
        nearest: 4,
        outside: 300,
        promise: 15,
        second_promise: 45,
        ..ZERO
    },
    pace: 1000,
    ..CHINESE_CHECKERS
};

const UGOLKI: Tuning = Tuning {
    contact: Weights {
        steps: 4,
        along: 38,
        straggling: 165,
        lagging: 25,
        aside: 14,
        nearest: 120,
        outside: 80,
        promise: 25,
        second_promise: 40,
        aims: true,
    },
    race: Weights {
        steps: 6,
        along: 70,
        straggling: 200,
        lagging: 25,
        aside: 15,
        nearest: 75,
        outside: 260,
        promise: 50,
        second_promise: 70,
        ..ZERO
    },
    aiming: Aiming { steps: 32, line: 15, square: 12, missed: 52, ..AIMING },
    hindrance: 100,
    pace: 800,
    sight: 57,
    ..CHINESE_CHECKERS
};

const PYRAMID: Tuning = Tuning {
    contact: Weights {
        along: 40,
        lagging: 25,
        aside: 7,
        nearest: 120,
        outside: 340,
        promise: 33,
        second_promise: 15,
        aims: true,
        ..ZERO
    },
    race: Weights {
        along: 90,
        lagging: 25,
        nearest: 160,
        outside: 500,
        promise: 55,
        second_promise: 75,
        aims: true,
        ..ZERO
    },
    aiming: Aiming { steps: 140, line: 15, square: 5, missed: 110, ..AIMING },
    pace: 1000,
    sight: 29,
    ..CHINESE_CHECKERS
};

const SALTA: Tuning = Tuning {
    contact: Weights { aims: true, ..ZERO },
    race: Weights { aims: true, ..ZERO },
    aiming: Aiming { steps: 40, line: 4, square: 3, missed: 20, urgency: 150, in_the_way: 110 },
    pace: 2600,
    step_sight: 13,
    ..CHINESE_CHECKERS
};

const CONSPIRATORS: Tuning = Tuning {
    contact: Weights { nearest: 90, outside: 90, promise: 42, second_promise: 60, aims: true, ..ZERO },
    aiming: Aiming { steps: 62, line: 26, square: 1, missed: 0, ..AIMING },
    pace: 550,
    sight: 0,
    step_sight: 13,
    ..CHINESE_CHECKERS
};

/// For rules under which a man can go astray, so that each must mind a target of its own.
pub(super) const CAREFUL: Tuning = Tuning {
    contact: Weights { promise: 30, second_promise: 20, aims: true, ..ZERO },
    race: Weights { promise: 40, second_promise: 20, aims: true, ..ZERO },
    aiming: Aiming { missed: 30, ..AIMING },
    pace: 1000,
    ..CHINESE_CHECKERS
};

impl Tuning {
    #[inline]
    pub fn of(game: &Variant, level: Level, has_walls: bool) -> Self {
        let options = game.options();
        let can_go_astray = options.forward()
            || !options.backward()
            || options.directions() == Directions::Diagonal
            || options.home().is_some();
        let tuning = match options.name() {
            GameName::Salta => SALTA,
            GameName::Conspirators => CONSPIRATORS,
            _ if can_go_astray => CAREFUL,
            GameName::ChineseCheckers => CHINESE_CHECKERS,
            GameName::SuperChineseCheckers => SUPER_CHINESE_CHECKERS,
            GameName::Halma => HALMA,
            GameName::Ugolki => UGOLKI,
            GameName::Pyramid => PYRAMID,
        };
        // Salta has no chains to overlook. A beginner overlooks that the far targets must be filled first.
        let aiming = if level == Level::Beginner {
            Aiming { urgency: 0, in_the_way: 0, ..tuning.aiming }
        } else {
            tuning.aiming
        };
        Self { aiming, has_walls, ..tuning }
    }
}
