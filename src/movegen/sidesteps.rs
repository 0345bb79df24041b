//! The quick way to see that an army has a move. Nearly every position has a step that takes no shift, or one, to find.

use super::layout::{Layout, Slot};
use super::masks::Masks;
use super::planes::{Planes, Selector};
use super::word::Words;
use crate::board::Direction;

/// Some of an army's steps: those from the first class to one other, and back.
#[derive(Clone, Copy)]
pub(crate) struct Sidesteps {
    /// Where they may start.
    starts: Words,
    army: Selector,
    /// They lead to the same bit of this class. On a board of one word it is 0, and they lead `rotation` bits up.
    class: u8,
    rotation: u8,
    /// In a game of at most two armies each has a plane to itself, and this says whether it is the second.
    plane: Option<bool>,
}

impl Sidesteps {
    /// Those along the files and those along the diagonals, the likelier first.
    pub(super) fn both(masks: &Masks) -> [Self; 2] {
        let steps = masks.limits.steps;
        let has_straight = steps.contains(Direction::North) || steps.contains(Direction::South);
        [Self::new(masks, has_straight), Self::new(masks, !has_straight)]
    }

    fn new(masks: &Masks, is_straight: bool) -> Self {
        let (class, rotation) = match masks.layout {
            Layout::Small if is_straight => (0, 32),
            Layout::Small => (0, if masks.limits.steps.contains(Direction::NorthEast) { 48 } else { 16 }),
            _ => (if is_straight { 2 } else { 3 }, 0),
        };
        let starts = masks.limits.cells.iter().filter(|&from| {
            let Slot(origin) = masks.layout.slot(from);
            let slot = (origin & !63 | (origin + u16::from(rotation)) & 63) ^ (64 * u16::from(class));
            let to = masks.layout.cell(Slot(slot));
            let is_allowed = |way: Direction| masks.step_origins[way as usize].contains(from);
            masks.layout.slot(to).0 == slot && Direction::between(from, to).is_some_and(is_allowed)
        });
        Self { starts: masks.layout.pack(starts.collect()).0[0], army: masks.army, class, rotation, plane: None }
    }

    /// The same steps, for one of the first two armies in a game that has no others.
    pub(super) fn in_duel(self, army: usize) -> Self {
        Self { plane: (self.class != 3).then_some(army == 1), ..self }
    }

    /// A bit for each of the steps that is open, as nearly always some are.
    #[inline(always)]
    pub fn open(&self, planes: &Planes) -> u64 {
        let Some(plane) = self.plane else { return self.open_between(planes, 0) };
        let men = |class: usize| planes.low_word(plane as usize, class) & self.starts[class];
        let taken = |class: usize| planes.low_word(0, class) | planes.low_word(1, class);
        match self.class {
            0 => men(0) & !taken(0).rotate_right(self.rotation as u32),
            _ => men(0) & !taken(2) | men(2) & !taken(0),
        }
    }

    /// The bits of [`open`](Self::open) that stay so, whatever comes to a cell or leaves it.
    pub fn spared_by(&self, cell: Slot) -> u64 {
        !(cell.bit() | cell.bit().rotate_right(self.rotation.into()))
    }

    /// Whether one is open, or a like step between the other two classes.
    pub(super) fn are_open(&self, planes: &Planes) -> bool {
        self.open(planes) != 0 || self.open_between(planes, 1) != 0
    }

    #[inline(never)]
    fn open_between(&self, planes: &Planes, one: usize) -> u64 {
        let men = |class: usize| {
            let plane = |plane: usize| planes.low_word(plane, class) ^ self.army[plane];
            plane(0) & plane(1) & plane(2) & self.starts[class]
        };
        let from = |class: usize, other: usize| men(class) & !planes.taken(other).rotate_right(self.rotation as u32);
        let other = one ^ (self.class as usize % 4);
        from(one, other) | from(other, one)
    }
}
