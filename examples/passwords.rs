//! How many passwords a policy allows, and some drawn uniformly from them.

use lazycomb::{CountedGraph, GraphError, Tuples};

/// Those with a small letter, a capital and a digit. The state says which they have so far.
fn passwords(len: usize) -> Result<CountedGraph<char>, GraphError> {
    let add = |has: &[bool; 3], c: &char| {
        Some([has[0] || c.is_lowercase(), has[1] || c.is_uppercase(), has[2] || c.is_numeric()])
    };
    let characters = ('a'..='z').chain('A'..='Z').chain('0'..='9');
    Tuples::new(characters, len)
        .scan_prefix([false; 3], add)
        .accept(|&has| has == [true; 3])
        .counted()
}

fn main() -> Result<(), GraphError> {
    let passwords = passwords(12)?;
    passwords
        .random_distinct(rand::rng(), 5)
        .for_each(|password| println!("{}", String::from_iter(password)));
    println!("of {}", passwords.big_total());
    Ok(())
}

#[test]
fn agrees_with_inclusion_and_exclusion() {
    for len in [3, 8, 20] {
        let [all, no_digit, no_case, one_case, digits] =
            [62u128, 52, 36, 26, 10].map(|size| size.pow(len));
        let expected = all + 2 * one_case + digits - no_digit - 2 * no_case;
        assert_eq!(passwords(len as usize).unwrap().total(), Some(expected));
    }
    assert_eq!(String::from_iter(passwords(5).unwrap().next().unwrap()), "aaaA0");
}
