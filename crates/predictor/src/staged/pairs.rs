//! The contact stages: the attributes of pairs, and how a stage changes the map.

mod attributes;
mod earlier;
mod fold;
mod patterns;
mod plane;
#[cfg(test)]
mod tests;
mod values;
mod words;

use contactrules_evidence::PairMap;

pub use self::attributes::{Join, PairAttribute, Source};
pub use self::patterns::Pattern;
pub use self::values::PairValues;
use super::Evidence;
use super::stage::Stage;
use super::tracks::Tracks;
use crate::prediction::pairs_of;
use crate::propensity::Propensity;

/// Later stages leave a pair alone once its log-odds is below this: one chance in 400. That spares
/// them most pairs, and few contacts.
const DISMISSED: f32 = -6.0;

/// Patterns read no log-odds below this, so that their means speak of the likely pairs.
const FLOOR: f32 = -7.0;

pub type Pair = (u16, u16);

/// One residue of a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    I,
    J,
}

impl End {
    const BOTH: [Self; 2] = [Self::I, Self::J];

    fn letter(self) -> &'static str {
        ["i", "j"][self as usize]
    }

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    #[inline]
    pub fn of(self, i: usize, j: usize) -> usize {
        if self == Self::I { i } else { j }
    }
}

/// What the attributes of one protein's pairs are made from.
#[derive(Clone, Copy)]
pub struct Protein<'a> {
    pub evidence: &'a Evidence,
    pub tracks: &'a Tracks,
    pub propensity: &'a Propensity,
}

/// Whether the next stage looks at a pair. `so_far` is the map of the earlier stages, if any.
pub fn is_open(so_far: Option<&PairMap>, i: usize, j: usize) -> bool {
    so_far.is_none_or(|map| map.get(i, j) >= DISMISSED)
}

/// The pairs that the next stage looks at.
pub fn open_pairs(length: usize, so_far: Option<&PairMap>) -> impl Iterator<Item = (usize, usize)> {
    pairs_of(length).filter(move |&(i, j)| is_open(so_far, i, j))
}

/// Adds a stage's weights to the log-odds so far.
pub fn apply(
    stage: &Stage,
    half: Option<usize>,
    protein: Protein,
    so_far: Option<PairMap>,
) -> PairMap {
    let (attributes, length) = (stage.attributes(), protein.evidence.length());
    let pairs: Vec<Pair> =
        open_pairs(length, so_far.as_ref()).map(|(i, j)| (i as u16, j as u16)).collect();
    let sums = stage.sums(half, &PairValues::new(protein, &attributes, so_far.as_ref()).of(&pairs));
    let mut map = so_far.unwrap_or_else(|| PairMap::filled(length, 0.0));
    for ((i, j), sum) in pairs.into_iter().zip(sums) {
        map.row_mut(i.into())[usize::from(j - i - 1)] += sum;
    }
    map
}
