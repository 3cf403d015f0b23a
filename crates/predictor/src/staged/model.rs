//! A trained stack of stages.

use std::sync::{Arc, OnceLock};

use contactrules_evidence::language::{LanguageModel, Projections, Variant, WINDOW};
use contactrules_evidence::{PairMap, profile_from_sequence};
use contactrules_io::{Digest, Error, Result};
use serde::{Deserialize, Serialize};

use super::evidence::{Coevolution, Language};
use super::pairs::{self, PairAttribute, Protein};
use super::residues::{self, ResidueRules};
use super::signals::{PairSignal, ResidueSignal};
use super::stage::Stage;
use super::tracks::Tracks;
use super::{Evidence, Settings};
use crate::calibration::Calibration;
use crate::dataset::Folds;
use crate::prediction::pairs_of;
use crate::propensity::Propensity;
use crate::{Prediction, Query, ResidueStates, Scoring, Truths};

/// Everything that a prediction needs, but for a language model's weights.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(super) origin: Origin,
    /// Which training chains each half of a stage was learnt from.
    pub(super) halves: Folds,
    pub(super) projections: Option<Projections>,
    pub(super) propensity: Propensity,
    pub(super) residues: ResidueRules,
    pub(super) stages: Vec<Stage>,
    pub(super) calibration: Calibration,
    pub(super) validation: Validation,
}

/// Where a model came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The options of its training, with the seed.
    pub settings: Settings,
    /// Of the chains that passed the filters.
    pub data: Digest,
    /// How many chains the language model's projections were fitted on.
    pub projection_chains: usize,
    /// How many other chains the rules learnt from.
    pub training_chains: usize,
    /// How many chains were held out.
    pub held_out_chains: usize,
}

/// How a model did on the held-out chains.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    /// By the evidence that the chains had.
    pub groups: Vec<GroupResult>,
    /// The share of residues given their true state, for each of [`crate::Property::ALL`].
    pub residue_accuracy: [f32; 4],
}

/// The held-out chains with one kind of evidence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    /// That evidence, in words.
    pub evidence: String,
    /// How many they are.
    pub chains: usize,
    /// After each stage, the mean long-range precision of the best L/5 and the best L pairs.
    pub precision: Vec<[f32; 2]>,
}

/// One protein's evidence, and what the stages have made of it so far.
pub struct Grounds {
    pub(crate) evidence: Evidence,
    /// Before each per-residue stage, and after the last.
    pub(super) tracks: Vec<Tracks>,
    /// The log-odds before each contact stage.
    maps: OnceLock<Vec<Option<PairMap>>>,
}

impl Model {
    /// Reads the query's alignment and sequence, as far as this model uses them. `language` must be
    /// the variant that it was trained with, if any.
    pub fn evidence(&self, query: &Query, language: Option<&LanguageModel>) -> Result<Evidence> {
        self.evidence_in_windows(query, language, WINDOW)
    }

    /// The same, with the language model reading at most `window` residues at once.
    pub fn evidence_in_windows(
        &self,
        query: &Query,
        language: Option<&LanguageModel>,
        window: usize,
    ) -> Result<Evidence> {
        let settings = &self.origin.settings;
        let language = language.filter(|model| Some(model.variant()) == settings.language);
        if let (Some(variant), None) = (settings.language, language) {
            return Err(Error::new(format!("this model needs the weights of {variant}")));
        }
        let read = |(model, projections): (&LanguageModel, _)| {
            Arc::new(Language::of(model.read(query.sequence(), Some(projections), window)))
        };
        let homologues = settings.coevolution.as_ref();
        Ok(Evidence {
            profile: homologues
                .map_or_else(|| profile_from_sequence(query.sequence()), |_| query.profile.clone()),
            coevolution: query
                .alignment
                .as_deref()
                .zip(homologues)
                .map(|(rows, settings)| Coevolution::of(rows, settings)),
            language: language.zip(self.projections.as_ref()).map(read),
        })
    }

    /// Runs the per-residue stages.
    pub fn grounds(&self, evidence: Evidence) -> Grounds {
        let mut tracks = vec![Tracks::new(&evidence)];
        for (before, stage) in self.residues.stages.iter().enumerate() {
            tracks.push(tracks[before].clone());
            residues::apply(stage, None, &mut tracks[before + 1], &evidence);
        }
        Grounds { evidence, tracks, maps: OnceLock::new() }
    }

    /// Ranks every pair at separation 6 or more.
    pub fn rank(&self, grounds: &Grounds) -> Prediction {
        let (length, last) = (grounds.evidence.length(), self.stages.len() - 1);
        let so_far = self.maps_before(grounds)[last].clone();
        let map = pairs::apply(&self.stages[last], None, self.protein_of(grounds), so_far);
        let scored = pairs_of(length).map(|(i, j)| (map.get(i, j), 0, map.get(i, j)));
        Prediction::new(length, self.scoring(), scored, &self.calibration)
    }

    /// The states of each residue.
    pub fn residues(&self, grounds: &Grounds) -> Vec<ResidueStates> {
        self.residues.states(&grounds.tracks[residues::STAGES])
    }

    pub(super) fn maps_before<'a>(&self, grounds: &'a Grounds) -> &'a [Option<PairMap>] {
        // Not within `get_or_init`: while this thread waits on the pool, it may take up work that asks too.
        if grounds.maps.get().is_none() {
            let mut maps = vec![None];
            for (before, stage) in self.stages[..self.stages.len() - 1].iter().enumerate() {
                maps.push(Some(pairs::apply(
                    stage,
                    None,
                    self.protein_of(grounds),
                    maps[before].clone(),
                )));
            }
            grounds.maps.get_or_init(|| maps);
        }
        grounds.maps.wait()
    }

    pub(super) fn protein_of<'a>(&'a self, grounds: &'a Grounds) -> Protein<'a> {
        self.protein(&grounds.evidence, &grounds.tracks[residues::STAGES])
    }

    pub(super) fn tracks(&self, evidence: &Evidence, half: Option<usize>) -> Tracks {
        self.residues.tracks(evidence, half, residues::STAGES)
    }

    pub(super) fn protein<'a>(&'a self, evidence: &'a Evidence, tracks: &'a Tracks) -> Protein<'a> {
        Protein { evidence, tracks, propensity: &self.propensity }
    }

    /// The log-odds after the first `stages` stages.
    pub(super) fn map(
        &self,
        protein: Protein,
        half: Option<usize>,
        stages: usize,
    ) -> Option<PairMap> {
        self.stages[..stages]
            .iter()
            .fold(None, |so_far, stage| Some(pairs::apply(stage, half, protein, so_far)))
    }

    /// How many contact rules and stages it has.
    pub fn scoring(&self) -> Scoring {
        let rules = self.stages.iter().map(|stage| stage.lists(None)[0].rules().len()).sum();
        Scoring::Weights { rules, stages: self.stages.len() }
    }

    /// The mean number of conditions in a contact rule.
    pub fn conditions_per_rule(&self) -> f32 {
        let of_stage = |stage: &Stage| -> Vec<usize> {
            stage.lists(None)[0]
                .rules()
                .iter()
                .map(|rule| rule.conditions(&stage.cut_points).len())
                .collect()
        };
        let counts: Vec<usize> = self.stages.iter().flat_map(of_stage).collect();
        counts.iter().sum::<usize>() as f32 / counts.len().max(1) as f32
    }

    /// What the states of residues stand for.
    pub fn truths(&self) -> &Truths {
        &self.residues.truths
    }

    /// Where the model came from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How it did on the held-out chains.
    pub fn validation(&self) -> &Validation {
        &self.validation
    }

    /// Whether the stored parts are those that this release computes.
    pub(crate) fn is_consistent(&self) -> bool {
        let settings = &self.origin.settings;
        let projections_fit = match (settings.language, &self.projections) {
            (Some(variant), Some(projections)) => are_for(projections, variant),
            (variant, projections) => variant.is_none() && projections.is_none(),
        };
        settings.check().is_ok()
            && projections_fit
            && self.residues.is_consistent()
            && self.stages.len() == settings.stages
            && self.stages.iter().all(|stage| stage.is_consistent::<PairAttribute>(1))
    }
}

/// Whether the projections give our signals from this variant's features.
pub(super) fn are_for(Projections { pairs, residues }: &Projections, variant: Variant) -> bool {
    pairs.is_for(variant.maps(), PairSignal::FITTED.len())
        && residues.is_for(variant.width(), ResidueSignal::ALL.len())
}
