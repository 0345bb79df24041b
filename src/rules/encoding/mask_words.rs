//! A mask of bits, written a word at a time.

use bitvec::domain::PartialElement;
use bitvec::mem::bits_of;
use bitvec::order::BitOrder;
use bitvec::ptr::Mut;
use bitvec::store::BitStore;

/// The words of a mask that begins with the lowest bit of a word. A bit past its end is ignored.
pub(super) struct MaskWords<'a, T: BitStore, O: BitOrder> {
    whole: &'a mut [T::Unalias],
    /// The word that the mask ends in, if it has only some of its bits.
    last: Option<PartialElement<'a, Mut, T, O>>,
}

impl<'a, T: BitStore, O: BitOrder> MaskWords<'a, T, O> {
    const WIDTH: usize = bits_of::<T::Mem>();

    #[inline(always)]
    pub fn cleared(whole: &'a mut [T::Unalias], mut last: Option<PartialElement<'a, Mut, T, O>>) -> Self {
        whole.iter_mut().for_each(|word| word.store_value(Self::word(0)));
        last.iter_mut().for_each(|word| _ = word.clear());
        Self { whole, last }
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize) {
        self.add(index / Self::WIDTH, Self::word(1) << (index % Self::WIDTH));
    }

    /// Sets those of the eight bits from `first` on that are set in `bits`.
    #[inline(always)]
    pub fn set_eight(&mut self, first: usize, bits: u8) {
        let (word, shift, bits) = (first / Self::WIDTH, first % Self::WIDTH, Self::word(bits));
        self.add(word, bits << shift);
        self.add(word + 1, bits >> 1_usize >> (Self::WIDTH - 1 - shift));
    }

    #[inline(always)]
    fn word(bits: u8) -> T::Mem {
        T::Mem::try_from(bits).unwrap_or_default()
    }

    #[inline(always)]
    fn add(&mut self, index: usize, bits: T::Mem) {
        if let Some(word) = self.whole.get_mut(index) {
            word.store_value(word.load_value() | bits);
        } else if let Some(word) = self.last.as_mut().filter(|_| index == self.whole.len()) {
            word.store_value(word.load_value() | bits);
        }
    }
}
