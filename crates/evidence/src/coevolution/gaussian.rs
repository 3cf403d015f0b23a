//! Couplings as minus the inverse of the features' covariance: mean-field direct coupling analysis
//! (Morcos et al. 2011), or the Gaussian model of Baldassi et al. 2014.
//!
//! In place of their pseudocounts, a ridge that falls with the root of Neff makes the covariance
//! invertible (Yang et al. 2020). That lets Woodbury's identity swap the matrix of features for
//! the matrix of rows, whichever is smaller, with the same result.

use multiversion::multiversion;
use rayon::prelude::*;

use super::inverse::Symmetric;
use super::lanes::{Lanes, WIDTH, lane};
use super::one_hot::{GAP, OneHot, multiply_transposed};
use super::tiles::{self, Summary, Symmetry};
use crate::PairMap;
use crate::neff::{CHUNK, mismatches, padded};

/// Times the root of Neff, it is added to the diagonal of the weighted sums of squares.
const RIDGE: f32 = 6.0;

pub fn summaries<const N: usize>(data: &OneHot, summary: &impl Summary<N>) -> [PairMap; N] {
    if !data.can_covary() {
        return tiles::zeros(data);
    }
    let ridge = RIDGE * data.neff.sqrt();
    if data.rows.len() < data.features.len() {
        let mut matrix = row_matrix(data, ridge);
        matrix.invert_and_negate();
        matrix.mirror();
        tiles::gather(data, Symmetry::Symmetric, summary, |tile| {
            strip_from_rows(data, &matrix, ridge, tile)
        })
    } else {
        let mut matrix = feature_matrix(data, ridge);
        matrix.invert_and_negate();
        tiles::gather(data, Symmetry::Symmetric, summary, |tile| {
            strip_from_features(data, &matrix, tile)
        })
    }
}

/// `X' W X + ridge`, for the centred features `X` and the weights `W`.
fn feature_matrix(data: &OneHot, ridge: f32) -> Symmetric {
    let size = data.features.len();
    let mut matrix = Symmetric::zeros(size);
    let mut columns = matrix.values.chunks_mut(size);
    let count = |tile| data.columns_of(tile).map(|i| data.features_of(i).len()).sum();
    let tiles: Vec<Vec<_>> =
        (0..data.tile_count()).map(|tile| columns.by_ref().take(count(tile)).collect()).collect();
    tiles.into_par_iter().enumerate().for_each(|(tile, columns)| {
        let strip = data.scatter(tile);
        let sites = data.columns_of(tile).enumerate();
        let features = sites.flat_map(|(site, i)| data.features_of(i).map(move |k| (site, k)));
        for ((site, k), column) in features.zip(columns) {
            for (value, lanes) in column[k..].iter_mut().zip(&strip[k..]) {
                *value = match data.features[k].symbol {
                    // A column's centred features add up to zero.
                    GAP => -lanes.sums()[site],
                    symbol => lanes.0[lane(site, symbol)],
                };
            }
            column[k] += ridge;
        }
    });
    matrix
}

/// Only the couplings to later columns are filled in.
fn strip_from_features(data: &OneHot, inverse: &Symmetric, tile: usize) -> Vec<Lanes> {
    let mut strip = vec![Lanes::ZERO; data.features.len()];
    for (site, i) in data.columns_of(tile).enumerate() {
        let later = data.features_of(i).end;
        for (k, a) in data.amino_acids_of(i) {
            let lane = lane(site, a);
            for (lanes, value) in strip[later..].iter_mut().zip(&inverse.column(k)[later..]) {
                lanes.0[lane] = value * data.neff;
            }
        }
    }
    strip
}

/// `R X X' R + ridge`, where `R` is the root of the weights.
fn row_matrix(data: &OneHot, ridge: f32) -> Symmetric {
    // Centring turns the rows' identities into `offset + offset - mismatches`.
    let squares: f64 = data.features.iter().map(|feature| f64::from(feature.share).powi(2)).sum();
    let rows: Vec<Row> = (data.rows.iter().zip(&data.weights))
        .map(|(row, weight)| {
            let shares = row.iter().zip(&data.frequencies).map(|(&a, f)| f[usize::from(a)]);
            let offset =
                (data.length() as f64 + squares) / 2.0 - shares.map(f64::from).sum::<f64>();
            Row { cells: padded(row), offset: offset as f32, root: weight.sqrt() }
        })
        .collect();
    let mut matrix = Symmetric::zeros(rows.len());
    matrix.values.par_chunks_mut(rows.len()).enumerate().for_each(|(index, column)| {
        products_with_first(&rows[index..], &mut column[index..]);
        column[index] += ridge;
    });
    matrix
}

struct Row {
    cells: Vec<[u8; CHUNK]>,
    offset: f32,
    root: f32,
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+popcnt",
    "x86_64+avx2+fma+popcnt"
))]
fn products_with_first(rows: &[Row], products: &mut [f32]) {
    let first = &rows[0];
    for (product, row) in products.iter_mut().zip(rows) {
        let distance = mismatches(&first.cells, &row.cells, usize::MAX) as f32;
        *product = first.root * row.root * (first.offset + row.offset - distance);
    }
}

/// Off its diagonal, minus the inverse of the features' matrix is `X' R K R X / ridge`, where `K`
/// is the inverse of the rows' matrix. Centring the `X` on the left does for both.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn strip_from_rows(data: &OneHot, inverse: &Symmetric, ridge: f32, tile: usize) -> Vec<Lanes> {
    /// The rows whose sums fit in the cache.
    const BAND: usize = 1024;
    let mut per_row = vec![Lanes::ZERO; data.rows.len()];
    for (band, per_row) in per_row.chunks_mut(BAND).enumerate() {
        let count = per_row.len();
        let mut sums = vec![0.0; WIDTH * count];
        for (index, row) in data.rows.iter().enumerate() {
            let (values, root) =
                (&inverse.column(index)[band * BAND..], data.weights[index].sqrt());
            for (site, &symbol) in row[data.columns_of(tile)].iter().enumerate() {
                if usize::from(symbol) != GAP {
                    let sums = &mut sums[lane(site, symbol.into()) * count..][..count];
                    for (sum, value) in sums.iter_mut().zip(values) {
                        *sum += root * value;
                    }
                }
            }
        }
        for (index, lanes) in per_row.iter_mut().enumerate() {
            let factor = -data.weights[band * BAND + index].sqrt() * data.neff / ridge;
            *lanes = Lanes(std::array::from_fn(|lane| factor * sums[lane * count + index]));
        }
    }
    let mut strip = vec![Lanes::ZERO; data.features.len()];
    multiply_transposed(data, &mut per_row, &mut strip);
    strip
}
