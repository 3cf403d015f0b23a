//! Where the real data is.

use std::path::{Path, PathBuf};
use std::{env, fs};

use contactrules_protein::{Native, Sequence, Structure};

pub fn data(relative: &str) -> PathBuf {
    let root = env::var_os("CONTACTRULES_DATA").expect("CONTACTRULES_DATA names the data folder");
    Path::new(&root).join(relative)
}

/// The PDB files of a data set, in order of name.
pub fn structures_in(set: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(data(set)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.filter(|path| path.extension().unwrap() == "pdb").collect();
    files.sort();
    files
}

/// A structure of a data set, tied to the FASTA file beside it.
pub fn native_with_query(path: &Path) -> Native {
    let fasta = fs::read_to_string(path.with_extension("fasta")).unwrap();
    let query = Sequence::from_letters(fasta.split_once('\n').unwrap().1);
    Structure::read(path).unwrap().native(None, Some(&query)).unwrap()
}
