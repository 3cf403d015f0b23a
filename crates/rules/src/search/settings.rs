use contactrules_io::{Error, Result};
use serde::{Deserialize, Serialize};

/// The parameters of the genetic search for one rule.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SearchSettings {
    /// Rules in the population.
    pub population: usize,
    /// Generations in each search.
    pub generations: usize,
    /// Each generation but the last sees one of this many parts of the examples.
    pub strata: usize,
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
    /// Whether bounds move evenly over an attribute's cut points, and not over its values. That
    /// suits skewed attributes, but such rules cannot be seeded.
    pub by_rank: bool,
}

impl Default for SearchSettings {
    /// BioHEL's, without strata.
    fn default() -> Self {
        Self {
            population: 500,
            generations: 50,
            strata: 1,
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
            by_rank: false,
        }
    }
}

impl SearchSettings {
    pub(crate) fn check(&self) -> Result<()> {
        require_count(self.population, "the population")?;
        require_count(self.generations, "the number of generations")?;
        require_count(self.strata, "the number of strata")?;
        require_count(self.tournament_size, "the tournament size")?;
        require_share(self.crossover, "the chance of crossover")?;
        require_share(self.mutation, "the chance of mutation")?;
        require_share(self.generalise, "the chance to generalise")?;
        require_share(self.specialise, "the chance to specialise")?;
        require_share(self.accept_value, "the chance to accept a value")?;
        require_share(self.theory_relaxation, "the theory relaxation")?;
        require(self.initial_conditions > 0.0, "the number of initial conditions", "above 0")?;
        require((0.0..1.0).contains(&self.theory_share), "the theory share", "from 0 to under 1")?;
        let weight = self.fixed_theory_weight.unwrap_or(0.0);
        require((0.0..f32::MAX).contains(&weight), "the theory weight", "at least 0")?;
        require(!(self.by_rank && self.seeded), "seeding", "off in a search by rank")
    }
}

pub fn require(holds: bool, name: &str, range: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(format!("{name} must be {range}"))) }
}

pub fn require_count(count: usize, name: &str) -> Result<()> {
    require((1..=1_000_000).contains(&count), name, "from 1 to 1,000,000")
}

pub fn require_share(share: f32, name: &str) -> Result<()> {
    require((0.0..=1.0).contains(&share), name, "from 0 to 1")
}
