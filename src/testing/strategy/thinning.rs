//! Shrinks a sample by taking men off its board.

use alloc::vec::Vec;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::subject::{Sample, occupied};
use crate::game::{Game, Setup};

/// Setups that are plainer than this one, the boldest first: without runs of its men, and in earlier rounds.
fn plainer(setup: &Setup) -> Vec<Setup> {
    let halves = |whole: u32| core::iter::successors(Some(whole), |part| Some(part / 2)).take_while(|&part| part > 0);
    let (men, mut setups) = (Vec::from_iter(occupied(setup)), Vec::new());
    for run in halves(men.len().div_ceil(4) as u32).flat_map(|length| men.chunks(length as usize)) {
        let mut fewer = setup.clone();
        run.iter().for_each(|&man| _ = fewer.remove(man));
        setups.push(fewer);
    }
    setups.extend(halves(setup.round().saturating_sub(1)).map(|rounds| setup.clone().in_round(setup.round() - rounds)));
    setups
}

/// The search for a setup that still fails, and that no single man can be taken from.
pub(crate) struct Search {
    candidates: Vec<Setup>,
    next: usize,
    /// How many candidates are left to try before all have been.
    untried: usize,
}

impl Search {
    pub fn new(failing: &Setup) -> Self {
        let candidates = plainer(failing);
        Self { untried: candidates.len(), candidates, next: 0 }
    }

    /// The last candidate fails too. The search goes on from the same place, so as not to try first what just passed.
    pub fn accept(&mut self, failing: &Setup) {
        *self = Self { next: self.next.saturating_sub(1), ..Self::new(failing) };
    }

    pub fn propose(&mut self) -> Option<Setup> {
        self.untried = self.untried.checked_sub(1)?;
        self.next = self.next % self.candidates.len() + 1;
        Some(self.candidates[self.next - 1].clone())
    }
}

/// The samples of another strategy, which also shrink man by man.
#[derive(Debug)]
pub(super) struct Thinned<S>(pub S);

impl<G: Game, S: Strategy<Value = Sample<G>>> Strategy for Thinned<S> {
    type Tree = Tree<G, S::Tree>;
    type Value = Sample<G>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let inner = self.0.new_tree(runner)?;
        Ok(Tree { failing: inner.current(), inner, trial: None, stage: Stage::Fresh, is_thinned: false })
    }
}

/// The men come first, because proptest stops shrinking after a number of steps.
enum Stage {
    Fresh,
    Men(Search),
    /// The inner strategy shrinks its rules and its play.
    Inner,
    MenAgain(Search),
}

pub(super) struct Tree<G: Game, T> {
    inner: T,
    /// The plainest sample that is known to fail.
    failing: Sample<G>,
    trial: Option<Sample<G>>,
    stage: Stage,
    /// Whether `failing` has lost men, and so is no longer what `inner` gives.
    is_thinned: bool,
}

impl<G: Game, T: ValueTree<Value = Sample<G>>> Tree<G, T> {
    /// What to try next, once the last trial has failed or passed.
    fn propose(&mut self, mut failed: bool) -> Option<Sample<G>> {
        loop {
            match &mut self.stage {
                Stage::Fresh => self.stage = Stage::Men(Search::new(&self.failing.setup())),
                Stage::Men(search) | Stage::MenAgain(search) => {
                    let trial = core::iter::from_fn(|| search.propose()).find_map(|setup| self.failing.at(&setup));
                    if trial.is_some() || matches!(self.stage, Stage::MenAgain(_)) {
                        return trial;
                    }
                    (self.stage, failed) = (Stage::Inner, true);
                }
                Stage::Inner => {
                    if !(if failed { self.inner.simplify() } else { self.inner.complicate() }) {
                        self.stage = Stage::MenAgain(Search::new(&self.failing.setup()));
                        continue;
                    }
                    // The few men that are left are tried under the plainer rules, if those take them.
                    let trial = self.inner.current();
                    match self.is_thinned.then(|| trial.at(&self.failing.setup())).flatten() {
                        Some(same) if same.subject.name() == self.failing.subject.name() => failed = true,
                        carried => return carried.or(Some(trial)),
                    }
                }
            }
        }
    }
}

impl<G: Game, T: ValueTree<Value = Sample<G>>> ValueTree for Tree<G, T> {
    type Value = Sample<G>;

    fn current(&self) -> Sample<G> {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(trial) = self.trial.take() {
            let men = |sample: &Sample<G>| occupied(&sample.setup()).len();
            if let Stage::Men(search) | Stage::MenAgain(search) = &mut self.stage {
                self.is_thinned |= men(&trial) < men(&self.failing);
                search.accept(&trial.setup());
            }
            self.failing = trial;
        }
        self.trial = self.propose(true);
        self.trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        let was_trying = self.trial.is_some();
        if was_trying {
            self.trial = self.propose(false);
        }
        was_trying
    }
}
