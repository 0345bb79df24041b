//! What a flood does to each lane of a vector, however many lanes there are.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{u64x4, u64x8};

use super::layout::stride;
use crate::board::Direction;

/// Whether the CPU's vectors hold two copies of the board.
pub(super) const fn has_double_vectors<S: Simd>() -> bool {
    S::u64s::LEN == 8
}

/// One or two copies of the four classes.
pub(super) trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Single: Copy;
    const COPIES: usize;

    /// Keeps as many as it has room for.
    fn join(first: Self::Single, second: Self::Single) -> Self;
    fn copy(self, index: usize) -> Self::Single;
    fn is_zero(self) -> bool;
}

impl<S: Simd> Vector for u64x4<S> {
    type Single = Self;
    const COPIES: usize = 1;

    #[cfg_attr(force_inline, inline(always))]
    fn join(first: Self, _: Self) -> Self {
        first
    }

    #[cfg_attr(force_inline, inline(always))]
    fn copy(self, _: usize) -> Self {
        self
    }

    #[cfg_attr(force_inline, inline(always))]
    fn is_zero(self) -> bool {
        let [a, b, c, d] = self.into();
        a | b | c | d == 0
    }
}

impl<S: Simd> Vector for u64x8<S> {
    type Single = u64x4<S>;
    const COPIES: usize = 2;

    #[cfg_attr(force_inline, inline(always))]
    fn join(first: u64x4<S>, second: u64x4<S>) -> Self {
        first.combine(second)
    }

    #[cfg_attr(force_inline, inline(always))]
    fn copy(self, index: usize) -> u64x4<S> {
        if index == 0 { self.split().0 } else { self.split().1 }
    }

    #[cfg_attr(force_inline, inline(always))]
    fn is_zero(self) -> bool {
        self.simd_eq(0).all_true()
    }
}

/// A set of cells in each lane. A lane is `HALVES` words long, the low one first.
#[derive(Clone, Copy)]
pub(super) struct Bits<V, const HALVES: usize>(pub [V; HALVES]);

/// Builds `Bits` from an expression for each half. A closure might not be inlined.
macro_rules! each_half {
    ($half:ident => $value:expr) => {{
        let $half = 0;
        let mut halves = [$value; HALVES];
        if HALVES == 2 {
            let $half = HALVES - 1;
            halves[$half] = $value;
        }
        Bits(halves)
    }};
}
pub(super) use each_half;

impl<V: Vector, const HALVES: usize> Bits<V, HALVES> {
    /// The first of `singles` side by side, or over again if there are too few.
    #[cfg_attr(force_inline, inline(always))]
    pub fn join(singles: &[Bits<V::Single, HALVES>]) -> Self {
        each_half!(half => V::join(singles[0].0[half], singles[1 % singles.len()].0[half]))
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn copy(self, index: usize) -> Bits<V::Single, HALVES> {
        each_half!(half => self.0[half].copy(index))
    }

    #[cfg_attr(force_inline, inline(always))]
    pub fn is_empty(self) -> bool {
        (self.0[0] | self.0[HALVES - 1]).is_zero()
    }

    /// An empty set of the same type.
    #[cfg_attr(force_inline, inline(always))]
    pub fn cleared(self) -> Self {
        self & !self
    }

    /// Moves each bit up its lane, or down if `bits` is negative.
    #[cfg_attr(force_inline, inline(always))]
    pub fn shift(self, bits: i32) -> Self {
        let by = bits.unsigned_abs();
        let Self(mut halves) = each_half!(half => if bits < 0 { self.0[half] >> by } else { self.0[half] << by });
        if HALVES == 2 && bits < 0 {
            halves[0] = halves[0] | self.0[HALVES - 1] << (64 - by);
        } else if HALVES == 2 && bits > 0 {
            halves[HALVES - 1] = halves[HALVES - 1] | self.0[0] >> (64 - by);
        }
        Self(halves)
    }

    /// Moves each man `2 * hops` cells. What leaves the board comes out anywhere, and must be masked.
    #[cfg_attr(force_inline, inline(always))]
    pub fn hop(self, direction: Direction, hops: i32) -> Self {
        let (files, ranks) = direction.delta();
        self.shift(hops * (i32::from(ranks) * stride(HALVES) as i32 + i32::from(files)))
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident) => {
        impl<V: Vector, const HALVES: usize> $trait for Bits<V, HALVES> {
            type Output = Self;

            #[cfg_attr(force_inline, inline(always))]
fn $method(self, other: Self) -> Self {
                each_half!(half => self.0[half].$method(other.0[half]))
            }
        }
    };
}

operator!(BitAnd::bitand);
operator!(BitOr::bitor);
operator!(BitXor::bitxor);

impl<V: Vector, const HALVES: usize> Not for Bits<V, HALVES> {
    type Output = Self;

    #[cfg_attr(force_inline, inline(always))]
    fn not(self) -> Self {
        each_half!(half => !self.0[half])
    }
}
