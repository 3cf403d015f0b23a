//! `train` and `table`, on pieces of the example's structure.

use std::fs;
use std::process::Stdio;

use crate::support::{DHFR_PDB, HAIRPIN, Sandbox};

const SMALL: &str = "--residue-sets 1 --breakpoint 0.1 --sample-size 900";

/// Six overlapping chains of 60 residues. The first has a break, and the second a poor resolution.
fn with_chains() -> Sandbox {
    let sandbox = Sandbox::new();
    for (piece, first) in (30..=90).step_by(12).enumerate() {
        let in_piece = |line: &&str| {
            let number: usize = line[22..26].trim().parse().unwrap();
            (first..first + 60).contains(&number) && (piece, number) != (0, 35)
        };
        let mut lines: Vec<&str> =
            DHFR_PDB.lines().filter(|l| l.starts_with("ATOM")).filter(in_piece).collect();
        if piece == 1 {
            lines.insert(0, "REMARK   2 RESOLUTION.    3.10 ANGSTROMS.");
        }
        sandbox.write(&format!("chains/piece{piece}.pdb"), lines.join("\n"));
    }
    sandbox
}

#[test]
fn a_killed_run_and_an_extended_model_equal_a_plain_run() {
    let sandbox = with_chains();
    let train = |options: &str| format!("train chains {SMALL} --samples 2 --seeds 2 {options}");
    let summary = sandbox.run(&train("-o plain.model --json"));
    assert!(
        summary
            .stderr
            .contains("using 4 chains; left out 1 with a chain break, 1 with a resolution of 2 A")
    );
    assert_eq!(summary.json()["size"]["rule_sets"], 4);
    let bytes = |name: &str| fs::read(sandbox.path(name)).unwrap();

    let mut child =
        sandbox.command(&train("-o killed.model -q")).stdout(Stdio::null()).spawn().unwrap();
    while !sandbox.path("killed.model.run/residues-0-1-0.rule-set").exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it could be killed");
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!sandbox.path("killed.model").exists());
    assert!(
        sandbox
            .run(&train("-o killed.model --seed 2"))
            .failure()
            .contains("begun with other settings")
    );
    sandbox.run(&train("-o killed.model --threads 1")).success();
    assert!(
        bytes("killed.model") == bytes("plain.model") && !sandbox.path("killed.model.run").exists()
    );

    sandbox.run(&format!("train chains {SMALL} --samples 1 --seeds 1 -o grown.model")).success();
    sandbox.run("train chains --extend grown.model --samples 2 --seeds 2 -o grown.model").success();
    assert!(bytes("grown.model") == bytes("plain.model"));

    let shrunk = sandbox.run("train chains --extend grown.model --samples 1 -o grown.model");
    assert!(shrunk.failure().contains("would lose rule sets"));

    let prediction = sandbox.run_with_input("predict - --model plain.model --json", HAIRPIN).json();
    assert_eq!(
        (&prediction["model"], &prediction["rule_sets"]),
        (&"plain.model".into(), &4.into())
    );
}

#[test]
fn unusable_data_and_settings_are_refused_before_any_work() {
    let sandbox = with_chains();
    for (options, cause) in [
        ("--min-length 100", "chains: no chain passes the filters: 6 with fewer than 100 residues"),
        ("--held-out 0", "the held-out share must be between 0 and 1"),
        ("--held-out 0.9", "at least two sequences besides those held out"),
        ("--keep-short 0", "thinning leaves no chain"),
        ("--run chains", "a run needs a folder of its own"),
        ("--run m", "need different names"),
        ("--extend infobiotics", "trained on other data"),
    ] {
        let run = sandbox.run(&format!("train chains -o m {options}"));
        assert!(run.failure().contains(cause), "{}", run.stderr);
    }
    sandbox.write("chains/piece3.pdb", "");
    assert!(sandbox.run("train chains -o m").failure().contains("piece3.pdb"));
    assert!(!sandbox.path("m").exists() && !sandbox.path("m.run").exists());
}

#[test]
fn a_table_has_every_pair_or_a_sample_and_can_be_learnt_from() {
    let sandbox = with_chains();
    let classes = |options: &str| {
        sandbox
            .run(&format!(
                "table chains --method infobiotics --keep-breaks=false -o t.arff {options}"
            ))
            .success();
        let text = sandbox.read("t.arff");
        let rows: Vec<&str> = text.lines().filter(|line| !line.starts_with('@')).collect();
        assert!(rows.iter().all(|row| row.split(',').count() == 632));
        (rows.len(), rows.iter().filter(|row| row.ends_with(",1")).count())
    };
    let true_contacts = |piece| {
        let report =
            sandbox.run(&format!("label chains/piece{piece}.pdb --contacts --json")).json();
        report["contacts"].as_array().unwrap().len()
    };
    let contacts: usize = (2..6).map(true_contacts).sum();
    assert_eq!(classes(""), (4 * 54 * 55 / 2, contacts));
    assert_eq!(classes("--part held-out").0, 54 * 55 / 2);
    assert_eq!(classes("--ratio 1"), (2 * contacts, contacts));
    let report = sandbox.run("learn t.arff --test t.arff --breakpoint 0.1 --json").json();
    assert!(report["test"]["accuracy"].as_f64().unwrap() > 0.7);
    assert_eq!(sandbox.run("table --describe").success().lines().count(), 631);
}
