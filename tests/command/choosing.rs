//! The flags that choose solutions, against the plain listing.

use crate::{command, fails, run, slashed};
use itertools::Itertools;

/// Families with ranks, in each way that the command puts them together.
const RANKED: [&str; 17] = [
    "permutations a b c d",
    "permutations --chars abc -k ..",
    "combinations --chars abcab -k 1..=3 --distinct",
    "combinations x yy z -k ..3 --with-replacement --separator=--",
    "subsets --chars abcd --order lexicographic",
    "product a,b 1,2,a",
    "partitions 7",
    "compositions 6 -k 3",
    "set-partitions a b c d",
    "set-partitions a b c d e --sizes 2,1,2",
    "splits --chars abcd",
    "permutations --chars abab --distinct -k 1..",
    "compositions 4",
    "topological-orders c a d b --edge b,a",
    "subsets 3 -1 2.5 4 0.5 --sum 2..=5",
    "tuples 2 1 3 -k ..=4 --sum 5",
    "partitions 9 --parts-from 1,2,5",
];

fn lines(args: &str) -> Vec<String> {
    run(args).split_terminator('/').map(String::from).collect()
}

#[test]
fn a_window_is_a_slice_of_the_listing() {
    // The shards of a search are not slices.
    for family in RANKED.into_iter().filter(|family| !family.contains("--sum")) {
        let all = lines(family);
        for (index, parts, skip, take) in
            [(0, 1, 0, 99), (0, 1, 4, 5), (0, 1, 99, 1), (0, 1, 2, 0), (0, 3, 1, 99), (1, 2, 1, 3)]
        {
            let shard = &all[all.len() * index / parts..all.len() * (index + 1) / parts];
            let expected = shard.iter().skip(skip).take(take).cloned().collect_vec();
            let shard = if parts > 1 { format!("--shard {index}/{parts}") } else { String::new() };
            let args = format!("{family} {shard} --skip {skip} --take {take}");
            assert_eq!(lines(&args), expected, "{args}");
            assert_eq!(run(&format!("{args} --count")), format!("{}/", expected.len()), "{args}");
        }
    }
}

#[test]
fn a_range_of_lengths_is_each_length_in_turn() {
    for family in [
        "permutations a b c",
        "combinations a b c",
        "combinations a b --with-replacement",
        "combinations a b a --distinct",
        "tuples a b",
        "permutations a b a --distinct",
        "compositions 3",
        "necklaces a b",
    ] {
        for (range, lens) in [("..=4", 0..5), ("1..3", 1..3), ("2..=2", 2..3), ("3..2", 0..0)] {
            let each = lens.map(|len| run(&format!("{family} -k {len}"))).join("");
            assert_eq!(run(&format!("{family} -k {range}")), each, "{family} -k {range}");
        }
    }
}

#[test]
fn a_rank_is_the_place_in_the_listing() {
    for (family, format) in RANKED.into_iter().cartesian_product(["text", "json"]) {
        let args = format!("{family} --format {format}");
        for (rank, line) in lines(&args).iter().enumerate().step_by(4) {
            assert_eq!(
                slashed(command(&args).args(["--rank", line])),
                format!("{rank}/"),
                "{args}"
            );
        }
    }
    assert_eq!(run("permutations --chars UDAYPUR --distinct --rank UDAYPUR"), "1579/");
    assert_eq!(run("permutations --chars aba --rank baa"), "2/");
    assert_eq!(run("subsets -1 2 --format json --rank [-1,2]"), "3/");
    let number = "1234567890".repeat(5);
    assert_eq!(run(&format!("tuples --chars 0123456789 -k 50 --rank {number}")), number + "/");
    for (args, solution, cause) in [
        ("combinations a b c -k 2", "b a", "no solution"),
        ("combinations a b c -k 2", "a", "no solution"),
        ("combinations a b c -k 2", "a d", "'d' is not an item"),
        ("set-partitions a b c", "a b | b c", "no solution"),
        ("partitions 5", "2 x", "not a whole number"),
        ("partitions 5", "2 18446744073709551615", "no solution"),
        ("partitions 5 --format json", "2 3", "expected a sequence"),
        ("subsets a b a,b --separator ,", "a,b", "--format json"),
        ("subsets a b ab --separator=", "ab", "--format json"),
    ] {
        fails(command(args).args(["--rank", solution]), 2, cause);
    }
}

#[test]
fn draws_over_several_lengths_are_uniform() {
    for family in RANKED.into_iter().chain(["set-partitions --chars abcde --block-sizes 2..=3"]) {
        let drawn = lines(&format!("{family} --random 99"));
        assert!(drawn.iter().sorted().eq(lines(family).iter().sorted()), "{family}");
    }
    // Of 45,451 solutions, 11,476 have at most 150 items. Four standard deviations are 110.
    let drawn =
        lines("combinations --chars ab -k ..=300 --with-replacement --random 4000 --seed 1");
    let short = drawn.iter().filter(|line| line.len() <= 150).count();
    assert!(drawn.iter().all_unique() && short.abs_diff(4000 * 11_476 / 45_451) < 110, "{short}");
}

#[test]
fn many_people_are_dealt_into_teams() {
    let people = (0..1000).join(" ");
    for (flag, sizes) in
        [("--block-sizes 4", vec![4; 250]), ("--sizes 700,100,200", vec![100, 200, 700])]
    {
        let dealt = run(&format!("set-partitions {people} {flag} --random 1 --format json"));
        let teams: Vec<Vec<String>> = serde_json::from_str(dealt.trim_end_matches('/')).unwrap();
        assert!(
            teams.iter().map(Vec::len).sorted().eq(sizes) && teams.concat().iter().all_unique()
        );
    }
}

/// Each of these would be refused, or never end, if it counted or walked everything.
#[test]
fn an_easy_request_is_easy_at_any_size() {
    let many = (0..5000).join(" ");
    for (args, expected) in [
        ("queens 22 --count --take 1".into(), "1"),
        ("queens 60 --count --skip 2 --take 3".into(), "3"),
        ("queens 32 --count --skip 99999999999 --take 0".into(), "0"),
        ("queens 2 --rooks 40 --count --take 5".into(), "5"),
        ("queens 0 --rooks 30 --count --take 99999999999999".into(), "99999999999999"),
        ("queens 8 --count --take 99999999999999".into(), "92"),
        ("partitions 1000000 --count --take 3".into(), "3"),
        ("swaps 10000000 --count --skip 7 --take 100".into(), "100"),
        ("flips 3 --count --take 100".into(), "7"),
        // The middle flip, the 2^69th, is of the last item. The last of 30! - 1 swaps is as the first.
        ("flips 70 --skip 590295810358705651711 --take 2".into(), "69/0"),
        ("swaps 30 --skip 265252859812191058636308479999998".into(), "28"),
        (format!("set-partitions {many} --block-sizes 2..=9 --count --take 2"), "2"),
    ] {
        assert_eq!(run(&args), format!("{expected}/"), "{args:.60}");
    }
}

#[test]
fn shards_add_up() {
    let shards =
        |args: &'static str| (0..5).map(move |index| run(&format!("{args} --shard {index}/5")));
    assert_eq!(shards("permutations a b c d").join(""), run("permutations a b c d"));
    assert!(
        shards("queens 8 --format json").join("").split('/').sorted().eq(run(
            "queens 8 --format json"
        )
        .split('/')
        .sorted())
    );
}

#[test]
fn a_count_is_of_what_would_be_listed() {
    for family in [
        "queens 8",
        "queens 8 --fundamental",
        "queens 8 --any-order --block 0,0",
        "queens 3 --rooks 3",
        "necklaces a b -k 3..=7",
        "tuples 2 1 3 -k ..=6 --sum 7..9",
        "set-partitions --chars aabbc --distinct",
        "set-partitions --chars abcdefgh --block-sizes 2",
    ] {
        for window in ["--shard 0/3", "--shard 2/3", "--shard 1/2 --skip 3 --take 30", "--skip 9"] {
            let listed = run(&format!("{family} {window} --format json")).matches('/').count();
            assert_eq!(
                run(&format!("{family} {window} --count")),
                format!("{listed}/"),
                "{family}"
            );
        }
    }
}

#[test]
fn random_draws_are_distinct_and_follow_the_seed() {
    let draw = |seed| run(&format!("permutations --chars abcd --random 99 --seed {seed}"));
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
    assert!(draw(1).split('/').sorted().eq(run("permutations --chars abcd").split('/').sorted()));
    assert_ne!(run("tuples 0 1 -k 99 --random 1"), run("tuples 0 1 -k 99 --random 1"));
}
