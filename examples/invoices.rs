//! Which open invoices add up to a payment? The fewest come first.

use lazycomb::Subsets;

/// In cents. The negative ones are credit notes.
const INVOICES: [i64; 18] = [
    19_999, 4_550, -1_250, 120_000, 8_075, 33_310, 4_550, 61_420, -9_900, 15_000, 27_725, 99_999,
    2_400, 48_860, 7_315, 12_345, 56_000, 890,
];
const PAYMENT: i64 = 151_474;

/// The numbers of the invoices in each match.
fn matches() -> impl Iterator<Item = Vec<usize>> {
    Subsets::by_size(0..INVOICES.len(), ..)
        .with_sum(|&number| INVOICES[number], PAYMENT)
        .map(Vec::from)
}

fn main() {
    matches().for_each(|numbers| println!("invoices {numbers:?}"));
    let near = Subsets::new(INVOICES).with_sum(|&cents| cents, PAYMENT - 100..=PAYMENT + 100);
    println!("{} sets are within a dollar", near.count());
}

#[test]
fn agrees_with_trying_every_set() {
    use itertools::Itertools;

    let is_match = |numbers: &Vec<usize>| {
        numbers.iter().map(|&number| INVOICES[number]).sum::<i64>() == PAYMENT
    };
    assert!(matches().next().is_some());
    assert!(matches().eq((0..INVOICES.len()).powerset().filter(is_match)));
}
