//! `alignment`, and what users trip on in alignments.

use serde_json::json;

use crate::support::{Sandbox, dhfr_sequence, rows};

/// With a label, a NUL, annotation, a consensus, wrapped lines, a gap in the query and insertions.
const A3M: &str = "#A3M#\n>ss_pred\nCCHHHHC\n>Consensus\nMKVxLEW\n>kinase\nMKV-\nLEW\n\
                   >near\nMKVALEF\n>far\n--IaaALDW\n\0";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("x.a3m", A3M);
    sandbox
}

#[test]
fn the_query_the_depth_neff_with_its_definition_and_the_coverage_are_shown() {
    let text = rows(sandbox().run("alignment x.a3m").success());
    assert_eq!(text[..5], ["Query kinase, at line 6", "L 6", "Rows 3", "Neff 2.0", "Neff/L 0.33"]);
    assert_eq!(text[7..9], ["1 M K V L E W", "67 67 100 100 100 100"]);
    assert!(text[10].contains("at least 80% identical"));
    let report = sandbox().run("alignment x.a3m --json --query far").json();
    assert_eq!((&report["query_line"], &report["sequence"]), (&json!(11), &json!("IAAALDW")));
    assert_eq!(report["coverage"][0], 1.0);
}

#[test]
fn the_export_is_a_rectangle_in_the_querys_numbering() {
    let sandbox = sandbox();
    sandbox.run("alignment x.a3m -o y.fasta").success();
    assert_eq!(sandbox.read("y.fasta"), ">kinase\nMKVLEW\n>near\nMKVLEF\n>far\n--ILDW\n");
    sandbox.run("alignment y.fasta -o z.aln").success();
    assert_eq!(sandbox.read("z.aln"), "MKVLEW\nMKVLEF\n--ILDW\n");
    sandbox.write("z.fa", ">q\nMKVLEF");
    assert_eq!(
        sandbox.run("alignment z.aln -o -").success(),
        ">1\nMKVLEF\n>2\nMKVLEW\n>3\n--ILDW\n"
    );
    assert!(sandbox.run("alignment x.a3m -o x.a3m").failure().contains("would replace an input"));
}

#[test]
fn a_ragged_row_and_a_complex_are_refused_with_their_line() {
    let refusal = |text| Sandbox::new().run_with_input("alignment -", text).failure().to_owned();
    assert!(refusal(">q\nMK-L\n>b\nMKV\n").contains(":3: row 'b' (number 2) has 3 columns"));
    assert!(refusal("#3,3\t1,1\n>101\t102\nMKVLEW").contains(":1: this is a paired alignment"));
}

#[test]
fn a_prediction_counts_in_the_query_and_says_what_it_rests_on() {
    let sandbox = Sandbox::new();
    let sequence = &dhfr_sequence()[..40];
    let (start, end) = sequence.split_at(9);
    sandbox.write("x.fasta", format!(">q\n{start}---{end}\n>hit\n{start}AAA{end}\n"));
    let gapped = sandbox.run("predict x.fasta --model mecomap --json").json();
    let last = gapped["contacts"].as_array().unwrap().iter().find(|pair| pair["j"] == 40).unwrap();
    assert_eq!(
        (&gapped["sequence"], &last["residue_j"]),
        (&json!(sequence), &json!(sequence[39..]))
    );

    let alone = sandbox.run_with_input("predict - --model alignment", sequence);
    assert!(alone.stderr.contains("Evidence: single sequence"), "{}", alone.stderr);
    assert!(alone.stderr.contains("Expected precision of the best L/5"));
}
