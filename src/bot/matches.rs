//! A fair match between any two players.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::effort::scramble;
use crate::record::RecordError;
use crate::{Game, Move, Record, Setup, Side};

/// A match between two players, in any [`Game`]. A player is a function that gives a move for a position.
///
/// Each game begins with random moves, so that the games differ. Each such opening is played once for each side of the
/// game, with the first player on that side and its opponent on all the others.
///
/// ```
/// use jumprace::bot::{Bot, Level, Match};
/// use jumprace::{Game, Ugolki};
///
/// let game = Ugolki::builder().limit(100).build()?;
/// let mut bot = Bot::new(&game, Level::Easy, 1);
/// let score = Match::new(10).play(&game, |at| bot.choose(at), |at| game.moves(at).first().copied())?;
/// assert!(score.interval()[0] > 0.5, "{score}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    games: u32,
    seed: u64,
    random_rounds: u32,
    most_rounds: u32,
}

impl Match {
    /// A match of so many games. To be fair, make it a multiple of the number of sides.
    pub fn new(games: u32) -> Self {
        Self { games, seed: 0, random_rounds: 2, most_rounds: 1000 }
    }

    /// The same match with other openings. The default seed is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same match, with so many rounds played at random. The default is 2.
    #[must_use]
    pub fn with_random_rounds(self, rounds: u32) -> Self {
        Self { random_rounds: rounds, ..self }
    }

    /// The same match, with each game cut off after so many rounds. The default is 1000. Such a game is judged by
    /// [`Game::cutoff_places`], so a side gains nothing by stalling.
    #[must_use]
    pub fn with_most_rounds(self, rounds: u32) -> Self {
        Self { most_rounds: rounds, ..self }
    }

    /// Plays the games one after another, and gives the score of `player`.
    ///
    /// # Errors
    ///
    /// As soon as either player gives `None` or an illegal move. So a player can stop the match.
    pub fn play<G: Game>(
        &self,
        game: &G,
        mut player: impl FnMut(&G::Position) -> Option<Move>,
        mut opponent: impl FnMut(&G::Position) -> Option<Move>,
    ) -> Result<Score, MatchError> {
        let (mut score, sides) = (Score::default(), game.side_count() as u32);
        for number in 0..self.games {
            let (side, mut record) = (Side::new((number % sides) as u8), Record::new(game));
            let mut random = scramble(self.seed) ^ u64::from(number / sides);
            while record.outcome().is_none() && game.round(record.position()) <= self.most_rounds {
                let position = *record.position();
                let mv = if game.round(&position) <= self.random_rounds {
                    random = scramble(random);
                    random_move(game, &position, random)
                } else if game.turn(&position).side() == side {
                    player(&position)
                } else {
                    opponent(&position)
                };
                let setup = || Box::new(game.setup(&position));
                let mv = mv.ok_or_else(|| MatchError::NoMove { position: setup() })?;
                record.play(mv).map_err(|cause| MatchError::IllegalMove { position: setup(), mv, cause })?;
            }
            score.rounds.push(game.round(record.position()));
            score.unfinished += u32::from(record.outcome().is_none());
            let places = record.outcome().map_or_else(|| game.cutoff_places(record.position()), |end| *end.places());
            *match record.outcome() {
                // A solitaire has only one place, and is won by finishing.
                outcome if sides == 1 && outcome.and_then(|end| end.winner()).is_none() => &mut score.losses,
                _ if places.leader() == Some(side) => &mut score.wins,
                _ if places.of(side) == Some(1) => &mut score.draws,
                _ => &mut score.losses,
            } += 1;
        }
        Ok(score)
    }
}

/// The moves are sorted, so that the openings do not depend on the order in which a release lists them.
fn random_move<G: Game>(game: &G, position: &G::Position, random: u64) -> Option<Move> {
    let mut moves = game.moves(position);
    moves.sort_unstable();
    random.checked_rem(moves.len() as u64).map(|index| moves[index as usize])
}

/// How a [`Match`] went for its first player. It prints as `62% (52 to 71) in 100 games, 3 of them cut off`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score {
    wins: u32,
    draws: u32,
    losses: u32,
    unfinished: u32,
    rounds: Vec<u32>,
}

impl Score {
    /// The games in which the player alone came first.
    pub fn wins(&self) -> u32 {
        self.wins
    }

    /// The games in which it shared the first place.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// The other games.
    pub fn losses(&self) -> u32 {
        self.losses
    }

    /// How many of the games were cut off. Each of them is also among the wins, draws or losses.
    pub fn unfinished(&self) -> u32 {
        self.unfinished
    }

    /// For each game, the round in which it stopped.
    pub fn rounds(&self) -> &[u32] {
        &self.rounds
    }

    /// The player's share of the points, from 0 to 1. A draw counts half. It is ½ if there were no games.
    #[inline]
    pub fn share(&self) -> f64 {
        0.5 + (f64::from(self.wins) - f64::from(self.losses)) / (2 * self.rounds.len().max(1)) as f64
    }

    /// Wilson's 95% confidence interval for the [`share`](Self::share), with the games taken as independent.
    #[inline]
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.96;
        let (share, games) = (self.share(), self.rounds.len() as f64);
        let half_width = Z * libm::sqrt(games * share * (1.0 - share) + Z * Z / 4.0);
        [-half_width, half_width]
            .map(|offset| ((games * share + Z * Z / 2.0 + offset) / (games + Z * Z)).clamp(0.0, 1.0))
    }
}

impl fmt::Display for Score {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (share, [low, high]) = (100.0 * self.share(), self.interval().map(|share| 100.0 * share));
        let plural = if self.rounds.len() == 1 { "" } else { "s" };
        write!(f, "{share:.0}% ({low:.0} to {high:.0}) in {} game{plural}", self.rounds.len())?;
        if self.unfinished == 0 { Ok(()) } else { write!(f, ", {} of them cut off", self.unfinished) }
    }
}

/// Why a [`Match`] was stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// A player gave `None`.
    #[error("a player gave no move at `{position}`")]
    NoMove {
        /// Where it was to move.
        position: Box<Setup>,
    },
    /// A player's move was refused.
    #[error("a player gave {mv} at `{position}`: {cause}")]
    IllegalMove {
        /// Where it was to move.
        position: Box<Setup>,
        /// Its move.
        mv: Move,
        /// Why that was refused.
        cause: RecordError,
    },
}
