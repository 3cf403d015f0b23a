//! A trained set of rules.

use std::io::{self, Write};

use contactrules_io::Digest;
use contactrules_rules::{Ensemble, Examples, RuleSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::attributes::Residues;
use super::{PairAttribute, Settings};
use crate::calibration::Calibration;
use crate::explanation::{Question, clauses, log_odds, strongest, window_words};
use crate::prediction::pairs_of;
use crate::staged::ProfileStates;
use crate::table::{CLASSES, Rows, Writer};
use crate::{
    Detail, Explanation, FiredRule, Prediction, Query, ResidueStates, Rulebook, Scoring, Subject,
    Truths,
};

/// Everything that a prediction needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(super) origin: Origin,
    pub(super) states: ProfileStates,
    /// One rule set, the most accurate rule first.
    pub(super) rules: Ensemble,
    pub(super) calibration: Calibration,
    pub(super) validation: Validation,
}

/// Where a model came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The options of its training, with the seed.
    pub settings: Settings,
    /// Of the chains that passed the filters.
    pub data: Digest,
    /// How many chains the contact rules learnt from.
    pub thinned_chains: usize,
    /// How many chains were held out.
    pub held_out_chains: usize,
    /// How many pairs the sample had.
    pub sample_pairs: usize,
}

/// Means over the held-out chains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    /// Of the pairs that a rule matches.
    pub calls: contactrules_assess::Calls,
    /// Long-range top-L/5 precision.
    pub precision: f32,
    /// The share of residues given their true state, for each of [`crate::Property::ALL`].
    pub residue_accuracy: [f32; 4],
}

/// For each pair at separation 6 or more: its score, how many rules match it, and the log-odds of the
/// first.
pub(super) fn judge(
    rules: &Ensemble,
    query: &Query,
    states: Vec<ResidueStates>,
) -> Vec<(f32, u32, f32)> {
    let residues = Residues::new(PairAttribute::of(rules.cut_points()), &[(query, states)]);
    let pairs: Vec<_> =
        pairs_of(query.sequence().len()).map(|(i, j)| residues.pair(0, i, j)).collect();
    let set = &rules.rule_sets()[0];
    let odds: Vec<f32> =
        set.rules().chain([set.default_rule()]).map(|rule| log_odds(&rule)).collect();
    let judged = |(first, count): (u32, u32)| {
        (score(set, first as usize, count), count, odds[first as usize])
    };
    rules.matches(0, &residues.examples(&pairs)).into_iter().map(judged).collect()
}

/// Rises with the accuracy of the first rule, and then with the number that match.
fn score(set: &RuleSet, first: usize, count: u32) -> f32 {
    (set.rules().len() - first) as f32 + count as f32 / (count + 4) as f32
}

impl Model {
    /// Ranks every pair at separation 6 or more.
    pub fn predict(&self, query: &Query) -> Prediction {
        let scoring = Scoring::AnyRule { rules: self.rule_set().rules().len() };
        Prediction::new(
            query.sequence().len(),
            scoring,
            judge(&self.rules, query, self.residues(query)).into_iter(),
            &self.calibration,
        )
    }

    /// The states of each residue. The query's own secondary structure is kept, if it has one.
    pub fn residues(&self, query: &Query) -> Vec<ResidueStates> {
        self.states.predict(query)
    }

    /// The first rule that matches decides the pair's log-odds, so the others weigh nothing.
    pub(crate) fn explain(
        &self,
        query: &Query,
        questions: &[Question],
        detail: Detail,
    ) -> Vec<(Explanation, f32)> {
        let (set, cut_points) = (self.rule_set(), self.rules.cut_points());
        let terms: Vec<_> = self.attributes().into_iter().map(PairAttribute::term).collect();
        let rules: Vec<_> =
            set.rules().map(|rule| (log_odds(&rule), rule.conditions(cut_points))).collect();
        let residues = Residues::new(self.attributes(), &[(query, self.residues(query))]);
        let probability = self.calibration.for_length(query.sequence().len());
        let explain = |&Question { i, j, range }: &Question| {
            let pair = [residues.pair(0, i, j)];
            let values: Vec<f32> =
                (0..terms.len()).map(|at| residues.examples(&pair).value(at, 0)).collect();
            let holds =
                |&place: &usize| rules[place].1.iter().all(|own| own.holds(values[own.attribute]));
            let mut fired: Vec<_> =
                (0..rules.len()).filter(holds).map(|place| (0.0, place)).collect();
            let first = fired.first().map_or(rules.len(), |own| own.1);
            let score = score(set, first, fired.len() as u32);
            let (mut weight, mut bias) = (0.0, 0.0);
            match fired.first_mut() {
                Some(deciding) => (weight, deciding.0) = (rules[first].0, rules[first].0),
                None => bias = log_odds(&set.default_rule()),
            }
            let (strongest, weaker) = strongest(&mut fired, detail.rules);
            let word = |&(weight, place): &(f32, usize)| FiredRule {
                part: format!("rule {}", place + 1),
                weight,
                clauses: clauses(&rules[place].1, cut_points, |at| values[at], &terms),
            };
            let (words, rules) =
                (window_words(query.sequence(), i, j), strongest.iter().map(word).collect());
            (
                Explanation::new(words, weight + bias, vec![bias], rules, weaker),
                probability(range, score),
            )
        };
        questions.par_iter().map(explain).collect()
    }

    /// The per-residue predictions are out of fold for any chain that the model learnt from.
    pub fn write_table(&self, out: &mut dyn Write, rows: Rows) -> io::Result<()> {
        let states: Vec<_> = rows
            .chains
            .par_iter()
            .map(|chain| (&chain.query, self.residues(&chain.query)))
            .collect();
        let residues = Residues::new(self.attributes(), &states);
        let mut writer = Writer::new(out, residues.columns(), rows)?;
        (0..rows.chains.len()).try_for_each(|number| {
            writer.chain(number, |piece, write| {
                let pairs: Vec<_> =
                    piece.iter().map(|pair| residues.pair(number, pair.i, pair.j)).collect();
                write(&residues.examples(&pairs))
            })
        })
    }

    pub(crate) fn rulebook(&self, subject: Subject) -> Rulebook<'_> {
        match subject {
            Subject::Contacts => Rulebook {
                listings: self.rules.listings(),
                glossary: self.attributes().into_iter().map(PairAttribute::term).collect(),
            },
            Subject::Residues => self.states.rulebook(),
        }
    }

    /// Those that the contact rules were learnt on.
    pub fn attributes(&self) -> Vec<PairAttribute> {
        PairAttribute::of(self.rules.cut_points())
    }

    /// The contact rules, as one rule set.
    pub fn ensemble(&self) -> &Ensemble {
        &self.rules
    }

    fn rule_set(&self) -> &RuleSet {
        &self.rules.rule_sets()[0]
    }

    /// What the states of residues stand for.
    pub fn truths(&self) -> &Truths {
        self.states.truths()
    }

    /// Where the model came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How it did on the held-out chains.
    pub fn validation(&self) -> &Validation {
        &self.validation
    }

    /// Whether the stored parts are those that this release computes.
    pub(crate) fn is_consistent(&self) -> bool {
        let kept = self.origin.settings.attributes().unwrap_or_default();
        let columns: Vec<_> = kept.into_iter().map(PairAttribute::column).collect();
        self.origin.settings.check().is_ok()
            && self.states.is_consistent()
            && self.rules.cut_points().attributes().eq(&columns)
            && self.rules.classes() == CLASSES
            && self.rules.rule_sets().len() == 1
    }
}
