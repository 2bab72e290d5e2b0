//! A graph's paths as a counted family.

use super::counts::CountedEdges;
use super::path::Path;
use super::script::{Scripts, is_small};
use super::{Graph, GraphError};
use crate::counted::order::{Counting, Digits, Find, Order, just};
use crate::counted::pen::{Blank, BurstPen, Pen};
use crate::counted::{Counted, slices::Slices};
use crate::numbers::Count;
use crate::stream::Stream;
use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, sync::Arc, vec::Vec};
use core::ops::ControlFlow;
use hashbrown::HashSet;
use once_cell::race::OnceBox;

/// The result of `counted`: a search's solutions, in its order, as a counted family without dead ends.
///
/// It holds no closure, and its clones share the graph. A step takes constant time for each element that
/// changes. `unrank` and `random` take the depth of the graph times the logarithm of its branching.
/// `MIRRORED` is set only for the order of [`Subsets::new`](crate::Subsets::new).
pub type CountedGraph<T, const MIRRORED: bool = false> =
    Stream<Counted<GraphOrder, Slices<Arc<[T]>, MIRRORED>>>;

pub(super) struct Shared {
    pub graph: CountedEdges,
    scripts: OnceBox<Scripts>,
    name: String,
}

/// The paths of a graph that end a solution, each before those that go on from it.
#[derive(Clone)]
pub struct GraphOrder {
    pub(super) shared: Arc<Shared>,
    path: Path,
}

impl GraphOrder {
    /// Counts a graph, in at most `limit` bytes together with it. `name` describes its search.
    pub(crate) fn new(mut graph: Graph, name: String, limit: u64) -> Result<Self, GraphError> {
        graph.edges.shrink_to_fit();
        graph.longest = graph.longest.min(graph.edges.len());
        let shared =
            Shared { graph: CountedEdges::new(graph, limit)?, scripts: OnceBox::new(), name };
        Ok(Self { shared: Arc::new(shared), path: Path::default() })
    }

    /// The stream whose digits are positions in `pool`.
    pub(crate) fn stream<T: Clone, const MIRRORED: bool>(
        self,
        pool: Vec<T>,
    ) -> CountedGraph<T, MIRRORED> {
        Counted::stream(self, Slices::new(pool.into()))
    }

    /// The path of the first solution of `len` digits that each suit their place.
    fn first_suiting(&self, len: usize, find: impl Find) -> Option<Path> {
        let (graph, mut path) = (&self.shared.graph, Path::default());
        // Many paths may lead to one state with as many digits, and each would fail there alike.
        let (mut dead_ends, mut untried) = (HashSet::new(), graph.root.onward());
        while path.digits.len() < len || !path.last(graph, graph.root).ends_solution() {
            let place = path.digits.len();
            let suits = |&index: &usize| {
                graph.edges[index]
                    .digit()
                    .is_none_or(|digit| place < len && find(place, digit..digit + 1).is_some())
                    && !dead_ends.contains(&(index, place))
            };
            if let Some(index) = untried.find(suits) {
                untried = path.push(graph, index..untried.end, &mut Blank).onward();
            } else {
                untried = path.truncate(path.legs.len().checked_sub(1)?);
                dead_ends.insert((untried.start - 1, path.digits.len()));
            }
        }
        Some(path)
    }
}

impl Order for GraphOrder {
    /// The total stands for the closures, which it is likely to change with.
    fn describe(&self) -> String {
        let total = crc32fast::hash(self.total().to_string().as_bytes());
        format!("counted({}, total {total:08x})", self.shared.name)
    }

    fn total(&self) -> Count {
        self.shared.graph.total()
    }

    fn total_at_most(&self, cap: Count) -> Count {
        self.total().min(cap)
    }

    fn counting(&self) -> Counting {
        Counting::Formula
    }

    fn seek<const BACK: bool>(&mut self, rank: Count) -> bool {
        let total = self.total();
        if rank >= total {
            return false;
        }
        let mut rank = if BACK { total - &rank - &Count::ONE } else { rank };
        let (graph, mut edge) = (&self.shared.graph, self.shared.graph.root);
        self.path.clear();
        while !(edge.ends_solution() && rank.is_zero()) {
            let onward = rank.clone() - &u64::from(edge.ends_solution()).into();
            let index = graph.edge_of(edge.onward(), &onward);
            rank -= &graph.before(edge, index);
            edge = self.path.push(graph, index..edge.onward().end, &mut Blank);
        }
        true
    }

    fn stride(&self) -> usize {
        self.path.legs.len().max(8)
    }
}

impl Digits for GraphOrder {
    #[inline(always)]
    fn digits(&self) -> &[usize] {
        &self.path.digits
    }

    #[inline]
    fn longest(&self) -> usize {
        self.shared.graph.longest
    }

    #[inline(always)]
    fn step<const BACK: bool>(&mut self, pen: &mut impl Pen) -> bool {
        let graph = &self.shared.graph;
        if BACK {
            self.path.step_back(graph, pen)
        } else {
            self.path.step_on(graph, graph.root, pen)
        }
    }

    /// Plays the script of the first small state that the last step entered.
    #[inline(always)]
    fn burst(&mut self, pen: &mut impl BurstPen) -> ControlFlow<()> {
        let (Shared { graph, scripts, .. }, path) = (&*self.shared, &mut self.path);
        let scripts = scripts.get_or_init(|| Box::new(Scripts::new(graph)));
        let mut entered = (path.turn + 1..)
            .zip(&path.legs[path.turn..])
            .map(|(depth, leg)| (depth, graph.edges[leg.index as usize]));
        let scripted =
            entered.find(|(_, edge)| is_small(graph, edge.onward())).and_then(|(depth, edge)| {
                let len = path.legs.get(depth).map_or(path.digits.len(), |leg| leg.len);
                Some((
                    depth,
                    edge,
                    len,
                    scripts.get(edge.start, len, pen).filter(|_| edge.start < edge.end)?,
                ))
            });
        let Some((depth, edge, len, script)) = scripted else { return pen.show(path.digits.len()) };
        if edge.ends_solution() {
            pen.show(len)?;
        }
        scripts.play(script, len, pen)?;
        path.legs.truncate(depth);
        path.digits.truncate(len);
        path.push_last(graph, edge, edge.onward().end, &mut Blank);
        ControlFlow::Continue(())
    }

    fn identify(&self, len: usize, find: impl Find) -> Option<Vec<usize>> {
        Some(self.first_suiting(len, find)?.digits)
    }

    fn rank(&self, digits: &[usize], max_bits: u64) -> Option<Count> {
        let (mut rank, mut parent) = (Count::ZERO, self.shared.graph.root);
        for leg in self.first_suiting(digits.len(), just(digits))?.legs {
            rank += &self.shared.graph.before(parent, leg.index as usize);
            parent = self.shared.graph.edges[leg.index as usize];
        }
        rank.within(max_bits)
    }
}
