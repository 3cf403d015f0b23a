//! Remembers which files passed their checksum, since hashing gigabytes would slow every start.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use contactrules_io::{Digest, write_atomically};

use crate::PinnedFile;

/// The claim that a file, as it is now, has a checksum.
pub(crate) struct Stamp {
    place: PathBuf,
    text: String,
}

impl Stamp {
    /// `None` if `path` is missing or has no time of modification.
    pub fn of(folder: &Path, file: &PinnedFile, path: &Path) -> Option<Self> {
        let path = fs::canonicalize(path).ok()?;
        let found = fs::metadata(&path).ok()?;
        let modified_ns = found.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
        let name = Digest::of_bytes([path.as_os_str().as_encoded_bytes()]);
        Some(Self {
            place: folder.join(name.to_string()),
            text: format!("{} {} {modified_ns} {}\n", file.sha256, found.len(), path.display()),
        })
    }

    pub fn is_recorded(&self) -> bool {
        fs::read_to_string(&self.place).is_ok_and(|text| text == self.text)
    }

    /// A failure is ignored: it only costs another hash.
    pub fn record(self) {
        if self.place.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok()) {
            let _ = write_atomically(&self.place, |out| out.write_all(self.text.as_bytes()));
        }
    }
}
