//! Logistic regression of many targets on the same features, by preconditioned conjugate gradients.
//! One pass over the features serves every target.

use faer::linalg::matmul::matmul;
use faer::linalg::solvers::DenseSolveCore;
use faer::{Accum, ColRef, Mat, MatRef, Par, Side};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const ITERATIONS: usize = 16;
/// Examples are summed in tiles of this many, in order, whatever the threads.
const TILE: usize = 4096;
/// Stands for p(1 - p) in the preconditioner, which all targets share.
const USUAL_CURVATURE: f32 = 0.1;

/// A weighted sum of the features for each target: its log-odds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Regression {
    /// By feature, then target.
    weights: Vec<f32>,
    biases: Vec<f32>,
}

fn product(left: MatRef<f32>, right: MatRef<f32>) -> Mat<f32> {
    let mut product = Mat::zeros(left.nrows(), right.ncols());
    matmul(&mut product, Accum::Replace, left, right, 1.0, Par::Seq);
    product
}

/// Examples in columns, with their log-odds so far.
struct Tile<'a> {
    features: Mat<f32>,
    labels: MatRef<'a, f32>,
    log_odds: Mat<f32>,
    /// What a whole step would add to the log-odds.
    change: Mat<f32>,
}

impl Tile<'_> {
    fn probability(&self, target: usize, example: usize) -> f32 {
        crate::sigmoid(self.log_odds[(target, example)])
    }

    fn gradient(&self) -> Mat<f32> {
        let (targets, examples) = self.labels.shape();
        let errors =
            Mat::from_fn(targets, examples, |t, e| self.labels[(t, e)] - self.probability(t, e));
        product(self.features.as_ref(), errors.transpose())
    }

    /// The loss's curvature along each target's `direction`.
    fn curvature(&mut self, direction: &Mat<f32>) -> Mat<f32> {
        self.change = product(direction.transpose(), self.features.as_ref());
        Mat::from_fn(self.labels.nrows(), 1, |target, _| {
            let term = |example| {
                let p = self.probability(target, example);
                p * (1.0 - p) * self.change[(target, example)].powi(2)
            };
            (0..self.labels.ncols()).map(term).sum()
        })
    }
}

fn sum_over<'a>(
    tiles: &mut [Tile<'a>],
    term: impl Fn(&mut Tile<'a>) -> Mat<f32> + Sync,
) -> Mat<f32> {
    let mut batch_sums = tiles.chunks_mut(8).map(|batch| {
        let terms: Vec<_> = batch.par_iter_mut().map(&term).collect();
        terms.into_iter().reduce(|sum, term| sum + term).expect("a batch has tiles")
    });
    let first = batch_sums.next().expect("there are examples");
    batch_sums.fold(first, |sum, term| sum + term)
}

fn dot(a: ColRef<f32>, b: ColRef<f32>) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| a * b).sum()
}

impl Regression {
    /// `features` and `labels` hold a row for each of `examples`, of which there must be some. Labels
    /// lie from 0 to 1. `ridge` is the penalty on the weights of the standardised features.
    pub fn fit(features: Vec<f32>, labels: &[f32], examples: usize, ridge: f32) -> Self {
        let (width, targets) = (features.len() / examples, labels.len() / examples);
        let (means, spreads) = moments(&features, width);
        // Taking the tiles from the end frees the features as it goes.
        let (mut features, mut tiles) = (features, Vec::new());
        for labels in labels.rchunks(TILE * targets) {
            let count = labels.len() / targets;
            let rows = features.split_off(features.len() - count * width);
            features.shrink_to_fit();
            let standard =
                |f, e| if f == width { 1.0 } else { (rows[e * width + f] - means[f]) / spreads[f] };
            tiles.push(Tile {
                features: Mat::from_fn(width + 1, count, standard),
                labels: MatRef::from_column_major_slice(labels, targets, count),
                log_odds: Mat::zeros(targets, count),
                change: Mat::new(),
            });
        }

        let fitted = descend(&mut tiles, ridge);
        let weight = |feature: usize, target| fitted[(feature, target)] / spreads[feature];
        let shift = |target| (0..width).map(|f| weight(f, target) * means[f]).sum::<f32>();
        Self {
            weights: (0..width * targets).map(|at| weight(at / targets, at % targets)).collect(),
            biases: (0..targets).map(|target| fitted[(width, target)] - shift(target)).collect(),
        }
    }

    /// Whether it has this shape.
    pub fn is_for(&self, features: usize, targets: usize) -> bool {
        self.biases.len() == targets && self.weights.len() == features * targets
    }

    /// A row for each feature and a column for each target.
    pub(super) fn weights(&self) -> MatRef<'_, f32> {
        let targets = self.biases.len();
        MatRef::from_row_major_slice(&self.weights, self.weights.len() / targets, targets)
    }

    pub(super) fn biases(&self) -> &[f32] {
        &self.biases
    }

    /// For each target, the log-odds of each row of `features`.
    pub fn apply(&self, features: &[f32]) -> Vec<Vec<f32>> {
        let width = self.weights().nrows();
        let rows = MatRef::from_row_major_slice(features, features.len() / width, width);
        let sums = product(rows, self.weights());
        let with_bias =
            |(sums, bias): (ColRef<f32>, &f32)| sums.iter().map(|sum| sum + bias).collect();
        sums.col_iter().zip(&self.biases).map(with_bias).collect()
    }
}

/// Each feature's mean and standard deviation.
fn moments(features: &[f32], width: usize) -> (Vec<f32>, Vec<f32>) {
    let (mut sums, count) = (vec![(0.0, 0.0); width], (features.len() / width) as f64);
    for row in features.chunks_exact(width) {
        for (sum, value) in sums.iter_mut().zip(row.iter().copied().map(f64::from)) {
            *sum = (sum.0 + value / count, sum.1 + value * value / count);
        }
    }
    let spread = |mean: f64, square: f64| (square - mean * mean).max(1e-8).sqrt() as f32;
    sums.into_iter().map(|(mean, square)| (mean as f32, spread(mean, square))).unzip()
}

/// The weights, a column for each target.
fn descend(tiles: &mut [Tile], ridge: f32) -> Mat<f32> {
    let (width, targets) = (tiles[0].features.nrows(), tiles[0].labels.nrows());
    let gram = sum_over(tiles, |tile| product(tile.features.as_ref(), tile.features.transpose()));
    let diagonal = |row, column| if row == column { ridge } else { 0.0 };
    let hessian =
        Mat::from_fn(width, width, |r, c| USUAL_CURVATURE * gram[(r, c)] + diagonal(r, c));
    let inverse = hessian.llt(Side::Lower).expect("the ridge keeps it positive").inverse();

    let mut weights = Mat::zeros(width, targets);
    let (mut direction, mut last_gradient) = (weights.clone(), weights.clone());
    let mut last_sizes = vec![f32::INFINITY; targets];
    for _ in 0..ITERATIONS {
        let gradient = sum_over(tiles, |tile| tile.gradient()) - &weights * faer::Scale(ridge);
        let scaled = product(inverse.as_ref(), gradient.as_ref());
        for (target, last_size) in last_sizes.iter_mut().enumerate() {
            // Polak and Ribière's share of the last direction.
            let size = dot(gradient.col(target), scaled.col(target));
            let kept =
                ((size - dot(last_gradient.col(target), scaled.col(target))) / *last_size).max(0.0);
            (0..width).for_each(|f| {
                direction[(f, target)] = scaled[(f, target)] + kept * direction[(f, target)]
            });
            *last_size = size.max(f32::MIN_POSITIVE);
        }
        let curvature = sum_over(tiles, |tile| tile.curvature(&direction));
        let newton_step = |target| {
            let along = direction.col(target);
            dot(gradient.col(target), along)
                / (curvature[(target, 0)] + ridge * dot(along, along)).max(1e-20)
        };
        let steps: Vec<f32> = (0..targets).map(newton_step).collect();
        weights += Mat::from_fn(width, targets, |f, target| steps[target] * direction[(f, target)]);
        tiles.par_iter_mut().for_each(|Tile { log_odds, change, .. }| {
            *log_odds += Mat::from_fn(targets, change.ncols(), |t, e| steps[t] * change[(t, e)]);
        });
        last_gradient = gradient;
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_weights_are_recovered_beside_a_constant_feature() {
        let rows: Vec<[f32; 3]> =
            (0..10_000).map(|n| [(n % 100) as f32 / 25.0, (n % 37) as f32 + 50.0, 2.0]).collect();
        let truths = |row: &[f32; 3]| [1.5 * row[0] - 0.1 * row[1] + 2.0, -0.5 * row[0]];
        let labels: Vec<f32> =
            rows.iter().flat_map(truths).map(|x| 1.0 / (1.0 + (-x).exp())).collect();
        let fitted = Regression::fit(rows.concat(), &labels, rows.len(), 0.01);
        let found = fitted.apply(&rows.concat());
        for (at, row) in rows.iter().enumerate() {
            assert!((0..2).all(|target| (found[target][at] - truths(row)[target]).abs() < 0.01));
        }
    }
}
