//! The conformance suite, on all seven games, on the reference, and on the eighth game.

use jumprace::conformance::{Failure, Suite};
use jumprace::options::GameName;
use jumprace::reference::Reference;
use jumprace::strategy::Subject;
use jumprace::{Cell, Reason, Variant, strategy};
use proptest::prelude::*;

use crate::coverage::Coverage;
use crate::toads_and_frogs::ToadsAndFrogs;
use crate::variants::check_variants;

/// Every value but a game's default, or the key alone where there are many.
const OPTIONS: &str = "players=1 players=3 players=4 players=5 players=6 armies=2 armies=3 teams=2 teams=3 first \
    play-on=true play-on=false board=diamond size men camp home directions=orthogonal directions=diagonal \
    forward=true jump-over=enemy corners=pass corners=closed goal=either-opponent goal-lock=move goal-lock=hop \
    home-lock=true finish=full stuck=pass stuck=end reply=true leave-home limit rank=count rank=distance rank=equal \
    rank=progress repetition duty=called shelters=free sides seats holes hop-directions=all hop-directions=orthogonal \
    hop-directions=diagonal hops=single hops=none long-hops=true backward=false pass=free";

#[test]
fn any_rules_conform_and_every_option_and_ending_occurs() -> Result<(), Failure> {
    let coverage = Coverage::default();
    let report = check_variants(&Suite::new().positions(60_000).thorough_every(16), &coverage, strategy::rules())?;
    println!("{report}{coverage}");
    assert_eq!(report.positions(), 60_000);
    for part in GameName::ALL.iter().map(ToString::to_string).chain(OPTIONS.split_whitespace().map(String::from)) {
        assert!(coverage.has(&part), "no position has {part}");
    }
    assert!(coverage.has("(more than 24 men to move)"));
    use Reason::*;
    for reason in [Finished, Withdrawal, LeaveHome, Limit, Stuck, Repetition, Agreement] {
        assert!(report.ending_count(reason) > 0, "no game ends by {reason}");
    }
    Ok(())
}

#[test]
fn the_usual_rules_and_the_presets_conform() -> Result<(), Failure> {
    for rules in
        GameName::ALL.iter().map(ToString::to_string).chain(["ugolki-russian".into(), "pyramid-draughts".into()])
    {
        check_variants(&Suite::new().positions(1500), &Coverage::default(), Just(rules.parse::<Variant>().unwrap()))?;
    }
    Ok(())
}

#[test]
fn the_reference_keeps_the_laws_of_every_game() -> Result<(), Failure> {
    let models = strategy::rules().prop_map(|rules| Reference::new(rules.options()));
    Suite::new().positions(3000).thorough_every(32).check(models).map(drop)
}

#[test]
fn the_eighth_game_conforms() -> Result<(), Failure> {
    let mirror = |cell: Cell| Cell::new(cell.file(), 2 - cell.rank()).unwrap();
    let report = Suite::new().check(Just(Subject::new("toads-and-frogs", ToadsAndFrogs).with_symmetry(mirror)))?;
    assert!(report.ending_count(Reason::Stuck) > 0, "{report}");
    Ok(())
}

#[test]
fn a_seed_decides_the_run_and_reports_add_up() -> Result<(), Failure> {
    let run = |seed| check_variants(&Suite::new().seed(seed).positions(300), &Coverage::default(), strategy::rules());
    let (mut first, second) = (run(1)?, run(2)?);
    assert_eq!(first, run(1)?);
    assert_ne!(first, second);
    let cut_short = first.ending_count(Reason::Agreement) + second.ending_count(Reason::Agreement);
    first += second;
    assert_eq!((first.positions(), first.ending_count(Reason::Agreement)), (600, cut_short));
    Ok(())
}
