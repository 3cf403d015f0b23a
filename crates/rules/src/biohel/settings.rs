use contactrules_io::{Error, Result};
use serde::{Deserialize, Serialize};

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
    /// Ties go to the first class declared.
    pub(super) fn among(self, class_counts: &[u32]) -> Option<usize> {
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
    /// Rules in the population.
    pub population: usize,
    /// Generations in each search.
    pub generations: usize,
    /// Searches for each rule, of which the best is kept.
    pub repetitions: usize,
    /// Each generation but the last sees one of this many parts of the examples.
    pub strata: usize,
    /// The share of all examples that a rule should cover. Lower gives more and narrower rules.
    pub coverage_breakpoint: f32,
    /// The part of the reward for coverage that is earned on reaching the breakpoint.
    pub coverage_ratio: f32,
    /// Coverage beyond this many breakpoints earns nothing.
    pub coverage_cap: f32,
    /// What takes the examples that no rule matches.
    pub default_class: DefaultClass,
    /// Entrants in each tournament.
    pub tournament_size: usize,
    /// Whether entrants are drawn with replacement; if not, every rule enters equally often.
    pub tournament_with_replacement: bool,
    /// The chance that a rule is crossed with another.
    pub crossover: f32,
    /// The chance that a rule is mutated.
    pub mutation: f32,
    /// The chance that a rule loses a condition.
    pub generalise: f32,
    /// The chance that a rule gains a condition.
    pub specialise: f32,
    /// The expected number of conditions in a new rule.
    pub initial_conditions: f32,
    /// The chance that a new nominal condition accepts each value.
    pub accept_value: f32,
    /// Whether each new rule is built around a remaining example.
    pub seeded: bool,
    /// Whether seeds come from all classes alike, and not in proportion to their sizes.
    pub seeds_by_class: bool,
    /// The generation from which a rule's length counts against it.
    pub theory_from_generation: usize,
    /// The share of the best rule's fitness that its length is then given.
    pub theory_share: f32,
    /// What the weight of length is multiplied by when the search stalls.
    pub theory_relaxation: f32,
    /// A weight for length that replaces the share and the relaxation.
    pub fixed_theory_weight: Option<f32>,
}

impl Settings {
    /// The defaults for a table of this many examples.
    pub fn for_table_of(examples: usize) -> Self {
        Self::with_breakpoint(0.005, examples)
    }

    /// The defaults around a coverage breakpoint. It is raised for a small table, and the strata
    /// are set, so that a rule must still cover a dozen examples in each stratum.
    pub fn with_breakpoint(breakpoint: f32, examples: usize) -> Self {
        let coverage_breakpoint = breakpoint.max((MIN_COVERED / examples as f32).min(0.25));
        let strata = (coverage_breakpoint * examples as f32 / MIN_COVERED) as usize;
        Self {
            population: 500,
            generations: 50,
            repetitions: 2,
            strata: strata.clamp(1, 50),
            coverage_breakpoint,
            coverage_ratio: 0.9,
            coverage_cap: 3.0,
            default_class: DefaultClass::Major,
            tournament_size: 4,
            tournament_with_replacement: false,
            crossover: 0.6,
            mutation: 0.6,
            generalise: 0.1,
            specialise: 0.1,
            initial_conditions: 15.0,
            accept_value: 0.75,
            seeded: true,
            seeds_by_class: true,
            theory_from_generation: 10,
            theory_share: 0.25,
            theory_relaxation: 0.9,
            fixed_theory_weight: None,
        }
    }

    /// Names the first setting that is out of its range.
    pub fn check(&self, class_count: usize) -> Result<()> {
        let require = |holds: bool, name: &str, range: &str| {
            if holds { Ok(()) } else { Err(Error::new(format!("{name} must be {range}"))) }
        };
        for (name, count) in [
            ("the population", self.population),
            ("the number of generations", self.generations),
            ("the number of repetitions", self.repetitions),
            ("the number of strata", self.strata),
            ("the tournament size", self.tournament_size),
        ] {
            require((1..=1_000_000).contains(&count), name, "from 1 to 1,000,000")?;
        }
        for (name, share) in [
            ("the coverage ratio", self.coverage_ratio),
            ("the chance of crossover", self.crossover),
            ("the chance of mutation", self.mutation),
            ("the chance to generalise", self.generalise),
            ("the chance to specialise", self.specialise),
            ("the chance to accept a value", self.accept_value),
            ("the theory relaxation", self.theory_relaxation),
        ] {
            require((0.0..=1.0).contains(&share), name, "from 0 to 1")?;
        }
        let breakpoint = self.coverage_breakpoint;
        require(breakpoint > 0.0 && breakpoint <= 1.0, "the breakpoint", "above 0 and at most 1")?;
        require(self.coverage_cap >= 1.0, "the coverage cap", "at least 1")?;
        require(self.initial_conditions > 0.0, "the number of initial conditions", "above 0")?;
        require((0.0..1.0).contains(&self.theory_share), "the theory share", "from 0 to under 1")?;
        let weight = self.fixed_theory_weight.unwrap_or(0.0);
        require((0.0..f32::MAX).contains(&weight), "the theory weight", "at least 0")?;
        let exists = !matches!(self.default_class, DefaultClass::Fixed(c) if c >= class_count);
        require(exists, "the default class", "one of the classes")
    }
}
