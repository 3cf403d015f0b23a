//! From a data set to a model: the per-residue rules, one sample and its rule set, and then the
//! calibration.

mod validation;

use contactrules_io::{Digest, Result};
use contactrules_rules::biohel::DefaultClass;
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution, TrainingIndex, spea};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::validation::validate;
use super::attributes::Residues;
use super::{Model, Origin, PairAttribute};
use crate::dataset::{Sampler, all_pairs, demand};
use crate::run::{Halt, Recipe, Run, Step};
use crate::staged::ProfileStates;
use crate::table::CLASSES;
use crate::{Dataset, KnownChain, Outcome, Part, RunOptions, Sampling, Selection, dropping};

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
    /// Names, globs or sources of the attributes that the contact rules go without.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drop: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            selection: Selection::default(),
            sampling: Sampling::default(),
            runs: 200,
            residue_rounds: 500,
            drop: Vec::new(),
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
        self.attributes()?;
        demand(&[(
            (1..=100_000).contains(&self.residue_rounds),
            "the number of per-residue rounds must be from 1 to 100,000",
        )])
    }

    /// Those that the contact rules are learnt on.
    pub(super) fn attributes(&self) -> Result<Vec<PairAttribute>> {
        let [kept] = dropping::apply(&self.drop, [PairAttribute::all()], PairAttribute::term)?;
        Ok(kept)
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
}

impl Training<'_> {
    /// Trains, writes the model and removes the jobs, or does a share of that. The same data and
    /// settings give the same bytes, whatever the threads, the shards and any interruptions.
    pub fn run(self, options: RunOptions) -> Result<Outcome> {
        let Self { dataset, settings } = self;
        settings.check()?;
        let (training, data) = (dataset.checked_training()?, dataset.digest());
        let [thinned, held_out] = [Part::Thinned, Part::HeldOut].map(|part| dataset.chains(part));
        demand(&[(!thinned.is_empty(), "thinning leaves no chain to draw pairs from")])?;
        let residue_step = Step::of("Per-residue rules", "states", 1);
        let search_step = Step::of("Searches for contact rules", "front", settings.runs);
        let recipe = Recipe {
            settings: Digest::of(settings),
            job_settings: Digest::of(settings),
            data,
            seed: settings.selection.seed,
            steps: &[&residue_step, &search_step],
        };

        recipe.follow(options, |run| {
            let states = run.single(&residue_step, ProfileStates::is_consistent, || {
                ProfileStates::train(&training, settings.residue_rounds, run)
            })?;
            let (rules, sample_pairs) = self.learn(&thinned, &states, &search_step, run)?;
            let (calibration, validation) = validate(&held_out, &states, &rules);
            let origin = Origin {
                settings: settings.clone(),
                data,
                thinned_chains: thinned.len(),
                held_out_chains: held_out.len(),
                sample_pairs,
            };
            let model = Model { origin, states, rules, calibration, validation };
            Ok(crate::Model::Mecomap(Box::new(model)))
        })
    }

    /// The rules, and the number of pairs in their sample.
    fn learn(
        self,
        chains: &[&KnownChain],
        states: &ProfileStates,
        step: &Step,
        run: &Run,
    ) -> std::result::Result<(Ensemble, usize), Halt> {
        let residues = Residues::new(
            self.settings.attributes()?,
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
        let columns = residues.columns();
        let cut_points = CutPoints::choose(&columns, &examples, RESOLUTION, random)
            .expecting_unknown(|at| !columns[at].name.starts_with("PSSM"));
        let contact_share = labels.iter().sum::<u32>() as f32 / labels.len() as f32;
        let learner = self.settings.learner_for(chains, contact_share);
        let index = TrainingIndex::new(&cut_points, &examples, &labels, CLASSES.len(), random);
        let search = spea::Search::new(&index, &learner, run.seed);
        let mut fronts = run.step(
            step,
            |_, front: &spea::Front| front.fits(&cut_points),
            |_, missing| missing.fill(|number| Ok(search.run(number))),
        )?;
        let rule_set = search.rule_set(fronts.remove(0));
        Ok((
            Ensemble::new(cut_points, CLASSES.map(String::from).to_vec(), vec![rule_set]),
            pairs.len(),
        ))
    }
}
