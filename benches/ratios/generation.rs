//! Listing and counting: against the baseline, against merely storing the moves, and with more players.

use std::hint::black_box;

use jumprace::{Backend, Game, Move};

use crate::common::contestant::Contestant;
use crate::common::subject::{Subject, check_backends};
use crate::common::work::Work;
use crate::common::{backends, on_backend, positions, rules, sample_size};
use crate::run::{Run, mean_moves};
use crate::table::Table;
use crate::table::Target::{self, AtLeast, AtMost};

/// Nanoseconds a position.
pub struct Speeds {
    pub game: &'static str,
    moves: f64,
    pub baseline: f64,
    pub backends: Vec<BackendSpeed>,
}

pub struct BackendSpeed {
    pub backend: Backend,
    pub list: f64,
    pub count: f64,
}

/// Times the baseline's listing: to list, and to count.
fn targets(game: &str, backend: Backend) -> [Option<Target>; 2] {
    let (list, count, portable_list) = match game {
        "chinese-checkers" => (4.5, 7.0, 2.2),
        "halma" => (4.5, 9.0, 2.8),
        "ugolki" | "pyramid" => (5.0, 8.0, 2.2),
        "conspirators" => (3.0, 5.0, 2.0),
        "super-chinese-checkers" => (2.5, 3.0, 1.5),
        "salta" => (2.0, 3.0, 2.0),
        _ => unreachable!("{game} has no targets"),
    };
    let bounds = if backend == Backend::Portable { [Some(portable_list), None] } else { [Some(list), Some(count)] };
    bounds.map(|bound| bound.map(AtLeast))
}

/// All the games are in one race: the longer it is, the likelier that each meets a quiet moment.
pub fn measure(run: &Run) -> Vec<Speeds> {
    let field = |subject: &Subject| {
        let positions = subject.positions();
        let ours = |backend| [Work::List, Work::Count].map(|work| subject.named.contestant(work, backend, positions));
        let baseline = subject.baseline.listing(&subject.game, positions);
        Vec::from_iter([baseline].into_iter().chain(backends().into_iter().flat_map(ours)))
    };
    let times = run.race(1.2 * run.subjects.len() as f64, run.subjects.iter().flat_map(field));
    let speed = |(backend, times): (Backend, &[f64])| BackendSpeed { backend, list: times[0], count: times[1] };
    let speeds = |(subject, times): (&Subject, &[f64])| Speeds {
        game: subject.name,
        moves: mean_moves(&subject.game, subject.positions()),
        baseline: times[0],
        backends: backends().into_iter().zip(times[1..].chunks(2)).map(speed).collect(),
    };
    run.subjects.iter().zip(times.chunks(1 + 2 * backends().len())).map(speeds).collect()
}

pub fn tables(speeds: &[Speeds]) -> Vec<Table> {
    let mut ratios = Table::new(
        "Listing and counting",
        "Nanoseconds a position, and how many times as fast that is as the baseline's listing.",
        &["game", "moves", "baseline", "back end", "list", "times", "target", "count", "times", "target"],
    );
    let mut widths = Table::new(
        "AVX-512 against AVX2",
        "How many times as fast AVX-512 is. Target: at least 1.",
        &["game", "list", "count"],
    );
    for game in speeds {
        for speed in &game.backends {
            let [list, count] = targets(game.game, speed.backend);
            ratios.row(game.game).number(game.moves).number(game.baseline).text(speed.backend);
            ratios.number(speed.list).against(game.baseline / speed.list, list);
            ratios.number(speed.count).against(game.baseline / speed.count, count);
        }
        let find = |backend| game.backends.iter().find(|speed| speed.backend == backend);
        if let Some((avx2, avx512)) = find(Backend::Avx2).zip(find(Backend::Avx512)) {
            widths.row(game.game);
            widths.judged(avx2.list / avx512.list, AtLeast(1.0)).judged(avx2.count / avx512.count, AtLeast(1.0));
        }
    }
    vec![ratios, widths]
}

pub fn storing(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        format!("Listing against merely storing the moves ({})", run.backend),
        "Nanoseconds a position to write as many ready-made moves into a reused buffer, as one block copy or with a \
         store for each, and how many times as long the listing takes.",
        &["game", "moves", "list", "block copy", "times", "one by one", "times"],
    );
    for subject in &run.subjects {
        let positions = subject.positions();
        let lists = positions.iter().map(|position| subject.game.moves(position));
        let longest = lists.max_by_key(|moves| moves.len()).expect("there are positions").to_vec();
        let counts: Vec<_> = positions.iter().map(|position| subject.game.count_moves(position)).collect();
        let copying = |copy: fn(&mut [Move], &[Move])| {
            let (source, mut buffer) = (longest.clone(), longest.clone());
            Contestant::new(counts.clone(), move |&mut count| copy(black_box(&mut buffer[..count]), &source[..count]))
        };
        let one_by_one = |buffer: &mut [Move], source: &[Move]| {
            for (slot, &mv) in buffer.iter_mut().zip(source) {
                *slot = mv;
                // Keeps the compiler from making a block copy of the loop.
                black_box(());
            }
        };
        let list = subject.named.contestant(Work::List, run.backend, positions);
        let times = run.race(0.3, [list, copying(<[Move]>::copy_from_slice), copying(one_by_one)]);
        table.row(subject.name).number(mean_moves(&subject.game, positions)).number(times[0]);
        for time in &times[1..] {
            table.number(*time).ratio(times[0] / time);
        }
    }
    vec![table]
}

pub fn seats(run: &Run) -> Vec<Table> {
    let mut table = Table::new(
        "More players",
        "Nanoseconds for each move listed, against the two-player game.",
        &["rules", "back end", "moves", "ns a move", "two players' moves", "ns a move", "ratio", "target"],
    );
    for (name, players) in [("chinese-checkers", 6), ("halma", 4)] {
        let Some(subject) = run.subject(name) else { continue };
        let crowded = rules(&format!("{name},players={players}"));
        let positions = positions::mid_game(&crowded, sample_size());
        check_backends(&crowded, &positions);
        let games = [(&crowded, &positions[..]), (&subject.game, subject.positions())];
        let both = |backend| games.map(|(game, positions)| Work::List.contestant(on_backend(game, backend), positions));
        let times = run.race(1.0, backends().into_iter().flat_map(both));
        let moves = games.map(|(game, positions)| mean_moves(game, positions));
        for (backend, times) in backends().into_iter().zip(times.chunks(2)) {
            let [many, two] = [0, 1].map(|i| times[i] / moves[i]);
            table.row(&crowded).text(backend).number(moves[0]).ratio(many).number(moves[1]).ratio(two);
            table.against(many / two, Some(AtMost(1.25)));
        }
    }
    vec![table]
}
