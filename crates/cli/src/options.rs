//! Options that several subcommands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use contactrules::batch::Inputs;
use contactrules::evidence::language::Variant;
use contactrules::evidence::search::{Database, Program};
use contactrules::models::{Models, Predictor, Raw, Scorer, Weights, download_size};
use contactrules::predictor::{Sampling, Selection};
use contactrules::protein::{Native, Structure};
use contactrules::targets::{Interpretation, ReadOptions, Target, sibling_fasta_files};

use contactrules_io::Observer;

use crate::console::Console;

/// Overwrites a setting with the option's value, if it was given.
pub fn set<T>(setting: &mut T, option: Option<T>) {
    if let Some(value) = option {
        *setting = value;
    }
}

/// Parses a number that is finite.
pub fn finite(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|number: &f32| number.is_finite()).ok_or("expected a number")
}

/// For a command that needs rules. It comes before any weights are fetched.
pub fn refuse_raw(model: Option<&std::path::Path>) -> contactrules::Result<()> {
    model.and_then(Raw::named).map_or(Ok(()), |(_, raw)| Scorer::Raw(raw).rules().map(drop))
}

/// A structure of the protein that is predicted.
#[derive(clap::Args)]
pub struct NativeOptions {
    /// A PDB or mmCIF structure of the protein, in any numbering
    #[arg(id = "native", long, value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// Its chain, by the author's id [default: the best match to the query]
    #[arg(long, value_name = "C", requires = "native")]
    chain: Option<String>,
}

impl NativeOptions {
    pub fn read(&self, target: &Target, console: &Console) -> contactrules::Result<Option<Native>> {
        let Some(path) = &self.path else { return Ok(None) };
        let native =
            Structure::read(path)?.native(self.chain.as_deref(), Some(&target.sequence))?;
        console.note(&format!(
            "{}: chain {}, {}",
            path.display(),
            native.chain_name(),
            native.agreement()
        ));
        Ok(Some(native))
    }
}

/// Where ESM-2's weights come from.
#[derive(clap::Args)]
pub struct WeightOptions {
    /// ESM-2's model.safetensors, or a folder that holds it [default: the Hugging Face cache]
    #[arg(long = "weights", value_name = "PATH", env = "CONTACTRULES_WEIGHTS")]
    pub path: Option<PathBuf>,

    /// Never connect to the network
    #[arg(long)]
    offline: bool,
}

impl WeightOptions {
    pub fn places(&self) -> Weights {
        Weights::new(self.path.clone(), self.offline)
    }
}

/// The protein, and the model to apply to it.
#[derive(clap::Args)]
pub struct TargetOptions {
    /// Sequence, alignment, profile or PSIPRED files, folders of them, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// combined, language, language-small, alignment, infobiotics or mecomap; a raw score: mi, mfdca, plmdca or
    /// esm; or a file that `train` wrote [default: the best for the evidence and the weights at hand]
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<PathBuf>,

    #[command(flatten)]
    weights: WeightOptions,

    /// The alignment's query: the name of a row, or a FASTA file [default: the first row]
    #[arg(long, value_name = "NAME|FASTA")]
    query: Option<String>,

    /// What several FASTA records are, where the file leaves it open
    #[arg(long = "as", value_name = "alignment|batch")]
    interpretation: Option<Interpretation>,

    /// Search this FASTA file, or BLAST or MMseqs2 database, for homologues
    #[arg(long, value_name = "DB")]
    database: Option<PathBuf>,

    /// The program of yours that searches: jackhmmer and mmseqs give an alignment, psiblast a profile
    /// [default: the database's own, or for a FASTA file the first of those that is installed]
    #[arg(long, value_name = "psiblast|jackhmmer|mmseqs", requires = "database")]
    search: Option<Program>,
}

impl TargetOptions {
    /// The files that `-o` must not name.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let query = self.query.as_ref().map(PathBuf::from);
        self.inputs
            .iter()
            .chain(&self.model)
            .chain(&self.database)
            .chain(&self.weights.path)
            .cloned()
            .chain(query)
            .chain(self.inputs.iter().flat_map(|input| sibling_fasta_files(input)))
    }

    /// Takes the last input away, unless it is the only one.
    pub fn pop_input(&mut self) -> Option<PathBuf> {
        (self.inputs.len() > 1).then(|| self.inputs.pop())?
    }

    /// The first input that can be read only once, such as a pipe.
    pub fn stream(&self) -> Option<PathBuf> {
        let is_special = |path: &PathBuf| path.exists() && !path.is_file() && !path.is_dir();
        self.files().find(|path| {
            path.as_os_str() == "-"
                || path.starts_with("/dev/fd")
                || path == "/dev/stdin"
                || is_special(path)
        })
    }

    pub fn has_folder(&self) -> bool {
        self.inputs.iter().any(|input| input.is_dir())
    }

    pub fn find(&self, console: &Console) -> contactrules::Result<Inputs> {
        let options =
            ReadOptions { query: self.query.clone(), interpretation: self.interpretation };
        Inputs::find(&self.inputs, options, console)
    }

    /// For a bare sequence on a terminal, offers to fetch the weights.
    pub fn models(&self, inputs: &Inputs, console: &Console) -> contactrules::Result<Models> {
        let mut models = Models::new(self.model.as_deref(), self.weights.places(), console)?;
        if let (Inputs::One(target), None) = (inputs, &self.database)
            && models.could_fetch_for(target)
            && console.confirm(&format!(
                "From one sequence, ESM-2 predicts far better. Fetch its weights ({})?",
                download_size(Variant::Large)
            ))
        {
            models.fetch(console)?;
        }
        Ok(models)
    }

    /// The one protein that `command` takes, and its model.
    pub fn one(
        &self,
        command: &str,
        console: &Console,
    ) -> anyhow::Result<(Target, Arc<Predictor>)> {
        refuse_raw(self.model.as_deref())?;
        let inputs = self.find(console)?;
        let Inputs::One(target) = &inputs else {
            bail!("`{command}` takes one protein, and these inputs hold several");
        };
        let mut target = target.clone();
        let predictor = self.prepare(&mut target, &self.models(&inputs, console)?, console)?;
        Ok((target, predictor))
    }

    pub fn prepare(
        &self,
        target: &mut Target,
        models: &Models,
        console: &Console,
    ) -> contactrules::Result<Arc<Predictor>> {
        let database = self.database(models, console)?;
        models.prepare(
            target,
            database.as_ref().map(|own| (own, rayon::current_num_threads())),
            console,
        )
    }

    pub fn database(
        &self,
        models: &Models,
        console: &Console,
    ) -> contactrules::Result<Option<Database>> {
        let Some(path) = &self.database else { return Ok(None) };
        let program = self.search.unwrap_or_else(|| Program::for_database(path));
        let (is_read, result) = match program.aligns() {
            true => (models.reads_alignments(), "alignment"),
            false => (models.reads_profiles(), "profile"),
        };
        if !is_read {
            console.note(&format!("the database is not searched, since the model would not read the {result}; --model combined does"));
            return Ok(None);
        }
        Database::open(path, program, console).map(Some)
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

    /// Keep chains with breaks [default: true, but false for infobiotics and mecomap]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_breaks: Option<bool>,

    /// Keep chains with modified or unknown residues [default: true, but false for infobiotics and mecomap]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    keep_nonstandard: Option<bool>,

    /// Keep chains with no profile or alignment, even though others have one [default: true, but false for infobiotics and mecomap]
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

    /// Pairs in a sample [default: 1500000, but 660000 for infobiotics and mecomap]
    #[arg(long, value_name = "N")]
    pub sample_size: Option<usize>,

    /// Non-contacts for each contact in a sample [default: 2]
    #[arg(long, value_name = "R")]
    pub ratio: Option<f32>,
}

impl DatasetOptions {
    pub fn apply(&self, seed: Option<u64>, selection: &mut Selection) {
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
    }

    pub fn thins(&self) -> bool {
        self.long_from.is_some() || self.keep_long.is_some() || self.keep_short.is_some()
    }

    pub fn apply_to_sampling(&self, sampling: &mut Sampling) {
        set(&mut sampling.size, self.sample_size);
        set(&mut sampling.ratio, self.ratio);
    }
}
