//! What the rules read of one protein, at a byte a pair.

use std::sync::Arc;

use contactrules_evidence::coevolution::{self, Signal};
use contactrules_evidence::language::Reading;
use contactrules_evidence::{Level, PairMap};
use contactrules_protein::{Alignment, Profile, Sequence};
use serde::{Deserialize, Serialize};

use super::signals::{PairSignal, ResidueSignal};

/// What one alignment says.
#[derive(Debug, Serialize, Deserialize)]
pub struct Coevolution {
    pub neff: f32,
    /// Each column's share of gaps.
    pub gaps: Vec<f32>,
    /// For each of [`Signal::ALL`].
    pub maps: Vec<PairMap<Level>>,
}

impl Coevolution {
    pub fn of(alignment: &Alignment, settings: &coevolution::Settings) -> Self {
        let evidence = coevolution::Evidence::of(alignment, settings);
        Self {
            neff: evidence.neff,
            gaps: evidence.frequencies.iter().map(|shares| shares[20]).collect(),
            maps: Signal::ALL.map(|signal| evidence.map(signal).map(Level::of)).into(),
        }
    }

    pub fn is_for(&self, length: usize) -> bool {
        self.gaps.len() == length && are_maps(&self.maps, Signal::ALL.len(), length)
    }
}

/// What the language model says of one sequence.
#[derive(Debug, Serialize, Deserialize)]
pub struct Language {
    /// For each [`PairSignal`].
    pub maps: Vec<PairMap<Level>>,
    /// For each [`ResidueSignal`].
    pub tracks: Vec<Vec<f32>>,
}

impl Language {
    pub fn of(reading: Reading) -> Self {
        let mut maps = reading.pairs;
        maps.push(reading.head.map(Level::of));
        Self { maps, tracks: reading.residues }
    }

    pub fn is_for(&self, length: usize) -> bool {
        are_maps(&self.maps, PairSignal::FITTED.len() + 1, length)
            && self.tracks.iter().map(Vec::len).eq([length; ResidueSignal::ALL.len()])
    }
}

fn are_maps(maps: &[PairMap<Level>], count: usize, length: usize) -> bool {
    maps.len() == count && maps.iter().all(|map| map.length() == length)
}

/// A map of evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Map {
    Coevolution(Signal),
    Language(PairSignal),
}

/// Everything that one model's rules may read of one protein.
#[derive(Debug)]
pub struct Evidence {
    pub(super) profile: Profile,
    /// None without a second row, which counts as no coevolution anywhere.
    pub(super) coevolution: Option<Coevolution>,
    pub(super) language: Option<Arc<Language>>,
}

impl Evidence {
    /// The query.
    pub fn sequence(&self) -> &Sequence {
        self.profile.sequence()
    }

    pub(super) fn length(&self) -> usize {
        self.sequence().len()
    }

    pub(super) fn neff(&self) -> f32 {
        self.coevolution.as_ref().map_or(1.0, |coevolution| coevolution.neff)
    }

    /// None stands for 0 everywhere.
    pub(super) fn map(&self, map: Map) -> Option<&PairMap<Level>> {
        match map {
            Map::Coevolution(signal) => Some(&self.coevolution.as_ref()?.maps[signal as usize]),
            Map::Language(signal) => Some(&self.language.as_ref()?.maps[signal as usize]),
        }
    }
}
