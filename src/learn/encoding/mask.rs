//! The kinds of mask in which the legal actions are set.

use bitvec::domain::PartialElement;
use bitvec::mem::bits_of;
use bitvec::order::BitOrder;
use bitvec::ptr::Mut;
use bitvec::slice::BitSlice;
use bitvec::store::BitStore;

use crate::movegen::{Isa, Ones};

/// A mask that has been cleared. An index past its end, which a position of other rules may give, is ignored.
pub(super) trait Mask {
    /// Whether [`set_word`](Self::set_word) is quick, where a CPU has the instructions for it.
    const TAKES_WORDS: bool = false;

    fn set(&mut self, index: usize);

    /// Sets those of the eight entries from `first` on that are set in `bits`. It may clear the others.
    fn set_eight(&mut self, first: usize, bits: u8) {
        self.set_each(Ones(bits.into()), |bit| first + bit);
    }

    /// Sets the entry that `index` gives for each bit.
    #[inline(always)]
    fn set_each(&mut self, bits: Ones, index: impl Fn(usize) -> usize) {
        bits.for_each(|bit| self.set(index(bit)));
    }

    /// Sets those of the 64 entries from `first` on that are set in `bits`.
    #[inline(always)]
    fn set_word(&mut self, _: impl Isa, first: usize, bits: u64) {
        self.set_each(Ones(bits), |bit| first + bit);
    }
}

impl<T: Copy + From<bool>> Mask for [T] {
    const TAKES_WORDS: bool = true;

    #[inline(always)]
    fn set(&mut self, index: usize) {
        if let Some(number) = self.get_mut(index) {
            *number = true.into();
        }
    }

    #[inline(always)]
    fn set_eight(&mut self, first: usize, bits: u8) {
        if let Some(numbers) = self.get_mut(first..first + 8) {
            numbers.iter_mut().zip(&FLAGS[usize::from(bits)]).for_each(|(number, &flag)| *number = flag.into());
        }
    }

    #[inline(always)]
    fn set_each(&mut self, bits: Ones, index: impl Fn(usize) -> usize) {
        bits.each_at_least_once(|bit| self.set(index(bit)));
    }

    #[inline(always)]
    fn set_word(&mut self, isa: impl Isa, first: usize, bits: u64) {
        let (Some(numbers), Some(flags)) = (self.get_mut(first..first + 64), isa.expand(bits)) else {
            return Ones(bits).for_each(|bit| self.set(first + bit));
        };
        // The compiler makes this one masked store for each vector.
        for (number, flag) in numbers.iter_mut().zip(flags) {
            if flag != 0 {
                *number = true.into();
            }
        }
    }
}

/// The bits of each byte.
static FLAGS: [[bool; 8]; 256] = {
    let (mut flags, mut index) = ([[false; 8]; 256], 0);
    while index < 8 * 256 {
        flags[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 != 0;
        index += 1;
    }
    flags
};

impl<T: BitStore, O: BitOrder> Mask for BitSlice<T, O> {
    fn set(&mut self, index: usize) {
        self.get_mut(index).into_iter().for_each(|bit| bit.commit(true));
    }
}

/// The words of a mask that begins with the lowest bit of a word.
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

impl<T: BitStore, O: BitOrder> Mask for MaskWords<'_, T, O> {
    #[inline(always)]
    fn set(&mut self, index: usize) {
        self.add(index / Self::WIDTH, Self::word(1) << (index % Self::WIDTH));
    }

    #[inline(always)]
    fn set_eight(&mut self, first: usize, bits: u8) {
        let (word, shift, bits) = (first / Self::WIDTH, first % Self::WIDTH, Self::word(bits));
        self.add(word, bits << shift);
        self.add(word + 1, bits >> 1_usize >> (Self::WIDTH - 1 - shift));
    }
}
