use core::fmt;
use core::marker::PhantomData;

use super::kind::{self, Kind, Named};
use super::{Pyramid, Rules, Ugolki, Variant};
use crate::board::{Cell, CellSet};
use crate::game::Army;
use crate::options::error::RulesError;
use crate::options::{
    BoardShape, Camp, Choices, Corners, Directions, Duty, Finish, GameName, Goal, GoalLock, JumpOver, Rank, Request,
    Shelters, Stuck,
};
use crate::variants::{pyramid, ugolki};

/// Sets a game's options one by one. Each game's builder has the options that fit it, under their names in text, and
/// only [`build`](Self::build) can fail. [The guide](crate::guide::options) gives each option's values and default.
///
/// `teams`, `goal`, `finish`, `reply` and `leave_home` fit only some seatings. Set to its default, each is taken back,
/// and then fits any.
///
/// ```
/// use jumprace::ChineseCheckers;
/// use jumprace::options::Corners;
///
/// let game = ChineseCheckers::builder().players(3).corners(Corners::Pass).build()?;
/// assert_eq!(game.to_string(), "chinese-checkers,players=3,corners=pass");
///
/// let error = ChineseCheckers::builder().players(3).reply(true).build().unwrap_err();
/// assert_eq!(error.option(), Some("reply"));
/// # Ok::<(), jumprace::RulesError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Builder<K: Kind> {
    request: Request,
    kind: PhantomData<K>,
}

impl<K: Named> Rules<K> {
    /// A builder that starts from the usual game.
    pub fn builder() -> Builder<K> {
        Builder::default()
    }
}

impl Variant {
    /// A builder that starts from the usual rules of a game chosen at run time.
    pub fn builder_for(name: GameName) -> Builder<kind::Any> {
        Builder::new(name, Choices::default())
    }
}

impl Ugolki {
    /// A builder that starts from the preset `ugolki-russian`: twelve men, no diagonals, a last reply, home left by
    /// round 40 and the end after round 80.
    pub fn russian() -> Builder<kind::Ugolki> {
        Builder::new(GameName::Ugolki, (ugolki::RUSSIAN.choices)())
    }
}

impl Pyramid {
    /// A builder that starts from the preset `pyramid-draughts`: men move diagonally forward, hop only enemies, and
    /// pass when stuck.
    pub fn draughts() -> Builder<kind::Pyramid> {
        Builder::new(GameName::Pyramid, (pyramid::DRAUGHTS.choices)())
    }
}

impl<K: Kind> Rules<K> {
    /// A builder that starts from these rules, as from a preset. A forced back end is not carried over.
    ///
    /// ```
    /// let game: jumprace::Variant = "halma,players=4".parse()?;
    /// assert_eq!(game.to_builder().limit(300).build()?.to_string(), "halma,players=4,limit=300");
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    pub fn to_builder(&self) -> Builder<K> {
        Builder::new(self.options().name, self.options().written.clone())
    }
}

impl<K: Named> Default for Builder<K> {
    fn default() -> Self {
        Self::new(kind::games::<K>()[0], Choices::default())
    }
}

impl<K: Kind> fmt::Debug for Builder<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Builder({}{})", self.request.sheet.name, self.request.choices())
    }
}

/// The value after `unless` takes the option back, so that the seats can then change to some that it does not fit.
macro_rules! setters {
    ($($(#[$doc:meta])* $option:ident($($argument:ident: $type:ty),+) = $value:expr $(, unless $neutral:expr)?;)+) => {$(
        $(#[$doc])*
        pub fn $option(mut self, $($argument: $type),+) -> Self {
            self.request.given.$option = Some($value);
            $(if self.request.given.$option == Some($neutral) {
                (self.request.given.$option, self.request.base.$option) = (None, None);
            })?
            self
        }
    )+};
}

impl<K: Kind> Builder<K> {
    fn new(name: GameName, base: Choices) -> Self {
        Self { request: Request::new(kind::sheet(name), base), kind: PhantomData }
    }

    /// Checks the options together, and builds the rules on the fastest back end.
    ///
    /// # Errors
    ///
    /// If a value is out of range, an option does not fit the game or its seats, or two options clash.
    pub fn build(&self) -> Result<Rules<K>, RulesError> {
        Rules::build(&self.request)
    }

    setters! {
        /// How many players there are. 1 is solitaire.
        players(players: u32) = players;
        /// The army that opens.
        first(opener: Army) = opener.index() as u32 + 1;
        /// In a duel, whether the second player has one more move when the opener finishes, and draws by finishing.
        reply(reply: bool) = reply, unless false;
        /// The round after which the game ends, or `None`.
        limit(round: impl Into<Option<u32>>) = round.into();
        /// How often a position must stand for a record to end, from 2, or `None`.
        repetition(times: impl Into<Option<u32>>) = times.into();
    }
}

impl<K: kind::Multiplayer> Builder<K> {
    setters! {
        /// How many teams four or six players form, or `None`.
        teams(teams: impl Into<Option<u32>>) = teams.into(), unless None;
        /// With three or more sides, whether play goes on for the other places once one has finished.
        play_on(play_on: bool) = play_on;
        /// How many men each army has. In Ugolki, set the [`camp`](Self::camp) or the [`home`](Self::home).
        men(men: u32) = men;
    }
}

impl<K: kind::Multiplayer + kind::Race> Builder<K> {
    setters! {
        /// How many armies each player moves.
        armies(armies: u32) = armies;
    }
}

impl<K: kind::Resizable> Builder<K> {
    setters! {
        /// The side of a star's corner, or of any other board.
        size(size: u32) = size;
        /// A rectangular home at `a1`. Not on the star.
        camp(files: u8, ranks: u8) = Camp { files, ranks };
    }
}

impl<K: kind::Race> Builder<K> {
    setters! {
        /// The first army's home, in any shape.
        home(cells: impl IntoIterator<Item = Cell>) = CellSet::from_iter(cells);
        /// Whether men move only in directions that gain.
        forward(forward: bool) = forward;
        /// Whether a man may leave its goal.
        goal_lock(lock: GoalLock) = lock;
        /// Whether a man that has left home may not return.
        home_lock(lock: bool) = lock;
        /// When an army is finished. Each side must be one army.
        finish(finish: Finish) = finish, unless Finish::All;
        /// In a duel, the round after which a side with a man at home loses, or `None`.
        leave_home(round: impl Into<Option<u32>>) = round.into(), unless None;
        /// How sides that are still playing are placed.
        rank(rank: Rank) = rank;
    }
}

impl<K: kind::Chaining> Builder<K> {
    setters! {
        /// The men that a hop may go over.
        jump_over(men: JumpOver) = men;
        /// What happens when the army to move has no move.
        stuck(stuck: Stuck) = stuck;
    }
}

impl<K: kind::Star> Builder<K> {
    setters! {
        /// The star or the diamond.
        board(shape: BoardShape) = shape;
        /// What an army may do in the star's other corners.
        corners(corners: Corners) = corners;
        /// Where three players on the star are going.
        goal(goal: Goal) = goal, unless Goal::Opposite;
    }
}

impl<K: kind::Square> Builder<K> {
    setters! {
        /// The ways that men move.
        directions(directions: Directions) = directions;
    }
}

impl<K: kind::Compulsory> Builder<K> {
    setters! {
        /// How the duty to jump is enforced.
        duty(duty: Duty) = duty;
    }
}

impl<K: kind::Sheltered> Builder<K> {
    setters! {
        /// Whether sheltered men may move again.
        shelters(shelters: Shelters) = shelters;
    }
}
