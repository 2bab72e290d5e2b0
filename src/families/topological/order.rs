//! The tree of the topological orders.

use super::counts;
use super::counts::Components;
use super::dag::Dag;
use crate::families::prelude::*;
use crate::families::stock::Stock;
use crate::families::tails::{TAIL, Tails};
use crate::graph::GraphOrder;
use crate::limits::MAX_TABLE_BYTES;
use crate::numbers::formulas::surely_exceeds;
use crate::numbers::table::{SMALL_BYTES, check_memory};
use alloc::boxed::Box;
use alloc::sync::Arc;
use once_cell::race::OnceBox;

/// The path lists nodes.
#[derive(Clone)]
pub struct TopologicalOrder {
    shared: Arc<Shared>,
    /// How many of the nodes left must come before each node.
    waits: Vec<usize>,
    /// The nodes left that wait for none.
    ready: Stock,
    path: Vec<usize>,
    tails: Tails,
}

struct Shared {
    dag: Dag,
    /// For each node, if all fit a word: those with an edge to it, and those with an edge from it.
    masks: Vec<(u64, u64)>,
    components: OnceBox<Components>,
    /// The graph of the whole family, if that is small; and whatever its size.
    small: OnceBox<Option<GraphOrder>>,
    whole: OnceBox<GraphOrder>,
    cache: Cache,
}

impl Shared {
    fn whole(&self) -> Option<&GraphOrder> {
        self.whole.get().or_else(|| self.small.get()?.as_ref())
    }
}

impl TopologicalOrder {
    pub(super) fn new(dag: Dag) -> Self {
        let n = dag.len();
        let (waits, (mut ready, _)) = (dag.waits(&Vec::from_iter(0..n)), Stock::read(0..n));
        (0..n).filter(|&node| waits[node] > 0).for_each(|node| ready.take(node));
        let mut masks = vec![(0, 0); if n <= 64 { n } else { 0 }];
        for &(before, after) in dag.edges.iter().take_while(|_| n <= 64) {
            masks[after].0 |= 1 << before;
            masks[before].1 |= 1 << after;
        }
        let (components, small, whole, cache) = Default::default();
        let shared = Arc::new(Shared { dag, masks, components, small, whole, cache });
        Self { shared, waits, ready, path: Vec::with_capacity(n), tails: Tails::default() }
    }

    /// The nodes left at the path's node at `depth`, ascending.
    fn nodes(&self, depth: usize) -> Vec<usize> {
        let mut is_left = vec![true; self.longest()];
        self.path[..depth].iter().for_each(|&node| is_left[node] = false);
        (0..self.longest()).filter(|&node| is_left[node]).collect()
    }

    fn components(&self) -> &Components {
        self.shared
            .components
            .get_or_init(|| Box::new(Components::of(&self.shared.dag, &self.nodes(0))))
    }

    /// Moves to the next solution by the masks, and returns the first place that changed. Nothing waits at
    /// any solution, so only the path changes.
    #[inline(never)]
    fn advance<const BACK: bool>(&mut self) -> Option<usize> {
        let masks = &self.shared.masks;
        let first = next_order::<BACK>(masks, &mut self.path)?;
        if let Some(stem) = self.path.len().checked_sub(TAIL).filter(|&stem| first < stem) {
            self.tails.enter(0, &mut self.path, |path| {
                next_order::<BACK>(masks, &mut path[stem..]).is_some()
            });
        }
        Some(first)
    }
}

/// Moves the end of an order to its next, or the one before, and returns the first place that changed.
#[inline]
fn next_order<const BACK: bool>(masks: &[(u64, u64)], nodes: &mut [usize]) -> Option<usize> {
    let nearest = |nodes: u64| if BACK { nodes.ilog2() } else { nodes.trailing_zeros() } as usize;
    let (mut left, mut waiting, mut candidates) = (0u64, 0, 0);
    let first = nodes.iter().rposition(|&node| {
        (left, waiting) = (left | 1 << node, waiting | masks[node].1);
        candidates = left & !waiting & if BACK { !(!0 << node) } else { !1 << node };
        candidates != 0
    })?;
    for node in &mut nodes[first..] {
        while masks[nearest(candidates)].0 & left != 0 {
            candidates = if BACK {
                candidates ^ 1 << nearest(candidates)
            } else {
                candidates & (candidates - 1)
            };
        }
        *node = nearest(candidates);
        left ^= 1 << *node;
        candidates = left;
    }
    Some(first)
}

impl Tree for TopologicalOrder {
    #[inline]
    fn path(&self) -> &[usize] {
        &self.path
    }

    fn bound(&self, _depth: usize) -> usize {
        self.longest()
    }

    #[inline]
    fn child_from(&self, from: usize) -> Option<usize> {
        self.ready.first_from(from)
    }

    #[inline]
    fn push(&mut self, node: usize) {
        self.ready.take(node);
        for later in self.shared.dag.after(node) {
            self.waits[later] -= 1;
            if self.waits[later] == 0 {
                self.ready.put_back(later);
            }
        }
        self.path.push(node);
    }

    #[inline]
    fn pop(&mut self) -> usize {
        self.tails.leave();
        let node = pop_digit(&mut self.path);
        for later in self.shared.dag.after(node) {
            if self.waits[later] == 0 {
                self.ready.take(later);
            }
            self.waits[later] += 1;
        }
        self.ready.put_back(node);
        node
    }

    #[inline]
    fn is_solution(&self) -> bool {
        self.depth() == self.longest()
    }
}

impl CountedTree for TopologicalOrder {
    const FIXED_LEN: bool = true;
    const IS_GREEDY: bool = true;

    #[inline]
    fn longest(&self) -> usize {
        self.waits.len()
    }

    #[inline]
    fn child_below(&self, below: usize) -> Option<usize> {
        self.ready.last_below(below)
    }

    fn size_at(&self, depth: usize, max_bits: u64) -> Option<Count> {
        let (dag, nodes) = (&self.shared.dag, self.nodes(depth));
        // The nodes that are ready together can come in any order.
        let factors = dag.peel(&nodes).0.into_iter().flat_map(|width| 1..=width);
        match depth {
            _ if surely_exceeds(factors.map(|factor| (factor, 1)), max_bits) => None,
            0 => self.components().total(max_bits),
            _ => Components::of(dag, &nodes).total(max_bits),
        }
    }

    fn descend(&mut self, aim: &mut Aim<'_>) {
        let (shared, depth) = (Arc::clone(&self.shared), self.depth());
        let rank = |orders: &GraphOrder, nodes: &[usize]| {
            orders.rank(nodes, u64::MAX).expect("it is an order")
        };
        let build = || {
            check_memory(self.shape(depth).bytes(), self.argument());
            Box::new(counts::orders(&shared.dag, &self.nodes(depth), &self.waits))
        };
        // A graph covers the nodes from some place on, and this many of its orders come before ours.
        let (mut orders, start, before) = match shared.whole() {
            Some(whole) => {
                while let Some(node) = self.child_from(0) {
                    self.push(node);
                }
                (whole.clone(), 0, rank(whole, &self.path))
            }
            None if depth == 0 => (shared.whole.get_or_init(build).clone(), 0, Count::ZERO),
            None => (*build(), depth, Count::ZERO),
        };
        self.truncate(depth);
        let nodes = match aim.path {
            Some(path) => {
                aim.rank += &(rank(&orders, &path[start..]) - &before);
                &path[depth..]
            }
            None => {
                orders.seek::<false>(before + &aim.rank);
                &orders.digits()[depth - start..]
            }
        };
        nodes.iter().for_each(|&node| self.push(node));
    }

    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        self.components().sample(dice)
    }

    /// The first one tries for a small graph of the whole, which has at most a state for each set of nodes.
    fn descent_cost(&self, bits: u64) -> u64 {
        let n = self.longest();
        let graph = if self.shared.small.get().is_some() {
            0
        } else {
            (4 << n.min(32)).min(SMALL_BYTES / 8)
        };
        descent_cost(n, (n as u64).min(2 * bits), 8 + bits / 8) + graph
    }

    fn describe(&self) -> String {
        let edges =
            digest(self.shared.dag.edges.iter().flat_map(|&(before, after)| [before, after]));
        format!("topological_orders({}, edges {edges:08x})", self.longest())
    }

    #[inline]
    fn tables(&self) -> Option<&dyn Tabled> {
        Some(self)
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        if self.tails.step::<BACK, _>(&mut self.path, pen) {
            return true;
        } else if self.shared.masks.is_empty() {
            return plain_step::<BACK>(self, pen);
        }
        let Some(first) = self.advance::<BACK>() else { return false };
        pen.set_from(first, &self.path);
        true
    }

    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        self.tails.burst(&mut self.path, pen)
    }
}

/// Its tables are graphs, whose size is known only from below until they are built.
impl Tabled for TopologicalOrder {
    fn cache(&self) -> &Cache {
        &self.shared.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        counts::least_shape(&self.shared.dag, &self.nodes(depth))
    }

    fn fill(&self, depth: usize, _keep: Keep<'_>) -> Count {
        Components::of(&self.shared.dag, &self.nodes(depth)).total(u64::MAX / 2).unwrap_or_default()
    }

    fn argument(&self) -> &'static str {
        counts::ARGUMENT
    }

    fn tabled_total(&self) -> Option<Count> {
        self.shared.small.get_or_init(|| {
            let (dag, nodes) = (&self.shared.dag, self.nodes(0));
            let build = || counts::orders_within(dag, &nodes, &dag.waits(&nodes), SMALL_BYTES).ok();
            Box::new((self.shape(0).bytes() <= SMALL_BYTES).then(build).flatten())
        });
        self.shared.whole().map(GraphOrder::total)
    }

    fn tabled_cost(&self, depth: usize) -> Option<u64> {
        let bytes = if self.shared.whole().is_some() { 0 } else { self.shape(depth).bytes() };
        (bytes <= MAX_TABLE_BYTES).then_some(bytes / 4)
    }
}
