//! The small values that need no rules: places, outcomes, paths and setups.

use std::fmt::Display;

use jumprace::record::{Action, Limit};
use jumprace::{Army, Cell, Game, Move, Outcome, Path, Places, Reason, Salta, Setup, Side, Ugolki};

#[test]
fn a_ranking_has_one_to_eight_sides() {
    assert_eq!(*Places::ranking([5, 0, 5, 9, 1, 1, 1, 7]).unwrap(), [5, 1, 5, 8, 2, 2, 2, 7]);
    assert_eq!(Places::ranking(0..9), None);
    assert_eq!(Places::ranking(0..0), None);
}

#[test]
fn the_winner_is_first_alone_and_a_solitaire_is_won_only_by_finishing() {
    for (text, winner) in [
        ("places 2 1 (limit)", Some(1)),
        ("places 1 3 1 (finished)", None),
        ("places 1 (finished)", Some(0)),
        ("places 1 (limit)", None),
    ] {
        assert_eq!(text.parse::<Outcome>().unwrap().winner(), winner.map(Side::new), "{text}");
    }
}

#[test]
fn an_outcome_has_points_only_if_they_are_written() {
    let points = |text: &str| text.parse::<Outcome>().unwrap().points();
    assert_eq!((points("places 2 1 (finished, 25 points)"), points("places 2 1 (finished)")), (Some(25), None));
}

#[test]
fn a_path_gives_back_its_last_cell() {
    let mut path: Path = "a1-c3".parse().unwrap();
    assert_eq!([path.pop(), path.pop(), path.pop()], [Cell::new(2, 2), Cell::new(0, 0), None]);
}

#[test]
fn each_further_field_of_a_setup_is_set_seen_and_written() {
    let plain: Setup = "a1/h8 1 7".parse().unwrap();
    assert!(!plain.has_further_fields());
    let assert_adds = |field: &str, edit: fn(&mut Setup)| {
        let mut setup = plain.clone();
        edit(&mut setup);
        assert!(setup.has_further_fields(), "{field}");
        assert_eq!(setup.to_string(), format!("a1/h8 1 7 {field}"));
    };
    assert_adds("finished=2,1", |setup| setup.set_finished([1, 0].map(Army::new)));
    assert_adds("withdrawn=2", |setup| setup.set_withdrawn([Side::new(1)]));
    assert_adds("call=b2-a1", |setup| setup.set_open_call(Cell::new(1, 1).zip(Cell::new(0, 0))));
    assert_adds("jump=owed", |setup| setup.set_jump_owed(true));
}

#[test]
fn debug_output_can_be_read() {
    assert_eq!(format!("{:?}", Cell::new(2, 9).unwrap()), "c10");
    assert_eq!(format!("{:?}", "a1-c3".parse::<Move>().unwrap()), "a1-c3");
    assert_eq!(format!("{:?}", Places::new(&[2, 1]).unwrap()), "[2, 1]");
    let position = format!("{:?}", Ugolki::default().parse_position("a1/h8 1 7").unwrap());
    assert!(position.starts_with("Position") && position.contains("round: 7"), "{position}");
}

#[test]
fn the_dash_of_a_move_may_be_left_out() {
    for (typed, clean) in [("a1c3", "a1-c3"), ("K13K15!", "k13-k15"), ("q17a1", "q17-a1")] {
        assert_eq!(typed.parse::<Move>().unwrap().to_string(), clean);
    }
    assert_eq!("a1c1-c3e5".parse::<Path>().unwrap().to_string(), "a1-c1-c3-e5");
    assert!(["a1c", "a1z9", "a1 c3", "a1pass"].iter().all(|typed| typed.parse::<Move>().is_err()));
}

#[test]
fn text_honours_a_width_and_ignores_a_precision() {
    fn parsed<T: std::str::FromStr<Err: std::fmt::Debug> + Display + 'static>(text: &str) -> (Box<dyn Display>, &str) {
        (Box::new(text.parse::<T>().unwrap()), text)
    }
    let salta = Salta::default();
    let symbol = salta.man_at(&salta.start(), "b2".parse().unwrap()).unwrap().symbol().unwrap();
    for (value, text) in [
        parsed::<Cell>("k13"),
        parsed::<Move>("k13-k15"),
        parsed::<Move>("k13"),
        parsed::<Move>("pass"),
        parsed::<Move>("salta"),
        parsed::<Path>("a1-c1-c3"),
        parsed::<Setup>("a1,b1/h8 1 7 withdrawn=2"),
        parsed::<Outcome>("places 2 1 (finished, 25 points)"),
        parsed::<Reason>("leave-home"),
        parsed::<Ugolki>("ugolki,directions=orthogonal"),
        parsed::<Army>("12"),
        (Box::new(Places::new(&[2, 1]).unwrap()), "2 1"),
        (Box::new(symbol), "moon 1"),
        (Box::new(Limit::Plies), "1000000 plies in a record"),
        (Box::new(Action::Draw), "draw"),
        (Box::new(Action::Resign(Side::new(0))), "resign=1"),
    ] {
        assert_eq!(
            format!("{value:.1}|{value:2.1}|{value:<40.1}|{value:>40}|{value:·^41.0}"),
            format!("{text}|{text}|{text:<40}|{text:>40}|{text:·^41}")
        );
    }
    let mv: Move = "k13-k15".parse().unwrap();
    assert_eq!(format!("{:.2?}", (0.4712, mv, mv.to(), Move::PASS)), "(0.47, k13-k15, Some(k15), pass)");
    assert_eq!(format!("{mv:9.2?}|"), "k13-k15  |");
}
