//! Which prediction goes with which structure.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use contactrules_io::{Error, Observer, Result};

use super::FilePair;
use crate::targets::suffix::FileName;
use crate::targets::{find_targets, stem, visible_files};

/// Of two predictions with one stem, the one whose suffix comes first here is used.
#[rustfmt::skip]
const PREDICTION_SUFFIXES: [&str; 19] = [
    "rr", "casprr", "json", "csv", "tsv", "psicov", "con", "contacts", "plmc", "couplings", "ec",
    "ecs", "freecontact", "evfold", "mat", "matrix", "ccmpred", "txt", "",
];
/// What EVcouplings adds to a job's name.
const STEM_ENDINGS: [&str; 2] = ["_CouplingScores", "_ECs"];

/// The pairs to score, and what was left over.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pairing {
    /// In the order of their ids.
    pub pairs: Vec<FilePair>,
    /// Their ids.
    pub natives_without_prediction: Vec<String>,
    /// Their stems.
    pub predictions_without_native: Vec<String>,
}

impl Pairing {
    /// Pairs two files, or the files of two folders by stem. A CASP domain such as `T0866-D1`
    /// falls back on the prediction for its whole target, `T0866`.
    pub fn new(predictions: &Path, natives: &Path, observer: &dyn Observer) -> Result<Self> {
        match (predictions.is_dir(), natives.is_dir()) {
            (true, true) => Self::of_folders(predictions, natives, observer),
            (false, false) => {
                let id = stem(natives);
                let pair = FilePair { id, prediction: predictions.into(), native: natives.into() };
                Ok(Self { pairs: vec![pair], ..Self::default() })
            }
            (is_first, _) => {
                let (folder, other) =
                    if is_first { (predictions, natives) } else { (natives, predictions) };
                let what = if other.exists() { "this is a file" } else { "not found" };
                let cause = format!(
                    "{what}, but {} is a folder; give two files or two folders",
                    folder.display()
                );
                Err(Error::at_path(other, cause))
            }
        }
    }

    fn of_folders(folder: &Path, natives: &Path, observer: &dyn Observer) -> Result<Self> {
        let predictions = predictions_by_stem(folder, observer)?;
        let mut pairing = Self::default();
        let mut used = HashSet::new();
        for target in find_targets(&[natives.to_owned()])? {
            let Some(native) = target.structure else { continue };
            let (id, stem) = (target.id, stem(&native));
            let names = [&stem, &id, whole_target(&stem)];
            match names.iter().find_map(|&name| predictions.get_key_value(name)) {
                Some((name, prediction)) => {
                    used.insert(name);
                    pairing.pairs.push(FilePair { id, prediction: prediction.clone(), native });
                }
                None => pairing.natives_without_prediction.push(id),
            }
        }
        if pairing.pairs.is_empty() {
            let cause = format!(
                "no prediction here shares a stem with a structure in {}, as 1abc.rr would with 1abc.pdb",
                natives.display()
            );
            return Err(Error::at_path(folder, cause));
        }
        pairing.predictions_without_native =
            predictions.keys().filter(|stem| !used.contains(stem)).cloned().collect();
        Ok(pairing)
    }
}

fn predictions_by_stem(
    folder: &Path,
    observer: &dyn Observer,
) -> Result<BTreeMap<String, PathBuf>> {
    let ranked = |path: PathBuf| {
        let FileName { stem, suffix } = FileName::of(&path);
        let stem =
            STEM_ENDINGS.iter().find_map(|end| stem.strip_suffix(end)).unwrap_or(&stem).to_owned();
        Some((PREDICTION_SUFFIXES.iter().position(|known| *known == suffix)?, stem, path))
    };
    let mut files: Vec<_> = visible_files(folder)?.into_iter().filter_map(ranked).collect();
    files.sort();
    let mut by_stem = BTreeMap::new();
    for (_, stem, path) in files {
        let chosen = by_stem.entry(stem).or_insert_with(|| path.clone());
        if *chosen != path {
            observer.note(&format!(
                "{}: not used, in favour of {}",
                path.display(),
                chosen.display()
            ));
        }
    }
    Ok(by_stem)
}

fn whole_target(stem: &str) -> &str {
    let domain = stem.rsplit_once("-D").filter(|(_, number)| number.parse::<u8>().is_ok());
    domain.map_or(stem, |(target, _)| target)
}
