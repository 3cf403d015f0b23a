//! The model for each target: the one that the user named, or the best for its evidence.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use contactrules_evidence::language::{LanguageModel, Variant};
use contactrules_evidence::search::Database;
use contactrules_io::{Digest, Error, Observer, Result};
use contactrules_predictor::Method;

use super::{Predictor, Scorer, Weights, built_in_file, download_size};
use crate::targets::Target;

/// Opens each model and each language model at most once.
pub struct Models {
    named: Option<Arc<Predictor>>,
    weights: Weights,
    at_hand: Option<Variant>,
    built_in: Mutex<Vec<(Method, Arc<Predictor>)>>,
    has_hinted: AtomicBool,
}

impl Models {
    /// `named` is a built-in name or a file. Its weights are fetched if it needs them.
    pub fn new(named: Option<&Path>, weights: Weights, observer: &dyn Observer) -> Result<Self> {
        let open = |path| {
            let (name, scorer) = Scorer::open(path)?;
            let language = scorer
                .language_model()
                .map(|variant| weights.open(variant, observer))
                .transpose()?;
            Result::Ok(Arc::new(Predictor { name, scorer, language: language.map(Arc::new) }))
        };
        let named = named.map(open).transpose()?;
        let at_hand = if named.is_some() { None } else { weights.best_at_hand()? };
        Ok(Self {
            named,
            weights,
            at_hand,
            built_in: Mutex::default(),
            has_hinted: AtomicBool::new(false),
        })
    }

    /// Whether `target` is a bare sequence that would gain from weights that could be fetched.
    pub fn could_fetch_for(&self, target: &Target) -> bool {
        let is_bare = target.alignment.is_none() && target.profile.is_none();
        is_bare && self.named.is_none() && self.at_hand.is_none() && self.weights.may_fetch()
    }

    /// Fetches the largest weights, so that they are at hand from now on.
    pub fn fetch(&mut self, observer: &dyn Observer) -> Result<()> {
        self.weights.path(Variant::Large, observer).map(|_| self.at_hand = Some(Variant::Large))
    }

    /// Whether a target with only a profile would get a model that reads it.
    pub fn reads_profiles(&self) -> bool {
        self.named.as_ref().map_or(self.at_hand.is_none(), |named| {
            named.scorer.rules().is_ok() && named.scorer.reads_homologues()
        })
    }

    /// Changes whenever some target would get another model.
    pub fn digest(&self) -> Digest {
        match &self.named {
            Some(named) => Digest::of(&(&named.name, named.scorer.rules().ok())),
            None => Digest::of(&(self.at_hand, Digest::of_bytes(Method::ALL.map(built_in_file)))),
        }
    }

    /// Whether a target with an alignment would get a model that reads it.
    pub fn reads_alignments(&self) -> bool {
        let by_default = self.at_hand.is_none_or(|variant| variant == Variant::Large);
        self.named.as_ref().map_or(by_default, |named| named.scorer.reads_homologues())
    }

    /// Checks the query, searches any database on so many threads, and [chooses](Self::choose).
    pub fn prepare(
        &self,
        target: &mut Target,
        search: Option<(&Database, usize)>,
        observer: &dyn Observer,
    ) -> Result<Arc<Predictor>> {
        target.check_residues(observer)?;
        if let Some((database, threads)) = search {
            target.search(database, threads, observer)?;
        }
        self.choose(target, observer)
    }

    /// Fetches nothing, and notes any input that the model does not read.
    pub fn choose(&self, target: &Target, observer: &dyn Observer) -> Result<Arc<Predictor>> {
        self.open_for(target, observer).inspect(|predictor| predictor.note_unread(target, observer))
    }

    fn open_for(&self, target: &Target, observer: &dyn Observer) -> Result<Arc<Predictor>> {
        if let Some(named) = &self.named {
            return Ok(Arc::clone(named));
        }
        let method = best_method(target, self.at_hand);
        let could_gain = self.at_hand.is_none()
            || (method == Method::LanguageSmall && target.alignment.is_some());
        if could_gain && !self.has_hinted.swap(true, Ordering::Relaxed) {
            observer.note(&hint(target));
        }
        self.built_in(method, observer)
    }

    /// The built-in models that need no download.
    pub fn at_hand(&self) -> Vec<Method> {
        self.weights.methods()
    }

    /// One built-in model, whichever was named. It fetches nothing.
    pub fn built_in(&self, method: Method, observer: &dyn Observer) -> Result<Arc<Predictor>> {
        let mut open = self.built_in.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, predictor)) = open.iter().find(|(own, _)| *own == method) {
            return Ok(Arc::clone(predictor));
        }
        let (name, scorer) = Scorer::open(Path::new(method.name()))?;
        let others = open.iter().map(|(_, other)| other).chain(&self.named);
        let shared = others
            .filter_map(|other| other.language.clone())
            .find(|own| Some(own.variant()) == scorer.language_model());
        let load =
            |variant| shared.map_or_else(|| self.open_weights(variant, observer).map(Arc::new), Ok);
        let language = scorer.language_model().map(load).transpose().map_err(|error| {
            Error::new(format!("{error}; --model {method} fetches the weights anew, and --model alignment needs none"))
        })?;
        let predictor = Arc::new(Predictor { name, scorer, language });
        open.push((method, Arc::clone(&predictor)));
        Ok(predictor)
    }

    /// In a pool of its own: a thread of a batch that waited here would take up another target, and
    /// then wait for the lock that it holds itself.
    fn open_weights(&self, variant: Variant, observer: &dyn Observer) -> Result<LanguageModel> {
        let (weights, threads) = (self.weights.clone().offline(), rayon::current_num_threads());
        let open = || {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(Error::new)?.install(|| weights.open(variant, observer))
        };
        std::thread::scope(|scope| scope.spawn(open).join())
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

/// More evidence never gives a worse model.
fn best_method(target: &Target, at_hand: Option<Variant>) -> Method {
    match (at_hand, &target.alignment, &target.profile) {
        (Some(Variant::Large), Some(_), _) => Method::Combined,
        (Some(Variant::Large), None, _) => Method::Language,
        (Some(_), ..) => Method::LanguageSmall,
        (None, None, Some(_)) => Method::Infobiotics,
        (None, ..) => Method::Alignment,
    }
}

fn hint(target: &Target) -> String {
    let size = download_size(Variant::Large);
    let (gain, method) = match target.alignment {
        Some(_) => ("more precise, above all on shallow alignments", Method::Combined),
        None => ("usually several times as precise", Method::Language),
    };
    format!(
        "with the weights of ESM-2 650M a prediction is {gain}; --model {method} fetches them ({size}), and they are used from then on"
    )
}
