//! What each house rule costs. Options that change the board or the armies make another game, and are not compared.

use jumprace::{Game, Position, Variant};

use crate::common::subject::{Subject, check_backends};
use crate::common::work::Work;
use crate::common::{on_backend, positions, rules, sample_size};
use crate::run::Run;
use crate::table::Table;
use crate::table::Target::AtMost;

/// Each is tried on every game that takes it. The deadlines lie beyond the positions, which so stay in play.
const TWO_PLAYER_RULES: [&str; 20] = [
    "directions=orthogonal",
    "directions=diagonal",
    "forward=true",
    "jump-over=enemy",
    "corners=pass",
    "corners=closed",
    "goal-lock=move",
    "goal-lock=hop",
    "home-lock=true",
    "finish=full",
    "stuck=end",
    "stuck=pass",
    "reply=true",
    "leave-home=1000",
    "limit=1000",
    "rank=distance",
    "repetition=3",
    "first=2",
    "duty=called",
    "shelters=free",
];

/// Rules that need more players, with a game to try them on and the seats that they are compared under.
const MANY_PLAYER_RULES: [(&str, &str, &str); 3] = [
    ("chinese-checkers", "players=3", "goal=either-opponent"),
    ("halma", "players=4", "teams=2"),
    ("halma", "players=4", "play-on=false"),
];

pub fn house_rules(run: &Run) -> Vec<Table> {
    let games: Vec<_> = run.subjects.iter().map(|subject| subject.name).collect();
    let mut table = Table::new(
        format!("House rules ({})", run.backend),
        "How many times as long as the default it takes to list / to count, in those of the default's positions that \
         are still in play under the rule. Target: at most 1.5.",
        &[&["rule"][..], &games].concat(),
    );
    for rule in TWO_PLAYER_RULES {
        add_row(run, &mut table, rule, |subject| {
            let changed = format!("{},{rule}", subject.name).parse().ok().filter(|game| *game != subject.game)?;
            Some(costs(run, &subject.game, &changed, subject.positions()))
        });
    }
    for (name, seats, rule) in MANY_PLAYER_RULES {
        add_row(run, &mut table, &format!("{rule} ({seats})"), |subject| {
            (subject.name == name).then(|| {
                let (default, changed) = (rules(&format!("{name},{seats}")), rules(&format!("{name},{seats},{rule}")));
                costs(run, &default, &changed, &positions::mid_game(&default, sample_size()))
            })
        });
    }
    vec![table]
}

fn add_row(run: &Run, table: &mut Table, label: &str, costs: impl Fn(&Subject) -> Option<[f64; 2]>) {
    let cells: Vec<_> = run.subjects.iter().map(costs).collect();
    if cells.iter().any(Option::is_some) {
        table.row(label);
        for cell in cells {
            let text = cell
                .map(|[list, count]| format!("{list:.2} / {count:.2} {}", table.judge(list.max(count), AtMost(1.5))));
            table.text(text.unwrap_or_default());
        }
    }
}

/// The time to list and to count under the `changed` rules, as multiples of the default's.
fn costs(run: &Run, default: &Variant, changed: &Variant, positions: &[Position]) -> [f64; 2] {
    let carry_over = |position: &Position| {
        let carried = changed.position(&default.setup(position)).ok()?;
        changed.outcome(&carried).is_none().then_some((*position, carried))
    };
    let (before, after): (Vec<_>, Vec<_>) = positions.iter().filter_map(carry_over).unzip();
    check_backends(changed, &after);
    let both = |work: Work| {
        let sides = [(changed, &after), (default, &before)];
        sides.map(|(game, positions)| work.contestant(on_backend(game, run.backend), positions))
    };
    let times = run.race(0.2, [Work::List, Work::Count].into_iter().flat_map(both));
    [times[0] / times[1], times[2] / times[3]]
}
