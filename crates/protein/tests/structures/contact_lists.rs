//! Reading predictions, and writing CASP RR.

use contactrules_protein::{ContactList, RrHeader, RrMode, ScoredPair, Sequence, write_rr};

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

/// Nine rows that hold the pairs 1-8 and 2-9 in the cells that `is_filled`.
pub fn matrix(separator: &str, is_filled: fn(usize, usize) -> bool) -> String {
    let cell = |i: usize, j: usize| match (i.min(j), i.max(j)) {
        (1, 8) if is_filled(i, j) => format!("0.5{separator}"),
        (2, 9) if is_filled(i, j) => format!("0.72{separator}"),
        _ => format!("0{separator}"),
    };
    (1..=9).map(|i| (1..=9).map(|j| cell(i, j)).collect::<String>() + "\n").collect()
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
        "MY RESULTS\nRun of 3 May 2024\n1\t\t8 0,5\n2 9 0,72",
        "1.0e+00 8.0e+00 5e-01\n2.0e+00 9.0e+00 7.2e-01",
        "1, 8, 0.5,\n,,,\n2, 9, 0.72,",
        "#i\tj\tconfidence\n8\t1\t0.72\n7\t0\t0.5",
        "i,j,residue_i,residue_j,probability,confidence\n2,9,K,G,0.72,0\n1,8,M,F,0.5,1",
        "i,A_i,j,A_j,fn,cn,probability,segment_i,segment_j\n1,M,8,F,0,0.5,1,A,A\n2,K,9,G,0,0.72,1,A,A",
        "i,A_i,j,A_j,cn,score\n1,M,8,F,9,0.5\n2,K,9,G,1,0.72",
        "sep=;\nI;J;Residue_i;Residue_j;Score;\n1;8;Met;PHE;0,5;\n;;;;;\n2;9;LYS;gly;0,72;",
        "\"\",\"i\",\"j\",\"p\",\"note\"\n\"1\",1,8,\"0,5\",\"a, b\"\n\"2\",2,9,0.72,",
        "i\tj\tscore\tmy note\n1\t8\t0.5\tvery good\n2\t9\t0.72\t",
        r#"{"x":[{}],"contacts":[{"i":1,"j":8,"score":0.5},{"j":2,"i":9,"probability":0.72}],"sequence":"MKVLAWYFG"}"#,
        &(matrix("\t", |_, _| true) + "#>META> {\"a\": 1}"),
        &matrix(",", |i, j| i < j),
        &matrix(";", |i, j| i > j).replace('.', ",").replacen('0', "nan", 2),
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
    assert_eq!(sequence("1 6 0 8 1"), None);
    for (text, letters, first) in
        [("3 K 4 V 0 1\n3 K 6 W 0 1", "XXKVXW", 1), ("-1 K 0 V 0 1\n-1 K 2 W 0 1", "KVXW", -1)]
    {
        let ContactList { named_residues, first_number, .. } = contact_list(text).unwrap();
        assert_eq!((named_residues.unwrap().to_string(), first_number), (letters.into(), first));
    }
}

#[test]
fn pairs_in_memory_are_ranked_and_checked_as_those_of_a_file() {
    let list = |pairs: &[(usize, usize, f32)]| {
        let pairs = pairs.iter().map(|&(i, j, score)| ScoredPair { i, j, score });
        ContactList::new(Some(Sequence::from_letters("MKVLAWYFG")), pairs)
    };
    let read = contact_list("MKVLAWYFG\n1 8 0.5\n2 9 0.75");
    assert_eq!(list(&[(7, 0, 0.5), (1, 8, 0.75), (0, 7, 0.1)]), read);
    assert!(list(&[(0, 9, 0.5)]).is_err() && list(&[(0, 8, f32::NAN)]).is_err());
}

#[test]
fn a_matrix_that_is_not_one_of_scores_is_refused() {
    let whole = matrix(" ", |_, _| true);
    let row = |i: i32| (0..30).map(|j| format!("{} ", 3.8 * f64::from((i - j).abs()))).collect();
    for (text, cause) in [
        (whole.lines().take(8).collect::<Vec<_>>().join("\n"), "8 rows for 9 columns"),
        (whole[..whole.len() - 3].to_owned(), "the row has 8 numbers, but the first has 9"),
        (whole.repeat(2), "more rows than its 9 columns"),
        (whole.replacen("0.5", "0.9", 1), "residues 1 and 8 have both 0.9 and 0.5"),
        ((0..30).map(row).collect::<Vec<String>>().join("\n"), "seems to hold distances"),
    ] {
        let error = contact_list(&text).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let empty = "test: no contacts: expected CASP RR, or a list, table or matrix of scored pairs";
    for (text, message) in [
        ("", empty),
        ("PFRMAT RR\nMODEL 1\nMKV", empty),
        ("PFRMAT TS", "test:1: this is CASP's TS format; expected RR, a contact list"),
        ("1 9 0 8 0.5\n2 9 0", "test:2: the row has 3 fields, but those before it have 5"),
        ("0 9 0.5", "test:1: found residue 0, but residues count from 1"),
        ("MODEL 1\nMKV\n1 9 0.5", "test:3: residue 9 is past the end of the file's sequence of 3"),
        ("1 9 0 8 nan", "test:1: expected a number, found 'nan'"),
        ("1 9 8 12 0.5", "test:1: 8 to 12 Å is not the distance of a contact"),
        ("x 9 0.5\n2 9 0.5", "test:1: expected a residue number, found 'x'"),
        ("i,j,p,n\n1,9,0.5,1\n2,9,0.", "test:3: the row has 3 fields, but the header has 4"),
        (
            "i,j,distance",
            "test:1: no column is a score; name one score, cn, probability, prob, p, confidence",
        ),
        (
            "1 M 9 K 0 1\n9 W 12 K 0 1",
            "test:2: residue 9 is W here but K before; give the pairs of one chain",
        ),
        ("{\"contacts\":\n[{\"i\":1,", "test:2: the file is cut short"),
        ("{\"model\":1}", "test:1: missing field `contacts` at line 1 column 11"),
        (
            "AtomPair CB 1 CB 9 SIGMOID 8 1",
            "test:1: this is a list of restraints, which has no scores; expected a contact list",
        ),
        (
            "A1 B9 0 8 0.5",
            "test:1: the residues have chain prefixes or letters, and not plain numbers; contacts between chains are not supported",
        ),
        (
            "i,j,cn,segment_i,segment_j\n1,9,1,A_1,B_1",
            "test:2: the table has the chains 'A_1' and 'B_1'; contacts between chains are not supported",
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
