//! From a data set to a model: per-residue predictors, then samples and their rule sets, then the
//! ranking and calibration.

mod lesson;
mod settings;
mod validation;

use std::path::Path;

use contactrules_io::{Error, Observer, Result};
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution, RuleSet};
use rayon::prelude::*;

pub(crate) use self::lesson::Lesson;
pub use self::settings::Settings;
use self::validation::{Validated, validate};
use crate::dataset::Sampler;
use crate::infobiotics::attributes::PairContext;
use crate::infobiotics::{Model, Origin, ResiduePredictor};
use crate::propensity::Propensity;
use crate::run::Run;
use crate::table::CLASSES;
use crate::{Dataset, KnownChain, Part};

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
    /// Where finished jobs are kept until the model is written.
    pub folder: &'a Path,
    /// Told of progress.
    pub observer: &'a dyn Observer,
}

impl Training<'_> {
    /// Trains, writes the model to `path` and removes the jobs. The same data and settings give the
    /// same bytes, whatever the threads, the base and any interruptions.
    pub fn run(self, path: &Path) -> Result<Model> {
        let Self { dataset, settings, base, folder, observer } = self;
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
        let run = Run::open(
            folder,
            path,
            &settings.for_one_job(),
            settings.selection.seed,
            data,
            observer,
        )?;

        let residues = match base {
            Some(base) => base.residues.clone(),
            None => ResiduePredictor::train(&training, settings, &run)?,
        };
        let propensity = Propensity::count(&training);
        let (contacts, sample_pairs) =
            self.learn_contacts(&thinned, &residues, &propensity, &run)?;
        let Validated { ranking, with_profile, when_bare, validation } =
            validate(&held_out, &residues, &propensity, &contacts, observer);

        let origin = Origin {
            settings: settings.clone(),
            data,
            training_chains: training.len(),
            thinned_chains: thinned.len(),
            held_out_chains: held_out.len(),
            sample_pairs,
        };
        let model = Model {
            origin,
            residues,
            propensity,
            contacts,
            ranking,
            with_profile,
            when_bare,
            validation,
        };
        crate::Model::Infobiotics(Box::new(model.clone())).save(path)?;
        run.remove();
        Ok(model)
    }

    /// The ensemble, and the number of pairs in the first sample.
    fn learn_contacts(
        &self,
        chains: &[&KnownChain],
        residues: &ResiduePredictor,
        propensity: &Propensity,
        run: &Run,
    ) -> Result<(Ensemble, usize)> {
        let Settings { selection, sampling, samples, seeds, .. } = self.settings;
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

        let name = |sample: usize| format!("contacts-{sample}");
        let lessons = (0..*samples).map(|sample| (name(sample), self.inherited(sample).len()));
        Lesson::begin(run, "Contact rule sets", lessons, *seeds);
        let mut rule_sets = Vec::new();
        for sample in 0..*samples {
            let inherited = self.inherited(sample);
            rule_sets.extend_from_slice(inherited);
            let (pairs, labels) = draw(sample)?;
            let lesson = Lesson {
                name: &name(sample),
                cut_points: &cut_points,
                examples: &context.examples(&pairs),
                labels: &labels,
                class_count: CLASSES.len(),
                learner: self.settings.learner(first.len()),
            };
            rule_sets.extend(lesson.learn(run, inherited.len()..*seeds)?);
        }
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
