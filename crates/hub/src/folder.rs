//! Looks for a file in a place that the user names.

use std::fmt::{self, Display};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use contactrules_io::Error;

use crate::PinnedFile;
use crate::cache::Entry;

/// The specification of Git LFS keeps a pointer below this size.
const MAX_POINTER_BYTES: u64 = 1024;

/// Why [`PinnedFile::find_in`] has no path to give. Each case carries a message for the user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NotFound {
    /// Nothing of that name is there.
    Absent(Error),
    /// A file is there that may well be another model's, so the caller can try its others.
    OtherFile(Error),
    /// The file is there, but cut short, unreadable or only a Git LFS pointer.
    Damaged(Error),
}

impl NotFound {
    fn error(&self) -> &Error {
        let (Self::Absent(error) | Self::OtherFile(error) | Self::Damaged(error)) = self;
        error
    }
}

impl Display for NotFound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error().fmt(f)
    }
}

impl std::error::Error for NotFound {}

impl From<NotFound> for Error {
    fn from(not_found: NotFound) -> Self {
        not_found.error().clone()
    }
}

impl PinnedFile {
    /// Finds the file by its size, without hashing it. `place` is the file itself, a folder that
    /// holds it, a folder that holds a clone of the repository, or a hub cache.
    pub fn find_in(&self, place: &Path) -> Result<PathBuf, NotFound> {
        let clone = self.repository.rsplit('/').next().unwrap_or(self.repository);
        let mut paths = vec![place.to_owned()];
        if place.is_dir() {
            // The second is for those who name HF_HOME.
            let caches = [place, &place.join("hub")].map(|cache| Entry::new(cache, self));
            paths = vec![place.join(clone), place.join(self.repository), place.to_owned()];
            paths.iter_mut().for_each(|folder| folder.push(self.name));
            paths.extend(caches.iter().filter_map(Entry::find));
            paths.extend(caches.iter().flat_map(Entry::own_places));
        }
        let (mut damaged, mut other) = (None, None);
        for path in paths {
            match self.inspect(&path, clone) {
                Ok(()) => return Ok(path),
                Err(NotFound::Absent(_)) => {}
                Err(found @ NotFound::OtherFile(_)) => other = other.or(Some(found)),
                Err(found @ NotFound::Damaged(_)) => damaged = damaged.or(Some(found)),
            }
        }
        Err(damaged.or(other).unwrap_or_else(|| {
            let cause = if place.exists() {
                format!("holds no {} of {}", self.name, self.repository)
            } else {
                "no such file or folder".to_owned()
            };
            NotFound::Absent(Error::at_path(place, cause))
        }))
    }

    fn inspect(&self, path: &Path, clone: &str) -> Result<(), NotFound> {
        let error = |cause: &str| Error::at_path(path, cause);
        let bytes = match fs::metadata(path) {
            Ok(found) if found.is_file() => found.len(),
            Err(cause) if cause.kind() == ErrorKind::PermissionDenied => {
                return Err(NotFound::Damaged(error(&format!("cannot read: {cause}"))));
            }
            _ => return Err(NotFound::Absent(error("not a file"))),
        };
        if bytes == self.bytes {
            return Ok(());
        }
        let pointer = (bytes < MAX_POINTER_BYTES)
            .then(|| fs::read_to_string(path).ok())
            .flatten()
            .filter(|text| text.starts_with("version https://git-lfs."));
        // Only a folder's name or a pointer tells a cut file from another model's.
        let is_ours =
            path.parent().is_some_and(|f| f.ends_with(clone) || f.ends_with(self.revision))
                || path.ends_with(self.sha256)
                || pointer.as_ref().is_some_and(|text| text.contains(self.sha256));
        let cause = match pointer {
            Some(_) => {
                "a Git LFS pointer, not the file; run `git lfs pull` in its folder".to_owned()
            }
            None if is_ours => format!("{}; download it again", self.wrong_size(bytes)),
            None => format!("{}; it is another model or cut short", self.wrong_size(bytes)),
        };
        Err(if is_ours { NotFound::Damaged } else { NotFound::OtherFile }(error(&cause)))
    }
}
