//! Where ESM-2's weights are, and fetching them.

use std::path::PathBuf;

use contactrules_evidence::language::{Arithmetic, LanguageModel, Variant};
use contactrules_hub::{Hub, NotFound, PinnedFile};
use contactrules_io::{Error, Observer, Result};
use contactrules_predictor::Method;

/// The published file of a variant.
pub fn pinned(variant: Variant) -> PinnedFile {
    let (repository, revision, bytes, sha256) = match variant {
        Variant::Tiny => (
            "facebook/esm2_t6_8M_UR50D",
            "c731040fcd8d73dceaa04b0a8e6329b345b0f5df",
            31_384_292,
            "24c5fa474c48f3b754b86efe752d5f189d2bcd88190fa2270fc92b2ef3034189",
        ),
        Variant::Small => (
            "facebook/esm2_t30_150M_UR50D",
            "a695f6045e2e32885fa60af20c13cb35398ce30c",
            595_257_706,
            "c3f1da8aea53bddd32c246c86168c23b9fd72341fb9db9a94436f855f5053566",
        ),
        Variant::Large => (
            "facebook/esm2_t33_650M_UR50D",
            "08e4846e537177426273712802403f7ba8261b6c",
            2_609_506_392,
            "a08adabb949fa67ad3c14b509d04fd60368b35007b0095e3358f81200c4f4db0",
        ),
    };
    PinnedFile { repository, revision, name: "model.safetensors", bytes, sha256 }
}

/// As in "2.6 GB".
pub fn download_size(variant: Variant) -> String {
    let megabytes = pinned(variant).bytes as f64 / 1e6;
    if megabytes < 1000.0 {
        format!("{megabytes:.0} MB")
    } else {
        format!("{:.1} GB", megabytes / 1000.0)
    }
}

/// The places that weights may be in.
#[derive(Debug, Clone)]
pub struct Weights {
    hub: Hub,
    folder: Option<PathBuf>,
}

impl Weights {
    /// The user's own file or folder, if one is named, and else the Hugging Face cache.
    pub fn new(folder: Option<PathBuf>, is_offline: bool) -> Self {
        Self { hub: Hub::from_env().or_offline(is_offline), folder }
    }

    /// The same places, with connections off.
    pub(super) fn offline(self) -> Self {
        Self { hub: self.hub.or_offline(true), ..self }
    }

    /// Whether [`Weights::open`] may download what it does not find.
    pub fn may_fetch(&self) -> bool {
        self.folder.is_none() && !self.hub.is_offline()
    }

    /// The built-in models that need no download. A file's content is checked when it is opened.
    pub fn methods(&self) -> Vec<Method> {
        let is_here = |variant| match &self.folder {
            Some(folder) => pinned(variant).find_in(folder).is_ok(),
            None => self.hub.find(&pinned(variant)).is_some(),
        };
        Method::ALL.into_iter().filter(|own| own.language_model().is_none_or(is_here)).collect()
    }

    /// The largest of the variants with a built-in model that is at hand. Nothing is fetched. It is
    /// an error if the user named a place that holds none.
    pub fn best_at_hand(&self) -> Result<Option<Variant>> {
        let mut objection = None;
        for variant in [Variant::Large, Variant::Small] {
            match self.folder.as_ref().map(|folder| pinned(variant).find_in(folder)) {
                None if self.hub.find(&pinned(variant)).is_none() => {}
                None | Some(Ok(_)) => return Ok(Some(variant)),
                Some(Err(NotFound::Damaged(error))) => return Err(error),
                Some(Err(cause)) => objection = objection.or(Some(cause.into())),
            }
        }
        objection.map_or(Ok(None), Err)
    }

    /// The checked file, which is fetched if it is not at hand and [may be](Self::may_fetch).
    pub fn path(&self, variant: Variant, observer: &dyn Observer) -> Result<PathBuf> {
        let file = pinned(variant);
        if let Some(folder) = &self.folder {
            let path = file.find_in(folder)?;
            return self.hub.verify_once(&file, &path).map(|()| path);
        }
        if self.hub.find(&file).is_none() {
            let (size, cache) = (download_size(variant), self.hub.cache().display());
            if self.hub.is_offline() {
                return Err(Error::new(format!(
                    "the weights of {variant} ({size}) are not in {cache}, and connections are off; \
                     fetch {} and name it with --weights",
                    self.hub.url(&file)
                )));
            }
            observer.note(&format!("fetching the weights of {variant}, {size}, into {cache}"));
        }
        self.hub.fetch(&file, observer)
    }

    /// Loads the [file](Self::path).
    pub fn open(&self, variant: Variant, observer: &dyn Observer) -> Result<LanguageModel> {
        LanguageModel::open(&self.path(variant, observer)?, variant, Arithmetic::fastest())
    }
}
