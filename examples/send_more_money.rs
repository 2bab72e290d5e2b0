//! SEND + MORE = MONEY, by pruning permutations of the digits.

use lazycomb::Permutations;

/// The letters get their digits from the right of the sum, so that each column is checked early.
fn could_work(digits: &[u32]) -> bool {
    match *digits {
        [d, e, y] => (d + e) % 10 == y,
        [d, e, y, n, r] => (number([n, d]) + number([r, e])) % 100 == number([e, y]),
        [d, e, y, n, r, o] => (number([e, n, d]) + number([o, r, e])) % 1000 == number([n, e, y]),
        [d, e, y, n, r, o, s, m] => {
            m != 0 && number([s, e, n, d]) + number([m, o, r, e]) == number([m, o, n, e, y])
        }
        _ => true,
    }
}

fn number<const N: usize>(digits: [u32; N]) -> u32 {
    digits.iter().fold(0, |number, digit| 10 * number + digit)
}

fn main() {
    let sums: Vec<String> = Permutations::arrays(0..10)
        .filter_prefix(could_work)
        .map(|[d, e, y, n, r, o, s, m]| format!("{s}{e}{n}{d} + {m}{o}{r}{e} = {m}{o}{n}{e}{y}"))
        .collect();
    println!("{}", sums.join("\n"));
    assert_eq!(sums, ["9567 + 1085 = 10652"]);
}

#[test]
fn gives_the_known_answer() {
    main();
}
