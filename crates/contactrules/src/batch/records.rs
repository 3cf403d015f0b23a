//! What each output of a batch was made from, so that a later run can tell which are still right.

use std::fs;
use std::path::{Path, PathBuf};

use contactrules_io::{Digest, Error, Result, StoredFormat};
use serde::{Deserialize, Serialize};

const FORMAT: StoredFormat = StoredFormat { kind: "batch record", version: 1 };
/// Hidden, so that it is not taken for a prediction.
const FOLDER: &str = ".contactrules";

#[derive(PartialEq, Serialize, Deserialize)]
struct Record {
    origin: Digest,
    output: Digest,
}

/// A file for each output, so that shards need no lock.
pub struct Records(PathBuf);

impl Records {
    /// Those of the outputs in `folder`.
    pub fn open(folder: &Path) -> Result<Self> {
        let own = folder.join(FOLDER);
        fs::create_dir_all(&own)
            .map_err(|error| Error::at_path(folder, format!("cannot write here: {error}")))?;
        Ok(Self(own))
    }

    /// Whether `output` is there as it was written from `origin`.
    pub fn is_current(&self, output: &Path, origin: Digest) -> bool {
        FORMAT.load(&self.path(output)).is_ok_and(|record: Record| {
            record.origin == origin && Digest::of_file(output) == Ok(record.output)
        })
    }

    /// Writes `output` atomically, and then its record.
    pub fn write(
        &self,
        output: &Path,
        origin: Digest,
        write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>,
    ) -> Result<()> {
        // Of the bytes that are written, since by now the file may be another run's.
        let written = Digest::of_writing(output, write)?;
        FORMAT.save_quickly(&self.path(output), &Record { origin, output: written })
    }

    fn path(&self, output: &Path) -> PathBuf {
        self.0.join(output.file_name().unwrap_or_default()).with_added_extension("record")
    }
}
