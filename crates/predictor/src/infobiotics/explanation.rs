//! The rule that decided a pair in each rule set.

use contactrules_rules::{Examples, Rule};

use super::Model;
use super::attributes::PairContext;
use super::verdicts::score;
use crate::explanation::{Question, clauses, log_odds, pair_words};
use crate::{Explanation, FiredRule, Query};

impl Model {
    /// Also gives the pair's probability. A set in which no rule fires adds to the bias.
    pub(crate) fn explain(
        &self,
        query: &Query,
        Question { i, j, range }: Question,
    ) -> (Explanation, f32) {
        let (attributes, cut_points) = (self.attributes(), self.contacts.cut_points());
        let context = PairContext::new(
            &attributes,
            &self.propensity,
            &[(query, self.residues.predict(query))],
        );
        let pair = [context.pair(0, i, j)];
        let examples = context.examples(&pair);
        let values: Vec<f32> =
            (0..attributes.len()).map(|attribute| examples.value(attribute, 0)).collect();
        let (mut rules, mut bias) = (Vec::new(), 0.0);
        for (set, number) in self.contacts.rule_sets().iter().zip(1..) {
            let fire = |rule: Rule| {
                let clauses =
                    clauses(&rule, cut_points, &values, |attribute| attributes[attribute].term())?;
                Some(FiredRule { part: format!("set {number}"), weight: log_odds(&rule), clauses })
            };
            match set.rules().find_map(fire) {
                Some(rule) => rules.push(rule),
                None => bias += log_odds(&set.default_rule()),
            }
        }
        rules.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));
        let log_odds = bias + rules.iter().map(|rule| rule.weight).sum::<f32>();
        // Every rule is for contact, so each that fired is a vote.
        let score = score(
            self.ranking,
            rules.len() as u32,
            log_odds / self.contacts.rule_sets().len() as f32,
        );
        let probability = self.calibration(query).for_length(query.sequence().len())(range, score);
        let (claim, _) = pair_words(query.sequence(), i, j);
        let letters = format!("r1 = {}, r2 = {}", i + 1, j + 1);
        (
            Explanation {
                claim,
                letters,
                log_odds,
                biases: vec![bias],
                rules,
                themes: Vec::new(),
                rests_on: Vec::new(),
            },
            probability,
        )
    }
}
