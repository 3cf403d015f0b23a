//! Many targets, each to its own file in a folder.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::ensure;
use contactrules::batch::Batch;
use contactrules::formats::{Answer, Layout};
use contactrules::targets::Target;
use contactrules_io::{Observer, write_atomically};

use super::file_in;
use crate::console::Console;

pub fn run(
    batch: Batch,
    predict: impl Fn(Target) -> contactrules::Result<Answer> + Sync,
    folder: &Path,
    layout: Layout,
    console: &Console,
) -> anyhow::Result<()> {
    let used = Mutex::new(BTreeSet::new());
    let outcomes = batch.for_each(console, |target| {
        let answer = predict(target)?;
        used.lock().unwrap_or_else(PoisonError::into_inner).insert(answer.model.clone());
        write_atomically(&file_in(folder, &answer, layout.format), |out| answer.write(out, layout))
    });
    console.finish();
    let errors: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.as_ref().err()).collect();
    errors.iter().for_each(|error| console.error(error));
    let (failed, total) = (errors.len(), outcomes.len());
    console.note(&format!(
        "model {}: wrote {} predictions to {}",
        Vec::from_iter(used.into_inner().unwrap_or_else(PoisonError::into_inner)).join(", "),
        total - failed,
        folder.display()
    ));
    ensure!(failed == 0, "{failed} of {total} targets could not be predicted");
    Ok(())
}
