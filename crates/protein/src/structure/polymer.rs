//! From a chain's groups of atoms to its residues: picks one conformation of each, and tells
//! residues from ligands.

use super::builder::AtomRecord;
use super::residue::Atom;
use super::{AtomName, Residue, ResidueNumber, residue_names};
use crate::AminoAcid;

/// Two C-alpha atoms this close, in ångströms, are alternatives for one residue.
const SAME_SITE: f32 = 1.5;
/// No amino acid has more in all its conformations, so the rest of a group need not be kept.
const MAX_GROUP_ATOMS: usize = 250;

/// The atoms under one residue number and name, in all their conformations.
pub struct Group {
    pub name: String,
    pub number: ResidueNumber,
    is_hetero: bool,
    atoms: Vec<RawAtom>,
}

struct RawAtom {
    atom: Atom,
    alternative: Option<char>,
    occupancy: f32,
}

struct Candidate {
    residue: Residue,
    occupancy: f32,
    is_known: bool,
    is_hetero: bool,
}

impl Candidate {
    /// Whether the two are different amino acids that were modelled at one position.
    fn shares_site_with(&self, other: &Self) -> bool {
        self.residue.number == other.residue.number
            && self.residue.c_alpha.distance(other.residue.c_alpha) < SAME_SITE
    }
}

/// The groups that are residues of the chain. Calcium ions, free amino acids and ligands also
/// have an atom named CA, so anything but a plain residue must be bonded to a neighbour, or
/// be a known amino acid amid the chain.
pub fn polymer(groups: &[Group], identify: impl Fn(&str) -> Option<AminoAcid>) -> Vec<Residue> {
    let mut candidates: Vec<Candidate> = Vec::with_capacity(groups.len());
    for candidate in groups.iter().filter_map(|group| group.candidate(identify(&group.name))) {
        match candidates.last_mut() {
            Some(last) if last.shares_site_with(&candidate) => {
                if candidate.occupancy > last.occupancy {
                    *last = candidate;
                }
            }
            _ => candidates.push(candidate),
        }
    }
    let last_plain = candidates.iter().rposition(|c| c.is_known && !c.is_hetero);
    let bonded_to_next = |k: usize| {
        candidates.get(k + 1).is_some_and(|next| candidates[k].residue.is_bonded_to(&next.residue))
    };
    let belongs = |(k, candidate): (usize, &Candidate)| {
        let is_amid = Some(k) <= last_plain;
        let may_be_residue =
            candidate.is_known || is_amid || candidate.residue.atom(AtomName::N).is_some();
        (candidate.is_known && is_amid)
            || (may_be_residue && (bonded_to_next(k) || (k > 0 && bonded_to_next(k - 1))))
    };
    let kept: Vec<bool> = candidates.iter().enumerate().map(belongs).collect();
    candidates.into_iter().zip(kept).filter(|(_, kept)| *kept).map(|(c, _)| c.residue).collect()
}

impl Group {
    pub fn new(record: &AtomRecord) -> Self {
        let AtomRecord { residue_name, number, is_hetero, .. } = *record;
        Self { name: residue_name.to_owned(), number, is_hetero, atoms: Vec::with_capacity(12) }
    }

    pub fn add(&mut self, name: AtomName, record: &AtomRecord) {
        let AtomRecord { position, alternative, occupancy, .. } = *record;
        let occupancy = alternative.and_then(|_| occupancy.parse().ok()).unwrap_or(1.0);
        if self.atoms.len() < MAX_GROUP_ATOMS {
            self.atoms.push(RawAtom { atom: Atom { name, position }, alternative, occupancy });
        }
    }

    pub fn holds(&self, record: &AtomRecord) -> bool {
        self.number == record.number && self.name == record.residue_name
    }

    fn candidate(&self, amino_acid: Option<AminoAcid>) -> Option<Candidate> {
        let (chosen, occupancy) = self.best_conformation();
        let mut atoms: Vec<Atom> = Vec::with_capacity(self.atoms.len());
        // The other conformations only supply atoms that the chosen one lacks.
        let preferred = self.atoms.iter().filter(|raw| raw.alternative == chosen);
        for raw in preferred.chain(self.atoms.iter().filter(|raw| raw.alternative != chosen)) {
            if atoms.iter().all(|atom| atom.name != raw.atom.name) {
                atoms.push(raw.atom);
            }
        }
        let residue = Residue {
            number: self.number,
            amino_acid: amino_acid.unwrap_or(AminoAcid::UNKNOWN),
            is_standard: residue_names::standard(&self.name).is_some(),
            c_alpha: atoms.iter().find(|atom| atom.name == AtomName::CA)?.position,
            atoms,
        };
        let (is_known, is_hetero) = (amino_acid.is_some(), self.is_hetero);
        Some(Candidate { residue, occupancy, is_known, is_hetero })
    }

    /// The alternative with the best-occupied atom, the first of equals, and that occupancy.
    fn best_conformation(&self) -> (Option<char>, f32) {
        let alternatives = self.atoms.iter().filter(|raw| raw.alternative.is_some());
        let best = alternatives.reduce(|a, b| if b.occupancy > a.occupancy { b } else { a });
        best.map_or((None, 1.0), |raw| (raw.alternative, raw.occupancy))
    }
}
