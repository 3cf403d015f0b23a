//! Trains the per-residue predictors, stage by stage.

use contactrules_io::{Error, Result};
use contactrules_rules::biohel::{self, DefaultClass};
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution};
use rayon::prelude::*;

use super::{Bins, Folds, Property, ResiduePredictor, Stage, write_first_guess};
use crate::tracks::Tracks;
use crate::training::{Lesson, Run};
use crate::{KnownChain, Settings};

const RESOLUTION: Resolution = Resolution { max_cuts: 24, tail: 0.005 };

impl ResiduePredictor {
    pub(crate) fn train(chains: &[&KnownChain], settings: &Settings, run: &Run) -> Result<Self> {
        let truths = Property::ALL.map(|property| true_bins(property, chains));
        let members = deal_folds(chains, settings.selection.seed);
        let mut predictor = Self { stages: Vec::new(), truths, members };
        let folds: Vec<_> = chains.iter().map(|chain| predictor.fold_of(&chain.query)).collect();
        let mut tracks = Tracks::new(chains.iter().map(|chain| &chain.query));

        let lessons = || (0..Stage::ALL.len()).flat_map(|stage| [0, 1].map(|fold| (stage, fold)));
        let names = lessons().map(|(stage, fold)| (lesson_name(stage, fold), 0));
        run.begin("Per-residue rule sets", names, settings.residue_sets);
        for (number, stage) in Stage::ALL.into_iter().enumerate() {
            let learn = |fold: usize| {
                let members = (0..chains.len()).filter(|&chain| folds[chain] == Some(fold));
                let (positions, labels) = predictor.labelled(stage, chains, members, &tracks)?;
                let lesson = lesson_name(number, fold);
                learn_fold(stage, &lesson, &tracks, &positions, &labels, settings, run)
            };
            let learnt = Folds([learn(0)?, learn(1)?]);
            if stage == Stage::FirstGuess {
                let out_of_fold = |(chain, &fold)| learnt.shares(stage, &tracks, chain, fold);
                let shares: Vec<_> = folds.par_iter().enumerate().map(out_of_fold).collect();
                for (chain, shares) in shares.iter().enumerate() {
                    write_first_guess(&mut tracks, chain, shares);
                }
            }
            predictor.stages.push(learnt);
        }
        Ok(predictor)
    }

    /// The positions and true states of the residues of some chains, where those are known.
    fn labelled(
        &self,
        stage: Stage,
        chains: &[&KnownChain],
        members: impl Iterator<Item = usize>,
        tracks: &Tracks,
    ) -> Result<(Vec<u32>, Vec<u32>)> {
        let residues = members.flat_map(|chain| tracks.span(chain).zip(&chains[chain].labels));
        let (positions, labels): (Vec<_>, Vec<_>) = residues
            .filter_map(|(position, labels)| {
                Some((position as u32, self.true_state(stage.property(), labels.as_ref()?)? as u32))
            })
            .unzip();
        if labels.is_empty() {
            let name = stage.property().name();
            return Err(Error::new(format!(
                "too few chains have a whole backbone to learn {name}"
            )));
        }
        Ok((positions, labels))
    }
}

fn lesson_name(stage: usize, fold: usize) -> String {
    format!("residues-{stage}-{fold}")
}

fn learn_fold(
    stage: Stage,
    name: &str,
    tracks: &Tracks,
    positions: &[u32],
    labels: &[u32],
    settings: &Settings,
    run: &Run,
) -> Result<Ensemble> {
    let window = stage.window();
    let examples = window.at(tracks, positions);
    let random = &mut Random::for_job(settings.selection.seed, name, &[]);
    let cut_points = CutPoints::choose(&window.attributes(), &examples, RESOLUTION, random);
    let learner = biohel::Settings {
        default_class: DefaultClass::Disabled,
        ..biohel::Settings::with_breakpoint(stage.breakpoint(), labels.len())
    };
    let classes = stage.property().state_names();
    let class_count = classes.len();
    let lesson =
        Lesson { name, cut_points: &cut_points, examples: &examples, labels, class_count, learner };
    let rule_sets = run.learn(&lesson, 0..settings.residue_sets)?;
    Ok(Ensemble::new(cut_points, classes, rule_sets))
}

fn true_bins(property: Property, chains: &[&KnownChain]) -> Bins {
    if property == Property::SecondaryStructure {
        return Bins(vec![0.5, 1.5]);
    }
    let labels = chains.iter().flat_map(|chain| chain.labels.iter().flatten());
    let values = labels.filter_map(|labels| property.measure(labels)).collect();
    Bins::of_equal_frequency(values, property.state_count())
}

/// Dealing sequences, not chains, keeps two structures of one protein in the same fold.
fn deal_folds(chains: &[&KnownChain], seed: u64) -> [Vec<u64>; 2] {
    let mut first: Vec<u64> = chains.iter().map(|chain| chain.query.fingerprint()).collect();
    first.sort_unstable();
    first.dedup();
    Random::for_job(seed, "folds", &[]).shuffle(&mut first);
    let second = first.split_off(first.len() / 2);
    [first, second].map(|mut members| {
        members.sort_unstable();
        members
    })
}
