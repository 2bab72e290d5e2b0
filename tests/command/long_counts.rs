//! Counts that are kept in a progress file.

use crate::cover::dominoes;
use crate::{count_with, fails, fed, succeeded};
use itertools::Itertools;
use std::fs;
use std::path::Path;
use std::time::Duration;

#[test]
fn a_count_survives_being_killed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.json");
    for milliseconds in [0, 2, 5, 10, 30, 150, 300, 200] {
        let mut child = count_with("queens 14", &path).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(milliseconds));
        child.kill().unwrap();
        assert!(child.wait_with_output().unwrap().stderr.is_empty());
    }
    for _ in 0..2 {
        assert_eq!(
            succeeded(count_with("queens 14 --threads 3", &path).output().unwrap()),
            "365596\n"
        );
    }
}

/// Each line has a count's arguments, its total, and a file that release 0.1.0 wrote halfway
/// through it or at its end. Add new lines; never change a total or a file.
#[test]
fn stored_counts_of_version_1_go_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines = include_str!("../fixtures/count-progress-v1.tsv").lines();
    assert_eq!(lines.clone().count(), 26);
    for line in lines {
        let (args, total, stored) = line.split('\t').collect_tuple().unwrap();
        fs::write(&file, stored).unwrap();
        let printed = succeeded(count_with(args, file.path()).output().unwrap());
        assert_eq!(printed.trim(), total, "{args}");
    }
}

/// Likewise, for the fast cut and for covers, which came after that release.
#[test]
fn stored_counts_of_later_kinds_go_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines = include_str!("../fixtures/count-progress-v2.tsv").lines();
    assert_eq!(lines.clone().count(), 4);
    for line in lines {
        let (args, total, stored) = line.split('\t').collect_tuple().unwrap();
        fs::write(&file, stored).unwrap();
        let mut count = fed(&format!("{args} --count --checkpoint"), dominoes(6, 6));
        assert_eq!(succeeded(count.arg(file.path()).output().unwrap()).trim(), total, "{args}");
    }
}

#[test]
fn a_wrong_file_is_refused_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    succeeded(count_with("queens 8", file.path()).output().unwrap());
    let good = fs::read_to_string(&file).unwrap();
    for (args, contents, cause) in [
        ("queens 9", good.clone(), "queens(8), not queens(9)"),
        ("queens 8 --part 1/2", good.clone(), "part 0/1, not 1/2"),
        ("queens 8 --shard 1/2", good.clone(), "use --part 1/2"),
        ("queens 8", good.replace("\"92\"", "\"93\""), "checksum"),
        ("queens 8", good.replacen("\"version\":2", "\"version\":1", 1), "checksum"),
        ("queens 8", r#"{"new":[],"version":7}"#.into(), "version 7"),
        ("queens 8", good[..40].into(), "damaged"),
        ("queens 8", "my notes".into(), "not a checkpoint"),
    ] {
        fs::write(&file, &contents).unwrap();
        fails(&mut count_with(args, file.path()), 2, cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    fails(
        &mut count_with("queens 8", Path::new("no-such-folder/file")),
        1,
        "cannot write no-such-folder/file",
    );
}

#[test]
fn a_square_given_twice_is_the_same_count() {
    let six = "queens 22 --place 0,0 --place 1,2 --place 2,4 --place 3,1 --place 4,3 --place 5,5";
    let blocks = (0..9).map(|column| format!("--block 0,{column}")).join(" ");
    for (once, again) in
        [(six, "--place 0,0"), (&format!("queens 18 {blocks} --place 0,0"), &blocks)]
    {
        let [first, second] = [once.into(), format!("{once} {again}")].map(|args: String| {
            let file = tempfile::NamedTempFile::new().unwrap();
            assert_eq!(succeeded(count_with(&args, file.path()).output().unwrap()), "0\n");
            fs::read_to_string(&file).unwrap()
        });
        assert_eq!(first, second);
    }
}

/// The names in a folder, in order.
fn names(folder: &Path) -> String {
    let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).sorted().join(" ")
}

#[test]
fn a_finished_count_is_only_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    succeeded(count_with("queens 8", &path).output().unwrap());
    assert_eq!(names(folder.path()), "progress");
    // Permissions would not stop the superuser, but folders in the way stop any write.
    for name in ["progress.lazycomb-draft", "progress.lazycomb-lock"] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    assert_eq!(succeeded(count_with("queens 8", &path).output().unwrap()), "92\n");
}

#[test]
fn a_second_count_finds_the_file_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    let mut first = count_with("queens 24 --threads 1", &path).spawn().unwrap();
    while fs::read(&path).unwrap_or_default().is_empty() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let second =
        std::panic::catch_unwind(|| fails(&mut count_with("queens 24", &path), 2, "in use"));
    first.kill().unwrap();
    assert!(first.wait_with_output().unwrap().stderr.is_empty() && second.is_ok());
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_other_kinds_of_file_are_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("private"), "").unwrap();
    fs::set_permissions(path("private"), PermissionsExt::from_mode(0o600)).unwrap();
    fs::write(path("notes"), "mine").unwrap();
    symlink("notes", path("private.lazycomb-draft")).unwrap();
    for target in ["private", "not-yet-there"] {
        let link = path(&format!("to-{target}"));
        symlink(target, &link).unwrap();
        succeeded(count_with("queens 8", &link).output().unwrap());
        assert!(link.is_symlink() && fs::read_to_string(path(target)).unwrap().contains("\"92\""));
    }
    assert_eq!(fs::metadata(path("private")).unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(fs::read_to_string(path("notes")).unwrap(), "mine");

    assert!(std::process::Command::new("mkfifo").arg(path("pipe")).status().unwrap().success());
    fs::create_dir(path("folder")).unwrap();
    symlink("pipe", path("to-pipe")).unwrap();
    for name in ["pipe", "folder", "to-pipe"] {
        fails(&mut count_with("queens 8", &path(name)), 2, "not a regular file");
        assert!(path(name).exists() && !path(name).is_file());
    }
}
