//! A training run: a folder of finished jobs, each one rule set written atomically, so that a run
//! that is killed goes on where it stopped.

use std::fs::{self, File, TryLockError};
use std::ops::Range;
use std::path::{Path, PathBuf};

use contactrules_io::{Digest, Error, Observer, PARTIAL_PREFIX, Result, StoredFormat};
use contactrules_rules::{CutPoints, Examples, Random, RuleSet, TrainingIndex, biohel};
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::Settings;

const MANIFEST: StoredFormat = StoredFormat { kind: "training run", version: 1 };
const JOB: StoredFormat = StoredFormat { kind: "training job", version: 1 };

const MANIFEST_NAME: &str = "run.manifest";
const LOCK_NAME: &str = "run.lock";
const JOB_SUFFIX: &str = ".rule-set";

/// What every job in a folder was made from.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Manifest {
    settings: Settings,
    data: Digest,
}

/// Labelled examples that several rule sets are learnt from, each with its own seed.
pub struct Lesson<'a> {
    /// Unique in the run.
    pub name: &'a str,
    pub cut_points: &'a CutPoints,
    pub examples: &'a dyn Examples,
    pub labels: &'a [u32],
    pub class_count: usize,
    pub learner: biohel::Settings,
}

pub struct Run<'a> {
    folder: PathBuf,
    seed: u64,
    observer: &'a dyn Observer,
    /// The system releases the lock when the process ends, however it does.
    _lock: File,
}

impl<'a> Run<'a> {
    /// Starts a run in `folder`, or resumes the one that is there.
    pub fn open(
        folder: &Path,
        settings: &Settings,
        data: Digest,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let unusable =
            |error| Error::at_path(folder, format!("cannot hold a training run: {error}"));
        fs::create_dir_all(folder).map_err(unusable)?;
        // The folder is removed with the run. A file browser may leave a hidden file in it.
        let is_ours = |name: &str| {
            is_job(name) || name.starts_with('.') || [MANIFEST_NAME, LOCK_NAME].contains(&name)
        };
        if let Some(other) = names(folder).find(|name| !is_ours(name)) {
            return Err(Error::at_path(
                folder,
                format!("a run needs a folder of its own, and this holds {other}"),
            ));
        }
        let lock = File::options()
            .append(true)
            .create(true)
            .open(folder.join(LOCK_NAME))
            .map_err(unusable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::at_path(folder, "another training run is using it"),
            TryLockError::Error(error) => unusable(error),
        })?;
        let run = Self {
            folder: folder.to_owned(),
            seed: settings.selection.seed,
            observer,
            _lock: lock,
        };

        let (path, wanted) =
            (folder.join(MANIFEST_NAME), Manifest { settings: settings.for_one_job(), data });
        // A run that finished no job has nothing to lose.
        let difference = if !names(folder).any(|name| is_job(&name)) {
            MANIFEST.save(&path, &wanted)?;
            None
        } else {
            let found: Manifest = MANIFEST.load(&path)?;
            let other_settings = (found.settings != wanted.settings).then_some("other settings");
            other_settings.or((found.data != wanted.data).then_some("other data"))
        };
        match difference {
            Some(difference) => Err(Error::at_path(
                folder,
                format!(
                    "this run was begun with {difference}; go on with those, or delete the folder"
                ),
            )),
            None => Ok(run),
        }
    }

    /// Announces a step of `sets` jobs for each lesson, of which the first few may not be needed.
    pub fn begin(&self, step: &str, lessons: impl Iterator<Item = (String, usize)>, sets: usize) {
        let (mut done, mut total) = (0, 0);
        for (name, known) in lessons {
            done += known + (known..sets).filter(|&job| self.path(&name, job).exists()).count();
            total += sets;
        }
        self.observer.begin(step, done as u64, total as u64);
    }

    /// The rule sets with these job numbers: from the folder where it has them, else learnt.
    pub fn learn(&self, lesson: &Lesson, jobs: Range<usize>) -> Result<Vec<RuleSet>> {
        let mut sets: Vec<_> = jobs.map(|job| (job, self.finished(lesson, job))).collect();
        if sets.iter().any(|(_, set)| set.is_none()) {
            let Lesson { name, cut_points, examples, labels, class_count, ref learner } = *lesson;
            let random = &mut Random::for_job(self.seed, &format!("{name}-index"), &[]);
            let index = TrainingIndex::new(cut_points, examples, labels, class_count, random);
            sets.iter_mut().filter(|(_, set)| set.is_none()).par_bridge().try_for_each(
                |(job, slot)| {
                    let set = biohel::learn(
                        &index,
                        learner,
                        &mut Random::for_job(self.seed, name, &[*job]),
                    );
                    JOB.save(&self.path(name, *job), slot.insert(set))
                        .map(|()| self.observer.advance())
                },
            )?;
        }
        Ok(sets.into_iter().filter_map(|(_, set)| set).collect())
    }

    fn finished(&self, lesson: &Lesson, job: usize) -> Option<RuleSet> {
        let path = Some(self.path(lesson.name, job)).filter(|path| path.exists())?;
        let checked = JOB.load(&path).and_then(|set: RuleSet| {
            let fits = set.fits(lesson.cut_points, lesson.class_count);
            fits.then_some(set).ok_or_else(|| Error::at_path(&path, "it belongs to another job"))
        });
        checked.inspect_err(|error| self.observer.note(&format!("{error}; doing it again"))).ok()
    }

    /// Deletes the run's own files, and the folder if nothing else is in it.
    pub fn remove(self) {
        // The model is safe by now, so whatever cannot be deleted is only clutter.
        let names = names(&self.folder).filter(|name| is_job(name) || is_partial(name));
        for name in names.chain([MANIFEST_NAME, LOCK_NAME].map(String::from)) {
            drop(fs::remove_file(self.folder.join(name)));
        }
        drop(fs::remove_dir(&self.folder));
    }

    fn path(&self, lesson: &str, job: usize) -> PathBuf {
        self.folder.join(format!("{lesson}-{job}{JOB_SUFFIX}"))
    }
}

fn names(folder: &Path) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
}

fn is_partial(name: &str) -> bool {
    name.starts_with(PARTIAL_PREFIX)
}

fn is_job(name: &str) -> bool {
    name.ends_with(JOB_SUFFIX)
}
