//! The built-in models and raw scores on the test sets: contacts, calibration and per-residue states.
//! Arguments choose among them by name, and may add the names of sets. With every model, it redraws `docs/reliability.svg`.

mod support;

use contactrules::assess::{Assessment, Depth, SeparationRange};
use contactrules::formats::Ranked;
use contactrules::models::{Predictor, Raw, Scorer};
use contactrules::predictor::{Contact, KnownChain, Method, Part, Property, ResidueStates};
use rayon::prelude::*;
use support::plot::{Panel, draw};
use support::{assess, chosen, mean, mean_precision, predictor, target, test_set};

const SETS: [&str; 4] = ["psicov", "casp11", "casp8-fm", "casp9-fm"];
const BANDS: [f32; 12] = [0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 1.1];

/// What one model made of one chain.
struct Outcome {
    assessment: Assessment,
    /// As it is stated, and for the best L/5 long-range pairs among the observed residues.
    expected: Option<[f32; 2]>,
    /// The probability of each observed pair that has one in the bands, and whether it touches.
    pairs: Vec<(f32, bool)>,
    states: Vec<ResidueStates>,
}

fn outcome(predictor: &Predictor, chain: &KnownChain) -> Outcome {
    let (ranked, states) = match &predictor.scorer {
        Scorer::Rules(model) => {
            let grounds = model.grounds(&chain.query, predictor.language()).unwrap();
            (Ranked::Contacts(model.rank(&grounds)), model.residues(&grounds))
        }
        // A lone row has no coevolution, and its empty list counts as wrong.
        Scorer::Raw(_) => (
            predictor.answer(&target(chain)).map_or(Ranked::Scores(Vec::new()), |own| own.ranked),
            Vec::new(),
        ),
    };
    let mut outcome =
        Outcome { assessment: assess(&ranked, chain), expected: None, pairs: Vec::new(), states };
    if let Ranked::Contacts(prediction) = ranked {
        let likely =
            prediction.contacts.iter().take_while(|contact| contact.probability >= BANDS[0]);
        let truth = |i: u16, j: u16| chain.contacts.is_contact(i.into(), j.into());
        outcome.pairs =
            likely.filter_map(|own| Some((own.probability, truth(own.i, own.j)?))).collect();
        let is_scored = |own: &&Contact| own.j - own.i >= 24 && truth(own.i, own.j).is_some();
        let scored = prediction
            .contacts
            .iter()
            .filter(is_scored)
            .take(Depth::FifthOfL.list_size(chain.contacts.observed().count()));
        let of_scored = mean(scored.map(|own| f64::from(own.probability))) as f32;
        outcome.expected = prediction.expected_precision().map(|stated| [stated, of_scored]);
    }
    outcome
}

fn main() {
    let codes = Property::ALL.map(Property::code).join(" | ");
    let mut tables = [
        "| Long-range precision | Set | Top 5 | L/10 | L/5 | L/2 | L | Expected L/5 | Expected of the scored pairs |",
        "| Long-range Xd | Set | Top 5 | L/10 | L/5 |",
        "| Top-L/5 precision | Set | Short | Medium | Long |",
        &format!("| Per-residue accuracy | Set | {codes} |"),
    ]
    .map(|header| format!("{header}\n|{}\n", "---|".repeat(header.matches('|').count() - 1)));
    let (datasets, mut panels) = (SETS.map(test_set), Vec::new());
    let sets: Vec<_> = if SETS.iter().any(|set| chosen(set)) {
        SETS.into_iter().filter(|set| chosen(set)).collect()
    } else {
        SETS.into()
    };
    let names = Method::ALL.map(Method::name).into_iter().chain(Raw::ALL.map(|(name, _)| name));
    for name in names.filter(|name| chosen(name)) {
        let (predictor, mut series) = (predictor(name), Vec::new());
        let needs_rows = matches!(predictor.scorer, Scorer::Raw(Raw::Coevolution(_)))
            || name == Method::Combined.name();
        for (set, dataset) in SETS.iter().zip(&datasets).filter(|(set, _)| sets.contains(set)) {
            let chains = dataset.chains(Part::All);
            if needs_rows && chains.iter().all(|chain| chain.query.alignment.is_none()) {
                continue;
            }
            let mut outcomes: Vec<_> = chains
                .iter()
                .par_bridge()
                .map(|&chain| (chain, outcome(&predictor, chain)))
                .collect();
            outcomes.sort_by_key(|(chain, _)| &chain.id);
            for (table, row) in tables.iter_mut().zip(rows(&predictor, &outcomes)) {
                *table += &format!("| `{name}` | {set} | {row} |\n");
            }
            series.push((set.to_string(), reliability(&outcomes)));
        }
        if predictor.scorer.rules().is_ok() {
            let ticks: Vec<f64> = (0..=5).map(|fifths| f64::from(fifths) / 5.0).collect();
            let (title, x_label) =
                (format!("{name}: the share of pairs that touch"), "Stated probability");
            panels.push(Panel {
                title,
                x_label,
                x_ticks: ticks.clone(),
                y_ticks: ticks,
                has_diagonal: true,
                series,
            });
        }
    }
    println!("{}", tables.join("\n"));
    if panels.len() == Method::ALL.len() && sets == SETS {
        draw("reliability.svg", &panels);
    }
}

/// A row for each table; a raw score has none for the last.
fn rows(predictor: &Predictor, outcomes: &[(&KnownChain, Outcome)]) -> Vec<String> {
    let assessments = || outcomes.iter().map(|(_, outcome)| &outcome.assessment);
    let precision = |range, depth| format!("{:.3}", mean_precision(assessments(), range, depth));
    let xd = |depth| {
        format!("{:.1}", mean(assessments().map(|own| own.score(SeparationRange::Long, depth).xd)))
    };
    let expected = [0, 1].map(|at| {
        match mean(outcomes.iter().filter_map(|(_, own)| Some(f64::from(own.expected?[at])))) {
            unknown if unknown.is_nan() => "-".to_owned(),
            expected => format!("{expected:.3}"),
        }
    });
    let mut rows = vec![
        Depth::ALL.map(|depth| precision(SeparationRange::Long, depth)).join(" | ")
            + " | "
            + &expected.join(" | "),
        [Depth::Five, Depth::TenthOfL, Depth::FifthOfL].map(xd).join(" | "),
        SeparationRange::ALL.map(|range| precision(range, Depth::FifthOfL)).join(" | "),
    ];
    if let Ok(model) = predictor.scorer.rules() {
        let accuracy = model
            .truths()
            .accuracy(outcomes.iter().map(|(chain, outcome)| (*chain, &outcome.states)));
        rows.push(accuracy.map(|share| format!("{share:.3}")).join(" | "));
    }
    rows
}

/// For each band with 50 pairs: their mean probability, and the share that are contacts.
fn reliability(outcomes: &[(&KnownChain, Outcome)]) -> Vec<(f64, f64)> {
    let point = |band: &[f32]| {
        let pairs = outcomes.iter().flat_map(|(_, outcome)| &outcome.pairs);
        let in_band = pairs.filter(|(probability, _)| (band[0]..band[1]).contains(probability));
        let (stated, observed): (Vec<f64>, Vec<f64>) =
            in_band.map(|&(p, touches)| (f64::from(p), f64::from(touches))).unzip();
        (stated.len() >= 50).then(|| (mean(stated), mean(observed)))
    };
    BANDS.windows(2).filter_map(point).collect()
}
