//! Where each attribute may be cut, and so which rows of bits stand for it.
//!
//! A numeric attribute has a row "value <= cut" for each cut, and a nominal one a row for each
//! value. One that was ever unknown in training has a last row, "unknown".

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Attribute, Examples, Kind, Random};

/// Enough values to place a few dozen quantiles.
const SAMPLE_SIZE: usize = 8192;

/// With no more cuts than this, a rare value may be the attribute's whole point, so none is dropped.
const FEW_CUTS: usize = 8;

/// How finely numeric attributes are cut. Fewer cuts learn faster and in less memory.
#[derive(Debug, Clone, Copy)]
pub struct Resolution {
    /// The most for one attribute.
    pub max_cuts: usize,
    /// No cut parts a smaller share of the examples than this from the rest.
    pub tail: f32,
}

/// The attributes with their cut points: the vocabulary that rules are written in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Scale>", into = "Vec<Scale>")]
pub struct CutPoints {
    scales: Vec<Scale>,
    /// Each attribute's first row, and then the number of rows.
    first_rows: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scale {
    pub attribute: Attribute,
    /// Ascending, each halfway between two training values; none for a nominal attribute.
    pub cuts: Vec<f32>,
    pub has_unknown: bool,
}

impl Scale {
    /// The rows that stand for values, which is all but the "unknown" row.
    pub fn value_rows(&self) -> usize {
        match &self.attribute.kind {
            Kind::Numeric => self.cuts.len(),
            Kind::Nominal(values) => values.len(),
        }
    }
}

impl CutPoints {
    /// Chooses the cuts of each numeric attribute from a sample of the examples.
    pub fn choose(
        attributes: &[Attribute],
        examples: &dyn Examples,
        resolution: Resolution,
        random: &mut Random,
    ) -> Self {
        let mut sample: Vec<u32> = (0..examples.count() as u32).collect();
        random.shuffle(&mut sample);
        sample.truncate(SAMPLE_SIZE);
        let scale = |values: &mut Vec<f32>, (column, attribute): (usize, &Attribute)| {
            examples.gather_all(column, values);
            let cuts = match attribute.kind {
                Kind::Numeric => {
                    let sampled = sample.iter().map(|&example| values[example as usize]);
                    // The extremes keep a rare value, such as the 1 of a sparse flag, in view.
                    let (low, high) = extremes(values);
                    choose_cuts(sampled.chain([low, high]), resolution)
                }
                Kind::Nominal(_) => Vec::new(),
            };
            let has_unknown = values.iter().fold(false, |any, value| any | value.is_nan());
            Scale { attribute: attribute.clone(), cuts, has_unknown }
        };
        let scales =
            attributes.par_iter().enumerate().map_init(|| vec![0.0; examples.count()], scale);
        Self::from(scales.collect::<Vec<_>>())
    }

    /// Prepares the chosen attributes for unknown values, even if the examples had none. Otherwise such
    /// a value would pass every lower bound.
    pub fn expecting_unknown(mut self, may_be_unknown: impl Fn(usize) -> bool) -> Self {
        self.scales
            .iter_mut()
            .enumerate()
            .for_each(|(at, scale)| scale.has_unknown |= may_be_unknown(at));
        Self::from(self.scales)
    }

    /// The attributes, in the order that [`Examples`] number them.
    pub fn attributes(&self) -> impl ExactSizeIterator<Item = &Attribute> {
        self.scales.iter().map(|scale| &scale.attribute)
    }

    pub(crate) fn scales(&self) -> &[Scale] {
        &self.scales
    }

    pub(crate) fn row_count(&self) -> usize {
        self.first_rows[self.scales.len()]
    }

    pub(crate) fn rows_of(&self, attribute: usize) -> Range<usize> {
        self.first_rows[attribute]..self.first_rows[attribute + 1]
    }

    pub(crate) fn attribute_of(&self, row: usize) -> usize {
        self.first_rows.partition_point(|&first| first <= row) - 1
    }
}

impl From<Vec<Scale>> for CutPoints {
    fn from(scales: Vec<Scale>) -> Self {
        let mut first_rows = vec![0];
        for (attribute, scale) in scales.iter().enumerate() {
            let rows = scale.value_rows() + usize::from(scale.has_unknown);
            first_rows.push(first_rows[attribute] + rows);
        }
        Self { scales, first_rows }
    }
}

impl From<CutPoints> for Vec<Scale> {
    fn from(cut_points: CutPoints) -> Self {
        cut_points.scales
    }
}

/// The least and the greatest known value; infinities the wrong way round if there is none.
pub(crate) fn extremes(values: &[f32]) -> (f32, f32) {
    // Sixteen running pairs, and comparisons in place of `min`, let this loop be vectorised.
    let (mut lows, mut highs) = ([f32::INFINITY; 16], [f32::NEG_INFINITY; 16]);
    let (chunks, rest) = values.as_chunks::<16>();
    let last = std::array::from_fn(|at| rest.get(at).copied().unwrap_or(f32::NAN));
    for chunk in chunks.iter().chain([&last]) {
        for ((low, high), &value) in lows.iter_mut().zip(&mut highs).zip(chunk) {
            *low = if value < *low { value } else { *low };
            *high = if value > *high { value } else { *high };
        }
    }
    (lows.into_iter().fold(lows[0], f32::min), highs.into_iter().fold(highs[0], f32::max))
}

fn choose_cuts(sample: impl Iterator<Item = f32>, resolution: Resolution) -> Vec<f32> {
    let Resolution { max_cuts, tail } = resolution;
    let mut sorted: Vec<f32> = sample.filter(|value| value.is_finite()).collect();
    sorted.sort_unstable_by(f32::total_cmp);
    let mut below_cuts = sorted.clone();
    below_cuts.dedup();
    if below_cuts.len() > max_cuts + 1 {
        // Even shares of the examples resolve the bulk, and even steps of the range the tails.
        let (steps, quantiles) = (max_cuts / 3, max_cuts - max_cuts / 3);
        let (low, high) = (sorted[0], sorted[sorted.len() - 1]);
        let step = high / (steps + 1) as f32 - low / (steps + 1) as f32;
        below_cuts = (1..=quantiles).map(|k| sorted[k * sorted.len() / (quantiles + 1)]).collect();
        below_cuts.extend((1..=steps).map(|k| low + step * k as f32));
    }
    let mut cuts: Vec<f32> = (below_cuts.into_iter())
        .filter_map(|point| {
            let above = sorted.partition_point(|&value| value <= point);
            let (lower, upper) = (sorted[above - 1], *sorted.get(above)?);
            // Halfway between two neighbouring floats may round up to the upper one.
            Some(Some(lower.midpoint(upper)).filter(|&cut| cut < upper).unwrap_or(lower))
        })
        .collect();
    cuts.sort_unstable_by(f32::total_cmp);
    cuts.dedup();
    if cuts.len() > FEW_CUTS {
        let tail = (sorted.len() as f32 * tail.min(0.25)) as usize;
        cuts.retain(|&cut| sorted[tail] <= cut && cut < sorted[sorted.len() - 1 - tail]);
    }
    cuts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_most(max_cuts: usize) -> Resolution {
        Resolution { max_cuts, tail: 0.0 }
    }

    #[test]
    fn thin_tails_lose_their_cuts_but_a_rare_flag_keeps_its_own() {
        let resolution = Resolution { max_cuts: 30, tail: 0.01 };
        let scores = (0..1000).map(|n| (n % 10) as f32).chain([-5.0, 20.0, 21.0]);
        assert_eq!(choose_cuts(scores, resolution), [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5]);
        assert_eq!(choose_cuts((0..1000).map(|n| f32::from(n == 0)), resolution), [0.5]);
    }

    #[test]
    fn few_values_are_all_kept_apart() {
        let values = [3.0, -1.0, 0.0, 3.0, f32::NAN, -0.0];
        assert_eq!(choose_cuts(values.into_iter(), at_most(8)), [-0.5, 1.5]);
        assert_eq!(choose_cuts([2.0, 2.0].into_iter(), at_most(8)), []);
        assert_eq!(choose_cuts([f32::NAN].into_iter(), at_most(8)), []);
    }

    #[test]
    fn a_long_tail_gets_cuts_as_well_as_the_bulk() {
        let cuts = choose_cuts((1..=1000).map(|rank| 1000.0 / rank as f32), at_most(30));
        assert!(cuts.len() <= 30 && cuts.is_sorted());
        assert!(cuts.iter().filter(|&&cut| cut < 2.0).count() >= 9, "{cuts:?}");
        assert!(cuts.iter().filter(|&&cut| cut > 100.0).count() >= 3, "{cuts:?}");
    }

    #[test]
    fn neighbouring_floats_are_still_parted() {
        let lower = 1.0f32.next_up();
        assert_eq!(choose_cuts([lower, lower.next_up()].into_iter(), at_most(8)), [lower]);
    }
}
