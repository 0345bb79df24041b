//! The numbers that were tuned by play, for each game. Costs are in hundredths of a step, roughly.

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
pub(super) struct Style {
    /// While the armies can still meet.
    pub contact: Weights,
    /// Once they have passed.
    pub race: Weights,
    pub aiming: Aiming,
    /// The percentage at which the opponents' costs count.
    pub hindrance: i32,
    /// About how many nodes are searched in a millisecond.
    pub pace: u32,
}

/// The weights in the order of their fields.
#[inline]
const fn weights(costs: [i32; 7], [promise, second_promise]: [i32; 2], aims: bool) -> Weights {
    let [steps, along, straggling, lagging, aside, nearest, outside] = costs;
    Weights { steps, along, straggling, lagging, aside, nearest, outside, promise, second_promise, aims }
}

const fn aiming([steps, line, square, missed]: [i32; 4]) -> Aiming {
    Aiming { steps, line, square, missed, urgency: 0, in_the_way: 0 }
}

const CHINESE_CHECKERS: Style = Style {
    contact: weights([8, 4, 90, 11, 42, 2, 30], [30, 42], false),
    race: weights([6, 3, 90, 35, 55, 1, 50], [65, 36], false),
    aiming: aiming([40, 30, 8, 0]),
    hindrance: 90,
    pace: 1600,
};

const SUPER_CHINESE_CHECKERS: Style = Style {
    contact: weights([16, 20, 65, 6, 38, 20, 80], [30, 42], false),
    race: weights([14, 22, 85, 32, 52, 8, 40], [20, 32], false),
    pace: 1200,
    ..CHINESE_CHECKERS
};

const HALMA: Style = Style {
    contact: weights([2, 8, 118, 26, 13, 8, 85], [36, 60], false),
    race: weights([2, 4, 90, 35, 35, 4, 300], [15, 45], false),
    pace: 1000,
    ..CHINESE_CHECKERS
};

const UGOLKI: Style = Style {
    contact: weights([4, 38, 165, 25, 14, 120, 80], [25, 40], true),
    race: weights([6, 70, 200, 25, 15, 75, 260], [50, 70], false),
    aiming: aiming([32, 15, 12, 52]),
    hindrance: 100,
    pace: 800,
};

const PYRAMID: Style = Style {
    contact: weights([0, 40, 0, 25, 7, 120, 340], [33, 15], true),
    race: weights([0, 90, 0, 25, 0, 160, 500], [55, 75], true),
    aiming: aiming([140, 15, 5, 110]),
    pace: 1000,
    ..CHINESE_CHECKERS
};

const SALTA: Style = Style {
    contact: weights([0; 7], [0, 0], true),
    race: weights([0; 7], [0, 0], true),
    aiming: Aiming { urgency: 150, in_the_way: 110, ..aiming([40, 4, 3, 20]) },
    pace: 2600,
    ..CHINESE_CHECKERS
};

const CONSPIRATORS: Style = Style {
    contact: weights([0, 0, 0, 0, 0, 90, 90], [42, 60], true),
    aiming: aiming([62, 26, 1, 0]),
    pace: 550,
    ..CHINESE_CHECKERS
};

/// For rules under which a man can go astray, so that each must mind a target of its own.
const CAREFUL: Style = Style {
    contact: weights([0; 7], [30, 20], true),
    race: weights([0; 7], [40, 20], true),
    aiming: aiming([40, 30, 8, 30]),
    pace: 1000,
    ..CHINESE_CHECKERS
};

impl Style {
    #[inline]
    pub fn of(game: &Variant) -> Self {
        let options = game.options();
        let can_go_astray = options.forward()
            || !options.backward()
            || options.directions() == Directions::Diagonal
            || options.home().is_some();
        match options.name() {
            GameName::Salta => SALTA,
            GameName::Conspirators => CONSPIRATORS,
            _ if can_go_astray => CAREFUL,
            GameName::ChineseCheckers => CHINESE_CHECKERS,
            GameName::SuperChineseCheckers => SUPER_CHINESE_CHECKERS,
            GameName::Halma => HALMA,
            GameName::Ugolki => UGOLKI,
            GameName::Pyramid => PYRAMID,
        }
    }
}
