//! What the residue names in coordinate files stand for.

use crate::AminoAcid;

/// A standard amino acid, by its usual name or by a force field's name for a protonation state.
pub fn standard(name: &str) -> Option<AminoAcid> {
    AminoAcid::from_letter(match name {
        "ALA" => b'A',
        "ARG" => b'R',
        "ASN" => b'N',
        "ASP" | "ASH" => b'D',
        "CYS" | "CYX" | "CYM" => b'C',
        "GLN" => b'Q',
        "GLU" | "GLH" => b'E',
        "GLY" => b'G',
        "HIS" | "HID" | "HIE" | "HIP" | "HSD" | "HSE" | "HSP" => b'H',
        "ILE" => b'I',
        "LEU" => b'L',
        "LYS" | "LYN" => b'K',
        "MET" => b'M',
        "PHE" => b'F',
        "PRO" => b'P',
        "SER" => b'S',
        "THR" => b'T',
        "TRP" => b'W',
        "TYR" => b'Y',
        "VAL" => b'V',
        _ => return None,
    })
}

/// The parent of a common modified residue, for files that do not declare it.
pub fn parent(name: &str) -> Option<AminoAcid> {
    AminoAcid::from_letter(match name {
        "MSE" | "FME" | "CXM" | "MHO" | "SME" | "OMT" => b'M',
        "SEP" | "SAC" | "DSN" => b'S',
        "TPO" => b'T',
        "PTR" | "TYS" | "TPQ" | "NIY" => b'Y',
        "CSO" | "CSD" | "CME" | "OCS" | "CSS" | "CSX" | "CAS" | "SMC" | "SNC" | "YCM" => b'C',
        "MLY" | "MLZ" | "M3L" | "ALY" | "KCX" | "LLP" => b'K',
        "HYP" => b'P',
        "PCA" => b'Q',
        "CGU" => b'E',
        "HIC" | "NEP" | "MHS" => b'H',
        "AIB" | "DAL" => b'A',
        "MVA" => b'V',
        "MLE" => b'L',
        "SAR" => b'G',
        "UNK" | "ASX" | "GLX" | "SEC" | "PYL" => b'X',
        _ => return None,
    })
}

/// Groups that SEQRES lists at the ends of a peptide, though they are not residues.
pub fn is_cap(name: &str) -> bool {
    matches!(name, "ACE" | "NH2" | "NME" | "FOR")
}

pub fn is_water(name: &str) -> bool {
    matches!(name, "HOH" | "DOD" | "WAT" | "SOL" | "TIP")
}

pub fn is_nucleotide(name: &str) -> bool {
    matches!(name.strip_prefix('D').unwrap_or(name), "A" | "C" | "G" | "T" | "U")
}
