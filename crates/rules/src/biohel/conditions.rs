//! The conditions of one search, and how they are drawn, mutated and crossed.
//!
//! A condition never changes, so rules share it by number, and its tests and length are worked out
//! once however many rules inherit it.

use crate::rule::Test;
use crate::{Kind, Random, TrainingIndex};

/// Nearly all conditions have at most this many tests, which one vector move can copy.
const USUAL_TESTS: usize = 4;

/// A rule's reference to a condition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gene {
    pub attribute: u32,
    condition: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Summary {
    /// A hash of the tests, such that the sum over a rule's conditions identifies the rule.
    pub key: u64,
    /// The share of the attribute's domain that is refused.
    pub length: f32,
    first_test: u32,
    test_count: u32,
    /// An interval's bounds. A nominal condition is given by its tests alone.
    bounds: [f32; 2],
}

struct Domain {
    first_row: usize,
    unknown: Option<Test>,
    /// How many values a nominal attribute has.
    values: Option<usize>,
    low: f32,
    high: f32,
    /// The middle of each stretch between cuts. An interval takes those whose middle it holds.
    middles: Vec<f32>,
}

pub struct Conditions {
    domains: Vec<Domain>,
    accept_value: f32,
    summaries: Vec<Summary>,
    /// Ends in padding, so that `USUAL_TESTS` can be read at any condition's start.
    tests: Vec<Test>,
    /// The tests of the condition that is being made.
    draft: Vec<Test>,
}

impl Conditions {
    pub fn new(index: &TrainingIndex, accept_value: f32) -> Self {
        let domain = |(attribute, scale): (usize, &crate::cut_points::Scale)| {
            let (low, high) = index.domains[attribute];
            let (low, high) = if low <= high { (low, high) } else { (0.0, 0.0) };
            let first_row = index.cut_points.rows_of(attribute).start;
            let between = scale.cuts.windows(2).map(|pair| pair[0].midpoint(pair[1]));
            Domain {
                first_row,
                unknown: scale.has_unknown.then(|| Test::clear(first_row + scale.value_rows())),
                values: matches!(scale.attribute.kind, Kind::Nominal(_))
                    .then(|| scale.value_rows()),
                low,
                high,
                middles: ([low].into_iter().chain(between).chain([high]))
                    .take(scale.cuts.len() + 1)
                    .map(|middle| middle.clamp(low, high))
                    .collect(),
            }
        };
        let domains = index.cut_points.scales().iter().enumerate().map(domain).collect();
        let tests = vec![Test::default(); USUAL_TESTS];
        Self { domains, accept_value, summaries: Vec::new(), tests, draft: Vec::new() }
    }

    pub fn attribute_count(&self) -> usize {
        self.domains.len()
    }

    /// Forgets every condition.
    pub fn clear(&mut self) {
        self.summaries.clear();
        self.tests.truncate(USUAL_TESTS);
    }

    #[inline]
    pub fn summary(&self, gene: Gene) -> &Summary {
        &self.summaries[gene.condition as usize]
    }

    #[inline]
    pub fn append_tests(&self, gene: Gene, out: &mut Vec<Test>) {
        let summary = self.summary(gene);
        let (tests, count) =
            (&self.tests[summary.first_test as usize..], summary.test_count as usize);
        if count <= USUAL_TESTS {
            let end = out.len() + count;
            out.extend_from_slice(&tests[..USUAL_TESTS]);
            out.truncate(end);
        } else {
            out.extend_from_slice(&tests[..count]);
        }
    }

    /// A random condition that `seed` meets, unless that is NaN.
    pub fn draw(&mut self, attribute: u32, seed: f32, random: &mut Random) -> Gene {
        let Domain { first_row, values, low, high, .. } = self.domains[attribute as usize];
        if let Some(values) = values {
            let refused =
                (0..values).filter(|&v| !random.chance(self.accept_value) && v as f32 != seed);
            self.draft.extend(refused.map(|value| Test::clear(first_row + value)));
            return self.add_values(attribute);
        }
        let width = (0.25 + 0.5 * random.unit()) * (high - low);
        let start = if seed.is_nan() {
            low + random.unit() * (high - low - width)
        } else {
            (seed - width / 2.0).min(high - width).max(low)
        };
        // `start + width` may round to just under the domain's end, and so lose the last stretch.
        let end = if start >= high - width { high } else { start + width };
        self.add_interval(attribute, [start, end])
    }

    /// Flips one value, or moves one bound.
    pub fn mutate(&mut self, gene: Gene, random: &mut Random) -> Gene {
        let Domain { first_row, values, low, high, .. } = self.domains[gene.attribute as usize];
        if let Some(values) = values {
            let flipped = Test::clear(first_row + random.below(values));
            self.draft_refusals(gene, |test| test < flipped);
            if !self.refusals(gene).contains(&flipped) {
                self.draft.push(flipped);
            }
            self.draft_refusals(gene, |test| test > flipped);
            return self.add_values(gene.attribute);
        }
        let mut bounds = self.summary(gene).bounds;
        let bound = &mut bounds[random.below(2)];
        *bound = (*bound + (random.unit() - 0.5) * (high - low)).clamp(low, high);
        self.add_interval(gene.attribute, bounds)
    }

    /// Cuts two conditions on one attribute at the same random place, and exchanges their ends.
    pub fn cross(&mut self, a: Gene, b: Gene, random: &mut Random) -> [Gene; 2] {
        let Domain { first_row, values, .. } = self.domains[a.attribute as usize];
        let parts = values.unwrap_or(2);
        let cut = random.below(parts + 1);
        if a == b || cut == parts {
            return [a, b];
        } else if cut == 0 {
            return [b, a];
        }
        [(a, b), (b, a)].map(|(start, end)| {
            if values.is_some() {
                self.draft_refusals(start, |test| test.row() < first_row + cut);
                self.draft_refusals(end, |test| test.row() >= first_row + cut);
                self.add_values(a.attribute)
            } else {
                let bounds = [self.summary(start).bounds[0], self.summary(end).bounds[1]];
                self.add_interval(a.attribute, bounds)
            }
        })
    }

    /// A nominal condition's tests, less the one for unknown values.
    fn refusals(&self, gene: Gene) -> &[Test] {
        let summary = self.summary(gene);
        let unknown = usize::from(self.domains[gene.attribute as usize].unknown.is_some());
        &self.tests[summary.first_test as usize..][..summary.test_count as usize - unknown]
    }

    fn draft_refusals(&mut self, gene: Gene, keep: impl Fn(Test) -> bool) {
        let mut draft = std::mem::take(&mut self.draft);
        draft.extend(self.refusals(gene).iter().filter(|&&test| keep(test)));
        self.draft = draft;
    }

    fn add_values(&mut self, attribute: u32) -> Gene {
        let values = self.domains[attribute as usize].values.unwrap_or(1);
        self.add(attribute, self.draft.len() as f32 / values as f32, [0.0; 2])
    }

    fn add_interval(&mut self, attribute: u32, [a, b]: [f32; 2]) -> Gene {
        let (start, end) = (a.min(b), a.max(b));
        let Domain { first_row, low, high, ref middles, .. } = self.domains[attribute as usize];
        let below = middles.partition_point(|&middle| middle < start).min(middles.len() - 1);
        let up_to = middles.partition_point(|&middle| middle <= end).max(1);
        if below > 0 {
            self.draft.push(Test::clear(first_row + below - 1));
        }
        if up_to < middles.len() {
            self.draft.push(Test::set(first_row + up_to - 1));
        }
        let length = if high > low { (1.0 - (end - start) / (high - low)).max(0.0) } else { 0.0 };
        self.add(attribute, length, [start, end])
    }

    fn add(&mut self, attribute: u32, length: f32, bounds: [f32; 2]) -> Gene {
        self.draft.extend(self.domains[attribute as usize].unknown);
        let first_test = self.tests.len() - USUAL_TESTS;
        self.summaries.push(Summary {
            key: self.draft.iter().fold(0, |key, test| key.wrapping_add(scramble(test.0.into()))),
            length,
            first_test: first_test as u32,
            test_count: self.draft.len() as u32,
            bounds,
        });
        self.tests.truncate(first_test);
        self.tests.append(&mut self.draft);
        self.tests.extend_from_slice(&[Test::default(); USUAL_TESTS]);
        Gene { attribute, condition: self.summaries.len() as u32 - 1 }
    }
}

/// SplitMix64's output function.
#[inline]
pub fn scramble(value: u64) -> u64 {
    let bits = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
