//! A server and a cache, and the order in which they are asked.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use contactrules_io::{Error, Observer, Result};

use crate::PinnedFile;
use crate::cache::{Entry, LOCKS, cannot_write};
use crate::download::{Network, download};
use crate::stamp::Stamp;

/// A server to download from and the cache that keeps the files.
#[derive(Debug, Clone)]
pub struct Hub {
    pub(crate) endpoint: String,
    pub(crate) stamps: PathBuf,
    pub(crate) network: Network,
    cache: PathBuf,
    offline: bool,
}

impl Hub {
    /// A hub that reads no environment variable and writes nothing outside `cache`.
    pub fn new(endpoint: &str, cache: impl Into<PathBuf>) -> Self {
        let cache = cache.into();
        Self {
            endpoint: endpoint.trim_end_matches('/').to_owned(),
            // Python's scan of the cache skips this folder, and warns of one that it does not know.
            stamps: cache.join(LOCKS).join("contactrules"),
            network: Network::default(),
            cache,
            offline: false,
        }
    }

    /// Forbids connections if `offline`. A hub that is offline already stays so.
    #[must_use]
    pub fn or_offline(mut self, offline: bool) -> Self {
        self.offline |= offline;
        self
    }

    /// Sets the folder in which [`Hub::verify_once`] remembers files.
    #[must_use]
    pub fn with_stamps(mut self, folder: impl Into<PathBuf>) -> Self {
        self.stamps = folder.into();
        self
    }

    /// Sets how long a connection may stay silent; 30 seconds by default.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.network.timeout = timeout;
        self
    }

    /// Sets the pause before a retry, which doubles while retries gain nothing; 1 second by default.
    #[must_use]
    pub fn with_retry_pause(mut self, pause: Duration) -> Self {
        self.network.retry_pause = pause;
        self
    }

    /// Whether connections are forbidden.
    pub fn is_offline(&self) -> bool {
        self.offline
    }

    /// The cache folder, which need not exist yet.
    pub fn cache(&self) -> &Path {
        &self.cache
    }

    /// Where `file` is downloaded from.
    pub fn url(&self, file: &PinnedFile) -> String {
        format!("{}/{}/resolve/{}/{}", self.endpoint, file.repository, file.revision, file.name)
    }

    /// A cached copy of the right size, from any revision. Neither connects nor hashes, so follow
    /// it with [`Hub::verify_once`].
    pub fn find(&self, file: &PinnedFile) -> Option<PathBuf> {
        Entry::new(&self.cache, file).find()
    }

    /// As [`PinnedFile::verify`], but at once if `path` has passed before and still has the same
    /// size and time of modification.
    pub fn verify_once(&self, file: &PinnedFile, path: &Path) -> Result<()> {
        // Taken first, so that a change during the hash makes it stale.
        let stamp = Stamp::of(&self.stamps, file, path);
        if stamp.as_ref().is_some_and(Stamp::is_recorded) {
            return Ok(());
        }
        file.verify(path)?;
        if let Some(stamp) = stamp {
            stamp.record();
        }
        Ok(())
    }

    /// The verified file: from the cache, or downloaded if it is missing or damaged there.
    /// Progress is counted in megabytes.
    pub fn fetch(&self, file: &PinnedFile, observer: &dyn Observer) -> Result<PathBuf> {
        let entry = Entry::new(&self.cache, file);
        let cached = || entry.find().map(|path| self.verify_once(file, &path).map(|()| path));
        // Before the lock, which a read-only cache cannot give.
        match cached() {
            Some(Ok(path)) => return Ok(path),
            Some(Err(error)) if self.offline => return Err(error),
            Some(Err(error)) => observer.note(&format!("{error}; downloading it again")),
            None if self.offline => {
                let cause = format!(
                    "not downloaded in offline mode, and {} holds no whole copy",
                    self.cache.display()
                );
                return Err(Error::new(cause).in_file(self.url(file)));
            }
            None => {}
        }
        let lock = entry.lock(observer)?;
        if let Some(Ok(path)) = cached() {
            return Ok(path);
        }
        let blobs = entry.blobs();
        fs::create_dir_all(&blobs).map_err(|error| cannot_write(&blobs, error))?;
        // Without a lock, the partial file that a later run could resume is not safe to share.
        let private = (lock.is_none().then(|| tempfile::tempdir_in(&blobs)).transpose())
            .map_err(|error| cannot_write(&blobs, error))?;
        let partial = private.as_ref().map_or(entry.partial(), |dir| dir.path().join(file.sha256));

        download(&self.network, &self.url(file), file, &partial, observer)?;
        let path = entry.install(&partial)?;
        if let Some(stamp) = Stamp::of(&self.stamps, file, &path) {
            stamp.record();
        }
        Ok(path)
    }
}
