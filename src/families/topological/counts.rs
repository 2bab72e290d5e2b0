//! The graphs of states that count topological orders.

use super::dag::Dag;
use crate::families::prelude::*;
use crate::graph::{Graph, GraphError, GraphOrder};
use crate::limits::MAX_GRAPH_BYTES;
use crate::numbers::formulas::multinomial;
use crate::numbers::table::check_memory;

/// What to change when the states are too many.
pub const ARGUMENT: &str = "the number of nodes that no edges put in order";

/// The orders of these sorted `nodes`, from which no edge may lead out.
///
/// A state lists the nodes that are ready or partly freed, each with the number that it still waits for.
pub fn orders_within(
    dag: &Dag,
    nodes: &[usize],
    waits: &[usize],
    limit: u64,
) -> Result<GraphOrder, GraphError> {
    let ready = nodes.iter().filter(|&&node| waits[node] == 0).map(|&node| (node as u32, 0u32));
    let root = (nodes.is_empty(), Some(Vec::from_iter(ready)));
    let graph = Graph::of_layers(root, limit, |_, state, next| {
        for (index, &(node, _)) in state.iter().enumerate().filter(|(_, entry)| entry.1 == 0) {
            let mut target = [&state[..index], &state[index + 1..]].concat();
            for later in dag.after(node as usize) {
                match target.binary_search_by_key(&(later as u32), |entry| entry.0) {
                    Ok(at) => target[at].1 -= 1,
                    Err(at) => target.insert(at, (later as u32, waits[later] as u32 - 1)),
                }
            }
            next.edge(Some(node as usize), target.is_empty(), Some(target));
        }
    })?;
    GraphOrder::new(graph, String::new(), limit)
}

/// The same within the usual limit, and else a panic.
pub fn orders(dag: &Dag, nodes: &[usize], waits: &[usize]) -> GraphOrder {
    orders_within(dag, nodes, waits, MAX_GRAPH_BYTES).unwrap_or_else(|_| {
        panic!("counting these orders takes memory over the limit of {MAX_GRAPH_BYTES} bytes: lower {ARGUMENT}")
    })
}

/// The least that the graph of these `nodes` takes. Every subset of those that are ready together is a
/// state, with an edge for each that it lacks. So is every choice of a prefix of each component.
pub fn least_shape(dag: &Dag, nodes: &[usize]) -> Shape {
    let widths = dag.peel(nodes).0;
    let widest = widths.iter().copied().max().unwrap_or(0);
    let prefixes = dag.components(nodes).into_iter().map(|nodes| nodes.len() as u64 + 1);
    let states = prefixes.fold(1, u64::saturating_mul).clamp((1 << widest.min(48)) - 1, 1 << 48);
    Shape { rows: states + widths.len() as u64, columns: widest as u64 / 2, bits: 0 }
}

/// The orders of each connected component. Any way to interleave them is an order of the whole.
pub struct Components {
    sizes: Vec<usize>,
    /// Of those with more than one node.
    orders: Vec<GraphOrder>,
}

impl Components {
    pub fn of(dag: &Dag, nodes: &[usize]) -> Self {
        let (components, waits) = (dag.components(nodes), dag.waits(nodes));
        let orders = components.iter().filter(|nodes| nodes.len() > 1).map(|nodes| {
            // Only a large one can be too wide, and few are large.
            if nodes.len() > 20 && nodes.len() > dag.len() >> 10 {
                check_memory(least_shape(dag, nodes).bytes(), ARGUMENT);
            }
            orders(dag, nodes, &waits)
        });
        Self { orders: orders.collect(), sizes: components.iter().map(Vec::len).collect() }
    }

    pub fn total(&self, max_bits: u64) -> Option<Count> {
        let interleavings = multinomial(self.sizes.iter().copied(), max_bits)?;
        let times =
            |total: Count, orders: &GraphOrder| total.product(&orders.total()).within(max_bits);
        self.orders.iter().try_fold(interleavings, times)
    }

    /// Shuffles all the nodes, and then puts each component in a random order among its own places.
    pub fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        let n = self.sizes.iter().sum();
        let (mut places, mut order) = (dice.arrange(n, n), vec![0; n]);
        for orders in &self.orders {
            let nodes = orders.unrank(dice.count_below(&orders.total()))?;
            let mut own = Vec::from_iter(nodes.iter().map(|&node| places[node]));
            own.sort_unstable();
            nodes.into_iter().zip(own).for_each(|(node, place)| places[node] = place);
        }
        places.into_iter().enumerate().for_each(|(node, place)| order[place] = node);
        Some(order)
    }
}
