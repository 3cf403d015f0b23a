use serde_json::Value;

use crate::support::{DHFR_A3M, DHFR_PDB, HAIRPIN, Sandbox, dhfr_sequence, rows};

fn column<'a>(report: &'a Value, name: &'a str) -> impl Iterator<Item = &'a Value> {
    report["residues"].as_array().unwrap().iter().map(move |residue| &residue[name])
}

#[test]
fn the_examples_states_agree_with_its_structure() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.a3m", DHFR_A3M)
        .write("s.pdb", DHFR_PDB)
        .write("q.fasta", format!(">q\n{}", dhfr_sequence()));
    let predicted = sandbox.run("residues a.a3m --json").json();
    let truth = sandbox.run("label s.pdb --query q.fasta --json").json();
    let name = "secondary_structure";
    let right = column(&predicted, name).zip(column(&truth, name)).filter(|(a, b)| a == b).count();
    assert!(right > 158 * 7 / 10, "{right}");

    for (state, measure) in [
        ("accessibility", "relative_accessibility"),
        ("coordination", "coordination_number"),
        ("hull", "hull_layer"),
    ] {
        let mean_where = |wanted: u64| {
            let pairs = column(&predicted, state).zip(column(&truth, measure));
            let values: Vec<f64> = pairs
                .filter(|(state, _)| **state == wanted)
                .filter_map(|(_, v)| v.as_f64())
                .collect();
            values.iter().sum::<f64>() / values.len() as f64
        };
        assert!(mean_where(4) > 1.5 * mean_where(0), "{state}");
        assert_eq!(predicted["cut_points"][state].as_array().unwrap().len(), 4);
    }
}

#[test]
fn the_users_psipred_file_replaces_our_secondary_structure() {
    let sandbox = Sandbox::new();
    let row = |(at, letter): (usize, char)| format!("{} {letter} E 0.0 0.0 1.0\n", at + 1);
    sandbox
        .write("h.fasta", format!(">h\n{HAIRPIN}"))
        .write("h.ss2", HAIRPIN.chars().enumerate().map(row).collect::<String>());
    let table = rows(sandbox.run("residues h.fasta h.ss2 --model infobiotics").success());
    assert_eq!(table.len(), 41);
    assert!(table[1..].iter().all(|row| row.split(' ').nth(2) == Some("E")));
    assert!(
        sandbox
            .run("predict h.fasta h.ss2")
            .stderr
            .contains("alignment does not read the PSIPRED file")
    );
    let contacts = |inputs: &str| {
        sandbox.run(&format!("predict {inputs} --model infobiotics --json")).json()["contacts"]
            .take()
    };
    assert_ne!(contacts("h.fasta h.ss2"), contacts("h.fasta"));
}
