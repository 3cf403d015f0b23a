//! Finding a database, and giving it the form that its program needs.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use contactrules_io::{Digest, Error, Observer, Result, TextReader};
use tempfile::TempDir;

use super::program::{Program, mmseqs_createdb, scratch_folder};
use super::stamp::stamp;

/// The suffixes of a BLAST protein database's index and of the alias that joins its volumes.
const BLAST_SUFFIXES: [&str; 2] = ["pin", "pal"];
/// What a temporary database is called in its folder.
const PREPARED: &str = "database";

/// A protein database, and the program that searches it. Open it once for any number of queries.
#[derive(Debug)]
pub struct Database {
    pub(super) name: String,
    pub(super) program: Program,
    /// A FASTA file, or the files of an index less their suffixes. Being absolute, it cannot be
    /// taken for an option.
    pub(super) path: PathBuf,
    digest: Digest,
    /// Holds what we made of a FASTA file, and removes it when dropped.
    _scratch: Option<TempDir>,
}

impl Program {
    /// An index goes to the program that made it. A FASTA file goes to the first that is installed
    /// of jackhmmer, MMseqs2 and psiblast.
    pub fn for_database(path: &Path) -> Self {
        let preferred = [Self::Jackhmmer, Self::Mmseqs, Self::Psiblast];
        let indexed = preferred.into_iter().find(|program| program.find_index(path).is_some());
        let installed = || preferred.into_iter().find(|program| program.is_installed());
        indexed.or_else(installed).unwrap_or(Self::Jackhmmer)
    }

    fn find_index(self, path: &Path) -> Option<PathBuf> {
        let (suffixes, folders): (&[&str], _) = match self {
            Self::Psiblast => (&BLAST_SUFFIXES, std::env::var_os("BLASTDB").unwrap_or_default()),
            Self::Mmseqs => (&["dbtype"], OsString::new()),
            Self::Jackhmmer => return None,
        };
        // Completion in a shell gives the name of one of the database's files.
        let names_index = suffixes.iter().any(|suffix| path.extension() == Some(suffix.as_ref()));
        let prefix = if names_index { path.with_extension("") } else { path.to_owned() };
        std::iter::once(prefix.clone())
            .chain(std::env::split_paths(&folders).map(|folder| folder.join(&prefix)))
            .find(|prefix| suffixes.iter().any(|s| prefix.with_added_extension(s).is_file()))
    }
}

impl Database {
    /// Takes a FASTA file, compressed or not, or an index of `program`'s own. A BLAST database may
    /// be named within `BLASTDB`.
    pub fn open(path: &Path, program: Program, observer: &dyn Observer) -> Result<Self> {
        let name = path.display().to_string();
        let index = program.find_index(path);
        let digest = stamp(program, index.as_deref(), path);
        let (found, scratch) = match index {
            Some(prefix) => (prefix, None),
            None => {
                let mut reader = open_fasta(path, program)?;
                if program == Program::Jackhmmer && is_plain(path) {
                    (path.to_owned(), None)
                } else {
                    let folder = scratch_folder()?;
                    prepare(&mut reader, program, folder.path(), observer)
                        .map_err(|error| error.in_file(&name))?;
                    (folder.path().join(PREPARED), Some(folder))
                }
            }
        };
        let found = std::path::absolute(found).map_err(|error| Error::at_path(path, error))?;
        if program != Program::Jackhmmer && found.to_string_lossy().contains('"') {
            let cause = format!("{program} cannot open a path that holds a double quote");
            return Err(Error::at_path(path, cause));
        }
        Ok(Self { name, program, path: found, digest, _scratch: scratch })
    }

    /// Of its program, and of the names, sizes and times of its files, which are too large to read
    /// for this.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// BLAST splits the value of `-db` at spaces, unless it holds quotes of its own.
    pub(super) fn blast_argument(&self) -> OsString {
        [OsStr::new("\""), self.path.as_os_str(), OsStr::new("\"")].into_iter().collect()
    }
}

fn open_fasta(path: &Path, program: Program) -> Result<TextReader> {
    if path.is_file() {
        let mut reader = TextReader::open(path)?;
        if reader.peek()?.trim_start().starts_with('>') {
            return Ok(reader);
        }
    }
    let cause = match Program::ALL.into_iter().find(|other| other.find_index(path).is_some()) {
        Some(other) => format!("this database is for {other}, and {program} cannot search it"),
        None if path.is_file() => "this is not a FASTA file or a BLAST or MMseqs2 database".into(),
        None => "there is no FASTA file or BLAST or MMseqs2 database of this name".into(),
    };
    Err(Error::at_path(path, cause))
}

/// Neither compressed nor in another encoding, so that jackhmmer can read it where it lies.
fn is_plain(fasta: &Path) -> bool {
    let mut first = [0];
    File::open(fasta).and_then(|mut file| file.read_exact(&mut first)).is_ok() && first == *b">"
}

fn prepare(
    fasta: &mut TextReader,
    program: Program,
    folder: &Path,
    observer: &dyn Observer,
) -> Result<()> {
    let (what, how) = match program {
        Program::Psiblast => ("BLAST index", "run makeblastdb -dbtype prot on the file"),
        Program::Mmseqs => ("MMseqs2 database", "run mmseqs createdb on the file"),
        Program::Jackhmmer => ("plain copy", "save the file as uncompressed ASCII"),
    };
    observer.note(&format!("{}: making a temporary {what}; to keep one, {how}", fasta.name()));
    match program {
        Program::Psiblast => {
            let mut command = Command::new("makeblastdb");
            command.args(["-dbtype", "prot", "-title", PREPARED, "-out", PREPARED]);
            program.run(command.current_dir(folder), Some(fasta))
        }
        Program::Mmseqs => mmseqs_createdb(fasta, folder, PREPARED),
        Program::Jackhmmer => {
            let unwritable = |error| Error::new(format!("cannot write a temporary copy: {error}"));
            let mut copy = BufWriter::new(File::create(folder.join(PREPARED)).map_err(unwritable)?);
            while let Some(line) = fasta.next_line()? {
                writeln!(copy, "{}", line.text).map_err(unwritable)?;
            }
            copy.flush().map_err(unwritable)
        }
    }
}
