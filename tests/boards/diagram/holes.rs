//! Cells that the option `holes` takes out of play.

use jumprace::{Diagram, Game};

use crate::common::game;

#[test]
fn holes_are_hashes_in_text() {
    let game = game("ugolki,size=4,camp=2x1,holes=b2+d3");
    let expected = " .  .  2  2\n .  .  .  #\n .  #  .  .\n 1  1  .  .";
    assert_eq!(Diagram::new(&game, &game.start()).labels(false).to_string(), expected);

    let game = crate::common::game("chinese-checkers,size=1,holes=c3");
    let diagram = Diagram::new(&game, &game.start());
    assert_eq!(diagram.to_string().lines().nth(2).map(str::trim), Some("b3  .   #   .  d3"));
    assert_eq!(diagram.ansi(true).to_string().matches('#').count(), 1);
}

#[test]
fn holes_are_crossed_out_in_the_picture() {
    // A cell is 40 pixels, and the margin 12. The star's c3 is its middle.
    for (rules, crosses) in [
        ("ugolki,size=4,camp=2x1,holes=b2+d3", &["72 112", "152 72"][..]),
        ("chinese-checkers,size=1,holes=c3", &["92 101"]),
        ("halma", &[]),
    ] {
        let game = game(rules);
        let svg = Diagram::new(&game, &game.start()).labels(false).svg();
        let found = svg.split('M').filter_map(|part| Some(part.split_once("m-8-8 16 16")?.0));
        assert_eq!(Vec::from_iter(found), crosses, "{svg}");
    }
}
