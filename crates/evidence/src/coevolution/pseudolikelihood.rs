//! Couplings by asymmetric pseudolikelihood (Ekeberg et al. 2014): each column is predicted from
//! all the others by a logistic regression with a ridge.
//!
//! Unlike the paper, we do not predict gaps, though they help to predict; we take a fixed number of
//! preconditioned conjugate gradient steps; and we average the two summaries of a pair, not its
//! two blocks of couplings, so that no block is kept.

use std::array::from_fn;
use std::sync::Mutex;

use contactrules_io::Pages;
use multiversion::multiversion;

use super::lanes::{Lanes, PerSite, SITES};
use super::one_hot::{GAP, OneHot, multiply, multiply_transposed};
use super::tiles::{self, Summary, Symmetry};
use crate::PairMap;
use crate::float::exp;

/// The penalty on a coupling is half its square, times this, the columns and the root of Neff.
const RIDGE: f32 = 0.01;
/// The same for a field's distance from the column's log frequency, with no other factor.
const FIELD_RIDGE: f32 = 1.0;
/// A step is shortened while the slope at its end is uphill by this share of the first slope.
const OVERSHOOT: f32 = 0.3;
const MAX_SHORTENINGS: usize = 8;

pub fn summaries<const N: usize>(
    data: &OneHot,
    steps: usize,
    summary: &impl Summary<N>,
) -> [PairMap; N] {
    if !data.can_covary() {
        return tiles::zeros(data);
    }
    let ridge = RIDGE * data.length() as f32 * data.neff.sqrt();
    // Handing the room from tile to tile spares the page faults of a new one.
    let spare_rooms = Mutex::new(Vec::new());
    tiles::gather(data, Symmetry::Asymmetric, summary, |tile| {
        let spare = spare_rooms.lock().unwrap().pop();
        let mut room = spare.unwrap_or_else(|| Room::new(data));
        let strip = fit(data, tile, ridge, steps, &mut room);
        spare_rooms.lock().unwrap().push(room);
        strip
    })
}

/// The working arrays of one fit, end to end.
struct Room(Pages<Lanes>);

impl Room {
    fn new(data: &OneHot) -> Self {
        Self(Pages::zeros(4 * data.rows.len() + 3 * (data.features.len() + 1)))
    }

    /// Zeros for each row, and for each parameter.
    fn arrays(&mut self, data: &OneHot) -> ([&mut [Lanes]; 4], [&mut [Lanes]; 3]) {
        let mut rest = &mut self.0[..];
        rest.fill(Lanes::ZERO);
        let mut take = |count| rest.split_off_mut(..count).expect("the room was made for them");
        (from_fn(|_| take(data.rows.len())), from_fn(|_| take(data.features.len() + 1)))
    }
}

/// The tile's regressions, seen from the rows.
struct Rows<'a> {
    observed: &'a [Lanes],
    /// Zero at a gap.
    weights: Vec<PerSite>,
    logits: &'a mut [Lanes],
    /// How the logits change along the direction of search.
    changes: &'a mut [Lanes],
    /// The expected counts less the observed ones.
    residuals: &'a mut [Lanes],
}

/// Returns a coupling for each feature, and then the field.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn fit(data: &OneHot, tile: usize, ridge: f32, steps: usize, room: &mut Room) -> Vec<Lanes> {
    let counts = data.lanes(tile, |i, a| data.neff * data.frequencies[i][a])
        + Lanes::spread([1.0 / GAP as f32; SITES]);
    let shares = counts.zip(Lanes::spread(counts.sums()), |count, total| count / total);
    let variances = counts.zip(shares, |count, share| count * (1.0 - share));
    let ([observed, logits, changes, residuals], [direction, gradient, scratch]) =
        room.arrays(data);
    data.observe(tile, observed);
    logits.fill(shares.map(f32::ln));
    let weights = observed.iter().map(|lanes| lanes.sums()).collect();
    let mut rows = Rows { observed, weights, logits, changes, residuals };
    advance(&mut rows, [0.0; SITES]);

    let field = data.features.len();
    // Each parameter's ridge, and the variance of what it multiplies.
    let mut terms: Vec<_> =
        data.features.iter().map(|f| (ridge, f.share * (1.0 - f.share))).collect();
    terms.push((FIELD_RIDGE, 1.0));
    let mut parameters = vec![Lanes::ZERO; field + 1];
    let mut last_size = [f32::INFINITY; SITES];
    let mut length = Lanes::ZERO;
    for _ in 0..steps {
        // The last changes are spent, so they can lend their room.
        rows.changes.copy_from_slice(rows.residuals);
        scratch[field] = multiply_transposed(data, rows.changes, &mut scratch[..field]);
        for (site, i) in data.columns_of(tile).enumerate() {
            // A column must not predict itself.
            let mask = Lanes::spread(from_fn(|other| f32::from(other != site)));
            for lanes in &mut scratch[data.features_of(i)] {
                *lanes = *lanes * mask;
            }
        }

        let (mut size, mut overlap) = (Lanes::ZERO, Lanes::ZERO);
        for (k, &(ridge, variance)) in terms.iter().enumerate() {
            // The last step is applied here, to save a pass over the parameters.
            parameters[k] += direction[k] * length;
            let slope = scratch[k] + parameters[k] * ridge;
            let scaled = slope.zip(variances, |slope, ours| slope / (ours * variance + ridge));
            size += scaled * slope;
            overlap += scaled * gradient[k];
            (gradient[k], scratch[k]) = (slope, scaled);
        }
        let (size, overlap) = (size.sums(), overlap.sums());
        // Polak and Ribière's rule.
        let momentum =
            Lanes::spread(from_fn(|s| ratio(size[s] - overlap[s], last_size[s]).max(0.0)));
        last_size = size;

        let [mut slope, mut penalty_slope, mut penalty_curvature] = [Lanes::ZERO; 3];
        for (k, &(ridge, _)) in terms.iter().enumerate() {
            let heading = direction[k] * momentum - scratch[k];
            (direction[k], scratch[k]) = (heading, heading);
            slope += heading * gradient[k];
            penalty_slope += heading * parameters[k] * ridge;
            penalty_curvature += heading * heading * ridge;
        }
        multiply(data, &mut scratch[..field], rows.changes);
        for change in &mut *rows.changes {
            *change += direction[field];
        }
        length = Lanes::spread(search_line(
            &mut rows,
            slope.sums(),
            penalty_slope.sums(),
            penalty_curvature.sums(),
        ));
    }
    for (parameter, &heading) in parameters.iter_mut().zip(&*direction) {
        *parameter += heading * length;
    }
    parameters
}

/// Moves each site by Newton's step along its direction, or less, and returns how far.
/// The logits are linear in the step, so a trial needs no product with the alignment.
fn search_line(
    rows: &mut Rows,
    slope: PerSite,
    penalty_slope: PerSite,
    penalty_curvature: PerSite,
) -> PerSite {
    let curvature = curvature(rows);
    let mut length: PerSite =
        from_fn(|s| ratio(-slope[s], curvature[s].max(0.0) + penalty_curvature[s]));
    let mut loss_slope = advance(rows, length);
    for _ in 0..MAX_SHORTENINGS {
        let shorter: PerSite = from_fn(|s| {
            let end = loss_slope[s] + penalty_slope[s] + length[s] * penalty_curvature[s];
            let overshoot = ratio(-end, slope[s]);
            if overshoot > OVERSHOOT { length[s] / (1.0 + overshoot.min(3.0)) } else { length[s] }
        });
        if shorter == length {
            break;
        }
        loss_slope = advance(rows, from_fn(|s| shorter[s] - length[s]));
        length = shorter;
    }
    length
}

/// Zero for a site that has nothing left to fit.
fn ratio(numerator: f32, denominator: f32) -> f32 {
    if denominator.abs() > 1e-10 { numerator / denominator } else { 0.0 }
}

/// The second derivative of the loss along the direction.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn curvature(rows: &Rows) -> PerSite {
    let (mut squares, mut means) = (Lanes::ZERO, [0.0; SITES]);
    for (n, &change) in rows.changes.iter().enumerate() {
        let weighted = (rows.residuals[n] + rows.observed[n]) * change;
        squares += weighted * change;
        let sums = weighted.sums();
        for s in 0..SITES {
            means[s] += sums[s] * sums[s] / rows.weights[n][s].max(f32::MIN_POSITIVE);
        }
    }
    let squares = squares.sums();
    from_fn(|s| squares[s] - means[s])
}

/// Moves the logits along the direction, and returns the slope of the loss there.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn advance(rows: &mut Rows, length: PerSite) -> PerSite {
    let (length, mut slope) = (Lanes::spread(length), Lanes::ZERO);
    for (n, &change) in rows.changes.iter().enumerate() {
        let logits = rows.logits[n] + change * length;
        let odds = (logits - Lanes::spread(logits.maxima())).map(|own| exp::<5>(own, -30.0));
        let (totals, mut scale) = (odds.sums(), rows.weights[n]);
        for s in 0..SITES {
            scale[s] /= totals[s];
        }
        let residuals = odds * Lanes::spread(scale) - rows.observed[n];
        (rows.logits[n], rows.residuals[n]) = (logits, residuals);
        slope += residuals * change;
    }
    slope.sums()
}
