//! A trained predictor of any kind, and its file.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use contactrules_evidence::language::{LanguageModel, Variant};
use contactrules_io::{Error, Result, StoredFormat};
use serde::{Deserialize, Serialize};

use crate::{Rows, Sampling, Selection, Truths, infobiotics, mecomap, staged};

const FORMAT: StoredFormat = StoredFormat { kind: "contact model", version: 1 };

/// A recipe for a predictor: its attributes, its learner and how its rules are combined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Method {
    /// The 631 profile attributes, and a vote of BioHEL rule sets.
    Infobiotics,
    /// 110 values of chemistry, predicted structure and profile, and one set of Pareto rules.
    Mecomap,
    /// Boosted rules on the profile and coevolution.
    Alignment,
    /// Boosted rules on what ESM-2 650M makes of the sequence.
    Language,
    /// The same with ESM-2 150M.
    LanguageSmall,
    /// Boosted rules on the profile, coevolution and ESM-2 650M.
    Combined,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 6] = [
        Self::Infobiotics,
        Self::Mecomap,
        Self::Alignment,
        Self::Language,
        Self::LanguageSmall,
        Self::Combined,
    ];

    /// What users call it.
    pub fn name(self) -> &'static str {
        ["infobiotics", "mecomap", "alignment", "language", "language-small", "combined"]
            [self as usize]
    }

    /// The language model that it reads unless told otherwise.
    pub fn language_model(self) -> Option<Variant> {
        match self {
            Self::Infobiotics | Self::Mecomap | Self::Alignment => None,
            Self::LanguageSmall => Some(Variant::Small),
            Self::Language | Self::Combined => Some(Variant::Large),
        }
    }

    /// Whether it is boosted rules in stages.
    pub fn has_stages(self) -> bool {
        !matches!(self, Self::Infobiotics | Self::Mecomap)
    }

    /// Whether it reads profiles and alignments, and not the sequence alone.
    pub fn reads_homologues(self) -> bool {
        !matches!(self, Self::Language | Self::LanguageSmall)
    }
}

impl Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|method| name.eq_ignore_ascii_case(method.name())).ok_or_else(
            || {
                let names = Self::ALL.map(Self::name).join(", ");
                Error::new(format!("there is no method {name}; the methods are: {names}"))
            },
        )
    }
}

/// Everything that a prediction needs, but for a language model's weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Model {
    /// A vote of rule sets.
    Infobiotics(Box<infobiotics::Model>),
    /// One rule set.
    Mecomap(Box<mecomap::Model>),
    /// Stages of weighted rules.
    Staged(Box<staged::Model>),
}

impl Model {
    /// Its recipe.
    pub fn method(&self) -> Method {
        match self {
            Self::Infobiotics(_) => Method::Infobiotics,
            Self::Mecomap(_) => Method::Mecomap,
            Self::Staged(model) => model.origin().settings.method,
        }
    }

    /// How its chains were chosen and split.
    pub fn selection(&self) -> &Selection {
        match self {
            Self::Infobiotics(model) => &model.origin().settings.selection,
            Self::Mecomap(model) => &model.origin().settings.selection,
            Self::Staged(model) => &model.origin().settings.selection,
        }
    }

    /// The usual sample for its table.
    pub fn sampling(&self) -> Sampling {
        match self {
            Self::Infobiotics(model) => model.origin().settings.sampling.clone(),
            Self::Mecomap(model) => model.origin().settings.sampling.clone(),
            Self::Staged(_) => Sampling::default(),
        }
    }

    /// The language model that its predictions need.
    pub fn language_model(&self) -> Option<Variant> {
        match self {
            Self::Infobiotics(_) | Self::Mecomap(_) => None,
            Self::Staged(model) => model.origin().settings.language,
        }
    }

    /// The name and meaning of each column of [`Model::write_table`].
    pub fn describe_attributes(&self) -> Vec<(String, String)> {
        match self {
            Self::Infobiotics(model) => {
                model.attributes().iter().map(|own| (own.name(), own.meaning())).collect()
            }
            Self::Mecomap(model) => {
                model.attributes().iter().map(|own| (own.name(), own.meaning())).collect()
            }
            Self::Staged(model) => model.describe_attributes(),
        }
    }

    /// Writes its attributes as ARFF: of the last stage, if it has stages.
    pub fn write_table(
        &self,
        out: &mut dyn Write,
        rows: Rows,
        language: Option<&LanguageModel>,
    ) -> io::Result<()> {
        match self {
            Self::Infobiotics(model) => model.write_table(out, rows),
            Self::Mecomap(model) => model.write_table(out, rows),
            Self::Staged(model) => model.write_table(out, rows, language),
        }
    }

    /// What the states of residues stand for.
    pub fn truths(&self) -> &Truths {
        match self {
            Self::Infobiotics(model) => model.residues().truths(),
            Self::Mecomap(model) => model.truths(),
            Self::Staged(model) => model.truths(),
        }
    }

    /// Writes the model atomically.
    pub fn save(&self, path: &Path) -> Result<()> {
        FORMAT.save(path, self)
    }

    /// Reads a model file.
    pub fn load(path: &Path) -> Result<Self> {
        FORMAT.load::<Self>(path)?.checked().map_err(|error| error.in_file(path.display()))
    }

    /// Reads a model file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        FORMAT.decode::<Self>(bytes)?.checked()
    }

    fn checked(self) -> Result<Self> {
        let is_whole = match &self {
            Self::Infobiotics(model) => model.is_consistent(),
            Self::Mecomap(model) => model.is_consistent(),
            Self::Staged(model) => model.is_consistent(),
        };
        is_whole.then_some(self).ok_or(Error::new("the model's parts do not fit its method"))
    }
}
