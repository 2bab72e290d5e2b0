//! Counting the solutions with a sum, without going through them.

use super::amounts::{Sums, Tail};
use super::dense::{Layout, Shift, blocks};
use super::search::Summed;
use crate::constraints::selection::{Kind, Selection};
use crate::limits::MAX_TABLE_BYTES;
use crate::search::{Walk, budget::Budget, memo::Counter, merge::solve};
use crate::sizes::Interval;
use crate::stream::Tally;
use crate::tree::Tree;
use alloc::{vec, vec::Vec};
use hashbrown::HashMap;
use num_traits::{PrimInt, SaturatingAdd};

/// For an attempt to merge equal sums.
const MERGE_BYTES: u64 = 200 << 20;

/// What remains, by dense tables if they fit and beat a meet in the middle. If neither will do, the
/// sums may still be few, and so merge.
pub(super) fn tally<T: Clone, const MIRRORED: bool>(walk: &Walk<Summed<T, MIRRORED>>) -> Tally {
    let amounts = &*walk.tree.amounts;
    let Selection { n, lens, ref kind } = amounts.selection;
    if lens.is_empty() {
        return Tally::Exactly(0);
    } else if walk.is_whole()
        && matches!(kind, Kind::Combinations)
        && lens == (Interval { min: 0, max: n })
    {
        // All the sizes together need only one table.
        return crate::stream::Source::count(walk.tree.of_other(amounts.of_any_size())).into();
    }
    let bits = bits_of_total(&amounts.selection);
    let halves = 1u128 << (bits / 2 + 5).max(bits.saturating_sub(21)).min(100);
    let layout = Layout::new(
        amounts,
        lens,
        u128::from(MAX_TABLE_BYTES) / if bits < 64 { 8 } else { 16 },
        halves,
    );
    match () {
        _ if layout.is_complete && bits < 64 => by_tables::<u64, T, MIRRORED>(walk, &layout),
        _ if layout.is_complete => by_tables::<u128, T, MIRRORED>(walk, &layout),
        _ if bits > 48 => {
            let (mut tree, rest) = walk.clone().into_rest();
            let merged =
                solve(&mut tree, &rest, Summed::key, &mut Counter, &mut Budget::new(MERGE_BYTES));
            merged.map_or(Tally::Unknown, |count| count.unwrap_or(Some(0)).into())
        }
        _ => Tally::Unknown,
    }
}

/// A bound on the bits in the number of ways of any tail that a solution has.
fn bits_of_total(selection: &Selection) -> u32 {
    let (n, k) = (selection.n, selection.lens.max);
    let bits = |count: usize| count.next_power_of_two().ilog2();
    let binomial = |n: usize, k: usize| {
        (0..k.min(n / 2).min(256))
            .map(|taken| bits((n - taken).div_ceil(taken + 1)))
            .sum::<u32>()
            .min(n as u32)
    };
    let most = match &selection.kind {
        Kind::Bitmask | Kind::Lexicographic => n as u32,
        Kind::Combinations | Kind::Distinct(_) => binomial(n, k),
        Kind::WithReplacement => binomial(n + k, k.min(n)),
        Kind::Wheels(wheels) => wheels.iter().map(|wheel| bits(wheel.len())).sum(),
    };
    most + bits(selection.lens.max + 1 - selection.lens.min)
}

/// One pass over the stages answers for every whole subtree that remains.
fn by_tables<N: PrimInt + SaturatingAdd, T: Clone, const MIRRORED: bool>(
    walk: &Walk<Summed<T, MIRRORED>>,
    layout: &Layout,
) -> Tally {
    let amounts = &*walk.tree.amounts;
    let (lens, mut needs) = (amounts.selection.lens, HashMap::<Tail, Vec<Sums>>::new());
    // The tables count a lexicographic node's empty way, which may not be a solution.
    let mut spurious = 0;
    let singles =
        walk.clone().count_with((&mut needs, &mut spurious), |(needs, spurious), tree| {
            let is_open =
                |&tail: &Tail| amounts.is_stage(tail) && tail.from < amounts.end(tail.left);
            let Some(tail) = tree.tail().filter(is_open) else { return Tally::Unknown };
            needs.entry(tail).or_default().push(tree.need);
            let is_lexicographic = matches!(amounts.selection.kind, Kind::Lexicographic);
            **spurious += u128::from(
                is_lexicographic
                    && !tree.is_solution()
                    && !tree.need.and(Sums::default()).is_empty(),
            );
            Tally::Exactly(0)
        });

    let mut tables: Vec<_> =
        layout.windows.iter().map(|window| vec![N::zero(); window.len() as usize]).collect();
    tables[0][layout.cells(0, Sums::default()).start] = N::one();
    let mut total = singles.unwrap_or(u128::MAX);
    for stage in amounts.stages(lens) {
        for Shift { source, start, cells } in layout.shifts(amounts, lens, stage) {
            let mut moved = [N::zero(); 512];
            for block in blocks(cells.len(), moved.len(), cells.start > start) {
                moved[..block.len()].copy_from_slice(&tables[source][start..][block.clone()]);
                let counts = tables[stage.left][cells.start..][block].iter_mut().zip(&moved);
                // Narrow counts cannot overflow, and a plain sum runs in vectors.
                match size_of::<N>() {
                    8 => counts.for_each(|(count, &more)| *count = *count + more),
                    _ => counts.for_each(|(count, more)| {
                        *count = SaturatingAdd::saturating_add(count, more)
                    }),
                }
            }
        }
        let cells = needs
            .remove(&stage)
            .into_iter()
            .flatten()
            .flat_map(|need| layout.cells(stage.left, need));
        total = cells.fold(total, |total, cell| {
            total.saturating_add(tables[stage.left][cell].to_u128().unwrap_or(u128::MAX))
        });
    }
    (total < u128::MAX).then(|| total - spurious).into()
}
