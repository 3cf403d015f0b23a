use crate::support::{HAIRPIN, Sandbox, hairpin, with_example};
use crate::train::with_chains;

#[test]
fn the_called_pairs_are_those_that_a_rule_matches_and_explain_counts_the_same_rules() {
    let sandbox = with_example();
    let all = sandbox.run("predict dhfr.a3m --model mecomap --json").json();
    let matched: Vec<_> =
        all["contacts"].as_array().unwrap().iter().filter(|own| own["rules"] != 0).collect();
    let called = sandbox.run("predict dhfr.a3m --model mecomap --called --json").json();
    assert!(
        matched.len() > 100
            && called["contacts"].as_array().unwrap().iter().eq(matched.iter().copied())
    );
    assert_eq!(called["expected_precision"], all["expected_precision"]);
    for contact in [matched[0], matched[matched.len() - 1]] {
        let report = sandbox
            .run(&format!(
                "explain dhfr.a3m {} {} --model mecomap --json",
                contact["i"], contact["j"]
            ))
            .json();
        assert_eq!(contact["rules"], report["explanation"]["rules"].as_array().unwrap().len());
        assert!(
            (report["probability"].as_f64().unwrap() - contact["probability"].as_f64().unwrap())
                .abs()
                < 1e-5
        );
    }

    sandbox.run("predict dhfr.a3m --model mecomap --called -o called.rr").success();
    let calls = sandbox.run("evaluate called.rr dhfr.pdb --json").json()["mean_calls"].take();
    // About 3% of the pairs touch.
    assert!(
        calls["accuracy"].as_f64().unwrap() > 0.08 && calls["coverage"].as_f64().unwrap() > 0.1,
        "{calls}"
    );
}

#[test]
fn coverage_and_accuracy_count_the_listed_pairs_from_the_threshold_up() {
    let sandbox = Sandbox::new();
    sandbox
        .write("h.pdb", hairpin('A', 1))
        .write("h.rr", format!("{HAIRPIN}\n1 40 0 8 0.9\n2 39 0 8 0.6\n3 20 0 8 0.2\n"));
    let refused = sandbox.run("evaluate h.rr h.pdb --threshold nan");
    assert!(refused.code == Some(2) && refused.stderr.contains("a number"));
    let printed =
        |options: &str| sandbox.run(&format!("evaluate h.rr h.pdb {options}")).success().to_owned();
    assert!(
        printed("").contains("All 3 called pairs: coverage 0.118, accuracy 0.667, F-measure 0.200")
    );
    assert!(
        printed("--threshold 0.6").contains("All 2 called pairs: coverage 0.118, accuracy 1.000")
    );
}

#[test]
fn a_model_is_trained_the_same_on_any_threads_and_its_table_is_learnt_by_spea() {
    let sandbox = with_chains();
    for (name, threads) in [("one", 1), ("three", 3)] {
        let train = format!(
            "train chains --method mecomap --runs 3 --residue-rounds 3 --threads {threads} -o {name}"
        );
        assert!(sandbox.run(&train).success().contains("Held-out coverage"));
    }
    assert!(
        std::fs::read(sandbox.path("one")).unwrap()
            == std::fs::read(sandbox.path("three")).unwrap()
    );
    assert!(sandbox.run("rules one --mine").success().contains("PredSA_r1"));
    assert_eq!(sandbox.run("table --model one --describe").success().lines().count(), 110);
    sandbox.run("table chains --model one --ratio 1 -o t.arff").success();
    let report = sandbox.run("learn t.arff --test t.arff --learner spea --runs 5 --json").json();
    assert!(report["test"]["accuracy"].as_f64().unwrap() > 0.6, "{report}");
}
