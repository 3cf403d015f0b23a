//! What a prediction takes of memory, so that a batch or a server can decide what runs together.

use contactrules_evidence::coevolution;
use contactrules_predictor::Model;

use super::{Predictor, Raw, Scorer};
use crate::targets::Target;

const LEAST: u64 = 8 << 20;
const PER_RESIDUE: u64 = 16 << 10;
/// The language model's activations.
const PER_RESIDUE_READ: u64 = 256 << 10;
/// Coevolution works in tiles, so its matrices stop growing.
const MOST_FOR_COEVOLUTION: u64 = 1 << 30;

impl Predictor {
    /// Roughly the most bytes that [`Predictor::answer`] holds at once, with the target's alignment but
    /// without the model and its weights, which all targets share.
    pub fn memory(&self, target: &Target) -> u64 {
        let usual = coevolution::Settings::default();
        let (per_pair, coevolution) = match &self.scorer {
            Scorer::Rules(Model::Infobiotics(_) | Model::Mecomap(_)) => (56, None),
            Scorer::Rules(Model::Staged(model)) => {
                (150, model.origin().settings.coevolution.as_ref())
            }
            Scorer::Raw(Raw::Coevolution(_)) => (40, Some(&usual)),
            Scorer::Raw(Raw::ContactHead) => (40, None),
        };
        let length = target.sequence.len() as u64;
        let per_residue =
            PER_RESIDUE + self.scorer.language_model().map_or(0, |_| PER_RESIDUE_READ);
        let of_alignment = target.alignment.as_deref().map_or(0, |alignment| {
            let side = |own: &coevolution::Settings| own.rows_used(alignment) as u64 + 21 * length;
            let matrices = coevolution.map_or(0, |own| 4 * side(own).pow(2));
            alignment.depth() as u64 * (length + 32) + matrices.min(MOST_FOR_COEVOLUTION)
        });
        LEAST + per_residue * length + per_pair * length * length / 2 + of_alignment
    }
}
