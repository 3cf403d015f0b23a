//! The `language` model beside ESM-2 650M's contact head in Python, which `PYTHON` names and which
//! must have torch and transformers. The arguments `speed` and `precision` choose one part.

mod support;

use contactrules::Silent;
use contactrules::assess::{Depth, SeparationRange};
use contactrules::evidence::language::{Arithmetic, LanguageModel, Variant};
use contactrules::formats::Ranked;
use contactrules::models::{Weights, built_in, pinned};
use contactrules::predictor::{KnownChain, Method, Model, Part};
use rayon::prelude::*;
use support::{assess, chosen, mean_precision, on_threads, python, test_set, timed};

const LENGTHS: [usize; 3] = [70, 200, 450];

fn open(arithmetic: Arithmetic) -> LanguageModel {
    let path = Weights::new(None, false).path(Variant::Large, &Silent).unwrap();
    LanguageModel::open(&path, Variant::Large, arithmetic).unwrap()
}

fn speed(model: &Model) {
    let dataset = test_set("casp11");
    let all = dataset.chains(Part::All);
    let chains = LENGTHS
        .map(|length| *all.iter().min_by_key(|own| own.labels.len().abs_diff(length)).unwrap());
    let sequences = chains.map(|chain| chain.query.sequence().to_string());
    let peer = python(
        "esm.py",
        [pinned(Variant::Large).repository].into_iter().chain(sequences.iter().map(String::as_str)),
    );
    let lengths = sequences.map(|own| format!("{} residues", own.len())).join(" | ");
    println!("| Seconds, and times faster | Start | {lengths} |\n|---|---|---|---|---|");
    println!(
        "| transformers | | {} |",
        peer.iter().map(|own| format!("{own:.2}")).collect::<Vec<_>>().join(" | ")
    );

    let ways = Arithmetic::available().into_iter().map(|arithmetic| (arithmetic, 1));
    for (arithmetic, threads) in ways.chain([(Arithmetic::fastest(), 2)]) {
        on_threads(threads, || {
            let (language, start) = timed(|| open(arithmetic));
            let seconds = |chain: &KnownChain| {
                timed(|| model.predict(&chain.query, Some(&language)).unwrap()).1
            };
            seconds(chains[0]);
            let cells = chains
                .map(seconds)
                .into_iter()
                .zip(&peer)
                .map(|(own, peer)| format!("{own:.2}, {:.1}x", peer / own));
            let name =
                format!("{}{}", arithmetic.name(), if threads > 1 { ", two threads" } else { "" });
            println!("| {name} | {start:.2} | {} |", cells.collect::<Vec<_>>().join(" | "));
        });
    }
}

fn precision(model: &Model) {
    let dataset = test_set("psicov");
    println!("\n| psicov | Top-L/5 | Top-L |\n|---|---|---|");
    for arithmetic in [Arithmetic::fastest(), Arithmetic::FLOAT] {
        let language = open(arithmetic);
        let score = |chain: &KnownChain| {
            assess(&Ranked::Contacts(model.predict(&chain.query, Some(&language)).unwrap()), chain)
        };
        let assessments: Vec<_> =
            dataset.chains(Part::All).into_iter().par_bridge().map(score).collect();
        let [fifth, all] = [Depth::FifthOfL, Depth::L]
            .map(|depth| mean_precision(&assessments, SeparationRange::Long, depth));
        println!("| {} | {fifth:.4} | {all:.4} |", arithmetic.name());
    }
}

fn main() {
    let model = built_in(Method::Language).unwrap();
    if chosen("speed") {
        speed(&model);
    }
    if chosen("precision") {
        precision(&model);
    }
}
