//! What the rule sets say about the pairs of one chain, and the ranked contacts made from it.

use contactrules_assess::{Depth, SeparationRange};
use contactrules_rules::{Ensemble, Tally};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::attributes::{Pair, PairContext, Propensity};
use crate::calibration::Calibration;
use crate::{PairAttribute, Query, ResidueStates};

/// The classes of a pair, as the paper's table names them.
pub(crate) const CLASSES: [&str; 2] = ["0", "1"];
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

/// The raw answers of an ensemble for every pair of a chain at separation 6 or more.
pub struct Verdicts {
    length: usize,
    rule_sets: u32,
    tally: Tally,
}

/// In the order that [`Verdicts`] holds them.
fn pairs_of(length: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..length)
        .flat_map(move |i| (i + SeparationRange::MIN_SEPARATION..length).map(move |j| (i, j)))
}

/// The attributes of every pair of one chain, for as long as `use_them` runs.
pub(crate) fn with_all_pairs<T>(
    propensity: &Propensity,
    query: &Query,
    states: Vec<ResidueStates>,
    use_them: impl FnOnce(&dyn contactrules_rules::Examples) -> T,
) -> T {
    let attributes = PairAttribute::infobiotics();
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
        let tally = with_all_pairs(propensity, query, states, |pairs| ensemble.tally(pairs));
        Self { length: query.sequence().len(), rule_sets: ensemble.rule_sets().len() as u32, tally }
    }

    /// Each pair with its score.
    pub(crate) fn scores(&self, ranking: Ranking) -> impl Iterator<Item = (usize, usize, f32)> {
        pairs_of(self.length).enumerate().map(move |(pair, (i, j))| {
            let mean_log_odds = self.log_odds(pair) / self.rule_sets as f32;
            let score = match ranking {
                Ranking::LogOdds => mean_log_odds,
                Ranking::Votes => {
                    let under_one_vote = 0.5 + 0.5 * mean_log_odds / (1.0 + mean_log_odds.abs());
                    self.tally.votes(pair, CONTACT) as f32 + under_one_vote
                }
            };
            (i, j, score)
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
        let probability = calibration.for_length(self.length);
        let contact = |(pair, (i, j, score)): (usize, (usize, usize, f32))| {
            let range = SeparationRange::of(j - i).expect("no pair is closer than the ranges");
            let votes = self.tally.votes(pair, CONTACT);
            let (probability, log_odds) = (probability(range, score), self.log_odds(pair));
            Contact { i: i as u16, j: j as u16, probability, votes, log_odds }
        };
        let mut contacts: Vec<Contact> = self.scores(ranking).enumerate().map(contact).collect();
        contacts.par_sort_unstable_by(|a, b| {
            let by_score = || b.log_odds.total_cmp(&a.log_odds).then((a.i, a.j).cmp(&(b.i, b.j)));
            b.probability.total_cmp(&a.probability).then_with(by_score)
        });
        Prediction { contacts, rule_sets: self.rule_sets, length: self.length }
    }
}

/// One pair of residues, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact {
    /// The earlier residue.
    pub i: u16,
    /// The later residue.
    pub j: u16,
    /// The calibrated probability that they touch.
    pub probability: f32,
    /// How many rule sets say that they touch.
    pub votes: u32,
    /// The summed log-odds of the rule that decided the pair in each set.
    pub log_odds: f32,
}

/// Every pair of a chain at separation 6 or more.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The most probable first.
    pub contacts: Vec<Contact>,
    /// How many rule sets voted.
    pub rule_sets: u32,
    length: usize,
}

impl Prediction {
    /// The paper's answer: whether more than half of the rule sets vote for contact.
    pub fn has_majority(&self, contact: &Contact) -> bool {
        2 * contact.votes > self.rule_sets
    }

    /// The paper's confidence in that answer: (2V - T) / T, for V winning votes of T.
    pub fn confidence(&self, contact: &Contact) -> f32 {
        (2 * contact.votes).abs_diff(self.rule_sets) as f32 / self.rule_sets as f32
    }

    /// The share of the best L/5 long-range pairs that should be right, if there are such pairs.
    pub fn expected_precision(&self) -> Option<f32> {
        let is_long = |contact: &&Contact| {
            SeparationRange::of(usize::from(contact.j - contact.i)) == Some(SeparationRange::Long)
        };
        let best =
            self.contacts.iter().filter(is_long).take(Depth::FifthOfL.list_size(self.length));
        let probabilities: Vec<f32> = best.map(|contact| contact.probability).collect();
        let count = probabilities.len();
        (count > 0).then(|| probabilities.iter().sum::<f32>() / count as f32)
    }
}
