//! Tests the tables in `options.md` against the table of options.

use alloc::format;
use alloc::vec::Vec;

use crate::options::{GameName, Key, Sheet};
use crate::variants;

fn sheets() -> [(char, &'static Sheet); 7] {
    let sheet = |name| variants::game(name).0;
    [
        ('*', sheet(GameName::ChineseCheckers)),
        ('D', sheet(GameName::ChineseCheckers).diamond.unwrap()),
        ('H', sheet(GameName::Halma)),
        ('U', sheet(GameName::Ugolki)),
        ('P', sheet(GameName::Pyramid)),
        ('S', sheet(GameName::Salta)),
        ('C', sheet(GameName::Conspirators)),
    ]
}

/// The sheets that a name in the column "games" stands for.
fn letters(games: &str) -> &'static str {
    match games {
        "all" => "*DHUPSC",
        "all but Salta" => "*DHUPC",
        "races" => "*DHUP",
        "star" => "*",
        "diamond" => "D",
        "Halma" => "H",
        "Ugolki" => "U",
        "Pyramid" => "P",
        "Salta" => "S",
        "Conspirators" => "C",
        _ => panic!("the guide names unknown games: {games}"),
    }
}

#[test]
fn the_guide_has_each_option_as_the_table_has_it() {
    let lines = include_str!("options.md").lines().filter(|line| line.starts_with("| `"));
    let cells = lines.map(|line| Vec::from_iter(line.trim_matches('|').split('|').map(str::trim)));
    let rows = Vec::from_iter(cells.filter_map(|cells| <[&str; 4]>::try_from(cells).ok()));
    assert_eq!(rows.len(), Key::ALL.len());
    for (key, [name, values, games, meaning]) in Key::ALL.iter().zip(rows) {
        let row = key.row();
        assert_eq!(name, format!("`{key}`"));
        for word in row.notation.words {
            assert!(values.contains(&format!("`{word}`")), "`{key}` lacks the value `{word}`");
        }
        for (letter, sheet) in sheets() {
            let is_listed = games.split(", ").any(|games| letters(games).contains(letter));
            assert_eq!(is_listed, (row.games)(sheet), "`{key}` in {}", sheet.name);
        }
        let needs = if row.needs.0.is_empty() { "".into() } else { format!(" It is only for {}.", row.needs.0) };
        assert!(meaning.starts_with(&format!("**{}.** ", row.title)) && meaning.ends_with(&needs), "{meaning}");
    }
}
