//! Means over targets.

use serde::Serialize;

use crate::{Assessment, Depth, Score, SeparationRange};

/// The mean of one [`Score`] over targets, each with the same weight.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct MeanScore {
    /// The range.
    pub range: SeparationRange,
    /// The depth.
    pub top: Depth,
    /// The mean of [`Score::true_contacts`].
    pub true_contacts: f64,
    /// The mean of [`Score::precision`].
    pub precision: f64,
    /// The mean of [`Score::ceiling`].
    pub ceiling: f64,
    /// The mean of [`Score::xd`].
    pub xd: f64,
}

/// Every target counts, even one with no contact in the range. `None` if there are no targets.
pub fn mean_score<'a>(
    assessments: impl IntoIterator<Item = &'a Assessment>,
    range: SeparationRange,
    top: Depth,
) -> Option<MeanScore> {
    let scores: Vec<Score> = assessments.into_iter().map(|one| one.score(range, top)).collect();
    let mean =
        |value: fn(&Score) -> f64| scores.iter().map(value).sum::<f64>() / scores.len() as f64;
    (!scores.is_empty()).then(|| MeanScore {
        range,
        top,
        true_contacts: mean(|score| score.true_contacts as f64),
        precision: mean(|score| score.precision),
        ceiling: mean(|score| score.ceiling),
        xd: mean(|score| score.xd),
    })
}

/// The means of all scores, by range and then by depth. Empty if there are no targets.
pub fn mean_scores<'a>(
    assessments: impl Iterator<Item = &'a Assessment> + Clone,
) -> Vec<MeanScore> {
    let cuts =
        SeparationRange::ALL.into_iter().flat_map(|range| Depth::ALL.map(|top| (range, top)));
    cuts.filter_map(|(range, top)| mean_score(assessments.clone(), range, top)).collect()
}
