//! [`HouseRule`]: a user's own rule, which has its say on a game's moves, on what they do, and on how it ends.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::ops::Deref;

use super::definition::{Rules, Variant};
use super::kinds::{Kind, sealed};
use super::position::{Call, Position};
use super::rulebook::{Amend, Hooks, Judgement, Rulebook, Rulings};
use crate::board::{Cell, CellSet};
use crate::game::{Army, Hop, Move, MoveKind, MoveList, Places, Reason, Side};
use crate::movegen::{Planes, Walker};
use crate::options::GameName;

/// A rule on top of a built-in game: which moves it forbids or adds, what else a move does to the men, and how the
/// game ends.
///
/// All its functions get the game *without* the rule, which they can ask about the position. Their answers must depend on
/// nothing but their arguments.
///
/// ```
/// use jumprace::house::{HouseRule, LegalMoves};
/// use jumprace::{Game, Position, Ugolki, Variant};
///
/// struct NoRetreat;
///
/// impl HouseRule for NoRetreat {
///     const NAME: &str = "no-retreat";
///
///     fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
///         moves.forbid("a man may not move away from its goal", |mv| game.gain(position, mv) < 0);
///     }
/// }
///
/// let game = Ugolki::default().with_house_rule::<NoRetreat>();
/// assert_eq!(game.to_string(), "ugolki,house-rule=no-retreat");
/// let refusal = game.play(&game.parse_position("c3/h1 1")?, "c3-b2".parse()?).unwrap_err();
/// assert_eq!(refusal.to_string(), "a man may not move away from its goal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait HouseRule: 'static {
    /// The rule's name in the rules' text, and so in saved games. It must be made of lower-case letters, digits and
    /// `-`, or the code does not compile.
    const NAME: &'static str;

    /// Forbids and adds moves for the army to move. If none is left, the army passes or is stuck, as the game says.
    fn revise(game: &Variant, position: &Position, moves: &mut LegalMoves<'_>) {
        let _ = (game, position, moves);
    }

    /// Changes the men after a step, a chain or a drop. `position` is the one before the move. In `men` the man has
    /// moved already, and has changed places with any man that stood on its destination.
    fn after_move(game: &Variant, position: &Position, mv: Move, men: &mut Men<'_>) {
        let _ = (game, position, mv, men);
    }

    /// Says whether an army has finished, or gives `None` to leave that to the game. It is asked after each move, and
    /// must look only at the men. An army that has finished stays finished.
    fn has_finished(game: &Variant, position: &Position, army: Army) -> Option<bool> {
        let _ = (game, position, army);
        None
    }

    /// Says how the sides stand in a position, and whether the game is over. `game.outcome(position)` tells how it would
    /// end without you.
    fn judge(game: &Variant, position: &Position, verdict: &mut Verdict<'_>) {
        let _ = (game, position, verdict);
    }
}

/// Any of the seven games under the house rule `R`. It has all the methods of [`Rules`].
///
/// Its text is that of the game, followed by `,house-rule=` and the rule's name. It reads only such text, so a saved
/// game opens as a `Record<HouseGame<R>>`, and never under other rules by mistake.
pub type HouseGame<R> = Rules<Amended<R>>;

/// The variant keeps the rule, but its text can be read only as a [`HouseGame`].
impl<R: HouseRule> From<HouseGame<R>> for Variant {
    fn from(game: HouseGame<R>) -> Self {
        game.cast()
    }
}

/// The steps, hops and drops of the army to move, for a [`HouseRule`] to change. It derefs to
/// a slice of the moves that are legal so far.
///
/// Each `reason` is a sentence for the player who tries a forbidden move, and becomes a
/// [`MoveError::Other`](crate::MoveError::Other).
pub struct LegalMoves<'a> {
    book: &'a Rulebook,
    position: &'a Position,
    moves: &'a mut MoveList,
    /// The one move whose reason is wanted.
    asked: Option<Move>,
    rulings: Rulings,
}

impl LegalMoves<'_> {
    /// Forbids the moves that pass `test`.
    pub fn forbid(&mut self, reason: &'static str, mut test: impl FnMut(Move) -> bool) {
        self.moves.retain(|&mv| {
            let is_forbidden = test(mv);
            if is_forbidden && Some(mv) == self.asked {
                self.rulings.reason = Some(reason);
            }
            !is_forbidden
        });
    }

    /// If any move passes `test`, forbids all those that do not. Says whether any did.
    pub fn require(&mut self, reason: &'static str, mut test: impl FnMut(Move) -> bool) -> bool {
        let is_due = self.iter().any(|&mv| test(mv));
        self.forbid(reason, |mv| is_due && !test(mv));
        is_due
    }

    /// Every hop that is still allowed on the way of a man that still has a move.
    #[inline]
    pub fn hops(&self) -> Vec<Hop> {
        let (planes, mut hops) = (self.book.planes(self.position), Vec::new());
        for origin in self.iter().filter_map(|mv| mv.from()).collect::<CellSet>() {
            hops.extend(self.pick_up(&planes, origin).all_hops());
        }
        hops
    }

    /// Forbids those of the [`hops`](Self::hops) that pass `test`. A chain stays legal if it can reach its end by other
    /// hops, and its [`path`](crate::Rules::path) then goes that way.
    #[inline]
    pub fn forbid_hops(&mut self, reason: &'static str, mut test: impl FnMut(Hop) -> bool) {
        let forbidden = Vec::from_iter(self.hops().into_iter().filter(|&hop| test(hop)));
        let planes = self.book.planes(self.position);
        for hops in forbidden.chunk_by(|one, other| one.origin == other.origin) {
            let (origin, reach) = (hops[0].origin, self.pick_up(&planes, hops[0].origin).reach());
            self.rulings.hops.extend(hops);
            self.rulings.hop_reasons.resize(self.rulings.hops.len(), reason);
            let lost = reach - self.pick_up(&planes, origin).reach();
            self.forbid(reason, |mv| mv.from() == Some(origin) && mv.to().is_some_and(|to| lost.contains(to)));
        }
    }

    fn pick_up<'a>(&'a self, planes: &'a Planes, origin: Cell) -> Walker<'a> {
        self.book.pick_up(planes, self.position.turn, origin).avoiding(&self.rulings.hops)
    }

    /// Adds the move of the man on `from` to any other cell. If a man stands there, the two change places.
    ///
    /// It says `false`, and adds nothing, if the move is legal already, if `from` has no man of the army to move, or if
    /// `to` is off the board, is a hole, or holds a man of an army that has finished.
    #[inline]
    pub fn add(&mut self, from: Cell, to: Cell) -> bool {
        let (book, position, mv) = (self.book, self.position, Move::new(from, to));
        let is_own = is_in_play(book, position, from) && position.army_at(from) == Some(position.turn);
        let fits = is_own && from != to && is_in_play(book, position, to) && !self.contains(&mv);
        if fits {
            self.moves.push(mv);
        }
        fits
    }
}

impl Deref for LegalMoves<'_> {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        self.moves
    }
}

impl fmt::Debug for LegalMoves<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.fmt(f)
    }
}

/// Whether a house rule may put a man on a cell, or take one from it.
fn is_in_play(book: &Rulebook, position: &Position, cell: Cell) -> bool {
    book.playable.contains(cell) && position.army_at(cell).is_none_or(|army| !position.out.contains(army))
}

/// The men just after a move, for a [`HouseRule`] to change before the turn ends.
///
/// Whatever you do, the result is a valid position. A change that would spoil it is refused: the method says `false`,
/// and changes nothing. So cells off the board, holes, and the men of an army that has finished stay as they are.
pub struct Men<'a> {
    book: &'a Rulebook,
    before: &'a Position,
    mv: Move,
    /// The path that a player spelt, to be tried in place of the usual one.
    spelt: Option<&'a [Cell]>,
    after: Position,
    /// Whether more has happened than in a move of the usual game.
    is_changed: bool,
}

impl Men<'_> {
    /// Whose man stands on a cell now.
    #[inline]
    pub fn army_at(&self, cell: Cell) -> Option<Army> {
        self.after.army_at(cell).filter(|_| self.book.playable.contains(cell))
    }

    /// The hops of the move, along its [`path`](crate::Rules::path). A step and a drop have none.
    #[inline]
    pub fn hops(&self) -> Vec<Hop> {
        let MoveKind::Travel { from, to } = self.mv.kind() else { return Vec::new() };
        let (planes, rulings) = (self.book.planes(self.before), self.book.rulings(self.before));
        let man = self.book.pick_up(&planes, self.before.turn, from).avoiding(&rulings.hops);
        let hop = |link: &[Cell]| man.hops_from(link[0]).find(|hop| hop.to == link[1]);
        self.spelt.unwrap_or(&man.path(to)).windows(2).filter_map(hop).collect()
    }

    /// Exchanges what stands on two cells. If one is empty, that moves a man.
    #[inline]
    pub fn swap(&mut self, one: Cell, other: Cell) -> bool {
        let (book, after) = (self.book, &mut self.after);
        if one == other || !is_in_play(book, after, one) || !is_in_play(book, after, other) {
            return false;
        }
        // Distinct men are known by their cells, so the first waits off the board until the second has moved.
        let aside = if book.has_distinct_men() { crate::cell!("a11") } else { other };
        let [first, second] = [one, other].map(|cell| after.army_at(cell));
        for (army, from, to) in [(first, one, aside), (second, other, one), (first, aside, other)] {
            army.into_iter().for_each(|army| book.family.move_man(book, after, army, from, to));
        }
        self.is_changed = true;
        true
    }

    /// Takes the man on a cell off the board.
    ///
    /// If that was its army's last man, the army has finished if [your rule says so](HouseRule::has_finished).
    /// Otherwise its side has withdrawn, but the mover's own side cannot lose its last man so. In Conspirators the army
    /// drops the man again. In Salta no man can be taken.
    #[inline]
    pub fn capture(&mut self, cell: Cell) -> bool {
        let (book, mut after) = (self.book, self.after);
        let is_free = is_in_play(book, &after, cell) && !book.has_distinct_men();
        let Some(army) = after.army_at(cell).filter(|_| is_free) else { return false };
        book.take_man(&mut after, army, cell);
        if after.men(army).is_empty() && !book.sheet.has_shelters() && !book.shows_finished(&after, army) {
            let side = book.seat(army).turn.side();
            if side == book.seat(self.before.turn).turn.side() {
                return false;
            }
            book.retire(&mut after, side);
            book.lift(&mut after, side);
        }
        (self.after, self.is_changed) = (after, true);
        true
    }

    /// Sets the [`tally`](Position::tally), which is all that a rule can remember. It is saved with the position.
    #[inline]
    pub fn set_tally(&mut self, tally: u16) {
        self.is_changed |= tally != self.after.tally;
        self.after.tally = tally;
    }

    /// Makes a move as the usual game does, lets `amend` change the men, and ends the turn.
    #[inline]
    fn play(
        book: &Rulebook,
        before: &Position,
        mv: Move,
        spelt: Option<&[Cell]>,
        amend: &dyn Fn(&mut Men<'_>),
    ) -> Position {
        let after = Position { call: Call::None, ..*before };
        let mut men = Men { book, before, mv, spelt, after, is_changed: false };
        match mv.kind() {
            MoveKind::Travel { from, to } if men.army_at(to).is_some() => _ = men.swap(from, to),
            MoveKind::Travel { from, to } => book.family.move_man(book, &mut men.after, before.turn, from, to),
            MoveKind::Drop(cell) => book.family.put_men(book, &mut men.after, before.turn, &[cell]),
            _ => return book.family.play(book, before, mv),
        }
        amend(&mut men);
        if !men.is_changed {
            // Only such a move can be called back.
            return book.family.play(book, before, mv);
        }
        book.end_move(&mut men.after, None);
        men.after
    }
}

impl fmt::Debug for Men<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Men").field(&self.after).finish()
    }
}

/// How a position stands, for a [`HouseRule`] to change.
///
/// Sides are placed by a key that you give for each, and the least key is best. Whatever you say, sides that have
/// withdrawn come last.
pub struct Verdict<'a> {
    book: &'a Rulebook,
    position: &'a Position,
    judgement: Judgement,
}

impl Verdict<'_> {
    /// Ends the game, with [`Reason::HouseRule`], and places every side by its key. The sentence tells the players why,
    /// as in "a side was still in its zone after round 30".
    ///
    /// It holds in place of any other ending, unless all sides but one have withdrawn.
    pub fn end<T: Ord>(&mut self, sentence: &'static str, mut key: impl FnMut(Side) -> T) {
        if self.judgement.ending != Some(Reason::Withdrawal) {
            let withdrawn = |side: Side| self.position.withdrawn.place(side.index()).map(core::cmp::Reverse);
            let places = Places::ranking(self.book.sides().map(|side| (withdrawn(side), key(side))));
            self.judgement.ending = Some(Reason::HouseRule);
            self.judgement.decision = places.map(|places| (places, sentence));
        }
    }

    /// Places the sides that are still playing, as the option `rank` otherwise does. That gives the
    /// [`standings`](Rules::standings), and the places when the game ends in another way, such as at its `limit`.
    pub fn rank<T: Ord>(&mut self, key: impl FnMut(Side) -> T) {
        self.judgement.standings = Some(self.book.rank_sides(self.position, key));
    }

    /// Gives the winner this score, if the game is over.
    #[inline]
    pub fn score(&mut self, points: u16) {
        self.judgement.points = Some(points);
    }

    /// Where a side's finish would end the game, lets the others play on until they have finished too.
    #[inline]
    pub fn play_on(&mut self) {
        let (book, position) = (self.book, self.position);
        self.judgement.plays_on = true;
        if self.judgement.ending == Some(Reason::Finished) && book.sides().any(|side| book.is_playing(position, side)) {
            self.judgement.ending = book.ending_by_play(position);
        }
    }
}

impl fmt::Debug for Verdict<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Verdict").field(&self.judgement).finish()
    }
}

/// A house rule with the game that it amends.
struct Applied<R> {
    usual: Variant,
    rule: PhantomData<fn() -> R>,
}

impl<R> Applied<R> {
    /// A position as the rule is shown it, which the game without the rule takes for its own.
    fn show(&self, position: &Position, ending: Option<Reason>) -> Position {
        let book = &self.usual.book;
        let mut shown = Position { rules: book.id, cannot_move: !book.can_move(position, position.turn), ..*position };
        book.set_ending(&mut shown, ending);
        shown
    }
}

impl<R: HouseRule> Amend for Applied<R> {
    fn name(&self) -> &'static str {
        R::NAME
    }

    fn revise(&self, book: &Rulebook, position: &Position, moves: &mut MoveList, asked: Option<Move>) -> Rulings {
        let mut legal = LegalMoves { book, position, moves, asked, rulings: Rulings::default() };
        R::revise(&self.usual, &self.show(position, None), &mut legal);
        legal.rulings
    }

    fn play(&self, book: &Rulebook, position: &Position, mv: Move, spelt: Option<&[Cell]>) -> Position {
        Men::play(book, position, mv, spelt, &|men| R::after_move(&self.usual, &self.show(position, None), mv, men))
    }

    fn shows_finished(&self, position: &Position, army: Army) -> Option<bool> {
        R::has_finished(&self.usual, &self.show(position, None), army)
    }

    fn judge(&self, book: &Rulebook, position: &Position, ending: Option<Reason>) -> Judgement {
        let mut verdict = Verdict { book, position, judgement: Judgement { ending, ..Judgement::default() } };
        R::judge(&self.usual, &self.show(position, ending), &mut verdict);
        verdict.judgement
    }
}

impl<K: Kind> Rules<K> {
    /// Why the house rule ended the game, in its own words.
    pub(crate) fn house_sentence(&self, position: &Position) -> Option<&'static str> {
        self.book.house_judgement(position).decision.map(|(_, sentence)| sentence)
    }

    /// Whether the house rule has taken the place of the option `rank`.
    pub(crate) fn is_ranked_by_house_rule(&self, position: &Position) -> bool {
        self.book.house_judgement(position).standings.is_some()
    }
}

/// The kind of a [`HouseGame`]. Set the game's options before you add the rule.
pub struct Amended<R>(PhantomData<fn() -> R>);

impl<R: HouseRule> Kind for Amended<R> {}

impl<R: HouseRule> sealed::Sealed for Amended<R> {
    const GAMES: &[GameName] = GameName::ALL;
    const HOUSE_RULE: Option<&'static Hooks> = {
        let mut name = R::NAME.as_bytes();
        while let [b'a'..=b'z' | b'0'..=b'9' | b'-', rest @ ..] = name {
            name = rest;
        }
        assert!(name.is_empty() && !R::NAME.is_empty(), "a house rule's name is made of a to z, 0 to 9 and `-`");
        Some(&Hooks {
            name: R::NAME,
            amend: |book| Box::new(Applied::<R> { usual: Rules::new(book, None), rule: PhantomData }),
        })
    };
}

// Written out, since a derive would ask the same of the rule.
impl<R> Copy for Amended<R> {}
impl<R> Eq for Amended<R> {}

impl<R> Clone for Amended<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> PartialEq for Amended<R> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<R> Hash for Amended<R> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<R> fmt::Debug for Amended<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Amended")
    }
}
