//! The loop that generates positions, checks them, and shrinks a failure.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use fastrand::Rng;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::failure::guarded;
use super::probe::{Depth, Probe, Verdict};
use super::{Failure, Report, Suite, history};
use crate::game::{Game, Setup};
use crate::record::{Action, Record};
use crate::strategy::subject::occupied;
use crate::strategy::{Outing, Subject};
use crate::text::Joined;

/// Of the positions that are checked thoroughly, one in so many is also tried on all pairs of cells.
const PAIRS_EVERY: u64 = 16;
/// The most sets of rules that are tried in place of those of a failure.
const SHRINK_STEPS: usize = 200;

impl Suite {
    /// Checks positions of the subjects, each with the check that `prepare` makes for it, and the records of the
    /// games that they lie in.
    pub(super) fn drive<G: Game + Clone, C: Fn(&G::Position, &mut Probe) -> Verdict>(
        &self,
        subjects: impl Strategy<Value: Into<Subject<G>>>,
        prepare: impl Fn(Subject<G>) -> C,
        check_record: fn(&Record<G>) -> Verdict,
    ) -> Result<Report, Failure> {
        let mut rng = Rng::with_seed(self.seed);
        let seed: [u8; 32] = core::array::from_fn(|_| rng.u8(..));
        // Rejections are counted over a runner's whole life, so a long run under a filter must not cap them.
        let config = Config { failure_persistence: None, max_local_rejects: u32::MAX, ..Config::default() };
        let mut runner = TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
        let (outings, mut report) = (Outing::any(), Report::default());
        while report.positions() < self.positions {
            let mut tree = subjects.new_tree(&mut runner).expect("the strategy gives no rules");
            let subject = tree.current().into();
            let outing = outings.new_tree(&mut runner).expect("outings are never rejected").current();
            let check = prepare(subject.clone());
            if let Err((mut failure, setup)) =
                self.follow(&subject, outing, &check, check_record, &mut rng, &mut report)
            {
                shrink_rules(&mut tree, |subject| {
                    let smaller = shrink_men(&subject, &prepare(subject.clone()), &setup);
                    smaller.map(|smaller| failure = smaller).is_some()
                });
                return Err(failure);
            }
        }
        Ok(report)
    }

    /// Checks each position of an outing, and then its record.
    fn follow<G: Game + Clone>(
        &self,
        subject: &Subject<G>,
        outing: Outing,
        check: &impl Fn(&G::Position, &mut Probe) -> Verdict,
        check_record: fn(&Record<G>) -> Verdict,
        rng: &mut Rng,
        report: &mut Report,
    ) -> Result<(), (Failure, Box<Setup>)> {
        let game = subject.game();
        let fail = |position: &G::Position, message: String| {
            let setup = game.setup(position);
            (Failure::new(subject.name(), &setup, message), setup.into())
        };
        let (mut positions, mut actions) = (alloc::vec![outing.start(subject)], Vec::new());
        let mut walker = outing.walk.walker(subject);
        while report.positions() < self.positions {
            let position = &positions[actions.len()];
            let mut probe = Probe { depth: self.depth(report.positions()), rng: rng.fork() };
            let next = guarded(|| check(position, &mut probe).map(|()| walker.advance(position)));
            let next = next.map_err(|message| fail(position, message))?;
            let played = if let Some((Action::Move(mv), _)) = next { Some(mv) } else { None };
            report.count_position(probe.depth, &game.setup(position), played);
            match next {
                Some((action, next)) if report.positions() < self.positions => {
                    actions.push(action);
                    positions.push(next);
                }
                _ => break,
            }
        }
        let record = guarded(|| history::check(game, &positions, &actions, check_record));
        let ending = record
            .map_err(|message| fail(&positions[0], format!("{message}, in the record {}", Joined(&actions, " "))))?;
        report.count_record(subject.name(), positions.len() as u64, ending);
        Ok(())
    }

    fn depth(&self, checked: u64) -> Depth {
        match u64::from(self.thorough_every.max(1)) {
            every if checked.is_multiple_of(every * PAIRS_EVERY) => Depth::AllPairs,
            every if checked.is_multiple_of(every) => Depth::Thorough,
            _ => Depth::Quick,
        }
    }
}

/// Offers `fails` the rules, and then ever plainer ones, as proptest would.
fn shrink_rules<G>(tree: &mut impl ValueTree<Value: Into<Subject<G>>>, mut fails: impl FnMut(Subject<G>) -> bool) {
    if !fails(tree.current().into()) {
        return;
    }
    let mut failed = true;
    for _ in 0..SHRINK_STEPS {
        if !(if failed { tree.simplify() } else { tree.complicate() }) {
            break;
        }
        failed = fails(tree.current().into());
    }
}

/// If the setup fails the check, the failure that is left when every man that does not matter is taken away.
fn shrink_men<G: Game>(
    subject: &Subject<G>,
    check: &impl Fn(&G::Position, &mut Probe) -> Verdict,
    setup: &Setup,
) -> Option<Failure> {
    let fault = |setup: &Setup| {
        let position = guarded(|| Ok(subject.game().position(setup).ok())).ok()??;
        let mut probe = Probe { depth: Depth::AllPairs, rng: Rng::with_seed(0) };
        guarded(|| check(&position, &mut probe)).err()
    };
    let (mut setup, mut message) = (setup.clone(), fault(setup)?);
    for cell in occupied(&setup) {
        let mut fewer = setup.clone();
        fewer.remove(cell);
        if let Some(still) = fault(&fewer) {
            (setup, message) = (fewer, still);
        }
    }
    Some(Failure::new(subject.name(), &setup, message))
}
