//! Why a prediction has its score.

use contactrules_assess::SeparationRange;
use contactrules_io::{Error, Result};
use contactrules_protein::Sequence;
use contactrules_rules::{Condition, CutPoints, Rule};
use serde::Serialize;

use crate::Term;

/// A predicted pair or residue, with all the rules that made its score.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explanation {
    /// What was predicted, such as "L24 and V88 touch".
    pub claim: String,
    /// What the letters in the rules stand for, such as "i = 24, j = 88".
    pub letters: String,
    /// The sum of the biases and the rules' weights.
    pub log_odds: f32,
    /// What each stage that looked at it gives before any rule.
    pub biases: Vec<f32>,
    /// Strongest first.
    pub rules: Vec<FiredRule>,
    /// The rules' weights by kind of evidence, strongest first; a rule's conditions share its weight
    /// equally. Only a model in stages has these.
    pub themes: Vec<(&'static str, f32)>,
    /// Earlier predictions that the strongest rules read, each explained in turn.
    pub rests_on: Vec<Explanation>,
}

/// A rule whose conditions all held.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FiredRule {
    /// The part of the model that it is in, such as "stage 2".
    pub part: String,
    /// What it added to the log-odds.
    pub weight: f32,
    /// Its conditions.
    pub clauses: Vec<Clause>,
}

/// One condition of a rule.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Clause {
    /// The attribute's name.
    pub attribute: String,
    /// The condition in words.
    pub words: String,
    /// The attribute's value here.
    pub value: f32,
    /// Whether that is a language model's signal, which no rule explains.
    pub is_opaque: bool,
}

/// A pair of a query that is predicted, counted from 0.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Question {
    pub i: usize,
    pub j: usize,
    pub range: SeparationRange,
}

impl Question {
    pub fn new(sequence: &Sequence, i: usize, j: usize) -> Result<Self> {
        let (i, j, length) = (i.min(j), i.max(j), sequence.len());
        if j >= length {
            return Err(Error::new(format!(
                "there is no residue {}: the query has {length}",
                j + 1
            )));
        }
        let too_near = || {
            Error::new(format!(
                "residues fewer than {} apart are not predicted",
                SeparationRange::MIN_SEPARATION
            ))
        };
        Ok(Self { i, j, range: SeparationRange::of(j - i).ok_or_else(too_near)? })
    }
}

/// As in `L24`.
pub(crate) fn residue_name(sequence: &Sequence, at: usize) -> String {
    format!("{}{}", sequence[at].letter(), at + 1)
}

/// The [claim](Explanation::claim) and [letters](Explanation::letters) of a pair.
pub(crate) fn pair_words(sequence: &Sequence, i: usize, j: usize) -> (String, String) {
    let claim = format!("{} and {} touch", residue_name(sequence, i), residue_name(sequence, j));
    (claim, format!("i = {}, j = {}", i + 1, j + 1))
}

/// The conditions of a rule of a rule set, if all hold for an example with these values.
pub(crate) fn clauses(
    rule: &Rule,
    cut_points: &CutPoints,
    values: &[f32],
    term: impl Fn(usize) -> Term,
) -> Option<Vec<Clause>> {
    let conditions = rule.conditions(cut_points);
    let clause = |condition @ &Condition { attribute, .. }: &Condition| Clause {
        attribute: term(attribute).name,
        words: term(attribute).say(condition, cut_points),
        value: values[attribute],
        is_opaque: false,
    };
    conditions
        .iter()
        .all(|own| own.holds(values[own.attribute]))
        .then(|| conditions.iter().map(clause).collect())
}

/// Of contact, among the training pairs that the rule decided.
pub(crate) fn log_odds(rule: &Rule) -> f32 {
    let shares: Vec<f32> = rule.log_shares().collect();
    shares[1] - shares[0]
}
