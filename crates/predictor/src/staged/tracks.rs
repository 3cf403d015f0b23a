//! The values that each residue has: their names, their words and how they are made.

mod places;

use std::array;

use contactrules_evidence::coevolution::Signal;
use contactrules_protein::{AminoAcid, blosum62};

pub use self::places::{Around, Place};
use super::evidence::{Evidence, Map};
use super::residues::Outlook;
use super::signals::ResidueSignal;
use super::wording::Wording;
pub use crate::qualities::Quality;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Track {
    /// Of the query's own residue.
    Own(Quality),
    /// The mean over the profile's column.
    Column(Quality),
    Score(AminoAcid),
    Conservation,
    Gaps,
    /// The coevolution of the residues this far apart on either side.
    Coupled(u8),
    Language(ResidueSignal),
    /// By the latest per-residue stage.
    Predicted(Outlook),
    FromEnd,
    // These are the same all along the chain.
    Length,
    Neff,
    NeffPerResidue,
}

impl Track {
    pub fn name(self) -> String {
        match self {
            Self::Own(quality) => format!("own_{}", quality.words().0),
            Self::Column(quality) => format!("column_{}", quality.words().0),
            Self::Score(amino_acid) => format!("score_{}", amino_acid.letter()),
            Self::Conservation => "conservation".to_owned(),
            Self::Gaps => "gaps".to_owned(),
            Self::Coupled(apart) => format!("coupled{apart}"),
            Self::Language(signal) => format!("esm_{}", signal.words().0),
            Self::Predicted(outlook) => outlook.words().0.to_owned(),
            Self::FromEnd => "from_end".to_owned(),
            Self::Length => "length".to_owned(),
            Self::Neff => "neff".to_owned(),
            Self::NeffPerResidue => "neff_per_residue".to_owned(),
        }
    }

    /// The kind of information that it carries.
    pub fn source(self) -> &'static str {
        match self {
            Self::Own(_) => "sequence",
            Self::Column(_) | Self::Score(_) | Self::Conservation => "profile",
            Self::Gaps | Self::Neff | Self::NeffPerResidue => "alignment_depth",
            Self::Coupled(_) => "coevolution",
            Self::Language(_) => "embeddings",
            Self::Predicted(Outlook::Helix | Outlook::Strand) => "secondary_structure",
            Self::Predicted(_) => "burial",
            Self::FromEnd | Self::Length => "chain",
        }
    }

    pub fn wording(self, Place { words: place, are }: Place) -> Wording {
        let of = |noun: &str| Wording::of(format!("the {noun} of {place}"));
        let graded = |wording: Wording, [low, high]: [(f32, &str); 2], manner: &str| {
            let say = |adjective| format!("{place} {are} {adjective}{manner}");
            wording.low(low.0, say(low.1)).high(high.0, say(high.1))
        };
        match self {
            Self::Own(quality) => graded(of(quality.words().1), quality.adjectives(), ""),
            Self::Column(quality) => {
                let subject = format!("the family's {} at {place}", quality.words().1);
                graded(Wording::of(subject), quality.adjectives(), " in the family")
            }
            Self::Score(amino_acid) => {
                let letter = amino_acid.letter();
                Wording::of(format!("the profile's score for {letter} at {place}"))
                    .high(0.0, format!("the family favours {letter} at {place}"))
                    .low(0.0, format!("the family does not favour {letter} at {place}"))
            }
            Self::Conservation => {
                graded(of("conservation"), [(0.3, "variable"), (0.7, "conserved")], "")
            }
            Self::Gaps => graded(
                of("share of gaps"),
                [(0.1, "seldom missing"), (0.4, "often missing")],
                " in the alignment",
            ),
            Self::Coupled(apart) => {
                Wording::of(format!("the coevolution of {place} with the residues {apart} away"))
            }
            Self::Language(signal) => {
                Wording::of(format!("ESM-2's signal of {} at {place}", signal.words().1))
                    .log_odds()
                    .opaque()
            }
            Self::Predicted(outlook) => {
                let (_, yes, no) = outlook.words();
                let subject = format!("the chance that {place} {are} {yes}");
                let [no, yes] = [no, yes].map(|adjective| format!("predicted {adjective}"));
                graded(Wording::of(subject).log_odds(), [(0.0, &no), (0.0, &yes)], "")
            }
            Self::FromEnd => {
                Wording::of(format!("the distance of {place} from the nearer end of the chain"))
            }
            Self::Length => Wording::of("the chain's length"),
            Self::Neff => Wording::of("the alignment's Neff"),
            Self::NeffPerResidue => Wording::of("the alignment's Neff per residue"),
        }
    }
}

/// The tracks of one protein.
#[derive(Clone)]
pub struct Tracks {
    /// Each residue's amino acids, as the profile implies.
    pub frequencies: Vec<[f32; 20]>,
    /// For each [`Outlook`], once a stage has run.
    pub predicted: Vec<Vec<f32>>,
}

impl Tracks {
    pub fn new(evidence: &Evidence) -> Self {
        let frequencies = evidence.profile.scores().iter().map(blosum62::frequencies).collect();
        Self { frequencies, predicted: Vec::new() }
    }

    pub fn values(&self, track: Track, evidence: &Evidence) -> Vec<f32> {
        let length = evidence.length();
        let each = |value: &dyn Fn(usize) -> f32| (0..length).map(value).collect();
        let mean = |at: usize, scale: [f32; 20]| {
            self.frequencies[at].iter().zip(scale).map(|(f, s)| f * s).sum()
        };
        let scale = |quality: Quality| {
            let mut amino_acids = AminoAcid::standard();
            array::from_fn(|_| amino_acids.next().map_or(0.0, |amino_acid| quality.of(amino_acid)))
        };
        match track {
            Track::Own(quality) => each(&|at| match evidence.sequence()[at] {
                AminoAcid::UNKNOWN => mean(at, scale(quality)),
                known => quality.of(known),
            }),
            Track::Column(quality) => {
                let scale = scale(quality);
                each(&|at| mean(at, scale))
            }
            Track::Score(amino_acid) => {
                each(&|at| evidence.profile.scores()[at][amino_acid.index()].into())
            }
            Track::Conservation => each(&|at| {
                mean(
                    at,
                    array::from_fn(|a| {
                        (self.frequencies[at][a] / blosum62::BACKGROUND[a] as f32).ln()
                    }),
                )
            }),
            Track::Gaps => evidence
                .coevolution
                .as_ref()
                .map_or_else(|| vec![0.0; length], |own| own.gaps.clone()),
            Track::Coupled(apart) => each(&|at| {
                let others = [at.wrapping_sub(apart.into()), at + usize::from(apart)];
                let map = evidence.map(Map::Coevolution(Signal::Pseudolikelihood));
                let coupling = |other| {
                    map.filter(|_| other < length).map_or(0.0, |map| map.get(at, other).value())
                };
                others.map(coupling).iter().sum::<f32>() / 2.0
            }),
            Track::Language(signal) => evidence
                .language
                .as_ref()
                .map_or_else(|| vec![f32::NAN; length], |own| own.tracks[signal as usize].clone()),
            Track::Predicted(outlook) => self
                .predicted
                .get(outlook as usize)
                .cloned()
                .unwrap_or_else(|| vec![f32::NAN; length]),
            Track::FromEnd => each(&|at| at.min(length - 1 - at) as f32),
            Track::Length => vec![length as f32; length],
            Track::Neff => vec![evidence.neff(); length],
            Track::NeffPerResidue => vec![evidence.neff() / length as f32; length],
        }
    }
}
