//! `predict` with each built-in model, and the vote beside testing each pair against each rule.
//! Arguments choose among the models.

mod support;

use std::fs;

use contactrules::Silent;
use contactrules::predictor::Method;
use contactrules::predictor::infobiotics::Model;
use contactrules::rules::{Condition, Examples, Kernel};
use contactrules::targets::{ReadOptions, find_targets};
use support::{chosen, contactrules, data, median, on_threads, run, timed};

fn main() {
    let folder = tempfile::tempdir().unwrap();
    // The first columns of a long alignment that the model has not seen, repeated if need be.
    let rows = fs::read_to_string(data("casp11").join("T0770-D1.aln")).unwrap();
    let input = |length: usize| {
        let cut = |row: &str| row.chars().cycle().take(length).chain(['\n']).collect::<String>();
        let path = folder.path().join(format!("{length}.aln"));
        fs::write(&path, rows.lines().map(cut).collect::<String>()).unwrap();
        path
    };
    let command_seconds = |model: &str, length, threads: &str| {
        let mut command = contactrules();
        command.arg("predict").arg(input(length)).args(["--model", model, "--threads", threads]);
        median((0..if length > 300 { 1 } else { 5 }).map(|_| run(&mut command)))
    };
    println!("| Seconds on one and two threads | 60 residues | 300 | 1,000 |\n|---|---|---|---|");
    for model in Method::ALL.map(Method::name).into_iter().filter(|name| chosen(name)) {
        let cell = |length| {
            ["1", "2"]
                .map(|threads| format!("{:.2}", command_seconds(model, length, threads)))
                .join(", ")
        };
        println!("| `{model}` | {} |", [60, 300, 1000].map(cell).join(" | "));
    }
    if !chosen("infobiotics") {
        return;
    }

    let model = support::infobiotics();
    let target = find_targets(&[input(300)]).unwrap()[0].load(&ReadOptions::default(), &Silent);
    let whole_command = command_seconds("infobiotics", 300, "1");
    model.with_attributes(&target.unwrap()[0].query(), |pairs| {
        let (votes, plain) = plain_scan(&model, pairs);
        println!("\n300 residues, one thread. Each pair against each rule: {plain:.1} s");
        println!("The whole command: {whole_command:.3} s, {:.0}x", plain / whole_command);
        for kernel in Kernel::available() {
            let (tally, seconds) =
                on_threads(1, || timed(|| model.ensemble().tally_with(kernel, pairs)));
            assert!((0..pairs.count()).all(|pair| tally.votes(pair, 1) == votes[pair]));
            println!("{} matcher: {seconds:.3} s, {:.0}x", kernel.name(), plain / seconds);
        }
    });
}

/// Each pair's votes, and the seconds taken with the table already made. A rule stops at its first
/// failed condition, and a set at its first matching rule.
fn plain_scan(model: &Model, pairs: &dyn Examples) -> (Vec<u32>, f64) {
    let cut_points = model.ensemble().cut_points();
    let row = |pair| (0..cut_points.attributes().len()).map(|at| pairs.value(at, pair)).collect();
    let table: Vec<Vec<f32>> = (0..pairs.count() as u32).map(row).collect();
    let sets: Vec<Vec<Vec<Condition>>> = (model.ensemble().rule_sets().iter())
        .map(|set| set.rules().map(|rule| rule.conditions(cut_points)).collect())
        .collect();
    timed(|| {
        let mut votes = vec![0; table.len()];
        // A block of rows at a time keeps both the rows and one set's rules in cache.
        for (rows, votes) in table.chunks(128).zip(votes.chunks_mut(128)) {
            for rules in &sets {
                for (row, votes) in rows.iter().zip(votes.iter_mut()) {
                    let holds = |condition: &Condition| condition.holds(row[condition.attribute]);
                    *votes += u32::from(rules.iter().any(|rule| rule.iter().all(holds)));
                }
            }
        }
        votes
    })
}
