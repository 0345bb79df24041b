//! The flood that suits each board, and how it is tuned.
//!
//! A mispredicted branch costs as much as two rounds, so each loop first does, unasked, about as much as nine
//! mid-game positions in ten need. None of these figures changes the moves or their order.

use fearless_simd::Simd;

use super::flood::{Sink, View};

/// A kind of board, as a type, so that each gets code of its own. A class takes `HALVES` words.
pub(super) trait Shape<const HALVES: usize> {
    const DIRECTIONS: usize;
    /// Whether a class is at most 4 × 4.
    const IS_SMALL: bool = false;
    /// The rounds of short hops before the first that is tested for having found nothing.
    const SURE_ROUNDS: usize = 0;
    /// How many men of a class are picked out at a time.
    const MEN_BURST: usize;
    /// How many of a man's chains are written at a time.
    const CHAIN_BURST: usize;

    /// Hands the steps and chains of the view's men to `sink`.
    fn moves<S: Simd>(view: View<'_, S, HALVES>, sink: &mut impl Sink<S, HALVES>) -> Option<()>;

    /// `moves` for a view of just one man.
    fn moves_of_one<S: Simd>(view: View<'_, S, HALVES>, sink: &mut impl Sink<S, HALVES>) -> Option<()>;
}

macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $name:ident<$halves:literal> { $($constant:ident: $type:ty = $value:literal,)+ => $moves:expr, $moves_of_one:expr }
    )+) => {$(
        $(#[$doc])*
        pub(super) struct $name;

        impl Shape<$halves> for $name {
            $(const $constant: $type = $value;)+

            #[inline(always)]
            fn moves<S: Simd>(view: View<'_, S, $halves>, sink: &mut impl Sink<S, $halves>) -> Option<()> {
                $moves(view, sink)
            }

            #[inline(always)]
            fn moves_of_one<S: Simd>(view: View<'_, S, $halves>, sink: &mut impl Sink<S, $halves>) -> Option<()> {
                $moves_of_one(view, sink)
            }
        }
    )+};
}

shapes! {
    /// The star and the diamond.
    Hexagonal<1> {
        DIRECTIONS: usize = 6, SURE_ROUNDS: usize = 3, MEN_BURST: usize = 5, CHAIN_BURST: usize = 8,
        => View::short_hops::<Self, 3>, View::short_hops::<Self, 1>
    }
    /// The same with long hops, on lines of up to 14 cells.
    Long<1> {
        DIRECTIONS: usize = 6, MEN_BURST: usize = 5, CHAIN_BURST: usize = 12,
        => View::long_hops::<Self, 6>, View::long_hops::<Self, 6>
    }
    /// The same on the largest diamonds.
    Longest<1> {
        DIRECTIONS: usize = 6, MEN_BURST: usize = 5, CHAIN_BURST: usize = 12,
        => View::long_hops::<Self, 7>, View::long_hops::<Self, 7>
    }
    /// Squares up to 8 × 8.
    Small<1> {
        DIRECTIONS: usize = 8, SURE_ROUNDS: usize = 3, MEN_BURST: usize = 6, CHAIN_BURST: usize = 8, IS_SMALL: bool = true,
        => View::tiled_hops::<Self, _>, View::short_hops::<Self, 1>
    }
    /// Squares up to 16 × 16.
    Square<1> {
        DIRECTIONS: usize = 8, SURE_ROUNDS: usize = 3, MEN_BURST: usize = 8, CHAIN_BURST: usize = 10,
        => View::short_hops::<Self, 5>, View::short_hops::<Self, 1>
    }
    /// The 17 × 17 square.
    Wide<2> {
        DIRECTIONS: usize = 8, SURE_ROUNDS: usize = 2, MEN_BURST: usize = 6, CHAIN_BURST: usize = 6,
        => View::short_hops::<Self, 3>, View::short_hops::<Self, 1>
    }
}
