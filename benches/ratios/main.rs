//! Times the crate beside its peers, in one run, and prints tables of ratios.
//!
//! `cargo bench --all-features --bench ratios -- [FILTER]`, where a filter such as `headline`,
//! `search` or `grid/C.52` is a regular expression over the names that criterion prints.

mod grid;
mod headline;
mod peers;
mod search;
#[path = "../timer/mod.rs"]
mod timer;

fn main() {
    let mut timer = timer::Timer::new();
    headline::run(&mut timer);
    search::run(&mut timer);
    let grid = grid::run(&mut timer);
    timer.print();
    grid.print();
}
