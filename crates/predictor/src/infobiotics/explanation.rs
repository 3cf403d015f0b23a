//! The rule that decided a pair in each rule set.

use contactrules_rules::{Examples, Rule, RuleSet};
use rayon::prelude::*;

use super::Model;
use super::attributes::PairContext;
use super::verdicts::score;
use crate::explanation::{Question, clauses, log_odds, strongest, window_words};
use crate::{Detail, Explanation, FiredRule, Query};

impl Model {
    /// Also gives each pair's probability. A set in which no rule fires adds to the bias.
    pub(crate) fn explain(
        &self,
        query: &Query,
        questions: &[Question],
        detail: Detail,
    ) -> Vec<(Explanation, f32)> {
        let (attributes, cut_points) = (self.attributes(), self.contacts.cut_points());
        let terms: Vec<_> = attributes.iter().map(|own| own.term()).collect();
        let chain = [(query, self.residues.predict(query))];
        let context = PairContext::new(&attributes, &self.propensity, &chain);
        let pairs: Vec<_> = questions.iter().map(|own| context.pair(0, own.i, own.j)).collect();
        let examples = context.examples(&pairs);
        let sets = self.contacts.rule_sets();
        let deciding = self.contacts.first_matches(&examples);
        let rules: Vec<Vec<(f32, Rule)>> = sets.par_iter().map(weighed).collect();
        let probability = self.calibration(query).for_length(query.sequence().len());

        let explain = |(example, &Question { i, j, range }): (usize, &Question)| {
            let (mut fired, mut bias) = (Vec::new(), 0.0);
            for (set, &place) in deciding[example * sets.len()..][..sets.len()].iter().enumerate() {
                let (weight, rule) = &rules[set][place as usize];
                if place as usize + 1 == rules[set].len() {
                    bias += weight;
                } else {
                    fired.push((*weight, (set, rule)));
                }
            }
            let log_odds = bias + fired.iter().map(|own| own.0).sum::<f32>();
            // Every rule is for contact, so each that fired is a vote.
            let score = score(self.ranking, fired.len() as u32, log_odds / sets.len() as f32);
            let (strongest, weaker) = strongest(&mut fired, detail.rules);
            let value = |attribute| examples.value(attribute, example as u32);
            let word = |&(weight, (set, rule)): &(f32, (usize, &Rule))| FiredRule {
                part: format!("set {}", set + 1),
                weight,
                clauses: clauses(&rule.conditions(cut_points), cut_points, value, &terms),
            };
            let (words, rules) = (window_words(query.sequence(), i, j), strongest.iter().map(word));
            let explanation =
                Explanation::new(words, log_odds, vec![bias], rules.collect(), weaker);
            (explanation, probability(range, score))
        };
        questions.par_iter().enumerate().map(explain).collect()
    }
}

/// The rules and then the default, each with its log-odds.
fn weighed(set: &RuleSet) -> Vec<(f32, Rule<'_>)> {
    set.rules().chain([set.default_rule()]).map(|rule| (log_odds(&rule), rule)).collect()
}
