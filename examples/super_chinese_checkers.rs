//! Super Chinese Checkers: a hop may be long, if it lands as far behind a man as it took off before it.

mod common;

use std::io::Write;
use std::process::ExitCode;

use common::{Result, show};
use jumprace::{ChineseCheckers, Game, Move, Record, SuperChineseCheckers};

fn main() -> ExitCode {
    common::run(long_hops)
}

fn long_hops(out: &mut dyn Write) -> Result {
    let game = SuperChineseCheckers::default();
    let position = game.parse_position("i5,i8/h12 1")?;

    // Two empty cells, the man on i8, two empty cells, and down on i11. A short hop follows.
    let mv: Move = "i5-g13".parse()?;
    let path = game.path(&position, mv)?;
    writeln!(out, "{}", show::diagram(&game, &position).path(&path).caption(format!("{mv} goes {path}")))?;

    // A setup carries a position over to other rules.
    let short_hops = ChineseCheckers::default();
    let same_men = short_hops.position(&game.setup(&position))?;
    if let Err(why) = short_hops.play(&same_men, mv) {
        writeln!(out, "with short hops alone, {why}")?;
    }

    show::play_out(out, &mut Record::new(game))
}
