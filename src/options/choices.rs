//! Options as they were asked for, by text or by a builder, before any check.

use core::fmt;

use super::error::{Quoted, RulesError, Suggestion};
use super::values::Value;
use super::{BoardShape, Camp, Corners, Directions, Duty, Finish, Goal, GoalLock, JumpOver, Rank, Shelters, Stuck};
use crate::board::CellSet;
use crate::options::Sheet;

macro_rules! choices {
    ($($key:ident = $name:literal, $field:ident: $type:ty;)+) => {
        /// An option's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key {
            $($key,)+
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key),+];

            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }
        }

        /// A value for some of the options. It displays as `,key=value` for each.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct Choices {
            $(pub $field: Option<$type>,)+
        }

        impl Choices {
            pub fn has(&self, key: Key) -> bool {
                match key {
                    $(Key::$key => self.$field.is_some(),)+
                }
            }

            /// Sets an option from plain text.
            pub(super) fn read(&mut self, key: Key, text: &str) -> Result<(), RulesError> {
                match key {
                    $(Key::$key => self.$field = Some(read(key, text)?),)+
                }
                Ok(())
            }

            fn or(&self, other: &Self) -> Self {
                Self { $($field: self.$field.or(other.$field),)+ }
            }
        }

        impl fmt::Display for Choices {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                $(if let Some(value) = &self.$field {
                    write!(f, ",{}=", $name)?;
                    value.write(f)?;
                })+
                Ok(())
            }
        }
    };
}

// In the order in which they are written out.
choices! {
    Players = "players", players: u32;
    Armies = "armies", armies: u32;
    Teams = "teams", teams: Option<u32>;
    First = "first", first: u32;
    PlayOn = "play-on", play_on: bool;
    Board = "board", board: BoardShape;
    Size = "size", size: u32;
    Men = "men", men: u32;
    Camp = "camp", camp: Camp;
    Home = "home", home: CellSet;
    Directions = "directions", directions: Directions;
    Forward = "forward", forward: bool;
    JumpOver = "jump-over", jump_over: JumpOver;
    Corners = "corners", corners: Corners;
    Goal = "goal", goal: Goal;
    GoalLock = "goal-lock", goal_lock: GoalLock;
    HomeLock = "home-lock", home_lock: bool;
    Finish = "finish", finish: Finish;
    Stuck = "stuck", stuck: Stuck;
    Reply = "reply", reply: bool;
    LeaveHome = "leave-home", leave_home: Option<u32>;
    Limit = "limit", limit: Option<u32>;
    Rank = "rank", rank: Rank;
    Repetition = "repetition", repetition: Option<u32>;
    Duty = "duty", duty: Duty;
    Shelters = "shelters", shelters: Shelters;
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

fn read<T: Value>(key: Key, text: &str) -> Result<T, RulesError> {
    T::read(text).ok_or_else(|| {
        let suggestion = Suggestion::new(text, T::WORDS.iter().copied());
        RulesError::about(key, format_args!("`{key}` cannot be {}{suggestion}: it is {}", Quoted(text), T::choices()))
    })
}

/// A game, and the options asked for. Text and builders both make one, so that they meet in one validation.
#[derive(Clone)]
pub(crate) struct Request {
    pub sheet: &'static Sheet,
    /// What a preset, or the rules that this started from, has set.
    pub base: Choices,
    pub given: Choices,
}

impl Request {
    pub fn new(sheet: &'static Sheet, base: Choices) -> Self {
        Self { sheet, base, given: Choices::default() }
    }

    /// The given options over the base's. Any way of giving the home replaces the base's way.
    pub fn choices(&self) -> Choices {
        let Choices { men, camp, home, .. } = self.given;
        let merged = self.given.or(&self.base);
        if men.is_some() || camp.is_some() || home.is_some() { Choices { men, camp, home, ..merged } } else { merged }
    }
}
