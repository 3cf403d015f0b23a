//! The ranked contacts of one chain.

use contactrules_assess::{Depth, SeparationRange};
use rayon::prelude::*;
use serde::Serialize;

use crate::calibration::Calibration;

/// Every pair that is predicted, in the order of `i` and then `j`.
pub(crate) fn pairs_of(length: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..length)
        .flat_map(move |i| (i + SeparationRange::MIN_SEPARATION..length).map(move |j| (i, j)))
}

/// How a model's rules are combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Scoring {
    /// Each of several rule sets has a vote.
    Votes {
        /// How many there are.
        rule_sets: u32,
    },
    /// A pair is a contact if any rule matches it.
    AnyRule {
        /// How many there are.
        rules: usize,
    },
    /// The weights of all the rules that fire add up.
    Weights {
        /// How many contact rules there are.
        rules: usize,
        /// How many stages they are in.
        stages: usize,
    },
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
    /// How many rule sets say that they touch or, if any rule decides, how many rules; else 0.
    pub votes: u32,
    /// The summed weights of the rules that fired or, in a vote, the log-odds of each set's rule.
    pub log_odds: f32,
}

/// Every pair of a chain at separation 6 or more.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The most probable first.
    pub contacts: Vec<Contact>,
    /// How the rules were combined.
    pub scoring: Scoring,
    length: usize,
    expected_precision: Option<f32>,
}

impl Contact {
    /// The paper's answer: whether more than half of the rule sets vote for contact.
    pub fn has_majority(&self, rule_sets: u32) -> bool {
        2 * self.votes > rule_sets
    }

    /// The paper's confidence in that answer: (2V - T) / T, for V winning votes of T.
    pub fn confidence(&self, rule_sets: u32) -> f32 {
        (2 * self.votes).abs_diff(rule_sets) as f32 / rule_sets as f32
    }
}

impl Prediction {
    /// From the score, votes and log-odds of each of [`pairs_of`].
    pub(crate) fn new(
        length: usize,
        scoring: Scoring,
        scored: impl Iterator<Item = (f32, u32, f32)>,
        calibration: &Calibration,
    ) -> Self {
        let probability = calibration.for_length(length);
        let contact = |((i, j), (score, votes, log_odds)): ((usize, usize), _)| {
            let range = SeparationRange::of(j - i).expect("no pair is closer than the ranges");
            Contact {
                i: i as u16,
                j: j as u16,
                probability: probability(range, score),
                votes,
                log_odds,
            }
        };
        let mut contacts: Vec<Contact> = pairs_of(length).zip(scored).map(contact).collect();
        contacts.par_sort_unstable_by(|a, b| {
            let by_score = || b.log_odds.total_cmp(&a.log_odds).then((a.i, a.j).cmp(&(b.i, b.j)));
            b.probability.total_cmp(&a.probability).then_with(by_score)
        });
        Self {
            expected_precision: expected_precision(&contacts, length),
            contacts,
            scoring,
            length,
        }
    }

    /// The model's plain yes or no: a majority of the votes, any rule, or a probability of a half.
    pub fn is_called(&self, contact: &Contact) -> bool {
        match self.scoring {
            Scoring::Votes { rule_sets } => contact.has_majority(rule_sets),
            Scoring::AnyRule { .. } => contact.votes > 0,
            Scoring::Weights { .. } => contact.probability >= 0.5,
        }
    }

    /// The share of the best L/5 long-range pairs that should be right, if there are such pairs.
    pub fn expected_precision(&self) -> Option<f32> {
        self.expected_precision
    }

    /// How many pairs were judged.
    pub fn pair_count(&self) -> usize {
        pairs_of(self.length).count()
    }

    /// Drops the pairs that are not [called](Self::is_called).
    pub fn keep_called(&mut self) {
        self.contacts =
            self.contacts.iter().copied().filter(|contact| self.is_called(contact)).collect();
    }
}

fn expected_precision(contacts: &[Contact], length: usize) -> Option<f32> {
    let is_long = |contact: &&Contact| {
        SeparationRange::of(usize::from(contact.j - contact.i)) == Some(SeparationRange::Long)
    };
    let best = contacts.iter().filter(is_long).take(Depth::FifthOfL.list_size(length));
    let probabilities: Vec<f32> = best.map(|contact| contact.probability).collect();
    let count = probabilities.len();
    (count > 0).then(|| probabilities.iter().sum::<f32>() / count as f32)
}
