//! What the held-out chains show, and the calibration that they decide.

use contactrules_assess::{Assessment, Calls, Depth, SeparationRange, mean_score};
use contactrules_rules::Ensemble;
use rayon::prelude::*;

use crate::KnownChain;
use crate::calibration::Calibration;
use crate::mecomap::Validation;
use crate::mecomap::model::judge;
use crate::prediction::pairs_of;
use crate::staged::ProfileStates;

pub fn validate(
    held_out: &[&KnownChain],
    states: &ProfileStates,
    rules: &Ensemble,
) -> (Calibration, Validation) {
    let predicted: Vec<_> = held_out.par_iter().map(|chain| states.predict(&chain.query)).collect();
    let judged: Vec<_> = held_out
        .iter()
        .zip(&predicted)
        .map(|(chain, own)| (*chain, judge(rules, &chain.query, own.clone())))
        .collect();
    let scores = |chain: &KnownChain, judged: &[(f32, u32, f32)]| -> Vec<_> {
        pairs_of(chain.labels.len()).zip(judged).map(|((i, j), own)| (i, j, own.0)).collect()
    };
    let calibration = Calibration::of_chains(
        judged.iter().map(|(chain, own)| (&chain.contacts, scores(chain, own).into_iter())),
    );
    let (mut calls, mut assessments) = (Vec::new(), Vec::new());
    for (chain, own) in &judged {
        let mut ranked = scores(chain, own);
        ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
        let pairs = ranked.iter().map(|&(i, j, _)| (i, j));
        calls.push(Calls::of(
            pairs.clone().take(own.iter().filter(|own| own.1 > 0).count()),
            &chain.contacts,
        ));
        assessments.push(Assessment::new(pairs, &chain.contacts));
    }
    let validation = Validation {
        calls: Calls::mean(&calls),
        precision: mean_score(&assessments, SeparationRange::Long, Depth::FifthOfL)
            .map_or(0.0, |own| own.precision as f32),
        residue_accuracy: states.truths().accuracy(held_out.iter().copied().zip(&predicted)),
    };
    (calibration, validation)
}
