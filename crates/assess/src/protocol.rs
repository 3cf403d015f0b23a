//! Which pairs are scored, and how many.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

/// The choices on which programs differ, as sentences to print beside the figures.
pub const PROTOCOL: [&str; 5] = [
    "A contact is C-beta to C-beta (C-alpha for glycine) under 8 A.",
    "Separation in the sequence is short at 6-11, medium at 12-23 and long from 24.",
    "L is the number of observed residues; pairs with an unobserved one are dropped before the cut.",
    "List sizes round half up, ties keep the order given, and missing pairs count as wrong.",
    "The ceiling is the precision of a perfect prediction, given how many true contacts there are.",
];

/// A band of separation along the sequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeparationRange {
    /// 6 to 11.
    Short,
    /// 12 to 23.
    Medium,
    /// 24 and more.
    Long,
}

impl SeparationRange {
    /// The ranges, in the order of their discriminants.
    pub const ALL: [Self; 3] = [Self::Short, Self::Medium, Self::Long];
    /// Residues closer than this along the sequence are in no range.
    pub const MIN_SEPARATION: usize = 6;

    /// The range of a pair that is `separation` positions apart.
    pub fn of(separation: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|range| range.separations().contains(&separation))
    }

    fn separations(self) -> RangeInclusive<usize> {
        match self {
            Self::Short => Self::MIN_SEPARATION..=11,
            Self::Medium => 12..=23,
            Self::Long => 24..=usize::MAX,
        }
    }
}

/// How many of the best pairs are scored. L is the number of observed residues.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Five pairs.
    Five,
    /// L/10.
    TenthOfL,
    /// L/5.
    FifthOfL,
    /// L/2.
    HalfOfL,
    /// L.
    L,
}

impl Depth {
    /// The depths, in the order of their discriminants.
    pub const ALL: [Self; 5] = [Self::Five, Self::TenthOfL, Self::FifthOfL, Self::HalfOfL, Self::L];

    /// As in `L/5`.
    pub fn name(self) -> &'static str {
        ["5", "L/10", "L/5", "L/2", "L"][self as usize]
    }

    /// Rounded half up, and at least 1.
    pub fn list_size(self, observed: usize) -> usize {
        let divisor = match self {
            Self::Five => return 5,
            Self::TenthOfL => 10,
            Self::FifthOfL => 5,
            Self::HalfOfL => 2,
            Self::L => 1,
        };
        ((observed + divisor / 2) / divisor).max(1)
    }
}

impl Display for SeparationRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["short", "medium", "long"][*self as usize])
    }
}

impl Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Serialize for SeparationRange {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Depth {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::SeparationRange::{Long, Medium, Short};
    use super::*;

    #[test]
    fn ranges_meet_where_casp_has_them() {
        let ranges = [5, 6, 11, 12, 23, 24].map(SeparationRange::of);
        assert_eq!(
            ranges,
            [None, Some(Short), Some(Short), Some(Medium), Some(Medium), Some(Long)]
        );
    }

    #[test]
    fn list_sizes_round_half_up() {
        let sizes = |observed| Depth::ALL.map(|depth| depth.list_size(observed));
        assert_eq!(sizes(25), [5, 3, 5, 13, 25]);
        assert_eq!(sizes(104), [5, 10, 21, 52, 104]);
        assert_eq!(sizes(2), [5, 1, 1, 1, 2]);
    }
}
