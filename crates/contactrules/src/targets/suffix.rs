//! What a file's name says. It decides which files belong together, never how one is read.

use std::path::{Path, PathBuf};

const COMPRESSIONS: [&str; 4] = ["gz", "bz2", "xz", "zst"];
const FASTA: [&str; 6] = ["fasta", "fa", "faa", "fas", "fsa", "seq"];
/// Of two files that hold the same kind of thing, the one that comes first here is used.
const EVIDENCE: [&str; 20] = [
    "a3m",
    "a2m",
    "sto",
    "stk",
    "sth",
    "stockholm",
    "aln",
    "afa",
    "mfa",
    "ali",
    "msa",
    "clw",
    "clustal",
    "pssm",
    "ascii_pssm",
    "mtx",
    "hhm",
    "ss2",
    "horiz",
    "ss",
];
const STRUCTURE: [&str; 4] = ["pdb", "ent", "cif", "mmcif"];

/// A file's name, less one compression suffix, split at its format suffix.
pub(crate) struct FileName {
    pub stem: String,
    /// In small letters.
    pub suffix: String,
}

impl FileName {
    pub fn of(path: &Path) -> Self {
        let split = |path: &Path| Self {
            stem: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            suffix: path.extension().unwrap_or_default().to_string_lossy().to_lowercase(),
        };
        let name = split(path);
        if COMPRESSIONS.contains(&&*name.suffix) { split(Path::new(&name.stem)) } else { name }
    }

    pub fn is_structure(&self) -> bool {
        STRUCTURE.contains(&&*self.suffix)
    }

    /// Whether the name ends in the suffix of a compression.
    pub fn is_compressed(path: &Path) -> bool {
        path.extension()
            .is_some_and(|suffix| COMPRESSIONS.iter().any(|own| suffix.eq_ignore_ascii_case(own)))
    }

    /// The file's place in the order of preference, if its suffix is one that we know.
    pub fn rank(&self) -> Option<usize> {
        FASTA.iter().chain(&EVIDENCE).chain(&STRUCTURE).position(|known| *known == self.suffix)
    }
}

/// A file's name less one compression suffix and one format suffix.
pub fn stem(path: &Path) -> String {
    FileName::of(path).stem
}

/// The FASTA files beside `path` that share its stem.
pub fn sibling_fasta_files(path: &Path) -> impl Iterator<Item = PathBuf> {
    siblings(path, &FASTA)
}

/// The alignment, profile and PSIPRED files that lie beside `path` and share its stem.
pub(super) fn sibling_evidence_files(path: &Path) -> impl Iterator<Item = PathBuf> {
    siblings(path, &EVIDENCE)
}

fn siblings(path: &Path, suffixes: &'static [&str]) -> impl Iterator<Item = PathBuf> {
    let stem = FileName::of(path).stem;
    let names = suffixes.iter().flat_map(move |suffix| {
        let plain = format!("{stem}.{suffix}");
        let compressed = COMPRESSIONS.map(|compression| format!("{plain}.{compression}"));
        std::iter::once(plain).chain(compressed)
    });
    names.map(|name| path.with_file_name(name)).filter(|sibling| sibling.is_file())
}
