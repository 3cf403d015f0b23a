//! From a folder of structures, with their sequences, alignments and profiles, to a data set.

use std::collections::BTreeMap;
use std::path::Path;

use contactrules_io::{Error, Observer, Result};
use contactrules_predictor::{Dataset, Filters, KnownChain, Query, Selection};
use contactrules_protein::Structure;
use rayon::prelude::*;

use crate::targets::{Interpretation, ReadOptions, TargetFiles, find_targets};

const BARE: &str = "no profile or alignment";

/// Reads, filters, labels and splits the chains in `folder`. A file that cannot be read is an
/// error, since leaving it out would silently give another model.
pub fn read_dataset(
    folder: &Path,
    selection: &Selection,
    observer: &dyn Observer,
) -> Result<Dataset> {
    let targets = find_targets(&[folder.to_owned()])?;
    observer.begin("Reading chains", 0, targets.len() as u64);
    let queries: Vec<Result<Option<Query>>> = targets
        .par_iter()
        .map(|files| read_query(files, observer).inspect(|_| observer.advance()))
        .collect();
    let queries = queries.into_iter().collect::<Result<Vec<_>>>()?;

    // A folder of structures alone is still something to learn from.
    let is_bare = |query: &Option<Query>| query.as_ref().is_none_or(Query::is_bare);
    let keep_bare = selection.filters.keep_bare || queries.iter().all(is_bare);
    observer.begin("Labelling chains", 0, targets.len() as u64);
    let label = |(files, query): (&TargetFiles, Option<Query>)| {
        let outcome = match &files.structure {
            None => Ok(Err("no structure".to_owned())),
            Some(_) if !keep_bare && is_bare(&query) => Ok(Err(BARE.to_owned())),
            Some(path) => read_chain(&files.id, path, query, &selection.filters),
        };
        observer.advance();
        outcome
    };
    let outcomes: Vec<_> = targets.par_iter().zip(queries).map(label).collect();

    let (mut chains, mut objections) = (Vec::new(), BTreeMap::new());
    for outcome in outcomes {
        match outcome? {
            Ok(chain) => chains.push(chain),
            Err(objection) => *objections.entry(objection).or_insert(0) += 1,
        }
    }
    let left_out: Vec<_> =
        objections.iter().map(|(why, count)| format!("{count} with {why}")).collect();
    let left_out = left_out.join(", ");
    if chains.is_empty() {
        return Err(Error::at_path(folder, format!("no chain passes the filters: {left_out}")));
    } else if !left_out.is_empty() {
        observer.note(&format!("using {} chains; left out {left_out}", chains.len()));
    }
    Ok(Dataset::new(chains, selection))
}

/// None for a structure that lies alone.
fn read_query(files: &TargetFiles, observer: &dyn Observer) -> Result<Option<Query>> {
    if files.files.is_empty() || files.structure.is_none() {
        return Ok(None);
    }
    // The files of one structure describe one protein.
    let options = ReadOptions { query: None, interpretation: Some(Interpretation::Alignment) };
    Ok(files.load(&options, observer)?.first().map(|target| target.query()))
}

/// The chain, or the filters' objection to it.
fn read_chain(
    id: &str,
    path: &Path,
    query: Option<Query>,
    filters: &Filters,
) -> Result<std::result::Result<KnownChain, String>> {
    let native = Structure::read(path)?.native(None, query.as_ref().map(Query::sequence))?;
    Ok(filters.objection(&native).map_or_else(
        || {
            let query = query.unwrap_or_else(|| Query::bare(native.sequence()));
            Ok(KnownChain::new(id.to_owned(), query, &native))
        },
        Err,
    ))
}
