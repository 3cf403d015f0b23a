//! The per-residue stages on their own, on a profile, for a method that has no contact stages.

use contactrules_io::Result;
use serde::{Deserialize, Serialize};

use super::residues::{ResidueRules, STAGES};
use super::tracks::Tracks;
use super::training::{View, train_residues};
use super::{Evidence, Settings};
use crate::dataset::Folds;
use crate::run::Run;
use crate::{KnownChain, Method, Query, ResidueStates, Truths};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ProfileStates {
    rules: ResidueRules,
    halves: Folds,
}

fn evidence(query: &Query) -> Evidence {
    Evidence { profile: query.profile.clone(), coevolution: None, language: None }
}

impl ProfileStates {
    pub fn train<'a>(chains: &[&'a KnownChain], residue_rounds: usize, run: &Run) -> Result<Self> {
        let halves = Folds::deal(chains, run.seed);
        let view = |&chain: &&'a KnownChain| {
            let query = &chain.query;
            let (evidence, half) = (evidence(query), halves.of(query));
            View {
                chain,
                half,
                is_thinned: false,
                weight: 0.0,
                tracks: Tracks::new(&evidence),
                evidence,
                so_far: None,
            }
        };
        let settings = Settings { residue_rounds, ..Settings::of(Method::Alignment) };
        let rules = train_residues(
            &mut chains.iter().map(view).collect::<Vec<_>>(),
            chains,
            &settings,
            run,
        )?;
        Ok(Self { rules, halves })
    }

    /// Out of fold for a training chain. The query's own secondary structure is kept, if it has one.
    pub fn predict(&self, query: &Query) -> Vec<ResidueStates> {
        query.with_given_states(self.rules.states(&self.rules.tracks(
            &evidence(query),
            self.halves.of(query),
            STAGES,
        )))
    }

    pub fn rulebook(&self) -> crate::Rulebook<'_> {
        self.rules.rulebook()
    }

    pub fn truths(&self) -> &Truths {
        &self.rules.truths
    }

    pub fn is_consistent(&self) -> bool {
        self.rules.is_consistent()
    }
}
