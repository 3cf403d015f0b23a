use serde_json::Value;

use crate::support::{HAIRPIN, Sandbox, with_example};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Checks the sums of an explanation and of all that it rests on, and returns the longest trail.
fn check_sums(explanation: &Value) -> usize {
    let weights: Vec<f64> =
        items(&explanation["rules"]).iter().map(|rule| number(&rule["weight"])).collect();
    assert!(weights.is_sorted_by(|a, b| a.abs() >= b.abs()));
    let sum =
        weights.iter().sum::<f64>() + items(&explanation["biases"]).iter().map(number).sum::<f64>();
    assert!((sum - number(&explanation["log_odds"])).abs() < 0.01, "{}", explanation["claim"]);
    if let sources @ [_, ..] = items(&explanation["sources"]) {
        assert!(
            (sources.iter().map(|own| number(&own[1])).sum::<f64>() - weights.iter().sum::<f64>())
                .abs()
                < 0.01
        );
    }
    items(&explanation["rests_on"]).iter().map(|earlier| 1 + check_sums(earlier)).max().unwrap_or(0)
}

#[test]
fn the_weights_add_up_to_the_predicted_score_at_every_step_back() {
    let sandbox = with_example();
    for model in ["alignment", "infobiotics"] {
        let prediction = sandbox.run(&format!("predict dhfr.a3m --model {model} --json")).json();
        for contact in [0, 11_000].map(|rank| &prediction["contacts"][rank]) {
            let report = sandbox
                .run(&format!(
                    "explain dhfr.a3m {} {} --model {model} --json",
                    contact["j"], contact["i"]
                ))
                .json();
            assert!(
                (number(&report["probability"]) - number(&contact["probability"])).abs() < 1e-3
            );
            assert!(
                (number(&report["explanation"]["log_odds"]) - number(&contact["log_odds"])).abs()
                    < 0.05
            );
            assert_eq!(check_sums(&report["explanation"]) > 0, model == "alignment");
        }
    }
}

#[test]
fn the_text_speaks_of_coevolution_and_its_numbers_add_up() {
    let sandbox = with_example();
    let best = &sandbox.run("predict dhfr.a3m --json --top 1").json()["contacts"][0];
    let run = sandbox.run(&format!("explain dhfr.a3m {} {} --top 25", best["i"], best["j"]));
    let text = run.success();
    assert!(text.contains("i and j coevolve") && !text.contains("opaque"), "{text}");
    let own = text.split("The same rules").next().unwrap();
    let signed = own
        .lines()
        .filter_map(|line| line.split_whitespace().next())
        .filter(|word| word.starts_with(['+', '-']));
    let mut weights: Vec<f64> = signed.map(|word| word.parse().unwrap()).collect();
    let total = weights.pop().unwrap();
    assert!(weights.len() == 28 && (weights.iter().sum::<f64>() - total).abs() < 0.02, "{own}");
}

#[test]
fn a_pair_or_a_model_with_nothing_to_explain_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("3 41", "there is no residue 41: the query has 40"),
        ("0 30", "counted from 1"),
        ("30", "end with the two residues"),
        ("3 8", "fewer than 6 apart"),
        ("3 30 --model mi", "is a raw score"),
    ] {
        let run = sandbox.run_with_input(&format!("explain - {arguments}"), HAIRPIN);
        assert!(run.failure().contains(cause), "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs ESM-2's weights"]
fn the_language_models_signals_are_called_opaque() {
    let run =
        Sandbox::with_weights().run_with_input("explain - 5 36 --model language-small", HAIRPIN);
    let lines: Vec<_> =
        run.success().lines().filter(|line| line.contains("ESM-2's signal")).collect();
    assert!(!lines.is_empty() && lines.iter().all(|line| line.ends_with("[opaque]")));
    assert!(run.stdout.ends_with("so the trail ends there.\n"));
}
