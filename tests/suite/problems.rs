//! Problems for the tests of `Search`.

use lazycomb::Problem;

/// A random tree of uneven shape, with solutions at all depths.
#[derive(Clone)]
pub struct Tree {
    seeds: Vec<u64>,
    height: usize,
}

impl Tree {
    pub fn new(seed: u64, height: usize) -> Self {
        Self { seeds: vec![seed], height }
    }

    /// Determines all that lies under the node.
    pub fn key(&self) -> (u64, usize) {
        (self.seeds[self.seeds.len() - 1], self.seeds.len())
    }

    /// By recursion.
    pub fn solutions(&mut self) -> Vec<Vec<u64>> {
        let mut solutions = Vec::from_iter(self.is_solution().then(|| self.seeds[1..].to_vec()));
        for choice in self.choices().collect::<Vec<_>>() {
            self.apply(&choice);
            solutions.extend(self.solutions());
            self.undo(&choice);
        }
        solutions
    }

    pub fn sum(&self) -> u64 {
        self.seeds[1..].iter().sum()
    }
}

impl Problem for Tree {
    type Choice = u64;

    fn choices(&self) -> impl Iterator<Item = u64> {
        let (seed, depth) = self.key();
        let children = if depth > self.height { 0 } else { (seed * 7 + 3) % 5 };
        (0..children).map(move |child| (seed * 31 + child * 17 + 5) % 101)
    }

    fn apply(&mut self, &seed: &u64) {
        self.seeds.push(seed);
    }

    fn undo(&mut self, seed: &u64) {
        assert_eq!(self.seeds.pop(), Some(*seed));
    }

    fn is_solution(&self) -> bool {
        self.key().0 % 3 == 2
    }
}

/// A walk from 0 to exactly `goal`, in these strides. Its tree is as deep as the goal is far.
#[derive(Clone)]
pub struct Strides {
    pub at: u64,
    pub goal: u64,
    pub strides: &'static [u64],
}

impl Strides {
    pub fn new(goal: u64, strides: &'static [u64]) -> Self {
        Self { at: 0, goal, strides }
    }
}

impl Problem for Strides {
    type Choice = u64;

    fn choices(&self) -> impl Iterator<Item = u64> {
        self.strides.iter().copied().filter(|&stride| stride <= self.goal - self.at)
    }

    fn apply(&mut self, stride: &u64) {
        self.at += stride;
    }

    fn undo(&mut self, stride: &u64) {
        self.at -= stride;
    }

    fn is_solution(&self) -> bool {
        self.at == self.goal
    }
}
