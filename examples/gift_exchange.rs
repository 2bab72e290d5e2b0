//! A fair draw for a gift exchange in which nobody gives within their own family.

use lazycomb::{CountedGraph, GraphError, Permutations};

const PEOPLE: usize = 30;

fn family(person: usize) -> usize {
    person / 15
}

/// Each draw lists who the first person gives to, who the second does, and so on.
fn draws() -> Result<CountedGraph<usize>, GraphError> {
    let gives =
        |&giver: &usize, &taker: &usize| (family(giver) != family(taker)).then_some(giver + 1);
    Permutations::new(0..PEOPLE).scan_prefix(0, gives).counted()
}

fn main() -> Result<(), GraphError> {
    let draws = draws()?;
    let draw = draws.random(&mut rand::rng()).expect("each family can give to the other");
    draw.iter().enumerate().for_each(|(giver, taker)| println!("{giver} gives to {taker}"));
    println!("one of {} draws, all equally likely", draws.big_total());
    Ok(())
}

#[test]
fn each_family_is_matched_with_the_other_in_any_way() {
    let (draws, factorial) = (draws().unwrap(), (1..=15).product::<u128>());
    assert_eq!(draws.total(), Some(factorial * factorial));
    let draw = draws.unrank(factorial * 12_345).unwrap();
    assert!(draw.iter().enumerate().all(|(giver, &taker)| family(giver) != family(taker)));
}
