//! Sorts all 2,598,960 five-card hands into their kinds.

use lazycomb::{Combinations, Tuples};

const KINDS: [&str; 10] = [
    "royal flush",
    "straight flush",
    "four of a kind",
    "full house",
    "flush",
    "straight",
    "three of a kind",
    "two pairs",
    "one pair",
    "high card",
];

/// A rank, from 0 for a two to 12 for an ace, and a suit.
type Card = [u8; 2];

/// The index into `KINDS` of a hand whose ranks are ascending.
fn kind(hand: &[Card; 5]) -> usize {
    let ranks = hand.map(|[rank, _]| rank);
    let equal_pairs: usize =
        ranks.chunk_by(u8::eq).map(|equal| equal.len() * (equal.len() - 1) / 2).sum();
    let is_flush = hand.iter().all(|[_, suit]| *suit == hand[0][1]);
    let is_straight = ranks[4] - ranks[0] == 4 || ranks == [0, 1, 2, 3, 12];
    match (equal_pairs, is_flush, is_straight) {
        (0, true, true) if ranks[0] == 8 => 0,
        (0, true, true) => 1,
        (6, ..) => 2,
        (4, ..) => 3,
        (0, true, false) => 4,
        (0, false, true) => 5,
        (3, ..) => 6,
        (2, ..) => 7,
        (1, ..) => 8,
        _ => 9,
    }
}

fn main() {
    let deck = Tuples::product([0..13, 0..4]).map(|card| [card[0], card[1]]);
    let mut census = [0; KINDS.len()];
    // A combination keeps the order of the deck, so its ranks are ascending.
    Combinations::arrays(deck).visit(|hand| census[kind(hand)] += 1);
    for (kind, hands) in KINDS.iter().zip(census) {
        println!("{kind:>15} {hands:>9}");
    }
    // OEIS A002761.
    assert_eq!(census, [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]);
}

#[test]
fn gives_the_known_answer() {
    main();
}
