//! `table`: a method's attributes, for other learners.

use std::path::PathBuf;

use anyhow::ensure;
use contactrules::dataset::read_dataset;
use contactrules::models::Scorer;
use contactrules::predictor::{Method, Part, Rows};

use crate::console::Console;
use crate::options::{DatasetOptions, WeightOptions};
use crate::output::{check_not_input, check_writable, write_output};

/// Write a method's attributes for the pairs of a folder of structures, as ARFF
///
/// Every pair at separation 6 or more gets a row, unless --sample-size or --ratio asks for a sample.
/// The class is 1 for a contact and 0 otherwise. Options for chains and samples default to those that
/// the model was trained with.
#[derive(clap::Args)]
pub struct Arguments {
    /// A folder of structures with their alignments or profiles
    #[arg(required_unless_present = "describe")]
    dataset: Option<PathBuf>,

    /// Whose attributes to write; for a method in stages, those of the last
    #[arg(long, value_name = "M", default_value_t = Method::Infobiotics)]
    method: Method,

    /// The model that makes the attributes that are predictions [default: the method's built-in one]
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<PathBuf>,

    /// Which chains, as `train` would split them
    #[arg(long, value_enum, default_value_t)]
    part: PartName,

    /// List the attributes and their meanings instead
    #[arg(long, conflicts_with = "dataset")]
    describe: bool,

    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    weights: WeightOptions,

    #[command(flatten)]
    chains: DatasetOptions,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum PartName {
    #[default]
    All,
    Training,
    Thinned,
    HeldOut,
}

impl Arguments {
    pub fn run(self, seed: Option<u64>, console: &Console) -> anyhow::Result<()> {
        check_not_input(self.output.as_deref(), self.model.iter().chain(&self.weights.path))?;
        let (_, scorer) = Scorer::open(&self.model.unwrap_or_else(|| self.method.name().into()))?;
        let model = scorer.rules()?;
        let Some(folder) = &self.dataset else {
            return write_output(self.output.as_deref(), |out| {
                let attributes = model.describe_attributes();
                let width = attributes.iter().map(|(name, _)| name.len() + 2).max().unwrap_or(0);
                attributes
                    .iter()
                    .try_for_each(|(name, meaning)| writeln!(out, "{name:<width$}{meaning}"))
            });
        };
        self.output
            .as_deref()
            .filter(|path| path.as_os_str() != "-")
            .map(check_writable)
            .transpose()?;
        // With other filters or another seed, its held-out chains would be different ones.
        let (mut selection, mut sampling) = (model.selection().clone(), model.sampling());
        self.chains.apply(seed, &mut selection);
        self.chains.apply_to_sampling(&mut sampling);
        selection.check().and(sampling.check())?;
        let dataset = read_dataset(folder, &selection, console)?;
        let chains = dataset.chains(match self.part {
            PartName::All => Part::All,
            PartName::Training => Part::Training,
            PartName::Thinned => Part::Thinned,
            PartName::HeldOut => Part::HeldOut,
        });
        ensure!(!chains.is_empty(), "{}: no chain falls in that part", folder.display());
        let is_sample = self.chains.sample_size.is_some() || self.chains.ratio.is_some();
        let rows = Rows {
            chains: &chains,
            sample: is_sample.then_some((&sampling, selection.seed)),
            observer: console,
        };
        let language = model
            .language_model()
            .map(|variant| self.weights.places().open(variant, console))
            .transpose()?;
        write_output(self.output.as_deref(), |out| model.write_table(out, rows, language.as_ref()))
    }
}
