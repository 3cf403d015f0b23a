//! The scores of one prediction.

use std::collections::HashSet;

use contactrules_protein::{CONTACT_DISTANCE, ContactMap};
use serde::Serialize;

use crate::xd::{DistanceHistogram, xd};
use crate::{Depth, SeparationRange};

/// One prediction's scores in every range and at every depth.
#[derive(Debug, Clone, PartialEq)]
pub struct Assessment {
    scores: [[Score; Depth::ALL.len()]; SeparationRange::ALL.len()],
    /// By range, the best L pairs.
    ranked: [Vec<JudgedPair>; SeparationRange::ALL.len()],
}

/// A predicted pair of query positions `i < j`, and how it turned out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct JudgedPair {
    /// Counted from 0.
    pub i: usize,
    /// Counted from 0.
    pub j: usize,
    /// In the structure, in ångströms.
    pub distance: f32,
}

impl JudgedPair {
    /// Whether the prediction was right.
    pub fn is_contact(self) -> bool {
        self.distance < CONTACT_DISTANCE
    }
}

/// How good the best pairs of one range are.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Score {
    /// The range.
    pub range: SeparationRange,
    /// The depth.
    pub top: Depth,
    /// How many pairs that depth asks for.
    pub list_size: usize,
    /// How many of them the prediction has.
    pub predicted: usize,
    /// How many of those are contacts.
    pub correct: usize,
    /// How many contacts the structure has in the range.
    pub true_contacts: usize,
    /// `correct` over `list_size`.
    pub precision: f64,
    /// The precision of a perfect prediction.
    pub ceiling: f64,
    /// Above 0 if the predicted pairs are closer in space than the range's pairs at large.
    pub xd: f64,
}

/// What the structure has in one range, and the prediction's best pairs there.
#[derive(Default)]
struct Tally {
    all_pairs: DistanceHistogram,
    true_contacts: usize,
    ranked: Vec<JudgedPair>,
}

impl Assessment {
    /// Scores pairs of query positions, best first. A pair that is repeated counts once.
    pub fn new(ranked: impl IntoIterator<Item = (usize, usize)>, native: &ContactMap) -> Self {
        let observed: Vec<usize> = native.observed().collect();
        let measure = |i: usize, j: usize| {
            Some((SeparationRange::of(i.abs_diff(j))? as usize, native.distance(i, j)?))
        };
        let mut tallies = SeparationRange::ALL.map(|_| Tally::default());
        for (index, &j) in observed.iter().enumerate() {
            for (range, distance) in observed[..index].iter().filter_map(|&i| measure(i, j)) {
                tallies[range].all_pairs.add(distance);
                tallies[range].true_contacts += usize::from(distance < CONTACT_DISTANCE);
            }
        }

        let deepest = Depth::L.list_size(observed.len());
        let mut seen = HashSet::new();
        for (i, j) in ranked {
            let Some((range, distance)) = measure(i, j) else { continue };
            let (best, i, j) = (&mut tallies[range].ranked, i.min(j), i.max(j));
            if best.len() < deepest && seen.insert((i, j)) {
                best.push(JudgedPair { i, j, distance });
            }
        }
        let scores_in = |range: SeparationRange| {
            Depth::ALL.map(|top| tallies[range as usize].score(range, top, observed.len()))
        };
        let scores = SeparationRange::ALL.map(scores_in);
        Self { scores, ranked: tallies.map(|tally| tally.ranked) }
    }

    /// The pairs that one score counts, best first.
    pub fn pairs(&self, range: SeparationRange, top: Depth) -> &[JudgedPair] {
        &self.ranked[range as usize][..self.score(range, top).predicted]
    }

    /// The score in one range at one depth.
    pub fn score(&self, range: SeparationRange, top: Depth) -> Score {
        self.scores[range as usize][top as usize]
    }

    /// Every score, by range and then by depth.
    pub fn scores(&self) -> &[Score] {
        self.scores.as_flattened()
    }
}

impl Tally {
    fn score(&self, range: SeparationRange, top: Depth, observed: usize) -> Score {
        let list_size = top.list_size(observed);
        let chosen = &self.ranked[..list_size.min(self.ranked.len())];
        let correct = chosen.iter().filter(|pair| pair.is_contact()).count();
        let distances: Vec<f32> = chosen.iter().map(|pair| pair.distance).collect();
        Score {
            range,
            top,
            list_size,
            predicted: chosen.len(),
            correct,
            true_contacts: self.true_contacts,
            precision: correct as f64 / list_size as f64,
            ceiling: self.true_contacts.min(list_size) as f64 / list_size as f64,
            xd: xd(&distances, &self.all_pairs),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mean_score;

    /// Forty residues far apart on a line, except that 30 touches 0 and 31 touches 1. The last ten
    /// positions are unobserved.
    fn native() -> ContactMap {
        let place = |k: usize| if matches!(k, 30 | 31) { k - 30 } else { k };
        ContactMap::new((0..50).map(|k| (k < 40).then(|| [10.0 * place(k) as f32, 0.0, 0.0])))
    }

    fn long_range(ranked: &[(usize, usize)], top: Depth) -> Score {
        Assessment::new(ranked.iter().copied(), &native()).score(SeparationRange::Long, top)
    }

    #[test]
    fn unobserved_and_out_of_range_pairs_are_dropped_before_the_cut() {
        let ranked =
            [(0, 45), (0, 99), (0, 3), (0, 20), (2, 35), (3, 35), (4, 35), (30, 0), (1, 31)];
        let score = long_range(&ranked, Depth::TenthOfL);
        assert_eq!((score.list_size, score.correct, score.precision), (4, 1, 0.25));
    }

    #[test]
    fn missing_and_repeated_pairs_earn_nothing() {
        let score = long_range(&[(0, 30), (30, 0), (0, 30)], Depth::Five);
        assert_eq!((score.predicted, score.precision), (1, 0.2));
        assert_eq!((score.true_contacts, score.ceiling), (2, 0.4));
    }

    #[test]
    fn the_mean_counts_a_target_with_no_pairs() {
        let assessments = [&[(0, 30), (1, 31)][..], &[]]
            .map(|ranked| Assessment::new(ranked.iter().copied(), &native()));
        let mean = mean_score(&assessments, SeparationRange::Long, Depth::Five).unwrap();
        assert_eq!((mean.precision, mean.ceiling, mean.true_contacts), (0.2, 0.4, 2.0));
        assert_eq!(mean_score([], SeparationRange::Long, Depth::Five), None);
    }
}
