//! `--sum`, and the amounts that it reads.

use crate::{command, fails, fed, run, slashed};
use itertools::Itertools;

#[test]
fn a_sum_keeps_the_lines_that_add_up_to_it() {
    // These are all exact in binary.
    let sum =
        |line: &str| line.split_whitespace().map(|item| item.parse::<f64>().unwrap()).sum::<f64>();
    type Holds = fn(f64) -> bool;
    let targets: [(_, Holds); 5] = [
        ("3", |sum| sum == 3.0),
        ("0", |sum| sum == 0.0),
        ("-1.5..1.25", |sum| (-1.5..1.25).contains(&sum)),
        ("..=-0.001", |sum| sum < 0.0),
        ("4.125..", |sum| sum >= 4.125),
    ];
    for family in [
        "subsets",
        "subsets --order msb-first",
        "subsets --order lexicographic",
        "subsets -k 1..=3",
        "combinations -k 2",
        "combinations -k 2..",
        "combinations -k ..=3 --with-replacement",
        "combinations -k 1.. --distinct",
        "tuples -k 1..=3",
    ] {
        let args = format!("{family} 1.25 -1.5 3 0 1.75 3");
        let all = run(&args);
        for (target, holds) in targets {
            let expected: String = all
                .split_inclusive('/')
                .filter(|line| holds(sum(&line.replace('/', ""))))
                .collect();
            assert_eq!(run(&format!("{args} --sum {target}")), expected, "{args} --sum {target}");
        }
    }
    assert_eq!(run("subsets 0.1 0.2 0.30 --sum 0.3"), "0.1 0.2/0.30/");
}

#[test]
fn a_sum_is_counted_and_jumped_through_without_listing() {
    // OEIS A063865.
    let halves = format!("subsets {} --sum 410", (1..=40).join(" "));
    assert_eq!(run(&format!("{halves} --count")), "5830034720/");
    let last = run(&format!("{halves} --skip 5830034719"));
    assert_eq!(last, "25 30 31 32 33 34 35 36 37 38 39 40/");
    assert_eq!(
        run(&format!("subsets {} 1 --sum 1 --count", "0 ".repeat(130))),
        "1361129467683753853853498429727072845824/"
    );
}

#[test]
fn a_sum_bounds_the_length() {
    assert_eq!(run("tuples 1 2 -k .. --sum 6 --count"), "13/");
    assert_eq!(run("tuples -1 -2 -k ..=9999999 --sum -6 --count"), "13/");
    assert_eq!(run("tuples 1 2 -k .. --sum -6 --count"), "0/");
    assert_eq!(
        run("combinations 0.01 0.02 0.05 -k 1.. --with-replacement --sum 0.05 --count"),
        "4/"
    );
    fails(&mut command("tuples 0 1 -k 1.. --sum 6"), 2, "upper end");
}

#[test]
fn amounts_read_the_same_however_they_were_written() {
    for amounts in [
        "1234.5\n-4.5\n70",
        "\u{feff}+1234.50\r\n\r\n \u{2212}4.50\r\n70.",
        "1,234.50\n-4.5\n070",
        "1.234,5\n-4,5\n70",
        "1\u{a0}234,50\n-4,50\n70,00",
        "\"1,234.50\"\n(4.50)\n\"70\"",
        "1234.5,\n4.5-,\n70;",
        "1.2345E+03\n-45e-1\n7.000E+01",
        "1'234.5\n-4.500\n70",
    ] {
        assert_eq!(
            slashed(&mut fed("combinations -k 3 --from - --sum 1300 --count", amounts)),
            "1/"
        );
    }
    assert_eq!(run("subsets 1.234 500 --sum 501.234"), "1.234 500/");
    assert_eq!(run("subsets 1.234 0.5 --sum 1..1.5"), "1.234/");
}

#[test]
fn a_bad_amount_is_refused_with_its_line() {
    for (amounts, cause) in [
        ("amount\n1", "standard input: line 1: \"amount\" is not a decimal"),
        ("1\r\n\r\n$2", "line 3"),
        ("1\n1e99", "line 2"),
        ("1\n1e-99", "line 2"),
        ("1\n1e4294967295", "line 2"),
        ("1\n-(1)", "line 2"),
        ("1\nNaN", "line 2"),
        ("1\n1_000", "line 2"),
        ("1\n-", "line 2"),
        ("1\n1,23,4", "line 2"),
        ("1\n1.234,567.5", "line 2"),
        ("1\n1,234 567", "line 2"),
        ("5\n1,234", "line 2: \"1,234\" is ambiguous: write 1234, or 1.2340"),
        ("5\n-1.234", "line 2: \"-1.234\" is ambiguous"),
        ("19.99\n4,50", "line 2: \"4,50\" marks its decimals unlike"),
        ("0.01\n99999999999999999", "line 2: \"99999999999999999\" is over the limit"),
    ] {
        fails(&mut fed("subsets --from - --sum 5", amounts), 2, cause);
    }
    fails(&mut command("subsets 1 x --sum 1"), 2, "item 2");
    fails(&mut command("subsets 1 --sum 1,5"), 2, "expected a number");
    fails(&mut command("subsets 1 --sum 1...5"), 2, "expected a number");
    fails(&mut command("subsets 1 --sum 99999999999999999999"), 2, "--sum is over the limit");
}
