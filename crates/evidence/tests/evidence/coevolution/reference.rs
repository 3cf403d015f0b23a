//! The three scores against the formulas of the manual, worked out slowly in double precision.

use std::array::from_fn;
use std::iter::zip;

use contactrules_evidence::PairMap;
use contactrules_evidence::coevolution::{Score, Settings};
use contactrules_protein::Alignment;
use rand::RngExt;

use super::{family, plant};

const GAP: usize = 20;
const SYMBOLS: usize = 21;

struct Naive {
    rows: Vec<(Vec<usize>, f64)>,
    length: usize,
    neff: f64,
}

impl Naive {
    fn new(family: &Alignment) -> Self {
        let length = family.query().len();
        let is_near =
            |a: &[u8], b: &[u8]| 5 * zip(a, b).filter(|(x, y)| x == y).count() >= 4 * length;
        let weight = |row| 1.0 / family.rows().filter(|other| is_near(row, other)).count() as f64;
        let symbols = |row: &[u8]| row.iter().map(|&cell| usize::from(cell).min(GAP)).collect();
        let rows: Vec<_> = family.rows().map(|row| (symbols(row), weight(row))).collect();
        Self { neff: rows.iter().map(|(_, weight)| weight).sum(), rows, length }
    }

    fn joint(&self, i: usize, j: usize) -> [[f64; SYMBOLS]; SYMBOLS] {
        let mut shares = [[0.0; SYMBOLS]; SYMBOLS];
        self.rows.iter().for_each(|(row, weight)| shares[row[i]][row[j]] += weight / self.neff);
        shares
    }

    fn frequencies(&self, i: usize) -> [f64; SYMBOLS] {
        self.joint(i, i).map(|row| row.iter().sum())
    }

    fn norm(&self, i: usize, j: usize, block: impl Fn(usize, usize) -> f64) -> f64 {
        let [u, v] = [i, j].map(|column| self.frequencies(column).map(|f| f.powf(0.1)));
        let mean = |weights: &[f64], of: &dyn Fn(usize) -> f64| {
            (0..GAP).map(|a| weights[a] * of(a)).sum::<f64>() / weights[..GAP].iter().sum::<f64>()
        };
        let half = |a, b| block(a, b) - mean(&v, &|other| block(a, other));
        let centred = |a, b| half(a, b) - mean(&u, &|other| half(other, b));
        cells().map(|(a, b)| u[a] * v[b] * centred(a, b).powi(2)).sum::<f64>().sqrt()
    }

    /// Column `i`'s couplings, by feature and then amino acid, from accelerated gradient descent.
    fn regression(&self, i: usize) -> Vec<[f64; GAP]> {
        let field = self.length * SYMBOLS;
        let ridge = 0.01 * self.length as f64 * self.neff.sqrt();
        let shares: Vec<f64> = (0..self.length).flat_map(|j| self.frequencies(j)).collect();
        let prior: [f64; GAP] = from_fn(|a| (self.neff * shares[i * SYMBOLS + a] + 0.05).ln());
        let examples: Vec<_> = (self.rows.iter().filter(|(row, _)| row[i] != GAP))
            .map(|(row, weight)| {
                let seen = (0..field).filter(|&k| k / SYMBOLS != i && shares[k] > 0.0);
                let inputs =
                    seen.map(|k| (k, f64::from(row[k / SYMBOLS] == k % SYMBOLS) - shares[k]));
                (inputs.chain([(field, 1.0)]).collect::<Vec<_>>(), row[i], weight)
            })
            .collect();
        let [mut parameters, mut velocity] = from_fn(|_| vec![[0.0; GAP]; field + 1]);
        for _ in 0..250 {
            let mut gradient: Vec<_> = parameters.iter().map(|p| p.map(|x| x * ridge)).collect();
            gradient[field] = parameters[field];
            for (inputs, answer, weight) in &examples {
                let logit =
                    |a: usize| inputs.iter().map(|&(k, x)| x * parameters[k][a]).sum::<f64>();
                let odds: [f64; GAP] = from_fn(|a| (prior[a] + logit(a)).exp());
                let total: f64 = odds.iter().sum();
                for (a, odds) in odds.iter().enumerate() {
                    let residual = *weight * (odds / total - f64::from(a == *answer));
                    inputs.iter().for_each(|&(k, x)| gradient[k][a] += x * residual);
                }
            }
            let moving = zip(parameters.as_flattened_mut(), velocity.as_flattened_mut());
            for ((parameter, velocity), slope) in moving.zip(gradient.as_flattened()) {
                *velocity = 0.85 * *velocity - slope / self.neff;
                *parameter += *velocity;
            }
        }
        parameters
    }
}

fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..GAP).flat_map(|a| (0..GAP).map(move |b| (a, b)))
}

fn corrected(length: usize, value: impl FnMut(usize, usize) -> f64) -> PairMap<f64> {
    let map = PairMap::from_fn(length, value);
    let others = |i| (0..length).filter(move |&j| j != i);
    let mean = |i| others(i).map(|j| map.get(i, j)).sum::<f64>() / (length - 1) as f64;
    let overall = map.values().iter().sum::<f64>() / map.values().len() as f64;
    PairMap::from_fn(length, |i, j| map.get(i, j) - mean(i) * mean(j) / overall)
}

/// Within `tolerance` times the largest value.
pub fn assert_close(found: &PairMap, expected: &PairMap<f64>, tolerance: f64) {
    let largest = expected.values().iter().fold(0.0, |largest, x| x.abs().max(largest));
    for (&found, expected) in zip(found.values(), expected.values()) {
        let error = (f64::from(found) - expected).abs();
        assert!(error < tolerance * largest, "{found} for {expected}; the largest is {largest}");
    }
}

/// With a coupled pair, a conserved column, and rows that are near enough to share their weight.
fn related(depth: usize, length: usize) -> Alignment {
    let mut last: Vec<u8> = Vec::new();
    family(depth, length, |row, random| {
        plant(row, (1, 5), &[b"KE", b"EK", b"AA"], random);
        row[2] = b'G';
        if !last.is_empty() && random.random_bool(0.3) {
            row[1..].copy_from_slice(&last[1..]);
        }
        last = row.to_vec();
    })
}

#[test]
fn mutual_information_is_the_direct_sum() {
    let family = related(1100, 11);
    let naive = Naive::new(&family);
    let expected = corrected(naive.length, |i, j| {
        let joint = naive.joint(i, j);
        let total: f64 = cells().map(|(a, b)| joint[a][b]).sum();
        let terms = cells().filter(|&(a, b)| joint[a][b] > 0.0).map(|(a, b)| {
            let ours: f64 = joint[a][..GAP].iter().sum();
            let theirs: f64 = joint[..GAP].iter().map(|row| row[b]).sum();
            joint[a][b] * (joint[a][b] * total / (ours * theirs)).ln()
        });
        terms.sum()
    });
    assert_close(&Score::MutualInformation.of(&family, &Settings::default()), &expected, 1e-4);
}

#[test]
fn mean_field_is_the_direct_inverse_by_either_route() {
    // About 420 features, so that both matrices take three blocks of pivots.
    for depth in [390, 500] {
        let family = related(depth, 23);
        let naive = Naive::new(&family);
        let size = naive.length * SYMBOLS;
        // With the identity to its right, for Gauss-Jordan elimination.
        let mut matrix = vec![vec![0.0; 2 * size]; size];
        for (k, row) in matrix.iter_mut().enumerate() {
            let (i, a) = (k / SYMBOLS, k % SYMBOLS);
            let ours = naive.frequencies(i)[a];
            for j in 0..naive.length {
                let (joint, theirs) = (naive.joint(i, j)[a], naive.frequencies(j));
                (0..SYMBOLS).for_each(|b| row[j * SYMBOLS + b] = joint[b] - ours * theirs[b]);
            }
            row[k] += 6.0 / naive.neff.sqrt();
            row[size + k] = 1.0;
        }
        for k in 0..size {
            let pivot: Vec<f64> = matrix[k].iter().map(|value| value / matrix[k][k]).collect();
            for row in &mut matrix {
                let factor = row[k];
                zip(row, &pivot).for_each(|(value, pivot)| *value -= factor * pivot);
            }
            matrix[k] = pivot;
        }
        let expected = corrected(naive.length, |i, j| {
            naive.norm(i, j, |a, b| matrix[i * SYMBOLS + a][size + j * SYMBOLS + b])
        });
        assert_close(&Score::MeanField.of(&family, &Settings::default()), &expected, 1e-3);
    }
}

#[test]
fn pseudolikelihood_reaches_the_optimum_of_gradient_descent() {
    let family = related(80, 7);
    let naive = Naive::new(&family);
    let fits: Vec<_> = (0..naive.length).map(|i| naive.regression(i)).collect();
    let one_way = |i: usize, j| naive.norm(i, j, |a, b| fits[i][j * SYMBOLS + b][a]);
    let expected = corrected(naive.length, |i, j| (one_way(i, j) + one_way(j, i)) / 2.0);
    // Steps taken after convergence must do no harm.
    for (score_steps, tolerance) in [(Settings::default().score_steps, 0.02), (300, 0.002)] {
        let settings = Settings { score_steps, ..Settings::default() };
        assert_close(&Score::Pseudolikelihood.of(&family, &settings), &expected, tolerance);
    }
}
