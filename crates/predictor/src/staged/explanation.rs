//! Why a pair has its score: the rules that fired, and what the strongest of them rest on.

use std::collections::BTreeMap;

use contactrules_assess::SeparationRange;
use contactrules_evidence::PairMap;
use contactrules_rules::Examples;
use contactrules_rules::boosting::WeightedRule;

use super::pairs::{self, Join, Pair, PairAttribute, PairValues, Pattern, Source};
use super::residues::{self, Outlook, ResidueAttribute};
use super::stage::{Named, Stage};
use super::tracks::{Around, Track, Tracks};
use super::{Evidence, Model};
use crate::explanation::{Question, pair_words, residue_name};
use crate::{Clause, Explanation, FiredRule};

/// How many of the predictions that the pair's rules read are followed back.
const TRAILS: usize = 3;

/// A prediction, as it stood after some stages.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Subject {
    Pair(Pair, usize),
    Residue(usize, Outlook, usize),
}

impl Model {
    /// Also gives the pair's probability.
    pub(crate) fn explain(
        &self,
        evidence: &Evidence,
        Question { i, j, range }: Question,
    ) -> (Explanation, f32) {
        let tracks: Vec<_> = (0..=residues::STAGES)
            .map(|stages| self.residues.tracks(evidence, None, stages))
            .collect();
        let protein = self.protein(evidence, &tracks[residues::STAGES]);
        let mut maps = vec![None];
        for (number, stage) in self.stages[..self.stages.len() - 1].iter().enumerate() {
            maps.push(Some(pairs::apply(stage, None, protein, maps[number].clone())));
        }
        let attributes: Vec<Vec<PairAttribute>> =
            self.stages.iter().map(Stage::attributes).collect();
        let values = attributes
            .iter()
            .zip(&maps)
            .map(|(own, map)| PairValues::new(protein, own, map.as_ref()))
            .collect();
        let inquiry = Inquiry { model: self, evidence, tracks: &tracks, maps: &maps, values };
        let explanation =
            inquiry.explain(Subject::Pair((i as u16, j as u16), self.stages.len()), TRAILS);
        let probability =
            self.calibration.for_length(evidence.length())(range, explanation.log_odds);
        (explanation, probability)
    }
}

/// A rule, with the earlier predictions that it reads.
struct Fired {
    rule: FiredRule,
    reads: Vec<Subject>,
    themes: Vec<&'static str>,
}

/// What each stage saw.
struct Inquiry<'a> {
    model: &'a Model,
    evidence: &'a Evidence,
    tracks: &'a [Tracks],
    maps: &'a [Option<PairMap>],
    values: Vec<PairValues<'a>>,
}

impl Inquiry<'_> {
    fn explain(&self, subject: Subject, trails: usize) -> Explanation {
        let sequence = self.evidence.sequence();
        let ((claim, letters), by_stage): (_, Vec<_>) = match subject {
            Subject::Pair(pair, stages) => {
                let (i, j) = (usize::from(pair.0), usize::from(pair.1));
                let looked =
                    (0..stages).filter(|&stage| pairs::is_open(self.maps[stage].as_ref(), i, j));
                let fire = |stage: usize| {
                    let reads = |own| (self.read_by_pair(own, pair, stage), self.caveat(own, pair));
                    fired(&self.model.stages, stage, 0, &self.values[stage].of(&[pair]), 0, reads)
                };
                (pair_words(sequence, i, j), looked.map(fire).collect())
            }
            Subject::Residue(at, outlook, stages) => {
                let fire = |stage: usize| {
                    let all = &self.model.residues.stages;
                    let table = residues::table(
                        &all[stage].attributes(),
                        &self.tracks[stage],
                        self.evidence,
                    );
                    fired(all, stage, outlook as usize, &table, at as u32, |own| {
                        (self.read_near(own, at, stage), None)
                    })
                };
                let claim = format!("{} is {}", residue_name(sequence, at), outlook.words().1);
                ((claim, format!("r = {}", at + 1)), (0..stages).map(fire).collect())
            }
        };

        let total = |(bias, rules): &(f32, Vec<Fired>)| {
            rules.iter().fold(*bias, |sum, own| sum + own.rule.weight)
        };
        let (log_odds, biases) =
            (by_stage.iter().map(total).sum(), by_stage.iter().map(|own| own.0).collect());
        let mut rules: Vec<Fired> = by_stage.into_iter().flat_map(|own| own.1).collect();
        rules.sort_by(|a, b| b.rule.weight.abs().total_cmp(&a.rule.weight.abs()));
        let mut read: Vec<Subject> = Vec::new();
        // A residue's weight lies in its first stage, which reads only evidence.
        let trails = if matches!(subject, Subject::Pair(..)) { trails } else { 0 };
        for &earlier in rules.iter().flat_map(|own| &own.reads) {
            if read.len() < trails && !read.iter().any(|other| other.is_about_the_same(earlier)) {
                read.push(earlier);
            }
        }
        let rests_on = read.into_iter().map(|earlier| self.explain(earlier, 1)).collect();
        Explanation {
            claim,
            letters,
            log_odds,
            biases,
            themes: themes(&rules),
            rules: rules.into_iter().map(|own| own.rule).collect(),
            rests_on,
        }
    }

    /// The pair's own earlier score is left out, since its rules are in the same list.
    fn read_by_pair(&self, attribute: PairAttribute, pair: Pair, stage: usize) -> Option<Subject> {
        let (i, j) = (usize::from(pair.0), usize::from(pair.1));
        match attribute {
            PairAttribute::Residue(end, own) => self.read_near(own, end.of(i, j), residues::STAGES),
            PairAttribute::Both(join, Track::Predicted(outlook)) => {
                let track = &self.tracks[residues::STAGES].predicted[outlook as usize];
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
            && j < self.evidence.length() as isize
            && j - i >= SeparationRange::MIN_SEPARATION as isize
    }

    fn read_near(&self, attribute: ResidueAttribute, at: usize, stages: usize) -> Option<Subject> {
        let ResidueAttribute(Track::Predicted(outlook), Around::At(by)) = attribute else {
            return None;
        };
        let other = at.saturating_add_signed(by.into()).min(self.evidence.length() - 1);
        Some(Subject::Residue(other, outlook, stages))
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

fn themes(rules: &[Fired]) -> Vec<(&'static str, f32)> {
    let mut sums = BTreeMap::new();
    for Fired { rule, themes, .. } in rules {
        themes.iter().for_each(|&theme| {
            *sums.entry(theme).or_insert(0.0f32) += rule.weight / themes.len() as f32
        });
    }
    let mut sums: Vec<_> = sums.into_iter().collect();
    sums.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    sums
}

/// The bias of one list of one stage, and those of its rules that hold for `example`. `reads` gives
/// the prediction that an attribute reads, and any words to put in place of its own.
fn fired<A: Named>(
    stages: &[Stage],
    number: usize,
    list: usize,
    examples: &dyn Examples,
    example: u32,
    reads: impl Fn(A) -> (Option<Subject>, Option<String>),
) -> (f32, Vec<Fired>) {
    let stage = &stages[number];
    let (attributes, lists) = (stage.attributes::<A>(), stage.lists(None));
    let values: Vec<f32> =
        (0..attributes.len()).map(|attribute| examples.value(attribute, example)).collect();
    let fire = |rule: &WeightedRule| {
        let conditions = rule.conditions(&stage.cut_points);
        conditions.iter().all(|condition| condition.holds(values[condition.attribute])).then(|| {
            let clauses = conditions.iter().map(|condition| {
                let (attribute, value) =
                    (attributes[condition.attribute], values[condition.attribute]);
                let wording = attribute.wording();
                let (words, is_opaque) = (
                    reads(attribute).1.unwrap_or_else(|| wording.say(condition)),
                    wording.is_opaque,
                );
                Clause { attribute: attribute.name(), words, value, is_opaque }
            });
            Fired {
                rule: FiredRule {
                    part: format!("stage {}", number + 1),
                    weight: rule.weight,
                    clauses: clauses.collect(),
                },
                themes: conditions
                    .iter()
                    .map(|condition| attributes[condition.attribute].theme())
                    .collect(),
                reads: conditions
                    .iter()
                    .filter_map(|condition| reads(attributes[condition.attribute]).0)
                    .collect(),
            }
        })
    };
    (lists[list].bias(), lists[list].rules().iter().filter_map(fire).collect())
}
