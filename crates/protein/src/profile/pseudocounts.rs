//! From a column's frequencies to PSI-BLAST's scores: BLOSUM62 pseudocounts (Altschul et al. 1997,
//! Schäffer et al. 2001), fewer of them in conserved columns (Altschul et al. 2009).
//!
//! PSI-BLAST ends by stretching the whole matrix a little to fit its statistics. We use one fixed
//! unit instead, so that a column's scores do not depend on the others.

use std::array;

use super::blosum62::{BACKGROUND, ODDS};
use super::round_score;

/// The frequencies that scores are odds against (Robinson and Robinson 1991).
const ROBINSON: [f64; 20] = [
    0.07805, 0.05129, 0.04487, 0.05364, 0.01925, 0.04264, 0.06295, 0.07377, 0.02199, 0.05142,
    0.09019, 0.05744, 0.02243, 0.03856, 0.05203, 0.07120, 0.05841, 0.01330, 0.03216, 0.06441,
];

/// BLOSUM62's ungapped lambda: a score is a little under half a bit.
pub(super) const NATS_PER_SCORE: f64 = 0.3176;

/// The evidence in one column of an alignment.
#[derive(Debug, Clone, Copy)]
pub struct ColumnFrequencies {
    /// Each amino acid's share. What they lack of 1 belongs to gaps and unknown residues.
    pub shares: [f64; 20],
    /// How many independent sequences the shares are worth, besides the query.
    pub observations: f64,
}

impl ColumnFrequencies {
    /// The column's log-odds.
    pub fn scores(&self) -> [i8; 20] {
        let rest = (1.0 - self.shares.iter().sum::<f64>()).max(0.0);
        let shares: [f64; 20] = array::from_fn(|a| self.shares[a] + rest * ROBINSON[a]);
        let trust = self.trust(&shares);
        array::from_fn(|a| {
            let expected: f64 = shares.iter().zip(&ODDS[a]).map(|(share, odds)| share * odds).sum();
            let odds = trust * shares[a] / ROBINSON[a] + (1.0 - trust) * expected;
            round_score(odds.ln() / NATS_PER_SCORE)
        })
    }

    /// The weight of the observations against the pseudocounts, with PSI-BLAST's constants.
    fn trust(&self, shares: &[f64; 20]) -> f64 {
        const SMOOTHING: f64 = 5.5;
        let relative_entropy: f64 = std::iter::zip(shares, &*BACKGROUND)
            .map(|(share, background)| {
                let smoothed = (share * self.observations + background * SMOOTHING)
                    / (self.observations + SMOOTHING);
                smoothed * (smoothed / background).ln()
            })
            .sum();
        let alpha = 0.0457 / relative_entropy.max(1e-4).powf(0.8);
        if alpha >= 1.0 {
            return 0.0;
        }
        self.observations / (self.observations + 500.0 * alpha / (1.0 - alpha))
    }
}
