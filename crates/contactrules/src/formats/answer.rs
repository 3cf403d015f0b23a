//! A prediction, and the summary that goes with it in every format.

use contactrules_predictor::{Prediction, Scoring};
use contactrules_protein::Sequence;

use super::Ranked;

/// A prediction, with what it rests on.
#[derive(Debug, Clone)]
pub struct Answer {
    /// The target's name.
    pub target: String,
    /// The query.
    pub sequence: Sequence,
    /// The model's name.
    pub model: String,
    /// The evidence, in words.
    pub evidence: String,
    /// The ranked pairs.
    pub ranked: Ranked,
}

impl Answer {
    /// The contacts, unless the scorer is raw.
    pub fn prediction(&self) -> Option<&Prediction> {
        match &self.ranked {
            Ranked::Contacts(prediction) => Some(prediction),
            Ranked::Scores(_) => None,
        }
    }

    /// The model, the evidence and the precision to expect; for a vote, also the majority's verdict.
    pub fn summary(&self) -> Vec<String> {
        let size = match self.prediction().map(|prediction| prediction.scoring) {
            Some(Scoring::Votes { rule_sets }) => format!("{rule_sets} rule sets"),
            Some(Scoring::AnyRule { rules }) => format!("{rules} rules"),
            Some(Scoring::Weights { rules, stages }) => format!("{rules} rules in {stages} stages"),
            None => "a raw score".to_owned(),
        };
        let mut lines =
            vec![format!("Model: {}, {size}", self.model), format!("Evidence: {}", self.evidence)];
        lines.push(match self.prediction().map(Prediction::expected_precision) {
            Some(Some(precision)) => {
                format!("Expected precision of the best L/5 long-range pairs: {precision:.2}")
            }
            Some(None) => "The chain is too short to have long-range pairs".to_owned(),
            None => "The numbers are scores, not probabilities, so no precision can be stated"
                .to_owned(),
        });
        if let Some(prediction @ Prediction { scoring: Scoring::AnyRule { .. }, .. }) =
            self.prediction()
        {
            let matched =
                prediction.contacts.iter().filter(|contact| prediction.is_called(contact));
            lines.push(format!(
                "A rule matches {} of {} pairs",
                matched.count(),
                prediction.pair_count()
            ));
        }
        if let Some(
            prediction @ &Prediction { ref contacts, scoring: Scoring::Votes { rule_sets }, .. },
        ) = self.prediction()
        {
            let called: Vec<_> = contacts.iter().filter(|c| c.has_majority(rule_sets)).collect();
            let confidence = called.iter().map(|c| c.confidence(rule_sets)).reduce(f32::max);
            lines.push(
                format!(
                    "Majority vote: {} of {} pairs in contact",
                    called.len(),
                    prediction.pair_count()
                ) + &confidence
                    .map_or(String::new(), |best| format!(", confidence up to {best:.2}")),
            );
        }
        lines
    }

    /// Keeps only the pairs that the model [calls](Prediction::is_called) contacts.
    pub fn called(mut self) -> contactrules_io::Result<Self> {
        let Ranked::Contacts(prediction) = &mut self.ranked else {
            return Err(contactrules_io::Error::new(
                "a raw score calls no pair a contact; use --top N",
            ));
        };
        prediction.keep_called();
        Ok(self)
    }
}
