//! The flood that suits each board, and how it is tuned.
//!
//! A mispredicted branch costs as much as two rounds, so each loop first does, unasked, about as much as nine
//! mid-game positions in ten need. None of these figures changes the moves or their order.

use fearless_simd::{Simd, u64x4, u64x8};

use super::bits::has_double_vectors;
use super::flood::{Sink, View};

/// A kind of board, as a type, so that each gets code of its own. A class takes `HALVES` words.
pub(super) trait Shape<const HALVES: usize> {
    const DIRECTIONS: usize;
    /// How many cells away the man that a hop goes over may stand.
    const LONGEST_HOP: usize = 1;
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

/// `flood` takes so many men of a class at a time, on vectors of one copy of the board or of two.
macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $name:ident<$halves:literal> {
            $($constant:ident: $type:ty = $value:literal;)+
            => $flood:ident($single:literal, $double:literal)
        }
    )+) => {$(
        $(#[$doc])*
        pub(super) struct $name;

        impl Shape<$halves> for $name {
            $(const $constant: $type = $value;)+

            #[inline(always)]
            fn moves<S: Simd>(view: View<'_, S, $halves>, sink: &mut impl Sink<S, $halves>) -> Option<()> {
                if const { has_double_vectors::<S>() && $double > 1 } {
                    view.$flood::<Self, u64x8<S>, $double>(sink)
                } else {
                    view.$flood::<Self, u64x4<S>, $single>(sink)
                }
            }

            #[inline(always)]
            fn moves_of_one<S: Simd>(view: View<'_, S, $halves>, sink: &mut impl Sink<S, $halves>) -> Option<()> {
                view.$flood::<Self, u64x4<S>, 1>(sink)
            }
        }
    )+};
}

shapes! {
    /// The star and the diamond.
    Hexagonal<1> {
        DIRECTIONS: usize = 6; SURE_ROUNDS: usize = 3; MEN_BURST: usize = 5; CHAIN_BURST: usize = 8;
        => short_hops(3, 4)
    }
    /// The same with long hops, on lines of up to 14 cells.
    Long<1> {
        DIRECTIONS: usize = 6; LONGEST_HOP: usize = 6; MEN_BURST: usize = 5; CHAIN_BURST: usize = 12;
        => long_hops(1, 2)
    }
    /// The same on the largest diamonds.
    Longest<1> {
        DIRECTIONS: usize = 6; LONGEST_HOP: usize = 7; MEN_BURST: usize = 5; CHAIN_BURST: usize = 12;
        => long_hops(1, 2)
    }
    /// Squares up to 8 × 8.
    Small<1> {
        DIRECTIONS: usize = 8; SURE_ROUNDS: usize = 3; MEN_BURST: usize = 6; CHAIN_BURST: usize = 8;
        IS_SMALL: bool = true;
        => tiled_hops(4, 1)
    }
    /// Squares up to 16 × 16.
    Square<1> {
        DIRECTIONS: usize = 8; SURE_ROUNDS: usize = 3; MEN_BURST: usize = 8; CHAIN_BURST: usize = 10;
        => short_hops(5, 6)
    }
    /// The 17 × 17 square.
    Wide<2> {
        DIRECTIONS: usize = 8; SURE_ROUNDS: usize = 2; MEN_BURST: usize = 6; CHAIN_BURST: usize = 6;
        => short_hops(3, 4)
    }
}
