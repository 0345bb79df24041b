//! The computer, on the sides that the learner does not play.

use super::dice::Dice;
use super::history::History;
use crate::bot::{Bot, Level};
use crate::game::{Game, Side};
use crate::movegen::MAX_ARMIES;

#[derive(Clone, Copy)]
pub(super) struct Opponent {
    pub level: Level,
    pub seed: u64,
}

impl Opponent {
    /// Plays until the learner is to move or the game is over. Says `false` if it gave up before that.
    pub fn reply(self, history: &mut History, learner: Side, game: usize, episode: u64) -> bool {
        let History { record, bot } = history;
        let rules = record.game().clone();
        let bot = bot.get_or_insert_with(|| {
            let mut bot = Bot::new(&rules, self.level, Dice::new(self.seed, game, episode).roll());
            // A bot remembers its moves. It makes them again here, if the game was loaded or a step was taken back.
            let earlier = record.positions().take(record.ply());
            earlier.filter(|at| rules.turn(at).side() != learner).for_each(|at| _ = bot.choose(&at));
            bot
        });
        let mut replies = 0;
        while record.outcome().is_none() && rules.turn(record.position()).side() != learner {
            // After the learner has finished, the others may block each other for good.
            let is_endless = replies > MAX_ARMIES && bot.sees_no_end(record.position());
            if is_endless || bot.choose(record.position()).is_none_or(|mv| record.play(mv).is_err()) {
                return false;
            }
            replies += 1;
        }
        true
    }
}
