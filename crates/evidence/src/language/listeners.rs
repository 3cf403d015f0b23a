//! The two reductions of attention: to weighted sums for all pairs, and to every map's value for a
//! few.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatRef, Par};
use multiversion::multiversion;
use rayon::prelude::*;

use super::attention::{Listener, Maps, ROWS, stride};
use super::elementwise::{add, sum};
use super::{HEADS, Regression};
use crate::{Level, PairMap};

/// ESM-2's own logistic regression (Rao et al., ICLR 2021), on maps that are made symmetric and
/// corrected for their average product.
pub struct ContactHead {
    pub weights: Vec<f32>,
    pub bias: f32,
}

/// Sums the head and the projections. The head's correction needs only each map's totals by residue,
/// so it can wait until the end.
pub struct Projector<'a> {
    head: &'a ContactHead,
    projections: Option<&'a Regression>,
    residues: usize,
}

/// Of one group of residues.
pub struct Sums {
    first: usize,
    /// By row and then residue: the head's sum, and then each projection's.
    sums: Mat<f32>,
    /// By residue and then map: the attention that passes between it and the group, either way.
    totals: Mat<f32>,
}

impl<'a> Projector<'a> {
    pub fn new(
        head: &'a ContactHead,
        projections: Option<&'a Regression>,
        residues: usize,
    ) -> Self {
        Self { head, projections, residues }
    }

    fn biases(&self) -> &[f32] {
        self.projections.map_or(&[], Regression::biases)
    }

    pub fn groups(&self) -> Vec<Sums> {
        let group = |first| Sums {
            first,
            sums: Mat::zeros(ROWS * stride(self.residues), 1 + self.biases().len()),
            totals: Mat::zeros(self.residues, self.head.weights.len()),
        };
        (0..self.residues).into_par_iter().step_by(ROWS).map(group).collect()
    }

    pub fn finish(&self, groups: &[Sums]) -> (PairMap, Vec<PairMap<Level>>) {
        let (length, stride) = (self.residues, stride(self.residues));
        let both_ways = |column: usize, i: usize, j: usize| {
            let one_way = |from: usize, to: usize| {
                groups[from / ROWS].sums[(from % ROWS * stride + to, column)]
            };
            one_way(i, j) + one_way(j, i)
        };

        let mut totals = Mat::zeros(length, self.head.weights.len());
        groups.iter().for_each(|group| totals += &group.totals);
        let mut scaled = totals.clone();
        for (map, weight) in self.head.weights.iter().enumerate() {
            let column = scaled.col_as_slice_mut(map);
            let scale = weight / sum(column).max(f32::MIN_POSITIVE);
            column.iter_mut().for_each(|total| *total *= scale);
        }
        let mut expected = Mat::zeros(length, length);
        matmul(&mut expected, Accum::Replace, &scaled, totals.transpose(), 1.0, Par::Seq);

        let head =
            PairMap::from_fn(length, |i, j| both_ways(0, i, j) - expected[(j, i)] + self.head.bias);
        let projection = |(target, bias): (usize, &f32)| {
            PairMap::from_fn(length, |i, j| Level::of(both_ways(1 + target, i, j) + bias))
        };
        (head, self.biases().par_iter().enumerate().map(projection).collect())
    }
}

impl Listener for Projector<'_> {
    type Group = Sums;

    fn hear(&self, layer: usize, maps: Maps, Sums { first, sums, totals }: &mut Sums) {
        let cells = maps.rows * maps.stride;
        for head in 0..HEADS {
            let map = layer * HEADS + head;
            let (values, weight) =
                (&mut maps.values[head * maps.head_stride..][..cells], self.head.weights[map]);
            let rows = values
                .chunks_exact_mut(maps.stride)
                .zip(sums.col_as_slice_mut(0).chunks_exact_mut(maps.stride));
            for (residue, (row, head_sums)) in (*first..).zip(rows) {
                let totals = totals.col_as_slice_mut(map);
                totals[residue] += sum(&row[..self.residues]);
                add(totals, row);
                add_weighted_and_take_roots(head_sums, weight, row);
            }
        }
        if let Some(projections) = self.projections {
            let roots = MatRef::from_column_major_slice_with_stride(
                maps.values,
                cells,
                HEADS,
                maps.head_stride,
            );
            let weights = projections.weights().subrows(layer * HEADS, HEADS);
            matmul(
                sums.submatrix_mut(0, 1, cells, weights.ncols()),
                Accum::Add,
                roots,
                weights,
                1.0,
                Par::Seq,
            );
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn add_weighted_and_take_roots(sums: &mut [f32], weight: f32, row: &mut [f32]) {
    for (sum, value) in sums.iter_mut().zip(row) {
        *sum += weight * *value;
        *value = value.sqrt();
    }
}

/// Keeps the [features](super::Features::pairs) of some pairs.
pub struct Sampler {
    pub maps: usize,
}

/// The attention that one residue of a pair pays to the other.
pub struct Half {
    pair: usize,
    row: usize,
    other: usize,
    roots: Vec<f32>,
}

impl Sampler {
    pub fn groups(&self, count: usize, pairs: &[(usize, usize)]) -> Vec<Vec<Half>> {
        let mut groups: Vec<Vec<Half>> = (0..count).map(|_| Vec::new()).collect();
        for (pair, &(i, j)) in pairs.iter().enumerate() {
            for (from, other) in [(i, j), (j, i)] {
                let roots = Vec::with_capacity(self.maps);
                groups[from / ROWS].push(Half { pair, row: from % ROWS, other, roots });
            }
        }
        groups
    }

    pub fn finish(&self, groups: &[Vec<Half>], pairs: usize) -> Vec<f32> {
        let mut features = vec![0.0; pairs * self.maps];
        for half in groups.iter().flatten() {
            add(&mut features[half.pair * self.maps..][..self.maps], &half.roots);
        }
        features
    }
}

impl Listener for Sampler {
    type Group = Vec<Half>;

    fn hear(&self, _: usize, maps: Maps, halves: &mut Vec<Half>) {
        for Half { row, other, roots, .. } in halves {
            roots.extend((0..HEADS).map(|head| maps.row(head, *row)[*other].sqrt()));
        }
    }
}
