//! One observed residue: its number, its atoms and the points that are derived from them.

use std::fmt::{self, Display};

use glam::Vec3;

use crate::AminoAcid;

/// DSSP's limit for the C to N distance of a peptide bond, in ångströms.
const MAX_PEPTIDE_BOND: f32 = 2.5;
/// Bonded C-alpha atoms are 3.8 Å apart; those with a residue between them, 5 Å or more.
const MAX_C_ALPHA_STEP: f32 = 4.5;

/// The number that a structure's author gave a residue, such as `52A`. It names a residue and
/// says nothing certain about its place in the sequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ResidueNumber {
    /// May be negative, and may skip or restart along a chain.
    pub number: i32,
    /// Tells apart residues that share a number.
    pub insertion_code: Option<char>,
}

impl Display for ResidueNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        self.insertion_code.map_or(Ok(()), |code| write!(f, "{code}"))
    }
}

/// The first four bytes of an atom's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AtomName([u8; 4]);

impl AtomName {
    pub const N: Self = Self(*b"N   ");
    pub const CA: Self = Self(*b"CA  ");
    pub const C: Self = Self(*b"C   ");
    pub const O: Self = Self(*b"O   ");
    pub const CB: Self = Self(*b"CB  ");

    /// `None` for a hydrogen, a deuterium or an NMR pseudo-atom. The name decides, since many
    /// programs leave the element out.
    pub fn of_heavy_atom(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [] | [b'H' | b'D' | b'Q' | b'0'..=b'9', ..] => None,
            // What CHARMM and GROMACS call the last residue's carbonyl oxygen.
            b"OT1" | b"OC1" | b"O1" => Some(Self::O),
            name => Some(Self(std::array::from_fn(|k| name.get(k).copied().unwrap_or(b' ')))),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Atom {
    pub name: AtomName,
    pub position: Vec3,
}

/// A residue in one conformation. Only those with a C-alpha atom count as observed.
#[derive(Debug, Clone)]
pub struct Residue {
    pub number: ResidueNumber,
    /// For a modified residue, its parent.
    pub amino_acid: AminoAcid,
    pub is_standard: bool,
    pub c_alpha: Vec3,
    pub atoms: Vec<Atom>,
}

#[derive(Debug, Clone, Copy)]
pub struct Backbone {
    pub n: Vec3,
    pub c_alpha: Vec3,
    pub c: Vec3,
    pub o: Vec3,
}

impl Residue {
    pub fn atom(&self, name: AtomName) -> Option<Vec3> {
        self.atoms.iter().find(|atom| atom.name == name).map(|atom| atom.position)
    }

    pub fn backbone(&self) -> Option<Backbone> {
        let [n, c, o] = [AtomName::N, AtomName::C, AtomName::O].map(|name| self.atom(name));
        Some(Backbone { n: n?, c_alpha: self.c_alpha, c: c?, o: o? })
    }

    /// The point between which contacts are measured: C-beta, or C-alpha for glycine. A missing
    /// C-beta is rebuilt from the backbone; failing that, C-alpha stands in.
    pub fn contact_point(&self) -> Vec3 {
        self.c_beta().unwrap_or(self.c_alpha)
    }

    pub fn c_alpha_stands_in(&self) -> bool {
        self.amino_acid != AminoAcid::GLYCINE && self.c_beta().is_none()
    }

    fn c_beta(&self) -> Option<Vec3> {
        if self.amino_acid == AminoAcid::GLYCINE {
            return None;
        }
        self.atom(AtomName::CB).or_else(|| {
            let from_n = self.c_alpha - self.atom(AtomName::N)?;
            let to_c = self.atom(AtomName::C)? - self.c_alpha;
            // Ideal tetrahedral geometry of an L-amino acid, with trRosetta's coefficients.
            let bond = -0.582_734 * from_n.cross(to_c) + 0.568_028 * from_n - 0.540_675 * to_c;
            Some(self.c_alpha + bond)
        })
    }

    pub fn is_bonded_to(&self, next: &Self) -> bool {
        match (self.atom(AtomName::C), next.atom(AtomName::N)) {
            (Some(c), Some(n)) => c.distance(n) <= MAX_PEPTIDE_BOND,
            _ => self.c_alpha.distance(next.c_alpha) <= MAX_C_ALPHA_STEP,
        }
    }

    /// `None` if `next` is bonded to this residue; else how many numbers lie between the two.
    pub fn break_before(&self, next: &Self) -> Option<usize> {
        let skipped = i64::from(next.number.number) - i64::from(self.number.number) - 1;
        (!self.is_bonded_to(next)).then(|| usize::try_from(skipped).unwrap_or(0))
    }
}
