//! A training run: a folder of finished jobs, each written atomically, so that a run
//! that is killed goes on where it stopped.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use contactrules_io::{Digest, Error, Observer, PARTIAL_PREFIX, Result, StoredFormat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MANIFEST: StoredFormat = StoredFormat { kind: "training run", version: 1 };
const JOB: StoredFormat = StoredFormat { kind: "training job", version: 1 };

const MANIFEST_NAME: &str = "run.manifest";
const LOCK_NAME: &str = "run.lock";
const JOB_SUFFIX: &str = ".job";

/// What every job in a folder was made from.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Manifest {
    settings: Digest,
    data: Digest,
}

pub struct Run<'a> {
    pub jobs: Jobs<'a>,
    pub seed: u64,
    pub observer: &'a dyn Observer,
    /// The system releases the lock when the process ends, however it does.
    _lock: File,
}

impl<'a> Run<'a> {
    /// Starts a run in `folder`, or resumes the one that is there. `model` is where its result will go.
    pub fn open(
        folder: &Path,
        model: &Path,
        settings: &impl Serialize,
        seed: u64,
        data: Digest,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        if std::path::absolute(folder).ok() == std::path::absolute(model).ok() {
            return Err(Error::at_path(
                folder,
                "the model and the run folder need different names",
            ));
        }
        let unusable =
            |error| Error::at_path(folder, format!("cannot hold a training run: {error}"));
        fs::create_dir_all(folder).map_err(unusable)?;
        // The folder is removed with the run. A file browser may leave a hidden file in it.
        let is_ours = |name: &str| {
            is_job(name) || name.starts_with('.') || [MANIFEST_NAME, LOCK_NAME].contains(&name)
        };
        if let Some(other) = names(folder).find(|name| !is_ours(name)) {
            return Err(Error::at_path(
                folder,
                format!("a run needs a folder of its own, and this holds {other}"),
            ));
        }
        let lock = File::options()
            .append(true)
            .create(true)
            .open(folder.join(LOCK_NAME))
            .map_err(unusable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::at_path(folder, "another training run is using it"),
            TryLockError::Error(error) => unusable(error),
        })?;
        let run = Self { jobs: Jobs::open(folder, observer)?, seed, observer, _lock: lock };

        let (path, wanted) =
            (folder.join(MANIFEST_NAME), Manifest { settings: Digest::of(settings), data });
        // A run that finished no job has nothing to lose.
        let difference = if !names(folder).any(|name| is_job(&name)) {
            MANIFEST.save(&path, &wanted)?;
            None
        } else {
            let found: Manifest = MANIFEST.load(&path)?;
            let other_settings = (found.settings != wanted.settings).then_some("other settings");
            other_settings.or((found.data != wanted.data).then_some("other data"))
        };
        match difference {
            Some(difference) => Err(Error::at_path(
                folder,
                format!(
                    "this run was begun with {difference}; go on with those, or delete the folder"
                ),
            )),
            None => Ok(run),
        }
    }

    /// Deletes the run's own files, and the folder if nothing else is in it.
    pub fn remove(self) {
        // The model is safe by now, so whatever cannot be deleted is only clutter.
        let names = names(&self.jobs.folder).filter(|name| is_job(name) || is_partial(name));
        for name in names.chain([MANIFEST_NAME, LOCK_NAME].map(String::from)) {
            drop(fs::remove_file(self.jobs.folder.join(name)));
        }
        drop(fs::remove_dir(&self.jobs.folder));
    }
}

/// Results kept in a folder by name.
pub struct Jobs<'a> {
    folder: PathBuf,
    observer: &'a dyn Observer,
}

impl<'a> Jobs<'a> {
    pub fn open(folder: &Path, observer: &'a dyn Observer) -> Result<Self> {
        fs::create_dir_all(folder)
            .map_err(|error| Error::at_path(folder, format!("cannot make this folder: {error}")))?;
        Ok(Self { folder: folder.to_owned(), observer })
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// The result, if it is there, whole, and `fits`.
    pub fn finished<T: DeserializeOwned>(
        &self,
        name: &str,
        fits: impl Fn(&T) -> bool,
    ) -> Option<T> {
        let path = Some(self.path(name)).filter(|path| path.exists())?;
        let checked = JOB.load(&path).and_then(|result: T| {
            fits(&result)
                .then_some(result)
                .ok_or_else(|| Error::at_path(&path, "it belongs to another job"))
        });
        checked.inspect_err(|error| self.observer.note(&format!("{error}; doing it again"))).ok()
    }

    pub fn save(&self, name: &str, result: &impl Serialize) -> Result<()> {
        JOB.save_quickly(&self.path(name), result)
    }

    /// The finished result, or else that of `work`, which is then kept.
    pub fn or_do<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        fits: impl Fn(&T) -> bool,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.finished(name, fits)
            .map_or_else(|| work().and_then(|result| self.save(name, &result).map(|()| result)), Ok)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{JOB_SUFFIX}"))
    }
}

fn names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

fn is_partial(name: &str) -> bool {
    name.starts_with(PARTIAL_PREFIX)
}

fn is_job(name: &str) -> bool {
    name.ends_with(JOB_SUFFIX)
}
