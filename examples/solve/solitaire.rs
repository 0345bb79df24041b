//! A shortest solution of a solitaire, by a breadth-first search backwards from the goal.
//!
//! An entry holds 0 until the search reaches it, and then a label: its distance from the goal, modulo 3, plus 1.

use std::num::NonZero;

use indicatif::ProgressBar;
use jumprace::{Army, Game, Move, Position, Retrograde, Variant};

use crate::Result;
use crate::bits::Bits;
use crate::index::Index;
use crate::meter::{self, Meter};

const UNSEEN: u8 = 0;
const ARMY: Army = Army::new(0);

pub struct Solitaire<'a> {
    game: &'a Variant,
    retrograde: Retrograde<'a>,
    index: Index<'a, 1>,
    labels: Bits,
}

impl<'a> Solitaire<'a> {
    pub fn new(game: &'a Variant, threads: NonZero<u16>) -> Result<Self> {
        let index = Index::new(game)?;
        Ok(Self { game, retrograde: game.retrograde(), labels: Bits::new(index.entries(), threads)?, index })
    }

    /// The moves of a shortest solution, if there is any.
    pub fn solve(&mut self) -> Result<Option<Vec<Move>>> {
        let (bar, mut position, mut solution) = (meter::bar(self.index.positions()), self.game.start(), Vec::new());
        loop {
            let Some(distance) = self.search(&position, &bar)? else { return Ok(None) };
            let line = self.follow_labels(position, distance);
            if line.len() == distance {
                solution.extend(line);
                return Ok(Some(solution));
            }
            // Where moves cannot be undone, one that loses two moves has the same label as one that gains one. The
            // first two moves are sure, since the search did not go far enough to label such a loss.
            for &mv in &line[..2] {
                position = self.game.play(&position, mv)?;
                solution.push(mv);
            }
            self.labels.clear();
        }
    }

    /// Labels positions until it reaches `target`, and gives its distance.
    fn search(&self, target: &Position, bar: &ProgressBar) -> Result<Option<usize>> {
        let goal = self.index.images(&[self.game.goal(ARMY)], ARMY).entry();
        self.labels.set_if(goal, |_| true, label(0));
        bar.reset();
        let mut distance = 0;
        while self.label_of(target) == UNSEEN {
            distance += 1;
            bar.set_prefix(format!("move {distance}"));
            let new_worker = || (Vec::new(), Meter::new(bar), false);
            let workers =
                self.labels.sweep(label(distance - 1), new_worker, |(unmoves, meter, has_found), entry| {
                    let (men, _) = self.index.at(entry);
                    let position = self.game.position_with_men(&men, ARMY).expect("any placement is a position");
                    self.retrograde.unmoves_into(&position, unmoves);
                    let images = self.index.images(&men, ARMY);
                    for &unmove in &*unmoves {
                        let entry = images.entry_before(unmove);
                        if self.labels.set_if(entry, |label| label == UNSEEN, label(distance)) {
                            meter.add(images.count());
                            *has_found = true;
                        }
                    }
                })?;
            if !workers.iter().any(|&(.., has_found)| has_found) {
                return Ok(None);
            }
        }
        Ok(Some(distance))
    }

    /// Plays to ever lower labels. It has all the moves only if they end in the goal.
    fn follow_labels(&self, mut position: Position, distance: usize) -> Vec<Move> {
        let mut line = Vec::new();
        for left in (0..distance).rev() {
            let is_nearer = |next: &Position| match left {
                0 => self.game.has_finished(next, ARMY),
                _ => self.label_of(next) == label(left),
            };
            let mut ways =
                self.game.moves(&position).into_iter().map(|mv| (mv, self.game.play_unchecked(&position, mv)));
            let Some((mv, next)) = ways.find(|(_, next)| is_nearer(next)) else { break };
            line.push(mv);
            position = next;
        }
        line
    }

    fn label_of(&self, position: &Position) -> u8 {
        self.labels.get(self.index.images(&[self.game.men(position, ARMY)], ARMY).entry())
    }
}

fn label(distance: usize) -> u8 {
    (distance % 3) as u8 + 1
}
