//! The learners, with their defaults, beside their peers on the same folds of the ten UCI tables.
//!
//! `BIOHEL` names the original's program, `WEKA_JAR` Weka's jar, and `PYTHON` a Python that has
//! mlrl-boomer. A peer that is not named is left out. Arguments choose tables.

mod peers;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;

use contactrules::Silent;
use contactrules::rules::{Dialect, Folds, Roles, Table};
use peers::{Fold, Outcome, output_of};
use support::{chosen, contactrules, data, mean};

const FOLDS: usize = 3;
/// The defaults were chosen on the folds of other seeds.
const SEED: u64 = 1;
const TABLES: [&str; 10] = [
    "credit.g",
    "hypothyroid",
    "kr.vs.kp",
    "letter",
    "mushroom",
    "segment",
    "soybean",
    "spambase",
    "splice",
    "waveform5000",
];
const LEARNERS: [&str; 6] = ["biohel", "Original", "boosted", "JRip", "mlrl-boomer", "spea"];

/// For each of [`LEARNERS`] that ran.
type Outcomes = [Option<Outcome>; 6];

/// The whole process is timed, reading included.
fn ours(fold: &Fold, learner: &str) -> Option<Outcome> {
    let mut command = contactrules();
    command.args(["learn", "--threads", "1", "--json", "--learner", learner]);
    command.arg(&fold.tables[0]).arg("--test").arg(&fold.tables[1]);
    let (text, cpu_seconds) = output_of(&mut command);
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    Some(Outcome { accuracy: report["test"]["accuracy"].as_f64().unwrap(), cpu_seconds })
}

fn compare(name: &str) -> Outcomes {
    let path = data(&format!("tables/{name}.arff"));
    let table = Table::read(&path, &Dialect::default(), &Roles::default(), &Silent).unwrap();
    let folds = Folds::new(&table, FOLDS, SEED).unwrap();
    let kept = &Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    let script = &Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/boomer.py");
    let on_fold = |fold| {
        let fold = Fold::write(folds.split(fold));
        let [biohel, boosted, spea] =
            ["biohel", "boosted", "spea"].map(|learner| ours(&fold, learner));
        [biohel, fold.original(kept), boosted, fold.jrip(kept), fold.boomer(kept, script), spea]
    };
    means(&(0..FOLDS).map(on_fold).collect::<Vec<_>>())
}

fn means(all: &[Outcomes]) -> Outcomes {
    std::array::from_fn(|learner| {
        let own: Vec<Outcome> = all.iter().map(|row| row[learner]).collect::<Option<_>>()?;
        Some(Outcome {
            accuracy: mean(own.iter().map(|outcome| outcome.accuracy)),
            cpu_seconds: mean(own.iter().map(|outcome| outcome.cpu_seconds)),
        })
    })
}

fn print_row(name: &str, outcomes: &Outcomes) {
    let cell = |own: Outcome| format!("{:.4} ({:.2})", own.accuracy, own.cpu_seconds);
    println!("| {name} | {} |", outcomes.map(|own| own.map_or(String::new(), cell)).join(" | "));
}

fn main() {
    println!("Accuracy (CPU seconds a fold)\n\n| Table | {} |", LEARNERS.join(" | "));
    println!("|{}", "---|".repeat(LEARNERS.len() + 1));
    let mut all = Vec::new();
    for name in TABLES.into_iter().filter(|name| chosen(name)) {
        all.push(compare(name));
        print_row(name, &all[all.len() - 1]);
    }
    print_row("Mean", &means(&all));
    println!();
    for (own, peer) in [(0, 1), (2, 3), (2, 4)] {
        let pairs: Vec<_> = all.iter().filter_map(|row| row[own].zip(row[peer])).collect();
        if pairs.is_empty() {
            continue;
        }
        let count = |order| {
            pairs.iter().filter(|(a, b)| a.accuracy.total_cmp(&b.accuracy) == order).count()
        };
        let mut speeds: Vec<f64> =
            pairs.iter().map(|(a, b)| b.cpu_seconds / a.cpu_seconds).collect();
        speeds.sort_by(f64::total_cmp);
        println!(
            "{} against {}: {} wins, {} ties, mean accuracy {:+.4}; {:.1}x as fast in all, from {:.1}x to {:.1}x",
            LEARNERS[own],
            LEARNERS[peer],
            count(std::cmp::Ordering::Greater),
            count(std::cmp::Ordering::Equal),
            mean(pairs.iter().map(|(a, b)| a.accuracy - b.accuracy)),
            mean(pairs.iter().map(|pair| pair.1.cpu_seconds))
                / mean(pairs.iter().map(|pair| pair.0.cpu_seconds)),
            speeds[0],
            speeds[speeds.len() - 1],
        );
    }
}
