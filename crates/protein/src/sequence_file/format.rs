//! Telling formats apart by the start of a file, which may open with a title or comments.

use contactrules_io::{Error, Result};

use super::starts_with;
use crate::alignment::row::CHAIN_SEPARATORS;
use crate::alignment::{bare, clustal, psicov, stockholm};
use crate::profile::{hhm, mtx, pssm};
use crate::secondary_structure::psipred;

/// A format shows itself within this many lines that are neither blank nor comments.
const LINES_EXAMINED: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Fasta,
    Stockholm,
    Clustal,
    Pieces,
    Psicov,
    Pssm,
    Mtx,
    Hhm,
    PsipredVertical,
    PsipredHorizontal,
}

impl Format {
    pub fn detect(start: &str) -> Result<Self> {
        let lines = || start.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let content: Vec<&str> =
            lines().filter(|line| !line.starts_with('#')).take(LINES_EXAMINED).collect();
        let any = |test: fn(&str) -> bool| content.iter().any(|line| test(line));

        // From the surest signs to the weakest: a title may name a program, and a contact list
        // may open with a bare sequence.
        if let Some(format) = lines().take(LINES_EXAMINED).find_map(Self::announced_by) {
            Ok(format)
        } else if any(|line| line.starts_with('>')) {
            Ok(Self::Fasta)
        } else if any(clustal::is_header) {
            Ok(Self::Clustal)
        } else if content.windows(2).any(|pair| mtx::is_header(pair[0], pair[1])) {
            Ok(Self::Mtx)
        } else if bare::is_in_pieces(&content) {
            Ok(Self::Pieces)
        } else if let Some(kind) = other_kind(&content) {
            Err(Error::new(format!("this looks like {kind}, not {WANTED}")))
        } else if content.iter().take(5).any(|line| is_bare_row(line)) {
            Ok(Self::Psicov)
        } else if content.is_empty() {
            Err(Error::new("the file is empty"))
        } else {
            Err(Error::new(format!("this is not {WANTED}; a FASTA record opens with '>'")))
        }
    }

    fn announced_by(line: &str) -> Option<Self> {
        type Sign = fn(&str) -> bool;
        let signs: [(Sign, Self); 6] = [
            (|line| line.starts_with('>'), Self::Fasta),
            (stockholm::is_header, Self::Stockholm),
            (pssm::is_header, Self::Pssm),
            (hhm::is_header, Self::Hhm),
            (psipred::is_vertical, Self::PsipredVertical),
            (psipred::is_horizontal, Self::PsipredHorizontal),
        ];
        signs.into_iter().find(|(is_sign, _)| is_sign(line)).map(|(_, format)| format)
    }
}

/// Chains that are joined in one row are let through, for the reader to refuse by name.
fn is_bare_row(line: &str) -> bool {
    line.split(CHAIN_SEPARATORS).all(psicov::is_row)
}

const WANTED: &str = "a sequence, an alignment or a profile";

/// Names the files that are given by mistake.
fn other_kind(lines: &[&str]) -> Option<&'static str> {
    const KINDS: [(&[&str], &str); 9] = [
        (&["==== Secondary Structure"], "DSSP output"),
        (&["ATOM  ", "HETATM ", "CRYST1 ", "SEQRES ", "HEADER  ", "REMARK   "], "a PDB structure"),
        (&["data_", "_atom_site."], "an mmCIF structure"),
        (&["PFRMAT RR", "i,A_i,", "i,j,"], "a contact list"),
        (&["AtomPair ", "chainA,"], "a list of restraints"),
        (&["HMMER2", "HMMER3"], "a HMMER model"),
        (&["@relation"], "an ARFF table"),
        (&["LOCUS  ", "ID   "], "a GenBank or UniProt entry"),
        (&["PileUp", "!!AA_MULTIPLE_ALIGNMENT", "MSF:"], "GCG's MSF format"),
    ];
    let is_numeric = |line: &&str| {
        let numbers = line.split_whitespace().filter(|word| word.parse::<f64>().is_ok()).count();
        numbers >= 3 && 2 * numbers > line.split_whitespace().count()
    };
    let occurs = |keyword: &&str| lines.iter().any(|line| starts_with(line, keyword));
    match KINDS.iter().find(|(keywords, _)| keywords.iter().any(occurs)) {
        Some(&(_, kind)) => Some(kind),
        None => lines.iter().any(is_numeric).then_some("a contact list or a table of numbers"),
    }
}
