//! The quick way to see that an army has a move. Nearly every position has a step that takes no shift, or one, to find.

use super::layout::{Layout, Slot};
use super::masks::Masks;
use super::planes::{Planes, Selector};
use super::word::Words;
use crate::board::Direction;

/// Some of an army's steps.
#[derive(Clone, Copy)]
pub(crate) struct Sidesteps {
    /// Where they may start.
    starts: Words,
    army: Selector,
    way: Way,
    /// In a game of at most two armies each has a plane to itself, and this says whether it is the second.
    plane: Option<bool>,
}

#[derive(Clone, Copy)]
enum Way {
    /// On a board of one word, they lead so many bits up.
    InWord(u8),
    /// They lead to the same bit of the class in the next rank, or with 3 of the class along the diagonal.
    Across(u8),
}

impl Sidesteps {
    pub const NONE: Self = Self { starts: [0; 4], army: [0; 3], way: Way::InWord(0), plane: None };

    /// Those along the files and those along the diagonals, the likelier first.
    pub(super) fn both(masks: &Masks) -> [Self; 2] {
        let steps = masks.limits.steps;
        let has_straight = steps.contains(Direction::North) || steps.contains(Direction::South);
        [Self::new(masks, has_straight), Self::new(masks, !has_straight)]
    }

    fn new(masks: &Masks, is_straight: bool) -> Self {
        let (layout, steps) = (masks.layout, masks.limits.steps);
        let way = match layout {
            Layout::Small if is_straight => Way::InWord(32),
            Layout::Small => Way::InWord(if steps.contains(Direction::NorthEast) { 48 } else { 16 }),
            _ => Way::Across(if is_straight { 2 } else { 3 }),
        };
        let leads_to = |Slot(from)| match way {
            Way::InWord(bits) => (from + u16::from(bits)) % 64,
            _ => from ^ (64 * if is_straight { 2 } else { 3 }),
        };
        let starts = masks.limits.cells.iter().filter(|&from| {
            let slot = leads_to(layout.slot(from));
            let to = layout.cell(Slot(slot));
            let is_allowed = |way: Direction| masks.step_origins[way as usize].contains(from);
            layout.slot(to).0 == slot && Direction::between(from, to).is_some_and(is_allowed)
        });
        Self { starts: layout.pack(starts.collect()).0[0], army: masks.army, way, plane: None }
    }

    /// The same steps, for one of the first two armies in a game that has no others.
    pub(super) fn in_duel(self, army: usize) -> Self {
        Self { plane: (!matches!(self.way, Way::Across(3))).then_some(army == 1), ..self }
    }

    /// Whether one to or from the first class is open, as is nearly always so.
    #[inline(always)]
    pub fn are_open(&self, planes: &Planes) -> bool {
        if let Some(plane) = self.plane {
            let men = |class: usize| planes.low_word(plane as usize, class) & self.starts[class];
            let taken = |class: usize| planes.low_word(0, class) | planes.low_word(1, class);
            return match self.way {
                Way::InWord(bits) => men(0) & !taken(0).rotate_right(bits as u32) != 0,
                Way::Across(_) => men(0) & !taken(2) | men(2) & !taken(0) != 0,
            };
        }
        match self.way {
            Way::InWord(bits) => self.men(planes, 0) & !planes.taken(0).rotate_right(bits as u32) != 0,
            Way::Across(class) => self.join(planes, 0, class as usize % 4),
        }
    }

    /// Whether one between the other two classes is open.
    pub(super) fn are_others_open(&self, planes: &Planes) -> bool {
        matches!(self.way, Way::Across(class) if self.join(planes, 1, 1 ^ (class as usize % 4)))
    }

    #[inline(always)]
    fn join(&self, planes: &Planes, one: usize, other: usize) -> bool {
        self.men(planes, one) & !planes.taken(other) | self.men(planes, other) & !planes.taken(one) != 0
    }

    #[inline(always)]
    fn men(&self, planes: &Planes, class: usize) -> u64 {
        let plane = |plane: usize| planes.low_word(plane, class) ^ self.army[plane];
        plane(0) & plane(1) & plane(2) & self.starts[class]
    }
}
