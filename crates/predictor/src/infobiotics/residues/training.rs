//! Trains the per-residue predictors, stage by stage.

use contactrules_io::{Error, Result};
use contactrules_rules::biohel::{self, DefaultClass};
use contactrules_rules::{CutPoints, Ensemble, Random, Resolution};
use rayon::prelude::*;

use super::{Ensembles, Folds, ResiduePredictor, Stage, write_first_guess};
use crate::infobiotics::Settings;
use crate::infobiotics::tracks::Tracks;
use crate::infobiotics::training::Lesson;
use crate::run::Run;
use crate::{KnownChain, Truths};

const RESOLUTION: Resolution = Resolution { max_cuts: 24, tail: 0.005 };

impl ResiduePredictor {
    pub(crate) fn train(chains: &[&KnownChain], settings: &Settings, run: &Run) -> Result<Self> {
        let truths = Truths::of(chains);
        let members = Folds::deal(chains, settings.selection.seed);
        let mut predictor = Self { stages: Vec::new(), truths, members };
        let folds: Vec<_> = chains.iter().map(|chain| predictor.members.of(&chain.query)).collect();
        let mut tracks = Tracks::new(chains.iter().map(|chain| &chain.query));

        let lessons = || (0..Stage::ALL.len()).flat_map(|stage| [0, 1].map(|fold| (stage, fold)));
        let names = lessons().map(|(stage, fold)| (lesson_name(stage, fold), 0));
        Lesson::begin(run, "Per-residue rule sets", names, settings.residue_sets);
        for (number, stage) in Stage::ALL.into_iter().enumerate() {
            let learn = |fold: usize| {
                let members = (0..chains.len()).filter(|&chain| folds[chain] == Some(fold));
                let (positions, labels) = predictor.labelled(stage, chains, members, &tracks)?;
                let lesson = lesson_name(number, fold);
                learn_fold(stage, &lesson, &tracks, &positions, &labels, settings, run)
            };
            let learnt = Ensembles([learn(0)?, learn(1)?]);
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
    let rule_sets = lesson.learn(run, 0..settings.residue_sets)?;
    Ok(Ensemble::new(cut_points, classes, rule_sets))
}
