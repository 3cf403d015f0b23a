//! From a data set to a model: per-residue predictors, then samples and their rule sets, then the
//! ranking and calibration.

mod lesson;
mod settings;
mod validation;

use contactrules_io::{Digest, Error, Result};
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution, RuleSet};
use rayon::prelude::*;

pub(crate) use self::lesson::Lesson;
pub use self::settings::Settings;
use self::validation::{Validated, validate};
use crate::dataset::Sampler;
use crate::infobiotics::attributes::PairContext;
use crate::infobiotics::{Model, Origin, ResiduePredictor};
use crate::propensity::Propensity;
use crate::run::{Group, Halt, Recipe, Run, Step};
use crate::table::CLASSES;
use crate::{Dataset, KnownChain, Outcome, Part, RunOptions};

const RESOLUTION: Resolution = Resolution { max_cuts: 30, tail: 0.005 };

/// The inputs of a training run.
#[derive(Clone, Copy)]
pub struct Training<'a> {
    /// Split by `settings.selection`.
    pub dataset: &'a Dataset,
    /// What to train.
    pub settings: &'a Settings,
    /// A model of the same data and settings but another size, whose rule sets are reused.
    pub base: Option<&'a Model>,
}

impl Training<'_> {
    /// Trains, writes the model and removes the jobs, or does a share of that. The same data and
    /// settings give the same bytes, whatever the threads, the shards, the base and any interruptions.
    pub fn run(self, options: RunOptions) -> Result<Outcome> {
        let Self { dataset, settings, base } = self;
        settings.check()?;
        let data = dataset.digest();
        if let Some(Origin { settings: base_settings, data: base_data, .. }) =
            base.map(Model::origin)
        {
            if base_settings.for_one_job() != settings.for_one_job() {
                return Err(Error::new(
                    "a model is extended with its own settings; only the numbers of samples and seeds may change",
                ));
            } else if *base_data != data {
                return Err(Error::new("the model to extend was trained on other data"));
            }
        }
        let training = dataset.checked_training()?;
        let [thinned, held_out] = [Part::Thinned, Part::HeldOut].map(|part| dataset.chains(part));
        if thinned.is_empty() {
            return Err(Error::new("thinning leaves no chain to draw pairs from"));
        }
        let residue_steps =
            ResiduePredictor::steps(if base.is_some() { 0 } else { settings.residue_sets });
        let sample = |sample| Group {
            name: format!("contacts-{sample}"),
            jobs: self.inherited(sample).len()..settings.seeds,
        };
        let contact_step =
            Step { name: "Contact rule sets", groups: (0..settings.samples).map(sample).collect() };
        let recipe = Recipe {
            settings: Digest::of(settings),
            job_settings: Digest::of(&settings.for_one_job()),
            data,
            seed: settings.selection.seed,
            steps: &[&residue_steps[0], &residue_steps[1], &contact_step],
        };

        recipe.follow(options, |run| {
            let residues = match base {
                Some(base) => base.residues.clone(),
                None => ResiduePredictor::train(&training, &residue_steps, run)?,
            };
            let propensity = Propensity::count(&training);
            let (contacts, sample_pairs) =
                self.learn_contacts(&thinned, &residues, &propensity, &contact_step, run)?;
            let Validated { ranking, with_profile, when_bare, validation } =
                validate(&held_out, &residues, &propensity, &contacts, run.observer);
            let origin = Origin {
                settings: settings.clone(),
                data,
                training_chains: training.len(),
                thinned_chains: thinned.len(),
                held_out_chains: held_out.len(),
                sample_pairs,
            };
            Ok(crate::Model::Infobiotics(Box::new(Model {
                origin,
                residues,
                propensity,
                contacts,
                ranking,
                with_profile,
                when_bare,
                validation,
            })))
        })
    }

    /// The ensemble, and the number of pairs in the first sample.
    fn learn_contacts(
        &self,
        chains: &[&KnownChain],
        residues: &ResiduePredictor,
        propensity: &Propensity,
        step: &Step,
        run: &Run,
    ) -> std::result::Result<(Ensemble, usize), Halt> {
        let Settings { selection, sampling, .. } = self.settings;
        let states: Vec<_> =
            chains.par_iter().map(|c| (&c.query, residues.predict(&c.query))).collect();
        let attributes = self.settings.attributes()?;
        let context = PairContext::new(&attributes, propensity, &states);
        let sampler = Sampler::new(chains, sampling);
        let draw = |sample| {
            let by_chain = sampler.draw(selection.seed, sample);
            let (pairs, labels) = context.locate(by_chain.iter().map(Vec::as_slice).enumerate());
            let cause = "a sample holds no contact: there are too few chains, or it is too small";
            labels.contains(&1).then_some((pairs, labels)).ok_or_else(|| Error::new(cause))
        };

        let (first, _) = draw(0)?;
        let columns: Vec<_> = attributes.iter().map(|attribute| attribute.column()).collect();
        let random = &mut Random::for_job(selection.seed, "cut points", &[]);
        let cut_points = CutPoints::choose(&columns, &context.examples(&first), RESOLUTION, random);

        let fits = |_, set: &RuleSet| set.fits(&cut_points, CLASSES.len());
        let learnt = run.step(step, fits, |sample, missing| {
            let (pairs, labels) = draw(sample)?;
            let lesson = Lesson {
                name: &step.groups[sample].name,
                cut_points: &cut_points,
                examples: &context.examples(&pairs),
                labels: &labels,
                class_count: CLASSES.len(),
                learner: self.settings.learner(first.len()),
            };
            lesson.learn(run.seed, missing)
        })?;
        let of_sample = |(sample, learnt)| self.inherited(sample).iter().cloned().chain(learnt);
        let rule_sets = learnt.into_iter().enumerate().flat_map(of_sample).collect();
        Ok((Ensemble::new(cut_points, CLASSES.map(String::from).to_vec(), rule_sets), first.len()))
    }

    /// The rule sets of one sample that the base model already has.
    fn inherited(&self, sample: usize) -> &[RuleSet] {
        let by_sample = |base: &Model| base.origin.settings.seeds;
        let sets = self
            .base
            .and_then(|base| base.contacts.rule_sets().chunks(by_sample(base)).nth(sample));
        sets.map_or(&[], |sets| &sets[..sets.len().min(self.settings.seeds)])
    }
}

#[cfg(test)]
mod tests;
