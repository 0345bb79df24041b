//! How a game ended, in a player's words.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Action, Record};
use crate::board::text::pad;
use crate::game::{Game, Outcome, Player, Reason, Side};
use crate::options::{Finish, Rank, Shelters, Stuck, in_words};
use crate::rules::Position;
use crate::rules::kind::Kind;
use crate::rules::{Rules, Variant};

/// How a game ended, in words for a player. It prints in English. Get it from [`Record::ending`].
///
/// To translate it, look up its two keys, [`cause`](Self::cause) and [`verdict`](Self::verdict), and fill in the
/// players and the round. Salta's score is [`Outcome::points`]. A later release may add keys, or change the English.
///
/// It serialises as a struct with the fields `cause`, `players`, `round`, `verdict`, `winners` and `message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    cause: &'static str,
    players: Vec<Player>,
    round: u32,
    verdict: &'static str,
    winners: Vec<Player>,
    message: String,
}

impl Ending {
    /// The key of what ended the game.
    ///
    /// | key | meaning |
    /// |---|---|
    /// | `finished` | the [`players`](Self::players) brought every man to the goal |
    /// | `goal-full` | they finished under `finish=full`, with other men in their goal |
    /// | `resigned`, `timeout` | they resigned, or ran out of time |
    /// | `withdrew` | they had left the game before the record's first position |
    /// | `captured` | a [house rule](crate::house) took the last man of one of their armies |
    /// | `leave-home` | they still had a man at home after the [`round`](Self::round) |
    /// | `no-move` | they were to move, and could not |
    /// | `deadlock`, `shelters-full` | nobody could move, or no shelter was empty |
    /// | `limit`, `repetition`, `agreement` | as the [`Reason`] of the same name |
    pub fn cause(&self) -> &'static str {
        self.cause
    }

    /// The players that the cause is about, if any.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The last round that was played to its end.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The key of what follows from the cause.
    ///
    /// | key | meaning |
    /// |---|---|
    /// | `win` | the [`winners`](Self::winners) win, for no other reason than the cause |
    /// | `win-by-finishing` | they win because they had finished first |
    /// | `win-by-count`, `win-by-distance` | they win by the option `rank` |
    /// | `tie` | they are several sides that share first place, ahead of another |
    /// | `draw` | all sides share first place |
    /// | `unfinished` | a solitaire has ended before its player finished |
    pub fn verdict(&self) -> &'static str {
        self.verdict
    }

    /// The players in first place. There are none after a `draw`, or if the game is `unfinished`.
    pub fn winners(&self) -> &[Player] {
        &self.winners
    }

    #[inline]
    fn new(game: &Variant, position: &Position, outcome: Outcome, last_action: Option<Action>) -> Self {
        let (options, round) = (game.options(), game.round(position) - 1);
        let goal = if game.shelters().is_empty() { "the goal" } else { "the shelters" };
        let is_first = |side| outcome.places().of(side) == Some(1);
        let has_finished = |side| game.armies_of(side).all(|army| game.has_finished(position, army));
        let is_short = |army| (game.men_in_goal(position, army) as usize) < game.men(position, army).len();
        let players_of = |is_meant: &dyn Fn(Side) -> bool| {
            let turns = game.armies().filter_map(|army| game.turn_of(army)).take(options.players() as usize);
            Vec::from_iter(turns.filter(|turn| is_meant(turn.side())).map(|turn| turn.player()))
        };
        let (first, nobody) = (players_of(&is_first), Vec::new());
        let is_draw = first.len() == options.players() as usize && game.side_count() > 1;

        let (cause, players, deed) = match (outcome.reason(), last_action) {
            (Reason::Finished | Reason::Withdrawal, Some(Action::Resign(left))) => {
                ("resigned", players_of(&|side| side == left), "resigned".into())
            }
            (Reason::Finished | Reason::Withdrawal, Some(Action::Timeout(left))) => {
                ("timeout", players_of(&|side| side == left), "ran out of time".into())
            }
            (Reason::Withdrawal, Some(_)) => {
                ("captured", players_of(&|side| !is_first(side)), "had no man left".into())
            }
            (Reason::Withdrawal, _) => ("withdrew", players_of(&|side| !is_first(side)), "left the game".into()),
            (Reason::Finished, _)
                if options.finish() == Finish::Full
                    && game.sides().any(|side| is_first(side) && game.armies_of(side).any(is_short)) =>
            {
                ("goal-full", first.clone(), "finished when the goal had no empty cell left".into())
            }
            (Reason::Finished, _) => ("finished", first.clone(), format!("brought every man to {goal}")),
            (Reason::LeaveHome, _) => {
                let late = players_of(&|side| is_draw || !is_first(side));
                ("leave-home", late, format!("still had a man at home after round {round}"))
            }
            (Reason::Stuck, _)
                if options.shelters() == Shelters::Hold && game.shelters().is_subset(&game.occupied(position)) =>
            {
                ("shelters-full", nobody, "Every shelter is taken".into())
            }
            (Reason::Stuck, _) if options.stuck() == Stuck::End => {
                ("no-move", [game.turn(position).player()].into(), "could not move".into())
            }
            (Reason::Stuck, _) => ("deadlock", nobody, "Nobody could move".into()),
            (Reason::Limit, _) => ("limit", nobody, format!("Round {round} was the last")),
            (Reason::Repetition, _) => ("repetition", nobody, "The same position came up too often".into()),
            (Reason::HouseRule, _) => ("house-rule", nobody, "A house rule ended the game".into()),
            (Reason::Agreement, _) => ("agreement", nobody, "The players agreed to stop".into()),
        };

        let (lower, upper) = (named("player", &first), named("Player", &first));
        let win = if first.len() == 1 { "wins" } else { "win" };
        let (verdict, result) = match outcome.winner() {
            None if game.side_count() == 1 => ("unfinished", ", so the game is over".into()),
            None if is_draw => ("draw", ", and the game is a draw".into()),
            None => ("tie", format!(". {upper} share first place")),
            Some(_) if matches!(cause, "finished" | "goal-full") => ("win", format!(", and {win}")),
            Some(side) if has_finished(side) => ("win-by-finishing", format!(". {upper} finished first, and {win}")),
            Some(_) if !matches!(outcome.reason(), Reason::Limit | Reason::Stuck) => {
                ("win", format!(", so {lower} {win}"))
            }
            Some(_) if options.rank() == Rank::Count => {
                ("win-by-count", format!(". {upper} {win} with the most men in {goal}"))
            }
            Some(_) => ("win-by-distance", format!(". {upper} {win} on the steps left to go")),
        };

        let subject = if players.is_empty() { String::new() } else { named("Player", &players) + " " };
        let points = match outcome.points() {
            None => String::new(),
            Some(1) => " The score is 1 point.".into(),
            Some(points) => format!(" The score is {points} points."),
        };
        let winners = if matches!(verdict, "draw" | "unfinished") { Vec::new() } else { first };
        Self { cause, players, round, verdict, winners, message: format!("{subject}{deed}{result}.{points}") }
    }
}

/// `player 1`, or `players 1 and 3`.
#[inline]
fn named(noun: &str, players: &[Player]) -> String {
    format!("{noun}{} {}", if players.len() == 1 { "" } else { "s" }, in_words(players, "and"))
}

impl<K: Kind> Record<Rules<K>> {
    /// The [`outcome`](Self::outcome) in words for a player, or `None` while the game goes on.
    ///
    /// ```
    /// use jumprace::{Record, Ugolki};
    ///
    /// let record: Record<Ugolki> = r#"[Rules "ugolki"] 1. c3-e3 resign=1"#.parse()?;
    /// let ending = record.ending().unwrap();
    /// assert_eq!(ending.to_string(), "Player 1 resigned, so player 2 wins.");
    /// assert_eq!((ending.cause(), ending.verdict()), ("resigned", "win"));
    /// # Ok::<(), jumprace::record::ReadError>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        let outcome = self.outcome()?;
        Some(Ending::new(&self.game().clone().cast(), self.position(), outcome, self.actions().last().copied()))
    }
}

impl fmt::Display for Ending {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", self.message))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Ending {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ending = crate::board::text::serial::object!(Ending {
            cause: self.cause,
            players: &self.players,
            round: self.round,
            verdict: self.verdict,
            winners: &self.winners,
            message: &self.message,
        });
        ending.serialize(serializer)
    }
}
