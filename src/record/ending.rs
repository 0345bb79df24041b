//! How a game ended, in a player's words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::action::Action;
use super::history::Record;
use crate::board::text::{excerpt, pad};
use crate::game::{BoardGame, Game, Outcome, Places, Player, Reason, Side};
use crate::options::{Finish, Rank, Shelters, Stuck, in_words};
use crate::rules::kind::Kind;
use crate::rules::{Position, Rules, Variant};

/// The [`Rules`] of one of the seven games, or a pointer to them, such as a reference or an `Arc`.
pub trait AsRules: BoardGame<Position = Position> {
    #[doc(hidden)]
    fn as_variant(&self) -> Variant;
}

impl<K: Kind> AsRules for Rules<K> {
    fn as_variant(&self) -> Variant {
        self.clone().cast()
    }
}

impl<G: Deref<Target: AsRules> + BoardGame<Position = Position>> AsRules for G {
    fn as_variant(&self) -> Variant {
        (**self).as_variant()
    }
}

impl<G: AsRules> Record<G> {
    /// The [`outcome`](Self::outcome) in words for a player, or `None` while the game goes on.
    ///
    /// ```
    /// use jumprace::{Player, Record, Ugolki};
    ///
    /// let record: Record<Ugolki> = r#"[Rules "ugolki"] 1. c3-e3 resign=1"#.parse()?;
    /// let ending = record.ending().unwrap();
    /// assert_eq!(ending.to_string(), "Player 1 resigned, so player 2 wins.");
    /// assert_eq!((ending.cause(), ending.verdict()), ("resigned", "win"));
    ///
    /// let ending = ending.with_names(["Anna", "Boris"]);
    /// assert_eq!(ending.to_string(), "Anna resigned, so Boris wins.");
    /// assert_eq!(ending.placing(Player::new(0)).unwrap(), "Anna came second.");
    /// # Ok::<(), jumprace::record::ReadError>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        let outcome = self.outcome()?;
        Some(Ending::new(&self.game().as_variant(), self.position(), outcome, self.actions().last().copied()))
    }
}

/// How a game ended, in words for a player. It prints in English. Get it from [`Record::ending`].
///
/// To translate it, look up its two keys, [`cause`](Self::cause) and [`verdict`](Self::verdict), and fill in the
/// players and the round. The places and the score are in the [`Outcome`]. A later release may add keys, or change the
/// English.
///
/// It serialises as a struct with the fields `cause`, `players`, `round`, `verdict`, `winners` and `message`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Ending {
    cause: &'static str,
    players: Vec<Player>,
    round: u32,
    verdict: &'static str,
    winners: Vec<Player>,
    message: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    wording: Wording,
}

/// What the sentences are made of, besides the keys.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wording {
    /// What the players of the cause did. If there are none, it is a whole clause.
    deed: String,
    goal: &'static str,
    points: Option<u16>,
    seating: Seating,
}

impl Ending {
    /// The key of what ended the game.
    ///
    /// | key | meaning |
    /// |---|---|
    /// | `finished` | the [`players`](Self::players) brought every man to the goal |
    /// | `goal-full` | they finished under `finish=full`, with other men in their goal |
    /// | `house-finish` | they finished as a [house rule](crate::house) says, not by having every man in the goal |
    /// | `resigned`, `timeout` | they resigned, or ran out of time |
    /// | `withdrew` | they had left the game before the record's first position |
    /// | `captured` | a house rule took the last man of one of their armies |
    /// | `leave-home` | they still had a man at home after the [`round`](Self::round) |
    /// | `no-move` | they were to move, and could not |
    /// | `deadlock`, `shelters-full` | nobody could move, or no shelter was empty |
    /// | `limit`, `repetition`, `agreement` | as the [`Reason`] of the same name |
    /// | `house-rule` | a house rule ended the game. The English is then the rule's own |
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
    /// | `win-by-leaving-home` | they win under `rank=progress`, since a side that came as far has a man at home |
    /// | `win-by-house-rule` | they win as a house rule ranks the sides |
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

    /// The same ending, with these names in its sentences: one for each player, in order. A player whose name is
    /// missing or blank keeps their number. A control character in a name is spelt out, as `\u{a}`.
    #[must_use]
    pub fn with_names(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.wording.seating.set_names(names);
        Self { message: self.sentences(), ..self }
    }

    /// A sentence for one player's own place, such as `Player 3 came second.` It is `None` if the game has no such
    /// player.
    #[inline]
    pub fn placing(&self, player: Player) -> Option<String> {
        self.wording.seating.placing(player)
    }

    #[inline]
    fn new(game: &Variant, position: &Position, outcome: Outcome, last_action: Option<Action>) -> Self {
        let (options, round) = (game.options(), game.round(position) - 1);
        let seating = Seating::new(game, position, *outcome.places());
        let goal = if game.shelters().is_empty() { "the goal" } else { "the shelters" };
        let is_first = |side| outcome.places().of(side) == Some(1);
        let is_draw = game.side_count() > 1 && game.sides().all(is_first);
        let is_short = |army| (game.men_in_goal(position, army) as usize) < game.men(position, army).len();
        let is_outside = |army| is_short(army) || game.men(position, army).is_empty();
        let mut first_armies = game.sides().filter(|&side| is_first(side)).flat_map(|side| game.armies_of(side));
        let (first, losers) = (seating.players(&is_first), seating.players(&|side| !is_first(side)));
        let nobody = Vec::new();

        let (cause, players, deed) = match (outcome.reason(), last_action) {
            (Reason::Finished | Reason::Withdrawal, Some(Action::Resign(left))) => {
                ("resigned", seating.players(&|side| side == left), "resigned".into())
            }
            (Reason::Finished | Reason::Withdrawal, Some(Action::Timeout(left))) => {
                ("timeout", seating.players(&|side| side == left), "ran out of time".into())
            }
            (Reason::Withdrawal, Some(_)) => ("captured", losers, "had no man left".into()),
            (Reason::Withdrawal, _) => ("withdrew", losers, "left the game".into()),
            (Reason::Finished, _) if options.finish() == Finish::Full && first_armies.clone().any(is_short) => {
                ("goal-full", first.clone(), "finished when the goal had no empty cell left".into())
            }
            (Reason::Finished, _) if game.house_rule().is_some() && first_armies.any(is_outside) => {
                ("house-finish", first.clone(), "finished".into())
            }
            (Reason::Finished, _) => ("finished", first.clone(), format!("brought every man to {goal}")),
            (Reason::LeaveHome, _) => {
                let late = if is_draw { first.clone() } else { losers };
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
            (Reason::HouseRule, _) => {
                let mut clause = game.house_sentence(position).unwrap_or("a house rule ended the game").chars();
                let capital = clause.next().into_iter().flat_map(char::to_uppercase);
                ("house-rule", nobody, capital.chain(clause.as_str().trim_end_matches('.').chars()).collect())
            }
            (Reason::Agreement, _) => ("agreement", nobody, "The players agreed to stop".into()),
        };

        let distance = |side| game.armies_of(side).map(|army| game.distance(position, army)).sum::<u32>();
        let is_playing = |side| game.armies_of(side).any(|army| game.is_playing(position, army));
        let has_rival =
            |winner| game.sides().any(|side| side != winner && is_playing(side) && distance(side) <= distance(winner));
        let verdict = match outcome.winner() {
            None if game.side_count() == 1 => "unfinished",
            None if is_draw => "draw",
            None => "tie",
            Some(_) if matches!(cause, "finished" | "goal-full" | "house-finish" | "house-rule") => "win",
            Some(side) if !is_playing(side) => "win-by-finishing",
            Some(_) if !matches!(outcome.reason(), Reason::Limit | Reason::Stuck) => "win",
            Some(_) if game.is_ranked_by_house_rule(position) => "win-by-house-rule",
            Some(_) if options.rank() == Rank::Count => "win-by-count",
            Some(side) if options.rank() == Rank::Progress && has_rival(side) => "win-by-leaving-home",
            Some(_) => "win-by-distance",
        };

        let winners = if matches!(verdict, "draw" | "unfinished") { Vec::new() } else { first };
        let wording = Wording { deed, goal, points: outcome.points(), seating };
        let ending = Self { cause, players, round, verdict, winners, message: String::new(), wording };
        Self { message: ending.sentences(), ..ending }
    }

    #[inline]
    fn sentences(&self) -> String {
        let Wording { deed, goal, points, seating } = &self.wording;
        let subject =
            if self.players.is_empty() { String::new() } else { seating.named("Player", &self.players) + " " };
        let (lower, upper) = (seating.named("player", &self.winners), seating.named("Player", &self.winners));
        let win = if self.winners.len() == 1 { "wins" } else { "win" };
        let result = match self.verdict {
            "unfinished" => ", so the game is over".into(),
            "draw" => ", and the game is a draw".into(),
            "tie" => format!(". {upper} share first place"),
            "win-by-finishing" => format!(". {upper} finished first, and {win}"),
            "win-by-count" => format!(". {upper} {win} with the most men in {goal}"),
            "win-by-distance" => format!(". {upper} {win} on the steps left to go"),
            "win-by-leaving-home" => format!(". {upper} {win} for having no man left at home"),
            "win-by-house-rule" => format!(". {upper} {win} by the house rule"),
            _ if self.players == self.winners => format!(", and {win}"),
            _ => format!(", so {lower} {win}"),
        };
        let score = match points {
            None => String::new(),
            Some(1) => " The score is 1 point.".into(),
            Some(points) => format!(" The score is {points} points."),
        };
        format!("{subject}{deed}{result}.{}{score}", seating.other_places())
    }
}

impl fmt::Display for Ending {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, format_args!("{}", self.message))
    }
}

const ORDINALS: [&str; Places::MAX_SIDES] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// The players, with their sides, their places and their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    pub sides: Vec<(Player, Side)>,
    places: Places,
    /// A solitaire's place is 1 whatever happens, so its sentence needs this.
    has_finished: bool,
    names: Vec<String>,
}

impl Seating {
    #[inline]
    pub fn new(game: &Variant, position: &Position, places: Places) -> Self {
        let sides = game.players().filter_map(|player| Some((player, game.side_of_player(player)?))).collect();
        let has_finished = game.armies().all(|army| game.has_finished(position, army));
        Self { sides, places, has_finished, names: Vec::new() }
    }

    pub fn set_names(&mut self, names: impl IntoIterator<Item: AsRef<str>>) {
        let names = names.into_iter().take(self.sides.len());
        self.names = names.map(|name| excerpt(name.as_ref().trim(), usize::MAX)).collect();
    }

    #[inline]
    pub fn placing(&self, player: Player) -> Option<String> {
        let place = self.places.of(self.sides.get(player.index())?.1)?;
        let (name, ordinal) = (self.named("Player", &[player]), ORDINALS[usize::from(place) - 1]);
        Some(match self.places.iter().filter(|&&other| other == place).count() {
            _ if self.places.len() == 1 && self.has_finished => format!("{name} finished."),
            _ if self.places.len() == 1 => format!("{name} did not finish."),
            1 => format!("{name} came {ordinal}."),
            _ => format!("{name} tied for {ordinal} place."),
        })
    }

    /// A sentence for each place but the first, unless there are only two sides.
    #[inline]
    fn other_places(&self) -> String {
        let sentence = |(place, ordinal)| {
            let players = self.players(&|side| self.places.of(side) == Some(place));
            (!players.is_empty()).then(|| format!(" {} came {ordinal}.", self.named("Player", &players)))
        };
        (1..).zip(ORDINALS).skip(1).filter(|_| self.places.len() > 2).filter_map(sentence).collect()
    }

    #[inline]
    fn players(&self, is_meant: &dyn Fn(Side) -> bool) -> Vec<Player> {
        self.sides.iter().filter(|&&(_, side)| is_meant(side)).map(|&(player, _)| player).collect()
    }

    /// `player 1`, `players 1 and 3`, or `Anna and player 3`. `noun` is `Player` at the start of a sentence.
    #[inline]
    fn named(&self, noun: &str, players: &[Player]) -> String {
        let name = |player: &Player| self.names.get(player.index()).filter(|name| !name.is_empty());
        if players.len() > 1 && players.iter().all(|player| name(player).is_none()) {
            return format!("{noun}s {}", in_words(players, "and"));
        }
        let nouns = core::iter::once(noun).chain(core::iter::repeat("player"));
        let called = |(player, noun)| name(player).map_or_else(|| format!("{noun} {player}"), String::to_string);
        in_words(&Vec::from_iter(players.iter().zip(nouns).map(called)), "and")
    }
}
