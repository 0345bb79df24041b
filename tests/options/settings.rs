//! The table of options as a form uses it.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::{game, rows};
use jumprace::options::{Field, FieldKind, GameName, Seat};
use jumprace::{RulesErrorKind, Settings, Variant};

fn settings(rules: &str) -> Settings {
    rules.parse().unwrap()
}

fn field(rules: &str, key: &str) -> Field {
    settings(rules).fields().into_iter().find(|field| field.key() == key).expect(key)
}

/// A field's choices, each with the keys that it changes after a `!`.
fn choices(rules: &str, key: &str) -> String {
    let field = field(rules, key);
    Vec::from_iter(field.choices().iter().map(|choice| [&[choice.value()], choice.changes()].concat().join("!")))
        .join(" ")
}

#[test]
fn each_game_has_a_title_and_its_presets() {
    let titles = Vec::from_iter(GameName::ALL.iter().map(|name| name.title())).join(", ");
    assert_eq!(titles, "Chinese Checkers, Super Chinese Checkers, Halma, Ugolki, Pyramid, Salta, Conspirators");
    let presets = Vec::from_iter(GameName::ALL.iter().flat_map(|name| name.presets()));
    assert!(presets.iter().map(|preset| preset.name()).eq(["ugolki-russian", "pyramid-draughts"]));
    for preset in presets {
        let mut settings = settings(preset.name());
        assert_eq!(settings.preset(), Some(preset));
        settings.set("limit", "7").unwrap();
        assert_eq!(settings.preset(), None);
    }
}

#[test]
fn a_game_has_the_fields_that_the_guide_gives_it() {
    let keys = |name| Vec::from_iter(Settings::new(name).fields().iter().map(Field::key)).join(" ");
    assert_eq!(keys(GameName::Salta), "players first reply limit repetition duty");
    assert_eq!(
        keys(GameName::Conspirators),
        "players teams sides first play-on men hops jump-over stuck reply limit repetition shelters"
    );
    let all = BTreeSet::from_iter(
        GameName::ALL.iter().flat_map(|&name| Settings::new(name).fields()).map(|field| field.key()),
    );
    let guide = include_str!("../../src/guide/options.md").lines().filter(|line| line.contains("| **"));
    assert_eq!(all, BTreeSet::from_iter(guide.map(|line| line.split('`').nth(1).unwrap())));
}

#[test]
fn a_field_has_a_kind_a_value_and_a_default() {
    let square = &[Seat::SouthWest, Seat::NorthWest, Seat::NorthEast, Seat::SouthEast];
    for (rules, key, kind, value, default, applies) in [
        ("halma,players=4", "men", FieldKind::Choice, "13", "13", true),
        ("halma,camp=3x3", "men", FieldKind::Choice, "none", "19", true),
        ("ugolki", "men", FieldKind::Choice, "none", "none", true),
        ("ugolki,men=6", "camp", FieldKind::Camp, "none", "4x4", true),
        ("ugolki,size=6,men=6", "camp", FieldKind::Camp, "none", "3x3", true),
        ("halma,size=4,men=3", "men", FieldKind::Choice, "3", "6", true),
        ("chinese-checkers", "camp", FieldKind::Camp, "none", "none", false),
        ("chinese-checkers,board=diamond", "size", FieldKind::Choice, "9", "9", true),
        ("chinese-checkers,board=diamond", "corners", FieldKind::Choice, "open", "open", false),
        ("halma,players=4,sides=1+2+2+1", "teams", FieldKind::Choice, "none", "none", true),
        ("halma,players=3", "reply", FieldKind::Switch, "false", "false", false),
        ("chinese-checkers,players=6,teams=3", "play-on", FieldKind::Switch, "false", "false", true),
        ("ugolki-russian", "limit", FieldKind::Number { least: 1 }, "80", "none", true),
        ("salta", "repetition", FieldKind::Number { least: 2 }, "none", "none", true),
        ("ugolki,holes=e4+d5", "holes", FieldKind::Cells, "e4+d5", "none", true),
        ("halma", "seats", FieldKind::Seats(square), "usual", "usual", true),
    ] {
        let field = field(rules, key);
        assert_eq!(
            (field.kind(), field.value(), field.default(), field.applies()),
            (kind, value, default, applies),
            "{rules} {key}"
        );
        assert_eq!(settings(rules).get(key).unwrap(), value);
    }
    let limit = field("salta", "limit");
    assert_eq!(limit.title(), "Last round");
    assert!(limit.help().starts_with("The round after which the game ends, if any."));
}

#[test]
fn the_choices_follow_those_made_so_far() {
    for (rules, key, expected) in [
        ("halma,reply=true", "players", "1!reply 2 3!reply 4!reply"),
        ("halma,reply=true", "finish", "all full"),
        ("chinese-checkers,board=diamond", "players", "1 2"),
        ("chinese-checkers,players=3", "armies", "1 2"),
        ("chinese-checkers,players=3", "board", "star diamond!players"),
        ("chinese-checkers,players=4", "men", "1 3 6 10"),
        ("chinese-checkers,players=6", "teams", "none 2 3"),
        ("halma,players=4,teams=2", "sides", "none 1+1+2+2!teams 1+2+2+1!teams"),
        ("halma,players=4,size=6,men=3", "men", "1 3 6"),
        ("halma", "teams", ""),
        ("ugolki", "men", "none 1 3 6 10 15"),
        ("pyramid-draughts", "directions", "all orthogonal!forward diagonal"),
    ] {
        assert_eq!(choices(rules, key), expected, "{rules} {key}");
    }
}

#[test]
fn an_option_that_is_in_the_way_gives_way() {
    for (rules, key, value, after, changes) in [
        ("halma,reply=true,limit=9", "players", "4", "halma,players=4,limit=9,rank=progress", "reply"),
        ("halma,players=4,teams=2,first=4,leave-home=30", "players", "3", "halma,players=3", "teams first leave-home"),
        ("halma,players=4,play-on=false", "players", "2", "halma", "play-on"),
        ("halma,players=4,teams=2", "sides", "1+2+2+1", "halma,players=4,sides=1+2+2+1", "teams"),
        ("halma,players=4,sides=1+2+2+1", "teams", "2", "halma,players=4,teams=2", "sides"),
        ("halma,finish=full", "reply", "true", "halma,finish=full,reply=true", ""),
        ("halma,men=13", "players", "4", "halma,players=4", ""),
        ("halma", "size", "4", "halma,size=4,men=6", "men"),
        ("halma,holes=f1+h8", "camp", "6x1", "halma,camp=6x1", "holes"),
        (
            "ugolki-russian",
            "men",
            "6",
            "ugolki,men=6,directions=orthogonal,reply=true,leave-home=40,limit=80,rank=count",
            "camp",
        ),
        ("ugolki,men=6", "camp", "", "ugolki", "men"),
        ("ugolki,size=6,home=a1", "home", "none", "ugolki,size=6,camp=3x3", "camp"),
        ("ugolki,limit=9", " Limit ", "", "ugolki", ""),
        ("chinese-checkers,men=15", "seats", "s + SW", "chinese-checkers,seats=s+sw", "men"),
        (
            "chinese-checkers,players=6,size=2,corners=pass",
            "board",
            "diamond",
            "chinese-checkers,board=diamond",
            "players size corners",
        ),
    ] {
        let mut settings = settings(rules);
        assert_eq!(settings.set(key, value).unwrap().join(" "), changes, "{rules} {key}");
        assert_eq!(settings.to_string(), after);
    }
}

#[test]
fn what_the_form_changed_by_itself_changes_back() {
    for (rules, steps, after) in [
        ("ugolki", "size=6 camp=", "ugolki,size=6,camp=3x3"),
        ("ugolki", "size=6 camp=1x1 camp= size=8", "ugolki"),
        ("halma", "size=4 size=16", "halma"),
        ("halma,men=6", "size=4 size=16", "halma,men=6"),
        ("halma,camp=5x5,holes=h8", "size=6 limit=9 size=16", "halma,camp=5x5,holes=h8,limit=9,rank=progress"),
        ("halma,players=4,teams=2,first=4", "players=3 players=1 players=4", "halma,players=4,teams=2,first=4"),
        (
            "pyramid,directions=orthogonal",
            "forward=true limit=9 forward=false",
            "pyramid,directions=orthogonal,limit=9,rank=progress",
        ),
        ("chinese-checkers,players=6,size=2", "board=diamond board=star", "chinese-checkers,players=6,size=2"),
        // What the person gave is theirs, even if the form would have chosen the same.
        ("ugolki,size=5,camp=2x2", "size=6", "ugolki,size=6,camp=2x2"),
        ("halma,size=4,men=6", "size=16", "halma,men=6"),
        ("halma", "men=19 players=4", "halma,players=4,men=19"),
        ("halma,men=19", "players=4", "halma,players=4,men=19"),
        ("halma,men=19", "men= players=4", "halma,players=4"),
        ("halma,men=13", "players=4 players=2", "halma,men=13"),
        ("halma", "play-on=false players=3", "halma,players=3,play-on=false"),
        ("halma", "rank=count limit=9", "halma,limit=9,rank=count"),
        ("halma", "limit=9 limit=", "halma"),
        ("halma,players=4,sides=1+2+1+2", "teams=none", "halma,players=4"),
        // What the person chose later stays.
        ("halma,camp=5x5", "size=6 men=3 size=16", "halma,men=3"),
        ("halma,camp=3x3", "men=19 limit=9", "halma,limit=9,rank=progress"),
        ("halma,players=4,first=4", "players=2 first=2 players=4", "halma,players=4,first=2"),
    ] {
        let mut settings = settings(rules);
        for (key, value) in steps.split(' ').map(|step| step.split_once('=').unwrap()) {
            settings.set(key, value).unwrap();
        }
        assert_eq!(settings.to_string(), after, "{rules} {steps}");
    }
}

#[test]
fn choices_and_refusals_are_in_a_players_words() {
    for (rules, key, expected) in [
        ("halma", "goal-lock", "It may leave; It may hop out and back in; It may never leave"),
        ("halma", "forward", "No; Yes"),
        ("halma", "first", "Player 1; Player 2"),
        ("halma,players=4", "sides", "Not chosen; 1 and 2 against 3 and 4; 1 and 4 against 2 and 3"),
        ("chinese-checkers,players=6", "teams", "No teams; 2 teams; 3 teams"),
    ] {
        assert_eq!(Vec::from_iter(field(rules, key).choices().iter().map(|it| it.title())).join("; "), expected);
    }
    for (key, value, expected) in [
        ("leave-home", "0", "Leave home by round: type a number from 1 up, or leave it empty."),
        ("camp", "3*4", "Rectangular home: type a width and a height, such as 4x3, or leave it empty."),
        ("camp", "9x9", "Rectangular home: the homes would overlap, so choose smaller ones or a larger board."),
        ("players", "5", "Players: choose a value from the list."),
        (
            "seats",
            "s+n",
            "Seats: type a different corner for each army (sw, nw, ne or se), such as sw+ne, or leave it empty.",
        ),
        (
            "holes",
            "a1",
            "Blocked cells: the list has a1, which is in a home: choose cells of the board that are in no home or goal.",
        ),
    ] {
        assert_eq!(settings("halma").set(key, value).unwrap_err().to_string(), expected);
    }
    for (rules, key, title) in [
        ("halma", "teams", "No teams"),
        ("halma,players=4,teams=2", "teams", "2 teams"),
        ("halma,players=4", "reply", "No"),
        ("halma,players=3", "leave-home", "None"),
        ("halma", "seats", "The usual seats"),
        ("halma,seats=nw+se", "seats", "nw+se"),
        ("ugolki", "camp", "4x4"),
        ("ugolki,limit=9", "rank", "Progress"),
    ] {
        assert_eq!(field(rules, key).value_title(), title);
    }
}

#[test]
fn every_field_has_words_for_a_player_and_offers_only_what_is_accepted() {
    for [rules, _] in rows(include_str!("../vectors/rules.txt")).into_iter().step_by(3) {
        let fields = settings(rules).fields();
        assert!((1..=4).contains(&fields.iter().filter(|field| field.is_basic()).count()), "{rules}");
        for field in fields.iter().filter(|field| field.applies()) {
            let context = format!("{rules} {}", field.key());
            assert!(!field.help().contains('`'), "{context}");
            assert_eq!(field.prompt().is_some(), field.choices().is_empty(), "{context}");
            let titles = BTreeSet::from_iter(field.choices().iter().map(|choice| choice.title()));
            assert_eq!(titles.len(), field.choices().len(), "{context}");
            let is_switch = field.kind() == FieldKind::Switch;
            assert!(is_switch || titles.is_disjoint(&["No", "Yes"].into()), "{context}");
            let example = field.prompt().and_then(|prompt| prompt.split("such as ").nth(1)?.split(',').next());
            for value in example.into_iter().chain([field.default()]) {
                assert!(settings(rules).set(field.key(), value).is_ok(), "{context}={value}");
            }
        }
    }
}

#[test]
fn how_to_play_is_true_of_the_rules_in_play() {
    for (rules, said, unsaid) in [
        ("chinese-checkers", "opposite corner|yours or not|as often as|you pass", "be long|diagonal|better"),
        ("super-chinese-checkers", "may also be long", "diagonal"),
        ("super-chinese-checkers,hops=none", "do not hop", "be long|may hop"),
        ("halma", "step straight or diagonally|hop straight or diagonally", "forward|game ends"),
        ("ugolki", "cannot move, the game ends|more men in the goal", "you pass"),
        ("ugolki-russian", "step along a row|round 40|round 80|one more move|more men in the goal", "diagonal"),
        ("pyramid", "cells opposite", "corner"),
        ("pyramid-draughts", "step along a diagonal|must go forward|opponent's man|you pass", "straight|yours|ends"),
        ("halma,directions=orthogonal,hop-directions=diagonal,hops=single", "hop along a diagonal|only once", "often"),
        ("halma,players=4,teams=2,finish=full", "first team|full goal|another army", "better"),
        ("halma,players=1,limit=50", "few moves|round 50", "first|better"),
        ("halma,limit=50", "still has a man at home|fewer steps", "more men"),
        ("chinese-checkers,players=3,goal=either-opponent", "one of your opponents", "opposite"),
        ("salta", "must jump|own symbols", "call|hop|better"),
        ("salta,duty=called,limit=120", "may call|counts one less", "home"),
        ("conspirators", "drop|shelter stays", "corner"),
        ("conspirators,shelters=free,limit=90", "more men in the shelters", "stays"),
    ] {
        let words = game(rules).options().how_to_play();
        assert!(said.split('|').all(|part| words.contains(part)), "{rules}: {words}");
        assert!(!unsaid.split('|').any(|part| words.contains(part)), "{rules}: {words}");
    }
}

#[test]
fn every_choice_of_moves_or_ending_changes_how_to_play() {
    for rules in ["chinese-checkers,players=3,limit=9", "halma,limit=9", "salta", "conspirators"] {
        let fields = settings(rules).fields();
        for field in fields.iter().filter(|field| matches!(field.group(), "moves" | "ending")) {
            // These directions are the same as those of steps.
            let choices = Vec::from_iter(field.choices().iter().filter(|choice| choice.value() != "same"));
            let words = BTreeSet::from_iter(choices.iter().map(|choice| {
                let mut changed = settings(rules);
                changed.set(field.key(), choice.value()).unwrap();
                changed.rules().options().how_to_play()
            }));
            assert_eq!(words.len(), choices.len(), "{rules} {}", field.key());
        }
    }
}

#[test]
fn pairs_are_set_together() {
    for (rules, pairs, after, changes) in [
        ("halma", "men=19 players=4", "halma,players=4,men=19", ""),
        ("halma", "play-on=false players=3", "halma,players=3,play-on=false", ""),
        ("ugolki", "camp=5x5 size=12", "ugolki,size=12,camp=5x5", ""),
        ("halma,reply=true", "teams=2 sides=none players=4", "halma,players=4,teams=2", "reply"),
        ("halma,men=6", "men=none camp=2x2 home=", "halma,camp=2x2", ""),
        ("ugolki", "limit=9 size=6", "ugolki,size=6,camp=3x3,limit=9,rank=progress", "camp"),
    ] {
        let pairs = Vec::from_iter(pairs.split(' ').map(|pair| pair.split_once('=').unwrap()));
        for order in [pairs.clone(), pairs.into_iter().rev().collect()] {
            let mut settings = settings(rules);
            assert_eq!(settings.set_all(order).unwrap().join(" "), changes);
            assert_eq!(settings.to_string(), after);
        }
    }
    for (pairs, kind, option) in [
        ([("limit", "9"), ("LIMIT", "8")], RulesErrorKind::Repeated, "limit"),
        ([("men", "6"), ("camp", "2x2")], RulesErrorKind::Clash, "camp"),
        ([("players", "4"), ("reply", "true")], RulesErrorKind::WrongPlayers, "reply"),
        ([("size", "8"), ("limit", "９")], RulesErrorKind::Syntax, "limit"),
    ] {
        let mut unchanged = settings("halma");
        let error = unchanged.set_all(pairs).unwrap_err();
        assert_eq!((error.kind(), error.option(), unchanged), (kind, Some(option), settings("halma")));
    }
}

/// The pairs come from the vectors' rules of the same game, mixed, so that many of them do not go together.
#[test]
fn pairs_in_any_order_agree_with_the_rules_text() {
    let tables = [include_str!("../vectors/rules.txt"), include_str!("../more-rules/rules.txt")];
    let texts = Vec::from_iter(tables.into_iter().flat_map(rows).map(|[typed, _]| typed));
    let (mut random, mut counts) = (fastrand::Rng::with_seed(29), [0; 3]);
    for _ in 0..1000 {
        let first = *random.choice(&texts).unwrap();
        let name = first.split(',').next().unwrap();
        let second =
            *random.choice(Vec::from_iter(texts.iter().filter(|text| text.split(',').next() == Some(name)))).unwrap();
        let pairs = first.split(',').chain(second.split(',')).filter_map(|pair| pair.split_once('='));
        let mut pairs = Vec::from_iter(BTreeMap::from_iter(pairs.filter(|_| random.u8(..4) > 0)));
        let text = pairs.iter().fold(name.to_string(), |text, (key, value)| format!("{text},{key}={value}"));
        let [one, other] = [(); 2].map(|_| {
            random.shuffle(&mut pairs);
            let mut settings = settings(name);
            settings.set_all(pairs.iter().copied()).map(|_| settings.rules().clone())
        });
        assert_eq!(one.as_ref().ok(), other.as_ref().ok(), "{text}");
        match (text.parse::<Variant>(), one) {
            (Ok(expected), found) => {
                assert_eq!(found, Ok(expected), "{text}");
                counts[0] += 1;
            }
            (Err(_), Err(_)) => counts[1] += 1,
            // Only what was not given may give way: the usual home, or an option of a preset.
            (Err(error), Ok(_)) => {
                let is_given = |key| pairs.iter().any(|pair| Some(pair.0) == key);
                assert!(
                    !is_given(error.option()) || !is_given(error.other_option()) && name.ends_with("draughts"),
                    "{text}"
                );
                counts[2] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count >= 15), "{counts:?}");
}

#[test]
fn a_refused_value_changes_nothing() {
    use RulesErrorKind::*;
    let long = "a1+".repeat(9999);
    for (key, value, kind) in [
        ("colour", "red", UnknownOption),
        ("duty", "strict", NotInGame),
        ("players", "5", OutOfRange),
        ("players", "4,limit=3", BadValue),
        ("players", "４", Syntax),
        ("holes", &long, Syntax),
        ("limit", "0", OutOfRange),
        ("teams", "2", WrongPlayers),
        ("camp", "9x9", HomesOverlap),
        ("camp", "255x255", HomeOffBoard),
        ("holes", "a1", MisplacedHole),
    ] {
        let mut changed = settings("halma,reply=true,men=6");
        assert_eq!(changed.set(key, value).unwrap_err().kind(), kind, "{key}");
        assert_eq!(changed, settings("halma,reply=true,men=6"));
    }
    assert_eq!(settings("salta").get("men").unwrap_err().kind(), NotInGame);
}

/// What a person might type into a field that has no choices.
fn typed(kind: FieldKind) -> &'static [&'static str] {
    match kind {
        FieldKind::Number { .. } => &["none", "2", "40"],
        FieldKind::Camp => &["none", "1x1", "2x3", "5x5"],
        FieldKind::Cells => &["none", "a1", "b1+a2", "d4", "c3+i9", "m1"],
        _ => &["usual", "nw", "sw+nw", "s+sw", "s+n+ne", "sw+se+ne+nw"],
    }
}

#[test]
fn a_form_that_knows_no_key_never_gets_stuck() {
    let mut random = fastrand::Rng::with_seed(14);
    for &name in GameName::ALL {
        let mut settings = Settings::new(name);
        for _ in 0..150 {
            let (before, fields) = (settings.clone(), settings.fields());
            let mut sent_back = settings.clone();
            assert_eq!(sent_back.set_all(fields.iter().map(|field| (field.key(), field.value()))), Ok(vec![]));
            assert_eq!(sent_back, before, "sending a form back changes nothing");
            for field in &fields {
                let is_listed = field.choices().iter().any(|choice| choice.value() == field.value());
                let has_list = field.applies() && matches!(field.kind(), FieldKind::Switch | FieldKind::Choice);
                assert_eq!(is_listed, has_list, "{before} {}", field.key());
                let mut same = settings.clone();
                assert_eq!(same.set(field.key(), field.value()), Ok(vec![]), "{before} {}", field.key());
                assert_eq!(same, before);
            }

            let field = random.choice(Vec::from_iter(fields.iter().filter(|field| field.applies()))).unwrap();
            let Some(choice) = random.choice(field.choices()) else {
                if settings.set(field.key(), random.choice(typed(field.kind())).unwrap()).is_err() {
                    assert_eq!(settings, before);
                }
                continue;
            };
            assert_eq!(settings.set(field.key(), choice.value()).unwrap(), choice.changes());
            assert_eq!(settings.get(field.key()).unwrap(), choice.value(), "{before}");
            for kept in fields.iter().filter(|other| other.key() != field.key() && other.value() != other.default()) {
                let is_kept = settings.get(kept.key()).unwrap() == kept.value();
                assert!(
                    is_kept || kept.value() == "none" || choice.changes().contains(&kept.key()),
                    "{before} to {settings}"
                );
            }
        }
    }
}

/// Text knows nothing of forms, so it says independently whether a value fits.
#[test]
fn every_value_that_text_accepts_is_a_choice_that_fits() {
    let numbers = Vec::from_iter((0..48).map(|number| number.to_string()));
    let mut fitting = 0;
    for [rules, _] in rows(include_str!("../vectors/rules.txt")).into_iter().step_by(3) {
        // With no `rank` that is only written out because of the `limit`.
        let text = game(rules).to_string().replace(",rank=progress", "");
        let settings = settings(&text);
        for field in settings.fields().iter().filter(|field| !field.choices().is_empty()) {
            let rest =
                Vec::from_iter(text.split(',').filter(|part| part.split('=').next() != Some(field.key()))).join(",");
            for value in numbers.iter().map(String::as_str).chain(["true", "false", "diamond", "orthogonal", "full"]) {
                let Ok(expected) = format!("{rest},{}={value}", field.key()).parse::<Variant>() else { continue };
                assert!(field.choices().iter().any(|choice| choice.value() == value), "{expected}");
                let mut changed = settings.clone();
                changed.set(field.key(), value).unwrap();
                assert_eq!(*changed.rules(), expected);
                fitting += 1;
            }
        }
    }
    assert!(fitting > 1000, "{fitting}");
}

#[cfg(feature = "serde")]
#[test]
fn the_form_serialises_in_its_documented_shape() {
    use serde_json::json;

    let form = serde_json::to_value(settings("ugolki-russian")).unwrap();
    assert_eq!(form["rules"], "ugolki,camp=4x3,directions=orthogonal,reply=true,leave-home=40,limit=80,rank=count");
    assert_eq!([&form["game"], &form["title"], &form["preset"]], ["ugolki", "Ugolki", "ugolki-russian"]);
    assert_eq!((form["games"].as_array().unwrap().len(), form.get("unplayable")), (7, Some(&json!(null))));
    let presets = json!([{"name": "ugolki-russian", "title": "Russian Ugolki"}]);
    assert_eq!(form["how_to_play"], game("ugolki-russian").options().how_to_play());
    let how = game("ugolki").options().how_to_play();
    assert_eq!(form["games"][3], json!({"name": "ugolki", "title": "Ugolki", "presets": presets, "how_to_play": how}));
    let players = json!({
        "key": "players", "title": "Players", "kind": "choice", "least": null, "seats": null,
        "help": "How many players there are. With one player the game is a solitaire.",
        "value": "2", "value_title": "2", "default": "2", "applies": true,
        "choices": [
            {"value": "1", "changes": ["reply", "leave-home"], "title": "1"},
            {"value": "2", "changes": [], "title": "2"},
        ],
        "prompt": null, "group": "players", "is_basic": true,
    });
    assert_eq!(form["fields"][0], players);
    let field = |key| form["fields"].as_array().unwrap().iter().find(|field| field["key"] == key).unwrap();
    assert_eq!(
        ["reply", "limit", "camp", "holes", "seats"].map(|key| &field(key)["kind"]),
        ["switch", "number", "camp", "cells", "seats"]
    );
    assert_eq!(
        (&field("repetition")["least"], &field("seats")["seats"]),
        (&json!(2), &json!(["sw", "nw", "ne", "se"]))
    );

    let walled = settings("ugolki,men=1,holes=g7+g8+h7");
    let unplayable = json!({
        "kind": "goal-out-of-reach", "army": "1", "option": null, "least": null,
        "message": "no man of army 1 can reach its goal",
    });
    assert_eq!(serde_json::to_value(&walled).unwrap()["unplayable"], unplayable);
    let hurried = json!({
        "kind": "no-time-to-leave-home", "army": null, "option": "leave-home", "least": 10,
        "message": "an army of 10 men needs at least 10 rounds to leave home, so choose 10 or more",
    });
    assert_eq!(serde_json::to_value(settings("pyramid,leave-home=9")).unwrap()["unplayable"], hurried);
}
