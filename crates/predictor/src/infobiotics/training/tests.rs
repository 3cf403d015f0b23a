use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};

use contactrules_assess::{Assessment, Depth, SeparationRange};
use contactrules_io::{Notes, Observer, Silent};
use tempfile::TempDir;

use super::*;
use crate::testing::{chain, whole_run};
use crate::{Query, Sampling};

fn small(samples: usize, seeds: usize) -> Settings {
    let sampling = Sampling { size: 900, ratio: 2.0 };
    Settings { samples, seeds, sampling, breakpoint: 0.05, residue_sets: 1, ..Settings::default() }
}

fn dataset(chains: usize) -> Dataset {
    Dataset::new((0..chains).map(|number| chain(number, 40)).collect(), &small(1, 1).selection)
}

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn train(
        &self,
        chains: usize,
        settings: &Settings,
        base: Option<&Model>,
        observer: &dyn Observer,
    ) -> Result<Model> {
        let training = Training { dataset: &dataset(chains), settings, base };
        match whole_run(self.0.path(), observer, |options| training.run(options))? {
            crate::Model::Infobiotics(model) => Ok(*model),
            other => panic!("trained by {}", other.method()),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.0.path().join("model")).unwrap()
    }

    /// Leaves the folder as a run that died after some jobs would.
    fn interrupt(&self, settings: &Settings, after: usize) {
        struct Dies(AtomicUsize);
        impl Observer for Dies {
            fn advance(&self) {
                if self.0.fetch_sub(1, Ordering::Relaxed) == 1 {
                    std::panic::resume_unwind(Box::new(()));
                }
            }
        }
        let dies = Dies(after.into());
        assert!(catch_unwind(AssertUnwindSafe(|| self.train(6, settings, None, &dies))).is_err());
    }
}

#[test]
fn threads_interruptions_damage_and_extension_leave_the_bytes_the_same() {
    let direct = Bench::new();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| direct.train(6, &small(2, 2), None, &Silent)).unwrap();
    assert!(!direct.0.path().join("run").exists());

    let resumed = Bench::new();
    resumed.interrupt(&small(2, 2), 11);
    fs::write(resumed.0.path().join("run/residues-0-1-0.job"), "contactrules training job 1\n")
        .unwrap();
    let notes = Notes::default();
    resumed.train(6, &small(2, 2), None, &notes).unwrap();
    assert!(notes.into_vec()[0].ends_with("it is cut short; doing it again"));
    assert_eq!(resumed.bytes(), direct.bytes());

    let extended = Bench::new();
    let base = extended.train(6, &small(1, 3), None, &Silent).unwrap();
    extended.train(6, &small(2, 2), Some(&base), &Silent).unwrap();
    assert_eq!(extended.bytes(), direct.bytes());

    let cause = |chains, settings: &Settings| {
        extended.train(chains, settings, Some(&base), &Silent).unwrap_err()
    };
    assert!(cause(7, &small(2, 2)).cause().ends_with("trained on other data"));
    assert!(
        cause(6, &Settings { breakpoint: 0.1, ..small(2, 2) }).cause().contains("its own settings")
    );
}

#[test]
fn a_run_is_not_resumed_with_other_settings_or_data() {
    let bench = Bench::new();
    bench.interrupt(&small(1, 1), 1);
    let cause = |chains, settings: &Settings| {
        bench.train(chains, settings, None, &Silent).unwrap_err().to_string()
    };
    assert!(
        cause(6, &Settings { breakpoint: 0.1, ..small(1, 1) })
            .contains("begun with other settings")
    );
    assert!(cause(7, &small(1, 1)).contains("begun with other data"));
}

#[test]
fn a_pattern_is_learnt_and_noise_is_not_even_for_training_chains() {
    let model = Bench::new().train(6, &small(2, 2), None, &Silent).unwrap();
    let unseen = chain(99, 40);
    let prediction = model.predict(&unseen.query);
    assert_eq!(prediction.contacts.len(), 34 * 35 / 2);
    assert!(prediction.contacts.is_sorted_by(|a, b| a.probability >= b.probability));
    // Only residues under 22 apart touch in these chains, and about a fifth of those do.
    let ranked = prediction.contacts.iter().map(|c| (c.i.into(), c.j.into()));
    assert_eq!(
        Assessment::new(ranked, &unseen.contacts).score(SeparationRange::Long, Depth::L).correct,
        0
    );
    assert!(prediction.contacts[..40].iter().all(|contact| contact.j - contact.i < 22));
    assert!(prediction.expected_precision().unwrap() < 0.1);

    // The labels are noise, so rules that had seen a chain would score far above chance on it.
    let accuracy = model.residues().accuracy(&dataset(6).chains(Part::Training));
    assert!(
        accuracy[0] < 0.45 && accuracy[1..].iter().all(|&five_states| five_states < 0.3),
        "{accuracy:?}"
    );

    let tiny = Query::bare(&contactrules_protein::Sequence::from_letters("MKV"));
    assert_eq!(
        (model.predict(&tiny).contacts.len(), model.residues().predict(&tiny).len()),
        (0, 3)
    );
}

#[test]
fn too_few_chains_are_refused() {
    let error = Bench::new().train(2, &small(1, 1), None, &Silent).unwrap_err();
    assert_eq!(error.cause(), "training needs at least two sequences besides those held out");
}
