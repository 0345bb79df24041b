//! A record in a player's words: how it ended, and its list of moves.

use jumprace::{Player, Record, Variant};

fn record(rules: &str, position: &str, actions: &str) -> Record<Variant> {
    let position = if position.is_empty() { String::new() } else { format!("[Position \"{position}\"]") };
    format!("[Rules \"{rules}\"] {position} {actions}").parse().unwrap_or_else(|error| panic!("{rules}: {error}"))
}

/// The rules, the position, the actions, the keys with their players, and the sentence.
const ENDINGS: &str = "
ugolki | d5/h1 1 | d5-e5 | finished 1, win 1 | Player 1 brought every man to the goal, and wins.
ugolki,players=1 | d5 1 | d5-e5 | finished 1, win 1 | Player 1 brought every man to the goal, and wins.
ugolki,reply=true | d5/e4 1 | d5-e5 e4-d4 | finished 1+2, draw | Players 1 and 2 brought every man to the goal, and the game is a draw.
ugolki,camp=2x1,finish=full | a4,g7/h8,d5 1 | g7-g8 | goal-full 1, win 1 | Player 1 finished when the goal had no empty cell left, and wins.
ugolki,camp=2x1,finish=full | h8,g7/h1,d5 1 | g7-g8 | finished 1, win 1 | Player 1 brought every man to the goal, and wins.
conspirators,men=1 | b2/i9 1 | b2-a1 | finished 1, win 1 | Player 1 brought every man to the shelters, and wins.
ugolki | | resign=1 | resigned 1, win 2 | Player 1 resigned, so player 2 wins.
halma,armies=2 | | timeout=2 | timeout 2, win 1 | Player 2 ran out of time, so player 1 wins.
halma,players=4,sides=1+2+2+1 | | resign=2 | resigned 2+3, win 1+4 | Players 2 and 3 resigned, so players 1 and 4 win.
halma,players=3 | p16/h8/j8 2 | timeout=3 | timeout 3, win-by-finishing 1 | Player 3 ran out of time. Player 1 finished first, and wins. Player 2 came second. Player 3 came third.
ugolki | a1/h8 1 1 withdrawn=2 | | withdrew 2, win 1 | Player 2 left the game, so player 1 wins.
ugolki,leave-home=5 | a1/h1 2 7 | h1-h2 | leave-home 1, win 2 | Player 1 still had a man at home after round 7, so player 2 wins.
ugolki,leave-home=5 | a1/h8 2 5 | h8-h7 | leave-home 1+2, draw | Players 1 and 2 still had a man at home after round 5, and the game is a draw.
ugolki,limit=9,rank=count | a1,h8/h1 2 9 | h1-h2 | limit, win-by-count 1 | Round 9 was the last. Player 1 wins with the most men in the goal.
ugolki,limit=9,rank=distance | a1,h8/f1 2 9 | f1-e1 | limit, win-by-distance 2 | Round 9 was the last. Player 2 wins on the steps left to go.
halma,players=3,limit=9,rank=count | p16,h8/p1,h9/j8 1 10 | | limit, tie 1+2 | Round 9 was the last. Players 1 and 2 share first place. Player 3 came third.
ugolki,limit=9,rank=progress | d4,h8/h1,g1 2 9 | g1-g2 | limit, win-by-leaving-home 2 | Round 9 was the last. Player 2 wins for having no man left at home.
ugolki,limit=9,rank=progress | a1,h8/f1 2 9 | f1-e1 | limit, win-by-distance 2 | Round 9 was the last. Player 2 wins on the steps left to go.
chinese-checkers,players=6,teams=3 | | resign=1 resign=3 | resigned 3+6, win 2+5 | Players 3 and 6 resigned, so players 2 and 5 win. Players 3 and 6 came second. Players 1 and 4 came third.
ugolki,players=1,limit=1 | | c3-e3 | limit, unfinished | Round 1 was the last, so the game is over.
salta,limit=1 | | a3-b4 b8-a7 | limit, win-by-distance 1 | Round 1 was the last. Player 1 wins on the steps left to go. The score is 1 point.
ugolki,hops=none | a1/a2,b1,b2,h8 1 | | no-move 1, win-by-count 2 | Player 1 could not move. Player 2 wins with the most men in the goal.
pyramid-draughts | a8/b1 1 | | deadlock, draw | Nobody could move, and the game is a draw.
ugolki,repetition=2 | a1/h8 1 | a1-a2 h8-h7 a2-a1 h7-h8 | repetition, draw | The same position came up too often, and the game is a draw.
halma,players=3 | | resign=2 draw | agreement, tie 1+3 | The players agreed to stop. Players 1 and 3 share first place. Player 2 came third.
";

#[test]
fn each_ending_has_its_keys_and_its_sentence() {
    let keyed = |key: &str, players: &[Player]| {
        format!("{key} {}", Vec::from_iter(players.iter().map(Player::to_string)).join("+")).trim().to_string()
    };
    for line in ENDINGS.trim().lines() {
        let [rules, position, actions, keys, sentence] =
            Vec::from_iter(line.split('|').map(str::trim)).try_into().unwrap();
        let ending = record(rules, position, actions).ending().expect(line);
        assert_eq!(ending.to_string(), sentence);
        let found = [keyed(ending.cause(), ending.players()), keyed(ending.verdict(), ending.winners())];
        assert_eq!(found.join(", "), keys, "{line}");
    }
    assert_eq!(record("ugolki", "", "undone resign=1").ending(), None);
}

#[test]
fn names_stand_for_the_players_and_stay_text() {
    let ending = record("halma,players=4,teams=2", "", "resign=1").ending().unwrap();
    for (names, sentence) in [
        (&["Anna", "bell", "Chen", "Dev", "Extra"][..], "Anna and Chen resigned, so bell and Dev win."),
        (&[" ", "Boris", "Chen"], "Player 1 and Chen resigned, so Boris and player 4 win."),
        (&["player 2", "{0} <b>"], "player 2 and player 3 resigned, so {0} <b> and player 4 win."),
        (&["a\u{1b}[2J\nb"], "a\\u{1b}[2J\\u{a}b and player 3 resigned, so players 2 and 4 win."),
    ] {
        let named = ending.clone().with_names(names);
        assert_eq!((&*named.to_string(), named.winners()), (sentence, ending.winners()));
    }
}

#[test]
fn each_player_has_a_sentence_for_their_own_place() {
    for (rules, position, actions, expected) in [
        ("ugolki", "", "resign=1", "Anna came second. Player 2 came first."),
        (
            "halma,players=3",
            "",
            "resign=2 draw",
            "Anna tied for first place. Player 2 came third. Player 3 tied for first place.",
        ),
        ("ugolki,players=1", "d5 1", "d5-e5", "Anna finished."),
        ("ugolki,players=1,limit=1", "", "c3-e3", "Anna did not finish."),
    ] {
        let ending = record(rules, position, actions).ending().unwrap().with_names(["Anna"]);
        assert_eq!(Vec::from_iter((0..8).filter_map(|index| ending.placing(Player::new(index)))).join(" "), expected);
    }
}

#[test]
fn conspirators_ends_when_the_shelters_are_full() {
    let shelters = Vec::from_iter(jumprace::Conspirators::default().shelters().iter().map(|cell| cell.to_string()));
    let position = format!("{},h9/{},i9,j9 1", shelters[..20].join(","), shelters[20..].join(","));
    let ending = record("conspirators,men=21", &position, "").ending().unwrap();
    assert_eq!(ending.to_string(), "Every shelter is taken. Player 1 wins with the most men in the shelters.");
    assert_eq!(ending.cause(), "shelters-full");
}

#[test]
fn each_ply_has_its_round_its_player_and_its_path() {
    let lines = |record: Record<Variant>| {
        let line = |ply: jumprace::record::Ply| {
            format!("{} {} {} ({})", ply.round(), ply.turn().player(), ply.action(), ply.path())
        };
        Vec::from_iter(record.plies().map(line))
    };
    assert_eq!(
        lines(record("ugolki,first=2,pass=free", "a1,b1,a2/c2,h8 2 7", "pass a1-c3 h8-h7 resign=2")),
        ["7 2 pass ()", "7 1 a1-c3 (a1-c1-c3)", "8 2 h8-h7 (h8-h7)", "8 1 resign=2 ()"]
    );
    assert_eq!(lines(record("ugolki", "a1,b1/h8 1", "a1-c1-a1-c1 undone h8-h7")), ["1 1 a1-c1 (a1-c1-a1-c1)"]);
    assert_eq!(lines(record("conspirators", "", "i9")), ["1 1 i9 (i9)"]);
    let called = record("salta,duty=called", "", "e3-d4 f8-e7 d4-e5 e7-f6 a3-b4 salta e5-g7");
    assert_eq!(lines(called)[4..], ["3 1 a3-b4 (a3-b4)", "3 2 salta ()", "3 1 e5-g7 (e5-g7)"]);
}

#[cfg(feature = "serde")]
#[test]
fn a_ply_serialises_in_its_documented_shape() {
    let turn = serde_json::json!({"army": "1", "player": "1", "side": "1"});
    assert_eq!(
        serde_json::to_value(record("ugolki", "", "c3-e3").plies().next()).unwrap(),
        serde_json::json!({"action": "c3-e3", "round": 1, "turn": turn, "path": ["c3", "e3"]})
    );
}
