use serde_json::json;

use crate::support::{HAIRPIN, Sandbox, hairpin, rows};

/// The hairpin, numbered from 101, and a query with three more residues in front.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("x.pdb", hairpin('A', 101)).write("query.fasta", format!(">q\nGSH{HAIRPIN}\n"));
    sandbox
}

#[test]
fn a_row_for_each_position_of_the_query() {
    let run = sandbox().run("label x.pdb --query query.fasta");
    let rows = rows(run.success());
    assert_eq!(rows.len(), 44);
    assert_eq!(rows[0], "position number residue structure accessibility coordination hull");
    assert_eq!(rows[3..5], ["3 unobserved H - - - -", "4 101 M - - 2.12 1"]);
    assert!(run.stderr.contains("40 residues observed, 3 unobserved"), "{}", run.stderr);
}

#[test]
fn json_has_null_for_what_is_unobserved() {
    let run = sandbox().run("label x.pdb --query query.fasta --json --quiet");
    let report = run.json();
    assert_eq!(report["agreement"]["offset"], 97);
    assert_eq!(report["residues"][0]["hull_layer"], json!(null));
    assert_eq!(report["residues"][3]["number"], "101");
    assert_eq!(run.stderr, "");
}

#[test]
fn true_contacts_score_at_the_ceiling() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("label x.pdb --query query.fasta --contacts -o x.rr").success(), "");
    let rr = sandbox.read("x.rr");
    assert!(rr.contains("unknown: 1-3\nMODEL 1\n") && rr.contains("\n4 43 0 8 1\n"), "{rr}");
    for score in sandbox.run("evaluate x.rr x.pdb --json").json()["mean"].as_array().unwrap() {
        assert_eq!(score["precision"], score["ceiling"]);
    }
}

#[test]
fn contacts_as_json_from_standard_input() {
    let report =
        Sandbox::new().run_with_input("label - --contacts --json", &hairpin('A', 1)).json();
    assert_eq!(report["contacts"].as_array().unwrap().len(), 17);
    assert_eq!(report["contacts"][0], json!({"i": 1, "j": 40, "distance": 7.5}));
}

#[test]
fn a_chain_is_chosen_by_name_and_a_miss_lists_them() {
    let sandbox = Sandbox::new();
    sandbox.write("two.pdb", hairpin('A', 1) + &hairpin('B', 1));
    assert_eq!(sandbox.run("label two.pdb --chain B --json").json()["chain"], "B");
    assert_eq!(
        sandbox.run("label two.pdb --chain C").failure(),
        "error: two.pdb: no protein chain 'C'; the file has A, B\n"
    );
}

#[test]
fn a_query_of_another_protein_leaves_no_output() {
    let sandbox = sandbox();
    let run = sandbox
        .write("other.fasta", ">o\nDEFGHILNPQRSTYDEFGH")
        .run("label x.pdb --query other.fasta -o out");
    assert!(
        run.failure().starts_with("error: x.pdb: chain A is another protein"),
        "{}",
        run.stderr
    );
    assert!(!sandbox.path("out").exists());
}

#[test]
fn records_that_are_not_needed_or_missing_and_antibody_numbers_do_no_harm() {
    let atoms = hairpin('A', 1).replace("A  21 ", "A  20A").replace("A  22 ", "A  20B");
    let junk = "DBREF  x\nSEQADV ???\nSEQRES   1 D    2   DA  DT\nMASTER 9 9\n";
    let run = sandbox()
        .run_with_input("label - --query query.fasta", &(junk.to_owned() + atoms.trim_end()));
    let numbers: Vec<_> =
        rows(run.success())[23..27].iter().map(|row| row[..6].to_owned()).collect();
    assert_eq!(numbers, ["23 20 ", "24 20A", "25 20B", "26 23 "]);
    assert!(run.stderr.contains("40 residues observed, 3 unobserved, 100.0% identical"));
}
