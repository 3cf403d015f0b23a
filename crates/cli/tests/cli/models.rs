//! The built-in models, the choice among them, and their weights.

use std::io::ErrorKind;
use std::net::TcpListener;

use serde_json::Value;

use crate::support::{
    DHFR_A3M, HAIRPIN, Sandbox, data, dhfr_sequence, mean_long_precision, with_example,
};

/// Three pairs of the example, with their probabilities.
type Golden = [(u64, u64, f64); 3];

/// Pins a built-in model: these change only when it is trained again. CPUs differ by rounding.
fn check_golden(sandbox: &Sandbox, model: &str, golden: Golden, tolerance: f64) {
    let prediction =
        sandbox.run_with_input(&format!("predict - --model {model} --json"), DHFR_A3M).json();
    let contacts = prediction["contacts"].as_array().unwrap();
    for (i, j, probability) in golden {
        let contact = contacts.iter().find(|own| own["i"] == i && own["j"] == j).unwrap();
        assert!(
            (contact["probability"].as_f64().unwrap() - probability).abs() < tolerance,
            "{model}: {contact}"
        );
    }
}

#[test]
fn the_models_without_weights_give_their_golden_predictions() {
    check_golden(
        &Sandbox::new(),
        "infobiotics",
        [(85, 91, 0.6850), (82, 91, 0.5989), (81, 91, 0.5261)],
        1e-3,
    );
    check_golden(
        &Sandbox::new(),
        "mecomap",
        [(41, 61, 0.3645), (74, 94, 0.2479), (82, 99, 0.1046)],
        1e-3,
    );
    check_golden(
        &Sandbox::new(),
        "alignment",
        [(111, 155, 0.970), (21, 121, 0.762), (62, 95, 0.353)],
        0.03,
    );
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn the_models_with_weights_give_their_golden_predictions() {
    let sandbox = Sandbox::with_weights();
    check_golden(
        &sandbox,
        "language-small",
        [(3, 90, 0.997), (8, 112, 0.837), (24, 149, 0.304)],
        0.1,
    );
    check_golden(&sandbox, "language", [(6, 112, 1.000), (41, 92, 0.880), (24, 146, 0.341)], 0.1);
    check_golden(&sandbox, "combined", [(6, 112, 0.999), (11, 118, 0.897), (5, 95, 0.427)], 0.1);
}

/// A sequence, a profile and an alignment of one protein, as a batch.
fn with_each_evidence(sandbox: Sandbox) -> Sandbox {
    let header = "A R N D C Q E G H I L K M F P S T W Y V ";
    let row = |(at, letter): (usize, char)| {
        format!("{} {letter} {}{}\n", at + 1, "1 -2 ".repeat(10), "0 ".repeat(22))
    };
    let rows: String = HAIRPIN.chars().enumerate().map(row).collect();
    sandbox.write("in/bare.fasta", format!(">bare\n{HAIRPIN}\n"));
    sandbox.write(
        "in/profile.pssm",
        format!("\nLast position-specific scoring matrix computed\n{header}{header}\n{rows}"),
    );
    sandbox.write("in/rows.aln", format!("{HAIRPIN}\n{}\n", HAIRPIN.replace('V', "I")));
    sandbox
}

fn chosen(sandbox: &Sandbox, options: &str) -> ([Value; 3], String) {
    let run = sandbox.run(&format!("predict in -o out --json {options}"));
    run.success();
    let model = |id| {
        serde_json::from_str::<Value>(&sandbox.read(&format!("out/{id}.json"))).unwrap()["model"]
            .take()
    };
    (["bare", "profile", "rows"].map(model), run.stderr)
}

#[test]
fn without_weights_nothing_connects_and_a_note_says_what_they_would_gain() {
    let hub = TcpListener::bind("127.0.0.1:0").unwrap();
    let sandbox =
        with_each_evidence(Sandbox::with_hub(&format!("http://{}", hub.local_addr().unwrap())));
    let (models, notes) = chosen(&sandbox, "");
    assert_eq!(models, ["alignment", "infobiotics", "alignment"]);
    assert_eq!(notes.matches("with the weights of ESM-2").count(), 1, "{notes}");

    let run = sandbox.run("predict in/bare.fasta --model language --offline");
    assert!(run.failure().contains("ESM-2 650M (2.6 GB) are not in"), "{}", run.stderr);
    sandbox.write("weights/model.safetensors", "too short");
    for options in ["", "--model language"] {
        let run = sandbox.run(&format!("predict in/bare.fasta --weights weights {options}"));
        assert!(run.failure().contains("model.safetensors"), "{}", run.stderr);
    }
    hub.set_nonblocking(true).unwrap();
    assert_eq!(hub.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn weights_at_hand_are_used_without_being_asked_for() {
    use contactrules::evidence::language::Variant;
    let path = |variant| {
        contactrules::models::Weights::new(None, false)
            .path(variant, &contactrules::Silent)
            .unwrap()
    };
    let (_, small) = (path(Variant::Large), path(Variant::Small));
    let sandbox = with_each_evidence(Sandbox::with_weights());
    assert_eq!(chosen(&sandbox, "--offline").0, ["language", "language", "combined"]);
    let named = chosen(&sandbox, &format!("--weights {}", small.parent().unwrap().display()));
    assert_eq!(named.0, ["language-small"; 3]);
}

#[test]
fn raw_scores_are_labelled_as_scores_and_rules_beat_them() {
    let sandbox = with_example();
    let precision = |model: &str| {
        sandbox.run(&format!("predict dhfr.a3m --model {model} -o dhfr.rr")).success();
        mean_long_precision(&sandbox.run("evaluate dhfr.rr dhfr.pdb --json").json(), "L")
    };
    let rules = precision("alignment");
    for model in ["mi", "mfdca", "plmdca"] {
        assert!((0.1..rules).contains(&precision(model)), "{model}");
        assert!(
            sandbox.read("dhfr.rr").contains("REMARK The numbers are scores, not probabilities")
        );
    }
    assert!(
        sandbox
            .run("predict dhfr.a3m --model mi --format csv")
            .success()
            .starts_with("i,j,residue_i,residue_j,score\n")
    );
    assert!(
        sandbox
            .run_with_input("predict - --model mi", dhfr_sequence())
            .failure()
            .contains("at least two rows")
    );
}

#[test]
#[ignore = "needs the reference data"]
fn the_models_without_weights_keep_their_precision_on_casp11() {
    let (sandbox, casp11) = (Sandbox::new(), data("casp11"));
    for (model, least) in [("infobiotics", 0.21), ("alignment", 0.56)] {
        sandbox.run(&format!("predict {casp11} --model {model} -o out")).success();
        let evaluation = sandbox.run(&format!("evaluate out {casp11} --json")).json();
        assert_eq!(evaluation["targets"].as_array().unwrap().len(), 86);
        assert!(mean_long_precision(&evaluation, "L/5") >= least, "{model}");
    }
}
