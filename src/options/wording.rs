//! The rules in play, in a few sentences for a player.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use super::table::Options;
use super::words::*;
use crate::board::text::Joined;

/// `1, 2 and 3`, where `and` is the last link.
#[inline]
pub(crate) fn in_words(items: &[impl Display], link: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} {link} {last}", Joined(others, ", ")),
        _ => Joined(items, "").to_string(),
    }
}

impl Options {
    /// A few sentences in English that tell a player how to play under these options. They know nothing of a
    /// [house rule](crate::house).
    ///
    /// ```
    /// let game: jumprace::Variant = "pyramid-draughts".parse()?;
    /// assert!(game.options().how_to_play().contains("Every step and hop must go forward."));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    #[inline]
    pub fn how_to_play(&self) -> String {
        [self.aim(), self.moves(), self.bans(), self.endings()].concat().join(" ")
    }

    #[inline]
    fn aim(&self) -> Vec<String> {
        let (who, whose) = match self.teams {
            Some(_) => ("Be the first team to bring", "your team's"),
            None if self.players == 1 => ("In as few moves as you can, bring", "your"),
            None => ("Be the first to bring", "your"),
        };
        let goal = match self.name {
            GameName::Salta => "to the far cells that show their own symbols and numbers",
            GameName::Conspirators => "into the shelters at the edge, which all players share",
            _ if self.goal == Goal::EitherOpponent => "to the home of one of your opponents",
            _ if self.name == GameName::Pyramid || self.home.is_some() => {
                "to the cells opposite those where they start"
            }
            _ => "to the opposite corner",
        };
        let alone =
            if self.teams.is_some() || self.armies > 1 { ", and none is from another army of your side" } else { "" };
        those_that_hold(&[
            (true, &format!("{who} all {whose} men {goal}.")),
            (self.armies > 1, &format!("You have {} armies, and each has its own turn and its own goal.", self.armies)),
            (
                self.finish == Finish::Full,
                &format!("A full goal is enough, if at least one man there is your own{alone}."),
            ),
        ])
    }

    #[inline]
    fn moves(&self) -> Vec<String> {
        if self.name == GameName::Salta {
            return those_that_hold(&[
                (true, "On your turn, step one man diagonally to an empty cell, forward or backward."),
                (
                    true,
                    "If a man can jump forward over an enemy next to it, to the empty cell behind, you must jump \
                        instead, and only once.",
                ),
                (
                    self.duty == Duty::Called,
                    "If you step all the same, your opponent may call \"Salta\". Then your step \
                        is taken back, and you must jump.",
                ),
                (
                    true,
                    "No man is ever captured. You may not take a step that leaves your opponent without a move, \
                        unless every move would.",
                ),
            ]);
        }
        let way = |directions| match directions {
            _ if self.board.is_some() => "along a line of the board",
            Directions::All => "straight or diagonally",
            Directions::Orthogonal => "along a row or a column",
            Directions::Diagonal => "along a diagonal",
        };
        let (steps, hops) = (way(self.directions), way(self.hop_directions.unwrap_or(self.directions)));
        let over = match self.jump_over {
            JumpOver::Any => "a man next to it, yours or not,",
            JumpOver::Enemy => "an opponent's man next to it,",
        };
        let again = if self.hops == Hops::Chain { "and then hop again as often as you like" } else { "but only once" };
        let may_hop = self.hops != Hops::None;
        those_that_hold(&[
            (
                self.name == GameName::Conspirators,
                "First take turns to drop all your men on empty cells in the middle area.",
            ),
            (true, &format!("On your turn, move one man. It may step {steps} to an empty cell next to it.")),
            (may_hop, &format!("Or it may hop {hops} over {over} to the empty cell just behind, {again}.")),
            (
                may_hop && self.long_hops,
                "A hop may also be long: over one distant man, to the cell just as far behind \
                    it, if the other cells on the way are empty.",
            ),
            (!may_hop, "Men do not hop."),
            (true, "No man is ever captured."),
        ])
    }

    #[inline]
    fn bans(&self) -> Vec<String> {
        those_that_hold(&[
            (self.forward, "Every step and hop must go forward."),
            (!self.forward && !self.backward, "No step or hop may go backward."),
            (!self.holes.is_empty(), "No man may stand on a blocked cell, or pass over one."),
            (self.corners == Corners::Pass, "A man may not end its move in a corner that is not its home or its goal."),
            (self.corners == Corners::Closed, "A man may not enter a corner that is not its home or its goal."),
            (self.goal_lock == GoalLock::Move, "A man that starts a move in its goal must end it there."),
            (self.goal_lock == GoalLock::Hop, "No step or hop may lead out of your goal."),
            (self.home_lock, "A man that has left its home may not end a move there."),
            (self.shelters == Shelters::Hold, "A man that ends a move in a shelter stays there."),
        ])
    }

    #[inline]
    fn endings(&self) -> Vec<String> {
        let ranking = match self.rank {
            _ if self.name == GameName::Salta => "fewer steps left is better, and whoever moved first counts one less",
            _ if self.name == GameName::Conspirators => "more men in the shelters is better",
            Rank::Count => "more men in the goal is better",
            Rank::Distance => "fewer steps left is better",
            Rank::Equal => "it is a tie",
            Rank::Progress => {
                "whoever still has a man at home is placed behind the others, and then fewer steps left is better"
            }
        };
        let is_ranked = self.players > 1 && (self.limit.is_some() || self.stuck == Stuck::End);
        let [deadline, limit, times] = [self.leave_home, self.limit, self.repetition].map(Option::unwrap_or_default);
        those_that_hold(&[
            (self.pass == Pass::Free, "You may pass on any turn."),
            (self.stuck == Stuck::Pass, "If you cannot move, you pass."),
            (self.stuck == Stuck::End, "If a player cannot move, the game ends."),
            (limit > 0, &format!("The game ends after round {limit} at the latest.")),
            (is_ranked, &format!("For those who have not finished by then, {ranking}.")),
            (deadline > 0, &format!("From the end of round {deadline} on, you lose if you have a man at home.")),
            (
                self.reply,
                "If the player who moved first finishes, the other has one more move, and draws by finishing.",
            ),
            (times > 0, &format!("The game ends in a tie when the same position has come up {times} times.")),
        ])
    }
}

#[inline]
fn those_that_hold(sentences: &[(bool, &str)]) -> Vec<String> {
    sentences.iter().filter(|(holds, _)| *holds).map(|(_, sentence)| sentence.to_string()).collect()
}
