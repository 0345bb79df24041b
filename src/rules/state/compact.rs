//! The small collections that a position is made of.

use crate::game::Army;
use crate::movegen::MAX_ARMIES;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ArmySet(pub u8);

impl ArmySet {
    #[inline(always)]
    pub fn contains(self, army: Army) -> bool {
        army.index() < MAX_ARMIES && self.0 >> army.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn set(&mut self, army: Army, member: bool) {
        let index = army.index() % MAX_ARMIES;
        self.0 = self.0 & !(1 << index) | u8::from(member) << index;
    }
}

/// Indices of armies or of sides, in the order in which something befell them. Each is held plus 1, and 0 is the end.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Order([u8; MAX_ARMIES]);

impl Order {
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        self.0.into_iter().map_while(|held| usize::from(held).checked_sub(1))
    }

    #[inline(never)]
    pub fn place(self, index: usize) -> Option<usize> {
        self.iter().position(|held| held == index)
    }

    pub fn contains(self, index: usize) -> bool {
        self.place(index).is_some()
    }

    /// Adds an index at the end, unless it is there already.
    #[inline(never)]
    pub fn push(&mut self, index: usize) {
        if let Some(slot) = self.0.iter_mut().find(|held| [0, index + 1].contains(&usize::from(**held))) {
            *slot = index as u8 + 1;
        }
    }
}

impl FromIterator<usize> for Order {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut order = Self::default();
        indices.into_iter().for_each(|index| order.push(index));
        order
    }
}
