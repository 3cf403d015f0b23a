//! What the held-out chains show, and the calibration that they decide.

use contactrules_assess::{Assessment, Depth, SeparationRange, mean_score};
use rayon::prelude::*;

use super::views::{DEEP, View};
use crate::calibration::Calibration;
use crate::prediction::pairs_of;
use crate::staged::{GroupResult, Settings};

const GROUPS: [&str; 4] =
    ["a deep alignment", "a shallow alignment", "a profile", "the sequence alone"];

fn group(view: &View, settings: &Settings) -> &'static str {
    let query = &view.chain.query;
    GROUPS[match &query.alignment {
        _ if settings.coevolution.is_none() => 3,
        Some(alignment) => usize::from(alignment.depth() < DEEP),
        None => 2 + usize::from(query.is_bare()),
    }]
}

fn held_out<'a>(views: &'a [View]) -> impl Iterator<Item = &'a View<'a>> {
    views.iter().filter(|view| view.half.is_none())
}

fn scores<'a>(view: &'a View) -> impl Iterator<Item = (usize, usize, f32)> + 'a {
    view.so_far.iter().flat_map(|map| pairs_of(map.length()).map(|(i, j)| (i, j, map.get(i, j))))
}

/// Adds the latest stage's precision to each group's results.
pub fn record(results: &mut Vec<GroupResult>, views: &[View], settings: &Settings) {
    for evidence in GROUPS {
        let own: Vec<_> = held_out(views)
            .filter(|view| !view.is_thinned && group(view, settings) == evidence)
            .collect();
        let assess = |view: &&View| {
            let mut ranked: Vec<_> = scores(view).collect();
            ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
            Assessment::new(ranked.into_iter().map(|(i, j, _)| (i, j)), &view.chain.contacts)
        };
        let assessments: Vec<_> = own.par_iter().map(assess).collect();
        let precision = [Depth::FifthOfL, Depth::L].map(|depth| {
            mean_score(&assessments, SeparationRange::Long, depth)
                .map_or(0.0, |score| score.precision as f32)
        });
        match results.iter_mut().find(|result| result.evidence == evidence) {
            Some(result) => result.precision.push(precision),
            None if own.is_empty() => {}
            None => results.push(GroupResult {
                evidence: evidence.to_owned(),
                chains: own.len(),
                precision: vec![precision],
            }),
        }
    }
}

pub fn calibrate(views: &[View]) -> Calibration {
    Calibration::of_chains(held_out(views).map(|view| (&view.chain.contacts, scores(view))))
}
