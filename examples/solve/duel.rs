//! The value of every position of two players, worked backwards from those where the game is over.
//!
//! A lost position makes every position before it a win. A won position makes those before it *due*: the next sweep
//! looks at their moves, and one whose moves all lead to the opponent's wins is lost. What is still open when nothing
//! is due is a draw.

use std::num::NonZero;

use indicatif::ProgressBar;
use jumprace::options::{Finish, Stuck};
use jumprace::{Army, Game, Move, MoveKind, MoveList, Position, Retrograde, Side, Unmove, Variant};

use crate::Result;
use crate::bits::Bits;
use crate::index::{Images, Index, Men};
use crate::meter::{self, Meter};

// What an entry holds, for the player to move.
const OPEN: u8 = 0;
const DUE: u8 = 1;
/// An illegal position is kept as a win, since nobody would choose a move into it.
const WIN: u8 = 2;
const LOSS: u8 = 3;

const ARMIES: [Army; 2] = [Army::new(0), Army::new(1)];

/// How many positions there are of each value. The rest are draws.
#[derive(Default)]
pub struct Counts {
    /// By side.
    pub wins: [u64; 2],
    pub illegal: u64,
}

pub struct Duel<'a> {
    game: &'a Variant,
    retrograde: Retrograde<'a>,
    index: Index<'a, 2>,
    values: Bits,
}

impl<'a> Duel<'a> {
    pub fn new(game: &'a Variant, threads: NonZero<u16>) -> Result<Self> {
        let index = Index::new(game)?;
        Ok(Self { game, retrograde: game.retrograde(), values: Bits::new(index.entries(), threads)?, index })
    }

    pub fn positions(&self) -> u64 {
        self.index.positions()
    }

    pub fn solve(&self) -> Result<Counts> {
        let (bar, mut counts) = (meter::bar(self.positions()), Counts::default());
        let new_worker = || Worker::new(self, &bar);
        bar.set_prefix("ends");
        let workers = self.values.sweep(OPEN, new_worker, Worker::mark_end)?;
        counts.illegal = workers.into_iter().map(|worker| worker.counts.illegal).sum();
        bar.set_position(counts.illegal);
        for sweep in 1.. {
            bar.set_prefix(format!("sweep {sweep}"));
            let known = counts.wins;
            for worker in self.values.sweep(DUE, new_worker, Worker::judge)? {
                counts.wins = [0, 1].map(|side| counts.wins[side] + worker.counts.wins[side]);
            }
            if counts.wins == known {
                break;
            }
        }
        Ok(counts)
    }

    /// Who wins a legal position that has all its men, once the table is solved. `None` for a draw.
    pub fn winner(&self, position: &Position) -> Option<Side> {
        let (men, mover) = (ARMIES.map(|army| self.game.men(position, army)), self.game.turn(position).army());
        winner(self.values.get(self.index.images(&men, mover).entry()), mover)
    }

    fn position(&self, men: &Men<2>, turn: Army) -> Position {
        self.game.position_with_men(men, turn).expect("any placement of two armies is a position")
    }

    /// Whether a move could lead to an illegal position, by filling the last empty cell of the opponent's goal.
    fn could_be_cornered(&self, men: &Men<2>, mover: Army) -> bool {
        self.game.options().finish() == Finish::Full && (self.game.goal(opponent(mover)) - men[0] - men[1]).len() == 1
    }
}

/// One thread's part of a sweep.
struct Worker<'a> {
    duel: &'a Duel<'a>,
    counts: Counts,
    meter: Meter<'a>,
    moves: MoveList,
    unmoves: Vec<Unmove>,
    /// The lists that `find_before` fills: for a loss, and for a win that follows from it.
    lists: [Vec<(Unmove, u64)>; 2],
}

impl<'a> Worker<'a> {
    fn new(duel: &'a Duel, bar: &'a ProgressBar) -> Self {
        let (counts, moves, unmoves, lists) = Default::default();
        Self { duel, counts, meter: Meter::new(bar), moves, unmoves, lists }
    }

    /// Marks a position as illegal, or as due if its value may follow from no other position.
    fn mark_end(&mut self, entry: u64) {
        let (duel, (men, mover)) = (self.duel, self.duel.index.at(entry));
        self.meter.add(duel.index.positions_per_entry());
        let position = duel.position(&men, mover);
        if duel.game.outcome(&position).is_none() && !duel.could_be_cornered(&men, mover) {
            return;
        }
        let images = duel.index.images(&men, mover);
        if images.entry() != entry {
            // The mirror image has the entry, and this one stays unused.
            return;
        }
        let is_illegal = duel.game.has_finished(&position, mover);
        duel.values.set_if(entry, is_unsettled, if is_illegal { WIN } else { DUE });
        if is_illegal {
            self.counts.illegal += images.count() << u8::from(duel.index.swaps_colours());
        }
    }

    /// Settles a position that is due, if its value follows from what is known.
    fn judge(&mut self, entry: u64) {
        let duel = self.duel;
        // It is opened before its moves are looked at, so that news from another thread makes it due again.
        if !duel.values.set_if(entry, |value| value == DUE, OPEN) {
            return;
        }
        let (men, mover) = duel.index.at(entry);
        let position = duel.position(&men, mover);
        let value = self.value(&men, &position, mover);
        if value != OPEN && duel.values.set_if(entry, is_unsettled, value) {
            self.spread(&men, &position, value);
        }
    }

    /// A move to a loss for the opponent is not looked for: that loss makes this position a win as it spreads.
    fn value(&mut self, men: &Men<2>, position: &Position, mover: Army) -> u8 {
        let Duel { game, index, values, .. } = self.duel;
        let by_standings = || match game.standings(position).leader() {
            Some(side) if side.index() == mover.index() => WIN,
            Some(_) => LOSS,
            None => OPEN,
        };
        game.moves_into(position, &mut self.moves);
        if self.moves.is_empty() {
            return by_standings();
        }
        let next = index.images(men, opponent(mover));
        if self.moves.iter().any(|&mv| values.get(next.entry_after(mover, mv)) != WIN) {
            return OPEN;
        }
        let is_illegal = |&mv: &Move| game.has_finished(&game.play_unchecked(position, mv), opponent(mover));
        if !self.duel.could_be_cornered(men, mover) || !self.moves.iter().all(is_illegal) {
            return LOSS;
        }
        // Every move leads to an illegal position, so the mover is stuck.
        match (game.options().stuck(), values.get(next.entry())) {
            (Stuck::End, _) => by_standings(),
            (_, WIN) => LOSS,
            (_, LOSS) => WIN,
            _ => OPEN,
        }
    }

    /// Counts a position that has just been settled, and tells the positions before it.
    fn spread(&mut self, men: &Men<2>, position: &Position, value: u8) {
        let (duel, mover) = (self.duel, self.duel.game.turn(position).army());
        let images = duel.index.images(men, opponent(mover));
        self.count(images.count(), mover, value);
        if duel.could_be_cornered(men, opponent(mover)) {
            // A player who is cornered passes, which the rules do not list as a move.
            duel.values.set_if(images.entry(), |value| value == OPEN, DUE);
        }
        let mut before = std::mem::take(&mut self.lists[usize::from(value == WIN)]);
        self.find_before(&images, position, &mut before);
        for &(unmove, entry) in &before {
            if value == WIN {
                duel.values.set_if(entry, |value| value == OPEN, DUE);
            } else if duel.values.set_if(entry, is_unsettled, WIN) {
                let mut men = *men;
                if let MoveKind::Travel { from, to } = unmove.mv().kind() {
                    men[unmove.army()] ^= [from, to].into();
                }
                self.spread(&men, &duel.retrograde.unplay(position, unmove), WIN);
            }
        }
        self.lists[usize::from(value == WIN)] = before;
    }

    fn find_before(&mut self, images: &Images<2>, position: &Position, before: &mut Vec<(Unmove, u64)>) {
        let (duel, last) = (self.duel, opponent(self.duel.game.turn(position).army()));
        duel.retrograde.unmoves_into(position, &mut self.unmoves);
        // A move that makes the opponent finish keeps the turn, and is not allowed. Before a drop, a man is missing.
        let is_in_table = |unmove: &&Unmove| unmove.army() == last && !matches!(unmove.mv().kind(), MoveKind::Drop(_));
        before.clear();
        before.extend(self.unmoves.iter().filter(is_in_table).map(|&way| (way, images.entry_before(way))));
        duel.values.fetch(before.iter().map(|&(_, entry)| entry));
    }

    fn count(&mut self, positions: u64, mover: Army, value: u8) {
        let (index, side) = (&self.duel.index, mover.index() ^ usize::from(value == LOSS));
        for side in [side, 1 - side].into_iter().take(1 + usize::from(index.swaps_colours())) {
            self.counts.wins[side] += positions;
            self.meter.add(positions);
        }
    }
}

fn is_unsettled(value: u8) -> bool {
    value <= DUE
}

fn opponent(army: Army) -> Army {
    ARMIES[1 - army.index()]
}

fn winner(value: u8, mover: Army) -> Option<Side> {
    let army = if value == WIN { mover } else { opponent(mover) };
    (!is_unsettled(value)).then(|| Side::new(army.index() as u8))
}
