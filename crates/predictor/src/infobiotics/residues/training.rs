//! Trains the per-residue predictors, stage by stage.

use std::ops::Range;

use contactrules_io::{Error, Result};
use contactrules_rules::biohel::{self, DefaultClass};
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution, RuleSet};
use rayon::prelude::*;

use super::{Ensembles, Folds, ResiduePredictor, Stage, write_first_guess};
use crate::infobiotics::tracks::Tracks;
use crate::infobiotics::training::Lesson;
use crate::run::{Group, Halt, Run, Step};
use crate::{KnownChain, Truths};

const RESOLUTION: Resolution = Resolution { max_cuts: 24, tail: 0.005 };

/// The stages that each step learns. The final ones all need only the first guess.
const STEPS: [(&str, Range<usize>); 2] =
    [("First per-residue rule sets", 0..1), ("Final per-residue rule sets", 1..Stage::ALL.len())];

/// What one fold of one stage learns from.
struct Material {
    stage: Stage,
    positions: Vec<u32>,
    labels: Vec<u32>,
    cut_points: CutPoints,
}

/// The number and fold of each of some stages.
fn lessons(stages: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
    stages.flat_map(|stage| [0, 1].map(|fold| (stage, fold)))
}

impl ResiduePredictor {
    /// Those of training with this many rule sets in each fold.
    pub(crate) fn steps(sets: usize) -> [Step; 2] {
        let group = |(stage, fold)| Group { name: lesson_name(stage, fold), jobs: 0..sets };
        STEPS.map(|(name, stages)| Step { name, groups: lessons(stages).map(group).collect() })
    }

    pub(crate) fn train(
        chains: &[&KnownChain],
        steps: &[Step; 2],
        run: &Run,
    ) -> std::result::Result<Self, Halt> {
        let members = Folds::deal(chains, run.seed);
        let mut predictor = Self { stages: Vec::new(), truths: Truths::of(chains), members };
        let folds: Vec<_> = chains.iter().map(|chain| predictor.members.of(&chain.query)).collect();
        let mut tracks = Tracks::new(chains.iter().map(|chain| &chain.query));

        for (step, (_, stages)) in steps.iter().zip(STEPS) {
            if let [first] = &predictor.stages[..] {
                let out_of_fold =
                    |(chain, &fold)| first.shares(Stage::FirstGuess, &tracks, chain, fold);
                let shares: Vec<_> = folds.par_iter().enumerate().map(out_of_fold).collect();
                for (chain, shares) in shares.iter().enumerate() {
                    write_first_guess(&mut tracks, chain, shares);
                }
            }
            let gather = |(number, fold)| {
                let stage: Stage = Stage::ALL[number];
                let members = (0..chains.len()).filter(|&chain| folds[chain] == Some(fold));
                let (positions, labels) = predictor.labelled(stage, chains, members, &tracks)?;
                let random = &mut Random::for_job(run.seed, &lesson_name(number, fold), &[]);
                let window = stage.window();
                let cut_points = CutPoints::choose(
                    &window.attributes(),
                    &window.at(&tracks, &positions),
                    RESOLUTION,
                    random,
                );
                Ok(Material { stage, positions, labels, cut_points })
            };
            let materials = lessons(stages).map(gather).collect::<Result<Vec<_>>>()?;
            let mut learnt = learn(step, materials, &tracks, run)?.into_iter();
            while let (Some(first), Some(second)) = (learnt.next(), learnt.next()) {
                predictor.stages.push(Ensembles([first, second]));
            }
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
                Some((
                    position as u32,
                    self.truths.state(stage.property(), labels.as_ref()?)? as u32,
                ))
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

/// An ensemble for each of the step's groups.
fn learn(
    step: &Step,
    materials: Vec<Material>,
    tracks: &Tracks,
    run: &Run,
) -> std::result::Result<Vec<Ensemble>, Halt> {
    let fits = |group: usize, set: &RuleSet| {
        let Material { stage, cut_points, .. } = &materials[group];
        set.fits(cut_points, stage.property().state_count())
    };
    let sets = run.step(step, fits, |group, missing| {
        let Material { stage, positions, labels, cut_points } = &materials[group];
        let window = stage.window();
        let lesson = Lesson {
            name: &step.groups[group].name,
            cut_points,
            examples: &window.at(tracks, positions),
            labels,
            class_count: stage.property().state_count(),
            learner: biohel::Settings {
                default_class: DefaultClass::Disabled,
                ..biohel::Settings::with_breakpoint(stage.breakpoint(), labels.len())
            },
        };
        lesson.learn(run.seed, missing)
    })?;
    let ensemble = |(own, sets): (Material, _)| {
        Ensemble::new(own.cut_points, own.stage.property().state_names(), sets)
    };
    Ok(materials.into_iter().zip(sets).map(ensemble).collect())
}
