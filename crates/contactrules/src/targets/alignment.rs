//! One alignment with the names of its rows, for looking at rather than for predicting from.

use std::path::Path;

use contactrules_io::{Error, Observer, Result, TextReader};
use contactrules_protein::{Alignment, Query, RowNames, SequenceFile};

use super::load::{Sourced, names_a_file, read_query, sibling_query};

/// Reads an alignment with the query that a prediction would have. `query` is as in
/// [`ReadOptions`](super::ReadOptions).
pub fn read_alignment(
    path: &Path,
    query: Option<&str>,
    observer: &dyn Observer,
) -> Result<(Alignment, RowNames)> {
    let mut reader = TextReader::open(path)?;
    let SequenceFile::Rows(rows) = SequenceFile::read(&mut reader, observer)? else {
        let cause = "this is a profile or a PSIPRED file, not an alignment";
        return Err(Error::new(cause).in_file(reader.name()));
    };
    let given = match query {
        Some(file) if names_a_file(file) => {
            Some(Sourced { value: read_query(Path::new(file))?, file: file.to_owned() })
        }
        Some(_) => None,
        None => sibling_query(&[path.to_owned()])?,
    };
    let choice = match &given {
        Some(Sourced { value, file }) => Query::Sequence { sequence: value, source: file },
        None => query.map_or(Query::First, Query::Named),
    };
    rows.into_named_alignment(choice, observer)
}
