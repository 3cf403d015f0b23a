//! Made-up proteins for the tests.

use std::path::Path;

use contactrules_io::{Observer, Result};
use contactrules_protein::{
    AminoAcid, ContactMap, Profile, ResidueLabels, SecondaryStructure, Sequence,
};
use contactrules_rules::Random;

use crate::{Duty, KnownChain, Model, Outcome, Query, RunOptions};

/// Trains to the file `model` in `folder`, with the jobs in `run`.
pub fn whole_run(
    folder: &Path,
    observer: &dyn Observer,
    train: impl FnOnce(RunOptions) -> Result<Outcome>,
) -> Result<Model> {
    let (model, folder) = (&folder.join("model"), &folder.join("run"));
    match train(RunOptions { model, folder, duty: Duty::Whole, observer })? {
        Outcome::Trained(model) => Ok(model),
        other => panic!("a whole run came to {other:?}"),
    }
}

/// A chain wound back and forth in rows of ten, in which residue 3 is unobserved. Its labels and
/// profile are noise.
pub fn chain(number: usize, length: usize) -> KnownChain {
    let random = &mut Random::for_job(1, "chain", &[number]);
    let kinds: Vec<AminoAcid> = AminoAcid::standard().collect();
    let sequence: Sequence = (0..length).map(|_| kinds[random.below(20)]).collect();
    let profile = Profile::from_fn(&sequence, |_| [(); 20].map(|()| random.below(9) as i8 - 4));
    let point = |at: usize| {
        let (row, step) = (at / 10, at % 10);
        let along = if row % 2 == 0 { step } else { 9 - step };
        (at != 3).then_some([3.8 * along as f32, 6.0 * row as f32, 0.0])
    };
    let labels = |at| {
        point(at).map(|_| ResidueLabels {
            secondary_structure: Some(SecondaryStructure::ALL[random.below(3)]),
            relative_accessibility: Some(random.unit()),
            coordination_number: 20.0 * random.unit(),
            hull_layer: 1 + random.below(6) as u16,
        })
    };
    KnownChain {
        id: format!("chain{number:03}"),
        query: Query { profile, alignment: None, secondary_structure: None },
        contacts: ContactMap::new((0..length).map(point)),
        labels: (0..length).map(labels).collect(),
    }
}
