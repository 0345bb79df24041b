//! A race with a `limit` ranks by progress, and stored text keeps the ranking that it had.

use crate::common::{game, position};
use jumprace::options::{GameName, Rank};
use jumprace::{Game, Halma, Settings, Variant};

#[test]
fn a_limit_brings_the_ranking_by_progress_however_the_rules_are_made() {
    for &name in GameName::ALL {
        let (rank, written) = match name {
            GameName::Salta => (Rank::Distance, ""),
            GameName::Conspirators => (Rank::Count, ""),
            _ => (Rank::Progress, ",rank=progress"),
        };
        let mut settings = Settings::new(name);
        settings.set("limit", "9").unwrap();
        for rules in [
            game(&format!("{name},limit=9")),
            Variant::builder_for(name).limit(9).build().unwrap(),
            game(&name.to_string()).to_builder().limit(9).build().unwrap(),
            settings.rules().clone(),
        ] {
            assert_eq!((rules.options().rank(), rules.to_string()), (rank, format!("{name},limit=9{written}")));
            assert_eq!(rules.to_builder().limit(None).build().unwrap().to_string(), name.to_string());
        }
    }
    let counted = Halma::builder().rank(Rank::Count).limit(9).build().unwrap();
    assert_eq!(counted.to_builder().limit(20).build().unwrap().to_string(), "halma,limit=20,rank=count");
}

/// The ends of two games in which army 2 keeps men at home, so that army 1 cannot finish.
#[test]
fn a_limit_alone_makes_a_spoiler_lose() {
    // Four men wall off e17, and leave room for five. The other six are in their goal.
    let wall = "e13,f13,g13,h13,i13,e14,f14,g14,h14,f15/m1,l2,m2,k3,l3,m3,e15,g15,e16,f16 1 101";
    // Army 2 has only passed.
    let at_home = "e13,f13,g13,h13,i13,f12,g12,h12,i12,j12/e14,f14,g14,h14,e15,f15,g15,e16,f16,e17 1 101";
    for (men, by_count) in [(wall, "places 2 1 (limit)"), (at_home, "places 1 1 (limit)")] {
        let outcome = |rules: &str| game(rules).outcome(&position(&game(rules), men)).unwrap().to_string();
        assert_eq!(outcome("chinese-checkers,limit=100,rank=count"), by_count);
        assert_eq!(outcome("chinese-checkers,limit=100"), "places 1 2 (limit)");
    }
}

#[test]
fn stored_text_with_a_limit_and_no_rank_is_ranked_by_count() {
    let longest = format!("halma,limit=9{}", ",".repeat(16384 - 13));
    for (stored, meant) in [
        ("halma,limit=9", "halma,limit=9,rank=count"),
        (
            "\u{feff} Chinese Checkers ,\u{a0}LIMIT = 9 , repetition=3,\r\n",
            "sternhalma,limit=9,rank=count,repetition=3",
        ),
        (&longest, "halma,limit=9,rank=count"),
        ("pyramid_draughts,limit=9", "pyramid-draughts,limit=9,rank=count"),
        ("ugolki-russian,limit=9", "ugolki-russian,limit=9,rank=count"),
        ("halma,limit=9,rank=distance", "halma,limit=9,rank=distance"),
        ("halma,\tRANK\u{a0}= Progress,limit=9", "halma,limit=9,rank=progress"),
        ("halma,rank=progress", "halma,rank=progress"),
        ("halma,limit=none", "halma"),
        ("salta,limit=120", "salta,limit=120"),
        ("conspirators,limit=9", "conspirators,limit=9"),
    ] {
        assert_eq!(Variant::from_stored(stored), Ok(game(meant)), "{stored}");
        assert_eq!(Variant::from_stored(&game(meant).to_string()), Ok(game(meant)));
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::from_value::<Variant>(stored.into()).unwrap(), game(meant));
    }
    assert_eq!(Halma::from_stored("halma,limit=9").unwrap().options().rank(), Rank::Count);
    assert_eq!(Variant::from_stored("halma, limit=0").unwrap_err().offset(), Some(7));
}

#[test]
fn stored_text_keeps_its_ranking_under_a_house_rule() {
    use jumprace::house::{HouseGame, HouseRule};

    struct Nothing;
    impl HouseRule for Nothing {
        const NAME: &str = "no-change";
    }
    let read = |text| HouseGame::<Nothing>::from_stored(text).unwrap().to_string();
    for stored in ["halma,limit=9,house-rule=no-change", "HALMA, House Rule = No_Change, limit=9"] {
        assert_eq!(read(stored), "halma,limit=9,rank=count,house-rule=no-change");
    }
    let today = game("halma,limit=9").with_house_rule::<Nothing>().to_string();
    assert_eq!(read(&today), "halma,limit=9,rank=progress,house-rule=no-change");
}
