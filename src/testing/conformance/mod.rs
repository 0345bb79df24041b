//! A conformance suite for any [`Game`]: these seven, a game of your own, or your own engine for one of these.
//!
//! ```
//! use jumprace::conformance::Suite;
//! use jumprace::reference::Reference;
//! use jumprace::{Variant, strategy::Subject};
//! use proptest::strategy::Just;
//!
//! let my_engine: Variant = "ugolki".parse()?; // any `Game`
//! let model: Reference = "ugolki".parse()?;
//! let report = Suite::new().positions(200).compare(Just(Subject::new("ugolki", my_engine)), |_| model.clone())?;
//! assert_eq!(report.positions(), 200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Your crate needs its own dependency on `proptest` for `Just`: run `cargo add --dev proptest`. If all you have is a move
//! generator, use [`Suite::compare_moves`], which needs neither that nor a [`Game`].
//!
//! A run is decided by its seed. It follows games from the start and from [`placements`](crate::strategy::placements),
//! and stops at the first [`Failure`], from which it takes away the men and the options that do not matter.
//!
//! | run by | property |
//! |---|---|
//! | [`check`](Suite::check) and [`compare`](Suite::compare) | no move is listed twice, and the count equals the list |
//! | | `play` accepts exactly the listed moves, tried over all pairs of cells on and next to the board |
//! | | men are conserved: none is captured, and only a drop adds one |
//! | | a game has moves exactly when it has no outcome, and an outcome ranks every side |
//! | | setup, text and hash agree after a round trip; the hash leaves out the round and tells moves apart |
//! | | a side withdraws at most once, only from a game in play, and never wins by it |
//! | | a symmetry of the rules turns the moves as it turns the men |
//! | | a record replays its game, ends by repetition when it should, and is restored by undo |
//! | [`compare`](Suite::compare) | game and model have the same start, turn, moves, position after each move, and outcome |
//! | | they agree on withdrawals, agreed draws, spelt paths, and which setups are positions |

mod agreement;
mod laws;
mod probe;
mod report;

use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use self::probe::{Depth, Offers, Probe, Verdict};
pub use self::report::{Failure, Report};
use crate::board::text::Joined;
use crate::game::{Game, Move, Setup};
use crate::rules::{Position, Variant};
use crate::strategy::Subject;
use crate::strategy::outing::Outing;
use crate::strategy::thinning::Search;
use crate::testing::listing;

/// Of the positions that are checked thoroughly, one in so many is also tried on all pairs of cells.
const PAIRS_EVERY: u64 = 16;

/// The settings of a run, and the ways to start one.
///
/// Most take a strategy for the rules: [`rules`](crate::strategy::rules()), say, or `Just(subject)` for one game. A
/// panic in a position of the game is returned as a [`Failure`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Suite {
    seed: u64,
    positions: u64,
    thorough_every: u32,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new()
    }
}

impl Suite {
    /// A run of 5,000 positions from seed 0, one in four of them checked thoroughly.
    pub const fn new() -> Self {
        Self { seed: 0, positions: 5000, thorough_every: 4 }
    }

    /// Sets the seed. The positions that it gives may change between releases.
    pub const fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many positions are checked.
    pub const fn positions(self, positions: u64) -> Self {
        Self { positions, ..self }
    }

    /// Checks one position in so many thoroughly, and tries one in sixteen of those on all pairs of cells. In the rest
    /// only the moves, the outcome, and the position after three of the moves are checked. 0 counts as 1.
    pub const fn thorough_every(self, thorough_every: u32) -> Self {
        Self { thorough_every, ..self }
    }

    /// Checks the properties that every game has.
    ///
    /// # Errors
    ///
    /// The first property that fails.
    ///
    /// # Panics
    ///
    /// If the strategy gives no rules.
    pub fn check<G: Game + Clone>(&self, rules: impl Strategy<Value: Into<Subject<G>>>) -> Result<Report, Failure> {
        self.drive(rules, |subject| move |position, probe| laws::check(&subject, position, probe))
    }

    /// Checks the properties that every game has, and that the game agrees with a model of its rules, such as a
    /// [`Reference`](crate::reference::Reference).
    ///
    /// The game may keep the defaults of [`withdraw`](Game::withdraw), [`check_path`](Game::check_path) and
    /// [`drawn_outcome`](Game::drawn_outcome). A method that answers as its default does throughout the run is not
    /// compared, and the report says so. After any other answer, all its answers are compared.
    ///
    /// # Errors
    ///
    /// The first property that fails.
    ///
    /// # Panics
    ///
    /// If the strategy gives no rules.
    pub fn compare<G: Game + Clone, M: Game>(
        &self,
        rules: impl Strategy<Value: Into<Subject<G>>>,
        model_of: impl Fn(&G) -> M,
    ) -> Result<Report, Failure> {
        self.compare_and(rules, model_of, |_| |_: &_, _| Ok(()))
    }

    /// As [`compare`](Self::compare), with a further check of each position, which is told whether to be thorough. It is
    /// open only for the crate's own tests, and may change in any release.
    #[doc(hidden)]
    pub fn compare_and<G: Game + Clone, M: Game, C: Fn(&G::Position, bool) -> Result<(), String>>(
        &self,
        rules: impl Strategy<Value: Into<Subject<G>>>,
        model_of: impl Fn(&G) -> M,
        further_check_of: impl Fn(&G) -> C,
    ) -> Result<Report, Failure> {
        self.drive(rules, |subject: Subject<G>| {
            let (model, further_check) = (model_of(subject.game()), further_check_of(subject.game()));
            move |position: &G::Position, probe: &mut Probe| {
                laws::check(&subject, position, probe)?;
                agreement::check(&subject, &model, position, probe)?;
                further_check(position, probe.is_thorough())
            }
        })
    }

    /// Checks a move generator that is not a [`Game`]. `moves_of` gives the moves of a position, in any order.
    ///
    /// It is asked only about games that are not over, and may list nothing where the only move is a pass. An army may
    /// have fewer men than it starts with.
    ///
    /// ```
    /// use jumprace::conformance::Suite;
    /// use jumprace::{Game, Setup, Variant};
    ///
    /// // This generator forgets that a man may hop again.
    /// let single: Variant = "halma,hops=single".parse()?;
    /// let my_moves = |setup: &Setup| single.moves(&single.position(setup).unwrap());
    ///
    /// let failure = Suite::new().compare_moves(&"halma".parse()?, my_moves).unwrap_err();
    /// assert!(failure.message().contains("the path of"));
    /// # Ok::<(), jumprace::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A position with as few men as possible in which the moves are wrong, or `moves_of` panics.
    pub fn compare_moves<I: IntoIterator<Item = Move>>(
        &self,
        game: &Variant,
        mut moves_of: impl FnMut(&Setup) -> I,
    ) -> Result<Report, Failure> {
        run_moves(self.seed, self.positions, game, &mut |setup| moves_of(setup).into_iter().collect())
    }

    /// Checks positions of the subjects, each with the check that `prepare` makes for it, and the records of the
    /// games that they lie in.
    fn drive<G: Game + Clone, C: Fn(&G::Position, &mut Probe) -> Verdict>(
        &self,
        subjects: impl Strategy<Value: Into<Subject<G>>>,
        prepare: impl Fn(Subject<G>) -> C,
    ) -> Result<Report, Failure> {
        let offers = Rc::new(Offers::default());
        loop {
            let mut report = self.run(&subjects, &prepare, &offers)?;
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
            if let Err(mut fault) = self.follow(&subject, outing, &check, &mut next_probe, &mut report) {
                shrink_rules(&mut tree, |plainer| {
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
            report.count_position(probe.depth);
            match next {
                Some((action, next)) if report.positions() < self.positions => {
                    actions.push(action);
                    positions.push(next);
                }
                _ => break,
            }
        }
        let record = guarded(|| laws::record(game, &positions, &actions));
        let ending = record.map_err(|message| {
            fail(&positions[0], format!("{message}, in the record {}", Joined(&actions, " ")), None)
        })?;
        report.count_record(ending);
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
fn runner(rng: &mut Rng) -> TestRunner {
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
            faults.find(|message| is_same_fault(message, &self.message))
        };
        // Some checks choose at random, so they get several tries. Only a fault that needs all pairs pays for them.
        let retry = |seed| Probe { depth: Depth::Thorough, rng: Rng::with_seed(seed), ..first.clone() };
        let cheap = [Probe { depth: first.depth.min(Depth::Thorough), ..first.clone() }, retry(0), retry(1)];
        let mut choices = [&cheap[..], core::slice::from_ref(first)].into_iter();
        let Some((message, probes)) = choices.find_map(|probes| Some((fault(&self.setup, probes)?, probes))) else {
            return false;
        };
        (self.setup, self.message) = shrink_men(self.setup.clone(), message, |setup| fault(setup, probes));
        true
    }
}

/// Turns a panic in the game under test into a failure, so that the position is not lost.
fn guarded<T>(check: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("a panic: {}", text.unwrap_or("with no message")))
    })
}

/// A run ends early if so many games in a row are over before they begin.
const BARREN_OUTINGS: u32 = 1000;

/// Checks that `moves` are the legal moves of a position, in any order. Use it in a test of your own, such as one over
/// [`strategy::positions`](crate::strategy::positions).
///
/// A move generator need not know how games end, so any moves pass once the game is over. It may also list nothing
/// where the only move is a pass.
///
/// ```
/// use jumprace::{Game, Move, Variant, conformance};
///
/// let game: Variant = "ugolki".parse()?;
/// let position = game.parse_position("a1/h1,b2,d4 1")?;
/// let mine: [Move; 3] = ["a1-a2".parse()?, "a1-b1".parse()?, "a1-c3".parse()?];
/// let failure = conformance::check_moves(&game, &position, mine).unwrap_err();
/// assert!(failure.message().ends_with("missing [a1-e5]; the path of a1-e5 is a1-c3-e5"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The moves that are extra, missing or listed twice, and the paths of missing chains.
pub fn check_moves(game: &Variant, position: &Position, moves: impl IntoIterator<Item = Move>) -> Result<(), Failure> {
    if game.outcome(position).is_some() {
        return Ok(());
    }
    let verdict = same_moves(game, position, &Vec::from_iter(moves));
    verdict.map_err(|message| Failure::new(&format!("{game}"), &game.setup(position), message))
}

fn same_moves(game: &Variant, position: &Position, moves: &[Move]) -> Verdict {
    listing::check(game, position, moves).map_err(|fault| format!("the moves, against the legal ones: {fault}"))
}

fn run_moves(
    seed: u64,
    positions: u64,
    game: &Variant,
    moves_of: &mut dyn FnMut(&Setup) -> Vec<Move>,
) -> Result<Report, Failure> {
    let subject = Subject::from(game.clone());
    let mut fault =
        |position: &Position| guarded(|| same_moves(game, position, &moves_of(&game.setup(position)))).err();
    let is_in_play = |position: &Position| game.outcome(position).is_none();
    let (mut runner, outings) = (runner(&mut Rng::with_seed(seed)), Outing::any());
    let (mut report, mut barren) = (Report::default(), 0);
    while report.positions() < positions && barren < BARREN_OUTINGS {
        let outing = outings.new_tree(&mut runner).expect("outings are never rejected").current();
        let mut walker = outing.walk.without_withdrawals().walker(&subject);
        let walk = core::iter::successors(Some(outing.start(&subject)), |position| Some(walker.advance(position)?.1));
        let left = usize::try_from(positions - report.positions()).unwrap_or(usize::MAX);
        barren += 1;
        for position in walk.take_while(is_in_play).take(left) {
            if let Some(first) = fault(&position) {
                let (setup, message) = shrink_men(game.setup(&position), first.clone(), |setup| {
                    let position = game.position(setup).ok().filter(is_in_play)?;
                    fault(&position).filter(|still| is_same_fault(still, &first))
                });
                return Err(Failure::new(subject.name(), &setup, message));
            }
            (report.move_lists, barren) = (report.move_lists + 1, 0);
        }
    }
    Ok(report)
}

/// The most sets of rules that are tried in place of those of a failure.
const MOST_RULES: usize = 200;

/// Offers `fails` the rules, and then ever plainer ones, as proptest would.
fn shrink_rules<G>(tree: &mut impl ValueTree<Value: Into<Subject<G>>>, mut fails: impl FnMut(Subject<G>) -> bool) {
    if !fails(tree.current().into()) {
        return;
    }
    let mut failed = true;
    for _ in 0..MOST_RULES {
        if !(if failed { tree.simplify() } else { tree.complicate() }) {
            break;
        }
        failed = fails(tree.current().into());
    }
}

/// The plainest setup that has a fault as this one does, and that fault's message.
fn shrink_men(
    mut setup: Setup,
    mut message: String,
    mut fault: impl FnMut(&Setup) -> Option<String>,
) -> (Setup, String) {
    let mut search = Search::new(&setup);
    while let Some(plainer) = search.propose() {
        if let Some(still) = fault(&plainer) {
            search.accept(&plainer);
            (setup, message) = (plainer, still);
        }
    }
    (setup, message)
}

/// Whether two messages tell of the same property: they begin with the same words, cells and numbers aside. A game may
/// have several faults, and shrinking must not slip from one to another.
fn is_same_fault(a: &str, b: &str) -> bool {
    fn opening(message: &str) -> Vec<&str> {
        message.split(' ').filter(|word| !word.contains(|letter: char| letter.is_ascii_digit())).take(4).collect()
    }
    opening(a) == opening(b)
}
