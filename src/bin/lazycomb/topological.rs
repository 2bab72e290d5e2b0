//! The subcommand `topological-orders`, whose edges name their items.

use crate::args::Pool;
use crate::failure::Failure;
use crate::job::Job;
use crate::select::counted;
use crate::style::Style;
use lazycomb::{TopologicalError, TopologicalOrders};
use std::collections::HashMap;

pub fn run(pool: &Pool, edges: &[String]) -> Result<(), Failure> {
    let (list, mut items, mut nodes) = (pool.source.read()?, Vec::new(), HashMap::new());
    list.append_to(&mut items)?;
    for (node, (number, item)) in list.numbered().enumerate() {
        if nodes.insert(item, node).is_some() {
            return Err(Failure::Usage(format!(
                "{}: {item:?} is given twice",
                list.locate(number)
            )));
        }
    }
    let edges: Vec<_> = edges.iter().map(|text| edge(text, &nodes)).collect::<Result<_, _>>()?;
    let orders = TopologicalOrders::new(items.len(), edges).map_err(|error| match error {
        TopologicalError::Cycle(cycle) => {
            let names: Vec<_> =
                cycle.iter().chain(cycle.first()).map(|&node| items[node]).collect();
            Failure::Usage(format!("the edges form a cycle: {}", names.join(" -> ")))
        }
        error => Failure::usage(error),
    })?;
    let style = Style::of_items(pool.output.format, pool.separator(), &items);
    counted([orders], &Job { output: &pool.output, style })
}

/// Items may hold commas too, so the comma that counts is the one with an item on each side.
fn edge(text: &str, nodes: &HashMap<&str, usize>) -> Result<(usize, usize), Failure> {
    let node = |item: &str| nodes.get(item).or(nodes.get(item.trim())).copied();
    let mut readings =
        text.match_indices(',').filter_map(|(at, _)| node(&text[..at]).zip(node(&text[at + 1..])));
    match (readings.next(), readings.next()) {
        (Some(edge), None) => Ok(edge),
        (None, _) => Err(Failure::Usage(format!("--edge {text:?} is not two items and a comma"))),
        _ => Err(Failure::Usage(format!("--edge {text:?} can be read in two ways"))),
    }
}
