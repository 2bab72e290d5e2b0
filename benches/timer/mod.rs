//! criterion, made to hand its times back so that they can be divided.
#![allow(dead_code, reason = "each benchmark uses some of it")]

use criterion::{Criterion, SamplingMode};
use std::hint::black_box;
use std::time::{Duration, Instant};

pub struct Timer {
    criterion: Criterion,
    rows: Vec<String>,
}

impl Timer {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .warm_up_time(Duration::from_millis(20))
            .measurement_time(Duration::from_millis(80))
            .sample_size(10)
            .nresamples(1001);
        Self { criterion: criterion.configure_from_args(), rows: Vec::new() }
    }

    /// Seconds per call in the fastest sample, which noise affects least. `None` if filtered out.
    pub fn time<R>(&mut self, group: &str, name: &str, mut job: impl FnMut() -> R) -> Option<f64> {
        self.time_calls(group, name, &mut |calls| {
            let start = Instant::now();
            (0..calls).for_each(|_| drop(black_box(job())));
            start.elapsed()
        })
    }

    fn time_calls(
        &mut self,
        group: &str,
        name: &str,
        run: &mut dyn FnMut(u64) -> Duration,
    ) -> Option<f64> {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let time = run(calls);
                samples.push(time.as_secs_f64() / calls as f64);
                time
            });
        });
        // The earlier ones were the warm-up.
        samples.into_iter().rev().take(10).min_by(f64::total_cmp)
    }

    /// Times a job and its peer, each over this many `items`, and adds a row to the table.
    pub fn compare<A, B>(
        &mut self,
        group: &str,
        [job, peer]: [&str; 2],
        items: usize,
        ours: impl FnMut() -> A,
        theirs: impl FnMut() -> B,
    ) {
        let ours = self.time(group, job, ours);
        let theirs = self.time(group, &format!("{job} by {peer}"), theirs);
        self.add([job, peer], items, ours, theirs);
    }

    pub fn add(
        &mut self,
        [job, peer]: [&str; 2],
        items: usize,
        ours: Option<f64>,
        theirs: Option<f64>,
    ) {
        let Some(ours) = ours else { return };
        let each = |seconds| show(seconds / items as f64);
        let versus = theirs.map_or(" | | ".into(), |theirs| {
            format!("{peer} | {} | {:.1}x", each(theirs), theirs / ours)
        });
        self.rows.push(format!("| {job} | {} | {versus} |", each(ours)));
    }

    pub fn print(&self) {
        if !self.rows.is_empty() {
            println!(
                "\n| job | lazycomb | peer | its time | ratio |\n| --- | --- | --- | --- | --- |\n{}",
                self.rows.join("\n")
            );
        }
    }
}

/// Three significant digits, in a fitting unit.
pub fn show(seconds: f64) -> String {
    let (unit, scale) = [("s", 1.0), ("ms", 1e3), ("µs", 1e6)]
        .into_iter()
        .find(|(_, scale)| seconds * scale >= 1.0)
        .unwrap_or(("ns", 1e9));
    let value = seconds * scale;
    format!("{value:.*} {unit}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
