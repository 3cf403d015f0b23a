//! The inverse of a positive definite matrix, in place, by sweeping blocks of pivots (Goodnight
//! 1979). It takes as many operations as the route through a Cholesky factor, but needs no second
//! matrix, and nearly all are products of fixed blocks, which any number of threads can share.

use contactrules_io::Pages;
use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use multiversion::multiversion;
use rayon::prelude::*;

const BLOCK: usize = 192;
/// Far above rounding error for the matrices here, which a ridge keeps well conditioned.
const TOLERANCE: f64 = 0.05;

/// A symmetric matrix, column by column, of which only the lower triangle counts.
pub struct Symmetric {
    pub size: usize,
    pub values: Pages<f32>,
}

impl Symmetric {
    pub fn zeros(size: usize) -> Self {
        Self { size, values: Pages::zeros(size * size) }
    }

    #[inline]
    pub fn column(&self, index: usize) -> &[f32] {
        &self.values[index * self.size..][..self.size]
    }

    /// Replaces the matrix with minus its inverse.
    ///
    /// # Panics
    /// If the result fails to undo the matrix on a probe, which only a bug can cause.
    pub fn invert_and_negate(&mut self) {
        let probe: Vec<f64> = (0..self.size).map(|k| (k as f64).cos()).collect();
        let image = self.times(&probe);
        for start in (0..self.size).step_by(BLOCK) {
            self.sweep(start, BLOCK.min(self.size - start));
        }
        let squares: f64 =
            self.times(&image).iter().zip(&probe).map(|(a, b)| (a + b).powi(2)).sum();
        let error = (squares / self.size as f64).sqrt();
        assert!(
            error < TOLERANCE,
            "the inverse of a matrix of size {} is off by {error}",
            self.size
        );
    }

    /// Makes the upper triangle count too.
    pub fn mirror(&mut self) {
        // In bands, so that the rows being written stay in the cache.
        const BAND: usize = 16;
        for start in (0..self.size).step_by(BAND) {
            for i in start..self.size {
                for j in start..i.min(start + BAND) {
                    self.values[i * self.size + j] = self.values[j * self.size + i];
                }
            }
        }
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vec![0.0; self.size];
        for j in 0..self.size {
            let column = self.column(j);
            let mut sum = f64::from(column[j]) * vector[j];
            for i in j + 1..self.size {
                product[i] += f64::from(column[i]) * vector[j];
                sum += f64::from(column[i]) * vector[i];
            }
            product[j] += sum;
        }
        product
    }

    fn sweep(&mut self, start: usize, width: usize) {
        let size = self.size;
        let panel =
            Mat::from_fn(size, width, |i, j| self.column(i.min(start + j))[i.max(start + j)]);
        let mut pivots: Vec<f32> =
            (0..width * width).map(|k| panel[(start + k % width, k / width)]).collect();
        sweep_each_pivot(&mut pivots, width);
        let pivots = MatRef::from_column_major_slice(&pivots, width, width);

        // Transposed, so that a block of the panel's rows is one slice.
        let mut solved = vec![0.0; width * size];
        solved.par_chunks_mut(width * BLOCK).enumerate().for_each(|(block, values)| {
            let count = values.len() / width;
            let target = MatMut::from_column_major_slice_mut(values, width, count);
            let rows = panel.subrows(block * BLOCK, count);
            matmul(target, Accum::Replace, pivots, rows.transpose(), -1.0, Par::Seq);
        });
        let solved = MatRef::from_column_major_slice(&solved, width, size);

        let blocks = self.values.par_chunks_mut(size * BLOCK).with_max_len(1);
        blocks.enumerate().for_each(|(block, values)| {
            let (first, count) = (block * BLOCK, values.len() / size);
            let mut target = MatMut::from_column_major_slice_mut(values, size, count);
            if first == start {
                target.copy_from(solved.transpose());
                target.subrows_mut(start, width).copy_from(pivots);
                return;
            }
            let ours = solved.subcols(first, count);
            let mut update = |from: usize, to: usize| {
                let rows = target.as_mut().subrows_mut(from, to - from);
                matmul(rows, Accum::Add, panel.subrows(from, to - from), ours, -1.0, Par::Seq);
            };
            if first > start {
                update(first, size);
            } else {
                update(first, start);
                update(start + width, size);
                target.subrows_mut(start, width).copy_from(ours);
            }
        });
    }
}

/// Replaces a small, whole symmetric matrix with minus its inverse.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn sweep_each_pivot(values: &mut [f32], size: usize) {
    for k in 0..size {
        let pivots = values[k * size..][..size].to_vec();
        for (j, column) in values.chunks_exact_mut(size).enumerate() {
            let factor = if j == k { -1.0 } else { pivots[j] } / pivots[k];
            if j == k {
                column.fill(0.0);
            }
            for (value, pivot) in column.iter_mut().zip(&pivots) {
                *value -= factor * pivot;
            }
            column[k] = factor;
        }
    }
}
