//! An exact permutation test, on the data that Fisher first used it for.
//!
//! Darwin grew 15 pairs of maize plants, one crossed and one self-fertilised. If that made no
//! difference, each difference in height was as likely to have had the other sign.

use lazycomb::Subsets;

/// In eighths of an inch.
const DIFFERENCES: [i32; 15] = [49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48];

fn main() {
    let observed: i32 = DIFFERENCES.iter().sum();
    let flips = Subsets::new(DIFFERENCES);
    let total = flips.clone().count();
    let as_extreme = flips
        .filter(|flipped| (observed - 2 * flipped.iter().sum::<i32>()).abs() >= observed)
        .count();
    println!("p = {as_extreme}/{total} = {:.5}", as_extreme as f64 / total as f64);
    // As in Fisher, The Design of Experiments (1935).
    assert_eq!((as_extreme, total), (1726, 32768));
}

#[test]
fn gives_the_known_answer() {
    main();
}
