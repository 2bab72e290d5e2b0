//! Building graphs, walking them, and the searches that they come from.

use crate::Table;
use lazycomb::{Paths, Subsets, Tuples};
use std::hint::black_box;

fn depth_after(&depth: &u32, &bracket: &u8) -> Option<u32> {
    if bracket == b'(' { Some(depth + 1) } else { depth.checked_sub(1) }
}

/// Without dead ends.
fn brackets(text: &mut [u8], at: usize, depth: usize) {
    if at == text.len() {
        black_box(&*text);
        return;
    }
    if depth < text.len() - at {
        text[at] = b'(';
        brackets(text, at + 1, depth + 1);
    }
    if depth > 0 {
        text[at] = b')';
        brackets(text, at + 1, depth - 1);
    }
}

/// What `scan_prefix` does.
fn scan(pool: &[u8], len: usize, prefix: &mut Vec<u8>, depth: u32) {
    if prefix.len() == len {
        if depth == 0 {
            black_box(&prefix[..]);
        }
        return;
    }
    for bracket in pool {
        if let Some(depth) = depth_after(&depth, bracket) {
            prefix.push(*bracket);
            scan(pool, len, prefix, depth);
            prefix.pop();
        }
    }
}

/// The attacks on the next row: by column, and along each diagonal.
type Attacks = [u32; 3];

fn queens(
    all: u32,
    &[columns, rising, falling]: &Attacks,
) -> impl Iterator<Item = (u32, Attacks)> + use<> {
    let mut free = all & !(columns | rising | falling);
    std::iter::from_fn(move || {
        let bit = Some(free & free.wrapping_neg()).filter(|&bit| bit != 0)?;
        free ^= bit;
        Some((bit.trailing_zeros(), [columns | bit, (rising | bit) << 1, (falling | bit) >> 1]))
    })
}

/// What `Paths` does.
fn paths(all: u32, path: &mut Vec<u32>, attacks: &Attacks) {
    if attacks[0] == all {
        black_box(&path[..]);
    }
    for (column, next) in queens(all, attacks) {
        path.push(column);
        paths(all, path, &next);
        path.pop();
    }
}

pub fn run(table: &mut Table) {
    // Walks of 60 steps with random strides, whose ends spread ever wider.
    for (states, widest) in [("10^4", 6), ("10^5", 60), ("10^6", 600), ("10^7", 7000)] {
        let stride = |step: u32| (step * step * 7919 + 13) % widest + 1;
        let onward = |&(step, at): &(u32, u32)| {
            [(0u8, (step + 1, at)), (1, (step + 1, at + 2 * stride(step) - step % 2))]
                .into_iter()
                .filter(move |_| step < 60)
        };
        let ours =
            || Paths::new((0, 0), onward, |end| end.0 == 60).counted_within(1 << 32).unwrap();
        let theirs = || {
            pathfinding::prelude::count_paths(
                (0, 0),
                |state| onward(state).map(|next| next.1),
                |end| end.0 == 60,
            )
        };
        let job = format!("`counted` on about {states} states");
        table.compare(
            "graph/paths",
            [&job, "pathfinding `count_paths`"],
            || ours().count(),
            theirs,
        );
    }
    for most in [1000, 10_000, 100_000] {
        let weights = (1..=100u32).map(|i| i * i * 7919 % (most / 25) + 1);
        let loads = || {
            Subsets::lexicographic(weights.clone())
                .scan_prefix(most, |room, &weight| room.checked_sub(weight))
        };
        table.alone(
            "graph/subsets",
            &format!("`counted` on subsets of 100 with weight up to {most}"),
            || loads().counted().unwrap().total(),
        );
    }

    let (pool, len) = black_box((*b"()", 30));
    let balanced =
        |len| Tuples::new(pool, len).scan_prefix(0, depth_after).accept(|&depth| depth == 0);
    let hide = |text: &[u8]| _ = black_box(text);
    let names = ["`visit` a counted graph: 15 pairs of brackets", "recursion without dead ends"];
    table.compare(
        "graph/visit",
        names,
        || balanced(len).counted().unwrap().visit(hide),
        || brackets(&mut vec![0; len], 0, 0),
    );
    let each = || {
        for text in balanced(len).counted().unwrap() {
            hide(&text);
        }
    };
    table.compare("graph/visit", ["`for` over the same", names[1]], each, || {
        brackets(&mut vec![0; len], 0, 0)
    });
    let names = ["`scan_prefix`: 13 pairs of brackets", "the same recursion"];
    table.compare(
        "scan",
        names,
        || balanced(len - 4).visit(hide),
        || scan(&pool, len - 4, &mut Vec::new(), 0),
    );
    let all = black_box((1 << 13) - 1);
    let ours = || {
        Paths::new([0; 3], |attacks| queens(all, attacks), |attacks| attacks[0] == all)
            .visit(|path| _ = black_box(path))
    };
    table.compare("scan", ["`Paths`: 13 queens", names[1]], ours, || {
        paths(all, &mut Vec::new(), &[0; 3])
    });
}
