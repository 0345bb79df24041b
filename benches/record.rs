//! How a record's time and memory grow with its length: `cargo bench --bench record`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use jumprace::{Game, Move, Record, Variant};

const LENGTHS: [usize; 2] = [10_000, 100_000];
const WITH_REPETITION: &str = "halma,repetition=3";

/// A game of random moves, in which a move that would end it is taken back.
fn random_moves(plies: usize) -> Vec<Move> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut record = played(WITH_REPETITION, &[]);
    while record.ply() < plies {
        let moves = record.game().moves(record.position());
        record.play(moves[random.usize(..moves.len())]).expect("the move is legal");
        if record.outcome().is_some() {
            record.undo();
        }
    }
    record.played_moves().collect()
}

fn played(rules: &str, moves: &[Move]) -> Record<Variant> {
    let mut record = Record::new(rules.parse().expect("the rules are valid"));
    moves.iter().for_each(|&mv| record.play(mv).expect("the move is legal"));
    record
}

fn print_memory(moves: &[Move]) {
    for rules in ["halma", WITH_REPETITION] {
        let retained = |moves| {
            let mut record = None;
            allocation_counter::measure(|| record = Some(played(rules, moves))).bytes_current
        };
        let bytes_a_ply = (retained(moves) - retained(&[])) as f64 / moves.len() as f64;
        println!("{rules}, {} plies: {bytes_a_ply:.1} bytes retained a ply", moves.len());
    }
}

fn time(criterion: &mut Criterion, moves: &[Move]) {
    let record = played(WITH_REPETITION, moves);
    let text = record.to_string();
    let id = |name| BenchmarkId::new(name, moves.len());
    let mut group = criterion.benchmark_group("record");
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function(id("play"), |b| b.iter(|| played(WITH_REPETITION, black_box(moves))));
    group.bench_function(id("write"), |b| b.iter(|| black_box(&record).to_string()));
    group.bench_function(id("read"), |b| {
        b.iter(|| black_box(&text).parse::<Record<Variant>>().expect("it was written"))
    });
    group.bench_function(id("undo"), |b| {
        b.iter_batched_ref(|| record.clone(), |record| while record.undo().is_some() {}, BatchSize::LargeInput);
    });
}

fn main() {
    let (warm_up, measurement) = (Duration::from_millis(500), Duration::from_secs(2));
    let criterion = Criterion::default().sample_size(10).warm_up_time(warm_up).measurement_time(measurement);
    let mut criterion = criterion.configure_from_args();
    for moves in LENGTHS.map(random_moves) {
        print_memory(&moves);
        time(&mut criterion, &moves);
    }
    criterion.final_summary();
}
