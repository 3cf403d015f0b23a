//! The layout of `huggingface_hub`'s cache:
//!
//! ```text
//! models--OWNER--NAME/blobs/SHA256               the content
//! models--OWNER--NAME/snapshots/REVISION/FILE    a link to it, or without links the content itself
//! .locks/models--OWNER--NAME/SHA256.lock         held during a download
//! ```

use std::fs::{self, File, TryLockError};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};

use contactrules_io::{Error, Observer, Result};

use crate::PinnedFile;

pub(crate) const LOCKS: &str = ".locks";

/// One file's places in one cache.
pub(crate) struct Entry<'a> {
    file: &'a PinnedFile,
    repository: PathBuf,
    lock: PathBuf,
}

impl<'a> Entry<'a> {
    pub fn new(cache: &Path, file: &'a PinnedFile) -> Self {
        let folder = format!("models--{}", file.repository.replace('/', "--"));
        let lock = cache.join(LOCKS).join(&folder).join(format!("{}.lock", file.sha256));
        Self { file, repository: cache.join(folder), lock }
    }

    pub fn blobs(&self) -> PathBuf {
        self.repository.join("blobs")
    }

    fn blob(&self) -> PathBuf {
        self.blobs().join(self.file.sha256)
    }

    pub fn partial(&self) -> PathBuf {
        self.blob().with_extension("incomplete")
    }

    fn snapshot(&self) -> PathBuf {
        self.repository.join("snapshots").join(self.file.revision).join(self.file.name)
    }

    /// The places where nothing but this file belongs.
    pub fn own_places(&self) -> [PathBuf; 2] {
        [self.snapshot(), self.blob()]
    }

    /// The likeliest copy of the right size.
    pub fn find(&self) -> Option<PathBuf> {
        let revisions = fs::read_dir(self.repository.join("snapshots")).into_iter().flatten();
        let mut others: Vec<_> =
            revisions.flatten().map(|revision| revision.path().join(self.file.name)).collect();
        // A link leads either to our blob or to other content.
        others.retain(|path| !path.is_symlink());
        others.sort();
        self.own_places().into_iter().chain(others).find(|path| {
            fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == self.file.bytes)
        })
    }

    /// Waits for any other download of this file. `None` if the file system has no locks, as on
    /// some clusters.
    pub fn lock(&self, observer: &dyn Observer) -> Result<Option<File>> {
        let lock = create_parent(&self.lock)
            .and_then(|()| File::options().create(true).append(true).read(true).open(&self.lock))
            .map_err(|error| cannot_write(&self.lock, error))?;
        let held = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                observer.note(&format!("waiting for another download of {}", self.file.repository));
                lock.lock().is_ok()
            }
            outcome => outcome.is_ok(),
        };
        Ok(held.then_some(lock))
    }

    /// Gives a verified download its final name, in the place of whatever had it.
    pub fn install(&self, verified: &Path) -> Result<PathBuf> {
        let snapshot = self.snapshot();
        let depth = Path::new(self.file.name).components().count() + 1;
        let target: PathBuf =
            std::iter::repeat_n("..", depth).chain(["blobs", self.file.sha256]).collect();
        create_parent(&snapshot).map_err(|error| cannot_write(&snapshot, error))?;
        // If an old file stays, the link fails and the rename replaces it or says why not.
        let _ = fs::remove_file(&snapshot);
        let place = if symlink(target, &snapshot).is_ok() { self.blob() } else { snapshot.clone() };
        fs::rename(verified, &place).map_err(|error| cannot_write(&place, error))?;
        Ok(snapshot)
    }
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::at_path(path, format!("cannot write: {error}"))
}
