//! Precision and Xd against the size of the ensemble on the held-out chains, as in figures 2 and 3
//! of the Infobiotics paper. Prints the figures and redraws `docs/ensemble-size.svg`.

mod support;

use contactrules::Silent;
use contactrules::assess::{Assessment, Depth, MeanScore, SeparationRange, mean_score};
use contactrules::dataset::read_dataset;
use contactrules::predictor::{KnownChain, Part};
use contactrules::rules::Ensemble;
use rayon::prelude::*;
use support::plot::{Panel, draw};

const SAMPLES: [usize; 8] = [1, 2, 5, 10, 20, 30, 40, 50];
const DEPTHS: [Depth; 3] = [Depth::Five, Depth::TenthOfL, Depth::FifthOfL];

fn main() {
    let model = support::infobiotics();
    let (settings, whole) = (&model.origin().settings, model.ensemble());
    let dataset = read_dataset(&support::data("train"), &settings.selection, &Silent).unwrap();
    let chains = dataset.chains(Part::HeldOut);
    let point = |samples: usize| {
        let sets = whole.rule_sets()[..samples * settings.seeds].to_vec();
        let part = Ensemble::new(whole.cut_points().clone(), whole.classes().to_vec(), sets);
        let assess = |chain: &&KnownChain| {
            Assessment::new(
                model.verdicts(&chain.query, &part).ranked(model.ranking()),
                &chain.contacts,
            )
        };
        let assessments: Vec<Assessment> = chains.par_iter().map(assess).collect();
        let scores =
            DEPTHS.map(|depth| mean_score(&assessments, SeparationRange::Long, depth).unwrap());
        let sets = part.rule_sets().len();
        println!(
            "{sets}: precision {:.3?}, Xd {:.2?}",
            scores.map(|s| s.precision),
            scores.map(|s| s.xd)
        );
        (sets as f64, scores)
    };
    let points: Vec<_> =
        SAMPLES.into_iter().filter(|&n| n <= settings.samples).map(point).collect();
    let panels = [
        panel("Long-range precision", 0.02, &points, |score| score.precision),
        panel("Long-range Xd", 1.0, &points, |score| score.xd),
    ];
    draw("ensemble-size.svg", &panels);
}

fn panel(
    title: &str,
    step: f64,
    points: &[(f64, [MeanScore; 3])],
    value: fn(&MeanScore) -> f64,
) -> Panel {
    let values = || points.iter().flat_map(|(_, scores)| scores).map(value);
    let low = (values().fold(f64::MAX, f64::min) / step).floor() as i32;
    let high = (values().fold(f64::MIN, f64::max) / step).floor() as i32 + 1;
    let most_sets = points[points.len() - 1].0;
    let line =
        |at: usize| points.iter().map(|(sets, scores)| (*sets, value(&scores[at]))).collect();
    Panel {
        title: title.to_owned(),
        x_label: "Rule sets",
        x_ticks: (0..=5).map(|fifths| f64::from(fifths) * most_sets / 5.0).collect(),
        y_ticks: (low..=high).map(|steps| f64::from(steps) * step).collect(),
        has_diagonal: false,
        series: DEPTHS
            .iter()
            .enumerate()
            .map(|(at, depth)| (format!("top {depth}"), line(at)))
            .collect(),
    }
}
