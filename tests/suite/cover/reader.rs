//! Knuth's format.

use super::instances::*;
use itertools::Itertools;
use lazycomb::{Cover, DlxLabel};

const CLEAN: &str =
    "| a comment\np 1:2|long-name | x é\np x:red\nlong-name x:red é\n\nx é\nlong-name x:b\n";

fn solutions(text: &str) -> Vec<Vec<DlxLabel>> {
    Cover::from_dlx(text).unwrap().solutions().map(Vec::from).collect()
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let expected = [[(0, "p x:red".into()), (1, "long-name x:red é".into())]];
    let variants = [
        CLEAN.into(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \n\t"),
        CLEAN.replace(' ', "\t \u{a0}"),
        format!("\u{feff}{}", CLEAN.trim_end()),
    ];
    for text in variants {
        assert_eq!(solutions(&text), expected, "{text:?}");
        assert_eq!(Cover::from_dlx(&text).unwrap().labels()[3], (3, "long-name x:b".into()));
    }
}

#[test]
fn a_written_model_reads_back_the_same() {
    for instance in [queens(6), graceful_paths(6), dominating_queens(4, 2), no_three_in_line(5)] {
        let indices = |set: &Vec<DlxLabel>| set.iter().map(|label| label.0 as u32).collect_vec();
        let read = solutions(&instance.text()).iter().map(indices).collect_vec();
        assert_eq!(read, super::listed(instance.cover().solutions()));
    }
}

#[test]
fn an_error_gives_its_line_and_cause() {
    let cases = [
        ("| only a comment\n", "line 1: the model has no line of items"),
        ("\n\na b a", r#"line 3: item "a" is declared twice"#),
        ("a | b | c", "line 1: the model has a second lone | among its items"),
        ("3:2|a", r#"line 1: item "3:2|a" has an empty range as a multiplicity"#),
        ("a | 2|b", r#"line 1: item "2|b" has a multiplicity, but comes after the lone |"#),
        ("a\r\na\r\n\r\na b", r#"line 4: item "b" is not declared"#),
        ("a\na a", r#"line 2: item "a" is repeated in the option"#),
        ("a\na:1", r#"line 2: item "a:1" has a colour, which only an at-most-once item can have"#),
    ];
    let error = |text: &str| Cover::from_dlx(text).unwrap_err().to_string();
    cases.into_iter().for_each(|(text, message)| assert_eq!(error(text), message));
    for item in
        ["b:c", "2|", "x|b", "-1|b", "1:|b", "1:2:3|b", "2|b|c", "|b", "99999999999999999999|b"]
    {
        let message = format!("line 1: item {item:?} is not of the form name, 2|name or 1:3|name");
        assert_eq!(error(&format!("a {item}")), message);
    }
    for entry in ["x:", ":c", "x:c:d", "|", "2|x"] {
        let message = format!("line 2: item {entry:?} is not of the form name or name:colour");
        assert_eq!(error(&format!("a | x\na {entry}")), message);
    }
}

/// Set `LAZYCOMB_FUZZ` to a number of rounds for a longer run.
#[test]
fn a_damaged_file_is_solved_or_refused_at_one_of_its_lines() {
    let rounds = std::env::var("LAZYCOMB_FUZZ").map_or(3000, |rounds| rounds.parse().unwrap());
    let scraps = [
        "|",
        ":",
        " ",
        "\n",
        "\r",
        "0",
        "2|",
        "0:9|",
        "p",
        " x",
        "é",
        "\u{feff}",
        "\0",
        "4294967297|",
    ];
    let (mut random, mut accepted) = (Random(1), 0);
    for _ in 0..rounds {
        let mut pieces = CLEAN.split("").collect_vec();
        for _ in 0..=random.below(4) {
            let place = random.below(pieces.len());
            match random.below(3) {
                0 => _ = pieces.remove(place),
                _ => pieces.insert(place, scraps[random.below(scraps.len())]),
            }
        }
        let text = pieces.concat();
        match Cover::from_dlx(&text) {
            Ok(cover) => {
                assert_eq!(
                    cover.solutions().count(),
                    cover.solutions().unique().count(),
                    "{text:?}"
                );
                accepted += 1;
            }
            Err(error) => {
                let lines = 1..=text.split(['\n', '\r']).count();
                assert!(lines.contains(&error.line().unwrap()), "{text:?}");
            }
        }
    }
    assert!((rounds / 20..rounds / 2).contains(&accepted), "{accepted}");
}
