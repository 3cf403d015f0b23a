//! The built-in model on the test sets: contacts, calibration and per-residue states.

mod support;

use contactrules::assess::{Assessment, Depth, SeparationRange};
use contactrules::models;
use contactrules::predictor::{KnownChain, Part, Prediction, Property};
use rayon::prelude::*;
use support::{mean, test_set};

const SETS: [&str; 4] = ["psicov", "casp11", "casp8-fm", "casp9-fm"];

fn main() {
    let model = models::open(None).unwrap().model;
    let codes = Property::ALL.map(Property::code).join(" | ");
    let mut tables = [
        "| Long-range precision | Targets | Top 5 | L/10 | L/5 | L/2 | L | Expected L/5 |",
        "| Long-range Xd | Top 5 | L/10 | L/5 |",
        "| Top-L/5 precision | Short | Medium | Long |",
        "| Stated and observed probability | 0.01-0.1 | 0.1-0.2 | 0.2-0.3 | 0.3-0.5 | 0.5-1 |",
        &format!("| Per-residue accuracy | {codes} |"),
    ]
    .map(|header| format!("{header}\n|{}\n", "---|".repeat(header.matches('|').count() - 1)));

    for set in SETS {
        let dataset = test_set(set);
        let chains = dataset.chains(Part::All);
        let predictions: Vec<Prediction> =
            chains.par_iter().map(|c| model.predict(&c.query)).collect();
        let assess = |(chain, prediction): (&&KnownChain, &Prediction)| {
            Assessment::new(
                prediction.contacts.iter().map(|c| (c.i.into(), c.j.into())),
                &chain.contacts,
            )
        };
        let assessments: Vec<Assessment> = chains.iter().zip(&predictions).map(assess).collect();
        let scores = |range, depth| assessments.iter().map(move |one| one.score(range, depth));
        let precision =
            |range, depth| format!("{:.3}", mean(scores(range, depth).map(|s| s.precision)));
        let xd = |depth| format!("{:.1}", mean(scores(SeparationRange::Long, depth).map(|s| s.xd)));
        let expected =
            mean(predictions.iter().filter_map(|p| p.expected_precision()).map(f64::from));

        let long = Depth::ALL.map(|depth| precision(SeparationRange::Long, depth)).join(" | ");
        let rows = [
            format!("{} | {long} | {expected:.3}", chains.len()),
            [Depth::Five, Depth::TenthOfL, Depth::FifthOfL].map(xd).join(" | "),
            SeparationRange::ALL.map(|range| precision(range, Depth::FifthOfL)).join(" | "),
            reliability(&chains, &predictions),
            model.residues().accuracy(&chains).map(|share| format!("{share:.3}")).join(" | "),
        ];
        tables
            .iter_mut()
            .zip(rows)
            .for_each(|(table, row)| *table += &format!("| {set} | {row} |\n"));
    }
    println!("{}", tables.join("\n"));
}

/// For pairs in bands of probability: the mean probability, and the share that are contacts.
fn reliability(chains: &[&KnownChain], predictions: &[Prediction]) -> String {
    let bands = [0.01..0.1, 0.1..0.2, 0.2..0.3, 0.3..0.5, 0.5..1.1].map(|band| {
        let outcomes = chains.iter().zip(predictions).flat_map(|(chain, prediction)| {
            let in_band = prediction.contacts.iter().filter(|c| band.contains(&c.probability));
            in_band.filter_map(|c| {
                Some((
                    f64::from(c.probability),
                    f64::from(chain.contacts.is_contact(c.i.into(), c.j.into())?),
                ))
            })
        });
        let (stated, observed): (Vec<f64>, Vec<f64>) = outcomes.unzip();
        if stated.len() < 50 {
            "-".to_owned()
        } else {
            format!("{:.2}, {:.2}", mean(stated), mean(observed))
        }
    });
    bands.join(" | ")
}
