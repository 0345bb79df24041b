//! Lists and counts moves in mid-game positions, for each game and back end, beside the baseline.
//!
//! An iteration is one pass over all the positions, in a new order; the throughput is in positions.

#[allow(dead_code, reason = "shared with the table of ratios, which times more")]
mod common;

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use jumprace::bench::Timer;

use common::Contestant;
use common::subject::Subject;
use common::work::Work;

fn moves(criterion: &mut Criterion) {
    let timer = Timer::new();
    for subject in Subject::all() {
        let mut group = criterion.benchmark_group(subject.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(common::sample_size() as u64));
        let mut time = |id: String, build: &dyn Fn() -> Contestant| {
            // Built on first use, so that a filter skips the games that it does not name.
            let mut built = None;
            group.bench_function(id, |bencher| {
                let contestant = built.get_or_insert_with(build);
                bencher.iter_custom(|passes| (0..passes).map(|_| timer.pass(contestant)).sum());
            });
        };
        time("list/baseline".into(), &|| subject.baseline(subject.positions()));
        for (name, work) in [("list", Work::List), ("count", Work::Count)] {
            for backend in common::backends() {
                time(format!("{name}/{backend}"), &|| subject.contestant(work, backend, subject.positions()));
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(30);
    targets = moves
}
criterion_main!(benches);
