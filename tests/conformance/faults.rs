//! The conformance suite can fail: each of these games has one deliberate fault, which it must find and name.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use jumprace::conformance::{Failure, Suite};
use jumprace::reference::Reference;
use jumprace::strategy::Subject;
use jumprace::{
    Army, Cell, Game, Move, MoveError, MoveList, Outcome, Places, Position, Reason, Setup, SetupError, Side, Turn,
    Variant, WithdrawError,
};
use proptest::strategy::Just;

use crate::toads_and_frogs::ToadsAndFrogs;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    ListsAMoveTwice,
    KeepsOldMoves,
    Miscounts,
    AcceptsAStrayMove,
    RefusesLongMoves,
    LosesAMan,
    NeverEnds,
    EndsEarly,
    RanksTooFew,
    ForgetsTheRound,
    HashesNothing,
    HashesTheRound,
    WithdrawsAfterTheEnd,
    Panics,
    OmitsLongMoves,
    SwapsPlaces,
    TrustsPaths,
    WithdrawsOnlyLate,
    WithdrawsEverywhereButFirst,
    SpellsOnlyTwoHops,
    DrawsUnevenly,
    TakesRoundZero,
    CannotMakeUpItsMind,
}

#[derive(Clone)]
struct Faulty {
    rules: Variant,
    fault: Fault,
    asked: Arc<AtomicU32>,
}

fn is_long(mv: Move) -> bool {
    mv.from().zip(mv.to()).is_some_and(|(from, to)| from.rank().abs_diff(to.rank()) >= 4)
}

impl Faulty {
    /// Whether this is the first position in play that it is asked about, or comes before that.
    fn is_first_in_play(&self, position: &Position) -> bool {
        let mark = self.rules.position_hash(position) as u32;
        if self.asked.load(Ordering::Relaxed) == 0 && self.rules.outcome(position).is_none() {
            self.asked.store(mark, Ordering::Relaxed);
        }
        [0, mark].contains(&self.asked.load(Ordering::Relaxed))
    }
}

impl Game for Faulty {
    type Position = Position;

    fn start(&self) -> Position {
        self.rules.start()
    }

    fn turn(&self, position: &Position) -> Turn {
        self.rules.turn(position)
    }

    fn moves_into(&self, position: &Position, moves: &mut MoveList) {
        if self.fault != Fault::KeepsOldMoves {
            moves.clear();
        }
        moves.extend(self.rules.moves(position));
        match (self.fault, moves.iter().copied().find(|&mv| is_long(mv))) {
            (Fault::ListsAMoveTwice, Some(long)) => moves.push(long),
            (Fault::OmitsLongMoves, Some(long)) if moves.len() > 1 => moves.retain(|&mv| mv != long),
            _ => {}
        }
    }

    fn count_moves(&self, position: &Position) -> usize {
        let count = self.moves(position).len();
        if self.fault == Fault::Miscounts { count.min(20) } else { count }
    }

    fn check_move(&self, position: &Position, mv: Move) -> Result<(), MoveError> {
        match (self.fault, self.rules.check_move(position, mv)) {
            (Fault::AcceptsAStrayMove, Err(MoveError::OffBoard(_))) if mv.to() == Cell::new(6, 2) => Ok(()),
            (Fault::RefusesLongMoves, _) if is_long(mv) => Err(MoveError::Other("too far")),
            (Fault::OmitsLongMoves, Ok(())) if !self.moves(position).contains(&mv) => Err(MoveError::Other("too far")),
            (Fault::Panics, _) if is_long(mv) => panic!("too far"),
            (_, verdict) => verdict,
        }
    }

    fn check_path(&self, position: &Position, path: &[Cell]) -> Result<Move, MoveError> {
        match (self.fault, path) {
            (Fault::TrustsPaths, &[from, _, .., to]) => self.rules.check_path(position, &[from, to]),
            (Fault::SpellsOnlyTwoHops, [_, _, _, _, ..]) => ToadsAndFrogs.check_path(&ToadsAndFrogs.start(), path),
            _ => self.rules.check_path(position, path),
        }
    }

    fn play_unchecked(&self, position: &Position, mv: Move) -> Position {
        let next = self.rules.play_unchecked(position, mv);
        if self.fault != Fault::LosesAMan || !is_long(mv) {
            return next;
        }
        let mut setup = self.setup(&next);
        setup.remove(setup.men(Army::new(0))[0]);
        self.position(&setup).unwrap_or(next)
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let outcome = self.rules.outcome(position);
        let ranked = |places: &[u8]| Some(Outcome::new(Places::new(places)?, outcome?.reason()));
        match self.fault {
            Fault::NeverEnds => None,
            Fault::EndsEarly if self.round(position) == 9 => Some(self.drawn_outcome(position, Reason::Limit)),
            Fault::RanksTooFew => ranked(&[1]),
            Fault::SwapsPlaces if outcome?.reason() == Reason::Limit => {
                ranked(&[outcome?.places()[1], outcome?.places()[0]])
            }
            _ => outcome,
        }
    }

    fn setup(&self, position: &Position) -> Setup {
        self.rules.setup(position)
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut setup = setup.clone();
        if self.fault == Fault::ForgetsTheRound || self.fault == Fault::TakesRoundZero && setup.round() == 0 {
            setup.set_round(1);
        }
        self.rules.position(&setup)
    }

    fn position_hash(&self, position: &Position) -> u64 {
        match self.fault {
            Fault::HashesNothing => 0,
            Fault::HashesTheRound => self.rules.position_hash(position) ^ u64::from(self.round(position)),
            _ => self.rules.position_hash(position),
        }
    }

    fn withdraw(&self, position: &Position, side: Side) -> Result<Position, WithdrawError> {
        match (self.fault, self.rules.withdraw(position, side)) {
            (Fault::WithdrawsAfterTheEnd, Err(WithdrawError::GameOver)) => Ok(*position),
            (Fault::WithdrawsOnlyLate, _) if self.round(position) < 15 => Err(WithdrawError::Unsupported),
            // It looks like the default until the only position in which it is wrong has gone by.
            (Fault::WithdrawsEverywhereButFirst, _) if self.is_first_in_play(position) => {
                Err(WithdrawError::Unsupported)
            }
            (_, result) => result,
        }
    }

    fn repetition_limit(&self) -> Option<u32> {
        match self.fault {
            // The record and the suite then expect different endings.
            Fault::CannotMakeUpItsMind => Some(2 + self.asked.fetch_add(1, Ordering::Relaxed) % 2),
            _ => self.rules.repetition_limit(),
        }
    }

    fn drawn_outcome(&self, position: &Position, reason: Reason) -> Outcome {
        if self.fault == Fault::DrawsUnevenly && self.round(position) > 5 {
            return Outcome::new(Places::new(&[1, 2]).unwrap(), reason);
        }
        self.rules.drawn_outcome(position, reason)
    }
}

const RULES: &str = "ugolki,size=6,camp=3x2,limit=20";

fn subject(rules: &str, fault: Fault) -> Subject<Faulty> {
    Subject::new(rules, Faulty { rules: rules.parse().unwrap(), fault, asked: Arc::default() })
}

fn check(fault: Fault) -> Result<(), Failure> {
    Suite::new().positions(2000).check(Just(subject(RULES, fault))).map(drop)
}

fn compare(rules: &str, fault: Fault) -> Result<(), Failure> {
    let model = |game: &Faulty| Reference::new(game.rules.options());
    Suite::new().positions(2000).compare(Just(subject(rules, fault)), model).map(drop)
}

#[track_caller]
fn assert_names(result: Result<(), Failure>, fault: Fault, words: &str) {
    let failure = result.expect_err(&format!("{fault:?} is not found"));
    assert!(failure.message().contains(words), "{fault:?} gives: {failure}");
}

#[test]
fn the_game_without_a_fault_passes() -> Result<(), Failure> {
    compare(RULES, Fault::None)
}

#[test]
fn a_game_that_contradicts_itself_fails() {
    for (fault, words) in [
        (Fault::ListsAMoveTwice, "is listed twice"),
        (Fault::KeepsOldMoves, "pass is listed twice"),
        (Fault::Miscounts, "the count of moves"),
        (Fault::AcceptsAStrayMove, "-g3, which is not listed"),
        (Fault::RefusesLongMoves, "`play` refuses the listed move"),
        (Fault::LosesAMan, "men are not conserved"),
        (Fault::NeverEnds, "neither a move nor an outcome"),
        (Fault::EndsEarly, "but has moves"),
        (Fault::RanksTooFew, "the number of places"),
        (Fault::ForgetsTheRound, "own setup does not give it back"),
        (Fault::HashesNothing, "with the same hash"),
        (Fault::HashesTheRound, "the hash in the next round"),
        (Fault::WithdrawsAfterTheEnd, "withdraws from a game that is over"),
        (Fault::Panics, "a panic: too far"),
        (Fault::CannotMakeUpItsMind, "in the record"),
    ] {
        assert_names(check(fault), fault, words);
    }
}

#[test]
fn a_game_that_is_consistent_but_wrong_fails_only_against_the_model() {
    for (fault, words) in [
        (Fault::OmitsLongMoves, "extra [], missing ["),
        (Fault::SwapsPlaces, "but the model's is `places"),
        (Fault::TrustsPaths, "the path"),
        (Fault::WithdrawsOnlyLate, "the refusal of resign="),
        (Fault::WithdrawsEverywhereButFirst, "the refusal of resign="),
        (Fault::SpellsOnlyTwoHops, "the path"),
        (Fault::DrawsUnevenly, "an agreed draw"),
        (Fault::TakesRoundZero, "rounds are counted from 1"),
    ] {
        assert_eq!(check(fault), Ok(()), "{fault:?}");
        assert_names(compare(RULES, fault), fault, words);
    }
}

/// Games that are sound, under rules one option away from the model's.
#[test]
fn an_option_that_is_left_out_is_noticed() {
    for (rules, option) in [
        ("chinese-checkers,players=3,size=2", "goal=either-opponent"),
        ("chinese-checkers,players=3,size=2", "play-on=false"),
        ("chinese-checkers,size=2", "corners=pass"),
        ("super-chinese-checkers,size=2", "jump-over=enemy"),
        ("halma,size=6,men=3", "goal-lock=move"),
        ("halma,size=6,men=3", "home-lock=true"),
        ("halma,size=6,men=3", "finish=full"),
        ("halma,size=6,men=3", "reply=true"),
        ("halma,size=6,men=3", "leave-home=5"),
        ("halma,size=6,men=3,limit=8", "rank=distance"),
        ("halma,size=6,men=3", "repetition=3"),
        ("ugolki,size=4,camp=2x2,forward=true", "stuck=pass"),
        ("salta", "duty=called"),
        ("conspirators,men=3", "shelters=free"),
    ] {
        let (game, model): (Variant, Reference) =
            (rules.parse().unwrap(), format!("{rules},{option}").parse().unwrap());
        let failure = Suite::new().compare(Just(game.clone()), |_| model.clone()).expect_err(option);
        // The option is to blame, and not the game.
        let own_model = Reference::new(game.options());
        assert_eq!(Suite::new().positions(200).compare(Just(game), |_| own_model.clone()).err(), None, "{failure}");
    }
}

#[test]
fn a_symmetry_that_the_rules_lack_is_noticed() {
    let check = |rules, map| Suite::new().positions(300).check(Just(subject(rules, Fault::None).with_symmetry(map)));
    let (diagonal, upright) = (
        |cell: Cell| Cell::new(cell.rank(), cell.file()).unwrap(),
        |cell: Cell| Cell::new(7 - cell.file(), cell.rank()).unwrap(),
    );
    assert!(check("ugolki,forward=true", diagonal as fn(Cell) -> Cell).is_ok());
    assert_names(check("ugolki,forward=true", upright).map(drop), Fault::None, "its image");
}

#[test]
fn a_failure_is_small_and_reads_back() {
    let failure = compare("halma", Fault::OmitsLongMoves).unwrap_err();
    assert!(failure.to_string().ends_with(&format!("in 'halma' --position '{}'", failure.position())), "{failure}");
    let game: Variant = failure.rules().parse().unwrap();
    let position = game.parse_position(failure.position()).unwrap();
    assert!(game.moves(&position).iter().any(|&mv| is_long(mv)));
    // Of 38 men, a long move needs the mover and those that it hops over; each army keeps at least one.
    let men: usize = [0, 1].map(|army| game.setup(&position).men(Army::new(army)).len()).iter().sum();
    assert!(men <= 8, "{failure}");
}
