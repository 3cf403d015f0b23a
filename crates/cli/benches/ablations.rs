//! Variants of the Infobiotics recipe at 5 x 5 rule sets, scored on the held-out chains, which are
//! the same for all. Each is set against the first by the paired differences of its chains.

mod support;

use contactrules::Silent;
use contactrules::assess::{Assessment, Depth, Metric};
use contactrules::dataset::read_dataset;
use contactrules::predictor::infobiotics::{Model, Settings, Training};
use contactrules::predictor::{self, Dataset, Duty, KnownChain, Part, RunOptions, Thinning};
use rayon::prelude::*;
use support::mean;

/// What one model made of one chain.
struct Outcome {
    assessment: Assessment,
    /// Of the observed pairs at separation 6 or more: by whether they touch, then by the vote.
    votes: [[f64; 2]; 2],
}

fn variants() -> [(&'static str, Settings); 4] {
    let built_in = support::infobiotics().origin().settings.clone();
    let casp9 = Settings { samples: 5, seeds: 5, residue_sets: 2, ..built_in };
    let [mut casp8, mut even, mut no_central] = [(); 3].map(|()| casp9.clone());
    casp8.selection.thinning = Thinning { long_from: 351, keep_long: 0.0, keep_short: 0.5 };
    casp8.sampling.size = 300_000;
    even.sampling.ratio = 1.0;
    no_central.drop = vec!["*_central".to_owned()];
    [
        ("CASP9 recipe", casp9),
        ("CASP8 recipe", casp8),
        ("1:1", even),
        ("No central window", no_central),
    ]
}

fn train(dataset: &Dataset, settings: &Settings) -> Model {
    let scratch = tempfile::tempdir().unwrap();
    let (model, folder) = (&scratch.path().join("model"), &scratch.path().join("run"));
    let options = RunOptions { model, folder, duty: Duty::Whole, observer: &Silent };
    match (Training { dataset, settings, base: None }).run(options).unwrap() {
        predictor::Outcome::Trained(predictor::Model::Infobiotics(model)) => *model,
        other => panic!("training came to {other:?}"),
    }
}

fn outcome(model: &Model, chain: &KnownChain) -> Outcome {
    let contacts = model.predict(&chain.query).contacts;
    let mut votes = [[0.0; 2]; 2];
    for contact in &contacts {
        if let Some(touches) = chain.contacts.is_contact(contact.i.into(), contact.j.into()) {
            let has_majority = 2 * contact.votes as usize > model.ensemble().rule_sets().len();
            votes[usize::from(touches)][usize::from(has_majority)] += 1.0;
        }
    }
    let ranked = contacts.iter().map(|contact| (contact.i.into(), contact.j.into()));
    Outcome { assessment: Assessment::new(ranked, &chain.contacts), votes }
}

fn main() {
    let metrics = Metric::CASP.map(|metric| metric.to_string()).join(" | ");
    println!(
        "| Variant | Chains | Sample | Rules a set | {metrics} | Change at L/5 | Contacts called | Others called |\n|{}",
        "---|".repeat(13)
    );
    let mut baseline = Vec::new();
    for (name, settings) in variants() {
        let dataset = read_dataset(&support::data("train"), &settings.selection, &Silent).unwrap();
        let model = train(&dataset, &settings);
        let outcomes: Vec<_> =
            dataset.chains(Part::HeldOut).par_iter().map(|chain| outcome(&model, chain)).collect();
        let values = |metric: Metric| outcomes.iter().map(move |own| metric.of(&own.assessment));
        let means = Metric::CASP.map(|by| format!("{:.*}", by.decimals(), mean(values(by))));

        let precisions = || values(Metric::Precision(Depth::FifthOfL));
        if baseline.is_empty() {
            baseline.extend(precisions());
        }
        let changes: Vec<f64> =
            precisions().zip(&baseline).map(|(own, first)| own - first).collect();
        let change = mean(changes.iter().copied());
        let variance = mean(changes.iter().map(|own| (own - change).powi(2)));
        let standard_error = (variance / (changes.len() - 1) as f64).sqrt();
        let [others, contacts] = [0, 1].map(|touches| {
            let [no, yes] =
                [0, 1].map(|vote| mean(outcomes.iter().map(|own| own.votes[touches][vote])));
            100.0 * yes / (no + yes)
        });
        println!(
            "| {name} | {} | {} | {:.0} | {} | {change:+.3} ± {standard_error:.3} | {contacts:.1}% | {others:.1}% |",
            model.origin().thinned_chains,
            model.origin().sample_pairs,
            model.ensemble().size().rules_per_set,
            means.join(" | "),
        );
    }
}
