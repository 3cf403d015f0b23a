//! What is read from a pair's 20 x 20 block of couplings. Gaps are left out, and each block is
//! centred on both sides, since a shift of a row or a column changes no probability.
//!
//! The usual score is the Frobenius norm in the zero-sum gauge (Ekeberg et al. 2013). Ours weighs
//! each amino acid by a small power of its frequency, so those that a column lacks do not count.

use std::array::from_fn;
use std::ops::Range;

use multiversion::multiversion;

use super::chemistry::{ANY, Scale};
use super::lanes::{Lanes, PerSite};
use super::one_hot::OneHot;
use super::tiles::Summary;
use crate::float::larger;

const FREQUENCY_POWER: f32 = 0.1;

/// One number from a block.
#[derive(Clone, Copy)]
pub enum Reading {
    /// The norm of the couplings within a class.
    Norm(Scale),
    /// The norm in which every amino acid counts alike, seen or not.
    PlainNorm,
    /// The largest coupling.
    Strongest,
    /// The coupling of the query's own two residues.
    Query,
    /// Positive if high values of the scale favour high ones.
    Alike(Scale),
    /// Positive if high values favour low ones.
    Opposite(Scale),
}

impl Reading {
    /// Whether it can be negative.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Query | Self::Alike(_) | Self::Opposite(_))
    }
}

/// A reading's view of one column.
struct Side {
    weights: Scale,
    /// The weights over their sum.
    shares: Scale,
    /// For a signed reading, the vector that the block is multiplied by. It adds up to zero.
    contrast: Scale,
}

impl Side {
    fn new(reading: Reading, frequencies: &[f32], query: u8) -> Self {
        let weights: Scale = match reading {
            Reading::PlainNorm => ANY,
            Reading::Norm(class) => from_fn(|a| class[a] * frequencies[a].powf(FREQUENCY_POWER)),
            _ => from_fn(|a| frequencies[a].powf(FREQUENCY_POWER)),
        };
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        let shares = weights.map(|weight| weight / total);
        let contrast = match reading {
            Reading::Query if usize::from(query) < shares.len() => {
                from_fn(|a| f32::from(a == usize::from(query)) - shares[a])
            }
            Reading::Alike(scale) | Reading::Opposite(scale) => {
                let mean: f32 = scale.iter().zip(shares).map(|(value, share)| value * share).sum();
                from_fn(|a| (scale[a] - mean) * weights[a])
            }
            _ => Scale::default(),
        };
        Self { weights, shares, contrast }
    }
}

/// Takes `N` readings of every block.
pub struct Reader<'a, const N: usize> {
    data: &'a OneHot,
    readings: [(Reading, Vec<Side>); N],
}

impl<'a, const N: usize> Reader<'a, N> {
    pub fn new(data: &'a OneHot, readings: [Reading; N]) -> Self {
        let columns = data.frequencies.iter().zip(&data.rows[0]);
        let sides =
            |reading| columns.clone().map(|(f, &query)| Side::new(reading, f, query)).collect();
        Self { data, readings: readings.map(|reading| (reading, sides(reading))) }
    }
}

impl<const N: usize> Summary<N> for Reader<'_, N> {
    fn of(&self, tile: usize, strip: &[Lanes], partners: Range<usize>) -> Vec<[PerSite; N]> {
        let data = self.data;
        let ours = self.readings.each_ref().map(|(_, sides)| Ours {
            weights: data.lanes(tile, |i, a| sides[i].weights[a]),
            shares: data.lanes(tile, |i, a| sides[i].shares[a]),
            contrast: data.lanes(tile, |i, a| sides[i].contrast[a]),
        });
        let read = |j: usize, index: usize| {
            let (reading, sides) = &self.readings[index];
            let (ours, theirs) = (&ours[index], &sides[j]);
            match reading {
                Reading::Norm(_) | Reading::PlainNorm => norm(data, strip, j, ours, theirs),
                Reading::Strongest => strongest(data, strip, j, ours, theirs),
                Reading::Query | Reading::Alike(_) => project(data, strip, j, ours, theirs),
                Reading::Opposite(_) => project(data, strip, j, ours, theirs).map(|x| -x),
            }
        };
        partners.map(|j| from_fn(|index| read(j, index))).collect()
    }
}

/// The [`Side`]s of a tile's columns.
struct Ours {
    weights: Lanes,
    shares: Lanes,
    contrast: Lanes,
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn norm(data: &OneHot, strip: &[Lanes], j: usize, ours: &Ours, theirs: &Side) -> PerSite {
    let (mut means, mut squares) = (Lanes::ZERO, Lanes::ZERO);
    for (k, b) in data.amino_acids_of(j) {
        let centred = strip[k] - Lanes::spread((strip[k] * ours.shares).sums());
        means += centred * theirs.shares[b];
        squares += centred * centred * theirs.shares[b];
    }
    let total: f32 = theirs.weights.iter().sum();
    ((squares - means * means) * ours.weights).sums().map(|sum| (sum * total).max(0.0).sqrt())
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn strongest(data: &OneHot, strip: &[Lanes], j: usize, ours: &Ours, theirs: &Side) -> PerSite {
    let (mut means, mut largest) = (Lanes::ZERO, Lanes::ZERO);
    for (k, b) in data.amino_acids_of(j) {
        means += strip[k] * theirs.shares[b];
    }
    for (k, _) in data.amino_acids_of(j) {
        let centred = strip[k] - means;
        largest = largest.zip(centred - Lanes::spread((centred * ours.shares).sums()), larger);
    }
    largest.zip(ours.shares, |value, share| if share > 0.0 { value } else { 0.0 }).maxima()
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn project(data: &OneHot, strip: &[Lanes], j: usize, ours: &Ours, theirs: &Side) -> PerSite {
    let mut sum = Lanes::ZERO;
    for (k, b) in data.amino_acids_of(j) {
        sum += strip[k] * theirs.contrast[b];
    }
    (sum * ours.contrast).sums()
}
