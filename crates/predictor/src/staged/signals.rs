//! What the language model's projections are fitted to.

use contactrules_protein::{ResidueLabels, SecondaryStructure};

use crate::KnownChain;

/// A map read off ESM-2's attention, as log-odds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PairSignal {
    Contact,
    Within6,
    Within10,
    Within13,
    Within17,
    Antiparallel,
    Parallel,
    Helices,
    HelixAndStrand,
    Surrounded,
    /// ESM-2's own contact head, which is not fitted here.
    Head,
}

impl PairSignal {
    pub const FITTED: [Self; 10] = [
        Self::Contact,
        Self::Within6,
        Self::Within10,
        Self::Within13,
        Self::Within17,
        Self::Antiparallel,
        Self::Parallel,
        Self::Helices,
        Self::HelixAndStrand,
        Self::Surrounded,
    ];

    /// Its name, and what it is a signal of.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Contact => ("contact", "contact"),
            Self::Within6 => ("within_6", "a distance under 6 A"),
            Self::Within10 => ("within_10", "a distance under 10 A"),
            Self::Within13 => ("within_13", "a distance under 13 A"),
            Self::Within17 => ("within_17", "a distance under 17 A"),
            Self::Antiparallel => ("antiparallel", "antiparallel strand pairing"),
            Self::Parallel => ("parallel", "parallel strand pairing"),
            Self::Helices => ("helices", "contact between helices"),
            Self::HelixAndStrand => ("helix_strand", "contact of a helix with a strand"),
            Self::Surrounded => ("surrounded", "contact among the neighbours"),
            Self::Head => ("head", "contact (its own head)"),
        }
    }

    /// From 0 to 1, for a pair of observed residues.
    pub fn truth(self, chain: &KnownChain, i: usize, j: usize) -> f32 {
        use SecondaryStructure::{Helix, Strand};
        let within = |limit: f32, di: isize, dj: isize| {
            let inside =
                |at: usize, by| at.checked_add_signed(by).filter(|&at| at < chain.labels.len());
            let pair = inside(i, di).zip(inside(j, dj));
            pair.and_then(|(i, j)| chain.contacts.distance(i, j))
                .is_some_and(|distance| distance < limit)
        };
        let touch = |di, dj| within(8.0, di, dj);
        let states =
            [i, j].map(|at| chain.labels[at].and_then(|labels| labels.secondary_structure));
        let ladder = |step: isize| {
            let rungs = within(6.5, 0, 0) && (within(6.5, 1, step) || within(6.5, -1, -step));
            rungs && states == [Some(Strand); 2]
        };
        f32::from(match self {
            Self::Contact | Self::Head => touch(0, 0),
            Self::Within6 => within(6.0, 0, 0),
            Self::Within10 => within(10.0, 0, 0),
            Self::Within13 => within(13.0, 0, 0),
            Self::Within17 => within(17.0, 0, 0),
            Self::Antiparallel => ladder(-1),
            Self::Parallel => ladder(1),
            Self::Helices => touch(0, 0) && states == [Some(Helix); 2],
            Self::HelixAndStrand => {
                touch(0, 0) && states.contains(&Some(Helix)) && states.contains(&Some(Strand))
            }
            Self::Surrounded => {
                let sides = [(1, 0), (-1, 0), (0, 1), (0, -1)];
                return sides.into_iter().filter(|&(di, dj)| touch(di, dj)).count() as f32 / 4.0;
            }
        })
    }
}

/// A track read off ESM-2's embeddings, as log-odds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ResidueSignal {
    Helix,
    Strand,
    Coil,
    Exposure,
    Core,
    Coordination,
    Depth,
    EarlierPartners,
    LaterPartners,
    NearPartners,
    Parallel,
    Antiparallel,
}

impl ResidueSignal {
    pub const ALL: [Self; 12] = [
        Self::Helix,
        Self::Strand,
        Self::Coil,
        Self::Exposure,
        Self::Core,
        Self::Coordination,
        Self::Depth,
        Self::EarlierPartners,
        Self::LaterPartners,
        Self::NearPartners,
        Self::Parallel,
        Self::Antiparallel,
    ];

    /// Its name, and what it is a signal of.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Helix => ("helix", "helix"),
            Self::Strand => ("strand", "strand"),
            Self::Coil => ("coil", "coil"),
            Self::Exposure => ("exposure", "exposure"),
            Self::Core => ("core", "full burial"),
            Self::Coordination => ("coordination", "many neighbours"),
            Self::Depth => ("depth", "depth in the protein"),
            Self::EarlierPartners => ("earlier_partners", "contacts far back along the chain"),
            Self::LaterPartners => ("later_partners", "contacts far ahead along the chain"),
            Self::NearPartners => ("near_partners", "contacts nearby along the chain"),
            Self::Parallel => ("parallel", "a parallel strand"),
            Self::Antiparallel => ("antiparallel", "an antiparallel strand"),
        }
    }

    /// From 0 to 1, for an observed residue.
    pub fn truth(self, chain: &KnownChain, at: usize, labels: &ResidueLabels) -> f32 {
        let is = |state| f32::from(labels.secondary_structure == Some(state));
        let exposure = labels.relative_accessibility.unwrap_or(1.0);
        let others = |wanted: fn(isize) -> bool| {
            chain.contacts.observed().filter(move |&other| wanted(other as isize - at as isize))
        };
        let partners = |wanted| {
            others(wanted)
                .filter(|&other| chain.contacts.is_contact(at, other) == Some(true))
                .count() as f32
                / 7.0
        };
        let pairs_by = |signal: PairSignal| {
            others(|by| by.abs() > 2).map(|other| signal.truth(chain, at, other)).sum()
        };
        let value = match self {
            Self::Helix => is(SecondaryStructure::Helix),
            Self::Strand => is(SecondaryStructure::Strand),
            Self::Coil => is(SecondaryStructure::Coil),
            Self::Exposure => exposure,
            Self::Core => f32::from(exposure < 0.05),
            Self::Coordination => labels.coordination_number / 28.0,
            Self::Depth => f32::from(labels.hull_layer - 1) / 6.0,
            Self::EarlierPartners => partners(|by| by <= -24),
            Self::LaterPartners => partners(|by| by >= 24),
            Self::NearPartners => partners(|by| (6..24).contains(&by.abs())),
            Self::Parallel => pairs_by(PairSignal::Parallel),
            Self::Antiparallel => pairs_by(PairSignal::Antiparallel),
        };
        value.min(1.0)
    }
}
