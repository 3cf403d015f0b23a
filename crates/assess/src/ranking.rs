//! Compares methods over targets by their ranks, after Demšar (JMLR 7:1, 2006).
//!
//! Friedman's statistic is corrected for ties, as SciPy's is. Holm's and Nemenyi's tests use the
//! standard error of untied ranks, as Demšar does, so ties make them cautious.

use serde::Serialize;
use statrs::distribution::{ChiSquared, Continuous, ContinuousCDF, Normal};
use statrs::statistics::{Data, OrderStatistics, RankTieBreaker};

/// The level of every test.
pub const SIGNIFICANCE: f64 = 0.05;

/// Scores are ranked in steps of this size, so that the order of a sum's terms breaks no tie.
const GRAIN: f64 = 1e-9;

/// How some methods compare by one score.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct RankTest {
    /// Whether the methods differ at all.
    pub friedman: Friedman,
    /// By Nemenyi's test, any two methods differ if their average ranks are this far apart.
    pub critical_difference: f64,
    /// The best average rank first.
    pub standings: Vec<Standing>,
}

/// Friedman's test.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Friedman {
    /// Chi-squared, with one degree of freedom fewer than there are methods.
    pub statistic: f64,
    /// The chance of ranks so unequal if the methods were alike.
    pub p: f64,
}

/// One method's result.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Standing {
    /// Its place among the scores of a target.
    pub method: usize,
    /// Its mean score.
    pub mean: f64,
    /// On each target the best method has rank 1, and tied ones share the mean of their ranks.
    pub average_rank: f64,
    /// Two-sided, against the best method, and adjusted by Holm's procedure. The best has none.
    pub holm_p: Option<f64>,
    /// Whether Friedman's test and then Holm's are both significant.
    pub is_worse: bool,
}

impl RankTest {
    /// `scores` has a row for each target, with each method's score; higher is better. `None`
    /// without a target and two methods.
    pub fn new(scores: &[Vec<f64>]) -> Option<Self> {
        let methods = scores.first().map(Vec::len).filter(|&methods| methods >= 2)?;
        assert!(scores.iter().all(|row| row.len() == methods), "each target has every method");
        let rank = |row: &Vec<f64>| {
            let worseness: Vec<f64> = row.iter().map(|score| (-score / GRAIN).round()).collect();
            Data::new(worseness).ranks(RankTieBreaker::Average)
        };
        let ranks: Vec<Vec<f64>> = scores.iter().map(rank).collect();
        let (k, n) = (methods as f64, scores.len() as f64);
        let mean = |rows: &[Vec<f64>], at: usize| rows.iter().map(|row| row[at]).sum::<f64>() / n;
        let standing = |method| Standing {
            method,
            mean: mean(scores, method),
            average_rank: mean(&ranks, method),
            holm_p: None,
            is_worse: false,
        };
        let mut standings: Vec<_> = (0..methods).map(standing).collect();
        standings.sort_by(|a, b| a.average_rank.total_cmp(&b.average_rank));

        let friedman = Friedman::new(&ranks, &standings);
        let standard_error = (k * (k + 1.0) / (6.0 * n)).sqrt();
        let (best, mut adjusted) = (standings[0].average_rank, 0.0f64);
        // The worst method has the smallest p, and at its place as many tests remain.
        for (tests_left, own) in standings.iter_mut().enumerate().skip(1).rev() {
            let p = 2.0 * Normal::standard().sf((own.average_rank - best) / standard_error);
            adjusted = adjusted.max(p * tests_left as f64).min(1.0);
            own.holm_p = Some(adjusted);
            own.is_worse = friedman.p < SIGNIFICANCE && adjusted < SIGNIFICANCE;
        }
        let critical_difference = critical_range(methods) / 2f64.sqrt() * standard_error;
        Some(Self { friedman, critical_difference, standings })
    }
}

impl Friedman {
    /// As the variance between the methods over that of all ranks, which allows for ties.
    fn new(ranks: &[Vec<f64>], standings: &[Standing]) -> Self {
        let (k, n) = (standings.len() as f64, ranks.len() as f64);
        let square = |rank: f64| (rank - (k + 1.0) / 2.0).powi(2);
        let between: f64 = standings.iter().map(|own| square(own.average_rank)).sum();
        let all: f64 = ranks.iter().flatten().copied().map(square).sum();
        let statistic = if all > 0.0 { (k - 1.0) * n * n * between / all } else { 0.0 };
        let p = ChiSquared::new(k - 1.0).expect("there are two methods").sf(statistic);
        Self { statistic, p }
    }
}

/// The range that `count` standard normal values exceed with the chance [`SIGNIFICANCE`]. statrs has
/// no studentized range, so its distribution is integrated here.
fn critical_range(count: usize) -> f64 {
    const STEP: f64 = 0.05;
    let normal = Normal::standard();
    let chance_within = |range: f64| {
        let density = |greatest: f64| {
            let one_within = normal.cdf(greatest) - normal.cdf(greatest - range);
            count as f64 * normal.pdf(greatest) * one_within.powi(count as i32 - 1)
        };
        (-160..=160).map(|steps| STEP * density(STEP * f64::from(steps))).sum::<f64>()
    };
    let halve = |(low, high): (f64, f64), _| match low.midpoint(high) {
        middle if chance_within(middle) < 1.0 - SIGNIFICANCE => (middle, high),
        middle => (low, middle),
    };
    (0..40).fold((0.0, 16.0), halve).1
}

#[cfg(test)]
mod tests {
    //! The expected values are SciPy's: `rankdata`, `friedmanchisquare`, `norm`, `chisquare` and
    //! `studentized_range`.

    use super::*;

    fn test<const K: usize>(rows: &[[f64; K]]) -> RankTest {
        RankTest::new(&rows.iter().map(|row| row.to_vec()).collect::<Vec<_>>()).unwrap()
    }

    #[track_caller]
    fn assert_near(found: impl IntoIterator<Item = f64>, expected: &[f64]) {
        let found: Vec<f64> = found.into_iter().collect();
        let is_near = |(found, expected): (&f64, &f64)| (found / expected - 1.0).abs() < 1e-7;
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(is_near),
            "{found:?}"
        );
    }

    #[test]
    fn tied_scores_give_scipys_figures() {
        let RankTest { friedman, critical_difference, standings } = test(&[
            [0.6, 0.2, 0.8, 0.6],
            [0.4, 0.4, 1.0, 1.0],
            [0.2, 0.0, 0.6, 0.8],
            [0.4, 0.4, 0.4, 0.4],
            [0.8, 0.2, 1.0, 0.6],
            [0.2, 0.2, 0.8, 0.4],
            [0.0, 0.2, 0.6, 0.2 + 0.4],
            [0.0, 0.0, 0.2, 0.0],
            [0.6, 0.6, 1.0, 0.8],
            [0.4, 0.2, 0.8, 1.0],
        ]);
        let order: Vec<_> = standings.iter().map(|own| (own.method, own.is_worse)).collect();
        assert_eq!(order, [(2, false), (3, false), (0, true), (1, true)]);
        assert_near(standings.iter().map(|own| own.average_rank), &[1.45, 2.0, 3.05, 3.5]);
        assert_near([friedman.statistic, friedman.p], &[19.9125, 0.000176979193338]);
        let holm = standings.iter().filter_map(|own| own.holm_p);
        assert_near(holm, &[0.340778613563, 0.0111672336128, 0.00115260608110]);
        assert_near([critical_difference, standings[0].mean], &[1.48323118544, 0.72]);
    }

    #[test]
    fn untied_scores_give_scipys_figures() {
        let RankTest { friedman, standings, .. } =
            test(&[[3., 2., 1.], [1., 3., 2.], [3., 1., 2.], [2., 3., 1.], [3., 2., 1.]]);
        assert_near([friedman.statistic, friedman.p], &[2.8, 0.246596963942]);
        assert_near(
            standings.iter().filter_map(|own| own.holm_p),
            &[0.751829634046, 0.227692596013],
        );
    }

    #[test]
    fn holms_p_never_falls_towards_the_best() {
        let RankTest { standings, .. } = test(&[[3., 2., 1.], [3., 1., 2.]]);
        // Both have z = 1.5, and so p = 0.1336 before adjustment.
        assert_near(standings.iter().filter_map(|own| own.holm_p), &[0.267228805075; 2]);
    }

    #[test]
    fn two_methods_get_the_sign_test_and_equal_ones_do_not_differ() {
        let Friedman { statistic, p } =
            test(&[&[[1., 0.]; 9][..], &[[0., 1.], [1., 1.]]].concat()).friedman;
        assert_near([statistic, p], &[6.4, 0.0114120363860]);
        assert_eq!(test(&[[0.5; 3]; 4]).friedman, Friedman { statistic: 0.0, p: 1.0 });
        assert_eq!([RankTest::new(&[]), RankTest::new(&[vec![1.0]])], [None, None]);
    }

    #[test]
    fn the_critical_range_is_scipys() {
        let expected = [2.77180764870, 3.31449315540, 4.47412422173, 5.64602602638];
        assert_near([2, 3, 10, 50].map(critical_range), &expected);
    }
}
