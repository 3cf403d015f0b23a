//! Everything that a learned predictor reads from an alignment.

use contactrules_protein::{Alignment, AminoAcid};
use rayon::prelude::*;

use super::chemistry::{
    ANY, AROMATIC, BETA_BRANCHED, CHARGE, CYSTEINE, HYDROPHOBICITY, NONPOLAR, POLAR, VOLUME,
};
use super::couplings::{Reader, Reading};
use super::one_hot::OneHot;
use super::scaling::{standardise_signed, standardise_strengths, stretch};
use super::{Settings, Signal, gaussian, pair_counts, pseudolikelihood};
use crate::PairMap;

const GAUSSIAN: [(Signal, Reading); 4] = [
    (Signal::Gaussian, Reading::PlainNorm),
    (Signal::NonpolarCoupling, Reading::Norm(NONPOLAR)),
    (Signal::PolarCoupling, Reading::Norm(POLAR)),
    (Signal::GaussianChargeCompensation, Reading::Opposite(CHARGE)),
];

const PSEUDOLIKELIHOOD: [(Signal, Reading); 9] = [
    (Signal::Pseudolikelihood, Reading::Norm(ANY)),
    (Signal::StrongestCoupling, Reading::Strongest),
    (Signal::QueryCoupling, Reading::Query),
    (Signal::ChargeCompensation, Reading::Opposite(CHARGE)),
    (Signal::SizeCompensation, Reading::Opposite(VOLUME)),
    (Signal::HydrophobicCoupling, Reading::Alike(HYDROPHOBICITY)),
    (Signal::BetaBranchedCoupling, Reading::Alike(BETA_BRANCHED)),
    (Signal::AromaticCoupling, Reading::Alike(AROMATIC)),
    (Signal::CysteineCoupling, Reading::Alike(CYSTEINE)),
];

/// An alignment's depth, its columns' frequencies, and a map of each [`Signal`].
#[derive(Debug, Clone, PartialEq)]
pub struct Evidence {
    /// How many rows were used: fewer than the alignment's depth if it was thinned.
    pub rows: usize,
    /// The [effective number](crate::Neff) of those rows.
    pub neff: f32,
    /// Each column's weighted shares of the amino acids, in [`AminoAcid::standard`] order, and then
    /// of gaps and unknown residues together. They add up to one.
    pub frequencies: Vec<[f32; AminoAcid::COUNT + 1]>,
    maps: Vec<PairMap>,
}

impl Evidence {
    /// Works for any depth. With one row, the signals of covariation are all zero.
    pub fn of(alignment: &Alignment, settings: &Settings) -> Self {
        let data = OneHot::new(alignment, settings);
        let reader = Reader::new(&data, GAUSSIAN.map(|(_, reading)| reading));
        let mut maps = standardise(&GAUSSIAN, gaussian::summaries(&data, &reader));

        let reader = Reader::new(&data, PSEUDOLIKELIHOOD.map(|(_, reading)| reading));
        let raw = pseudolikelihood::summaries(&data, settings.evidence_steps, &reader);
        maps.extend(standardise(&PSEUDOLIKELIHOOD, raw));

        let counts = pair_counts::statistics(&data);
        maps.extend([
            (Signal::MutualInformation, standardise_strengths(counts.information)),
            (Signal::GapCorrelation, stretch(counts.gap_correlation, 12.0)),
            (Signal::BothHydrophobic, stretch(counts.hydrophobicity_product, 3.0)),
            (Signal::OppositeCharges, stretch(counts.charge_product, -12.0)),
        ]);
        maps.sort_by_key(|&(signal, _)| signal as usize);
        let maps = maps.into_iter().map(|(_, map)| map).collect();
        Self { rows: data.rows.len(), neff: data.neff, frequencies: data.frequencies, maps }
    }

    /// Its values lie within ±127/8, so that eighths fit in a signed byte.
    pub fn map(&self, signal: Signal) -> &PairMap {
        &self.maps[signal as usize]
    }
}

fn standardise<const N: usize>(
    kinds: &[(Signal, Reading); N],
    maps: [PairMap; N],
) -> Vec<(Signal, PairMap)> {
    let scaled = maps.into_par_iter().zip(kinds).map(|(map, &(signal, reading))| {
        let scale = if reading.is_signed() { standardise_signed } else { standardise_strengths };
        (signal, scale(map))
    });
    scaled.collect()
}
