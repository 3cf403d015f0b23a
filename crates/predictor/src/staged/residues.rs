//! The per-residue rules: one stage on the evidence, and one that also sees the first's track.

use std::collections::HashMap;
use std::sync::LazyLock;

use contactrules_evidence::sigmoid;
use contactrules_protein::{AminoAcid, ResidueLabels, SecondaryStructure};
use contactrules_rules::Table;
use serde::{Deserialize, Serialize};

use super::signals::ResidueSignal;
use super::stage::{Named, Stage};
use super::tracks::{Around, Quality, Track, Tracks};
use super::wording::Wording;
use super::{Evidence, Settings};
use crate::property::Bins;
use crate::{Property, ResidueStates, Truths};

pub const STAGES: usize = 2;

/// What a list of per-residue rules gives the log-odds of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Helix,
    Strand,
    Crowded,
    Inner,
    Buried,
}

impl Outlook {
    pub const ALL: [Self; 5] =
        [Self::Helix, Self::Strand, Self::Crowded, Self::Inner, Self::Buried];
    /// Those that stand for a graded property: for being on one side of its median.
    pub const GRADED: [Self; 3] = [Self::Crowded, Self::Inner, Self::Buried];

    /// Its name, and the adjectives for being so and for not.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Helix => ("helix", "in a helix", "not in a helix"),
            Self::Strand => ("strand", "in a strand", "not in a strand"),
            Self::Crowded => ("crowded", "densely packed", "loosely packed"),
            Self::Inner => ("inner", "deep in the protein", "near the outside"),
            Self::Buried => ("buried", "buried", "exposed"),
        }
    }

    pub fn property(self) -> Property {
        match self {
            Self::Helix | Self::Strand => Property::SecondaryStructure,
            Self::Crowded => Property::Coordination,
            Self::Inner => Property::Hull,
            Self::Buried => Property::Accessibility,
        }
    }

    /// Turns its log-odds into a number that rises with its property.
    pub fn rising(self, log_odds: f32) -> f32 {
        if self == Self::Buried { -log_odds } else { log_odds }
    }

    /// `median` is that of its property, if graded.
    pub fn holds(self, labels: &ResidueLabels, median: &Bins) -> Option<bool> {
        Some(match self {
            Self::Helix => labels.secondary_structure? == SecondaryStructure::Helix,
            Self::Strand => labels.secondary_structure? == SecondaryStructure::Strand,
            _ => (median.state(self.property().measure(labels)?) == 0) == (self == Self::Buried),
        })
    }
}

/// A track near a residue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ResidueAttribute(pub Track, pub Around);

impl ResidueAttribute {
    pub fn values(self, tracks: &Tracks, evidence: &Evidence) -> Vec<f32> {
        self.1.average(&tracks.values(self.0, evidence))
    }
}

impl Named for ResidueAttribute {
    fn offered(settings: &Settings, is_first: bool) -> Vec<Self> {
        let mut all = Vec::new();
        let mut add = |track: Track, reach: i8, wider: &[Around]| {
            let places = (-reach..=reach).map(Around::At).chain(wider.iter().copied());
            all.extend(places.map(|around| Self(track, around)));
        };
        let patterns = [
            Around::Flanks(1),
            Around::Flanks(2),
            Around::HelixFace,
            Around::Near(2),
            Around::Near(5),
        ];
        let reach = |far: i8, near: i8| if is_first { far } else { near };
        [Track::FromEnd, Track::Length].into_iter().for_each(|track| add(track, 0, &[]));
        Quality::ALL.into_iter().for_each(|quality| add(Track::Own(quality), 0, &[]));
        if settings.coevolution.is_some() {
            add(Track::Neff, 0, &[]);
            for track in Quality::ALL.map(Track::Column).into_iter().chain([Track::Conservation]) {
                add(track, reach(4, 0), &patterns[..reach(5, 0) as usize]);
            }
            add(Track::Gaps, 0, &patterns[3..]);
            (2..=4).for_each(|apart| add(Track::Coupled(apart), 0, &patterns[3..]));
            AminoAcid::standard().for_each(|a| {
                add(Track::Score(a), reach(1, 0), &patterns[3..reach(4, 3) as usize])
            });
        }
        if settings.language.is_some() {
            ResidueSignal::ALL.into_iter().for_each(|signal| {
                add(Track::Language(signal), reach(2, 0), &patterns[..reach(5, 0) as usize])
            });
        }
        if !is_first {
            let wider =
                [&patterns[..], &[Around::Flanks(7), Around::Near(12), Around::Near(60)]].concat();
            Outlook::ALL.into_iter().for_each(|outlook| add(Track::Predicted(outlook), 5, &wider));
        }
        all
    }

    fn catalogue() -> &'static HashMap<String, Self> {
        static ALL: LazyLock<HashMap<String, ResidueAttribute>> = LazyLock::new(Named::index_all);
        &ALL
    }

    fn name(self) -> String {
        format!("{}_{}", self.0.name(), self.1.name("r"))
    }

    fn source(self) -> &'static str {
        self.0.source()
    }

    fn wording(self) -> Wording {
        self.0.wording(self.1.place("r"))
    }
}

/// A row for each residue.
pub fn table(attributes: &[ResidueAttribute], tracks: &Tracks, evidence: &Evidence) -> Table {
    let columns = attributes.iter().map(|attribute| attribute.values(tracks, evidence)).collect();
    Table::new("residues", attributes.iter().map(|attribute| attribute.column()).collect(), columns)
}

/// Adds a stage's weights to the predicted tracks.
pub fn apply(stage: &Stage, half: Option<usize>, tracks: &mut Tracks, evidence: &Evidence) {
    let sums = stage.sums(half, &table(&stage.attributes(), tracks, evidence));
    tracks.predicted.resize(Outlook::ALL.len(), vec![0.0; evidence.length()]);
    for (residue, sums) in sums.chunks(Outlook::ALL.len()).enumerate() {
        tracks.predicted.iter_mut().zip(sums).for_each(|(track, sum)| track[residue] += sum);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResidueRules {
    pub stages: Vec<Stage>,
    pub truths: Truths,
    /// For each of [`Outlook::GRADED`], what cuts its [rising](Outlook::rising) value into states.
    pub grades: [Bins; 3],
}

impl ResidueRules {
    /// The tracks after the first `stages` stages.
    pub fn tracks(&self, evidence: &Evidence, half: Option<usize>, stages: usize) -> Tracks {
        let mut tracks = Tracks::new(evidence);
        self.stages.iter().take(stages).for_each(|stage| apply(stage, half, &mut tracks, evidence));
        tracks
    }

    pub fn states(&self, tracks: &Tracks) -> Vec<ResidueStates> {
        let states = |residue: usize| {
            let log_odds = |outlook: Outlook| tracks.predicted[outlook as usize][residue];
            let [helix, strand] =
                [Outlook::Helix, Outlook::Strand].map(|own| sigmoid(log_odds(own)));
            let structure = match helix.max(strand) > 1.0 - helix - strand {
                true if helix >= strand => SecondaryStructure::Helix,
                true => SecondaryStructure::Strand,
                false => SecondaryStructure::Coil,
            };
            let mut states = ResidueStates([structure as u8; 4]);
            for (outlook, bins) in Outlook::GRADED.into_iter().zip(&self.grades) {
                states.0[outlook.property() as usize] =
                    bins.state(outlook.rising(log_odds(outlook))) as u8;
            }
            states
        };
        (0..tracks.frequencies.len()).map(states).collect()
    }

    pub fn is_consistent(&self) -> bool {
        self.stages.len() == STAGES
            && self
                .stages
                .iter()
                .all(|stage| stage.is_consistent::<ResidueAttribute>(Outlook::ALL.len()))
    }
}
