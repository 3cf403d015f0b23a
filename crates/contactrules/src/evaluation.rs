//! Scoring prediction files against structure files, one pair or two folders of them.

mod numbering;
mod pairing;

use std::path::{Path, PathBuf};

use contactrules_assess::{Assessment, Calls};
use contactrules_io::{Notes, Observer, Result};
use contactrules_protein::{Agreement, ChainName, ContactList, ResidueNumber, Structure};
use rayon::prelude::*;

pub use self::numbering::Numbering;
pub use self::pairing::Pairing;

/// A prediction and the structure to score it against.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilePair {
    /// The target's name.
    pub id: String,
    /// A contact list.
    pub prediction: PathBuf,
    /// A PDB or mmCIF file.
    pub native: PathBuf,
}

/// The user's answers to what the files leave open.
#[derive(Debug, Clone, Copy, Default)]
pub struct EvaluationOptions<'a> {
    /// The author's id of the chain. By default, the chain that best matches the sequence.
    pub chain: Option<&'a str>,
    /// A FASTA file with the sequence that was predicted, for a prediction that does not hold it.
    pub query: Option<&'a Path>,
    /// The least score of a pair that is called a contact. By default, every listed pair is.
    pub threshold: Option<f32>,
}

/// The scores of one prediction, and how it was laid on the structure.
#[derive(Debug, Clone)]
pub struct Evaluation {
    /// The chain that was scored.
    pub chain: ChainName,
    /// What the prediction's residue numbers were taken to count.
    pub numbering: Numbering,
    /// How the chain matches that sequence.
    pub agreement: Agreement,
    /// The scores.
    pub assessment: Assessment,
    /// For each position that the prediction counts, the structure's number, if it is observed.
    pub residues: Vec<Option<ResidueNumber>>,
    /// The scores of the listed pairs as a whole, from the threshold up.
    pub calls: Calls,
}

impl FilePair {
    /// Reads both files and scores the prediction.
    pub fn evaluate(
        &self,
        options: EvaluationOptions,
        observer: &dyn Observer,
    ) -> Result<Evaluation> {
        let list = ContactList::read(&self.prediction)?;
        let structure = Structure::read(&self.native)?;
        let (native, numbering) = numbering::settle(self, &list, &structure, options, observer)?;
        let ranked = list.pairs.iter().map(|pair| (pair.i, pair.j));
        let called = list
            .pairs
            .iter()
            .filter(|pair| options.threshold.is_none_or(|least| pair.score >= least));
        Ok(Evaluation {
            calls: Calls::of(called.map(|pair| (pair.i, pair.j)), native.contact_map()),
            chain: native.chain_name().clone(),
            numbering,
            agreement: native.agreement(),
            assessment: Assessment::new(ranked, native.contact_map()),
            residues: (0..native.sequence().len()).map(|at| native.residue_number(at)).collect(),
        })
    }
}

/// Evaluates the pairs in parallel; one that fails does not stop the others. Results and notes
/// come in the order of `pairs`.
pub fn evaluate_all(
    pairs: &[FilePair],
    options: EvaluationOptions,
    observer: &dyn Observer,
) -> Vec<Result<Evaluation>> {
    observer.begin("Scoring", 0, pairs.len() as u64);
    let evaluate = |pair: &FilePair| {
        let notes = Notes::default();
        let outcome = pair.evaluate(options, &notes);
        observer.advance();
        (outcome, notes.into_vec())
    };
    let (outcomes, notes): (Vec<_>, Vec<_>) = pairs.par_iter().map(evaluate).unzip();
    notes.iter().flatten().for_each(|note| observer.note(note));
    outcomes
}
