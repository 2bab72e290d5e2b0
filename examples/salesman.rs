//! The shortest round trip through some cities, by branch and bound.

use lazycomb::{Problem, Search};

const CITIES: [(f64, f64); 9] =
    [(0., 0.), (8., 3.), (2., 7.), (9., 9.), (4., 1.), (5., 6.), (1., 3.), (7., 0.), (4., 10.)];

fn distance(from: usize, to: usize) -> f64 {
    f64::hypot(CITIES[from].0 - CITIES[to].0, CITIES[from].1 - CITIES[to].1)
}

/// Each city so far, with the length up to it. Adding and then subtracting floats would drift.
struct Tour(Vec<(usize, f64)>);

impl Tour {
    fn unvisited(&self) -> impl Iterator<Item = usize> {
        (0..CITIES.len()).filter(|&city| self.0.iter().all(|&(visited, _)| visited != city))
    }

    /// The length if the tour goes on to `city`.
    fn length_to(&self, city: usize) -> f64 {
        self.0.last().map_or(0.0, |&(last, length)| length + distance(last, city))
    }

    /// No tour that starts like this one is shorter: it must still reach each city, and get home.
    fn bound(&self) -> f64 {
        self.unvisited()
            .map(|city| self.length_to(city) + distance(city, 0))
            .fold(self.length_to(0), f64::max)
    }
}

impl Problem for Tour {
    type Choice = usize;

    fn choices(&self) -> impl Iterator<Item = usize> {
        self.unvisited()
    }

    fn apply(&mut self, &city: &usize) {
        self.0.push((city, self.length_to(city)));
    }

    fn undo(&mut self, _city: &usize) {
        self.0.pop();
    }

    fn is_solution(&self) -> bool {
        self.0.len() == CITIES.len()
    }
}

fn shortest() -> f64 {
    let records = Search::new(Tour(vec![(0, 0.0)])).minimize(|tour| tour.length_to(0), Tour::bound);
    let last = records.inspect(|(length, cities)| println!("{length:.3} by {cities:?}")).last();
    last.expect("there is a tour").0
}

fn main() {
    println!("the shortest is {:.3}", shortest());
}

#[test]
fn agrees_with_trying_every_tour() {
    use itertools::Itertools;

    let length = |order: Vec<usize>| {
        [&[0], &order[..], &[0]].concat().windows(2).map(|leg| distance(leg[0], leg[1])).sum()
    };
    let least =
        (1..CITIES.len()).permutations(CITIES.len() - 1).map(length).fold(f64::INFINITY, f64::min);
    assert!((shortest() - least).abs() < 1e-9);
}
