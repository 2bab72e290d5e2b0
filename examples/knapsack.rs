//! The most valuable load that fits, by dynamic programming.

use lazycomb::{Problem, Search};

/// The weight and value of each.
const GOODS: [(u32, i32); 12] = [
    (23, 92),
    (31, 57),
    (29, 49),
    (44, 68),
    (53, 60),
    (38, 43),
    (63, 67),
    (85, 84),
    (89, 87),
    (82, 72),
    (12, 19),
    (7, 5),
];
const CAPACITY: u32 = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Packing {
    decided: usize,
    room: u32,
}

impl Problem for Packing {
    /// Whether to take the next of the goods.
    type Choice = bool;

    fn choices(&self) -> impl Iterator<Item = bool> {
        let next = GOODS.get(self.decided);
        [true, false]
            .into_iter()
            .filter(move |&take| next.is_some_and(|&(weight, _)| !take || weight <= self.room))
    }

    fn apply(&mut self, &take: &bool) {
        self.room -= u32::from(take) * GOODS[self.decided].0;
        self.decided += 1;
    }

    fn undo(&mut self, &take: &bool) {
        self.decided -= 1;
        self.room += u32::from(take) * GOODS[self.decided].0;
    }

    fn is_solution(&self) -> bool {
        self.decided == GOODS.len()
    }
}

fn best_value() -> i32 {
    // The most value is the least loss. The state is small enough to be its own key.
    let loss = |packing: &Packing, &take: &bool| -i32::from(take) * GOODS[packing.decided].1;
    let search = Search::new(Packing { decided: 0, room: CAPACITY });
    let (loss, taken) =
        search.minimize_memoized(|packing| *packing, loss).expect("taking nothing fits");
    GOODS
        .iter()
        .zip(taken)
        .filter(|&(_, take)| take)
        .for_each(|(good, _)| println!("take {good:?}"));
    -loss
}

fn main() {
    println!("worth {}", best_value());
}

#[test]
fn agrees_with_trying_every_load() {
    use itertools::Itertools;

    let loads = GOODS
        .iter()
        .powerset()
        .filter(|load| load.iter().map(|good| good.0).sum::<u32>() <= CAPACITY);
    assert_eq!(Some(best_value()), loads.map(|load| load.iter().map(|good| good.1).sum()).max());
}
