//! The macro that turns the table of options into code.

/// Makes four things from the rows: the enum `Key`, each key's `Row`, the struct `Options`, and the macro
/// `for_each_setter`, from which the builder makes its methods.
macro_rules! options {
    ($(
        $(#[doc = $help:literal])+
        $variant:ident($key:literal, $title:literal) {
            $field:ident: $type:ty $(as $borrowed:ty)? = $default:expr,
            set<$($kind:ident),+>($($argument:ident: $argument_type:ty),+) = $value:expr,
            $($column:ident: $entry:expr,)*
        }
    )+) => {
        /// Names an option.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Key {
            $($variant,)+
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn row(self) -> &'static Row {
                #[allow(clippy::needless_update, reason = "a row may give every field")]
                static ROWS: [Row; Key::ALL.len()] = [$(Row {
                    key: $key,
                    title: $title,
                    help: concat!($($help),+),
                    form: <$type>::FORM,
                    default: |frame| {
                        let default: fn(&Frame) -> $type = $default;
                        default(frame).into_value()
                    },
                    $($column: $entry,)*
                    ..Row::PLAIN
                }),+];
                &ROWS[self as usize]
            }
        }

        /// The value of every option in a valid set of rules, defaults included. Get it from
        /// [`Rules::options`](crate::Rules::options).
        ///
        /// An option that the game does not have still tells you how the game is played. For example,
        /// [`jump_over`](Self::jump_over) is `Enemy` in Salta, and [`shelters`](Self::shelters) is `Free` in Halma.
        /// [`men`](Self::men) counts the men even if `camp` or `home` gave the home, and
        /// [`teams`](Self::teams) counts the teams even if `sides` formed them.
        #[derive(Clone)]
        pub struct Options {
            pub(crate) name: GameName,
            $(pub(crate) $field: $type,)+
            /// The options that differ from their defaults, in the table's order.
            pub(super) written: Vec<(Key, Value)>,
        }

        impl Options {
            /// Takes a value for each key.
            pub(super) fn new(name: GameName, values: &[Value], written: Vec<(Key, Value)>) -> Self {
                Self { name, $($field: Typed::from_value(&values[Key::$variant as usize]),)+ written }
            }

            /// Which of the seven games it is.
            pub fn name(&self) -> GameName {
                self.name
            }

            $(accessor! {
                #[doc = concat!($title, ": the [option](crate::guide::options) `", $key, "`.\n")]
                $(#[doc = $help])+
                $field: $type $(as $borrowed)?
            })+
        }

        macro_rules! for_each_setter {
            ($setter:ident) => {$(
                $setter! {
                    #[doc = concat!($title, ": the [option](crate::guide::options) `", $key, "`.\n")]
                    $(#[doc = $help])+
                    $field<$($kind),+>($($argument: $argument_type),+) sets $variant: $type = $value
                }
            )+};
        }
        pub(crate) use for_each_setter;
    };
}

macro_rules! accessor {
    ($(#[$doc:meta])* $field:ident: $type:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> $type {
            self.$field
        }
    };
    ($(#[$doc:meta])* $field:ident: $type:ty as $borrowed:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> $borrowed {
            self.$field.as_deref()
        }
    };
}

pub(super) use {accessor, options};
