//! The readers of sequences, alignments, profiles and PSIPRED files, one quirk to a test.

mod alignments;
mod damage;
mod fasta;
mod profiles;
mod psipred;
mod query;

use contactrules_io::{Notes, Result, Silent, TextReader};
use contactrules_protein::{Query, Rows, SequenceFile};

fn read(text: impl Into<Vec<u8>>) -> Result<SequenceFile> {
    SequenceFile::read(&mut TextReader::from_bytes("f", text)?, &Silent)
}

fn rows(text: &str) -> Rows {
    match read(text).unwrap() {
        SequenceFile::Rows(rows) => rows,
        other => panic!("no rows: {other:?}"),
    }
}

/// The alignment's rows as letters, and the notes made in choosing the query.
fn align(text: &str, query: Query) -> Result<(Vec<String>, Vec<String>)> {
    let notes = Notes::default();
    let alignment = rows(text).into_alignment(query, &notes)?;
    let letter = |&cell: &u8| char::from(b"ARNDCQEGHILKMFPSTWYVX-"[usize::from(cell)]);
    Ok((alignment.rows().map(|row| row.iter().map(letter).collect()).collect(), notes.into_vec()))
}

fn aligned(text: &str) -> Vec<String> {
    align(text, Query::First).unwrap().0
}

/// The error in reading `text` or, failing that, in taking it as an alignment.
fn refusal(text: &str) -> String {
    read(text).err().unwrap_or_else(|| align(text, Query::First).unwrap_err()).to_string()
}
