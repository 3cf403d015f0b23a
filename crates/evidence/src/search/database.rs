//! Finding a BLAST database, or making one from a FASTA file.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use contactrules_io::{Digest, Error, Observer, Result, TextReader};
use tempfile::TempDir;

use super::program::{run, scratch_folder};

/// The suffixes of a protein database's index and of the alias that joins its volumes.
const INDEX_SUFFIXES: [&str; 2] = ["pin", "pal"];

/// A protein database that psiblast can search. Open it once for any number of queries.
#[derive(Debug)]
pub struct Database {
    name: String,
    /// The path of its files, less their suffixes.
    prefix: PathBuf,
    digest: Digest,
    /// Holds an index that we made, and removes it when dropped.
    _scratch: Option<TempDir>,
}

impl Database {
    /// Takes the name of a BLAST database, as a path or within `BLASTDB`, or a FASTA file,
    /// compressed or not. A FASTA file without an index gets a temporary one.
    pub fn open(path: &Path, observer: &dyn Observer) -> Result<Self> {
        let name = path.display().to_string();
        let (digest, prefix, scratch) = match find_index(path) {
            Some(prefix) => (stamp(index_files(&prefix)), prefix, None),
            None if path.is_file() => {
                let folder = scratch_folder()?;
                (
                    stamp(vec![path.to_owned()]),
                    make_index(path, folder.path(), observer)?,
                    Some(folder),
                )
            }
            None => {
                let cause = "there is no FASTA file or BLAST protein database of this name";
                return Err(Error::at_path(path, cause));
            }
        };
        // An absolute path cannot be taken for an option.
        let prefix = std::path::absolute(prefix).map_err(|error| Error::at_path(path, error))?;
        if prefix.to_string_lossy().contains('"') {
            return Err(Error::at_path(path, "BLAST cannot open a path that holds a double quote"));
        }
        Ok(Self { name, prefix, digest, _scratch: scratch })
    }

    /// Of the names, sizes and times of its files, which are too large to read for this.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// BLAST splits the value of `-db` at spaces, unless it holds quotes of its own.
    pub(super) fn argument(&self) -> OsString {
        [OsStr::new("\""), self.prefix.as_os_str(), OsStr::new("\"")].into_iter().collect()
    }
}

fn find_index(path: &Path) -> Option<PathBuf> {
    // Completion in a shell gives the name of one of the database's files.
    let names_index = INDEX_SUFFIXES.iter().any(|suffix| path.extension() == Some(suffix.as_ref()));
    let prefix = if names_index { path.with_extension("") } else { path.to_owned() };
    let folders = std::env::var_os("BLASTDB").unwrap_or_default();
    std::iter::once(prefix.clone())
        .chain(std::env::split_paths(&folders).map(|folder| folder.join(&prefix)))
        .find(|prefix| INDEX_SUFFIXES.iter().any(|s| prefix.with_added_extension(s).is_file()))
}

/// Those of all its volumes. The suffixes of a protein index are `p` and two more letters.
fn index_files(prefix: &Path) -> Vec<PathBuf> {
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

fn stamp(mut files: Vec<PathBuf>) -> Digest {
    files.sort();
    let of_file = |path: &PathBuf| {
        let state = fs::metadata(path).ok().map(|own| (own.len(), format!("{:?}", own.modified())));
        (path.file_name().map(OsStr::to_owned), state)
    };
    Digest::of(&files.iter().map(of_file).collect::<Vec<_>>())
}

fn make_index(fasta: &Path, folder: &Path, observer: &dyn Observer) -> Result<PathBuf> {
    let mut reader = TextReader::open(fasta)?;
    if !reader.peek()?.trim_start().starts_with('>') {
        return Err(reader.error("this is neither a FASTA file nor a BLAST protein database"));
    }
    observer.note(&format!(
        "{}: making a temporary BLAST index; to keep one, run makeblastdb -dbtype prot on the file",
        reader.name()
    ));
    let mut command = Command::new("makeblastdb");
    command.args(["-dbtype", "prot", "-title", "database", "-out", "database"]).current_dir(folder);
    run(&mut command, &mut reader).map_err(|error| error.in_file(reader.name()))?;
    Ok(folder.join("database"))
}
