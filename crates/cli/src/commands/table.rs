//! `table`: a method's attributes, for other learners.

use std::path::PathBuf;

use anyhow::ensure;
use contactrules::dataset::read_dataset;
use contactrules::models;
use contactrules::predictor::{Method, PairAttribute, Part, write_table};

use crate::console::Console;
use crate::options::DatasetOptions;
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

    /// Whose attributes to write [default: infobiotics]
    #[arg(long, value_name = "M")]
    method: Option<Method>,

    /// The model that predicts the per-residue attributes [default: the method's built-in one]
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
        let Some(folder) = &self.dataset else {
            return write_output(self.output.as_deref(), |out| {
                let describe = |a: PairAttribute| writeln!(out, "{:<26}{}", a.name(), a.meaning());
                PairAttribute::infobiotics().into_iter().try_for_each(describe)
            });
        };
        check_not_input(self.output.as_deref(), &self.model)?;
        self.output
            .as_deref()
            .filter(|path| path.as_os_str() != "-")
            .map(check_writable)
            .transpose()?;
        let built_in = self.method.map(|method| PathBuf::from(method.to_string()));
        let model = models::open(self.model.or(built_in).as_deref())?.model;
        // With other filters or another seed, its held-out chains would be different ones.
        let mut settings = model.origin().settings.clone();
        self.chains.apply(seed, &mut settings.selection, &mut settings.sampling);
        settings.check()?;
        let dataset = read_dataset(folder, &settings.selection, console)?;
        let chains = dataset.chains(match self.part {
            PartName::All => Part::All,
            PartName::Training => Part::Training,
            PartName::Thinned => Part::Thinned,
            PartName::HeldOut => Part::HeldOut,
        });
        ensure!(!chains.is_empty(), "{}: no chain falls in that part", folder.display());
        let is_sample = self.chains.sample_size.is_some() || self.chains.ratio.is_some();
        let sample = is_sample.then_some((&settings.sampling, settings.selection.seed));
        write_output(self.output.as_deref(), |out| {
            write_table(out, &model, &chains, sample, console)
        })
    }
}
