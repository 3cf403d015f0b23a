//! The rules behind one pair, for people and for scripts.

use std::fmt::{self, Display, Formatter};

use contactrules_predictor::{Clause, Explanation, Weaker};
use serde::Serialize;

/// Prints as a page of text.
#[derive(Debug, Clone, Serialize)]
pub struct Reasons {
    /// The target's name.
    pub target: String,
    /// The model's name.
    pub model: String,
    /// The evidence, in words.
    pub evidence: String,
    /// The earlier residue, counted from 1.
    pub i: usize,
    /// The later one.
    pub j: usize,
    /// That they touch.
    pub probability: f32,
    /// The rules.
    pub explanation: Explanation,
    /// What stands in for evidence that the model lacked.
    #[serde(skip)]
    pub caveat: Option<&'static str>,
}

impl Display for Reasons {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { target, model, evidence, probability, explanation, .. } = self;
        writeln!(f, "Target: {target}\nModel: {model}\nEvidence: {evidence}\n")?;
        self.caveat.iter().try_for_each(|caveat| writeln!(f, "{caveat}"))?;
        let claim = &explanation.claim;
        writeln!(
            f,
            "The probability that {claim} is {probability:.3}: the sum below, calibrated."
        )?;
        write_rules(f, explanation, 0)?;
        if has_opaque(explanation) {
            writeln!(
                f,
                "\n[opaque] marks a signal of the language model. It gives no reasons, so the trail ends there."
            )?;
        }
        Ok(())
    }
}

fn has_opaque(explanation: &Explanation) -> bool {
    explanation.rules.iter().flat_map(|rule| &rule.clauses).any(|clause| clause.is_opaque)
        || explanation.rests_on.iter().any(has_opaque)
}

fn write_rules(f: &mut Formatter, explanation: &Explanation, depth: usize) -> fmt::Result {
    let Explanation { letters, log_odds, biases, rules, weaker, sources, rests_on, .. } =
        explanation;
    let margin = "    ".repeat(depth);
    writeln!(f, "{margin}{} rules fired ({letters}):", explanation.rule_count())?;
    for rule in rules {
        let mut lead = format!("{:+8.3}  {:<9}  if", rule.weight, rule.part);
        for Clause { words, is_opaque, .. } in &rule.clauses {
            writeln!(f, "{margin}{lead:>23} {words}{}", if *is_opaque { " [opaque]" } else { "" })?;
            lead = "and".to_owned();
        }
    }
    for Weaker { count, weight } in weaker {
        let side = if *weight >= 0.0 { "for" } else { "against" };
        writeln!(f, "{margin}{weight:+8.3}  {count} weaker rules {side}")?;
    }
    writeln!(f, "{margin}{:+8.3}  before any rule", biases.iter().sum::<f32>())?;
    writeln!(f, "{margin}{log_odds:+8.3}  in all: the log-odds")?;
    if depth == 0 && !sources.is_empty() {
        writeln!(f, "\nThe same rules by what they read:")?;
        sources.iter().try_for_each(|(source, weight)| writeln!(f, "{weight:+8.3}  {source}"))?;
    }
    rests_on.iter().try_for_each(|earlier| {
        writeln!(f, "\n{margin}    They read an earlier prediction: whether {}.", earlier.claim)?;
        write_rules(f, earlier, depth + 1)
    })
}
