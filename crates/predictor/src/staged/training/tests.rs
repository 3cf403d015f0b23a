use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, panic};

use contactrules_io::{Observer, Silent, TextReader};
use contactrules_protein::{Alignment, AminoAcid, SequenceFile};
use contactrules_rules::Random;
use tempfile::TempDir;

use super::*;
use crate::staged::stage::Named;
use crate::staged::{pairs::PairAttribute, residues::ResidueAttribute};
use crate::testing::{chain, whole_run};
use crate::{Method, Query};

/// Homologues in which each residue copies the one that it touches across the rows.
fn homologues(chain: &KnownChain, seed: u64) -> Alignment {
    let (random, length) = (&mut Random::for_job(seed, "homologues", &[]), chain.labels.len());
    let letters: Vec<char> = AminoAcid::standard().map(AminoAcid::letter).collect();
    let mut text = chain.query.sequence().to_string();
    for _ in 0..60 {
        let mut row: Vec<char> = (0..length).map(|_| letters[random.below(6)]).collect();
        for at in (10..length).filter(|at| at / 10 % 2 == 1) {
            row[at] = row[at - 1 - 2 * (at % 10)];
        }
        text.extend(['\n'].into_iter().chain(row));
    }
    let SequenceFile::Rows(rows) =
        SequenceFile::read(&mut TextReader::from_bytes("rows", text).unwrap(), &Silent).unwrap()
    else {
        panic!("not an alignment")
    };
    rows.into_alignment(contactrules_protein::Query::First, &Silent).unwrap()
}

fn aligned(number: usize) -> KnownChain {
    let mut chain = chain(number, 40 + 10 * (number % 3));
    chain.query.alignment = Some(Arc::new(homologues(&chain, number as u64)));
    chain
}

fn small() -> Settings {
    Settings { stages: 2, rounds: 25, residue_rounds: 3, ..Settings::of(Method::Alignment) }
}

fn train(
    folder: &TempDir,
    threads: usize,
    cache: Option<&Path>,
    observer: &dyn Observer,
) -> (Model, Vec<u8>) {
    let settings = &small();
    let dataset = &Dataset::new((0..12).map(aligned).collect(), &settings.selection);
    let training = Training { dataset, settings, language: None, cache };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    match pool.install(|| whole_run(folder.path(), observer, |options| training.run(options))) {
        Ok(crate::Model::Staged(model)) => (*model, fs::read(folder.path().join("model")).unwrap()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_new_chains_contacts_are_found_and_every_score_is_the_sum_of_its_explanation() {
    let (folder, new) = (TempDir::new().unwrap(), aligned(100));
    train(&folder, 2, None, &Silent);
    let model = crate::Model::load(&folder.path().join("model")).unwrap();
    let grounds = model.grounds(&new.query, None).unwrap();
    let contacts = model.rank(&grounds).contacts;
    let right = contacts[..30]
        .iter()
        .filter(|own| new.contacts.is_contact(own.i.into(), own.j.into()) != Some(false));
    assert!(right.count() >= 27);
    for contact in contacts.iter().step_by(97) {
        let (explanation, probability) = model
            .explain(&grounds, &[(contact.j.into(), contact.i.into())], crate::Detail::WHOLE)
            .unwrap()
            .remove(0);
        let weights = explanation
            .rules
            .iter()
            .map(|rule| rule.weight)
            .chain(explanation.biases.iter().copied());
        assert!((weights.sum::<f32>() - contact.log_odds).abs() < 1e-3);
        assert!((probability - contact.probability).abs() < 1e-3);
    }
}

/// Panics when a step of this name begins, as a run that is killed there would end.
struct DiesAt(&'static str);

impl Observer for DiesAt {
    fn begin(&self, step: &str, _: u64, _: u64) {
        if step == self.0 {
            panic::resume_unwind(Box::new(()));
        }
    }
}

#[derive(Default)]
struct CountsLessons(AtomicUsize);

impl Observer for CountsLessons {
    fn begin(&self, step: &str, _: u64, _: u64) {
        self.0.fetch_add(step.contains("rules").into(), Ordering::Relaxed);
    }
}

#[test]
fn threads_a_stop_and_a_damaged_cache_leave_the_same_bytes() {
    let [plain, stopped, cache] = [(); 3].map(|()| TempDir::new().unwrap());
    let (_, bytes) = train(&plain, 1, None, &Silent);
    assert!(!plain.path().join("run").exists());

    assert!(
        panic::catch_unwind(|| train(
            &stopped,
            3,
            Some(cache.path()),
            &DiesAt("Contact rules, stage 2")
        ))
        .is_err()
    );
    let kept = fs::read_dir(&cache).unwrap().next().unwrap().unwrap().path();
    fs::write(&kept, "damaged").unwrap();
    let lessons = CountsLessons::default();
    assert!(train(&stopped, 3, Some(cache.path()), &lessons).1 == bytes);
    assert_eq!(lessons.0.into_inner(), 1);
    assert_ne!(fs::read(kept).unwrap(), b"damaged");
}

#[test]
fn a_training_chain_meets_only_the_rules_of_the_other_half() {
    let (model, _) = train(&TempDir::new().unwrap(), 2, None, &Silent);
    let halves: Vec<_> = (0..12).map(|number| model.halves.of(&aligned(number).query)).collect();
    assert_eq!(
        [None, Some(0), Some(1)].map(|half| halves.iter().filter(|&&own| own == half).count()),
        [1, 5, 6]
    );
    for stage in model.stages.iter().chain(&model.residues.stages) {
        assert_ne!(stage.halves[0], stage.halves[1]);
        assert_eq!(*stage.lists(Some(0)), stage.halves[1]);
    }
}

#[test]
fn chains_of_any_length_and_with_no_homologues_get_finite_scores() {
    let (model, _) = train(&TempDir::new().unwrap(), 2, None, &Silent);
    for length in [1, 2, 6, 7, 17, 30] {
        let evidence =
            model.evidence(&Query::bare(chain(1, length).query.sequence()), None).unwrap();
        let grounds = model.grounds(evidence);
        let contacts = model.rank(&grounds).contacts;
        assert_eq!(contacts.len(), length.saturating_sub(6) * length.saturating_sub(5) / 2);
        assert!(
            contacts
                .iter()
                .all(|own| own.log_odds.is_finite() && (0.0..=1.0).contains(&own.probability))
        );
        assert_eq!(model.residues(&grounds).len(), length);
    }
}

#[test]
fn no_two_attributes_share_a_name_or_a_definition() {
    fn check<A: Named + PartialEq + std::fmt::Debug>() {
        for is_first in [true, false] {
            let offered = A::offered(&Settings::of(Method::Combined), is_first);
            offered.iter().for_each(|own| assert_eq!(A::catalogue()[&own.name()], *own));
            let mut definitions: Vec<_> =
                offered.iter().map(|own| own.wording().definition()).collect();
            definitions.sort();
            assert_eq!(definitions.windows(2).find(|both| both[0] == both[1]), None);
        }
    }
    check::<PairAttribute>();
    check::<ResidueAttribute>();
}
