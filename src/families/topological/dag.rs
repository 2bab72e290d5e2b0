//! A directed graph without cycles.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

/// Why some edges allow no [`TopologicalOrders`](crate::TopologicalOrders).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TopologicalError {
    /// An edge has a node that is not below `n`.
    NodeOutOfRange {
        /// The first such node.
        node: usize,
        /// The number of nodes.
        n: usize,
    },
    /// Each of these nodes must come before the next, and the last before the first.
    Cycle(Vec<usize>),
}

impl fmt::Display for TopologicalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NodeOutOfRange { node, n } => write!(f, "node {node} is out of the range 0..{n}"),
            Self::Cycle(nodes) => {
                f.write_str("the edges form a cycle: ")?;
                nodes.iter().try_for_each(|node| write!(f, "{node} -> "))?;
                nodes.first().map_or(Ok(()), |first| first.fmt(f))
            }
        }
    }
}

impl core::error::Error for TopologicalError {}

pub struct Dag {
    /// Sorted, and each once.
    pub edges: Vec<(usize, usize)>,
    /// Where the edges from each node start, and where the last end.
    starts: Vec<usize>,
}

impl Dag {
    pub fn new(n: usize, mut edges: Vec<(usize, usize)>) -> Result<Self, TopologicalError> {
        if let Some(node) = edges.iter().flat_map(|&(a, b)| [a, b]).find(|&node| node >= n) {
            return Err(TopologicalError::NodeOutOfRange { node, n });
        }
        edges.sort_unstable();
        edges.dedup();
        let starts = (0..=n).map(|node| edges.partition_point(|edge| edge.0 < node)).collect();
        let dag = Self { edges, starts };
        dag.cycle().map_or(Ok(dag), |nodes| Err(TopologicalError::Cycle(nodes)))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn after(&self, node: usize) -> impl Iterator<Item = usize> {
        self.edges[self.starts[node]..self.starts[node + 1]].iter().map(|edge| edge.1)
    }

    /// How many of these `nodes` have an edge to each node of the graph.
    pub fn waits(&self, nodes: &[usize]) -> Vec<usize> {
        let mut waits = vec![0; self.len()];
        nodes.iter().flat_map(|&node| self.after(node)).for_each(|later| waits[later] += 1);
        waits
    }

    /// Takes all the `nodes` that are ready, again and again. Returns how many that was each time, and
    /// the waits that are left.
    pub fn peel(&self, nodes: &[usize]) -> (Vec<usize>, Vec<usize>) {
        let (mut waits, mut widths) = (self.waits(nodes), Vec::new());
        let mut ready: Vec<usize> =
            nodes.iter().copied().filter(|&node| waits[node] == 0).collect();
        while !ready.is_empty() {
            widths.push(ready.len());
            let is_freed = |&later: &usize| {
                waits[later] -= 1;
                waits[later] == 0
            };
            ready = ready.iter().flat_map(|&node| self.after(node)).filter(is_freed).collect();
        }
        (widths, waits)
    }

    /// Each node that is never ready waits for another such, so going back long enough ends in a cycle.
    fn cycle(&self) -> Option<Vec<usize>> {
        let (_, waits) = self.peel(&Vec::from_iter(0..self.len()));
        let (stuck, mut before) = (waits.iter().position(|&waits| waits > 0)?, vec![0; self.len()]);
        self.edges.iter().filter(|edge| waits[edge.0] > 0).for_each(|edge| before[edge.1] = edge.0);
        let back_from = |node| core::iter::successors(Some(node), |&node| Some(before[node]));
        let start = back_from(stuck).nth(self.len())?;
        let mut cycle: Vec<usize> =
            back_from(start).skip(1).take_while(|&node| node != start).collect();
        cycle.push(start);
        cycle.reverse();
        let least = (0..cycle.len()).min_by_key(|&place| cycle[place])?;
        cycle.rotate_left(least);
        Some(cycle)
    }

    /// The connected components of these `nodes`, from which no edge may lead out.
    pub fn components(&self, nodes: &[usize]) -> Vec<Vec<usize>> {
        fn root(parents: &mut [usize], mut node: usize) -> usize {
            while parents[node] != node {
                parents[node] = parents[parents[node]];
                node = parents[node];
            }
            node
        }
        let mut parents = Vec::from_iter(0..self.len());
        for &node in nodes {
            for later in self.after(node) {
                let (ours, theirs) = (root(&mut parents, node), root(&mut parents, later));
                parents[ours.max(theirs)] = ours.min(theirs);
            }
        }
        let mut rooted = Vec::from_iter(nodes.iter().map(|&node| (root(&mut parents, node), node)));
        rooted.sort_unstable();
        let members = |component: &[(usize, usize)]| component.iter().map(|pair| pair.1).collect();
        rooted.chunk_by(|a, b| a.0 == b.0).map(members).collect()
    }
}
