//! A quick check that searching wins games.

use jumprace::bot::{Bot, Level};
use jumprace::options::GameName;
use jumprace::{Game, Variant};

#[test]
fn medium_beats_easy() {
    let mut wins = 0;
    for &name in GameName::ALL {
        let game = Variant::builder_for(name).limit(300).build().unwrap();
        for side in 0..2 {
            let (mut bots, mut position) =
                ([Level::Medium, Level::Easy].map(|level| Bot::new(&game, level, 5)), game.start());
            while let Some(mv) = bots[game.turn(&position).side().index() ^ side].choose(&position) {
                position = game.play(&position, mv).unwrap();
            }
            wins += u32::from(game.outcome(&position).unwrap().winner().is_some_and(|winner| winner.index() == side));
        }
    }
    // Between equals, 12 wins in 14 games come less than once in a hundred times.
    assert!(wins >= 12, "{wins}");
}
