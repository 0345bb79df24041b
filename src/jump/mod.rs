//! The flood. Knows no games.

/// A move as the generator writes it: the origin's code in the high half, and the destination's in the low.
pub(crate) trait Packed: Copy {
    fn from_bits(bits: u32) -> Self;
}
