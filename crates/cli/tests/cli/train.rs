//! `train` and `table`, on pieces of the example's structure.

use std::fs;
use std::process::Stdio;

use crate::cluster::aligned_in;
use crate::support::{DHFR_PDB, HAIRPIN, Sandbox};

pub const SMALL: &str = "--residue-sets 1 --breakpoint 0.1 --sample-size 900";

/// Six overlapping chains of 60 residues. The first has a break, and the second a poor resolution.
pub fn chains_in(sandbox: Sandbox) -> Sandbox {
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

pub fn with_chains() -> Sandbox {
    chains_in(Sandbox::new())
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
    while !sandbox.path("killed.model.run/residues-0-1-0.job").exists() {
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
        ("--stages 2", "do not apply to --method infobiotics"),
        ("--method alignment --seeds 2", "do not apply to --method alignment"),
        ("--method alignment --stages 0", "the number of stages must be from 1 to 20"),
        ("--method alignment --language-model 8M", "only the methods language"),
        ("--method alignment --run r --cache r/kept", "must lie outside the run folder"),
        ("--extend alignment", "only a vote of rule sets"),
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

/// Trains in stages, and returns the summary.
fn train_and_use(sandbox: &Sandbox, options: &str) -> serde_json::Value {
    let train =
        format!("train chains -o m --stages 2 --rounds 20 --residue-rounds 3 --json {options}");
    let summary = sandbox.run(&train).json();
    assert_eq!(summary["held_out"]["groups"][0]["precision"].as_array().unwrap().len(), 2);
    let prediction = sandbox.run_with_input("predict - --model m --json", HAIRPIN).json();
    assert_eq!(
        (&prediction["stages"], &prediction["rules"]),
        (&2.into(), &summary["size"]["rules"])
    );

    let columns = sandbox.run("table --model m --describe").success().lines().count();
    let table = sandbox.run("table chains --model m --part held-out");
    let rows: Vec<&str> = table.success().lines().filter(|line| !line.starts_with('@')).collect();
    assert!(rows.len() > 1400 && rows.iter().all(|row| row.split(',').count() == columns + 1));
    summary
}

#[test]
fn a_model_in_stages_is_trained_and_used() {
    assert_eq!(train_and_use(&with_chains(), "--method alignment")["chains"]["training"], 4);
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn two_methods_share_what_the_language_model_read() {
    let sandbox = chains_in(Sandbox::with_weights());
    let kept = || fs::read_dir(sandbox.path("kept")).unwrap().count();
    let summary = train_and_use(&sandbox, "--method language --language-model 8M --cache kept");
    assert_eq!([&summary["chains"]["training"], &summary["chains"]["projections"]], [3, 1]);
    // No training chain was long enough for windows, and pairs outside them must still meet no bound.
    sandbox.write("long.fasta", format!(">long\n{}", HAIRPIN.repeat(27)));
    let prediction = sandbox.run("predict long.fasta --model m --format csv --top 600000");
    let row = prediction.success().lines().find(|row| row.starts_with("3,1070,")).unwrap();
    let explained = sandbox.run("explain long.fasta 3 1070 --model m --json").json()["explanation"]
        ["log_odds"]
        .take();
    assert!(
        (row.rsplit(',').next().unwrap().parse::<f64>().unwrap() - explained.as_f64().unwrap())
            .abs()
            < 1e-3
    );
    // The projections, and each of the other four chains.
    assert_eq!(kept(), 5);
    train_and_use(&sandbox, "--method combined --language-model 8m --cache kept");
    assert_eq!(kept(), 5);
}

#[test]
fn dropped_attributes_are_in_no_rule_table_or_explanation() {
    // Training in stages passes over most chains that have no alignment.
    let sandbox = aligned_in(Sandbox::new());
    let vote = format!("{SMALL} --samples 1 --seeds 1");
    let staged = "--method alignment --stages 2 --rounds 10 --residue-rounds 2";
    for (options, patterns, gone, kept) in [
        (&*vote, "separation,*_central", ["separation", "_central"], "PSSM_r2_4_V"),
        (staged, "separation,earlier_stages", ["separation", "earlier_"], "own_propensity"),
        (
            "--method mecomap --runs 9 --residue-rounds 2",
            "H_r?,pssm_r1",
            ["H_r", "PSSM_r1"],
            "PSSM_r2_0_V",
        ),
    ] {
        let train =
            |patterns| sandbox.run(&format!("train chains {options} --drop {patterns} -o x.model"));
        let refused = train("centre");
        assert!(
            refused.failure().starts_with("error: cannot drop \"centre\""),
            "{}",
            refused.stderr
        );
        train(patterns).success();
        for command in
            ["rules x.model --mine --top 999", "table chains --model x.model --sample-size 30"]
        {
            let run = sandbox.run(command);
            assert!(run.success().contains(kept), "{command}");
            assert!(!gone.iter().any(|name| run.stdout.contains(name)), "{command}");
        }
        sandbox.run_with_input("explain - 3 30 --model x.model", HAIRPIN).success();
    }
}
