//! A file of predictions for each target of a batch.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use contactrules_evidence::search::Database;
use contactrules_io::{Digest, Error, Observer, Result};
use contactrules_predictor::Shard;

use super::attendants::on_pool;
use super::records::Records;
use super::{Batch, Budget};
use crate::formats::Layout;
use crate::models::Models;
use crate::targets::Target;

/// What a search by MMseqs2 takes of even a small database.
const SEARCH_BYTES: u64 = 1 << 30;

/// How the targets of a batch are predicted and written.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// Gives each target its model.
    pub models: &'a Models,
    /// Searched for each target's profile.
    pub database: Option<&'a Database>,
    /// Whether only the pairs that the model calls contacts are listed.
    pub called: bool,
    /// What is written.
    pub layout: Layout<'a>,
    /// Where it is written.
    pub folder: &'a Path,
    /// Which of the targets are done.
    pub shard: Shard,
    /// What the predictions that run together may take.
    pub budget: &'a Budget,
}

/// What became of the targets.
#[derive(Debug, Default)]
pub struct Tally {
    /// Those predicted.
    pub written: usize,
    /// Those whose output was there already, from the same inputs, model and options.
    pub kept: usize,
    /// Those that could not be read, predicted or written.
    pub failed: usize,
    /// The names of the models that predicted.
    pub models: BTreeSet<String>,
}

impl Batch {
    /// A target that fails is given to `report` at once, and the others go on.
    ///
    /// # Panics
    /// On a thread of rayon, since it waits while the global pool does the work.
    pub fn predict(
        self,
        request: Request,
        observer: &dyn Observer,
        report: impl Fn(Error) + Sync,
    ) -> Result<Tally> {
        let (records, common) = (Records::open(request.folder)?, request.digest());
        let tally = Mutex::new(Tally::default());
        self.for_each(request.shard, observer, |target| {
            let outcome = target.and_then(|target| {
                let id = target.id.clone();
                let outcome = request.predict(target, &records, common, observer);
                outcome.map_err(|error| {
                    let path = request.layout.format.file_in(request.folder, &id);
                    let stale = path
                        .is_file()
                        .then(|| format!("; {} is left from an earlier run", path.display()));
                    Error::new(format!("{id}: {error}{}", stale.unwrap_or_default()))
                })
            });
            let mut tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
            match outcome {
                Ok(None) => tally.kept += 1,
                Ok(Some(model)) => {
                    tally.written += 1;
                    tally.models.insert(model);
                }
                Err(error) => {
                    tally.failed += 1;
                    report(error);
                }
            }
        });
        Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Request<'_> {
    /// Of everything but the target that an output depends on.
    fn digest(self) -> Digest {
        let Layout { format, top, threshold, native: _ } = self.layout;
        let options = (format.name(), top, threshold, self.called);
        let sources = (self.models.digest(), self.database.map(Database::digest));
        Digest::of(&(env!("CARGO_PKG_VERSION"), options, sources))
    }

    /// The name of the model, unless the output was there already.
    fn predict(
        self,
        mut target: Target,
        records: &Records,
        common: Digest,
        observer: &dyn Observer,
    ) -> Result<Option<String>> {
        let path = self.layout.format.file_in(self.folder, &target.id);
        let origin = Digest::of(&(common, on_pool(|| digest(&target))));
        if records.is_current(&path, origin) {
            return Ok(None);
        }
        // A search only waits for a program, so it takes no thread of the pool.
        let for_search = self.database.map(|_| self.budget.reserve(SEARCH_BYTES));
        let predictor =
            self.models.prepare(&mut target, self.database.map(|own| (own, 1)), observer)?;
        drop(for_search);
        let (needed, at_hand) = (predictor.memory(&target), self.budget.bytes());
        if needed > at_hand {
            let [needed, at_hand] = [needed, at_hand].map(|bytes| bytes as f64 / 1e9);
            observer.note(&format!(
                "{}: it may need {needed:.2} GB, and {at_hand:.2} GB are at hand, so it runs alone",
                target.id
            ));
        }
        let _reservation = self.budget.reserve(needed);
        on_pool(|| {
            let answer = predictor.answer(&target)?;
            let answer = if self.called { answer.called()? } else { answer };
            records.write(&path, origin, |out| answer.write(out, self.layout))?;
            Ok(Some(answer.model))
        })
    }
}

/// Of what was read, so that a file that is only moved, compressed or touched is the same input.
fn digest(target: &Target) -> Digest {
    let Target { id, sequence, alignment, profile, secondary_structure } = target;
    let rows = alignment.as_ref().map(|own| Digest::of_bytes(own.rows()));
    let scores = profile.as_ref().map(|own| own.scores());
    let states: Vec<_> = secondary_structure.iter().flatten().map(|&state| state as u8).collect();
    Digest::of(&(id, sequence.to_string(), rows, scores, states))
}
