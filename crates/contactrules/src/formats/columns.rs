//! What each kind of ranking says about a pair, beyond which pair it is.

use std::fmt::{self, Display};

use contactrules_predictor::{Prediction, Scoring};
use contactrules_protein::ScoredPair;
use serde::Serialize;

/// The pairs, best first.
#[derive(Debug, Clone)]
pub enum Ranked {
    /// By a model's rules, with probabilities.
    Contacts(Prediction),
    /// By a raw score.
    Scores(Vec<ScoredPair>),
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Number(f32),
    Count(u32),
    Flag(bool),
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Count(count) => count.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
        }
    }
}

impl Ranked {
    /// How many pairs there are.
    pub fn count(&self) -> usize {
        match self {
            Self::Contacts(prediction) => prediction.contacts.len(),
            Self::Scores(pairs) => pairs.len(),
        }
    }

    /// The pair of one rank, counted from 0, with its probability or score.
    pub fn pair(&self, rank: usize) -> ScoredPair {
        match self {
            Self::Contacts(prediction) => {
                let contact = prediction.contacts[rank];
                ScoredPair { i: contact.i.into(), j: contact.j.into(), score: contact.probability }
            }
            Self::Scores(pairs) => pairs[rank],
        }
    }

    pub(super) fn columns(&self) -> &'static [&'static str] {
        match self {
            Self::Contacts(Prediction { scoring: Scoring::Votes { .. }, .. }) => {
                &["probability", "votes", "majority", "confidence", "log_odds"]
            }
            Self::Contacts(Prediction { scoring: Scoring::AnyRule { .. }, .. }) => {
                &["probability", "rules", "log_odds"]
            }
            Self::Contacts(_) => &["probability", "log_odds"],
            Self::Scores(_) => &["score"],
        }
    }

    /// Each of the [columns](Self::columns) with its value.
    pub(super) fn cells(&self, rank: usize) -> impl Iterator<Item = (&'static str, Cell)> {
        let mut cells = [Cell::Number(self.pair(rank).score); 5];
        if let Self::Contacts(Prediction { contacts, scoring, .. }) = self {
            let contact = contacts[rank];
            cells[1..].fill(Cell::Number(contact.log_odds));
            if !matches!(scoring, Scoring::Weights { .. }) {
                cells[1] = Cell::Count(contact.votes);
            }
            if let Scoring::Votes { rule_sets } = *scoring {
                cells[2] = Cell::Flag(contact.has_majority(rule_sets));
                cells[3] = Cell::Number(contact.confidence(rule_sets));
            }
        }
        self.columns().iter().copied().zip(cells)
    }
}
