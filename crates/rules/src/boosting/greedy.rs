//! Grows a rule by adding, each time, the condition that raises its gain most.
//!
//! A step counts a few hundred rows of bits where a genetic search counts thousands of rules. It
//! looks at a random share of the attributes, and at some of their cuts and then around the best.

use std::ops::Range;

use contactrules_io::Result;
use serde::{Deserialize, Serialize};

use super::Gain;
use crate::matcher::{Batch, Coverage, Mask};
use crate::rule::{Test, refusing_unknown};
use crate::search::{require, require_share};
use crate::{Kind, Random, TrainingIndex};

/// How many of an attribute's cuts are tried before the best is refined.
const COARSE_CUTS: usize = 12;
const FEWEST_ATTRIBUTES: usize = 5;
const MAX_STEPS: usize = 12;

/// The parameters of growing rules.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Greedy {
    /// The share of the attributes that each step looks at.
    pub attribute_share: f32,
    /// Added to the examples that a rule matches, so that a few lucky ones are not worth a rule.
    pub prior_examples: f32,
}

impl Greedy {
    pub(super) fn check(&self) -> Result<()> {
        require_share(self.attribute_share, "the share of attributes")?;
        require(self.prior_examples > 0.0, "the number of prior examples", "above 0")
    }
}

/// A condition that could be added.
#[derive(Default)]
struct Step {
    prior: f32,
    gain: f32,
    coverage: Coverage,
    attribute: usize,
    tests: Vec<Test>,
}

/// Kept from rule to rule for the sake of its allocations.
pub struct Grower<'a> {
    index: &'a TrainingIndex<'a>,
    class: usize,
    settings: &'a super::Settings,
    /// Those that can be tested, in an order that is partly shuffled at each step.
    attributes: Vec<usize>,
    sampled: usize,
    prior: f32,
    /// What the rule matches so far, from `first_block` on.
    within: Mask,
    first_block: usize,
    batch: Batch,
    /// For each test in the batch.
    coverages: Vec<Coverage>,
    /// Each attribute in the batch, with its places there.
    parts: Vec<(usize, Range<usize>)>,
    by_purity: Vec<(f32, usize)>,
}

impl<'a> Grower<'a> {
    pub fn new(
        index: &'a TrainingIndex<'a>,
        class: usize,
        settings: &'a super::Settings,
        greedy: Greedy,
    ) -> Self {
        let scales = index.cut_points.scales();
        let attributes: Vec<usize> =
            (0..scales.len()).filter(|&at| scales[at].value_rows() > 0).collect();
        let share = (greedy.attribute_share * attributes.len() as f32).ceil() as usize;
        let (sampled, prior) =
            (share.max(FEWEST_ATTRIBUTES).min(attributes.len()), greedy.prior_examples);
        let (within, first_block, batch, coverages, parts, by_purity) = Default::default();
        Self {
            index,
            class,
            settings,
            attributes,
            sampled,
            prior,
            within,
            first_block,
            batch,
            coverages,
            parts,
            by_purity,
        }
    }

    /// A rule for one stratum of the `drawn` positions, unless no rule gains anything.
    pub fn grow(&mut self, drawn: &Mask, random: &mut Random) -> Option<Vec<Test>> {
        let (index, count) = (self.index, self.index.order.len());
        let width = count.div_ceil(self.settings.search.strata);
        let start = random.below(count - width + 1);
        self.first_block = self.within.copy_range(drawn, start..start + width);
        let correct =
            self.within.count_shared(&index.class_rows.row(self.class)[self.first_block..]);
        let mut coverage = Coverage { matched: self.within.count_shared(&self.within.0), correct };
        let mut tests: Vec<Test> = Vec::new();
        for _ in 0..MAX_STEPS {
            let step = self.best_step(coverage, random);
            let margin = if tests.is_empty() { 0.0 } else { self.settings.min_improvement };
            if step.gain <= Gain::with_prior(coverage, self.prior) * (1.0 + margin) {
                break;
            }
            // The new condition is at least as tight as an old one of its sort.
            if let (&[new, ..], true) = (step.tests.as_slice(), self.is_numeric(step.attribute)) {
                let rows = index.cut_points.rows_of(step.attribute);
                tests.retain(|old| {
                    !rows.contains(&old.row()) || old.wants_clear() != new.wants_clear()
                });
            }
            for test in refusing_unknown(&step.tests, index.cut_points) {
                self.within.keep_where(
                    &index.rows.row(test.row())[self.first_block..],
                    !test.wants_clear(),
                );
            }
            tests.extend(step.tests);
            coverage = step.coverage;
        }
        tests.sort_unstable();
        (Gain::with_prior(coverage, self.prior) > 0.0)
            .then(|| refusing_unknown(&tests, index.cut_points))
    }

    fn is_numeric(&self, attribute: usize) -> bool {
        matches!(self.index.cut_points.scales()[attribute].attribute.kind, Kind::Numeric)
    }

    fn value_rows(&self, attribute: usize) -> Range<usize> {
        let first = self.index.cut_points.rows_of(attribute).start;
        first..first + self.index.cut_points.scales()[attribute].value_rows()
    }

    fn stride(&self, attribute: usize) -> usize {
        if self.is_numeric(attribute) {
            self.value_rows(attribute).len().div_ceil(COARSE_CUTS)
        } else {
            1
        }
    }

    fn best_step(&mut self, whole: Coverage, random: &mut Random) -> Step {
        for place in 0..self.sampled {
            let pick = place + random.below(self.attributes.len() - place);
            self.attributes.swap(place, pick);
            let attribute = self.attributes[place];
            let (rows, stride) = (self.value_rows(attribute), self.stride(attribute));
            self.enlist(attribute, rows.skip(random.below(stride)).step_by(stride));
        }
        let mut best = Step { prior: self.prior, ..Step::default() };
        self.try_enlisted(whole, &mut best);
        if let Some(test) = best.tests.first().filter(|_| self.stride(best.attribute) > 1) {
            let (rows, stride) = (self.value_rows(best.attribute), self.stride(best.attribute));
            let near = (test.row() + 1).saturating_sub(stride).max(rows.start)
                ..(test.row() + stride).min(rows.end);
            self.enlist(best.attribute, near);
            self.try_enlisted(whole, &mut best);
        }
        best
    }

    /// Adds some of an attribute's rows to the batch, and after them its row for "unknown".
    fn enlist(&mut self, attribute: usize, rows: impl Iterator<Item = usize>) {
        let unknown = self.value_rows(attribute).end..self.index.cut_points.rows_of(attribute).end;
        let start = self.batch.tests.len();
        self.batch.tests.extend(rows.chain(unknown).map(Test::set));
        self.parts.push((attribute, start..self.batch.tests.len()));
    }

    /// Counts the batch, raises `best` if it can, and empties the batch.
    fn try_enlisted(&mut self, whole: Coverage, best: &mut Step) {
        let (size, class) = (self.batch.tests.len(), self.class as u32);
        self.batch.rules.clear();
        self.batch.rules.extend((0..size as u32).map(|place| (place..place + 1, class)));
        self.coverages.clear();
        self.coverages.resize(size, Coverage::default());
        self.index.count(&self.batch, self.first_block, &self.within, &mut self.coverages);
        while let Some((attribute, mut places)) = self.parts.pop() {
            let mut known = whole;
            if self.index.cut_points.scales()[attribute].has_unknown {
                places.end -= 1;
                known = whole.less(self.coverages[places.end]);
            }
            if self.is_numeric(attribute) {
                self.try_cuts(attribute, places, known, best);
            } else {
                self.try_values(attribute, places, known, best);
            }
        }
        self.batch.tests.clear();
    }

    fn try_cuts(&self, attribute: usize, places: Range<usize>, known: Coverage, best: &mut Step) {
        for (test, &below) in self.batch.tests[places.clone()].iter().zip(&self.coverages[places]) {
            best.offer(attribute, below, || [*test]);
            best.offer(attribute, known.less(below), || [Test::clear(test.row())]);
        }
    }

    /// In the order of their purity, the best set of values is a run from one end.
    fn try_values(
        &mut self,
        attribute: usize,
        places: Range<usize>,
        known: Coverage,
        best: &mut Step,
    ) {
        let Self { by_purity, coverages, batch, .. } = self;
        let purity = |own: Coverage| own.correct as f32 / own.matched as f32;
        by_purity.clear();
        by_purity.extend(
            places.filter(|&at| coverages[at].matched > 0).map(|at| (purity(coverages[at]), at)),
        );
        by_purity.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut purer = known;
        for split in 1..by_purity.len() {
            purer = purer.less(coverages[by_purity[split - 1].1]);
            let (low, high) = by_purity.split_at(split);
            for (taken, refused, coverage) in [(high, low, purer), (low, high, known.less(purer))] {
                let row = |&(_, place): &(f32, usize)| batch.tests[place].row();
                best.offer(attribute, coverage, || match taken {
                    [only] => vec![Test::set(row(only))],
                    _ => refused.iter().map(row).map(Test::clear).collect(),
                });
            }
        }
    }
}

impl Step {
    #[inline]
    fn offer<T: IntoIterator<Item = Test>>(
        &mut self,
        attribute: usize,
        coverage: Coverage,
        tests: impl FnOnce() -> T,
    ) {
        let gain = Gain::with_prior(coverage, self.prior);
        if gain > self.gain {
            (self.gain, self.coverage, self.attribute) = (gain, coverage, attribute);
            self.tests.clear();
            self.tests.extend(tests());
        }
    }
}
