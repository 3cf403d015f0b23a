//! `compare`, on methods that know more or less of a hairpin.

use serde_json::json;

use crate::support::{HAIRPIN, Sandbox, hairpin, rows};

/// The hairpin's long-range contacts with these numbers, from 0 to 7, and then eight wrong pairs.
fn prediction(tag: &str, right: std::ops::Range<usize>) -> String {
    let pairs = right.map(|k| (1 + k, 40 - k)).chain((0..8).map(|k| (1, 25 + k)));
    let line =
        |((i, j), rank)| format!("{} {} 0 8 0.{}\n", i + tag.len(), j + tag.len(), 99 - rank);
    format!("{tag}{HAIRPIN}\n{}", pairs.zip(0usize..).map(line).collect::<String>())
}

/// `=fair` counts from a tag, and `poor` lacks the last of thirteen targets.
fn three_methods() -> Sandbox {
    let sandbox = Sandbox::new();
    for target in 10..23 {
        sandbox.write(&format!("natives/t{target}.pdb"), hairpin('A', 101));
        sandbox.write(&format!("good/t{target}.rr"), prediction("", 0..6));
        sandbox.write(&format!("=fair/t{target}.rr"), prediction("GSH", 4..7));
        if target < 22 {
            sandbox.write(&format!("poor/t{target}.rr"), prediction("", 0..0));
        }
    }
    sandbox
}

#[test]
fn methods_are_ranked_and_tested_on_their_common_targets() {
    let sandbox = three_methods();
    let text =
        rows(sandbox.run("compare poor good =fair --natives natives --plot cd.svg").success());
    assert_eq!(
        text[..2],
        ["Methods: 3. Common targets: 12. Long-range pairs.", "poor: no prediction for 1: t22"]
    );
    // SciPy gives p = 6.144e-6 for twelve targets in one order.
    let at = text.iter().position(|row| row == "Precision, top L/5: Friedman p = 6.1e-6").unwrap();
    assert_eq!(
        text[at + 2..at + 5],
        ["good 1.00 0.750", "=fair 2.00 0.375 0.014 worse", "poor 3.00 0.000 1.9e-6 worse"]
    );
    assert_eq!(sandbox.read("cd.svg").matches(">poor* 3.00<").count(), 6);

    let report = sandbox.run("compare poor good =fair --natives natives --json").json();
    assert_eq!(report["tests"][0]["standings"][0]["method"], 1);
    assert_eq!(
        (&report["targets"][0]["scores"][2][0], &report["overlap"]),
        (&json!(0.6), &json!(null))
    );
}

#[test]
fn two_methods_share_contacts_however_they_count_residues() {
    let sandbox = three_methods();
    let run = sandbox.run("compare good =fair --natives natives --contacts pairs.csv");
    let text = rows(run.success());
    assert!(text.contains(&"t10 2 of 4 4 of 4 1 of 4 0.333".to_owned()), "{}", run.stdout);
    assert!(text.contains(&"all 26 of 52 52 of 52 13 of 52 0.333".to_owned()));
    let csv = sandbox.read("pairs.csv");
    assert!(csv.contains("\nt10,5,36,105,136,both,7.50,1\n"), "{csv}");
    assert!(csv.contains("\nt10,10,37,107,134,only =fair,7.50,1\n"));
    let report = sandbox.run("compare good =fair --natives natives --top 5 --json").json();
    assert_eq!(report["overlap"]["targets"][0]["counts"]["contacts"], json!([1, 4, 2]));
}

#[test]
fn two_predictions_are_compared_without_a_structure() {
    let sandbox = three_methods();
    let run = sandbox.run("compare good/t10.rr =fair/t10.rr --contacts pairs.csv");
    assert_eq!(rows(run.success())[4], "long 4 4 4 0.333");
    assert!(sandbox.read("pairs.csv").contains("\n7,34,long,only =fair/t10.rr\n"));
    let report = sandbox.run("compare =fair/t10.rr good/t10.rr --json --top L").json();
    assert_eq!(
        (&report["length"], &report["ranges"][2]["listed"]),
        (&json!(40), &json!([10, 1, 4]))
    );

    sandbox.write("other.rr", format!("{}\n1 30 1", "DEFGH".repeat(8)));
    assert!(sandbox.run("compare good/t10.rr other.rr").failure().contains("do not line up"));
    assert!(sandbox.run("compare good poor").failure().contains("--natives"));
    let as_native = sandbox.run("evaluate good/t10.rr poor/t10.rr");
    assert!(as_native.failure().contains("expected a structure"));
}

#[test]
fn a_bad_prediction_costs_its_target_and_the_exit_code() {
    let sandbox = three_methods();
    let run = sandbox
        .write("good/t11.rr", "1 30 0 8 0.9\n2 x 0 8 0.8")
        .run("compare good poor --natives natives");
    assert!(run.failure().contains("good/t11.rr:2: "), "{}", run.stderr);
    assert!(run.stdout.contains("Common targets: 11."));
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let sandbox = three_methods();
    sandbox.write("late/t22.rr", prediction("", 0..1));
    for (arguments, cause) in [
        ("good ./good/", "./good/: this folder is given twice"),
        ("good poor/t10.rr", "expected a folder"),
        ("poor late", "no target has a prediction in every folder"),
        ("good poor late --contacts x.csv", "are for two methods"),
        ("good poor --plot good/t22.rr", "good/t22.rr: this output's name must end in .svg"),
    ] {
        let run = sandbox.run(&format!("compare {arguments} --natives natives"));
        assert!(run.failure().contains(cause), "{}", run.stderr);
    }
}

#[test]
fn methods_that_saw_different_parts_of_a_chain_are_not_ranked() {
    use crate::support::{HAIRPIN, hairpin};
    let sandbox = Sandbox::new();
    sandbox
        .write("natives/h.pdb", hairpin('A', 1))
        .write("whole/h.rr", format!("{HAIRPIN}\n12 29 0.9\n"));
    sandbox.write("part/h.rr", format!("{}\n12 29 0.9\n", &HAIRPIN[..30]));
    assert!(
        sandbox
            .run("compare whole part --natives natives")
            .failure()
            .contains("covers 30 residues")
    );
}
