//! Several methods' predictions over the targets that they have in common.

mod likeness;
mod overlap;
mod views;

use std::path::{Path, PathBuf};

use contactrules_assess::{Metric, RankTest};
use contactrules_io::{Error, Observer, Result};
use serde::Serialize;

pub use self::likeness::{Likeness, ListedPair, RangeLikeness};
pub use self::overlap::{Finder, FoundPair, Overlap, OverlapCounts, TargetOverlap};
use crate::evaluation::{Evaluation, EvaluationOptions, Pairing, evaluate_all};

/// With fewer targets the statistics are far from their limiting distributions.
const FEW_TARGETS: usize = 10;

/// Each method's scores on each common target, and the tests on them.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    /// In the order of their folders.
    pub methods: Vec<Entrant>,
    /// Those that every method was scored on.
    pub targets: Vec<CommonTarget>,
    /// One for each of [`Metric::CASP`].
    pub tests: Vec<MetricTest>,
    /// Why other targets could not be scored.
    pub failures: Vec<String>,
}

/// One method.
#[derive(Debug, Clone, Serialize)]
pub struct Entrant {
    /// Its folder's name, or its whole path if another folder has that name too.
    pub name: String,
    /// The ids of the structures that it has no prediction for.
    pub natives_without_prediction: Vec<String>,
    /// The stems of its predictions that have no structure.
    pub predictions_without_native: Vec<String>,
}

/// One target, by every method.
#[derive(Debug, Clone, Serialize)]
pub struct CommonTarget {
    /// Its structure's.
    pub id: String,
    /// By method, and then by each of [`Metric::CASP`].
    pub scores: Vec<[f64; 6]>,
    /// By method.
    #[serde(skip)]
    pub evaluations: Vec<Evaluation>,
}

/// The tests by one metric.
#[derive(Debug, Clone, Serialize)]
pub struct MetricTest {
    /// That metric.
    pub metric: Metric,
    /// Its standings count the methods from 0.
    #[serde(flatten)]
    pub test: RankTest,
}

impl Comparison {
    /// Pairs each folder's predictions with the structures as `evaluate` does, and scores them. A
    /// target that fails for one method is left out for all.
    pub fn new(
        folders: &[PathBuf],
        natives: &Path,
        options: EvaluationOptions,
        observer: &dyn Observer,
    ) -> Result<Self> {
        check_folders(folders, natives)?;
        let pair = |folder: &PathBuf| Pairing::new(folder, natives, observer);
        let pairings = folders.iter().map(pair).collect::<Result<Vec<_>>>()?;
        let of_every_method = |id: &String| {
            let find = |own: &Pairing| own.pairs.iter().find(|pair| pair.id == *id).cloned();
            pairings.iter().map(find).collect::<Option<Vec<_>>>()
        };
        let common: Vec<_> =
            pairings[0].pairs.iter().filter_map(|pair| of_every_method(&pair.id)).collect();

        let mut outcomes = evaluate_all(&common.concat(), options, observer).into_iter();
        let (mut targets, mut failures) = (Vec::new(), Vec::new());
        for files in &common {
            let own: Vec<_> = outcomes.by_ref().take(files.len()).collect();
            failures.extend(own.iter().filter_map(|own| Some(own.as_ref().err()?.to_string())));
            let Ok(evaluations) = own.into_iter().collect::<Result<Vec<_>>>() else { continue };
            if let Some(difference) = difference(&evaluations) {
                failures.push(format!("{}: {difference}", files[0].id));
            } else {
                let scores = |own: &Evaluation| Metric::CASP.map(|by| by.of(&own.assessment));
                let (id, scores) = (files[0].id.clone(), evaluations.iter().map(scores).collect());
                targets.push(CommonTarget { id, scores, evaluations });
            }
        }
        // A bad structure fails in the same words for every method.
        failures.dedup();

        let test = |(at, metric)| {
            let row =
                |own: &CommonTarget| own.scores.iter().map(|all: &[f64; 6]| all[at]).collect();
            let scores: Vec<Vec<f64>> = targets.iter().map(row).collect();
            Some(MetricTest { metric, test: RankTest::new(&scores)? })
        };
        let Some(tests) = Metric::CASP.into_iter().enumerate().map(test).collect() else {
            return Err(Error::new(match failures.first() {
                Some(failure) => format!("no common target could be scored: {failure}"),
                None => "no target has a prediction in every folder".to_owned(),
            }));
        };
        if targets.len() < FEW_TARGETS {
            observer
                .note(&format!("with under {FEW_TARGETS} common targets, the p-values are rough"));
        }

        let entrant = |(name, pairing): (String, Pairing)| Entrant {
            name,
            natives_without_prediction: pairing.natives_without_prediction,
            predictions_without_native: pairing.predictions_without_native,
        };
        let methods = names(folders).into_iter().zip(pairings).map(entrant).collect();
        Ok(Self { methods, targets, tests, failures })
    }
}

/// The number of residues sets the length of each list, so a method that saw fewer has an easier task.
fn difference(evaluations: &[Evaluation]) -> Option<String> {
    let observed = || evaluations.iter().map(|own| own.agreement.observed);
    let (fewest, most) = (observed().min()?, observed().max()?);
    if evaluations.iter().any(|own| own.chain != evaluations[0].chain) {
        return Some("the predictions fit different chains; name one with --chain".to_owned());
    }
    (20 * (most - fewest) > most).then(|| {
        format!("one prediction covers {fewest} residues of the structure and another {most}, so they cannot be ranked")
    })
}

fn check_folders(folders: &[PathBuf], natives: &Path) -> Result<()> {
    if folders.len() < 2 {
        return Err(Error::new("a comparison needs at least two folders of predictions"));
    }
    let mut all = folders.iter().map(PathBuf::as_path).chain([natives]);
    if let Some(other) = all.find(|path| !path.is_dir()) {
        let cause =
            if other.exists() { "expected a folder, but this is a file" } else { "not found" };
        return Err(Error::at_path(other, cause));
    }
    let places: Vec<_> = folders.iter().map(|folder| folder.canonicalize().ok()).collect();
    match (1..places.len()).find(|&at| places[..at].contains(&places[at])) {
        Some(at) => Err(Error::at_path(&folders[at], "this folder is given twice")),
        None => Ok(()),
    }
}

fn names(folders: &[PathBuf]) -> Vec<String> {
    let name = |folder: &PathBuf| {
        let is_unique =
            |own: &_| folders.iter().filter(|f| f.file_name() == Some(*own)).count() == 1;
        folder.file_name().filter(is_unique).unwrap_or(folder.as_os_str()).display().to_string()
    };
    folders.iter().map(name).collect()
}
