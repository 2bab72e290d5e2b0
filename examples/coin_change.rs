//! The ways to pay two pounds in British coins, counted without listing them.

use lazycomb::{Problem, Search};

const COINS: [u32; 8] = [200, 100, 50, 20, 10, 5, 2, 1];

struct Change {
    owed: u32,
    paid: Vec<u32>,
}

impl Change {
    /// Coins go in falling order, so that each handful is made once.
    fn largest_allowed(&self) -> u32 {
        self.paid.last().map_or(self.owed, |&last| last.min(self.owed))
    }
}

impl Problem for Change {
    type Choice = u32;

    fn choices(&self) -> impl Iterator<Item = u32> {
        COINS.into_iter().filter(|&coin| coin <= self.largest_allowed())
    }

    fn apply(&mut self, &coin: &u32) {
        self.owed -= coin;
        self.paid.push(coin);
    }

    fn undo(&mut self, coin: &u32) {
        self.owed += coin;
        self.paid.pop();
    }

    fn is_solution(&self) -> bool {
        self.owed == 0
    }
}

fn main() {
    // The amount alone would be a wrong key: what lies ahead also depends on the coins allowed.
    let key = |change: &Change| (change.owed, change.largest_allowed());
    let ways = Search::new(Change { owed: 200, paid: Vec::new() })
        .count_memoized(key)
        .expect("the count fits");
    println!("{ways} ways");
    assert_eq!(ways, 73_682);
}

#[test]
fn gives_the_known_answer() {
    main();
}
