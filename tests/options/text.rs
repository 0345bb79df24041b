//! Rules as text, and through the builders.

use crate::common::{game, rows};
use jumprace::options::*;
use jumprace::{
    Army, Backend, ChineseCheckers, Conspirators, Halma, Pyramid, Salta, Side, SuperChineseCheckers, Ugolki, Variant,
};

fn refusal(rules: &str) -> String {
    rules.parse::<Variant>().expect_err(rules).to_string()
}

#[test]
fn rules_are_written_out_canonically() {
    let tables = [
        include_str!("../vectors/rules.txt"),
        include_str!("../more-rules/rules.txt"),
        include_str!("../wanted/rank-rules.txt"),
    ];
    for [typed, written] in tables.into_iter().flat_map(rows) {
        assert_eq!(game(typed).to_string(), written);
        assert_eq!(game(typed), game(written));
        assert_eq!(game(typed).to_builder().build().unwrap().to_string(), written);
        let loose = format!("\u{feff} {}\t\r\n", typed.to_uppercase().replace(',', " ,\u{a0}").replace('=', " = "));
        for spelling in
            [loose.replace('-', "\u{2013}").replace('+', " + "), loose.replace('-', "_"), loose.replace('-', " ")]
        {
            assert_eq!(game(&spelling).to_string(), written);
        }
    }
}

#[test]
fn senseless_rules_are_refused() {
    let tables = [include_str!("../vectors/rules-refused.txt"), include_str!("../more-rules/rules-refused.txt")];
    for [rules, word] in tables.into_iter().flat_map(rows) {
        let message = refusal(rules);
        // Only the part before the choices, which may hold any word.
        let cause = message.split(", which has").next().unwrap().split(": the choices").next().unwrap();
        assert!(cause.contains(word), "{rules}: {message}");
    }
}

#[test]
fn refusals_name_the_cause_and_the_choices() {
    for (rules, parts) in [
        ("halm", &["did you mean `halma`?", "conspirators"][..]),
        ("ugloki", &["did you mean `ugolki`?", "ugolki-russian"]),
        ("", &["no game", "halma"]),
        ("halma,limt=4", &["did you mean `limit`?"]),
        ("halma,goal-lock=mve", &["did you mean `move`?", "off, move, hop"]),
        ("halma,forward", &["`forward`", "false, true"]),
        ("halma,players=5", &["cannot be 5", "1 to 4"]),
        ("halma,players=-1", &["`players`", "`-1`"]),
        ("halma,limit=1 0", &["`limit`", "`1 0`"]),
        ("halma,limit=4294967295", &["`limit`", "4294967294"]),
        ("halma,limit=99999999999999999999999", &["`limit`"]),
        ("halma,size=4294967295", &["`size`", "4 to 16"]),
        ("chinese-checkers,size=4294967295,players=4294967295,armies=4294967295", &["`players`"]),
        ("conspirators,players=0", &["`players`", "2, 3, 4"]),
        ("conspirators,men=23", &["1 to 22"]),
        ("halma,first=257", &["`first`", "1, 2"]),
        ("halma,home=a1+a1", &["`home`", "each once"]),
        ("halma,camp=big", &["`big`", "such as 4x3"]),
        ("halma,size=big", &["`big`", "a whole number"]),
        ("halma,limit=soon", &["`soon`", "none, or a whole number"]),
        ("ugolki,home=a1+h8", &["`home=a1+h8`", "overlap"]),
        ("ugolki,teams=2", &["`teams` does not fit ugolki"]),
        ("chinese-checkers,armies=2,men=15", &["`men`", "4 armies", "1, 3, 6, 10"]),
        ("chinese-checkers,camp=2x2", &["`camp`", "`board=star`"]),
        ("chinese-checkers,board=diamond,corners=pass", &["`corners`", "`board=diamond`"]),
        ("chinese-checkers,board=diamond,players=3", &["`players`", "`board=diamond`", "1, 2"]),
        ("halma,men=3,home=a1", &["`men`", "`home`"]),
        ("ugolki,camp=200x200", &["`camp=200x200`", "on the board"]),
        ("ugolki,size=4", &["`camp=4x4`", "`size=4`"]),
        ("halma,size=6", &["`men=19`", "overlap"]),
        ("halma players=4", &["a comma"]),
        ("ugolki,home=a1,b1", &["`home=a1+b1`"]),
        ("ugolki-russian,players=1", &["`reply`", "two `players`", "preset"]),
        ("halma,directions=diagonal,forward=true", &["`forward=true`", "`directions=diagonal`"]),
        ("ugolki,men=16", &["`men`", "1, 3, 6, 10, 15"]),
        ("ugolki,sides=none", &["`sides` does not fit ugolki"]),
        ("pyramid,seats=usual", &["`seats` does not fit pyramid"]),
        ("pyramid,play-on=true", &["`play-on` does not fit pyramid"]),
        ("halma,seats=s+n", &["`seats`", "sw, nw, ne, se"]),
        ("halma,seats=sw+ne+se", &["`seats`", "2 in all"]),
        ("halma,seats=left+right", &["`left+right`", "usual", "such as sw+nw"]),
        ("halma,seats=", &["`seats`", "usual"]),
        ("halma,players=4,sides=0+1+1+0", &["`sides`", "from 1"]),
        ("halma,players=4,sides=1+257+2+1", &["`sides`", "1+2+2+1"]),
        ("halma,players=4,sides=1+1+1+1", &["`sides`", "two or three teams"]),
        ("halma,players=4,sides=1+2", &["`sides`", "4 players"]),
        ("halma,players=4,sides=1+2+3+4", &["`sides`"]),
        ("halma,players=4,teams=2,sides=1+2+1+2", &["`teams`", "`sides`"]),
        ("halma,players=4,sides=1+1+2+2,reply=true", &["`reply`"]),
        ("chinese-checkers,players=6,teams=3,leave-home=9", &["`leave-home`", "two sides"]),
        ("chinese-checkers,seats=s+sw,men=15", &["`seats=s+sw`", "`men=15`", "overlap"]),
        ("chinese-checkers,players=3,seats=s+n+ne,goal=either-opponent", &["`seats`", "`goal=either-opponent`"]),
        ("ugolki,players=1,holes=h8", &["`holes`", "h8", "in a goal"]),
        ("ugolki,holes=e4+j9", &["`holes`", "j9", "off the board"]),
        ("ugolki,size=4,camp=2x2,holes=c1+d1+c2+d2+a3+b3+a4+b4", &["`holes`", "no cell empty"]),
        ("halma,hop-directions=none", &["`hop-directions`", "same, all, orthogonal, diagonal"]),
        ("h\u{430}lma", &["U+0430"]),
        (&format!("halma{}", ",".repeat(20_000)), &["limit of 16384 bytes"]),
    ] {
        let message = refusal(rules);
        assert!(parts.iter().all(|part| message.contains(part)), "{rules}: {message}");
    }
}

#[test]
fn a_short_name_is_suggested_within_two_slips_and_no_more() {
    for near in ["xyhalma", "haalmma", "halmaxy", "hlm", "hulmu"] {
        assert!(refusal(near).contains("did you mean `halma`?"), "{}", refusal(near));
    }
    for far in ["xyzhalma", "haallmma", "halmaxyz", "hm", "hurmu"] {
        assert!(!refusal(far).contains("did you mean"), "{}", refusal(far));
    }
}

#[test]
fn an_error_points_into_the_text() {
    let place = |rules: &str| rules.parse::<Variant>().map_err(|error| (error.offset(), error.option())).unwrap_err();
    assert_eq!(place("  halmo"), (Some(2), None));
    assert_eq!(place("halma,limit=5, players=5"), (Some(15), Some("players")));
    assert_eq!(place("halma,limit=5,limit=6"), (Some(14), Some("limit")));
    assert_eq!(Halma::builder().players(5).build().unwrap_err().offset(), None);
}

#[test]
fn an_error_about_an_option_that_was_not_typed_points_at_the_one_that_was() {
    for (rules, typed) in [
        ("ugolki,size=6", "size"),
        ("halma,players=4,teams=2,size=5,limit=9", "size"),
        ("ugolki-russian,players=1,limit=9", "players"),
        ("pyramid-draughts,directions=orthogonal", "directions"),
    ] {
        let error = rules.parse::<Variant>().unwrap_err();
        assert_eq!((error.other_option(), error.offset()), (Some(typed), rules.find(typed)), "{rules}");
    }
    let error = game("chinese-checkers,corners=pass").to_builder().board(BoardShape::Diamond).build().unwrap_err();
    assert_eq!(error.option(), Some("corners"));
    assert!(error.to_string().contains("`corners` was set by"), "{error}");
}

#[test]
fn a_form_may_send_the_defaults_of_options_that_do_not_fit() {
    let fields = "armies=1,teams=none,sides=none,seats=usual,play-on=false,holes=none,hops=chain,backward=true,\
                  corners=open,goal=opposite,finish=all,pass=forced,reply=false,leave-home=none";
    for rules in ["chinese-checkers", "chinese-checkers,players=1", "super-chinese-checkers,board=diamond"] {
        let sent = game(&format!("{rules},{fields}"));
        assert_eq!((&sent, sent.options().play_on()), (&game(rules), true));
    }
}

#[test]
fn the_rules_of_the_vectors_read_back() {
    let tables = [include_str!("../more-rules/perft.txt"), include_str!("../more-rules/moves.txt")];
    for [rules, _, _] in tables.into_iter().flat_map(rows) {
        assert_eq!(game(&game(rules).to_string()), game(rules));
        assert_eq!(game(rules).to_builder().build().unwrap(), game(rules));
    }
}

#[test]
fn builders_set_every_option() {
    let home = ["a1", "c1"].map(|cell| cell.parse().unwrap());
    let built: [(Result<Variant, _>, &str); 12] = [
        (
            ChineseCheckers::builder()
                .players(6)
                .teams(3)
                .first(Army::new(4))
                .play_on(true)
                .size(3)
                .men(3)
                .build()
                .map(Into::into),
            "chinese-checkers,players=6,teams=3,first=5,play-on=true,size=3,men=3",
        ),
        (
            SuperChineseCheckers::builder()
                .players(3)
                .corners(Corners::Closed)
                .goal(Goal::EitherOpponent)
                .build()
                .map(Into::into),
            "super-chinese-checkers,players=3,corners=closed,goal=either-opponent",
        ),
        (
            ChineseCheckers::builder()
                .board(BoardShape::Diamond)
                .camp(2, 1)
                .finish(Finish::Full)
                .build()
                .map(Into::into),
            "chinese-checkers,board=diamond,camp=2x1,finish=full",
        ),
        (
            Halma::builder()
                .armies(2)
                .forward(true)
                .goal_lock(GoalLock::Hop)
                .home_lock(true)
                .rank(Rank::Equal)
                .build()
                .map(Into::into),
            "halma,armies=2,forward=true,goal-lock=hop,home-lock=true,rank=equal",
        ),
        (
            Ugolki::russian().home(home).limit(None).leave_home(9).build().map(Into::into),
            "ugolki,home=a1+c1,directions=orthogonal,reply=true,leave-home=9",
        ),
        (
            Pyramid::draughts().directions(Directions::All).stuck(Stuck::End).build().map(Into::into),
            "pyramid,forward=true,jump-over=enemy",
        ),
        (
            Salta::builder().duty(Duty::Called).reply(true).limit(120).repetition(3).build().map(Into::into),
            "salta,reply=true,limit=120,repetition=3,duty=called",
        ),
        (
            Conspirators::builder().shelters(Shelters::Free).jump_over(JumpOver::Enemy).build().map(Into::into),
            "conspirators,jump-over=enemy,shelters=free",
        ),
        (
            Halma::builder()
                .players(4)
                .sides([0, 1, 1, 0].map(Side::new))
                .seats([Seat::SouthWest, Seat::NorthWest, Seat::SouthEast, Seat::NorthEast])
                .holes(["h8".parse().unwrap()])
                .pass(Pass::Free)
                .build()
                .map(Into::into),
            "halma,players=4,sides=1+2+2+1,seats=sw+nw+se+ne,holes=h8,pass=free",
        ),
        (
            Pyramid::builder()
                .backward(false)
                .long_hops(true)
                .hops(Hops::Single)
                .hop_directions(Directions::Diagonal)
                .holes([])
                .build()
                .map(Into::into),
            "pyramid,hop-directions=diagonal,hops=single,long-hops=true,backward=false",
        ),
        (
            Ugolki::russian().men(6).hop_directions(None).build().map(Into::into),
            "ugolki,men=6,directions=orthogonal,reply=true,leave-home=40,limit=80,rank=count",
        ),
        (game("halma,men=3").to_builder().camp(2, 2).build(), "halma,camp=2x2"),
    ];
    for (game, text) in built {
        assert_eq!(game.unwrap().to_string(), text);
    }
    assert_eq!(Variant::builder_for(GameName::Halma).duty(Duty::Strict).build().unwrap_err().option(), Some("duty"));
    assert_eq!(Halma::builder().home([]).build().unwrap_err().option(), Some("home"));
    assert_eq!(Halma::builder().seats([]).build().unwrap_err().option(), Some("seats"));
    assert_eq!(Halma::builder().players(4).sides([]).build().unwrap_err().option(), Some("sides"));
}

#[test]
fn generic_code_sets_the_men_of_any_multiplayer_game() {
    fn small<K: jumprace::kind::Kind>(builder: jumprace::Builder<K>) -> String {
        builder.men(3).build().unwrap().to_string()
    }
    assert_eq!(small(Conspirators::builder()), "conspirators,men=3");
}

#[test]
fn options_give_the_values_in_force() {
    let halma = game("halma,armies=2");
    assert_eq!((halma.options().men(), halma.options().size(), halma.options().board()), (13, 16, None));
    let ugolki = game("ugolki,home=a1+b2");
    assert_eq!((ugolki.options().men(), ugolki.options().camp(), ugolki.options().stuck()), (2, None, Stuck::End));
    assert_eq!(game("ugolki").options().camp(), Some(Camp { files: 4, ranks: 4 }));
    assert!(!game("chinese-checkers,players=6,teams=3").options().play_on());
    let partners = game("chinese-checkers,players=6,sides=1+1+2+2+3+3");
    assert_eq!((partners.options().teams(), partners.options().play_on()), (Some(3), false));
    assert_eq!(partners.options().sides(), Some(&[0, 0, 1, 1, 2, 2].map(Side::new)[..]));
    assert_eq!(game("halma,players=4,sides=1+2+1+2").options().sides(), None);
    assert_eq!(game("halma,seats=nw+se").options().seats(), Some(&[Seat::NorthWest, Seat::SouthEast][..]));
    assert_eq!(game("halma,players=3,seats=sw+nw+ne").options().seats(), None);
    let triangles = game("ugolki,men=10");
    assert_eq!((triangles.options().men(), triangles.options().camp()), (10, None));
    assert!(game("super-chinese-checkers").options().long_hops() && !game("sternhalma").options().long_hops());
}

#[test]
fn a_named_type_takes_only_its_game() {
    assert_eq!("ugolki-russian".parse::<Ugolki>().unwrap(), game("ugolki-russian"));
    assert!("halma".parse::<Ugolki>().unwrap_err().to_string().contains("`halma` is another game"));
    assert_eq!(Halma::try_from(game("halma")), Ok(Halma::default()));
    assert_eq!(Halma::try_from(game("salta")), Err(game("salta")));
    assert_ne!(game("halma"), game("halma,limit=9"));
}

#[test]
fn the_back_end_is_no_part_of_the_rules() {
    let hash = |game: &Variant| {
        std::hash::BuildHasher::hash_one(&std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(), game)
    };
    let usual = game("halma");
    assert_eq!(Some(&usual.backend()), Backend::ALL.iter().rfind(|backend| backend.is_available()));
    assert_ne!(hash(&usual), hash(&game("ugolki")));
    for &backend in Backend::ALL {
        assert_eq!(backend.to_string().to_uppercase().parse(), Ok(backend));
        match usual.with_backend(backend) {
            Ok(forced) => assert_eq!(
                (forced.backend(), &forced, forced.to_string(), hash(&forced)),
                (backend, &usual, "halma".into(), hash(&usual))
            ),
            Err(error) => assert!(!backend.is_available() && error.to_string().contains(&backend.to_string())),
        }
    }
    #[cfg(all(target_arch = "x86_64", feature = "std"))]
    assert_eq!(Backend::Avx2.is_available(), is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"));
    assert!("sse".parse::<Backend>().unwrap_err().to_string().contains("portable, avx2, avx512"));
}

#[test]
fn a_value_reads_by_itself() {
    assert_eq!(" Chinese Checkers".parse(), Ok(GameName::ChineseCheckers));
    assert_eq!("EITHER_OPPONENT".parse(), Ok(Goal::EitherOpponent));
    assert!(GameName::ALL.iter().all(|name| name.to_string().parse() == Ok(*name)));
    assert_eq!(" 4 \u{d7} 3".parse(), Ok(Camp { files: 4, ranks: 3 }));
    assert_eq!(format!("{:>5}", Camp { files: 4, ranks: 3 }), "  4x3");
    assert!("4x300".parse::<Camp>().unwrap_err().to_string().contains("such as 4x3"));
    assert_eq!("ajar".parse::<Corners>().unwrap_err().to_string(), "expected one of open, pass, closed, found `ajar`");
}

#[test]
fn a_pointer_to_a_game_is_that_game() {
    let rules = game("ugolki,repetition=2");
    let boxed: Box<dyn jumprace::Game<Position = jumprace::Position>> = Box::new(rules.clone());
    let mut record = jumprace::Record::new(&boxed);
    for mv in ["d1-e1", "e5-e4", "e1-d1", "e4-e5"] {
        record.play_text(mv).unwrap();
    }
    assert_eq!(record.outcome().unwrap().to_string(), "places 1 1 (repetition)");
    assert_eq!(jumprace::Record::new(&rules).to_string(), jumprace::Record::new(rules.clone()).to_string());
}

#[test]
fn a_builder_can_take_back_an_option_that_needs_other_seats() {
    let rebuilt = |builder: jumprace::Builder<_>| builder.build().map(|game: Variant| game.to_string()).unwrap();
    assert_eq!(rebuilt(game("halma,players=4,teams=2").to_builder().players(2).teams(None)), "halma");
    assert_eq!(rebuilt(game("halma,finish=full").to_builder().armies(2).finish(Finish::All)), "halma,armies=2");
    let either = game("chinese-checkers,players=3,goal=either-opponent");
    assert_eq!(rebuilt(either.to_builder().players(2).goal(Goal::Opposite)), "chinese-checkers");
    let alone = game("ugolki-russian").to_builder().players(1).reply(false).leave_home(None);
    assert_eq!(rebuilt(alone), "ugolki,players=1,camp=4x3,directions=orthogonal,limit=80,rank=count");
    assert_eq!(rebuilt(game("salta").to_builder().teams(None).finish(Finish::All)), "salta");
}

#[test]
fn a_builder_can_unset_any_option() {
    let from = |rules: &str| game(rules).to_builder();
    for (builder, text) in [
        (from("chinese-checkers,players=3,play-on=false").unset("players").unset("play_on"), "chinese-checkers"),
        (from("sternhalma,corners=pass").unset("corners").board(BoardShape::Diamond), "chinese-checkers,board=diamond"),
        (from("halma,seats=nw+se").players(4).unset("seats"), "halma,players=4"),
        (from("ugolki,camp=3x3").limit(9).unset("camp").unset("limit").unset("duty"), "ugolki"),
        (from("halma,players=4,teams=2").sides([0, 0, 1, 1].map(Side::new)), "halma,players=4,sides=1+1+2+2"),
        (from("halma,players=4,sides=1+1+2+2").teams(2), "halma,players=4,teams=2"),
        (from("halma,players=4,sides=1+1+2+2").teams(None), "halma,players=4"),
    ] {
        assert_eq!(builder.build().unwrap().to_string(), text);
    }
    assert!(from("halma").unset("limt").build().unwrap_err().to_string().contains("did you mean `limit`?"));
}

#[test]
fn no_message_holds_a_control_character_that_was_typed() {
    for typed in ["\u{1b}]0;hi\u{7}", "\u{9b}2J", "\u{202e}x", "\0"] {
        let mut settings = jumprace::Settings::new(GameName::Halma);
        let places = ["{}", "halma,{}", "halma,{}=1", "halma,hops={}", "halma,home={}", "halma,house-rule={}"];
        let mut messages = Vec::from(places.map(|place| refusal(&place.replace("{}", typed))));
        let errors = [
            Halma::builder().unset(typed).build().unwrap_err(),
            settings.get(typed).unwrap_err(),
            settings.set(typed, "1").unwrap_err(),
            settings.set("holes", typed).unwrap_err(),
        ];
        messages.extend(errors.map(|error| error.to_string()));
        messages
            .extend([typed.parse::<Hops>().unwrap_err(), typed.parse::<Camp>().unwrap_err()].map(|it| it.to_string()));
        for message in messages {
            assert!(!message.contains(|found: char| found.is_control() || found == '\u{202e}'), "{message:?}");
        }
    }
}
