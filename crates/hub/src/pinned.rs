//! What a file must be, and the check that it is.

use std::path::Path;

use contactrules_io::{Digest, Error, Result};

/// A file of a model repository on the hub, pinned by checksum.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PinnedFile {
    /// The repository, as `owner/name`.
    pub repository: &'static str,
    /// The full hash of a commit that has the file.
    pub revision: &'static str,
    /// The file's path in the repository.
    pub name: &'static str,
    /// The file's size.
    pub bytes: u64,
    /// The file's SHA-256, in lower-case hexadecimal.
    pub sha256: &'static str,
}

impl PinnedFile {
    /// Checks the size and checksum of `path`, which takes seconds for a large file.
    pub fn verify(&self, path: &Path) -> Result<()> {
        let unreadable = |error| Error::at_path(path, format!("cannot read: {error}"));
        let bytes = path.metadata().map_err(unreadable)?.len();
        if bytes != self.bytes {
            return Err(Error::at_path(path, self.wrong_size(bytes)));
        }
        let found = Digest::of_file(path)?.to_string();
        if found != self.sha256 {
            let Self { repository, name, sha256, .. } = self;
            let cause = format!(
                "wrong checksum: SHA-256 is {found}, but {name} of {repository} has {sha256}"
            );
            return Err(Error::at_path(path, cause));
        }
        Ok(())
    }

    pub(crate) fn wrong_size(&self, found: u64) -> String {
        let Self { repository, name, bytes, .. } = self;
        format!("wrong size: {found} bytes, but {name} of {repository} has {bytes}")
    }
}
