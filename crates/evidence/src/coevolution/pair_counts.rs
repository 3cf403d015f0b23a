//! What the weighted counts of two columns say on their own.
//!
//! Mutual information follows Dunn et al. 2008, but with weighted rows. It is taken over the rows
//! that have an amino acid in both columns and multiplied by their share, so that a handful of
//! rows cannot make a high score.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;

use super::chemistry::{CHARGE, HYDROPHOBICITY};
use super::lanes::{Lanes, PerSite, SITES, x_ln_x};
use super::one_hot::{GAP, OneHot};
use super::tiles::{self, Summary, Symmetry};
use crate::PairMap;

pub struct Statistics {
    /// In nats.
    pub information: PairMap,
    /// Pearson's, between having a gap in one column and in the other.
    pub gap_correlation: PairMap,
    /// The mean over the rows, to which a gap adds nothing.
    pub hydrophobicity_product: PairMap,
    /// The same for charge.
    pub charge_product: PairMap,
}

pub fn statistics(data: &OneHot) -> Statistics {
    let [information, gap_correlation, hydrophobicity_product, charge_product] =
        tiles::gather(data, Symmetry::Symmetric, &Counts(data), |tile| data.scatter(tile));
    Statistics { information, gap_correlation, hydrophobicity_product, charge_product }
}

struct Counts<'a>(&'a OneHot);

impl Summary<4> for Counts<'_> {
    fn of(&self, tile: usize, strip: &[Lanes], partners: Range<usize>) -> Vec<[PerSite; 4]> {
        summarise(self.0, tile, strip, partners)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn summarise(
    data: &OneHot,
    tile: usize,
    scatter: &[Lanes],
    partners: Range<usize>,
) -> Vec<[PerSite; 4]> {
    let shares = data.lanes(tile, |i, a| data.frequencies[i][a]);
    let gap_spread =
        |i: usize| data.frequencies.get(i).map_or(0.0, |f| (f[GAP] * (1.0 - f[GAP])).sqrt());
    let our_gap_spreads: PerSite = from_fn(|site| gap_spread(tile * SITES + site));
    let our_hydrophobicity = Lanes::from_fn(|_, a| HYDROPHOBICITY[a]);
    let our_charge = Lanes::from_fn(|_, a| CHARGE[a]);
    let mut all = Vec::with_capacity(partners.len());
    for j in partners {
        let [mut joint_terms, mut our_margins, mut their_margins] = [Lanes::ZERO; 3];
        let (mut hydrophobicity, mut charge) = (Lanes::ZERO, Lanes::ZERO);
        let mut gap_correlation = [0.0; SITES];
        for k in data.features_of(j) {
            let (feature, covariances) = (data.features[k], scatter[k] * data.neff.recip());
            if feature.symbol == GAP {
                let sums = covariances.sums();
                // The floor keeps rounding error from passing for correlation.
                gap_correlation =
                    from_fn(|s| -sums[s] / (our_gap_spreads[s] * gap_spread(j)).max(1e-3));
                continue;
            }
            let joint = covariances + shares * feature.share;
            hydrophobicity += joint * HYDROPHOBICITY[feature.symbol];
            charge += joint * CHARGE[feature.symbol];
            joint_terms += joint.map(x_ln_x);
            our_margins += joint;
            their_margins.0.as_chunks_mut().0[feature.symbol] = joint.sums();
        }
        let terms = (joint_terms - our_margins.map(x_ln_x) - their_margins.map(x_ln_x)).sums();
        let totals = our_margins.sums();
        all.push([
            from_fn(|s| (terms[s] + x_ln_x(totals[s])).max(0.0)),
            gap_correlation,
            (hydrophobicity * our_hydrophobicity).sums(),
            (charge * our_charge).sums(),
        ]);
    }
    all
}
