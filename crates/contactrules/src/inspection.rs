//! Any model's rules, to be printed or mined.

mod findings;
mod json;
mod plots;
mod sheets;

use std::path::{Path, PathBuf};

use contactrules_io::{Error, Observer, Result, StoredFormat, TextReader};
use contactrules_predictor::{Method, Model, Rulebook, Subject};
use contactrules_rules::{Classifier, Ensemble, Table, biohel};

pub use self::findings::{ColumnRank, Findings};
pub use self::json::rules_as_json;
pub use self::sheets::Section;
use crate::models::Scorer;

/// Whatever holds rules.
#[derive(Debug, Clone)]
pub enum RuleSource {
    /// A contact predictor.
    Contacts(Model),
    /// A model of a table.
    Table(Classifier),
    /// BioHEL's rule text.
    Text(Ensemble),
}

impl RuleSource {
    /// A built-in model by name, a model file, or any number of files of rule text, which `table`
    /// is [for](biohel::text::read).
    pub fn open(paths: &[PathBuf], table: Option<&Table>, observer: &dyn Observer) -> Result<Self> {
        let is_text = |path: &Path| {
            let is_built_in = path.to_string_lossy().parse::<Method>().is_ok();
            let is_file = path.exists() && !path.is_dir();
            path == Path::new("-") || is_file && !is_built_in && !StoredFormat::is_any_at(path)
        };
        let Some(path) = paths.iter().find(|path| !is_text(path)) else {
            let files = paths.iter().map(|path| TextReader::open(path));
            return biohel::text::read(files, table, observer).map(Self::Text);
        };
        let source = if Classifier::is_at(path) {
            Self::Table(Classifier::load(path)?)
        } else {
            Self::Contacts(Scorer::open(path)?.1.rules()?.clone())
        };
        match (paths.len(), table) {
            (1, None) => Ok(source),
            (1, Some(_)) => {
                Err(Error::at_path(path, "only rule text needs a table, and this is a model"))
            }
            _ => Err(Error::at_path(
                path,
                "only rule text may come in several files, and this is a model",
            )),
        }
    }

    /// Its rules. Only a contact predictor has any about residues.
    pub fn rulebook(&self, subject: Subject) -> Result<Rulebook<'_>> {
        match (self, subject) {
            (Self::Contacts(model), _) => Ok(model.rulebook(subject)),
            (_, Subject::Residues) => Err(Error::new("only a contact model has per-residue rules")),
            (Self::Table(classifier), _) => Ok(Rulebook::of_table(classifier.rules().listings())),
            (Self::Text(ensemble), _) => Ok(Rulebook::of_table(ensemble.listings())),
        }
    }
}
