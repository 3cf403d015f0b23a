//! ESM-2 8M against Python's transformers, whose answers `oracle.py` wrote.

use std::path::PathBuf;

use contactrules::Silent;
use contactrules::evidence::Level;
use contactrules::evidence::language::{
    Arithmetic, LanguageModel, Projections, Regression, Variant, WINDOW,
};
use contactrules::models::Weights;
use contactrules::protein::Sequence;
use serde::Deserialize;

#[derive(Deserialize)]
struct Oracle {
    sequence: String,
    pair: (usize, usize),
    contacts: Vec<f32>,
    pair_features: Vec<f32>,
    last_embedding: Vec<f32>,
}

fn oracle() -> (Oracle, Sequence) {
    let oracle: Oracle = serde_json::from_str(include_str!("oracle.json")).unwrap();
    let sequence = Sequence::from_letters(&oracle.sequence);
    (oracle, sequence)
}

fn weights() -> PathBuf {
    Weights::new(None, false).path(Variant::Tiny, &Silent).unwrap()
}

fn open(arithmetic: Arithmetic) -> LanguageModel {
    LanguageModel::open(&weights(), Variant::Tiny, arithmetic).unwrap()
}

fn largest_gap(ours: &[f32], theirs: &[f32]) -> f32 {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn contacts_attention_and_embeddings_agree_with_transformers() {
    let (oracle, sequence) = oracle();
    assert!(oracle.contacts.iter().filter(|&&chance| chance > 0.3).count() > 10);
    for arithmetic in Arithmetic::available() {
        let tolerance = if arithmetic.name() == "float32" { 1e-4 } else { 0.1 };
        let model = open(arithmetic);
        let chances =
            model.read(&sequence, None, WINDOW).head.map(|own| 1.0 / (1.0 + (-own).exp()));
        let features = model.features(&sequence, &[oracle.pair]);
        let embedding = features.residues.rchunks(Variant::Tiny.width()).next().unwrap();
        let gaps = [
            largest_gap(chances.values(), &oracle.contacts),
            largest_gap(&features.pairs, &oracle.pair_features),
            largest_gap(embedding, &oracle.last_embedding),
        ];
        assert!(gaps.iter().all(|&gap| gap < tolerance), "{}: {gaps:?}", arithmetic.name());
    }
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn projections_made_on_the_way_equal_those_of_the_features_on_any_threads() {
    let (_, sequence) = oracle();
    let pairs: Vec<_> =
        (0..sequence.len()).flat_map(|i| (i + 1..sequence.len()).map(move |j| (i, j))).collect();
    for arithmetic in [Arithmetic::fastest(), Arithmetic::FLOAT] {
        let model = open(arithmetic);
        let features = model.features(&sequence, &pairs);
        let near: Vec<f32> = pairs.iter().map(|(i, j)| f32::from(j - i < 9)).collect();
        let early: Vec<f32> = (0..sequence.len()).map(|at| f32::from(at < 30)).collect();
        let projections = Projections {
            pairs: Regression::fit(features.pairs.clone(), &near, near.len(), 100.0),
            residues: Regression::fit(features.residues.clone(), &early, early.len(), 100.0),
        };
        let read = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| model.read(&sequence, Some(&projections), WINDOW))
        };
        let reading = read(1);
        assert!(reading == read(5));
        assert_eq!(reading.residues, projections.residues.apply(&features.residues));
        let direct: Vec<f32> = projections.pairs.apply(&features.pairs)[0]
            .iter()
            .map(|&own| Level::of(own).value())
            .collect();
        assert!(largest_gap(reading.pairs[0].map(Level::value).values(), &direct) <= 0.125);
    }
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn every_length_is_read_and_so_is_every_pair_of_a_long_chain() {
    let (model, (_, sequence)) = (open(Arithmetic::fastest()), oracle());
    for length in [1, 2, 22, 23, 24, 25, 46, 48] {
        let head = model.read(&sequence[..length], None, WINDOW).head;
        assert!(head.length() == length && head.values().iter().all(|own| own.is_finite()));
    }
    let (whole, first) =
        (model.read(&sequence, None, 40).head, model.read(&sequence[..40], None, 40).head);
    assert_eq!(whole.get(2, 20), first.get(2, 20));
    assert!(whole.values().iter().all(|own| own.is_finite()));
    assert!(model.read_windows(&sequence, None, 40).head.get(0, 70).is_nan());
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn weights_that_are_cut_short_or_of_another_size_are_refused() {
    let cut = tempfile::NamedTempFile::new().unwrap();
    for length in [0, 100, 20_000_000] {
        std::fs::write(&cut, &std::fs::read(weights()).unwrap()[..length]).unwrap();
        let error =
            LanguageModel::open(cut.path(), Variant::Tiny, Arithmetic::fastest()).err().unwrap();
        assert!(error.cause().starts_with("cannot be read as ESM-2's weights"), "{error}");
    }
    let error =
        LanguageModel::open(&weights(), Variant::Small, Arithmetic::fastest()).err().unwrap();
    assert!(error.cause().ends_with("of 600 float32 values"), "{error}");
}
