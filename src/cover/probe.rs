//! Learns which items are hard to cover, so that they win the ties for a fork.
//!
//! On a large, tight problem that shrinks the tree many times over. But a tree must not depend on the
//! search's history, so the order is learned in short runs from the root, and then frozen. Everything
//! here is part of the tree's rules.

use super::sparse::Sparse;
use super::trace::{Fork, Ledger};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;
use core::ops::RangeInclusive;

/// Roots with this many open items are probed. Fewer gain little, and more cost too much.
const OPEN: RangeInclusive<usize> = if cfg!(test) { 41..=4096 } else { 257..=4096 };
const MOST_LIVE: usize = 1 << 15;
const RUNS: u64 = 256;
const NODES_PER_RUN: u64 = 128;
/// Blame halves after this many runs, since later runs have a better order.
const HALF_LIFE: u64 = 8;
/// Probing goes on while the tree seems to have this many times the nodes spent.
const THRIFT: u64 = 8;

/// Reorders the items of a stage that stands at its `root`, if that is worth trying.
pub fn probe(sparse: &mut Sparse, ledger: &mut Ledger<'_>, root: Fork) {
    if !OPEN.contains(&root.open) || root.live > MOST_LIVE {
        return;
    }
    let mut blame = vec![0u32; ledger.demands.len()];
    let mut order: Vec<_> =
        (0..).zip(&*ledger.demands).filter(|pair| pair.1.need > 0).map(|pair| pair.0).collect();
    // A running mean of the guesses' logarithms, in sixteenths.
    let mut mean = None;
    for runs in 1..=RUNS {
        let Some(guess) = run(sparse, ledger, root, &mut blame) else { return };
        let log = 16 * guess.ilog2();
        let log = *mean.insert(mean.map_or(log, |mean| (3 * mean + log) / 4));
        if 1 << (log / 16) < THRIFT * runs * NODES_PER_RUN {
            return;
        }
        order.sort_by_key(|&item| Reverse(blame[item as usize]));
        sparse.prefer(ledger, &order);
        if runs % HALF_LIFE == 0 {
            blame.iter_mut().for_each(|blame| *blame /= 2);
        }
    }
}

/// Searches for a while, blames the items that it fails on, and goes back to the root. Guesses the size
/// of the tree, unless there is nothing to learn: it came to a solution or to the end, or seldom failed.
fn run(sparse: &mut Sparse, ledger: &mut Ledger<'_>, root: Fork, blame: &mut [u32]) -> Option<u64> {
    // For each node on the path, how many children it has tried, and has.
    let mut path = vec![(0, root.children)];
    let (mut nodes, mut failures, mut is_over) = (0, 0, false);
    while nodes < NODES_PER_RUN && !is_over {
        let depth = path.len() - 1;
        let (tried, children) = &mut path[depth];
        if tried < children {
            (nodes, *tried) = (nodes + 1, *tried + 1);
            match sparse.enter(ledger, *tried as usize - 1) {
                Some(fork) => {
                    is_over = fork.open == 0;
                    path.push((0, fork.children));
                }
                None => {
                    failures += 1;
                    blame[sparse.culprit() as usize] += 1;
                    blame[sparse.fork_item() as usize] += 1;
                }
            }
        } else if depth == 0 {
            is_over = true;
        } else {
            path.pop();
            sparse.leave(ledger);
        }
    }
    (1..path.len()).for_each(|_| sparse.leave(ledger));
    let unfinished = path.iter().map(|&(tried, children)| u64::from(children + 1 - tried.max(1)));
    (!is_over && 8 * failures >= nodes).then(|| unfinished.fold(nodes, u64::saturating_mul))
}
