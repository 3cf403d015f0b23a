//! `evaluate` on predictions other than CASP RR, and what it says of single pairs.

use serde_json::Value;

use crate::support::{HAIRPIN, Sandbox, hairpin, rows, with_example};

/// The hairpin's pairs as EVcouplings lists them, numbered from `first`: its contacts, or all.
fn couplings(first: i32, is_complete: bool) -> String {
    let pairs = (0..40).flat_map(|i| (i + 6..40).map(move |j| (i, j)));
    let row = |(i, j): (usize, usize)| {
        let [i_end, j_end] =
            [i, j].map(|at| format!("{},{}", first + at as i32, &HAIRPIN[at..=at]));
        format!("{i_end},{j_end},0,{}\n", u8::from(i + j == 39))
    };
    let rows = pairs.filter(|&(i, j)| is_complete || (i + j == 39 && i > 1)).map(row);
    "i,A_i,j,A_j,fn,cn\n".to_owned() + &rows.collect::<String>()
}

fn scores(report: Value) -> Value {
    report["targets"][0]["scores"].clone()
}

#[test]
fn each_of_our_own_formats_scores_the_same() {
    let sandbox = with_example();
    let mut all = Vec::new();
    for format in ["rr", "rmode1", "csv", "json", "matrix"] {
        let predict = format!("predict dhfr.a3m --model mfdca --format {format} -o {format}/");
        sandbox.run(&predict).success();
        sandbox.write(
            &format!("{format}/dhfr.fasta"),
            format!(">q\n{}", crate::support::dhfr_sequence()),
        );
        all.push(scores(sandbox.run(&format!("evaluate {format} . --json")).json()));
    }
    assert!(all.iter().all(|own| *own == all[0]) && all[0][10]["correct"].as_u64() > Some(0));
    assert!(sandbox.run("compare csv json matrix --natives .").success().contains("targets: 1."));
}

#[test]
fn letters_place_a_list_in_any_numbering_on_the_right_chain() {
    let sandbox = Sandbox::new();
    let other = hairpin('A', 1).replace("TRP", "GLY").replace("LYS", "SER");
    sandbox.write("x.pdb", other + &hairpin('B', 101));
    for (first, is_complete) in [(1, true), (0, true), (7001, true), (-5, false), (7001, false)] {
        let report = sandbox
            .run_with_input("evaluate - x.pdb --json", &couplings(first, is_complete))
            .json();
        let target = &report["targets"][0];
        assert_eq!(target["chain"], "B");
        assert_eq!(target["agreement"]["observed"], 40);
        assert_eq!(target["agreement"]["offset"], 101 - first);
        assert_eq!(
            target["calls"]["coverage"].as_f64().map(|own| (own * 17.0).round()),
            Some(if is_complete { 17.0 } else { 15.0 })
        );
        assert_eq!(target["scores"][10]["correct"], 5, "{first}");
    }
    let wrong = sandbox.run_with_input("evaluate - x.pdb --chain A", &couplings(1, true));
    assert!(wrong.failure().contains("is another protein"));
}

#[test]
fn a_query_gives_a_list_with_letters_its_ends() {
    let sandbox = Sandbox::new();
    sandbox
        .write("rr/x_CouplingScores.csv", couplings(501, false))
        .write("pdb/x.pdb", hairpin('A', 1));
    sandbox.write("pdb/x.fasta", format!(">q\nGSH{}", &HAIRPIN[..38]));
    let target = &sandbox.run("evaluate rr pdb --json").json()["targets"][0];
    assert_eq!(target["agreement"]["observed"], 38);
    assert_eq!(target["calls"]["accuracy"], 1.0);
}

#[test]
fn a_matrix_counts_positions_and_must_have_the_querys_size() {
    let row = |i: i32| (0..40).map(|j| if i + j == 39 { "1 " } else { "0 " }).collect();
    let sandbox = Sandbox::new();
    sandbox.write("x.mat", (0..40).map(row).collect::<Vec<String>>().join("\n"));
    sandbox.write("x.pdb", hairpin('A', 3)).write("q.fa", format!(">q\n{}", &HAIRPIN[1..]));
    assert_eq!(scores(sandbox.run("evaluate x.mat x.pdb --json").json())[10]["correct"], 5);
    let run = sandbox.run("evaluate x.mat x.pdb --query q.fa");
    assert!(run.failure().contains("the matrix has 40 columns, but q.fa has 39 residues"));
}

#[test]
fn each_contact_is_satisfied_or_not_or_unknown() {
    let sandbox = Sandbox::new();
    sandbox.write("x.rr", format!("G{HAIRPIN}\n2 41 0.9\n2 21 0.8\n1 41 0.7\n3 40 0.1"));
    sandbox.write("=x.pdb", hairpin('A', 101)).write("x.csv", couplings(1, false));
    let run = sandbox.run("evaluate x.rr =x.pdb --contacts out.csv --threshold 0.5");
    assert!(run.stderr.contains("1 are satisfied, 1 are not, and 1 have an unobserved residue"));
    assert_eq!(
        rows(&sandbox.read("out.csv")),
        [
            "target,i,j,residue_i,residue_j,number_i,number_j,score,distance,satisfied",
            "'=x,2,41,M,K,101,140,0.9,7.50,1",
            "'=x,2,21,M,V,101,120,0.8,72.20,0",
            "'=x,1,41,G,K,,140,0.7,,",
        ]
    );
    for arguments in ["evaluate x.csv =x.pdb", "evaluate . .", "compare x.rr x.csv"] {
        let run = sandbox.run(&format!("{arguments} --contacts x.csv"));
        assert!(run.failure().contains("would replace an input"));
    }
}
