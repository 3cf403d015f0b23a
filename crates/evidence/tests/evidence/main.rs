//! Profiles, Neff, coevolution and search, through the public interface.

mod agreement;
mod coevolution;
mod neff;
mod profile;
mod search;

use std::path::{Path, PathBuf};

use contactrules_io::{Silent, TextReader};
use contactrules_protein::{Alignment, Query, SequenceFile};

fn read_alignment(mut reader: TextReader) -> Alignment {
    match SequenceFile::read(&mut reader, &Silent).unwrap() {
        SequenceFile::Rows(rows) => rows.into_alignment(Query::First, &Silent).unwrap(),
        other => panic!("not an alignment: {other:?}"),
    }
}

fn alignment(rows: &[&str]) -> Alignment {
    read_alignment(TextReader::from_bytes("test", rows.join("\n")).unwrap())
}

fn dhfr_path() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/dhfr.a3m")
}

fn dhfr() -> Alignment {
    read_alignment(TextReader::open(&dhfr_path()).unwrap())
}
