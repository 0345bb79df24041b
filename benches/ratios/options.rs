//! What each option costs. Those that change the board or the armies make another game, and are not compared.

use jumprace::{Game, Position, Variant};

use crate::common::run::Run;
use crate::common::subject::{Subject, check_backends};
use crate::common::table::Table;
use crate::common::work::Work;
use crate::common::{mid_game, on_backend, rules};

/// It needs another flood, so the summary gives it apart from the rest.
const LONG_HOPS: &str = "long-hops=true";

/// Each is tried on every game that takes it. The deadlines lie beyond the positions, which so stay in play.
const TWO_PLAYER_OPTIONS: &[&str] = &[
    "directions=orthogonal",
    "directions=diagonal",
    "hop-directions=orthogonal",
    "hop-directions=diagonal",
    "directions=orthogonal,hop-directions=all",
    "hops=single",
    "hops=none",
    LONG_HOPS,
    "holes=e4",
    "holes=i9",
    "seats=s+nw",
    "seats=sw+nw",
    "pass=free",
    "forward=true",
    "backward=false",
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

/// Options that need more players, with a game to try them on and the seats that they are compared under.
const MANY_PLAYER_OPTIONS: &[(&str, &str, &str)] = &[
    ("chinese-checkers", "players=3", "goal=either-opponent"),
    ("halma", "players=4", "teams=2"),
    ("halma", "players=4", "sides=1+2+2+1"),
    ("halma", "players=4,teams=2", "finish=full"),
    ("halma", "players=4,teams=2", "leave-home=1000"),
    ("halma", "players=4", "play-on=false"),
];

const LEGEND: &str = "How many times as long as the default it takes to list / to count, in the positions that the option leaves in play.";

/// An option, and its costs in each of the run's games that takes it.
type Row = (String, Vec<Option<[f64; 2]>>);

pub fn options(run: &Run) -> Vec<Table> {
    let rows = measure(run);
    [summary(run, &rows)].into_iter().chain(run.full.then(|| each_option(run, &rows))).collect()
}

fn measure(run: &Run) -> Vec<Row> {
    let two_players = TWO_PLAYER_OPTIONS.iter().map(|option| {
        let cell = |subject: &Subject| {
            let changed = format!("{},{option}", subject.name).parse().ok().filter(|game| *game != subject.game)?;
            Some(costs(run, &subject.game, &changed, subject.positions()))
        };
        (option.to_string(), run.subjects.iter().map(cell).collect())
    });
    let many_players = MANY_PLAYER_OPTIONS.iter().map(|&(name, seats, option)| {
        let cell = |subject: &Subject| {
            (subject.name == name).then(|| {
                let (default, changed) =
                    (rules(&format!("{name},{seats}")), rules(&format!("{name},{seats},{option}")));
                costs(run, &default, &changed, &mid_game(&default))
            })
        };
        (format!("{option} ({seats})"), run.subjects.iter().map(cell).collect())
    });
    two_players.chain(many_players).filter(|(_, cells): &Row| cells.iter().any(Option::is_some)).collect()
}

fn summary(run: &Run, rows: &[Row]) -> Table {
    let headings = ["game", "options timed", "median", "costliest option", "its cost", "`long-hops`"];
    let mut table = Table::new(format!("Options ({})", run.backend), LEGEND, &headings);
    for (game, subject) in run.subjects.iter().enumerate() {
        let timed = rows.iter().filter_map(|(option, cells)| Some((option, cells[game]?)));
        let (long_hops, mut others): (Vec<_>, Vec<_>) = timed.partition(|&(option, _)| option == LONG_HOPS);
        others.sort_by(|(_, a), (_, b)| a[0].max(a[1]).total_cmp(&b[0].max(b[1])));
        let ((_, median), (costliest, most)) = (others[others.len() / 2], others[others.len() - 1]);
        table.row(subject.name).text(others.len() + long_hops.len()).text(pair(median));
        table.text(costliest).text(pair(most)).text(String::from_iter(long_hops.iter().map(|&(_, cost)| pair(cost))));
    }
    table
}

fn each_option(run: &Run, rows: &[Row]) -> Table {
    let headings = Vec::from_iter(["option"].into_iter().chain(run.subjects.iter().map(|subject| subject.name)));
    let mut table = Table::new(format!("Each option ({})", run.backend), LEGEND, &headings);
    for (option, cells) in rows {
        table.row(option);
        for cell in cells {
            table.text(cell.map(pair).unwrap_or_default());
        }
    }
    table
}

fn pair([list, count]: [f64; 2]) -> String {
    format!("{list:.2} / {count:.2}")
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
