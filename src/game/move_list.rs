//! The list that a game fills with its moves.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::Move;

/// More than any position known in the usual games needs: the record is Halma's, at under 800 moves. The generator
/// takes about 300 for scratch space.
const INLINE_MOVES: usize = 1344;
/// Room is filled 2 kB at a time, since a longer copy is slow to start.
static FILLER: [Move; 512] = [Move::from_bits(0); 512];

/// A list of moves that derefs to a slice. It holds about a thousand moves without allocating, and allocates if it
/// needs more room.
///
/// Make one for each ply of a search, and reuse it with [`Game::moves_into`](crate::Game::moves_into).
///
/// ```
/// use jumprace::{Move, MoveList};
///
/// let mut moves = MoveList::new();
/// moves.push("a1-c3".parse()?);
/// moves.push(Move::PASS);
/// moves.retain(|mv| mv.from().is_some());
/// assert_eq!(moves.len(), 1);
/// # Ok::<(), jumprace::ParseError>(())
/// ```
// Listing writes overlapping vectors, which are slow across the end of a page. With this alignment the first 120 moves
// never lie across one.
#[repr(align(512))]
#[derive(Clone, Default)]
pub struct MoveList {
    /// The moves, and after them initialised room, which the generator overwrites a vector at a time.
    room: SmallVec<[Move; INLINE_MOVES]>,
    len: usize,
}

impl MoveList {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// How many moves there are.
    // The slice has these two as well, but reaching it takes many calls in a build that is not optimised.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no move.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        match self.room.get_mut(self.len) {
            Some(slot) => *slot = mv,
            None => self.room.push(mv),
        }
        self.len += 1;
    }

    /// Empties the list, and keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps, in their order, the moves that pass `test`.
    #[inline]
    pub fn retain(&mut self, mut test: impl FnMut(&Move) -> bool) {
        let moves = &mut **self;
        let mut kept = 0;
        for i in 0..moves.len() {
            // Written whether it passes or not: the test is hard to predict.
            moves[kept] = moves[i];
            kept += usize::from(test(&moves[kept]));
        }
        self.len = kept;
    }

    /// Takes off the last move.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        self.len = self.len.checked_sub(1)?;
        Some(self.room[self.len])
    }

    /// Takes out the move at `index`, and puts the last move in its place.
    ///
    /// # Panics
    ///
    /// If the list has no such index, as `Vec::swap_remove` does.
    #[inline]
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> Move {
        let removed = self[index];
        self.len -= 1;
        self.room[index] = self.room[self.len];
        removed
    }

    /// Lets `write` add moves. It gets the room and how many moves that holds, and returns how many it then holds, or
    /// `None` to be called again with more room. A new list gets only the `usual` room, since filling all of it would
    /// cost more than most listings.
    #[inline(always)]
    pub(crate) fn append(&mut self, usual: usize, mut write: impl FnMut(&mut [Move], usize) -> Option<usize>) {
        let mut wanted = usual;
        self.len = loop {
            if self.room.len() < wanted {
                self.grow(wanted);
            }
            match write(&mut self.room, self.len) {
                Some(len) => break len,
                None if self.room.len() < INLINE_MOVES => wanted = INLINE_MOVES,
                None => wanted = 2 * self.room.len(),
            }
        };
    }

    #[inline(never)]
    fn grow(&mut self, len: usize) {
        while self.room.len() < len {
            self.room.extend_from_slice(&FILLER[..FILLER.len().min(len - self.room.len())]);
        }
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.room[..self.len]
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.room[..self.len]
    }
}

impl AsRef<[Move]> for MoveList {
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl Hash for MoveList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl Extend<Move> for MoveList {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.push(mv));
    }
}

impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let room = SmallVec::from_iter(moves);
        Self { len: room.len(), room }
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves { list: self, next: 0 }
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves {
    list: MoveList,
    next: usize,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mv = *self.list.get(self.next)?;
        self.next += 1;
        Some(mv)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.list[self.next..].iter().size_hint()
    }
}

impl ExactSizeIterator for Moves {}
impl core::iter::FusedIterator for Moves {}
