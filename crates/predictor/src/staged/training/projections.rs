//! Fits the language model's projections, on chains that no rule then learns from.

use contactrules_evidence::language::{LanguageModel, Projections, Regression};
use contactrules_io::{Error, Observer, Result};
use contactrules_rules::Random;
use rayon::prelude::*;

use crate::KnownChain;
use crate::prediction::pairs_of;
use crate::staged::Settings;
use crate::staged::signals::{PairSignal, ResidueSignal};

/// Longer chains cost more and teach no more.
const LONGEST: usize = 350;
/// The share of the pairs without contact that are drawn.
const APART_SHARE: f32 = 0.06;
const PAIR_RIDGE: f32 = 300.0;
const RESIDUE_RIDGE: f32 = 1000.0;

/// Takes at most a quarter of `chains` out, sparing those with alignments as long as it can.
pub fn set_aside<'a>(chains: &mut Vec<&'a KnownChain>, settings: &Settings) -> Vec<&'a KnownChain> {
    if settings.language.is_none() {
        return Vec::new();
    }
    let mut order = chains.clone();
    Random::for_job(settings.selection.seed, "projections", &[]).shuffle(&mut order);
    order.sort_by_key(|chain| (chain.labels.len() > LONGEST, chain.query.alignment.is_some()));
    order.truncate(settings.projection_chains.min(chains.len().div_ceil(4)));
    chains
        .retain(|chain| order.iter().all(|taken| taken.query.sequence() != chain.query.sequence()));
    order
}

#[derive(Default)]
struct Rows {
    features: Vec<f32>,
    labels: Vec<f32>,
}

impl Rows {
    fn fit(self, targets: usize, ridge: f32) -> Result<Regression> {
        match self.labels.len() / targets {
            0 => {
                Err(Error::new("too few residues are observed to fit the language model's signals"))
            }
            count => Ok(Regression::fit(self.features, &self.labels, count, ridge)),
        }
    }
}

pub fn fit(
    chains: &[&KnownChain],
    model: &LanguageModel,
    seed: u64,
    observer: &dyn Observer,
) -> Result<Projections> {
    observer.begin("Chains for the projections", 0, chains.len() as u64);
    let mut all = [Rows::default(), Rows::default()];
    for batch in chains.chunks(4 * rayon::current_num_threads()) {
        let read = |chain: &&KnownChain| (rows(chain, model, seed), observer.advance()).0;
        for own in batch.par_iter().map(read).collect::<Vec<_>>() {
            for (all, own) in all.iter_mut().zip(own) {
                all.features.extend(own.features);
                all.labels.extend(own.labels);
            }
        }
    }
    let [pairs, residues] = all;
    Ok(Projections {
        pairs: pairs.fit(PairSignal::FITTED.len(), PAIR_RIDGE)?,
        residues: residues.fit(ResidueSignal::ALL.len(), RESIDUE_RIDGE)?,
    })
}

/// Those of some pairs, and of the observed residues.
fn rows(chain: &KnownChain, model: &LanguageModel, seed: u64) -> [Rows; 2] {
    let random =
        &mut Random::for_job(seed, "projected pairs", &[chain.query.fingerprint() as usize]);
    let is_drawn = |&(i, j): &(usize, usize)| {
        chain.contacts.is_contact(i, j).is_some_and(|touch| touch || random.chance(APART_SHARE))
    };
    let drawn: Vec<_> = pairs_of(chain.labels.len()).filter(is_drawn).collect();
    let features = model.features(chain.query.sequence(), &drawn);
    let truths =
        |&(i, j): &(usize, usize)| PairSignal::FITTED.map(|signal| signal.truth(chain, i, j));
    let pairs = Rows { features: features.pairs, labels: drawn.iter().flat_map(truths).collect() };

    let mut residues = Rows::default();
    for (at, embedding) in features.residues.chunks(model.variant().width()).enumerate() {
        if let Some(labels) = &chain.labels[at] {
            residues.features.extend(embedding);
            residues
                .labels
                .extend(ResidueSignal::ALL.map(|signal| signal.truth(chain, at, labels)));
        }
    }
    [pairs, residues]
}
