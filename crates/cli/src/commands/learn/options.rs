//! The choice of a learner, and its settings.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use contactrules::rules::biohel::{self, Configuration, DefaultClass};
use contactrules::rules::{Learner, SearchSettings, boosting, spea};
use contactrules_io::{Observer, TextReader};

use crate::options::set;

#[derive(clap::Args)]
pub struct LearnerOptions {
    /// BioHEL's ordered rule sets, MECoMaP's Pareto rules, or rules whose weights add up
    #[arg(long, value_enum, default_value_t)]
    learner: LearnerName,

    /// Learn this many rule sets, which then vote; not when boosted [default: 1]
    #[arg(long, value_name = "N")]
    rule_sets: Option<NonZeroUsize>,

    /// With spea, searches for each class [default: 100]
    #[arg(long, value_name = "N")]
    runs: Option<usize>,

    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    biohel: BiohelOptions,

    #[command(flatten)]
    boosted: BoostedOptions,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum LearnerName {
    #[default]
    Biohel,
    Spea,
    Boosted,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The search for each rule")]
struct SearchOptions {
    /// Each generation sees one of this many parts of the rows [default: by the table's size]
    #[arg(long, value_name = "N")]
    strata: Option<usize>,

    /// Rules in the population [default: 500; 100 for spea, 200 when boosted]
    #[arg(long, value_name = "N")]
    population: Option<usize>,

    /// Generations in each search [default: 50; 100 for spea, 20 when boosted]
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "--learner biohel")]
struct BiohelOptions {
    /// Take the settings from a configuration file of the original BioHEL
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// The share of the rows that a rule should cover [default: 100 rows, from 0.005 to 0.1]
    #[arg(long, value_name = "SHARE")]
    breakpoint: Option<f32>,

    /// Searches for each rule [default: 2]
    #[arg(long, value_name = "N")]
    repetitions: Option<usize>,

    /// What no rule predicts: major, minor, disabled or the name of a class [default: disabled]
    #[arg(long, value_name = "CLASS")]
    default_class: Option<String>,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "--learner boosted")]
struct BoostedOptions {
    /// Find each rule by BioHEL's search and not greedily: slower, with fewer and shorter rules
    #[arg(long)]
    genetic: bool,

    /// Searches for each class [default: one for each row, from 500 to 2000; fewer when genetic]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,

    /// The share of a full step that each rule's weight takes [default: 0.2]
    #[arg(long, value_name = "SHARE")]
    learning_rate: Option<f32>,
}

impl LearnerOptions {
    /// The configuration file, if one is given.
    pub fn file(&self) -> Option<&Path> {
        self.biohel.config.as_deref()
    }

    /// Refuses the options of another learner, and reads the configuration file. That is best done
    /// before a long table is read.
    pub fn check(&self, observer: &dyn Observer) -> anyhow::Result<Option<Configuration>> {
        for (owner, is_given, options) in [
            (
                LearnerName::Biohel,
                self.biohel != Default::default(),
                "--config, --breakpoint, --repetitions and --default-class",
            ),
            (
                LearnerName::Boosted,
                self.boosted != Default::default(),
                "--genetic, --rounds and --learning-rate",
            ),
        ] {
            let name = format!("{owner:?}").to_lowercase();
            ensure!(!is_given || owner == self.learner, "{options} need --learner {name}");
        }
        let is_spea = self.learner == LearnerName::Spea;
        ensure!(is_spea || self.runs.is_none(), "--runs needs --learner spea");
        ensure!(!is_spea || self.search.strata.is_none(), "--learner spea has no strata");
        ensure!(
            self.learner != LearnerName::Boosted || self.rule_sets.is_none(),
            "--rule-sets needs --learner biohel or spea"
        );
        let is_greedy = self.learner == LearnerName::Boosted && !self.boosted.genetic;
        ensure!(
            !is_greedy || self.search.population.or(self.search.generations).is_none(),
            "with --learner boosted, --population and --generations need --genetic"
        );
        let read = |path| Configuration::read(TextReader::open(path)?, observer);
        Ok(self.file().map(read).transpose()?)
    }

    /// The learner for a table of this many rows. Options override the configuration.
    pub fn learner(
        &self,
        configuration: Option<&Configuration>,
        rows: usize,
        classes: &[String],
    ) -> anyhow::Result<Learner> {
        Ok(match self.learner {
            LearnerName::Biohel => {
                let mut settings = self.biohel.settings(configuration, rows, classes)?;
                self.search.apply(&mut settings.search);
                Learner::Biohel { settings, rule_sets: self.rule_sets.map_or(1, NonZeroUsize::get) }
            }
            LearnerName::Spea => {
                let mut settings = spea::Settings::default();
                set(&mut settings.runs, self.runs);
                set(&mut settings.population, self.search.population);
                set(&mut settings.generations, self.search.generations);
                Learner::Spea { settings, rule_sets: self.rule_sets.map_or(1, NonZeroUsize::get) }
            }
            LearnerName::Boosted => {
                let mut settings = match self.boosted.genetic {
                    true => boosting::Settings::for_table_of(rows),
                    false => boosting::Settings::for_any_table(rows),
                };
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
    fn settings(
        &self,
        configuration: Option<&Configuration>,
        rows: usize,
        classes: &[String],
    ) -> anyhow::Result<biohel::Settings> {
        let mut settings = match configuration {
            Some(configuration) => configuration.settings.clone(),
            None => biohel::Settings::for_any_table(rows, self.breakpoint),
        };
        set(&mut settings.coverage_breakpoint, self.breakpoint);
        set(&mut settings.repetitions, self.repetitions);
        settings.default_class = match self.default_class.as_deref() {
            None => settings.default_class,
            Some("major") => DefaultClass::Major,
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
