//! How far a count has got, and the file that keeps it. `docs/command.md` has the format.

use crate::failure::Failure;
use lazycomb::{BigUint, Checkpoint};
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const LATEST_VERSION: u32 = 2;

/// A way to cut a count into pieces, as the version of the file that holds them.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// By `partial_count`.
    Plain = 1,
    /// By `fast_partial_count`, which only open boards have.
    Fast = 2,
}

/// Far more than any count writes, so that a large file named by mistake is not read whole.
const MAX_BYTES: u64 = 1 << 22;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    version: u32,
    /// Of the search before its start. It tells which count this is.
    #[serde(rename = "boards")]
    pub search: Checkpoint,
    #[serde(rename = "shard")]
    pub part: (usize, usize),
    pub pieces: usize,
    /// The first this many pieces are in the sum.
    pub done: usize,
    #[serde(with = "decimal")]
    pub sum: BigUint,
    checksum: u32,
}

/// A number in a string, since not every reader of JSON keeps large ones whole.
mod decimal {
    use lazycomb::BigUint;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &BigUint, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<BigUint, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

impl Progress {
    pub fn new(search: Checkpoint, part: (usize, usize), cut: Cut, pieces: usize) -> Self {
        Self { version: cut as u32, search, part, pieces, done: 0, sum: BigUint::ZERO, checksum: 0 }
    }

    pub fn cut(&self) -> Cut {
        if self.version == Cut::Fast as u32 { Cut::Fast } else { Cut::Plain }
    }

    pub fn is_finished(&self) -> bool {
        self.done >= self.pieces
    }

    fn expected_checksum(&self) -> u32 {
        let Self { version, part: (index, parts), pieces, done, sum, .. } = self;
        crc32fast::hash(format!("{version} {index} {parts} {pieces} {done} {sum}").as_bytes())
    }

    /// What the file holds, unless it is missing or empty.
    pub fn read(path: &Path) -> Result<Option<Self>, Box<dyn Error>> {
        #[derive(Deserialize)]
        struct AnyFormat {
            version: u32,
        }

        let bytes = read_small_file(path)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        let damaged = |error| format!("it is damaged, or not a checkpoint: {error}");
        let AnyFormat { version } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if !(1..=LATEST_VERSION).contains(&version) {
            return Err(format!(
                "it has format version {version}, and {LATEST_VERSION} is the latest known"
            )
            .into());
        }
        let saved: Self = serde_json::from_slice(&bytes).map_err(damaged)?;
        if saved.checksum != saved.expected_checksum() || saved.part.0 >= saved.part.1 {
            return Err("it is damaged: its checksum does not match".into());
        }
        Ok(Some(saved))
    }
}

/// The start of a regular file, or nothing if it is missing.
pub fn read_small_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if path.try_exists()? {
        // Asked before opening, which on a pipe would wait.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// A progress file that no other process is counting into.
pub struct ProgressFile {
    /// Where any symbolic links lead, so that saving replaces the file and not a link.
    path: PathBuf,
    /// A file of its own, since a lock would not outlast the first replacement.
    _lock: File,
}

impl ProgressFile {
    const DRAFT: &str = ".lazycomb-draft";
    const LOCK: &str = ".lazycomb-lock";

    pub fn lock(path: &Path) -> Result<Self, Failure> {
        let cannot_write = |error| Failure::Write(path.display().to_string(), error);
        let create = |path: &Path| File::options().create(true).append(true).open(path);
        let target = create(path).and_then(|_| path.canonicalize()).map_err(cannot_write)?;
        let lock = create(&with_suffix(&target, Self::LOCK)).map_err(cannot_write)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(Failure::Usage(format!("{} is in use by another count", path.display())))
            }
            // The shared file systems of some clusters have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: target, _lock: lock }),
        }
    }

    pub fn save(&self, progress: &Progress) -> Result<(), Failure> {
        self.replace(&Progress { checksum: progress.expected_checksum(), ..progress.clone() })
            .map_err(|error| Failure::Write(self.path.display().to_string(), error))?;
        if progress.is_finished() {
            // Whoever comes later finds the total, and needs no lock.
            _ = fs::remove_file(with_suffix(&self.path, Self::LOCK));
        }
        Ok(())
    }

    /// In one step, so that the file is whole whenever the process dies.
    fn replace(&self, progress: &Progress) -> io::Result<()> {
        let draft = with_suffix(&self.path, Self::DRAFT);
        _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        // Not every file system has permissions to keep.
        _ = fs::metadata(&self.path).and_then(|old| file.set_permissions(old.permissions()));
        file.write_all((serde_json::to_string(progress)? + "\n").as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &self.path)
    }
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
