//! The best lineups under a salary cap.

use lazycomb::{Combinations, GraphError, Solution};

#[derive(Clone, Copy, Debug)]
struct Player {
    role: char,
    salary: u32,
    points: i32,
}

/// A keeper, two defenders, three midfielders and a forward.
const ROLES: [char; 7] = ['K', 'D', 'D', 'M', 'M', 'M', 'F'];
const CAP: u32 = 400;

/// Made-up players, listed by role in the order of the lineup.
fn players([keepers, defenders, midfielders, forwards]: [usize; 4]) -> Vec<Player> {
    let roles =
        ["K".repeat(keepers), "D".repeat(defenders), "M".repeat(midfielders), "F".repeat(forwards)];
    let player = |(role, seed): (char, u32)| {
        let salary = 30 + seed * seed * 37 % 65;
        Player { role, salary, points: (3 * salary + seed * 101 % 120) as i32 }
    };
    roles.concat().chars().zip(1..).map(player).collect()
}

fn best(players: Vec<Player>, k: usize) -> Result<Vec<(i32, Solution<Player>)>, GraphError> {
    let hire = |&(slot, left): &(usize, u32), player: &Player| {
        (player.role == ROLES[slot]).then_some((slot + 1, left.checked_sub(player.salary)?))
    };
    let lineups = Combinations::new(players, ROLES.len()).scan_prefix((0, CAP), hire).counted()?;
    // The most points are the least loss.
    let by_loss = lineups.cheapest_first(|player| -player.points);
    Ok(by_loss.take(k).map(|(loss, lineup)| (-loss, lineup)).collect())
}

fn main() -> Result<(), GraphError> {
    for (points, lineup) in best(players([20, 40, 50, 20]), 20)? {
        let salaries: Vec<_> = lineup.iter().map(|player| player.salary).collect();
        println!("{points} points for {salaries:?}");
    }
    Ok(())
}

#[test]
fn agrees_with_trying_every_lineup() {
    use itertools::Itertools;

    let few = players([2, 5, 6, 3]);
    let legal = few.iter().combinations(7).filter(|lineup| {
        lineup.iter().map(|player| player.role).eq(ROLES)
            && lineup.iter().map(|player| player.salary).sum::<u32>() <= CAP
    });
    let points = legal.map(|lineup| lineup.iter().map(|player| player.points).sum::<i32>());
    let expected = points.sorted().rev().take(20).collect_vec();
    assert_eq!(expected.len(), 20);
    assert_eq!(best(few, 20).unwrap().iter().map(|lineup| lineup.0).collect_vec(), expected);
}
