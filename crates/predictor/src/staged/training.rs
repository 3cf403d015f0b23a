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
use contactrules_io::{Digest, Error, Result};

use self::contacts::Contacts;
pub(super) use self::residues::train as train_residues;
use self::views::Gatherer;
pub(super) use self::views::View;
use super::{Model, Origin, Settings, Validation};
use crate::dataset::{Folds, demand};
use crate::propensity::Propensity;
use crate::run::{Halt, Jobs, Recipe, Run, Step};
use crate::{Dataset, KnownChain, Outcome, Part, RunOptions};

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
    /// Where the evidence is kept for later runs. Otherwise it goes with the jobs.
    pub cache: Option<&'a Path>,
}

/// The chains by what they are for.
struct Split<'a> {
    /// Those for the projections.
    set_aside: Vec<&'a KnownChain>,
    training: Vec<&'a KnownChain>,
    held_out: Vec<&'a KnownChain>,
}

impl<'a> Split<'a> {
    fn of(dataset: &'a Dataset, settings: &Settings) -> Result<Self> {
        let mut training = dataset.checked_training()?;
        let set_aside = projections::set_aside(&mut training, settings);
        let cause = "the projections leave fewer than two chains to learn from";
        demand(&[(training.len() >= 2, cause)])?;
        Ok(Self { set_aside, training, held_out: dataset.chains(Part::HeldOut) })
    }
}

impl Training<'_> {
    /// Trains, writes the model and removes the jobs, or does a share of that. The same evidence and
    /// settings give the same bytes, whatever the threads, the shards and any interruptions.
    pub fn run(self, options: RunOptions) -> Result<Outcome> {
        let Self { dataset, settings, language, cache } = self;
        settings.check()?;
        if language.map(LanguageModel::variant) != settings.language {
            return Err(Error::new("the language model is not the one that the settings name"));
        }
        let split = Split::of(dataset, settings)?;
        let is_within = |cache: &Path| {
            absolute(cache)
                .ok()
                .zip(absolute(options.folder).ok())
                .is_some_and(|(cache, run)| cache.starts_with(run))
        };
        demand(&[(
            !cache.is_some_and(is_within),
            "the cache must lie outside the run folder, which is removed",
        )])?;
        let data = dataset.digest_with_alignments();
        let evidence = Gatherer::step(split.training.len() + split.held_out.len());
        let recipe = Recipe {
            settings: Digest::of(settings),
            job_settings: Digest::of(settings),
            data,
            seed: settings.selection.seed,
            steps: &[&self.projection_step(), &evidence],
        };
        recipe.follow(options, |run| {
            Ok(crate::Model::Staged(Box::new(self.train(split, data, run)?)))
        })
    }

    /// Each stage needs all of the evidence and of the stage before, so they belong to the last step.
    fn train(self, split: Split, data: Digest, run: &Run) -> std::result::Result<Model, Halt> {
        let Self { settings, language, cache, .. } = self;
        let Split { set_aside, training, held_out } = split;
        let folds = Folds::deal(&training, run.seed);
        let cache = cache.map(|folder| Jobs::open(folder, run.observer)).transpose()?;
        let cache = cache.as_ref().unwrap_or(&run.jobs);

        let projections =
            language.map(|model| self.projections(&set_aside, model, cache, run)).transpose()?;
        let aligned = training.iter().filter(|own| own.query.alignment.is_some());
        let has_alignments = aligned.count() >= ENOUGH_ALIGNMENTS;
        let gatherer = Gatherer {
            settings,
            language: language.zip(projections.as_ref()),
            cache,
            has_alignments,
            run,
        };
        let mut views = gatherer.views(&[&training[..], &held_out].concat(), &folds)?;
        let residues = residues::train(&mut views, &training, settings, run)?;
        let whole = views.iter().filter(|view| view.half.is_none() && !view.is_thinned);
        let states: Vec<_> =
            whole.map(|view| (view.chain, residues.states(&view.tracks))).collect();
        let residue_accuracy =
            residues.truths.accuracy(states.iter().map(|(chain, states)| (*chain, states)));

        let propensity = Propensity::count(&training);
        let (mut stages, mut groups) = (Vec::new(), Vec::new());
        for number in 0..settings.stages {
            stages.push(
                Contacts { settings, propensity: &propensity, run }.advance(&mut views, number)?,
            );
            validation::record(&mut groups, &views, settings);
        }

        Ok(Model {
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
        })
    }

    fn projection_step(self) -> Step {
        Step::of("Projections of the language model", "projections", self.language.iter().count())
    }

    fn projections(
        self,
        chains: &[&KnownChain],
        model: &LanguageModel,
        cache: &Jobs,
        run: &Run,
    ) -> std::result::Result<Projections, Halt> {
        let fits = |own: &Projections| super::model::are_for(own, model.variant());
        run.single(&self.projection_step(), fits, || {
            let digests: Vec<_> = chains.iter().map(|chain| chain.digest()).collect();
            let name = format!("projections-{}", Digest::of(&(model.variant(), run.seed, digests)));
            cache.or_do(&name, fits, || projections::fit(chains, model, run.seed, run.observer))
        })
    }
}

#[cfg(test)]
mod tests;
