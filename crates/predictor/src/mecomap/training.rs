//! From a data set to a model: the per-residue rules, one sample and its rule set, and then the
//! calibration.

use std::path::Path;

use contactrules_assess::{Assessment, Calls, Depth, SeparationRange, mean_score};
use contactrules_io::{Observer, Result};
use contactrules_rules::biohel::DefaultClass;
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution, RuleSet, TrainingIndex, spea};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::attributes::Residues;
use super::model::judge;
use super::{Model, Origin, PairAttribute, Validation};
use crate::calibration::Calibration;
use crate::dataset::{Sampler, all_pairs, demand};
use crate::prediction::pairs_of;
use crate::run::Run;
use crate::staged::ProfileStates;
use crate::table::CLASSES;
use crate::{Dataset, KnownChain, Part, Sampling, Selection};

/// Enough for a cut between every two values that an attribute takes.
pub const RESOLUTION: Resolution = Resolution { max_cuts: 40, tail: 0.0 };

/// Everything, besides the data, that decides a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The chains and their split, with the seed.
    pub selection: Selection,
    /// The size and balance of the sample.
    pub sampling: Sampling,
    /// How many times the search is run.
    pub runs: usize,
    /// Searches for a rule in each half of each per-residue list.
    pub residue_rounds: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            sampling: Sampling::default(),
            runs: 200,
            residue_rounds: 500,
        }
    }
}

impl Settings {
    /// Names the first setting that is out of its range.
    pub fn check(&self) -> Result<()> {
        self.selection
            .check()
            .and(self.sampling.check())
            .and(self.learner(1.0).check(CLASSES.len()))?;
        demand(&[(
            (1..=100_000).contains(&self.residue_rounds),
            "the number of per-residue rounds must be from 1 to 100,000",
        )])
    }

    fn learner(&self, other_weight: f32) -> spea::Settings {
        spea::Settings {
            runs: self.runs,
            other_weight,
            default_class: DefaultClass::Fixed(0),
            ..spea::Settings::default()
        }
    }

    /// The learner's settings for a sample of `chains` in which this share of the pairs touch.
    pub fn learner_for(&self, chains: &[&KnownChain], contact_share: f32) -> spea::Settings {
        let count = |chain: &&KnownChain| {
            all_pairs(&chain.contacts).fold([0, 0], |[a, b], pair| {
                [a + u64::from(!pair.is_contact), b + u64::from(pair.is_contact)]
            })
        };
        let [apart, touching] =
            chains.par_iter().map(count).reduce(|| [0, 0], |a, b| [a[0] + b[0], a[1] + b[1]]);
        let real_ratio = (apart + 1) as f32 / (touching + 1) as f32;
        self.learner(real_ratio * contact_share / (1.0 - contact_share).max(1e-6))
    }
}

/// The inputs of a training run.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// Split by `settings.selection`.
    pub dataset: &'a Dataset,
    /// What to train.
    pub settings: &'a Settings,
    /// Where finished jobs are kept until the model is written.
    pub folder: &'a Path,
    /// Told of progress.
    pub observer: &'a dyn Observer,
}

impl Training<'_> {
    /// Trains, writes the model to `path` and removes the jobs. The same data and settings give the
    /// same bytes, whatever the threads and any interruptions.
    pub fn run(self, path: &Path) -> Result<Model> {
        let Self { dataset, settings, folder, observer } = self;
        settings.check()?;
        let (training, data) = (dataset.checked_training()?, dataset.digest());
        let [thinned, held_out] = [Part::Thinned, Part::HeldOut].map(|part| dataset.chains(part));
        demand(&[(!thinned.is_empty(), "thinning leaves no chain to draw pairs from")])?;
        let run = Run::open(folder, path, settings, settings.selection.seed, data, observer)?;
        let states = ProfileStates::train(&training, settings.residue_rounds, &run)?;
        let (rules, sample_pairs) = self.learn(&thinned, &states, &run)?;

        let predicted: Vec<_> =
            held_out.par_iter().map(|chain| states.predict(&chain.query)).collect();
        let judged: Vec<_> = held_out
            .iter()
            .zip(&predicted)
            .map(|(chain, own)| (*chain, judge(&rules, &chain.query, own.clone())))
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

        let origin = Origin {
            settings: settings.clone(),
            data,
            thinned_chains: thinned.len(),
            held_out_chains: held_out.len(),
            sample_pairs,
        };
        let model = Model { origin, states, rules, calibration, validation };
        crate::Model::Mecomap(Box::new(model.clone())).save(path)?;
        run.remove();
        Ok(model)
    }

    /// The rules, and the number of pairs in their sample.
    fn learn(
        self,
        chains: &[&KnownChain],
        states: &ProfileStates,
        run: &Run,
    ) -> Result<(Ensemble, usize)> {
        let residues = Residues::new(
            &chains
                .par_iter()
                .map(|chain| (&chain.query, states.predict(&chain.query)))
                .collect::<Vec<_>>(),
        );
        let (mut pairs, mut labels) = (Vec::new(), Vec::new());
        for (chain, drawn) in
            Sampler::new(chains, &self.settings.sampling).draw(run.seed, 0).into_iter().enumerate()
        {
            pairs.extend(drawn.iter().map(|pair| residues.pair(chain, pair.i, pair.j)));
            labels.extend(drawn.iter().map(|pair| u32::from(pair.is_contact)));
        }
        demand(&[(
            labels.contains(&1),
            "the sample holds no contact: there are too few chains, or it is too small",
        )])?;
        let (examples, random) =
            (residues.examples(&pairs), &mut Random::for_job(run.seed, "cut points", &[]));
        let columns = PairAttribute::columns();
        let cut_points = CutPoints::choose(&columns, &examples, RESOLUTION, random)
            .expecting_unknown(|at| !columns[at].name.starts_with("PSSM"));
        let rule_set = run.jobs.or_do(
            "contacts",
            |set: &RuleSet| set.fits(&cut_points, CLASSES.len()),
            || {
                let learner = self
                    .settings
                    .learner_for(chains, labels.iter().sum::<u32>() as f32 / labels.len() as f32);
                let index =
                    TrainingIndex::new(&cut_points, &examples, &labels, CLASSES.len(), random);
                Ok(spea::learn(&index, &learner, run.seed, self.observer))
            },
        )?;
        Ok((
            Ensemble::new(cut_points, CLASSES.map(String::from).to_vec(), vec![rule_set]),
            pairs.len(),
        ))
    }
}
