//! Constrained families beside what a user would write by hand.
//!
//! `cargo bench --all-features --bench constraints -- [FILTER]`; the groups are `graph`, `scan`, `sums` and `best`.

mod best;
mod graphs;
mod sums;
#[path = "../timer/mod.rs"]
mod timer;

use std::time::Instant;

/// Compares jobs that are too long for many samples, by the best of three runs each.
struct Table {
    timer: timer::Timer,
    filter: String,
}

impl Table {
    fn time<R>(&self, group: &str, mut job: impl FnMut() -> R) -> Option<(f64, R)> {
        let runs = (0..3).filter(|_| group.contains(&self.filter)).map(|_| {
            let start = Instant::now();
            let answer = std::hint::black_box(job());
            (start.elapsed().as_secs_f64(), answer)
        });
        runs.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Both must give the same answer.
    fn compare<R: PartialEq + std::fmt::Debug>(
        &mut self,
        group: &str,
        names: [&str; 2],
        ours: impl FnMut() -> R,
        theirs: impl FnMut() -> R,
    ) {
        if let Some((ours, theirs)) = self.time(group, ours).zip(self.time(group, theirs)) {
            assert_eq!(ours.1, theirs.1, "{names:?}");
            self.timer.add(names, 1, Some(ours.0), Some(theirs.0));
        }
    }

    fn alone<R>(&mut self, group: &str, name: &str, job: impl FnMut() -> R) {
        let time = self.time(group, job);
        self.timer.add([name, ""], 1, time.map(|time| time.0), None);
    }
}

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| argument != "--bench").unwrap_or_default();
    let mut table = Table { timer: timer::Timer::new(), filter };
    graphs::run(&mut table);
    sums::run(&mut table);
    best::run(&mut table);
    table.timer.print();
}
