//! One target or many, and work on each of many such that a bad one fails alone.

mod attendants;
mod budget;
mod prediction;
mod records;

use std::path::PathBuf;
use std::sync::mpsc;

use contactrules_io::{Observer, Result, Silent};
use contactrules_predictor::Shard;

use self::attendants::{attend, on_pool};
pub use self::budget::Budget;
pub use self::prediction::{Request, Tally};
use crate::targets::{ReadOptions, Target, TargetFiles, find_targets};

/// What the user's inputs hold.
pub enum Inputs {
    /// Files that describe one protein.
    One(Target),
    /// Files of several stems, or a FASTA file of several proteins.
    Many(Batch),
}

/// Targets, each read only when its turn comes.
pub struct Batch {
    unread: Vec<TargetFiles>,
    /// The records of a FASTA file.
    read: Vec<Result<Target>>,
    options: ReadOptions,
}

impl Inputs {
    /// Finds the targets among files, folders and `-`. Structures in a folder are passed over.
    pub fn find(paths: &[PathBuf], options: ReadOptions, observer: &dyn Observer) -> Result<Self> {
        let has_folder = paths.iter().any(|path| path.is_dir());
        let mut found = find_targets(paths)?;
        if has_folder && found.iter().any(|target| !target.files.is_empty()) {
            let count = found.len();
            found.retain(|target| !target.files.is_empty());
            if found.len() < count {
                observer.note(&format!(
                    "passed over {} structures with no sequence file",
                    count - found.len()
                ));
            }
        }
        let [only] = found.as_slice() else {
            return Ok(Self::Many(Batch { unread: found, read: Vec::new(), options }));
        };
        let mut read = only.load_each(&options, observer)?;
        if read.len() > 1 {
            return Ok(Self::Many(Batch { unread: Vec::new(), read, options }));
        }
        let target = read.remove(0)?;
        only.note_unused_homologues(&target, observer);
        Ok(Self::One(target))
    }

    /// Even of one target.
    pub fn into_batch(self) -> Batch {
        match self {
            Self::One(target) => Batch {
                unread: Vec::new(),
                read: vec![Ok(target)],
                options: ReadOptions::default(),
            },
            Self::Many(batch) => batch,
        }
    }
}

impl Batch {
    /// How many shards it has work for, up to `most`.
    pub fn shards(&self, most: usize) -> usize {
        if self.unread.len() >= most {
            return most;
        }
        let count = |files: &TargetFiles| self.load(files, &Silent).len();
        most.min(self.read.len() + self.unread.iter().map(count).sum::<usize>())
    }

    fn load(&self, files: &TargetFiles, observer: &dyn Observer) -> Vec<Result<Target>> {
        files.load_each(&self.options, observer).unwrap_or_else(|error| vec![Err(error)])
    }

    /// Does `work` on each of the shard's targets, on [attendants].
    fn for_each(
        mut self,
        shard: Shard,
        observer: &dyn Observer,
        work: impl Fn(Result<Target>) + Sync,
    ) {
        let dealt = |targets: Vec<Result<Target>>, shard: Shard| {
            let total = targets.len();
            let is_own = |(at, target)| (shard.part_of(at, total)?.is_first()).then_some(target);
            targets.into_iter().enumerate().filter_map(is_own).collect::<Vec<_>>()
        };
        let mut records = dealt(std::mem::take(&mut self.read), shard);

        let own = |(at, files)| Some((files, shard.part_of(at, self.unread.len())?));
        let unread: Vec<_> = self.unread.iter().enumerate().filter_map(own).collect();
        observer.begin("Targets", 0, unread.len() as u64);
        // A file that turns out to hold many is put off, so that all threads can share its records.
        let (put_off, later) = mpsc::channel();
        attend(unread, |(files, part)| {
            let targets = dealt(on_pool(|| self.load(files, observer)), part);
            if targets.len() == 1 {
                targets.into_iter().for_each(&work);
            } else {
                put_off.send(targets).expect("the receiver outlives the attendants");
            }
            observer.advance();
        });
        records.extend(later.try_iter().flatten());

        observer.begin("Targets", 0, records.len() as u64);
        attend(records, |target| {
            work(target);
            observer.advance();
        });
    }
}
