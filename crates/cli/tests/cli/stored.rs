//! Files of each format version, which every later release must still read. `tests/stored/README.md`
//! says how they were made.

use std::fs;

use crate::cluster::{finished, infobiotics, take_model};
use crate::support::{HAIRPIN, Sandbox};
use crate::train::with_chains;

const VERSION_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1");

fn read(name: &str) -> Vec<u8> {
    fs::read(format!("{VERSION_1}/{name}")).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(read(name)).unwrap()
}

#[test]
fn a_contact_model_of_each_layout_predicts_what_it_did() {
    for method in ["infobiotics", "mecomap", "alignment"] {
        let sandbox = Sandbox::new();
        sandbox.write("m", read(&format!("{method}.model")));
        let prediction = sandbox.run_with_input("predict - --model m --json", HAIRPIN).json();
        let contacts = prediction["contacts"].as_array().unwrap();
        for line in text(&format!("{method}.txt")).lines() {
            let then: Vec<f64> = line.split(' ').map(|own| own.parse().unwrap()).collect();
            let now =
                contacts.iter().find(|own| own["i"] == then[0] && own["j"] == then[1]).unwrap();
            let differs = |key: &str, then: f64| (now[key].as_f64().unwrap() - then).abs() > 1e-3;
            assert!(
                !differs("probability", then[2]) && !differs("log_odds", then[3]),
                "{method} {now}"
            );
        }
    }
}

#[test]
fn a_table_model_of_each_learner_classifies_as_it_did() {
    for learner in ["biohel", "spea", "boosted"] {
        let sandbox = Sandbox::new();
        sandbox.write("m", read(&format!("{learner}.model"))).write("t.csv", read("table.csv"));
        assert_eq!(sandbox.run("classify m t.csv").success(), text(&format!("{learner}.txt")));
    }
}

#[test]
fn a_half_finished_run_goes_on_to_its_model() {
    let (sandbox, train) = (with_chains(), infobiotics());
    for entry in fs::read_dir(format!("{VERSION_1}/infobiotics.run")).unwrap().map(Result::unwrap) {
        sandbox.write(
            &format!("m.run/{}", entry.file_name().display()),
            fs::read(entry.path()).unwrap(),
        );
    }
    assert_eq!(finished(&sandbox, &train), [2, 8, 2, 0]);
    let run = sandbox.run(&format!("{train} -o m"));
    assert!(!run.success().is_empty() && !run.stderr.contains("doing it again"));
    take_model(&sandbox, &read("infobiotics.model"));
}
