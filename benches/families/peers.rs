//! What a Rust user would write: itertools where it reaches, and else a recursion that hands out vectors.
#![allow(dead_code, reason = "each benchmark uses some of it")]

use itertools::Itertools;

pub fn teams(
    pool: &[u32],
    size: usize,
    blocks: &mut Vec<Vec<u32>>,
    take: &mut impl FnMut(Vec<Vec<u32>>),
) {
    let Some((&leader, others)) = pool.split_first() else { return take(blocks.clone()) };
    for mut block in others.iter().copied().combinations(size - 1) {
        let rest = others.iter().copied().filter(|other| !block.contains(other)).collect_vec();
        block.insert(0, leader);
        blocks.push(block);
        teams(&rest, size, blocks, take);
        blocks.pop();
    }
}

/// Each block is a sub-multiset of what is left, and comes no earlier than the one before.
pub fn multiset_partitions(
    pool: &[u32],
    blocks: &mut Vec<Vec<u32>>,
    take: &mut impl FnMut(Vec<Vec<u32>>),
) {
    let Some((&leader, others)) = pool.split_first() else { return take(blocks.clone()) };
    for mut block in others.iter().copied().powerset().unique() {
        let mut rest = others.to_vec();
        block.iter().for_each(|mate| _ = rest.remove(rest.binary_search(mate).unwrap()));
        block.insert(0, leader);
        if blocks.last().is_none_or(|last| *last <= block) {
            blocks.push(block);
            multiset_partitions(&rest, blocks, take);
            blocks.pop();
        }
    }
}

pub fn splits(pool: &[u32]) -> impl Iterator<Item = Vec<&[u32]>> {
    (1..pool.len()).powerset().map(|cuts| {
        let ends = [0].into_iter().chain(cuts).chain([pool.len()]);
        ends.tuple_windows().map(|(start, end)| &pool[start..end]).collect()
    })
}

/// The words of `len` from what is `left` of each kind, with no kind at a place that `bans` it.
pub fn words(
    left: &mut [u32],
    len: usize,
    bans: &[u32],
    word: &mut Vec<u32>,
    take: &mut impl FnMut(Vec<u32>),
) {
    if word.len() == len {
        return take(word.clone());
    }
    for kind in 0..left.len() {
        if left[kind] > 0 && bans.get(word.len()) != Some(&(kind as u32)) {
            left[kind] -= 1;
            word.push(kind as u32);
            words(left, len, bans, word, take);
            word.pop();
            left[kind] += 1;
        }
    }
}

pub fn compositions(rest: usize, parts: &mut Vec<usize>, take: &mut impl FnMut(Vec<usize>)) {
    if rest == 0 {
        return take(parts.clone());
    }
    for part in 1..=rest {
        parts.push(part);
        compositions(rest - part, parts, take);
        parts.pop();
    }
}

/// The `coins` fall, which spares it most dead ends.
pub fn change(
    rest: usize,
    coins: &[usize],
    parts: &mut Vec<usize>,
    take: &mut impl FnMut(Vec<usize>),
) {
    if rest == 0 {
        return take(parts.clone());
    }
    for (index, &coin) in coins.iter().enumerate().filter(|&(_, &coin)| coin <= rest) {
        parts.push(coin);
        change(rest - coin, &coins[index..], parts, take);
        parts.pop();
    }
}

/// The recursion of Ruskey, Savage and Wang, over what is `left` of each kind.
pub fn necklaces(
    left: &mut [u32],
    len: usize,
    period: usize,
    word: &mut Vec<u32>,
    take: &mut impl FnMut(Vec<u32>),
) {
    if word.len() == len {
        if len.is_multiple_of(period) {
            take(word.clone());
        }
        return;
    }
    let least = word.len().checked_sub(period).map_or(0, |place| word[place]);
    for kind in least..left.len() as u32 {
        if left[kind as usize] > 0 {
            left[kind as usize] -= 1;
            word.push(kind);
            necklaces(left, len, if kind == least { period } else { word.len() }, word, take);
            word.pop();
            left[kind as usize] += 1;
        }
    }
}

pub fn is_bracelet(necklace: &[u32]) -> bool {
    let turned = |by| necklace[..by].iter().rev().chain(necklace[by..].iter().rev());
    (0..necklace.len()).all(|by| necklace.iter().le(turned(by)))
}

pub fn endless_combinations(k: usize) -> impl Iterator<Item = Vec<u32>> {
    (0..)
        .flat_map(move |newest| (0..newest).combinations(k - 1).update(move |set| set.push(newest)))
}

pub fn endless_tuples(len: usize) -> impl Iterator<Item = Vec<u32>> {
    // The newest element first comes at some place, after older ones only.
    (0..).cartesian_product(0..len).flat_map(move |(newest, first)| {
        let pool =
            move |place| u32::from(place == first) * newest..newest + u32::from(place >= first);
        (0..len).map(pool).multi_cartesian_product()
    })
}

/// `needs` has a bit for each node that must come before.
pub fn topological_orders(
    needs: &[u64],
    placed: u64,
    order: &mut Vec<usize>,
    take: &mut impl FnMut(&[usize]),
) {
    if order.len() == needs.len() {
        return take(order);
    }
    let mut unplaced = !placed & ((1 << needs.len()) - 1);
    while unplaced != 0 {
        let node = unplaced.trailing_zeros() as usize;
        unplaced &= unplaced - 1;
        if needs[node] & !placed == 0 {
            order.push(node);
            topological_orders(needs, placed | 1 << node, order, take);
            order.pop();
        }
    }
}
