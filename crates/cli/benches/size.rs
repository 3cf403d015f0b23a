//! Long chains: their memory, and what thinning rows and reading in windows cost in precision.
//! The arguments `memory`, `rows` and `windows` choose one part; `held-out` takes the last two from
//! the chains that the models held out, and not from psicov.

mod support;

use std::sync::Arc;

use contactrules::Silent;
use contactrules::assess::{Assessment, Depth, SeparationRange};
use contactrules::dataset::read_dataset;
use contactrules::evidence::language::WINDOW;
use contactrules::models::{Predictor, Scorer};
use contactrules::predictor::{Dataset, KnownChain, Method, Model, Part, Prediction, Query};
use rayon::prelude::*;
use support::{
    chosen, contactrules, data, mean, mean_precision, measure, predictor, test_set, write_joined,
};

/// The fewest rows that any alignment is thinned to: those of 5,000 columns.
const FEWEST_ROWS: usize = 3200;
const JOINED_LENGTH: usize = 2500;

fn memory() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = [2500, 5000].map(|length| write_joined(folder.path(), length, 8000));
    println!("| Peak GB, and seconds of CPU | 2,500 residues | 5,000 |\n|---|---|---|");
    for model in Method::ALL.map(Method::name) {
        let cells = inputs.each_ref().map(|input| {
            let usage = measure(contactrules().arg("predict").arg(input).args(["--model", model]));
            format!("{:.1}, {:.0}", usage.peak_bytes / 1e9, usage.cpu_seconds)
        });
        println!("| `{model}` | {} |", cells.join(" | "));
    }
}

fn predict(predictor: &Predictor, query: &Query, window: usize) -> Prediction {
    let Scorer::Rules(Model::Staged(model)) = &predictor.scorer else { unreachable!() };
    model.rank(
        &model.grounds(model.evidence_in_windows(query, predictor.language(), window).unwrap()),
    )
}

/// Scores the part of a prediction that starts at `start`, and gives its own expected precision too.
fn assess(prediction: &Prediction, start: usize, chain: &KnownChain) -> (Assessment, f64) {
    let span = start..start + chain.labels.len();
    let inside = prediction
        .contacts
        .iter()
        .filter(|own| span.contains(&own.i.into()) && span.contains(&own.j.into()));
    let long = inside
        .clone()
        .filter(|own| own.j - own.i >= 24)
        .take(Depth::FifthOfL.list_size(span.len()));
    let pairs = inside.map(|own| (usize::from(own.i) - start, usize::from(own.j) - start));
    (Assessment::new(pairs, &chain.contacts), mean(long.map(|own| own.probability.into())))
}

fn print(name: &str, outcomes: &[(Assessment, f64)]) {
    let [fifth, all] = [Depth::FifthOfL, Depth::L].map(|depth| {
        mean_precision(outcomes.iter().map(|own| &own.0), SeparationRange::Long, depth)
    });
    let expected = mean(outcomes.iter().map(|own| own.1));
    println!("| {name} | {} | {fifth:.3} | {all:.3} | {expected:.3} |", outcomes.len());
}

fn each(
    chains: &[&KnownChain],
    predict: impl Fn(&KnownChain) -> Prediction + Sync,
) -> Vec<(Assessment, f64)> {
    chains.iter().par_bridge().map(|chain| assess(&predict(chain), 0, chain)).collect()
}

fn rows(chains: &[&KnownChain]) {
    let is_deep = |chain: &&KnownChain| {
        chain.query.alignment.as_ref().is_some_and(|own| own.depth() > FEWEST_ROWS)
    };
    let (model, deep): (_, Vec<_>) =
        (predictor("alignment"), chains.iter().copied().filter(is_deep).collect());
    print(
        "`alignment`, up to 16,000 rows",
        &each(&deep, |chain| predict(&model, &chain.query, WINDOW)),
    );
    let thinned = |chain: &KnownChain| {
        let alignment =
            chain.query.alignment.as_ref().map(|own| Arc::new(own.thinned(FEWEST_ROWS, 0)));
        predict(&model, &Query { alignment, ..chain.query.clone() }, WINDOW)
    };
    print("Thinned to 3,200 rows", &each(&deep, thinned));
}

fn windows(chains: &[&KnownChain]) {
    let model = predictor("language");
    let bare =
        |chain: &KnownChain, window| predict(&model, &Query::bare(chain.query.sequence()), window);
    print("`language`, each protein whole", &each(chains, |chain| bare(chain, WINDOW)));
    print("128 residues at a time", &each(chains, |chain| bare(chain, 128)));
    let (mut outcomes, mut rest) = (Vec::new(), chains);
    while !rest.is_empty() {
        let starts = rest
            .iter()
            .scan(0, |end, chain| Some(std::mem::replace(end, *end + chain.labels.len())));
        let starts: Vec<usize> = starts.take_while(|&start| start < JOINED_LENGTH).collect();
        let joined = rest.split_off(..starts.len()).unwrap();
        let sequence =
            joined.iter().flat_map(|chain| chain.query.sequence().iter().copied()).collect();
        let prediction = predict(&model, &Query::bare(&sequence), WINDOW);
        outcomes.extend(
            joined.iter().zip(starts).map(|(chain, start)| assess(&prediction, start, chain)),
        );
    }
    print("Joined into chains of 2,500 residues", &outcomes);
}

fn held_out() -> Dataset {
    let model = contactrules::models::built_in(Method::Language).unwrap();
    read_dataset(&data("train"), model.selection(), &Silent).unwrap()
}

fn main() {
    if chosen("memory") {
        memory();
    }
    let is_held_out = std::env::args().any(|own| own == "held-out");
    let (dataset, part) =
        if is_held_out { (held_out(), Part::HeldOut) } else { (test_set("psicov"), Part::All) };
    let chains = dataset.chains(part);
    println!(
        "\n| Long-range precision | Proteins | Top-L/5 | Top-L | Expected top-L/5 |\n|---|---|---|---|---|"
    );
    if chosen("rows") {
        rows(&chains);
    }
    if chosen("windows") {
        windows(&chains.into_iter().step_by(if is_held_out { 8 } else { 2 }).collect::<Vec<_>>());
    }
}
