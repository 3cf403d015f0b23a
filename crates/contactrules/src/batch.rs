//! One target or many, and work on each of many such that a bad one fails alone.

use std::path::PathBuf;

use contactrules_io::{Error, Observer, Result};
use rayon::prelude::*;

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
    members: Vec<Member>,
    options: ReadOptions,
}

enum Member {
    Unread(TargetFiles),
    Read(Result<Target>),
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
        let members = if let [only] = found.as_slice() {
            let mut targets = only.load_each(&options, observer)?;
            if targets.len() == 1 {
                let target = targets.remove(0)?;
                only.note_unused_homologues(&target, observer);
                return Ok(Self::One(target));
            }
            targets.into_iter().map(Member::Read).collect()
        } else {
            found.into_iter().map(Member::Unread).collect()
        };
        Ok(Self::Many(Batch { members, options }))
    }
}

impl Batch {
    /// Does `work` on every target, in parallel, and returns the outcomes in order.
    pub fn for_each(
        self,
        observer: &dyn Observer,
        work: impl Fn(Target) -> Result<()> + Sync,
    ) -> Vec<Result<()>> {
        observer.begin("Targets", 0, self.members.len() as u64);
        let attempt = |target: Result<Target>| {
            let target = target?;
            let id = target.id.clone();
            work(target).map_err(|error| Error::new(format!("{id}: {error}")))
        };
        let run = |member| {
            let targets = match member {
                Member::Read(target) => vec![target],
                Member::Unread(files) => files
                    .load_each(&self.options, observer)
                    .unwrap_or_else(|error| vec![Err(error)]),
            };
            let outcomes: Vec<_> = in_turn(targets, attempt);
            observer.advance();
            outcomes
        };
        in_turn(self.members, run).into_iter().flatten().collect()
    }
}

/// Maps in parallel, and keeps the order. Unlike `par_iter`, it never starts an item on a thread that
/// is waiting within another, so no more proteins are in memory than there are threads.
fn in_turn<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    let mut results: Vec<_> =
        items.into_iter().enumerate().par_bridge().map(|(at, item)| (at, work(item))).collect();
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
