//! Telling whether a search would be the same, without reading the database.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use contactrules_io::Digest;

use super::Program;

/// Those of all its volumes. The suffixes of a protein index are `p` and two more letters.
fn blast_files(prefix: &Path) -> Vec<PathBuf> {
    let (Ok(prefix), Some(name)) = (std::path::absolute(prefix), prefix.file_name()) else {
        return Vec::new();
    };
    let is_own = |path: &PathBuf| {
        let starts = |text: Option<&OsStr>, start: &[u8]| {
            text.is_some_and(|text| text.as_encoded_bytes().starts_with(start))
        };
        starts(path.file_name(), name.as_encoded_bytes()) && starts(path.extension(), b"p")
    };
    let entries = fs::read_dir(prefix.with_file_name("")).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_own).collect()
}

/// Of the program, and of the `index` or else the `fasta` file that it searches.
pub(super) fn stamp(program: Program, index: Option<&Path>, fasta: &Path) -> Digest {
    let mut files = match (index, program) {
        (None, _) => vec![fasta.to_owned()],
        (Some(prefix), Program::Psiblast) => blast_files(prefix),
        (Some(prefix), _) => vec![prefix.to_owned(), prefix.with_added_extension("index")],
    };
    files.sort();
    let of_file = |path: &PathBuf| {
        let state = fs::metadata(path).ok().map(|own| (own.len(), format!("{:?}", own.modified())));
        (path.file_name().map(OsStr::to_owned), state)
    };
    Digest::of(&(program.name(), files.iter().map(of_file).collect::<Vec<_>>()))
}
