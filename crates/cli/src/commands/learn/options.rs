//! The choice of a learner, and its settings.

use std::num::NonZeroUsize;

use anyhow::{Context, ensure};
use contactrules::rules::biohel::{self, DefaultClass};
use contactrules::rules::{Examples, Learner, SearchSettings, Table, boosting};

use crate::options::set;

#[derive(clap::Args)]
pub struct LearnerOptions {
    /// Ordered rule sets that vote, or rules whose weights add up
    #[arg(long, value_enum, default_value_t)]
    learner: LearnerName,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    biohel: BiohelOptions,

    #[command(flatten)]
    boosted: BoostedOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum LearnerName {
    #[default]
    Biohel,
    Boosted,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The search for each rule")]
struct SearchOptions {
    /// Each generation sees one of this many parts of the rows [default: by the table's size]
    #[arg(long, value_name = "N")]
    strata: Option<usize>,

    /// Rules in the population [default: 500, or 200 when boosted]
    #[arg(long, value_name = "N")]
    population: Option<usize>,

    /// Generations in each search [default: 50, or 20 when boosted]
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "--learner biohel")]
struct BiohelOptions {
    /// Learn this many rule sets, which then vote [default: 1]
    #[arg(long, value_name = "N")]
    rule_sets: Option<NonZeroUsize>,

    /// The share of the rows that a rule should cover [default: 0.005, more for a small table]
    #[arg(long, value_name = "SHARE")]
    breakpoint: Option<f32>,

    /// Searches for each rule [default: 2]
    #[arg(long, value_name = "N")]
    repetitions: Option<usize>,

    /// What no rule predicts: major, minor, disabled or the name of a class [default: major]
    #[arg(long, value_name = "CLASS")]
    default_class: Option<String>,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "--learner boosted")]
struct BoostedOptions {
    /// Searches for each class [default: a twentieth of the rows, from 200 to 2000]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,

    /// The share of a full step that each rule's weight takes [default: 0.2]
    #[arg(long, value_name = "SHARE")]
    learning_rate: Option<f32>,
}

impl LearnerOptions {
    pub fn learner(&self, table: &Table) -> anyhow::Result<Learner> {
        Ok(match self.learner {
            LearnerName::Biohel => {
                ensure!(
                    self.boosted == Default::default(),
                    "--rounds and --learning-rate need --learner boosted"
                );
                let mut settings = self.biohel.settings(table)?;
                self.search.apply(&mut settings.search);
                Learner::Biohel {
                    settings,
                    rule_sets: self.biohel.rule_sets.map_or(1, NonZeroUsize::get),
                }
            }
            LearnerName::Boosted => {
                ensure!(
                    self.biohel == Default::default(),
                    "an option was given that only --learner biohel has"
                );
                let mut settings = boosting::Settings::for_table_of(table.count());
                set(&mut settings.rounds, self.boosted.rounds);
                set(&mut settings.learning_rate, self.boosted.learning_rate);
                self.search.apply(&mut settings.search);
                Learner::Boosted(settings)
            }
        })
    }
}

impl SearchOptions {
    fn apply(&self, search: &mut SearchSettings) {
        set(&mut search.strata, self.strata);
        set(&mut search.population, self.population);
        set(&mut search.generations, self.generations);
    }
}

impl BiohelOptions {
    fn settings(&self, table: &Table) -> anyhow::Result<biohel::Settings> {
        let mut settings = match self.breakpoint {
            Some(breakpoint) => biohel::Settings::with_breakpoint(breakpoint, table.count()),
            None => biohel::Settings::for_table_of(table.count()),
        };
        set(&mut settings.coverage_breakpoint, self.breakpoint);
        set(&mut settings.repetitions, self.repetitions);
        let classes = table.classes()?;
        settings.default_class = match self.default_class.as_deref() {
            None | Some("major") => DefaultClass::Major,
            Some("minor") => DefaultClass::Minor,
            Some("disabled") => DefaultClass::Disabled,
            Some(name) => {
                DefaultClass::Fixed((classes.iter().position(|class| class == name)).with_context(
                    || format!("{name} is not one of the classes: {}", classes.join(", ")),
                )?)
            }
        };
        Ok(settings)
    }
}
