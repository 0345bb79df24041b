//! What the guide's doctests cannot check: its diagrams, and its table of presets.

use crate::common::{game, position};
use jumprace::options::GameName;
use jumprace::{Diagram, Game, Path};

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/guide/games.md");
const OPTIONS: &str = include_str!("../../src/guide/options.md");

/// Draws `rules` at the start, or `rules | position | path`.
fn diagram(request: &str) -> Diagram {
    let mut fields = request.split(" | ");
    let game = game(fields.next().unwrap());
    let position = position(&game, fields.next().unwrap_or("start"));
    let diagram = Diagram::new(&game, &position);
    let Some(path) = fields.next() else { return diagram };
    let path: Path = path.parse().unwrap();
    game.check_path(&position, &path).unwrap_or_else(|error| panic!("{request}: {error}"));
    diagram.path(&path)
}

/// The page, with the block under each `<!-- diagram: … -->` drawn anew.
fn redrawn(page: &str) -> String {
    let (mut lines, mut out) = (page.lines(), String::new());
    while let Some(line) = lines.next() {
        assert_ne!(line, "```text", "a diagram must say what it shows");
        out += &format!("{line}\n");
        if let Some(request) = line.strip_prefix("<!-- diagram: ").and_then(|rest| rest.strip_suffix(" -->")) {
            lines.find(|&line| line == "```").expect("a block follows");
            out += &format!("```text\n{}\n```\n", diagram(request));
        }
    }
    out
}

#[test]
fn the_diagrams_are_up_to_date() {
    let read = || std::fs::read_to_string(GAMES).unwrap();
    if std::env::var_os("REDRAW").is_some() {
        std::fs::write(GAMES, redrawn(&read())).unwrap();
    }
    let page = read();
    assert!(
        page.lines().eq(redrawn(&page).lines()),
        "{GAMES} is out of date: run `REDRAW=1 cargo test --test rules guide`"
    );
    for name in GameName::ALL {
        assert!(page.contains(&format!("<!-- diagram: {name}")), "{name} has no diagram");
    }
}

/// The cells of the table row that begins with `name` as code.
fn row(name: &str) -> Vec<&'static str> {
    let row = OPTIONS.lines().find(|line| line.starts_with(&format!("| `{name}` |")));
    Vec::from_iter(row.unwrap_or_else(|| panic!("`{name}` has no row")).split('|').skip(1).map(str::trim))
}

#[test]
fn the_presets_are_what_the_guide_says() {
    for preset in ["ugolki-russian", "pyramid-draughts"] {
        assert_eq!(row(preset)[2], format!("`{}`", game(preset)));
    }
}
