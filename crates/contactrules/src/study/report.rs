//! A study as a page or a figure.

use std::path::Path;

use contactrules_assess::{Assessment, Depth, SeparationRange};
use contactrules_io::{Error, Result};
use contactrules_predictor::{Detail, Explanation};
use contactrules_protein::{Native, ScoredPair};
use contactrules_report::contacts::{ContactMap, Pair, Rationale, Reason, Tracks, Truth};

use super::Study;
use crate::formats::{Answer, check_threshold};

/// These keep a page of any length under 15 MB.
const MOST_PAIRS: usize = 100_000;
const LEAST_PROBABILITY: f32 = 0.01;
const EXPLAINED_PER_RESIDUE: usize = 3;
const DETAIL: Detail = Detail { rules: 10, rules_in_trails: 0 };

/// What a report is written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReportFormat {
    /// An interactive page that needs no other file.
    Html,
    /// The map, as vectors.
    Svg,
    /// The map, as pixels.
    Png,
}

impl ReportFormat {
    /// By the file's suffix.
    pub fn of_path(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(Self::Html),
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            _ => Err(Error::at_path(path, "a report's name must end in .html, .svg or .png")),
        }
    }
}

impl Study {
    /// Draws this study's own `answer`. The default `threshold` is a half, or less if that would
    /// show fewer pairs than there are residues.
    pub fn report(
        &self,
        answer: &Answer,
        native: Option<&Native>,
        threshold: Option<f32>,
        format: ReportFormat,
    ) -> Result<Vec<u8>> {
        check_threshold(threshold)?;
        let map = self.map(answer, native, threshold);
        Ok(match format {
            ReportFormat::Svg => map.svg().into_bytes(),
            ReportFormat::Png => map.png(),
            ReportFormat::Html => {
                let best = map.pairs.iter().take(EXPLAINED_PER_RESIDUE * answer.sequence.len());
                let best: Vec<_> = best.map(|pair| (pair.i, pair.j)).collect();
                let explained = self.model().explain(&self.grounds, &best, DETAIL)?;
                map.html(explained.iter().map(|own| rationale(&own.0))).into_bytes()
            }
        })
    }

    fn map(&self, answer: &Answer, native: Option<&Native>, threshold: Option<f32>) -> ContactMap {
        let (length, truth) = (answer.sequence.len(), native.map(Native::contact_map));
        let ranked = (0..answer.ranked.count()).map(|rank| answer.ranked.pair(rank));
        let least = threshold.map_or(LEAST_PROBABILITY, |own| own.min(LEAST_PROBABILITY));
        let kept = ranked.clone().enumerate().take(MOST_PAIRS).take_while(|(rank, pair)| {
            pair.score >= least || *rank < EXPLAINED_PER_RESIDUE * length
        });
        let pair = |(_, ScoredPair { i, j, score })| Pair {
            i,
            j,
            probability: score,
            native: truth.and_then(|map| map.distance(i, j).zip(map.is_contact(i, j))),
        };
        let pairs: Vec<Pair> = kept.map(pair).collect();
        let lth = pairs.iter().take(length).next_back().map_or(0.5, |own| own.probability);
        let residues = self.residues().residues;
        ContactMap {
            title: answer.target.clone(),
            sequence: answer.sequence.to_string(),
            summary: answer.summary(),
            expected_precision: answer.prediction().and_then(|own| own.expected_precision()),
            threshold: threshold
                .unwrap_or(((100.0 * lth).floor() / 100.0).clamp(LEAST_PROBABILITY, 0.5)),
            pairs,
            tracks: Tracks {
                structure: residues.iter().map(|row| row.secondary_structure).collect(),
                burial: residues.iter().map(|row| (5 - row.accessibility) as f32 / 5.0).collect(),
                coverage: self.coverage.clone(),
            },
            truth: native.map(|native| truth_of(native, ranked.map(|pair| (pair.i, pair.j)))),
        }
    }
}

fn truth_of(native: &Native, ranked: impl Iterator<Item = (usize, usize)>) -> Truth {
    let map = native.contact_map();
    let score = Assessment::new(ranked, map).score(SeparationRange::Long, Depth::FifthOfL);
    Truth {
        description: format!("Structure: chain {}, {}", native.chain_name(), native.agreement()),
        best_right: (score.correct, score.list_size),
        contacts: map.contacts(SeparationRange::MIN_SEPARATION),
        unobserved: (0..map.sequence_length()).filter(|&at| !map.is_observed(at)).collect(),
        numbers: (0..map.sequence_length())
            .map(|at| native.residue_number(at).map(|number| number.to_string()))
            .collect(),
    }
}

fn rationale(explanation: &Explanation) -> Rationale<'_> {
    let rules = explanation.rules.iter().map(|rule| Reason {
        part: &rule.part,
        weight: rule.weight,
        clauses: rule.clauses.iter().map(|own| (own.words.as_str(), own.is_opaque)).collect(),
    });
    Rationale {
        letters: &explanation.letters,
        rules: rules.collect(),
        weaker: explanation.weaker.iter().map(|own| (own.count, own.weight)).collect(),
        bias: explanation.biases.iter().sum(),
        log_odds: explanation.log_odds,
        sources: &explanation.sources,
    }
}
