//! Why a pair has its score: the rules that fired, and what the strongest of them rest on.

use std::collections::BTreeMap;

use contactrules_assess::SeparationRange;
use contactrules_evidence::PairMap;
use contactrules_rules::{Condition, Examples};
use rayon::prelude::*;

use super::pairs::{self, Join, Pair, PairAttribute, PairValues, Pattern, Source};
use super::residues::{self, Outlook, ResidueAttribute};
use super::stage::{Named, Stage};
use super::tracks::{Around, Track};
use super::{Grounds, Model};
use crate::explanation::{Question, pair_words, residue_name, strongest};
use crate::{Clause, Detail, Explanation, FiredRule};

/// How many of the predictions that the pair's rules read are followed back.
const TRAILS: usize = 3;

/// A prediction, as it stood after some stages.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Subject {
    Pair(Pair, usize),
    Residue(usize, Outlook, usize),
}

impl Model {
    /// Also gives each pair's probability.
    pub(crate) fn explain(
        &self,
        grounds: &Grounds,
        questions: &[Question],
        detail: Detail,
    ) -> Vec<(Explanation, f32)> {
        let (protein, maps) = (self.protein_of(grounds), self.maps_before(grounds));
        let lists: Vec<List<PairAttribute>> =
            self.stages.iter().map(|stage| List::new(stage, 0)).collect();
        let values = (lists.par_iter().zip(maps))
            .map(|(list, map)| PairValues::new(protein, &list.attributes, map.as_ref()))
            .collect();
        let inquiry = Inquiry { model: self, grounds, maps, lists: &lists, values, detail };
        let probability = self.calibration.for_length(grounds.evidence.length());
        let trails = if detail.rules_in_trails > 0 { TRAILS } else { 0 };
        let explain = |&Question { i, j, range }: &Question| {
            let subject = Subject::Pair((i as u16, j as u16), self.stages.len());
            let explanation = inquiry.explain(subject, detail.rules, trails);
            let probability = probability(range, explanation.log_odds);
            (explanation, probability)
        };
        questions.par_iter().map(explain).collect()
    }
}

/// One list of one stage, as a new chain meets it.
struct List<A> {
    attributes: Vec<A>,
    bias: f32,
    rules: Vec<(f32, Vec<Condition>)>,
}

impl<A: Named> List<A> {
    fn new(stage: &Stage, output: usize) -> Self {
        let list = &stage.lists(None)[output];
        let rules =
            list.rules().iter().map(|rule| (rule.weight, rule.conditions(&stage.cut_points)));
        Self { attributes: stage.attributes(), bias: list.bias(), rules: rules.collect() }
    }

    fn values(&self, examples: &dyn Examples, example: usize) -> Vec<f32> {
        (0..self.attributes.len()).map(|at| examples.value(at, example as u32)).collect()
    }
}

/// A stage that looked at something: its rules, and the values that they met.
struct Look<'a, A> {
    stage: usize,
    list: &'a List<A>,
    values: Vec<f32>,
}

/// What each stage saw.
struct Inquiry<'a> {
    model: &'a Model,
    grounds: &'a Grounds,
    maps: &'a [Option<PairMap>],
    lists: &'a [List<PairAttribute>],
    values: Vec<PairValues<'a>>,
    detail: Detail,
}

impl Inquiry<'_> {
    fn explain(&self, subject: Subject, shown: usize, trails: usize) -> Explanation {
        let Grounds { evidence, tracks, .. } = self.grounds;
        match subject {
            Subject::Pair(pair, stages) => {
                let (i, j) = (usize::from(pair.0), usize::from(pair.1));
                let look = |stage: usize| {
                    let list = &self.lists[stage];
                    Look { stage, list, values: list.values(&self.values[stage].of(&[pair]), 0) }
                };
                let looked =
                    (0..stages).filter(|&stage| pairs::is_open(self.maps[stage].as_ref(), i, j));
                let looks: Vec<_> = looked.map(look).collect();
                let (mut explanation, read) =
                    sum_up(pair_words(evidence.sequence(), i, j), &looks, shown, |own| {
                        self.caveat(own, pair)
                    });
                let mut followed: Vec<Subject> = Vec::new();
                let earlier = read.filter_map(|(stage, own)| self.read_by_pair(own, pair, stage));
                for earlier in earlier.take_while(|_| trails > 0) {
                    if !followed.iter().any(|other| other.is_about_the_same(earlier)) {
                        followed.push(earlier);
                    }
                    if followed.len() == trails {
                        break;
                    }
                }
                let follow = |earlier| self.explain(earlier, self.detail.rules_in_trails, 1);
                explanation.rests_on = followed.into_iter().map(follow).collect();
                explanation
            }
            // A residue's weight lies in its first stage, which reads only evidence: the trail ends.
            Subject::Residue(at, outlook, stages) => {
                let lists: Vec<List<ResidueAttribute>> = (self.model.residues.stages[..stages]
                    .iter())
                .map(|stage| List::new(stage, outlook as usize))
                .collect();
                let look = |(stage, list)| {
                    let List { attributes, .. }: &List<_> = list;
                    let table = residues::table(attributes, &tracks[stage], evidence);
                    Look { stage, list, values: list.values(&table, at) }
                };
                let looks: Vec<_> = lists.iter().enumerate().map(look).collect();
                let name = residue_name(evidence.sequence(), at);
                let words = (format!("{name} is {}", outlook.words().1), format!("r = {}", at + 1));
                sum_up(words, &looks, shown, |_| None).0
            }
        }
    }

    /// The pair's own earlier score is left out, since its rules are in the same list.
    fn read_by_pair(&self, attribute: PairAttribute, pair: Pair, stage: usize) -> Option<Subject> {
        let (i, j) = (usize::from(pair.0), usize::from(pair.1));
        match attribute {
            PairAttribute::Residue(
                end,
                ResidueAttribute(Track::Predicted(outlook), Around::At(by)),
            ) => {
                let last = self.grounds.evidence.length() - 1;
                let other = end.of(i, j).saturating_add_signed(by.into()).min(last);
                Some(Subject::Residue(other, outlook, residues::STAGES))
            }
            PairAttribute::Both(join, Track::Predicted(outlook)) => {
                let track = &self.grounds.tracks[residues::STAGES].predicted[outlook as usize];
                let deciding = if (track[i] < track[j]) == (join == Join::Least) { i } else { j };
                Some(Subject::Residue(deciding, outlook, residues::STAGES))
            }
            PairAttribute::Pattern(Source::Earlier, pattern) => {
                let (i, j) = self.values[stage].strongest(Source::Earlier, pattern, pair)?;
                let other = (i as u16, j as u16);
                (self.is_predicted(i, j) && other != pair).then_some(Subject::Pair(other, stage))
            }
            _ => None,
        }
    }

    /// A neighbour that no stage predicts holds the least log-odds, and was not judged to be apart.
    fn caveat(&self, attribute: PairAttribute, (i, j): Pair) -> Option<String> {
        let PairAttribute::Pattern(Source::Earlier, pattern @ Pattern::At(di, dj)) = attribute
        else {
            return None;
        };
        let is_predicted =
            self.is_predicted(i as isize + isize::from(di), j as isize + isize::from(dj));
        (!is_predicted).then(|| {
            format!("{} are too near along the chain to be predicted, or off it", pattern.pairs())
        })
    }

    fn is_predicted(&self, i: isize, j: isize) -> bool {
        i >= 0
            && j < self.grounds.evidence.length() as isize
            && j - i >= SeparationRange::MIN_SEPARATION as isize
    }
}

impl Subject {
    fn is_about_the_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pair(own, _), Self::Pair(other, _)) => own == other,
            _ => self == other,
        }
    }
}

/// Adds up the rules that hold, and words the strongest. `caveat` gives any words to put in place of
/// an attribute's own. Also gives the attributes that were read, strongest first, with their stages.
fn sum_up<'a, A: Named>(
    words: (String, String),
    looks: &'a [Look<A>],
    shown: usize,
    caveat: impl Fn(A) -> Option<String>,
) -> (Explanation, impl Iterator<Item = (usize, A)> + 'a) {
    let (mut fired, mut log_odds, mut sources) = (Vec::new(), 0.0, BTreeMap::new());
    for look @ Look { list, values, .. } in looks {
        let mut sum = list.bias;
        for (weight, conditions) in &list.rules {
            if conditions.iter().all(|own| own.holds(values[own.attribute])) {
                sum += weight;
                fired.push((*weight, (look, conditions)));
                for own in conditions {
                    let source = list.attributes[own.attribute].source();
                    *sources.entry(source).or_insert(0.0f32) += weight / conditions.len() as f32;
                }
            }
        }
        log_odds += sum;
    }
    let (strongest, weaker) = strongest(&mut fired, shown);
    let word = |&(weight, (look, conditions)): &(f32, (&Look<A>, &Vec<Condition>))| {
        let clause = |condition: &Condition| {
            let attribute = look.list.attributes[condition.attribute];
            let wording = attribute.wording();
            Clause {
                attribute: attribute.name(),
                words: caveat(attribute).unwrap_or_else(|| wording.say(condition)),
                value: look.values[condition.attribute],
                is_opaque: wording.is_opaque,
            }
        };
        let part = format!("stage {}", look.stage + 1);
        FiredRule { part, weight, clauses: conditions.iter().map(clause).collect() }
    };
    let biases = looks.iter().map(|look| look.list.bias).collect();
    let mut explanation =
        Explanation::new(words, log_odds, biases, strongest.iter().map(word).collect(), weaker);
    explanation.sources = sources.into_iter().collect();
    explanation.sources.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let read = fired.into_iter().flat_map(|(_, (look, conditions))| {
        conditions.iter().map(|own| (look.stage, look.list.attributes[own.attribute]))
    });
    (explanation, read)
}
