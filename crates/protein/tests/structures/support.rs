//! Small structures made to order, and where the real data is.

use std::path::{Path, PathBuf};
use std::{env, fs};

use contactrules_io::{Result, TextReader};
use contactrules_protein::{ContactList, Native, Sequence, Structure};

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

pub fn structure(text: &str) -> Result<Structure> {
    Structure::from_reader(TextReader::from_bytes("test", text)?)
}

pub fn contact_list(text: &str) -> Result<ContactList> {
    ContactList::from_reader(TextReader::from_bytes("test", text)?)
}

/// The first chain, in its own sequence.
pub fn native(text: &str) -> Native {
    structure(text).unwrap().native(None, None).unwrap()
}

/// The structure's number at each position, `-` where it is unobserved.
pub fn numbers(native: &Native) -> String {
    let number = |at| native.residue_number(at).map_or("-".to_owned(), |number| number.to_string());
    (0..native.sequence().len()).map(number).collect::<Vec<_>>().join(" ")
}

pub fn residue_name(letter: char) -> &'static str {
    const NAMES: &str =
        "ALA CYS ASP GLU PHE GLY HIS ILE LYS LEU MET ASN PRO GLN ARG SER THR VAL TRP TYR";
    &NAMES[4 * "ACDEFGHIKLMNPQRSTVWY".find(letter).unwrap()..][..3]
}

pub fn atom(name: &str, letter: char, chain: char, number: i32, [x, y, z]: [f32; 3]) -> String {
    let residue = residue_name(letter);
    format!("ATOM      1  {name:<3} {residue} {chain}{number:>4}    {x:8.3}{y:8.3}{z:8.3}\n")
}

/// A straight, unbroken run of C-alpha atoms, numbered from `first` and starting at `x`.
pub fn segment(chain: char, letters: &str, first: i32, x: f32) -> String {
    let line = |(letter, k)| atom("CA", letter, chain, first + k, [x + 3.8 * k as f32, 0.0, 0.0]);
    letters.chars().zip(0..).map(line).collect()
}
