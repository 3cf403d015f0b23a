//! Options that several subcommands share.

use std::path::PathBuf;

use contactrules::batch::Inputs;
use contactrules::evidence::search::Database;
use contactrules::predictor::{Sampling, Selection};
use contactrules::targets::{Interpretation, ReadOptions};

use crate::console::Console;

/// Overwrites a setting with the option's value, if it was given.
pub fn set<T>(setting: &mut T, option: Option<T>) {
    if let Some(value) = option {
        *setting = value;
    }
}

/// The protein, and the model to apply to it.
#[derive(clap::Args)]
pub struct TargetOptions {
    /// Sequence, alignment, profile or PSIPRED files, folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// A built-in model, or a file that `train` wrote [default: infobiotics]
    #[arg(long, value_name = "NAME|FILE")]
    pub model: Option<PathBuf>,

    /// The alignment's query: the name of a row, or a FASTA file [default: the first row]
    #[arg(long, value_name = "NAME|FASTA")]
    query: Option<String>,

    /// What several FASTA records are, where the file leaves it open
    #[arg(long = "as", value_name = "alignment|batch")]
    interpretation: Option<Interpretation>,

    /// Make the profile by searching this BLAST database or FASTA file with your psiblast
    #[arg(long, value_name = "DB")]
    database: Option<PathBuf>,
}

impl TargetOptions {
    /// The files that `-o` must not name.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let query = self.query.as_ref().map(PathBuf::from);
        self.inputs.iter().chain(&self.model).chain(&self.database).cloned().chain(query)
    }

    pub fn has_folder(&self) -> bool {
        self.inputs.iter().any(|input| input.is_dir())
    }

    pub fn find(&self, console: &Console) -> contactrules::Result<Inputs> {
        let options =
            ReadOptions { query: self.query.clone(), interpretation: self.interpretation };
        Inputs::find(&self.inputs, options, console)
    }

    pub fn database(&self, console: &Console) -> contactrules::Result<Option<Database>> {
        self.database.as_deref().map(|path| Database::open(path, console)).transpose()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Chains and samples")]
pub struct DatasetOptions {
    /// Leave out chains with fewer residues [default: 51]
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,

    /// Leave out structures whose resolution, if stated, is not under this [default: 2]
    #[arg(long, value_name = "ANGSTROM")]
    max_resolution: Option<f32>,

    /// Leave out structures whose R factor, if stated, is not under this [default: 0.2]
    #[arg(long, value_name = "R")]
    max_r_factor: Option<f32>,

    /// Keep chains with breaks
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_breaks: Option<bool>,

    /// Keep chains with modified or unknown residues
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_nonstandard: Option<bool>,

    /// Keep chains with no profile or alignment, even though others have one
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_bare: Option<bool>,

    /// The share of the proteins kept for validation and calibration [default: 0.1]
    #[arg(long, value_name = "SHARE")]
    held_out: Option<f32>,

    /// Thinning: chains of at least this many residues are long [default: 250]
    #[arg(long, value_name = "N")]
    long_from: Option<usize>,

    /// Thinning: the share of the long chains that give pairs [default: 0.2]
    #[arg(long, value_name = "SHARE")]
    keep_long: Option<f32>,

    /// Thinning: the share of the other chains that give pairs [default: 1]
    #[arg(long, value_name = "SHARE")]
    keep_short: Option<f32>,

    /// Pairs in a sample [default: 660000]
    #[arg(long, value_name = "N")]
    pub sample_size: Option<usize>,

    /// Non-contacts for each contact in a sample [default: 2]
    #[arg(long, value_name = "R")]
    pub ratio: Option<f32>,
}

impl DatasetOptions {
    pub fn apply(&self, seed: Option<u64>, selection: &mut Selection, sampling: &mut Sampling) {
        let Selection { filters, thinning, .. } = selection;
        set(&mut filters.min_length, self.min_length);
        set(&mut filters.max_resolution, self.max_resolution);
        set(&mut filters.max_r_factor, self.max_r_factor);
        set(&mut filters.keep_breaks, self.keep_breaks);
        set(&mut filters.keep_nonstandard, self.keep_nonstandard);
        set(&mut filters.keep_bare, self.keep_bare);
        set(&mut thinning.long_from, self.long_from);
        set(&mut thinning.keep_long, self.keep_long);
        set(&mut thinning.keep_short, self.keep_short);
        set(&mut selection.held_out, self.held_out);
        set(&mut selection.seed, seed);
        set(&mut sampling.size, self.sample_size);
        set(&mut sampling.ratio, self.ratio);
    }
}
