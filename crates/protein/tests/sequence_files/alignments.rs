use contactrules_protein::Query;

use crate::{align, aligned, refusal};

pub const A3M: &str = "#A3M#\n>q first\nMKVLEW\n>one\nMRIaaLD-\n>two\n--VLEF\n";
pub const STOCKHOLM: &str = "# STOCKHOLM 1.0\n#=GS q\n\nq   MKV..\none MRIaa\n#=GR_one ?\ntwo --V..\n\n\
                             q   LEW\none LD-\ntwo LEF\n#=GC RF xxx\n//\n";
pub const CLUSTAL: &str = "MUSCLE (3.8) multiple sequence alignment\n\nq   MKV-- 3\none MRIAA 5\n\
                           two --v-- 1\n    *::\n\nq   LEW 6\none LD- 7\ntwo LEF 4\n    *: \n";

#[test]
fn every_format_gives_the_same_alignment() {
    let texts = [
        A3M,
        STOCKHOLM,
        CLUSTAL,
        ">q\nMKV..LEW\n>one\nMRIaaLD-\n>two\n--V..LEF\n",
        ">q\nMKV--LEW\n>one\nMRIAALD-\n>two\n--V--LEF\n",
        ">q\nMKV..LEW\n>one\nMRIAALD.\n>two\n..V..LEF\n",
        ">q\nmkv--lew\n>one\nmriaald-\n>two\n--v--lef\n",
        ">q\nMKV--LEW\n>one\nmriAALD-\n>two\n--V--Lef\n",
        ">\nMKV\nLEW\n>\nMRIa\naLD-\n\0>\n--VLEF\n\0",
        ">ss_pred\nCCHHHC\n>ss_conf\n987789\n>q_consensus\nxkvLex\n>q\nMKVLEW\n>a\nMRILD-\n>b\n--VLEF",
        "My family, version 2\n# querystart=1\nMKVLEW\n\nMRILD-\n--VLEF",
        "# STOCKHOLM 1.0\nq MKVLEW\na MRILD.\nb ..VLEF\n//\n# STOCKHOLM 1.0\nc MM\n//\n",
        "CLUSTAL W\nq MKV\nsame MRI\nsame --V\nq LEW\nsame LD-\nsame LEF\n",
        "CLUSTAL W\nq MKV\na MRI\nb --V\n\nq LEW\nb LEF\na LD-\n",
    ];
    for text in texts {
        assert_eq!(aligned(text), ["MKVLEW", "MRILD-", "--VLEF"], "{text}");
    }
}

#[test]
fn the_querys_own_insertions_are_residues_without_a_column() {
    for text in [">q\nMKvlEW\n>a\nMRi.DF\n", ">q\nMKvlEW\n>a\nMRiDF\n"] {
        assert_eq!(aligned(text), ["MKVLEW", "MR--DF"]);
    }
}

#[test]
fn a_ragged_row_is_named_with_both_widths() {
    assert_eq!(
        refusal("#A3M#\n>q\nMKVL\n>a\nMKeeV-\n>b\nMKeV\n>c\nMKVL\n"),
        "f:6: row 'b' (number 3) has 3 columns besides insertions, but the first row has 4"
    );
    assert_eq!(
        refusal(">q\nMK-L\n>a\nMKVLE\n"),
        "f:3: row 'a' (number 2) has 5 columns, but the first row has 4; if the rows are not \
         aligned, use --as batch"
    );
    assert_eq!(
        refusal("MKVL\nMK-L\nMK"),
        "f:3: the row (number 3) has 2 columns, but the first row has 4; the file may be cut short"
    );
}

#[test]
fn files_in_blocks_that_are_cut_short_are_refused() {
    assert_eq!(
        refusal(STOCKHOLM.trim_end_matches("//\n")),
        "f:12: the file is cut short: the closing '//' is missing"
    );
    let (start, _) = CLUSTAL.split_once("two LEF").unwrap();
    assert_eq!(
        refusal(start),
        "f:5: row 'two' (number 3) has 5 columns, but the first row has 8; the file may be cut short"
    );
    assert_eq!(refusal(&format!("{start}tw")), "f:10: expected a name and a piece of sequence");
    assert_eq!(refusal("# STOCKHOLM 1.0\n//\n"), "f: the file holds no sequence");
}

#[test]
fn several_chains_are_never_taken_for_one() {
    let paired = "this is a paired alignment of 2 chains; give the alignment of one chain";
    assert_eq!(refusal("#3,3\t1,1\n>101\t102\nMKVLEW\n"), format!("f:1: {paired}"));
    assert_eq!(refusal("\n>101\t102\nMKVLEW\n>101\nMKV---\n"), format!("f:2: {paired}"));
    assert_eq!(
        refusal(">101\nMKV\n>a\nMK-\n\0>102\nLEW\n"),
        "f:5: another protein's alignment starts here; give each protein a file of its own"
    );
    assert_eq!(
        refusal(">kinase\nMKV\n>a\nMK-\0\n>partner\nLEW\n"),
        "f:5: another protein's alignment starts here; give each protein a file of its own"
    );
    for (text, mark) in
        [("MKV/LEW\nMK-/LEF\n", '/'), (">a\nMKV|LEW", '|'), ("# STOCKHOLM 1.0\na MKV:LEW\n//", ':')]
    {
        assert!(refusal(text).contains(&format!("'{mark}' joins several chains")), "{text}");
    }
    let side_by_side = ">q\nMKVLEW\n".to_owned() + &">a\nMRV---\n>b\n---LDW\n".repeat(10);
    let notes = |text: &str| align(text, Query::First).unwrap().1;
    assert!(notes(&side_by_side)[0].starts_with("f: no homologue spans residues 3 and 4"));
    assert!(notes(&(side_by_side + ">c\n--VL--")).is_empty());
    assert_eq!(aligned("#3\t2\n>101\nMKV\n\0>101\nMKV\n"), ["MKV", "MKV"]);
}
