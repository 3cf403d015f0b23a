//! What a report holds. python/tests drives the page in a browser.

use serde_json::Value;

use crate::support::{Sandbox, with_example};

fn data_of(page: &str) -> Value {
    let start = page.split_once("type=\"application/json\">").unwrap().1;
    serde_json::from_str(start.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_and_the_figure_agree_with_predict_explain_and_evaluate() {
    let sandbox = with_example();
    for model in ["alignment", "infobiotics", "mecomap"] {
        let input = format!("dhfr.a3m --model {model}");
        sandbox.run(&format!("report {input} --native dhfr.pdb -o r.html -o r.svg")).success();
        let data = data_of(&sandbox.read("r.html"));
        assert_eq!(data["rationales"].as_array().unwrap().len(), 3 * 158);

        let (pair, rationale) = (&data["pairs"][400], &data["rationales"][400]);
        let [i, j] = [0, 1].map(|at| pair[at].as_u64().unwrap() + 1);
        let whole = sandbox.run(&format!("explain {input} {i} {j} --json")).json();
        let number = |value: &Value| value.as_f64().unwrap();
        assert!((number(&pair[2]) / 1e4 - number(&whole["probability"])).abs() < 1e-3);
        let strongest = &data["rules"][rationale[1][0].as_u64().unwrap() as usize];
        let words = &data["words"][strongest[2][0].as_u64().unwrap() as usize][0];
        assert_eq!(*words, whole["explanation"]["rules"][0]["clauses"][0]["words"]);
        let listed = rationale[1]
            .as_array()
            .unwrap()
            .iter()
            .map(|at| number(&data["rules"][at.as_u64().unwrap() as usize][1]));
        let weaker = rationale[2].as_array().unwrap().iter().map(|own| number(&own[1]));
        let sum = listed.chain(weaker).sum::<f64>() + number(&rationale[3]);
        assert!((sum / 1e3 - number(&whole["explanation"]["log_odds"])).abs() < 0.02);

        let threshold = data["map"]["threshold"].as_f64().unwrap() as f32;
        sandbox.run(&format!("predict {input} -o p.rr --threshold {threshold}")).success();
        let calls = &sandbox.run("evaluate p.rr dhfr.pdb --json").json()["mean_calls"];
        let right = (number(&calls["called"]) * number(&calls["accuracy"])).round();
        assert!(sandbox.read("r.svg").contains(&format!(">{right} right<")));
    }
}

#[test]
fn even_the_shortest_chain_is_drawn_and_a_wrong_suffix_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("q.fasta", ">q\nMKW\n").run("report q.fasta -o r.png -o r.html").success();
    assert!(std::fs::read(sandbox.path("r.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(
        sandbox
            .run("report q.fasta -o r.pdf")
            .failure()
            .contains("must end in .html, .svg or .png")
    );
}
