//! The attributes of the per-residue predictors: tracks in a window around the residue.

use contactrules_protein::{AminoAcid, SecondaryStructure};
use contactrules_rules::{Attribute, Examples, Kind};

use crate::infobiotics::tracks::{Track, Tracks};

/// Tracks at each offset from a residue.
pub struct Window(Vec<(Track, i8)>);

impl Window {
    /// Profile scores up to `reach` residues either way.
    pub fn of_scores(reach: i8) -> Self {
        Self::new(AminoAcid::standard().map(Track::Score), reach)
    }

    /// The first secondary-structure stage's output up to `reach` residues either way.
    pub fn of_shares(reach: i8) -> Self {
        Self::new(SecondaryStructure::ALL.into_iter().map(Track::Share), reach)
    }

    fn new(tracks: impl Iterator<Item = Track> + Clone, reach: i8) -> Self {
        Self((-reach..=reach).flat_map(|at| tracks.clone().map(move |track| (track, at))).collect())
    }

    pub fn attributes(&self) -> Vec<Attribute> {
        let name = |&(track, offset): &(Track, i8)| match track {
            Track::Score(amino_acid) => format!("PSSM_{offset}_{}", amino_acid.letter()),
            Track::Share(state) => format!("FirstSS_{offset}_{}", state.letter()),
            Track::State(_) | Track::Residue => unreachable!("no window holds this track"),
        };
        self.0.iter().map(|slot| Attribute::new(name(slot), Kind::Numeric)).collect()
    }

    /// The window at each of `positions`.
    pub fn at<'a>(&'a self, tracks: &'a Tracks, positions: &'a [u32]) -> Windows<'a> {
        Windows { window: self, tracks, positions }
    }
}

pub struct Windows<'a> {
    window: &'a Window,
    tracks: &'a Tracks,
    positions: &'a [u32],
}

impl Examples for Windows<'_> {
    fn count(&self) -> usize {
        self.positions.len()
    }

    fn gather(&self, attribute: usize, examples: &[u32], values: &mut [f32]) {
        let (track, offset) = self.window.0[attribute];
        let read = self.tracks.reader(track, offset);
        for (value, &example) in values.iter_mut().zip(examples) {
            *value = read(self.positions[example as usize]).into();
        }
    }
}
