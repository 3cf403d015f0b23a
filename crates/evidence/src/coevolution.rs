//! Which columns of an alignment change together.
//!
//! Every method works on tiles of four columns, each set against all the columns. A tile's result
//! is a *strip*, with a row for each symbol seen in each column, and is boiled down to a few
//! numbers a pair before the next is made. So the couplings of all pairs are never held at once,
//! and tiling approximates nothing. Only the rows are capped: see [`Settings`].

mod chemistry;
mod couplings;
mod evidence;
mod gaussian;
mod inverse;
mod lanes;
mod lineage;
mod one_hot;
mod pair_counts;
mod pseudolikelihood;
mod scaling;
mod signal;
mod sparse;
mod tiles;

use contactrules_protein::Alignment;
use serde::{Deserialize, Serialize};

pub use evidence::Evidence;
pub use signal::Signal;

use crate::PairMap;
use couplings::{Reader, Reading};
use one_hot::OneHot;

/// How much work an alignment is given.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The most rows that are used. The largest matrix takes up to four bytes times its square.
    pub max_rows: usize,
    /// The most rows times columns that are used, which lowers the cap on rows for long proteins.
    pub max_cells: usize,
    /// Chooses the rows of an alignment that has too many.
    pub seed: u64,
    /// The optimiser's steps for [`Score::Pseudolikelihood`].
    pub score_steps: usize,
    /// The optimiser's steps for the pseudolikelihood signals of [`Evidence`].
    pub evidence_steps: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_rows: 16_000,
            max_cells: 16_000_000,
            seed: 0,
            score_steps: 20,
            evidence_steps: 6,
        }
    }
}

impl Settings {
    /// How many of the alignment's rows are used: fewer than its depth if it is thinned.
    pub fn rows_used(&self, alignment: &Alignment) -> usize {
        let cap = self.max_rows.min(self.max_cells / alignment.query().len().max(1));
        cap.clamp(1, alignment.depth())
    }
}

/// A classic way to rank pairs, with nothing learned from structures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Score {
    /// Mutual information (Dunn et al. 2008).
    MutualInformation,
    /// Direct coupling analysis by inverting the covariance (Morcos et al. 2011).
    MeanField,
    /// Direct coupling analysis by pseudolikelihood (Ekeberg et al. 2014).
    Pseudolikelihood,
}

impl Score {
    /// Each pair's score after the average product correction: finite, and higher for contacts.
    pub fn of(self, alignment: &Alignment, settings: &Settings) -> PairMap {
        let data = OneHot::new(alignment, settings);
        let strength = Reader::new(&data, [Reading::Norm(chemistry::ANY)]);
        let [mut map] = match self {
            Self::MutualInformation => [pair_counts::statistics(&data).information],
            Self::MeanField => gaussian::summaries(&data, &strength),
            Self::Pseudolikelihood => {
                pseudolikelihood::summaries(&data, settings.score_steps, &strength)
            }
        };
        scaling::subtract_average_product(&mut map);
        map
    }
}
