//! The per-residue predictors: secondary structure, coordination number, hull and accessibility.
//!
//! The training chains are dealt into two folds, and each fold has its own rule sets. A new chain
//! gets all of them. A training chain gets only the other fold's, so that the contact rules learn
//! from predictions that are no better than those they will meet.

mod training;
mod windows;

use contactrules_protein::SecondaryStructure;
use contactrules_rules::{Ensemble, Listing};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::windows::Window;
use crate::dataset::Folds;
use crate::infobiotics::tracks::{Track, Tracks};
use crate::{KnownChain, Property, Query, ResidueStates, Truths};

/// One ensemble's job. Later stages read what earlier ones wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// Secondary structure from the profile, to be smoothed by the final stage.
    FirstGuess,
    Final(Property),
}

impl Stage {
    const ALL: [Self; 5] = [
        Self::FirstGuess,
        Self::Final(Property::SecondaryStructure),
        Self::Final(Property::Coordination),
        Self::Final(Property::Hull),
        Self::Final(Property::Accessibility),
    ];

    fn property(self) -> Property {
        match self {
            Self::FirstGuess => Property::SecondaryStructure,
            Self::Final(property) => property,
        }
    }

    /// BioHEL's coverage breakpoint. Narrower rules are more accurate, but larger and slower.
    fn breakpoint(self) -> f32 {
        match self {
            Self::FirstGuess => 0.005,
            Self::Final(Property::SecondaryStructure) => 0.02,
            Self::Final(_) => 0.007,
        }
    }

    fn window(self) -> Window {
        match self {
            Self::FirstGuess => Window::of_scores(6),
            Self::Final(Property::SecondaryStructure) => Window::of_shares(7),
            Self::Final(_) => Window::of_scores(4),
        }
    }
}

/// Predicts each [`Property`] of each residue from a profile.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ResiduePredictor {
    /// For each [`Stage`].
    stages: Vec<Ensembles>,
    truths: Truths,
    members: Folds,
}

/// An ensemble for each fold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Ensembles([Ensemble; 2]);

impl ResiduePredictor {
    /// Every rule set of every stage.
    pub(crate) fn listings(&self) -> Vec<Listing<'_>> {
        let mut all = Vec::new();
        for (stage, Ensembles(folds)) in Stage::ALL.into_iter().zip(&self.stages) {
            let guess = if stage == Stage::FirstGuess { "first guess at " } else { "" };
            for (ensemble, fold) in folds.iter().zip(1..) {
                all.extend(ensemble.listings().into_iter().map(|mut listing| {
                    let property = stage.property().name();
                    listing.title = format!("{guess}{property}, fold {fold}, {}", listing.title);
                    listing
                }));
            }
        }
        all
    }

    /// The states of each residue. The query's own secondary structure is kept, if it has one.
    pub fn predict(&self, query: &Query) -> Vec<ResidueStates> {
        query.with_given_states(self.predict_by_rules(query))
    }

    fn predict_by_rules(&self, query: &Query) -> Vec<ResidueStates> {
        let mut tracks = Tracks::new([query]);
        let seen_by = self.members.of(query);
        let mut states = vec![ResidueStates::default(); query.sequence().len()];
        for (stage, folds) in Stage::ALL.into_iter().zip(&self.stages) {
            let shares = folds.shares(stage, &tracks, 0, seen_by);
            match stage {
                Stage::FirstGuess => write_first_guess(&mut tracks, 0, &shares),
                Stage::Final(property) => {
                    for (states, shares) in states.iter_mut().zip(&shares) {
                        states.0[property as usize] = likeliest(shares);
                    }
                }
            }
        }
        states
    }

    /// What the states stand for.
    pub fn truths(&self) -> &Truths {
        &self.truths
    }

    /// For each property, the share of the chains' residues that the rules give their true state.
    pub fn accuracy(&self, chains: &[&KnownChain]) -> [f32; 4] {
        let predicted: Vec<_> =
            chains.par_iter().map(|chain| self.predict_by_rules(&chain.query)).collect();
        self.truths.accuracy(chains.iter().copied().zip(&predicted))
    }

    /// Whether the stored parts are those that this release computes.
    pub(crate) fn is_consistent(&self) -> bool {
        let fits = |(stage, folds): (Stage, &Ensembles)| {
            let states = stage.property().state_count();
            folds.0.iter().all(|ensemble| {
                ensemble.classes().len() == states
                    && ensemble.cut_points().attributes().eq(&stage.window().attributes())
            })
        };
        self.stages.len() == Stage::ALL.len() && Stage::ALL.into_iter().zip(&self.stages).all(fits)
    }
}

/// The share of belief that each state gets; unused states get 0.
type Shares = [f32; 5];

impl Ensembles {
    /// For each residue of a chain, the normalised geometric mean over the rule sets.
    fn shares(
        &self,
        stage: Stage,
        tracks: &Tracks,
        chain: usize,
        seen_by: Option<usize>,
    ) -> Vec<Shares> {
        let positions: Vec<u32> = tracks.span(chain).map(|position| position as u32).collect();
        let window = stage.window();
        let unbiased = || (0..2).filter(|&fold| Some(fold) != seen_by).map(|f| &self.0[f]);
        let tallies: Vec<_> = unbiased().map(|e| e.tally(&window.at(tracks, &positions))).collect();
        let rule_sets = unbiased().map(|e| e.rule_sets().len()).sum::<usize>() as f32;
        let shares = |residue| {
            let mut shares = [0.0; 5];
            for (state, share) in shares[..stage.property().state_count()].iter_mut().enumerate() {
                let sum: f32 = tallies.iter().map(|tally| tally.log_share(residue, state)).sum();
                *share = (sum / rule_sets).exp();
            }
            let total: f32 = shares.iter().sum();
            shares.map(|share| share / total)
        };
        (0..positions.len()).map(shares).collect()
    }
}

fn likeliest(shares: &Shares) -> u8 {
    (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or(0) as u8
}

fn write_first_guess(tracks: &mut Tracks, chain: usize, shares: &[Shares]) {
    for (position, shares) in tracks.span(chain).zip(shares) {
        for (state, share) in SecondaryStructure::ALL.into_iter().zip(shares) {
            tracks.set(Track::Share(state), position, (100.0 * share).round() as i8);
        }
    }
}
