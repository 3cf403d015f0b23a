//! An alignment as a weighted matrix of zeros and ones, with a *feature* for each symbol that
//! occurs in each column. An unknown residue counts as a gap.

use std::ops::Range;

use contactrules_protein::{Alignment, AminoAcid};
use multiversion::multiversion;

use super::Settings;
use super::lanes::{Lanes, SITES, lane};
use super::lineage::{self, Lineage};
use crate::neff::Kinship;

/// The symbol after the amino acids.
pub const GAP: usize = AminoAcid::COUNT;
pub const SYMBOLS: usize = GAP + 1;

#[derive(Debug, Clone, Copy)]
pub struct Feature {
    pub symbol: usize,
    /// Of the rows' weight.
    pub share: f32,
}

pub struct OneHot {
    /// The symbols of the rows that are used, the query first.
    pub rows: Vec<Vec<u8>>,
    pub weights: Vec<f32>,
    /// The sum of the weights.
    pub neff: f32,
    pub frequencies: Vec<[f32; SYMBOLS]>,
    /// Column by column, each column's commonest first. The lineage leaves that one out,
    /// since the others imply it, and so halve the work.
    pub features: Vec<Feature>,
    /// Where each column's features begin, and where the last one's end.
    starts: Vec<usize>,
    lineage: Lineage,
}

impl OneHot {
    pub fn new(alignment: &Alignment, settings: &Settings) -> Self {
        let alignment = alignment.thinned(settings.rows_used(alignment), settings.seed);
        let Kinship { weights, nearest_earlier } = Kinship::of(&alignment);
        let symbols = |row: &[u8]| row.iter().map(|&cell| cell.min(GAP as u8)).collect();
        let rows: Vec<Vec<u8>> = alignment.rows().map(symbols).collect();
        let neff: f64 = weights.iter().copied().map(f64::from).sum();
        let mut counts = vec![[0.0; SYMBOLS]; alignment.query().len()];
        for (row, &weight) in rows.iter().zip(&weights) {
            for (counts, &symbol) in counts.iter_mut().zip(row) {
                counts[usize::from(symbol)] += f64::from(weight);
            }
        }
        let frequencies: Vec<_> =
            counts.iter().map(|counts| counts.map(|count| (count / neff) as f32)).collect();

        let (mut features, mut starts) = (Vec::new(), vec![0]);
        let mut listed = vec![[None; SYMBOLS]; frequencies.len()];
        for (shares, listed) in frequencies.iter().zip(&mut listed) {
            let start = features.len();
            let all = shares.iter().enumerate().map(|(symbol, &share)| Feature { symbol, share });
            features.extend(all.filter(|feature| feature.share > 0.0));
            features[start..].sort_by(|a, b| b.share.total_cmp(&a.share));
            (start + 1..features.len()).for_each(|k| listed[features[k].symbol] = Some(k as u32));
            starts.push(features.len());
        }
        let lineage = Lineage::new(features.len(), &nearest_earlier, |row| {
            rows[row].iter().zip(&listed).map(|(&symbol, listed)| listed[usize::from(symbol)])
        });
        Self { rows, weights, neff: neff as f32, frequencies, features, starts, lineage }
    }

    pub fn length(&self) -> usize {
        self.frequencies.len()
    }

    /// Whether two columns or more vary, without which nothing can covary.
    pub fn can_covary(&self) -> bool {
        (0..self.length()).filter(|&column| self.features_of(column).len() > 1).count() > 1
    }

    #[inline]
    pub fn features_of(&self, column: usize) -> Range<usize> {
        self.starts[column]..self.starts[column + 1]
    }

    /// The column's features other than the gap, each with its amino acid.
    #[inline]
    pub fn amino_acids_of(&self, column: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.features_of(column).map(|k| (k, self.features[k].symbol)).filter(|&(_, a)| a != GAP)
    }

    pub fn tile_count(&self) -> usize {
        self.length().div_ceil(SITES)
    }

    /// The last tile may be short.
    #[inline]
    pub fn columns_of(&self, tile: usize) -> Range<usize> {
        tile * SITES..self.length().min((tile + 1) * SITES)
    }

    /// Calls `value(column, amino_acid)`; a short tile's spare lanes are zero.
    pub fn lanes(&self, tile: usize, value: impl Fn(usize, usize) -> f32) -> Lanes {
        Lanes::from_fn(|site, a| self.columns_of(tile).nth(site).map_or(0.0, |i| value(i, a)))
    }

    /// Puts each row's weight in the lanes of the amino acids that it has in the tile.
    pub fn observe(&self, tile: usize, observed: &mut [Lanes]) {
        for ((lanes, row), &weight) in observed.iter_mut().zip(&self.rows).zip(&self.weights) {
            for (site, &symbol) in row[self.columns_of(tile)].iter().enumerate() {
                if usize::from(symbol) != GAP {
                    lanes.0[lane(site, symbol.into())] = weight;
                }
            }
        }
    }

    /// The strip of the tile's covariances with every feature, times `neff`.
    pub fn scatter(&self, tile: usize) -> Vec<Lanes> {
        let mut strip = vec![Lanes::ZERO; self.features.len()];
        let mut observed = vec![Lanes::ZERO; self.rows.len()];
        self.observe(tile, &mut observed);
        multiply_transposed(self, &mut observed, &mut strip);
        strip
    }
}

/// `per_row = X per_feature`, where `X` is the matrix less each feature's share.
/// `per_feature` is used up as working space.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
pub fn multiply(data: &OneHot, per_feature: &mut [Lanes], per_row: &mut [Lanes]) {
    let mut offset = Lanes::ZERO;
    for column in 0..data.length() {
        let features = data.features_of(column);
        let commonest = per_feature[features.start];
        let others = features.start + 1..features.end;
        for (lanes, feature) in per_feature[others.clone()].iter_mut().zip(&data.features[others]) {
            *lanes = *lanes - commonest;
            offset = offset - *lanes * feature.share;
        }
    }
    lineage::product(&data.lineage, offset, per_feature, per_row);
}

/// `per_feature = X' per_row`, for the same `X`. Returns the sum of `per_row`, which is used up.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
pub fn multiply_transposed(
    data: &OneHot,
    per_row: &mut [Lanes],
    per_feature: &mut [Lanes],
) -> Lanes {
    let mut total = Lanes::ZERO;
    for &lanes in &*per_row {
        total += lanes;
    }
    for (lanes, feature) in per_feature.iter_mut().zip(&data.features) {
        *lanes = total * -feature.share;
    }
    lineage::add_transposed_product(&data.lineage, per_row, per_feature);
    for column in 0..data.length() {
        let features = data.features_of(column);
        let mut commonest = Lanes::ZERO;
        for &lanes in &per_feature[features.start + 1..features.end] {
            commonest = commonest - lanes;
        }
        per_feature[features.start] = commonest;
    }
    total
}
