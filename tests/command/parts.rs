//! Counts in parts, through `add-parts` and through the scripts.

use crate::cover::dominoes;
use crate::{command, count_with, fails, run, succeeded};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use tempfile::TempDir;

/// A folder to work in, with the scripts in it and the command on the path.
struct Cluster(TempDir);

impl Cluster {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scripts = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts");
        std::os::unix::fs::symlink(scripts, folder.path().join("scripts")).unwrap();
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, line: &str) -> Command {
        let bin = Path::new(env!("CARGO_BIN_EXE_lazycomb")).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).current_dir(&self.0);
        shell.env(
            "PATH",
            format!("{}:{bin}:{}", self.path("bin").display(), env::var("PATH").unwrap()),
        );
        shell
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        succeeded(self.shell(line).output().unwrap()).trim().into()
    }
}

#[test]
fn parts_add_up_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    for (count, total) in [
        ("queens 13", "73712"),
        ("queens 13 --fast-cut", "73712"),
        ("queens 9 --fundamental", "46"),
        ("queens 13 --fundamental --fast-cut", "9233"),
        ("queens 4 --rooks 4", "28860"),
        ("queens 0 --rooks 35", "10333147966386144929666651337523200000000"),
    ] {
        let files = [2, 0, 1].map(|index| {
            let path = folder.path().join(format!("{count} {index}"));
            succeeded(count_with(&format!("{count} --part {index}/3"), &path).output().unwrap());
            path
        });
        assert_eq!(succeeded(command("add-parts").args(files).output().unwrap()).trim(), total);
    }
}

/// So that they add up with what `--count --shard` printed in release 0.1.0.
#[test]
fn parts_keep_their_counts() {
    assert_eq!(
        (0..3).map(|i| run(&format!("queens 8 --count --part {i}/3"))).join(""),
        "30/30/32/"
    );
    assert_eq!(run("queens 14 --count --part 0/2"), "183832/");
    assert_eq!(run("queens 10 --fundamental --count --part 1/2"), "49/");
}

#[test]
fn there_is_no_total_unless_each_part_of_one_count_is_there_once() {
    let again =
        |args: &str| format!("rm 1*; lazycomb queens {args} --count --checkpoint 1.checkpoint > 1");
    for (mishap, status, cause) in [
        ("rm 1".into(), 1, "missing parts: 1"),
        ("rm 0; : > 2".into(), 1, "missing parts: 0 2"),
        ("rm *".into(), 1, "missing parts: 0 1 2"),
        ("echo 93 > 1".into(), 2, "but 1.checkpoint counted"),
        ("cp 0 1; cp 0.checkpoint 1.checkpoint".into(), 2, "files 0 and 1 both hold part 0"),
        ("rm 1.checkpoint".into(), 2, "count that part again"),
        ("echo notes > 1".into(), 2, "not a checkpoint"),
        ("sed 's/queens(8)/queens(9)/' 1.checkpoint > 1".into(), 2, "damaged"),
        (again("8 --fundamental --part 1/3"), 2, "file 1 counts queens(8, fundamental), but"),
        (again("8 --part 1/3"), 2, "file 1 was cut without --fast-cut, but"),
        (again("9 --part 1/3"), 2, "counts queens(9)"),
        (again("8 --part 1/2"), 2, "one of 2 parts"),
    ] {
        let cluster = Cluster::new();
        cluster.run("for i in 0 1 2; do scripts/count-part.sh 8 $i 3; done");
        assert_eq!(cluster.run("scripts/add-parts.sh 8 3"), "92");
        cluster.run(&format!("cd queens-8-of-3; {mishap}"));
        fails(&mut cluster.shell("scripts/add-parts.sh 8 3"), status, cause);
    }
}

#[test]
fn the_total_of_an_earlier_count_does_not_pass_for_a_refused_one() {
    let cluster = Cluster::new();
    cluster.run("scripts/count-part.sh 8 0 1");
    fails(&mut cluster.shell("scripts/count-part.sh 8 0 1 --fundamental"), 2, "cannot resume");
    fails(&mut cluster.shell("scripts/add-parts.sh 8 1"), 1, "missing parts: 0");
    assert_eq!(cluster.run("scripts/count-part.sh 8 0 1; scripts/add-parts.sh 8 1"), "92");
    fails(&mut cluster.shell("lazycomb add-parts queens-8-of-1/0 typo"), 2, "typo is missing");
}

/// As the scripts of release 0.1.0 left it: a part's progress file, and its count if it has one.
#[test]
fn a_folder_that_was_left_half_done_gets_its_total() {
    for (count, is_finished, total) in [
        ("queens 14 --part 0/2", true, "365596"),
        ("queens 12 --block 5,5 --part 1/2", false, "13292"),
    ] {
        let stored = include_str!("../fixtures/count-progress-v1.tsv").lines();
        let mut stored = stored.map(|line| line.split('\t').collect_tuple().unwrap());
        let (_, printed, progress) = stored.find(|&(args, _, _)| args == count).unwrap();
        let (n, flags) = count["queens ".len()..count.len() - " --part 0/2".len()].split_at(2);
        let part = format!("queens-{n}-of-2/{}", usize::from(!is_finished));

        let cluster = Cluster::new();
        fs::create_dir(cluster.path(&part).parent().unwrap()).unwrap();
        fs::write(cluster.path(&format!("{part}.checkpoint")), progress).unwrap();
        if is_finished {
            fs::write(cluster.path(&part), printed).unwrap();
        }
        let add = format!("scripts/add-parts.sh {n} 2");
        fails(&mut cluster.shell(&add), 1, "missing parts");
        cluster.run(&format!("for i in 0 1; do scripts/count-part.sh {n} $i 2 {flags}; done"));
        assert_eq!(cluster.run(&add), total);
    }
}

#[test]
fn the_scripts_count_a_cover_and_notice_when_it_changes() {
    let cluster = Cluster::new();
    let count = "for i in 0 1 2; do scripts/count-part.sh './my tiles.dlx' $i 3; done";
    let add = "scripts/add-parts.sh './my tiles.dlx' 3";
    fs::write(cluster.path("my tiles.dlx"), dominoes(4, 6)).unwrap();
    assert_eq!(cluster.run(&format!("{count}; {add}")), "281");
    fs::write(cluster.path("my tiles.dlx"), dominoes(6, 4)).unwrap();
    fails(&mut cluster.shell(count), 2, "the checkpoint is for cover(");
    fails(&mut cluster.shell(add), 1, "missing parts: 0");
}

#[test]
fn the_slurm_job_uses_the_cores_that_it_was_given() {
    let cluster = Cluster::new();
    cluster
        .run("mkdir bin; printf '#!/bin/sh\\necho \"$@\"' > bin/lazycomb; chmod +x bin/lazycomb");
    for (cores, threads) in [
        ("SLURM_CPUS_PER_TASK=3 SLURM_CPUS_ON_NODE=4", "--threads 3"),
        ("SLURM_CPUS_PER_TASK= SLURM_CPUS_ON_NODE=48", "--threads 48"),
    ] {
        let job = format!("{cores} SLURM_ARRAY_TASK_ID=1 sh scripts/queens.slurm 8 2");
        let args = cluster.run(&format!("{job}; cat queens-8-of-2/1"));
        assert!(args.contains("--part 1/2") && args.ends_with(threads), "{args}");
    }
}
