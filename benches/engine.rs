//! Move generation, making a move, evaluation and search, in every game: `cargo bench -- shatranj/`.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput, criterion_group, criterion_main};
use dilaram_arena::{Balance, Openings};
use dilaram_engine::Engine;
use dilaram_engine::internal::bench;
use dilaram_eval::{Evaluator, built_in};
use dilaram_movegen::internal::{Board, Cpu, Job, PositionExt, Rules, Selection, StepList};
use dilaram_movegen::{Position, Step, Variant};

const POSITIONS: u64 = 32;
const SEARCH_DEPTH: u32 = 7;

struct Parts<'a, 'b> {
    group: &'a mut BenchmarkGroup<'b, WallTime>,
    variant: Variant,
    /// Each with its legal steps.
    boards: Vec<(Board, Vec<Step>)>,
}

impl Parts<'_, '_> {
    /// Times `work` on every board, compiled as it is in the search.
    fn time<C: Cpu>(&mut self, cpu: C, name: &str, elements: usize, mut work: impl FnMut(&Board, &[Step])) {
        self.group.throughput(Throughput::Elements(elements as u64));
        self.group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for (board, steps) in &self.boards {
                    cpu.run(
                        #[inline(always)]
                        || work(black_box(board), steps),
                    );
                }
            });
        });
    }
}

impl Job for Parts<'_, '_> {
    type Output = ();

    fn run<R: Rules, C: Cpu>(mut self, cpu: C) {
        let step_count = self.boards.iter().map(|(_, steps)| steps.len()).sum();
        self.time(
            cpu,
            "generate",
            self.boards.len(),
            #[inline(always)]
            |board, _| {
                let mut steps = StepList::new();
                R::generate(board, Selection::ALL, &mut steps);
                black_box(&steps);
            },
        );
        self.time(
            cpu,
            "make",
            step_count,
            #[inline(always)]
            |board, steps| {
                for &step in steps {
                    let mut next = *board;
                    R::play(&mut next, step, &mut ());
                    black_box(&next);
                }
            },
        );
        let (mut evaluator, network) = (Evaluator::new(1), built_in(self.variant));
        self.time(
            cpu,
            "make and evaluate",
            step_count,
            #[inline(always)]
            |board, steps| {
                evaluator.reset(network.clone());
                evaluator.score::<R>(board);
                for &step in steps {
                    let mut next = *board;
                    R::play(&mut next, step, evaluator.push());
                    black_box(evaluator.score::<R>(&next));
                    evaluator.pop();
                }
            },
        );
    }
}

fn every_game(criterion: &mut Criterion) {
    for &variant in Variant::ALL {
        let mut group = criterion.benchmark_group(variant.name());
        let mut openings = Openings::new(Position::start(variant), 0, Balance::Varied);
        let positions = (0..POSITIONS).map(|index| *openings.opening(index).position());
        let boards =
            positions.map(|position| (*position.board(), position.next_steps(&[]).unwrap())).collect();
        Parts { group: &mut group, variant, boards }.dispatch(variant);

        let mut engine = Engine::new();
        group.throughput(Throughput::Elements(bench(&mut engine, variant, SEARCH_DEPTH))).sample_size(10);
        group.bench_function("search", |bencher| bencher.iter(|| bench(&mut engine, variant, SEARCH_DEPTH)));
    }
}

criterion_group!(benches, every_game);
criterion_main!(benches);
