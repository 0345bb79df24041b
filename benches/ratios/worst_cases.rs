//! Halma's position with the most moves and its longest chain, and on request the way up to each.

use jumprace::{Army, Cell, Game, Position, Setup, Variant};

use crate::common::run::Run;
use crate::common::subject::{Subject, check_backends};
use crate::common::table::Table;
use crate::common::work::Work;

const VECTORS: &str = include_str!("../../tests/vectors/moves.txt");
const COPIES: usize = 256;
const MOVER: Army = Army::new(0);
const OTHER: Army = Army::new(1);

pub fn worst_cases(run: &Run) -> Vec<Table> {
    let Some(halma) = run.subject("halma") else { return Vec::new() };
    let most_moves = vector_after("# the most moves");
    let crowds = [1, 5, 10, 15, 19].map(|men| {
        let mut setup = most_moves.clone();
        setup.set_men(MOVER, most_moves.men(MOVER)[..men].iter().copied());
        (format!("the most moves: {men} of 19 men"), setup)
    });
    let hurdles = hurdles(&halma.game, &vector_after("# a1-k9 takes 37 hops"));
    let chain = |hops| (format!("the longest chain: {hops} of 37 hops"), hurdles.first(hops));
    let chains = [1, 5, 10, 19, 28, 37].map(chain);
    let mut table = Table::new(
        format!("Halma's worst cases ({})", run.backend),
        "Nanoseconds, with one position repeated, so that the baseline's branches are predicted too.",
        &["position", "moves", "baseline", "list", "times as fast", "count", "times as fast"],
    );
    for steps in [&crowds[..], &chains] {
        add_rows(run, halma, &mut table, if run.full { steps } else { &steps[steps.len() - 1..] });
    }
    vec![table]
}

/// The position in the row below a comment.
fn vector_after(comment: &str) -> Setup {
    let row = VECTORS.lines().skip_while(|line| !line.starts_with(comment)).nth(1);
    let text = row.and_then(|row| row.split('|').nth(1)).unwrap_or_else(|| panic!("no vector after `{comment}`"));
    text.trim().parse().expect("the vectors hold positions")
}

/// The men that the longest chain hops over, in order.
struct Hurdles {
    whole: Setup,
    cells: Vec<Cell>,
}

fn hurdles(game: &Variant, whole: &Setup) -> Hurdles {
    let position = game.position(whole).expect("the vectors hold positions");
    let path = game.path(&position, "a1-k9".parse().expect("a move")).expect("the move is legal");
    let between =
        |hop: &[Cell]| Cell::new(hop[0].file().midpoint(hop[1].file()), hop[0].rank().midpoint(hop[1].rank()));
    Hurdles { whole: whole.clone(), cells: path.windows(2).filter_map(between).collect() }
}

impl Hurdles {
    /// The position without the men beyond so many hops, but for the last: the opponent needs one.
    fn first(&self, hops: usize) -> Setup {
        let mut setup = self.whole.clone();
        for &cell in &self.cells[hops..] {
            if setup.men(OTHER) != [cell] {
                setup.remove(cell);
            }
        }
        setup
    }
}

fn add_rows(run: &Run, halma: &Subject, table: &mut Table, steps: &[(String, Setup)]) {
    let game = &halma.game;
    let positions: Vec<Position> = steps.iter().map(|(_, setup)| game.position(setup).expect("fewer men")).collect();
    check_backends(game, &positions);
    let three = |position: &Position| {
        let copies = [*position; COPIES];
        let ours = |work| halma.contestant(work, run.backend, &copies);
        [halma.baseline(&copies), ours(Work::List), ours(Work::Count)]
    };
    let times = run.race(1.0, positions.iter().flat_map(three));
    for (((step, _), position), times) in steps.iter().zip(&positions).zip(times.chunks(3)) {
        table.row(step).text(game.count_moves(position)).number(times[0]);
        table.number(times[1]).ratio(times[0] / times[1]).number(times[2]).ratio(times[0] / times[2]);
    }
}
