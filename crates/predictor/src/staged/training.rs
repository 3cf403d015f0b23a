//! From a data set to a model: the evidence, the per-residue stages, the contact stages, and then
//! the calibration.

mod contacts;
mod lesson;
mod projections;
mod residues;
mod sampling;
mod validation;
mod views;

use std::path::{Path, absolute};

use contactrules_evidence::language::{LanguageModel, Projections};
use contactrules_io::{Digest, Error, Observer, Result};

use self::contacts::Contacts;
pub(super) use self::residues::train as train_residues;
use self::views::Gatherer;
pub(super) use self::views::View;
use super::{Model, Origin, Settings, Validation};
use crate::dataset::{Folds, demand};
use crate::propensity::Propensity;
use crate::run::{Jobs, Run};
use crate::{Dataset, KnownChain, Part};

const ENOUGH_ALIGNMENTS: usize = 100;

/// The inputs of a training run.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// Split by `settings.selection`.
    pub dataset: &'a Dataset,
    /// What to train.
    pub settings: &'a Settings,
    /// The variant that the settings name, if they name one.
    pub language: Option<&'a LanguageModel>,
    /// Where finished jobs are kept until the model is written.
    pub folder: &'a Path,
    /// Where the evidence is kept for later runs. Otherwise it goes with the jobs.
    pub cache: Option<&'a Path>,
    /// Told of progress.
    pub observer: &'a dyn Observer,
}

/// The training chains: those for the projections, and the rest with their halves.
fn split<'a>(
    dataset: &'a Dataset,
    settings: &Settings,
) -> Result<([Vec<&'a KnownChain>; 2], Folds)> {
    let mut chains = dataset.checked_training()?;
    let set_aside = projections::set_aside(&mut chains, settings);
    demand(&[(chains.len() >= 2, "the projections leave fewer than two chains to learn from")])?;
    let folds = Folds::deal(&chains, settings.selection.seed);
    Ok(([set_aside, chains], folds))
}

impl Training<'_> {
    /// Trains, writes the model to `path` and removes the jobs. The same evidence and settings give
    /// the same bytes, whatever the threads and any interruptions.
    pub fn run(self, path: &Path) -> Result<Model> {
        let Self { dataset, settings, language, folder, cache, observer } = self;
        settings.check()?;
        if language.map(LanguageModel::variant) != settings.language {
            return Err(Error::new("the language model is not the one that the settings name"));
        }
        let ([set_aside, training], folds) = split(dataset, settings)?;
        let held_out = dataset.chains(Part::HeldOut);
        let is_within = |cache: &Path| {
            absolute(cache)
                .ok()
                .zip(absolute(folder).ok())
                .is_some_and(|(cache, run)| cache.starts_with(run))
        };
        demand(&[(
            !cache.is_some_and(is_within),
            "the cache must lie outside the run folder, which is removed",
        )])?;
        let data = dataset.digest_with_alignments();
        let run = Run::open(folder, path, settings, settings.selection.seed, data, observer)?;
        let cache = cache.map(|folder| Jobs::open(folder, observer)).transpose()?;
        let cache = cache.as_ref().unwrap_or(&run.jobs);

        let projections =
            language.map(|model| self.projections(&set_aside, model, cache)).transpose()?;
        let aligned = training.iter().filter(|own| own.query.alignment.is_some());
        let has_alignments = aligned.count() >= ENOUGH_ALIGNMENTS;
        let gatherer = Gatherer {
            settings,
            language: language.zip(projections.as_ref()),
            cache,
            has_alignments,
            observer,
        };
        let mut views = gatherer.views(&[&training[..], &held_out].concat(), &folds)?;
        let residues = residues::train(&mut views, &training, settings, &run)?;
        let whole = views.iter().filter(|view| view.half.is_none() && !view.is_thinned);
        let states: Vec<_> =
            whole.map(|view| (view.chain, residues.states(&view.tracks))).collect();
        let residue_accuracy =
            residues.truths.accuracy(states.iter().map(|(chain, states)| (*chain, states)));

        let propensity = Propensity::count(&training);
        let (mut stages, mut groups) = (Vec::new(), Vec::new());
        for number in 0..settings.stages {
            stages.push(
                Contacts { settings, propensity: &propensity, run: &run }
                    .advance(&mut views, number)?,
            );
            validation::record(&mut groups, &views, settings);
        }

        let model = Model {
            origin: Origin {
                settings: settings.clone(),
                data,
                projection_chains: set_aside.len(),
                training_chains: training.len(),
                held_out_chains: held_out.len(),
            },
            halves: folds,
            projections,
            propensity,
            residues,
            stages,
            calibration: validation::calibrate(&views),
            validation: Validation { groups, residue_accuracy },
        };
        crate::Model::Staged(Box::new(model.clone())).save(path)?;
        run.remove();
        Ok(model)
    }

    fn projections(
        self,
        chains: &[&KnownChain],
        model: &LanguageModel,
        cache: &Jobs,
    ) -> Result<Projections> {
        let seed = self.settings.selection.seed;
        let digests: Vec<_> = chains.iter().map(|chain| chain.digest()).collect();
        let name = format!("projections-{}", Digest::of(&(model.variant(), seed, digests)));
        cache.or_do(
            &name,
            |own| super::model::are_for(own, model.variant()),
            || projections::fit(chains, model, seed, self.observer),
        )
    }
}

#[cfg(test)]
mod tests;
