//! From files and folders to targets.

mod grouping;
mod loading;
mod real_data;
mod wild;

use std::fs;
use std::path::PathBuf;

use contactrules::targets::{ReadOptions, Target, TargetFiles, find_targets};
use contactrules_io::{Notes, Result};
use tempfile::TempDir;

/// A temporary folder of files. Messages come back without the folder's path.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            let path = folder.path(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn find(&self, inputs: &[&str]) -> Result<Vec<TargetFiles>> {
        find_targets(&inputs.iter().map(|name| self.path(name)).collect::<Vec<_>>())
    }

    /// The targets and the notes.
    fn load(&self, inputs: &[&str], options: &ReadOptions) -> (Vec<Target>, Vec<String>) {
        let notes = Notes::default();
        let groups = self.find(inputs).unwrap();
        let targets =
            groups.iter().flat_map(|files| files.load(options, &notes).unwrap()).collect();
        (targets, notes.into_vec().iter().map(|note| self.shorten(note)).collect())
    }

    fn refusal(&self, inputs: &[&str], options: &ReadOptions) -> String {
        let error = self.find(inputs).unwrap()[0].load(options, &Notes::default()).unwrap_err();
        self.shorten(&error.to_string())
    }

    fn shorten(&self, message: &str) -> String {
        message.replace(self.path("").to_str().unwrap(), "")
    }
}
