//! The k cheapest solutions: of a graph, and by branch and bound on two threads.

use crate::Table;
use lazycomb::{Combinations, Paths};
use rand::{RngExt, SeedableRng, rngs::StdRng};

#[derive(Clone, Copy)]
struct Player {
    role: usize,
    salary: usize,
    points: i32,
}

const ROLES: [usize; 7] = [0, 1, 1, 2, 2, 2, 3];
const CAP: usize = 400;

fn best_lineups(players: &[Player]) -> Vec<i32> {
    let hire = |&(slot, left): &(u8, u16), player: &&Player| {
        let left = left.checked_sub(player.salary as u16)?;
        (player.role == ROLES[usize::from(slot)]).then_some((slot + 1, left))
    };
    let lineups = Combinations::new(players, ROLES.len())
        .scan_prefix((0, CAP as u16), hire)
        .counted()
        .unwrap();
    lineups.cheapest_first(|player| -player.points).take(20).map(|(loss, _)| -loss).collect()
}

/// For each number of slots filled and each salary, the best 20, as their points and players.
fn best_lineups_by_table(players: &[Player]) -> Vec<i32> {
    let mut best = vec![vec![Vec::<(i32, [u8; 7])>::new(); CAP + 1]; ROLES.len() + 1];
    best[0][0].push((0, [0; 7]));
    for (index, player) in players.iter().enumerate() {
        for slot in (0..ROLES.len()).rev().filter(|&slot| ROLES[slot] == player.role) {
            let (before, after) = best.split_at_mut(slot + 1);
            for (before, after) in before[slot].iter().zip(&mut after[0][player.salary..]) {
                after.extend(before.iter().map(|&(points, mut lineup)| {
                    lineup[slot] = index as u8;
                    (points + player.points, lineup)
                }));
                after.sort_by_key(|lineup| -lineup.0);
                after.truncate(20);
            }
        }
    }
    let mut points: Vec<_> = best[ROLES.len()].iter().flatten().map(|lineup| lineup.0).collect();
    points.sort_by_key(|points| -points);
    points[..20].to_vec()
}

pub fn run(table: &mut Table) {
    let mut rng = StdRng::seed_from_u64(2027);
    let roles =
        [20, 40, 50, 20].into_iter().enumerate().flat_map(|(role, count)| vec![role; count]);
    let player = |role| {
        let salary = rng.random_range(30..95);
        Player { role, salary, points: 3 * salary as i32 + rng.random_range(-60..60) }
    };
    let players: Vec<_> = roles.map(player).collect();
    let names = ["the best 20 lineups", "a table of the best 20"];
    table.compare(
        "best/lineups",
        names,
        || best_lineups(&players),
        || best_lineups_by_table(&players),
    );

    const CITIES: usize = 15;
    let places = [(); CITIES].map(|()| rng.random::<[f64; 2]>());
    let distance = places.map(|[x, y]| places.map(|[u, v]| f64::hypot(x - u, y - v)));
    // The cities visited, the last of them, and the length so far.
    let onward = |&(visited, last, length): &(u32, usize, f64)| {
        let unvisited = (1..CITIES).filter(move |city| visited >> city & 1 == 0);
        let distance = &distance[last];
        unvisited.map(move |city| (city, (visited | 1 << city, city, length + distance[city])))
    };
    let home = |&(_, last, length): &(u32, usize, f64)| length + distance[last][0];
    let tours =
        || Paths::new((1, 0, 0.0), onward, |tour| tour.0 + 1 == 1 << CITIES).minimize(home, home);
    let names = ["`par_best(10)` of the tours of 15 cities, on all threads", "`best(10)`"];
    table.compare("best/tours", names, || tours().par_best(10), || tours().best(10));
}
