//! Topological orders.

use crate::conformance::{counted, ranks};
use crate::oracles::{Lists, holds, lists, panic_of};
use itertools::Itertools;
use lazycomb::*;

fn brute_force(n: usize, edges: &[(usize, usize)]) -> Lists {
    let place = |order: &[usize], node| order.iter().position(|&other| other == node);
    let respects =
        |order: &Vec<usize>| edges.iter().all(|&(a, b)| place(order, a) < place(order, b));
    (0..n).permutations(n).filter(respects).collect()
}

/// With edges right and down.
pub fn grid(rows: usize, columns: usize) -> TopologicalOrders {
    let n = rows * columns;
    let right = (1..n).filter(|node| node % columns > 0).map(|node| (node - 1, node));
    TopologicalOrders::new(n, right.chain((columns..n).map(|node| (node - columns, node)))).unwrap()
}

#[test]
fn they_conform() {
    let edges = [(4, 0), (4, 2), (2, 1), (5, 1), (4, 2), (0, 3), (1, 6), (3, 6), (7, 0), (7, 5)];
    counted(TopologicalOrders::new(8, edges).unwrap(), brute_force(8, &edges));
}

#[test]
fn any_edges_give_their_orders_or_a_cycle() {
    fn property(n: u8, edges: Vec<(u8, u8)>, has_loops: bool) {
        let n = usize::from(n % 6);
        let edges = edges
            .into_iter()
            .filter(|_| n > 0)
            .map(|(a, b)| (usize::from(a) % n, usize::from(b) % n));
        let edges = edges.filter(|(a, b)| has_loops || a != b).collect_vec();
        match TopologicalOrders::new(n, edges.clone()) {
            Ok(orders) => ranks(&orders, &brute_force(n, &edges)),
            Err(TopologicalError::Cycle(nodes)) => {
                assert!(!nodes.is_empty() && nodes.iter().all_unique());
                assert!(
                    nodes.into_iter().circular_tuple_windows().all(|edge| edges.contains(&edge))
                );
            }
            Err(error) => panic!("{error}"),
        }
    }
    holds(property as fn(_, _, _));
    let error = TopologicalOrders::new(3, [(0, 1), (1, 3)]).unwrap_err();
    assert_eq!(error.to_string(), "node 3 is out of the range 0..3");
}

/// OEIS A039622, and the Catalan numbers for two rows.
#[test]
fn grids_have_their_published_counts() {
    assert_eq!(lists(grid(4, 4)).into_iter().unique().count(), 24_024);
    assert_eq!(grid(6, 6).total(), Some(1_671_643_033_734_960));
    let (ladder, catalan) = (grid(2, 80), Combinations::new(0..160, 80).big_total() / 81u8);
    assert_eq!((ladder.total(), ladder.big_total()), (None, catalan.clone()));
    assert_eq!(ladder.big_rank(&ladder.clone().last().unwrap()), Some(catalan - 1u8));
    assert!(
        ladder
            .clone()
            .take(300)
            .enumerate()
            .all(|(rank, order)| ladder.rank(&order) == Some(rank as u128))
    );
}

#[test]
fn wide_and_long_graphs_need_no_graph_of_states() {
    let wide = TopologicalOrders::new(40, [(1, 0), (5, 39), (6, 39)]).unwrap();
    assert_eq!(wide.clone().take(3).collect_vec()[0][..3], [1, 0, 2]);
    assert_eq!(
        (wide.total(), wide.big_total() * 6u8),
        (None, Permutations::new(0..40).big_total())
    );
    assert_eq!(wide.rank(&wide.unrank(1_000_000).unwrap()), Some(1_000_000));
    assert!(panic_of(|| wide.shard(1, 2).next()).contains("lower the number of nodes"));

    let star = TopologicalOrders::new(41, (1..41).map(|leaf| (0, leaf))).unwrap();
    assert!(
        star.total().is_none()
            && panic_of(|| star.big_total()).contains("lower the number of nodes")
    );

    let chain = TopologicalOrders::new(20_000, (1..20_000).map(|node| (node, node - 1))).unwrap();
    assert_eq!(chain.total(), Some(1));
    assert!(chain.flatten().eq((0..20_000).rev()));
}
