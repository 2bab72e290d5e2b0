//! The promises of exact cover on memory, under an allocator that counts.
#![cfg(feature = "cover")]

#[path = "../benches/cover/instances.rs"]
mod instances;

use allocation_counter::measure;
use instances::*;
use std::hint::black_box;

#[test]
fn nothing_is_allocated_per_solution() {
    for instance in [dominoes(6, 6), set_partitions(9), matrices(6, 1), graceful_paths(11)] {
        let cover = instance.cover();
        let mut solutions = cover.solutions();
        solutions.nth(instance.cover().solutions().count() / 2);
        let rest = measure(|| assert!(solutions.map(black_box).map(|_| 1).sum::<u32>() > 300));
        // A stage may still start for the first time, or a stack grow.
        assert!(rest.count_total < 20, "{rest:?}");
        assert_eq!(measure(|| instance.cover().solutions().for_each(drop)).bytes_current, 0);
    }
}

#[test]
fn memory_is_linear_in_the_model_however_deep_the_search() {
    let [small, large] = [1000, 10_000].map(|cells| {
        let instance = segments(cells, 3);
        measure(|| assert!(instance.cover().solutions().nth(100).unwrap().len() > cells / 2))
            .bytes_max
    });
    assert!(large < 15 * small && large < 10_000_000, "{small} {large}");
}

#[test]
fn a_new_search_shares_the_model() {
    let cover = sudoku(3).cover();
    let solutions = cover.solutions();
    assert!(measure(|| drop((cover.solutions(), solutions.clone()))).bytes_total < 100);
}
