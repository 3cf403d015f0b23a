use contactrules_io::Result;
use contactrules_protein::{Query, Sequence};

use crate::align;

const NAMED: &str = ">a\nMR-LD\n>sp|P1|KIN/3-7\nMKVLE\n";
const SORTED: &str = "-KVLE\nMKILE\nMKVLE\n";

fn align_to(text: &str, letters: &str) -> Result<(Vec<String>, Vec<String>)> {
    align(text, Query::Sequence { sequence: &Sequence::from_letters(letters), source: "q.fasta" })
}

#[test]
fn a_named_first_row_takes_its_gaps_out_and_says_so() {
    let (rows, notes) = align(NAMED, Query::First).unwrap();
    assert_eq!(rows, ["MRLD", "MKLE"]);
    assert_eq!(notes, ["f: the query is row 'a' at line 1; its gaps take 1 of the 5 columns out"]);
}

#[test]
fn a_row_is_found_by_its_name_or_a_field_of_it() {
    for name in ["sp|P1|KIN/3-7", "sp|P1|KIN", "P1", "KIN"] {
        assert_eq!(align(NAMED, Query::Named(name)).unwrap().0, ["MKVLE", "MR-LD"], "{name}");
    }
    assert_eq!(
        align(NAMED, Query::Named("b")).unwrap_err().to_string(),
        "f: the query 'b' is neither a file nor a row here; the first name is 'a'"
    );
}

#[test]
fn a_consensus_is_the_query_only_on_request() {
    let text = ">Consensus\nMKVLE\n>a\nMRVLD\n>b\nM-VLD\n";
    let (rows, notes) = align(text, Query::First).unwrap();
    assert_eq!(rows, ["MRVLD", "M-VLD"]);
    assert_eq!(notes, ["f: passed over the consensus; the first sequence is row 'a'"]);
    assert_eq!(align(text, Query::Named("Consensus")).unwrap().0[0], "MKVLE");
}

#[test]
fn a_nameless_gapped_first_row_keeps_every_column() {
    let (rows, notes) = align(SORTED, Query::First).unwrap();
    assert_eq!(rows, ["XKVLE", "MKILE", "MKVLE"]);
    assert!(notes[0].starts_with("f: found no query"), "{notes:?}");
}

#[test]
fn a_given_sequence_is_found_among_sorted_rows() {
    let (rows, notes) = align_to(SORTED, "MKVLE").unwrap();
    assert_eq!(rows, ["MKVLE", "-KVLE", "MKILE"]);
    assert_eq!(notes, ["f: the query is the row at line 3"]);
}

#[test]
fn a_sequence_as_long_as_the_rows_are_wide_is_added() {
    assert_eq!(align_to(SORTED, "MKVFE").unwrap().0, ["MKVFE", "-KVLE", "MKILE", "MKVLE"]);
}

#[test]
fn the_alignment_of_a_domain_is_placed_within_the_query() {
    let (rows, notes) = align_to(">a\nMKVLE\n>b\nMR-LD\n", "GSMKVLEH").unwrap();
    assert_eq!(rows, ["GSMKVLEH", "--MR-LD-"]);
    assert_eq!(notes, ["f: the alignment covers residues 3 to 7 of q.fasta"]);
}

#[test]
fn the_alignment_of_another_protein_is_refused() {
    let start = "f:1: this is not an alignment of the sequence in q.fasta";
    let error = |letters| align_to(SORTED, letters).unwrap_err().to_string();
    assert_eq!(error("WWPPH"), format!("{start}: no row resembles it"));
    assert_eq!(
        error("WWPP"),
        format!("{start}: it is not a row, and has 4 residues for 5 columns")
    );
}
