//! [`HouseRule`], and how rules carry one and name it in their text.

use alloc::boxed::Box;

use super::definition::{Rules, Variant};
use super::kind::{Amended, Kind};
use crate::game::Move;
use crate::rules::{Amend, Amendment, LegalMoves, Men, Position};

/// A rule on top of a built-in game: which moves it forbids or adds, and what else a move does to the men.
///
/// Both functions get the game *without* the rule, which they can ask about the position. Their answers must depend on
/// nothing but their arguments.
///
/// ```
/// use jumprace::house::{HouseRule, LegalMoves};
/// use jumprace::{Game, Position, Ugolki, Variant};
///
/// struct NoRetreat;
///
/// impl HouseRule for NoRetreat {
///     const NAME: &str = "no-retreat";
///
///     fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
///         moves.forbid("a man may not move away from its goal", |mv| game.gain(position, mv) < 0);
///     }
/// }
///
/// let game = Ugolki::default().with_house_rule::<NoRetreat>();
/// assert_eq!(game.to_string(), "ugolki,house-rule=no-retreat");
/// let refusal = game.play(&game.parse_position("c3/h1 1")?, "c3-b2".parse()?).unwrap_err();
/// assert_eq!(refusal.to_string(), "a man may not move away from its goal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait HouseRule: 'static {
    /// The rule's name in the rules' text, and so in saved games. It must be made of lower-case letters, digits and
    /// `-`, or the code does not compile.
    const NAME: &'static str;

    /// Forbids and adds moves for the army to move. If none is left, the army passes or is stuck, as the game says.
    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        let _ = (game, position, moves);
    }

    /// Changes the men after a step, a chain or a drop. `position` is the one before the move. In `men` the man has
    /// moved already, and has changed places with any man that stood on its destination.
    fn after_move(game: &Variant, position: &Position, mv: Move, men: &mut Men<'_>) {
        let _ = (game, position, mv, men);
    }
}

/// Any of the seven games under the house rule `R`. It has all the methods of [`Rules`].
///
/// Its text is that of the game, followed by `,house-rule=` and the rule's name. It reads only such text, so a saved
/// game opens as a `Record<HouseGame<R>>`, and never under other rules by mistake.
pub type HouseGame<R> = Rules<Amended<R>>;

/// The variant keeps the rule, but its text can be read only as a [`HouseGame`].
impl<R: HouseRule> From<HouseGame<R>> for Variant {
    fn from(game: HouseGame<R>) -> Self {
        game.cast()
    }
}

/// # House rules
impl<K: Kind> Rules<K> {
    /// The name of the game's [`HouseRule`], if it has one.
    pub fn house_rule(&self) -> Option<&'static str> {
        self.hooks.map(|hooks| hooks.name)
    }

    /// Why the house rule ended the game, in its own words.
    pub(crate) fn house_sentence(&self, _: &Position) -> Option<&'static str> {
        None
    }
}

/// A house rule as a value.
#[derive(Debug)]
pub struct Hooks {
    pub(crate) name: &'static str,
    revise: fn(&Variant, &Position, &mut LegalMoves<'_>),
    after_move: fn(&Variant, &Position, Move, &mut Men<'_>),
}

impl Hooks {
    pub(crate) const fn of<R: HouseRule>() -> &'static Self {
        const {
            let mut name = R::NAME.as_bytes();
            while let [b'a'..=b'z' | b'0'..=b'9' | b'-', rest @ ..] = name {
                name = rest;
            }
            assert!(name.is_empty() && !R::NAME.is_empty(), "a house rule's name is made of a to z, 0 to 9 and `-`");
            &Self { name: R::NAME, revise: R::revise, after_move: R::after_move }
        }
    }

    pub(crate) fn amending(&'static self, game: Variant) -> Amendment {
        Box::new((self, game))
    }
}

impl Amend for (&Hooks, Variant) {
    fn revise(&self, position: &Position, moves: &mut LegalMoves<'_>) {
        (self.0.revise)(&self.1, position, moves);
    }

    fn after_move(&self, position: &Position, mv: Move, men: &mut Men<'_>) {
        (self.0.after_move)(&self.1, position, mv, men);
    }
}
