//! Who may work in a run's folder: one whole run, or any number of shards, and only with the
//! settings and data that it was begun with.
//!
//! The system releases a lock when its process ends, however it does.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use contactrules_io::{Digest, Error, PARTIAL_PREFIX, Result, StoredFormat};
use serde::{Deserialize, Serialize};

use super::jobs;

const MANIFEST: StoredFormat = StoredFormat { kind: "training run", version: 1 };

const MANIFEST_NAME: &str = "run.manifest";
/// Held for as long as a process works.
const LOCK_NAME: &str = "run.lock";
/// Held while one comes or goes, so that they do so one at a time.
const GATE_NAME: &str = "run.gate";
const OWN_NAMES: [&str; 3] = [MANIFEST_NAME, LOCK_NAME, GATE_NAME];

/// What every job in a folder was made from.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub settings: Digest,
    pub data: Digest,
}

/// The right to work in a folder.
pub struct Tenancy {
    folder: PathBuf,
    lock: File,
}

impl Tenancy {
    pub fn take(folder: &Path, wanted: &Manifest, is_shared: bool) -> Result<Self> {
        let unusable =
            |error| Error::at_path(folder, format!("cannot hold a training run: {error}"));
        fs::create_dir_all(folder).map_err(unusable)?;
        // The folder is removed with the run. A file browser may leave a hidden file in it.
        let is_ours =
            |name: &str| is_job(name) || name.starts_with('.') || OWN_NAMES.contains(&name);
        if let Some(other) = names(folder).find(|name| !is_ours(name)) {
            let cause = format!("a run needs a folder of its own, and this holds {other}");
            return Err(Error::at_path(folder, cause));
        }

        let _gate = pass_gate(folder).map_err(unusable)?;
        let lock = open_lock(&folder.join(LOCK_NAME)).map_err(unusable)?;
        let mut locked = lock.try_lock();
        let is_alone = locked.is_ok();
        if is_shared {
            lock.unlock().map_err(unusable)?;
            locked = lock.try_lock_shared();
        }
        locked.map_err(|error| match error {
            TryLockError::WouldBlock => Error::at_path(folder, "another training run is using it"),
            TryLockError::Error(error) => unusable(error),
        })?;

        // A run that finished no job has nothing to lose.
        if is_alone && !names(folder).any(|name| is_job(&name)) {
            MANIFEST.save(&folder.join(MANIFEST_NAME), wanted)?;
        } else {
            check_manifest(folder, wanted)?;
        }
        Ok(Self { folder: folder.to_owned(), lock })
    }

    /// The last to leave a run that `is_over` deletes its files, and the folder if nothing else is in it.
    pub fn leave(self, is_over: impl FnOnce() -> bool) {
        let Self { folder, lock } = self;
        // The model is safe by then, so whatever cannot be deleted is only clutter.
        if lock.unlock().is_ok()
            && is_over()
            && let Ok(gate) = pass_gate(&folder)
            && lock.try_lock().is_ok()
        {
            let made =
                names(&folder).filter(|name| is_job(name) || name.starts_with(PARTIAL_PREFIX));
            for name in made.chain(OWN_NAMES.map(String::from)) {
                drop(fs::remove_file(folder.join(name)));
            }
            // Over NFS, a deleted file stays in its folder while it is open.
            drop((lock, gate));
            drop(fs::remove_dir(&folder));
        }
    }
}

/// For a look from outside, which takes no lock.
pub fn check_if_begun(folder: &Path, wanted: &Manifest) -> Result<()> {
    if names(folder).any(|name| is_job(&name)) { check_manifest(folder, wanted) } else { Ok(()) }
}

pub fn has_job_newer_than(folder: &Path, file: &Path) -> bool {
    let time = |path: &Path| path.metadata().and_then(|own| own.modified()).ok();
    names(folder).any(|name| is_job(&name) && time(&folder.join(name)) > time(file))
}

fn check_manifest(folder: &Path, wanted: &Manifest) -> Result<()> {
    let found: Manifest = MANIFEST.load(&folder.join(MANIFEST_NAME)).map_err(|error| {
        Error::new(format!("{error}; without it no job can be trusted, so delete the folder"))
    })?;
    if found == *wanted {
        return Ok(());
    }
    let other = if found.settings == wanted.settings { "data" } else { "settings" };
    let cause =
        format!("this run was begun with other {other}; go on with those, or delete the folder");
    Err(Error::at_path(folder, cause))
}

fn pass_gate(folder: &Path) -> io::Result<File> {
    let gate = open_lock(&folder.join(GATE_NAME))?;
    gate.lock().map(|()| gate)
}

/// NFS grants a shared lock only to a reader, and an exclusive one only to a writer.
fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

fn names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

fn is_job(name: &str) -> bool {
    name.ends_with(jobs::SUFFIX)
}
