use std::io::Read;
use std::process::Stdio;

use crate::support::{
    DHFR_A3M, DHFR_PDB, HAIRPIN, Sandbox, dhfr_sequence, mean_long_precision, rows, with_example,
};

#[test]
fn the_example_is_predicted_far_better_than_chance() {
    let sandbox = with_example();
    let run = sandbox.run("predict dhfr.a3m -o dhfr.rr");
    assert_eq!(run.success(), "");
    assert!(run.stderr.contains("note: Evidence: alignment of 1106 rows, Neff"), "{}", run.stderr);
    let written = sandbox.read("dhfr.rr");
    assert!(
        written.contains("REMARK Model: alignment, ")
            && written.contains("REMARK Expected precision")
    );
    assert_eq!(written.lines().filter(|line| line.contains(" 0 8 ")).count(), 152 * 153 / 2);
    // About 3% of the long-range pairs touch.
    assert!(
        mean_long_precision(&sandbox.run("evaluate dhfr.rr dhfr.pdb --json").json(), "L") > 0.35
    );
    assert_eq!(sandbox.run("predict dhfr.a3m --threads 1").success(), written);
}

#[test]
fn every_format_reports_the_same_pairs_with_the_papers_vote() {
    let sandbox = Sandbox::new();
    let predict = |options: &str| {
        sandbox.run_with_input(&format!("predict - --model infobiotics {options}"), HAIRPIN)
    };
    let (json, csv) = (predict("--json").json(), predict("--format CSV"));
    assert_eq!(json["evidence"], "single sequence");
    let (contacts, total) =
        (json["contacts"].as_array().unwrap(), json["rule_sets"].as_f64().unwrap());
    assert_eq!(contacts.len() + 1, csv.success().lines().count());
    for (contact, line) in contacts.iter().zip(csv.success().lines().skip(1)) {
        let (i, votes) =
            (contact["i"].as_u64().unwrap() as usize, contact["votes"].as_f64().unwrap());
        assert!(
            line.starts_with(&format!("{i},{},{},", contact["j"], &HAIRPIN[i - 1..i])),
            "{line}"
        );
        assert_eq!(contact["majority"], votes > total / 2.0);
        let confidence = (2.0 * votes.max(total - votes) - total) / total;
        assert!((contact["confidence"].as_f64().unwrap() - confidence).abs() < 1e-6);
    }
    let table = rows(predict("--format table --top 2").success());
    assert!(table[7].starts_with(&format!(
        "{}{} ",
        contacts[0]["residue_i"].as_str().unwrap(),
        contacts[0]["i"]
    )));
    assert_eq!(table[10], "These are the best 2 of 595 pairs.");
}

#[test]
fn a_bad_target_fails_alone_and_a_structure_is_never_read() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/good.fasta", format!(">good\n{HAIRPIN}\n"))
        .write("in/good.pdb", "not a structure");
    sandbox.write("in/dna.fasta", format!(">dna\n{}\n", "ACGT".repeat(30)));
    sandbox.write("in/two.fasta", format!(">a\n{HAIRPIN}\n>../b\n{}\n", &HAIRPIN[3..]));
    sandbox.write("in/two_a.fasta", format!(">a\n{HAIRPIN}\n"));
    assert!(sandbox.run("predict in -o one.rr").failure().contains("-o must name a folder"));
    assert!(sandbox.run("predict in").failure().contains("add -o FOLDER"));
    let run = sandbox.run("predict in -o out");
    assert!(
        run.failure().contains("in/dna.fasta:1: ") && run.stderr.contains("1 of 5 targets"),
        "{}",
        run.stderr
    );
    // With the folder of records.
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 4 + 1);
    assert!(sandbox.read("out/two@a.rr").contains(HAIRPIN));
    assert_eq!(sandbox.read("out/good.rr"), sandbox.run("predict in/good.fasta").success());
}

#[test]
fn a_model_that_is_missing_or_damaged_is_named() {
    let sandbox = with_example();
    let model = include_bytes!("../../../contactrules/models/infobiotics.model");
    sandbox.write("cut.model", &model[..model.len() / 2]).write("empty.model", "");
    for (name, cause) in [
        ("cut.model", "the contact model is damaged: its checksum is wrong"),
        ("empty.model", "the file is empty"),
        ("dhfr.pdb", "not a contact model"),
        ("best", "no such file, and the built-in models are: infobiotics, mecomap"),
    ] {
        let run = sandbox.run(&format!("predict dhfr.a3m --model {name}"));
        assert!(run.failure().starts_with(&format!("error: {name}: {cause}")), "{}", run.stderr);
    }
}

#[test]
fn slips_in_the_command_are_caught() {
    let sandbox = with_example();
    sandbox.write("dhfr.fasta", format!(">q\n{}", dhfr_sequence()));
    assert!(
        sandbox.run("predict dhfr.a3m -o ./dhfr.a3m").failure().contains("would replace an input")
    );
    assert_eq!(sandbox.read("dhfr.a3m"), DHFR_A3M);
    let run = sandbox.run("predict dhfr.fasta -o dhfr.csv");
    assert!(run.stderr.contains("dhfr.a3m is not used unless you name it too"), "{}", run.stderr);
    assert!(sandbox.read("dhfr.csv").starts_with("i,j,"));
    assert!(sandbox.run("evaluate dhfr.pdb dhfr.csv").failure().contains("is a PDB structure"));
    let unknown = format!(">x\n{}", "X".repeat(35));
    assert!(sandbox.run_with_input("predict -", &unknown).failure().contains("is unknown (X)"));
}

#[test]
fn a_prediction_or_an_entry_cut_between_lines_is_refused() {
    let sandbox = with_example();
    let head = |text: &str, lines| text.lines().take(lines).collect::<Vec<_>>().join("\n");
    sandbox.run("predict dhfr.a3m -o dhfr.rr").success();
    sandbox
        .write("cut.rr", head(&sandbox.read("dhfr.rr"), 60))
        .write("cut.pdb", head(DHFR_PDB, 1200));
    assert!(
        sandbox
            .run("evaluate cut.rr dhfr.pdb")
            .failure()
            .contains("cut.rr:60: the file seems cut short")
    );
    assert!(
        sandbox
            .run("evaluate dhfr.rr cut.pdb")
            .failure()
            .contains("cut.pdb:1200: the entry seems cut short")
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = with_example();
    let mut child =
        sandbox.command("predict dhfr.a3m -q --model mi").stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 9]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
#[ignore = "needs NCBI BLAST+ and HMMER"]
fn a_database_search_beats_the_bare_sequence() {
    let sandbox = with_example();
    let family: Vec<_> =
        DHFR_A3M.lines().skip(2).take(600).map(|line| line.replace('-', "")).collect();
    sandbox
        .write("family.fasta", family.join("\n"))
        .write("query.fasta", format!(">q\n{}\n", dhfr_sequence()));
    let precision = |options: &str, evidence: &str| {
        let run = sandbox.run(&format!("predict query.fasta -o q.rr {options}"));
        assert!(run.stderr.contains(&format!("Evidence: {evidence}")), "{}", run.stderr);
        mean_long_precision(&sandbox.run("evaluate q.rr dhfr.pdb --json").json(), "L")
    };
    let bare = precision("", "single sequence");
    assert!(precision("--database family.fasta --search psiblast", "profile") > bare);
    assert!(precision("--database family.fasta", "alignment of 301 rows") > bare);
}
