//! What a Rust user would write without this crate, where itertools has no call for it.

use itertools::Itertools;
use std::iter::successors;

pub fn derangements<T: Clone>(pool: Vec<T>) -> impl Iterator<Item = Vec<T>> {
    let moves_all = |order: &Vec<usize>| order.iter().enumerate().all(|(place, &at)| place != at);
    (0..pool.len())
        .permutations(pool.len())
        .filter(moves_all)
        .map(move |order| order.into_iter().map(|at| pool[at].clone()).collect())
}

/// Each partition from the one before, in a vector of its own.
pub fn partitions(n: usize) -> impl Iterator<Item = Vec<usize>> {
    successors(Some(vec![1; n]), |parts| {
        let [.., second, last] = parts[..] else {
            return None;
        };
        let (mut next, mut rest) = (parts.clone(), second + last);
        next.truncate(parts.len() - 2);
        while rest >= 2 * (second + 1) {
            next.push(second + 1);
            rest -= second + 1;
        }
        next.push(rest);
        Some(next)
    })
}

/// Stars and bars.
pub fn compositions(n: usize, k: usize) -> impl Iterator<Item = Vec<usize>> {
    let parts = move |cuts: Vec<usize>| {
        [0].iter()
            .chain(&cuts)
            .zip(cuts.iter().chain([&n]))
            .map(|(start, end)| end - start)
            .collect()
    };
    (1..n).combinations(k - 1).map(parts)
}

/// Restricted growth strings, each grouped into vectors.
pub fn set_partitions<T: Clone>(pool: Vec<T>) -> impl Iterator<Item = Vec<Vec<T>>> {
    let labellings = successors(Some(vec![0; pool.len()]), |labels| {
        let place = (1..labels.len()).rfind(|&place| labels[..place].contains(&labels[place]))?;
        let mut next = labels.clone();
        next[place] += 1;
        next[place + 1..].fill(0);
        Some(next)
    });
    labellings.map(move |labels| {
        let mut blocks = vec![Vec::new(); labels.iter().max().map_or(0, |last| last + 1)];
        labels.iter().zip(&pool).for_each(|(&label, element)| blocks[label].push(element.clone()));
        blocks
    })
}
