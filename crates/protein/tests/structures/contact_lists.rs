//! Reading and writing CASP RR.

use contactrules_protein::{RrHeader, RrMode, ScoredPair, Sequence, write_rr};

use crate::support::contact_list;

/// As the file counts them.
fn pairs(text: &str) -> Vec<(usize, usize, f32)> {
    contact_list(text).unwrap().pairs.iter().map(|p| (p.i + 1, p.j + 1, p.score)).collect()
}

fn written(remark: &str, sequence: &Sequence, pairs: &[ScoredPair]) -> String {
    let header = RrHeader {
        mode: RrMode::FiveColumns,
        target: "t",
        author: "",
        method: "m",
        remarks: &[remark.to_owned()],
    };
    let mut bytes = Vec::new();
    write_rr(&mut bytes, &header, sequence, pairs.iter().copied()).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_dialect_gives_the_same_pairs() {
    let bins = "0 0 .5 .5 0 0 0 0 0 0";
    for text in [
        "PFRMAT RR\nTARGET T1\nMODEL  1\nMKVLA\nWYFG \n1 8 0 8 0.5\n2 9 0 8 0.72\nEND\n",
        "mkvlawyfg\n  2\t9  0.0  8.0 7.2e-01\n\n8 1 0 8 5E-1",
        "PFRMAT RR\nRMODE 1\nMODEL 1\n1 8 .5\n2 9 .72\nEND\nMODEL 2\n3 9 1\nEND",
        &format!("RMODE 2\nMODEL 1\n1 8 .5 {bins}\n2 9 .72 {bins}"),
        "# made by hand\ni j p\n1 8 0.5\n9 2 0.1\n2 9 0.72\n4 4 1",
        "1 M 8 F 0.99 0.5\n2 K 9 - 0.01 0.72",
    ] {
        assert_eq!(pairs(text), [(2, 9, 0.72), (1, 8, 0.5)], "{text}");
    }
}

#[test]
fn ties_keep_the_order_of_the_file_and_tiny_differences_count() {
    let order = |text| pairs(text).into_iter().map(|(i, ..)| i).collect::<Vec<_>>();
    assert_eq!(order("3 20 -0\n1 20 0\n2 20 0\n4 20 29.6"), [4, 3, 1, 2]);
    assert_eq!(order("1 20 0.99999999991\n2 20 0.99999999992"), [2, 1]);
}

#[test]
fn the_sequence_comes_from_its_lines_or_from_the_letters_in_rows() {
    let sequence = |text| contact_list(text).unwrap().sequence.map(|s| s.to_string());
    assert_eq!(sequence("MODEL 1\nMKV\nEND\n1 6 0 8 1\nEND").unwrap(), "MKVEND");
    assert_eq!(sequence("3 K 4 V 0 1\n3 K 6 W 0 1").unwrap(), "XXKVXW");
    assert_eq!(sequence("1 6 0 8 1"), None);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let matrix =
        "test:1: this is a matrix of scores, such as CCMpred writes; expected a list of pairs";
    for (text, message) in [
        ("", "test: no contacts: expected a prediction in CASP RR format"),
        ("PFRMAT RR\nMODEL 1\nMKV", "test: no contacts: expected a prediction in CASP RR format"),
        ("PFRMAT TS", "test:1: this is CASP's TS format; expected RR, a contact list"),
        ("1 9 0 8 0.5\n2 9 0", "test:2: the row has 3 fields, but those before it have 5"),
        ("0 9 0.5", "test:1: found residue 0, but residues count from 1"),
        ("MKV\n1 9 0.5", "test:2: residue 9 is past the end of the file's sequence of 3"),
        ("1 9 0 8 nan", "test:1: expected a number, found 'nan'"),
        ("1 9 8 12 0.5", "test:1: 8 to 12 Å is not the distance of a contact"),
        ("0.0e+00\t0.3\t0.1\t0.2\t0.4\t", matrix),
        (&"0 1 ".repeat(10), matrix),
        (
            "A1 B9 0 8 0.5",
            "test:1: the residues have chain prefixes; contacts between chains are not supported",
        ),
        (
            "i,A_i,j,A_j,fn,cn",
            "test:1: this is an EVcouplings CSV table; give its plmc list (_ECs.txt) or CASP RR",
        ),
        (
            "1 9 0 8 0.5 7",
            "test:1: six fields should be plmc's or FreeContact's 'i a j b x score', but '9' is no amino acid",
        ),
    ] {
        assert_eq!(contact_list(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_writer_gives_five_columns_and_keeps_text_on_one_line() {
    let pair = ScoredPair { i: 0, j: 6, score: 0.000_012_5 };
    assert_eq!(
        written("a\nEND\r1 2 0 8 1", &Sequence::from_letters("MKVLAWY"), &[pair]),
        "PFRMAT RR\nTARGET t\nAUTHOR -\nMETHOD m\nREMARK a END 1 2 0 8 1\nMODEL 1\nMKVLAWY\n\
         1 7 0 8 0.0000125\nEND\n"
    );
}

#[test]
fn what_is_written_reads_back_even_if_the_sequence_spells_a_keyword() {
    let pairs = [(0, 0.9_f32.next_up()), (1, 0.9)].map(|(i, score)| ScoredPair { i, j: 40, score });
    for tail in ["END", "REMARK", "TARGET"] {
        let sequence = Sequence::from_letters(&("A".repeat(50) + tail));
        for pairs in [&pairs[..], &[]] {
            let list = contact_list(&written("", &sequence, pairs)).unwrap();
            assert_eq!((list.sequence.as_ref(), &list.pairs[..]), (Some(&sequence), pairs));
        }
    }
}
