//! Precision and Xd against the size of the ensemble on the held-out chains, as in figures 2 and 3
//! of the Infobiotics paper. Prints the figures and redraws `docs/ensemble-size.svg`.

mod support;

use std::path::Path;

use contactrules::assess::{Assessment, Depth, MeanScore, SeparationRange, mean_score};
use contactrules::dataset::read_dataset;
use contactrules::predictor::{KnownChain, Part};
use contactrules::rules::Ensemble;
use contactrules::{Silent, models};
use rayon::prelude::*;

const SAMPLES: [usize; 8] = [1, 2, 5, 10, 20, 30, 40, 50];
/// With colours that stay apart for colour-blind readers.
const SERIES: [(Depth, &str); 3] =
    [(Depth::Five, "#d55e00"), (Depth::TenthOfL, "#0072b2"), (Depth::FifthOfL, "#333333")];

fn main() {
    let model = models::open(None).unwrap().model;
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
        let scores = SERIES
            .map(|(depth, _)| mean_score(&assessments, SeparationRange::Long, depth).unwrap());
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
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 860 300' font-family='sans-serif' font-size='13'>\n\
         <rect width='860' height='300' fill='white'/>\n{}{}</svg>\n",
        panel(60.0, "Long-range precision", 0.02, &points, |score| score.precision),
        panel(490.0, "Long-range Xd", 1.0, &points, |score| score.xd),
    );
    std::fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/ensemble-size.svg"), svg)
        .unwrap();
}

fn panel(
    left: f64,
    title: &str,
    step: f64,
    points: &[(f64, [MeanScore; 3])],
    value: fn(&MeanScore) -> f64,
) -> String {
    let values = || points.iter().flat_map(|(_, scores)| scores).map(value);
    let low = (values().fold(f64::MAX, f64::min) / step).floor() as i32;
    let high = (values().fold(f64::MIN, f64::max) / step).floor() as i32 + 1;
    let most_sets = points[points.len() - 1].0;
    let x = |sets: f64| (left + 300.0 * sets / most_sets).round();
    let y = |value: f64| {
        (250.0 - 210.0 * (value / step - f64::from(low)) / f64::from(high - low)).round()
    };
    let text = |x: f64, y: f64, anchor: &str, colour: &str, text: &str| {
        format!("<text x='{x}' y='{y}' text-anchor='{anchor}' fill='{colour}'>{text}</text>\n")
    };

    let mut svg = text(left, 22.0, "start", "black", title);
    svg += &text(left + 150.0, 290.0, "middle", "#555555", "Rule sets");
    for tick in (low..=high).map(|steps| f64::from(steps) * step) {
        let label = format!("{tick:.*}", if step < 1.0 { 2 } else { 0 });
        svg += &format!("<path d='M{left} {}h300' stroke='#dddddd'/>\n", y(tick));
        svg += &text(left - 8.0, y(tick) + 4.0, "end", "#555555", &label);
    }
    for sets in (0..=5).map(|fifths| f64::from(fifths) * most_sets / 5.0) {
        svg += &text(x(sets), 268.0, "middle", "#555555", &sets.to_string());
    }
    for (series, (depth, colour)) in SERIES.into_iter().enumerate() {
        let corners: Vec<_> =
            points.iter().map(|(sets, s)| (x(*sets), y(value(&s[series])))).collect();
        let path: String = corners.iter().map(|(x, y)| format!("{x},{y} ")).collect();
        svg += &format!(
            "<polyline points='{path}' fill='none' stroke='{colour}' stroke-width='2'/>\n"
        );
        svg.extend(
            corners
                .iter()
                .map(|(x, y)| format!("<circle cx='{x}' cy='{y}' r='3' fill='{colour}'/>\n")),
        );
        svg += &text(
            left + 308.0,
            corners[corners.len() - 1].1 + 4.0,
            "start",
            colour,
            &format!("top {depth}"),
        );
    }
    svg
}
