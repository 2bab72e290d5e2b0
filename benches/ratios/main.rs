//! Times the crate beside its peers, in one run, and prints tables of ratios.
//!
//! `cargo bench --all-features --bench ratios -- [FILTER]`, where a filter such as `headline`
//! or `search` is a regular expression over the names that criterion prints.

mod headline;
#[allow(dead_code, reason = "the grid uses the rest")]
#[path = "../grid/peers.rs"]
mod peers;
mod search;
#[path = "../timer/mod.rs"]
mod timer;

fn main() {
    let mut timer = timer::Timer::new();
    headline::run(&mut timer);
    search::run(&mut timer);
    timer.print();
}
