//! [`Settings`]: the form of the options, together with the rules that it gives.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use super::build::request;
use super::text::parse;
use crate::options::error::RulesError;
use crate::options::{Field, Form, GameName, Preset};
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
/// // If you choose four players, `reply` is switched off, because it needs two.
/// assert_eq!(settings.set("players", "4")?, ["reply"]);
/// assert_eq!(settings.get("men")?, "13");
/// assert_eq!(settings.rules().to_string(), "halma,players=4,limit=200,rank=progress");
///
/// // It comes back when you choose two again.
/// assert_eq!(settings.set("players", "2")?, ["reply"]);
/// # Ok::<(), jumprace::RulesError>(())
/// ```
///
/// # Serde
///
/// When you serialise the settings, you get everything that a form shows. A later release may add fields and kinds. You
/// cannot deserialise the whole: store its field `rules`, and deserialise that as a [`Variant`].
///
/// | field | value |
/// |---|---|
/// | `rules` | the rules as text |
/// | `game`, `title` | the [`GameName`] and its title |
/// | `preset` | the name of the [`preset`](Self::preset), or null |
/// | `how_to_play` | [how to play](crate::options::Options::how_to_play) under these rules |
/// | `games` | all seven games, each with `name`, `title`, `presets` and `how_to_play`. A preset has `name` and `title`. Any of these names can be parsed as settings |
/// | `unplayable` | null, or the [`Unplayable`](crate::Unplayable) that [`check_playable`](crate::Rules::check_playable) finds |
/// | `fields` | the [`fields`](Self::fields) |
///
/// | in a field | value |
/// |---|---|
/// | `key`, `title`, `help`, `value`, `value_title`, `default`, `applies`, `prompt`, `group`, `is_basic` | as the methods of [`Field`] give them |
/// | `kind` | `switch`, `choice`, `number`, `camp`, `cells` or `seats` |
/// | `least` | the least value of a `number`, or null |
/// | `seats` | the seats that `seats` chooses from, or null |
/// | `choices` | each with its `value`, the keys that it `changes`, and its `title` |
#[derive(Clone)]
pub struct Settings {
    rules: Variant,
    form: Form,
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
        let mut presets = self.rules.options().name().presets();
        presets.find(|preset| preset.name().parse() == Ok(self.rules.clone()))
    }

    /// A field for each option that the game has, in the order of [the guide](crate::guide::options).
    #[inline]
    pub fn fields(&self) -> Vec<Field> {
        self.form.fields()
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
        Ok(self.form.value(self.form.key(key)?).to_string())
    }

    /// Sets one option from text, and gives the keys of the other options that had to change.
    ///
    /// A value that you set is yours, even if it was the default at the time. It gives way only while it does not fit
    /// a later choice, and then comes back. Empty text makes an option follow its default again. If the default home
    /// does not fit, as on a small board, the home becomes the largest triangle or square that does.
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
    /// up the error's [`option`](RulesError::option) and [`kind`](RulesError::kind).
    #[inline]
    pub fn set(&mut self, key: &str, value: &str) -> Result<Vec<&'static str>, RulesError> {
        self.set_all([(key, value)])
    }

    /// Sets several options together, as [`set`](Self::set) sets one. Their order does not matter, and they mean what
    /// they would in a rules text. Use it for a whole form that a client has sent.
    ///
    /// ```
    /// use jumprace::Settings;
    /// use jumprace::options::GameName;
    ///
    /// let mut settings = Settings::new(GameName::Ugolki);
    /// settings.set_all([("camp", "5x5"), ("size", "12")])?; // the camp alone would not fit
    /// assert_eq!(settings.to_string(), "ugolki,size=12,camp=5x5");
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `set`, and if a key is given twice or two of the values clash. Nothing is set then.
    pub fn set_all(
        &mut self,
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Vec<&'static str>, RulesError> {
        let pairs = Vec::from_iter(pairs);
        let (form, changes) =
            self.form.set(&Vec::from_iter(pairs.iter().map(|(key, value)| (key.as_ref(), value.as_ref()))))?;
        *self = Self { rules: self.rules.with_options(&form.options)?, form };
        Ok(changes)
    }
}

impl GameName {
    /// The game's presets. A name that only stands for the default rules, such as `sternhalma`, is not among them.
    #[inline]
    pub fn presets(self) -> impl Iterator<Item = Preset> + Clone {
        variants::game(self).0.presets.iter().copied().filter(|preset| !preset.options.is_empty())
    }

    /// How to play the game under its usual rules, for a list of games. For the rules in play, ask
    /// [their options](crate::options::Options::how_to_play).
    #[inline]
    pub fn how_to_play(self) -> String {
        Settings::new(self).rules.options().how_to_play()
    }
}

impl From<Variant> for Settings {
    fn from(rules: Variant) -> Self {
        Self { form: Form::new(&request(rules.options()), rules.options().clone()), rules }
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

/// Reads a rules text. Every value in it counts as [set](Settings::set).
impl FromStr for Settings {
    type Err = RulesError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (rules, request) = parse(text, GameName::ALL, None)?;
        Ok(Self { form: Form::new(&request, rules.options().clone()), rules })
    }
}

/// The rules as text.
impl fmt::Display for Settings {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Settings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        struct Game {
            name: GameName,
            title: &'static str,
            presets: Vec<Preset>,
            how_to_play: String,
        }

        #[derive(serde::Serialize)]
        struct Settings<'a> {
            rules: &'a Variant,
            game: GameName,
            title: &'static str,
            preset: Option<&'static str>,
            how_to_play: String,
            games: Vec<Game>,
            unplayable: Option<crate::rules::Unplayable>,
            fields: Vec<Field>,
        }

        let describe = |&name: &GameName| Game {
            name,
            title: name.title(),
            presets: name.presets().collect(),
            how_to_play: name.how_to_play(),
        };
        let (rules, game) = (&self.rules, self.rules.options().name());
        let settings = Settings {
            rules,
            game,
            title: game.title(),
            preset: self.preset().map(|preset| preset.name()),
            how_to_play: rules.options().how_to_play(),
            games: GameName::ALL.iter().map(describe).collect(),
            unplayable: rules.check_playable().err(),
            fields: self.fields(),
        };
        settings.serialize(serializer)
    }
}
