//! [`Settings`]: the table of options, published for a form.

#[cfg(feature = "serde")]
mod serial;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use crate::options::error::RulesError;
use crate::options::{Choices, Chosen, Field, GameName, Preset};
use crate::rules::Variant;
use crate::variants;

/// The rules that a person is choosing in a form. They are always valid.
///
/// Draw a control for each of the [`fields`](Self::fields). When the person changes one, call [`set`](Self::set) and
/// draw the fields again, since one choice can change the others.
///
/// ```
/// use jumprace::Settings;
///
/// let mut settings: Settings = "halma,reply=true,limit=200".parse()?;
/// for field in settings.fields().iter().filter(|field| field.applies()) {
///     println!("{}: {}", field.title(), field.value());
/// }
///
/// // `reply` needs two players, so it gets its default again.
/// assert_eq!(settings.set("players", "4")?, ["reply"]);
/// assert_eq!(settings.get("men")?, "13");
/// assert_eq!(settings.rules().to_string(), "halma,players=4,limit=200,rank=progress");
///
/// // It comes back when it fits again.
/// assert_eq!(settings.set("players", "2")?, ["reply"]);
/// # Ok::<(), jumprace::RulesError>(())
/// ```
///
/// # Serde
///
/// When you serialise the settings, you get everything that a form shows. A later release may add fields and kinds, but
/// keeps those below. You cannot deserialise the result: store its field `rules`, and parse that.
///
/// | field | value |
/// |---|---|
/// | `rules` | the rules as text |
/// | `game`, `title` | the [`GameName`] and its title |
/// | `preset` | the name of the [`preset`](Self::preset), or null |
/// | `games` | all seven games, each with `name`, `title`, `presets` and `how_to_play`. A preset has `name` and `title`. Any of these names can be parsed as settings |
/// | `unplayable` | null, or the `kind`, `army` and `message` of what [`check_playable`](crate::Rules::check_playable) finds. The kind is `over-at-start`, `goal-out-of-reach`, `cannot-finish` or `no-time-to-leave-home` |
/// | `fields` | the [`fields`](Self::fields) |
///
/// | in a field | value |
/// |---|---|
/// | `key`, `title`, `help`, `notation`, `value`, `default`, `applies`, `prompt`, `group`, `is_basic` | as the methods of [`Field`] give them |
/// | `kind` | `switch`, `choice`, `number`, `camp`, `cells` or `seats` |
/// | `least` | the least value of a `number`, or null |
/// | `seats` | the seats that `seats` chooses from, or null |
/// | `choices` | each with its `value`, the keys that it `changes`, and its `title` |
#[derive(Clone)]
pub struct Settings {
    rules: Variant,
    set_aside: Choices,
}

impl Settings {
    /// The usual rules of a game. To start from a preset or from other rules, parse their text or use `From`.
    #[inline]
    pub fn new(game: GameName) -> Self {
        Variant::builder_for(game).build().expect("a game's defaults are valid").into()
    }

    /// The rules that are chosen. Call [`check_playable`](crate::Rules::check_playable) on them before a game starts.
    pub fn rules(&self) -> &Variant {
        &self.rules
    }

    /// The preset that stands for exactly these rules, if there is one.
    #[inline]
    pub fn preset(&self) -> Option<Preset> {
        self.rules
            .options()
            .name()
            .presets()
            .find(|preset| preset.name().parse().is_ok_and(|other: Self| other == *self))
    }

    /// A field for each option that the game has, in the order of [the guide](crate::guide::options).
    #[inline]
    pub fn fields(&self) -> Vec<Field> {
        self.chosen().fields()
    }

    /// The value of the option with this key, as text.
    ///
    /// Only one of `men`, `camp` and `home` is in use at a time, and only one of `teams` and `sides`. The others are
    /// `none`. For the number of men or of teams, ask [`Options`](crate::options::Options).
    ///
    /// # Errors
    ///
    /// If the game has no such option.
    #[inline]
    pub fn get(&self, key: &str) -> Result<String, RulesError> {
        let chosen = self.chosen();
        Ok(chosen.value(chosen.key(key)?).to_string())
    }

    /// Sets one option from text, and gives the keys of the other options that had to change. Empty text sets the default.
    ///
    /// If another option no longer fits, it gets its default again. If the default home does not fit either, as on a
    /// small board, the home becomes the largest triangle or square that fits. Both changes are undone once a later
    /// choice leaves room for what was there before.
    ///
    /// ```
    /// use jumprace::Settings;
    /// use jumprace::options::GameName;
    ///
    /// let mut settings = Settings::new(GameName::Ugolki);
    /// assert_eq!(settings.set("size", "6")?, ["camp"]);
    /// assert_eq!(settings.to_string(), "ugolki,size=6,camp=3x3");
    /// let error = settings.set("limit", "0").unwrap_err();
    /// assert_eq!(error.to_string(), "Last round: type a number from 1 up, or leave it empty.");
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game has no such option, or the value cannot be read or does not fit the players and the board. The
    /// settings are then as they were. The message about a value is a sentence for a player. To translate it, look
    /// up the key and the error's [`kind`](RulesError::kind).
    #[inline]
    pub fn set(&mut self, key: &str, value: &str) -> Result<Vec<&'static str>, RulesError> {
        let chosen = self.chosen();
        let key = chosen.key(key)?;
        let changed = chosen.read(key, value).and_then(|value| chosen.with(key, &value));
        let (options, set_aside) = changed.map_err(|error| chosen.reword(key, error))?;
        let changes = chosen.changes(key, &options);
        *self = Self { rules: self.rules.with_options(&options)?, set_aside };
        Ok(changes)
    }

    #[inline]
    fn chosen(&self) -> Chosen<'_> {
        let options = self.rules.options();
        Chosen { game: variants::game(options.name()).0, options, set_aside: &self.set_aside }
    }
}

impl GameName {
    /// The game's presets. A name that only stands for the default rules, such as `sternhalma`, is not among them.
    #[inline]
    pub fn presets(self) -> impl Iterator<Item = Preset> + Clone {
        variants::game(self).0.presets.iter().copied().filter(|preset| !preset.options.is_empty())
    }
}

impl From<Variant> for Settings {
    fn from(rules: Variant) -> Self {
        Self { rules, set_aside: Choices::default() }
    }
}

/// Settings are equal when their rules are.
impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for Settings {}

impl Hash for Settings {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules.hash(state);
    }
}

impl fmt::Debug for Settings {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Reads a rules text.
impl FromStr for Settings {
    type Err = RulesError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, RulesError> {
        text.parse::<Variant>().map(Self::from)
    }
}

/// The rules as text.
impl fmt::Display for Settings {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}
