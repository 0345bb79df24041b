//! The loop that generates positions, checks them, and shrinks a failure.

use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use fastrand::Rng;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::failure::guarded;
use super::offers::Offers;
use super::probe::{Depth, Probe, Verdict};
use super::{Failure, Report, Suite, history, shrink};
use crate::board::text::Joined;
use crate::game::{Game, Setup};
use crate::record::{Action, Record};
use crate::strategy::{Outing, Subject};

/// Of the positions that are checked thoroughly, one in so many is also tried on all pairs of cells.
const PAIRS_EVERY: u64 = 16;

impl Suite {
    /// Checks positions of the subjects, each with the check that `prepare` makes for it, and the records of the
    /// games that they lie in.
    pub(super) fn drive<G: Game + Clone, C: Fn(&G::Position, &mut Probe) -> Verdict>(
        &self,
        subjects: impl Strategy<Value: Into<Subject<G>>>,
        prepare: impl Fn(Subject<G>) -> C,
        check_record: fn(&Record<G>) -> Verdict,
        offers: Offers,
    ) -> Result<Report, Failure> {
        let offers = Rc::new(offers);
        loop {
            let mut report = self.run(&subjects, &prepare, check_record, &offers)?;
            // The same run is made again if it left out checks that it should have made.
            if !offers.take_back_excuses() {
                report.notes.extend(offers.notes());
                return Ok(report);
            }
        }
    }

    fn run<G: Game + Clone, C: Fn(&G::Position, &mut Probe) -> Verdict>(
        &self,
        subjects: &impl Strategy<Value: Into<Subject<G>>>,
        prepare: &impl Fn(Subject<G>) -> C,
        check_record: fn(&Record<G>) -> Verdict,
        offers: &Rc<Offers>,
    ) -> Result<Report, Failure> {
        let mut rng = Rng::with_seed(self.seed);
        let mut runner = runner(&mut rng);
        let mut next_probe = |checked| Probe { depth: self.depth(checked), rng: rng.fork(), offers: offers.clone() };
        let (outings, mut report) = (Outing::any(), Report::default());
        while report.positions() < self.positions {
            let mut tree = subjects.new_tree(&mut runner).expect("the strategy gives no rules");
            let mut subject = tree.current().into();
            let outing = outings.new_tree(&mut runner).expect("outings are never rejected").current();
            let check = prepare(subject.clone());
            if let Err(mut fault) = self.follow(&subject, outing, &check, check_record, &mut next_probe, &mut report) {
                shrink::rules(&mut tree, |plainer| {
                    let fails = fault.shrink(plainer.game(), &prepare(plainer.clone()));
                    if fails {
                        subject = plainer;
                    }
                    fails
                });
                return Err(Failure::new(subject.name(), &fault.setup, fault.message));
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
        next_probe: &mut impl FnMut(u64) -> Probe,
        report: &mut Report,
    ) -> Result<(), Box<Fault>> {
        let game = subject.game();
        let fail =
            |position: &G::Position, message, probe| Box::new(Fault { setup: game.setup(position), message, probe });
        let (mut positions, mut actions) = (alloc::vec![outing.start(subject)], Vec::new());
        let mut walker = outing.walk.walker(subject);
        while report.positions() < self.positions {
            let position = &positions[actions.len()];
            let probe = next_probe(report.positions());
            let next = guarded(|| check(position, &mut probe.clone()).map(|()| walker.advance(position)));
            let next = next.map_err(|message| fail(position, message, Some(probe.clone())))?;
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
        let ending = record.map_err(|message| {
            fail(&positions[0], format!("{message}, in the record {}", Joined(&actions, " ")), None)
        })?;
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

/// A runner whose values are decided by `rng`.
pub(super) fn runner(rng: &mut Rng) -> TestRunner {
    let seed: [u8; 32] = core::array::from_fn(|_| rng.u8(..));
    // Rejections are counted over a runner's whole life, so a long run under a filter must not cap them.
    let config = Config { failure_persistence: None, max_local_rejects: u32::MAX, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::ChaCha, &seed))
}

/// Where and how a check failed.
struct Fault {
    setup: Setup,
    message: String,
    /// The probe that found it, unless it lies in a record.
    probe: Option<Probe>,
}

impl Fault {
    /// If the subject has this fault too, takes away the men that do not matter to it.
    fn shrink<G: Game>(&mut self, game: &G, check: &impl Fn(&G::Position, &mut Probe) -> Verdict) -> bool {
        let Some(first) = &self.probe else { return false };
        let fault = |setup: &Setup, probes: &[Probe]| {
            let position = guarded(|| Ok(game.position(setup).ok())).ok()??;
            let mut faults = probes.iter().filter_map(|probe| guarded(|| check(&position, &mut probe.clone())).err());
            faults.find(|message| shrink::is_same_fault(message, &self.message))
        };
        // Some checks choose at random, so they get several tries. Only a fault that needs all pairs pays for them.
        let retry = |seed| Probe { depth: Depth::Thorough, rng: Rng::with_seed(seed), ..first.clone() };
        let cheap = [Probe { depth: first.depth.min(Depth::Thorough), ..first.clone() }, retry(0), retry(1)];
        let mut choices = [&cheap[..], core::slice::from_ref(first)].into_iter();
        let Some((message, probes)) = choices.find_map(|probes| Some((fault(&self.setup, probes)?, probes))) else {
            return false;
        };
        (self.setup, self.message) = shrink::men(self.setup.clone(), message, |setup| fault(setup, probes));
        true
    }
}
