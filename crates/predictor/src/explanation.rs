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
    /// The rules that fired and are not listed: those for, and those against.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weaker: Vec<Weaker>,
    /// The rules' weights by the source of their attributes, strongest first; a rule's conditions
    /// share its weight equally. Only a model in stages has these.
    pub sources: Vec<(&'static str, f32)>,
    /// Earlier predictions that the strongest rules read, each explained in turn.
    pub rests_on: Vec<Explanation>,
}

/// How much of an explanation is put into words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Detail {
    /// The most rules to list for the pair.
    pub rules: usize,
    /// The same for each earlier prediction that is followed back. With 0, none is.
    pub rules_in_trails: usize,
}

impl Detail {
    /// Every rule.
    pub const WHOLE: Self = Self { rules: usize::MAX, rules_in_trails: usize::MAX };

    /// The strongest `rules`, and short trails: as much as a person will read.
    pub fn readable(rules: usize) -> Self {
        Self { rules, rules_in_trails: 3 }
    }
}

/// Rules of one sign, summed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Weaker {
    /// How many they are.
    pub count: usize,
    /// What they added to the log-odds.
    pub weight: f32,
}

impl Explanation {
    pub(crate) fn new(
        (claim, letters): (String, String),
        log_odds: f32,
        biases: Vec<f32>,
        rules: Vec<FiredRule>,
        weaker: Vec<Weaker>,
    ) -> Self {
        let (sources, rests_on) = Default::default();
        Self { claim, letters, log_odds, biases, rules, weaker, sources, rests_on }
    }

    /// How many rules fired, listed or not.
    pub fn rule_count(&self) -> usize {
        self.rules.len() + self.weaker.iter().map(|own| own.count).sum::<usize>()
    }
}

/// Sorts weighted things, strongest first. Gives the first `count`, and sums the others.
pub(crate) fn strongest<T>(fired: &mut [(f32, T)], count: usize) -> (&[(f32, T)], Vec<Weaker>) {
    fired.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let (first, rest) = fired.split_at(count.min(fired.len()));
    let side = |is_for: bool| {
        let weights = rest.iter().map(|own| own.0).filter(|&weight| (weight >= 0.0) == is_for);
        Weaker { count: weights.clone().count(), weight: weights.sum() }
    };
    (first, [true, false].map(side).into_iter().filter(|own| own.count > 0).collect())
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

/// As [`pair_words`], for attributes that speak of the windows `r1` and `r2`.
pub(crate) fn window_words(sequence: &Sequence, i: usize, j: usize) -> (String, String) {
    (pair_words(sequence, i, j).0, format!("r1 = {}, r2 = {}", i + 1, j + 1))
}

/// The conditions of a rule of a rule set, with the value of each attribute.
pub(crate) fn clauses(
    conditions: &[Condition],
    cut_points: &CutPoints,
    value: impl Fn(usize) -> f32,
    terms: &[Term],
) -> Vec<Clause> {
    let clause = |condition @ &Condition { attribute, .. }: &Condition| Clause {
        attribute: terms[attribute].name.clone(),
        words: terms[attribute].say(condition, cut_points),
        value: value(attribute),
        is_opaque: false,
    };
    conditions.iter().map(clause).collect()
}

/// Of contact, among the training pairs that the rule decided.
pub(crate) fn log_odds(rule: &Rule) -> f32 {
    let shares: Vec<f32> = rule.log_shares().collect();
    shares[1] - shares[0]
}
