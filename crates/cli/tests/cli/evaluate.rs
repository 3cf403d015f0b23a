use serde_json::{Value, json};

use crate::support::{HAIRPIN, Run, Sandbox, hairpin, rows};

/// The hairpin's 17 contacts, best first from the longest, with its first residue numbered `first`.
fn perfect(first: usize) -> String {
    (0..17).map(|k| format!("{} {} 0 8 0.{}\n", first + k, first + 39 - k, 99 - k)).collect()
}

fn evaluate(prediction: &str, first_number: usize) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("x.pdb", hairpin('A', first_number));
    sandbox.run_with_input("evaluate - x.pdb --json", prediction)
}

/// The numbering, and how many of the long-range top L/5 (eight pairs) are right.
fn outcome(report: &Value) -> (&str, u64) {
    let target = &report["targets"][0];
    let is_wanted = |score: &&Value| score["range"] == "long" && score["top"] == "L/5";
    let score = target["scores"].as_array().unwrap().iter().find(is_wanted).unwrap();
    (target["numbering"].as_str().unwrap(), score["correct"].as_u64().unwrap())
}

#[test]
fn the_table_has_the_counts_the_ceiling_and_the_protocol() {
    let sandbox = Sandbox::new();
    let prediction = format!("{HAIRPIN}\n1 30 0 8 1\n{}", perfect(1));
    let run = sandbox
        .write("x.rr", prediction)
        .write("x.pdb", hairpin('A', 7))
        .run("evaluate x.rr x.pdb");
    let rows = rows(run.success());
    let long =
        |top: &str| rows.iter().find(|row| row.starts_with(&format!("long {top} "))).unwrap();
    assert!(long("5").starts_with("long 5 5 5 4 0.800 1.000 "), "{}", run.stdout);
    assert!(long("L").starts_with("long L 40 9 8 0.200 0.200 ") && long("L").ends_with(" 8"));
    assert!(run.stdout.contains("structure number = position +6"));
    assert!(run.stdout.contains("L is the number of observed residues"));
}

#[test]
fn the_sequence_in_the_prediction_outranks_the_numbers_in_the_structure() {
    let report = evaluate(&format!("GSH{HAIRPIN}\n{}", perfect(4)), 1).json();
    assert_eq!(outcome(&report), ("positions in the prediction's own sequence", 8));
}

#[test]
fn a_query_is_given_or_found_beside_either_file() {
    for (fasta, option) in [("q.fa", "--query q.fa"), ("p/x.fasta", ""), ("y.fasta", "")] {
        let sandbox = Sandbox::new();
        sandbox.write("p/x.rr", perfect(4)).write("y.pdb", hairpin('A', 1));
        sandbox.write(fasta, format!(">q\nGSH{HAIRPIN}"));
        let report = sandbox.run(&format!("evaluate p/x.rr y.pdb --json {option}")).json();
        assert_eq!(outcome(&report), (&*format!("positions in the sequence in {fasta}"), 8));
    }
}

#[test]
fn with_no_sequence_the_range_of_numbers_decides_and_a_note_says_so() {
    let by_number = evaluate(&perfect(101), 101);
    assert_eq!(outcome(&by_number.json()), ("the structure's residue numbers", 8));
    assert!(by_number.stderr.contains("it has no sequence"));
    let by_position = evaluate(&perfect(1), 101).json();
    assert_eq!(outcome(&by_position), ("positions in the structure's sequence", 8));
}

#[test]
fn a_numbering_that_is_ambiguous_impossible_or_shifted_is_refused() {
    for (first_predicted, first_number, cause) in [
        (1, 3, "may be either the residue numbers of chain A or positions"),
        (201, 101, "are neither the residue numbers of chain A nor positions"),
        (2, 1, "17 of its best 17 pairs are contacts if their numbers are shifted by -1"),
    ] {
        let run = evaluate(&perfect(first_predicted), first_number);
        assert!(run.failure().contains(cause) && run.stderr.contains("--query"), "{}", run.stderr);
    }
}

#[test]
fn a_query_that_does_not_fit_the_prediction_is_doubted_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("x.pdb", hairpin('A', 1)).write("x.fasta", format!(">q\n{HAIRPIN}GG"));
    let shifted = sandbox.run_with_input("evaluate - x.pdb", &perfect(3));
    assert!(!shifted.success().is_empty() && shifted.stderr.contains("shifted by -2"));
    let too_long = sandbox.run_with_input("evaluate - x.pdb", &perfect(4));
    assert!(too_long.failure().contains("it names residue 43, but x.fasta has 42"));
}

fn folders() -> Sandbox {
    let sandbox = Sandbox::new();
    for id in ["good", "T1-D2", "unpredicted"] {
        sandbox.write(&format!("natives/{id}.pdb"), hairpin('A', 1));
    }
    sandbox.write("rr/good.rr", format!("{HAIRPIN}\n{}", perfect(1))).write("rr/good.log", "done");
    sandbox.write("rr/T1.rr", format!("{HAIRPIN}\n1 40 1")).write("rr/stray.rr", perfect(1));
    sandbox
}

#[test]
fn folders_pair_by_stem_and_leftovers_are_named() {
    let report = folders().run("evaluate rr natives --json").json();
    let ids: Vec<_> = report["targets"].as_array().unwrap().iter().map(|t| &t["id"]).collect();
    assert_eq!(ids, ["T1-D2", "good"]);
    assert_eq!(report["natives_without_prediction"], json!(["unpredicted"]));
    assert_eq!(report["predictions_without_native"], json!(["stray"]));
    let long_top_5 = &report["mean"][10];
    assert_eq!((&long_top_5["top"], &long_top_5["precision"]), (&json!("5"), &json!(0.6)));
}

#[test]
fn a_bad_target_fails_the_run_after_the_others_are_scored() {
    let sandbox = folders();
    sandbox.write("rr/bad.rr", "1 9 0 8 0.5\n2 9").write("natives/bad.pdb", hairpin('A', 1));
    let run = sandbox.run("evaluate rr natives");
    assert!(run.failure().contains("bad.rr:2: the row has 2 fields"), "{}", run.stderr);
    assert!(run.stderr.ends_with("error: 1 of 3 targets could not be scored\n"));
    let rows = rows(&run.stdout);
    for start in [
        "good A 40 8 1.000 1.000 1.000 0.400 0.200",
        "long 5 0.600",
        "Failed, so not in the mean (1): bad",
    ] {
        assert!(rows.iter().any(|row| row.starts_with(start)), "{start} in\n{}", run.stdout);
    }
}

#[test]
fn arguments_that_pair_nothing_are_refused() {
    let sandbox = folders();
    for (arguments, cause) in [
        ("rr/good.rr natives", "give two files or two folders"),
        ("natives natives", "no prediction here shares a stem"),
        ("rr natives --query q.fasta", "--query is for one prediction"),
        ("natives/good.pdb rr/good.rr", "good.pdb:1: this is a PDB structure"),
    ] {
        let run = sandbox.run(&format!("evaluate {arguments}"));
        assert!(run.failure().contains(cause), "{}", run.stderr);
    }
}

#[test]
fn titles_and_headers_are_not_taken_for_something_else() {
    use crate::support::{HAIRPIN, hairpin};
    let sandbox = Sandbox::new();
    sandbox.write("h.pdb", hairpin('A', 1));
    let evaluate = |text: &str| sandbox.write("h.rr", text).run("evaluate h.rr h.pdb --json");
    for text in [
        format!("DHFR\n{HAIRPIN}*\n1 40 0.9\n"),
        "PSICOV\n1 40 0.9\n".into(),
        "target,i,j,score\nh,1,40,0.9\n".into(),
    ] {
        assert_eq!(evaluate(&text).json()["mean_calls"]["accuracy"], 1.0, "{text}");
    }
    assert!(evaluate("res1,res2,distance\n1,40,7.5\n").failure().contains("these are distances"));
    let matrix = format!("{}\n", ["0.5"; 45].join(" ")).repeat(45);
    assert!(evaluate(&matrix).failure().contains("the matrix has 45 columns, but chain A has 40"));
}
