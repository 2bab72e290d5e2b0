//! Exact cover, from files in Knuth's format.

use crate::{fails, fed, run, slashed};
use itertools::{Itertools, iproduct};

/// The tilings of a rectangle with dominoes, whose numbers are OEIS A099390.
pub fn dominoes(rows: usize, columns: usize) -> String {
    let cells = iproduct!(0..rows, 0..columns).map(|(r, c)| format!("{r},{c}")).join(" ");
    let across = iproduct!(0..rows, 1..columns).map(|(r, c)| format!("{r},{} {r},{c}", c - 1));
    let down = iproduct!(1..rows, 0..columns).map(|(r, c)| format!("{},{c} {r},{c}", r - 1));
    [cells].into_iter().chain(across).chain(down).join("\n")
}

fn cover(flags: &str, model: &str) -> String {
    slashed(&mut fed(&format!("cover - {flags}"), model))
}

/// Each solution with its options in order, since the search may give them in any.
fn solutions(flags: &str, model: &str) -> Vec<String> {
    let listing = cover(flags, model);
    listing.split_terminator('/').map(|line| line.split(" | ").sorted().join(" | ")).collect()
}

#[test]
fn a_solution_is_a_line_of_options() {
    let model = "| colours and a multiplicity\na 1:2|b | x\na x:red\nb x:red\nb x:blue\nb\n";
    let expected = ["a x:red | b", "a x:red | b x:red", "a x:red | b | b x:red"];
    assert_eq!(
        solutions("", model).into_iter().sorted().collect_vec(),
        expected.into_iter().sorted().collect_vec()
    );
    assert_eq!(cover("--format json", "a \"b\"\na \"b\""), r#"[["a","\"b\""]]/"#);
    assert_eq!(cover("", "a b\na"), "");
    assert!(run("cover --help").contains(r"printf 'a b c\na b\nb c\nc\n'"));
    assert_eq!(solutions("", "a b c\na b\nb c\nc\n"), ["a b | c"]);
}

#[test]
fn the_shared_flags_work() {
    let model = dominoes(4, 4);
    let all = solutions("", &model);
    assert!(all.len() == 36 && all.iter().all_unique());
    assert_eq!(solutions("--skip 30 --take 2", &model), all[30..32]);
    let shards = [0, 1].map(|index| solutions(&format!("--shard {index}/2"), &model));
    assert!(shards.iter().flatten().sorted().eq(all.iter().sorted()));
    assert_eq!(cover("--shard 1/2 --count", &model), format!("{}/", shards[1].len()));
    assert_eq!(cover("--count --threads 3", &dominoes(6, 6)), "6728/");
    assert_eq!(cover("--count", &dominoes(2, 80)), "37889062373143906/");
    assert_eq!(cover("--count --take 3", &dominoes(30, 30)), "3/");
}

#[test]
fn a_cover_is_sampled_jumped_through_and_counted_past_128_bits() {
    let model = dominoes(4, 4);
    let drawn = solutions("--random 99 --seed 1", &model);
    assert!(
        drawn.iter().sorted().eq(solutions("", &model).iter().sorted())
            && drawn != solutions("", &model)
    );
    // The tilings of a strip are Fibonacci numbers, the 81st and the 201st.
    assert_eq!(solutions("--skip 37889062373143904", &dominoes(2, 80)).len(), 2);
    assert_eq!(cover("--count", &dominoes(2, 200)), "453973694165307953197296969697410619233826/");
    fails(&mut fed("cover - --count --part 0/2", dominoes(2, 220)), 2, "128 bits");
    fails(&mut fed("cover - --rank a", "a\na"), 2, "--rank");
}

#[test]
fn a_model_reads_the_same_however_it_was_saved() {
    let clean = "a b | x\na x:1\nb x:1\na b\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let texts = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\n\u{feff}"),
        clean.replace(' ', "\t "),
        clean.trim_end().into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(slashed(&mut fed("cover -", bytes)), cover("", clean));
    }
}

#[test]
fn a_malformed_model_gets_its_line_and_cause() {
    for (model, cause) in [
        ("", "no line of items"),
        ("a a", "standard input: line 1: item \"a\" is declared twice"),
        ("a b\r\n\r\n| note\r\na c", "line 4: item \"c\" is not declared"),
        ("a b\na:red", "line 2: item \"a:red\" has a colour"),
        ("3:1|a", "line 1"),
        ("a\0", "not UTF-8"),
    ] {
        fails(&mut fed("cover - --count", model), 2, cause);
    }
}
