//! What the rule sets say about the pairs of one chain.

use contactrules_rules::{Ensemble, Tally};
use serde::{Deserialize, Serialize};

use crate::calibration::Calibration;
use crate::infobiotics::PairAttribute;
use crate::infobiotics::attributes::{Pair, PairContext};
use crate::prediction::pairs_of;
use crate::propensity::Propensity;
use crate::{Prediction, Query, ResidueStates, Scoring};

const NO_CONTACT: usize = 0;
const CONTACT: usize = 1;

/// How the rule sets' answers become one score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    /// The summed log-odds of the rules that fired.
    LogOdds,
    /// The votes, with the log-odds to break ties.
    Votes,
}

impl Ranking {
    /// Both.
    pub const ALL: [Self; 2] = [Self::LogOdds, Self::Votes];

    /// In words.
    pub fn name(self) -> &'static str {
        ["summed log-odds", "votes, then log-odds"][self as usize]
    }
}

pub(super) fn score(ranking: Ranking, votes: u32, mean_log_odds: f32) -> f32 {
    match ranking {
        Ranking::LogOdds => mean_log_odds,
        Ranking::Votes => {
            let under_one_vote = 0.5 + 0.5 * mean_log_odds / (1.0 + mean_log_odds.abs());
            votes as f32 + under_one_vote
        }
    }
}

/// The raw answers of an ensemble for every pair of a chain at separation 6 or more.
pub struct Verdicts {
    length: usize,
    rule_sets: u32,
    tally: Tally,
}

/// The attributes of every pair of one chain, for as long as `use_them` runs.
pub(crate) fn with_all_pairs<T>(
    ensemble: &Ensemble,
    propensity: &Propensity,
    query: &Query,
    states: Vec<ResidueStates>,
    use_them: impl FnOnce(&dyn contactrules_rules::Examples) -> T,
) -> T {
    let attributes = PairAttribute::of(ensemble.cut_points());
    let context = PairContext::new(&attributes, propensity, &[(query, states)]);
    let pairs: Vec<Pair> =
        pairs_of(query.sequence().len()).map(|(i, j)| context.pair(0, i, j)).collect();
    use_them(&context.examples(&pairs))
}

impl Verdicts {
    pub(crate) fn new(
        ensemble: &Ensemble,
        propensity: &Propensity,
        query: &Query,
        states: Vec<ResidueStates>,
    ) -> Self {
        let tally =
            with_all_pairs(ensemble, propensity, query, states, |pairs| ensemble.tally(pairs));
        Self { length: query.sequence().len(), rule_sets: ensemble.rule_sets().len() as u32, tally }
    }

    /// Each pair with its score.
    pub(crate) fn scores(&self, ranking: Ranking) -> impl Iterator<Item = (usize, usize, f32)> {
        pairs_of(self.length).enumerate().map(move |(pair, (i, j))| {
            let mean_log_odds = self.log_odds(pair) / self.rule_sets as f32;
            (i, j, score(ranking, self.tally.votes(pair, CONTACT), mean_log_odds))
        })
    }

    /// The pairs, best first.
    pub fn ranked(&self, ranking: Ranking) -> impl Iterator<Item = (usize, usize)> {
        let mut scored: Vec<_> = self.scores(ranking).collect();
        scored.sort_by(|a, b| b.2.total_cmp(&a.2));
        scored.into_iter().map(|(i, j, _)| (i, j))
    }

    fn log_odds(&self, pair: usize) -> f32 {
        self.tally.log_share(pair, CONTACT) - self.tally.log_share(pair, NO_CONTACT)
    }

    pub(crate) fn calibrate(&self, ranking: Ranking, calibration: &Calibration) -> Prediction {
        let scored = self.scores(ranking).enumerate().map(|(pair, (_, _, score))| {
            (score, self.tally.votes(pair, CONTACT), self.log_odds(pair))
        });
        Prediction::new(
            self.length,
            Scoring::Votes { rule_sets: self.rule_sets },
            scored,
            calibration,
        )
    }
}
