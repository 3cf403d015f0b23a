//! Every reader stops in an endless file, and names the limit.

use std::io::{self, Read};

use contactrules_io::{Result, Silent, TextReader};
use contactrules_protein::{ContactList, Query, SequenceFile, Structure};

/// The same text for ever.
struct Endless(io::Cursor<String>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

fn assert_refused<T>(read: fn(TextReader) -> Result<T>, cases: &[(&str, &str, &str)]) {
    for &(start, rest, limit) in cases {
        let endless = Endless(io::Cursor::new(rest.repeat(1 + 50_000 / rest.len())));
        let reader =
            TextReader::new("f", io::Cursor::new(start.to_owned()).chain(endless)).unwrap();
        let error = read(reader).err().unwrap();
        assert!(error.cause().contains(limit) && error.file() == Some("f"), "{start}: {error}");
    }
}

#[test]
fn sequence_files() {
    let read = |mut reader| SequenceFile::read(&mut reader, &Silent);
    assert_refused(
        read,
        &[
            ("", "MKV\n", "the limit of 1000000 rows"),
            (">a\n", "MKV\n", "the limit of 5000 residues"),
            (">chromosome\n", "ACGT\n", "is DNA or RNA"),
            (">a\nMKV\n>b\nMKV", "mkv\n", "the limit of 5000 residues"),
            (">a\nMKV", "---\n", "the limit of 1000000 columns"),
            (">a\nMKV\n", "#\n", "the limit of 5000200 lines"),
            ("# STOCKHOLM 1.0\n", "\n", "the limit of 5000000 lines"),
            ("HHsearch 1.5\n", "x\n", "the limit of 5000000 lines"),
            ("# PSIPRED VFORMAT\n", "1 ", "the limit of 1 MiB"),
        ],
    );
}

#[test]
fn an_alignment_is_refused_before_its_cells_are_made() {
    let query =
        contactrules_protein::Sequence::from_letters(&("MKW".to_owned() + &"L".repeat(4997)));
    let mut reader = TextReader::from_bytes("f", "MKW\n".repeat(220_000)).unwrap();
    let Ok(SequenceFile::Rows(rows)) = SequenceFile::read(&mut reader, &Silent) else { panic!() };
    let outcome = rows.into_alignment(Query::Sequence { sequence: &query, source: "q" }, &Silent);
    assert!(outcome.unwrap_err().cause().starts_with("220000 rows of 5000 residues are over"));
}

#[test]
fn structures() {
    let atom = |number| format!("ATOM      1  CA  GLY A   {number}       0.000   0.000   0.000\n");
    assert_refused(
        Structure::from_reader,
        &[
            ("", &(atom(1) + &atom(2)), "the limit of 1000000 residues"),
            ("", "SEQRES   1 A    2  ALA ALA ALA ALA\n", "the limit of 1000000 declared residues"),
            ("", "ATOM ", "the limit of 1 MiB"),
            ("data_x\nloop_\n", "_atom_site.x\n", "the limit of 10000 items"),
            ("data_x\n_a.b\n;\n", "x\n", "the limit of 20000000 lines"),
        ],
    );
}

#[test]
fn predictions() {
    assert_refused(
        ContactList::from_reader,
        &[
            ("", "MKV\n", "the limit of 5000 residues"),
            ("1 9 1\n", "#\n", "the limit of 2000003 lines"),
            ("", "0 ", "the limit of 4 MiB"),
            (&("0 ".repeat(5001) + "\n"), "\n", "the limit of 5000 columns"),
            ("{\"target\":\"", "x", "the limit of 16 MiB"),
        ],
    );
}
