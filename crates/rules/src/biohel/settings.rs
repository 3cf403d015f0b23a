use contactrules_io::Result;
use serde::{Deserialize, Serialize};

use crate::SearchSettings;
use crate::search::{require, require_count, require_share};

const MIN_COVERED: f32 = 12.0;

/// The class that no rule predicts, and that takes whatever no rule matches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DefaultClass {
    /// The most frequent class.
    Major,
    /// The least frequent class.
    Minor,
    /// The class at this place in the list.
    Fixed(usize),
    /// Rules may predict any class, and the default is the most frequent one that they leave.
    Disabled,
}

impl DefaultClass {
    pub(crate) fn check(self, class_count: usize) -> Result<()> {
        let exists = !matches!(self, Self::Fixed(class) if class >= class_count);
        require(exists, "the default class", "one of the classes")
    }

    /// Ties go to the first class declared.
    pub(crate) fn among(self, class_counts: &[u32]) -> Option<usize> {
        let classes = 0..class_counts.len();
        match self {
            Self::Major => classes.rev().max_by_key(|&class| class_counts[class]),
            Self::Minor => classes.min_by_key(|&class| class_counts[class]),
            Self::Fixed(class) => Some(class),
            Self::Disabled => None,
        }
    }
}

/// BioHEL's parameters.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Searches for each rule, of which the best is kept.
    pub repetitions: usize,
    /// The share of all examples that a rule should cover. Lower gives more and narrower rules.
    pub coverage_breakpoint: f32,
    /// The part of the reward for coverage that is earned on reaching the breakpoint.
    pub coverage_ratio: f32,
    /// Coverage beyond this many breakpoints earns nothing.
    pub coverage_cap: f32,
    /// What takes the examples that no rule matches.
    pub default_class: DefaultClass,
    /// The search for each rule.
    pub search: SearchSettings,
}

impl Settings {
    /// The defaults for a table of this many examples.
    pub fn for_table_of(examples: usize) -> Self {
        Self::with_breakpoint(0.005, examples)
    }

    /// The defaults of `learn`, for a table of which only the size is known. A rule should cover a
    /// hundred examples, and may predict any class: otherwise rules go on being added until they
    /// have memorised the last noisy examples of the smaller classes.
    pub fn for_any_table(examples: usize, breakpoint: Option<f32>) -> Self {
        let usual = (100.0 / examples as f32).clamp(0.005, 0.1);
        let settings = Self::with_breakpoint(breakpoint.unwrap_or(usual), examples);
        Self {
            coverage_breakpoint: breakpoint.unwrap_or(settings.coverage_breakpoint),
            default_class: DefaultClass::Disabled,
            ..settings
        }
    }

    /// The defaults around a coverage breakpoint. It is raised for a small table, and the strata
    /// are set, so that a rule must still cover a dozen examples in each stratum.
    pub fn with_breakpoint(breakpoint: f32, examples: usize) -> Self {
        let coverage_breakpoint = breakpoint.max((MIN_COVERED / examples as f32).min(0.25));
        let strata = (coverage_breakpoint * examples as f32 / MIN_COVERED) as usize;
        Self {
            repetitions: 2,
            search: SearchSettings { strata: strata.clamp(1, 50), ..SearchSettings::default() },
            coverage_breakpoint,
            coverage_ratio: 0.9,
            coverage_cap: 3.0,
            default_class: DefaultClass::Major,
        }
    }

    /// Names the first setting that is out of its range.
    pub fn check(&self, class_count: usize) -> Result<()> {
        self.search.check()?;
        require_count(self.repetitions, "the number of repetitions")?;
        require_share(self.coverage_ratio, "the coverage ratio")?;
        let breakpoint = self.coverage_breakpoint;
        require(breakpoint > 0.0 && breakpoint <= 1.0, "the breakpoint", "above 0 and at most 1")?;
        require(self.coverage_cap >= 1.0, "the coverage cap", "at least 1")?;
        self.default_class.check(class_count)
    }
}
