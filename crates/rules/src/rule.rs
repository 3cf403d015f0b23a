//! The left-hand side of a rule: as the matcher reads it, and as a person does.

use serde::{Deserialize, Serialize};

use crate::{CutPoints, Kind};

/// A demand that an example's bit in one row be set, or clear.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Test(pub u32);

impl Test {
    pub fn set(row: usize) -> Self {
        Self((row as u32) << 1)
    }

    pub fn clear(row: usize) -> Self {
        Self((row as u32) << 1 | 1)
    }

    pub fn row(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn wants_clear(self) -> bool {
        self.0 & 1 == 1
    }
}

/// A list of conjunctions of tests, in one allocation.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Conjunctions {
    /// Those past the last end belong to the conjunction that is being written.
    pub tests: Vec<Test>,
    ends: Vec<u32>,
}

impl Conjunctions {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Closes the conjunction that is being written.
    pub fn finish(&mut self) {
        self.ends.push(self.tests.len() as u32);
    }

    pub fn push(&mut self, tests: &[Test]) {
        self.tests.extend_from_slice(tests);
        self.finish();
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[Test] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.tests[start as usize..self.ends[index] as usize]
    }
}

/// What a rule demands of one attribute. An unknown value meets no condition.
#[derive(Debug, Clone, PartialEq)]
pub struct Condition {
    /// The attribute's place among the [`CutPoints::attributes`].
    pub attribute: usize,
    /// The values that meet the condition.
    pub accepted: Accepted,
}

/// The values that meet a condition, in the attribute's own units.
#[derive(Debug, Clone, PartialEq)]
pub enum Accepted {
    /// `above < value <= up_to`.
    Interval {
        /// Minus infinity if there is no lower bound.
        above: f32,
        /// Infinity if there is no upper bound.
        up_to: f32,
    },
    /// Whether each of a nominal attribute's values is accepted.
    Values(Vec<bool>),
}

impl Condition {
    /// Whether `value` meets the condition.
    #[inline]
    pub fn holds(&self, value: f32) -> bool {
        match &self.accepted {
            Accepted::Interval { above, up_to } => *above < value && value <= *up_to,
            Accepted::Values(accepted) => !value.is_nan() && accepted[value as usize],
        }
    }
}

/// Each attribute of a rule, with its tests.
pub(crate) fn by_attribute<'a>(
    tests: &'a [Test],
    cut_points: &CutPoints,
) -> impl Iterator<Item = (usize, &'a [Test])> {
    let attribute_of = |test: &Test| cut_points.attribute_of(test.row());
    let runs = tests.chunk_by(move |a, b| attribute_of(a) == attribute_of(b));
    runs.map(move |run| (attribute_of(&run[0]), run))
}

/// Completes the conditions that an unknown value would slip through: it has no bit set in the rows
/// of values, so it passes every test but an upper bound.
pub(crate) fn refusing_unknown(tests: &[Test], cut_points: &CutPoints) -> Vec<Test> {
    let mut complete = Vec::new();
    for (attribute, condition) in by_attribute(tests, cut_points) {
        complete.extend(condition);
        if cut_points.scales()[attribute].has_unknown {
            let known = Test::clear(cut_points.rows_of(attribute).end - 1);
            complete.extend(
                condition.iter().all(|test| test.wants_clear() && *test != known).then_some(known),
            );
        }
    }
    complete
}

/// Reads ascending `tests` back as one condition for each attribute.
pub(crate) fn conditions(tests: &[Test], cut_points: &CutPoints) -> Vec<Condition> {
    let condition = |(attribute, tests): (usize, &[Test])| {
        let scale = &cut_points.scales()[attribute];
        let first_row = cut_points.rows_of(attribute).start;
        let on_values = (tests.iter().map(|test| (test.row() - first_row, test.wants_clear())))
            .filter(|&(place, _)| place < scale.value_rows());
        let accepted = match &scale.attribute.kind {
            Kind::Numeric => {
                let bounds = |lower| on_values.clone().filter(move |test| test.1 == lower);
                let cut = |(place, _): (usize, bool)| scale.cuts[place];
                Accepted::Interval {
                    above: bounds(true).map(cut).fold(f32::NEG_INFINITY, f32::max),
                    up_to: bounds(false).map(cut).fold(f32::INFINITY, f32::min),
                }
            }
            Kind::Nominal(values) => Accepted::Values(
                (0..values.len())
                    .map(|value| on_values.clone().all(|(place, clear)| (place == value) != clear))
                    .collect(),
            ),
        };
        Condition { attribute, accepted }
    };
    by_attribute(tests, cut_points).map(condition).collect()
}
