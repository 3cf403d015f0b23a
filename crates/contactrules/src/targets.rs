//! From the paths that a user gives to the proteins to predict.
//!
//! [`find_targets`] groups files by their names and opens none. [`TargetFiles::load`] then reads
//! one group, so that a bad file fails its own target only.

mod alignment;
mod find;
mod id;
mod load;
pub(crate) mod suffix;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use contactrules_evidence::search::{Database, Found};
use contactrules_evidence::{Neff, profile_from_alignment, profile_from_sequence};
use contactrules_io::{Error, Observer, Result};
use contactrules_predictor::Query;
pub use contactrules_protein::Interpretation;
use contactrules_protein::{Alignment, AminoAcid, Profile, SecondaryStructure, Sequence};

pub use self::alignment::read_alignment;
pub use self::find::find_targets;
pub(crate) use self::find::visible_files;
pub use self::load::read_query;
pub(crate) use self::load::sibling_query;
pub use self::suffix::{sibling_fasta_files, stem};

/// The files that share a stem.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TargetFiles {
    /// The stem, made safe as a file name and unique among the targets found.
    pub id: String,
    /// Sequence, alignment, profile and PSIPRED files. Empty for a structure that lies alone.
    pub files: Vec<PathBuf>,
    /// A structure of that stem, known by its suffix. Loading never opens it.
    pub structure: Option<PathBuf>,
    /// Other targets were found too, so a batch's ids start with `id` to stay unique.
    has_company: bool,
}

/// The user's answers to what files leave open.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// The path of a FASTA file that holds the query, or else the name of a row.
    pub query: Option<String>,
    /// What several FASTA records are.
    pub interpretation: Option<Interpretation>,
}

/// One protein and what is known of it. Everything is in the numbering of `sequence`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    /// Safe as a file name.
    pub id: String,
    /// The query.
    pub sequence: Sequence,
    /// Its homologues, if there is at least one row besides the query.
    pub alignment: Option<Arc<Alignment>>,
    /// The user's own profile.
    pub profile: Option<Profile>,
    /// The user's own PSIPRED prediction.
    pub secondary_structure: Option<Vec<SecondaryStructure>>,
}

impl Target {
    /// A target of which only the sequence is known.
    pub fn from_sequence(id: String, sequence: Sequence) -> Self {
        Self { id, sequence, alignment: None, profile: None, secondary_structure: None }
    }

    /// The user's profile, else the alignment's, else that of the bare sequence.
    pub fn profile(&self) -> Cow<'_, Profile> {
        match (&self.profile, &self.alignment) {
            (Some(profile), _) => Cow::Borrowed(profile),
            (None, Some(alignment)) => Cow::Owned(profile_from_alignment(alignment)),
            (None, None) => Cow::Owned(profile_from_sequence(&self.sequence)),
        }
    }

    /// Refuses a query with no known residue, and notes one that is mostly unknown.
    pub fn check_residues(&self, observer: &dyn Observer) -> Result<()> {
        let unknown =
            self.sequence.iter().filter(|&&residue| residue == AminoAcid::UNKNOWN).count();
        if unknown == self.sequence.len() {
            return Err(Error::new(format!("every residue of {} is unknown (X)", self.id)));
        } else if 4 * unknown > self.sequence.len() {
            observer.note(&format!(
                "{}: {unknown} of {} residues are unknown (X), so expect less than is stated",
                self.id,
                self.sequence.len()
            ));
        }
        Ok(())
    }

    /// Replaces the evidence with the alignment or profile that a search of `database` gives.
    pub fn search(
        &mut self,
        database: &Database,
        threads: usize,
        observer: &dyn Observer,
    ) -> Result<()> {
        if self.alignment.is_some() || self.profile.is_some() {
            observer
                .note(&format!("{}: the search replaces the alignment or profile given", self.id));
        }
        (self.alignment, self.profile) = match database.search(&self.sequence, threads, observer)? {
            Found::Alignment(alignment) => (Some(Arc::new(alignment)), None),
            Found::Profile(profile) => (None, Some(profile)),
            Found::Nothing => (None, None),
        };
        Ok(())
    }

    /// What a model predicts from.
    pub fn query(&self) -> Query {
        let secondary_structure = self.secondary_structure.clone();
        Query {
            profile: self.profile().into_owned(),
            alignment: self.alignment.clone(),
            secondary_structure,
        }
    }

    /// What [`Target::profile`] is made from, such as "alignment of 907 rows, Neff 512".
    pub fn homologues(&self) -> String {
        match (&self.profile, &self.alignment) {
            (Some(_), _) => "profile".to_owned(),
            (None, Some(alignment)) => describe(alignment),
            (None, None) => "single sequence".to_owned(),
        }
    }
}

pub(crate) fn describe(alignment: &Alignment) -> String {
    format!("alignment of {} rows, Neff {}", alignment.depth(), Neff::of(alignment))
}
