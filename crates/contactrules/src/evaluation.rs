//! Scoring prediction files against structure files, one pair or two folders of them.

mod checked;
pub(crate) mod letters;
mod numbering;
mod pairing;

use std::path::{Path, PathBuf};

use contactrules_assess::{Assessment, Calls};
use contactrules_io::{Notes, Observer, Result};
use contactrules_protein::{
    Agreement, ChainName, ContactList, ResidueNumber, ScoredPair, Structure,
};
use rayon::prelude::*;

pub use self::checked::{CheckedPair, checked_sheet};
pub use self::numbering::Numbering;
use self::numbering::{Origin, Placement};
pub use self::pairing::Pairing;

/// A prediction and the structure to score it against.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilePair {
    /// The target's name.
    pub id: String,
    /// Any file that [`ContactList::read`] takes.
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
    /// The prediction's number for position 0 of `assessment` and `residues`.
    pub first_number: isize,
    /// For each position, the structure's number, if it is observed.
    pub residues: Vec<Option<ResidueNumber>>,
    /// The scores of the listed pairs as a whole, from the threshold up.
    pub calls: Calls,
    /// The pairs from the threshold up, or else the best L, and whether the structure has each.
    pub checked: Vec<CheckedPair>,
}

impl Evaluation {
    /// Scores a prediction that is in memory.
    pub fn new(
        list: &ContactList,
        structure: &Structure,
        options: EvaluationOptions,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let origin = Origin { name: "the prediction", files: &[] };
        let placement = numbering::settle(origin, list, structure, options, observer)?;
        Ok(Self::of_placed(list, placement, options.threshold))
    }

    fn of_placed(list: &ContactList, placement: Placement, threshold: Option<f32>) -> Self {
        let Placement { native, numbering, shift } = &placement;
        let first_number = list.first_number as isize - shift;
        let placed = |pair: &ScoredPair| {
            pair.i.checked_add_signed(*shift).zip(pair.j.checked_add_signed(*shift))
        };
        let is_called = |pair: &ScoredPair| threshold.is_none_or(|least| pair.score >= least);
        let called = &list.pairs[..list.pairs.partition_point(is_called)];
        let most = threshold.map_or(native.sequence().len(), |_| usize::MAX);
        let mut agreement = native.agreement();
        agreement.offset = agreement.offset.map(|offset| offset + 1 - first_number as i64);
        Self {
            calls: Calls::of(called.iter().filter_map(placed), native.contact_map()),
            checked: checked::check(list, called, &placement).take(most).collect(),
            chain: native.chain_name().clone(),
            numbering: numbering.clone(),
            agreement,
            assessment: Assessment::new(list.pairs.iter().filter_map(placed), native.contact_map()),
            first_number,
            residues: (0..native.sequence().len()).map(|at| native.residue_number(at)).collect(),
        }
    }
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
        let name = self.prediction.display().to_string();
        let origin = Origin { name: &name, files: &[self.prediction.clone(), self.native.clone()] };
        let placement = numbering::settle(origin, &list, &structure, options, observer)?;
        Ok(Evaluation::of_placed(&list, placement, options.threshold))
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
