//! Every stage, with every set of instructions, against the rules of the tree written out plainly.

use super::{Cover, CoverSolutions};
use crate::search::share::mix;
use alloc::{vec, vec::Vec};
use fearless_simd::Level;

/// A random model. An item is `(least, most, is_optional)`, and an option's entry `(item, colour)`.
struct Sample {
    items: Vec<(usize, usize, bool)>,
    options: Vec<Vec<(usize, Option<u32>)>>,
}

impl Sample {
    fn new(mut seed: u64, items: usize, options: usize, row_len: usize) -> Self {
        let kinds = [1, 3, 5, 8][seed as usize % 4];
        let mut below = |bound: usize| {
            seed = mix(seed);
            (seed % bound as u64) as usize
        };
        let kind = |index| match index {
            0 | 1 => (1, 1, false),
            2 => (0, 1, true),
            3 => (0, 1, false),
            _ => [(2, 2, false), (1, 2, false), (0, 2, false), (2, 3, false)][index - 4],
        };
        let items: Vec<_> = (0..items).map(|item| kind(below(kinds) * item.min(1))).collect();
        let mut sample = Self { items, options: Vec::new() };
        while sample.options.len() < options {
            let mut option = Vec::new();
            for (item, &(_, _, is_optional)) in sample.items.iter().enumerate() {
                if below(sample.items.len()) < row_len {
                    option.push((item, (is_optional && below(4) > 0).then(|| below(2) as u32)));
                }
            }
            if option.iter().any(|&(item, _)| !sample.items[item].2) {
                sample.options.push(option);
            }
        }
        sample
    }

    fn solutions(&self) -> CoverSolutions<usize> {
        let mut cover = Cover::new();
        for (item, &(least, most, is_optional)) in self.items.iter().enumerate() {
            match is_optional {
                true => cover.at_most_once([item]).unwrap(),
                false => cover.between(least..=most, [item]).unwrap(),
            }
        }
        for (label, option) in self.options.iter().enumerate() {
            let plain = option.iter().filter(|entry| entry.1.is_none()).map(|entry| entry.0);
            let colored = option.iter().filter_map(|&(item, color)| Some((item, color?)));
            cover.colored_option(label, plain, colored).unwrap();
        }
        cover.solutions()
    }

    /// The colours that these options give to an item.
    fn uses(&self, options: &[usize], item: usize) -> impl Iterator<Item = Option<u32>> {
        let entries = options.iter().flat_map(|&option| &self.options[option]);
        entries.filter(move |entry| entry.0 == item).map(|entry| entry.1)
    }

    fn fits(&self, taken: &[usize], option: usize) -> bool {
        self.options[option].iter().all(|&(item, color)| match color {
            Some(_) => self.uses(taken, item).all(|other| other == color),
            None => self.uses(taken, item).count() < self.items[item].1,
        })
    }

    /// Adds the solutions of a node, whose own options start at `own`, until there are `enough`.
    fn walk(&self, mut taken: Vec<usize>, own: usize, mut live: Vec<usize>, found: &mut Found) {
        let (mut fork, mut children);
        loop {
            live.retain(|&option| !taken.contains(&option) && self.fits(&taken, option));
            let slacks = self.items.iter().enumerate().filter_map(|(item, &(least, ..))| {
                let need = least as isize - self.uses(&taken, item).count() as isize;
                (need > 0).then(|| (self.uses(&live, item).count() as isize - need, item))
            });
            (fork, children) = (live.clone(), live.len());
            let Some((slack, item)) = slacks.min() else {
                taken[own..].sort();
                break found.solutions.push(taken.clone());
            };
            fork.retain(|&option| self.uses(&[option], item).count() > 0);
            match slack {
                ..0 => return,
                0 => taken.push(fork[0]),
                _ => break children = slack as usize + 1,
            }
        }
        taken[own..].sort();
        for &option in &fork[..children] {
            if found.solutions.len() < found.enough {
                live.retain(|&other| other != option);
                self.walk([&taken[..], &[option]].concat(), taken.len(), live.clone(), found);
            }
        }
    }

    /// Checks the first solutions and their order, and the count if those are all. Returns them.
    fn check(&self, enough: usize) -> Vec<Vec<usize>> {
        let mut found = Found { solutions: Vec::new(), enough };
        self.walk(Vec::new(), 0, (0..self.options.len()).collect(), &mut found);
        let (fresh, expected) = (self.solutions(), found.solutions);
        let ways = levels().into_iter().map(|level| (level, 0));
        for (level, reluctance) in ways.chain([20, 1 << 30].map(|n| (Level::baseline(), n))) {
            let mut stream = fresh.clone();
            let cursor = &mut stream.0.tree.cursor;
            (cursor.instructions, cursor.reluctance) = (level, reluctance);
            if expected.len() < enough {
                assert!(stream.clone().counted().unwrap().map(Vec::from).eq(expected.clone()));
                assert_eq!(stream.clone().count(), expected.len(), "{level:?} {reluctance}");
            }
            let listed: Vec<_> = stream.take(enough).map(Vec::from).collect();
            assert_eq!(listed, expected, "{level:?} {reluctance}");
        }
        expected
    }
}

struct Found {
    solutions: Vec<Vec<usize>>,
    enough: usize,
}

/// The best level and every lower one that it implies.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::try_detect().unwrap_or(Level::baseline())];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let best = levels[0];
        levels.extend(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        levels.extend(best.as_avx2().and(best.as_sse4_2()).map(Level::Sse4_2));
    }
    levels.push(Level::baseline());
    levels
}

#[test]
fn small_models_agree_with_brute_force() {
    let mut total = 0;
    for seed in 0..120 {
        let sample = Sample::new(seed, 1 + seed as usize % 7, 9, 2);
        let subsets = (0..1 << 9).map(|bits| (0..9).filter(|bit| bits >> bit & 1 == 1).collect());
        let is_solution = |set: &Vec<usize>| {
            (0..set.len()).all(|place| sample.fits(&set[..place], set[place]))
                && (0..).zip(&sample.items).all(|(i, item)| sample.uses(set, i).count() >= item.0)
        };
        let mut expected: Vec<_> = subsets.filter(is_solution).collect();
        let mut listed = sample.check(usize::MAX);
        listed.iter_mut().for_each(|solution| solution.sort());
        listed.sort();
        expected.sort();
        assert_eq!(listed, expected, "seed {seed}");
        total += listed.len();
    }
    assert!(total > 500, "{total}");
}

#[test]
fn deeper_models_keep_their_order() {
    let found = (0..24).map(|seed| Sample::new(seed, 10, 26, 2).check(150).len());
    assert!(found.sum::<usize>() > 1000);
}

#[test]
fn wide_models_keep_their_order() {
    for (items, options, row_len) in [(8, 90, 3), (9, 400, 3), (7, 1100, 2), (40, 100, 1)] {
        let found = (0..4).map(|seed| Sample::new(seed, items, options, row_len).check(12).len());
        assert!(found.sum::<usize>() >= 12, "{options} options");
    }
}

#[test]
fn every_stage_follows_the_order_that_a_probe_learns() {
    let mut sample = Sample::new(0, 44, 330, 4);
    sample.options.retain(|option| option.len() > 2);
    let [sparse, narrowed] = [1 << 30, 0].map(|reluctance| {
        let mut stream = sample.solutions();
        stream.0.tree.cursor.reluctance = reluctance;
        let steps: Vec<_> =
            (0..20).map(|_| (stream.next_within(200), stream.checkpoint())).collect();
        (stream.0.tree.cursor, steps)
    });
    assert!(sparse.0.is_reordered());
    assert_eq!(sparse.1, narrowed.1);
}
