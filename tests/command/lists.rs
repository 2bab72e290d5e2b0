//! Items, from how they are given to how they are written.

use crate::{command, fails, fed, run, slashed};
use itertools::{Itertools, iproduct};
use std::fs;
use std::process::Command;

/// The output of a command that succeeds with one warning.
#[track_caller]
fn warns(command: &mut Command, cause: &str) -> String {
    let output = command.output().unwrap();
    let warning = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && warning.lines().count() == 1, "{output:?}");
    assert!(warning.contains(cause), "{warning}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    let utf16 =
        "\u{feff}red wine\r\nrosé\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let texts = [
        "red wine\nrosé",
        "\u{feff}red wine\r\n\r\nrosé\r\n",
        "\n red wine \n \t\nrosé\n\n",
        "red wine\rrosé\r",
        "\u{feff}red wine\n\u{feff}rosé\n\u{feff}",
        "\u{feff}red wine\u{feff}rosé",
    ];
    for bytes in texts.map(str::as_bytes).into_iter().chain([&utf16[..]]) {
        let mut command = fed("permutations --from - --take 1 --format json", bytes);
        assert_eq!(slashed(&mut command), r#"["red wine","rosé"]/"#);
    }
    fails(&mut fed("subsets --from -", b"ros\xe9\n"), 2, "not UTF-8");
}

#[test]
fn no_item_of_a_product_vanishes() {
    for (list, items) in [
        (",-O2", r#"[""]/["-O2"]/"#),
        ("_, ", r#"["_"]/[" "]/"#),
        ("a,,b,", r#"["a"]/[""]/["b"]/[""]/"#),
        ("S, M , X L", r#"["S"]/["M"]/["X L"]/"#),
    ] {
        assert_eq!(slashed(command("product --format json").arg(list)), items);
    }
    assert_eq!(run("product ,-O2 x,y"), " x/ y/-O2 x/-O2 y/");
}

#[test]
fn a_value_may_start_with_a_dash() {
    for (args, expected) in [
        ("product -1,0,1 a,b --count", "6/"),
        ("product a -O2,-O3 --take 9 --fast,--slow --skip 3", "a -O3 --slow/"),
        ("permutations a b --separator -> --take 1", "a->b/"),
        ("permutations a b --separator -- --take 1", "a--b/"),
        ("permutations --chars -x", "-x/x-/"),
        ("combinations -.5 -> - --- -k4", "-.5 -> - ---/"),
        ("subsets --count -- -k --count", "4/"),
    ] {
        assert_eq!(run(args), expected, "{args}");
    }
}

#[test]
fn a_character_is_what_a_reader_sees() {
    assert_eq!(run("permutations --chars e\u{301}a"), "e\u{301}a/ae\u{301}/");
    assert_eq!(run("subsets --chars 🇫🇷👩‍👩‍👧👍🏽 --count"), "8/");
}

#[test]
fn a_product_takes_files_and_typed_lists_in_their_order() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "Smith, Ann\nB  Jones\n").unwrap();
    let mut command = fed("product --separator ; --from - 1,2 --from", "x\n");
    let listed = slashed(command.arg(file.path()).arg("z"));
    assert_eq!(listed, "x;1;Smith, Ann;z/x;1;B  Jones;z/x;2;Smith, Ann;z/x;2;B  Jones;z/");
}

#[test]
fn an_empty_list_gets_a_message() {
    assert_eq!(
        warns(&mut fed("combinations -k 2 --from -", "\n"), "standard input has no items"),
        ""
    );
    assert_eq!(warns(&mut fed("subsets --count --from -", ""), "has no items"), "1\n");
    assert_eq!(warns(command("product a,b").arg(""), "has no items"), "");
}

#[test]
fn ambiguous_text_gets_a_warning() {
    for (args, item, cause) in [
        ("subsets x", "red wine", "the separator"),
        ("product x --separator -", "a-b", "the separator"),
        ("permutations x --random 1", "a\nb", "a line break"),
        ("set-partitions x", "|", "the bar"),
    ] {
        warns(command(args).arg(item), cause);
        slashed(command(args).args([item, "--format", "json"]));
    }
    slashed(command("subsets --count").arg("red wine"));
    slashed(command("subsets | --separator ,").arg("red wine"));
}

#[test]
fn items_and_lines_of_any_length_are_written_whole() {
    let items = (1..20).chain([40_000, 100_000]).map(|len| "x".repeat(len)).collect_vec();
    for separator in ["", "<and-then-after-that>"] {
        let args = format!("tuples --from - -k 2 --separator={separator}");
        let expected =
            iproduct!(&items, &items).map(|(a, b)| format!("{a}{separator}{b}/")).join("");
        assert!(slashed(&mut fed(&args, items.join("\n"))) == expected);
    }
    let expected = format!("[{}]/", [r#""ab""#; 20_000].join(","));
    assert!(run("tuples ab -k 20000 --format json") == expected);
}

#[test]
fn an_endless_list_is_read_only_as_needed() {
    use std::io::{BufRead, BufReader, Write};

    let mut command = command("combinations --from - -k 2 --endless --skip 1 --take 3");
    let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"a\r\n\nb\nc\n").unwrap();
    assert!(lines.by_ref().take(2).eq(["a c", "b c"]));
    input.write_all(b"d\n").unwrap();
    assert!(lines.eq(["a d"]) && child.wait().unwrap().success());

    let listed = slashed(&mut fed("tuples --from - -k 2 --endless --format json", "a\nb"));
    assert!(listed.starts_with(r#"["a","a"]/"#) && listed.matches('/').count() == 4);
    warns(&mut fed("tuples --from - -k 2 --endless", "a b\nc d"), "the separator");
    fails(&mut fed("combinations --from - -k 2 --endless", b"a\n\xff"), 2, "not UTF-8");
    fails(&mut fed("tuples --from - -k 1..=2 --endless", "a"), 2, "one length");
}

/// The line is a terabyte long.
#[test]
fn a_long_line_starts_before_it_is_complete() {
    use std::io::Read;

    let mut child = fed("tuples --from - -k 1000000", "x".repeat(1 << 20)).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
}
