//! The built-in models, their weights, and the choice among them.

mod choice;
mod memory;
mod raw;
mod weights;

use std::path::Path;
use std::sync::Arc;

use contactrules_evidence::coevolution;
use contactrules_evidence::language::{LanguageModel, Variant, WINDOW};
use contactrules_io::{Error, Observer, Result};
use contactrules_predictor::{Method, Model};

pub use self::choice::Models;
pub use self::raw::Raw;
pub use self::weights::{Weights, download_size, pinned};
use crate::formats::{Answer, Ranked};
use crate::targets::Target;

/// Decodes a method's built-in model.
pub fn built_in(method: Method) -> Result<Model> {
    Model::decode(built_in_file(method))
}

fn built_in_file(method: Method) -> &'static [u8] {
    match method {
        Method::Infobiotics => include_bytes!("../models/infobiotics.model"),
        Method::Mecomap => include_bytes!("../models/mecomap.model"),
        Method::Alignment => include_bytes!("../models/alignment.model"),
        Method::Language => include_bytes!("../models/language.model"),
        Method::LanguageSmall => include_bytes!("../models/language-small.model"),
        Method::Combined => include_bytes!("../models/combined.model"),
    }
}

/// What ranks pairs.
#[derive(Debug, Clone)]
pub enum Scorer {
    /// A trained model.
    Rules(Model),
    /// A published score.
    Raw(Raw),
}

impl Scorer {
    /// A built-in one by name or a model file by path, with the name that outputs give it.
    pub fn open(path: &Path) -> Result<(String, Self)> {
        let is_named = |name: &str| path.as_os_str().eq_ignore_ascii_case(name);
        if let Some(method) = Method::ALL.into_iter().find(|method| is_named(method.name())) {
            Ok((method.to_string(), Self::Rules(built_in(method)?)))
        } else if let Some((name, raw)) = Raw::named(path) {
            Ok((name.to_owned(), Self::Raw(raw)))
        } else if path.exists() {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            Ok((name, Self::Rules(Model::load(path)?)))
        } else {
            let names = [&Method::ALL.map(Method::name)[..], &Raw::ALL.map(|(name, _)| name)]
                .concat()
                .join(", ");
            Err(Error::at_path(path, format!("no such file, and the built-in models are: {names}")))
        }
    }

    /// The trained model, or an error for a raw score.
    pub fn rules(&self) -> Result<&Model> {
        match self {
            Self::Rules(model) => Ok(model),
            Self::Raw(_) => Err(Error::new(
                "that model is a raw score, and has no rules; only `predict` takes it",
            )),
        }
    }

    /// Whether it reads a profile or an alignment.
    pub fn reads_homologues(&self) -> bool {
        match self {
            Self::Rules(model) => model.method().reads_homologues(),
            Self::Raw(raw) => *raw != Raw::ContactHead,
        }
    }

    /// The language model that it needs.
    pub fn language_model(&self) -> Option<Variant> {
        match self {
            Self::Rules(model) => model.language_model(),
            Self::Raw(raw) => (*raw == Raw::ContactHead).then_some(Variant::Large),
        }
    }
}

/// A scorer with the weights that it needs.
pub struct Predictor {
    /// A built-in name, or a file's name without its folder.
    pub name: String,
    /// What ranks the pairs.
    pub scorer: Scorer,
    language: Option<Arc<LanguageModel>>,
}

impl Predictor {
    /// The weights, if the scorer needs any.
    pub fn language(&self) -> Option<&LanguageModel> {
        self.language.as_deref()
    }

    /// Ranks the pairs of `target`.
    pub fn answer(&self, target: &Target) -> Result<Answer> {
        let rank = || match &self.scorer {
            Scorer::Rules(model) => {
                model.predict(&target.query(), self.language()).map(Ranked::Contacts)
            }
            Scorer::Raw(raw) => raw.rank(target, self.language()).map(Ranked::Scores),
        };
        let (ranked, evidence) = rayon::join(rank, || self.evidence(target));
        let (sequence, model) = (target.sequence.clone(), self.name.clone());
        Ok(Answer { target: target.id.clone(), sequence, model, evidence, ranked: ranked? })
    }

    /// Notes whatever was given for `target` and is not read.
    pub fn note_unread(&self, target: &Target, observer: &dyn Observer) {
        let (method, reads_homologues) =
            (self.scorer.rules().ok().map(Model::method), self.scorer.reads_homologues());
        let unread = [
            (target.alignment.is_some() && !reads_homologues, "alignment"),
            (target.profile.is_some() && !method.is_some_and(Method::reads_homologues), "profile"),
            (
                target.secondary_structure.is_some() && method.is_none_or(Method::has_stages),
                "PSIPRED file",
            ),
        ];
        for (_, input) in unread.into_iter().filter(|(is_unread, _)| *is_unread) {
            observer
                .note(&format!("{}: the model {} does not read the {input}", target.id, self.name));
        }
    }

    /// What it reads of `target`, such as "alignment of 907 rows, Neff 512; ESM-2 650M".
    pub fn evidence(&self, target: &Target) -> String {
        let coevolution = match &self.scorer {
            Scorer::Rules(Model::Infobiotics(_) | Model::Mecomap(_)) => {
                let given = target
                    .secondary_structure
                    .as_ref()
                    .map_or("", |_| ", PSIPRED secondary structure");
                return target.homologues() + given;
            }
            Scorer::Rules(Model::Staged(model)) => model.origin().settings.coevolution.clone(),
            Scorer::Raw(raw) => (*raw != Raw::ContactHead).then(coevolution::Settings::default),
        };
        let mut words = match (&coevolution, &target.alignment) {
            (None, _) => "single sequence".to_owned(),
            (Some(_), None) => target.homologues(),
            (Some(settings), Some(alignment)) => {
                let used = settings.rows_used(alignment);
                let thinned = if used < alignment.depth() {
                    format!(", thinned to {used} rows")
                } else {
                    String::new()
                };
                let has_profile = target.profile.is_some() && self.scorer.rules().is_ok();
                crate::targets::describe(alignment)
                    + &thinned
                    + if has_profile { ", and a profile" } else { "" }
            }
        };
        if let Some(variant) = self.scorer.language_model() {
            words += &format!("; {variant}");
            if target.sequence.len() > WINDOW {
                words += &format!(", {WINDOW} residues at a time");
            }
        }
        words
    }
}
