//! The training chains as the rules meet them: each with its evidence, and some again with less.
//!
//! Evidence is kept under a name that is a digest of all it depends on, so that runs of several
//! methods can share one folder of it.

use std::sync::Arc;

use contactrules_evidence::language::{LanguageModel, Projections, WINDOW};
use contactrules_evidence::{PairMap, profile_from_alignment, profile_from_sequence};
use contactrules_io::{Digest, Result};
use contactrules_protein::Alignment;
use contactrules_rules::Random;

use crate::chain::digest_of_rows;
use crate::dataset::Folds;
use crate::run::{Halt, Jobs, Run, Step};
use crate::staged::evidence::{Coevolution, Language};
use crate::staged::tracks::Tracks;
use crate::staged::{Evidence, Settings};
use crate::{KnownChain, in_turn};

/// The share of the long training chains that are read in windows of half their length, so that the
/// rules meet pairs that share no window.
const WINDOWED_SHARE: f32 = 0.08;
const WINDOWED_FROM: usize = 250;
/// From this many rows an alignment is like users', and rare in training, so it is seen more often.
pub const DEEP: usize = 1500;
const DEEP_COPIES: usize = 3;
/// Each job is a file, so in a large data set a job takes several chains.
const MOST_JOBS: usize = 4096;

pub struct View<'a> {
    pub chain: &'a KnownChain,
    /// None if it is held out.
    pub half: Option<usize>,
    /// Whether rows were taken from its alignment.
    pub is_thinned: bool,
    /// How much the contact stages want its pairs; 0 if they pass it over.
    pub weight: f32,
    pub evidence: Evidence,
    pub tracks: Tracks,
    pub so_far: Option<PairMap>,
}

pub struct Gatherer<'a> {
    pub settings: &'a Settings,
    pub language: Option<(&'a LanguageModel, &'a Projections)>,
    pub cache: &'a Jobs<'a>,
    /// Whether most chains without an alignment can be spared, since enough others have one.
    pub has_alignments: bool,
    pub run: &'a Run<'a>,
}

impl Gatherer<'_> {
    pub fn step(chains: usize) -> Step {
        Step::of("Evidence of chains", "evidence", chains.div_ceil(chains.div_ceil(MOST_JOBS)))
    }

    /// A chain in neither of `folds` is held out.
    pub fn views<'a>(
        &self,
        chains: &[&'a KnownChain],
        folds: &Folds,
    ) -> std::result::Result<Vec<View<'a>>, Halt> {
        let reader =
            self.language.map(|(model, projections)| Digest::of(&(model.variant(), projections)));
        let views_of = |chain: &'a KnownChain| self.views_of(chain, folds.of(&chain.query), reader);

        // A job leaves its evidence in the cache and holds none, so that a shard needs little memory.
        let by_job: Vec<_> = chains.chunks(chains.len().div_ceil(MOST_JOBS)).collect();
        let cache = |job: usize| by_job[job].iter().try_for_each(|own| views_of(own).map(drop));
        self.run.step(&Self::step(chains.len()), |_, ()| true, |_, jobs| jobs.fill(cache))?;

        let observer = self.run.observer;
        observer.begin("Loading the evidence", 0, chains.len() as u64);
        let all = in_turn(chains, |chain| views_of(chain).inspect(|_| observer.advance()))?;
        Ok(all.into_iter().flatten().collect())
    }

    fn random(&self, step: &str, chain: &KnownChain) -> Random {
        Random::for_job(self.settings.selection.seed, step, &[chain.query.fingerprint() as usize])
    }

    fn views_of<'a>(
        &self,
        chain: &'a KnownChain,
        half: Option<usize>,
        reader: Option<Digest>,
    ) -> Result<Vec<View<'a>>> {
        let (query, length) = (&chain.query, chain.labels.len());
        let is_windowed = half.is_some()
            && length >= WINDOWED_FROM
            && self.random("window", chain).chance(WINDOWED_SHARE);
        let window = if is_windowed { WINDOW.min(length / 2) } else { WINDOW };
        let read = |(model, projections): (&LanguageModel, _)| {
            let name =
                format!("language-{}", Digest::of(&(reader, window, query.sequence().to_string())));
            let work = || {
                Ok(Language::of(model.read_windows(query.sequence(), Some(projections), window)))
            };
            self.cache.or_do(&name, |own: &Language| own.is_for(length), work).map(Arc::new)
        };
        let language = self.language.map(read).transpose()?;
        let view = |profile, alignment: Option<&Alignment>, is_thinned| {
            let evidence = Evidence {
                profile,
                coevolution: self.coevolution(alignment)?,
                language: language.clone(),
            };
            let weight = self.weight(chain, &evidence);
            Ok(View {
                chain,
                half,
                is_thinned,
                weight,
                tracks: Tracks::new(&evidence),
                evidence,
                so_far: None,
            })
        };
        if self.settings.coevolution.is_none() {
            return Ok(vec![view(profile_from_sequence(query.sequence()), None, false)?]);
        }
        let thinned = query.alignment.iter().flat_map(|alignment| self.thinned(chain, alignment));
        let thinned = thinned.map(|own| view(profile_from_alignment(&own), Some(&own), true));
        [view(query.profile.clone(), query.alignment.as_deref(), false)]
            .into_iter()
            .chain(thinned)
            .collect()
    }

    /// Depths are even on a logarithmic scale. The first copy may have any, down to one row.
    fn thinned(&self, chain: &KnownChain, alignment: &Alignment) -> Vec<Alignment> {
        let (random, depth) = (&mut self.random("thinning", chain), alignment.depth());
        let copies = if depth >= DEEP { DEEP_COPIES } else { usize::from(random.chance(0.3)) };
        let copy = |number| {
            let least = if number == 0 { 1.0 } else { depth as f32 / 6.0 };
            let rows = least * (0.6 * depth as f32 / least).powf(random.unit());
            alignment.thinned(rows as usize, random.below(1 << 30) as u64)
        };
        (0..copies).map(copy).collect()
    }

    fn coevolution(&self, alignment: Option<&Alignment>) -> Result<Option<Coevolution>> {
        let read = |(alignment, settings): (&Alignment, _)| {
            let name =
                format!("coevolution-{}", Digest::of(&(settings, digest_of_rows(alignment))));
            let fits = |own: &Coevolution| own.is_for(alignment.query().len());
            self.cache.or_do(&name, fits, || Ok(Coevolution::of(alignment, settings)))
        };
        alignment
            .filter(|own| own.depth() > 1)
            .zip(self.settings.coevolution.as_ref())
            .map(read)
            .transpose()
    }

    /// Without a language model, a chain with few homologues is mostly noise to the contact rules.
    fn weight(&self, chain: &KnownChain, evidence: &Evidence) -> f32 {
        let depth = evidence.neff() / evidence.length() as f32;
        match (self.settings.language, &self.settings.coevolution) {
            (Some(_), None) => 1.0,
            (Some(_), Some(_)) => (0.5 + depth).min(1.5),
            (None, _)
                if self.has_alignments
                    && chain.query.alignment.is_none()
                    && self.random("passed over", chain).chance(0.75) =>
            {
                0.0
            }
            (None, _) => (0.3 + depth).min(2.0),
        }
    }
}
