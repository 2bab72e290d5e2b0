//! The tree of the topological orders.

use super::counts::{self, Components};
use super::dag::Dag;
use crate::counted::order::{Digits, Order};
use crate::counted::tree::{CountedTree, plain_step};
use crate::counted::{aim::Aim, pen::Pen};
use crate::families::{pop_digit, stock::Stock};
use crate::graph::GraphOrder;
use crate::numbers::formulas::surely_exceeds;
use crate::numbers::table::{Cache, Keep, Shape, Tabled, check_memory};
use crate::numbers::{Count, dice::Dice};
use crate::{limits::MAX_TABLE_BYTES, stream::checkpoint::digest, tree::Tree};
use alloc::{boxed::Box, format, string::String, sync::Arc, vec, vec::Vec};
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
        Self { shared, waits, ready, path: Vec::with_capacity(n) }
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

    fn whole(&self) -> Option<&GraphOrder> {
        self.shared.whole.get().or_else(|| self.shared.small.get()?.as_ref())
    }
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
        let build = || {
            check_memory(self.shape(depth).bytes(), self.argument());
            Box::new(counts::orders(&shared.dag, &self.nodes(depth), &self.waits))
        };
        let mut orders = match self.whole() {
            _ if depth > 0 => *build(),
            whole => whole.unwrap_or_else(|| shared.whole.get_or_init(build)).clone(),
        };
        let nodes = match aim.path() {
            Some(path) => {
                *aim.rank() += &orders.rank(&path[depth..], u64::MAX).expect("it is an order");
                &path[depth..]
            }
            None => {
                orders.seek::<false>(core::mem::take(aim.rank()));
                orders.digits()
            }
        };
        nodes.iter().for_each(|&node| self.push(node));
    }

    fn sample(&self, dice: &mut impl Dice) -> Option<Vec<usize>> {
        self.components().sample(dice)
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

    /// Nothing waits at any solution, so a step between two need only change the path.
    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let (masks, path) = (&self.shared.masks[..], &mut self.path[..]);
        if BACK || masks.is_empty() {
            return plain_step::<BACK>(self, pen);
        }
        let (mut left, mut waiting, mut greater) = (0u64, 0, 0);
        let Some(first) = path.iter().rposition(|&node| {
            (left, waiting) = (left | 1 << node, waiting | masks[node].1);
            greater = left & !waiting & !1 << node;
            greater != 0
        }) else {
            return false;
        };
        for slot in &mut path[first..] {
            while masks[greater.trailing_zeros() as usize].0 & left != 0 {
                greater &= greater - 1;
            }
            *slot = greater.trailing_zeros() as usize;
            left ^= 1 << *slot;
            greater = left;
        }
        (first..).zip(&path[first..]).for_each(|(place, &node)| pen.set(place, node));
        true
    }
}

/// Its tables are graphs, whose size is known only from below until they are built.
impl Tabled for TopologicalOrder {
    fn cache(&self) -> &Cache {
        &self.shared.cache
    }

    fn shape(&self, depth: usize) -> Shape {
        counts::least_shape(&self.shared.dag.peel(&self.nodes(depth)).0)
    }

    fn fill(&self, depth: usize, _keep: Keep<'_>) -> Count {
        Components::of(&self.shared.dag, &self.nodes(depth)).total(u64::MAX / 2).unwrap_or_default()
    }

    fn argument(&self) -> &'static str {
        counts::ARGUMENT
    }

    fn tabled_total(&self) -> Option<Count> {
        const SMALL_BYTES: u64 = 1 << 21;
        self.shared.small.get_or_init(|| {
            let (dag, nodes) = (&self.shared.dag, self.nodes(0));
            let build = || counts::orders_within(dag, &nodes, &dag.waits(&nodes), SMALL_BYTES).ok();
            Box::new((self.shape(0).bytes() <= SMALL_BYTES).then(build).flatten())
        });
        self.whole().map(GraphOrder::total)
    }

    fn tabled_cost(&self, depth: usize) -> Option<u64> {
        let bytes = if self.whole().is_some() { 0 } else { self.shape(depth).bytes() };
        (bytes <= MAX_TABLE_BYTES).then_some(bytes / 4)
    }
}
