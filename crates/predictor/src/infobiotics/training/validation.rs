//! What the held-out chains decide: the ranking and the calibration.

use contactrules_assess::{Assessment, Depth, SeparationRange, mean_score};
use contactrules_io::Observer;
use contactrules_rules::Ensemble;
use rayon::prelude::*;

use crate::calibration::Calibration;
use crate::infobiotics::{Ranking, ResiduePredictor, Validation, Verdicts};
use crate::propensity::Propensity;
use crate::{KnownChain, Query};

pub struct Validated {
    pub ranking: Ranking,
    pub with_profile: Calibration,
    pub when_bare: Calibration,
    pub validation: Validation,
}

pub fn validate(
    chains: &[&KnownChain],
    residues: &ResiduePredictor,
    propensity: &Propensity,
    ensemble: &Ensemble,
    observer: &dyn Observer,
) -> Validated {
    observer.begin("Held-out predictions", 0, 2 * chains.len() as u64);
    let predict_all = |query_of: fn(&KnownChain) -> Query| -> Vec<Verdicts> {
        let predict = |chain: &&KnownChain| {
            let query = query_of(chain);
            let verdicts = Verdicts::new(ensemble, propensity, &query, residues.predict(&query));
            observer.advance();
            verdicts
        };
        chains.par_iter().map(predict).collect()
    };

    let verdicts = predict_all(|chain| chain.query.clone());
    let precision = Ranking::ALL.map(|ranking| mean_precision(chains, &verdicts, ranking));
    let votes_win = precision[Ranking::Votes as usize] > precision[Ranking::LogOdds as usize];
    let ranking = if votes_win { Ranking::Votes } else { Ranking::LogOdds };
    let with_profile = calibrate(chains, &verdicts, ranking);

    let verdicts = predict_all(|chain| Query::bare(chain.query.sequence()));
    let precision_when_bare = mean_precision(chains, &verdicts, ranking);
    let when_bare = calibrate(chains, &verdicts, ranking);

    let residue_accuracy = residues.accuracy(chains);
    let validation = Validation { precision, precision_when_bare, residue_accuracy };
    Validated { ranking, with_profile, when_bare, validation }
}

fn mean_precision(chains: &[&KnownChain], verdicts: &[Verdicts], ranking: Ranking) -> f32 {
    let assess = |(chain, verdicts): (&&KnownChain, &Verdicts)| {
        Assessment::new(verdicts.ranked(ranking), &chain.contacts)
    };
    let assessments: Vec<Assessment> = chains.par_iter().zip(verdicts).map(assess).collect();
    mean_score(&assessments, SeparationRange::Long, Depth::FifthOfL)
        .map_or(0.0, |s| s.precision as f32)
}

fn calibrate(chains: &[&KnownChain], verdicts: &[Verdicts], ranking: Ranking) -> Calibration {
    Calibration::of_chains(
        chains.iter().zip(verdicts).map(|(chain, own)| (&chain.contacts, own.scores(ranking))),
    )
}
