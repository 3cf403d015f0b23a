//! Results kept in a folder by name.

use std::path::{Path, PathBuf};

use contactrules_io::{Error, Observer, Result, StoredFormat};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FORMAT: StoredFormat = StoredFormat { kind: "training job", version: 1 };
pub(super) const SUFFIX: &str = ".job";

/// A job's result depends only on its name, so any number of processes may write it at once.
pub struct Jobs<'a> {
    folder: PathBuf,
    observer: &'a dyn Observer,
}

impl<'a> Jobs<'a> {
    pub fn open(folder: &Path, observer: &'a dyn Observer) -> Result<Self> {
        contactrules_io::make_folder(folder)?;
        Ok(Self::at(folder, observer))
    }

    /// The folder need not exist.
    pub(super) fn at(folder: &Path, observer: &'a dyn Observer) -> Self {
        Self { folder: folder.to_owned(), observer }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub(super) fn load<T: DeserializeOwned>(
        &self,
        name: &str,
        fits: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let path = self.path(name);
        Some(FORMAT.load(&path)?)
            .filter(fits)
            .ok_or_else(|| Error::at_path(&path, "it belongs to another job"))
    }

    /// The result, if it is there, whole, and `fits`.
    pub(super) fn finished<T: DeserializeOwned>(
        &self,
        name: &str,
        fits: impl Fn(&T) -> bool,
    ) -> Option<T> {
        let loaded = self.has(name).then(|| self.load(name, fits))?;
        loaded.inspect_err(|error| self.observer.note(&format!("{error}; doing it again"))).ok()
    }

    pub(super) fn keep<T: Serialize>(&self, name: &str, result: T) -> Result<T> {
        FORMAT.save_quickly(&self.path(name), &result).map(|()| result)
    }

    /// The finished result, or else that of `work`, which is then kept.
    pub fn or_do<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        fits: impl Fn(&T) -> bool,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.finished(name, fits).map_or_else(|| self.keep(name, work()?), Ok)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}{SUFFIX}"))
    }
}
