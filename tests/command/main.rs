//! The real binary, as a shell runs it.

mod choosing;
mod cover;
mod lists;
mod long_counts;
#[cfg(unix)]
mod parts;
mod sums;

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lazycomb"));
    command
        .args(args.split_whitespace())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The command, with these bytes on its standard input.
fn fed(args: &str, input: impl AsRef<[u8]>) -> Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    let mut command = command(args);
    command.stdin(file);
    command
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The output, with a slash for each end of line.
#[track_caller]
fn run(args: &str) -> String {
    slashed(&mut command(args))
}

#[track_caller]
fn slashed(command: &mut Command) -> String {
    succeeded(command.output().unwrap()).replace('\n', "/")
}

#[track_caller]
fn fails(command: &mut Command, status: i32, cause: &str) {
    let output = command.env("RUST_BACKTRACE", "1").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && output.stdout.is_empty(), "{output:?}");
    assert!(message.lines().count() == 1 && message.contains(cause), "{message}");
}

#[test]
fn every_family_and_flag() {
    for (args, expected) in [
        ("permutations a b c -k 2", "a b/a c/b a/b c/c a/c b/"),
        ("permutations --chars éaa --distinct", "aaé/aéa/éaa/"),
        ("permutations -1 2 --separator ,", "-1,2/2,-1/"),
        ("combinations a b c -k 2", "a b/a c/b c/"),
        ("combinations a b -k 3", ""),
        ("combinations a b -k 2 --with-replacement", "a a/a b/b b/"),
        ("combinations b a b -k 2 --distinct", "a b/b b/"),
        ("subsets --chars abc", "/a/b/ab/c/ac/bc/abc/"),
        ("subsets --chars abc --order msb-first", "/c/b/bc/a/ac/ab/abc/"),
        ("subsets --chars abc --order lexicographic", "/a/ab/abc/ac/b/bc/c/"),
        ("subsets --chars abc --sizes 2..", "ab/ac/bc/abc/"),
        ("tuples 0 1 -k 2", "0 0/0 1/1 0/1 1/"),
        (
            "product S,L an-item-of-over-sixteen-bytes",
            "S an-item-of-over-sixteen-bytes/L an-item-of-over-sixteen-bytes/",
        ),
        ("derangements --chars abc", "bca/cab/"),
        ("partitions 7 --parts ..=2 --part-sizes 2..6 --distinct", "2 5/3 4/"),
        ("compositions 2 -k 2 --part-sizes 0..", "0 2/1 1/2 0/"),
        ("compositions 3 -k 2 --part-sizes ..=3", "1 2/2 1/"),
        ("partitions 2001 -k 2 --skip 998", "999 1002/1000 1001/"),
        ("set-partitions a b c --blocks 2", "a b | c/a c | b/a | b c/"),
        ("set-partitions --chars abcd --block-sizes 2 --skip 1 --take 1", "ac | bd/"),
        ("set-partitions --chars aab --distinct -k 2 --count", "2/"),
        ("set-partitions a b --sizes 2", "a b/"),
        ("splits --chars abc -k 2", "a | bc/ab | c/"),
        ("splits a b --block-sizes 1 --format json", r#"[["a"],["b"]]/"#),
        ("permutations --chars xxy --distinct -k 2", "xx/xy/yx/"),
        ("derangements --chars qqpp --distinct", "ppqq/"),
        (
            "topological-orders d c b a --edge d,c --edge d,b --edge c,a --edge b,a",
            "d c b a/d b c a/",
        ),
        ("topological-orders 0,0 0,1 --edge 0,1,0,0", "0,1 0,0/"),
        ("compositions 3", "3/1 2/2 1/1 1 1/"),
        ("compositions 1 -k ..=2 --part-sizes 0..", "1/0 1/1 0/"),
        ("partitions 5 --parts-from 5,2,1", "1 1 1 1 1/1 1 1 2/1 2 2/5/"),
        ("necklaces --chars 01 -k 3", "000/001/011/111/"),
        ("necklaces --chars 01 -k 1..=3 --aperiodic", "0/1/01/001/011/"),
        ("necklaces d c b a --reversible", "a b c d/a b d c/a c b d/"),
        ("queens 4", ". Q . ./. . . Q/Q . . ./. . Q .//. . Q ./Q . . ./. . . Q/. Q . .//"),
        ("queens 1 --rooks 2 --take 1", "Q . ./. . R/. R .//"),
        ("queens 8 --take 0", ""),
        ("flips 3", "0/1/0/2/0/1/0/"),
        ("swaps 3 --skip 1 --take 2 --format json", "[0]/[1]/"),
        ("queens 4 --format json --block 0,1", "[2,0,3,1]/"),
        ("queens 0 --rooks 1 --format json", r#"[{"column":0,"piece":"rook"}]/"#),
        ("subsets 007 \"\\ --format json", r#"[]/["007"]/["\"\\"]/["007","\"\\"]/"#),
        ("set-partitions a b --format json", r#"[["a","b"]]/[["a"],["b"]]/"#),
        ("partitions 3 --format json", "[1,1,1]/[1,2]/[3]/"),
        (
            "tuples --chars 0123456789 -k 45 --skip 123456789012345678901234567890123456789012345 --take 1",
            "123456789012345678901234567890123456789012345/",
        ),
        ("tuples --chars 0123456789 -k 2 --shard 3/10 --skip 8", "38/39/"),
    ] {
        assert_eq!(run(args), expected, "{args}");
    }
}

#[test]
fn counts_are_exact() {
    assert_eq!(run("tuples --chars 0123456789 -k 100 --count"), format!("1{}/", "0".repeat(100)));
    for (args, expected) in [
        ("partitions 1000", "24061467864032622473692149727991"),
        ("set-partitions --chars abcdef --block-sizes 2", "15"),
        ("subsets --chars abcd --skip 10 --take 100", "6"),
        ("subsets --chars abcd --skip 100", "0"),
        ("set-partitions --chars abcdefghijkl --sizes 3,2,4,3", "138600"),
        ("set-partitions 1 1 2 3 --distinct", "11"),
        ("permutations --chars mississippi --distinct -k 3", "53"),
        ("derangements --chars abbac --distinct", "4"),
        ("compositions 6 --part-sizes 1..=2", "13"),
        ("partitions 200 --parts-from 1,2,5,10,20,50,100,200", "73682"),
        ("necklaces 0 1 -k 24", "699252"),
        ("necklaces --chars aaaabbbbcccc --reversible", "1493"),
        ("tuples a b -k 1..=3", "14"),
        ("queens 0", "1"),
        ("flips 70", "1180591620717411303423"),
        ("swaps 5", "119"),
        ("queens 13 --threads 3", "73712"),
        ("queens 8 --place 0,0", "4"),
        ("queens 11 --fundamental --any-order", "341"),
        ("queens 4 --rooks 4", "28860"),
        ("queens 0 --rooks 35", "10333147966386144929666651337523200000000"),
    ] {
        assert_eq!(run(&format!("{args} --count")), format!("{expected}/"), "{args}");
    }
}

#[test]
fn each_help_has_an_example_that_runs() {
    let help = run("--help");
    let names = help
        .split("Commands:/")
        .nth(1)
        .unwrap()
        .split('/')
        .map_while(|line| line.split_whitespace().next());
    for name in names.filter(|&name| !["help", "add-parts", "cover"].contains(&name)) {
        let help = run(&format!("{name} --help"));
        assert!(
            !run(help.split("Example: lazycomb").nth(1).unwrap().trim_end_matches('/')).is_empty()
        );
    }
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}"));
        assert!(script.contains("set-partitions") && script.contains("block-sizes"), "{shell}");
    }
}

#[test]
fn bad_arguments_get_one_line_and_status_2() {
    for (args, cause) in [
        ("", "subcommand"),
        ("queen 8", "queens"),
        ("queens x", "invalid value 'x'"),
        ("queens 1000000000", "limit of 100000"),
        ("queens 8 --rooks 18446744073709551615 --count", "limit of 64"),
        ("queens 2 --rooks 40 --count", "limit"),
        ("queens 8 --part 0/2", "--count"),
        ("queens 8 --count --part 0/2 --take 1", "--take"),
        ("queens 8 --count --part 0/2 --shard 0/2", "--shard"),
        ("queens 8 --place 8,0", "off a board"),
        ("queens 8 --random 1", "--random"),
        ("flips 3 --shard 0/2", "--shard"),
        ("queens 8 --count --threads 0", "--threads"),
        ("queens 8 --checkpoint file", "--count"),
        ("permutations", "ITEM"),
        ("permutations a --chars b", "cannot be used with"),
        ("combinations a b", "-k"),
        ("tuples a b -k 99999999999", "limit"),
        ("set-partitions a b c --sizes 2,2", "sizes"),
        ("compositions 3 --part-sizes 0..", "parts"),
        ("topological-orders a b c --edge b,c --edge c,b", "cycle: b -> c -> b"),
        ("topological-orders a b --edge a,c", "not two items"),
        ("topological-orders a a,a --edge a,a,a", "two ways"),
        ("topological-orders a b a", "item 3: \"a\" is given twice"),
        ("necklaces a b --random 1", "--random"),
        ("tuples a b -k 1..", "upper end"),
        ("combinations a b -k 1.. --with-replacement", "upper end"),
        ("permutations a b -n 2", "'-n'"),
        ("permutations a b --separator", "--separator"),
        ("product --from - --from -", "standard input"),
        ("product", "LIST"),
        ("queens 8 --rank 1", "--rank"),
        ("subsets a --shard 2/2", "count from 0"),
        ("subsets a --sizes 1-2", "2..=4"),
        ("subsets a --sizes 1 --order bitmask", "by-size"),
        ("subsets --from no-such-file", "no-such-file"),
        ("partitions 1000000 --count", "units of work"),
    ] {
        fails(&mut command(args), 2, cause);
    }
}

#[test]
fn threads_that_fail_together_give_one_line() {
    for _ in 0..300 {
        fails(&mut command("queens 2 --rooks 40 --count --threads 8"), 2, "limit");
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let mut child = command("tuples 0 1 -k 100").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    succeeded(child.wait_with_output().unwrap());
    if cfg!(target_os = "linux") {
        for args in [
            "tuples 0 1 -k 100",
            "subsets a",
            "queens 8 --count",
            "subsets a --random 1",
            "--help",
            "completions zsh",
        ] {
            fails(
                command(args).stdout(File::create("/dev/full").unwrap()),
                1,
                "cannot write the output",
            );
        }
    }
}

fn count_with(args: &str, checkpoint: &Path) -> Command {
    let mut command = command(&format!("{args} --count --checkpoint"));
    command.arg(checkpoint);
    command
}
